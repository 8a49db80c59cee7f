//! What a search is asked, and what it answers.

use super::astar::{AStar, Nearest};
use crate::Result;

/// How to search.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Search {
    /// The most cells to expand. `None`, the default, is no limit on a finite map, and
    /// [`DEFAULT_BUDGET`](super::DEFAULT_BUDGET) on the infinite grid.
    pub budget: Option<usize>,
    /// If no path is found, give the one to the searched cell whose center is nearest the goal's.
    pub partial: bool,
    /// Use jump-point search where it applies: with no budget, on squares of one cost with 8
    /// neighbors, [`Step::Distance`](super::Step::Distance) and no edges, slopes or links. It is on
    /// by default.
    pub jump: bool,
    /// The share by which the path may cost more than the cheapest: 0.1 is 10%. The default is 0.
    pub slack: f32,
    /// Go on with this searcher's last search, if that was the same and ran out of its budget. So a
    /// long search can take a budget each frame. An edit that bears on it makes it start over.
    pub resume: bool,
}

/// A slack that is NaN is refused.
impl Eq for Search {}

impl Search {
    /// The default, for constants.
    pub const DEFAULT: Self =
        Self { budget: None, partial: false, jump: true, slack: 0.0, resume: false };

    pub(super) fn check(self) -> Result<()> {
        ensure!(
            self.slack >= 0.0 && self.slack.is_finite(),
            "the slack is {:?}; it must be finite and 0 or more",
            self.slack
        );
        Ok(())
    }

    /// What must stay the same for a search to go on.
    pub(super) fn aim(self) -> Self {
        Self { budget: None, resume: false, ..self }
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// How a search ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// It found a cheapest path, or one within the slack.
    Found,
    /// There is no path.
    Unreachable,
    /// It reached its budget before it knew.
    OutOfBudget,
}

/// The answer to a search. Its cells are indices, or [`CellId`](crate::CellId)s on a grid.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Path<'a, Cell = u32> {
    /// How the search ended.
    pub outcome: Outcome,
    /// The cells in order, both ends included. Empty if there is no path, whole or partial.
    pub cells: &'a [Cell],
    /// The cost of going through `cells`; infinite if there are none.
    pub cost: f64,
    /// How many cells the search expanded, which is what a budget limits.
    pub expanded: usize,
}

impl<Cell> Path<'_, Cell> {
    /// Whether this is a whole path to the goal.
    pub fn is_found(&self) -> bool {
        self.outcome == Outcome::Found
    }

    /// Whether this is the partial path of a search that found no whole one.
    pub fn is_partial(&self) -> bool {
        !self.is_found() && !self.cells.is_empty()
    }
}

impl AStar {
    /// How the last search ended, and the last cell of the path to give.
    pub(super) fn conclude(
        &self,
        finished: bool,
        goal: u32,
        search: Search,
        nearest: Nearest,
    ) -> (Outcome, Option<u32>) {
        let partial = search.partial.then_some(nearest.cell);
        match finished {
            true if self.settled(goal) => (Outcome::Found, Some(goal)),
            true => (Outcome::Unreachable, partial),
            false => (Outcome::OutOfBudget, partial),
        }
    }
}

/// Costs and lengths are `f32`, so ten steps of 0.1 come to slightly more than 1.
pub(super) fn rounded_limit(limit: f64) -> Result<f64> {
    ensure!(limit >= 0.0, "the cost limit is {limit}; it must be 0 or more");
    Ok(limit * (1.0 + f64::from(f32::EPSILON)))
}
