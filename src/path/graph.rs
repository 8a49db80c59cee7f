//! What every search needs to know about a finite map.

/// Whether steps are followed, or traced back from where they lead. It indexes the arrays of a rule.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Travel {
    Forward,
    Backward,
}

/// Cells and the steps between them. The provided methods are for steps that are alike both ways.
pub(super) trait Graph {
    /// Calls `visit(next, length)` for the steps from an open cell, or backward for those into it. One
    /// that a wall bars is left out or infinitely long.
    ///
    /// Steps that no cheapest path from `parent` needs may be left out too; there are more of those
    /// if costs are `uniform`. Passing `cell` as its own parent gives every step.
    fn steps(
        &self,
        travel: Travel,
        cell: u32,
        parent: u32,
        uniform: bool,
        visit: impl FnMut(u32, f64),
    );

    /// The two cells beside the corner that a step passes, if it is a diagonal.
    #[inline(always)]
    fn flanks(&self, _from: u32, _to: u32) -> Option<[u32; 2]> {
        None
    }

    /// Says that the steps from `cell` will be asked for soon.
    #[inline(always)]
    fn prefetch_steps(&self, _cell: u32) {}

    /// Says that the bound of `cell` may be asked for soon.
    #[inline(always)]
    fn prefetch_bound(&self, _cell: u32) {}

    /// Calls `visit` for the open cells that share an edge with `cell`, which must be open. They
    /// connect the same cells as steps do.
    fn beside(&self, cell: u32, visit: impl FnMut(u32));

    /// Those of them that a step from `cell` leads to, or backward those whose step leads to it.
    #[inline(always)]
    fn joined(&self, _: Travel, cell: u32, visit: impl FnMut(u32)) {
        self.beside(cell, visit);
    }

    /// Calls `visit` for the cells that a step could lead to if there were no walls.
    fn around(&self, cell: u32, visit: impl FnMut(u32));

    /// For each cell, a length that no path from it to `goal` falls below.
    fn bound(&self, goal: u32) -> impl Fn(u32) -> f64;

    /// For each cell, a number that grows with the straight distance from its center to `goal`'s.
    fn gap(&self, goal: u32) -> impl Fn(u32) -> f64;

    /// How many times the cheapest a path may cost.
    #[inline(always)]
    fn weight(&self) -> f64 {
        1.0
    }
}
