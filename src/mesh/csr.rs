//! Lists of lists in two flat buffers.

use std::ops::Range;

use crate::{Result, memory};

/// Rows of indices in compressed sparse row form: row `i` is `items[offsets[i]..offsets[i + 1]]`.
///
/// Two buffers, where a `Vec<Vec<u32>>` would be an allocation for each row, and C and C# can read
/// them in place.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Csr {
    pub(crate) offsets: Vec<u32>,
    pub(crate) items: Vec<u32>,
}

impl Csr {
    /// No rows yet, and room for `rows` rows of `items` items in all.
    pub(crate) fn with_capacity(rows: usize, items: usize) -> Result<Self> {
        let mut offsets = memory::with_capacity(rows + 1)?;
        offsets.push(0);
        Ok(Self { offsets, items: memory::with_capacity(items)? })
    }

    /// `items` cut into rows of `width`.
    pub(crate) fn uniform(width: u32, items: Vec<u32>) -> Result<Self> {
        let rows = items.len() as u32 / width;
        Ok(Self { offsets: memory::collect((0..rows + 1).map(|row| row * width))?, items })
    }

    /// Sorts `(row, item)` pairs into `rows` rows, keeping their order. It goes over them twice.
    pub(crate) fn grouped(
        rows: usize,
        pairs: impl Iterator<Item = (u32, u32)> + Clone,
    ) -> Result<Self> {
        // Row `r` is counted in slot `r + 2`, so that filling it leaves its end in slot `r + 1`.
        let mut offsets: Vec<u32> = memory::zeroed(rows + 2)?;
        pairs.clone().for_each(|(row, _)| offsets[row as usize + 2] += 1);
        let mut total = 0;
        for offset in &mut offsets {
            total += *offset;
            *offset = total;
        }
        let mut items = memory::zeroed(total as usize)?;
        pairs.for_each(|(row, item)| {
            let next = &mut offsets[row as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        offsets.pop();
        Ok(Self { offsets, items })
    }

    /// Makes a row of the items pushed since the last row.
    #[inline]
    pub(crate) fn end_row(&mut self) -> Result<()> {
        memory::push(&mut self.offsets, self.items.len() as u32)
    }

    pub(crate) fn try_clone(&self) -> Result<Self> {
        Ok(Self { offsets: memory::copy(&self.offsets)?, items: memory::copy(&self.items)? })
    }

    /// The number of rows.
    #[inline]
    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The items of a row. Like indexing a slice, it panics if there is no such row.
    #[inline]
    pub fn of(&self, row: u32) -> &[u32] {
        &self.items[self.range(row)]
    }

    /// Where a row lies in [`items`](Self::items). It panics if there is no such row.
    #[inline]
    pub fn range(&self, row: u32) -> Range<usize> {
        self.offsets[row as usize] as usize..self.offsets[row as usize + 1] as usize
    }

    /// The rows, in order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.ranges().map(|range| &self.items[range])
    }

    /// Where each row lies in [`items`](Self::items).
    #[inline]
    pub fn ranges(&self) -> impl ExactSizeIterator<Item = Range<usize>> + Clone {
        self.offsets.windows(2).map(|ends| ends[0] as usize..ends[1] as usize)
    }

    /// Where each row starts, and then where the last one ends.
    #[inline]
    pub fn offsets(&self) -> &[u32] {
        &self.offsets
    }

    /// The items of all rows.
    #[inline]
    pub fn items(&self) -> &[u32] {
        &self.items
    }
}

impl Default for Csr {
    fn default() -> Self {
        Self { offsets: vec![0], items: Vec::new() }
    }
}
