//! Splitting every cell into quads.

use super::{Csr, Mesh, NONE, Sources, for_each_edge};
use crate::{Result, memory};

/// An old edge: the first corner that it starts at, and its two vertices.
type Edge = (u32, [u32; 2]);

impl Mesh {
    /// Splits each cell at its center and the midpoints of its edges: one quad for each corner.
    ///
    /// Quad `i` starts at old corner `i`. The vertices are the old ones, then the centers, then
    /// the midpoints. Cells that shared an edge share its midpoint, so there is nothing to weld.
    pub fn ortho(&self) -> Result<Mesh> {
        self.split().map(|(mesh, _)| mesh)
    }

    /// As [`ortho`](Self::ortho), and says which cell each quad came from. The source of an old
    /// vertex is itself, of a center its cell, and of a midpoint the corner where its edge starts.
    pub fn ortho_traced(&self) -> Result<(Mesh, Sources)> {
        let (mesh, edges) = self.split()?;
        let mut vertices = memory::with_capacity(mesh.vertex_count())?;
        vertices.extend((0..self.vertex_count() as u32).chain(0..self.cell_count() as u32));
        vertices.extend(edges.iter().map(|&(corner, _)| corner));
        Ok((mesh, Sources { vertices, cells: self.corner_cells()? }))
    }

    /// The quads, and the old edges in the order of their midpoints.
    fn split(&self) -> Result<(Mesh, Vec<Edge>)> {
        let (corners, centers) = (self.corners(), self.vertex_count());
        Self::check_size(centers, corners.len(), corners.len().saturating_mul(4))?;
        let (across, midpoints) = (self.across()?, centers + self.cell_count());
        // In each ring of corners, only the first names a later one.
        let edge_count = (0..).zip(across).filter(|&(corner, &other)| other > corner).count();
        Self::check_size(midpoints + edge_count, 0, 0)?;

        let mut edges = memory::with_capacity(edge_count)?;
        let mut midpoint_of = memory::filled(corners.len(), NONE)?;
        for_each_edge(&self.cells, |corner, from, to| {
            let mut member = corner;
            if midpoint_of[corner] == NONE {
                while midpoint_of.get(member) == Some(&NONE) {
                    midpoint_of[member] = (midpoints + edges.len()) as u32;
                    member = across[member] as usize;
                }
                edges.push((corner as u32, [from, to]));
            }
        });

        let mut quads: Vec<[u32; 4]> = memory::with_capacity(corners.len())?;
        for (range, center) in self.cells.ranges().zip(centers as u32..) {
            let mut before = midpoint_of[range.end - 1];
            quads.extend(corners[range.clone()].iter().zip(&midpoint_of[range]).map(
                |(&vertex, &after)| [vertex, after, center, std::mem::replace(&mut before, after)],
            ));
        }

        let mut positions = memory::with_capacity(midpoints + edge_count)?;
        positions.extend_from_slice(&self.positions);
        positions.extend(self.cells.iter().map(|cell| self.mean_of(cell)));
        positions.extend(edges.iter().map(|(_, ends)| self.mean_of(ends)));
        let mut mesh = Mesh::trusted(positions, Csr::uniform(4, quads.into_flattened())?);
        mesh.attributes = self.attributes.blend(mesh.vertex_count(), |vertex| {
            let (others, own): (&[u32], _) = match vertex {
                _ if vertex < centers => (&[], 1),
                _ if vertex < midpoints => (self.cells.of((vertex - centers) as u32), 0),
                _ => (&edges[vertex - midpoints].1, 0),
            };
            (0..others.len() + own).map(move |k| others.get(k).copied().unwrap_or(vertex as u32))
        })?;
        if let Some(across) = self.across_of_quads(across)? {
            mesh.across = across.into();
        }
        Ok((mesh, edges))
    }

    /// The quads' `across`, which nearly every later step needs. It follows from ours with no search,
    /// unless an edge is empty or is used otherwise than by two cells, once in each direction.
    fn across_of_quads(&self, across: &[u32]) -> Result<Option<Vec<u32>>> {
        let corners = self.corners();
        let mut quads = memory::filled(corners.len(), [NONE; 4])?;
        for range in self.cells.ranges() {
            let mut before = range.end - 1;
            for corner in range.clone() {
                (quads[before][1], quads[corner][2]) =
                    (4 * corner as u32 + 2, 4 * before as u32 + 1);
                let twin = across[before] as usize;
                if let Some(&back) = across.get(twin) {
                    if back as usize != before
                        || corners[twin] != corners[corner]
                        || range.contains(&twin)
                    {
                        return Ok(None);
                    }
                    (quads[corner][3], quads[twin][0]) = (4 * twin as u32, 4 * corner as u32 + 3);
                } else if corners[before] == corners[corner] {
                    return Ok(None);
                }
                before = corner;
            }
        }
        Ok(Some(quads.into_flattened()))
    }
}
