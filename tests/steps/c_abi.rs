//! Meshes and their steps through the C ABI.
#![allow(unsafe_code)]

use std::ptr::{null, null_mut};
use std::slice::from_raw_parts;

use quadrille::ffi::*;
use quadrille::mesh::{Pairing, Relax, Relaxation};

use super::support::c::{failed, made, ok, positions, to_c, trace, written};
use super::*;

/// The mesh behind a handle, which is freed.
fn take(mesh: *mut qd_mesh) -> Mesh {
    unsafe {
        let corners = from_raw_parts(qd_mesh_corners(mesh), qd_mesh_corner_count(mesh));
        let offsets = from_raw_parts(qd_mesh_cell_offsets(mesh), qd_mesh_cell_count(mesh) + 1);
        let copy = Mesh::new(positions(mesh), corners.to_vec(), offsets.to_vec()).unwrap();
        qd_mesh_free(mesh);
        copy
    }
}

#[test]
fn buffers_and_measures_are_those_of_rust() {
    let rust = squares(3, 2);
    let (mesh, mut count, mut neighbors) = (to_c(&rust), 0, null());
    unsafe {
        let indices = written(|out| qd_mesh_triangles(mesh, out, &mut count));
        assert_eq!(from_raw_parts(indices.cast::<[u32; 3]>(), count), rust.triangles().unwrap());
        assert_eq!(qd_mesh_triangle_count(mesh), 12);
        let offsets = written(|out| qd_mesh_adjacency(mesh, out, &mut neighbors));
        assert_eq!(from_raw_parts(offsets, 7), rust.adjacency().unwrap().offsets());
        assert_eq!(from_raw_parts(neighbors, 14), rust.adjacency().unwrap().items());
        assert_eq!(
            from_raw_parts(written(|out| qd_mesh_across(mesh, out)), 24),
            rust.across().unwrap()
        );
        assert_eq!(
            (
                written(|out| qd_mesh_area(mesh, out)),
                written(|out| qd_mesh_border_edge_count(mesh, out))
            ),
            (6.0, 10)
        );
        assert_eq!(
            written::<[f32; 6]>(|out| qd_mesh_bounds(mesh, QD_AXES_GODOT, out.cast())),
            [0., 0., -2., 3., 0., 0.]
        );
        assert_eq!(
            written::<Vec3>(|out| qd_mesh_centers(mesh, QD_AXES_UNITY, &5, 1, out.cast())),
            vec3(2.5, 0.0, 1.5)
        );
        assert_eq!(
            written::<[Vec3; 6]>(|out| qd_mesh_centers(mesh, QD_AXES_CORE, null(), 6, out.cast()))
                [..],
            rust.centers().unwrap()
        );
    }
    assert_eq!(take(mesh), rust);
}

#[test]
fn steps_and_their_tables_are_those_of_rust() {
    let rust = squares(4, 4).triangulate().unwrap();
    let mesh = to_c(&rust);
    unsafe {
        let (welded, remap) = rust.weld_traced(1.0).unwrap();
        let result = made(|out| qd_mesh_weld(mesh, 1.0, out));
        assert_eq!((trace(result), take(result)), ([remap.vertices, remap.cells], welded));
        let (paired, remap) = rust.pair_traced(3, Pairing::Random).unwrap();
        let result = made(|out| qd_mesh_pair(mesh, 3, QD_PAIRING_RANDOM, out));
        assert_eq!((trace(result), take(result)), ([remap.vertices, remap.cells], paired));
        let (mut neighbors, mut offsets) = ([0; 96], [0; 33]);
        ok(qd_mesh_connect(mesh, 0.0, 32, neighbors.as_mut_ptr(), 96, offsets.as_mut_ptr()));
        assert_eq!(offsets, rust.adjacency().unwrap().offsets());
        assert_eq!(&neighbors[..offsets[32] as usize], rust.adjacency().unwrap().items());

        let (mut quads, sources) = rust.ortho_traced().unwrap();
        let split = made(|out| qd_mesh_ortho(mesh, out));
        assert_eq!(
            (trace(split), trace(mesh)),
            ([sources.vertices, sources.cells], [vec![], vec![]])
        );
        let (copy, mut options) =
            (made(|out| qd_mesh_copy(split, out)), written(|out| qd_relax_defaults(out)));
        (options.relaxation, options.pin_border) = (QD_RELAXATION_LAPLACIAN, 0);
        ok(qd_mesh_relax(split, &options, &7, 1));
        assert_eq!(take(copy), quads);
        quads
            .relax(Relax { pin_border: false, pinned: &[7], ..Relaxation::Laplacian.into() })
            .unwrap();
        assert_eq!(take(split), quads);
        qd_mesh_free(mesh);
    }
}

