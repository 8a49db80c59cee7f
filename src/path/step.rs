//! Where a step leads, and how long it is.

use glam::{DVec2, DVec3};

use crate::Result;
use crate::mesh::shortest;

/// How long a step is. It costs its length times the cost of the cell that it enters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Step {
    /// The distance between the centers of its cells.
    #[default]
    Distance,
    /// Always 1.
    One,
}

impl Step {
    #[inline(always)]
    pub(super) fn length(self, distance: f64) -> f64 {
        if self == Self::One { 1.0 } else { distance }
    }
}

/// Where a step from a square may lead.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Neighbors {
    /// Across an edge.
    Four,
    /// Also diagonally, if both squares beside the corner are open.
    Eight,
}

impl TryFrom<u32> for Neighbors {
    type Error = crate::Error;

    fn try_from(count: u32) -> Result<Self> {
        match count {
            4 => Ok(Self::Four),
            8 => Ok(Self::Eight),
            _ => Err(invalid!("neighbors is {count}; it must be 4 or 8")),
        }
    }
}

/// From one point to the nearest copy of another, in a world that may wrap.
#[inline(always)]
pub(super) fn displacement(from: DVec3, to: DVec3, period: DVec2) -> DVec3 {
    shortest((to - from).truncate(), period).extend(to.z - from.z)
}
