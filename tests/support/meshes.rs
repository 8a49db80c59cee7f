//! Meshes of grids, and their contents as plain lists.

use quadrille::grid::Region;
use quadrille::{CellId, Chunk, Csr, Grid, Mesh, VertexId};

/// Some chunks, counted from the middle one.
pub fn around(grid: &Grid, center: Chunk, radius: u32) -> Mesh {
    grid.mesh(Region::Around { center, radius }, center).unwrap()
}

pub fn cell_ids(mesh: &Mesh) -> Vec<CellId> {
    (0..mesh.cell_count() as u32).map(|cell| mesh.id_of_cell(cell).unwrap()).collect()
}

pub fn vertex_ids(mesh: &Mesh) -> Vec<VertexId> {
    (0..mesh.vertex_count() as u32).map(|vertex| mesh.id_of_vertex(vertex).unwrap()).collect()
}

pub fn rows(csr: &Csr) -> Vec<Vec<u32>> {
    csr.iter().map(<[u32]>::to_vec).collect()
}
