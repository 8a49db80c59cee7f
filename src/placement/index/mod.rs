//! Which obstacles may block a spot: a hashed grid that is changed in place.
//!
//! An obstacle is listed in every bucket that the area it blocks touches, so a check reads one
//! bucket, however many obstacles there are. One too long or too wide for that goes in a coarser
//! grid, and each grid in use costs a check one more bucket.

mod bucket;
mod margins;
mod overflow;
mod table;

use glam::{DVec2, I64Vec2};

use crate::Result;
use margins::Margins;
use table::Table;

/// A bucket is `1 << STEP_BITS` steps wide, so that a box within it fits four bytes.
const STEP_BITS: u32 = 7;
const LAST_STEP: i64 = (1 << STEP_BITS) - 1;
/// How many times wider the buckets of each grid are than those of the one before.
const COARSER: f64 = 16.0;
/// The most buckets that an obstacle may be long, and that it may be wide.
const LONGEST: f64 = 16.0;
const WIDEST: f64 = 3.0;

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
    /// None is empty.
    grids: Vec<Grid>,
}

#[derive(Debug)]
struct Grid {
    steps_per_unit: f64,
    buckets: Table,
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
        let outcome = cover(area, grid.steps_per_unit, |place, margins| {
            grid.buckets.insert(place, (margins, item)).map(|()| done += 1)
        });
        if outcome.is_err() {
            let _ = cover(area, grid.steps_per_unit, |place, margins| {
                done = usize::checked_sub(done, 1).ok_or(())?;
                grid.buckets.remove(place, (margins, item));
                Ok::<_, ()>(())
            });
            self.grids.retain(|grid| !grid.buckets.is_empty());
        }
        outcome
    }

    /// Undoes one `insert` with the same arguments.
    pub fn remove(&mut self, item: u32, area: Area) {
        let area = area.padded();
        let grid = self.grid_for(area);
        let Ok(()) = cover(area, grid.steps_per_unit, |place, margins| {
            grid.buckets.remove(place, (margins, item));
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
            self.grids.push(Grid { steps_per_unit, buckets: Table::default() });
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
            let within = step & LAST_STEP;
            grid.buckets.at(step >> STEP_BITS).within(margins(within, within), &mut visit);
        }
    }

    /// Whether it is too large for a processor's nearer caches.
    pub fn is_large(&self) -> bool {
        self.grids.iter().any(|grid| size_of_val(grid.buckets.slots()) > 1 << 20)
    }

    /// Brings the buckets of these points into the cache. Unlike checks, the reads do not wait for
    /// one another.
    #[inline]
    pub fn fetch(&self, points: &[DVec2]) {
        for grid in &self.grids {
            let place = |&point| steps(point, grid.steps_per_unit) >> STEP_BITS;
            let words = points.iter().map(|point| grid.buckets.first_read(place(point)).touch());
            std::hint::black_box(words.fold(0, |all, word| all ^ word));
        }
    }

    fn near_box(&self, Area { ends: [point, _], reach }: Area, visit: &mut impl FnMut(u32)) {
        for grid in &self.grids {
            let [least, greatest] =
                [-reach, reach].map(|by| steps(point + by, grid.steps_per_unit));
            let (first, last) = (least >> STEP_BITS, greatest >> STEP_BITS);
            let slots = grid.buckets.slots();
            if (last - first + 1).as_dvec2().element_product() > slots.len() as f64 {
                slots.iter().for_each(|bucket| bucket.within([LAST_STEP as u8; 4], visit));
                continue;
            }
            for y in first.y..=last.y {
                for place in (first.x..=last.x).map(|x| I64Vec2::new(x, y)) {
                    // Boxes overlap if each one's least corner is before the other's greatest.
                    let widest = margins(clip(greatest, place), clip(least, place));
                    grid.buckets.at(place).within(widest, visit);
                }
            }
        }
    }
}

/// Visits the place of each bucket that an area touches, with the area's box within that bucket.
fn cover<E>(
    Area { ends: [from, to], reach }: Area,
    steps_per_unit: f64,
    mut visit: impl FnMut(I64Vec2, Margins) -> Result<(), E>,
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
                visit(place, margins(clip(least, place), clip(greatest, place)))?;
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

/// The nearest step of the bucket at `place`, counted from its least corner.
#[inline]
fn clip(step: I64Vec2, place: I64Vec2) -> I64Vec2 {
    step.saturating_sub(place << STEP_BITS).clamp(I64Vec2::ZERO, I64Vec2::splat(LAST_STEP))
}

/// The margins of the box from the step `least` to the step `greatest` of a bucket.
#[inline(always)]
fn margins(least: I64Vec2, greatest: I64Vec2) -> Margins {
    [least.x, least.y, LAST_STEP - greatest.x, LAST_STEP - greatest.y].map(|steps| steps as u8)
}
