//! The organic grid.

mod c_abi;
mod command;
mod custom;
mod golden;
mod quality;
mod queries;
mod refusals;
mod seams;
mod streaming;
#[path = "../support/mod.rs"]
mod support;
mod topology;

use std::collections::HashMap;

use quadrille::glam::Vec3;
use quadrille::grid::{OrganicGrid, OrganicOptions, Region};
use quadrille::{CellId, Chunk, Mesh, VertexId};

fn grid_with(seed: u64, change: impl FnOnce(&mut OrganicOptions)) -> OrganicGrid {
    let mut options = OrganicOptions::default();
    change(&mut options);
    OrganicGrid::with_options(seed, options).unwrap()
}

fn around(grid: &OrganicGrid, center: Chunk, radius: u32, origin: Chunk) -> Mesh {
    grid.mesh(Region::Around { center, radius }, origin).unwrap()
}

fn positions_by_id(mesh: &Mesh) -> HashMap<VertexId, Vec3> {
    let ids = mesh.vertex_ids().unwrap().iter().copied();
    let found: HashMap<_, _> = ids.zip(mesh.positions().iter().copied()).collect();
    assert_eq!(found.len(), mesh.vertex_count(), "no two vertices have one id");
    found
}

/// Holds that every vertex of `part` is in `whole`, with the same bits.
#[track_caller]
fn assert_same_bits(part: &Mesh, whole: &HashMap<VertexId, Vec3>) {
    for (id, position) in positions_by_id(part) {
        let bits = |at: Vec3| at.to_array().map(f32::to_bits);
        assert_eq!(bits(position), bits(whole[&id]), "vertex {id}");
    }
}

/// The corners of a cell, where they lie.
fn corners(mesh: &Mesh, cell: u32) -> Vec<Vec3> {
    mesh.cells().of(cell).iter().map(|&vertex| mesh.positions()[vertex as usize]).collect()
}

/// The same vertices and cells, with nothing that the maker knew.
fn bare(mesh: &Mesh) -> Mesh {
    Mesh::from_cells(mesh.positions().to_vec(), mesh.cells().iter()).unwrap()
}

/// Holds that two meshes have the same cells in the same places, however they are numbered.
#[track_caller]
fn assert_same_shape(ours: &Mesh, theirs: &Mesh, tolerance: f32) {
    assert_eq!(ours.cell_count(), theirs.cell_count());
    assert_eq!(ours.vertex_count(), theirs.vertex_count());
    let both = [ours.positions(), theirs.positions()].concat();
    let remap = quadrille::mesh::weld_points(&both, tolerance).unwrap();
    let cells = |mesh: &Mesh, numbers: &[u32]| {
        let renumbered = |cell: &[u32]| cell.iter().map(|&at| numbers[at as usize]).collect();
        let mut cells: Vec<Vec<u32>> = mesh.cells().iter().map(renumbered).collect();
        cells.sort();
        cells
    };
    assert!(cells(ours, &remap) == cells(theirs, &remap[ours.vertex_count()..]));
}
