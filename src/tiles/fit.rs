//! Fitting a user's own choice of tiles to cells.

use glam::Vec3;

use super::Turn;
use super::join::{Placed, join};
use super::tile::Tile;
use crate::limits::MAX_TILES;
use crate::query::{Ground, Land, Name, Piece};
use crate::{Chunk, Id, Mesh, Result, check, memory};

/// One tile in one quad.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Fitting<I = u32> {
    /// The cell.
    pub cell: I,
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
/// (0, 1). It may reach outside. Its normals, colors and UVs are carried along; a tile without
/// normals gets flat faces.
///
/// ```
/// use quadrille::tiles::{self, Fitting, Turn};
/// use quadrille::{Chunk, Mesh, glam::vec3, grid::SquareGrid};
///
/// let ground = SquareGrid::rectangle(2, 2, 3.0)?.mesh()?;
/// let half = vec![vec3(0., 0., 0.), vec3(1., 0., 0.), vec3(0., 1., 0.)];
/// let half = Mesh::from_triangles(half, vec![0, 1, 2])?;
/// let fitting = Fitting { cell: 3, tile: 0, turn: Turn::default(), bottom: 0.0, top: 1.0 };
/// assert_eq!(tiles::fit(&ground, &[&half], &[fitting], Chunk::ORIGIN)?.area(), 4.5);
/// # Ok::<(), quadrille::Error>(())
/// ```
pub fn fit<G: Ground>(
    ground: &G,
    tiles: &[&Mesh],
    fittings: &[Fitting<G::Id>],
    origin: Chunk,
) -> Result<Mesh> {
    // Only the tiles in use are prepared, so a small job with a large set stays small.
    let mut slots = memory::filled(check::count("tiles", tiles.len(), MAX_TILES)?, None)?;
    let mut prepared = Vec::new();
    for &Fitting { tile, .. } in fittings {
        check::index("tile", tile, tiles.len())?;
        if slots[tile as usize].is_none() {
            slots[tile as usize] = Some(prepared.len());
            memory::push(&mut prepared, Tile::new(tiles[tile as usize], 0)?)?;
        }
    }
    let mut placed = memory::with_capacity(fittings.len())?;
    for &Fitting { cell, tile, turn, bottom, top } in fittings {
        check::index("rotation", turn.rotation.into(), 4)?;
        check::finite("bottom", bottom)?;
        check::finite("top", top)?;
        let piece = ground.land().piece(cell.id().chunk)?;
        let corners = quad(ground.land(), &piece, cell.id(), origin)?;
        let corners = std::array::from_fn(|corner| corners[turn.corner(corner)]);
        let tile = &prepared[slots[tile as usize].unwrap_or_default()];
        placed.push(Placed {
            tile,
            corners,
            heights: [bottom, top],
            mirrored: turn.mirrored,
            paints: None,
        });
    }
    join(&placed, tiles.iter().any(|tile| tile.colors().is_some()))
}

/// The vertices of a cell that tiles can be fitted to.
pub(super) fn quad_vertices(piece: &Piece, cell: Id) -> Result<[u32; 4]> {
    check::index("cell", cell.index, piece.mesh().cell_count())?;
    let vertices = piece.mesh().cells.of(cell.index);
    vertices.try_into().map_err(|_| {
        let (index, count) = (cell.index, vertices.len());
        invalid!("cell {index} has {count} corners; tiles need quads, so apply ortho first")
    })
}

/// The corners of a quad, relative to the center of `origin`.
pub(super) fn quad(land: Land, piece: &Piece, cell: Id, origin: Chunk) -> Result<[Vec3; 4]> {
    let corners =
        quad_vertices(piece, cell)?.map(|at| piece.mesh().positions[at as usize].as_dvec3());
    let offset = land.offset(cell.chunk, origin);
    if let Land::Infinite(grid) = land {
        grid.check_near(cell.chunk, origin)?;
    }
    Ok(corners.map(|corner| (corner + offset.extend(0.0)).as_vec3()))
}
