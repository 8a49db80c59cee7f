//! Paths, flow fields, and what a new wall would cut off.

mod around;
mod between;
mod flow;
mod infinite;
mod map;
mod route;
mod search;

pub use {around::*, between::*, flow::*, infinite::*, map::*, route::*, search::*};
