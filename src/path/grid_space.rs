//! Any grid as a space for A*.

use std::cell::Cell;

use glam::{DVec2, DVec3};

use super::InfiniteMap;
use super::astar::{AStar, Nearest, Space};
use super::estimate::Estimate;
use super::passages::Placed;
use super::slopes::{Slopes, rise_and_run};
use super::step::displacement;
use super::window::{Neighbor, Window};
use crate::{Edge, Result, memory};

pub(super) struct GridSpace<'a> {
    pub map: &'a InfiniteMap,
    pub window: &'a mut Window,
    pub estimate: Estimate,
    /// Only a search that may give a partial path keeps it.
    pub nearest: Option<Nearest>,
    /// How many times the cheapest a path may cost.
    pub weight: f64,
    /// The greatest distance between neighbors so far.
    pub longest: Cell<f64>,
    /// Where the links from the cell being expanded lead, and their costs.
    exits: Vec<(u32, f64)>,
    period: DVec2,
    slopes: Slopes,
    planet: Option<DVec3>,
    /// Whether any edge or slope adds to a step.
    ruled: bool,
}

/// The cells from which the goal can be reached, as far as they have been flooded.
#[derive(Debug, Default)]
pub(super) struct GoalFlood {
    pub cells: Vec<u32>,
    pub done: usize,
    /// Whether flooding has nothing more to tell.
    pub open: bool,
}

impl<'a> GridSpace<'a> {
    pub fn new(map: &'a InfiniteMap, window: &'a mut Window, estimate: Estimate) -> Self {
        let (grid, slopes) = (map.grid(), map.slopes());
        Self {
            planet: grid.layout.sphere().map(|_| -grid.chunk_point(window.origin)),
            ruled: slopes != Slopes::FREE || !map.passages.edges.is_empty(),
            period: grid.period(),
            nearest: None,
            weight: 1.0,
            longest: Cell::new(0.0),
            exits: Vec::new(),
            map,
            window,
            estimate,
            slopes,
        }
    }

    /// What a step across a side adds, with its slope: infinity if it is barred.
    #[inline(never)]
    fn toll(&self, [from, to]: [u32; 2], [side, back]: [u32; 2]) -> f64 {
        let edge = |cell, side| Edge { cell: self.window.id(cell), side };
        let edge = self.map.passages.toll(edge(from, side), edge(to, back));
        if self.slopes == Slopes::FREE {
            return edge;
        }
        let [start, end] = [from, to].map(|cell| self.window.cells[cell as usize].center);
        edge + self.slopes.toll(rise_and_run(
            start,
            displacement(start, end, self.period),
            self.planet,
        ))
    }

    /// Floods back from the goal until `most` cells are done. It returns whether that has found all
    /// that lead there, and `start` is not among them.
    pub fn shuts_out(
        &mut self,
        flood: &mut GoalFlood,
        start: u32,
        links: &[Placed],
        most: usize,
    ) -> Result<bool> {
        while !flood.open && flood.done < most {
            let Some(&cell) = flood.cells.get(flood.done) else { return Ok(true) };
            flood.done += 1;
            self.window.look_round(self.map, cell)?;
            flood.open = cell == start;
            for at in 0..self.window.beside.len() {
                let Neighbor { cell: other, sides: [side, back] } = self.window.beside[at];
                if !self.ruled || self.toll([other, cell], [back, side]) < f64::INFINITY {
                    self.flood(flood, other)?;
                }
            }
            let id = self.window.id(cell);
            let later = &links[links.partition_point(|placed| placed.link.to < id)..];
            for placed in later.iter().take_while(|placed| placed.link.to == id) {
                let other = self.window.meet_id(self.map, placed.link.from)?;
                self.flood(flood, other)?;
            }
        }
        Ok(false)
    }

    pub fn flood(&mut self, flood: &mut GoalFlood, cell: u32) -> Result<()> {
        let seen = &mut self.window.cells[cell as usize];
        let new = seen.cost > 0.0 && !std::mem::replace(&mut seen.arrives, true);
        if new { memory::push(&mut flood.cells, cell) } else { Ok(()) }
    }

    /// The cost of the way to a cell, step by step. While a search is under way, a cell on it may have
    /// become cheaper since `end` was reached.
    pub fn cost_to(&mut self, astar: &AStar, end: u32) -> Result<f64> {
        let (mut sum, plain) = (0.0, !self.ruled && self.map.passages.links.is_empty());
        for (cell, parent) in astar.steps_back(end) {
            let mut cost = f64::INFINITY;
            if plain {
                // That needs no patch.
                self.window.beside.clear();
                memory::push(&mut self.window.beside, Neighbor { cell, sides: [0; 2] })?;
            } else {
                self.load(parent)?;
            }
            self.steps(parent, parent, |next, step| {
                cost = if next == cell { cost.min(step) } else { cost }
            });
            sum += cost;
        }
        Ok(sum)
    }

    #[inline(never)]
    fn load_exits(&mut self, cell: u32) -> Result<()> {
        self.exits.clear();
        for (to, cost) in self.map.links_from(self.window.id(cell)) {
            let to = self.window.meet_id(self.map, to)?;
            if self.window.cells[to as usize].cost > 0.0 {
                memory::push(&mut self.exits, (to, cost.into()))?;
            }
        }
        Ok(())
    }
}

impl Space for GridSpace<'_> {
    #[inline(always)]
    fn load(&mut self, cell: u32) -> Result<usize> {
        self.window.look_round(self.map, cell)?;
        if !self.map.passages.links.is_empty() {
            self.load_exits(cell)?;
        }
        Ok(self.window.cells.len().next_multiple_of(1024))
    }

    #[inline(always)]
    fn steps(&self, cell: u32, parent: u32, mut visit: impl FnMut(u32, f64)) {
        let (cells, mut longest) = (self.window.cells.as_slice(), self.longest.get());
        let center = cells[cell as usize].center;
        for &Neighbor { cell: next, sides } in &self.window.beside {
            let seen = &cells[next as usize];
            if next != parent && seen.cost > 0.0 {
                let apart = displacement(center, seen.center, self.period).length();
                longest = if apart > longest { apart } else { longest };
                let cost = self.map.step.length(apart) * f64::from(seen.cost);
                visit(next, if self.ruled { cost + self.toll([cell, next], sides) } else { cost });
            }
        }
        self.longest.set(longest);
        self.exits.iter().for_each(|&(next, cost)| visit(next, cost));
    }

    #[inline(always)]
    fn estimate(&self, cell: u32) -> f64 {
        self.estimate.from(self.window.cells[cell as usize].center)
    }

    #[inline(always)]
    fn weight(&self) -> f64 {
        self.weight
    }

    #[inline(always)]
    fn expanded(&mut self, cell: u32, cost: f64) -> Result<()> {
        if let Some(nearest) = &mut self.nearest {
            let gap = self.estimate.way(self.window.cells[cell as usize].center).length_squared();
            nearest.offer(cell, gap, cost);
        }
        Ok(())
    }
}
