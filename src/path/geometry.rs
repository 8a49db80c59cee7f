//! The shapes of any finite map's cells, their ids, and the way to the grid's coordinates.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3};

use super::PathMap;
use super::ground::Sides;
use super::journal::Revision;
use super::shape::Shape;
use crate::grid::SquareGrid;
use crate::mesh::{cached, shortest};
use crate::{CellId, Mesh, NONE, Result, memory};

/// The cells of a map in flat arrays. Side `k` of a cell starts at its corner `k`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Geometry<'a> {
    pub mesh: &'a Mesh,
    pub centers: &'a [Vec3],
    /// For each corner, the cell across its side and any join, or [`NONE`] on the border.
    pub across: &'a [u32],
    /// For each corner, the corner of that cell which starts the same side.
    pub twins: &'a [u32],
    /// The size of a world that wraps, and 0 along an axis that does not.
    pub period: DVec2,
}

impl PathMap {
    /// The shapes of the cells, which have the same indices there. Squares and regular grids make it
    /// on first use.
    pub fn mesh(&self) -> Result<&Mesh> {
        self.shared_mesh().map(Arc::as_ref)
    }

    pub(crate) fn shared_mesh(&self) -> Result<&Arc<Mesh>> {
        cached(&self.ground.mesh, || {
            Ok(Arc::new(match &self.shape {
                Shape::Squares(lattice) => {
                    SquareGrid::rectangle(lattice.columns, lattice.rows, 1.0)?.mesh()?
                }
                Shape::Regular(regular) => regular.grid.mesh()?,
                // Its map has had one from the start.
                Shape::Mesh(_) => Mesh::default(),
            }))
        })
    }

    /// The mesh, if the map has one already.
    pub(super) fn own_mesh(&self) -> Option<&Mesh> {
        self.ground.mesh.get().map(Arc::as_ref)
    }

    pub(crate) fn geometry(&self) -> Result<Geometry<'_>> {
        let mesh = self.mesh()?;
        let Sides { centers, across, twins } = cached(&self.ground.sides, || {
            let (twins, cells) = (memory::copy(&mesh.across_join()?)?, mesh.corner_cells()?);
            let cell = |&twin: &u32| cells.get(twin as usize).copied().unwrap_or(NONE);
            let across = memory::collect(twins.iter().map(cell))?;
            Ok(Sides { centers: mesh.centers()?, across, twins })
        })?;
        Ok(Geometry { mesh, centers, across, twins, period: mesh.period() })
    }

    /// It differs after every edit, and from map to map.
    pub(crate) fn revision(&self) -> Revision {
        self.journal.revision()
    }

    /// The id that a cell has in the grid or the mesh that the map came from.
    pub fn id_of_cell(&self, cell: u32) -> Result<CellId> {
        self.check("cell", cell)?;
        Ok(self.own_mesh().map_or(CellId::new(0, 0, cell), |mesh| mesh.cell_id(cell)))
    }

    /// The cell with this id, if the map has it.
    pub fn index_of_cell(&self, id: CellId) -> Result<Option<u32>> {
        let own = |&cell: &u32| self.id_of_cell(cell) == Ok(id);
        self.own_mesh().map_or(Ok(Some(id.index).filter(own)), |mesh| mesh.index_of_cell(id))
    }

    /// The point of the grid that a map made by [`around`](super::InfiniteMap::around) counts from.
    /// For any other it is zero.
    pub fn origin(&self) -> DVec3 {
        self.ground.origin
    }

    /// Where an absolute point of that grid lies in the map. Where the grid wraps, it is the copy
    /// nearest the origin.
    pub fn to_map(&self, point: impl Into<DVec3>) -> DVec3 {
        let offset = point.into() - self.ground.origin;
        self.ground.axes.transpose()
            * shortest(offset.truncate(), self.ground.laps).extend(offset.z)
    }

    /// Where a point of the map lies in that grid.
    pub fn to_grid(&self, point: impl Into<DVec3>) -> DVec3 {
        self.ground.origin + self.ground.axes * point.into()
    }

    /// Whether a cell lies under the sea. It is a wall unless it was opened, but hides nothing.
    #[inline]
    pub(crate) fn is_sea(&self, cell: u32) -> bool {
        self.ground.sea.get(cell as usize) == Some(&true)
    }

    /// The center of the planet that the map is a part of, in the map's coordinates.
    #[inline]
    pub(crate) fn planet_center(&self) -> Option<DVec3> {
        self.ground.planet
    }
}
