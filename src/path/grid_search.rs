//! One search of any grid, which may take several calls.

use super::answer::{Outcome, Search};
use super::astar::{AStar, Job, Nearest, Pace};
use super::estimate::{Estimate, LengthBound, Line};
use super::grid_space::{GoalFlood, GridSpace};
use super::passages::Placed;
use super::step::displacement;
use super::window::Window;
use super::zigzag::Zigzag;
use super::{InfiniteMap, Step};
use crate::limits::MAX_LISTED_CELLS;
use crate::mesh::cached;
use crate::{CellId, NONE, Result, memory};

/// How many edges apart the ends of a long route are. The zigzag of a shorter one is not known.
const LONG: f64 = 200.0;

/// A search floods one cell back from the goal for each so many that it expands.
const PER_FLOODED: usize = 32;

/// The buffers of a search of any grid, and how far the last one came.
#[derive(Debug, Default)]
pub(super) struct GridSearch {
    pub window: Window,
    flood: GoalFlood,
    paused: Option<Progress>,
    pub path: Vec<CellId>,
    pub reached: Vec<(CellId, f64)>,
}

#[derive(Debug)]
struct Progress {
    /// All that it depends on, but for the edits in its chunks.
    aim: ([u64; 4], [CellId; 2], Search),
    lines: Vec<Line>,
    /// The longest step that its estimate allows for.
    stride: f64,
    nearest: Option<Nearest>,
    expanded: usize,
    number: u64,
}

fn pace(map: &InfiniteMap) -> Pace {
    Pace::waves(map.step.length(map.grid().source.edge() / 2.0))
}

impl GridSearch {
    pub fn reach(
        &mut self,
        astar: &mut AStar,
        map: &InfiniteMap,
        from: CellId,
        limit: f64,
    ) -> Result<bool> {
        self.window.reset(from.chunk);
        self.reached.clear();
        self.paused = None;
        let start = self.window.meet_id(map, from)?;
        if self.window.cells[start as usize].cost < 0.0 {
            return Ok(true);
        }
        let job =
            Job { limit, budget: 2 * MAX_LISTED_CELLS, ..Job::new(1, [start, NONE], pace(map)) };
        if !astar.run(&mut GridSpace::new(map, &mut self.window, Estimate::default()), job)? {
            return Ok(false);
        }
        for cell in (0..self.window.cells.len() as u32).filter(|&cell| astar.settled(cell)) {
            let cost = astar.nodes[cell as usize].cost;
            memory::push(&mut self.reached, (self.window.id(cell), cost))?;
        }
        self.reached.sort_unstable_by_key(|&(cell, cost)| (cost.to_bits(), cell));
        Ok(self.reached.len() <= MAX_LISTED_CELLS)
    }

