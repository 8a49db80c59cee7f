//! The organic grid through the C ABI.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bytemuck::{Pod, cast, cast_slice};
use quadrille::Random;
use quadrille::ffi::*;
use quadrille::glam::DVec2;
use quadrille::grid::{Stage, Streamer, organic_hexagon};

use super::support::c::{failed, made, ok, positions, written};
use super::*;

fn new_grid(seed: u64) -> *mut qd_grid {
    made(|out| unsafe { qd_organic_new(seed, null(), out) })
}

#[track_caller]
fn assert_is(handle: *mut qd_mesh, mesh: &Mesh) {
    assert!(positions(handle) == mesh.positions());
    unsafe {
        for (ids, expected) in [
            (qd_mesh_cell_ids(handle), mesh.cell_ids()),
            (qd_mesh_vertex_ids(handle).cast(), mesh.vertex_ids().map(cast_slice)),
        ] {
            assert_eq!(ids.is_null(), expected.is_none());
            assert!(expected.is_none_or(|expected| std::slice::from_raw_parts(
                ids.cast::<CellId>(),
                expected.len()
            ) == expected));
        }
        qd_mesh_free(handle);
    }
}

#[test]
fn meshes_are_those_of_rust() {
    let mut options = written(|out| unsafe { qd_organic_defaults(out) });
    (options.side, options.pairing, options.iterations) = (3, QD_PAIRING_RANDOM, 5);
    let rust = grid_with(8, |options| {
        (options.side, options.pairing, options.iterations) =
            (3, quadrille::mesh::Pairing::Random, Some(5))
    });
    let (at, origin, list) =
        (Chunk::new(4, -2), Chunk::new(3, 1), [Chunk::new(9, 9), Chunk::new(0, 1)]);
    unsafe {
        let grid = made(|out| qd_organic_new(8, &options, out));
        assert_is(
            made(|out| qd_grid_region(grid, 4, -2, 1, 3, 1, out)),
            &around(&rust, at, 1, origin),
        );
        let rectangle = Region::Rectangle { first: at, columns: 3, rows: 2 };
        assert_is(
            made(|out| qd_grid_rectangle(grid, 4, -2, 3, 2, 3, 1, out)),
            &rust.mesh(rectangle, origin).unwrap(),
        );
        assert_is(
            made(|out| qd_grid_chunks(grid, list.as_ptr().cast(), 2, 3, 1, out)),
            &rust.mesh(Region::Chunks(&list), origin).unwrap(),
        );
        assert_is(
            made(|out| qd_organic_hexagon(8, &options, 4, -2, QD_STAGE_QUADS, out)),
            &organic_hexagon(8, rust.options(), at, Stage::Quads).unwrap(),
        );
        let mut meshes = [null_mut(); 2];
        ok(qd_grid_chunk_meshes(grid, list.as_ptr().cast(), 2, meshes.as_mut_ptr()));
        assert!(qd_grid_cached_bytes(grid) > 0 && qd_grid_chunk_width(grid) == rust.chunk_width());
        qd_grid_free(grid);
        meshes
            .into_iter()
            .zip(list)
            .for_each(|(mesh, chunk)| assert_is(mesh, rust.patch(chunk).unwrap().mesh()));
    }
}

/// Holds that a call gives the lists of two ids, whose chunks it takes in the other order.
#[track_caller]
fn assert_lists<Q: Pod, A: Pod, I: Pod, R: Pod>(
    grid: *const qd_grid,
    list: unsafe extern "C" fn(
        *const qd_grid,
        *const Q,
        usize,
        *mut A,
        usize,
        *mut u32,
    ) -> qd_status,
    [a, b]: [I; 2],
    expected: impl Fn(I) -> Vec<R>,
) {
    let (asked, expected) = ([b, a].map(cast::<I, Q>), [b, a].map(expected));
    let (mut found, mut offsets) = ([A::zeroed(); 12], [9; 3]);
    let (missing, ends) = (cast(CellId::new(0, 0, 9999)), offsets.as_mut_ptr());
    unsafe {
        ok(list(grid, asked.as_ptr(), 2, null_mut(), 0, ends));
        ok(list(grid, asked.as_ptr(), 2, found.as_mut_ptr(), 12, ends));
        failed(list(grid, &missing, 1, found.as_mut_ptr(), 12, ends), "there is no");
        failed(list(grid, asked.as_ptr(), 2, null_mut(), 12, ends), "NULL");
    }
    assert_eq!(offsets, [0, expected[0].len() as u32, expected.concat().len() as u32]);
    assert_eq!(
        cast_slice::<_, u32>(&found[..offsets[2] as usize]),
        cast_slice::<_, u32>(&expected.concat())
    );
}

