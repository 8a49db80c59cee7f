//! Paths through the C functions.

#![allow(unsafe_code)]

use std::ptr::{null, null_mut};
use std::slice::from_raw_parts;

use quadrille::ffi::*;

use crate::support::last_error;

#[track_caller]
fn ok(status: qd_status) {
    assert_eq!(status, QD_OK, "{}", last_error());
}

#[track_caller]
fn refused(status: qd_status, words: &str) {
    assert!(status != QD_OK && last_error().contains(words), "{status}: {}", last_error());
}

#[track_caller]
fn made<H>(make: impl FnOnce(*mut *mut H) -> qd_status) -> *mut H {
    let mut handle = null_mut();
    ok(make(&mut handle));
    handle
}

/// Three by two squares, with a wall in the middle of the top row.
unsafe fn squares() -> *mut qd_path_map {
    let map = made(|out| unsafe { qd_path_map_squares(3, 2, 4, QD_STEP_ONE, out) });
    ok(unsafe { qd_path_map_set_walls_at(map, &1, 1, 1) });
    map
}

#[test]
fn a_map_keeps_walls_and_costs_and_a_refusal_changes_none() {
    unsafe {
        let (map, mut costs, mut point) = (squares(), [0.0; 2], [0.0; 3]);
        assert_eq!(
            (qd_path_map_cell_count(map), qd_path_map_columns(map), qd_path_map_rows(map)),
            (6, 3, 2)
        );
        ok(qd_path_map_set_walls(map, [0, 0, 255, 0, 0, 0].as_ptr(), 6));
        ok(qd_path_map_set_costs_at(map, [0, 1, 2, 3, 4, 5].as_ptr(), [2.0; 6].as_ptr(), 6));
        ok(qd_path_map_set_costs_at(map, &5, &0.5, 1));
        ok(qd_path_map_prepare(map));
        refused(qd_path_map_set_walls_at(map, [0, 6].as_ptr(), 2, 1), "cell 6");
        refused(qd_path_map_set_walls_at(map, &0, 1, 2), "wall 2");
        refused(qd_path_map_set_walls(map, &0, 1), "it needs 6");
        refused(
            qd_path_map_set_costs_at(map, [0, 1, 2, 3, 4, 5].as_ptr(), [f32::NAN; 6].as_ptr(), 6),
            "NaN",
        );
        refused(qd_path_map_set_costs_at(map, [0, 1].as_ptr(), [9.0, -1.0].as_ptr(), 2), "-1.0");
        refused(qd_path_map_costs_at(map, &6, 1, costs.as_mut_ptr()), "cell 6");
        refused(qd_path_map_centers(map, 99, &5, 1, point.as_mut_ptr()), "axes");
        ok(qd_path_map_costs_at(map, [0, 5].as_ptr(), 2, costs.as_mut_ptr()));
        ok(qd_path_map_centers(map, QD_AXES_GODOT, &5, 1, point.as_mut_ptr()));
        assert_eq!(
            (from_raw_parts(qd_path_map_walls(map), 6), costs),
            (&[0, 0, 1, 0, 0, 0][..], [2.0, 0.5])
        );
        assert_eq!((point, qd_path_map_is_prepared(map)), ([2.5, 0.0, 1.5], 1));
        qd_path_map_free(map);

        let mut out = std::ptr::dangling_mut();
        refused(qd_path_map_squares(3, 2, 6, QD_STEP_ONE, &mut out), "4 or 8");
        refused(qd_path_map_squares(3, 2, 4, 2, &mut out), "step 2");
        refused(qd_path_map_squares(u32::MAX, u32::MAX, 4, 0, &mut out), "limit");
        assert!(out.is_null());
    }
}

