//! A finite map as a space for A*.

use super::PathMap;
use super::astar::Space;
use super::costs::Costs;
use super::graph::Graph;
use super::jump::Jumps;
use crate::Result;

/// Single steps, or jumps.
pub(super) trait Moves {
    /// How many usual steps a usual move is long.
    const STRIDE: f64;

    fn moves(&self, cell: u32, parent: u32, visit: impl FnMut(u32, f64));

    /// As that of a [`Space`]. Jumps are quicker than any slack would make steps.
    #[inline(always)]
    fn weight(&self) -> f64 {
        1.0
    }
}

pub(super) struct Steps<'a, G> {
    graph: &'a G,
    uniform: bool,
}

impl<'a, G> Steps<'a, G> {
    pub fn new(graph: &'a G, map: &PathMap) -> Self {
        Self { graph, uniform: map.costs.is_uniform() }
    }
}

impl<G: Graph> Moves for Steps<'_, G> {
    const STRIDE: f64 = 1.0;

    #[inline(always)]
    fn moves(&self, cell: u32, parent: u32, visit: impl FnMut(u32, f64)) {
        self.graph.steps(cell, parent, self.uniform, visit);
    }

    #[inline(always)]
    fn weight(&self) -> f64 {
        self.graph.weight()
    }
}

impl Moves for Jumps<'_> {
    const STRIDE: f64 = 8.0;

    #[inline(always)]
    fn moves(&self, cell: u32, parent: u32, visit: impl FnMut(u32, f64)) {
        self.from(cell, parent, visit);
    }
}

pub(super) struct Finite<'a, M, P, E, W> {
    pub moves: &'a M,
    pub costs: &'a Costs,
    pub prefetch: P,
    pub estimate: E,
    pub watch: W,
}

impl<M, P, E, W> Space for Finite<'_, M, P, E, W>
where
    M: Moves,
    P: Fn(u32),
    E: Fn(u32) -> f64,
    W: FnMut(u32, f64) -> Result<()>,
{
    #[inline(always)]
    fn steps(&self, cell: u32, parent: u32, mut visit: impl FnMut(u32, f64)) {
        self.moves.moves(
            cell,
            parent,
            #[inline(always)]
            |next, length| visit(next, length * f64::from(self.costs.of(next))),
        );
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
