//! From blocks to a mesh of tiles.

use glam::{DVec2, DVec3};

use super::fit::{quad, quad_ups, quad_vertices};
use super::join::{Placed, join};
use super::paint::id_bits;
use super::{Blocks, LayeredCell, Paint, TileSet};
use crate::chunks::{Fetch, Patch};
use crate::{Chunk, Mesh, Result, memory};

/// Each mesh has normals and colors, and is relative to the center of the chunk `origin`. On a mesh,
/// pass [`Chunk::ORIGIN`].
impl Blocks {
    /// The tiles of some layered cells, such as those that a change returned.
    pub fn mesh_cells(
        &self,
        tiles: &TileSet,
        cells: &[LayeredCell],
        origin: Chunk,
    ) -> Result<Mesh> {
        let mut placed = memory::with_capacity(cells.len())?;
        let chunk_of = |item: usize| Ok(cells[item].cell.chunk);
        self.ground.by_chunk(cells.len(), chunk_of, Fetch::Chunks, &mut |_, patch, items| {
            let (at, offset) = (
                |item: &u32| cells[*item as usize],
                self.ground.near_offset(patch.chunk(), origin)?,
            );
            items.chunk_by(|a, b| at(a).cell == at(b).cell).try_for_each(|run| {
                let (cell, levels) = (
                    patch.cell(at(&run[0]).cell)?,
                    run.iter().map(|&item| (item, at(&item).level)),
                );
                self.place(tiles, (patch, offset), cell, levels, &mut placed)
            })
        })?;
        join(&mut placed, true)
    }

    /// The tiles of all cells of a chunk.
    pub fn mesh_chunk(&self, tiles: &TileSet, chunk: Chunk, origin: Chunk) -> Result<Mesh> {
        // A copy is drawn as its home is, at the copy nearest `origin`.
        let chunk = match self.ground.period() {
            DVec2::ZERO => chunk,
            _ => self.ground.layout.home(chunk)?,
        };
        let chunks = self.draws_chunk(chunk).then_some(chunk);
        self.mesh_patches(tiles, chunks.as_slice(), |of_cell| of_cell == chunk, origin)
    }

    /// The tiles of the whole town.
    pub fn mesh(&self, tiles: &TileSet, origin: Chunk) -> Result<Mesh> {
        let mut chunks = memory::with_capacity(self.chunks().len())?;
        chunks.extend(self.patches());
        self.mesh_patches(tiles, &chunks, |_| true, origin)
    }

    /// The tiles of the patches of `chunks`, in the cells whose own chunk is `wanted`.
    fn mesh_patches(
        &self,
        tiles: &TileSet,
        chunks: &[Chunk],
        wanted: impl Fn(Chunk) -> bool,
        origin: Chunk,
    ) -> Result<Mesh> {
        let mut placed = Vec::new();
        self.ground.by_chunk(
            chunks.len(),
            |item| Ok(chunks[item]),
            Fetch::Chunks,
            &mut |_, patch, items| {
                let (mesh, offset) =
                    (patch.mesh(), self.ground.near_offset(patch.chunk(), origin)?);
                for (vertices, cell) in
                    mesh.cells.iter().zip(0..).filter(|at| wanted(patch.cell_id(at.1).chunk))
                {
                    if vertices.iter().any(|&at| self.column(mesh.vertex_id(at)).height() > 0) {
                        let levels = self.stack(patch, cell)?.levels().map(|at| (items[0], at));
                        self.place(tiles, (patch, offset), cell, levels, &mut placed)?;
                    }
                }
                Ok(())
            },
        )?;
        join(&mut placed, true)
    }

    /// Appends the tiles of some levels of one cell of a patch that lies at `offset`. Each level comes
    /// with the item of the request that asked for it.
    fn place<'a>(
        &self,
        tiles: &'a TileSet,
        (patch, offset): (&Patch, DVec3),
        cell: u32,
        levels: impl Iterator<Item = (u32, u32)>,
        placed: &mut Vec<Placed<'a>>,
    ) -> Result<()> {
        let (stack, floors) = (self.stack(patch, cell)?, self.floors());
        let (vertices, on_terrain) = (quad_vertices(patch, cell)?, patch.heights().is_some());
        let corners = match on_terrain {
            true => vertices.map(|vertex| (floors.foot(patch, vertex) + offset).as_vec3()),
            false => quad(patch, cell, offset)?,
        };
        let ups = quad_ups(patch, cell)?;
        let paints: [Paint; 4] = std::array::from_fn(|at| {
            stack.columns[at]
                .paint
                .unwrap_or_else(|| Paint::of(patch.mesh().vertex_id(vertices[at])))
        });
        // `layers` are the heights of the tile's bottom and top, in layers over the foot.
        let mut add = |item: u32, states: u8, [level, look]: [u32; 2], layers: [f32; 2]| {
            let bits = id_bits(patch.cell_id(cell), level.wrapping_add(1));
            let Some((tile, turn)) = tiles.pick(states, look, bits)? else { return Ok(()) };
            let fitted = Placed {
                rank: u64::from(item) << 32 | placed.len() as u64,
                tile,
                corners: std::array::from_fn(|corner| corners[turn.corner(corner)]),
                ups: ups.map(|ups| std::array::from_fn(|corner| ups[turn.corner(corner)])),
                heights: layers.map(|layers| layers * self.layer_height),
                mirrored: turn.mirrored,
                paints: Some(std::array::from_fn(|corner| paints[turn.corner(corner)])),
            };
            memory::push(placed, fitted)
        };
        for (item, level) in levels {
            stack.check(level)?;
            let (states, middle) = (stack.states(level), stack.height_of(level));
            if states != 0 {
                let look = if on_terrain { floors.look(&stack, level) } else { level };
                add(item, states, [level, look], [middle - 0.5, middle + 0.5])?;
            }
            if on_terrain && level == 0 {
                // The upper half of a tile for level 0, stretched to reach below the ground.
                for (corners, [bottom, top]) in
                    floors.foundations(&stack, floors.bottom(patch, cell))
                {
                    add(item, corners << 4, [0; 2], [2.0 * bottom - top, top])?;
                }
            }
        }
        Ok(())
    }
}
