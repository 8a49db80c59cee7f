//! From blocks to a mesh of tiles, or a list of them.

use glam::{DVec2, Vec3};

use super::blocks::{Blocks, LayeredCell};
use super::class::Turn;
use super::dress::Dress;
use super::fan::Held;
use super::join::{Batch, Label, Placed, join};
use super::paint::Paint;
use super::set::TileSet;
use crate::chunks::Fetch;
use crate::{Chunk, Mesh, Result, memory, threads};

/// One tile in its place, for a game that bends it in a shader or spawns objects on it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PlacedTile {
    /// The cell that draws it, which may draw several.
    pub cell: LayeredCell,
    /// Its place among the set's [named](TileSet::named) tiles. It is [`NONE`](crate::NONE) for the
    /// quarter of a plate that stands in for a flat kind with no tile.
    pub tile: u32,
    /// How it lies. `corners` and `paints` are turned already, but a mirrored tile's faces need rewinding.
    pub turn: Turn,
    /// Where the corners of the tile's own cube go: 0 to 3 at its bottom, and 4 to 7 over them.
    pub corners: [Vec3; 8],
    /// The colors of the blocks at its own corners 0 to 3.
    pub paints: [Paint; 4],
}

impl PlacedTile {
    /// Where a point of the tile's cube goes.
    pub fn point(&self, at: Vec3) -> Vec3 {
        let [a, b, c, d] = [0, 1, 2, 3].map(|k| self.corners[k].lerp(self.corners[k + 4], at.z));
        a.lerp(b, at.x).lerp(d.lerp(c, at.x), at.y)
    }
}

/// Each job lays the tiles of so many cells.
const JOB: usize = 48;

/// Each mesh has normals and colors. It, or a list, is relative to the center of the chunk `origin`. On
/// a mesh, pass [`Chunk::ORIGIN`].
impl Blocks {
    /// The tiles of some layered cells, such as those that a change returned.
    pub fn mesh_cells(
        &self,
        tiles: &TileSet,
        cells: &[LayeredCell],
        origin: Chunk,
    ) -> Result<Mesh> {
        join(&self.dress_cells(tiles, cells, origin)?, true)
    }

    /// The tiles of all cells of a chunk.
    pub fn mesh_chunk(&self, tiles: &TileSet, chunk: Chunk, origin: Chunk) -> Result<Mesh> {
        join(&self.dress_chunk(tiles, chunk, origin)?, true)
    }

    /// The tiles of the whole town.
    pub fn mesh(&self, tiles: &TileSet, origin: Chunk) -> Result<Mesh> {
        join(&self.dress_all(tiles, origin)?, true)
    }

    /// The tiles that [`mesh_cells`](Self::mesh_cells) joins, in its order.
    pub fn placed_cells(
        &self,
        tiles: &TileSet,
        cells: &[LayeredCell],
        origin: Chunk,
    ) -> Result<Vec<PlacedTile>> {
        list(&self.dress_cells(tiles, cells, origin)?)
    }

    /// The tiles that [`mesh_chunk`](Self::mesh_chunk) joins, in its order.
    pub fn placed_chunk(
        &self,
        tiles: &TileSet,
        chunk: Chunk,
        origin: Chunk,
    ) -> Result<Vec<PlacedTile>> {
        list(&self.dress_chunk(tiles, chunk, origin)?)
    }

    /// The tiles that [`mesh`](Self::mesh) joins, in its order.
    pub fn placed(&self, tiles: &TileSet, origin: Chunk) -> Result<Vec<PlacedTile>> {
        list(&self.dress_all(tiles, origin)?)
    }

