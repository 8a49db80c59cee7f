//! A cost that no path to a goal on any grid falls below.

use glam::{DVec2, DVec3};

use super::InfiniteMap;
use super::passages::{Placed, way};
use super::shortcuts::Shortcuts;
use super::stretch::Stretch;
use crate::{Chunk, Grid, Result, memory};

/// Bounds on the length of a path.
#[derive(Clone, Copy, Default)]
pub(super) struct Gauge {
    /// The least length for each unit of straight distance.
    scale: f64,
    period: DVec2,
    pub stretch: Option<Stretch>,
}

impl Gauge {
    pub fn new(grid: &Grid, scale: f64) -> Self {
        Self { scale, period: grid.period(), stretch: None }
    }

    #[inline(always)]
    fn length(&self, from: DVec3, to: DVec3) -> f64 {
        let way = way(from, to, self.period);
        let straight = way.length() * self.scale;
        self.stretch.as_ref().map_or(straight, |stretch| straight.max(stretch.length(from, way)))
    }

    /// The most that [`length`](Self::length) comes to for this way, wherever it starts.
    fn most(&self, way: DVec3) -> f64 {
        way.length()
            * self.stretch.as_ref().map_or(self.scale, |stretch| stretch.most().max(self.scale))
    }
}

/// A path that uses cheap cells costs at least `base` and `rate` times its length.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Line {
    base: f64,
    rate: f64,
}

/// The default is 0 everywhere, for a search with no goal.
#[derive(Default)]
pub(super) struct Estimate {
    goal: DVec3,
    gauge: Gauge,
    /// The least cost of a cell, leaving out the cheap ones that were set.
    rate: f64,
    /// Those count only as far out from the goal as they lie, so their rates fall.
    pub lines: Vec<Line>,
    shortcuts: Shortcuts<DVec3>,
}

impl Estimate {
    /// The `goal` is in a chunk and at a point. All points count from the center of `origin`.
    pub fn new(
        map: &InfiniteMap,
        (chunk, goal): (Chunk, DVec3),
        origin: Chunk,
        gauge: Gauge,
        links: &[Placed],
    ) -> Result<Self> {
        let (grid, rate) = (map.grid(), map.usual_least_cost());
        let (lines, shortcuts) = (lines(map, chunk, gauge.scale)?, Shortcuts::default());
        let mut estimate = Self { goal, gauge, rate, lines, shortcuts };
        let short = links.iter().filter(|at| f64::from(at.link.cost) < rate * gauge.most(at.way));
        let point = |(chunk, center): (Chunk, glam::Vec3)| {
            grid.layout.offset(chunk, origin) + center.as_dvec3()
        };
        estimate.shortcuts = Shortcuts::new(
            short.map(|placed| (placed.ends.map(point), placed.link.cost.into())),
            |at| estimate.direct(at),
            |from, to| estimate.span(from, to),
        )?;
        Ok(estimate)
    }

    /// The straight way from a point to the goal.
    #[inline(always)]
    pub fn way(&self, from: DVec3) -> DVec3 {
        way(from, self.goal, self.gauge.period)
    }

    #[inline(always)]
    pub fn from(&self, at: DVec3) -> f64 {
        self.shortcuts.bound(self.direct(at), |entrance| self.span(at, entrance))
    }

    #[inline(always)]
    fn direct(&self, at: DVec3) -> f64 {
        let length = self.gauge.length(at, self.goal);
        self.lines
            .iter()
            .fold(self.rate * length, |least, line| least.min(line.base + line.rate * length))
    }

    fn span(&self, from: DVec3, to: DVec3) -> f64 {
        let rate = self.lines.last().map_or(self.rate, |line| line.rate);
        rate * self.gauge.length(from, to)
    }
}

/// Sorts the chunks that have cheap cells into rings round the goal's, each twice as wide as the last.
fn lines(map: &InfiniteMap, goal: Chunk, scale: f64) -> Result<Vec<Line>> {
    let (layout, mut lines) = (&map.grid().layout, Vec::new());
    if map.costs.cheap().len() == 0 {
        return Ok(lines);
    }
    // The ground of a planet may sink to half its radius.
    let (shrink, edge) =
        (if layout.sphere().is_some() { 0.5 } else { 1.0 }, map.grid().source.edge());
    let mut rings = [[f64::INFINITY; 2]; 65];
    for (chunk, cost) in map.costs.cheap() {
        let apart = (shrink * layout.offset(chunk, goal).length() - 2.0 * layout.reach()).max(0.0);
        let [near, least] = &mut rings[((apart / edge) as u64).leading_zeros() as usize];
        (*near, *least) = (near.min(apart), least.min(cost.into()));
    }
    let mut last = Line { base: 0.0, rate: map.usual_least_cost() };
    for &[near, rate] in rings.iter().rev() {
        if rate < last.rate {
            last = Line { base: last.base + (last.rate - rate) * near * scale, rate };
            memory::push(&mut lines, last)?;
        }
    }
    Ok(lines)
}
