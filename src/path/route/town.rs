//! The floors that blocks make: over each quarter of a cell, the ground and every roof.

use std::sync::Arc;

use glam::DVec3;

use super::cells::{Cells, Key, Neighbor};
use super::grid_cells::GridCells;
use super::plan::Plan;
use crate::chunks::Patch;
use crate::limits::MAX_LAYERS;
use crate::path::InfiniteMap;
use crate::tiles::{Blocks, Column};
use crate::{CellId, Chunk, Result, memory};

/// [`Blocks`] as ground to walk on. A route reads them as they are, so there is nothing to update.
///
/// A block is the plain prism that it fills, whatever tiles draw it. Its top is a floor, and so is a
/// road or a field. A wall with a road on both sides is a gate, one layer high.
#[derive(Debug, Clone, Copy)]
pub struct Town<'a> {
    /// The blocks.
    pub blocks: &'a Blocks,
    /// The highest step, up or down. By default half a layer, which climbs no block from its foot.
    pub step_height: f32,
    /// The least room over a floor. By default one layer.
    pub headroom: f32,
    /// Whether the bare ground is walked on, as by default. The sea of a terrain never is.
    pub ground: bool,
    /// A map of the blocks' grid, for the walls, costs, edges and slopes of the ground. Its links
    /// join the lowest floors of their cells.
    pub map: Option<&'a InfiniteMap>,
}

impl<'a> Town<'a> {
    /// The blocks, with the defaults.
    pub fn new(blocks: &'a Blocks) -> Self {
        let layer = blocks.layer_height();
        Self { blocks, step_height: layer / 2.0, headroom: layer, ground: true, map: None }
    }
}

/// A key's part is its corner times this, plus the layer whose bottom is the floor.
const LAYERS: u32 = MAX_LAYERS as u32 + 1;

pub(super) struct TownCells<'a> {
    town: Town<'a>,
    pub grid: GridCells<'a>,
}

/// The quarter of a cell at one corner.
struct Quarter<'a> {
    cell: CellId,
    corner: u32,
    column: &'a Column,
    /// The layers in which it is a gateway.
    gates: Column,
    /// The vertex, the middle of the edge after it, the center, and the middle of the edge before.
    outline: [DVec3; 4],
    /// The height of the ground at each of those.
    ground: [f64; 4],
    /// The height of layer 0, if layers are level.
    level: Option<f64>,
    dry: bool,
}

/// A cell, with its center on the ground as that is drawn.
struct Lot {
    id: CellId,
    patch: Arc<Patch>,
    index: u32,
    offset: DVec3,
    center: DVec3,
    corners: u32,
}

impl<'a> TownCells<'a> {
    pub fn new(town: Town<'a>, origin: Chunk) -> Result<Self> {
        for (name, value) in [("step_height", town.step_height), ("headroom", town.headroom)] {
            ensure!(
                value >= 0.0 && value.is_finite(),
                "{name} is {value:?}; it must be finite and 0 or more"
            );
        }
        let grid = town.blocks.ground();
        ensure!(
            town.map.is_none_or(|map| map.grid().chunk_width() == grid.chunk_width()),
            "the map and the blocks are on different grids; make both from one"
        );
        Ok(Self { town, grid: GridCells::new(grid, town.map, origin)? })
    }

    fn lot(&self, id: CellId) -> Result<Lot> {
        let (patch, index, offset) = self.grid.find(id)?;
        let (mesh, plan) = (patch.mesh(), self.grid.plan());
        let mut center = mesh.center_of(index).as_dvec3();
        if mesh.level().is_none() {
            let up = plan.up(plan.flatten(center + offset));
            center = mesh.surface_under(index, center, up)?.unwrap_or(center);
        }
        let corners = mesh.cells.of(index).len() as u32;
        Ok(Lot { id, patch, index, offset, center: center + offset, corners })
    }

