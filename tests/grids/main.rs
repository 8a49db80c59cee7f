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
use support::meshes::{around, cell_ids, vertex_ids};

/// A point within `reach` of the origin on each axis.
fn spot(random: &mut Random, reach: f64) -> DVec2 {
    (dvec2(random.unit().into(), random.unit().into()) * 2.0 - 1.0) * reach
}
