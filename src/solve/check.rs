//! Finding the tiles that can never be placed.

use std::fmt;

use super::bits;
use super::conflict::listed;
use super::rules::Tables;
use super::tile::{FIRST_SIDE, side_name, side_of};
use super::wave::Wave;
use crate::{Result, memory};

/// Why a tile can never be placed.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Its weight is 0, so it stands only where it is pinned.
    NoWeight,
    /// No cell has as many sides.
    NoCell,
    /// Nothing that can be placed meets one of its sides.
    Side {
        /// That side.
        side: u32,
        /// The tiles that do meet it.
        only: Vec<u32>,
    },
    /// Each side meets something, but nowhere do those neighbors fit each other and the border.
    Surroundings,
}

/// A tile that can never be placed. It prints as a sentence.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unplaceable {
    /// The tile's place in its book.
    pub tile: u32,
    /// Why.
    pub reason: Reason,
    message: String,
}

impl fmt::Display for Unplaceable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Tries each variant in the nodes that `is_inner` takes, until it leaves every other node something.
pub(super) fn unplaceable(
    rules: &Tables,
    mut wave: Wave,
    sides: &[u8],
    is_inner: impl Fn(u32) -> bool,
) -> Result<Vec<Unplaceable>> {
    let nodes = 0..wave.graph.len() as u32;
    let has_inner = nodes.clone().any(&is_inner);
    let mut placed = memory::filled(rules.names.tiles.len(), false)?;
    let mut untried = rules.weighted.clone();
    if wave.settle()?.is_none() {
        for node in nodes.filter(|&node| !has_inner || is_inner(node)) {
            for word in 0..untried.len() {
                for bit in bits::of_word(wave.set(node)[word] & untried[word]) {
                    let tile = rules.variants[64 * word + bit as usize].tile as usize;
                    if wave.narrow(node, |at| u64::from(at == word) << bit)?.is_none() {
                        placed[tile] = true;
                        for at in rules.names.tiles[tile].variants.clone() {
                            bits::remove(&mut untried, at);
                        }
                    }
                    wave.undo();
                }
            }
        }
    }

    let has_cell = |count: u32| sides.contains(&(count as u8));
    let mut reasons = memory::collect(rules.names.tiles.iter().map(|tile| match () {
        _ if !bits::has(&rules.weighted, tile.variants.start) => Some(Reason::NoWeight),
        _ => (!has_cell(tile.sides)).then_some(Reason::NoCell),
    }))?;
    // A tile that meets only those which are already ruled out is ruled out in its turn.
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for tile in (0..placed.len()).filter(|&tile| !placed[tile]) {
            if reasons[tile].is_none() {
                reasons[tile] = blind_side(rules, tile, wave.graph.first_face, &reasons);
                changed |= reasons[tile].is_some();
            }
        }
    }
    let found = reasons.into_iter().zip(0..).filter(|&(_, tile)| !placed[tile as usize]);
    Ok(found
        .map(|(reason, tile)| described(rules, tile, reason.unwrap_or(Reason::Surroundings)))
        .collect())
}

/// A side of a tile that meets only tiles which have a reason.
fn blind_side(
    rules: &Tables,
    tile: usize,
    first_face: usize,
    reasons: &[Option<Reason>],
) -> Option<Reason> {
    let variant = rules.names.tiles[tile].variants.start;
    rules.sides(variant).chain(first_face..FIRST_SIDE).find_map(|face| {
        let mut fitting = vec![0; rules.support.words];
        rules.support.mates(variant, face).for_each(|set| bits::unite(&mut fitting, set));
        let tiles = || bits::items(&fitting).map(|other| rules.variants[other as usize].tile);
        tiles().all(|other| reasons[other as usize].is_some()).then(|| {
            let mut only: Vec<u32> = tiles().collect();
            only.dedup();
            Reason::Side { side: side_of(face), only }
        })
    })
}

fn described(rules: &Tables, tile: u32, reason: Reason) -> Unplaceable {
    let name = |&tile: &u32| format!("{:?}", rules.names.tiles[tile as usize].name);
    let why = match &reason {
        Reason::NoWeight => "its weight is 0, so it stands only where it is pinned".into(),
        Reason::NoCell => format!("no cell has {} sides", rules.names.tiles[tile as usize].sides),
        Reason::Side { side, only } if only.is_empty() => {
            format!("its {} meets no tile", side_name(*side))
        }
        Reason::Side { side, only } => {
            let only = listed(only.iter().map(name), "and");
            format!("its {} meets only {only}, which cannot be placed", side_name(*side))
        }
        Reason::Surroundings => {
            "the tiles that it meets never fit each other and the border".into()
        }
    };
    Unplaceable { tile, message: format!("{} is never placed: {why}", name(&tile)), reason }
}
