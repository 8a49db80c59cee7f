//! Bad requests.

use quadrille::Error;
use quadrille::grid::{Stage, organic_hexagon};
use quadrille::limits::MAX_CHUNK_COORDINATE;

use super::support::assert_refused;
use super::*;

#[test]
fn bad_options_are_named() {
    let refused = |change: fn(&mut OrganicOptions), words| {
        let mut options = OrganicOptions::default();
        change(&mut options);
        assert_refused(OrganicGrid::with_options(0, options), words);
        assert_refused(organic_hexagon(0, &options, Chunk::ORIGIN, Stage::Relaxed), words);
    };
    refused(|options| options.side = 0, "side is 0");
    refused(|options| options.side = u32::MAX, "4294967295");
    refused(|options| options.edge = f32::NAN, "edge is NaN");
    refused(|options| options.edge = -1.0, "edge is -1");
    refused(|options| options.edge = 1e-40, "edge is 1e-40");
    refused(|options| options.variety = 1.5, "variety is 1.5");
    refused(|options| options.iterations = Some(u32::MAX), "4294967295 sweeps");
}

#[test]
fn a_region_past_the_limits_is_refused_before_anything_is_allocated() {
    let grid = OrganicGrid::new(0);
    let huge = Region::Rectangle { first: Chunk::ORIGIN, columns: u32::MAX, rows: u32::MAX };
    let ((), usage) = support::allocations::measure(|| {
        assert_refused(grid.region(Chunk::ORIGIN, 4_000_000_000), "radius 4000000000 would make");
        assert_refused(grid.region(Chunk::ORIGIN, 900), "ask for smaller regions");
        assert_refused(grid.mesh(huge, Chunk::ORIGIN), "ask for smaller regions");
        assert_refused(
            grid.region(Chunk::new(2_000_000_000, -2_000_000_000), 0),
            "move the origin",
        );
        assert_refused(grid.patch(Chunk::new(i32::MAX, i32::MIN)), "past the end of the grid");
    });
    assert!(usage.peak < 10_000);
}

#[test]
fn the_last_chunk_is_made_with_its_widest_halo() {
    let grid = grid_with(0, |options| (options.side, options.iterations) = (1, Some(256)));
    for last in [MAX_CHUNK_COORDINATE, -MAX_CHUNK_COORDINATE] {
        assert!(grid.patch(Chunk::new(last, last)).unwrap().mesh().cell_count() >= 12);
    }
}

#[test]
fn the_farthest_vertex_allowed_is_within_a_hundredth_of_an_edge() {
    let (grid, far) = (OrganicGrid::new(0), Chunk::new(23_090, 0));
    let (mesh, exact) = (grid.region(far, 0).unwrap(), around(&grid, far, 0, far));
    for (rounded, local) in mesh.positions().iter().zip(exact.positions()) {
        assert!(
            (rounded.as_dvec3() - local.as_dvec3()).truncate().distance(grid.chunk_center(far))
                < 0.005
        );
    }
    assert_refused(grid.region(Chunk::new(23_100, 0), 0), "move the origin");
}

#[test]
fn an_id_that_names_nothing_is_refused() {
    let grid = OrganicGrid::new(0);
    assert_refused(grid.cell_center(CellId::new(0, 0, 5000)), "there is no cell (0, 0, 5000)");
    assert_refused(grid.vertex_cells(VertexId::new(0, 0, 5000)), "there is no vertex");
    assert_refused(grid.vertex_cells(VertexId::NONE), "the vertex is NONE");
    let patch = grid.patch(Chunk::ORIGIN).unwrap();
    let borrowed =
        patch.mesh().vertex_ids().unwrap().iter().position(|id| id.chunk != Chunk::ORIGIN).unwrap();
    assert_refused(
        grid.vertex_position(VertexId::new(0, 0, borrowed as u32)),
        "there is no vertex",
    );
}

#[test]
fn a_region_that_does_not_fit_in_memory_is_an_error() {
    let grid = OrganicGrid::new(0);
    for most in [10_000, 100_000, 1_000_000] {
        let made = support::allocations::refusing_over(most, || grid.region(Chunk::ORIGIN, 15));
        assert!(matches!(made, Err(Error::OutOfMemory(_))));
    }
}
