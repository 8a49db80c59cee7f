//! Where a finite map lies, and the shapes of its cells.

use std::sync::{Arc, OnceLock};

use glam::{DMat3, DVec2, DVec3, Vec3};

use crate::Mesh;

#[derive(Debug, Default)]
pub(super) struct Ground {
    /// Squares and regular grids make theirs on first use.
    pub mesh: OnceLock<Arc<Mesh>>,
    pub sides: OnceLock<Sides>,
    /// The point of the grid that the map counts from.
    pub origin: DVec3,
    /// The map's X, Y and Z in the grid.
    pub axes: DMat3,
    /// The size of the grid, if it wraps.
    pub laps: DVec2,
    /// The center of the planet that it is a part of, in its own coordinates.
    pub planet: Option<DVec3>,
    /// For each cell, whether it lies under the sea. Empty if there is none.
    pub sea: Vec<bool>,
}

/// The buffers behind a `Geometry`.
#[derive(Debug)]
pub(super) struct Sides {
    pub centers: Vec<Vec3>,
    pub across: Vec<u32>,
    pub twins: Vec<u32>,
}
