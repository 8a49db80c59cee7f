//! A regular grid of buckets, for the cells of a mesh that are of like size and evenly spread.

use bytemuck::{Zeroable, bytes_of};
use glam::{DVec2, UVec2, Vec2};

use super::raster::{Raster, STRIPS, survey};
use super::{Bounds, BoxTree};
use crate::{Result, memory};

/// A cell that covers more buckets than this, or lies in a bucket of more cells, is left out.
const CROWD: u32 = 48;
/// Bytes for each cell that the pages and the tree of the cells left out may take.
const BUDGET: usize = 80;
const SLOTS: usize = 8;
/// The cells of a box are visited about this many at a time.
const GATHERED: usize = 56;

/// A byte for each strip.
type Masks = [u32; STRIPS as usize / 4];

/// Some cells of one bucket, in one cache line. Each mask has a bit for each slot, so the cells
/// whose boxes may hold a point are found with one AND.
///
/// A bucket is cut into twelve strips along each axis. Say that a point lies in strip 4 of X, whose
/// mask is `0b0111`, and in strip 9 of Y, whose mask is `0b1010`. The AND is `0b0010`, so only the
/// cell in slot 1 needs the exact test.
#[derive(Debug, Clone, Copy, Zeroable)]
#[repr(C, align(64))]
struct Page {
    cells: [u32; SLOTS],
    /// For each axis and each strip along it, the cells whose boxes cover that strip.
    strips: [Masks; 2],
    /// For each axis, the cells whose boxes start in this bucket.
    starts: [u8; 2],
    len: u8,
    /// The bucket's next page, or 0.
    next: u32,
}

/// For each strip, all ones for it and for those after it. The XOR of rows 3 and 6 is then all ones
/// for strips 3, 4 and 5, with no loop over them.
static FROM_STRIP: [Masks; STRIPS as usize + 1] = {
    let (mut table, mut at) = ([[0; STRIPS as usize / 4]; STRIPS as usize + 1], STRIPS as usize);
    while at > 0 {
        at -= 1;
        table[at] = table[at + 1];
        table[at][at / 4] |= u32::to_le(0xff << (at % 4 * 8));
    }
    table
};

/// All ones for the strips of the bucket `at`, along one axis, that a box of strips covers.
#[inline]
fn covered([min, max]: [UVec2; 2], at: UVec2, axis: usize) -> Masks {
    let first = at[axis] * STRIPS;
    let from = |strip: u32| &FROM_STRIP[strip.saturating_sub(first).min(STRIPS) as usize];
    let (start, end) = (from(min[axis]), from(max[axis] + 1));
    [start[0] ^ end[0], start[1] ^ end[1], start[2] ^ end[2]]
}

impl Page {
    #[inline]
    fn add(&mut self, cell: u32, strips: [UVec2; 2], at: UVec2) {
        let bit = 1 << self.len;
        self.cells[usize::from(self.len)] = cell;
        self.len += 1;
        for axis in 0..2 {
            for (masks, on) in self.strips[axis].iter_mut().zip(covered(strips, at, axis)) {
                *masks |= on & u32::from_ne_bytes([bit; 4]);
            }
            self.starts[axis] |= bit * u8::from(strips[0][axis] >= at[axis] * STRIPS);
        }
    }

    #[inline]
    fn under(&self, [x, y]: [usize; 2]) -> u8 {
        bytes_of(&self.strips[0])[x] & bytes_of(&self.strips[1])[y]
    }

    /// The cell of the lowest bit of `mask`; without one, that of slot 0.
    #[inline]
    fn first(&self, mask: u8) -> u32 {
        self.cells[mask.trailing_zeros() as usize % SLOTS]
    }
}

/// The first page of a point's bucket, and its strips there.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    page: &'a Page,
    strips: [usize; 2],
}

impl Lookup<'_> {
    /// The first two cells that may hold the point, or the first twice. Without any, they are some
    /// cell of the bucket, or 0.
    #[inline]
    pub fn likely(self) -> [u32; 2] {
        let first = self.page.under(self.strips);
        let second = first & first.wrapping_sub(1);
        [
            self.page.first(first),
            self.page.first(std::hint::select_unpredictable(second == 0, first, second)),
        ]
    }
}

/// For each bucket, the cells whose boxes meet it, in rising order.
#[derive(Debug, Clone)]
pub struct Buckets {
    pub raster: Raster,
    /// The first page of each bucket, and then the further pages of those that need them.
    pages: Vec<Page>,
}

impl Buckets {
    pub fn most_bytes(cells: usize) -> usize {
        cells * BUDGET + size_of::<Page>() + BoxTree::<2>::bytes(1)
    }

    /// Buckets for the cells with these boxes, and a tree of the cells that do not suit them.
    /// Together they hold at most [`most_bytes`](Self::most_bytes).
    pub fn new(boxes: &[Bounds<2>]) -> Result<(Self, BoxTree<2>)> {
        // This ends: one bucket holds each cell once, or leaves them all to the tree.
        let ((bulk, typical), mut count) = (survey(boxes), boxes.len());
        loop {
            if let Some(built) = Self::within_budget(boxes, Raster::new(bulk, typical, count))? {
                return Ok(built);
            }
            count /= 2;
        }
    }

