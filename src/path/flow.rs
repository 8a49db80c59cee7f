//! Flow fields: for every cell, the way to the nearest goal.

use super::PathMap;
use super::graph::{Graph, Travel};
use super::journal::Revision;
use super::offers::{Offer, Offers, WAVE, keep, sift};
use super::queue::Queue;
use crate::{NONE, Result, memory};

/// For every cell, the cost of reaching the nearest goal and the cell to step to next.
///
/// One field steers any number of units. After the map changes, [`update`](Self::update)
/// repairs only the cells that they affect.
///
/// ```
/// use quadrille::path::{FlowField, Neighbors, PathMap, Step};
///
/// let mut map = PathMap::squares(3, 2, Neighbors::Four, Step::One)?;
/// let mut field = FlowField::new(&map, &[2])?;
/// assert_eq!((field.next()[0], field.distances()[0]), (1, 2.0));
/// map.set_wall(1, true)?;
/// field.update(&map)?;
/// assert_eq!((field.next()[0], field.distances()[0]), (3, 4.0));
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct FlowField {
    /// Sorted.
    goals: Vec<u32>,
    distances: Vec<f64>,
    next: Vec<u32>,
    /// The state of the map that the field is right for.
    revision: Option<Revision>,
    queue: Queue,
    slots: Vec<Offer>,
    /// The cells that a repair must look at again.
    doubtful: Vec<u32>,
}

impl FlowField {
    /// The field that leads to the nearest of `goals`. A goal on a wall counts once it is opened.
    pub fn new(map: &PathMap, goals: &[u32]) -> Result<Self> {
        let mut field = Self::default();
        field.set_goals(map, goals).map(|()| field)
    }

    /// Makes the field anew for other goals, in the same buffers.
    pub fn set_goals(&mut self, map: &PathMap, goals: &[u32]) -> Result<()> {
        self.measure(map, goals, Travel::Backward)
    }

    pub(super) fn measure(&mut self, map: &PathMap, goals: &[u32], travel: Travel) -> Result<()> {
        map.check_all("the goal cell", goals)?;
        memory::resize(&mut self.goals, goals.len(), NONE)?;
        self.goals.copy_from_slice(goals);
        self.goals.sort_unstable();
        self.goals.dedup();
        self.rebuild(map, travel)
    }

    /// Catches up with every change of `map` since the field was last made or updated.
    ///
    /// The map remembers its last 1,024 changes. After more, or given another map, the field is
    /// made anew.
    pub fn update(&mut self, map: &PathMap) -> Result<()> {
        match self.revision.and_then(|revision| map.journal.since(revision)) {
            Some(changed) => {
                self.revision = None;
                with_steps!(map, |graph| self.repair(map, graph, changed))
            }
            None => {
                map.check_all("the goal cell", &self.goals)?;
                self.rebuild(map, Travel::Backward)
            }
        }
    }

    /// For each cell, the cost of its cheapest path to a goal; infinite if it has none.
    #[inline]
    pub fn distances(&self) -> &[f64] {
        &self.distances
    }

    /// For each cell, the next one on that path: itself at a goal, [`NONE`] if it has no path.
    #[inline]
    pub fn next(&self) -> &[u32] {
        &self.next
    }

    fn rebuild(&mut self, map: &PathMap, travel: Travel) -> Result<()> {
        let cells = map.cell_count();
        self.revision = None;
        // Both get their room first, so that they never differ in length.
        let more = cells.saturating_sub(self.next.len());
        memory::reserve(&mut self.distances, more)?;
        memory::reserve(&mut self.next, more)?;
        self.distances.clear();
        self.distances.resize(cells, f64::INFINITY);
        self.next.clear();
        self.next.resize(cells, NONE);
        self.queue.reset(0.0, bucket(map));
        (0..self.goals.len()).for_each(|goal| self.start_at(map, self.goals[goal]));
        with_steps!(map, |graph| self.spread(map, graph, travel, true))
    }

    fn start_at(&mut self, map: &PathMap, goal: u32) {
        if !map.walls[goal as usize] {
            (self.distances[goal as usize], self.next[goal as usize]) = (0.0, goal);
            self.queue.push(0.0, goal);
        }
    }

