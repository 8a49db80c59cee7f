//! A* on any grid. Cells get numbers as the search comes to their chunks.

use std::sync::Arc;

use foldhash::HashMap;
use glam::{DVec2, DVec3};

use super::astar::{Job, Nearest, Pace, Space};
use super::infinite::base_of;
use super::{InfiniteMap, Outcome, Path, Search, Searcher, Step};
use crate::chunks::Patch;
use crate::layer::Filled;
use crate::mesh::shortest;
use crate::{CellId, Chunk, Result, check, limits, memory};

/// The cells that a search of the infinite grid may expand, unless it is given a budget.
pub const DEFAULT_BUDGET: usize = 250_000;

/// The buffers of a search of the infinite grid.
#[derive(Debug, Default)]
pub(super) struct Window {
    slots: HashMap<Chunk, u32>,
    chunks: Vec<Loaded>,
    /// Only the entries with the number of this search mean anything.
    cells: Vec<Seen>,
    search: u64,
    /// The steps from the cell being expanded.
    steps: Vec<(u32, f64)>,
    path: Vec<CellId>,
}

#[derive(Debug)]
struct Loaded {
    patch: Arc<Patch>,
    base: Option<Arc<Filled>>,
    /// The number of its first cell.
    first: u32,
    /// Its center, counted from that of the start's chunk.
    offset: DVec3,
}

#[derive(Debug, Clone, Copy, Default)]
struct Seen {
    center: DVec3,
    search: u64,
    slot: u32,
    /// Its cost, negated for a wall.
    toll: f32,
}

impl Searcher {
    /// A cheapest path on a grid, endless or not. There is always a budget: [`DEFAULT_BUDGET`] unless
    /// `search` gives one, up to [`MAX_SEARCH_BUDGET`](limits::MAX_SEARCH_BUDGET).
    pub fn find_infinite(
        &mut self,
        map: &InfiniteMap,
        from: CellId,
        to: CellId,
        search: Search,
    ) -> Result<Path<'_, CellId>> {
        let budget = search.budget.unwrap_or(DEFAULT_BUDGET);
        check::count("cells in the budget", budget, limits::MAX_SEARCH_BUDGET)?;
        let explored = self.explore(map, [from, to], search, budget);
        // The grid's cache alone decides how long a chunk is kept.
        self.window.chunks.clear();
        let (outcome, cost, expanded) = explored?;
        Ok(Path { outcome, cells: &self.window.path, cost, expanded })
    }

    fn explore(
        &mut self,
        map: &InfiniteMap,
        [from, to]: [CellId; 2],
        search: Search,
        budget: usize,
    ) -> Result<(Outcome, f64, usize)> {
        let (astar, edge) = (&mut self.astar, map.grid().source.edge());
        let period = map.grid().period();
        self.window.search += 1;
        self.window.slots.clear();
        self.window.path.clear();
        let mut space = Explorer {
            map,
            window: &mut self.window,
            origin: from.chunk,
            period,
            count: 0,
            goal: DVec3::ZERO,
            cost_per_distance: 0.0,
            longest: 0.0,
            nearest: Nearest::new(0),
        };
        let (start, goal) = (space.meet_id(from)?, space.meet_id(to)?);
        if map.is_wall(from) || (map.is_wall(to) && !search.partial) {
            return Ok((Outcome::Unreachable, f64::INFINITY, 0));
        }
        space.goal = space.window.cells[goal as usize].center;
        // Counting steps needs the longest of them. That is at most the grid's edge; if a
        // user's cells turn out wider, the search starts over.
        let mut stride = edge;
        let finished = loop {
            space.cost_per_distance = map.least_cost() * map.step.length(stride) / stride;
            space.nearest = Nearest::new(start);
            let pace = Pace::waves(map.step.length(edge / 2.0));
            let job = Job {
                cells: space.count,
                start,
                goal,
                limit: f64::INFINITY,
                budget,
                pace,
                resume: false,
            };
            let finished = astar.run(&mut space, job)?;
            if map.step == Step::Distance || space.longest <= stride {
                break finished;
            }
            stride = 2.0 * space.longest;
        };
        let (outcome, end) = astar.conclude(finished, goal, search, space.nearest);
        let Some(end) = end else { return Ok((outcome, f64::INFINITY, astar.expanded)) };
        let (window, mut cost) = (space.window, 0.0);
        for (cell, parent) in astar.steps_back(end) {
            let [here, before] = [cell, parent].map(|cell| window.cells[cell as usize].center);
            let id = window.id(cell);
            let toll = window.cells[cell as usize].toll;
            cost += map.step.length(way(before, here, period).length()) * f64::from(toll);
            memory::push(&mut window.path, id)?;
        }
        memory::push(&mut window.path, from)?;
        window.path.reverse();
        Ok((outcome, cost, astar.expanded))
    }
}

