//! What each vertex takes the mean of.
//!
//! Nearly every vertex has four terms or fewer, so those stand in a row of fixed size, padded with
//! the index of a zero. Summing them takes no loop.

use glam::Vec4;

use crate::{Result, memory};

#[derive(Clone, Copy)]
pub struct Row {
    first: [u32; 4],
    /// The number of terms: none for a vertex that stays.
    pub count: u32,
    /// Where its other terms start in `further`.
    further: u32,
}

/// For each vertex, indices of values, in the order that they were added.
pub struct Terms<'a> {
    pub rows: Vec<Row>,
    pinned: &'a [bool],
    /// The vertex, the place in its order, and the index of each term past the fourth.
    further: Vec<[u32; 3]>,
}

impl<'a> Terms<'a> {
    /// No terms yet. The value at the index `zero` must be zero.
    pub fn new(pinned: &'a [bool], zero: u32) -> Result<Self> {
        let rows = memory::filled(pinned.len(), Row { first: [zero; 4], count: 0, further: 0 })?;
        Ok(Self { rows, pinned, further: Vec::new() })
    }

    #[inline]
    pub fn add(&mut self, vertex: u32, index: u32) -> Result<()> {
        let row = &mut self.rows[vertex as usize];
        match row.first.get_mut(row.count as usize) {
            Some(slot) => *slot = index,
            None => memory::push(&mut self.further, [vertex, row.count, index])?,
        }
        row.count += 1;
        Ok(())
    }

    /// Ends the adding, by dropping the terms of vertices that stay and bringing the others together.
    pub fn finish(&mut self) -> Result<()> {
        let mut total = 0;
        for (row, &pinned) in self.rows.iter_mut().zip(self.pinned) {
            row.count *= u32::from(!pinned);
            row.further = total;
            total += row.count.saturating_sub(4);
        }
        self.further.retain(|&[vertex, ..]| !self.pinned[vertex as usize]);
        for term @ [vertex, place, _] in memory::copy(&self.further)? {
            self.further[(self.rows[vertex as usize].further + place - 4) as usize] = term;
        }
        Ok(())
    }

    /// `start` plus a row's `values`, over their number.
    #[inline(always)]
    pub fn mean(&self, row: &Row, start: Vec4, values: &[Vec4]) -> Vec4 {
        let mut sum = row.first.iter().fold(start, |sum, &index| sum + values[index as usize]);
        if row.count > 4 {
            let further = &self.further[row.further as usize..][..row.count as usize - 4];
            sum = further.iter().fold(sum, |sum, &[.., index]| sum + values[index as usize]);
        }
        sum / row.count as f32
    }
}
