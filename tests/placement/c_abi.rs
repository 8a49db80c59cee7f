//! The C functions, in an engine's axes, and their refusals.
#![allow(unsafe_code)]

use std::ptr::{null, null_mut};

use quadrille::ffi::*;
use quadrille::grid::SquareGrid;

use crate::support::c::{failed, take_bytes, written};

const AXES: qd_axes = QD_AXES_GODOT;
const BOUNDS: [f64; 6] = [0.0, 0.0, 0.0, 400.0, 0.0, 300.0];

/// A path along Z = 50, and a usual tower and a large one, within `BOUNDS`.
struct Field(*mut qd_placement, [u64; 2]);

impl Field {
    fn new() -> Self {
        unsafe {
            let options = qd_placement_options {
                spacing: QD_SPACING_FULL,
                ..written(|out| qd_placement_defaults(out))
            };
            let field = written(|out| qd_placement_new(40.0, &options, AXES, BOUNDS.as_ptr(), out));
            let path = [0.0, 9.0, 50.0, 300.0, 9.0, 50.0];
            assert_eq!(
                written(|out| qd_placement_add_path(field, AXES, path.as_ptr(), 2, 20.0, out)),
                0
            );
            let (centers, sizes) = ([100.0, 1.0, 200.0, 300.0, 2.0, 200.0], [40.0, 80.0]);
            let add = |out: *mut [u64; 2]| {
                qd_placement_add_towers(
                    field,
                    AXES,
                    centers.as_ptr(),
                    sizes.as_ptr(),
                    2,
                    out.cast(),
                )
            };
            Self(field, written(add))
        }
    }

    fn check(&self, size: f64, moving: u64, x: f64, z: f64) -> qd_verdict {
        written(|out| unsafe {
            qd_placement_check(self.0, size, moving, AXES, [x, 7.0, z].as_ptr(), 1, out)
        })
    }
}

impl Drop for Field {
    fn drop(&mut self) {
        unsafe { qd_placement_free(self.0) }
    }
}

#[test]
fn a_verdict_names_what_is_in_the_way() {
    let field = Field::new();
    let legal = qd_verdict {
        reason: QD_VERDICT_LEGAL,
        path: QD_NONE,
        segment: QD_NONE,
        tower_index: QD_NONE,
        tower: 0,
    };
    let tower = qd_verdict { reason: QD_VERDICT_TOWER, tower_index: 1, tower: field.1[1], ..legal };
    assert_eq!(field.check(0.0, 0, 240.0, 200.0), tower);
    assert_eq!(field.check(30.0, 0, 240.0, 200.0), legal);
    assert_eq!(field.check(0.0, field.1[1], 240.0, 200.0), legal);
    assert_eq!(
        field.check(0.0, 0, 9.0, 70.0),
        qd_verdict { reason: QD_VERDICT_PATH, path: 0, segment: 0, ..legal }
    );
    assert_eq!(field.check(0.0, 0, 9.0, -1.0), qd_verdict { reason: QD_VERDICT_BOUNDS, ..legal });
}

#[test]
fn towers_and_paths_are_changed_and_read_back() {
    let field = Field::new();
    let (Field(handle, [first, second]), mut towers) = (&field, [0; 3]);
    let (handle, mut segment) = (*handle, qd_placement_segment::default());
    unsafe {
        assert_eq!(qd_placement_move_tower(handle, *second, AXES, [5.0, 6.0, 7.0].as_ptr()), QD_OK);
        let mut center = [0.0; 3];
        assert_eq!(
            written(|size| qd_placement_tower(handle, *second, AXES, center.as_mut_ptr(), size)),
            80.0
        );
        assert_eq!(center, [5.0, 0.0, 7.0]);
        assert_eq!(qd_placement_remove_tower(handle, *first), QD_OK);
        failed(qd_placement_remove_tower(handle, *first), "stale");
        failed(qd_placement_move_tower(handle, *first, AXES, center.as_ptr()), "stale");
        failed(qd_placement_tower(handle, 0, AXES, center.as_mut_ptr(), &mut 0.0), "stale");
        assert_eq!(written(|count| qd_placement_towers(handle, towers.as_mut_ptr(), 3, count)), 1);
        assert_eq!(towers, [*second, 0, 0]);

        assert_eq!(written(|count| qd_placement_segments(handle, AXES, &mut segment, 1, count)), 1);
        assert_eq!(
            (segment.start, segment.end, segment.radius),
            ([0.0, 0.0, 50.0], [300.0, 0.0, 50.0], 20.0)
        );
        assert_eq!(qd_placement_clear_paths(handle), QD_OK);
        assert_eq!(field.check(0.0, 0, 200.0, 50.0).reason, QD_VERDICT_LEGAL);

        let (mut size, mut options, mut bounds) =
            (0.0, written(|out| qd_placement_defaults(out)), [0.0; 6]);
        let bounded = written(|out| {
            qd_placement_rules(handle, &mut size, &mut options, AXES, bounds.as_mut_ptr(), out)
        });
        assert_eq!((bounded, size, options.spacing), (1, 40.0, QD_SPACING_FULL));
        assert_eq!(bounds, BOUNDS);
    }
}

