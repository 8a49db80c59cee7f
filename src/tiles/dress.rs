//! From blocks to a mesh of tiles.

use super::blocks::{Column, states};
use super::fit::quad;
use super::join::{Placed, join};
use super::paint::id_bits;
use super::{Blocks, LayeredCell, Paint, TileSet};
use crate::limits::MAX_LAYERS;
use crate::query::{Ground, Name, Piece};
use crate::{Chunk, Id, Mesh, Result, check, memory};

/// Each mesh has normals and colors, and is relative to the center of the chunk `origin`. On a mesh,
/// pass [`Chunk::ORIGIN`].
impl<G: Ground> Blocks<G> {
    /// The tiles of some layered cells, such as those that a change returned.
    pub fn mesh_cells(
        &self,
        tiles: &TileSet,
        cells: &[LayeredCell<G::Id>],
        origin: Chunk,
    ) -> Result<Mesh> {
        let mut placed = memory::with_capacity(cells.len())?;
        for run in cells.chunk_by(|a, b| a.cell == b.cell) {
            run.iter().try_for_each(|at| check::index("level", at.level, MAX_LAYERS + 1))?;
            let (cell, levels) = (run[0].cell.id(), run.iter().map(|at| at.level));
            let piece = self.ground.land().piece(cell.chunk)?;
            self.place(tiles, &piece, cell, levels, origin, &mut placed)?;
        }
        join(&placed, true)
    }

    /// The tiles of all cells of a chunk.
    pub fn mesh_chunk(&self, tiles: &TileSet, chunk: Chunk, origin: Chunk) -> Result<Mesh> {
        self.mesh_chunks(tiles, self.corners_in_use.contains_key(&chunk).then_some(chunk), origin)
    }

    /// The tiles of the whole town.
    pub fn mesh(&self, tiles: &TileSet, origin: Chunk) -> Result<Mesh> {
        self.mesh_chunks(tiles, self.chunks(), origin)
    }

    fn mesh_chunks(
        &self,
        tiles: &TileSet,
        chunks: impl IntoIterator<Item = Chunk>,
        origin: Chunk,
    ) -> Result<Mesh> {
        let mut placed = Vec::new();
        for chunk in chunks {
            let piece = self.ground.land().piece(chunk)?;
            for (vertices, index) in piece.mesh().cells.iter().zip(0..) {
                let heights = vertices.iter().map(|&at| self.column(piece.vertex(at)).height());
                if let Some(height @ 1..) = heights.max() {
                    self.place(
                        tiles,
                        &piece,
                        Id { chunk, index },
                        0..=height,
                        origin,
                        &mut placed,
                    )?;
                }
            }
        }
        join(&placed, true)
    }

    /// Appends the tiles of some levels of one cell.
    fn place<'a>(
        &self,
        tiles: &'a TileSet,
        piece: &Piece,
        cell: Id,
        levels: impl Iterator<Item = u32>,
        origin: Chunk,
        placed: &mut Vec<Placed<'a>>,
    ) -> Result<()> {
        let columns: [&Column; 4] = self.columns_of(piece, cell)?;
        let corners = quad(self.ground.land(), piece, cell, origin)?;
        let vertices = piece.mesh().cells.of(cell.index);
        let paints: [Paint; 4] = std::array::from_fn(|at| {
            columns[at].paint.unwrap_or_else(|| Paint::of(piece.vertex(vertices[at])))
        });
        for (level, states) in
            levels.map(|level| (level, states(&columns, level))).filter(|at| at.1 != 0)
        {
            if let Some((tile, turn)) = tiles.pick(states, level, id_bits(cell, level + 1))? {
                let fitted = Placed {
                    tile,
                    corners: std::array::from_fn(|corner| corners[turn.corner(corner)]),
                    heights: [-0.5, 0.5].map(|half| (level as f32 + half) * self.layer_height),
                    mirrored: turn.mirrored,
                    paints: Some(std::array::from_fn(|corner| paints[turn.corner(corner)])),
                };
                memory::push(placed, fitted)?;
            }
        }
        Ok(())
    }
}
