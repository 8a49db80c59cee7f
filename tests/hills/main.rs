//! Terrain, layers, blocks on slopes, and worlds that are saved and undone.

mod blocks;
#[cfg(feature = "cli")]
mod command;
mod generators;
mod history;
mod layers;
mod routes;
mod saves;
#[path = "../support/mod.rs"]
mod support;
mod surface;

use quadrille::glam::{DVec2, DVec3, dvec2};
use quadrille::grid::{
    HexGrid, HexTop, OrganicGrid, OrganicOptions, Region, SquareGrid, TriangleGrid,
};
use quadrille::terrain::{Brush, Terrain};
use quadrille::world::NoiseOptions;
use quadrille::{CellId, Chunk, GameWorld, Grid, Mesh, Random, VertexId};
use support::assert_refused;

const LAYER: f32 = 0.22;

fn hills() -> Terrain {
    Terrain::noise(5, NoiseOptions { feature_size: 4.0, ..Default::default() }, 2.0).unwrap()
}

fn world() -> GameWorld {
    GameWorld::new(OrganicGrid::new(7), Some(hills()), LAYER).unwrap()
}

/// Grids without a terrain, each with the chunk to look at it from.
fn grids() -> Vec<(&'static str, Grid, Chunk)> {
    let (organic, near) = (OrganicGrid::new(3), Chunk::new(-3, 2));
    let tiny = OrganicOptions { side: 1, ..Default::default() };
    let own = OrganicGrid::with_chunks(1, Default::default(), |_, random| {
        let mut mesh = TriangleGrid::hexagon(4, 0.5)?.mesh()?.pair(random.bits())?;
        mesh.set_heights_with(|at| (0.3 - 0.3 * at.length()).max(0.0)).map(|()| mesh)
    });
    vec![
        ("organic", organic.clone().into(), near),
        ("organic, far", organic.clone().into(), Chunk::new(20_000_000, -9_000_000)),
        ("organic, side 1", OrganicGrid::with_options(4, tiny).unwrap().into(), near),
        ("organic, 4 by 4", organic.wrapped(4, 4).unwrap(), Chunk::ORIGIN),
        ("organic, 1 by 2", organic.wrapped(1, 2).unwrap(), Chunk::ORIGIN),
        ("own chunks with heights", own.unwrap().into(), near),
        ("squares", SquareGrid::endless(0.3).unwrap(), near),
        ("hexes", HexGrid::endless(0.2, HexTop::Flat).unwrap(), near),
        ("triangles", TriangleGrid::endless(0.4).unwrap(), near),
        ("a mesh with ids", around(&organic, near, 1).into(), Chunk::ORIGIN),
        ("a rectangle", SquareGrid::rectangle(30, 20, 0.3).unwrap().grid().unwrap(), Chunk::ORIGIN),
    ]
}

/// Some chunks, counted from the middle one.
fn around(grid: &Grid, center: Chunk, radius: u32) -> Mesh {
    grid.mesh(Region::Around { center, radius }, center).unwrap()
}

fn cell_ids(mesh: &Mesh) -> Vec<CellId> {
    (0..mesh.cell_count() as u32).map(|cell| mesh.id_of_cell(cell).unwrap()).collect()
}

fn vertex_ids(mesh: &Mesh) -> Vec<VertexId> {
    (0..mesh.vertex_count() as u32).map(|vertex| mesh.id_of_vertex(vertex).unwrap()).collect()
}

/// A point within `reach` of the origin on each axis.
fn spot(random: &mut Random, reach: f64) -> DVec2 {
    (dvec2(random.unit().into(), random.unit().into()) * 2.0 - 1.0) * reach
}

fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len() as u32) as usize]
}

/// The nearest of some triangles that a ray of unit direction meets, by Möller and Trumbore.
fn brute_cast(triangles: &[[DVec3; 3]], origin: DVec3, direction: DVec3) -> Option<(f64, usize)> {
    let meet = |(at, &[a, b, c]): (usize, &[DVec3; 3])| {
        let (across, from) = (direction.cross(c - a), origin - a);
        let (scale, up) = (1.0 / (b - a).dot(across), from.cross(b - a));
        let (u, v, distance) =
            (from.dot(across) * scale, direction.dot(up) * scale, (c - a).dot(up) * scale);
        (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance >= 0.0).then_some((distance, at))
    };
    triangles.iter().enumerate().filter_map(meet).min_by(|a, b| a.0.total_cmp(&b.0))
}

fn triangles_of(mesh: &Mesh, offset: DVec3) -> impl Iterator<Item = [DVec3; 3]> {
    let corner = move |at: u32| mesh.positions()[at as usize].as_dvec3() + offset;
    mesh.triangles().unwrap().iter().map(move |triangle| triangle.map(corner))
}
