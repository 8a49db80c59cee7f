//! Coordinates and wrapped grids through the C ABI, against the Rust calls.
#![allow(unsafe_code)]

use std::ptr::null_mut;

use quadrille::coords::{Coord, Hex, Offset, Square, Square8, Triangle};
use quadrille::ffi::*;
use quadrille::glam::{IVec2, IVec3, Vec3, ivec2, vec3};

use crate::support::allocations;
use crate::support::c::{failed, made, ok, written};

/// The list that a call gives, which must allocate nothing.
fn list<T: Default + Clone>(call: impl Fn(*mut i32, usize, *mut usize) -> qd_status) -> Vec<T> {
    let count = written(|count| call(null_mut(), 0, count));
    let mut items = vec![T::default(); count];
    let fill = || written(|total| call(items.as_mut_ptr().cast(), count, total));
    let (total, usage) = allocations::measure(fill);
    assert_eq!((total, usage.allocations), (count, 0));
    items
}

fn check<C: Coord>(kind: qd_coords, write: impl Fn(C) -> IVec2) {
    let (center, other) = (C::from([-3, 2]), C::from([4, -7]));
    let (IVec2 { x, y }, to) = (write(center), write(other));
    let pairs = |cells: &mut dyn Iterator<Item = C>| cells.map(&write).collect::<Vec<_>>();
    let around = |how| {
        list::<IVec2>(|out, room, count| unsafe {
            qd_coords_around(kind, how, x, y, 3, out, room, count)
        })
    };
    assert_eq!(around(QD_AROUND_RING), pairs(&mut center.ring(3)));
    assert_eq!(around(QD_AROUND_RANGE), pairs(&mut center.range(3)));
    assert_eq!(around(QD_AROUND_SPIRAL), pairs(&mut center.spiral(3)));
    let line: Vec<IVec2> = list(|out, room, count| unsafe {
        qd_coords_line(kind, x, y, to.x, to.y, out, room, count)
    });
    assert_eq!(line, pairs(&mut center.line_to(other)));

    let (count, ends) = (line.len(), vec![to; line.len()]);
    let in_place = |call: &dyn Fn(*mut i32) -> qd_status, right: &dyn Fn(C) -> C| {
        let mut cells = line.clone();
        ok(call(cells.as_mut_ptr().cast()));
        assert_eq!(cells, pairs(&mut center.line_to(other).map(right)));
    };
    unsafe {
        in_place(&|at| qd_coords_add(kind, at, ends.as_ptr().cast(), count, 0, at), &|cell| {
            cell + other
        });
        in_place(&|at| qd_coords_add(kind, at, ends.as_ptr().cast(), count, 1, at), &|cell| {
            cell - other
        });
        in_place(&|at| qd_coords_across(kind, at, count, 2, at), &|cell| cell.neighbor(2));
        in_place(&|at| qd_coords_rotate(kind, at, count, x, y, QD_NONE, -1, at), &|cell| {
            cell.rotate(center, -1)
        });
        in_place(&|at| qd_coords_rotate(kind, at, count, x, y, 1, 2, at), &|cell| {
            center.corner(1).rotate(cell, 2)
        });
        in_place(&|at| qd_coords_reflect(kind, at, count, x, y, 1, at), &|cell| {
            cell.reflect(center, 1)
        });
        let mut distances = vec![0; count];
        ok(qd_coords_distances(
            kind,
            line.as_ptr().cast(),
            ends.as_ptr().cast(),
            count,
            distances.as_mut_ptr(),
        ));
        assert!(distances.into_iter().eq((0..count as u32).rev()));
    }

    let touching = |part, item: IVec3, wanted| {
        list::<IVec3>(|out, room, count| unsafe {
            qd_coords_touching(kind, part, &raw const item as _, 1, wanted, out, room, count)
        })
    };
    let named = |(cell, number): (C, usize)| write(cell).extend(number as i32);
    let firsts = [(center, 0), center.edge(1).name(), center.corner(1).name()].map(named);
    assert_eq!([1, 2].map(|wanted| touching(QD_PART_CELL, firsts[0], wanted)[1]), firsts[1..]);
    for (part, wanted) in (0..9).map(|pair| (pair / 3, pair % 3)) {
        let near = touching(part, firsts[part as usize], wanted);
        assert!(near.len() >= 2);
        assert!(
            near.iter().all(|&item| touching(wanted, item, part).contains(&firsts[part as usize]))
        );
    }
}

