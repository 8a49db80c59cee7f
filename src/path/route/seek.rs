//! The search for the doors that a route passes: A* over arrivals at doors.
//!
//! An arrival carries the cone from its last turn, so its cost is that of a taut line and not of a
//! zigzag between centers. Each door keeps only its best arrival.

use glam::DVec3;

use super::alleys::{Alley, only_door};
use super::cone::Cone;
use super::free_space::FreeSpace;
use super::graph::{Door, DoorGraph, Spot};
use super::survey::Pieces;
use crate::path::Outcome;
use crate::path::astar::{AStar, Job, Pace, Space};
use crate::{NONE, Result, memory};

/// The numbers of the first two arrivals.
const START: u32 = 0;
const GOAL: u32 = 1;

/// What estimates are multiplied by. Among scattered walls, that hundredth makes a search four times
/// as fast, and straightening wins most of it back.
const EAGERNESS: f64 = 1.01;

/// How a piece was entered: by the door or the hop of the graph that has this number.
#[derive(Debug, Clone, Copy)]
pub(super) enum Entry {
    Start,
    Door(u32),
    Hop(u32),
}

#[derive(Debug, Clone, Copy)]
struct Arrival {
    cone: Cone,
    /// The cost up to the apex, with all tolls.
    base: f64,
    /// The cost up to the best point of the door.
    cost: f64,
    /// A bound on the cost from there to the goal.
    rest: f64,
    piece: u32,
    node: u32,
    entry: Entry,
}

#[derive(Debug, Default)]
pub(super) struct Seeker {
    arrivals: Vec<Arrival>,
    /// The best arrival at each node. An entry whose arrival names another node is of an old search.
    best: Vec<u32>,
    steps: Vec<(u32, f64)>,
    /// The answer: how each piece after the first is entered.
    pub entries: Vec<Entry>,
    pub expanded: usize,
}

impl Seeker {
    /// It goes on with the last search if that has `spent` some of the budget.
    pub fn seek(
        &mut self,
        astar: &mut AStar,
        free: &mut FreeSpace,
        alleys: &[Alley],
        [start, goal]: [Spot; 2],
        [spent, budget]: [usize; 2],
    ) -> Result<Outcome> {
        // A unit may have to go into a dead end to get round a corner.
        let alleys = if free.radius == 0.0 { alleys } else { &[] };
        if spent == 0
            && self.take_only_way(free.graph(), alleys, [start.piece, goal.piece], budget)?
        {
            return Ok(Outcome::Found);
        }
        let (plan, least) = (*free.plan(), free.survey.cells.least_cost());
        let by_portal = |&(exit, cost): &(DVec3, f64)| cost + least * plan.gap(exit, goal.point);
        let ceiling = free.atlas().portals.iter().map(by_portal).fold(f64::INFINITY, f64::min);
        let (resume, expanded) = (spent > 0, if spent > 0 { self.expanded } else { 0 });
        // The goal may lie right overhead, and then only the floor gives a scale.
        let corner = free.atlas().corners_of(free.graph().pieces[start.piece as usize].floor)[0];
        let size = corner.distance(free.floor(start.piece).center) * least;
        let mut space = Doors { seeker: self, free, alleys, goal, least, ceiling, expanded };
        let first = space.landing(start, 0.0, NONE, Entry::Start);
        if !resume {
            space.seeker.arrivals.clear();
            memory::reserve(&mut space.seeker.arrivals, 2)?;
            space.seeker.arrivals.extend([first, Arrival { rest: 0.0, ..first }]);
        }
        let pace = Pace::singly(first.rest.max(size) / 16.0);
        let job = Job { budget: budget - spent, resume, ..Job::new(2, [START, GOAL], pace) };
        let finished = astar.run(&mut space, job)?;
        self.expanded = space.expanded;
        self.entries.clear();
        if !(finished && astar.settled(GOAL)) {
            return Ok(if finished { Outcome::Unreachable } else { Outcome::OutOfBudget });
        }
        for (arrival, _) in astar.steps_back(GOAL).skip(1) {
            memory::push(&mut self.entries, self.arrivals[arrival as usize].entry)?;
        }
        self.entries.reverse();
        Ok(Outcome::Found)
    }

    /// Where there is no choice of doors all the way, as in a maze, it lists them with no search.
    fn take_only_way(
        &mut self,
        graph: &DoorGraph,
        alleys: &[Alley],
        [mut piece, goal]: [u32; 2],
        budget: usize,
    ) -> Result<bool> {
        self.entries.clear();
        while self.entries.len() < budget
            && let Some(door) = only_door(graph, alleys, piece, goal)
        {
            memory::push(&mut self.entries, Entry::Door(door))?;
            piece = graph.doors[door as usize].to;
        }
        self.expanded = self.entries.len();
        Ok(piece == goal && !self.entries.is_empty())
    }

    #[inline(always)]
    fn best_at(&self, node: u32) -> Option<(u32, &Arrival)> {
        let best = *self.best.get(node as usize)?;
        Some((best, self.arrivals.get(best as usize).filter(|arrival| arrival.node == node)?))
    }

    #[inline(always)]
    fn offer(&mut self, arrival: Arrival, before: f64) -> Result<()> {
        // A gain that is only rounding would expand the door again for nothing.
        let total = (arrival.cost + arrival.rest) * (1.0 + 1e-5);
        if self.best_at(arrival.node).is_none_or(|(_, best)| total < best.cost + best.rest) {
            self.best[arrival.node as usize] = self.arrivals.len() as u32;
            memory::push(&mut self.steps, (self.arrivals.len() as u32, arrival.cost - before))?;
            memory::push(&mut self.arrivals, arrival)?;
        }
        Ok(())
    }
}

