//! What holds on every kind of grid.

mod batches;
mod c_tilings;
#[path = "../support/clearance.rs"]
mod clearance;
#[cfg(feature = "cli")]
mod command;
mod crowds;
mod golden;
mod ids;
mod kinds;
mod loading;
mod more_kinds;
mod own_chunks;
mod paths;
mod properties;
mod regular;
mod routes;
mod sight;
#[path = "../support/steps.rs"]
mod steps;
#[path = "../support/mod.rs"]
mod support;
mod tilings;
mod voronoi;
mod wrapping;

use quadrille::glam::{DVec2, DVec3, dvec2};
use quadrille::grid::{OrganicGrid, OrganicOptions, Region};
use quadrille::{CellId, Chunk, Grid, Mesh, Random, VertexId};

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
