//! One try at joining a network to another, or at removing it.

use foldhash::HashMap;

use super::networks::Networks;
use crate::solve::bits;
use crate::solve::search::Search;
use crate::solve::wave::Wave;
use crate::{Result, memory};

/// How far a window reaches past its hole.
const MARGIN: usize = 3;

impl Networks<'_> {
    /// The nodes from the nearest other network back to this slot's, each with the faces that the route
    /// uses. If none can be reached it is just the slot's node.
    fn route(&mut self, slot: usize) -> Result<Vec<(u32, u16)>> {
        let (graph, most, own) = (self.graph, self.most, self.network(slot));
        let (first, turn) = ((slot / most) as u32, self.random.below(graph.width as u32) as usize);
        // Each node, the one before it in this list, and the faces between them.
        let (mut reached, mut seen) = (vec![(first, 0, [0u16; 2])], HashMap::default());
        seen.insert(first, ());
        for next in 0.. {
            let Some(&(node, ..)) = reached.get(next) else { break };
            self.work += 1;
            if self.slots(node).any(|slot| self.network(slot).is_some_and(|it| Some(it) != own)) {
                let (mut route, mut at, mut onward) = (Vec::new(), next, 0);
                loop {
                    let (node, before, [back, forth]) = reached[at];
                    if at == 0
                        || at != next && self.slots(node).any(|slot| self.network(slot) == own)
                    {
                        return memory::push(&mut route, (node, onward)).map(|()| route);
                    }
                    memory::push(&mut route, (node, onward | back))?;
                    (at, onward) = (before, forth);
                }
            }
            memory::reserve_table(&mut seen, graph.width)?;
            for (face, link) in graph.across(node).skip(turn).chain(graph.across(node).take(turn)) {
                if bits::overlap(self.start_of(link.node()), &self.marked)
                    && seen.insert(link.node(), ()).is_none()
                {
                    memory::push(&mut reached, (link.node(), next, [1 << link.face(), 1 << face]))?;
                }
            }
        }
        Ok(vec![(first, 0)])
    }

    /// The nodes that have a way of this slot's network, if there are at most `most`.
    fn members(&mut self, slot: usize, most: usize) -> Result<Option<Vec<(u32, u16)>>> {
        let (own, graph) = (self.network(slot), self.graph);
        let (mut nodes, mut next) = (vec![((slot / self.most) as u32, 0)], 0);
        while let Some(&(node, _)) = nodes.get(next) {
            if nodes.len() > most {
                return Ok(None);
            }
            for (_, link) in graph.across(node) {
                let mut slots = self.slots(link.node());
                if slots.any(|slot| self.network(slot) == own) && !nodes.contains(&(link.node(), 0))
                {
                    memory::push(&mut nodes, (link.node(), 0))?;
                }
            }
            next += 1;
        }
        Ok(Some(nodes))
    }

    pub fn attempt(&mut self, slot: usize, attempt: u32, round: u32) -> Result<()> {
        // A small network that will not be joined may be removed.
        let erased = if attempt % 3 == 2 && round > 1 {
            self.members(slot, 64 * round.min(16) as usize)?
        } else {
            None
        };
        let route = match erased {
            Some(members) => members,
            None => self.route(slot)?,
        };
        let centers = memory::collect(route.iter().map(|step| step.0))?;
        let radius = 1 + self.random.below(2 + round.ilog2()) as usize;
        self.ball.grow(self.graph, &centers, radius + MARGIN, |_, _| true)?;
        let (mut hole, mut window) =
            (memory::copy(self.ball.within(radius))?, memory::copy(&self.ball.nodes)?);
        hole.sort_unstable();
        window.sort_unstable();
        self.work += window.len() as u64;
        let loose = self.random.below(1 + round.ilog2()) as usize;
        let kept =
            memory::copy(&self.ball.within(radius)[self.ball.within(loose.min(radius)).len()..])?;
        let Some(filled) = self.fill(&hole, &route, &kept)? else { return Ok(()) };

        let before = memory::collect(window.iter().map(|&node| self.variants[node as usize]))?;
        let chosen =
            |(node, &old): (&u32, &u32)| hole.binary_search(node).map_or(old, |at| filled[at]);
        let after = memory::collect(window.iter().zip(&before).map(chosen))?;
        self.keep_if_better(&window, &before, &after)
    }

    /// New variants for the nodes of a hole. Those of the route have a way through its faces, or
    /// with no faces none at all. Those in `kept` keep their ways where they can, the last first.
    fn fill(
        &mut self,
        hole: &[u32],
        route: &[(u32, u16)],
        kept: &[u32],
    ) -> Result<Option<Vec<u32>>> {
        let (support, part) = (&self.rules.support, self.graph.part(hole)?);
        let mut sets = memory::zeroed((hole.len() + 1) * support.words)?;
        for (&node, set) in hole.iter().zip(sets.chunks_mut(support.words)) {
            set.copy_from_slice(self.start_of(node));
            for (face, link) in self.graph.across(node) {
                if hole.binary_search(&link.node()).is_err() {
                    let fitting =
                        support.fitting(self.variants[link.node() as usize], link.face(), face);
                    bits::intersect(set, fitting.unwrap_or_default());
                }
            }
        }
        for &(node, faces) in route {
            let set = &mut sets[hole.partition_point(|&other| other < node) * support.words..];
            for (ways, variant) in self.rules.ways.iter().zip(0..) {
                if ways.iter().any(|way| way & faces == faces) == (faces == 0) {
                    bits::remove(set, variant);
                }
            }
        }
        let mut wave = Wave::new(support, &part, sets)?;
        if wave.settle()?.is_some() {
            return Ok(None);
        }
        for &node in kept.iter().rev() {
            let (old, mut alike) =
                (&self.rules.ways[self.variants[node as usize] as usize], vec![0; support.words]);
            let at = hole.partition_point(|&other| other < node) as u32;
            for variant in
                bits::items(wave.set(at)).filter(|&it| self.rules.ways[it as usize] == *old)
            {
                bits::insert(&mut alike, variant);
            }
            if wave.narrow(at, |word| alike[word])?.is_some() {
                wave.undo();
            }
        }
        let mut search = Search::new(wave, self.picker, self.random.bits())?;
        let stuck = search.run(20 * hole.len() as u64)?;
        self.work += search.wave.work;
        stuck.is_none().then(|| memory::collect(search.variants())).transpose()
    }
}
