//! Paths, flow fields, and what a new wall would cut off.

mod flow;
mod infinite;
mod map;
mod search;

pub use {flow::*, infinite::*, map::*, search::*};
