//! The shapes of cells, and crossing from one to the next.

use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2};

use super::regular::Regular;
use crate::chunks::{Frame, Grid, Patch};
use crate::{CellId, Chunk, Mesh, NONE, Result};

/// Cells that can be stepped between: a map's by index, or a grid's by id.
pub(super) trait Stepping {
    type Cell: Copy + PartialEq;
    /// A cell, with what must be kept at hand to read it.
    type Stand;

    fn stand(&self, cell: Self::Cell) -> Result<Self::Stand>;

    fn center(&self, stand: &Self::Stand) -> Result<DVec3>;

    /// The ends of each edge of a cell.
    fn edges(&self, stand: &Self::Stand) -> impl Iterator<Item = [DVec3; 2]>;

    /// Steps across a side, and gives the cell there if there is one.
    fn cross(&self, stand: &mut Self::Stand, side: usize) -> Result<Option<Self::Cell>>;

    /// The size of a world that wraps.
    fn period(&self) -> DVec2;

    /// How the ground between two points looks from above, unless it is too curved to show at once.
    fn view(&self, _ends: [DVec3; 2]) -> Option<impl Fn(DVec3) -> DVec2> {
        Some(DVec3::truncate)
    }

    /// The middle of the edge or corner that a cell shares with another, if they are neighbors.
    fn gate(&self, stand: &Self::Stand, to: Self::Cell) -> Result<Option<DVec3>>;
}

fn edges(mesh: &Mesh, cell: u32, offset: DVec3) -> impl Iterator<Item = [DVec3; 2]> {
    let vertices = mesh.cells().of(cell);
    let ends = vertices.iter().zip(vertices[1..].iter().chain(vertices));
    ends.map(move |(&a, &b)| [a, b].map(|at| mesh.positions()[at as usize].as_dvec3() + offset))
}

fn middle(mut edges: impl Iterator<Item = [DVec3; 2]>, side: Option<usize>) -> Option<DVec3> {
    edges.nth(side?).map(|[a, b]| a.midpoint(b))
}

/// Whether both ends of a cell's side are corners of another cell, here or across the rim.
fn shares(mesh: &Mesh, cell: u32, side: usize, other: u32) -> bool {
    let (own, other) = (mesh.cells().of(cell), mesh.cells().of(other));
    [side, side + 1]
        .iter()
        .all(|end| mesh.copies(own[end % own.len()]).any(|copy| other.contains(&copy)))
}

impl Stepping for &Mesh {
    type Cell = u32;
    type Stand = u32;

    fn stand(&self, cell: u32) -> Result<u32> {
        Ok(cell)
    }

    fn center(&self, &cell: &u32) -> Result<DVec3> {
        Ok(Mesh::center(self, cell)?.as_dvec3())
    }

    fn edges(&self, &cell: &u32) -> impl Iterator<Item = [DVec3; 2]> {
        edges(self, cell, DVec3::ZERO)
    }

    fn cross(&self, cell: &mut u32, side: usize) -> Result<Option<u32>> {
        let corner = self.across()?[self.cells().range(*cell).start + side];
        let holds = |&other: &u32| match corner {
            NONE => Mesh::period(self) != DVec2::ZERO && shares(self, *cell, side, other),
            _ => self.cells().range(other).contains(&(corner as usize)),
        };
        let next = self.adjacency()?.of(*cell).iter().copied().find(holds);
        Ok(next.inspect(|&next| *cell = next))
    }

    fn period(&self) -> DVec2 {
        Mesh::period(self)
    }

    /// More than two cells may share an edge, so `cross` would not do.
    fn gate(&self, &cell: &u32, to: u32) -> Result<Option<DVec3>> {
        let linked = self.adjacency()?.of(cell).contains(&to);
        let side =
            (0..self.cells().of(cell).len()).find(|&side| linked && shares(self, cell, side, to));
        Ok(middle(edges(self, cell, DVec3::ZERO), side))
    }
}

