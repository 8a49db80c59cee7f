//! The spatial hash behind weld: one open-addressed table of kept points.
//!
//! A kept point is filed under every bucket that its tolerance reaches, so a lookup reads one
//! bucket. Nothing is ever removed, so a probe meets entries in the order they were filed, and the
//! first match is the earliest.

use glam::Vec3;

use crate::{Result, limits, memory};

pub struct Merged {
    /// For each point, its new index.
    pub remap: Vec<u32>,
    /// For each new index, the point that was kept.
    pub kept: Vec<u32>,
}

/// How points are filed and compared.
pub trait Buckets: Copy {
    /// The hash of the bucket that holds `point`.
    fn hash(&self, point: Vec3) -> u64;
    /// Calls `visit` with the hash of each further bucket that holds points which match `point`.
    fn further(&self, point: Vec3, visit: impl FnMut(u64));
    fn matches(&self, a: Vec3, b: Vec3) -> bool;
    /// Smaller buckets, if they would be less crowded.
    fn finer(&self) -> Option<Self>;
}

#[inline]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
    (product >> 64) as u64 ^ product as u64
}

#[derive(Clone, Copy)]
pub struct Exact;

impl Buckets for Exact {
    #[inline]
    fn hash(&self, point: Vec3) -> u64 {
        // Adding zero turns -0.0 into 0.0.
        fold(bytemuck::cast(point.truncate() + 0.0), (point.z + 0.0).to_bits().into())
    }

    #[inline]
    fn further(&self, _: Vec3, _: impl FnMut(u64)) {}

    #[inline]
    fn matches(&self, a: Vec3, b: Vec3) -> bool {
        let bits = |point: Vec3| (bytemuck::cast::<_, u64>(point.truncate()), point.z.to_bits());
        // Bits are quicker to compare, and miss only zeros of two signs.
        bits(a) == bits(b) || a == b
    }

    fn finer(&self) -> Option<Self> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct Near {
    tolerance: f32,
    /// A bucket's width, in tolerances. In wide buckets few points are filed twice; in narrow ones
    /// few kept points fit.
    width: f64,
    per_unit: f64,
    /// The tolerance in buckets, with room for the rounding of an `f32` difference.
    reach: f64,
}

impl Near {
    pub const WIDEST: f64 = 160.0;
    const NARROWEST: f64 = 2.5;

    pub fn new(tolerance: f32, width: f64) -> Self {
        Self {
            tolerance,
            width,
            per_unit: 1.0 / (f64::from(tolerance) * width),
            reach: 1.001 / width,
        }
    }

    /// The bucket of a coordinate, moved by `by` buckets.
    #[inline]
    fn bucket(&self, value: f32, by: f64) -> u64 {
        // The sum rounds to a whole number and keeps huge values apart, where a cast would saturate.
        // The shift keeps round coordinates away from the buckets' walls.
        (f64::from(value) * self.per_unit + (by + 0.0137) + 1.5 * (1u64 << 52) as f64).to_bits()
    }

    #[inline]
    fn hash_of([x, y, z]: [u64; 3]) -> u64 {
        // Buckets count up in steps of 1, and along a diagonal they would crowd without the last product.
        fold(fold(x, y), z).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }
}

impl Buckets for Near {
    #[inline]
    fn hash(&self, point: Vec3) -> u64 {
        Self::hash_of(point.to_array().map(|value| self.bucket(value, 0.0)))
    }

    #[inline]
    fn further(&self, point: Vec3, mut visit: impl FnMut(u64)) {
        let [low, high] = [-self.reach, self.reach]
            .map(|by| point.to_array().map(|value| self.bucket(value, by)));
        let differ =
            (0..3).fold(0, |axes, axis| axes | usize::from(low[axis] != high[axis]) << axis);
        if differ != 0 {
            let own = self.hash(point);
            for axes in (0..8).filter(|axes| axes & !differ == 0) {
                let hash = Self::hash_of(
                    [0, 1, 2]
                        .map(|axis| if axes >> axis & 1 == 0 { low[axis] } else { high[axis] }),
                );
                if hash != own {
                    visit(hash);
                }
            }
        }
    }

    #[inline]
    fn matches(&self, a: Vec3, b: Vec3) -> bool {
        let gap = (a - b).abs();
        (gap.x <= self.tolerance) & (gap.y <= self.tolerance) & (gap.z <= self.tolerance)
    }

