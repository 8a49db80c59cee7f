//! What routes need to know of a map, a grid or a town.

use glam::DVec3;

use super::plan::Plan;
use crate::{CellId, Result};

/// Names a cell, or one floor over a part of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key {
    pub cell: CellId,
    pub part: u32,
}

impl From<CellId> for Key {
    fn from(cell: CellId) -> Self {
        Self { cell, part: 0 }
    }
}

impl From<u32> for Key {
    fn from(index: u32) -> Self {
        CellId::new(0, 0, index).into()
    }
}

/// An open cell next to another, with no wall between them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Neighbor {
    pub key: Key,
    /// What the step to it adds to the cost of the way. Infinite if only the step back is allowed.
    pub toll: f64,
}

impl Neighbor {
    /// The neighbor, unless the steps there and back are both barred.
    pub fn new(key: impl Into<Key>, toll: f64, back: impl FnOnce() -> f64) -> Option<Self> {
        (toll.is_finite() || back().is_finite()).then(|| Self { key: key.into(), toll })
    }
}

/// Cells with shapes. Each call appends to its buffer, and points are in space.
pub(super) trait Cells {
    fn plan(&self) -> Plan;

    /// No cell costs less.
    fn least_cost(&self) -> f64;

    /// The cells that may lie under or over a point.
    fn near(&self, point: DVec3, keys: &mut Vec<Key>) -> Result<()>;

    /// A cell's corners. It returns its cost, which is infinite for a wall.
    fn outline(&self, key: Key, corners: &mut Vec<DVec3>) -> Result<f32>;

    /// Three corners for each triangle of a cell. Only a bent or concave one is asked.
    fn triangles(&self, key: Key, corners: &mut Vec<DVec3>) -> Result<()>;

    fn neighbors(&self, key: Key, neighbors: &mut Vec<Neighbor>) -> Result<()>;

    /// Where the links of a cell start and end.
    fn center(&self, key: Key) -> Result<DVec3>;

    /// The user's links: the two cells of each, and its cost.
    fn links(&self) -> Result<Vec<([Key; 2], f64)>>;
}
