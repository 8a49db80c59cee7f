//! What each vertex takes the mean of.
//!
//! Nearly every vertex has four terms or fewer, so those stand in a row of fixed size, padded with
//! the index of a zero. Summing them takes no loop and no branch.

use glam::Vec2;

use crate::{Result, memory, threads};

/// Vertices that are summed together.
pub const BLOCK: usize = 256;
/// The fewest vertices that a thread lists the terms of. Each goes through all terms.
const SHARE: usize = 1 << 16;

/// For each vertex, indices of values, in the order that they were given.
pub struct Terms {
    first: Vec<[u32; 4]>,
    /// How many there are. For a vertex that stays it is infinite, so that their mean is zero.
    counts: Vec<f32>,
    /// For each block of vertices, the place in it and the index of each term past the fourth.
    further: Vec<Vec<[u32; 2]>>,
}

/// The terms of some vertices, while they are given.
pub struct Listing<'a> {
    start: u32,
    first: &'a mut [[u32; 4]],
    counts: &'a mut [u32],
    further: &'a mut [Vec<[u32; 2]>],
}

impl Listing<'_> {
    #[inline(always)]
    pub fn add(&mut self, vertex: u32, index: u32) -> Result<()> {
        let own = vertex.wrapping_sub(self.start) as usize;
        let Some(count) = self.counts.get_mut(own) else { return Ok(()) };
        match self.first[own].get_mut(*count as usize) {
            Some(slot) => *slot = index,
            None => {
                let further = &mut self.further[own / BLOCK];
                memory::reserve(further, if further.is_empty() { BLOCK / 2 } else { 1 })?;
                further.push([(own % BLOCK) as u32, index]);
            }
        }
        *count += 1;
        Ok(())
    }
}

impl Terms {
    /// `list` gives all terms, and may be called on several threads. The value at the index `zero`
    /// must be zero.
    pub fn new(
        pinned: &[bool],
        zero: u32,
        list: impl Fn(&mut Listing) -> Result<()> + Sync,
    ) -> Result<Self> {
        let count = pinned.len();
        let (mut first, mut counts) =
            (memory::zeroed_by_all(count)?, memory::zeroed_by_all(count)?);
        let mut further = memory::filled(count.div_ceil(BLOCK), Vec::new())?;
        let share =
            if count > SHARE { count.div_ceil(threads::at_hand()).max(SHARE) } else { SHARE };
        let share = share.next_multiple_of(BLOCK);
        let jobs = first
            .chunks_mut(share)
            .zip(counts.chunks_mut(share))
            .zip(further.chunks_mut(share / BLOCK));
        threads::for_each(
            jobs.zip((0..).step_by(share)),
            |(((first, counts), further), start)| {
                first.fill([zero; 4]);
                let mut listing =
                    Listing { start, first, counts: bytemuck::cast_slice_mut(counts), further };
                list(&mut listing)?;
                for (count, &pinned) in counts.iter_mut().zip(&pinned[start as usize..]) {
                    let terms = f32::to_bits(*count);
                    *count = if pinned || terms == 0 { f32::INFINITY } else { terms as f32 };
                }
                Ok(())
            },
        )?;
        Ok(Self { first, counts, further })
    }

    /// For each vertex of the block from `first`: its start plus its `values`, over their number.
    /// `sums` is scratch space.
    #[inline(always)]
    pub fn means<'a>(
        &'a self,
        first: usize,
        starts: &[Vec2],
        values: &[Vec2],
        sums: &'a mut [Vec2; BLOCK],
    ) -> impl Iterator<Item = Vec2> + use<'a> {
        let value = |index: u32| values[index as usize];
        for ((sum, &start), &[a, b, c, d]) in sums.iter_mut().zip(starts).zip(&self.first[first..])
        {
            *sum = start + value(a) + value(b) + value(c) + value(d);
        }
        for &[own, index] in &self.further[first / BLOCK] {
            sums[own as usize] += value(index);
        }
        sums.iter().zip(&self.counts[first..]).map(|(&sum, &count)| sum / count)
    }
}
