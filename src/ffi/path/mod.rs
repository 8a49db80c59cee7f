//! Paths, flow fields, and what a new wall would cut off.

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
