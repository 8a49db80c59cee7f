//! Picking, blocks, tiles and towns.

mod areas;
mod block_rays;
mod blocks;
mod brute;
mod c_picking;
mod c_town;
mod classes;
#[cfg(feature = "cli")]
mod command;
mod fit;
#[cfg(feature = "io")]
mod folders;
mod gates;
mod kinds;
mod pieces;
mod points;
mod rays;
#[path = "../support/mod.rs"]
mod support;
mod surface;
#[cfg(feature = "io")]
mod tile_files;
#[cfg(feature = "io")]
mod tile_looks;
mod walking;

use quadrille::glam::{DVec2, DVec3, dvec2, vec3};
use quadrille::grid::{HexGrid, HexTop, OrganicGrid, SquareGrid, TriangleGrid};
use quadrille::tiles::{Block, Blocks};
use quadrille::{CellId, Chunk, Grid, Mesh, Random, VertexId};
use support::meshes::around;

/// The origin, negative chunks, and chunks 2 billion out.
const PLACES: [Chunk; 5] = [
    Chunk::ORIGIN,
    Chunk::new(-3, -7),
    Chunk::new(2_000_000_000, 2_000_000_000),
    Chunk::new(-2_000_000_000, 11),
    Chunk::new(1_999_999_999, -2_000_000_001),
];

/// More than the rounding of an `f32` in a small region, and of an `f64` 2 billion chunks out.
const BLUR: f64 = 1e-5;

fn organic(seed: u64, radius: u32) -> Mesh {
    around(&OrganicGrid::new(seed), Chunk::ORIGIN, radius)
}

fn squares(side: u32) -> Mesh {
    let at = |index: u32| vec3((index % (side + 1)) as f32, (index / (side + 1)) as f32, 0.0);
    let first = |cell: u32| cell + cell / side;
    let cells = (0..side * side).map(first).map(|at| [at, at + 1, at + side + 2, at + side + 1]);
    Mesh::from_cells((0..(side + 1).pow(2)).map(at).collect(), cells).unwrap()
}

/// The id of a vertex of a mesh that has no ids of its own.
fn vertex(index: u32) -> VertexId {
    VertexId::new(0, 0, index)
}

fn cell(index: u32) -> CellId {
    CellId::new(0, 0, index)
}

/// A number from -1 to 1, with all of an `f64`'s bits.
fn signed(random: &mut Random) -> f64 {
    (random.bits() >> 11) as f64 / (1u64 << 52) as f64 - 1.0
}

fn spot(random: &mut Random, reach: f64) -> DVec2 {
    dvec2(signed(random), signed(random)) * reach
}

fn direction(random: &mut Random) -> DVec3 {
    spot(random, 1.0).extend(signed(random)).normalize()
}

/// Overlapping stars of 3 to 9 corners and of very different sizes, every second one clockwise.
fn stars(seed: u64, count: u32) -> Mesh {
    let (mut random, mut positions, mut cells) = (Random::new(seed), Vec::new(), Vec::new());
    for star in 0..count {
        let center = spot(&mut random, 4.0) * f64::from(random.unit().powi(3));
        let (size, corners) =
            (0.02 * 200f64.powf(random.unit().powi(4).into()), 3 + random.below(7));
        let step = std::f64::consts::TAU / f64::from(corners) * [1.0, -1.0][star as usize % 2];
        cells.push((positions.len() as u32..).take(corners as usize).collect::<Vec<_>>());
        for corner in 0..corners {
            let spoke = DVec2::from_angle(f64::from(corner) * step + f64::from(star));
            let at = center + spoke * size * f64::from(0.2 + random.unit());
            positions.push(at.as_vec2().extend(0.0));
        }
    }
    Mesh::from_cells(positions, cells).unwrap()
}

/// Meshes of every kind that cover much of the square from -4 to 4.
fn meshes() -> [Mesh; 6] {
    let squares = SquareGrid::rectangle(14, 12, 0.5).unwrap();
    [
        organic(1, 1),
        organic(2, 1).dual().unwrap(),
        TriangleGrid::hexagon(8, 0.5).unwrap().mesh().unwrap(),
        HexGrid::hexagon(6, 0.6, HexTop::Pointy).unwrap().mesh().unwrap(),
        squares.centered_on([0.0; 2].into()).unwrap().mesh().unwrap(),
        stars(3, 600),
    ]
}

/// Fills a random share of some layers over `vertices`.
fn scatter(
    blocks: &mut Blocks,
    vertices: impl IntoIterator<Item = VertexId>,
    layers: u32,
    share: f32,
    random: &mut Random,
) {
    let column = |vertex| (0..layers).map(move |layer| Block { vertex, layer });
    let chosen = vertices.into_iter().flat_map(column).filter(|_| random.unit() < share);
    blocks.set(&chosen.collect::<Vec<_>>(), true).unwrap();
}

/// The vertices that are not on the border.
fn inner_vertices(mesh: &Mesh) -> Vec<VertexId> {
    let border = mesh.border().unwrap();
    let inner = (0..mesh.vertex_count() as u32).filter(|vertex| !border.items().contains(vertex));
    inner.map(|vertex| mesh.id_of_vertex(vertex).unwrap()).collect()
}