    /// Dijkstra's search from the queued cells. Only a field made from nothing may be pruned.
    fn spread(
        &mut self,
        map: &PathMap,
        graph: &impl Graph,
        travel: Travel,
        prune: bool,
    ) -> Result<()> {
        let (distances, next) = (self.distances.as_mut_slice(), self.next.as_mut_slice());
        let (queue, bucket) = (&mut self.queue, bucket(map));
        // Only a step shorter than a bucket can lower the cost of a cell that is already expanded.
        let (mut expanded, mut short) = (0usize, 0);
        let (mut wave, uniform) = ([0; WAVE], prune && map.costs.is_uniform());
        while let Some(count) =
            queue.take(f64::INFINITY, &mut wave, |key, cell| key <= distances[cell as usize])
        {
            let mut offers = Offers::new(&mut self.slots);
            for &cell in &wave[..count] {
                let (distance, own) = (distances[cell as usize], map.costs.of(cell));
                graph.steps(
                    travel,
                    cell,
                    if prune { next[cell as usize] } else { cell },
                    uniform,
                    #[inline(always)]
                    |other, length| {
                        let cost =
                            if travel == Travel::Backward { own } else { map.costs.of(other) };
                        let cost = distance + length * f64::from(cost);
                        memory::prefetch(distances, other as usize);
                        offers.add_if(Offer { cost, cell: other, parent: cell }, true);
                    },
                );
            }
            let offers = sift(offers.end()?, |offer| offer.cost < distances[offer.cell as usize]);
            for &Offer { cost, cell, parent } in &*offers {
                if cost < distances[cell as usize] {
                    short += usize::from(cost - distances[parent as usize] < bucket);
                    (distances[cell as usize], next[cell as usize]) = (cost, parent);
                    queue.push(cost, cell);
                    graph.prefetch_steps(cell);
                }
            }
            expanded += count;
            if short > expanded / 2 + 1024 {
                queue.make_strict();
            }
        }
        queue.check()?;
        self.revision = Some(map.journal.revision());
        Ok(())
    }

    fn repair(
        &mut self,
        map: &PathMap,
        graph: &impl Graph,
        changed: impl Iterator<Item = u32>,
    ) -> Result<()> {
        // A change touches the steps into its cell, and the diagonals past its corners.
        self.doubtful.clear();
        let mut pushed = Ok(());
        for cell in changed {
            memory::push(&mut self.doubtful, cell)?;
            graph.around(cell, |other| keep(&mut self.doubtful, other, &mut pushed));
        }
        let touched = self.doubtful.len();
        for index in 0..touched {
            let cell = self.doubtful[index];
            if self.next[cell as usize] != NONE && !self.still_holds(map, graph, cell) {
                self.forget(cell, &mut pushed);
            }
        }
        // Whatever led through a forgotten cell is forgotten too.
        let mut index = touched;
        while let Some(&cell) = self.doubtful.get(index) {
            if index - touched > map.cell_count() / 6 + 64 {
                // Forgetting and relearning so many costs more than starting over.
                return self.rebuild(map, Travel::Backward);
            }
            graph.around(cell, |other| {
                if self.next[other as usize] == cell {
                    self.forget(other, &mut pushed);
                }
            });
            index += 1;
        }
        pushed?;
        self.queue.reset(0.0, bucket(map));
        for index in 0..self.doubtful.len() {
            let cell = self.doubtful[index];
            if index < touched && self.goals.binary_search(&cell).is_ok() {
                self.start_at(map, cell);
            } else if index < touched && self.next[cell as usize] != NONE {
                self.queue.push(self.distances[cell as usize], cell);
            } else if index >= touched {
                graph.around(cell, |other| {
                    if self.next[other as usize] != NONE {
                        self.queue.push(self.distances[other as usize], other);
                    }
                });
            }
        }
        self.spread(map, graph, Travel::Backward, false)
    }

    /// Whether the step from `cell` is still open, and no dearer than it was.
    fn still_holds(&self, map: &PathMap, graph: &impl Graph, cell: u32) -> bool {
        if map.walls[cell as usize] {
            return false;
        }
        let next = self.next[cell as usize];
        let (beyond, cost) = (self.distances[next as usize], f64::from(map.costs.of(next)));
        let mut holds = next == cell;
        graph.steps(Travel::Forward, cell, cell, false, |other, length| {
            holds |= other == next && beyond + length * cost <= self.distances[cell as usize];
        });
        holds
    }

    fn forget(&mut self, cell: u32, pushed: &mut Result<()>) {
        (self.distances[cell as usize], self.next[cell as usize]) = (f64::INFINITY, NONE);
        keep(&mut self.doubtful, cell, pushed);
    }
}

fn bucket(map: &PathMap) -> f64 {
    map.usual_step() / 2.5
}
