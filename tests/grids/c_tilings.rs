//! Tilings and wrapping through the C ABI.
#![allow(unsafe_code)]

use std::ptr::{null, null_mut};

use quadrille::ffi::*;
use quadrille::grid::{Pattern, VoronoiGrid};

use super::support::c::{failed, made, ok, positions, written};
use super::*;

/// Holds that a handle is the same grid, and frees it.
fn assert_same(handle: *mut qd_grid, grid: &Grid) {
    unsafe {
        let mesh = made(|out| qd_grid_region(handle, 0, 0, 2, 0, 0, out));
        assert!(positions(mesh) == grid.region(Chunk::ORIGIN, 2).unwrap().positions());
        qd_mesh_free(mesh);
        qd_grid_free(handle);
    }
}

#[test]
fn c_makes_the_grids_that_rust_does() {
    unsafe {
        for (code, pattern) in [
            (QD_PATTERN_CAIRO, Pattern::Cairo),
            (QD_PATTERN_TRIHEX, Pattern::Trihex),
            (QD_PATTERN_RHOMBILLE, Pattern::Rhombille),
            (QD_PATTERN_SNUB_SQUARE, Pattern::SnubSquare),
        ] {
            assert_same(made(|out| qd_pattern_new(code, 2.0, out)), &pattern.endless(2.0).unwrap());
        }
        let options = written(|out| qd_voronoi_defaults(out));
        assert_same(made(|out| qd_voronoi_new(5, &options, out)), &VoronoiGrid::new(5));

        let endless = made(|out| qd_voronoi_new(5, null(), out));
        failed(qd_grid_wrapped(endless, 3, 3, &mut null_mut()), "even number");
        let (world, expected) =
            (made(|out| qd_grid_wrapped(endless, 0, 2, out)), VoronoiGrid::new(5).wrapped(None, 2));
        qd_grid_free(endless);
        let (mut period, mut way) = ([0.0; 2], [0.0; 3]);
        ok(qd_grid_period(world, period.as_mut_ptr()));
        let (start, end) = ([1.0, 1.0, 1.0], [900.0, 5.0, 2.0 * period[1] + 3.0]);
        ok(qd_grid_offsets(
            world,
            QD_AXES_GODOT,
            start.as_ptr(),
            end.as_ptr(),
            1,
            way.as_mut_ptr(),
        ));
        assert_eq!(way.map(f64::round), [899.0, 4.0, 2.0]);
        assert_same(world, &expected.unwrap());
    }
}
