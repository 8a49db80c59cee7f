//! Splitting every cell into quads.

use super::center::OffCenter;
use super::convex_parts::ConvexParts;
use super::{Csr, Mesh, NONE, Shares, Sources, for_each_edge};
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
        self.check_detail(Self::bare_ortho)?;
        self.bare_ortho()
    }

    fn bare_ortho(&self) -> Result<Mesh> {
        let off_centers = self.off_centers()?;
        match self.convex_parts(&off_centers)? {
            Some(parts) => self.split_parts(parts).map(|(mesh, _)| mesh),
            None => self.split(&off_centers).map(|(mesh, _)| mesh),
        }
    }

    /// As [`ortho`](Self::ortho), and says which cell each quad came from. The source of an old
    /// vertex is itself, of a center its cell, and of a midpoint the corner where its edge or its
    /// cut starts. Every quad is an old vertex, a midpoint, a center and a midpoint.
    pub fn ortho_traced(&self) -> Result<(Mesh, Sources)> {
        self.check_detail(Self::bare_ortho)?;
        let off_centers = self.off_centers()?;
        match self.convex_parts(&off_centers)? {
            Some(parts) => self.split_parts(parts),
            None => self.split_traced(&off_centers),
        }
    }

    /// Splits the parts, and traces the quads through them to this mesh.
    fn split_parts(
        &self,
        ConvexParts { mut mesh, corners, cells }: ConvexParts,
    ) -> Result<(Mesh, Sources)> {
        mesh.attributes = self.attributes.try_clone()?;
        mesh.inherit_corners(self, |corner| std::iter::once(corners[corner]))?;
        mesh.inherit_cells(self, |cell| cells[cell])?;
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
        for (cell, center) in off_centers {
            mesh.positions[centers + *cell as usize] = self.position_of(center);
        }
        mesh.attributes = self.attributes.blend(mesh.vertex_count(), |vertex| {
            let is_center = (centers..midpoints).contains(&vertex);
            let shares = match vertex {
                _ if is_center => self.center_shares((vertex - centers) as u32, off_centers),
                _ if vertex < centers => Shares::equal([vertex as u32]),
                _ => Shares::equal(edges[vertex - midpoints].1),
            };
            shares.map(move |(at, weight)| {
                (if is_center { corners[at as usize] } else { at }, weight)
            })
        })?;
        self.pass_to_quads(&mut mesh, off_centers)?;
        if let Some(across) = self.across_of_quads(across)? {
            mesh.across = across.into();
        }
        Ok((mesh, edges))
    }

    /// Gives the quads this mesh's seams, materials, objects and origin.
    fn pass_to_quads(&self, quads: &mut Mesh, off_centers: &[(u32, OffCenter)]) -> Result<()> {
        let is_plain = !self.has_seams() && self.parts.is_empty();
        let owners = if is_plain { Vec::new() } else { self.corner_cells()? };
        quads.inherit_cells(self, |quad| owners[quad])?;
        if !self.has_seams() {
            return Ok(());
        }
        // Each center is blended once, after the old corners, though a quad at every corner has it.
        let (corners, own) = (owners.len(), &self.corner_attributes);
        let with_centers =
            own.blend(corners + self.cell_count(), |at| match at.checked_sub(corners) {
                Some(cell) => self.center_shares(cell as u32, off_centers),
                None => Shares::equal([at as u32]),
            })?;
        quads.set_corner_attributes(with_centers.blend(4 * corners, |new| {
            let (corner, cell) = (new / 4, owners[new / 4]);
            let range = self.cells.range(cell);
            let round = |steps| (range.start + (corner - range.start + steps) % range.len()) as u32;
            match new % 4 {
                0 => Shares::equal([round(0)]),
                1 => Shares::equal([round(0), round(1)]),
                2 => Shares::equal([corners as u32 + cell]),
                _ => Shares::equal([round(range.len() - 1), round(0)]),
            }
        })?)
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
