//! The variants that each node may still take, kept so that each fits something on every face.

use super::bits;
use super::graph::Graph;
use super::support::Support;
use crate::{NONE, Result, memory};

/// One word of a set, before it was narrowed.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    word: u32,
    /// The node that narrowed it, or [`NONE`].
    by: u32,
    before: u64,
}

pub(super) struct Wave<'a> {
    support: &'a Support,
    pub graph: &'a Graph,
    /// A set for each node, and an empty one that open links lead to, which nothing can narrow.
    pub sets: Vec<u64>,
    /// Its first `changes` entries are the queue of nodes to spread from, and what `undo` restores.
    trail: Vec<Change>,
    changes: usize,
    /// How many times a node's neighbors have been narrowed to fit it.
    pub work: u64,
    fitting: Vec<u64>,
}

impl<'a> Wave<'a> {
    pub fn new(support: &'a Support, graph: &'a Graph, mut sets: Vec<u64>) -> Result<Self> {
        memory::resize(&mut sets, (graph.len() + 1) * support.words, 0)?;
        let (trail, fitting) =
            (vec![Change::default(); 64.max(support.words)], vec![0; support.words]);
        Ok(Self { support, graph, sets, trail, changes: 0, work: 0, fitting })
    }

    #[inline]
    pub fn set(&self, node: u32) -> &[u64] {
        &self.sets[node as usize * self.support.words..][..self.support.words]
    }

    /// Narrows a node's set to what `keep` gives for each of its words, and spreads that. If that leaves
    /// some node nothing, it gives that node.
    #[inline]
    pub fn narrow(&mut self, node: u32, keep: impl Fn(usize) -> u64) -> Result<Option<u32>> {
        let words = self.support.words;
        self.changes = words;
        for (index, change) in self.trail[..words].iter_mut().enumerate() {
            let word = node as usize * words + index;
            *change = Change { word: word as u32, by: NONE, before: self.sets[word] };
            self.sets[word] &= keep(index);
        }
        match (words, self.support.bytes()) {
            (1, 1) => self.spread_word::<1>(),
            (1, 2) => self.spread_word::<2>(),
            (1, 3) => self.spread_word::<3>(),
            (1, 4) => self.spread_word::<4>(),
            (1, 5) => self.spread_word::<5>(),
            (1, 6) => self.spread_word::<6>(),
            (1, 7) => self.spread_word::<7>(),
            (1, _) => self.spread_word::<8>(),
            _ => self.spread_words(),
        }
    }

    /// Takes back the latest [`narrow`](Self::narrow).
    pub fn undo(&mut self) {
        for change in self.trail[..std::mem::take(&mut self.changes)].iter().rev() {
            self.sets[change.word as usize] = change.before;
        }
    }

    /// Each node that the latest [`narrow`](Self::narrow) changed, and the node that changed it.
    pub fn causes(&self) -> impl Iterator<Item = (u32, u32)> {
        let words = self.support.words as u32;
        self.trail[..self.changes].iter().map(move |change| (change.word / words, change.by))
    }

    #[cold]
    fn grow(trail: &mut Vec<Change>, length: usize) -> Result<()> {
        memory::resize(trail, 2 * length, Change::default())
    }

    /// Spreads sets of one word, of which `BYTES` bytes are in use, by a table for each byte.
    /// Whether a neighbor changes is a coin toss, so nothing here branches on it.
    fn spread_word<const BYTES: usize>(&mut self) -> Result<Option<u32>> {
        let Self { support, graph, trail, .. } = self;
        let (sets, tables) = (&mut self.sets[..], support.by_byte.as_chunks::<BYTES>().0);
        let (mut next, mut changes, mut emptied) = (0, self.changes, None);
        while next < changes {
            let node = trail[next].word;
            let set = sets[node as usize];
            if set == 0 {
                emptied = Some(node);
                break;
            }
            if trail.len() < changes + 16 {
                Self::grow(trail, changes + 16)?;
            }
            let (bytes, mut row) = (set.to_le_bytes(), graph.first_face * support.faces);
            let trail = &mut trail[..];
            for link in graph.links(node) {
                let table = &tables[row + link.face()];
                let fitting = (0..BYTES).fold(0, |all, at| all | table[at][usize::from(bytes[at])]);
                let other = &mut sets[link.node() as usize];
                trail[changes] = Change { word: link.node(), by: node, before: *other };
                changes += usize::from(*other & !fitting != 0);
                *other &= fitting;
                row += support.faces;
            }
            next += 1;
        }
        self.changes = changes;
        self.work += next as u64;
        Ok(emptied)
    }

    fn spread_words(&mut self) -> Result<Option<u32>> {
        let (words, mut next) = (self.support.words, 0);
        while next < self.changes {
            let Change { word, by, .. } = self.trail[next];
            let node = word / words as u32;
            let same = |change: &&Change| change.word / words as u32 == node && change.by == by;
            next += self.trail[next..self.changes].iter().take_while(same).count();
            if bits::is_empty(self.set(node)) {
                return Ok(Some(node));
            }
            self.work += 1;
            if self.trail.len() < self.changes + 16 * words {
                Self::grow(&mut self.trail, self.changes + 16 * words)?;
            }
            for (face, link) in self.graph.across(node) {
                let set = &self.sets[node as usize * words..][..words];
                self.support.across(set, face, link.face(), &mut self.fitting);
                for (word, fitting) in (link.node() as usize * words..).zip(&self.fitting) {
                    let before = self.sets[word];
                    self.trail[self.changes] = Change { word: word as u32, by: node, before };
                    self.changes += usize::from(before & !fitting != 0);
                    self.sets[word] &= fitting;
                }
            }
        }
        Ok(None)
    }

    /// Makes every node's neighbors fit it, or gives a node that is left nothing.
    pub fn settle(&mut self) -> Result<Option<u32>> {
        for node in 0..self.graph.len() as u32 {
            if let Some(emptied) = self.narrow(node, |_| !0)? {
                return Ok(Some(emptied));
            }
        }
        Ok(None)
    }
}
