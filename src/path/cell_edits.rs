//! The costs that were set on any grid, and where the cheap ones lie.

use std::collections::BTreeMap;

use bytemuck::pod_read_unaligned;

use super::costs::check_cost;
use crate::layer::{Change, ChunkEdits, Edits, Key, Sealed};
use crate::{CellId, Chunk, Result, memory};

/// The costs that were set.
#[derive(Debug)]
pub(crate) struct Costs {
    pub edits: Edits,
    /// How many cells of a chunk have each cost below 1, by its bits.
    cheap: BTreeMap<Chunk, BTreeMap<u32, usize>>,
}

impl Costs {
    pub fn new() -> Self {
        Self { edits: Edits::new(4), cheap: BTreeMap::new() }
    }

    /// Refuses edits that are no costs.
    pub fn checked(edits: Edits) -> Result<Self> {
        let mut costs = Self::new();
        for (key, cost) in edits.iter() {
            check_cost(CellId::of_key(key), pod_read_unaligned(cost))?;
            costs.count(key, Some(cost), 1);
        }
        Ok(Self { edits, ..costs })
    }

    pub fn apply(&mut self, changes: &[Change]) -> Result<()> {
        let old = |(key, _): &Change| self.edits.get(*key).map(pod_read_unaligned::<[u8; 4]>);
        let old = memory::collect(changes.iter().map(old))?;
        self.edits.apply(changes.iter().copied())?;
        for (old, &(key, new)) in old.iter().zip(changes) {
            self.count(key, new, 1);
            self.count(key, old.as_ref().map(|old| &old[..]), -1);
        }
        Ok(())
    }

    fn count(&mut self, key: Key, cost: Option<&[u8]>, more: isize) {
        if let Some(cost) = cost.map(pod_read_unaligned::<f32>).filter(|&cost| cost < 1.0) {
            let counts = self.cheap.entry(key.chunk).or_default();
            let count = counts.entry(cost.to_bits()).or_default();
            *count = count.saturating_add_signed(more);
            if *count == 0 {
                counts.remove(&cost.to_bits());
            }
            if counts.is_empty() {
                self.cheap.remove(&key.chunk);
            }
        }
    }

    /// Each chunk that has a cost below 1, and its least.
    pub fn cheap(&self) -> impl ExactSizeIterator<Item = (Chunk, f32)> {
        let least = |counts: &BTreeMap<u32, usize>| {
            counts.keys().next().map_or(1.0, |&bits| f32::from_bits(bits))
        };
        self.cheap.iter().map(move |(&chunk, counts)| (chunk, least(counts)))
    }
}

/// The walls and the costs that were set in one chunk.
#[derive(Clone, Copy)]
pub(super) struct CellEdits<'a>(pub [ChunkEdits<'a>; 2]);

impl CellEdits<'_> {
    /// The cost of the cell with this number in its id, negated for a wall.
    #[inline]
    pub fn signed(self, index: u32, base: f32) -> f32 {
        let [wall, cost] = self.0.map(|edits| edits.get(index, 0));
        let cost = cost.map_or(base.abs(), pod_read_unaligned);
        if wall.map_or(base < 0.0, |wall| wall[0] != 0) { -cost } else { cost }
    }
}
