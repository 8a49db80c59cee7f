//! Why there is no answer.

use std::fmt;

use super::bits;
use super::graph::Ball;
use super::options::Wishes;
use super::rules::Tables;
use super::tile::side_of;
use super::wave::Wave;
use crate::{Error, NONE, Result, memory};

/// The kind of a conflict.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trouble {
    /// No seed can give an answer.
    Impossible,
    /// Repairs used up the budget. Another seed may do better, or none.
    OutOfBudget,
    /// The budget was used up before all ways were joined.
    Disconnected,
}

/// A neighbor that takes part in a conflict.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbor {
    /// The side that it lies across, or [`BELOW`](super::BELOW) or [`ABOVE`](super::ABOVE).
    pub side: u32,
    /// Its place.
    pub place: u32,
    /// The variants that it could still take.
    pub variants: Vec<u32>,
}

/// Why no solution was found. It prints as a sentence.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// Its kind.
    pub trouble: Trouble,
    /// The place that nothing fits, or where a way is cut off.
    pub place: u32,
    /// The neighbors that rule its tiles out.
    pub neighbors: Vec<Neighbor>,
    /// The places with pinned, allowed or forbidden tiles that led to it, or if that is not known, those
    /// that may have.
    pub pins: Vec<u32>,
    message: String,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Conflict {}

impl From<Conflict> for Error {
    fn from(conflict: Conflict) -> Self {
        Self::Invalid(conflict.message)
    }
}

/// A few items with commas between them, and the number of the rest.
pub(super) fn listed(items: impl ExactSizeIterator<Item = String>, last: &str) -> String {
    const MOST: usize = 5;
    let more = items.len().saturating_sub(MOST);
    let mut items: Vec<String> = items.take(MOST).collect();
    items.extend((more > 0).then(|| format!("{more} more")));
    match items.split_last() {
        Some((end, start)) if !start.is_empty() => format!("{} {last} {end}", start.join(", ")),
        _ => items.concat(),
    }
}

/// The state in which a solver gave up.
pub(super) struct Witness<'a> {
    pub rules: &'a Tables,
    pub wave: &'a Wave<'a>,
    /// What each node could take, left to itself.
    pub start: &'a [u64],
    pub wishes: &'a Wishes<u32>,
    pub cells: u32,
    pub columns: Option<u32>,
}

impl Witness<'_> {
    /// `causes` are each node that was narrowed and the node that did it, or [`NONE`] for its own wish.
    pub fn traced(&self, emptied: u32, causes: &[(u32, u32)]) -> Result<Conflict> {
        let (mut to_blame, mut pins) = (memory::filled(self.wave.graph.len(), false)?, Vec::new());
        to_blame[emptied as usize] = true;
        for &(node, by) in causes.iter().rev() {
            match by {
                _ if !to_blame[node as usize] => {}
                NONE => memory::push(&mut pins, self.place(node))?,
                by => to_blame[by as usize] = true,
            }
        }
        self.conflict(Trouble::Impossible, emptied, pins)
    }

    pub fn near(&self, trouble: Trouble, node: u32) -> Result<Conflict> {
        let mut ball = Ball::default();
        let reach = if trouble == Trouble::Impossible { usize::MAX } else { 4 };
        ball.grow(self.wave.graph, &[node], reach, |_, _| true)?;
        let mut pins = memory::collect(ball.nodes.iter().map(|&node| self.place(node)))?;
        pins.retain(|place| self.wishes.0.contains_key(place));
        self.conflict(trouble, node, pins)
    }

    fn place(&self, node: u32) -> u32 {
        self.wave.graph.places[node as usize]
    }

    /// The neighbors that narrow a node; if they leave it nothing, as few as do so.
    fn neighbors(&self, node: u32) -> Vec<Neighbor> {
        let words = self.rules.support.words;
        let own = &self.start[node as usize * words..][..words];
        let mut found = Vec::new();
        for (face, link) in self.wave.graph.across(node) {
            let (set, mut fitting) = (self.wave.set(link.node()), vec![0; words]);
            self.rules.support.across(set, link.face(), face, &mut fitting);
            bits::intersect(&mut fitting, own);
            if fitting != own && !bits::is_empty(set) {
                let (side, place) = (side_of(face), self.place(link.node()));
                let variants = bits::items(set).collect();
                found.push((Neighbor { side, place, variants }, fitting));
            }
        }
        for spare in (0..found.len()).rev() {
            let mut left = own.to_vec();
            let others = found.iter().enumerate().filter(|&(at, _)| at != spare);
            others.for_each(|(_, (_, fitting))| bits::intersect(&mut left, fitting));
            if bits::is_empty(&left) {
                found.remove(spare);
            }
        }
        found.into_iter().map(|(neighbor, _)| neighbor).collect()
    }

    fn name(&self, place: u32) -> String {
        let (cell, layer) = (place % self.cells, place / self.cells);
        let name = match self.columns {
            Some(columns) => format!("cell ({}, {})", cell % columns, cell / columns),
            None => format!("cell {cell}"),
        };
        let is_flat = self.wave.graph.len() == self.cells as usize;
        if is_flat { name } else { format!("{name} in layer {layer}") }
    }

    fn conflict(&self, trouble: Trouble, node: u32, mut pins: Vec<u32>) -> Result<Conflict> {
        pins.sort_unstable();
        pins.dedup();
        let neighbors =
            if trouble == Trouble::Disconnected { Vec::new() } else { self.neighbors(node) };
        let described = neighbors.iter().map(|Neighbor { place, variants, .. }| {
            let names =
                variants.iter().map(|&at| format!("{:?}", self.rules.variants[at as usize].name));
            format!("{}, which is {}", self.name(*place), listed(names, "or"))
        });
        let beside = match described.collect::<Vec<_>>().join(", and ") {
            none if none.is_empty() => none,
            some => format!(" beside {some}"),
        };
        let (cell, pinned) =
            (self.name(self.place(node)), listed(pins.iter().map(|&at| self.name(at)), "or"));
        let remedy = match trouble {
            Trouble::Impossible if pins.is_empty() => {
                "change the rules, the weights, the size or the border".into()
            }
            Trouble::Impossible => format!("change what is pinned or forbidden in {pinned}"),
            _ if pins.is_empty() => "try another seed or a greater budget, or add tiles".into(),
            _ => format!("try another seed or a greater budget, or release {pinned}"),
        };
        let message = match trouble {
            Trouble::Impossible => format!("no tile fits {cell}{beside}; {remedy}"),
            Trouble::OutOfBudget => format!("repairs found no tile for {cell}{beside}; {remedy}"),
            Trouble::Disconnected => {
                format!("the way through {cell} could not be joined to the rest; {remedy}")
            }
        };
        Ok(Conflict { trouble, place: self.place(node), neighbors, pins, message })
    }
}
