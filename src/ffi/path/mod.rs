//! Maps, and what is found on them: paths, routes, flow fields, crowds and sight.

mod around;
mod between;
mod crowd;
mod flow;
mod infinite;
mod map;
mod route;
mod search;
mod sight;

pub use {
    around::*, between::*, crowd::*, flow::*, infinite::*, map::*, route::*, search::*, sight::*,
};
