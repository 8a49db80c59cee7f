//! What is connected, and every cell where a wall would cut something off.

use super::PathMap;
use super::dominators::dominate;
use super::graph::Graph;
use super::offers::keep;
use super::ruled::Ruled;
use crate::base::forest::{join, root};
use crate::{NONE, Result, memory};

/// The connected parts of a map: two cells share one exactly if a path joins them, or would if
/// every one-way step and link led both ways.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Parts {
    /// The part of each cell, numbered from 0 in order of their first cells; [`NONE`] for a wall.
    pub of_cell: Vec<u32>,
    /// The number of parts.
    pub count: usize,
}

impl PathMap {
    /// The connected parts.
    pub fn parts(&self) -> Result<Parts> {
        // Union-find in one pass through memory. A cell's parent is never a greater cell.
        let mut parents = memory::filled(self.cell_count(), NONE)?;
        with_steps!(self, |graph| {
            for cell in (0..self.cell_count() as u32).filter(|&cell| !self.walls[cell as usize]) {
                let mut own = cell;
                parents[cell as usize] = cell;
                graph.beside(cell, |other| {
                    if other < cell {
                        let other = root(&mut parents, other);
                        own = join(&mut parents, own, other);
                    }
                });
            }
        });
        let mut count = 0;
        for cell in 0..parents.len() {
            match parents[cell] {
                NONE => {}
                parent if parent as usize == cell => {
                    (parents[cell], count) = (count as u32, count + 1)
                }
                parent => parents[cell] = parents[parent as usize],
            }
        }
        Ok(Parts { of_cell: parents, count })
    }

    /// The answer of [`would_cut`](super::Searcher::would_cut) for every cell at once, in linear time.
    ///
    /// ```
    /// use quadrille::path::{Neighbors, PathMap, Step};
    ///
    /// let mut map = PathMap::squares(3, 2, Neighbors::Four, Step::One)?;
    /// map.set_wall(4, true)?;
    /// assert_eq!(map.cuts(&[0], &[2])?, [true, true, true, false, false, false]);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn cuts(&self, spawns: &[u32], goals: &[u32]) -> Result<Vec<bool>> {
        self.check_all("the spawn cell", spawns)?;
        self.check_all("the goal cell", goals)?;
        if self.has_rules() {
            return dominate(&Ruled::new(self), &self.walls, spawns, goals);
        }
        with_graph!(&self.graph, |graph| articulate(graph, &self.walls, spawns, goals))
    }
}

/// Tarjan's search for articulation points, from a root that is joined to every goal.
fn articulate(
    graph: &impl Graph,
    walls: &[bool],
    spawns: &[u32],
    goals: &[u32],
) -> Result<Vec<bool>> {
    #[derive(Clone, Copy)]
    struct Visit {
        /// When the search came here, from 1; the root has 0.
        order: u32,
        /// The earliest cell that a step from its subtree leads to.
        low: u32,
        parent: u32,
        /// Whether its subtree holds a spawn.
        feeds: bool,
    }
    /// Marks the entry of the stack that closes a cell's subtree.
    const LEAVE: u32 = 1 << 31;

    let unseen = Visit { order: 0, low: NONE, parent: NONE, feeds: false };
    let mut visits = memory::filled(walls.len(), unseen)?;
    let mut cuts: Vec<bool> = memory::zeroed(walls.len())?;
    goals.iter().for_each(|&goal| visits[goal as usize].low = 0);
    spawns.iter().for_each(|&spawn| visits[spawn as usize].feeds = true);
    let (mut stack, mut order, mut pushed) = (memory::copy(goals)?, 0, Ok(()));
    stack.retain(|&goal| !walls[goal as usize]);
    while let Some(entry) = stack.pop() {
        let cell = entry & !LEAVE;
        let visit = visits[cell as usize];
        if entry != cell {
            if let Some(parent) = visits.get_mut(visit.parent as usize) {
                cuts[visit.parent as usize] |= visit.feeds && visit.low >= parent.order;
                parent.low = parent.low.min(visit.low);
                parent.feeds |= visit.feeds;
            }
        } else if visit.order == 0 {
            order += 1;
            cuts[cell as usize] = visit.feeds;
            stack.push(cell | LEAVE);
            let mut low = visit.low;
            graph.beside(cell, |other| match &mut visits[other as usize] {
                // A cell that is stacked twice is entered from the later of its parents.
                Visit { order: 0, parent, .. } => {
                    *parent = cell;
                    keep(&mut stack, other, &mut pushed);
                }
                seen => low = low.min(seen.order),
            });
            visits[cell as usize] = Visit { order, low, ..visit };
        }
    }
    pushed.map(|()| cuts)
}
