//! The cells of a mesh, parted where things stand on them.

use glam::DVec3;

use super::cells::{Cells, Key, Neighbor};
use super::plan::Plan;
use crate::mesh::Carving;
use crate::{CellId, Mesh, Result, memory};

/// Cells that are those of one mesh, and have its points.
pub(super) trait MeshCells: Cells {
    fn id(&self, cell: u32) -> CellId;

    fn index(&self, cell: CellId) -> Result<u32>;

    /// What the map makes of a step to any other cell, which `key` is a part of.
    fn neighbor(&self, from: u32, to: u32, key: Key) -> Result<Option<Neighbor>>;

    /// Puts the points of a cell at the height that the user gave it, if any.
    fn raise(&self, _cell: u32, _points: &mut [DVec3]) {}
}

/// A key's part is 0 for a cell that is whole, and else 1 more than its number in the carving.
pub(super) struct Carved<'a> {
    whole: &'a dyn MeshCells,
    carving: &'a Carving,
}

impl<'a> Carved<'a> {
    /// None, if nothing stands on the mesh.
    pub fn new(whole: &'a dyn MeshCells, mesh: &'a Mesh) -> Result<Option<Self>> {
        // A part of a planet may curve under itself.
        let carving = if whole.plan().has_stories { mesh.carving()? } else { None };
        Ok(carving.map(|carving| Self { whole, carving }))
    }

    /// The parts of a cell, or itself if it is whole.
    pub fn keys(&self, cell: u32) -> impl Iterator<Item = Key> + use<> {
        let (parts, cell) = (self.carving.parts_of(cell), self.whole.id(cell));
        let parts = if parts.is_empty() { 0..1 } else { parts.start + 1..parts.end + 1 };
        parts.map(move |part| Key { cell, part })
    }

    /// Those of them that may lie under or over a point.
    fn keys_at(&self, cell: CellId, point: DVec3) -> Result<impl Iterator<Item = Key>> {
        let is_there = move |key: &Key| key.part == 0 || self.carving.holds(key.part - 1, point);
        Ok(self.keys(self.whole.index(cell)?).filter(is_there))
    }
}

impl Cells for Carved<'_> {
    fn plan(&self) -> Plan {
        self.whole.plan()
    }

    fn least_cost(&self) -> f64 {
        self.whole.least_cost()
    }

    fn near(&self, point: DVec3, keys: &mut Vec<Key>) -> Result<()> {
        self.whole.near(point, keys)?;
        let cells = keys.len();
        for at in 0..cells {
            self.keys_at(keys[at].cell, point)?.try_for_each(|key| memory::push(keys, key))?;
        }
        keys.drain(..cells);
        Ok(())
    }

    fn outline(&self, key: Key, corners: &mut Vec<DVec3>) -> Result<f32> {
        let cost = self.whole.outline(key, corners)?;
        if let Some(part) = key.part.checked_sub(1) {
            corners.clear();
            self.carving.corners(part).try_for_each(|corner| memory::push(corners, corner))?;
            self.whole.raise(self.carving.cell(part), corners);
        }
        Ok(cost)
    }

    /// A part is flat and convex, so one that is asked is too thin for any.
    fn triangles(&self, key: Key, corners: &mut Vec<DVec3>) -> Result<()> {
        if key.part == 0 { self.whole.triangles(key, corners) } else { Ok(()) }
    }

    fn neighbors(&self, key: Key, neighbors: &mut Vec<Neighbor>) -> Result<()> {
        let first = neighbors.len();
        self.whole.neighbors(key, neighbors)?;
        let last = neighbors.len();
        // Nothing stands between a whole cell and its neighbors.
        for at in first..last {
            let Neighbor { key: next, toll } = neighbors[at];
            let keys = self.keys(self.whole.index(next.cell)?);
            let mut keys = keys.take_while(|next| key.part == 0 || next.part == 0);
            keys.try_for_each(|key| memory::push(neighbors, Neighbor { key, toll }))?;
        }
        neighbors.drain(first..last);
        let Some(part) = key.part.checked_sub(1) else { return Ok(()) };
        for &(next, is_open) in self.carving.steps(part) {
            let [from, to] = [part, next].map(|part| self.carving.cell(part));
            let key = Key { cell: self.whole.id(to), part: next + 1 };
            let toll = match from == to {
                true => Some(0.0),
                false => self.whole.neighbor(from, to, key)?.map(|neighbor| neighbor.toll),
            };
            let toll = toll.map(|toll| if is_open { toll } else { f64::INFINITY });
            toll.map_or(Ok(()), |toll| memory::push(neighbors, Neighbor { key, toll }))?;
        }
        Ok(())
    }

    fn center(&self, key: Key) -> Result<DVec3> {
        self.whole.center(key)
    }

    fn links(&self) -> Result<Vec<([Key; 2], f64)>> {
        let mut links = self.whole.links()?;
        for end in links.iter_mut().flat_map(|(ends, _)| ends) {
            *end = self.keys_at(end.cell, self.center(*end)?)?.next().unwrap_or(*end);
        }
        Ok(links)
    }
}