struct Doors<'a, 'b> {
    seeker: &'a mut Seeker,
    free: &'a mut FreeSpace<'b>,
    /// Of each floor, if the map is prepared and the unit has no radius.
    alleys: &'a [Alley],
    goal: Spot,
    least: f64,
    /// The least that a route by a portal costs. No bound may be higher.
    ceiling: f64,
    expanded: usize,
}

impl Doors<'_, '_> {
    #[inline(always)]
    fn bound(&self, point: DVec3) -> f64 {
        (self.free.plan().gap(point, self.goal.point) * self.least).min(self.ceiling)
    }

    /// An arrival at a point, from which the route may go any way.
    fn landing(&self, spot: Spot, cost: f64, node: u32, entry: Entry) -> Arrival {
        let (cone, rest) = (Cone::new(spot.point), self.bound(spot.point));
        Arrival { cone, base: cost, cost, rest, piece: spot.piece, node, entry }
    }

    /// What it costs to come to a point of the piece that an arrival has entered.
    fn cost_to(&self, from: &Arrival, entry: [DVec3; 2], point: DVec3) -> f64 {
        let (plan, mut cone) = (self.free.plan(), from.cone);
        let length = cone.pass(plan, entry, [point; 2]) + plan.distance(cone.apex, point);
        from.base + length * self.free.cost(from.piece)
    }

    #[inline(always)]
    fn through(&self, from: &Arrival, entry: [DVec3; 2], door: &Door, number: u32) -> Arrival {
        let (plan, rate, mut cone) = (self.free.plan(), self.free.cost(from.piece), from.cone);
        let base = from.base + door.toll + rate * cone.pass(plan, entry, door.ends);
        let [right, left] = door.ends;
        let mut aim = self.goal.point + plan.laps(right, self.goal.point);
        // To a goal on this side of the door, the way is as long as to its mirror image.
        if plan.side(right, left, aim) > 0.0 {
            let normal = plan.up(right).cross(left - right);
            aim -= normal * (2.0 * normal.dot(aim - right) / normal.length_squared());
        }
        let (turn, length) = cone.turn_toward(plan, aim);
        let point = plan.crossing([turn, aim], door.ends);
        let cost = base + rate * (length + plan.distance(turn, point));
        let (piece, node, entry) = (door.to, door.node, Entry::Door(number));
        if self.free.cost(piece) == rate {
            return Arrival { cone, base, cost, rest: self.bound(point), piece, node, entry };
        }
        // Where the cost changes, the line may bend: out of dear ground, by the shortest way.
        let nearest = plan.nearest(door.ends, cone.apex);
        let (turn, length) = cone.turn_toward(plan, nearest);
        let soonest = base + rate * (length + plan.distance(turn, nearest));
        let [straight, bent] = [(point, cost), (nearest, soonest)]
            .map(|(point, cost)| self.landing(Spot { piece, point }, cost, node, entry));
        if bent.cost + bent.rest < straight.cost + straight.rest { bent } else { straight }
    }
}

impl Space for Doors<'_, '_> {
    fn load(&mut self, number: u32) -> Result<usize> {
        self.seeker.steps.clear();
        let mut from = self.seeker.arrivals[number as usize];
        if self.seeker.best_at(from.node).is_some_and(|(best, _)| best != number) {
            return Ok(0);
        }
        self.expanded += 1;
        self.free.open(from.piece)?;
        let (plan, graph) = (self.free.plan(), self.free.graph());
        if self.seeker.best.len() < graph.nodes as usize {
            memory::resize(&mut self.seeker.best, graph.nodes as usize, NONE)?;
        }
        let mut entry = match from.entry {
            Entry::Door(door) => graph.doors[door as usize].ends,
            Entry::Start | Entry::Hop(_) => from.cone.posts,
        };
        if plan.period != glam::DVec2::ZERO {
            let laps = plan.laps(self.free.floor(from.piece).center, entry[0]);
            let Cone { apex, posts } = &mut from.cone;
            posts.iter_mut().chain(&mut entry).chain([apex]).for_each(|point| *point += laps);
        }
        if from.piece == self.goal.piece {
            let cost = self.cost_to(&from, entry, self.goal.point);
            memory::push(&mut self.seeker.steps, (GOAL, cost - from.cost))?;
        }
        let piece = graph.pieces[from.piece as usize];
        let alley = |piece: u32| self.alleys.get(piece as usize);
        let goal = alley(self.goal.piece);
        for (door, number) in graph.doors[piece.doors.range()].iter().zip(piece.doors.range()) {
            let is_blind = || {
                alley(door.to)
                    .zip(goal)
                    .is_some_and(|(alley, goal)| alley.is_blind(from.piece, goal))
            };
            if door.node != from.node && door.toll.is_finite() && !is_blind() {
                let arrival = self.through(&from, entry, door, number as u32);
                self.seeker.offer(arrival, from.cost)?;
            }
        }
        for (hop, number) in graph.hops[piece.hops.range()].iter().zip(piece.hops.range()) {
            let cost = self.cost_to(&from, entry, hop.from) + hop.cost;
            let arrival = self.landing(hop.to, cost, hop.node, Entry::Hop(number as u32));
            self.seeker.offer(arrival, from.cost)?;
        }
        Ok(self.seeker.arrivals.len())
    }

    #[inline(always)]
    fn steps(&self, _: u32, _: u32, mut visit: impl FnMut(u32, f64)) {
        self.seeker.steps.iter().for_each(|&(next, cost)| visit(next, cost));
    }

    #[inline(always)]
    fn estimate(&self, arrival: u32) -> f64 {
        self.seeker.arrivals[arrival as usize].rest * EAGERNESS
    }
}
