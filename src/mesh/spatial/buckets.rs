//! A regular grid of buckets, for the cells of a mesh that are of like size and evenly spread.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2, Vec2};

use super::{Bounds, BoxTree};
use crate::base::random::hash;
use crate::{Result, memory};

/// A bucket is cut into this many strips each way, and an entry says which its cell's box covers.
const STRIPS: u32 = 16;
/// A cell that covers more buckets than this, or lies in a bucket of more cells, is left out.
const CROWD: u32 = 48;
/// Bytes for each cell that its entries, or its place in the tree of those left out, may take.
const BUDGET: usize = 5 * size_of::<Entry>();
const SAMPLES: usize = 32;

const FIRST_COLUMN: u32 = 1 << 31;
const FIRST_ROW: u32 = 1 << 30;

/// One cell in one bucket.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    /// The cell, and whether its box starts in this column and in this row.
    flagged: u32,
    /// A bit for each upright strip, then one for each level strip.
    strips: u32,
}

impl Entry {
    #[inline]
    pub fn cell(self) -> u32 {
        self.flagged & !(FIRST_COLUMN | FIRST_ROW)
    }

    /// Whether the cell's box may hold the point that gave `probe`.
    #[inline]
    pub fn covers(self, probe: u32) -> bool {
        self.strips & probe == probe
    }
}

/// Where the buckets lie. Those on the rim reach out without end.
#[derive(Debug, Clone, Copy)]
struct Frame {
    origin: DVec2,
    strips_per_unit: DVec2,
    last_strip: DVec2,
    size: UVec2,
}

impl Frame {
    /// At most `count` buckets, shaped as a typical cell, over the bulk of the cells: a few that lie
    /// far away do not stretch them.
    fn new(boxes: &[Bounds<2>], [min, max]: [DVec2; 2], count: usize) -> Self {
        let sample: [Bounds<2>; SAMPLES] = std::array::from_fn(|key| {
            let index = hash(0, key as u64) % boxes.len().max(1) as u64;
            boxes.get(index as usize).copied().unwrap_or_default()
        });
        let ranked = |rank: usize, of: fn(f64, f64) -> f64| {
            DVec2::from([0, 1].map(|axis| {
                let mut values = sample.map(|[min, max]| of(min[axis].into(), max[axis].into()));
                *values.select_nth_unstable_by(rank, f64::total_cmp).1
            }))
        };
        let (low, high) = (ranked(2, |min, _| min), ranked(SAMPLES - 3, |_, max| max));
        let (origin, end) = (min.max(low - (high - low)), max.min(high + (high - low)));
        let across = (end - origin) / ranked(SAMPLES / 2, |min, max| max - min);
        let aspect = Some(across.x / across.y).filter(|aspect| aspect.is_normal()).unwrap_or(1.0);
        // Strips are counted in 31 bits.
        let count = count.clamp(1, 1 << 26) as u32;
        let columns = ((f64::from(count) * aspect).sqrt() as u32).clamp(1, count);
        let size = UVec2::new(columns, count / columns);
        let strips = (size * STRIPS).as_dvec2();
        let strips_per_unit = strips / (end - origin).max(DVec2::splat(1e-60));
        Self { origin, strips_per_unit, last_strip: strips - 1.0, size }
    }

    /// The strips of a point. It never falls as the point rises, so a box's corners bound it exactly.
    #[inline]
    fn strip(&self, point: DVec2) -> UVec2 {
        let at = (point - self.origin) * self.strips_per_unit;
        at.max(DVec2::ZERO).min(self.last_strip).as_ivec2().as_uvec2()
    }

    /// Calls `visit` with each bucket under a box of strips, and with its column and row.
    #[inline]
    fn cover(&self, [min, max]: [UVec2; 2], mut visit: impl FnMut(usize, UVec2)) {
        for row in min.y / STRIPS..max.y / STRIPS + 1 {
            for column in min.x / STRIPS..max.x / STRIPS + 1 {
                visit((row * self.size.x + column) as usize, UVec2::new(column, row));
            }
        }
    }
}

/// The bits of the strips of a bucket that a box of strips covers.
#[inline]
fn strip_bits([min, max]: [UVec2; 2], bucket: UVec2) -> u32 {
    let first = min.saturating_sub(bucket * STRIPS);
    let last = (max - bucket * STRIPS).min(UVec2::splat(STRIPS - 1));
    ((2 << last.x) - (1 << first.x)) | ((2 << last.y) - (1 << first.y)) << STRIPS
}

/// For each bucket, the cells whose boxes meet it, in rising order.
#[derive(Debug, Clone)]
pub struct Buckets {
    frame: Frame,
    offsets: Vec<u32>,
    entries: Vec<Entry>,
}

impl Buckets {
    pub fn most_bytes(cells: usize) -> usize {
        (cells + 3) * size_of::<u32>() + Self::budget(cells)
    }

    fn budget(cells: usize) -> usize {
        cells * BUDGET + BoxTree::<2>::bytes(1)
    }

    /// Buckets for the cells with these boxes, which lie within `bounds`, and a tree of the cells
    /// that do not suit them. Together they hold at most [`most_bytes`](Self::most_bytes).
    pub fn new(boxes: &[Bounds<2>], bounds: [DVec2; 2]) -> Result<(Self, BoxTree<2>)> {
        // This ends: one bucket holds each cell once, or leaves them all to the tree.
        let mut count = boxes.len();
        loop {
            if let Some(built) = Self::within_budget(boxes, Frame::new(boxes, bounds, count))? {
                return Ok(built);
            }
            count /= 2;
        }
    }