    fn finer(&self) -> Option<Self> {
        (self.width > Self::NARROWEST).then(|| Self::new(self.tolerance, self.width / 4.0))
    }
}

/// An entry is 0 if empty; otherwise a point's index plus 1, under a few bits of its bucket's hash
/// that spare most comparisons.
const INDEX_BITS: u32 = 27;
const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;
const _: () = assert!(limits::MAX_VERTICES < INDEX_MASK as usize);

/// Points whose slots are fetched together, a batch ahead, so that their cache misses overlap.
const BATCH: usize = 64;
/// A table of no more slots stays in the cache.
const CACHED_SLOTS: usize = 1 << 16;
/// The most buckets that a point is filed under.
const MOST_ENTRIES: usize = 9;

struct Table {
    slots: Vec<u32>,
    entries: usize,
    /// Entries compared in vain since the table was made.
    misses: usize,
}

impl Table {
    /// A table with room for `entries`, and for one more batch, that holds the `kept` points.
    fn new(entries: usize, points: &[Vec3], kept: &[u32], buckets: impl Buckets) -> Result<Self> {
        let mut needed = kept.len();
        kept.iter().for_each(|&index| buckets.further(points[index as usize], |_| needed += 1));
        let room = entries.max(needed).min(points.len() * MOST_ENTRIES);
        let slots = memory::zeroed(3 * room + 2 * BATCH * MOST_ENTRIES)?;
        let mut table = Self { slots, entries: 0, misses: 0 };
        for &index in kept {
            table.file(buckets.hash(points[index as usize]), index);
            buckets.further(points[index as usize], |hash| table.file(hash, index));
        }
        Ok(table)
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.slots.len() { 0 } else { slot + 1 }
    }

    #[inline]
    fn put(&mut self, slot: usize, hash: u64, index: u32) {
        self.slots[slot] = (hash as u32 & !INDEX_MASK) | (index + 1);
        self.entries += 1;
    }

    fn file(&mut self, hash: u64, index: u32) {
        let mut slot = self.home(hash);
        while self.slots[slot] != 0 {
            slot = self.after(slot);
        }
        self.put(slot, hash, index);
    }

    /// The first point in a bucket that `matches` accepts, or else the empty slot that ends it.
    #[inline]
    fn find(&mut self, hash: u64, matches: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let mut slot = self.home(hash);
        loop {
            let entry = self.slots[slot];
            if entry == 0 {
                return Err(slot);
            }
            if (entry ^ hash as u32) & !INDEX_MASK == 0 {
                let index = (entry & INDEX_MASK) as usize - 1;
                if matches(index) {
                    return Ok(index);
                }
                self.misses += 1;
            }
            slot = self.after(slot);
        }
    }
}

pub fn merge_by(points: &[Vec3], mut buckets: impl Buckets) -> Result<Merged> {
    let mut remap: Vec<u32> = memory::zeroed(points.len())?;
    let mut kept = memory::with_capacity(points.len().min(1 << 10))?;
    let mut table = Table::new(points.len().min(1 << 14), points, &kept, buckets)?;
    let mut made_at = 0;
    for (batch, start) in points.chunks(BATCH).zip((0..).step_by(BATCH)) {
        let crowded = table.misses > BATCH * 4 + (start - made_at);
        let finer = buckets.finer().filter(|_| crowded);
        if finer.is_some() || 2 * table.entries > table.slots.len() {
            buckets = finer.unwrap_or(buckets);
            // Expect the rest to be like the points so far, and grow at least twofold.
            let expected = (table.entries as u64 * points.len() as u64 / start as u64) as usize;
            table = Table::new(expected.max(2 * table.entries), points, &kept, buckets)?;
            made_at = start;
        }
        memory::reserve(&mut kept, BATCH)?;
        if table.slots.len() > CACHED_SLOTS {
            let ahead = points.get(start + BATCH..).unwrap_or_default().iter().take(BATCH);
            ahead
                .for_each(|&point| memory::prefetch(&table.slots, table.home(buckets.hash(point))));
        }
        for (index, &point) in (start..).zip(batch) {
            let hash = buckets.hash(point);
            remap[index] = match table.find(hash, |other| buckets.matches(points[other], point)) {
                Ok(other) => remap[other],
                Err(slot) => {
                    table.put(slot, hash, index as u32);
                    buckets.further(point, |hash| table.file(hash, index as u32));
                    kept.push(index as u32);
                    kept.len() as u32 - 1
                }
            };
        }
    }
    Ok(Merged { remap, kept })
}
