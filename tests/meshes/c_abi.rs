//! The C functions of regular grids, surfaces and mesh files give what the Rust ones do.
#![allow(unsafe_code)]

use std::ffi::{CString, c_void};
use std::ptr::{null, null_mut};

use quadrille::ffi::*;
use quadrille::glam::{Vec3, vec2, vec3};
use quadrille::grid::{HexGrid, HexTop, Plane, PlaneShape, RegularGrid, SquareGrid, TriangleGrid};
use quadrille::io::{self, Format, MeshStyle};
use quadrille::mesh::Walls;
use quadrille::{Color, Mesh};

use crate::support::c::{failed, made, ok, positions, take_bytes, trace, written};
use crate::{FORMATS, encoded, small, squares};

fn read_in_c(mesh: &Mesh) -> *mut qd_mesh {
    let obj = encoded(mesh, &small(), Format::Obj);
    made(|out| unsafe { qd_mesh_read(obj.as_ptr(), obj.len(), out) })
}

fn encode(mesh: *const qd_mesh, style: *const qd_mesh_style, format: qd_format) -> Vec<u8> {
    take_bytes(made(|out| unsafe { qd_mesh_encode(mesh, style, format, out) }))
}

/// The content of a mesh, which is freed.
fn take(mesh: *mut qd_mesh) -> Mesh {
    let copy = io::read_obj(&encode(mesh, null(), QD_FORMAT_OBJ)).unwrap();
    unsafe { qd_mesh_free(mesh) };
    copy
}

#[test]
fn every_kind_of_grid_is_made() {
    let rectangle = |tiling, height| {
        made(|out| unsafe { qd_regular_rectangle(tiling, 4, 3, 2.0, height, out) })
    };
    let hexagon = |tiling| made(|out| unsafe { qd_regular_hexagon(tiling, 2, 2.0, 0.0, out) });
    let pairs: [(_, RegularGrid); 6] = [
        (rectangle(QD_TILING_TRIANGLE, 0.0), TriangleGrid::rectangle(4, 3, 2.0).unwrap().into()),
        (
            rectangle(QD_TILING_SQUARE, 5.0),
            SquareGrid::rectangle(4, 3, vec2(2.0, 5.0)).unwrap().into(),
        ),
        (
            rectangle(QD_TILING_POINTY_HEX, 0.0),
            HexGrid::rectangle(4, 3, 2.0, HexTop::Pointy).unwrap().into(),
        ),
        (
            rectangle(QD_TILING_FLAT_HEX, 0.0),
            HexGrid::rectangle(4, 3, 2.0, HexTop::Flat).unwrap().into(),
        ),
        (hexagon(QD_TILING_TRIANGLE), TriangleGrid::hexagon(2, 2.0).unwrap().into()),
        (hexagon(QD_TILING_FLAT_HEX), HexGrid::hexagon(2, 2.0, HexTop::Flat).unwrap().into()),
    ];
    for (grid, expected) in pairs {
        unsafe {
            assert_eq!(qd_regular_cell_count(grid), expected.cell_count());
            assert_eq!(qd_regular_corners_per_cell(grid), expected.corners_per_cell());
            assert_eq!(take(made(|out| qd_regular_mesh(grid, out))), expected.mesh().unwrap());
            qd_regular_free(grid);
        }
    }
}

