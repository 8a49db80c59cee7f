//! From blocks to a mesh of tiles, or a list of them.

use glam::{DVec2, Vec3};

use super::blocks::{Blocks, LayeredCell};
use super::class::Turn;
use super::dress::Dress;
use super::join::{Placed, join};
use super::paint::Paint;
use super::set::TileSet;
use crate::chunks::Fetch;
use crate::{Chunk, Mesh, Result, memory};

/// One tile in its place, for a game that bends it in a shader or spawns objects on it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PlacedTile {
    /// The cell that draws it, which may draw several.
    pub cell: LayeredCell,
    /// Its place among the set's [named](TileSet::named) tiles. It is [`NONE`](crate::NONE) for the
    /// quarter of a slab that stands in for a flat kind with no tile.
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

/// The cells to draw.
#[derive(Clone, Copy)]
enum Scope<'a> {
    Cells(&'a [LayeredCell]),
    Chunk(Chunk),
    All,
}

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
        self.mesh_of(tiles, Scope::Cells(cells), origin)
    }

    /// The tiles of all cells of a chunk.
    pub fn mesh_chunk(&self, tiles: &TileSet, chunk: Chunk, origin: Chunk) -> Result<Mesh> {
        self.mesh_of(tiles, Scope::Chunk(chunk), origin)
    }

    /// The tiles of the whole town.
    pub fn mesh(&self, tiles: &TileSet, origin: Chunk) -> Result<Mesh> {
        self.mesh_of(tiles, Scope::All, origin)
    }

    /// The tiles that [`mesh_cells`](Self::mesh_cells) joins, in its order.
    pub fn placed_cells(
        &self,
        tiles: &TileSet,
        cells: &[LayeredCell],
        origin: Chunk,
    ) -> Result<Vec<PlacedTile>> {
        self.list_of(tiles, Scope::Cells(cells), origin)
    }

    /// The tiles that [`mesh_chunk`](Self::mesh_chunk) joins, in its order.
    pub fn placed_chunk(
        &self,
        tiles: &TileSet,
        chunk: Chunk,
        origin: Chunk,
    ) -> Result<Vec<PlacedTile>> {
        self.list_of(tiles, Scope::Chunk(chunk), origin)
    }

    /// The tiles that [`mesh`](Self::mesh) joins, in its order.
    pub fn placed(&self, tiles: &TileSet, origin: Chunk) -> Result<Vec<PlacedTile>> {
        self.list_of(tiles, Scope::All, origin)
    }

    fn mesh_of(&self, tiles: &TileSet, scope: Scope, origin: Chunk) -> Result<Mesh> {
        let mut dress = Dress::new(self, tiles, false)?;
        self.dress(&mut dress, scope, origin)?;
        join(&mut dress.placed, true)
    }

    fn list_of(&self, tiles: &TileSet, scope: Scope, origin: Chunk) -> Result<Vec<PlacedTile>> {
        let mut dress = Dress::new(self, tiles, true)?;
        self.dress(&mut dress, scope, origin)?;
        dress.placed.sort_unstable_by_key(|placed| placed.rank);
        let labels = dress.labels.unwrap_or_default();
        let list = memory::collect(dress.placed.iter().map(|placed| {
            let &Placed { rank, corners, ups, heights, paints, .. } = placed;
            // The low half of a rank counts the tiles as they were laid.
            let ((cell, tile, turn), ups) =
                (labels[rank as u32 as usize], ups.unwrap_or([Vec3::Z; 4]));
            let corners = std::array::from_fn(|at| corners[at % 4] + ups[at % 4] * heights[at / 4]);
            let paints = paints.unwrap_or([Paint { wall: Paint::WALL, roof: Paint::ROOF }; 4]);
            PlacedTile { cell, tile, turn, corners, paints }
        }))?;
        ensure!(
            list.iter().flat_map(|placed| placed.corners).all(Vec3::is_finite),
            "a tile lies beyond the range of 32-bit positions; choose a nearer origin"
        );
        Ok(list)
    }

    fn dress(&self, dress: &mut Dress, scope: Scope, origin: Chunk) -> Result<()> {
        match scope {
            Scope::Cells(cells) => self.dress_cells(dress, cells, origin),
            Scope::Chunk(chunk) => {
                // A copy is drawn as its home is, at the copy nearest `origin`.
                let chunk = match self.ground.period() {
                    DVec2::ZERO => chunk,
                    _ => self.ground.layout.home(chunk)?,
                };
                let chunks = self.draws_chunk(chunk).then_some(chunk);
                self.dress_patches(dress, chunks.as_slice(), Some(chunk), origin)
            }
            Scope::All => {
                let mut chunks = memory::with_capacity(self.chunks().len())?;
                chunks.extend(self.patches());
                self.dress_patches(dress, &chunks, None, origin)
            }
        }
    }

    fn dress_cells(&self, dress: &mut Dress, cells: &[LayeredCell], origin: Chunk) -> Result<()> {
        memory::reserve(&mut dress.placed, 2 * cells.len())?;
        let at = |item: &u32| cells[*item as usize];
        let chunk_of = |item: usize| Ok(cells[item].cell.chunk);
        self.ground.by_chunk(cells.len(), chunk_of, Fetch::Chunks, &mut |reader, patch, items| {
            let offset = self.ground.near_offset(patch.chunk(), origin)?;
            items.chunk_by(|a, b| at(a).cell == at(b).cell).try_for_each(|run| {
                let levels = run.iter().map(|item| (*item, at(item).level));
                dress.cell(reader, (patch, offset), patch.cell(at(&run[0]).cell)?, levels)
            })
        })
    }

    /// The patches of `chunks`: all their cells, or those whose own chunk is `only`.
    fn dress_patches(
        &self,
        dress: &mut Dress,
        chunks: &[Chunk],
        only: Option<Chunk>,
        origin: Chunk,
    ) -> Result<()> {
        let chunk_of = |item: usize| Ok(chunks[item]);
        self.ground.by_chunk(chunks.len(), chunk_of, Fetch::Chunks, &mut |reader, patch, items| {
            let offset = self.ground.near_offset(patch.chunk(), origin)?;
            for cell in 0..patch.mesh().cell_count() as u32 {
                if only.is_none_or(|only| only == patch.cell_id(cell).chunk)
                    && dress.draws(reader, patch, cell)?
                {
                    let levels = self.stack(patch, cell)?.levels().map(|level| (items[0], level));
                    dress.cell(reader, (patch, offset), cell, levels)?;
                }
            }
            Ok(())
        })
    }
}
