//! Which obstacles may block a spot: a hashed grid that is changed in place.
//!
//! An obstacle is listed in every bucket that the area it blocks touches, so a check reads one
//! bucket, however many obstacles there are. One too long or too wide for that goes in a coarser
//! grid, and each grid in use costs a check one more bucket.

use foldhash::HashMap;
use glam::{DVec2, I64Vec2};

use crate::{Error, Result, memory};

/// A bucket is `1 << STEP_BITS` steps wide, so that a box within it fits four bytes.
const STEP_BITS: u32 = 7;
const LAST_STEP: i64 = (1 << STEP_BITS) - 1;
const TOP_BITS: u32 = 0x8080_8080;
/// How many times wider the buckets of each grid are than those of the one before.
const COARSER: f64 = 16.0;
/// The most buckets that an obstacle may be long, and that it may be wide.
const LONGEST: f64 = 24.0;
const WIDEST: f64 = 3.0;
const INLINE: usize = 6;

/// All points within `reach`, on both axes, of a point on the line between `ends`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Area {
    pub ends: [DVec2; 2],
    pub reach: f64,
}

impl Area {
    /// This area, widened past any rounding in the exact tests.
    pub fn padded(self) -> Self {
        let magnitude = self.ends[0].abs().max(self.ends[1].abs()).max_element() + self.reach;
        Self { reach: self.reach + magnitude * 1e-14, ..self }
    }
}

#[derive(Debug)]
pub(super) struct Index {
    finest: f64,
    grids: Vec<Grid>,
}

#[derive(Debug)]
struct Grid {
    steps_per_unit: f64,
    buckets: HashMap<u64, Bucket>,
}

/// With its key, one cache line. It holds obstacles, and the box of each within the bucket.
#[derive(Debug)]
struct Bucket {
    /// `TOP_BITS` marks a free place: no box overlaps it.
    boxes: [u32; INLINE],
    items: [u32; INLINE],
    #[allow(clippy::box_collection, reason = "a bare Vec would not fit the cache line")]
    more: Option<Box<Vec<[u32; 2]>>>,
}

impl Index {
    /// An empty index whose finest buckets are this wide.
    pub fn new(finest: f64) -> Self {
        Self { finest, grids: Vec::new() }
    }

    /// Lists an item. On failure nothing has changed.
    pub fn insert(&mut self, item: u32, area: Area) -> Result<()> {
        let (area, mut done) = (area.padded(), 0);
        let grid = self.grid_for(area);
        let outcome = cover(area, grid.steps_per_unit, |key, bounds| {
            grid.insert(key, bounds, item).map(|()| done += 1)
        });
        if outcome.is_err() {
            let _ = cover(area, grid.steps_per_unit, |key, bounds| {
                done = usize::checked_sub(done, 1).ok_or(())?;
                grid.remove(key, bounds, item);
                Ok::<_, ()>(())
            });
        }
        outcome
    }

    /// Undoes one `insert` with the same arguments.
    pub fn remove(&mut self, item: u32, area: Area) {
        let area = area.padded();
        let grid = self.grid_for(area);
        let Ok(()) = cover(area, grid.steps_per_unit, |key, bounds| {
            grid.remove(key, bounds, item);
            Ok::<_, std::convert::Infallible>(())
        });
        self.grids.retain(|grid| !grid.buckets.is_empty());
    }

    fn grid_for(&mut self, Area { ends: [from, to], reach }: Area) -> &mut Grid {
        let needed = ((to - from).abs().max_element() / LONGEST).max(2.0 * reach / WIDEST);
        let mut width = self.finest;
        while width < needed {
            width *= COARSER;
        }
        let steps_per_unit = f64::from(1 << STEP_BITS) / width;
        let found = self.grids.iter().position(|grid| grid.steps_per_unit == steps_per_unit);
        let found = found.unwrap_or_else(|| {
            self.grids.push(Grid { steps_per_unit, buckets: HashMap::default() });
            self.grids.len() - 1
        });
        &mut self.grids[found]
    }

    /// Visits each item whose area comes within `reach` of `point`, some more than once, and
    /// perhaps others.
    #[inline(always)]
    pub fn near(&self, point: DVec2, reach: f64, mut visit: impl FnMut(u32)) {
        if reach > 0.0 {
            return self.near_box(Area { ends: [point; 2], reach }.padded(), &mut visit);
        }
        for grid in &self.grids {
            let step = steps(point, grid.steps_per_unit);
            if let Some(bucket) = grid.buckets.get(&key(step >> STEP_BITS)) {
                let within = step & LAST_STEP;
                bucket.overlapping(pack(within, within), &mut visit);
            }
        }
    }

    fn near_box(&self, Area { ends: [point, _], reach }: Area, visit: &mut impl FnMut(u32)) {
        for grid in &self.grids {
            let [least, greatest] =
                [-reach, reach].map(|by| steps(point + by, grid.steps_per_unit));
            let (first, last) = (least >> STEP_BITS, greatest >> STEP_BITS);
            if (last - first + 1).as_dvec2().element_product() > 4.0 + grid.buckets.len() as f64 {
                let whole = pack(I64Vec2::splat(LAST_STEP), I64Vec2::ZERO);
                grid.buckets.values().for_each(|bucket| bucket.overlapping(whole, visit));
                continue;
            }
            for y in first.y..=last.y {
                for place in (first.x..=last.x).map(|x| I64Vec2::new(x, y)) {
                    if let Some(bucket) = grid.buckets.get(&key(place)) {
                        bucket.overlapping(pack(clip(greatest, place), clip(least, place)), visit);
                    }
                }
            }
        }
    }
}

