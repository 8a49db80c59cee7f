//! The sweep, and the repairs where it sticks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bits;
use super::graph::Ball;
use super::pick::Picker;
use super::wave::Wave;
use crate::base::random::hash;
use crate::{Error, Result, memory};

#[derive(Clone, Copy, Default)]
struct Note {
    /// The times that it has been opened again, so that it picks anew.
    tries: u16,
    /// The times that the sweep has stuck near it.
    heat: u16,
    picked: bool,
}

/// The steps of repair that a budget allows on this many nodes. A small puzzle gets more for each,
/// since one knot can be as hard there as in a large one.
pub(super) fn steps(budget: u32, nodes: usize) -> u64 {
    u64::from(budget) * (nodes as u64 + (100 * nodes as u64).min(50_000))
}

pub(super) struct Search<'a> {
    pub wave: Wave<'a>,
    /// The sets before any pick.
    pub start: Vec<u64>,
    picker: Picker<'a>,
    seed: u64,
    notes: Vec<Note>,
    /// Nodes behind the sweep that a repair has opened.
    opened: BinaryHeap<Reverse<u32>>,
    ball: Ball,
    /// Whether any pick has stood. Until then, being stuck proves that there is no answer.
    pub has_picked: bool,
}

impl<'a> Search<'a> {
    /// `wave` must be settled.
    pub fn new(wave: Wave<'a>, picker: Picker<'a>, seed: u64) -> Result<Self> {
        let (start, notes) =
            (memory::copy(&wave.sets)?, memory::filled(wave.graph.len(), Note::default())?);
        let (opened, ball) = Default::default();
        Ok(Self { wave, start, picker, seed, notes, opened, ball, has_picked: false })
    }

    /// Leaves each node one variant, or gives the node where it was stuck when repairs had taken more
    /// than `budget` steps.
    pub fn run(&mut self, budget: u64) -> Result<Option<u32>> {
        let mut spent = 0;
        for next in 0..self.notes.len() as u32 {
            let Some(mut emptied) = self.decide(next)? else { continue };
            let (mut stuck, before) = (next, self.wave.work);
            'repairs: loop {
                if !self.has_picked || spent + self.wave.work - before > budget {
                    return Ok(Some(stuck));
                }
                self.open(stuck, emptied)?;
                while let Some(Reverse(node)) = self.opened.pop() {
                    if let Some(again) = self.decide(node)? {
                        (stuck, emptied) = (node, again);
                        continue 'repairs;
                    }
                }
                break;
            }
            spent += self.wave.work - before;
        }
        Ok(None)
    }

    /// Each node's variant, after a run that did not stick.
    pub fn variants(&self) -> impl ExactSizeIterator<Item = u32> {
        (0..self.notes.len() as u32)
            .map(|node| bits::items(self.wave.set(node)).next().unwrap_or(0))
    }

    /// Picks until a variant leaves every node something. If none does, it gives a node that was emptied.
    #[inline]
    fn decide(&mut self, node: u32) -> Result<Option<u32>> {
        let note = &mut self.notes[node as usize];
        note.picked = true;
        let key = self.wave.graph.keys[node as usize] ^ u64::from(note.tries) << 32;
        loop {
            let set = self.wave.set(node);
            if bits::is_single(set) {
                return Ok(None);
            }
            let place = self.wave.graph.places[node as usize];
            let variant = self.picker.pick(set, hash(self.seed, key), place);
            let only = |word: usize| u64::from(word == variant as usize / 64) << (variant % 64);
            if self.wave.narrow(node, only)?.is_none() {
                self.has_picked = true;
                return Ok(None);
            }
            self.wave.undo();
            if let Some(emptied) = self.wave.narrow(node, |word| !only(word))? {
                self.wave.undo();
                return Ok(Some(emptied));
            }
        }
    }

    /// Takes back the picks round two nodes: the more, the more often the sweep has stuck there.
    fn open(&mut self, stuck: u32, emptied: u32) -> Result<()> {
        let Self { wave, start, notes, ball, opened, .. } = self;
        let (graph, words) = (wave.graph, wave.set(0).len());
        let heat = usize::from(notes[stuck as usize].heat);
        let radius = 3 + heat / 4 + heat * heat / 512;
        // Further out, what the picks had ruled out ahead of the sweep is allowed again.
        let range = |node: u32| node as usize * words..(node as usize + 1) * words;
        ball.grow(graph, &[stuck, emptied], 2 * radius + 2, |node, distance| {
            distance <= radius
                || !notes[node as usize].picked && wave.set(node) != &start[range(node)]
        })?;
        for &node in ball.within(2) {
            let heat = &mut notes[node as usize].heat;
            *heat = heat.saturating_add(1);
        }
        let count = ball.nodes.len();
        opened.try_reserve(count).map_err(|_| Error::OutOfMemory(4 * count))?;
        for &node in &ball.nodes {
            wave.sets[range(node)].copy_from_slice(&start[range(node)]);
            let note = &mut notes[node as usize];
            if std::mem::take(&mut note.picked) {
                note.tries = note.tries.wrapping_add(1);
                opened.push(Reverse(node));
            }
        }
        // The sets have only grown since they last fitted, so this empties none.
        for &node in &ball.nodes {
            for (_, link) in graph.across(node).filter(|(_, link)| !ball.has(link.node())) {
                wave.narrow(link.node(), |_| !0)?;
            }
        }
        wave.work += count as u64;
        Ok(())
    }
}