#[test]
fn queries_by_id_answer_in_the_callers_axes_from_its_origin() {
    let (grid, rust, ids) =
        (new_grid(2), OrganicGrid::new(2), [CellId::new(70, -3, 0), CellId::new(71, -3, 100)]);
    let seen = |at: DVec2| at - rust.chunk_center(Chunk::new(70, 0));
    let godot = |at: DVec2| [seen(at).x, 0.0, -seen(at).y];
    let (named, axes): (*const qd_cell, _) = (ids.as_ptr().cast(), QD_AXES_GODOT);
    let (mut points, mut offsets, mut chunks) = ([[0.0; 3]; 8], [9; 3], [qd_chunk::default(); 2]);
    unsafe {
        ok(qd_grid_cell_centers(grid, axes, 70, 0, named, 2, points.as_mut_ptr().cast()));
        assert_eq!(points[..2], ids.map(|id| godot(rust.cell_center(id).unwrap())));
        ok(qd_grid_vertex_positions(
            grid,
            axes,
            70,
            0,
            named.cast(),
            2,
            points.as_mut_ptr().cast(),
        ));
        assert_eq!(points[..2], ids.map(|id| godot(rust.vertex_position(cast(id)).unwrap())));
        ok(qd_grid_cell_corners(
            grid,
            axes,
            70,
            0,
            named,
            2,
            points.as_mut_ptr().cast(),
            8,
            offsets.as_mut_ptr(),
        ));
        assert!(ids.iter().flat_map(|&id| rust.cell_corners(id).unwrap().map(godot)).eq(points));
        let wanted: [qd_chunk; 2] = cast(ids.map(|id| id.chunk));
        ok(qd_grid_chunk_centers(
            grid,
            axes,
            70,
            0,
            wanted.as_ptr(),
            2,
            points.as_mut_ptr().cast(),
        ));
        ok(qd_grid_chunks_at(grid, axes, 70, 0, points.as_ptr().cast(), 2, chunks.as_mut_ptr()));
        assert_eq!((chunks, points[0][2]), (wanted, 9.0));
        let vertices: [VertexId; 2] = cast(ids);
        assert_lists(grid, qd_grid_cell_neighbors, ids, |id| {
            rust.cell_neighbors(id).unwrap().collect()
        });
        assert_lists(grid, qd_grid_cell_across, ids, |id| rust.cell_across(id).unwrap().collect());
        assert_lists(grid, qd_grid_cell_vertices, ids, |id| {
            rust.cell_vertices(id).unwrap().collect()
        });
        assert_lists(grid, qd_grid_vertex_cells, vertices, |id| rust.vertex_cells(id).unwrap());
        assert_lists(grid, qd_grid_vertex_neighbors, vertices, |id| {
            rust.vertex_neighbors(id).unwrap()
        });
        qd_grid_free(grid);
    }
}

#[test]
fn a_streamer_outlives_its_grid_and_agrees_with_rust() {
    let (grid, rust, mut expected) = (new_grid(0), OrganicGrid::new(0), Streamer::default());
    unsafe {
        let streamer = made(|out| qd_streamer_new(grid, out));
        qd_grid_free(grid);
        for x in [0.0, 9.0] {
            let changes = written(|out| {
                qd_streamer_update(streamer, QD_AXES_UNITY, 0, 0, [x, 50.0, 4.0].as_ptr(), 6.0, out)
            });
            expected.update(&rust, DVec2::new(x, 4.0), 6.0).unwrap();
            assert_eq!(
                std::slice::from_raw_parts(changes.entered.cast::<Chunk>(), changes.entered_count),
                expected.entered()
            );
            assert_eq!(
                std::slice::from_raw_parts(changes.left.cast::<Chunk>(), changes.left_count),
                expected.left()
            );
        }
        failed(qd_streamer_update(streamer, QD_AXES_UNITY, 0, 0, null(), 6.0, null_mut()), "NULL");
        qd_streamer_free(streamer);
    }
}

