//! How good the cells are.

use quadrille::glam::DVec2;
use quadrille::mesh::Pairing;

use super::*;

fn quads(mesh: &Mesh) -> impl Iterator<Item = [DVec2; 4]> {
    mesh.cells().iter().map(|cell| {
        <[u32; 4]>::try_from(cell)
            .expect("a quad")
            .map(|at| mesh.positions()[at as usize].truncate().as_dvec2())
    })
}

fn edges_at(quad: [DVec2; 4], corner: usize) -> (DVec2, DVec2) {
    (quad[(corner + 1) % 4] - quad[corner], quad[(corner + 3) % 4] - quad[corner])
}

fn assert_good(mesh: &Mesh) {
    let cells = mesh.cell_count() as f64;
    let edges = (mesh.corners().len() + mesh.border_edge_count().unwrap()) / 2;
    assert_eq!(mesh.vertex_count() + mesh.cell_count(), edges + 1, "one disc");

    let angles = quads(mesh).flat_map(|quad| [0, 1, 2, 3].map(|k| edges_at(quad, k)));
    let angles: Vec<_> = angles.map(|(a, b)| a.angle_to(b).to_degrees()).collect();
    assert!(angles.iter().all(|angle| (49.0..137.0).contains(angle)));
    let rms =
        (angles.iter().map(|angle| (angle - 90.0).powi(2)).sum::<f64>() / (4.0 * cells)).sqrt();
    assert!(rms <= 13.0, "angle rms {rms}");

    let mean = mesh.area() / cells;
    let spread = quads(mesh).map(|[a, b, c, d]| ((c - a).perp_dot(d - b) / 2.0 - mean).powi(2));
    let variation = (spread.sum::<f64>() / cells).sqrt() / mean;
    assert!(variation <= 0.205, "area variation {variation}");

    let (mut uses, across) = (vec![0; mesh.vertex_count()], mesh.across().unwrap());
    for (&vertex, &other) in mesh.corners().iter().zip(across) {
        uses[vertex as usize] += if other == quadrille::NONE { 100 } else { 1 };
    }
    let per_100 =
        |counts: &[i32]| 100.0 * uses.iter().filter(|n| counts.contains(n)).count() as f64 / cells;
    assert!(
        per_100(&[6]) <= 0.35 && per_100(&[3, 5, 6]) >= 8.0,
        "{} and {}",
        per_100(&[6]),
        per_100(&[3, 5, 6])
    );
}

#[test]
fn twenty_seeds_give_true_angles_even_areas_and_a_grid_that_flows() {
    (0..20).for_each(|seed| assert_good(&OrganicGrid::new(seed).region(Chunk::ORIGIN, 6).unwrap()));
}

#[test]
fn the_grid_is_as_good_two_billion_chunks_out() {
    let far = Chunk::new(2_000_000_000, -2_000_000_000);
    assert_good(&around(&OrganicGrid::new(0), far, 6, far));
}

fn assert_convex(mesh: &Mesh) {
    let turns = quads(mesh).flat_map(|quad| [0, 1, 2, 3].map(|k| edges_at(quad, k)));
    assert!(turns.into_iter().all(|(a, b)| a.perp_dot(b) > 0.0));
}

#[test]
fn no_cell_among_ten_million_is_concave_with_either_pairing() {
    for pairing in [Pairing::Balanced, Pairing::Random] {
        let mut cells = 0;
        for seed in 0..10 {
            let mesh = grid_with(seed, |options| options.pairing = pairing)
                .region(Chunk::ORIGIN, 41)
                .unwrap();
            assert_convex(&mesh);
            cells += mesh.cell_count();
        }
        assert!(cells >= 10_000_000);
    }
}

#[test]
fn cells_stay_convex_after_any_number_of_sweeps() {
    use quadrille::mesh::Relaxation::{Laplacian, Square};
    for (relaxation, pairing) in
        [(Square, Pairing::Balanced), (Square, Pairing::Random), (Laplacian, Pairing::Random)]
    {
        for sweeps in [1, 2, 3, 4, 6, 50, 256] {
            let grid = grid_with(6, |options| {
                (options.relaxation, options.pairing, options.iterations, options.variety) =
                    (relaxation, pairing, Some(sweeps), 0.2);
            });
            assert_convex(&grid.region(Chunk::ORIGIN, 6).unwrap());
        }
    }
}