impl Grid {
    fn insert(&mut self, key: u64, bounds: u32, item: u32) -> Result<()> {
        let bytes = self.buckets.len().saturating_mul(2 * size_of::<(u64, Bucket)>());
        self.buckets.try_reserve(1).map_err(|_| Error::OutOfMemory(bytes))?;
        let empty = Bucket { boxes: [TOP_BITS; INLINE], items: [0; INLINE], more: None };
        let bucket = self.buckets.entry(key).or_insert(empty);
        match bucket.boxes.iter().position(|&bounds| bounds == TOP_BITS) {
            Some(free) => (bucket.boxes[free], bucket.items[free]) = (bounds, item),
            None => memory::push(bucket.more.get_or_insert_default(), [bounds, item])?,
        }
        Ok(())
    }

    fn remove(&mut self, key: u64, bounds: u32, item: u32) {
        let Some(Bucket { boxes, items, more }) = self.buckets.get_mut(&key) else { return };
        if let Some(at) = (0..INLINE).find(|&at| (boxes[at], items[at]) == (bounds, item)) {
            [boxes[at], items[at]] =
                more.as_mut().and_then(|more| more.pop()).unwrap_or([TOP_BITS, 0]);
        } else if let Some(more) = more
            && let Some(at) = more.iter().rposition(|&entry| entry == [bounds, item])
        {
            more.swap_remove(at);
        }
        if *boxes == [TOP_BITS; INLINE] {
            self.buckets.remove(&key);
        }
    }
}

impl Bucket {
    /// Visits the items whose boxes overlap the box that was packed greatest corner first.
    #[inline(always)]
    fn overlapping(&self, asked: u32, visit: &mut impl FnMut(u32)) {
        // A byte keeps its top bit unless it has to borrow: four comparisons in one subtraction.
        let overlaps = |bounds: u32| ((asked | TOP_BITS) - bounds) & TOP_BITS == TOP_BITS;
        let mut hits =
            (0..INLINE).fold(0, |hits, at| hits | u32::from(overlaps(self.boxes[at])) << at);
        while hits != 0 {
            visit(self.items[hits.trailing_zeros() as usize]);
            hits &= hits - 1;
        }
        if let Some(more) = &self.more {
            more.iter().filter(|[bounds, _]| overlaps(*bounds)).for_each(|&[_, item]| visit(item));
        }
    }
}

/// Visits the key of each bucket that an area touches, with the area's box within that bucket.
fn cover<E>(
    Area { ends: [from, to], reach }: Area,
    steps_per_unit: f64,
    mut visit: impl FnMut(u64, u32) -> Result<(), E>,
) -> Result<(), E> {
    let boxed = |a: DVec2, b: DVec2| {
        [a.min(b) - reach, a.max(b) + reach].map(|corner| steps(corner, steps_per_unit))
    };
    let [first, last] = boxed(from, to).map(|corner| corner >> STEP_BITS);
    // The shares of the line, within `span`, from which the area reaches a row or column of buckets.
    let narrow = |span: [f64; 2], axis: usize, place: i64| {
        let (start, length) = (from[axis], to[axis] - from[axis]);
        if length == 0.0 {
            return span;
        }
        let side = |step: i64| ((place << STEP_BITS) + step) as f64 / steps_per_unit - start;
        let (a, b) = ((side(-1) - reach) / length, (side(LAST_STEP + 2) + reach) / length);
        [span[0].max(a.min(b)), span[1].min(a.max(b))]
    };
    for y in first.y..=last.y {
        let row = narrow([0.0, 1.0], 1, y);
        for x in first.x..=last.x {
            let ([enter, leave], place) = (narrow(row, 0, x), I64Vec2::new(x, y));
            if enter <= leave {
                let [least, greatest] =
                    boxed(from + (to - from) * enter, from + (to - from) * leave);
                visit(key(place), pack(clip(least, place), clip(greatest, place)))?;
            }
        }
    }
    Ok(())
}

/// A point in whole steps. It never falls as the point rises, which is all that boxes need.
#[inline(always)]
fn steps(point: DVec2, steps_per_unit: f64) -> I64Vec2 {
    (point * steps_per_unit).as_i64vec2()
}

/// Buckets four billion apart share a key, which costs an exact test and changes no answer.
#[inline(always)]
fn key(place: I64Vec2) -> u64 {
    (place.x as u64) << 32 | u64::from(place.y as u32)
}

/// The nearest step of the bucket at `place`, counted from its least corner.
#[inline]
fn clip(step: I64Vec2, place: I64Vec2) -> I64Vec2 {
    step.saturating_sub(place << STEP_BITS).clamp(I64Vec2::ZERO, I64Vec2::splat(LAST_STEP))
}

/// Two corners in four bytes, the second counted from the far side of the bucket.
#[inline(always)]
fn pack(first: I64Vec2, second: I64Vec2) -> u32 {
    (first.x | first.y << 8 | (LAST_STEP - second.x) << 16 | (LAST_STEP - second.y) << 24) as u32
}
