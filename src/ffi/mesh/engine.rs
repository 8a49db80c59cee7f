//! A mesh's vertices and cells in an engine's axes.

use glam::{Vec2, Vec3};

use crate::ffi::*;
use crate::mesh::EngineBuffers;
use crate::{Result, check, memory};

/// Fills an engine's buffers, in its axes and winding. Each array may be NULL. For each of
/// `vertex_count` vertices, `positions` takes `dimensions` numbers (3, or 2 for a 2D engine),
/// `normals` 3, `uvs` 2 and `colors` 4 bytes; `indices` takes 3 for each of `triangle_count`
/// triangles. The counts are the mesh's own. A mesh without normals gives smooth ones, without UVs
/// each vertex's place on the ground, and without colors white. To keep seams and to draw each
/// material, fill from the mesh that `qd_mesh_split_for_drawing` gives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_fill(
    mesh: *const qd_mesh,
    axes: qd_axes,
    dimensions: u32,
    positions: *mut f32,
    normals: *mut f32,
    uvs: *mut f32,
    colors: *mut u8,
    vertex_count: usize,
    indices: *mut u32,
    triangle_count: usize,
) -> qd_status {
    unsafe fn wanted<'a, C, T>(
        array: *mut C,
        count: usize,
        name: &str,
    ) -> Result<Option<&'a mut [T]>> {
        (!array.is_null()).then(|| unsafe { slice_mut(array.cast(), count, name) }).transpose()
    }
    guard(|| unsafe {
        let mut buffers = EngineBuffers {
            normals: wanted(normals, vertex_count, "normals")?,
            uvs: wanted(uvs, vertex_count, "uvs")?,
            colors: wanted(colors, vertex_count, "colors")?,
            triangles: wanted(indices, triangle_count, "indices")?,
            ..Default::default()
        };
        match dimensions {
            2 => buffers.positions_2d = wanted(positions, vertex_count, "positions")?,
            3 => buffers.positions = wanted(positions, vertex_count, "positions")?,
            _ => return Err(invalid!("dimensions is {dimensions}; it must be 2 or 3")),
        }
        borrow(mesh, "mesh")?.0.fill(to_axes(axes)?, buffers)
    })
}

/// Writes the xyz center of each of `count` cells: the mean of its corners. If `cells` is NULL,
/// `count` is the number of cells in the mesh, and it is all of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_centers(
    mesh: *const qd_mesh,
    axes: qd_axes,
    cells: *const u32,
    count: usize,
    centers: *mut f32,
) -> qd_status {
    guard(|| unsafe {
        let (mesh, axes) = (&borrow(mesh, "mesh")?.0, to_axes(axes)?);
        let centers = slice_mut(centers.cast::<Vec3>(), count, "centers")?;
        let write =
            |(slot, cell): (&mut Vec3, u32)| mesh.center(cell).map(|at| *slot = axes.from_core(at));
        if cells.is_null() && count > 0 {
            check::one_each("centers", count, "cell", mesh.cell_count())?;
            centers.iter_mut().zip(0..).try_for_each(write)
        } else {
            let cells = slice(cells, count, "cells")?;
            cells.iter().max().map(|&most| mesh.center(most)).transpose()?;
            centers.iter_mut().zip(cells.iter().copied()).try_for_each(write)
        }
    })
}

/// Writes six numbers: the least and then the greatest xyz of the vertices, or zeros if there are none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_bounds(
    mesh: *const qd_mesh,
    axes: qd_axes,
    out: *mut f32,
) -> qd_status {
    unsafe {
        answer(out.cast(), || {
            let (axes, (low, high)) =
                (to_axes(axes)?, borrow(mesh, "mesh")?.0.bounds().unwrap_or_default());
            let [a, b]: [Vec3; 2] = [low, high].map(|corner| axes.from_core(corner));
            Ok([a.min(b), a.max(b)])
        })
    }
}

unsafe fn vectors(axes: qd_axes, xyz: *const f32, count: usize, name: &str) -> Result<Vec<Vec3>> {
    let (axes, vectors) = (to_axes(axes)?, unsafe { slice(xyz.cast::<Vec3>(), count, name) }?);
    memory::collect(vectors.iter().map(|&vector| axes.to_core(vector)))
}

/// Moves every vertex to the xyz given for it. Normals that the mesh had are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_set_positions(
    mesh: *mut qd_mesh,
    axes: qd_axes,
    positions: *const f32,
    vertex_count: usize,
) -> qd_status {
    guard(|| unsafe {
        let mesh = borrow_mut(mesh, "mesh")?.edit()?;
        mesh.set_positions(vectors(axes, positions, vertex_count, "positions")?)
    })
}

/// Gives each vertex an xyz normal, which is scaled to length 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_set_normals(
    mesh: *mut qd_mesh,
    axes: qd_axes,
    normals: *const f32,
    vertex_count: usize,
) -> qd_status {
    guard(|| unsafe {
        let mesh = borrow_mut(mesh, "mesh")?.edit()?;
        mesh.set_normals(vectors(axes, normals, vertex_count, "normals")?)
    })
}

/// Gives each vertex a U and a V. V grows down the texture in glTF's and Godot's axes, and otherwise up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_set_uvs(
    mesh: *mut qd_mesh,
    axes: qd_axes,
    uvs: *const f32,
    vertex_count: usize,
) -> qd_status {
    guard(|| unsafe {
        let (axes, uvs) = (to_axes(axes)?, slice(uvs.cast::<Vec2>(), vertex_count, "uvs")?);
        borrow_mut(mesh, "mesh")?
            .edit()?
            .set_uvs(memory::collect(uvs.iter().map(|&uv| axes.uv(uv)))?)
    })
}

/// Gives each vertex four bytes: an sRGB color and its alpha.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_set_colors(
    mesh: *mut qd_mesh,
    colors: *const u8,
    vertex_count: usize,
) -> qd_status {
    guard(|| unsafe {
        let mesh = borrow_mut(mesh, "mesh")?.edit()?;
        mesh.set_colors(memory::copy(slice(colors.cast(), vertex_count, "colors")?)?)
    })
}

/// Writes the absolute xyz point that the mesh's positions count from: the center of a chunk, a point
/// near a model that lies far out, or else zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_origin(
    mesh: *const qd_mesh,
    axes: qd_axes,
    point: *mut f64,
) -> qd_status {
    unsafe {
        answer(point.cast(), || Ok(to_axes(axes)?.from_core(borrow(mesh, "mesh")?.0.origin())))
    }
}