impl Stepping for &Regular {
    type Cell = u32;
    type Stand = (u32, IVec2);

    fn stand(&self, cell: u32) -> Result<Self::Stand> {
        Ok((cell, self.place(cell)))
    }

    fn center(&self, &(_, place): &Self::Stand) -> Result<DVec3> {
        Ok(self.grid.exact_center(place).extend(0.0))
    }

    fn edges(&self, &(_, place): &Self::Stand) -> impl Iterator<Item = [DVec3; 2]> {
        let corners = self.grid.exact_corners(place).map(|corner| corner.extend(0.0));
        corners.clone().zip(corners.cycle().skip(1)).map(|(a, b)| [a, b])
    }

    fn cross(&self, stand: &mut Self::Stand, side: usize) -> Result<Option<u32>> {
        let next = self.grid.across(stand.1).nth(side);
        let next = next.and_then(|place| Some((self.grid.index(place)?, place)));
        Ok(next.inspect(|&next| *stand = next).map(|(cell, _)| cell))
    }

    fn period(&self) -> DVec2 {
        self.grid.period()
    }

    /// Half a turn round their gate takes a cell of a regular grid to its neighbor.
    fn gate(&self, &(cell, place): &Self::Stand, to: u32) -> Result<Option<DVec3>> {
        let other = self.grid.nearest_copy(self.place(to), place);
        let [here, there] = [place, other].map(|at| self.grid.exact_center(at));
        Ok(self.length(cell, to).map(|_| here.midpoint(there).extend(0.0)))
    }
}

/// A grid, counted from the center of a chunk.
pub(super) struct Chunks<'a> {
    pub grid: &'a Grid,
    pub origin: Chunk,
}

impl Chunks<'_> {
    fn offset(&self, patch: &Patch) -> DVec3 {
        self.grid.layout.offset(patch.chunk(), self.origin)
    }
}

impl Stepping for Chunks<'_> {
    type Cell = CellId;
    type Stand = (Arc<Patch>, u32);

    fn stand(&self, cell: CellId) -> Result<Self::Stand> {
        self.grid.find_cell(cell)
    }

    fn center(&self, (patch, cell): &Self::Stand) -> Result<DVec3> {
        Ok(patch.mesh().as_ref().center(*cell)?.as_dvec3() + self.offset(patch))
    }

    fn edges(&self, (patch, cell): &Self::Stand) -> impl Iterator<Item = [DVec3; 2]> {
        edges(patch.mesh(), *cell, self.offset(patch))
    }

    fn cross(&self, (patch, cell): &mut Self::Stand, side: usize) -> Result<Option<CellId>> {
        let Some(next) = patch.edge(patch.links_of(*cell)?[side]).cell.some() else {
            return Ok(None);
        };
        if next.chunk != patch.chunk() {
            *patch = self.grid.patch(next.chunk)?;
        }
        *cell = patch.cell(next)?;
        Ok(Some(next))
    }

    fn period(&self) -> DVec2 {
        self.grid.period()
    }

    fn view(&self, ends: [DVec3; 2]) -> Option<impl Fn(DVec3) -> DVec2> {
        let mut curved = None;
        if let Some(sphere) = self.grid.layout.sphere() {
            let origin = self.grid.chunk_point(self.origin);
            let [from, to] = ends.map(|end| self.grid.up_at(origin + end));
            let frame = (from.dot(to) > 0.0)
                .then(|| Frame::new((from + to).normalize(), sphere.radius()))?;
            curved = Some((frame, origin));
        }
        Some(move |at: DVec3| {
            curved.map_or(at.truncate(), |(frame, origin)| frame.flatten(origin + at))
        })
    }

    fn gate(&self, stand: &Self::Stand, to: CellId) -> Result<Option<DVec3>> {
        Ok(middle(self.edges(stand), stand.0.across(stand.1)?.position(|edge| edge.cell == to)))
    }
}