#[test]
fn a_grid_answers_for_arrays_in_an_engines_axes() {
    unsafe {
        let grid = made(|out| qd_regular_rectangle(QD_TILING_SQUARE, 4, 2, 10.0, 0.0, out));
        ok(qd_regular_center_on(grid, QD_AXES_GODOT, [20.0, 7.0, 110.0].as_ptr()));
        let bounds: [f32; 6] =
            written(|out: *mut [f32; 6]| qd_regular_bounds(grid, QD_AXES_GODOT, out.cast()));
        assert_eq!(bounds, [0.0, 0.0, 100.0, 40.0, 0.0, 120.0]);

        let (cells, mut two, mut xy, mut xyz, mut eight) =
            ([0, 6], [9; 2], [9; 4], [9.0; 6], [9; 8]);
        ok(qd_regular_indices(grid, [2, 1, 4, 0].as_ptr(), 2, two.as_mut_ptr()));
        assert_eq!(two, [6, QD_NONE]);
        ok(qd_regular_coordinates(grid, cells.as_ptr(), 2, xy.as_mut_ptr()));
        assert_eq!(xy, [0, 0, 2, 1]);
        ok(qd_regular_centers(grid, QD_AXES_GODOT, cells.as_ptr(), 2, xyz.as_mut_ptr()));
        assert_eq!(xyz, [5.0, 0.0, 105.0, 25.0, 0.0, 115.0]);
        xyz[0] = f32::NAN;
        ok(qd_regular_cells_at(grid, QD_AXES_GODOT, xyz.as_ptr(), 2, two.as_mut_ptr()));
        assert_eq!(two, [QD_NONE, 6]);
        ok(qd_regular_neighbors(grid, cells.as_ptr(), 2, eight.as_mut_ptr()));
        assert_eq!(eight, [4, 1, QD_NONE, QD_NONE, QD_NONE, 7, 2, 5]);
        ok(qd_regular_distances(grid, cells.as_ptr(), [7, 6].as_ptr(), 2, two.as_mut_ptr()));
        assert_eq!(two, [4, 0]);

        failed(
            qd_regular_distances(grid, cells.as_ptr(), [1, 8].as_ptr(), 2, two.as_mut_ptr()),
            "cell 8",
        );
        assert_eq!(two, [4, 0]);
        failed(qd_regular_coordinates(grid, cells.as_ptr(), 2, null_mut()), "NULL");
        failed(qd_regular_neighbors(grid, cells.as_ptr(), usize::MAX, eight.as_mut_ptr()), "limit");
        failed(qd_regular_centers(grid, 99, cells.as_ptr(), 2, xyz.as_mut_ptr()), "axes");
        failed(qd_regular_center_on(grid, QD_AXES_CORE, xyz.as_ptr()), "finite");
        ok(qd_regular_neighbors(grid, null(), 0, null_mut()));
        qd_regular_free(grid);
    }
}

unsafe extern "C" fn lift(user: *mut c_void, points: *mut f32, count: usize) -> qd_status {
    let points = unsafe { std::slice::from_raw_parts_mut(points.cast::<Vec3>(), count) };
    points.iter_mut().for_each(|at| at.y += at.x);
    unsafe { *user.cast() }
}

#[test]
fn a_plane_is_raised_bent_and_colored() {
    use PlaneShape::*;
    let plane = Plane::new(3.0, 2.0, 4, 4).unwrap();
    let make = |shape| made(|out| unsafe { qd_plane_mesh(3.0, 2.0, 4, 4, shape, out) });
    let codes = [QD_SHAPE_FLAT, QD_SHAPE_CYLINDER, QD_SHAPE_CONE, QD_SHAPE_SPHERE, QD_SHAPE_TORUS];
    for (code, shape) in codes.into_iter().zip([Flat, Cylinder, Cone, Sphere, Torus]) {
        assert_eq!(take(make(code)), plane.shaped(shape).unwrap());
    }
    let heights: [f32; 16] = std::array::from_fn(|at| (at % 5) as f32);
    let same = |c: &dyn Fn(*mut qd_mesh) -> qd_status,
                rust: &dyn Fn(&mut Mesh) -> quadrille::Result<()>| {
        let (mesh, mut expected) = (make(QD_SHAPE_FLAT), plane.mesh().unwrap());
        ok(c(mesh));
        rust(&mut expected).unwrap();
        assert_eq!(take(mesh), expected);
    };
    unsafe {
        let (at, mut status) = (heights.as_ptr(), QD_OK);
        let user = (&raw mut status).cast();
        same(&|mesh| qd_mesh_set_heights(mesh, at, 16), &|mesh| mesh.set_heights(&heights));
        same(&|mesh| qd_mesh_displace(mesh, at, 16), &|mesh| mesh.displace(&heights));
        same(&|mesh| qd_mesh_color_by_heights(mesh, at, 16), &|mesh| {
            mesh.color_by_heights(&heights)
        });
        same(&|mesh| qd_mesh_color_randomly(mesh, 3), &|mesh| mesh.color_randomly(3));
        same(&|mesh| qd_mesh_smooth_normals(mesh), &Mesh::smooth_normals);
        same(&|mesh| qd_mesh_bend(mesh, QD_AXES_UNITY, Some(lift), user), &|mesh| {
            mesh.set_heights_with(|at| at.x)
        });

        let (mesh, mut status) = (make(QD_SHAPE_FLAT), 42);
        failed(qd_mesh_bend(mesh, QD_AXES_UNITY, Some(lift), (&raw mut status).cast()), "42");
        failed(qd_mesh_bend(mesh, QD_AXES_UNITY, None, null_mut()), "NULL");
        failed(qd_mesh_set_heights(mesh, at, 15), "one for each vertex");
        failed(qd_mesh_displace(mesh, [f32::NAN; 16].as_ptr(), 16), "finite");
        assert_eq!(positions(mesh)[15], vec3(3.0, 2.0, 0.0));
        qd_mesh_free(mesh);
    }
}

