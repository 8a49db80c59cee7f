//! Straight routes from point to point.
//!
//! A map, a grid or a town gives its `Cells`. An `Atlas` cuts them into convex floors with doors,
//! as far as a search needs, and `Ways` narrows those to where a unit of some radius fits. A* finds
//! the doors to pass, and the line through them is pulled taut, rounded and laid on the ground.

mod alleys;
mod ask;
mod atlas;
mod cells;
mod chunked;
mod cone;
mod corridor;
mod finite;
mod graph;
mod land;
mod plan;
mod plots;
mod prepared;
mod rooms;
mod round;
mod router;
mod seek;
mod sew;
mod shapes;
mod smooth;
mod straighten;
mod tighten;
mod town;
mod trace;
mod ways;

pub use ask::{Route, Walkable, Walker};
pub(super) use prepared::Prepared;
pub(super) use router::Router;
pub(super) use tighten::Spool;
pub use town::Town;
