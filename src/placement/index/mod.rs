//! Which obstacles may block a spot: a hashed grid that is changed in place.
//!
//! An obstacle is listed in every bucket that the area it blocks touches, so a check reads one
//! bucket, however many obstacles there are. One too long or too wide for that goes in a coarser
//! tier, and each tier in use costs a check one more bucket.

mod bucket;
mod overflow;
mod table;

use arrayvec::ArrayVec;
use glam::{DVec2, I64Vec2};

use crate::Result;
use overflow::{Entry, Margins};
use table::Table;

/// A bucket is `1 << STEP_BITS` steps wide, so that a box within it fits four bytes.
const STEP_BITS: u32 = 7;
const LAST_STEP: i64 = (1 << STEP_BITS) - 1;
/// How many times wider the buckets of each tier are than those of the one before.
const COARSER: f64 = 16.0;
/// The most buckets that an obstacle may be long, and that it may be wide.
const LONGEST: f64 = 16.0;
const WIDEST: f64 = 3.0;
/// No obstacle lies so many steps from the origin: its padding alone puts it in a coarser tier.
const MOST_STEPS: f64 = (1u64 << 51) as f64;

/// All points within `reach`, on both axes, of a point on the line between `ends`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Blocked {
    pub ends: [DVec2; 2],
    pub reach: f64,
}