    fn quarter(&self, lot: &Lot, corner: u32) -> Result<Quarter<'a>> {
        let (mesh, plan, blocks) = (lot.patch.mesh(), self.grid.plan(), self.town.blocks);
        let vertex = |step: u32| mesh.cells.of(lot.index)[((corner + step) % lot.corners) as usize];
        let [at, after, before] =
            [0, 1, lot.corners - 1].map(|step| mesh.exact(vertex(step)) + lot.offset);
        let outline = [at, at.midpoint(after), lot.center, at.midpoint(before)];
        let sea = lot.patch.heights().zip(blocks.ground().source.sea());
        let (corner, column) = (corner % lot.corners, blocks.column(mesh.vertex_id(vertex(0))));
        Ok(Quarter {
            cell: lot.id,
            corner,
            column,
            gates: blocks.gates(column, &lot.patch, lot.index, corner as usize)?,
            outline: outline.map(|point| plan.flatten(point)),
            ground: outline.map(|point| plan.height(point)),
            level: blocks.level_floor(&lot.patch, vertex(0)),
            dry: sea.is_none_or(|(heights, sea)| heights[vertex(0) as usize] >= sea),
        })
    }

    /// The heights of the floor under a layer and of what is next above it, at a point of the outline.
    fn room(&self, quarter: &Quarter, layer: u32, point: usize) -> [f64; 2] {
        let (base, column) = (quarter.level.unwrap_or(quarter.ground[point]), quarter.column);
        let bottom =
            |layer: u32| base + f64::from(layer) * f64::from(self.town.blocks.layer_height());
        let above = (layer + 1..column.height()).find(|&above| column.has(above));
        // A steep hill may bury the upper side of a roof.
        let floor = if layer == 0 {
            quarter.ground[point]
        } else {
            bottom(layer).max(quarter.ground[point])
        };
        if quarter.gates.has(layer) {
            return [floor, floor + f64::from(self.town.blocks.layer_height())];
        }
        [floor, above.map_or(f64::INFINITY, bottom)]
    }

    /// What rounding may add to a step, or take from the room overhead.
    fn give(&self) -> f64 {
        1e-4 * f64::from(self.town.blocks.layer_height()) + self.grid.plan().slack
    }

    fn fits(&self, [floor, ceiling]: [f64; 2]) -> bool {
        ceiling - floor + self.give() >= self.town.headroom.into()
    }

    /// Whether one can stand at the bottom of a layer.
    fn stands(&self, quarter: &Quarter, layer: u32) -> bool {
        let (column, paved) = (quarter.column, quarter.column.has(layer));
        let footing = match layer {
            0 => quarter.dry && (paved || self.town.ground),
            _ => paved || column.is_solid(layer - 1),
        };
        footing
            && (!column.is_solid(layer) || quarter.gates.has(layer))
            && (0..4).all(|point| self.fits(self.room(quarter, layer, point)))
    }

    fn floors(&self, quarter: &Quarter) -> impl Iterator<Item = (u32, Key)> {
        let key =
            |layer| (layer, Key { cell: quarter.cell, part: quarter.corner * LAYERS + layer });
        (0..=quarter.column.height()).filter(|&layer| self.stands(quarter, layer)).map(key)
    }

    fn lift(&self, quarter: &Quarter, layer: u32) -> [DVec3; 4] {
        std::array::from_fn(|point| {
            let at = quarter.outline[point];
            at + self.grid.plan().up(at) * self.room(quarter, layer, point)[0]
        })
    }

    fn read(&self, key: Key) -> Result<(Lot, Quarter<'a>, u32)> {
        let lot = self.lot(key.cell)?;
        let quarter = self.quarter(&lot, key.part / LAYERS)?;
        Ok((lot, quarter, key.part % LAYERS))
    }

    /// Adds the floors of another quarter that can be stepped to. `shared` pairs the two points that
    /// the outlines have in common.
    fn steps(
        &self,
        (from, layer): (&Quarter, u32),
        to: &Quarter,
        shared: [[usize; 2]; 2],
        neighbors: &mut Vec<Neighbor>,
    ) -> Result<()> {
        for (next, key) in self.floors(to) {
            let passes = |[here, there]: [usize; 2]| {
                let (here, there) = (self.room(from, layer, here), self.room(to, next, there));
                (here[0] - there[0]).abs() <= f64::from(self.town.step_height) + self.give()
                    && self.fits([here[0].max(there[0]), here[1].min(there[1])])
            };
            if !shared.into_iter().all(passes) {
                continue;
            }
            let neighbor = match layer == 0 && next == 0 && from.cell != to.cell {
                true => self.grid.step(from.cell, key)?,
                false => (next > 0 || self.grid.cost(to.cell)?.is_finite())
                    .then_some(Neighbor { key, toll: 0.0 }),
            };
            neighbor.map_or(Ok(()), |neighbor| memory::push(neighbors, neighbor))?;
        }
        Ok(())
    }

    /// The lowest floor of a cell.
    fn lowest(&self, cell: CellId) -> Result<Option<Key>> {
        let lot = self.lot(cell)?;
        let mut lowest = None::<(u32, Key)>;
        for corner in 0..lot.corners {
            let first = self.floors(&self.quarter(&lot, corner)?).next();
            lowest = lowest.into_iter().chain(first).min_by_key(|&(layer, _)| layer);
        }
        Ok(lowest.map(|(_, key)| key))
    }
}

