//! Joining the ways of a solution into one network.
//!
//! A *hole* of nodes is solved again along the route from one network to the nearest other. The new
//! tiles stay if they leave fewer networks and split none. The *window*, which is the hole and a margin
//! round it, is enough to tell that.

mod mend;
mod networks;

use networks::Networks;

use super::bits;
use super::graph::Graph;
use super::pick::Picker;
use super::rules::Tables;
use crate::base::forest::root;
use crate::{Random, Result};

/// Changes `variants` until their ways are one network, or gives a node of one that stays apart.
pub(super) fn connect<'a>(
    rules: &'a Tables,
    graph: &'a Graph,
    start: &'a [u64],
    picker: Picker<'a>,
    (seed, budget): (u64, u64),
    variants: &'a mut [u32],
) -> Result<Option<u32>> {
    let (most, mut marked) =
        (rules.ways.iter().map(Vec::len).max().unwrap_or(0), vec![0; rules.support.words]);
    let with_ways = rules.ways.iter().zip(0..).filter(|(ways, _)| !ways.is_empty());
    with_ways.for_each(|(_, variant)| bits::insert(&mut marked, variant));
    let ((labels, parents, ball), random) = (Default::default(), Random::new(seed));
    let mut all = Networks {
        rules,
        graph,
        start,
        picker,
        variants,
        most,
        marked,
        labels,
        parents,
        random,
        ball,
        work: 0,
    };
    for round in 1.. {
        let Some((largest, others)) = all.survey()? else { break };
        for slot in others {
            for attempt in 0..4 * round {
                if all.work > budget {
                    return Ok(Some(slot / most as u32));
                }
                let network = all.network(slot as usize);
                if network.is_none_or(|network| network == root(&mut all.parents, largest)) {
                    break;
                }
                all.attempt(slot as usize, attempt, round)?;
            }
        }
    }
    Ok(None)
}
