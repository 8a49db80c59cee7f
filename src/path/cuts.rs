//! What is connected, and what a new wall would cut off.

use super::flow::keep;
use super::graph::Graph;
use super::{PathMap, Searcher};
use crate::base::forest::{join, root};
use crate::{NONE, Result, memory};

/// The connected parts of a map: two cells share one exactly if a path joins them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Parts {
    /// The part of each cell, numbered from 0 in order of their first cells; [`NONE`] for a wall.
    pub of_cell: Vec<u32>,
    /// The number of parts.
    pub count: usize,
}

/// How many cells to search for a way round a wall, before searching the whole map.
const DETOUR: usize = 256;

impl PathMap {
    /// The connected parts.
    pub fn parts(&self) -> Result<Parts> {
        // Union-find in one pass through memory. A cell's link always leads to a lesser cell.
        let mut links = memory::filled(self.cell_count(), NONE)?;
        for cell in (0..self.cell_count() as u32).filter(|&cell| !self.walls[cell as usize]) {
            let mut own = cell;
            links[cell as usize] = cell;
            with_graph!(&self.shape, |graph| graph.beside(cell, |other| {
                if other < cell {
                    let other = root(&mut links, other);
                    own = join(&mut links, own, other);
                }
            }));
        }
        let mut count = 0;
        for cell in 0..links.len() {
            match links[cell] {
                NONE => {}
                link if link as usize == cell => (links[cell], count) = (count as u32, count + 1),
                link => links[cell] = links[link as usize],
            }
        }
        Ok(Parts { of_cell: links, count })
    }

    /// The answer of [`Searcher::would_cut`] for every cell at once, in linear time.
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
        with_graph!(&self.shape, |graph| articulate(graph, &self.walls, spawns, goals))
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
        /// The earliest cell that a link from its subtree leads to.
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
    let (mut stack, mut order, mut room) = (memory::copy(goals)?, 0, Ok(()));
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
                    keep(&mut stack, other, &mut room);
                }
                seen => low = low.min(seen.order),
            });
            visits[cell as usize] = Visit { order, low, ..visit };
        }
    }
    room.map(|()| cuts)
}

impl Searcher {
    /// Whether a wall on `cell` would leave a spawn that can now reach a goal with none to reach.
    ///
    /// So it is true of such a spawn's own cell, and false of a wall. Where there is a short way
    /// round the cell, the answer takes constant time.
    pub fn would_cut(
        &mut self,
        map: &PathMap,
        spawns: &[u32],
        goals: &[u32],
        cell: u32,
    ) -> Result<bool> {
        map.check_all("the spawn cell", spawns)?;
        map.check_all("the goal cell", goals)?;
        map.check("cell", cell)?;
        if map.walls[cell as usize] {
            return Ok(false);
        }
        with_graph!(&map.shape, |graph| {
            let is_end = spawns.contains(&cell) || goals.contains(&cell);
            Ok((is_end || !self.has_detour(map, graph, cell)?)
                && self.cuts_off(map, graph, spawns, goals, cell)?)
        })
    }

    /// Whether the open neighbors of `cell` are joined close by without it.
    fn has_detour(&mut self, map: &PathMap, graph: &impl Graph, cell: u32) -> Result<bool> {
        let mut flood = Flood::new(self, map)?;
        let mut first = None;
        graph.beside(cell, |other| {
            flood.want(other);
            first = Some(other);
        });
        flood.bar(cell);
        first.into_iter().for_each(|first| flood.enter(first));
        flood.spread(graph, DETOUR)?;
        Ok(flood.wanted == 0)
    }

    fn cuts_off(
        &mut self,
        map: &PathMap,
        graph: &impl Graph,
        spawns: &[u32],
        goals: &[u32],
        cell: u32,
    ) -> Result<bool> {
        let mut flood = Flood::new(self, map)?;
        spawns.iter().for_each(|&spawn| flood.want(spawn));
        flood.bar(cell);
        goals.iter().filter(|&&goal| !map.walls[goal as usize]).for_each(|&goal| flood.enter(goal));
        flood.spread(graph, usize::MAX)?;
        let missing = flood.wanted;
        let mut on_the_way = goals.contains(&cell);
        graph.beside(cell, |other| on_the_way |= flood.has(other));
        if missing == 0 || !on_the_way {
            return Ok(false);
        }
        graph.beside(cell, |other| flood.enter(other));
        flood.spread(graph, usize::MAX)?;
        Ok(flood.wanted < missing || spawns.contains(&cell))
    }
}

/// A breadth-first flood that stops once it has met the cells that it wants.
struct Flood<'a> {
    searcher: &'a mut Searcher,
    /// The mark of a wanted cell; one more is that of a flooded one.
    epoch: u32,
    wanted: usize,
    done: usize,
    room: Result<()>,
}

impl<'a> Flood<'a> {
    fn new(searcher: &'a mut Searcher, map: &PathMap) -> Result<Self> {
        let epoch = searcher.astar.begin(map.cell_count())?;
        searcher.cells.clear();
        Ok(Self { searcher, epoch, wanted: 0, done: 0, room: Ok(()) })
    }

    #[inline]
    fn mark(&mut self, cell: u32, mark: u32) -> u32 {
        std::mem::replace(&mut self.searcher.astar.nodes[cell as usize].mark, mark)
    }

    fn want(&mut self, cell: u32) {
        self.wanted += usize::from(self.mark(cell, self.epoch) != self.epoch);
    }

    /// Keeps the flood out of a cell, even a wanted one.
    fn bar(&mut self, cell: u32) {
        self.mark(cell, self.epoch + 1);
    }

    fn has(&self, cell: u32) -> bool {
        self.searcher.astar.settled(cell)
    }

    #[inline]
    fn enter(&mut self, cell: u32) {
        let old = self.mark(cell, self.epoch + 1);
        if old <= self.epoch {
            self.wanted -= usize::from(old == self.epoch);
            keep(&mut self.searcher.cells, cell, &mut self.room);
        }
    }

    fn spread(&mut self, graph: &impl Graph, most: usize) -> Result<()> {
        while self.wanted > 0
            && self.done < most
            && let Some(&cell) = self.searcher.cells.get(self.done)
        {
            self.done += 1;
            graph.beside(cell, |other| self.enter(other));
        }
        self.room.clone()
    }
}
