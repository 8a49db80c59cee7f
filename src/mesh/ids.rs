//! Where a mesh lies, and the lasting names of its cells and vertices.

use glam::DVec3;

use super::submesh::pick;
use super::{Chunk, Id, Mesh};
use crate::{Result, memory};

/// The point that a mesh's positions count from.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Origin {
    pub at: DVec3,
    /// The chunk centered there, if the caller asked for positions counted from it. Files then
    /// hold those positions as they are.
    pub chunk: Option<Chunk>,
}

/// The ids of a mesh that came from a grid.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Ids {
    cells: Option<Vec<Id>>,
    vertices: Option<Vec<Id>>,
}

impl Ids {
    pub fn new(cells: Vec<Id>, vertices: Vec<Id>) -> Self {
        Self { cells: Some(cells), vertices: Some(vertices) }
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            cells: self.cells.as_deref().map(memory::copy).transpose()?,
            vertices: self.vertices.as_deref().map(memory::copy).transpose()?,
        })
    }

    /// Whether there are no ids, so that a step need not trace its cells for them.
    pub fn is_empty(&self) -> bool {
        self.cells.is_none() && self.vertices.is_none()
    }

    /// The ids of a mesh made of these old cells and vertices.
    pub fn pick(&self, cells: &[u32], vertices: &[u32]) -> Result<Self> {
        Ok(Self {
            cells: self.cells.as_deref().map(|ids| pick(ids, cells)).transpose()?,
            vertices: self.vertices.as_deref().map(|ids| pick(ids, vertices)).transpose()?,
        })
    }

    /// The ids of a mesh with the same vertices and other cells.
    pub fn of_vertices(&self) -> Result<Self> {
        Ok(Self { cells: None, vertices: self.vertices.as_deref().map(memory::copy).transpose()? })
    }

    /// The ids of the dual, whose cells lie round the old vertices `hubs`.
    pub fn dual(&self, hubs: &[u32]) -> Result<Self> {
        Ok(Self {
            cells: self.vertices.as_deref().map(|ids| pick(ids, hubs)).transpose()?,
            vertices: self.cells.as_deref().map(memory::copy).transpose()?,
        })
    }

    /// What a file says of the cells and of the vertices, and whether the mesh is a dual, where the
    /// first are the ids of a grid's vertices and the second those of its cells.
    #[cfg(feature = "io")]
    pub fn numbers(&self) -> ([Option<&[Id]>; 2], bool) {
        ([self.cells.as_deref(), self.vertices.as_deref()], false)
    }
}

impl Mesh {
    /// The absolute point that the positions count from: the center of a chunk, a point near a
    /// model that lies far out, or else zero.
    #[inline]
    pub fn origin(&self) -> DVec3 {
        self.origin.at
    }

    /// The id of each cell, if the mesh is part of the infinite grid.
    pub fn cell_ids(&self) -> Option<&[Id]> {
        self.ids.cells.as_deref()
    }

    /// The id of each vertex, if the mesh is part of the infinite grid.
    pub fn vertex_ids(&self) -> Option<&[Id]> {
        self.ids.vertices.as_deref()
    }
}