#[test]
fn a_searcher_and_a_batch_find_paths() {
    unsafe {
        let (map, searcher, batch) =
            (squares(), made(|out| qd_searcher_new(out)), made(|out| qd_batch_new(out)));
        let (mut paths, mut cells, mut search) =
            ([qd_path::default(); 2], null(), std::mem::zeroed());
        ok(qd_search_defaults(&mut search));
        assert_eq!(search, qd_search { budget: 0, partial: 0, jump: 1, slack: 0.0, resume: 0 });
        ok(qd_searcher_find(searcher, map, 0, 2, null(), &mut paths[0], &mut cells));
        assert_eq!(
            (paths[0].outcome, paths[0].cost, paths[0].cell_count),
            (QD_OUTCOME_FOUND, 4.0, 5)
        );
        assert_eq!(from_raw_parts(cells, 5), [0, 3, 4, 5, 2]);
        ok(qd_searcher_find(
            searcher,
            map,
            0,
            2,
            &qd_search { budget: 1, ..search },
            &mut paths[0],
            &mut cells,
        ));
        assert_eq!((paths[0].outcome, paths[0].expanded), (QD_OUTCOME_OUT_OF_BUDGET, 1));
        refused(
            qd_searcher_find(searcher, map, 0, 6, null(), &mut paths[0], &mut cells),
            "goal cell 6",
        );
        refused(
            qd_searcher_find(
                searcher,
                map,
                0,
                2,
                &qd_search { jump: 7, ..search },
                &mut paths[0],
                &mut cells,
            ),
            "jump 7",
        );

        search.partial = 1;
        ok(qd_batch_find(
            batch,
            map,
            [3, 5, 5, 1].as_ptr(),
            2,
            &search,
            paths.as_mut_ptr(),
            &mut cells,
        ));
        assert_eq!(
            paths.map(|path| [path.outcome, path.partial, path.cell_count]),
            [[0, 0, 3], [QD_OUTCOME_UNREACHABLE, 1, 2]]
        );
        assert_eq!(from_raw_parts(cells, 4), [3, 4, 5, 5]);
        refused(
            qd_batch_find(batch, map, [0, 6].as_ptr(), 1, null(), paths.as_mut_ptr(), &mut cells),
            "cell 6",
        );
        ok(qd_batch_find(batch, map, null(), 0, null(), null_mut(), &mut cells));

        let (mut near, mut costs, mut count) = ([9; 2], [9.0; 2], 0);
        ok(qd_searcher_within(
            searcher,
            map,
            0,
            2.0,
            near.as_mut_ptr(),
            costs.as_mut_ptr(),
            2,
            &mut count,
        ));
        assert_eq!((near, costs, count), ([0, 3], [0.0, 1.0], 3));
        ok(qd_searcher_within(
            searcher,
            map,
            0,
            f64::INFINITY,
            near.as_mut_ptr(),
            null_mut(),
            2,
            &mut count,
        ));
        assert_eq!(count, 5);
        refused(
            qd_searcher_within(searcher, map, 0, -1.0, null_mut(), null_mut(), 0, &mut count),
            "0 or more",
        );
        qd_batch_free(batch);
        qd_searcher_free(searcher);
        qd_path_map_free(map);
    }
}

#[test]
fn cuts_parts_and_flow_fields_fill_an_item_for_each_cell() {
    unsafe {
        let (map, searcher) = (squares(), made(|out| qd_searcher_new(out)));
        let (mut cuts, mut cut, mut parts, mut count) = ([9; 6], 9, [9; 6], 0);
        ok(qd_path_map_sites(map, &0, 1, &5, 1, cuts.as_mut_ptr(), 6));
        ok(qd_searcher_site(searcher, map, &0, 1, &5, 1, 4, &mut cut));
        assert_eq!((cuts, cut), ([2, 1, 0, 2, 2, 2], QD_SITE_CUTS_ROUTE));
        refused(qd_path_map_sites(map, &0, 1, &5, 1, cuts.as_mut_ptr(), 5), "it needs 6");
        refused(qd_searcher_site(searcher, map, &0, 1, &5, 1, 6, &mut cut), "cell 6");

        let field = made(|out| qd_flow_field_new(map, &2, 1, out));
        assert_eq!(
            from_raw_parts(qd_flow_field_distances(field), qd_flow_field_cell_count(field))[0],
            4.0
        );
        ok(qd_path_map_set_walls_at(map, &4, 1, 1));
        ok(qd_flow_field_update(field, map));
        refused(qd_flow_field_set_goals(field, map, &6, 1), "cell 6");
        assert_eq!(
            from_raw_parts(qd_flow_field_next(field), 6),
            [QD_NONE, QD_NONE, 2, QD_NONE, QD_NONE, 2]
        );
        ok(qd_flow_field_set_goals(field, map, &0, 1));
        assert_eq!(*qd_flow_field_next(field).add(3), 0);

        ok(qd_path_map_parts(map, parts.as_mut_ptr(), 6, &mut count));
        assert_eq!((parts, count), ([0, QD_NONE, 1, 0, QD_NONE, 1], 2));
        refused(qd_path_map_parts(map, parts.as_mut_ptr(), 5, &mut count), "it needs 6");
        qd_flow_field_free(field);
        qd_searcher_free(searcher);
        qd_path_map_free(map);
    }
}