impl Window {
    #[inline]
    fn id(&self, cell: u32) -> CellId {
        let loaded = &self.chunks[self.cells[cell as usize].slot as usize];
        loaded.patch.cell_id(cell - loaded.first)
    }

    /// Notes where a cell of a loaded chunk lies and what it costs, and returns its number.
    #[inline(always)]
    fn see(&mut self, map: &InfiniteMap, slot: u32, index: u32) -> Result<u32> {
        let Loaded { patch, base, first, offset } = &self.chunks[slot as usize];
        let seen = &mut self.cells[(first + index) as usize];
        if seen.search != self.search {
            let (center, id) =
                (patch.mesh().center(index)?.as_dvec3() + offset, patch.cell_id(index));
            let toll = map.tolls(id.chunk).signed(id.index, base_of(base.as_deref(), index));
            *seen = Seen { center, search: self.search, slot, toll };
        }
        Ok(first + index)
    }
}

struct Explorer<'a> {
    map: &'a InfiniteMap,
    window: &'a mut Window,
    origin: Chunk,
    period: DVec2,
    /// How many cells have numbers.
    count: usize,
    goal: DVec3,
    cost_per_distance: f64,
    /// The greatest distance between neighbors so far.
    longest: f64,
    nearest: Nearest,
}

/// The way to the nearest copy of a point.
#[inline(always)]
fn way(from: DVec3, to: DVec3, period: DVec2) -> DVec3 {
    shortest((to - from).truncate(), period).extend(to.z - from.z)
}

impl Explorer<'_> {
    #[inline(always)]
    fn to_goal(&self, cell: u32) -> DVec3 {
        way(self.window.cells[cell as usize].center, self.goal, self.period)
    }

    fn meet_id(&mut self, cell: CellId) -> Result<u32> {
        let (patch, index) = self.map.grid().find_cell(cell)?;
        self.meet(patch.chunk(), index)
    }

    /// The number of a cell of any patch, which is loaded if it is new.
    fn meet(&mut self, chunk: Chunk, index: u32) -> Result<u32> {
        let (window, grid) = (&mut *self.window, self.map.grid());
        if let Some(&slot) = window.slots.get(&chunk) {
            return window.see(self.map, slot, index);
        }
        let (patch, first) = (grid.patch(chunk)?, self.count as u32);
        self.count += patch.mesh().cell_count();
        check::count("cells in the chunks of one search", self.count, limits::MAX_CELLS)?;
        if window.cells.len() < self.count {
            memory::resize(&mut window.cells, self.count, Seen::default())?;
        }
        let (slot, offset) = (window.chunks.len() as u32, grid.layout.offset(chunk, self.origin));
        let base = self.map.base.filled(&patch)?;
        memory::push(&mut window.chunks, Loaded { patch, base, first, offset })?;
        memory::reserve_table(&mut window.slots, 1)?;
        window.slots.insert(chunk, slot);
        window.see(self.map, slot, index)
    }
}

impl Space for Explorer<'_> {
    fn load(&mut self, cell: u32) -> Result<usize> {
        let Seen { center, slot, .. } = self.window.cells[cell as usize];
        self.window.steps.clear();
        let Loaded { patch, first, .. } = &self.window.chunks[slot as usize];
        for corner in patch.mesh().cells.range(cell - first) {
            let patch = &self.window.chunks[slot as usize].patch;
            let link = patch.links()?[corner];
            let Some((chunk, index)) = patch.target(link) else { continue };
            let near = chunk == patch.chunk();
            let next = if near {
                self.window.see(self.map, slot, index)
            } else {
                self.meet(chunk, index)
            }?;
            let cost = self.window.cells[next as usize].toll;
            if cost > 0.0 {
                let apart =
                    way(center, self.window.cells[next as usize].center, self.period).length();
                self.longest = self.longest.max(apart);
                memory::push(
                    &mut self.window.steps,
                    (next, self.map.step.length(apart) * f64::from(cost)),
                )?;
            }
        }
        Ok(self.count)
    }

    #[inline(always)]
    fn steps(&self, _: u32, _: u32, mut visit: impl FnMut(u32, f64)) {
        self.window.steps.iter().for_each(|&(next, cost)| visit(next, cost));
    }

    #[inline(always)]
    fn estimate(&self, cell: u32) -> f64 {
        self.to_goal(cell).length() * self.cost_per_distance
    }

    #[inline(always)]
    fn expanded(&mut self, cell: u32, cost: f64) -> Result<()> {
        let gap = self.to_goal(cell).length_squared();
        self.nearest.offer(cell, gap, cost);
        Ok(())
    }
}
