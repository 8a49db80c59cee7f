//! The one A* search.

use std::mem::replace;

use super::offers::{Offer, Offers, WAVE, sift};
use super::queue::Queue;
use crate::{Result, memory};

/// What A* searches: a finite map, its jump points, a grid, or the doors of a route.
pub(super) trait Space {
    /// Whether many of its steps lead from a cell to itself, and are to be dropped.
    const HAS_IDLE_STEPS: bool = false;

    /// Readies the steps from `cell`. A space that grows returns how many cells it now has.
    #[inline(always)]
    fn load(&mut self, _cell: u32) -> Result<usize> {
        Ok(0)
    }

    /// Calls `visit(next, cost)` for each step from `cell`, which was reached from `parent`.
    fn steps(&self, cell: u32, parent: u32, visit: impl FnMut(u32, f64));

    /// Says that `cell` may soon be estimated.
    #[inline(always)]
    fn prefetch(&self, _cell: u32) {}

    /// A cost that no path from `cell` to the goal falls below.
    fn estimate(&self, cell: u32) -> f64;

    /// How many times the cheapest a path may cost. Above 1, estimates are multiplied by it and cells
    /// come in exact order, and then none need be expanded twice.
    #[inline(always)]
    fn weight(&self) -> f64 {
        1.0
    }

    /// Is told of each cell as it is expanded. One whose cost then drops is expanded again.
    #[inline(always)]
    fn expanded(&mut self, _cell: u32, _cost: f64) -> Result<()> {
        Ok(())
    }
}

/// Costs that differ by less than this share are equal but for rounding. Telling them apart would
/// expand every cell of a tie.
const ROUNDING: f64 = 1e-13;

#[derive(Debug, Clone, Copy, bytemuck::Zeroable)]
pub(super) struct Node {
    pub cost: f64,
    /// The start is its own parent.
    pub parent: u32,
    /// The epoch of the search that last reached it, plus 1 once expanded. Older ones count as
    /// never reached, so nothing is cleared between searches.
    pub mark: u32,
}

impl Node {
    /// Whether `cost` is less than any that the search of `epoch` has found for it.
    #[inline(always)]
    fn gains(&self, cost: f64, epoch: u32) -> bool {
        let never = f64::INFINITY.to_bits();
        let known = std::hint::select_unpredictable(self.mark >= epoch, self.cost.to_bits(), never);
        // The bits of floats that are not negative sort as they do.
        (cost * (1.0 + ROUNDING)).to_bits() < known
    }
}

/// What to search for, and how far.
pub(super) struct Job {
    /// How many cells the space has at first.
    pub cells: usize,
    pub start: u32,
    pub goal: u32,
    /// The most that a path may cost.
    pub limit: f64,
    pub budget: usize,
    pub pace: Pace,
    /// Whether to go on with the last search, which was for the same and ran out of its budget.
    pub resume: bool,
}

impl Job {
    /// A new search with no limit and no budget. With a goal of `NONE` it reaches all that it can.
    pub fn new(cells: usize, [start, goal]: [u32; 2], pace: Pace) -> Self {
        Self { cells, start, goal, limit: f64::INFINITY, budget: usize::MAX, pace, resume: false }
    }
}

/// How closely a search keeps to the order of its keys. It changes the speed, not the cost found.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The width of the queue's buckets.
    bucket: f64,
    /// How many cells are expanded together.
    wave: usize,
}

impl Pace {
    /// For a search whose keys seldom tie, given the cost of a usual step.
    pub fn waves(step: f64) -> Self {
        Self { bucket: step / 6.0, wave: WAVE }
    }

    /// For one where many paths cost the same: it follows the newest of them to its end.
    pub fn singly(step: f64) -> Self {
        Self { bucket: step / 128.0, wave: 1 }
    }
}

#[derive(Debug, Default)]
pub(super) struct AStar {
    pub nodes: Vec<Node>,
    epoch: u32,
    queue: Queue,
    slots: Vec<Offer>,
    /// How many cells the last search expanded.
    pub expanded: usize,
    /// If it ran out of its budget, the most that its path may cost.
    paused: Option<f64>,
    /// How many searches have begun.
    pub begun: u64,
}

impl AStar {
    /// Forgets all marks, and returns the new epoch.
    pub fn begin(&mut self, cells: usize) -> Result<u32> {
        if self.nodes.len() < cells || self.epoch >= u32::MAX - 3 {
            (self.nodes, self.epoch) = (memory::zeroed(cells)?, 0);
        }
        (self.epoch, self.paused, self.begun) = (self.epoch + 2, None, self.begun + 1);
        Ok(self.epoch)
    }

