//! Stretching tiles to fit their cells, many to one mesh.

use std::sync::OnceLock;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Paint, Turn};
use crate::limits::MAX_TILES;
use crate::mesh::Attributes;
use crate::query::{Ground, Land, Name, Piece};
use crate::{Chunk, Color, Csr, Id, Mesh, Result, check, limits, memory, threads};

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
    let mut prepared = memory::with_capacity(check::count("tiles", tiles.len(), MAX_TILES)?)?;
    for tile in tiles {
        prepared.push(Tile::new(tile, 0)?);
    }
    let mut placed = memory::with_capacity(fittings.len())?;
    for &Fitting { cell, tile, turn, bottom, top } in fittings {
        check::index("tile", tile, tiles.len())?;
        check::index("rotation", turn.rotation.into(), 4)?;
        check::finite("bottom", bottom)?;
        check::finite("top", top)?;
        let piece = ground.land().piece(cell.id().chunk)?;
        let corners = quad(ground.land(), &piece, cell.id(), origin)?;
        let corners = std::array::from_fn(|corner| corners[turn.corner(corner)]);
        let tile = &prepared[tile as usize];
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

/// A mesh with normals and triangles, ready to fit.
#[derive(Debug, Clone)]
pub(super) struct Tile {
    pub mesh: Mesh,
    /// For each vertex that takes paint: the corners nearest to it, and [`ROOF`] if it is a roof's.
    painters: Vec<u8>,
}

const ROOF: u8 = 16;

impl Tile {
    /// `corners` are the states that it is modeled with.
    pub fn new(mesh: &Mesh, corners: u8) -> Result<Self> {
        if let Some((min, max)) = mesh.bounds() {
            let most = min.abs().max(max.abs()).max_element();
            ensure!(
                most <= limits::MAX_LENGTH,
                "a tile reaches to {most:?}; model it round the cube from 0 to 1"
            );
        }
        let mesh = if mesh.normals().is_some() { mesh.try_clone()? } else { faceted(mesh)? };
        mesh.triangles()?;
        let mut painters = memory::zeroed(mesh.vertex_count())?;
        for face in mesh.cells.iter() {
            let nearest =
                nearest_corners(mesh.mean_of(face).xy().as_dvec2(), (corners | corners >> 4) & 15);
            for &vertex in face {
                painters[vertex as usize] =
                    match mesh.colors().map(|colors| colors[vertex as usize]) {
                        None | Some(Paint::WALL) => nearest,
                        Some(Paint::ROOF) => nearest | ROOF,
                        Some(_) => 0,
                    };
            }
        }
        Ok(Self { mesh, painters })
    }
}

/// Those of the `filled` corners of the unit square that are nearest to a point, as bits.
fn nearest_corners(point: DVec2, filled: u8) -> u8 {
    let square = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
    let filled = (0..4).filter(|corner| filled >> corner & 1 == 1);
    let least =
        filled.clone().map(|corner| point.distance(square[corner])).fold(f64::MAX, f64::min);
    filled
        .filter(|&corner| point.distance(square[corner]) < least + 1e-4)
        .map(|corner| 1 << corner)
        .sum()
}

/// A copy in which each corner has its own vertex, with the normal of its cell.
fn faceted(mesh: &Mesh) -> Result<Mesh> {
    let count = mesh.corners().len();
    Mesh::check_size(count, mesh.cell_count(), count)?;
    let mut normals = memory::with_capacity(count)?;
    for cell in mesh.cells.iter() {
        let normal = mesh.area_vector(cell).normalize_or(glam::DVec3::Z).as_vec3();
        normals.extend(cell.iter().map(|_| normal));
    }
    let positions = memory::collect(mesh.corners().iter().map(|&at| mesh.positions[at as usize]))?;
    let cells = Csr {
        offsets: memory::copy(&mesh.cells.offsets)?,
        items: memory::collect(0..count as u32)?,
    };
    let attributes = Attributes { normals: Some(normals), ..mesh.attributes.pick(mesh.corners())? };
    Ok(Mesh { attributes, ..Mesh::trusted(positions, cells) })
}

/// A tile, and where each of its corners goes.
pub(super) struct Placed<'a> {
    pub tile: &'a Tile,
    pub corners: [Vec3; 4],
    pub heights: [f32; 2],
    pub mirrored: bool,
    /// The paint at each of the tile's corners.
    pub paints: Option<[Paint; 4]>,
}