#[test]
fn a_map_smooths_paths_after_its_mesh_is_freed() {
    unsafe {
        let corners = [0.0, 0.0, 0.0, 3.0, 0.0, 0.0, 3.0, 3.0, 0.0, 0.0, 3.0, 0.0];
        let mesh = made(|out| {
            qd_mesh_new(corners.as_ptr(), 4, [0, 1, 2, 0, 2, 3].as_ptr(), 6, null(), 2, out)
        });
        let (map, mut points, mut count) =
            (made(|out| qd_path_map_new(mesh, QD_STEP_DISTANCE, out)), [9.0; 6], 0);
        qd_mesh_free(mesh);
        ok(qd_path_map_smooth(
            map,
            QD_AXES_UNITY,
            [0, 1].as_ptr(),
            2,
            points.as_mut_ptr(),
            2,
            &mut count,
        ));
        assert_eq!(
            (points, count, qd_path_map_columns(map)),
            ([2.0, 0.0, 1.0, 1.0, 0.0, 2.0], 2, 0)
        );
        refused(
            qd_path_map_smooth(map, 0, [0, 0].as_ptr(), 2, null_mut(), 0, &mut count),
            "not neighbors",
        );
        qd_path_map_free(map);
    }
}

#[test]
fn the_infinite_grid_is_searched_by_id() {
    unsafe {
        let (grid, searcher) =
            (made(|out| qd_organic_new(7, null(), out)), made(|out| qd_searcher_new(out)));
        let map = made(|out| qd_infinite_map_new(grid, QD_STEP_ONE, out));
        qd_grid_free(grid);
        let [start, goal, bad] =
            [0, 100, 9999].map(|index| qd_cell { q: 1_000_000_000, r: -5, index });
        let (mut path, mut cells, mut count, mut points) =
            (qd_path::default(), null(), 0, [0.0; 300]);
        ok(qd_infinite_map_set_costs_at(map, &goal, &1.5, 1));
        ok(qd_searcher_find_infinite(searcher, map, &start, &goal, null(), &mut path, &mut cells));
        let length = path.cell_count as usize;
        assert_eq!((*cells, *cells.add(length - 1), path.cost), (start, goal, length as f64 - 0.5));
        ok(qd_infinite_map_smooth(
            map,
            QD_AXES_GLTF,
            start.q,
            start.r,
            cells,
            length,
            points.as_mut_ptr(),
            100,
            &mut count,
        ));
        assert!(
            count >= 2
                && points[1] == 0.0
                && points[2] != 0.0
                && points.iter().all(|at| at.abs() < 3.0)
        );
        refused(
            qd_infinite_map_smooth(map, 0, 0, 0, &bad, 1, null_mut(), 0, &mut count),
            "no cell",
        );
        refused(
            qd_searcher_find_infinite(searcher, map, &start, &bad, null(), &mut path, &mut cells),
            "no cell",
        );

        ok(qd_infinite_map_set_walls_at(map, &goal, 1, 1));
        refused(qd_infinite_map_set_walls_at(map, [start, bad].as_ptr(), 2, 1), "no cell");
        refused(
            qd_infinite_map_set_costs_at(map, [start, goal].as_ptr(), [2.0, 0.0].as_ptr(), 2),
            "above 0",
        );
        let (mut wall, mut walls, mut costs) = (qd_cell::default(), [9; 2], [0.0; 2]);
        ok(qd_infinite_map_walls(map, &mut wall, 1, &mut count));
        ok(qd_infinite_map_walls_at(map, [start, goal].as_ptr(), 2, walls.as_mut_ptr()));
        ok(qd_infinite_map_costs_at(map, [start, goal].as_ptr(), 2, costs.as_mut_ptr()));
        assert_eq!((wall, count, walls, costs), (goal, 1, [0, 1], [1.0, 1.5]));
        qd_infinite_map_free(map);
        qd_searcher_free(searcher);
    }
}

