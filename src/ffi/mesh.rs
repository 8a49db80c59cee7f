//! Meshes and their buffers.

use std::sync::Arc;

use super::*;
use crate::{Mesh, Result};

/// Vertices and the cells that they bound. Free it with `qd_mesh_free`.
// Shared, so that a handle made from a mesh outlives the mesh's own.
pub struct qd_mesh(pub(crate) Arc<Mesh>);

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
        Self(Arc::new(mesh))
    }
}

/// Frees a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_free(mesh: *mut qd_mesh) {
    unsafe { release(mesh) }
}