#[test]
fn an_overlay_is_placed_by_its_origin() {
    let (field, grid) =
        (Field::new(), SquareGrid::rectangle(20, 20, 16.0).unwrap().mesh().unwrap());
    let (centers, mesh) = (grid.centers().unwrap(), qd_mesh::from(grid));
    let (origin, mut verdicts) = ([30.0, 0.0, 20.0], [qd_verdict::default(); 400]);
    let mut check = |count| unsafe {
        qd_placement_check_cells(
            field.0,
            0.0,
            0,
            &mesh,
            AXES,
            origin.as_ptr(),
            count,
            verdicts.as_mut_ptr(),
        )
    };
    failed(check(399), "one for each cell");
    assert_eq!(check(400), QD_OK);
    for (center, verdict) in centers.iter().zip(verdicts) {
        assert_eq!(
            verdict,
            field.check(0.0, 0, 30.0 + f64::from(center.x), 20.0 - f64::from(center.y))
        );
    }
    assert!(verdicts.iter().any(|verdict| verdict.reason == QD_VERDICT_PATH));
}

#[test]
fn a_snap_keeps_the_height_of_the_cursor() {
    let (field, cursor, mut spot) = (Field::new(), [150.0, 3.0, 60.0], [0.0; 3]);
    let snap = |clearance, distance, spot: &mut [f64; 3], found| unsafe {
        qd_placement_snap(
            field.0,
            0.0,
            0,
            AXES,
            cursor.as_ptr(),
            clearance,
            distance,
            spot.as_mut_ptr(),
            found,
        )
    };
    assert_eq!((written(|found| snap(1.0, 5.0, &mut spot, found)), spot), (0, cursor));
    assert_eq!(written(|found| snap(1.0, 50.0, &mut spot, found)), 1);
    assert_eq!(spot.map(|at| at as f32), [150.0, 3.0, 71.0]);
    failed(snap(f64::NAN, 5.0, &mut spot, &mut 0), "clearance is NaN");
    failed(snap(0.0, 5.0, &mut spot, null_mut()), "found is NULL");
}

#[test]
fn a_site_is_free_occupied_or_cuts_the_route() {
    let mesh = qd_mesh::from(SquareGrid::rectangle(3, 2, 1.0).unwrap().mesh().unwrap());
    let (spawn, goal, mut sites) = (&0, &2, [9; 6]);
    unsafe {
        let (map, searcher) = (
            written(|out| qd_path_map_new(&mesh, QD_STEP_ONE, out)),
            written(|out| qd_searcher_new(out)),
        );
        assert_eq!(qd_path_map_set_walls_at(map, &4, 1, 1), QD_OK);
        let each = [1, 3, 4].map(|cell| {
            written(|out| qd_searcher_site(searcher, map, spawn, 1, goal, 1, cell, out))
        });
        assert_eq!(each, [QD_SITE_CUTS_ROUTE, QD_SITE_FREE, QD_SITE_OCCUPIED]);
        assert_eq!(qd_path_map_sites(map, spawn, 1, goal, 1, sites.as_mut_ptr(), 6), QD_OK);
        assert_eq!([1, 3, 4].map(|cell| u32::from(sites[cell])), each);
        failed(qd_searcher_site(searcher, map, spawn, 1, goal, 1, 6, &mut 0), "cell 6");
        failed(qd_searcher_site(null_mut(), map, spawn, 1, goal, 1, 0, &mut 0), "searcher is NULL");
        failed(
            qd_path_map_sites(map, spawn, 1, goal, 1, sites.as_mut_ptr(), 5),
            "one for each cell",
        );
        failed(qd_path_map_sites(map, null(), 1, goal, 1, sites.as_mut_ptr(), 6), "spawns is NULL");
        qd_searcher_free(searcher);
        qd_path_map_free(map);
    }
}

