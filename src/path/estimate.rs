//! A cost that no path to a goal on any grid falls below.

use glam::{DVec2, DVec3};

use super::InfiniteMap;
use super::passages::Placed;
use super::shortcuts::Shortcuts;
use super::step::displacement;
use super::zigzag::Zigzag;
use crate::{Chunk, Grid, Result, memory};

/// Bounds on the length of a path.
#[derive(Clone, Copy, Default)]
pub(super) struct LengthBound {
    /// The least length for each unit of straight distance.
    scale: f64,
    period: DVec2,
    pub zigzag: Option<Zigzag>,
}

impl LengthBound {
    pub fn new(grid: &Grid, scale: f64) -> Self {
        Self { scale, period: grid.period(), zigzag: None }
    }

    #[inline(always)]
    fn length(&self, from: DVec3, to: DVec3) -> f64 {
        let way = displacement(from, to, self.period);
        let straight = way.length() * self.scale;
        self.zigzag.as_ref().map_or(straight, |zigzag| straight.max(zigzag.length(from, way)))
    }

    /// The most that [`length`](Self::length) comes to for this way, wherever it starts.
    fn most(&self, way: DVec3) -> f64 {
        way.length()
            * self.zigzag.as_ref().map_or(self.scale, |zigzag| zigzag.most().max(self.scale))
    }
}

/// A bound for a path that reaches one ring of cheap cells: `base`, plus `rate` times its length.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Line {
    base: f64,
    rate: f64,
}

/// The default is 0 everywhere, for a search with no goal.
#[derive(Default)]
pub(super) struct Estimate {
    goal: DVec3,
    lengths: LengthBound,
    /// The least cost of a cell, leaving out the cheap ones that were set.
    rate: f64,
    /// A cheap cell helps only a path that goes as far from the goal as it lies. So there is a bound
    /// for each ring round the goal, and their rates fall outward.
    pub lines: Vec<Line>,
    shortcuts: Shortcuts<DVec3>,
}

impl Estimate {
    /// The `goal` is in a chunk and at a point. All points count from the center of `origin`.
    pub fn new(
        map: &InfiniteMap,
        (chunk, goal): (Chunk, DVec3),
        origin: Chunk,
        lengths: LengthBound,
        links: &[Placed],
    ) -> Result<Self> {
        let (grid, rate) = (map.grid(), map.usual_least_cost());
        let (lines, shortcuts) = (lines(map, chunk, lengths.scale)?, Shortcuts::default());
        let mut estimate = Self { goal, lengths, rate, lines, shortcuts };
        let short = links.iter().filter(|at| f64::from(at.link.cost) < rate * lengths.most(at.way));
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

    /// From a point straight to the goal.
    #[inline(always)]
    pub fn way(&self, from: DVec3) -> DVec3 {
        displacement(from, self.goal, self.lengths.period)
    }

    #[inline(always)]
    pub fn from(&self, at: DVec3) -> f64 {
        self.shortcuts.bound(self.direct(at), |entrance| self.span(at, entrance))
    }

    #[inline(always)]
    fn direct(&self, at: DVec3) -> f64 {
        let length = self.lengths.length(at, self.goal);
        self.lines
            .iter()
            .fold(self.rate * length, |least, line| least.min(line.base + line.rate * length))
    }

    fn span(&self, from: DVec3, to: DVec3) -> f64 {
        let rate = self.lines.last().map_or(self.rate, |line| line.rate);
        rate * self.lengths.length(from, to)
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
