//! A vertex has the same bits however it is asked for.

use proptest::prelude::*;
use quadrille::Random;
use quadrille::mesh::{Relax, Relaxation};

use super::*;

fn check_seams(grid: &OrganicGrid, center: Chunk) {
    let whole = positions_by_id(&around(grid, center, 3, center));
    for (q, r) in [(0, 0), (1, 0), (-1, 2), (3, -3)] {
        assert_same_bits(&around(grid, Chunk::new(center.q + q, center.r + r), 0, center), &whole);
    }
    let scattered =
        [(2, 1), (-3, 0), (0, -1), (2, 0)].map(|(q, r)| Chunk::new(center.q + q, center.r + r));
    assert_same_bits(&grid.mesh(Region::Chunks(&scattered), center).unwrap(), &whole);
    assert_same_bits(grid.patch(center).unwrap().mesh(), &whole);
}

#[test]
fn seam_vertices_have_the_same_bits_at_every_side_and_up_to_50_sweeps() {
    for side in 1..=12 {
        for sweeps in [0, 1, side, side + 1, 12, 3 * side + 1, 50] {
            for relaxation in [Relaxation::Square, Relaxation::Laplacian] {
                let grid = grid_with(side.into(), |options| {
                    (options.side, options.iterations, options.relaxation) =
                        (side, Some(sweeps), relaxation);
                });
                check_seams(&grid, Chunk::new(-7, 4));
            }
        }
    }
}

proptest! {
    #![proptest_config(support::seeded(40))]

    #[test]
    fn seams_are_exact_anywhere(seed: u64, side in 1..7u32, sweeps in 0..30u32, q in -2_000_000_000..2_000_000_000, r in -2_000_000_000..2_000_000_000, edge in 0.01..100f32) {
        let grid = grid_with(seed, |options| {
            (options.side, options.iterations, options.edge, options.variety) = (side, Some(sweeps), edge, 0.3);
        });
        check_seams(&grid, Chunk::new(q, r));
    }
}

#[test]
fn a_halo_gives_the_middle_of_a_far_larger_patch() {
    // At radius 12 the patch is one parcel, whose own halo is out of the middle's reach.
    for (side, sweeps) in [(1, 12), (2, 25), (2, 12)] {
        let grid =
            grid_with(9, |options| (options.side, options.iterations) = (side, Some(sweeps)));
        let whole = positions_by_id(&grid.region(Chunk::ORIGIN, 12).unwrap());
        assert_same_bits(&grid.region(Chunk::ORIGIN, 0).unwrap(), &whole);
    }
}

#[test]
fn the_lattice_sweeps_agree_with_relaxing_a_large_finite_mesh_whole() {
    let unrelaxed = grid_with(2, |options| options.relaxation = Relaxation::None);
    let mut finite = unrelaxed.region(Chunk::ORIGIN, 7).unwrap();
    let mut square = finite.clone();
    finite.relax(Relax::from(Relaxation::Laplacian)).unwrap();
    square.relax(Relax::default()).unwrap();
    // A finite mesh takes the square's size from its own cells, which are not exactly the typical ones.
    for (relaxation, whole, tolerance) in
        [(Relaxation::Laplacian, finite, 1e-5), (Relaxation::Square, square, 2e-3)]
    {
        let (whole, grid) =
            (positions_by_id(&whole), grid_with(2, |options| options.relaxation = relaxation));
        for (id, position) in positions_by_id(&grid.region(Chunk::ORIGIN, 2).unwrap()) {
            assert!(
                position.distance(whole[&id]) < tolerance,
                "{relaxation:?}: {position} and {}",
                whole[&id]
            );
        }
    }
}

#[test]
fn threads_and_vector_width_change_no_bit() {
    for relaxation in [Relaxation::Square, Relaxation::Laplacian] {
        let grid = || grid_with(4, |options| options.relaxation = relaxation);
        let mesh = |grid: OrganicGrid, threads| {
            support::with_threads(threads, || grid.region(Chunk::new(5, -9), 14).unwrap())
        };
        let alone = mesh(grid(), 1);
        for other in [mesh(grid(), 2), mesh(grid(), 7), mesh(grid().with_baseline_vectors(), 1)] {
            assert!(other == alone && other.adjacency() == alone.adjacency());
            assert_eq!(
                support::golden_hash(other.positions()),
                support::golden_hash(alone.positions())
            );
        }
    }
}

#[test]
fn chunks_in_any_shape_and_on_any_threads_are_as_each_is_alone() {
    let (mut random, grid) = (Random::new(2), || OrganicGrid::new(8));
    let mut near = || random.below(60) as i32 - 30;
    let shapes: [Vec<_>; 4] = [
        // Longer than a parcel, along each axis of the lattice.
        (0..120).map(|k| Chunk::new(-k, 2 * k)).collect(),
        (0..120).map(|k| Chunk::new(k, k)).collect(),
        (0..90).map(|_| Chunk::new(near(), near())).collect(),
        (0..70).map(|k| Chunk::new(k % 7 + k / 35 * 2_000_000_000, k / 7)).collect(),
    ];
    for chunks in shapes {
        let made =
            [1, 6].map(|count| support::with_threads(count, || grid().patches(&chunks).unwrap()));
        for (index, &chunk) in chunks.iter().enumerate().step_by(3) {
            let alone = grid().patch(chunk).unwrap();
            assert!(made.iter().all(|patches| patches[index].mesh() == alone.mesh()), "{chunk}");
        }
    }
}

#[test]
fn the_order_of_requests_changes_no_patch() {
    let chunks: Vec<_> = (0..49).map(|k| Chunk::new(k % 7, k / 7)).collect();
    let together = OrganicGrid::new(8).patches(&chunks).unwrap();
    let grid = OrganicGrid::new(8);
    for index in (0..49).map(|k| k * 20 % 49) {
        assert!(grid.patch(chunks[index]).unwrap().mesh() == together[index].mesh());
    }
}

#[test]
fn a_moved_origin_only_shifts_the_grid() {
    let (grid, center) = (OrganicGrid::new(1), Chunk::new(40, -13));
    let shift = grid.chunk_center(center).extend(0.0).as_vec3();
    let (far, near) = (grid.region(center, 1).unwrap(), around(&grid, center, 1, center));
    assert!(far.cells() == near.cells());
    assert!(
        far.positions()
            .iter()
            .zip(near.positions())
            .all(|(far, near)| far.abs_diff_eq(near + shift, 2e-5))
    );
}
