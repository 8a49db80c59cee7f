//! The recipe of a route: find its ends, search for its doors, straighten, round and lift.

use glam::DVec3;

use super::atlas::Atlas;
use super::cells::{Cells, Key};
use super::corridor::{Gate, Post};
use super::free_space::FreeSpace;
use super::graph::{Door, Spot};
use super::prepared::Prepared;
use super::rooms::Rooms;
use super::seek::{Entry, Seeker};
use super::straighten::Straightener;
use super::survey::{Pieces, Store, Survey};
use super::trace::Trace;
use crate::path::Outcome;
use crate::path::astar::AStar;
use crate::{Result, memory};

/// After how many doors a search floods from the goal to see if that is shut in, and how many pieces
/// it then floods.
const GLANCES: [[usize; 2]; 2] = [[2048, 256], [8192, 2048]];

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

/// One call for a route.
pub(super) struct Request<'a> {
    pub cells: &'a dyn Cells,
    pub prepared: Option<&'a Prepared>,
    pub ends: [DVec3; 2],
    pub radius: f64,
    pub budget: usize,
}

impl Router {
    /// Leaves the route in the trace.
    pub(super) fn run(&mut self, astar: &mut AStar, request: Request) -> Result<Outcome> {
        let Request { cells, prepared, ends: [from, to], radius, budget } = request;
        let (plan, work) = (cells.plan(), &mut self.work);
        work.trace.clear();
        work.expanded = 0;
        let store = match prepared {
            Some(prepared) => Store::Whole(&prepared.atlas),
            None => self.atlas.reset(cells, &plan).map(|()| Store::Growing(&mut self.atlas))?,
        };
        let mut survey = Survey { plan, cells, store };
        let ends = (survey.stand(from, &mut self.keys)?, survey.stand(to, &mut self.keys)?);
        let (Some(start), Some(goal)) = ends else { return Ok(Outcome::Unreachable) };
        if prepared.is_some_and(|prepared| prepared.separates(start.piece, goal.piece)) {
            return Ok(Outcome::Unreachable);
        }
        self.rooms.reset(prepared.map(|prepared| prepared.revision), radius);
        let free = &mut FreeSpace::new(survey, radius, &mut self.rooms);
        let (Some(start), Some(goal)) = (free.settle(start)?, free.settle(goal)?) else {
            return Ok(Outcome::Unreachable);
        };
        let first = Gate::point(free, start, plan.laps(from, start.point));
        let last = Gate::point(free, goal, plan.laps(first.at, goal.point));
        let least = plan.distance(first.at, last.at) * cells.least_cost();
        if free.atlas().portals.is_empty()
            && let Some(cost) = work.line.go_direct(free, [first, last], budget)?
            && cost <= least * (1.0 + 1e-6)
        {
            return work.finish(free).map(|()| Outcome::Found);
        }
        let outcome = work.search(astar, free, [start, goal], budget, prepared)?;
        if outcome == Outcome::Found {
            work.follow(free, first, goal)?;
        }
        Ok(outcome)
    }
}

impl Work {
    fn search(
        &mut self,
        astar: &mut AStar,
        free: &mut FreeSpace,
        ends: [Spot; 2],
        budget: usize,
        prepared: Option<&Prepared>,
    ) -> Result<Outcome> {
        let inside =
            ends.map(|spot| Spot { point: Gate::point(free, spot, DVec3::ZERO).ends[0], ..spot });
        let alleys = prepared.map_or(&[][..], |prepared| &prepared.alleys);
        let may_glance = prepared.is_none() && free.atlas().links.is_empty();
        let glances = GLANCES.into_iter().filter(|&[doors, _]| may_glance && doors < budget);
        let mut spent = 0;
        for [doors, pieces] in glances.chain([[budget, 0]]) {
            let outcome = self.seeker.seek(astar, free, alleys, inside, [spent, doors])?;
            (self.expanded, spent) = (self.seeker.expanded, doors);
            if outcome != Outcome::OutOfBudget {
                return Ok(outcome);
            } else if self.is_shut_in(free, [ends[1].piece, ends[0].piece], pieces)? {
                return Ok(Outcome::Unreachable);
            }
        }
        Ok(Outcome::OutOfBudget)
    }

    /// Whether a piece lies in a part of the ground of at `most` so many, with no door to another piece's.
    fn is_shut_in(
        &mut self,
        free: &mut FreeSpace,
        [piece, other]: [u32; 2],
        most: usize,
    ) -> Result<bool> {
        self.flood.clear();
        self.flooded.clear();
        memory::push(&mut self.flood, piece)?;
        for at in 0..most {
            let Some(&piece) = self.flood.get(at) else { return Ok(true) };
            if piece == other {
                break;
            }
            free.open(piece)?;
            memory::resize(&mut self.flooded, free.graph().pieces.len(), false)?;
            for door in free.graph().doors_of(piece) {
                if !std::mem::replace(&mut self.flooded[door.to as usize], true) {
                    memory::push(&mut self.flood, door.to)?;
                }
            }
        }
        Ok(false)
    }

    /// Makes a line of what the search found. Each link ends one corridor and starts the next.
    fn follow(&mut self, free: &mut FreeSpace, mut last: Gate, goal: Spot) -> Result<()> {
        self.line.corridor.clear();
        self.line.corridor.push(free, last)?;
        for at in 0..self.seeker.entries.len() {
            last = match self.seeker.entries[at] {
                Entry::Start => continue,
                Entry::Door(door) => {
                    let door = free.graph().doors[door as usize];
                    Gate::new(free, Door { ends: door.ends.map(|end| end + last.laps), ..door })
                }
                Entry::Hop(hop) => {
                    let hop = free.graph().hops[hop as usize];
                    self.end_at(free, last, hop.from)?;
                    self.trace.hop(hop.cost)?;
                    self.line.corridor.clear();
                    Gate::point(free, hop.to, free.plan().laps(hop.from + last.laps, hop.to.point))
                }
            };
            self.line.corridor.push(free, last)?;
        }
        self.end_at(free, last, goal.point)
    }

    fn end_at(&mut self, free: &mut FreeSpace, last: Gate, point: DVec3) -> Result<()> {
        let end = Gate::point(free, Spot { piece: last.piece, point }, last.laps);
        self.line.corridor.push(free, end)?;
        self.line.straighten(free)?;
        self.finish(free)
    }

    fn finish(&mut self, free: &FreeSpace) -> Result<()> {
        if free.radius > 0.0 {
            self.line.corridor.round(free, &mut self.stakes)?;
        }
        self.trace.follow(free, &self.line.corridor)
    }
}
