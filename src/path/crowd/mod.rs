//! Crowds: a smooth way to the nearest goal from any point, and units that follow it.
//!
//! `cut` cuts the map into convex facets. `spread` gives each facet a point to head for, and a gate into
//! facets that got theirs earlier. So a unit that walks straight to its facet's gate meets no wall, and
//! comes to a goal after a finite number of facets, however long its steps are.

mod bars;
mod cut;
mod exit;
mod field;
mod locate;
mod offer;
mod parts;
mod slide;
mod spread;
mod surface;
mod unit;

pub use field::Crowd;
pub(crate) use unit::Form;
pub use unit::{Unit, UnitState};
