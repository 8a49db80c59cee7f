//! Steps on any mesh: heights, bending, colors, dual, triangles, parts, outlines and walls.

use std::ffi::c_void;

use super::*;
use crate::mesh::{draw_walls, open_links};
use crate::{check, memory};

/// Sets how far above the ground each vertex is, and gives the mesh smooth normals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_set_heights(
    mesh: *mut qd_mesh,
    heights: *const f32,
    vertex_count: usize,
) -> qd_status {
    guard(|| unsafe {
        borrow_mut(mesh, "mesh")?.edit()?.set_heights(slice(heights, vertex_count, "heights")?)
    })
}

/// Moves each vertex along its smooth normal, and gives the mesh new normals: heights for a mesh that
/// is already bent. A seam stays closed if both its sides get the same heights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_displace(
    mesh: *mut qd_mesh,
    heights: *const f32,
    vertex_count: usize,
) -> qd_status {
    guard(|| unsafe {
        borrow_mut(mesh, "mesh")?.edit()?.displace(slice(heights, vertex_count, "heights")?)
    })
}

/// Changes `count` xyz points in place and returns `QD_OK`; any other status fails the call. It may
/// not throw, nor use the mesh that is being bent.
pub type qd_bend_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, points: *mut f32, count: usize) -> qd_status>;

/// Moves the vertices as `bend` says, and gives the mesh smooth normals. `bend` is called once, on
/// this thread, with `user` and a copy of all positions in `axes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_bend(
    mesh: *mut qd_mesh,
    axes: qd_axes,
    bend: qd_bend_fn,
    user: *mut c_void,
) -> qd_status {
    guard(|| unsafe {
        let (mesh, axes) = (borrow_mut(mesh, "mesh")?, to_axes(axes)?);
        let bend = bend.ok_or_else(|| invalid!("bend is NULL; pass a function"))?;
        let mut points = memory::collect(mesh.0.positions().iter().map(|&at| axes.from_core(at)))?;
        called("bend", bend(user, points.as_mut_ptr().cast(), points.len()))?;
        points.iter_mut().for_each(|at| *at = axes.to_core(*at));
        mesh.edit()?.reshape(points)
    })
}

/// Gives each vertex the mean normal of its cells, weighted by their areas. Border vertices at one
/// point share a normal, so a seam does not show.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_smooth_normals(mesh: *mut qd_mesh) -> qd_status {
    guard(|| unsafe { borrow_mut(mesh, "mesh")?.edit()?.smooth_normals() })
}

/// Gives each vertex a random color. Vertices at one point get the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_color_randomly(mesh: *mut qd_mesh, seed: u64) -> qd_status {
    guard(|| unsafe { borrow_mut(mesh, "mesh")?.edit()?.color_randomly(seed) })
}

/// Colors each vertex as a relief map does, from water at the least of `heights` to snow at the
/// greatest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_color_by_heights(
    mesh: *mut qd_mesh,
    heights: *const f32,
    vertex_count: usize,
) -> qd_status {
    guard(|| unsafe {
        borrow_mut(mesh, "mesh")?.edit()?.color_by_heights(slice(heights, vertex_count, "heights")?)
    })
}

/// Makes the dual: vertex `i` lies in old cell `i`, and there is a cell round each inner vertex. The
/// trace has the old cell of each vertex and the old vertex of each cell; for their ids, see
/// `qd_mesh_dual_ids`. It is refused if more than two cells share an edge. Free `*out` with
/// `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_dual(mesh: *const qd_mesh, out: *mut *mut qd_mesh) -> qd_status {
    unsafe { produce(out, || Ok(borrow(mesh, "mesh")?.0.dual_traced()?.into())) }
}

/// Makes a mesh with the same vertices, whose cells are the triangles of `qd_mesh_triangles`. The
/// trace has the old cell of each triangle. Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_triangulate(
    mesh: *const qd_mesh,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe { produce(out, || Ok(borrow(mesh, "mesh")?.0.triangulate_traced()?.into())) }
}

/// The cell that each of `count` triangles of `qd_mesh_triangles` draws, such as those that an
/// engine's raycasts hit. `cells` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_cells_of_triangles(
    mesh: *const qd_mesh,
    triangles: *const u32,
    count: usize,
    cells: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let (mesh, triangles) = (&borrow(mesh, "mesh")?.0, slice(triangles, count, "triangles")?);
        triangles.iter().max().map(|&most| mesh.cell_of_triangle(most)).transpose()?;
        for (cell, &triangle) in slice_mut(cells, count, "cells")?.iter_mut().zip(triangles) {
            *cell = mesh.cell_of_triangle(triangle)?;
        }
        Ok(())
    })
}

/// Makes a mesh of `count` chosen cells, in that order; one that is listed twice counts once. The trace
/// has the old index of each vertex and of each cell. Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_submesh(
    mesh: *const qd_mesh,
    cells: *const u32,
    count: usize,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe {
        produce(out, || {
            Ok(borrow(mesh, "mesh")?.0.submesh_traced(slice(cells, count, "cells")?)?.into())
        })
    }
}

/// The outline of `cell_count` chosen cells; that of all cells is the mesh's border. Each loop lists
/// its vertices once, and then `QD_NONE`. Seen from the front, outer loops run counter-clockwise and
/// holes clockwise. It writes at most `capacity` numbers to `vertices`, and how many there are to
/// `*count`. Twice the corners of the cells are always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_outline(
    mesh: *const qd_mesh,
    cells: *const u32,
    cell_count: usize,
    vertices: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let loops = borrow(mesh, "mesh")?.0.outline(slice(cells, cell_count, "cells")?)?;
        let all = loops.iter().flat_map(|ring| ring.iter().copied().chain([QD_NONE]));
        give(all, vertices, capacity, count)
    })
}

/// Walls are the caller's own array, with a byte for each cell that is 0 if the cell is open. This
/// sets a random one to 1, `draws` times; a cell may be drawn twice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_walls_draw(
    walls: *mut u8,
    cell_count: usize,
    draws: usize,
    seed: u64,
) -> qd_status {
    guard(|| draw_walls(unsafe { slice_mut(walls, cell_count, "walls") }?, 1, draws, seed))
}

/// Each pair of open cells that share an edge, once: two indices for each link, the lesser first.
/// `walls` has a byte for each cell that is 0 if it is open; with a `cell_count` of 0, all are. It
/// writes at most `capacity` links to `links`, which has room for `2 * capacity` numbers, and how many
/// there are to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_links(
    mesh: *const qd_mesh,
    walls: *const u8,
    cell_count: usize,
    links: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let (mesh, walls) = (&borrow(mesh, "mesh")?.0, slice(walls, cell_count, "walls")?);
        if cell_count > 0 {
            check::one_each("walls", cell_count, "cell", mesh.cell_count())?;
        }
        let is_wall = |cell: u32| walls.get(cell as usize).is_some_and(|&wall| wall != 0);
        give(open_links(mesh, is_wall)?, links.cast(), capacity, count)
    })
}
