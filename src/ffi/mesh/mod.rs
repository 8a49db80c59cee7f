//! Making and freeing meshes.

mod buffers;
mod engine;
mod materials;
mod steps;

use std::sync::Arc;

pub use {buffers::*, engine::*, materials::*, steps::*};

use super::*;
use crate::{Mesh, Result, memory};

/// Vertices and the cells that they bound. Free it with `qd_mesh_free`.
// The mesh is shared, so that a grid or a map made from it outlives this handle. The two tables are
// what `qd_mesh_trace` gives: for vertices, and for cells.
pub struct qd_mesh(pub(crate) Arc<Mesh>, pub(crate) [Vec<u32>; 2]);

impl qd_mesh {
    /// The mesh to change. Handles made from it earlier keep the mesh as it was.
    pub(crate) fn edit(&mut self) -> Result<&mut Mesh> {
        if Arc::get_mut(&mut self.0).is_none() {
            self.0 = Arc::new(self.0.try_clone()?);
        }
        Ok(Arc::make_mut(&mut self.0))
    }
}

impl From<Mesh> for qd_mesh {
    fn from(mesh: Mesh) -> Self {
        Arc::new(mesh).into()
    }
}

impl From<Arc<Mesh>> for qd_mesh {
    fn from(mesh: Arc<Mesh>) -> Self {
        Self(mesh, Default::default())
    }
}

/// Makes a mesh from copies of these arrays, in the core's axes. `positions` holds xyz for each
/// vertex. Cell `i` has the vertices `corners[cell_offsets[i]]` up to `corners[cell_offsets[i + 1]]`,
/// counter-clockwise, so `cell_offsets` holds `cell_count + 1` numbers; if it is NULL, each cell is a
/// triangle. Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_new(
    positions: *const f32,
    vertex_count: usize,
    corners: *const u32,
    corner_count: usize,
    cell_offsets: *const u32,
    cell_count: usize,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe {
        qd_mesh_new_in(
            QD_AXES_CORE,
            positions,
            vertex_count,
            corners,
            corner_count,
            cell_offsets,
            cell_count,
            out,
        )
    }
}

/// As `qd_mesh_new`, from an engine's buffers: in `axes`, and wound as front faces are there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_new_in(
    axes: qd_axes,
    positions: *const f32,
    vertex_count: usize,
    corners: *const u32,
    corner_count: usize,
    cell_offsets: *const u32,
    cell_count: usize,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe {
        produce(out, || {
            let axes = to_axes(axes)?;
            Mesh::check_size(vertex_count, cell_count, corner_count)?;
            let positions = memory::copy(slice(positions.cast(), vertex_count, "positions")?)?;
            let corners = memory::copy(slice(corners, corner_count, "corners")?)?;
            let mesh = if cell_offsets.is_null() {
                ensure!(
                    corner_count == 3 * cell_count,
                    "{cell_count} triangles need {} corners, not {corner_count}; for other cells, pass cell_offsets",
                    3 * cell_count
                );
                Mesh::from_triangles(positions, corners)
            } else {
                Mesh::new(
                    positions,
                    corners,
                    memory::copy(slice(cell_offsets, cell_count + 1, "cell_offsets")?)?,
                )
            };
            Ok(mesh?.into_core(axes).into())
        })
    }
}

/// A second handle to the same mesh, without its trace. It costs nothing until one of the two is
/// changed, and that leaves the other as it was. Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_copy(mesh: *const qd_mesh, out: *mut *mut qd_mesh) -> qd_status {
    unsafe { produce(out, || Ok(Arc::clone(&borrow(mesh, "mesh")?.0).into())) }
}

/// Frees a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_free(mesh: *mut qd_mesh) {
    unsafe { release(mesh) }
}
