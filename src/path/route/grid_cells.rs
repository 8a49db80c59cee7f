//! The cells of any grid, counted from the center of one chunk.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::carved::{Carved, MeshCells};
use super::cells::{Cells, Key, Neighbor};
use super::meshes;
use super::plan::Plan;
use crate::chunks::{Grid, Patch};
use crate::path::InfiniteMap;
use crate::path::embedding::globe_of;
use crate::{CellId, Chunk, Result, memory};

pub(super) struct GridCells<'a> {
    pub grid: &'a Grid,
    /// Without one, every cell is open and costs 1.
    pub map: Option<&'a InfiniteMap>,
    origin: Chunk,
    /// The absolute point that it counts from.
    pub zero: DVec3,
    plan: Plan,
    least: f64,
    /// The one chunk of a grid that is a mesh.
    whole: Option<Arc<Patch>>,
}

impl<'a> GridCells<'a> {
    pub fn new(grid: &'a Grid, map: Option<&'a InfiniteMap>, origin: Chunk) -> Result<Self> {
        let (zero, patch) = (grid.checked_point(origin)?, grid.patch(origin)?);
        let whole = (!patch.has_neighbors()).then_some(patch);
        let plan = match &whole {
            Some(patch) => meshes::plan_of(patch.mesh(), patch.mesh().lay()?.globe)?,
            None => {
                let globe = globe_of(grid, zero);
                // On a sphere, the rounding of a height moves a vertex sideways too.
                let heights = grid.source.heights().map(f64::abs);
                let height = Some(heights[0].max(heights[1]))
                    .filter(|high| high.is_finite() && globe.is_some());
                let lifted = height.unwrap_or(0.0) * f64::from(f32::EPSILON);
                let slack = 4.0 * (grid.layout.slack(DVec2::ZERO) + lifted);
                Plan { globe, period: grid.period(), level: None, has_stories: false, slack }
            }
        };
        let least = map.map_or(1.0, InfiniteMap::least_cost);
        Ok(Self { grid, map, origin, zero, plan, least, whole })
    }

    /// A cell's patch, its index there, and what to add to the patch's points.
    pub fn find(&self, cell: CellId) -> Result<(Arc<Patch>, u32, DVec3)> {
        let (patch, index) = self.grid.find_cell(cell)?;
        let offset = match self.whole {
            Some(_) => -self.zero,
            None => self.grid.layout.offset(patch.chunk(), self.origin),
        };
        Ok((patch, index, offset))
    }

    /// The cells, parted where things stand on them, if any do. Chunks have one story.
    pub fn carved(&self) -> Result<Option<Carved<'_>>> {
        self.whole.as_ref().map_or(Ok(None), |patch| Carved::new(self, patch.mesh()))
    }

    /// Infinite for a wall.
    pub fn cost(&self, cell: CellId) -> Result<f32> {
        let signed = self.map.map_or(Ok(1.0), |map| map.signed(cell))?;
        Ok(if signed > 0.0 { signed } else { f32::INFINITY })
    }

    /// What the map makes of the step to a cell's neighbor, which `key` is a part of.
    pub fn step(&self, from: CellId, key: Key) -> Result<Option<Neighbor>> {
        let Some(map) = self.map else { return Ok(Some(Neighbor { key, toll: 0.0 })) };
        if map.signed(key.cell)? < 0.0 {
            return Ok(None);
        }
        let toll = map.crossing(from, key.cell)?;
        let back = if toll.is_finite() { toll } else { map.crossing(key.cell, from)? };
        Ok(Neighbor::new(key, toll, || back))
    }
}

/// Calls `visit` for the cells that touch one.
pub(super) fn each_touching(
    grid: &Grid,
    cell: CellId,
    visit: impl FnMut(CellId) -> Result<()>,
) -> Result<()> {
    let (patch, cell) = grid.find_cell(cell)?;
    match patch.has_neighbors() {
        true => patch.across(cell)?.filter_map(|edge| edge.cell.some()).try_for_each(visit),
        false => patch.mesh().cells_beside(cell)?.map(|at| patch.cell_id(at)).try_for_each(visit),
    }
}

impl MeshCells for GridCells<'_> {
    fn id(&self, cell: u32) -> CellId {
        self.whole.as_ref().map_or(CellId::NONE, |patch| patch.cell_id(cell))
    }

    fn index(&self, cell: CellId) -> Result<u32> {
        self.grid.find_cell(cell).map(|(_, index)| index)
    }

    fn neighbor(&self, from: u32, _: u32, key: Key) -> Result<Option<Neighbor>> {
        self.step(self.id(from), key)
    }
}

impl Cells for GridCells<'_> {
    fn plan(&self) -> Plan {
        self.plan
    }

    fn least_cost(&self) -> f64 {
        self.least
    }

    fn near(&self, point: DVec3, keys: &mut Vec<Key>) -> Result<()> {
        let point = point + self.zero;
        if let Some(patch) = &self.whole {
            let add = |cell| memory::push(keys, patch.cell_id(cell).into());
            return meshes::near(patch.mesh(), &self.plan, point, add);
        }
        let (near, mut cells) =
            (self.plan.slack + self.grid.layout.slack(point.truncate()), Vec::new());
        self.grid.cells_under_circle(point, near, &mut cells)?;
        cells.into_iter().try_for_each(|cell| memory::push(keys, cell.into()))
    }

    fn outline(&self, key: Key, corners: &mut Vec<DVec3>) -> Result<f32> {
        let (patch, cell, offset) = self.find(key.cell)?;
        meshes::place(patch.mesh(), patch.mesh().cells.of(cell), offset, corners)?;
        self.cost(key.cell)
    }

    fn triangles(&self, key: Key, corners: &mut Vec<DVec3>) -> Result<()> {
        let (patch, cell, offset) = self.find(key.cell)?;
        meshes::place(patch.mesh(), meshes::triangles(patch.mesh(), cell)?, offset, corners)
    }

    fn neighbors(&self, key: Key, neighbors: &mut Vec<Neighbor>) -> Result<()> {
        each_touching(self.grid, key.cell, |other| {
            let neighbor = self.step(key.cell, other.into())?;
            neighbor.map_or(Ok(()), |neighbor| memory::push(neighbors, neighbor))
        })
    }

    fn center(&self, key: Key) -> Result<DVec3> {
        let (patch, cell, offset) = self.find(key.cell)?;
        Ok(patch.mesh().center_of(cell).as_dvec3() + offset)
    }

    fn links(&self) -> Result<Vec<([Key; 2], f64)>> {
        let links = self.map.map_or(Ok(Vec::new()), InfiniteMap::links)?.into_iter();
        memory::collect(links.map(|link| ([link.from.into(), link.to.into()], link.cost.into())))
    }
}
