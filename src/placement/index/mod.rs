//! Which obstacles may block a spot: a hashed grid that is changed in place.
//!
//! An obstacle is listed in every bucket that the area it blocks touches, so a check reads one
//! bucket, however many obstacles there are. One too long or too wide for that goes in a coarser
//! tier, and each tier in use costs a check one more bucket.

mod bucket;
mod cover;
mod overflow;
mod table;

use glam::{DVec2, I64Vec2};

use crate::Result;
pub(super) use cover::Blocked;
use cover::{
    LAST_STEP, MOST_STEPS, STEP_BITS, clip, cover, cover_box, margins, steps, steps_per_unit,
    steps_round,
};
use table::Table;

/// How many times wider the buckets of each tier are than those of the one before.
const COARSER: f64 = 16.0;
/// The most buckets that an obstacle may be long, and that it may be wide.
const LONGEST: f64 = 16.0;
const WIDEST: f64 = 3.0;

#[derive(Debug)]
pub(super) struct Index {
    finest: f64,
    /// Each has some item, unless room was reserved in it.
    tiers: Vec<Tier>,
}

/// The buckets of one width.
#[derive(Debug)]
struct Tier {
    /// That of a bucket.
    width: f64,
    steps_per_unit: f64,
    buckets: Table,
}

impl Index {
    /// An empty index whose finest buckets are this wide.
    pub fn new(finest: f64) -> Self {
        Self { finest, tiers: Vec::new() }
    }

    /// Makes room for about so many items of the usual size within a box, so that the table need
    /// not grow step by step.
    pub fn reserve(&mut self, items: usize, [least, greatest]: [DVec2; 2]) -> Result<()> {
        // Items in clusters far apart leave most of their box empty.
        let buckets =
            ((greatest - least) / self.finest + 1.5).element_product().min(items as f64 / 2.0);
        let reserved = self.tier_for(Blocked::POINT).buckets.reserve(buckets as usize);
        reserved.inspect_err(|_| self.drop_empty_tiers())
    }

    fn drop_empty_tiers(&mut self) {
        self.tiers.retain(|tier| !tier.buckets.is_empty());
    }

    /// Lists an item. On failure nothing has changed.
    #[inline(always)]
    pub fn insert(&mut self, item: u32, area: Blocked) -> Result<()> {
        let (padded, mut done) = (area.padded(), 0);
        let tier = self.tier_for(padded);
        let outcome = cover(
            padded,
            tier.steps_per_unit,
            #[inline(always)]
            |place, margins| tier.buckets.insert(place, (margins, item)).map(|()| done += 1),
        );
        outcome.inspect_err(|_| self.remove_first(item, area, done))
    }

    /// Lists towers that are not listed yet. On failure some may be: [`remove`](Self::remove) them all.
    ///
    /// The boxes of several are found before any is written, so that the processor works on many at once.
    pub fn insert_towers(
        &mut self,
        mut towers: impl Iterator<Item = (u32, Blocked)> + Clone,
    ) -> Result<()> {
        let (finest, scale) = (self.finest, steps_per_unit(self.finest));
        let is_small = |area: Blocked| 2.0 * area.padded().reach <= finest * WIDEST;
        if !towers.clone().fold(true, |all, (_, area)| all & is_small(area)) {
            return towers.try_for_each(|(item, area)| self.insert(item, area));
        }
        let mut boxes = [(0, [I64Vec2::ZERO; 2]); 32];
        loop {
            let mut count = 0;
            for (slot, (item, area)) in boxes.iter_mut().zip(&mut towers) {
                let Blocked { ends: [center, _], reach } = area.padded();
                (*slot, count) = ((item, steps_round(center, center, reach, scale)), count + 1);
            }
            if count == 0 {
                return Ok(());
            }
            let buckets = &mut self.tier_for(Blocked::POINT).buckets;
            for &(item, steps) in &boxes[..count] {
                cover_box(
                    steps,
                    #[inline(always)]
                    |place, margins| buckets.insert(place, (margins, item)),
                )?;
            }
        }
    }

