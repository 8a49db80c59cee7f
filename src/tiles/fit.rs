//! Fitting a user's own choice of tiles to cells.

use super::blocks::LayeredCell;
use super::class::Turn;
use super::join::{Batch, Label, Placed, join};
use super::quad::{quad_corners, quad_ups};
use super::tile::Tile;
use crate::chunks::{Fetch, Grid};
use crate::limits::MAX_TILES;
use crate::{CellId, Chunk, Mesh, Result, check, memory};

/// One tile in one quad.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Fitting {
    /// The cell.
    pub cell: CellId,
    /// Which of the tiles.
    pub tile: u32,
    /// How it lies.
    pub turn: Turn,
    /// The height above the cell that the tile's Z = 0 goes to.
    pub bottom: f32,
    /// The height that its Z = 1 goes to. From 0 to 1 leaves heights as they were modeled.
    pub top: f32,
}

/// Fits tiles to quads and returns them as one mesh, relative to the center of the chunk `origin`.
///
/// A tile is modeled over the unit square, with its corners 0 to 3 at (0, 0), (1, 0), (1, 1) and
/// (0, 1). It may reach outside. Its normals, colors, UVs and materials are carried along; a tile
/// without normals gets flat faces. Each material has one [run](Mesh::material_runs).
///
/// ```
/// use quadrille::tiles::{self, Fitting, Turn};
/// use quadrille::{Chunk, Mesh, glam::vec3, grid::SquareGrid};
///
/// let ground = SquareGrid::rectangle(2, 2, 3.0)?.grid()?;
/// let half = vec![vec3(0., 0., 0.), vec3(1., 0., 0.), vec3(0., 1., 0.)];
/// let half = Mesh::from_triangles(half, vec![0, 1, 2])?;
/// let fitting = Fitting { cell: ground.cell_with([1, 1])?, tile: 0, turn: Turn::default(), bottom: 0.0, top: 1.0 };
/// assert_eq!(tiles::fit(&ground, &[&half], &[fitting], Chunk::ORIGIN)?.area(), 4.5);
/// # Ok::<(), quadrille::Error>(())
/// ```
pub fn fit(ground: &Grid, tiles: &[&Mesh], fittings: &[Fitting], origin: Chunk) -> Result<Mesh> {
    // Only the tiles in use are prepared, so a small job with a large set stays small.
    let mut places = memory::filled(check::count("tiles", tiles.len(), MAX_TILES)?, None)?;
    let mut prepared = Vec::new();
    for &Fitting { tile, turn, bottom, top, .. } in fittings {
        check::index("rotation", turn.rotation.into(), 4)?;
        check::finite("bottom", bottom)?;
        check::finite("top", top)?;
        check::index("tile", tile, tiles.len())?;
        if places[tile as usize].is_none() {
            places[tile as usize] = Some(prepared.len());
            memory::push(&mut prepared, Tile::new(tiles[tile as usize], 0)?)?;
        }
    }
    let mut quads = memory::filled(fittings.len(), Default::default())?;
    let chunk_of = |item: usize| Ok(fittings[item].cell.chunk);
    ground.by_chunk(fittings.len(), chunk_of, Fetch::Chunks, &mut |_, patch, items| {
        let offset = ground.near_offset(patch.chunk(), origin)?;
        items.iter().try_for_each(|&item| {
            let cell = patch.cell(fittings[item as usize].cell)?;
            quads[item as usize] = (quad_corners(patch, cell, offset)?, quad_ups(patch, cell)?);
            Ok(())
        })
    })?;
    let placed = fittings.iter().zip(quads).map(|(fitting, (corners, ups))| {
        let &Fitting { cell, tile, turn, bottom, top } = fitting;
        Placed {
            label: Label { cell: LayeredCell { cell, level: 0 }, tile, turn },
            tile: &prepared[places[tile as usize].unwrap_or_default()],
            corners: turn.pick(corners),
            ups: ups.map(|ups| turn.pick(ups)),
            heights: [bottom, top],
            paints: None,
        }
    });
    let mut meshes = tiles.iter().copied().chain(prepared.iter().map(|tile| &tile.mesh));
    join(&Batch::cut(placed)?, meshes.any(|tile| tile.colors().is_some()))
}
