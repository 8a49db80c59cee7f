//! What a kind of grid must do.

use glam::I64Vec2;

use super::cache::Cache;
use super::patch::Patch;
use crate::{CellId, Chunk, Mesh, Result};

/// Is told, from any thread, how many of how many chunks are done.
pub(crate) type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// Makes chunks. Each is a pure function of its coordinates, whatever else is asked for with it.
///
/// A request lists chunks that the layout has, none of them twice. They come as a batch so that
/// neighbors can share their halos, and threads the work.
pub(crate) trait Source: Send + Sync {
    /// A patch for each of `chunks`. What went into them may be left in `cache`, for their neighbors.
    fn patches(&self, cache: &Cache, chunks: &[Chunk]) -> Result<Vec<Patch>>;

    /// One mesh of all `chunks`, in their order, with ids, counted from the center of `origin`.
    fn mesh(
        &self,
        cache: &Cache,
        chunks: &[Chunk],
        origin: Chunk,
        progress: Progress,
    ) -> Result<Mesh>;

    /// The fewest cells that a chunk has, as far as is known without making one.
    fn least_cells(&self) -> u128;

    /// The grid's unit of length: the centers of neighbors are seldom farther apart.
    fn edge(&self) -> f64;

    /// The least and the greatest Z that a vertex may have.
    fn heights(&self) -> [f64; 2] {
        [0.0; 2]
    }

    /// Whether a lone chunk costs several times what one among others does.
    fn gains_from_company(&self) -> bool {
        false
    }

    /// The coordinates of the cells, on a grid that has them.
    fn coordinates(&self) -> Option<&dyn Coordinates> {
        None
    }
}

/// Between ids and the coordinates of a regular grid, in constant time.
pub(crate) trait Coordinates: Send + Sync {
    /// The coordinates of a cell, if the grid has it.
    fn of(&self, cell: CellId) -> Option<I64Vec2>;

    /// The cell with these coordinates, or `NONE` outside a finite grid.
    fn cell(&self, coordinates: I64Vec2) -> Result<CellId>;
}
