//! `Mesh`, and weld, connect, pair, ortho and relax.

mod c_abi;
mod concave;
mod connect;
mod dirty;
mod engine;
#[cfg(target_os = "linux")]
mod fork;
mod measures;
mod mesh;
mod promises;
mod quads;
mod relax;
#[path = "../support/mod.rs"]
mod support;
mod weld;

use proptest::prelude::*;
use quadrille::Mesh;
use quadrille::glam::{Vec3, vec3};
use quadrille::grid::TriangleGrid;
use quadrille::mesh::{Relax, Relaxation};
use support::meshes::rows;

const BOTH: [Relaxation; 2] = [Relaxation::Square, Relaxation::Laplacian];

fn moved(mesh: &Mesh, mut to: impl FnMut(usize, Vec3) -> Vec3) -> Mesh {
    let positions = mesh.positions().iter().enumerate().map(|(vertex, &at)| to(vertex, at));
    Mesh::from_cells(positions.collect(), mesh.cells().iter()).unwrap()
}

fn relaxed(mesh: &Mesh, options: impl Into<Relax<'static>>) -> Mesh {
    let mut mesh = mesh.clone();
    mesh.relax(options.into()).unwrap();
    mesh
}

/// The organic grid's quads on a hexagon, before they are relaxed.
fn quads(side: u32) -> Mesh {
    TriangleGrid::hexagon(side, 1.0).unwrap().mesh().unwrap().pair(1).unwrap().ortho().unwrap()
}

/// Unit squares, row by row toward +Y.
fn squares(columns: u32, rows: u32) -> Mesh {
    let width = columns + 1;
    let positions =
        (0..width * (rows + 1)).map(|k| vec3((k % width) as f32, (k / width) as f32, 0.0));
    let cell =
        |k: u32| [0, 1, width + 1, width].map(|step| k / columns * width + k % columns + step);
    Mesh::from_cells(positions.collect(), (0..columns * rows).map(cell)).unwrap()
}

/// Cells thrown on a few vertices: repeats, flips and crowded edges included.
fn tangle() -> impl Strategy<Value = Mesh> {
    let point = [0..4u8, 0..4, 0..2].prop_map(|at| Vec3::from(at.map(f32::from)));
    let cells = prop::collection::vec(prop::collection::vec(0..10u32, 3..6), 0..20);
    (prop::collection::vec(point, 10), cells)
        .prop_map(|(points, cells)| Mesh::from_cells(points, cells).unwrap())
}
