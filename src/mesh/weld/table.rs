//! The spatial hash behind weld: one open-addressed table of kept points.
//!
//! A kept point is filed under every bucket that its tolerance reaches, so a lookup reads one
//! bucket. Nothing is ever removed, so a probe meets entries in the order they were filed, and the
//! first match is the earliest.

use fearless_simd::{Level, dispatch};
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
    fn hash(&self, point: Vec3) -> u32;
    /// Calls `visit` with the hash of each further bucket that holds points which match `point`.
    fn further(&self, point: Vec3, visit: impl FnMut(u32));
    fn matches(&self, a: &Vec3, b: &Vec3) -> bool;
    /// Smaller buckets, if they would be less crowded.
    fn finer(&self) -> Option<Self>;
}

/// It has only products of 32 bits, which all vector instructions can make.
#[inline(always)]
fn hash_of(numbers: [u32; 3]) -> u32 {
    let stir = |hash: u32, number: u32| {
        let product = u64::from(hash ^ number) * 0x9e37_79b1;
        (product >> 32) as u32 ^ product as u32
    };
    // Buckets count up in steps of 1, and along a diagonal they would crowd without the last product.
    stir(stir(stir(0, numbers[0]), numbers[1]), numbers[2]).wrapping_mul(0x85eb_ca6b)
}

#[derive(Clone, Copy)]
pub struct Exact;

impl Buckets for Exact {
    #[inline(always)]
    fn hash(&self, point: Vec3) -> u32 {
        // Adding zero turns -0.0 into 0.0.
        hash_of(bytemuck::cast(point + 0.0))
    }

    #[inline]
    fn further(&self, _: Vec3, _: impl FnMut(u32)) {}

    #[inline]
    fn matches(&self, a: &Vec3, b: &Vec3) -> bool {
        // Bits are quicker to compare, and miss only zeros of two signs.
        bytemuck::bytes_of(a) == bytemuck::bytes_of(b) || a == b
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

    /// The bucket of a point, moved by `by` buckets.
    #[inline(always)]
    fn bucket(&self, point: Vec3, by: f64) -> [u32; 3] {
        // The sum rounds to a whole number and keeps huge values apart, where a cast would saturate.
        // The shift keeps round coordinates away from the buckets' walls.
        let sum = point.as_dvec3() * self.per_unit + (by + 0.0137) + 1.5 * (1u64 << 52) as f64;
        let short = |sum: f64| (sum.to_bits() >> 32) as u32 ^ sum.to_bits() as u32;
        [short(sum.x), short(sum.y), short(sum.z)]
    }
}

impl Buckets for Near {
    #[inline(always)]
    fn hash(&self, point: Vec3) -> u32 {
        hash_of(self.bucket(point, 0.0))
    }

    #[inline]
    fn further(&self, point: Vec3, mut visit: impl FnMut(u32)) {
        let (low, high) = (self.bucket(point, -self.reach), self.bucket(point, self.reach));
        let differ =
            (0..3).fold(0, |axes, axis| axes | usize::from(low[axis] != high[axis]) << axis);
        if differ != 0 {
            let own = self.hash(point);
            for axes in (0..8).filter(|axes| axes & !differ == 0) {
                let hash = hash_of(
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
    fn matches(&self, a: &Vec3, b: &Vec3) -> bool {
        let is_near = || (a - b).abs().cmple(Vec3::splat(self.tolerance)).all();
        bytemuck::bytes_of(a) == bytemuck::bytes_of(b) || is_near()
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
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.slots.len() { 0 } else { slot + 1 }
    }

    #[inline]
    fn put(&mut self, slot: usize, hash: u32, index: u32) {
        self.slots[slot] = hash << INDEX_BITS | (index + 1);
        self.entries += 1;
    }

    fn file(&mut self, hash: u32, index: u32) {
        let mut slot = self.home(hash);
        while self.slots[slot] != 0 {
            slot = self.after(slot);
        }
        self.put(slot, hash, index);
    }

    /// The first point in a bucket that `matches` accepts, or else the empty slot that ends it.
    #[inline]
    fn find(&mut self, hash: u32, matches: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let mut slot = self.home(hash);
        loop {
            let entry = self.slots[slot];
            if entry == 0 {
                return Err(slot);
            }
            if (entry ^ hash << INDEX_BITS) <= INDEX_MASK {
                let index = (entry & INDEX_MASK) as usize - 1;
                if matches(index) {
                    return Ok(index);
                }
                self.misses += 1;
            }
            slot = self.after(slot);
        }
    }

    /// Merges the last of `points`, which have these hashes. On its own, the loop stays in registers.
    #[inline(never)]
    fn merge(
        &mut self,
        buckets: impl Buckets,
        (points, remap): (&[Vec3], &mut [u32]),
        hashes: &[u32],
        kept: &mut Vec<u32>,
    ) {
        let (start, remap) = (points.len() - hashes.len(), &mut remap[..points.len()]);
        for index in start..points.len() {
            let (point, hash) = (&points[index], hashes[index - start]);
            remap[index] = match self.find(hash, |other| buckets.matches(&points[other], point)) {
                Ok(other) => remap[other],
                Err(slot) => {
                    self.put(slot, hash, index as u32);
                    buckets.further(*point, |hash| self.file(hash, index as u32));
                    kept.push(index as u32);
                    kept.len() as u32 - 1
                }
            };
        }
    }
}

pub fn merge_by(points: &[Vec3], mut buckets: impl Buckets) -> Result<Merged> {
    let mut remap: Vec<u32> = memory::zeroed(points.len())?;
    let mut kept = memory::with_capacity(points.len().min(1 << 10))?;
    let mut table = Table::new(points.len().min(1 << 14), points, &kept, buckets)?;
    let (mut made_at, level) = (0, Level::new());
    // The hashes of this batch and of the next.
    let [mut hashes, mut ahead] = [&mut [0; BATCH], &mut [0; BATCH]];
    hash_batch(level, buckets, points, ahead);
    for (batch, start) in points.chunks(BATCH).zip((0..).step_by(BATCH)) {
        let crowded = table.misses > BATCH * 4 + (start - made_at);
        let finer = buckets.finer().filter(|_| crowded);
        if finer.is_some() || 2 * table.entries > table.slots.len() {
            buckets = finer.unwrap_or(buckets);
            // Expect the rest to be like the points so far, and grow at least twofold.
            let expected = (table.entries as u64 * points.len() as u64 / start as u64) as usize;
            table = Table::new(expected.max(2 * table.entries), points, &kept, buckets)?;
            made_at = start;
            hash_batch(level, buckets, batch, ahead);
        }
        memory::reserve(&mut kept, BATCH)?;
        std::mem::swap(&mut hashes, &mut ahead);
        hash_batch(level, buckets, &points[start + batch.len()..], ahead);
        if table.slots.len() > CACHED_SLOTS {
            ahead.iter().for_each(|&hash| memory::prefetch(&table.slots, table.home(hash)));
        }
        let end = start + batch.len();
        table.merge(
            buckets,
            (&points[..end], &mut remap[..end]),
            &hashes[..batch.len()],
            &mut kept,
        );
    }
    Ok(Merged { remap, kept })
}

/// Hashes the first of `points`, in vector lanes.
fn hash_batch(level: Level, buckets: impl Buckets, points: &[Vec3], hashes: &mut [u32; BATCH]) {
    dispatch!(level, _ => for (hash, &point) in hashes.iter_mut().zip(points) {
        *hash = buckets.hash(point);
    });
}
