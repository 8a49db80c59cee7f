//! A bound that holds where links are cheaper than the straight way between their ends.

use arrayvec::ArrayVec;

use crate::{Result, memory};

/// How many links a bound follows. Beyond them it only knows what the next costs.
const FOLLOWED: usize = 24;

/// The links that may shorten the way to one goal. `P` tells where a cell is.
#[derive(Debug)]
pub(super) struct Shortcuts<P> {
    /// Where each starts, and a bound on the whole way through it. Those bounds rise.
    entrances: ArrayVec<(P, f64), FOLLOWED>,
    /// A bound on the way through any other.
    floor: f64,
}

impl<P> Default for Shortcuts<P> {
    fn default() -> Self {
        Self { entrances: ArrayVec::new(), floor: f64::INFINITY }
    }
}

impl<P: Copy> Shortcuts<P> {
    /// Dijkstra's search over `links`, backward from the goal. `direct` bounds the way to the goal and
    /// `span` that between two places, both with none of these links.
    pub fn new(
        links: impl Iterator<Item = ([P; 2], f64)>,
        direct: impl Fn(P) -> f64,
        span: impl Fn(P, P) -> f64,
    ) -> Result<Self> {
        // Each with the best bounds so far from its two ends.
        let (mut open, mut found) = (Vec::new(), Self::default());
        for (ends, cost) in links {
            memory::push(&mut open, (ends, cost, ends.map(&direct)))?;
        }
        loop {
            let useful = open.iter().filter(|(_, cost, [start, end])| cost + end < *start);
            let through = useful.map(|&([from, _], cost, [_, end])| (from, cost + end));
            let Some((entrance, rest)) = through.min_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            if found.entrances.try_push((entrance, rest)).is_err() {
                found.floor = rest;
                break;
            }
            for (ends, _, bounds) in &mut open {
                *bounds = [0, 1].map(|end| bounds[end].min(span(ends[end], entrance) + rest));
            }
        }
        Ok(found)
    }

    /// The bound of a cell, from its `direct` one and its `span` to an entrance.
    #[inline(always)]
    pub fn bound(&self, direct: f64, span: impl Fn(P) -> f64) -> f64 {
        if self.entrances.is_empty() {
            return direct;
        }
        let mut least = direct.min(self.floor);
        for &(entrance, rest) in &self.entrances {
            if rest >= least {
                break;
            }
            least = least.min(span(entrance) + rest);
        }
        least
    }
}