impl Blocked {
    /// This area, widened past any rounding in the exact tests.
    #[inline(always)]
    pub fn padded(self) -> Self {
        let magnitude = self.ends[0].abs().max(self.ends[1].abs()).max_element() + self.reach;
        Self { reach: self.reach + magnitude * 1e-13, ..self }
    }
}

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
        let tier = self.tier_for(Blocked { ends: [least; 2], reach: 0.0 });
        let reserved = self.tiers[tier].buckets.reserve(buckets as usize);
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
        let tier = &mut self.tiers[tier];
        let outcome = cover(
            padded,
            tier.steps_per_unit,
            #[inline(always)]
            |place, margins| tier.buckets.insert(place, (margins, item)).map(|()| done += 1),
        );
        outcome.inspect_err(|_| self.remove_first(item, area, done))
    }

    /// Lists items that are not listed yet. On failure some may be: [`remove`](Self::remove) them all.
    ///
    /// The buckets of several are found before any is written, so that the processor can work on
    /// many at once.
    pub fn insert_all(&mut self, items: impl Iterator<Item = (u32, Blocked)>) -> Result<()> {
        let mut found = ArrayVec::<(usize, I64Vec2, Entry), 64>::new();
        for (item, area) in items {
            let padded = area.padded();
            let tier = self.tier_for(padded);
            cover(
                padded,
                self.tiers[tier].steps_per_unit,
                #[inline(always)]
                |place, margins| {
                    found.push((tier, place, (margins, item)));
                    if found.is_full() { self.write(found.drain(..)) } else { Ok(()) }
                },
            )?;
        }
        self.write(found.drain(..))
    }

    #[inline(never)]
    fn write(&mut self, mut found: impl Iterator<Item = (usize, I64Vec2, Entry)>) -> Result<()> {
        found.try_for_each(|(tier, place, entry)| self.tiers[tier].buckets.insert(place, entry))
    }

    /// Undoes one `insert` with the same arguments, as far as it got.
    pub fn remove(&mut self, item: u32, area: Blocked) {
        self.remove_first(item, area, usize::MAX);
    }

    /// Takes an item out of the first `count` of its buckets.
    fn remove_first(&mut self, item: u32, area: Blocked, mut count: usize) {
        let area = area.padded();
        let tier = self.tier_for(area);
        let tier = &mut self.tiers[tier];
        _ = cover(area, tier.steps_per_unit, |place, margins| {
            count = count.checked_sub(1).ok_or(())?;
            tier.buckets.remove(place, (margins, item));
            Ok::<_, ()>(())
        });
        self.drop_empty_tiers();
    }

    /// The number of the tier that an area goes in, which is added if it is new.
    #[inline(always)]
    fn tier_for(&mut self, Blocked { ends: [from, to], reach }: Blocked) -> usize {
        let length = (to - from).abs().max_element();
        let mut width = self.finest;
        while width * LONGEST < length || width * WIDEST < 2.0 * reach {
            width *= COARSER;
        }
        let found = self.tiers.iter().position(|tier| tier.width == width);
        found.unwrap_or_else(|| {
            let steps_per_unit = f64::from(1 << STEP_BITS) / width;
            self.tiers.push(Tier { width, steps_per_unit, buckets: Table::default() });
            self.tiers.len() - 1
        })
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

/// Visits the place of each bucket that an area touches, with the area's box within that bucket.
#[inline(always)]
fn cover<E>(
    Blocked { ends: [from, to], reach }: Blocked,
    steps_per_unit: f64,
    mut visit: impl FnMut(I64Vec2, Margins) -> Result<(), E>,
) -> Result<(), E> {
    let boxed = |a: DVec2, b: DVec2| {
        [steps(a.min(b) - reach, steps_per_unit), steps(a.max(b) + reach, steps_per_unit)]
    };
    let [least, greatest] = boxed(from, to);
    let (first, last) = (least >> STEP_BITS, greatest >> STEP_BITS);
    // A tower's area is its box.
    if from == to {
        for y in first.y..last.y + 1 {
            for place in (first.x..last.x + 1).map(|x| I64Vec2::new(x, y)) {
                visit(place, margins(clip(least, place), clip(greatest, place)))?;
            }
        }
        return Ok(());
    }
    let (step_width, per_length) = (steps_per_unit.recip(), (to - from).recip());
    // The shares of the line, within `span`, from which the area reaches a row or column of buckets.
    let narrow = |[enter, leave]: [f64; 2], axis: usize, place: i64| {
        if per_length[axis].is_infinite() {
            return [enter, leave];
        }
        let side = |step: i64| ((place << STEP_BITS) + step) as f64 * step_width - from[axis];
        let ends = DVec2::new(side(-1) - reach, side(LAST_STEP + 2) + reach) * per_length[axis];
        [enter.max(ends.min_element()), leave.min(ends.max_element())]
    };
    for y in first.y..=last.y {
        let row = narrow([0.0, 1.0], 1, y);
        for x in first.x..=last.x {
            let ([enter, leave], place) = (narrow(row, 0, x), I64Vec2::new(x, y));
            if enter <= leave {
                let [least, greatest] =
                    boxed(from + (to - from) * enter, from + (to - from) * leave);
                visit(place, margins(clip(least, place), clip(greatest, place)))?;
            }
        }
    }
    Ok(())
}

/// A point in whole steps. It never falls as the point rises, which is all that boxes need. Past
/// [`MOST_STEPS`] it gives any numbers, which costs a check nothing but some exact tests.
#[inline(always)]
fn steps(point: DVec2, steps_per_unit: f64) -> I64Vec2 {
    // Adding `ROUND` leaves the nearest whole number in the low bits, in less time than a cast takes.
    const ROUND: f64 = 3.0 * MOST_STEPS;
    let at = point * steps_per_unit + ROUND;
    I64Vec2::new(at.x.to_bits() as i64, at.y.to_bits() as i64)
        .wrapping_sub(I64Vec2::splat(ROUND.to_bits() as i64))
}

/// The nearest step of the bucket at `place`, counted from its least corner.
#[inline]
fn clip(step: I64Vec2, place: I64Vec2) -> I64Vec2 {
    (step - (place << STEP_BITS)).clamp(I64Vec2::ZERO, I64Vec2::splat(LAST_STEP))
}

/// The margins of the box from the step `least` to the step `greatest` of a bucket.
#[inline(always)]
fn margins(least: I64Vec2, greatest: I64Vec2) -> Margins {
    let rest = LAST_STEP - greatest;
    [least.x as u8, least.y as u8, rest.x as u8, rest.y as u8]
}
