//! Between a mesh's indices and lasting ids.

use bytemuck::{cast, cast_slice};
use glam::DVec3;

use crate::{CellId, Mesh, Result, VertexId, check};

/// A mesh that came from a grid of chunks keeps that grid's ids. Any other is a grid of the one
/// chunk (0, 0), and its indices number its ids.
impl Mesh {
    /// The absolute point that the positions count from: the center of a chunk, a point near a
    /// model that lies far out, or else zero.
    #[inline]
    pub fn origin(&self) -> DVec3 {
        self.origin.at
    }

    /// The id of each cell, if the cells are those of a grid of chunks.
    #[inline]
    pub fn cell_ids(&self) -> Option<&[CellId]> {
        self.ids.cells.get().filter(|_| !self.ids.dual)
    }

    /// The id of each vertex, if the vertices are those of a grid of chunks.
    #[inline]
    pub fn vertex_ids(&self) -> Option<&[VertexId]> {
        self.ids.vertices.get().filter(|_| !self.ids.dual).map(cast_slice)
    }

    /// For the [`dual`](Self::dual) of part of a grid: the grid's vertex that each cell lies round,
    /// and the grid's cell that each vertex lies in.
    pub fn dual_ids(&self) -> (Option<&[VertexId]>, Option<&[CellId]>) {
        match self.ids.dual {
            true => (self.ids.cells.get().map(cast_slice), self.ids.vertices.get()),
            false => (None, None),
        }
    }

    /// The id of the cell with this index.
    #[inline]
    pub fn id_of_cell(&self, cell: u32) -> Result<CellId> {
        check::index("cell", cell, self.cell_count()).map(|()| self.cell_id(cell))
    }

    /// The id of the vertex with this index.
    #[inline]
    pub fn id_of_vertex(&self, vertex: u32) -> Result<VertexId> {
        check::index("vertex", vertex, self.vertex_count()).map(|()| self.vertex_id(vertex))
    }

    /// The index of the cell with this id, if the mesh has it.
    ///
    /// ```
    /// use quadrille::{Chunk, grid::OrganicGrid};
    ///
    /// let grid = OrganicGrid::new(7);
    /// let (mesh, id) = (grid.region(Chunk::ORIGIN, 1)?, grid.cell_at([0.3, 0.1])?);
    /// assert_eq!(mesh.index_of_cell(id)?, mesh.cell_at([0.3, 0.1])?);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    #[inline]
    pub fn index_of_cell(&self, id: CellId) -> Result<Option<u32>> {
        let search = |ids| self.ids.cells.search(ids, id);
        index_of(id, self.cell_ids(), self.cell_count(), search)
    }

    /// The index of the vertex with this id, if the mesh has it.
    #[inline]
    pub fn index_of_vertex(&self, id: VertexId) -> Result<Option<u32>> {
        let search = |ids| self.ids.vertices.search(ids, cast(id));
        index_of(cast(id), self.vertex_ids().map(cast_slice), self.vertex_count(), search)
    }

    /// As [`id_of_cell`](Self::id_of_cell), for an index that is known to be in range.
    #[inline]
    pub(crate) fn cell_id(&self, cell: u32) -> CellId {
        self.cell_ids().map_or(CellId::new(0, 0, cell), |ids| ids[cell as usize])
    }

    #[inline]
    pub(crate) fn vertex_id(&self, vertex: u32) -> VertexId {
        match self.vertex_ids() {
            Some(ids) => ids[vertex as usize],
            None => VertexId::new(0, 0, self.copies(vertex).fold(vertex, u32::min)),
        }
    }
}

#[inline]
fn index_of<'a>(
    id: CellId,
    ids: Option<&'a [CellId]>,
    count: usize,
    search: impl FnOnce(&'a [CellId]) -> Result<Option<u32>>,
) -> Result<Option<u32>> {
    match ids {
        // In a chunk's own mesh, the number in an id is the index.
        Some(ids) if ids.get(id.index as usize) == Some(&id) => Ok(Some(id.index)),
        Some(ids) => search(ids),
        None => {
            Ok(Some(id.index).filter(|&at| id == CellId::new(0, 0, at) && (at as usize) < count))
        }
    }
}
