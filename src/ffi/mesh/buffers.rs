//! A mesh's own buffers, borrowed, and its measures.

use crate::ffi::*;
use crate::{Mesh, Result};

/// One of a mesh's buffers, or NULL if it has none or is NULL itself.
#[inline]
unsafe fn buffer<'a, T: 'a, C>(
    mesh: *const qd_mesh,
    get: fn(&'a Mesh) -> Option<&'a [T]>,
) -> *const C {
    unsafe { mesh.as_ref() }
        .and_then(|mesh| get(&mesh.0))
        .map_or(std::ptr::null(), |items| items.as_ptr().cast())
}

/// The number of vertices; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_vertex_count(mesh: *const qd_mesh) -> usize {
    unsafe { mesh.as_ref() }.map_or(0, |mesh| mesh.0.vertex_count())
}

/// The number of cells; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_cell_count(mesh: *const qd_mesh) -> usize {
    unsafe { mesh.as_ref() }.map_or(0, |mesh| mesh.0.cell_count())
}

/// The number of corners of all cells; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_corner_count(mesh: *const qd_mesh) -> usize {
    unsafe { mesh.as_ref() }.map_or(0, |mesh| mesh.0.corners().len())
}

/// The number of triangles that the cells are drawn with; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_triangle_count(mesh: *const qd_mesh) -> usize {
    unsafe { mesh.as_ref() }.map_or(0, |mesh| mesh.0.triangle_count())
}

/// The xyz of each vertex in the core's axes, borrowed; NULL for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_positions(mesh: *const qd_mesh) -> *const f32 {
    unsafe { buffer(mesh, |mesh| Some(mesh.positions())) }
}

/// Where each cell starts in `qd_mesh_corners`, and then where the last ends: `cell_count + 1`
/// numbers, borrowed; NULL for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_cell_offsets(mesh: *const qd_mesh) -> *const u32 {
    unsafe { buffer(mesh, |mesh| Some(mesh.cells().offsets())) }
}

/// The vertex of each corner, cell after cell and counter-clockwise, borrowed; NULL for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_corners(mesh: *const qd_mesh) -> *const u32 {
    unsafe { buffer(mesh, |mesh| Some(mesh.corners())) }
}

/// The sRGB color and alpha of each vertex, four bytes each, borrowed; NULL if the mesh has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_colors(mesh: *const qd_mesh) -> *const u8 {
    unsafe { buffer(mesh, Mesh::colors) }
}

/// The unit xyz normal of each vertex in the core's axes, borrowed; NULL if the mesh has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_normals(mesh: *const qd_mesh) -> *const f32 {
    unsafe { buffer(mesh, Mesh::normals) }
}

/// The U and V of each vertex, borrowed; NULL if the mesh has none. V grows up the texture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_uvs(mesh: *const qd_mesh) -> *const f32 {
    unsafe { buffer(mesh, Mesh::uvs) }
}

/// The id of each cell of a mesh that came from a grid of chunks, borrowed. For any other mesh it is
/// NULL, and cell `i` has the id (0, 0, `i`).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_cell_ids(mesh: *const qd_mesh) -> *const qd_cell {
    unsafe { buffer(mesh, Mesh::cell_ids) }
}

/// As `qd_mesh_cell_ids`, for vertices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_vertex_ids(mesh: *const qd_mesh) -> *const qd_vertex {
    unsafe { buffer(mesh, Mesh::vertex_ids) }
}

/// For the dual of part of a grid: the grid's vertex that each cell lies round, and the grid's cell
/// that each vertex lies in. Both are borrowed, and NULL for any other mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_dual_ids(
    mesh: *const qd_mesh,
    of_cells: *mut *const qd_vertex,
    of_vertices: *mut *const qd_cell,
) -> qd_status {
    guard(|| unsafe {
        borrow(mesh, "mesh")?;
        let (of_cells, of_vertices) =
            (output(of_cells, "of_cells")?, output(of_vertices, "of_vertices")?);
        of_cells.write(buffer(mesh, |mesh| mesh.dual_ids().0));
        of_vertices.write(buffer(mesh, |mesh| mesh.dual_ids().1));
        Ok(())
    })
}

