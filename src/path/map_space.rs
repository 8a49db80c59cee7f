//! A finite map as a space for A*.

use super::PathMap;
use super::astar::{Pace, Space};
use super::costs::Costs;
use super::graph::{Graph, Travel};
use super::jump::Jumps;
use crate::Result;

/// Single steps, or jumps. Its items mean what those of a [`Space`] do.
pub(super) trait Moves {
    const HAS_IDLE_STEPS: bool = false;

    fn steps(&self, cell: u32, parent: u32, visit: impl FnMut(u32, f64));

    fn pace(&self, map: &PathMap) -> Pace;

    /// Jumps are quicker than any slack would make steps.
    #[inline(always)]
    fn weight(&self) -> f64 {
        1.0
    }
}

pub(super) struct Steps<'a, G> {
    graph: &'a G,
    costs: &'a Costs,
    uniform: bool,
}

impl<'a, G> Steps<'a, G> {
    pub fn new(graph: &'a G, map: &'a PathMap) -> Self {
        Self { graph, costs: &map.costs, uniform: map.costs.is_uniform() }
    }
}

impl<G: Graph> Moves for Steps<'_, G> {
    #[inline(always)]
    fn steps(&self, cell: u32, parent: u32, mut visit: impl FnMut(u32, f64)) {
        self.graph.steps(
            Travel::Forward,
            cell,
            parent,
            self.uniform,
            #[inline(always)]
            |next, length| visit(next, length * f64::from(self.costs.of(next))),
        );
    }

    fn pace(&self, map: &PathMap) -> Pace {
        let ties = self.uniform && map.graph.has_ties();
        if ties { Pace::singly(map.usual_step()) } else { Pace::waves(map.usual_step()) }
    }

    #[inline(always)]
    fn weight(&self) -> f64 {
        self.graph.weight()
    }
}

/// The jumps, and the one cost of all cells.
impl<const SCATTERED: bool> Moves for (Jumps<'_, SCATTERED>, f64) {
    const HAS_IDLE_STEPS: bool = SCATTERED;

    #[inline(always)]
    fn steps(&self, cell: u32, parent: u32, mut visit: impl FnMut(u32, f64)) {
        self.0.from(
            cell,
            parent,
            #[inline(always)]
            |next, length| visit(next, length * self.1),
        );
    }

    fn pace(&self, _: &PathMap) -> Pace {
        // A jump is several steps long.
        if SCATTERED { Pace::waves(2.0 * self.1) } else { Pace::singly(8.0 * self.1) }
    }
}

pub(super) struct MapSpace<'a, M, P, E, W> {
    pub moves: &'a M,
    pub prefetch: P,
    pub estimate: E,
    pub watch: W,
}

impl<M, P, E, W> Space for MapSpace<'_, M, P, E, W>
where
    M: Moves,
    P: Fn(u32),
    E: Fn(u32) -> f64,
    W: FnMut(u32, f64) -> Result<()>,
{
    const HAS_IDLE_STEPS: bool = M::HAS_IDLE_STEPS;

    #[inline(always)]
    fn steps(&self, cell: u32, parent: u32, visit: impl FnMut(u32, f64)) {
        self.moves.steps(cell, parent, visit);
    }

    #[inline(always)]
    fn prefetch(&self, cell: u32) {
        (self.prefetch)(cell);
    }

    #[inline(always)]
    fn estimate(&self, cell: u32) -> f64 {
        (self.estimate)(cell)
    }

    #[inline(always)]
    fn weight(&self) -> f64 {
        self.moves.weight()
    }

    #[inline(always)]
    fn expanded(&mut self, cell: u32, cost: f64) -> Result<()> {
        (self.watch)(cell, cost)
    }
}
