//! The planet through C.
#![allow(unsafe_code)]

use std::ptr::{null, null_mut};

use quadrille::ffi::*;

use super::support::c::{failed, ok};
use super::*;

#[test]
fn degrees_pick_the_same_cell_in_any_axes_from_any_origin() {
    let planet = Planet::new(7, 900).unwrap();
    let (expected, degrees) = (planet.cell_at_degrees(48.0, -11.0).unwrap(), [48.0, -11.0]);
    let (mut grid, mut radius, mut frequency) = (null_mut(), 0.0, 0);
    unsafe {
        ok(qd_planet_new(7, 900, null(), &mut grid));
        ok(qd_planet_radius(grid, &mut radius));
        ok(qd_planet_frequency(radius, null(), &mut frequency));
        assert_eq!(frequency, 900);
        for (axes, Chunk { q, r }) in
            [(0, Chunk::ORIGIN), (1, expected.chunk), (2, Chunk::new(-1, 1))]
        {
            let (mut point, mut back, mut up, mut cell) =
                ([0.0; 3], [0.0; 2], [0.0; 3], CellId::NONE);
            ok(qd_planet_points(grid, axes, q, r, degrees.as_ptr(), 1, point.as_mut_ptr()));
            ok(qd_grid_cells_at(grid, axes, q, r, point.as_ptr(), 1, (&raw mut cell).cast()));
            ok(qd_planet_degrees(grid, axes, q, r, point.as_ptr(), 1, back.as_mut_ptr()));
            ok(qd_grid_ups(grid, axes, q, r, point.as_ptr(), 1, up.as_mut_ptr()));
            assert!(cell == expected && (back[0] - 48.0).abs() + (back[1] + 11.0).abs() < 1e-9);
            assert!((up[if axes == 0 { 2 } else { 1 }] - 48f64.to_radians().sin()).abs() < 1e-9);
            failed(qd_grid_ups(grid, axes, -7, -7, point.as_ptr(), 1, up.as_mut_ptr()), "no chunk");
        }
        qd_grid_free(grid);
    }
}
