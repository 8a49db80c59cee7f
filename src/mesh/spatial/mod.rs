//! The spatial indexes of a mesh.

mod buckets;
mod clusters;
mod convex;
mod index;
pub(crate) mod polygon;
mod raster;
mod tree;

use std::sync::OnceLock;

pub(crate) use clusters::{Cluster, Clusters, LANES};
pub(crate) use index::CellIndex;
pub(crate) use tree::{Bounds, BoxTree};

use super::lay::Lay;
use super::{Carving, Mesh, cached};
use crate::{Result, memory};

/// What a mesh builds on first use to find its cells by position.
#[derive(Debug, Clone, Default)]
pub(crate) struct Spatial {
    from_above: OnceLock<CellIndex>,
    clusters: OnceLock<Clusters>,
    level: OnceLock<Option<f32>>,
    /// Only a mesh that is not flat needs it.
    in_space: OnceLock<BoxTree<3>>,
    pub(super) lay: OnceLock<Lay>,
    pub(super) junctions: OnceLock<Vec<[u32; 2]>>,
    pub(super) stories: OnceLock<bool>,
    pub(super) carving: OnceLock<Box<Carving>>,
}

impl Spatial {
    /// The most bytes that the indexes of one chunk's mesh come to: the chunk cache sets them aside.
    pub fn most_bytes(chunk: &Mesh) -> usize {
        let cells = chunk.cell_count();
        CellIndex::most_bytes(chunk)
            + Clusters::bytes(cells)
            + if chunk.is_flat() { 0 } else { BoxTree::<3>::bytes(cells) }
    }
}

impl Mesh {
    /// The index of the cells as seen from above.
    #[inline]
    pub(crate) fn cell_index(&self) -> Result<&CellIndex> {
        cached(&self.spatial.from_above, || CellIndex::new(self))
    }

    /// The cells in clusters, as seen from above.
    #[inline]
    pub(crate) fn clusters(&self) -> Result<&Clusters> {
        cached(&self.spatial.clusters, || Clusters::new(self))
    }

    /// The Z of every vertex, if they all have the same.
    pub(crate) fn level(&self) -> Option<f32> {
        *self.spatial.level.get_or_init(|| {
            let z = self.positions.first()?.z;
            self.positions.iter().all(|at| at.z == z).then_some(z)
        })
    }

    /// The tree of the cells in space.
    pub(crate) fn cell_tree(&self) -> Result<&BoxTree<3>> {
        cached(&self.spatial.in_space, || {
            let cells = 0..self.cell_count() as u32;
            BoxTree::new(memory::collect(cells.map(|cell| (cell, self.cell_bounds(cell))))?)
        })
    }

    /// The box round a cell, on the first `D` axes.
    #[inline]
    pub(crate) fn cell_bounds<const D: usize>(&self, cell: u32) -> Bounds<D> {
        let [mut min, mut max] = [[f32::MAX; D], [f32::MIN; D]];
        for &vertex in self.cells.of(cell) {
            let at = self.positions[vertex as usize].to_array();
            for axis in 0..D {
                // Positions are never NaN, and these compile to one instruction where `min` does not.
                min[axis] = if at[axis] < min[axis] { at[axis] } else { min[axis] };
                max[axis] = if at[axis] > max[axis] { at[axis] } else { max[axis] };
            }
        }
        [min, max]
    }
}