/// A part of the buffers of the joined mesh, and the numbers of its first vertex and corner.
struct Part<'a> {
    first_vertex: u32,
    first_corner: u32,
    positions: &'a mut [Vec3],
    normals: &'a mut [Vec3],
    colors: &'a mut [Color],
    uvs: &'a mut [Vec2],
    ends: &'a mut [u32],
    corners: &'a mut [u32],
    triangles: &'a mut [[u32; 3]],
}

/// The vertices, cells and corners of some tiles.
fn sizes(placed: &[Placed]) -> [u64; 3] {
    placed.iter().fold(
        [0; 3],
        |[vertices, cells, corners], Placed { tile: Tile { mesh, .. }, .. }| {
            [
                vertices + mesh.vertex_count() as u64,
                cells + mesh.cell_count() as u64,
                corners + mesh.corners().len() as u64,
            ]
        },
    )
}

impl Part<'_> {
    /// Cuts off the room for some tiles.
    fn take(&mut self, placed: &[Placed]) -> Self {
        /// A buffer that the mesh lacks is empty.
        fn cut<'a, T>(buffer: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            buffer.split_off_mut(..count).unwrap_or_default()
        }
        let [vertices, cells, corners] = sizes(placed).map(|count| count as usize);
        let (first_vertex, first_corner) = (self.first_vertex, self.first_corner);
        self.first_vertex += vertices as u32;
        self.first_corner += corners as u32;
        Self {
            first_vertex,
            first_corner,
            positions: cut(&mut self.positions, vertices),
            normals: cut(&mut self.normals, vertices),
            colors: cut(&mut self.colors, vertices),
            uvs: cut(&mut self.uvs, vertices),
            ends: cut(&mut self.ends, cells),
            corners: cut(&mut self.corners, corners),
            triangles: cut(&mut self.triangles, corners - 2 * cells),
        }
    }

    /// Writes one tile into the room cut off for it.
    fn write(self, placed: &Placed) -> Result<()> {
        let (mesh, [a, b, c, d], [bottom, top]) =
            (&placed.tile.mesh, placed.corners, placed.heights);
        // The mapping turns the tile inside out if it mirrors it or stands it on its head.
        let upright = (c - a).xy().perp_dot((d - b).xy());
        let reversed =
            if upright == 0.0 { placed.mirrored } else { upright < 0.0 } != (top < bottom);
        let (rise, sign) = (top - bottom, if reversed { -1.0 } else { 1.0 });
        let mut finite = true;
        let modeled = mesh.positions.iter().zip(mesh.normals().unwrap_or_default());
        for ((position, normal), (&Vec3 { x, y, z }, facing)) in
            self.positions.iter_mut().zip(self.normals).zip(modeled)
        {
            // On an edge two weights are 0, so that both cells there add up the same two terms.
            *position = a * ((1.0 - x) * (1.0 - y))
                + b * (x * (1.0 - y))
                + c * (x * y)
                + d * ((1.0 - x) * y);
            position.z += bottom * (1.0 - z) + top * z;
            finite &= position.is_finite();
            // Normals go through the cofactors of the mapping's derivative, not through the mapping.
            let (along_x, along_y) =
                ((b - a).lerp(c - d, y).as_dvec3(), (d - a).lerp(c - b, x).as_dvec3());
            let facing = facing.as_dvec3();
            let sideways = (along_x * facing.y - along_y * facing.x).xy().perp() * f64::from(rise);
            let fitted = along_x.cross(along_y) * facing.z + sideways.extend(0.0);
            *normal = (fitted * sign).normalize_or(glam::DVec3::Z).as_vec3();
        }
        ensure!(finite, "a fitted tile lies beyond the range of 32-bit positions; scale it down");
        if !self.colors.is_empty() {
            paint(placed, self.colors);
        }
        if let Some(uvs) = mesh.uvs() {
            self.uvs.copy_from_slice(uvs);
        }
        let first = self.first_vertex;
        self.ends
            .iter_mut()
            .zip(&mesh.cells.offsets[1..])
            .for_each(|(end, at)| *end = at + self.first_corner);
        self.corners.iter_mut().zip(mesh.corners()).for_each(|(corner, at)| *corner = at + first);
        for (triangle, &[a, b, c]) in self.triangles.iter_mut().zip(mesh.triangles()?) {
            *triangle = if reversed { [a, c, b] } else { [a, b, c] }.map(|at| at + first);
        }
        if reversed {
            mesh.cells.ranges().for_each(|range| self.corners[range][1..].reverse());
        }
        Ok(())
    }
}

