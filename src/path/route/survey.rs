//! An atlas with the cells that it is of, and straight walks through pieces.

use glam::DVec3;

use super::atlas::{Atlas, Floor};
use super::cells::{Cells, Key};
use super::graph::{Door, DoorGraph, Spot};
use super::plan::Plan;
use crate::Result;

pub(super) enum Store<'a> {
    /// A prepared map's, in which every piece is open.
    Whole(&'a Atlas),
    Growing(&'a mut Atlas),
}

pub(super) struct Survey<'a> {
    pub plan: Plan,
    pub cells: &'a dyn Cells,
    pub store: Store<'a>,
}

impl Survey<'_> {
    /// Where a point in space stands, unless that is in a wall or off the ground.
    pub fn stand(&mut self, point: DVec3, keys: &mut Vec<Key>) -> Result<Option<Spot>> {
        keys.clear();
        self.cells.near(point, keys)?;
        for &key in keys.iter() {
            self.cut(key)?;
        }
        let atlas = self.atlas();
        let cells = keys.iter().filter_map(|key| atlas.numbers.get(key).copied());
        Ok(atlas.stand(&self.plan, cells, point))
    }

    /// The number of a cell in the atlas. A prepared one may lack its walls.
    pub fn cut(&mut self, key: Key) -> Result<Option<u32>> {
        match &mut self.store {
            Store::Whole(atlas) => Ok(atlas.numbers.get(&key).copied()),
            Store::Growing(atlas) => atlas.cut(self.cells, &self.plan, key).map(Some),
        }
    }
}

/// Pieces whose doors are found when they are first needed.
pub(super) trait Pieces {
    fn plan(&self) -> &Plan;

    fn atlas(&self) -> &Atlas;

    fn graph(&self) -> &DoorGraph;

    /// Makes sure that a piece's doors and hops are known.
    fn open(&mut self, piece: u32) -> Result<()>;

    #[inline]
    fn floor(&self, piece: u32) -> &Floor {
        &self.atlas().floors[self.graph().pieces[piece as usize].floor as usize]
    }

    #[inline]
    fn cost(&self, piece: u32) -> f64 {
        self.graph().pieces[piece as usize].cost.into()
    }

    /// Follows a line out of a piece through at most `most` doors, and gives where it ends, unless
    /// something bars it. `visit` gets each door, moved to lie on the line where the world wraps.
    fn walk(
        &mut self,
        mut piece: u32,
        [from, to]: [DVec3; 2],
        most: usize,
        mut visit: impl FnMut(&Self, Door) -> Result<()>,
    ) -> Result<Option<Spot>> {
        let plan = *self.plan();
        let mut laps = plan.laps(from, self.floor(piece).center);
        for _ in 0..=most {
            self.open(piece)?;
            let (start, end) = (from - laps, to - laps);
            let exit = self.graph().doors_of(piece).iter().find(|door| {
                let [right, left] = door.ends;
                plan.side(start, end, right) <= 0.0 && plan.side(start, end, left) > 0.0
            });
            let Some(door) = exit.filter(|door| plan.side(door.ends[0], door.ends[1], end) < 0.0)
            else {
                let corners = self.atlas().corners_of(self.graph().pieces[piece as usize].floor);
                return Ok(plan
                    .holds(corners, end, plan.slack)
                    .then_some(Spot { piece, point: end }));
            };
            if door.toll.is_infinite() {
                break;
            }
            let door = Door { ends: door.ends.map(|end| end + laps), ..*door };
            visit(self, door)?;
            (piece, laps) = (door.to, plan.laps(door.ends[0], self.floor(door.to).center));
        }
        Ok(None)
    }
}

impl Pieces for Survey<'_> {
    #[inline(always)]
    fn plan(&self) -> &Plan {
        &self.plan
    }

    #[inline(always)]
    fn atlas(&self) -> &Atlas {
        match &self.store {
            Store::Whole(atlas) => atlas,
            Store::Growing(atlas) => atlas,
        }
    }

    #[inline(always)]
    fn graph(&self) -> &DoorGraph {
        &self.atlas().graph
    }

    #[inline]
    fn open(&mut self, piece: u32) -> Result<()> {
        match &mut self.store {
            Store::Growing(atlas) if !atlas.graph.pieces[piece as usize].open => {
                atlas.open(self.cells, &self.plan, atlas.floors[piece as usize].cell)
            }
            _ => Ok(()),
        }
    }
}