#[test]
fn every_kind_gives_what_rust_does() {
    check::<Triangle>(QD_COORDS_TRIANGLE, IVec2::from);
    check::<Square>(QD_COORDS_SQUARE, IVec2::from);
    check::<Square8>(QD_COORDS_SQUARE_8, IVec2::from);
    check::<Hex>(QD_COORDS_HEX, IVec2::from);
    let offsets = [Offset::OddRows, Offset::EvenRows, Offset::OddColumns, Offset::EvenColumns];
    for (offset, kind) in offsets.into_iter().zip(QD_COORDS_HEX_ODD_ROWS..) {
        check::<Hex>(kind, |hex| hex.to_offset(offset));
        let (hex, pair) = (Hex::new(-3, 5), Hex::new(-3, 5).to_offset(offset));
        unsafe {
            let axial = written(|out: *mut Hex| {
                qd_coords_convert(kind, &raw const pair as _, 1, QD_COORDS_HEX, out.cast())
            });
            let cube = written(|out: *mut IVec3| {
                qd_coords_to_cubes(kind, &raw const pair as _, 1, out.cast())
            });
            let back = written(|out: *mut IVec2| {
                qd_coords_from_cubes(kind, &raw const cube as _, 1, out.cast())
            });
            assert_eq!((axial, cube, back), (hex, hex.to_cube(), pair));
        }
    }
}

#[test]
fn bad_coordinates_are_refused() {
    let (mut out, count) = ([0; 3], &mut 0);
    let (out, ones) = (out.as_mut_ptr(), [1; 3].as_ptr());
    unsafe {
        failed(qd_coords_across(8, ones, 1, 0, out), "the kind of coordinates 8");
        failed(qd_coords_across(QD_COORDS_TRIANGLE, ones, 1, 3, out), "side 3");
        failed(qd_coords_across(QD_COORDS_HEX, [0, i32::MIN].as_ptr(), 1, 0, out), "limit");
        failed(qd_coords_to_cubes(QD_COORDS_SQUARE, ones, 1, out), "no cube coordinates");
        failed(qd_coords_from_cubes(QD_COORDS_HEX, ones, 1, out), "add up to 0");
        failed(qd_coords_convert(QD_COORDS_HEX, ones, 1, QD_COORDS_SQUARE, out), "only hexes");
        failed(
            qd_coords_around(QD_COORDS_HEX, QD_AROUND_RANGE, 0, 0, 2000, out, 1, count),
            "limit",
        );
    }
}

#[test]
fn a_wrapped_grid_has_ranges_copies_and_paths_across_its_join() {
    unsafe {
        let grid = made(|out| qd_regular_rectangle(QD_TILING_SQUARE, 10, 2, 2.0, 0.0, out));
        failed(qd_regular_wrap(grid, QD_WRAP_BOTH), "2 rows cannot join");
        ok(qd_regular_wrap(grid, QD_WRAP_X));
        assert_eq!(
            written(|out: *mut Vec3| qd_regular_period(grid, QD_AXES_GODOT, out.cast())),
            vec3(20.0, 0.0, 0.0)
        );
        assert_eq!(
            list::<u32>(|out, room, count| qd_regular_range(grid, 0, 1, out.cast(), room, count)),
            [9, 0, 1, 10]
        );
        let copy =
            written(|out: *mut IVec2| qd_regular_nearest_copies(grid, &19, 1, 0, out.cast()));
        let place = written(|out: *mut Vec3| {
            qd_regular_positions(grid, QD_AXES_CORE, &raw const copy as _, 1, out.cast())
        });
        assert_eq!((copy, place), (ivec2(-1, 1), vec3(-1.0, -3.0, 0.0)));
        let corners: Vec<Vec3> = list(|out, room, count| {
            qd_regular_corners(grid, QD_AXES_CORE, &raw const copy as _, 1, out.cast(), room, count)
        });
        assert_eq!((corners.len(), corners[0]), (4, vec3(-2.0, -4.0, 0.0)));

        let whole = made(|out| qd_regular_grid(grid, out));
        let (center, mut steps) = (qd_cell { q: 0, r: 0, index: 0 }, [9; 4]);
        let mut cells = [center; 4];
        let count = written(|count| {
            qd_grid_cells_within(
                whole,
                &center,
                2,
                cells.as_mut_ptr(),
                steps.as_mut_ptr(),
                4,
                count,
            )
        });
        assert_eq!((count, cells.map(|cell| cell.index), steps), (8, [0, 10, 1, 9], [0, 1, 1, 1]));

        let map = made(|out| qd_path_map_regular(grid, 1, QD_STEP_ONE, out));
        let field = made(|out| qd_flow_field_new(map, &19, 1, out));
        assert_eq!(*qd_flow_field_next(field), 19);
        qd_flow_field_free(field);
        qd_path_map_free(map);
        qd_grid_free(whole);
        qd_regular_free(grid);
    }
}
