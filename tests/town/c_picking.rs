//! Picking through the C ABI.
#![allow(unsafe_code)]

use std::ptr::{null, null_mut};

use bytemuck::{Zeroable, cast, cast_slice};
use quadrille::Axes;
use quadrille::ffi::*;
use quadrille::query::{Crossing, Ray};

use super::support::c::{failed, made, ok, to_c, written};
use super::*;

pub const AXES: [(qd_axes, Axes); 4] = [
    (QD_AXES_CORE, Axes::Core),
    (QD_AXES_GODOT, Axes::Godot),
    (QD_AXES_UNITY, Axes::Unity),
    (QD_AXES_GODOT_2D, Axes::Godot2d),
];

/// A list, asked for by its length first. With half the room, it must give the first half.
#[track_caller]
pub fn listed<T: Zeroable + Clone + PartialEq>(
    call: impl Fn(*mut T, usize, *mut usize) -> qd_status,
) -> Vec<T> {
    let count = written(|count| call(null_mut(), 0, count));
    let [half, all] = [count / 2, count].map(|room| {
        let mut items = vec![T::zeroed(); room];
        assert_eq!(written(|count| call(items.as_mut_ptr(), room, count)), count);
        items
    });
    assert!(count > 1 && all.starts_with(&half));
    failed(call(null_mut(), 1, &mut 0), "NULL");
    failed(call(null_mut(), 0, null_mut()), "NULL");
    all
}

pub fn c_ray(axes: Axes, ray: Ray) -> qd_ray {
    let [origin, direction] = [ray.origin, ray.direction].map(|core| axes.from_core(core).into());
    qd_ray { origin, direction, max_distance: ray.max_distance }
}

fn c_crossing<I>(crossing: &Crossing<I>, cell: CellId) -> qd_crossing {
    qd_crossing { cell: cast(cell), padding: 0, enter: crossing.enter, exit: crossing.exit }
}

#[test]
fn picking_on_a_mesh_is_that_of_rust_in_any_axes() {
    let mut mesh = organic(1, 0);
    mesh.set_heights_with(|at| at.x * at.y).unwrap();
    let handle = to_c(&mesh);
    let (grid, a, b) = (
        made(|out| unsafe { qd_mesh_grid(handle, out) }),
        vec3(0.25, -1.0, 3.0),
        vec3(-0.75, 0.5, -2.0),
    );
    let (flat_a, flat_b, ray) = (a.truncate(), b.truncate(), Ray::new(a, b - a));
    let (mut cells, mut crossings) = (Vec::new(), Vec::new());
    for (code, axes) in AXES {
        let points = [a, b, a * 9.0].map(|at| axes.from_core(at.to_array()));
        let (wide, mut found) = (points.map(|at| at.map(f64::from)), [0; 3]);
        let (a, b) = (wide.as_ptr().cast(), wide[1].as_ptr());
        unsafe {
            ok(qd_mesh_cells_at(handle, code, points.as_ptr().cast(), 3, found.as_mut_ptr()));
            let index = |at| mesh.cell_at(at).unwrap().unwrap();
            assert_eq!(found, [index(flat_a), index(flat_b), QD_NONE]);
            let vertices: [qd_vertex; 3] =
                written(|out: *mut [_; 3]| qd_grid_vertices_at(grid, code, 0, 0, a, 3, out.cast()));
            ok(qd_mesh_vertex_indices(handle, vertices.as_ptr(), 3, found.as_mut_ptr()));
            let indices = |ids: Vec<qd_cell>| {
                let mut all = vec![0; ids.len()];
                ok(qd_mesh_cell_indices(handle, ids.as_ptr(), ids.len(), all.as_mut_ptr()));
                all
            };
            let vertex = |at| mesh.vertex_at(at).unwrap().unwrap();
            assert_eq!(found, [vertex(flat_a), vertex(flat_b), QD_NONE]);
            mesh.cells_in_box(flat_a, flat_b, &mut cells).unwrap();
            assert_eq!(
                indices(listed(|to, room, count| qd_grid_cells_in_box(
                    grid, code, 0, 0, a, b, to, room, count
                ))),
                cells
            );
            mesh.cells_in_circle(flat_a, 0.5, &mut cells).unwrap();
            assert_eq!(
                indices(listed(|to, room, count| qd_grid_cells_in_circle(
                    grid, code, 0, 0, a, 0.5, to, room, count
                ))),
                cells
            );
            mesh.cells_along(flat_a, flat_b, &mut crossings).unwrap();
            let along = listed(|to, room, count| {
                qd_grid_cells_along(grid, code, 0, 0, a, b, to, room, count)
            });
            assert!(
                along
                    .into_iter()
                    .eq(crossings.iter().map(|at| c_crossing(at, CellId::new(0, 0, at.cell))))
            );
            let rays = [ray, Ray { max_distance: 0.1, ..ray }].map(|ray| c_ray(axes, ray));
            let (hit, mut hits) = (mesh.raycast(ray).unwrap().unwrap(), [qd_hit::default(); 2]);
            ok(qd_grid_raycast(grid, code, 0, 0, rays.as_ptr(), 2, hits.as_mut_ptr()));
            let [point, normal] =
                [hit.point, hit.normal.into()].map(|core| axes.from_core(core).into());
            let expected = qd_hit {
                found: 1,
                cell: cast(cell(hit.cell)),
                distance: hit.distance,
                point,
                normal,
            };
            assert_eq!(hits, [expected, qd_hit::default()]);
        }
    }
    unsafe { qd_mesh_free(handle) };
    unsafe { qd_grid_free(grid) };
}