fn paint(placed: &Placed, colors: &mut [Color]) {
    match placed.tile.mesh.colors() {
        Some(modeled) => colors.copy_from_slice(modeled),
        None => colors.fill(Paint::WALL),
    }
    let Some(paints) = placed.paints else { return };
    // A tie goes to the greater color, which is the same however the tile is turned.
    let mut table = [0u32; 2 * ROOF as usize];
    for corners in 1..ROOF as usize {
        let (Paint { wall, roof }, others) =
            (paints[corners.trailing_zeros() as usize], corners & (corners - 1));
        for (color, part) in [(wall, 0), (roof, ROOF as usize)] {
            table[part + corners] =
                table[part + others].max(u32::from_le_bytes(bytemuck::cast(color)));
        }
    }
    for (color, &painter) in colors.iter_mut().zip(&placed.tile.painters) {
        if painter & !ROOF != 0 {
            *color = bytemuck::cast(table[usize::from(painter)].to_le_bytes());
        }
    }
}

/// All tiles as one mesh.
pub(super) fn join(placed: &[Placed], colored: bool) -> Result<Mesh> {
    const JOB: usize = 128;
    let [vertices, cells, corners] = sizes(placed);
    Mesh::check_size(vertices, cells, corners)?;
    let [vertices, cells, corners] = [vertices, cells, corners].map(|count| count as usize);
    let mapped = placed.iter().any(|placed| placed.tile.mesh.uvs().is_some());
    let (mut positions, mut normals) = (memory::zeroed(vertices)?, memory::zeroed(vertices)?);
    let mut colors = memory::zeroed(vertices * usize::from(colored))?;
    let mut uvs = memory::zeroed(vertices * usize::from(mapped))?;
    let mut triangles = memory::zeroed(corners - 2 * cells)?;
    let mut cells = Csr { offsets: memory::zeroed(cells + 1)?, items: memory::zeroed(corners)? };
    let mut rest = Part {
        first_vertex: 0,
        first_corner: 0,
        positions: &mut positions,
        normals: &mut normals,
        colors: &mut colors,
        uvs: &mut uvs,
        ends: &mut cells.offsets[1..],
        corners: &mut cells.items,
        triangles: &mut triangles,
    };
    threads::for_each(placed.chunks(JOB).map(|job| (job, rest.take(job))), |(job, mut part)| {
        job.iter().try_for_each(|placed| part.take(std::slice::from_ref(placed)).write(placed))
    })?;
    Ok(Mesh {
        attributes: Attributes {
            colors: colored.then_some(colors),
            normals: Some(normals),
            uvs: mapped.then_some(uvs),
        },
        triangles: OnceLock::from(triangles),
        ..Mesh::trusted(positions, cells)
    })
}