#[test]
#[cfg(feature = "io")]
fn maps_and_scenarios_are_read_from_bytes() {
    use crate::files::{MAP, SCENARIOS};
    unsafe {
        let map = made(|out| qd_path_map_read(MAP.as_ptr(), MAP.len(), 8, QD_STEP_DISTANCE, out));
        let (mut scenario, mut count) = (qd_scenario::default(), 0);
        ok(qd_path_map_read_scenarios(
            map,
            SCENARIOS.as_ptr(),
            SCENARIOS.len(),
            &mut scenario,
            1,
            &mut count,
        ));
        assert_eq!((scenario.start, scenario.goal, count), (0, 5, 1));
        refused(
            qd_path_map_read_scenarios(map, MAP.as_ptr(), MAP.len(), &mut scenario, 1, &mut count),
            "no scenario",
        );
        refused(qd_path_map_read_scenarios(null(), null(), 0, null_mut(), 0, &mut count), "NULL");
        refused(qd_path_map_read(MAP.as_ptr(), 30, 8, 0, &mut null_mut()), "line 4");
        refused(qd_path_map_read(null(), 1, 8, 0, &mut null_mut()), "NULL");
        qd_path_map_free(map);
    }
}

#[test]
fn null_is_refused_everywhere() {
    unsafe {
        let (map, searcher) = (squares(), made(|out| qd_searcher_new(out)));
        for status in [
            qd_path_map_new(null(), 0, &mut null_mut()),
            qd_path_map_squares(1, 1, 4, 0, null_mut()),
            qd_path_map_centers(map, 0, &0, 1, null_mut()),
            qd_path_map_set_walls(map, null(), 6),
            qd_path_map_set_walls_at(map, null(), 1, 1),
            qd_path_map_costs_at(map, &0, 1, null_mut()),
            qd_path_map_set_costs_at(map, &0, null(), 1),
            qd_path_map_prepare(null_mut()),
            qd_path_map_parts(map, null_mut(), 6, &mut 0),
            qd_path_map_sites(map, &0, 1, &0, 1, null_mut(), 6),
            qd_path_map_smooth(map, 0, &0, 1, null_mut(), 1, &mut 0),
            qd_search_defaults(null_mut()),
            qd_searcher_new(null_mut()),
            qd_searcher_find(searcher, map, 0, 0, null(), null_mut(), &mut null()),
            qd_searcher_within(searcher, map, 0, 1.0, null_mut(), null_mut(), 0, null_mut()),
            qd_searcher_site(searcher, map, null(), 1, &0, 1, 0, &mut 0),
            qd_searcher_find_infinite(
                searcher,
                null(),
                null(),
                null(),
                null(),
                null_mut(),
                null_mut(),
            ),
            qd_batch_new(null_mut()),
            qd_batch_find(null_mut(), map, null(), 0, null(), null_mut(), &mut null()),
            qd_flow_field_new(map, null(), 1, &mut null_mut()),
            qd_flow_field_set_goals(null_mut(), map, &0, 1),
            qd_flow_field_update(null_mut(), map),
            qd_infinite_map_new(null(), 0, &mut null_mut()),
            qd_infinite_map_walls(null(), null_mut(), 0, &mut 0),
            qd_infinite_map_walls_at(null(), null(), 0, null_mut()),
            qd_infinite_map_set_walls_at(null_mut(), null(), 0, 0),
            qd_infinite_map_costs_at(null(), null(), 0, null_mut()),
            qd_infinite_map_set_costs_at(null_mut(), null(), null(), 0),
            qd_infinite_map_smooth(null(), 0, 0, 0, null(), 0, null_mut(), 0, &mut 0),
        ] {
            assert_eq!(status, QD_ERROR_INVALID);
        }
        assert_eq!(qd_path_map_cell_count(null()) + qd_flow_field_cell_count(null()), 0);
        assert_eq!(
            qd_path_map_columns(null())
                + qd_path_map_rows(null())
                + qd_path_map_is_prepared(null()),
            0
        );
        assert!(qd_path_map_walls(null()).is_null() && qd_flow_field_next(null()).is_null());
        assert!(qd_flow_field_distances(null()).is_null());
        qd_batch_free(null_mut());
        qd_flow_field_free(null_mut());
        qd_infinite_map_free(null_mut());
        qd_searcher_free(searcher);
        qd_path_map_free(map);
    }
}