    fn within_budget(boxes: &[Bounds<2>], raster: Raster) -> Result<Option<(Self, BoxTree<2>)>> {
        let strip = |corner: [f32; 2]| raster.strip(Vec2::from(corner).as_dvec2());
        let (mut kept, mut left_out) = (memory::with_capacity(boxes.len())?, Vec::new());
        let mut counts: Vec<u32> = memory::zeroed(raster.bucket_count())?;
        for (&[min, max], cell) in boxes.iter().zip(0..) {
            let strips = [strip(min), strip(max)];
            if (strips[1] / STRIPS - strips[0] / STRIPS + 1).element_product() > CROWD {
                memory::push(&mut left_out, (cell, [min, max]))?;
            } else {
                raster.cover(strips, |bucket, _| counts[bucket] += 1);
                kept.push((cell, strips));
            }
        }
        if counts.iter().copied().max() > Some(CROWD) {
            let before = memory::copy(&counts)?;
            memory::reserve(&mut left_out, kept.len())?;
            kept.retain(|&(cell, strips)| {
                let mut crowded = false;
                raster.cover(strips, |bucket, _| crowded |= before[bucket] > CROWD);
                if crowded {
                    raster.cover(strips, |bucket, _| counts[bucket] -= 1);
                    left_out.push((cell, boxes[cell as usize]));
                }
                !crowded
            });
        }
        let total: u64 =
            counts.iter().map(|&count| u64::from(count.div_ceil(SLOTS as u32).max(1))).sum();
        let bytes = total * size_of::<Page>() as u64 + BoxTree::<2>::bytes(left_out.len()) as u64;
        if bytes > Self::most_bytes(boxes.len()) as u64 {
            return Ok(None);
        }
        let (mut pages, mut spare) =
            (memory::filled(total as usize, Page::zeroed())?, counts.len() as u32);
        for (cell, strips) in kept {
            raster.cover(strips, |mut page, at| {
                while usize::from(pages[page].len) == SLOTS {
                    if pages[page].next == 0 {
                        pages[page].next = spare;
                        spare += 1;
                    }
                    page = pages[page].next as usize;
                }
                pages[page].add(cell, strips, at);
            });
        }
        Ok(Some((Self { raster, pages }, BoxTree::new(left_out)?)))
    }

    /// The page after this one, in its bucket.
    #[inline]
    fn after(&self, page: &Page) -> Option<&Page> {
        (page.next != 0).then(|| &self.pages[page.next as usize])
    }

    #[inline]
    pub fn lookup(&self, point: DVec2) -> Lookup<'_> {
        let strip = self.raster.strip(point);
        let page = &self.pages[self.raster.bucket(strip / STRIPS)];
        Lookup { page, strips: [(strip.x % STRIPS) as usize, (strip.y % STRIPS) as usize] }
    }

    /// The first cell that `holds` the point of a lookup.
    #[inline]
    pub fn find(&self, lookup: Lookup, holds: impl Fn(u32) -> bool) -> Option<u32> {
        let mut page = lookup.page;
        loop {
            let mut left = page.under(lookup.strips);
            while left != 0 {
                if holds(page.first(left)) {
                    return Some(page.first(left));
                }
                left &= left - 1;
            }
            page = self.after(page)?;
        }
    }

    /// Calls `visit` once for each cell whose box may meet `[min, max]`.
    #[inline]
    pub fn within(&self, [min, max]: [DVec2; 2], mut visit: impl FnMut(u32)) {
        let strips = [self.raster.strip(min), self.raster.strip(max)];
        let (first, last) = (strips[0] / STRIPS, strips[1] / STRIPS);
        // No processor can guess how many cells a page gives, so they are gathered without a branch.
        let (mut found, mut count) = ([0; GATHERED + SLOTS], 0);
        self.raster.cover(strips, |bucket, at| {
            // A cell is reported by the first bucket that it shares with the box.
            let along = |page: &Page, axis: usize| {
                let own = if at[axis] == first[axis] { u8::MAX } else { page.starts[axis] };
                if first[axis] < at[axis] && at[axis] < last[axis] {
                    return own;
                }
                let words = page.strips[axis].iter().zip(covered(strips, at, axis));
                let any = words.fold(0, |any, (masks, on)| any | masks & on);
                let any = any | any >> 16;
                own & (any | any >> 8) as u8
            };
            let mut next = Some(&self.pages[bucket]);
            while let Some(page) = next {
                if count >= GATHERED {
                    found[..std::mem::take(&mut count)].iter().for_each(|&cell| visit(cell));
                }
                let mut left = along(page, 0) & along(page, 1);
                loop {
                    for _ in 0..2 {
                        found[count.min(GATHERED + SLOTS - 1)] = page.first(left);
                        count += usize::from(left != 0);
                        left &= left.wrapping_sub(1);
                    }
                    if left == 0 {
                        break;
                    }
                }
                next = self.after(page);
            }
        });
        found[..count].iter().for_each(|&cell| visit(cell));
    }
}