unsafe fn indices_of<I: Copy>(
    mesh: *const qd_mesh,
    (ids, count): (*const I, usize),
    indices: *mut u32,
    find: impl Fn(&Mesh, I) -> Result<Option<u32>>,
) -> qd_status {
    guard(|| unsafe {
        let (mesh, ids) = (&borrow(mesh, "mesh")?.0, slice(ids, count, "the array of ids")?);
        let mut pairs = slice_mut(indices, count, "indices")?.iter_mut().zip(ids);
        pairs.try_for_each(|(index, &id)| {
            find(mesh, id).map(|found| *index = found.unwrap_or(QD_NONE))
        })
    })
}

/// Writes the index in the mesh of each of `count` cells, or `QD_NONE` if it has no such cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_cell_indices(
    mesh: *const qd_mesh,
    cells: *const qd_cell,
    count: usize,
    indices: *mut u32,
) -> qd_status {
    unsafe { indices_of(mesh, (cells.cast(), count), indices, Mesh::index_of_cell) }
}

/// As `qd_mesh_cell_indices`, for vertices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_vertex_indices(
    mesh: *const qd_mesh,
    vertices: *const qd_vertex,
    count: usize,
    indices: *mut u32,
) -> qd_status {
    unsafe { indices_of(mesh, (vertices.cast(), count), indices, Mesh::index_of_vertex) }
}

/// The index buffer: three vertices for each of `*triangle_count` triangles, counter-clockwise and
/// cell after cell, borrowed. It is built on first use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_triangles(
    mesh: *const qd_mesh,
    indices: *mut *const u32,
    triangle_count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        clear(indices.cast::<*mut u32>());
        let (indices, count) =
            (output(indices, "indices")?, output(triangle_count, "triangle_count")?);
        let triangles = borrow(mesh, "mesh")?.0.triangles()?;
        indices.write(triangles.as_ptr().cast());
        count.write(triangles.len());
        Ok(())
    })
}

/// The cells that share an edge with cell `i` are `neighbors[offsets[i]]` up to
/// `neighbors[offsets[i + 1]]`, once each. Both arrays are borrowed, and built on first use. It is
/// refused if more than 32 cells share one edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_adjacency(
    mesh: *const qd_mesh,
    offsets: *mut *const u32,
    neighbors: *mut *const u32,
) -> qd_status {
    guard(|| unsafe {
        clear(offsets.cast::<*mut u32>());
        clear(neighbors.cast::<*mut u32>());
        let (offsets, neighbors) = (output(offsets, "offsets")?, output(neighbors, "neighbors")?);
        let adjacency = borrow(mesh, "mesh")?.0.adjacency()?;
        offsets.write(adjacency.offsets().as_ptr());
        neighbors.write(adjacency.items().as_ptr());
        Ok(())
    })
}

/// For each corner, the matching corner across the edge that starts there, or `QD_NONE` on the
/// border. `*out` is borrowed, and built on first use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_across(mesh: *const qd_mesh, out: *mut *const u32) -> qd_status {
    unsafe {
        clear(out.cast::<*mut u32>());
        answer(out, || Ok(borrow(mesh, "mesh")?.0.across()?.as_ptr()))
    }
}

/// The area of all cells, each measured in its own plane.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_area(mesh: *const qd_mesh, out: *mut f64) -> qd_status {
    unsafe { answer(out, || Ok(borrow(mesh, "mesh")?.0.area())) }
}

/// The number of edges that only one cell uses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_border_edge_count(
    mesh: *const qd_mesh,
    out: *mut usize,
) -> qd_status {
    unsafe { answer(out, || borrow(mesh, "mesh")?.0.border_edge_count()) }
}
