//! What a kind of grid must do.

use std::any::Any;
use std::sync::Arc;

use glam::{DVec3, I64Vec2};

use super::cache::Cache;
use super::patch::Patch;
use super::torus::Torus;
use crate::{CellId, Chunk, Mesh, Result};

/// Is told, from any thread, how many of how many chunks are done.
pub(crate) type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// Makes chunks. Each is a pure function of its coordinates, whatever else is asked for with it.
///
/// A request lists chunks that the layout has, none of them twice. They come as a batch so that
/// neighbors can share their halos, and threads the work.
pub(crate) trait Source: Any + Send + Sync {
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

    /// The unit vector that points up at a point of the grid.
    fn up(&self, _point: DVec3) -> DVec3 {
        DVec3::Z
    }

    /// How high a point of the grid lies, along [`up`](Self::up).
    fn altitude(&self, point: DVec3) -> f64 {
        point.z
    }

    /// The altitude of the sea, if there is one.
    fn sea(&self) -> Option<f32> {
        None
    }

    /// The [`Grid`](super::Grid) that this lifts, if it is a terrain. Grids hold sources, so a source
    /// does not name their type.
    fn beneath(&self) -> Option<&dyn Any> {
        None
    }

    /// What a save needs to make this grid again. A mesh and a user's chunks have none.
    fn recipe(&self) -> Option<GridRecipe> {
        None
    }

    /// Whether a lone chunk costs several times what one among others does.
    fn gains_from_company(&self) -> bool {
        false
    }

    /// The same source, where each chunk is like its home on `torus` and has that one's ids.
    fn wrapped(&self, _torus: Torus) -> Result<Arc<dyn Source>> {
        Err(invalid!("this grid cannot wrap; wrap a flat, endless grid, and add terrain after"))
    }

    /// The coordinates of the cells, on a grid that has them.
    fn coordinates(&self) -> Option<&dyn Coordinates> {
        None
    }
}

/// A kind of grid and the numbers that make one. Saves hold both, so neither may ever change.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct GridRecipe {
    pub kind: String,
    /// A float is given by its bits.
    pub numbers: Vec<u64>,
}

impl GridRecipe {
    const WRAPPED: &str = "wrapped ";

    pub fn new(kind: &str, numbers: impl IntoIterator<Item = u64>) -> Self {
        Self { kind: kind.into(), numbers: numbers.into_iter().collect() }
    }

    /// The recipe of the same grid on a torus.
    pub fn on(mut self, torus: Torus) -> Self {
        if torus.wraps() {
            self.kind.insert_str(0, Self::WRAPPED);
            self.numbers.extend([torus.columns, torus.rows].map(u64::from));
        }
        self
    }

    /// The kind and the numbers of the endless grid, and the columns and rows that it wraps after.
    pub fn unwrapped(&self) -> (&str, &[u64], Option<[Option<u32>; 2]>) {
        let count = |count: u64| (count != 0).then(|| count.try_into().unwrap_or(u32::MAX));
        match self.kind.strip_prefix(Self::WRAPPED).zip(self.numbers.split_last_chunk()) {
            Some((kind, (numbers, counts))) => (kind, numbers, Some(counts.map(count))),
            None => (&self.kind, &self.numbers, None),
        }
    }
}

/// Between ids and the coordinates of a regular grid, in constant time.
pub(crate) trait Coordinates: Send + Sync {
    /// The coordinates of a cell, if the grid has it.
    fn of(&self, cell: CellId) -> Option<I64Vec2>;

    /// The cell with these coordinates, or `NONE` outside a finite grid.
    fn cell(&self, coordinates: I64Vec2) -> Result<CellId>;
}