    pub fn explore(
        &mut self,
        astar: &mut AStar,
        map: &InfiniteMap,
        [from, to]: [CellId; 2],
        search: Search,
        budget: usize,
    ) -> Result<(Outcome, f64, usize)> {
        let (grid, aim) = (map.grid(), (map.state(), [from, to], search.aim()));
        let mut last = self.paused.take().filter(|last| {
            search.resume
                && astar.is_paused(last.number)
                && last.aim == aim
                && self.window.is_current(map)
        });
        let placed =
            (!map.passages.links.is_empty()).then(|| map.passages.placed(grid)).transpose()?;
        let links = placed.as_deref().map_or(&[][..], Vec::as_slice);
        // Counting steps needs the longest of them. That is at most the grid's edge; if a
        // user's cells turn out wider, the search starts over.
        let mut stride = last.as_ref().map_or(grid.source.edge(), |last| last.stride);
        self.path.clear();
        loop {
            if last.is_none() {
                self.window.reset(from.chunk);
            }
            let ends @ [start, goal] =
                [self.window.meet_id(map, from)?, self.window.meet_id(map, to)?];
            let [here, there] = ends.map(|cell| self.window.cells[cell as usize]);
            if here.cost < 0.0 || (there.cost < 0.0 && !search.partial) {
                return Ok((Outcome::Unreachable, f64::INFINITY, 0));
            }
            let mut lengths = LengthBound::new(grid, map.step.length(stride) / stride);
            let apart = displacement(here.center, there.center, grid.period()).length();
            if search.slack > 0.0 && apart > LONG * grid.source.edge() {
                let zigzag = cached(&map.zigzag, || Zigzag::measure(grid, map.step))?;
                lengths.zigzag = zigzag.as_ref().map(|zigzag| zigzag.seen_from(grid, from.chunk));
            }
            let estimate =
                Estimate::new(map, (to.chunk, there.center), from.chunk, lengths, links)?;
            if last.take_if(|last| last.lines != estimate.lines).is_some() {
                continue;
            }
            let mut space = GridSpace::new(map, &mut self.window, estimate);
            space.weight += f64::from(search.slack);
            let mut leg = Leg { astar, ends, links, done: None };
            match last.take() {
                Some(last) => (space.nearest, leg.done) = (last.nearest, Some(last.expanded)),
                None => {
                    space.nearest = search.partial.then_some(Nearest::new(start));
                    self.flood.cells.clear();
                    (self.flood.done, self.flood.open) = (0, search.partial || !map.may_bar());
                    space.flood(&mut self.flood, goal)?;
                }
            }
            let before = leg.done.unwrap_or(0);
            let finished = leg.run(&mut space, &mut self.flood, budget)?;
            let expanded = leg.done.unwrap_or(0);
            let Some(finished) = finished else {
                return Ok((Outcome::Unreachable, f64::INFINITY, expanded - before));
            };
            if map.step == Step::One && space.longest.get() > stride {
                stride = 2.0 * space.longest.get();
                continue;
            }
            let nearest = space.nearest;
            let (outcome, end) =
                astar.conclude(finished, goal, search, nearest.unwrap_or(Nearest::new(start)));
            let cost = match end {
                Some(end) if outcome == Outcome::Found => astar.nodes[end as usize].cost,
                Some(end) => space.cost_to(astar, end)?,
                None => f64::INFINITY,
            };
            if let Some(end) = end {
                let mut back = astar.steps_back(end).map(|(cell, _)| cell).chain([start]);
                back.try_for_each(|cell| memory::push(&mut self.path, space.window.id(cell)))?;
                self.path.reverse();
            }
            let (lines, number) = (space.estimate.lines, astar.begun);
            self.paused = Some(Progress { aim, lines, stride, nearest, expanded, number });
            return Ok((outcome, cost, expanded - before));
        }
    }
}

/// What one call does of a search.
struct Leg<'a> {
    astar: &'a mut AStar,
    ends: [u32; 2],
    links: &'a [Placed],
    /// How many cells the whole search has expanded, once it has begun.
    done: Option<usize>,
}

impl Leg<'_> {
    /// Returns whether the search finished within the budget, or nothing if the goal is walled in. On
    /// an endless grid only a flood from the goal can tell that, so the two take turns.
    fn run(
        &mut self,
        space: &mut GridSpace,
        flood: &mut GoalFlood,
        mut left: usize,
    ) -> Result<Option<bool>> {
        loop {
            let done = self.done.unwrap_or(0);
            if space.shuts_out(flood, self.ends[0], self.links, 8 + done / PER_FLOODED)? {
                return Ok(None);
            }
            let budget = if flood.open { left } else { left.min(256 + done) };
            let job = Job::new(space.window.cells.len(), self.ends, pace(space.map));
            let finished =
                self.astar.run(space, Job { budget, resume: self.done.is_some(), ..job })?;
            (self.done, left) = (Some(done + self.astar.expanded), left - self.astar.expanded);
            if finished || left == 0 {
                return Ok(Some(finished));
            }
        }
    }
}
