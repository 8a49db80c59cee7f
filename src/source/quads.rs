//! The buffers of a region of quads, which its chunks fill on all threads.

use glam::Vec3;

use crate::memory::{take, zeroed_by_all};
use crate::mesh::Ids;
use crate::{CellId, Csr, Mesh, Result, VertexId};

/// A mesh with ids and adjacency, while it is written.
pub struct Quads {
    positions: Vec<Vec3>,
    vertex_ids: Vec<VertexId>,
    cell_ids: Vec<CellId>,
    cells: Csr,
    adjacency: Csr,
}

/// The part of those buffers that some chunks fill, but for the positions.
pub struct Share<'a> {
    pub vertex_ids: &'a mut [VertexId],
    pub cell_ids: &'a mut [CellId],
    pub quads: &'a mut [[u32; 4]],
    pub quad_ends: &'a mut [u32],
    pub links: &'a mut [u32],
    pub link_ends: &'a mut [u32],
}

impl Quads {
    pub fn new([vertices, cells, links]: [usize; 3]) -> Result<Self> {
        let rows = |items| -> Result<Csr> {
            Ok(Csr { offsets: zeroed_by_all(cells + 1)?, items: zeroed_by_all(items)? })
        };
        Ok(Self {
            positions: zeroed_by_all(vertices)?,
            vertex_ids: zeroed_by_all(vertices)?,
            cell_ids: zeroed_by_all(cells)?,
            cells: rows(4 * cells)?,
            adjacency: rows(links)?,
        })
    }

    /// All the positions, and all the rest.
    pub fn buffers(&mut self) -> (&mut [Vec3], Share<'_>) {
        let share = Share {
            vertex_ids: &mut self.vertex_ids,
            cell_ids: &mut self.cell_ids,
            quads: self.cells.items.as_chunks_mut().0,
            quad_ends: &mut self.cells.offsets[1..],
            links: &mut self.adjacency.items,
            link_ends: &mut self.adjacency.offsets[1..],
        };
        (&mut self.positions, share)
    }

    pub fn finish(self) -> Mesh {
        let (ids, adjacency) = (Ids::new(self.cell_ids, self.vertex_ids), self.adjacency.into());
        Mesh { ids, adjacency, ..Mesh::trusted(self.positions, self.cells) }
    }
}

impl Share<'_> {
    /// Cuts off the room for the next vertices, cells and links.
    pub fn take(&mut self, [vertices, cells, links]: [usize; 3]) -> Self {
        Self {
            vertex_ids: take(&mut self.vertex_ids, vertices),
            cell_ids: take(&mut self.cell_ids, cells),
            quads: take(&mut self.quads, cells),
            quad_ends: take(&mut self.quad_ends, cells),
            links: take(&mut self.links, links),
            link_ends: take(&mut self.link_ends, cells),
        }
    }
}

/// Writes the ends of rows of four that follow `start`.
pub fn count_ends(start: usize, ends: &mut [u32]) {
    ends.iter_mut().zip(1..).for_each(|(end, row)| *end = start as u32 + 4 * row);
}
