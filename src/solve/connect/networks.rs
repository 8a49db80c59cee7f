//! Which ways are joined, kept up to date as tiles change.

use std::ops::Range;

use crate::base::forest::{join, root};
use crate::solve::graph::{Ball, Graph};
use crate::solve::pick::Picker;
use crate::solve::rules::Tables;
use crate::{NONE, Random, Result, memory};

/// A *slot* is one of the ways that a node may have: `node * most + way`.
pub(super) struct Networks<'a> {
    pub rules: &'a Tables,
    pub graph: &'a Graph,
    /// What each node could take before any pick.
    pub start: &'a [u64],
    pub picker: Picker<'a>,
    pub variants: &'a mut [u32],
    /// The most ways that a variant has.
    pub most: usize,
    /// The variants that have a way.
    pub marked: Vec<u64>,
    /// For each slot, an item of the forest `parents`, whose trees are the networks; or [`NONE`].
    pub labels: Vec<u32>,
    pub parents: Vec<u32>,
    pub random: Random,
    pub ball: Ball,
    pub work: u64,
}

impl Networks<'_> {
    /// For each slot of a graph, the lowest slot of its network in that graph, or [`NONE`] with no way.
    fn joined(&self, graph: &Graph, variants: &[u32]) -> Result<Vec<u32>> {
        let mut parents = memory::filled(graph.len() * self.most, NONE)?;
        let ways = |node: u32| {
            let ways = &self.rules.ways[variants[node as usize] as usize];
            ways.iter().copied().zip(node * self.most as u32..)
        };
        for node in 0..graph.len() as u32 {
            ways(node).for_each(|(_, slot)| parents[slot as usize] = slot);
            for (face, link) in graph.across(node).filter(|(_, link)| link.node() <= node) {
                let through = |node, face: usize| ways(node).find(|(way, _)| way >> face & 1 == 1);
                if let (Some(here), Some(there)) =
                    (through(node, face), through(link.node(), link.face()))
                {
                    let [here, there] = [here.1, there.1].map(|slot| root(&mut parents, slot));
                    join(&mut parents, here, there);
                }
            }
        }
        for slot in 0..parents.len() {
            parents[slot] = parents.get(parents[slot] as usize).copied().unwrap_or(NONE);
        }
        Ok(parents)
    }

    /// The largest network and a random slot of each other one, if there are others.
    pub fn survey(&mut self) -> Result<Option<(u32, Vec<u32>)>> {
        self.labels = self.joined(self.graph, self.variants)?;
        self.parents = memory::collect(0..self.labels.len() as u32)?;
        self.work += self.graph.len() as u64;
        let mut networks: Vec<[u32; 2]> = memory::zeroed(self.labels.len())?;
        for (&label, slot) in self.labels.iter().zip(0..) {
            if let Some([size, member]) = networks.get_mut(label as usize) {
                *size += 1;
                *member = if self.random.below(*size) == 0 { slot } else { *member };
            }
        }
        networks.retain(|[size, _]| *size > 0);
        networks.sort_unstable();
        let largest = networks.pop().filter(|_| !networks.is_empty());
        let others = memory::collect(networks.iter().map(|[_, member]| *member))?;
        Ok(largest.map(|[_, member]| (self.labels[member as usize], others)))
    }

    pub fn network(&mut self, slot: usize) -> Option<u32> {
        (self.labels[slot] != NONE).then(|| root(&mut self.parents, self.labels[slot]))
    }

    pub fn slots(&self, node: u32) -> Range<usize> {
        node as usize * self.most..(node as usize + 1) * self.most
    }

    pub fn start_of(&self, node: u32) -> &[u64] {
        &self.start[node as usize * self.marked.len()..][..self.marked.len()]
    }

    /// Takes new variants for the window, which is the latest ball, if they part no network and leave fewer.
    pub fn keep_if_better(&mut self, window: &[u32], before: &[u32], after: &[u32]) -> Result<()> {
        let (part, most) = (self.graph.part(window)?, self.most);
        let (was, now) = (self.joined(&part, before)?, self.joined(&part, after)?);
        let whole = |slot: usize| window[slot / most] as usize * most + slot % most;
        let (mut old, mut became) = (Vec::new(), memory::filled(was.len(), NONE)?);
        // The ways that leave the window: the network of each, and the part of the window it now joins.
        let mut exits = Vec::new();
        for slot in 0..was.len() {
            let Some(network) = self.network(whole(slot)) else { continue };
            memory::push(&mut old, network)?;
            let (node, way) =
                (slot / most, self.rules.ways[before[slot / most] as usize][slot % most]);
            let mut faces = self.graph.across(window[node]);
            if faces.any(|(face, link)| way >> face & 1 == 1 && !self.ball.has(link.node())) {
                let earlier = std::mem::replace(&mut became[was[slot] as usize], now[slot]);
                if earlier != NONE && earlier != now[slot] {
                    return Ok(());
                }
                memory::push(&mut exits, (network, now[slot]))?;
            }
        }
        old.sort_unstable();
        old.dedup();
        exits.sort_unstable();
        let mut merged = memory::copy(&now)?;
        for pair in exits.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let [first, second] = [pair[0].1, pair[1].1].map(|slot| root(&mut merged, slot));
            join(&mut merged, first, second);
        }
        let count = merged.iter().zip(0..).filter(|&(&parent, slot)| parent == slot).count();
        if count >= old.len() {
            return Ok(());
        }

        let mut labels = became;
        for slot in 0..now.len() {
            if now[slot] == slot as u32 {
                labels[slot] = self.parents.len() as u32;
                memory::push(&mut self.parents, labels[slot])?;
            }
            self.labels[whole(slot)] = labels.get(now[slot] as usize).copied().unwrap_or(NONE);
        }
        for (network, slot) in exits {
            let [old, new] = [network, labels[slot as usize]].map(|it| root(&mut self.parents, it));
            join(&mut self.parents, old, new);
        }
        for (&node, &variant) in window.iter().zip(after) {
            self.variants[node as usize] = variant;
        }
        Ok(())
    }
}