    /// Searches, and returns whether it finished within the budget.
    pub fn run<S: Space>(&mut self, space: &mut S, job: Job) -> Result<bool> {
        let (weight, greedy) = (space.weight(), space.weight() > 1.0);
        let mut limit = match self.paused.take() {
            Some(limit) if job.resume => limit,
            _ => self.start(weight * space.estimate(job.start), greedy, &job)?,
        };
        let (epoch, Self { nodes, queue, slots, .. }) = (self.epoch, &mut *self);
        let (mut expanded, mut reopened) = (0, 0);
        let mut wave = [0; WAVE];
        let wave = &mut wave[..if greedy { 1 } else { job.pace.wave }];
        let left_over = loop {
            let close = |_, cell| replace(&mut nodes[cell as usize].mark, epoch + 1) == epoch;
            let Some(count) = queue.take(limit, wave, close) else { break &[][..] };
            let (mut offers, mut cells) = (Offers::new(slots), &wave[..count]);
            while let &[cell, ref later @ ..] = cells {
                let Node { cost, parent, .. } = nodes[cell as usize];
                space.expanded(cell, cost)?;
                if cell == job.goal {
                    // Only a cheaper path is still of interest.
                    limit = (cost * (1.0 - ROUNDING)).next_down();
                    cells = later;
                    continue;
                }
                if expanded == job.budget {
                    break;
                }
                (cells, expanded) = (later, expanded + 1);
                let known = space.load(cell)?;
                if known > nodes.len() {
                    memory::resize(nodes, known, bytemuck::Zeroable::zeroed())?;
                }
                let nodes = nodes.as_slice();
                space.steps(
                    cell,
                    parent,
                    #[inline(always)]
                    |next, step| {
                        memory::prefetch(nodes, next as usize);
                        space.prefetch(next);
                        let offer = Offer { cost: cost + step, cell: next, parent: cell };
                        offers.add_if(offer, !S::HAS_IDLE_STEPS || next != cell);
                    },
                );
            }
            let mut offers = offers.end()?;
            // The few offers of one cell do not repay a second pass.
            if count > 1 || S::HAS_IDLE_STEPS {
                offers = sift(offers, |offer| nodes[offer.cell as usize].gains(offer.cost, epoch));
            }
            for &Offer { cost, cell, parent } in &*offers {
                let node = &mut nodes[cell as usize];
                if node.gains(cost, epoch) && !(greedy && node.mark > epoch) {
                    reopened += usize::from(node.mark > epoch);
                    *node = Node { cost, parent, mark: epoch };
                    queue.push(cost + weight * space.estimate(cell), cell);
                }
            }
            if reopened > expanded / 2 + 64 {
                queue.make_strict();
            }
            if !cells.is_empty() {
                break cells;
            }
        };
        // The budget ran out before these. A search that goes on takes them first.
        for &cell in left_over {
            nodes[cell as usize].mark = epoch;
            queue.push(nodes[cell as usize].cost, cell);
        }
        let finished = left_over.is_empty();
        self.queue.check()?;
        (self.expanded, self.paused) = (expanded, (!finished).then_some(limit));
        Ok(finished)
    }

    /// Queues the start, and returns the limit.
    #[inline(never)]
    fn start(&mut self, least: f64, strict: bool, job: &Job) -> Result<f64> {
        let mark = self.begin(job.cells)?;
        self.nodes[job.start as usize] = Node { cost: 0.0, parent: job.start, mark };
        self.queue.reset(least, job.pace.bucket);
        if strict {
            self.queue.make_strict();
        }
        self.queue.push(least, job.start);
        Ok(job.limit)
    }

    /// Whether the search with this number ran out of its budget, and none has begun since.
    pub fn is_paused(&self, number: u64) -> bool {
        self.paused.is_some() && self.begun == number
    }

    /// Whether the last search took `cell` from its queue.
    pub fn settled(&self, cell: u32) -> bool {
        self.nodes[cell as usize].mark == self.epoch + 1
    }

    /// The steps `(cell, parent)` from `end` back to the start.
    pub fn steps_back(&self, mut end: u32) -> impl Iterator<Item = (u32, u32)> {
        std::iter::from_fn(move || {
            let parent = self.nodes[end as usize].parent;
            (parent != end).then(|| (replace(&mut end, parent), parent))
        })
    }
}

/// The expanded cell nearest the goal, and the cheapest of those that are equally near.
#[derive(Debug, Clone, Copy)]
pub(super) struct Nearest {
    pub cell: u32,
    rank: (f64, f64),
}

impl Nearest {
    pub fn new(start: u32) -> Self {
        Self { cell: start, rank: (f64::INFINITY, 0.0) }
    }

    #[inline]
    pub fn offer(&mut self, cell: u32, gap: f64, cost: f64) {
        if (gap, cost) < self.rank {
            *self = Self { cell, rank: (gap, cost) };
        }
    }
}
