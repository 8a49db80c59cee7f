//! The cells of any grid, counted from the center of one chunk.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::cells::{Cells, Key, Neighbor};
use super::plan::Plan;
use super::shapes;
use crate::chunks::{Grid, Patch};
use crate::mesh::Globe;
use crate::path::InfiniteMap;
use crate::{CellId, Chunk, Result, memory};

pub(super) struct Chunked<'a> {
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

impl<'a> Chunked<'a> {
    pub fn new(grid: &'a Grid, map: Option<&'a InfiniteMap>, origin: Chunk) -> Result<Self> {
        let (zero, patch) = (grid.checked_point(origin)?, grid.patch(origin)?);
        let whole = (!patch.has_neighbors()).then_some(patch);
        let plan = match &whole {
            Some(patch) => shapes::plan_of(patch.mesh(), None)?,
            None => {
                let globe = grid
                    .layout
                    .sphere()
                    .map(|sphere| Globe { center: -zero, radius: sphere.radius() });
                // On a sphere, the rounding of a height moves a vertex sideways too.
                let heights = grid.source.heights().map(f64::abs);
                let height = Some(heights[0].max(heights[1]))
                    .filter(|high| high.is_finite() && globe.is_some());
                let lifted = height.unwrap_or(0.0) * f64::from(f32::EPSILON);
                Plan {
                    globe,
                    period: grid.period(),
                    level: None,
                    slack: 4.0 * (grid.layout.slack(DVec2::ZERO) + lifted),
                }
            }
        };
        let least = map.map_or(1.0, |map| {
            map.costs
                .cheap()
                .fold(map.usual_least_cost(), |least, (_, cost)| least.min(cost.into()))
        });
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

    pub fn cost(&self, cell: CellId) -> f32 {
        self.map.map_or(1.0, |map| map.toll(cell))
    }

    /// What the map makes of the step to a cell's neighbor, which `key` is a part of.
    pub fn step(&self, from: CellId, key: Key) -> Result<Option<Neighbor>> {
        let Some(map) = self.map else { return Ok(Some(Neighbor { key, toll: 0.0 })) };
        if map.is_wall(key.cell) {
            return Ok(None);
        }
        // Ids name no edge between the cells of a junction, so it has no rules.
        if self.whole.is_some() && !self.grid.cell_neighbors(from)?.any(|other| other == key.cell) {
            return Ok(Some(Neighbor { key, toll: 0.0 }));
        }
        let toll = map.crossing(from, key.cell)?;
        let back = if toll.is_finite() { toll } else { map.crossing(key.cell, from)? };
        Ok(Neighbor::new(key, toll, || back))
    }
}

impl Cells for Chunked<'_> {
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
            return shapes::near(patch.mesh(), &self.plan, point, add);
        }
        let (near, mut cells) =
            (self.plan.slack + self.grid.layout.slack(point.truncate()), Vec::new());
        self.grid.cells_under_circle(point, near, &mut cells)?;
        cells.into_iter().try_for_each(|cell| memory::push(keys, cell.into()))
    }

    fn outline(&self, key: Key, corners: &mut Vec<DVec3>) -> Result<f32> {
        let (patch, cell, offset) = self.find(key.cell)?;
        shapes::place(patch.mesh(), patch.mesh().cells.of(cell), offset, corners)?;
        Ok(self.cost(key.cell))
    }

    fn triangles(&self, key: Key, corners: &mut Vec<DVec3>) -> Result<()> {
        let (patch, cell, offset) = self.find(key.cell)?;
        shapes::place(patch.mesh(), shapes::triangles(patch.mesh(), cell)?, offset, corners)
    }

    fn neighbors(&self, key: Key, neighbors: &mut Vec<Neighbor>) -> Result<()> {
        let (patch, cell, _) = self.find(key.cell)?;
        let add = |other: CellId| {
            let neighbor = self.step(key.cell, other.into())?;
            neighbor.map_or(Ok(()), |neighbor| memory::push(neighbors, neighbor))
        };
        match self.whole {
            Some(_) => {
                shapes::neighbors(patch.mesh(), cell)?.map(|at| patch.cell_id(at)).try_for_each(add)
            }
            None => patch.across(cell)?.filter_map(|edge| edge.cell.some()).try_for_each(add),
        }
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
