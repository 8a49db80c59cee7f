//! The obstacles in one square of a tier.

use super::overflow::{Entry, Margins, Overflow};
use crate::Result;

const INLINE: usize = 14;
/// The margin of a free place: no box overlaps it.
const FREE: u8 = 0x80;

/// Two cache lines. A spot that is in no box reads little but the first.
#[derive(Debug)]
#[repr(C, align(128))]
pub(super) struct Bucket {
    /// Which square this is; 0 for none.
    pub key: u64,
    /// A row for each side, so that one subtraction compares eight boxes.
    margins: [[u8; INLINE]; 4],
    items: [u32; INLINE],
    more: Option<Box<Overflow>>,
}

impl Bucket {
    pub const VACANT: Self =
        Self { key: 0, margins: [[FREE; INLINE]; 4], items: [0; INLINE], more: None };

    /// A number that depends on both of its cache lines.
    #[inline(always)]
    pub fn touch(&self) -> u64 {
        self.key ^ u64::from(self.items[0])
    }

    pub fn is_empty(&self) -> bool {
        self.margins[0] == [FREE; INLINE]
    }

    #[inline(always)]
    pub fn insert(&mut self, entry: Entry) -> Result<()> {
        // Only a free place has its top bit set.
        let row = u128::from_le_bytes(std::array::from_fn(|at| self.margins.as_flattened()[at]));
        match (row & u128::from_le_bytes([FREE; 16])).trailing_zeros() as usize / 8 {
            free @ ..INLINE => self.set(free, entry),
            _ => self.overflow(entry)?,
        }
        Ok(())
    }

    #[cold]
    fn overflow(&mut self, entry: Entry) -> Result<()> {
        self.more.get_or_insert_default().push(entry)
    }

    pub fn remove(&mut self, entry: Entry) {
        let is_entry = |&at: &usize| {
            self.items[at] == entry.1 && (0..4).all(|side| self.margins[side][at] == entry.0[side])
        };
        if let Some(at) = (0..INLINE).find(is_entry) {
            let next = self.more.as_mut().and_then(|more| more.pop());
            self.set(at, next.unwrap_or(([FREE; 4], 0)));
        } else if let Some(more) = &mut self.more {
            more.remove(entry);
        }
    }

    #[inline]
    fn set(&mut self, at: usize, (margins, item): Entry) {
        self.margins.iter_mut().zip(margins).for_each(|(row, margin)| row[at] = margin);
        self.items[at] = item;
    }

    /// Visits the items that have no margin wider than in `widest`.
    #[inline(always)]
    pub fn within(&self, widest: Margins, visit: &mut impl FnMut(u32)) {
        // Each byte computes `128 + widest - margin`, which borrows from no other. With a `widest`
        // of 20, a margin of 15 gives 133 and one of 25 gives 123: the top bit says which is wider.
        const ONES: u64 = 0x0101_0101_0101_0101;
        const TOPS: u64 = ONES << 7;
        const SECOND: usize = INLINE - 8;
        let eight_from = |first: usize| {
            self.margins.iter().zip(widest).fold(TOPS, |hits, (row, widest)| {
                let margins = u64::from_le_bytes(std::array::from_fn(|at| row[first + at]));
                hits & (((u64::from(widest) * ONES) | TOPS) - margins)
            })
        };
        // The two eights overlap. Hits in the first get even bits, and the others odd ones.
        let mut hits = eight_from(0) >> 1 | (eight_from(SECOND) & !0 << (8 * (8 - SECOND)));
        while hits != 0 {
            let bit = hits.trailing_zeros() as usize;
            visit(self.items[bit / 8 + bit % 2 * SECOND]);
            hits &= hits - 1;
        }
        if let Some(more) = &self.more {
            let (tops, widest) = (TOPS as u32, u32::from_le_bytes(widest));
            for &(margins, item) in more.entries() {
                if ((widest | tops) - u32::from_le_bytes(margins)) & tops == tops {
                    visit(item);
                }
            }
        }
    }
}
