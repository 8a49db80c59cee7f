//! The lattice tables against the public steps.

use proptest::prelude::*;
use quadrille::grid::{Stage, TriangleGrid, organic_hexagon};
use quadrille::mesh::{Pairing, Relaxation};

use super::*;

proptest! {
    #![proptest_config(support::seeded(40))]

    #[test]
    fn a_chunk_equals_the_public_steps(seed: u64, side in 1..9u32, q in -99..99, r in -99..99, random: bool, patterned: bool) {
        let grid = grid_with(seed, |options| {
            (options.side, options.relaxation) = (side, Relaxation::None);
            options.pairing = if random { Pairing::Random } else { Pairing::Balanced };
            options.variety = f32::from(patterned);
        });
        let chunk = Chunk::new(q, r);
        let paired = organic_hexagon(seed, grid.options(), chunk, Stage::Paired).unwrap();
        let steps = paired.ortho().unwrap().weld(1e-4).unwrap();
        assert_same_shape(&around(&grid, chunk, 0, chunk), &steps, 1e-4);
    }

    #[test]
    fn any_chunks_make_one_welded_mesh_with_the_right_adjacency(seed: u64, side in 1..6u32, list in prop::collection::vec((-2..3, -2..3), 0..14)) {
        let chunks: Vec<_> = list.into_iter().map(|(q, r)| Chunk::new(q, r)).collect();
        let grid = grid_with(seed, |options| options.side = side);
        let mesh = grid.mesh(Region::Chunks(&chunks), Chunk::ORIGIN).unwrap();
        prop_assert_eq!(mesh.weld(1e-3).unwrap().vertex_count(), positions_by_id(&mesh).len());
        prop_assert!(*mesh.adjacency().unwrap() == *bare(&mesh).adjacency().unwrap());
        let mut listed: Vec<_> = mesh.cell_ids().unwrap().iter().filter(|id| id.index == 0).map(|id| id.chunk).collect();
        let mut wanted = chunks;
        [&mut listed, &mut wanted].into_iter().for_each(|list| list.sort());
        wanted.dedup();
        prop_assert_eq!(listed, wanted);
    }
}

/// Past side 21 the moves go in blocks.
#[test]
fn a_hexagon_is_paired_as_any_mesh_is() {
    let split_mix = |bits: u64| {
        let bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    };
    for (seed, side) in (0..).zip((1..9).cycle().take(80).chain([21, 22, 40])) {
        for pairing in [Pairing::Balanced, Pairing::Random] {
            let options = OrganicOptions { side, pairing, ..Default::default() };
            let stage = |stage| organic_hexagon(seed, &options, Chunk::ORIGIN, stage).unwrap();
            let (general, _) =
                stage(Stage::Triangles).pair_traced(split_mix(split_mix(seed)), pairing).unwrap();
            assert_eq!(stage(Stage::Paired), general, "seed {seed}, side {side}");
        }
    }
}

#[test]
fn the_stages_of_a_hexagon_are_the_public_steps() {
    let stage =
        |stage| organic_hexagon(3, &OrganicOptions::default(), Chunk::ORIGIN, stage).unwrap();
    let triangles = TriangleGrid::hexagon(4, 0.5).unwrap().mesh().unwrap();
    assert_eq!(stage(Stage::Triangles).cell_count(), 96);
    assert_eq!(stage(Stage::Triangles).vertex_count(), triangles.vertex_count());
    assert!((stage(Stage::Triangles).area() - triangles.area()).abs() < 1e-5);
    let mut quads = stage(Stage::Paired).ortho().unwrap();
    assert_eq!(quads, stage(Stage::Quads));
    quads.relax(Default::default()).unwrap();
    assert_eq!(quads, stage(Stage::Relaxed));
    assert!((quads.area() - triangles.area()).abs() < 1e-4, "the border is pinned");
}

#[test]
fn chunks_lie_where_the_formula_says() {
    let grid = grid_with(0, |options| options.relaxation = Relaxation::None);
    let (low, high) = grid.region(Chunk::new(3, -2), 0).unwrap().bounds().unwrap();
    let center = 2.0 * Vec3::new(3f32.sqrt() * (3.0 - 1.0), -3.0, 0.0);
    assert!(((low + high) / 2.0).abs_diff_eq(center, 1e-5));
    assert!((high - low).abs_diff_eq(Vec3::new(12f32.sqrt(), 4.0, 0.0), 1e-5));
}

#[test]
fn a_rectangle_is_one() {
    let grid = grid_with(0, |options| options.relaxation = Relaxation::None);
    let region = Region::Rectangle { first: Chunk::new(-1, -1), columns: 5, rows: 7 };
    let mesh = grid.mesh(region, Chunk::ORIGIN).unwrap();
    let (low, high) = mesh.bounds().unwrap();
    assert!((high - low).abs_diff_eq(Vec3::new(5.5 * 12f32.sqrt(), 22.0, 0.0), 1e-4));
    assert!((mesh.area() - 35.0 * 6.0 * 3f64.sqrt()).abs() < 1e-3);
}

#[test]
fn ids_do_not_depend_on_relaxation_or_scale() {
    let usual = OrganicGrid::new(5).region(Chunk::ORIGIN, 2).unwrap();
    let other =
        grid_with(5, |options| (options.relaxation, options.edge) = (Relaxation::Laplacian, 64.0));
    let other = other.region(Chunk::ORIGIN, 2).unwrap();
    assert!(usual.cells() == other.cells());
    assert!(usual.cell_ids() == other.cell_ids() && usual.vertex_ids() == other.vertex_ids());
}

#[test]
fn variety_patterns_its_share_of_chunks_and_leaves_the_rest() {
    let (plain, varied) = (OrganicGrid::new(1), grid_with(1, |options| options.variety = 0.3));
    let cells =
        |grid: &OrganicGrid, q| grid.patch(Chunk::new(q, 0)).unwrap().mesh().cells().clone();
    let changed: Vec<_> = (0..400).filter(|&q| cells(&plain, q) != cells(&varied, q)).collect();
    assert!((90..150).contains(&changed.len()), "{} of 400", changed.len());
    // Three fields of squares leave no triangle single, which chance all but never does.
    let whole = changed.iter().filter(|&&q| cells(&varied, q).len() == 192).count();
    assert!(whole > changed.len() / 3);
}

#[test]
fn a_mesh_takes_under_128_bytes_a_cell_and_under_twice_that_at_the_peak() {
    let grid = OrganicGrid::new(0);
    let (cells, usage) = support::allocations::on_one_thread(|| {
        let mesh = grid.region(Chunk::ORIGIN, 20).unwrap();
        mesh.triangles().and(mesh.across()).and(mesh.adjacency()).unwrap();
        std::mem::ManuallyDrop::new(mesh).cell_count() as isize
    });
    assert!(usage.held > 100 * cells && usage.held <= 128 * cells, "{}", usage.held / cells);
    assert!(usage.peak <= 256 * cells, "{}", usage.peak / cells);
}
