//! Paths and reach on any grid.

use super::answer::{Path, Search, rounded_limit};
use super::{InfiniteMap, Searcher};

use crate::limits::{MAX_LISTED_CELLS, MAX_SEARCH_BUDGET};
use crate::{CellId, Result, check};

/// The cells that a search of the infinite grid may expand, unless it is given a budget.
pub const DEFAULT_BUDGET: usize = 250_000;

impl Searcher {
    /// A cheapest path on a grid, endless or not. There is always a budget: [`DEFAULT_BUDGET`] unless
    /// `search` gives one, up to [`MAX_SEARCH_BUDGET`].
    pub fn find_infinite(
        &mut self,
        map: &InfiniteMap,
        from: CellId,
        to: CellId,
        search: Search,
    ) -> Result<Path<'_, CellId>> {
        let budget = search.budget.unwrap_or(DEFAULT_BUDGET);
        check::count("cells in the budget", budget, MAX_SEARCH_BUDGET)?;
        search.check()?;
        let explored = self.on_grid.explore(&mut self.astar, map, [from, to], search, budget);
        self.on_grid.window.release();
        let (outcome, cost, expanded) = explored?;
        Ok(Path { outcome, cells: &self.on_grid.path, cost, expanded })
    }

    /// As [`within`](Self::within), on a grid, endless or not. A limit that may reach more than
    /// [`MAX_LISTED_CELLS`] cells is refused.
    pub fn within_infinite(
        &mut self,
        map: &InfiniteMap,
        from: CellId,
        limit: f64,
    ) -> Result<&[(CellId, f64)]> {
        let (grid, limit) = (map.grid(), rounded_limit(limit)?);
        let steps = limit / map.usual_least_cost() / map.step.length(grid.source.edge());
        let few = grid.may_list(grid.find_cell(from)?.0.chunk(), steps);
        let finished =
            if few { self.on_grid.reach(&mut self.astar, map, from, limit) } else { Ok(false) };
        self.on_grid.window.release();
        ensure_limit!(
            finished?,
            "a cost of {limit:.3e} may reach more cells than the limit of {MAX_LISTED_CELLS}; ask for less"
        );
        Ok(&self.on_grid.reached)
    }
}