#[test]
fn tools_say_where_their_results_came_from() {
    let grid = squares(3, 3);
    let mesh = read_in_c(&grid);
    unsafe {
        let dual = made(|out| qd_mesh_dual(mesh, out));
        assert_eq!((&trace(dual)[1][..], take(dual)), (&[5, 6, 9, 10][..], grid.dual().unwrap()));
        let cut = made(|out| qd_mesh_triangulate(mesh, out));
        assert_eq!(
            (&trace(cut)[1][..5], take(cut)),
            (&[0, 0, 1, 1, 2][..], grid.triangulate().unwrap())
        );
        let part = made(|out| qd_mesh_submesh(mesh, [4].as_ptr(), 1, out));
        assert_eq!(
            (trace(part), take(part)),
            ([vec![9, 10, 6, 5], vec![4]], grid.submesh(&[4]).unwrap())
        );
        let mut ring = [0; 8];
        let count = written(|count| qd_mesh_outline(mesh, &4, 1, ring.as_mut_ptr(), 8, count));
        assert_eq!(ring[..count], [9, 10, 6, 5, QD_NONE]);
        failed(qd_mesh_outline(mesh, &9, 1, ring.as_mut_ptr(), 8, &mut 0), "cell 9");

        let mut two = [0; 2];
        ok(qd_mesh_cells_of_triangles(mesh, [17, 2].as_ptr(), 2, two.as_mut_ptr()));
        failed(
            qd_mesh_cells_of_triangles(mesh, [0, 18].as_ptr(), 2, two.as_mut_ptr()),
            "triangle 18",
        );
        assert_eq!(two, [8, 1]);
        qd_mesh_free(mesh);
    }
}

#[test]
fn walls_links_and_styled_files_are_the_librarys() {
    let (grid, walls, mut bytes) = (squares(3, 3), Walls::random(9, 3, 8).unwrap(), [0; 9]);
    let (mesh, colors) = (read_in_c(&grid), [Color::rgb(9, 99, 199); 9]);
    unsafe {
        ok(qd_walls_draw(bytes.as_mut_ptr(), 9, 3, 8));
        assert_eq!(bytes.map(|byte| byte == 1), walls.mask());
        let links = |walls, cells| {
            let mut links = [0; 24];
            let count =
                written(|count| qd_mesh_links(mesh, walls, cells, links.as_mut_ptr(), 12, count));
            links[..2 * count].to_vec()
        };
        assert_eq!(links(bytes.as_ptr(), 9), Vec::from_iter(walls.links(&grid).unwrap().flatten()));
        assert_eq!(links(null(), 0).len(), 24);
        failed(qd_mesh_links(mesh, bytes.as_ptr(), 8, null_mut(), 0, &mut 0), "one for each cell");
        failed(qd_walls_draw(bytes.as_mut_ptr(), 9, usize::MAX, 0), "limit");

        let path = [0, 1];
        let style = qd_mesh_style {
            cell_colors: colors.as_ptr().cast(),
            cell_color_count: 9,
            walls: bytes.as_ptr(),
            wall_count: 9,
            path: path.as_ptr(),
            path_count: 2,
            links: 1,
            pixels: 64,
            ..written(|out| qd_mesh_style_defaults(out))
        };
        let expected = MeshStyle {
            cell_colors: Some(&colors),
            walls: Some(&walls),
            path: &path,
            links: true,
            ..small()
        };
        let codes = [QD_FORMAT_PNG, QD_FORMAT_SVG, QD_FORMAT_OBJ, QD_FORMAT_GLB, QD_FORMAT_JSON];
        for (code, format) in codes.into_iter().zip(FORMATS) {
            assert!(encode(mesh, &style, code) == encoded(&grid, &expected, format), "{format:?}");
        }
        failed(qd_mesh_encode(mesh, &style, 5, &mut null_mut()), "format 5");
        failed(
            qd_mesh_encode(mesh, &qd_mesh_style { links: 2, ..style }, 0, &mut null_mut()),
            "links",
        );

        let folder = tempfile::tempdir().unwrap();
        let name = CString::new(folder.path().join("größe.obj").to_str().unwrap()).unwrap();
        assert_eq!(qd_mesh_load(name.as_ptr(), &mut null_mut()), QD_ERROR_IO);
        ok(qd_mesh_save(mesh, null(), name.as_ptr()));
        assert_eq!(take(made(|out| qd_mesh_load(name.as_ptr(), out))), grid);
        qd_mesh_free(mesh);
    }
}

