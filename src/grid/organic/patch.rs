//! One finished chunk, and the queries by id that it answers.

use std::sync::Arc;

use glam::DVec2;

use super::OrganicGrid;
use super::join::count_ids;
use crate::mesh::spatial::Spatial;
use crate::{Chunk, Id, Mesh, NONE, Result, memory};

/// One relaxed chunk of the infinite grid, as the cache keeps it.
#[derive(Debug)]
pub struct Patch {
    chunk: Chunk,
    mesh: Arc<Mesh>,
    /// For each corner, the cell across the edge that starts there.
    neighbors: Vec<Id>,
    /// For each vertex, a cell that uses it.
    first_cells: Vec<u32>,
}

impl Patch {
    pub(super) fn new(
        chunk: Chunk,
        mut mesh: Mesh,
        vertex_ids: Vec<Id>,
        neighbors: Vec<Id>,
    ) -> Result<Self> {
        let mut cell_ids = memory::zeroed(mesh.cell_count())?;
        count_ids(chunk, 0, &mut cell_ids);
        mesh.ids = crate::mesh::Ids::new(cell_ids, vertex_ids);
        let mut first_cells = memory::filled(mesh.vertex_count(), NONE)?;
        for (vertices, cell) in mesh.cells.iter().zip(0..) {
            vertices.iter().for_each(|&vertex| first_cells[vertex as usize] = cell);
        }
        Ok(Self { chunk, mesh: Arc::new(mesh), neighbors, first_cells })
    }

    /// The chunk.
    #[inline]
    pub fn chunk(&self) -> Chunk {
        self.chunk
    }

    /// Its mesh, counted from its center. Cell `i` has the index `i` in its id.
    #[inline]
    pub fn mesh(&self) -> &Arc<Mesh> {
        &self.mesh
    }

    /// The cell across each edge of a cell, in other chunks too. It panics if there is no such cell.
    #[inline]
    pub fn neighbors(&self, cell: u32) -> &[Id] {
        &self.neighbors[self.mesh.cells.range(cell)]
    }

    /// The id of each vertex of the mesh.
    #[inline]
    pub fn vertex_ids(&self) -> &[Id] {
        self.mesh.vertex_ids().unwrap_or_default()
    }

    /// Its size once all that a mesh builds on first use is built.
    pub(super) fn most_bytes(&self) -> usize {
        let (vertices, cells, corners) =
            (self.mesh.vertex_count(), self.mesh.cell_count(), self.mesh.corners().len());
        let own = size_of::<Self>() + size_of::<Mesh>() + 28 * vertices + 16 * cells + 16 * corners;
        let (triangles, across, adjacency) =
            (12 * (corners - 2 * cells), 4 * corners, 4 * (cells + corners));
        own + triangles + across + adjacency + Spatial::most_bytes(&self.mesh)
    }
}

/// Queries by id. Positions are absolute.
impl OrganicGrid {
    /// The patch that holds a cell, or an error if there is no such cell.
    #[inline]
    pub fn patch_of_cell(&self, cell: Id) -> Result<Arc<Patch>> {
        let patch = self.patch(cell.chunk)?;
        let count = patch.mesh.cell_count();
        ensure!(
            (cell.index as usize) < count,
            "there is no cell {cell}; its chunk has {count} cells with this seed and these options"
        );
        Ok(patch)
    }

    /// The patch that owns a vertex, where the vertex's index is its number in the mesh; or an error
    /// if there is no such vertex.
    #[inline]
    pub fn patch_of_vertex(&self, vertex: Id) -> Result<Arc<Patch>> {
        let patch = self.patch(vertex.chunk)?;
        let index = vertex.index as usize;
        ensure!(
            patch.vertex_ids().get(index) == Some(&vertex) && patch.first_cells[index] != NONE,
            "there is no vertex {vertex} with this seed and these options"
        );
        Ok(patch)
    }

    /// The center of a cell: the mean of its corners.
    pub fn cell_center(&self, cell: Id) -> Result<DVec2> {
        let local = self.patch_of_cell(cell)?.mesh.center(cell.index)?;
        Ok(self.chunk_center(cell.chunk) + local.truncate().as_dvec2())
    }

    /// The positions of a cell's corners, counter-clockwise.
    pub fn cell_corners(&self, cell: Id) -> Result<impl ExactSizeIterator<Item = DVec2> + use<>> {
        let center = self.chunk_center(cell.chunk);
        self.each_corner(cell, move |patch, corner| {
            center
                + patch.mesh.positions[patch.mesh.corners()[corner] as usize].truncate().as_dvec2()
        })
    }

    /// The vertices at a cell's corners.
    pub fn cell_vertices(&self, cell: Id) -> Result<impl ExactSizeIterator<Item = Id> + use<>> {
        self.each_corner(cell, |patch, corner| {
            patch.vertex_ids()[patch.mesh.corners()[corner] as usize]
        })
    }

    /// The cell across each of a cell's edges, from the edge that starts at its first corner on.
    pub fn cell_neighbors(&self, cell: Id) -> Result<impl ExactSizeIterator<Item = Id> + use<>> {
        self.each_corner(cell, |patch, corner| patch.neighbors[corner])
    }

    fn each_corner<T, F: Fn(&Patch, usize) -> T>(
        &self,
        cell: Id,
        read: F,
    ) -> Result<impl ExactSizeIterator<Item = T> + use<T, F>> {
        let patch = self.patch_of_cell(cell)?;
        Ok(patch.mesh.cells.range(cell.index).map(move |corner| read(&patch, corner)))
    }

    /// The position of a vertex.
    pub fn vertex_position(&self, vertex: Id) -> Result<DVec2> {
        let local = self.patch_of_vertex(vertex)?.mesh.positions[vertex.index as usize];
        Ok(self.chunk_center(vertex.chunk) + local.truncate().as_dvec2())
    }

    /// The cells round a vertex, counter-clockwise.
    pub fn vertex_cells(&self, vertex: Id) -> Result<Vec<Id>> {
        let mut cells = Vec::new();
        self.for_each_vertex_cell(vertex, |cell| cells.push(cell)).map(|()| cells)
    }

    /// As [`vertex_cells`](Self::vertex_cells), without allocating.
    pub fn for_each_vertex_cell(&self, vertex: Id, mut visit: impl FnMut(Id)) -> Result<()> {
        let mut patch = self.patch_of_vertex(vertex)?;
        let first = Id { chunk: vertex.chunk, index: patch.first_cells[vertex.index as usize] };
        let (mut cell, mut left) = (first, patch.mesh.cell_count());
        loop {
            visit(cell);
            let vertices = patch.mesh.cells.of(cell.index);
            let corner =
                vertices.iter().position(|&other| patch.vertex_ids()[other as usize] == vertex);
            // Only a user's chunks can fail here, and only by changing from call to call.
            let Some(corner) = corner.filter(|_| left > 0) else {
                return Err(invalid!(
                    "the cells round vertex {vertex} do not close; a chunk's function must give the same mesh each time"
                ));
            };
            (cell, left) = (
                patch.neighbors(cell.index)[(corner + vertices.len() - 1) % vertices.len()],
                left - 1,
            );
            if cell == first {
                return Ok(());
            }
            if cell.chunk != patch.chunk {
                patch = self.patch_of_cell(cell)?;
                left =
                    if cell.chunk == vertex.chunk { left } else { left + patch.mesh.cell_count() };
            }
        }
    }
}