    fn within_budget(boxes: &[Bounds<2>], frame: Frame) -> Result<Option<(Self, BoxTree<2>)>> {
        let strip = |corner: [f32; 2]| frame.strip(Vec2::from(corner).as_dvec2());
        let mut kept = memory::with_capacity(boxes.len())?;
        let mut left_out = Vec::new();
        // Bucket `b` is counted in slot `b + 2`, so that filling it leaves its end in slot `b + 1`.
        let mut offsets: Vec<u32> = memory::zeroed(frame.size.element_product() as usize + 2)?;
        for (&[min, max], cell) in boxes.iter().zip(0..) {
            let strips = [strip(min), strip(max)];
            if (strips[1] / STRIPS - strips[0] / STRIPS + 1).element_product() > CROWD {
                memory::push(&mut left_out, (cell, [min, max]))?;
            } else {
                frame.cover(strips, |bucket, _| offsets[bucket + 2] += 1);
                kept.push((cell, strips));
            }
        }
        if offsets.iter().copied().max() > Some(CROWD) {
            let counts = memory::copy(&offsets)?;
            memory::reserve(&mut left_out, kept.len())?;
            kept.retain(|&(cell, strips)| {
                let mut crowded = false;
                frame.cover(strips, |bucket, _| crowded |= counts[bucket + 2] > CROWD);
                if crowded {
                    frame.cover(strips, |bucket, _| offsets[bucket + 2] -= 1);
                    left_out.push((cell, boxes[cell as usize]));
                }
                !crowded
            });
        }
        let total: u64 = offsets.iter().map(|&count| u64::from(count)).sum();
        let bytes = total * size_of::<Entry>() as u64 + BoxTree::<2>::bytes(left_out.len()) as u64;
        if bytes > Self::budget(boxes.len()) as u64 {
            return Ok(None);
        }
        let mut sum = 0;
        for offset in &mut offsets {
            sum += *offset;
            *offset = sum;
        }
        let mut entries = memory::zeroed(total as usize)?;
        for (cell, strips) in kept {
            let first = strips[0] / STRIPS;
            frame.cover(strips, |bucket, at| {
                let flags = (u32::from(at.x == first.x) * FIRST_COLUMN)
                    | (u32::from(at.y == first.y) * FIRST_ROW);
                let next = &mut offsets[bucket + 1];
                entries[*next as usize] =
                    Entry { flagged: cell | flags, strips: strip_bits(strips, at) };
                *next += 1;
            });
        }
        Ok(Some((Self { frame, offsets, entries }, BoxTree::new(left_out)?)))
    }

    #[inline]
    fn entries(&self, bucket: usize) -> &[Entry] {
        &self.entries[self.offsets[bucket] as usize..self.offsets[bucket + 1] as usize]
    }

    /// The entries of a point's bucket, and the probe to ask them with.
    #[inline]
    pub fn at(&self, point: DVec2) -> (&[Entry], u32) {
        let strip = self.frame.strip(point);
        let bucket = strip.y / STRIPS * self.frame.size.x + strip.x / STRIPS;
        (self.entries(bucket as usize), 1 << (strip.x % STRIPS) | 1 << (strip.y % STRIPS + STRIPS))
    }

    /// Calls `visit` once for each cell whose box may meet `[min, max]`.
    #[inline]
    pub fn within(&self, [min, max]: [DVec2; 2], mut visit: impl FnMut(u32)) {
        let strips = [self.frame.strip(min), self.frame.strip(max)];
        let first = strips[0] / STRIPS;
        self.frame.cover(strips, |bucket, at| {
            // A cell is reported by the first bucket that it shares with the box.
            let flags = (u32::from(at.x != first.x) * FIRST_COLUMN)
                | (u32::from(at.y != first.y) * FIRST_ROW);
            let wanted = strip_bits(strips, at);
            for entry in self.entries(bucket) {
                let shared = entry.strips & wanted;
                if (entry.flagged & flags == flags) & (shared as u16 != 0) & (shared >> STRIPS != 0)
                {
                    visit(entry.cell());
                }
            }
        });
    }

    /// Boxes about a bucket thick that follow a segment in order and hold it with `margin` to spare.
    pub fn follow(&self, from: DVec2, to: DVec2, margin: f64) -> impl Iterator<Item = [DVec2; 2]> {
        let frame = &self.frame;
        let crossed = (frame.strip(to).as_dvec2() - frame.strip(from).as_dvec2()).abs();
        let margin = margin + from.abs().max(to.abs()).max_element() * 1e-14;
        // Boxes shorter than their margin would only cover the same buckets again.
        let thickness = (margin * frame.strips_per_unit.max_element()).max(STRIPS.into());
        let count = (crossed.min_element() / thickness) as u32 + 1;
        let axis = (to - from).abs().max_position();
        // The joints are spread over the part of the segment that lies among the buckets.
        let end = frame.origin + (frame.last_strip + 1.0) / frame.strips_per_unit;
        let share = |at: DVec2| ((at - from) / (to - from))[axis].clamp(0.0, 1.0);
        let (a, b) = (share(frame.origin), share(end));
        let joint = move |index: u32| match index {
            0 => from,
            _ if index == count => to,
            _ => {
                from + (to - from)
                    * (a.min(b) + (a - b).abs() * f64::from(index) / f64::from(count))
            }
        };
        (0..count).map(move |index| {
            let (start, end) = (joint(index), joint(index + 1));
            [start.min(end) - margin, start.max(end) + margin]
        })
    }
}