#[test]
fn nulls_and_bad_values_are_errors() {
    let (grid, mesh) = (&mut null_mut(), &mut null_mut());
    unsafe {
        failed(qd_regular_rectangle(4, 1, 1, 1.0, 0.0, grid), "tiling 4");
        failed(qd_regular_rectangle(0, u32::MAX, u32::MAX, 1.0, 0.0, grid), "limit");
        failed(qd_regular_rectangle(0, 1, 1, 1.0, f32::NAN, grid), "height");
        failed(qd_regular_hexagon(QD_TILING_SQUARE, 1, 1.0, 0.0, grid), "no hexagon");
        failed(qd_plane_mesh(1.0, 1.0, 4, 4, 5, mesh), "shape 5");
        failed(qd_plane_mesh(1.0, 1.0, 0, 4, 0, mesh), "at least 2");
        failed(qd_mesh_read(b"v 1".as_ptr(), 3, mesh), "line 1");
        failed(qd_mesh_load(c"\xff.obj".as_ptr(), mesh), "UTF-8");
        assert_eq!((qd_regular_cell_count(null()), qd_regular_corners_per_cell(null())), (0, 0));
        qd_regular_free(null_mut());
        for status in [
            qd_regular_rectangle(0, 1, 1, 1.0, 0.0, null_mut()),
            qd_regular_hexagon(0, 1, 1.0, 0.0, null_mut()),
            qd_regular_center_on(null_mut(), 0, null()),
            qd_regular_bounds(null(), 0, null_mut()),
            qd_regular_mesh(null(), mesh),
            qd_regular_indices(null(), null(), 0, null_mut()),
            qd_regular_coordinates(null(), null(), 0, null_mut()),
            qd_regular_centers(null(), 0, null(), 0, null_mut()),
            qd_regular_neighbors(null(), null(), 0, null_mut()),
            qd_regular_distances(null(), null(), null(), 0, null_mut()),
            qd_regular_cells_at(null(), 0, null(), 0, null_mut()),
            qd_plane_mesh(1.0, 1.0, 2, 2, 0, null_mut()),
            qd_mesh_set_heights(null_mut(), null(), 0),
            qd_mesh_displace(null_mut(), null(), 0),
            qd_mesh_bend(null_mut(), 0, Some(lift), null_mut()),
            qd_mesh_smooth_normals(null_mut()),
            qd_mesh_color_randomly(null_mut(), 0),
            qd_mesh_color_by_heights(null_mut(), null(), 0),
            qd_mesh_dual(null(), mesh),
            qd_mesh_triangulate(null(), mesh),
            qd_mesh_cells_of_triangles(null(), null(), 0, null_mut()),
            qd_mesh_submesh(null(), null(), 0, mesh),
            qd_mesh_outline(null(), null(), 0, null_mut(), 0, &mut 0),
            qd_walls_draw(null_mut(), 1, 1, 0),
            qd_mesh_links(null(), null(), 0, null_mut(), 0, &mut 0),
            qd_mesh_style_defaults(null_mut()),
            qd_mesh_load(null(), mesh),
            qd_mesh_read(null(), 1, mesh),
            qd_mesh_save(null(), null(), null()),
            qd_mesh_encode(null(), null(), 0, &mut null_mut()),
        ] {
            assert_eq!(status, QD_ERROR_INVALID);
        }
    }
    assert!(grid.is_null() && mesh.is_null());
}
