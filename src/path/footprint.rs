//! Whether something may be built on some cells.

use super::astar::Node;
use super::graph::{Graph, Travel};
use super::offers::keep;
use super::{PathMap, Searcher};
use crate::Result;

/// How many cells to search for a way round each cell of a building, before searching the whole map.
const DETOUR: usize = 256;

/// What would come of building on some cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Site {
    /// All are open, and every spawn that can reach a goal still could.
    Free = 0,
    /// One of them is a wall already.
    Occupied = 1,
    /// It would leave a spawn that can now reach a goal with none to reach.
    CutsRoute = 2,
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
        self.footprint(map, spawns, goals, &[cell]).map(|site| site == Site::CutsRoute)
    }

    /// As [`would_cut`](Self::would_cut), for walls on all of `cells` at once. The map stays as it is.
    ///
    /// ```
    /// use quadrille::path::{Neighbors, PathMap, Searcher, Site, Step};
    ///
    /// let (map, mut searcher) = (PathMap::squares(3, 2, Neighbors::Four, Step::One)?, Searcher::new());
    /// assert_eq!(searcher.footprint(&map, &[0], &[2], &[3, 4])?, Site::Free);
    /// assert_eq!(searcher.footprint(&map, &[0], &[2], &[1, 4])?, Site::CutsRoute);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn footprint(
        &mut self,
        map: &PathMap,
        spawns: &[u32],
        goals: &[u32],
        cells: &[u32],
    ) -> Result<Site> {
        map.check_all("the spawn cell", spawns)?;
        map.check_all("the goal cell", goals)?;
        map.check_all("cell", cells)?;
        if cells.iter().any(|&cell| map.walls[cell as usize]) {
            return Ok(Site::Occupied);
        }
        let building = Building { map, spawns, goals, cells };
        let cuts = with_steps!(map, |graph| !building.has_detour(self, graph)?
            && building.cuts_off(self, graph)?);
        Ok(if cuts { Site::CutsRoute } else { Site::Free })
    }
}

struct Building<'a> {
    map: &'a PathMap,
    spawns: &'a [u32],
    goals: &'a [u32],
    cells: &'a [u32],
}

impl Building<'_> {
    /// Whether the building is on no spawn or goal, and the cells round it are joined close by.
    fn has_detour(&self, searcher: &mut Searcher, graph: &impl Graph) -> Result<bool> {
        // Where steps may be one-way, all must reach one of them, and it must reach them all.
        for &travel in &[Travel::Backward, Travel::Forward][..=usize::from(self.map.has_rules())] {
            let (mut flood, mut first) = (Flood::new(searcher, self.map, self.cells)?, None);
            if self.spawns.iter().chain(self.goals).any(|&end| flood.has(end)) {
                return Ok(false);
            }
            for &cell in self.cells {
                graph.beside(cell, |other| {
                    if !flood.has(other) {
                        flood.want(other);
                        first = Some(other);
                    }
                });
            }
            first.into_iter().for_each(|first| flood.enter(first));
            let next =
                |cell, flood: &mut Flood| graph.joined(travel, cell, |other| flood.enter(other));
            flood.spread(DETOUR.saturating_mul(self.cells.len()), next)?;
            if flood.wanted > 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Floods back from the goals round the building, and then through it. A spawn that only the
    /// second meets is cut off.
    fn cuts_off(&self, searcher: &mut Searcher, graph: &impl Graph) -> Result<bool> {
        let back = |cell, flood: &mut Flood| {
            graph.joined(Travel::Backward, cell, |other| flood.enter(other))
        };
        let goals = || self.goals.iter().filter(|&&goal| !self.map.walls[goal as usize]);
        let mut flood = Flood::new(searcher, self.map, self.cells)?;
        // A spawn under the building is never met, so the flood goes as far as it can.
        flood.wanted = usize::from(self.spawns.iter().any(|&spawn| flood.has(spawn)));
        self.spawns.iter().for_each(|&spawn| flood.want(spawn));
        goals().for_each(|&goal| flood.enter(goal));
        flood.spread(usize::MAX, back)?;
        if flood.wanted == 0 {
            return Ok(false);
        }
        self.cells.iter().for_each(|&cell| _ = flood.mark(cell, 0));
        self.spawns.iter().for_each(|&spawn| flood.want(spawn));
        let missing = flood.wanted;
        goals().for_each(|&goal| flood.enter(goal));
        for &cell in self.cells {
            let mut on_the_way = false;
            graph.joined(Travel::Forward, cell, |other| on_the_way |= flood.has(other));
            if on_the_way {
                flood.enter(cell);
            }
        }
        flood.spread(usize::MAX, back)?;
        Ok(flood.wanted < missing)
    }
}

/// A breadth-first flood that stops once it has met the cells that it wants.
struct Flood<'a> {
    nodes: &'a mut [Node],
    queue: &'a mut Vec<u32>,
    /// The mark of a wanted cell; one more is that of a flooded or a barred one.
    epoch: u32,
    wanted: usize,
    done: usize,
    pushed: Result<()>,
}

impl<'a> Flood<'a> {
    #[inline]
    fn new(searcher: &'a mut Searcher, map: &PathMap, barred: &[u32]) -> Result<Self> {
        let epoch = searcher.astar.begin(map.cell_count())?;
        let (nodes, queue) = (&mut searcher.astar.nodes[..], &mut searcher.cells);
        barred.iter().for_each(|&cell| nodes[cell as usize].mark = epoch + 1);
        queue.clear();
        Ok(Self { nodes, queue, epoch, wanted: 0, done: 0, pushed: Ok(()) })
    }

    #[inline]
    fn mark(&mut self, cell: u32, mark: u32) -> u32 {
        std::mem::replace(&mut self.nodes[cell as usize].mark, mark)
    }

    /// Wants a cell, unless it is barred or flooded.
    #[inline]
    fn want(&mut self, cell: u32) {
        if !self.has(cell) {
            self.wanted += usize::from(self.mark(cell, self.epoch) != self.epoch);
        }
    }

    #[inline]
    fn has(&self, cell: u32) -> bool {
        self.nodes[cell as usize].mark > self.epoch
    }

    /// Whether a cell is new is a coin toss, so it is queued and then taken back with no branch.
    #[inline(always)]
    fn enter(&mut self, cell: u32) {
        let (old, queued) = (self.mark(cell, self.epoch + 1), self.queue.len());
        self.wanted -= usize::from(old == self.epoch);
        keep(self.queue, cell, &mut self.pushed);
        let kept = (queued + usize::from(old <= self.epoch)).min(self.queue.len());
        self.queue.truncate(kept);
    }

    /// Floods the cells that `next` gives for each, until it has done `most`.
    fn spread(&mut self, most: usize, next: impl Fn(u32, &mut Self)) -> Result<()> {
        while self.wanted > 0
            && self.done < most
            && let Some(&cell) = self.queue.get(self.done)
        {
            self.done += 1;
            next(cell, self);
        }
        self.pushed.clone()
    }
}