#[test]
fn an_engines_buffers_come_back_as_they_went_in() {
    let (points, normals) =
        ([0., 5., 0., 0., 5., 1., 1., 5., 0.], [0., 0., -1., 0., 1., 0., 1., 0., 0.]);
    let (uvs, colors, indices) = ([0., 0.25, 0.5, 0., 1., 1.], [7; 12], [0, 2, 1]);
    let mut back = ([0f32; 9], [0f32; 9], [0f32; 6], [0u8; 12], [0; 3]);
    unsafe {
        let mesh = made(|out| {
            qd_mesh_new_in(QD_AXES_GODOT, normals.as_ptr(), 3, indices.as_ptr(), 3, null(), 1, out)
        });
        assert!(
            qd_mesh_normals(mesh).is_null()
                && qd_mesh_uvs(mesh).is_null()
                && qd_mesh_colors(mesh).is_null()
        );
        ok(qd_mesh_set_positions(mesh, QD_AXES_GODOT, points.as_ptr(), 3));
        ok(qd_mesh_set_normals(mesh, QD_AXES_GODOT, normals.as_ptr(), 3));
        ok(qd_mesh_set_uvs(mesh, QD_AXES_GODOT, uvs.as_ptr(), 3));
        ok(qd_mesh_set_colors(mesh, colors.as_ptr(), 3));
        assert_eq!(
            (*qd_mesh_normals(mesh).add(1), *qd_mesh_uvs(mesh).add(1), *qd_mesh_colors(mesh)),
            (1.0, 0.75, 7)
        );
        let mut fill = |dimensions, vertices| {
            qd_mesh_fill(
                mesh,
                QD_AXES_GODOT,
                dimensions,
                back.0.as_mut_ptr(),
                back.1.as_mut_ptr(),
                back.2.as_mut_ptr(),
                back.3.as_mut_ptr(),
                vertices,
                back.4.as_mut_ptr(),
                1,
            )
        };
        failed(fill(4, 3), "dimensions is 4");
        failed(fill(2, 2), "it needs 3");
        ok(fill(3, 3));
        qd_mesh_free(mesh);
    }
    assert_eq!(back, (points, normals, uvs, colors, indices));
}

#[test]
fn nulls_and_bad_values_are_errors_that_leave_null() {
    let (mesh, mut out) = (to_c(&squares(1, 1)), std::ptr::dangling_mut());
    let (points, corners) = ([0.0, f32::NAN, 0.0], [0, 0, 1]);
    unsafe {
        assert_eq!(
            take(made(|out| qd_mesh_new(null(), 0, null(), 0, null(), 0, out))),
            Mesh::default()
        );
        failed(qd_mesh_new(null(), 1, null(), 0, null(), 0, &mut out), "positions is NULL");
        failed(qd_mesh_new(points.as_ptr(), 1, null(), 0, null(), 0, &mut out), "NaN");
        failed(
            qd_mesh_new([0.0; 3].as_ptr(), 1, corners.as_ptr(), 3, null(), 1, &mut out),
            "out of range",
        );
        failed(
            qd_mesh_new(null(), 0, corners.as_ptr(), 3, null(), 2, &mut out),
            "2 triangles need 6 corners",
        );
        failed(
            qd_mesh_new(null(), 0, null(), 0, corners.as_ptr(), usize::MAX, &mut out),
            "past the limit",
        );
        failed(qd_mesh_weld(mesh, -1.0, &mut out), "tolerance is -1");
        assert!(out.is_null());
        failed(qd_mesh_pair(mesh, 0, 2, &mut out), "pairing 2");
        failed(qd_mesh_connect(mesh, 0.0, 1, null_mut(), 0, null_mut()), "NULL");
        failed(qd_mesh_triangles(null(), &mut null(), &mut 0), "mesh is NULL");
        failed(qd_mesh_adjacency(mesh, &mut null(), null_mut()), "neighbors is NULL");
        failed(
            qd_mesh_relax(
                mesh,
                &qd_relax_options { relaxation: 0, iterations: 1, pin_border: 2 },
                null(),
                0,
            ),
            "pin_border 2",
        );
        failed(qd_set_threads(257), "past the limit");
        assert!(qd_mesh_positions(null()).is_null() && qd_mesh_vertex_count(null()) == 0);
        assert_eq!(qd_abi_version(), QD_ABI_VERSION);
        qd_mesh_free(null_mut());
        qd_mesh_free(mesh);
    }
}