#[test]
#[cfg(feature = "io")]
fn a_scene_is_read_and_drawn_on_disk_and_in_memory() {
    use crate::scenes::SCENE;
    let folder = tempfile::tempdir().unwrap();
    let [scene, picture] = ["scene.json", "scene.svg"].map(|name| folder.path().join(name));
    let [scene_name, picture_name] =
        [&scene, &picture].map(|path| std::ffi::CString::new(path.to_str().unwrap()).unwrap());
    let spot = [120.0, 220.0, 0.0];
    unsafe {
        failed(qd_placement_load(scene_name.as_ptr(), &mut null_mut()), "scene.json");
        std::fs::write(&scene, SCENE).unwrap();
        let loaded = Field(written(|out| qd_placement_load(scene_name.as_ptr(), out)), [0; 2]);
        let read =
            Field(written(|out| qd_placement_read(SCENE.as_ptr(), SCENE.len(), out)), [0; 2]);
        assert_eq!(read.check(0.0, 0, 120.0, -220.0).tower_index, 0);
        assert_eq!(
            qd_placement_save_picture(loaded.0, 0, spot.as_ptr(), 1, picture_name.as_ptr()),
            QD_OK
        );
        let bytes = written(|out| {
            qd_placement_encode_picture(read.0, 0, spot.as_ptr(), 1, QD_FORMAT_SVG, out)
        });
        assert!(take_bytes(bytes) == std::fs::read(picture).unwrap());

        failed(qd_placement_read(SCENE.as_ptr(), 20, &mut null_mut()), "EOF");
        failed(qd_placement_read(null(), 20, &mut null_mut()), "bytes is NULL");
        failed(qd_placement_load(null(), &mut null_mut()), "path is NULL");
        failed(
            qd_placement_save_picture(read.0, 0, null(), 1, picture_name.as_ptr()),
            "spots is NULL",
        );
        failed(
            qd_placement_save_picture(read.0, 0, null(), 0, scene_name.as_ptr()),
            ".png or .svg",
        );
        failed(qd_placement_encode_picture(read.0, 0, null(), 0, 9, &mut null_mut()), "format 9");
        failed(
            qd_placement_encode_picture(null(), 0, null(), 0, 0, &mut null_mut()),
            "placement is NULL",
        );
    }
}

#[test]
fn nulls_and_bad_values_are_refused() {
    let (field, origin, mut verdict) = (Field::new(), [0.0; 3], qd_verdict::default());
    let point = origin.as_ptr();
    unsafe {
        let mut made = std::ptr::dangling_mut();
        failed(qd_placement_new(-1.0, null(), 0, null(), &mut made), "tower_size is -1");
        assert!(made.is_null());
        let options = qd_placement_options { spacing: 2, whole_square: 0 };
        failed(qd_placement_new(1.0, &options, 0, null(), &mut made), "spacing 2");
        failed(
            qd_placement_new(
                1.0,
                null(),
                0,
                [f64::NAN, 0.0, 0.0, 1.0, 1.0, 1.0].as_ptr(),
                &mut made,
            ),
            "NaN",
        );
        failed(qd_placement_new(1.0, null(), 0, null(), null_mut()), "out is NULL");
        failed(qd_placement_defaults(null_mut()), "out is NULL");
        failed(qd_placement_add_towers(field.0, 0, point, null(), 1, null_mut()), "towers is NULL");
        failed(qd_placement_add_towers(field.0, 0, point, &-1.0, 1, &mut 0), "size of tower 0");
        failed(qd_placement_add_towers(field.0, 0, point, null(), usize::MAX, &mut 0), "limit");
        failed(qd_placement_add_path(field.0, 0, point, 1, f64::INFINITY, &mut 0), "radius is inf");
        failed(qd_placement_add_path(field.0, 0, point, 1, 1.0, null_mut()), "out is NULL");
        failed(qd_placement_check(field.0, -1.0, 0, 0, point, 1, &mut verdict), "size is -1");
        failed(qd_placement_check(field.0, 0.0, 77, 0, point, 1, &mut verdict), "stale");
        failed(qd_placement_check(field.0, 0.0, 0, 6, point, 1, &mut verdict), "axes 6");
        failed(qd_placement_check(field.0, 0.0, 0, 0, null(), 1, &mut verdict), "spots is NULL");
        failed(qd_placement_segments(field.0, 6, null_mut(), 0, &mut 0), "axes 6");
        assert_eq!(qd_placement_check(field.0, 0.0, 0, 0, null(), 0, null_mut()), QD_OK);
        assert_eq!(written(|count| qd_placement_towers(field.0, null_mut(), 0, count)), 2);
        assert_eq!(written(|count| qd_placement_segments(field.0, 0, null_mut(), 0, count)), 1);

        failed(qd_placement_move_tower(null_mut(), 1, 0, point), "is NULL");
        failed(qd_placement_remove_tower(null_mut(), 1), "is NULL");
        failed(qd_placement_tower(null(), 1, 0, null_mut(), null_mut()), "is NULL");
        failed(qd_placement_towers(null(), null_mut(), 0, &mut 0), "is NULL");
        failed(qd_placement_segments(null(), 0, null_mut(), 0, &mut 0), "is NULL");
        failed(
            qd_placement_rules(field.0, null_mut(), null_mut(), 0, null_mut(), null_mut()),
            "is NULL",
        );
        failed(qd_placement_clear_paths(null_mut()), "is NULL");
        failed(
            qd_placement_check_cells(field.0, 0.0, 0, null(), 0, null(), 0, null_mut()),
            "mesh is NULL",
        );
        qd_placement_free(null_mut());
    }
}
