//! The shapes of any finite map's cells, their ids, and the way to the grid's coordinates.

use std::sync::Arc;

use glam::DVec3;

use super::PathMap;
use super::any_graph::AnyGraph;
use super::embedding::Geometry;
use super::journal::Revision;
use super::step::displacement;
use crate::grid::SquareGrid;
use crate::mesh::{Globe, cached};
use crate::{CellId, Mesh, NONE, Result, memory};

impl PathMap {
    /// The shapes of the cells, which have the same indices there. Squares and regular grids make it
    /// on first use.
    pub fn mesh(&self) -> Result<&Mesh> {
        self.shared_mesh().map(Arc::as_ref)
    }

    pub(crate) fn shared_mesh(&self) -> Result<&Arc<Mesh>> {
        cached(&self.embedding.mesh, || {
            Ok(Arc::new(match &self.graph {
                AnyGraph::Squares(squares) => {
                    SquareGrid::rectangle(squares.columns, squares.rows, 1.0)?.mesh()?
                }
                AnyGraph::Regular(regular) => regular.grid.mesh()?,
                // Its map has had one from the start.
                AnyGraph::Mesh(_) => Mesh::default(),
            }))
        })
    }

    /// The mesh, if the map has one already.
    pub(super) fn own_mesh(&self) -> Option<&Mesh> {
        self.embedding.mesh.get().map(Arc::as_ref)
    }

    pub(super) fn geometry(&self) -> Result<&Geometry> {
        cached(&self.embedding.geometry, || {
            let mesh = self.mesh()?;
            let (twins, cells) = (memory::copy(&mesh.across_join()?)?, mesh.corner_cells()?);
            let cell = |&twin: &u32| cells.get(twin as usize).copied().unwrap_or(NONE);
            let across = memory::collect(twins.iter().map(cell))?;
            Ok(Geometry { centers: mesh.centers()?, across, twins })
        })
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
        self.embedding.origin
    }

    /// Where an absolute point of that grid lies in the map. Where the grid wraps, it is the copy
    /// nearest the origin.
    pub fn to_map(&self, point: impl Into<DVec3>) -> DVec3 {
        self.embedding.axes.transpose()
            * displacement(self.embedding.origin, point.into(), self.embedding.laps)
    }

    /// Where a point of the map lies in that grid.
    pub fn to_grid(&self, point: impl Into<DVec3>) -> DVec3 {
        self.embedding.origin + self.embedding.axes * point.into()
    }

    /// Whether a cell lies under the sea. It is a wall unless it was opened, but hides nothing.
    #[inline]
    pub(crate) fn is_sea(&self, cell: u32) -> bool {
        self.embedding.sea.get(cell as usize) == Some(&true)
    }

    /// The sphere that the map lies on: a planet that it is a part of, or its own mesh if that is round.
    pub(super) fn globe(&self) -> Result<Option<Globe>> {
        let planet = self.embedding.planet.map(|center| Globe { center, radius: center.length() });
        Ok(planet.or(self.mesh()?.lay()?.globe))
    }
}
