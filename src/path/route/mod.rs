//! Straight routes from point to point.
//!
//! A map, a grid or a town gives its `Cells`, which `Carved` parts where things stand on them. An `Atlas` cuts them into convex floors with doors, as far
//! as a search needs, and `FreeSpace` narrows those to where a unit of some radius fits. A* finds the
//! doors to pass, and the line through them is pulled taut, rounded and laid on the ground.
//!
//! | word | meaning |
//! | --- | --- |
//! | plan | the surface that all is seen on from above |
//! | floor, room | a flat, convex part of a cell; the part of a floor that a unit with a radius fits in |
//! | piece | what a search enters: a floor, or with a radius a room |
//! | door, hop | a stretch of an edge between two pieces; a user's link between two |
//! | gate, post | a door of the corridor that was found; a point that the line must pass on one side |
//! | laps | whole periods of a world that wraps, which take a point to another of its copies |

mod alleys;
mod ask;
mod atlas;
mod carved;
mod cells;
mod cone;
mod corridor;
mod free_space;
mod graph;
mod grid_cells;
mod map_cells;
mod meshes;
mod plan;
mod plots;
mod prepared;
mod rooms;
mod round;
mod router;
mod seek;
mod sew;
mod smooth;
mod straighten;
mod survey;
mod tighten;
mod town;
mod trace;

pub use ask::{Route, Walkable, Walker};
pub(super) use prepared::Prepared;
pub(super) use router::Router;
pub(super) use tighten::Smoother;
pub use town::Town;