    fn dress_cells<'a>(
        &'a self,
        tiles: &'a TileSet,
        cells: &[LayeredCell],
        origin: Chunk,
    ) -> Result<Vec<Batch<'a>>> {
        let mut dress = Dress::new(self, tiles)?;
        memory::reserve(&mut dress.placed, 3 * cells.len())?;
        // Cells are dressed chunk by chunk, and their tiles then put in the caller's order.
        let mut spans = memory::filled(cells.len(), 0..0)?;
        let at = |item: &u32| cells[*item as usize];
        let chunk_of = |item: usize| Ok(cells[item].cell.chunk);
        self.ground.by_chunk(
            cells.len(),
            chunk_of,
            Fetch::Chunks,
            &mut |reader, patch, items| {
                let offset = self.ground.near_offset(patch.chunk(), origin)?;
                for run in items.chunk_by(|a, b| at(a).cell == at(b).cell) {
                    let cell = Held::new(reader, patch, patch.cell(at(&run[0]).cell)?);
                    let quad = dress.quad(cell, offset)?;
                    for item in run {
                        let first = dress.placed.len();
                        dress.level(&quad, at(item).level)?;
                        spans[*item as usize] = first..dress.placed.len();
                    }
                }
                Ok(())
            },
        )?;
        Batch::cut(spans.into_iter().flat_map(|span| &dress.placed[span]).copied())
    }

    fn dress_chunk<'a>(
        &'a self,
        tiles: &'a TileSet,
        chunk: Chunk,
        origin: Chunk,
    ) -> Result<Vec<Batch<'a>>> {
        // A copy is drawn as its home is, at the copy nearest `origin`.
        let wraps = self.ground.period() != DVec2::ZERO;
        let chunk = if wraps { self.ground.layout.home(chunk)? } else { chunk };
        let chunks = self.draws_chunk(chunk).then_some(chunk);
        self.dress_patches(tiles, chunks.as_slice(), Some(chunk), origin)
    }

    fn dress_all<'a>(&'a self, tiles: &'a TileSet, origin: Chunk) -> Result<Vec<Batch<'a>>> {
        let mut chunks = memory::with_capacity(self.chunks().len())?;
        chunks.extend(self.patches());
        self.dress_patches(tiles, &chunks, None, origin)
    }

    /// The patches of `chunks`, on all threads: all their cells, or those whose own chunk is `only`.
    fn dress_patches<'a>(
        &'a self,
        tiles: &'a TileSet,
        chunks: &[Chunk],
        only: Option<Chunk>,
        origin: Chunk,
    ) -> Result<Vec<Batch<'a>>> {
        let (ground, mut batches) = (&self.ground, Vec::new());
        // Made here, once, and not by each thread.
        tiles.parts()?;
        // Patches that are at hand escape the cache's budget, so they are taken a few at a time.
        for chunks in chunks.chunks((ground.room() / 4).clamp(1, 256)) {
            let (patches, mut jobs) = (ground.patches(chunks)?, Vec::new());
            for patch in &patches {
                let (offset, count) =
                    (ground.near_offset(patch.chunk(), origin)?, patch.mesh().cell_count());
                patch.ups()?;
                for first in (0..count).step_by(JOB) {
                    memory::push(&mut jobs, (patch, offset, first..count.min(first + JOB)))?;
                }
            }
            let done = batches.len();
            memory::reserve(&mut batches, jobs.len())?;
            batches.resize_with(done + jobs.len(), || Batch::new(Vec::new()));
            let jobs = jobs.into_iter().zip(&mut batches[done..]);
            threads::for_each_with(
                jobs,
                || Dress::new(self, tiles),
                |dress, ((patch, offset, cells), batch)| {
                    dress.placed.clear();
                    for cell in cells.map(|index| Held::new(ground.reader(), patch, index as u32)) {
                        if only.is_none_or(|only| only == cell.cell_id().chunk)
                            && dress.draws(&cell)?
                        {
                            let quad = dress.quad(cell, offset)?;
                            quad.stack.levels().try_for_each(|level| dress.level(&quad, level))?;
                        }
                    }
                    memory::copy(&dress.placed).map(|placed| *batch = Batch::new(placed))
                },
            )?;
        }
        Ok(batches)
    }
}

fn list(batches: &[Batch]) -> Result<Vec<PlacedTile>> {
    let mut list = memory::with_capacity(batches.iter().map(|batch| batch.placed.len()).sum())?;
    for placed in batches.iter().flat_map(|batch| &batch.placed) {
        let &Placed { label: Label { cell, tile, turn }, corners, ups, heights, paints, .. } =
            placed;
        let ups = ups.unwrap_or([Vec3::Z; 4]);
        let corners = std::array::from_fn(|at| corners[at % 4] + ups[at % 4] * heights[at / 4]);
        ensure!(
            corners.iter().all(|corner| corner.is_finite()),
            "a tile lies beyond the range of 32-bit positions; choose a nearer origin"
        );
        let paints = paints.unwrap_or([Paint { wall: Paint::WALL, roof: Paint::ROOF }; 4]);
        list.push(PlacedTile { cell, tile, turn, corners, paints });
    }
    Ok(list)
}