    /// Undoes one `insert` with the same arguments, as far as it got.
    pub fn remove(&mut self, item: u32, area: Blocked) {
        self.remove_first(item, area, usize::MAX);
    }

    /// Takes an item out of the first `count` of its buckets.
    fn remove_first(&mut self, item: u32, area: Blocked, mut count: usize) {
        let area = area.padded();
        let tier = self.tier_for(area);
        _ = cover(area, tier.steps_per_unit, |place, margins| {
            count = count.checked_sub(1).ok_or(())?;
            tier.buckets.remove(place, (margins, item));
            Ok::<_, ()>(())
        });
        self.drop_empty_tiers();
    }

    /// The tier that an area goes in, which is added if it is new.
    #[inline(always)]
    fn tier_for(&mut self, Blocked { ends: [from, to], reach }: Blocked) -> &mut Tier {
        let length = (to - from).abs().max_element();
        let mut width = self.finest;
        while width * LONGEST < length || width * WIDEST < 2.0 * reach {
            width *= COARSER;
        }
        let found = self.tiers.iter().position(|tier| tier.width == width);
        let found = found.unwrap_or_else(|| {
            let steps_per_unit = steps_per_unit(width);
            self.tiers.push(Tier { width, steps_per_unit, buckets: Table::default() });
            self.tiers.len() - 1
        });
        &mut self.tiers[found]
    }

    /// Visits each item whose area comes within `reach` of `point`, some more than once, and
    /// perhaps others.
    #[inline(always)]
    pub fn near(&self, point: DVec2, reach: f64, mut visit: impl FnMut(u32)) {
        if reach > 0.0 {
            return self.near_box(Blocked { ends: [point; 2], reach }.padded(), &mut visit);
        }
        for tier in &self.tiers {
            let step = steps(point, tier.steps_per_unit);
            let within = step & LAST_STEP;
            tier.buckets.at(step >> STEP_BITS).within(margins(within, within), &mut visit);
        }
    }

    /// Whether it is too large for a processor's nearer caches.
    pub fn is_large(&self) -> bool {
        self.tiers.iter().any(|tier| size_of_val(tier.buckets.slots()) > 1 << 20)
    }

    /// Brings the buckets of these points into the cache. Unlike checks, the reads do not wait for
    /// one another.
    #[inline]
    pub fn fetch(&self, points: &[DVec2]) {
        for tier in &self.tiers {
            let place = |&point| steps(point, tier.steps_per_unit) >> STEP_BITS;
            let words = points.iter().map(|point| tier.buckets.first_read(place(point)).touch());
            std::hint::black_box(words.fold(0, |all, word| all ^ word));
        }
    }

    fn near_box(&self, Blocked { ends: [point, _], reach }: Blocked, visit: &mut impl FnMut(u32)) {
        for tier in &self.tiers {
            let most = DVec2::splat(MOST_STEPS / tier.steps_per_unit);
            let corner = |by: f64| steps((point + by).clamp(-most, most), tier.steps_per_unit);
            let (least, greatest) = (corner(-reach), corner(reach));
            let (first, last) = (least >> STEP_BITS, greatest >> STEP_BITS);
            let slots = tier.buckets.slots();
            if (last - first + 1).as_dvec2().element_product() > slots.len() as f64 {
                slots.iter().for_each(|bucket| bucket.within([LAST_STEP as u8; 4], visit));
                continue;
            }
            for y in first.y..=last.y {
                for place in (first.x..=last.x).map(|x| I64Vec2::new(x, y)) {
                    // Boxes overlap if each one's least corner is before the other's greatest.
                    let widest = margins(clip(greatest, place), clip(least, place));
                    tier.buckets.at(place).within(widest, visit);
                }
            }
        }
    }
}
