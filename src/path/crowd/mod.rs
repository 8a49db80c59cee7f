//! Crowds: a smooth way to the nearest goal from any point, and units that follow it.
//!
//! `floor` cuts the map into convex rooms. `spread` gives each room a point to head for, and a gate into
//! rooms that got theirs earlier. So a unit that walks straight to its room's gate meets no wall, and
//! comes to a goal after a finite number of rooms, however long its steps are.

mod bars;
mod field;
mod floor;
mod locate;
mod offer;
mod rooms;
mod slide;
mod spread;
mod unit;
mod way;

pub use field::Crowd;
pub(crate) use unit::Form;
pub use unit::{Unit, UnitState};