impl Cells for TownCells<'_> {
    fn plan(&self) -> Plan {
        Plan { level: None, has_stories: true, ..self.grid.plan() }
    }

    fn least_cost(&self) -> f64 {
        self.grid.least_cost().min(1.0)
    }

    fn near(&self, point: DVec3, keys: &mut Vec<Key>) -> Result<()> {
        self.grid.near(point, keys)?;
        let cells = keys.len();
        for at in 0..cells {
            let lot = self.lot(keys[at].cell)?;
            for corner in 0..lot.corners {
                let quarter = self.quarter(&lot, corner)?;
                self.floors(&quarter).try_for_each(|(_, key)| memory::push(keys, key))?;
            }
        }
        keys.drain(..cells);
        Ok(())
    }

    fn outline(&self, key: Key, corners: &mut Vec<DVec3>) -> Result<f32> {
        let (_, quarter, layer) = self.read(key)?;
        memory::reserve(corners, 4)?;
        corners.extend(self.lift(&quarter, layer));
        if layer == 0 { self.grid.cost(key.cell) } else { Ok(1.0) }
    }

    fn triangles(&self, key: Key, corners: &mut Vec<DVec3>) -> Result<()> {
        let (_, quarter, layer) = self.read(key)?;
        let [vertex, after, center, before] = self.lift(&quarter, layer);
        memory::reserve(corners, 6)?;
        corners.extend([vertex, after, center, vertex, center, before]);
        Ok(())
    }

    fn neighbors(&self, key: Key, neighbors: &mut Vec<Neighbor>) -> Result<()> {
        let (lot, quarter, layer) = self.read(key)?;
        let (from, corner) = ((&quarter, layer), quarter.corner);
        let before = (corner + lot.corners - 1) % lot.corners;
        self.steps(from, &self.quarter(&lot, corner + 1)?, [[1, 3], [2, 2]], neighbors)?;
        self.steps(from, &self.quarter(&lot, before)?, [[3, 1], [2, 2]], neighbors)?;
        let links = lot.patch.links_of(lot.index)?;
        for (side, middle) in [(corner, 1), (before, 3)] {
            let edge = lot.patch.edge(links[side as usize]);
            let Some(other) = edge.cell.some().map(|cell| self.lot(cell)).transpose()? else {
                continue;
            };
            // The vertex is one end of the other cell's side, whichever way that is wound.
            let ends =
                [(self.quarter(&other, edge.side)?, 1), (self.quarter(&other, edge.side + 1)?, 3)];
            let apart = |end: usize| self.plan().gap(quarter.outline[0], ends[end].0.outline[0]);
            let (to, there) = &ends[usize::from(apart(1) < apart(0))];
            self.steps(from, to, [[0, 0], [middle, *there]], neighbors)?;
        }
        Ok(())
    }

    fn center(&self, key: Key) -> Result<DVec3> {
        let (_, quarter, layer) = self.read(key)?;
        let [vertex, _, center, _] = self.lift(&quarter, layer);
        Ok(vertex.midpoint(center))
    }

    fn links(&self) -> Result<Vec<([Key; 2], f64)>> {
        let mut links = Vec::new();
        for ([from, to], cost) in self.grid.links()? {
            if let (Some(from), Some(to)) = (self.lowest(from.cell)?, self.lowest(to.cell)?) {
                memory::push(&mut links, ([from, to], cost))?;
            }
        }
        Ok(links)
    }
}
