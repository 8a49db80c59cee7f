//! The dual of a mesh.

use glam::Vec2;

use super::fan::{Fans, Past, Spoke};
use super::submesh::pick;
use super::{Attributes, Csr, Mesh, Sources};
use crate::{Result, memory};

impl Mesh {
    /// The mesh with a vertex at the center of each cell, and a cell round each inner vertex.
    ///
    /// Vertex `i` of the dual is cell `i` of this mesh, and its cells follow the order of this
    /// mesh's vertices. A vertex on the border, or with fewer than three cells, makes no cell. Cell
    /// ids and vertex ids change places. A mesh with more than two cells on an edge is refused.
    ///
    /// A cell that lies across several materials, objects or UV islands takes after the first old
    /// cell round its vertex.
    ///
    /// ```
    /// let hexes = quadrille::grid::TriangleGrid::hexagon(2, 1.0)?.mesh()?.dual()?;
    /// assert_eq!(hexes.cell_count(), 7);
    /// assert!(hexes.cells().iter().all(|cell| cell.len() == 6));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn dual(&self) -> Result<Mesh> {
        self.check_detail(Self::bare_dual)?;
        self.bare_dual()
    }

    /// As [`dual`](Self::dual), with the old cell of each new vertex and the old vertex of each
    /// new cell.
    pub fn dual_traced(&self) -> Result<(Mesh, Sources)> {
        self.check_detail(Self::bare_dual)?;
        let (dual, cells) = self.dual_and_hubs()?;
        Ok((dual, Sources { vertices: memory::collect(0..self.cell_count() as u32)?, cells }))
    }

    fn bare_dual(&self) -> Result<Mesh> {
        self.dual_and_hubs().map(|(dual, _)| dual)
    }

    fn dual_and_hubs(&self) -> Result<(Mesh, Vec<u32>)> {
        let fans = Fans::new(self)?;
        let by_vertex = Csr::grouped(self.vertex_count(), self.corners().iter().copied().zip(0..))?;
        let mut seen: Vec<bool> = memory::zeroed(self.corners().len())?;
        let mut cells = Csr::with_capacity(self.vertex_count(), self.corners().len())?;
        let mut hubs = memory::with_capacity(self.vertex_count())?;
        // For each new corner, the old one between its hub and its center. Only UV seams need it.
        let (mut spokes, seamed) = (Vec::new(), self.corner_attributes.uvs.as_deref());
        // Cells that only touch at a vertex make several fans there, so every corner is tried.
        for &start in by_vertex.items() {
            let (first_item, mut spoke) =
                (cells.items.len(), Spoke { corner: start, outgoing: false });
            while !std::mem::replace(&mut seen[spoke.corner as usize], true) {
                spoke = match fans.turn(spoke).map_err(|branch| branch.error("dual"))? {
                    Past::Across(next) => {
                        cells.items.push(fans.corner_cells[spoke.corner as usize]);
                        if seamed.is_some() {
                            memory::push(&mut spokes, spoke.corner)?;
                        }
                        next
                    }
                    Past::Within(next) => next,
                    Past::Border => break,
                };
            }
            if spoke.corner == start && cells.items.len() - first_item >= 3 {
                cells.end_row()?;
                memory::push(&mut hubs, fans.vertex(spoke))?;
            } else {
                cells.items.truncate(first_item);
                spokes.truncate(first_item);
            }
        }
        Mesh::check_size(self.cell_count(), cells.len(), cells.items.len())?;
        let mut dual = Mesh::trusted(self.centers()?, cells);
        if !self.attributes.is_empty() {
            let (count, off_centers) = (self.cell_count(), self.off_centers()?);
            let corners = |cell| self.center_shares(cell as u32, &off_centers);
            let vertex = |(corner, weight): (u32, f32)| (self.corners()[corner as usize], weight);
            let shared = self.attributes.blend(count, |cell| corners(cell).map(vertex))?;
            let own = self.corner_attributes.blend(count, corners)?;
            dual.attributes = Attributes {
                colors: own.colors.or(shared.colors),
                normals: own.normals.or(shared.normals),
                uvs: own.uvs.or(shared.uvs),
            };
        }
        if let Some(old) = seamed {
            dual.stop_uvs_at_seams(|corner| old[spokes[corner] as usize])?;
        }
        dual.parts = self.parts.pick(dual.cell_count(), |cell| dual.cells.of(cell as u32)[0])?;
        dual.origin = self.origin;
        dual.ids = self.ids.dual(&hubs)?;
        Ok((dual, hubs))
    }

    /// Keeps each cell of a dual on one UV island, or it would show all that lies between two. A
    /// corner past the seam takes the UV of the hub, which `at_hub` gives for that corner's side.
    fn stop_uvs_at_seams(&mut self, at_hub: impl Fn(usize) -> Vec2) -> Result<()> {
        let mut uvs = pick(self.uvs().unwrap_or_default(), self.corners())?;
        for corners in self.cells.ranges() {
            let home = at_hub(corners.start);
            corners.filter(|&corner| at_hub(corner) != home).for_each(|corner| uvs[corner] = home);
        }
        self.keep_if_seamed(uvs);
        Ok(())
    }
}