#[test]
fn a_callback_makes_chunks_and_is_released_with_the_last_handle() {
    unsafe extern "C" fn make(
        _: *mut c_void,
        q: i32,
        _: i32,
        random: *mut qd_random,
        out: *mut *mut qd_mesh,
    ) -> qd_status {
        unsafe {
            let seed = qd_random_bits(random)
                ^ u64::from(qd_random_below(random, 9))
                ^ u64::from(qd_random_unit(random).to_bits());
            match q {
                100 => 42,
                200 => QD_OK,
                _ => qd_organic_hexagon(seed, null(), 0, 0, QD_STAGE_QUADS, out),
            }
        }
    }
    unsafe extern "C" fn release(user: *mut c_void) {
        unsafe { &*user.cast::<AtomicU32>() }.fetch_add(1, Relaxed);
    }
    let same = |_, random: &mut Random| {
        let seed = random.bits() ^ u64::from(random.below(9)) ^ u64::from(random.unit().to_bits());
        organic_hexagon(seed, &OrganicOptions::default(), Chunk::ORIGIN, Stage::Quads)
    };
    let (released, rust) =
        (AtomicU32::new(0), OrganicGrid::with_chunks(5, OrganicOptions::default(), same).unwrap());
    let user = std::ptr::from_ref(&released).cast_mut().cast();
    unsafe {
        let bad = qd_organic_options { side: 0, ..written(|out| qd_organic_defaults(out)) };
        failed(
            qd_organic_with_chunks(5, &bad, Some(make), Some(release), user, &mut null_mut()),
            "side is 0",
        );
        failed(
            qd_organic_with_chunks(5, null(), None, Some(release), user, &mut null_mut()),
            "make is NULL",
        );
        let grid =
            made(|out| qd_organic_with_chunks(5, null(), Some(make), Some(release), user, out));
        assert_is(
            made(|out| qd_grid_region(grid, 0, 0, 1, 0, 0, out)),
            &rust.region(Chunk::ORIGIN, 1).unwrap(),
        );
        failed(
            qd_grid_region(grid, 100, 0, 0, 0, 0, &mut null_mut()),
            "chunk (100, 0): the chunk function failed with status 42",
        );
        failed(qd_grid_region(grid, 200, 0, 0, 0, 0, &mut null_mut()), "gave no mesh");
        let streamer = made(|out| qd_streamer_new(grid, out));
        qd_grid_free(grid);
        assert_eq!(released.load(Relaxed), 0);
        qd_streamer_free(streamer);
        assert_eq!(released.load(Relaxed), 1);
    }
}

#[test]
fn nulls_and_bad_codes_are_errors_that_leave_null() {
    let (grid, mut out) = (new_grid(0), std::ptr::dangling_mut());
    unsafe {
        failed(qd_grid_region(null(), 0, 0, 0, 0, 0, &mut out), "grid is NULL");
        assert!(out.is_null());
        failed(qd_grid_region(grid, 0, 0, 0, 0, 0, null_mut()), "out is NULL");
        assert_eq!(qd_grid_region(grid, 0, 0, 4_000_000_000, 0, 0, &mut out), QD_ERROR_LIMIT);
        failed(qd_grid_chunks(grid, null(), 1, 0, 0, &mut out), "chunks is NULL");
        failed(qd_organic_hexagon(0, null(), 0, 0, 4, &mut out), "stage 4");
        failed(qd_grid_cell_centers(grid, 6, 0, 0, null(), 0, null_mut()), "axes 6");
        ok(qd_grid_chunk_meshes(grid, null(), 0, null_mut()));
        let options = qd_organic_options { pairing: 2, ..written(|out| qd_organic_defaults(out)) };
        failed(qd_organic_new(0, &options, &mut null_mut()), "pairing 2");
        assert_eq!((qd_grid_cached_bytes(null()), qd_random_bits(null_mut())), (0, 0));
        qd_grid_free(null_mut());
        qd_streamer_free(null_mut());
        qd_grid_free(grid);
    }
}
