//! The recipe of a route: find its ends, search for its doors, straighten, round and lift.

use glam::DVec3;

use super::atlas::Atlas;
use super::cells::{Cells, Key};
use super::corridor::{Gate, Post};
use super::graph::{Door, Spot};
use super::land::{Land, Pieces, Store};
use super::prepared::Prepared;
use super::rooms::Rooms;
use super::seek::{Entry, Seeker};
use super::straighten::Straightener;
use super::trace::Trace;
use super::ways::Ways;
use crate::path::Outcome;
use crate::path::astar::AStar;
use crate::{Result, memory};

/// How far a search goes before it looks whether the goal is shut in, and how far it then looks.
const GLANCE: usize = 2048;

/// The buffers of routes.
#[derive(Debug, Default)]
pub(in crate::path) struct Router {
    atlas: Atlas,
    rooms: Rooms,
    keys: Vec<Key>,
    pub(super) work: Work,
}

#[derive(Debug, Default)]
pub(super) struct Work {
    seeker: Seeker,
    line: Straightener,
    stakes: Vec<(f64, Post)>,
    flood: Vec<u32>,
    flooded: Vec<bool>,
    pub trace: Trace,
    pub expanded: usize,
}

/// One question.
pub(super) struct Errand<'a> {
    pub cells: &'a dyn Cells,
    pub prepared: Option<&'a Prepared>,
    pub ends: [DVec3; 2],
    pub radius: f64,
    pub budget: usize,
}

impl Router {
    /// Leaves the route in the trace.
    pub(super) fn run(&mut self, astar: &mut AStar, errand: Errand) -> Result<Outcome> {
        let Errand { cells, prepared, ends: [from, to], radius, budget } = errand;
        let (plan, work) = (cells.plan(), &mut self.work);
        work.trace.clear();
        work.expanded = 0;
        let store = match prepared {
            Some(prepared) => Store::Whole(&prepared.atlas),
            None => self.atlas.reset(cells, &plan).map(|()| Store::Growing(&mut self.atlas))?,
        };
        let mut land = Land { plan, cells, store };
        let ends = (land.stand(from, &mut self.keys)?, land.stand(to, &mut self.keys)?);
        let (Some(start), Some(goal)) = ends else { return Ok(Outcome::Unreachable) };
        if prepared.is_some_and(|prepared| prepared.separates(start.piece, goal.piece)) {
            return Ok(Outcome::Unreachable);
        }
        self.rooms.reset(prepared.map(|prepared| prepared.revision), radius);
        let ways = &mut Ways::new(land, radius, &mut self.rooms);
        let (Some(start), Some(goal)) = (ways.settle(start)?, ways.settle(goal)?) else {
            return Ok(Outcome::Unreachable);
        };
        let first = Gate::point(ways, start, plan.laps(from, start.point));
        let last = Gate::point(ways, goal, plan.laps(first.at, goal.point));
        let least = plan.distance(first.at, last.at) * cells.least_cost();
        if ways.atlas().portals.is_empty()
            && let Some(cost) = work.line.go_direct(ways, [first, last], budget)?
            && cost <= least * (1.0 + 1e-6)
        {
            return work.finish(ways).map(|()| Outcome::Found);
        }
        let outcome = work.search(astar, ways, [start, goal], budget, prepared)?;
        if outcome == Outcome::Found {
            work.follow(ways, first, goal)?;
        }
        Ok(outcome)
    }
}

impl Work {
    fn search(
        &mut self,
        astar: &mut AStar,
        ways: &mut Ways,
        ends: [Spot; 2],
        budget: usize,
        prepared: Option<&Prepared>,
    ) -> Result<Outcome> {
        let inside =
            ends.map(|spot| Spot { point: Gate::point(ways, spot, DVec3::ZERO).ends[0], ..spot });
        let alleys = prepared.map_or(&[][..], |prepared| &prepared.alleys);
        if prepared.is_none() && budget > GLANCE && ways.atlas().links.is_empty() {
            let outcome = self.seeker.seek(astar, ways, alleys, inside, GLANCE)?;
            self.expanded = self.seeker.expanded;
            if outcome != Outcome::OutOfBudget {
                return Ok(outcome);
            } else if self.is_shut_in(ways, ends[1].piece, ends[0].piece)? {
                return Ok(Outcome::Unreachable);
            }
        }
        let outcome = self.seeker.seek(astar, ways, alleys, inside, budget)?;
        self.expanded = self.seeker.expanded;
        Ok(outcome)
    }

    /// Whether a piece lies in a small part of the ground that has no door to another piece's.
    fn is_shut_in(&mut self, ways: &mut Ways, piece: u32, other: u32) -> Result<bool> {
        self.flood.clear();
        self.flooded.clear();
        memory::push(&mut self.flood, piece)?;
        for at in 0..GLANCE {
            let Some(&piece) = self.flood.get(at) else { return Ok(true) };
            if piece == other {
                break;
            }
            ways.open(piece)?;
            memory::resize(&mut self.flooded, ways.graph().pieces.len(), false)?;
            for door in ways.graph().doors_of(piece) {
                if !std::mem::replace(&mut self.flooded[door.to as usize], true) {
                    memory::push(&mut self.flood, door.to)?;
                }
            }
        }
        Ok(false)
    }

    /// Makes a line of what the search found. Each link ends one corridor and starts the next.
    fn follow(&mut self, ways: &mut Ways, mut last: Gate, goal: Spot) -> Result<()> {
        self.line.corridor.clear();
        self.line.corridor.push(ways, last)?;
        for at in 0..self.seeker.entries.len() {
            last = match self.seeker.entries[at] {
                Entry::Start => continue,
                Entry::Door(door) => {
                    let door = ways.graph().doors[door as usize];
                    Gate::new(ways, Door { ends: door.ends.map(|end| end + last.laps), ..door })
                }
                Entry::Hop(hop) => {
                    let hop = ways.graph().hops[hop as usize];
                    self.end_at(ways, last, hop.from)?;
                    self.trace.hop(hop.cost)?;
                    self.line.corridor.clear();
                    Gate::point(ways, hop.to, ways.plan().laps(hop.from + last.laps, hop.to.point))
                }
            };
            self.line.corridor.push(ways, last)?;
        }
        self.end_at(ways, last, goal.point)
    }

    fn end_at(&mut self, ways: &mut Ways, last: Gate, point: DVec3) -> Result<()> {
        let end = Gate::point(ways, Spot { piece: last.piece, point }, last.laps);
        self.line.corridor.push(ways, end)?;
        self.line.straighten(ways)?;
        self.finish(ways)
    }

    fn finish(&mut self, ways: &Ways) -> Result<()> {
        if ways.radius > 0.0 {
            self.line.corridor.round(ways, &mut self.stakes)?;
        }
        self.trace.follow(ways, &self.line.corridor)
    }
}
