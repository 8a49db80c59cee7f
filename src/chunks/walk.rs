//! Queries by id: from a cell or a vertex to its place and its neighbors.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::batch::{Fetch, Reader};
use super::grid::Grid;
use super::patch::Patch;
use super::sphere::needs_space;
use crate::{CellId, Edge, Result, VertexId, check, memory};

/// Queries by id. They cross the borders of chunks, and positions are absolute.
impl Grid {
    /// The patch that holds a cell and the cell's index in its mesh, or an error if there is none.
    #[inline(always)]
    pub(crate) fn find_cell(&self, cell: CellId) -> Result<(Arc<Patch>, u32)> {
        let patch = self.patch(cell.chunk)?;
        patch.cell(cell).map(|index| (patch, index))
    }

    #[inline]
    fn find_vertex(&self, vertex: VertexId) -> Result<(Arc<Patch>, u32)> {
        let patch = self.patch(vertex.chunk)?;
        patch.vertex(vertex).map(|index| (patch, index))
    }

    /// The patch that holds a cell, or an error if there is no such cell.
    pub fn patch_of_cell(&self, cell: CellId) -> Result<Arc<Patch>> {
        self.find_cell(cell).map(|(patch, _)| patch)
    }

    /// The patch that owns a vertex, or an error if there is no such vertex.
    pub fn patch_of_vertex(&self, vertex: VertexId) -> Result<Arc<Patch>> {
        self.find_vertex(vertex).map(|(patch, _)| patch)
    }

    /// The center of a cell, seen from above: see [`Mesh::center`](crate::Mesh::center).
    #[inline]
    pub fn cell_center(&self, cell: CellId) -> Result<DVec2> {
        let (patch, index) = self.find_cell(cell)?;
        Ok(patch.flat()?.cell_point(index).truncate())
    }

    /// The position of a vertex, seen from above.
    pub fn vertex_position(&self, vertex: VertexId) -> Result<DVec2> {
        let (patch, index) = self.find_vertex(vertex)?;
        Ok(patch.flat()?.vertex_point(index).truncate())
    }

    /// Fills `points` with the center of each cell, with its height.
    pub fn cell_points(&self, cells: &[CellId], points: &mut [DVec3]) -> Result<()> {
        check::one_each("points", points.len(), "cell", cells.len())?;
        self.each_cell(cells, |at, patch, cell| {
            points[at] = patch.cell_point(cell);
            Ok(())
        })
    }

    /// Fills `points` with the position of each vertex, with its height.
    pub fn vertex_points(&self, vertices: &[VertexId], points: &mut [DVec3]) -> Result<()> {
        check::one_each("points", points.len(), "vertex", vertices.len())?;
        self.each_vertex(vertices, Fetch::Chunks, |at, _, patch, vertex| {
            points[at] = patch.vertex_point(vertex);
            Ok(())
        })
    }

    /// The positions of a cell's corners, counter-clockwise and seen from above.
    pub fn cell_corners(
        &self,
        cell: CellId,
    ) -> Result<impl ExactSizeIterator<Item = DVec2> + use<>> {
        if self.layout.sphere().is_some() {
            return Err(needs_space());
        }
        self.each_corner(cell, |patch, at| {
            patch.vertex_point(patch.mesh().corners()[at]).truncate()
        })
    }

    /// The vertices at a cell's corners.
    pub fn cell_vertices(
        &self,
        cell: CellId,
    ) -> Result<impl ExactSizeIterator<Item = VertexId> + use<>> {
        self.each_corner(cell, |patch, at| patch.mesh().vertex_id(patch.mesh().corners()[at]))
    }

    /// The cell across each of a cell's sides, or [`CellId::NONE`] on the border of the grid.
    #[inline]
    pub fn cell_neighbors(
        &self,
        cell: CellId,
    ) -> Result<impl ExactSizeIterator<Item = CellId> + use<>> {
        Ok(self.cell_across(cell)?.map(|edge| edge.cell))
    }

    /// Each of a cell's sides, as the cell across it sees it; [`Edge::NONE`] on the border.
    #[inline]
    pub fn cell_across(&self, cell: CellId) -> Result<impl ExactSizeIterator<Item = Edge> + use<>> {
        let (patch, index) = self.find_cell(cell)?;
        patch.links()?;
        let edge =
            |patch: &Patch, at: usize| patch.links().map_or(Edge::NONE, |all| patch.edge(all[at]));
        Ok(patch.mesh().cells.range(index).map(move |at| edge(&patch, at)))
    }

    fn each_corner<T, F: Fn(&Patch, usize) -> T>(
        &self,
        cell: CellId,
        read: F,
    ) -> Result<impl ExactSizeIterator<Item = T> + use<T, F>> {
        let (patch, index) = self.find_cell(cell)?;
        Ok(patch.mesh().cells.range(index).map(move |corner| read(&patch, corner)))
    }

    /// The cells round a vertex, counter-clockwise.
    pub fn vertex_cells(&self, vertex: VertexId) -> Result<Vec<CellId>> {
        let (mut cells, (patch, index)) = (Vec::new(), self.find_vertex(vertex)?);
        self.reader().cells_round(&patch, index, |cell| memory::push(&mut cells, cell))?;
        Ok(cells)
    }

    /// As [`vertex_cells`](Self::vertex_cells), without allocating.
    pub fn for_each_vertex_cell(
        &self,
        vertex: VertexId,
        mut visit: impl FnMut(CellId),
    ) -> Result<()> {
        let (patch, index) = self.find_vertex(vertex)?;
        self.reader().cells_round(&patch, index, |cell| {
            visit(cell);
            Ok(())
        })
    }

