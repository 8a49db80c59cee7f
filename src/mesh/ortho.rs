//! Splitting every cell into quads.

use glam::{U8Vec4, Vec3, Vec4};

use super::center::OffCenter;
use super::parts::Parts;
use super::{Csr, Mesh, NONE, Sources, for_each_edge};
use crate::{Result, memory};

/// An old edge: the first corner that it starts at, and its two vertices.
type Edge = (u32, [u32; 2]);

impl Mesh {
    /// Splits each cell at its center and the midpoints of its edges: one quad for each corner.
    ///
    /// The quads cover the cell exactly. For that, a concave cell with no point that sees all its
    /// corners is first cut into convex parts, and each of those is split as a cell is.
    ///
    /// Where no cell is cut, quad `i` starts at old corner `i`. The vertices are the old ones, then
    /// the centers, then the midpoints. Cells that shared an edge share its midpoint, so there is
    /// nothing to weld.
    pub fn ortho(&self) -> Result<Mesh> {
        let off_centers = self.off_centers()?;
        match self.parts(&off_centers)? {
            Some(parts) => self.split_parts(parts).map(|(mesh, _)| mesh),
            None => self.split(&off_centers).map(|(mesh, _)| mesh),
        }
    }

    /// As [`ortho`](Self::ortho), and says which cell each quad came from. The source of an old
    /// vertex is itself, of a center its cell, and of a midpoint the corner where its edge or its
    /// cut starts. Every quad is an old vertex, a midpoint, a center and a midpoint.
    pub fn ortho_traced(&self) -> Result<(Mesh, Sources)> {
        let off_centers = self.off_centers()?;
        match self.parts(&off_centers)? {
            Some(parts) => self.split_parts(parts),
            None => self.split_traced(&off_centers),
        }
    }

    /// Splits the parts, and traces the quads through them to this mesh.
    fn split_parts(&self, Parts { mut mesh, corners, cells }: Parts) -> Result<(Mesh, Sources)> {
        mesh.attributes = self.attributes.try_clone()?;
        let (quads, mut sources) = mesh.split_traced(&mesh.off_centers()?)?;
        let (centers, midpoints) =
            sources.vertices[self.vertex_count()..].split_at_mut(cells.len());
        centers.iter_mut().chain(&mut sources.cells).for_each(|cell| *cell = cells[*cell as usize]);
        midpoints.iter_mut().for_each(|corner| *corner = corners[*corner as usize]);
        Ok((quads, sources))
    }

    fn split_traced(&self, off_centers: &[(u32, OffCenter)]) -> Result<(Mesh, Sources)> {
        let (mesh, edges) = self.split(off_centers)?;
        let mut vertices = memory::with_capacity(mesh.vertex_count())?;
        vertices.extend((0..self.vertex_count() as u32).chain(0..self.cell_count() as u32));
        vertices.extend(edges.iter().map(|&(corner, _)| corner));
        Ok((mesh, Sources { vertices, cells: self.corner_cells()? }))
    }

    /// The quads, and the old edges in the order of their midpoints.
    fn split(&self, off_centers: &[(u32, OffCenter)]) -> Result<(Mesh, Vec<Edge>)> {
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
        for (cell, center) in off_centers {
            let (vertex, weights) = (centers + *cell as usize, center.weights.as_vec3());
            let from = center.corners.map(|corner| corners[corner as usize] as usize);
            mesh.positions[vertex] = self.position_of(center);
            if let Some(uvs) = &mut mesh.attributes.uvs {
                uvs[vertex] = (0..3).map(|k| uvs[from[k]] * weights[k]).sum();
            }
            if let Some(normals) = &mut mesh.attributes.normals {
                let sum: Vec3 = (0..3).map(|k| normals[from[k]] * weights[k]).sum();
                normals[vertex] = sum.normalize_or(Vec3::Z);
            }
            if let Some(colors) = &mut mesh.attributes.colors {
                let channels = |k: usize| bytemuck::cast::<_, U8Vec4>(colors[from[k]]).as_vec4();
                let sum: Vec4 = (0..3).map(|k| channels(k) * weights[k]).sum();
                colors[vertex] = bytemuck::cast((sum + 0.5).as_u8vec4());
            }
        }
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
