//! The part of a mesh that chosen cells make up.

use bytemuck::Zeroable;
use foldhash::HashMap;

use super::{Csr, Mesh, Sources};
use crate::{Error, Result, check, memory, threads};

impl Mesh {
    /// The chosen cells in the order given, with the vertices that they use in order of first use.
    ///
    /// A cell that is listed twice counts once. Attributes, materials, objects and ids are kept. The
    /// time depends on the cells chosen, not on the size of the mesh.
    ///
    /// ```
    /// let part = quadrille::grid::SquareGrid::rectangle(3, 3, 1.0)?.mesh()?.submesh(&[4, 5])?;
    /// assert_eq!((part.cell_count(), part.vertex_count()), (2, 6));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn submesh(&self, cells: &[u32]) -> Result<Mesh> {
        self.submesh_traced(cells).map(|(mesh, _)| mesh)
    }

    /// As [`submesh`](Self::submesh), with the old index of each vertex and of each cell.
    pub fn submesh_traced(&self, cells: &[u32]) -> Result<(Mesh, Sources)> {
        let (mut mesh, sources) = self.bare_submesh(cells)?;
        mesh.attributes = self.attributes.pick(&sources.vertices)?;
        if self.has_seams() {
            let mut corners = memory::with_capacity(mesh.corners().len())?;
            let ranges = sources.cells.iter().map(|&cell| self.cells.range(cell));
            corners.extend(ranges.flatten().map(|corner| corner as u32));
            mesh.inherit_corners(self, |corner| std::iter::once(corners[corner]))?;
        }
        mesh.inherit_cells(self, |cell| sources.cells[cell])?;
        mesh.ids = self.ids.pick(&sources.cells, &sources.vertices)?;
        Ok((mesh, sources))
    }

    /// The submesh without attributes or ids.
    pub(super) fn bare_submesh(&self, chosen: &[u32]) -> Result<(Mesh, Sources)> {
        let mut cells = Renumbering::new(self.cell_count(), chosen.len())?;
        for &cell in chosen {
            check::index("cell", cell, self.cell_count())?;
            cells.number(cell)?;
        }
        let corners = cells.old.iter().map(|&cell| self.cells.range(cell).len()).sum();
        let mut vertices = Renumbering::new(self.vertex_count(), corners)?;
        let mut rows = Csr::with_capacity(cells.old.len(), corners)?;
        for &cell in &cells.old {
            for &vertex in self.cells.of(cell) {
                rows.items.push(vertices.number(vertex)?);
            }
            rows.end_row()?;
        }
        let mesh = Mesh::trusted(pick(&self.positions, &vertices.old)?, rows);
        Ok((mesh, Sources { vertices: vertices.old, cells: cells.old }))
    }
}

/// The items at these indices.
pub(super) fn pick<T: Zeroable + Copy + Send + Sync>(
    items: &[T],
    indices: &[u32],
) -> Result<Vec<T>> {
    const JOB: usize = 1 << 16;
    let item = |&index: &u32| items[index as usize];
    if indices.len() < 2 * JOB || threads::at_hand() == 1 {
        return memory::collect(indices.iter().map(item));
    }
    let mut picked = memory::zeroed_by_all(indices.len())?;
    threads::for_each(picked.chunks_mut(JOB).zip(indices.chunks(JOB)), |(slots, indices)| {
        slots.iter_mut().zip(indices).for_each(|(slot, index)| *slot = item(index));
        Ok(())
    })?;
    Ok(picked)
}

/// New numbers for old ones, in order of first appearance.
struct Renumbering {
    old: Vec<u32>,
    /// Each new number plus 1: in a table, or in a map if few of the old numbers will appear.
    table: Vec<u32>,
    map: HashMap<u32, u32>,
}

impl Renumbering {
    fn new(range: usize, uses: usize) -> Result<Self> {
        let mut numbers = Self { old: Vec::new(), table: Vec::new(), map: HashMap::default() };
        if uses < range / 64 {
            numbers.map.try_reserve(uses).map_err(|_| Error::OutOfMemory(uses * 8))?;
        } else {
            numbers.table = memory::zeroed(range)?;
        }
        Ok(numbers)
    }

    #[inline]
    fn number(&mut self, old: u32) -> Result<u32> {
        let slot =
            self.table.get_mut(old as usize).unwrap_or_else(|| self.map.entry(old).or_default());
        if *slot == 0 {
            memory::push(&mut self.old, old)?;
            *slot = self.old.len() as u32;
        }
        Ok(*slot - 1)
    }
}