    /// The vertices that an edge joins to a vertex, counter-clockwise.
    pub fn vertex_neighbors(&self, vertex: VertexId) -> Result<Vec<VertexId>> {
        let (mut all, (patch, index)) = (Vec::new(), self.find_vertex(vertex)?);
        self.reader().vertices_round(&patch, index, |other| memory::push(&mut all, other))?;
        Ok(all)
    }
}

/// A cell's use of the vertex that is being walked round.
#[derive(Clone, Copy, PartialEq)]
struct Corner {
    cell: u32,
    /// The side that starts at the vertex.
    side: usize,
}

impl Corner {
    fn is_at(self, patch: &Patch, vertex: VertexId) -> bool {
        let mesh = patch.mesh();
        (self.cell as usize) < mesh.cell_count()
            && mesh
                .cells
                .of(self.cell)
                .get(self.side)
                .is_some_and(|&at| mesh.vertex_id(at) == vertex)
    }

    /// The side that ends at the vertex.
    fn side_before(self, patch: &Patch) -> usize {
        self.side.checked_sub(1).unwrap_or_else(|| patch.mesh().cells.range(self.cell).len() - 1)
    }
}

impl Reader<'_> {
    /// Calls `visit` with each cell round a vertex of `patch`.
    pub fn cells_round(
        self,
        patch: &Patch,
        vertex: u32,
        mut visit: impl FnMut(CellId) -> Result<()>,
    ) -> Result<()> {
        self.round(patch, vertex, &mut |patch, corner| visit(patch.cell_id(corner.cell)))
    }

    /// Calls `visit` with the other end of each edge at a vertex of `patch`.
    pub fn vertices_round(
        self,
        patch: &Patch,
        vertex: u32,
        mut visit: impl FnMut(VertexId) -> Result<()>,
    ) -> Result<()> {
        // On a mesh, an edge may be met twice or from either end.
        let (mut seen, own) = (foldhash::HashSet::default(), patch.mesh().vertex_id(vertex));
        self.round(patch, vertex, &mut |patch, corner| {
            let (mesh, vertices) = (patch.mesh(), patch.mesh().cells.of(corner.cell));
            let [after, before] = [(corner.side + 1) % vertices.len(), corner.side_before(patch)]
                .map(|at| mesh.vertex_id(vertices[at]));
            if patch.has_neighbors() {
                return visit(after);
            }
            [after, before]
                .into_iter()
                .filter(|&at| at != own && seen.insert(at))
                .try_for_each(&mut visit)
        })
    }

    /// Calls `visit` for each cell at a vertex: counter-clockwise, or in rising order where they make
    /// no single fan.
    fn round(
        self,
        patch: &Patch,
        vertex: u32,
        visit: &mut dyn FnMut(&Patch, Corner) -> Result<()>,
    ) -> Result<()> {
        let (mesh, mut count) = (patch.mesh(), patch.cells_at_vertex(vertex)?.len());
        let (id, links) = (mesh.vertex_id(vertex), patch.links()?);
        let cells_at = |copy| patch.cells_at_vertex(copy).unwrap_or_default();
        let corners_at = |copy| {
            cells_at(copy).chunk_by(|a, b| a == b).map(move |run| Corner {
                cell: run[0],
                side: mesh.cells.of(run[0]).iter().position(|&at| at == copy).unwrap_or(0),
            })
        };
        let Some(mut first) = corners_at(vertex).next_back() else { return Ok(()) };
        if !patch.has_neighbors() {
            let corners = mesh.copies(vertex).flat_map(corners_at);
            count = mesh.copies(vertex).map(|copy| cells_at(copy).len()).sum();
            // A fan on the border starts with the cell that has none before it.
            let link = |at: &Corner| links[mesh.cells.range(at.cell).start + at.side];
            first = corners.clone().find(|at| patch.target(link(at)).is_none()).unwrap_or(first);
            if self.turn(patch, id, first, count + 1, &mut |_, _| Ok(()))? != count {
                return corners.clone().try_for_each(|corner| visit(patch, corner));
            }
        }
        // Only a user's chunks can make the walk pass this, by changing from call to call.
        let most = count + crate::limits::MAX_CORNERS.isqrt();
        ensure!(
            self.turn(patch, id, first, most, visit)? < most,
            "the cells round vertex {id} do not close; a chunk's function must give the same mesh each time"
        );
        Ok(())
    }

    /// Goes counter-clockwise round a vertex from `first` until it is back, meets the border or has
    /// visited `most` cells. It returns how many it visited.
    #[inline(always)]
    fn turn(
        self,
        home: &Patch,
        vertex: VertexId,
        first: Corner,
        most: usize,
        visit: &mut dyn FnMut(&Patch, Corner) -> Result<()>,
    ) -> Result<usize> {
        let (mut corner, mut abroad) = (first, None::<Arc<Patch>>);
        for count in 1..most {
            let patch = abroad.as_deref().unwrap_or(home);
            visit(patch, corner)?;
            let link = patch.links_of(corner.cell)?[corner.side_before(patch)];
            let Some((chunk, cell)) = patch.target(link) else { return Ok(count) };
            // A chunk among others is wound one way, so only a step out of it can go astray.
            let sure = chunk == patch.chunk() && patch.has_neighbors();
            if chunk != patch.chunk() {
                abroad = (chunk != home.chunk()).then(|| self.patch(chunk)).transpose()?;
            }
            corner = Corner { cell, side: link.side as usize };
            if !sure && !corner.is_at(abroad.as_deref().unwrap_or(home), vertex) {
                break;
            }
            if abroad.is_none() && corner == first {
                return Ok(count);
            }
        }
        Ok(most)
    }
}
