//! Where a finite map lies, and the shapes of its cells.

use std::sync::{Arc, OnceLock};

use glam::{DMat3, DVec2, DVec3, Vec3};

use crate::mesh::Globe;
use crate::{Grid, Mesh};

#[derive(Debug, Default)]
pub(super) struct Embedding {
    /// Squares and regular grids make theirs on first use.
    pub mesh: OnceLock<Arc<Mesh>>,
    pub geometry: OnceLock<Geometry>,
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

/// What sight and crowds read beside the mesh. Side `k` of a cell starts at its corner `k`.
#[derive(Debug)]
pub(super) struct Geometry {
    pub centers: Vec<Vec3>,
    /// For each corner, the cell across its side and any join, or `NONE` on the border.
    pub across: Vec<u32>,
    /// For each corner, the corner of that cell which starts the same side.
    pub twins: Vec<u32>,
}

/// The sphere of a grid that is a planet, where points count from `zero`.
pub(super) fn globe_of(grid: &Grid, zero: DVec3) -> Option<Globe> {
    grid.layout.sphere().map(|sphere| Globe { center: -zero, radius: sphere.radius() })
}
