//! Chunks, and how they meet.

use std::collections::{BTreeSet, HashMap};

use quadrille::{Edge, VertexId};

use super::support::with_threads;
use super::*;

/// The ids and the positions of a cell's corners.
fn corners(mesh: &Mesh, cell: u32) -> Vec<(VertexId, quadrille::glam::Vec3)> {
    let corner = |&at: &u32| (mesh.id_of_vertex(at).unwrap(), mesh.positions()[at as usize]);
    mesh.cells().of(cell).iter().map(corner).collect()
}

fn assert_part_of(part: &Mesh, whole: &Mesh) {
    for (&id, cell) in part.cell_ids().unwrap().iter().zip(0..) {
        assert_eq!(corners(part, cell), corners(whole, whole.index_of_cell(id).unwrap().unwrap()));
    }
}

#[test]
fn twelve_chunks_have_five_neighbors_and_the_rest_six() {
    for frequency in [1, 2, 3, 7] {
        let planet = Planet::new(0, frequency).unwrap();
        let rings = |center, radius| planet.chunks(Region::Around { center, radius }).unwrap();
        let all = rings(Chunk::ORIGIN, u32::MAX);
        assert_eq!(
            [all.len() as u64, planet.chunk_count()],
            [u64::from(10 * frequency.pow(2) + 2); 2]
        );
        for &chunk in &all {
            let near = rings(chunk, 1);
            assert_eq!(near.len(), 7 - usize::from(planet.five_sided_chunks().contains(&chunk)));
            assert!(near.iter().all(|&other| rings(other, 1).contains(&chunk)));
        }
        assert_eq!(BTreeSet::from(planet.five_sided_chunks()).len(), 12);
    }
}

#[test]
fn a_chunk_alone_has_the_bits_that_the_whole_planet_gives_it() {
    for (frequency, side, sweeps) in [(1, 4, 12), (3, 4, 12), (5, 1, 12), (4, 2, 7), (2, 3, 0)] {
        let options = OrganicOptions { side, iterations: Some(sweeps), ..Default::default() };
        let planet = Planet::with_options(5, frequency, options).unwrap();
        let whole = planet.whole_mesh().unwrap();
        assert_eq!(whole.weld(1e-3).unwrap().vertex_count(), whole.vertex_count());
        for chunk in BTreeSet::from_iter(whole.cell_ids().unwrap().iter().map(|id| id.chunk)) {
            assert_part_of(&planet.region(chunk, 0).unwrap(), &whole);
        }
    }
}

#[test]
fn a_chunk_of_the_earth_has_the_bits_that_a_wider_region_gives_it() {
    let planet = earth(1);
    for center in landmarks(&planet) {
        let wide = around(&planet, center, 3);
        for chunk in planet.chunks(Region::Around { center, radius: 1 }).unwrap() {
            assert_part_of(&planet.mesh(Region::Chunks(&[chunk]), center).unwrap(), &wide);
        }
        assert_part_of(planet.patch(center).unwrap().mesh(), &wide);
    }
}

#[test]
fn links_and_adjacency_are_what_matching_edges_finds() {
    let planet = Planet::new(2, 2).unwrap();
    for mesh in [planet.whole_mesh().unwrap(), planet.region(Chunk::new(3, 2), 1).unwrap()] {
        let plain =
            Mesh::from_cells(mesh.positions().to_vec(), mesh.cells().iter().map(<[_]>::to_vec));
        assert_eq!(mesh.adjacency().unwrap(), plain.unwrap().adjacency().unwrap());
    }
    let (whole, mut edges) = (planet.whole_mesh().unwrap(), HashMap::new());
    for &cell in whole.cell_ids().unwrap() {
        let ids = Vec::from_iter(planet.cell_vertices(cell).unwrap());
        for side in 0..4 {
            edges.insert((ids[side], ids[(side + 1) % 4]), Edge { cell, side: side as u32 });
        }
    }
    for (&(from, to), edge) in &edges {
        let across = planet.cell_across(edge.cell).unwrap().nth(edge.side as usize);
        assert_eq!(across, Some(edges[&(to, from)]));
    }
}

#[test]
fn nothing_depends_on_threads_or_vector_instructions() {
    let planet = Planet::new(3, 6).unwrap();
    let plain = with_threads(1, || planet.whole_mesh().unwrap());
    assert!(plain == with_threads(3, || planet.whole_mesh().unwrap()));
    assert!(plain == planet.with_baseline_vectors().unwrap().whole_mesh().unwrap());
}

#[test]
fn latitude_and_longitude_lead_to_the_chunk_there() {
    let mut random = Random::new(0);
    for planet in [Planet::new(0, 1).unwrap(), Planet::new(0, 10_000_000).unwrap(), earth(0)] {
        let edge = f64::from(planet.options().edge);
        for _ in 0..60 {
            let point = direction(&mut random) * planet.radius();
            let [latitude, longitude] = Planet::latitude_longitude(point * 1.1).to_array();
            assert!(planet.point_at_degrees(latitude, longitude).unwrap().distance(point) < 1e-6);
            let chunk = planet.chunk_at_degrees(latitude, longitude).unwrap();
            assert!(planet.patch(chunk).unwrap().center().distance(point) < 4.6 * edge);
        }
        assert!(planet.point_at_degrees(0.0, 90.0).unwrap().normalize().distance(DVec3::Y) < 1e-15);
    }
}