#[test]
fn picking_on_the_grid_is_that_of_rust_in_any_axes_from_any_origin() {
    let (grid, handle) =
        (OrganicGrid::new(2), made(|out| unsafe { qd_organic_new(2, null(), out) }));
    let (mut cells, mut crossings) = (Vec::new(), Vec::new());
    for ((code, axes), place @ Chunk { q, r }) in AXES.into_iter().zip(PLACES) {
        let (local, center) =
            ([DVec3::new(1.25, -2.0, 3.0), DVec3::new(-0.75, 0.5, -2.0)], grid.chunk_center(place));
        let [flat_a, flat_b] = local.map(|at| at.truncate() + center);
        let points = local.map(|at| axes.from_core(at.to_array()));
        let (a, b, mut found) =
            (points.as_ptr().cast(), points[1].as_ptr(), [CellId::default(); 2]);
        unsafe {
            ok(qd_grid_cells_at(handle, code, q, r, a, 2, found.as_mut_ptr().cast()));
            assert_eq!(found, [flat_a, flat_b].map(|at| grid.cell_at(at).unwrap()));
            ok(qd_grid_vertices_at(handle, code, q, r, a, 2, found.as_mut_ptr().cast()));
            assert_eq!(found, [flat_a, flat_b].map(|at| cast(grid.vertex_at(at).unwrap())));
            grid.cells_in_box(flat_a, flat_b, &mut cells).unwrap();
            let ids = listed(|to, room, count| {
                qd_grid_cells_in_box(handle, code, q, r, a, b, to, room, count)
            });
            assert_eq!(ids, cast_slice(&cells));
            grid.cells_in_circle(flat_a, 1.5, &mut cells).unwrap();
            let ids = listed(|to, room, count| {
                qd_grid_cells_in_circle(handle, code, q, r, a, 1.5, to, room, count)
            });
            assert_eq!(ids, cast_slice(&cells));
            grid.cells_along(flat_a, flat_b, &mut crossings).unwrap();
            let along = listed(|to, room, count| {
                qd_grid_cells_along(handle, code, q, r, a, b, to, room, count)
            });
            assert!(along.into_iter().eq(crossings.iter().map(|at| c_crossing(at, at.cell))));
            let ray = c_ray(axes, Ray::new(local[0], DVec3::NEG_Z));
            let hit = written(|hit| qd_grid_raycast(handle, code, q, r, &ray, 1, hit));
            assert_eq!(
                (hit.found, hit.cell, hit.distance),
                (1, cast(grid.cell_at(flat_a).unwrap()), 3.0)
            );
            assert!(axes.to_core(DVec3::from(hit.point)).distance(local[0].with_z(0.0)) < BLUR);
        }
    }
    unsafe { qd_grid_free(handle) };
}

#[test]
fn bad_arguments_are_refused() {
    unsafe {
        let (mesh, grid) = (to_c(&squares(2)), made(|out| qd_organic_new(2, null(), out)));
        let (point, nan, far) = ([0.5f32; 3].as_ptr(), [f32::NAN; 3].as_ptr(), [1e30; 3].as_ptr());
        let (cell, id, hit, count) =
            (&mut 7, &mut qd_cell::default(), &mut qd_hit::default(), &mut 0);
        ok(qd_mesh_cells_at(mesh, 0, null(), 0, null_mut()));
        ok(qd_grid_raycast(grid, 0, 0, 0, null(), 0, null_mut()));
        failed(qd_mesh_cells_at(null(), 0, point, 1, cell), "mesh is NULL");
        failed(qd_mesh_cells_at(mesh, 6, point, 1, cell), "axes 6");
        failed(qd_mesh_cells_at(mesh, 0, nan, 1, cell), "NaN");
        failed(qd_mesh_cells_at(mesh, 0, point, usize::MAX, cell), "limit");
        failed(qd_mesh_cells_at(mesh, 0, null(), 1, cell), "points is NULL");
        failed(qd_mesh_cells_at(mesh, 0, point, 1, null_mut()), "NULL");
        failed(qd_grid_cells_in_box(grid, 0, 0, 0, far, null(), id, 1, count), "b is NULL");
        failed(qd_grid_raycast(grid, 0, 0, 0, &qd_ray::default(), 1, hit), "direction is zero");
        failed(qd_grid_cells_at(null(), 0, 0, 0, far, 1, id), "grid is NULL");
        failed(qd_grid_cells_at(grid, 0, 0, 0, far, 1, id), "past the end");
        failed(
            qd_grid_vertices_at(
                grid,
                0,
                i32::MAX,
                i32::MIN,
                [0.0; 3].as_ptr(),
                1,
                &mut qd_vertex::default(),
            ),
            "past the end",
        );
        failed(qd_grid_cells_in_box(grid, 0, 0, 0, far, [0.0; 3].as_ptr(), id, 1, count), "limit");
        failed(qd_grid_cells_in_circle(grid, 0, 0, 0, far, f64::NAN, id, 1, count), "the radius");
        failed(
            qd_grid_cells_along(grid, 0, 0, 0, null(), far, null_mut(), 0, count),
            "start is NULL",
        );
        failed(qd_grid_raycast(grid, 0, 0, 0, null(), 1, hit), "rays is NULL");
        assert_eq!((*cell, *count), (7, 0));
        qd_mesh_free(mesh);
        qd_grid_free(grid);
    }
}
