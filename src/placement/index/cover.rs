//! Which buckets an area touches, and its box within each.

use glam::{DVec2, I64Vec2};

use super::overflow::Margins;

/// A bucket is `1 << STEP_BITS` steps wide, so that a box within it fits four bytes.
pub const STEP_BITS: u32 = 7;
pub const LAST_STEP: i64 = (1 << STEP_BITS) - 1;
/// No obstacle lies so many steps from the origin: its padding alone puts it in a coarser tier.
pub const MOST_STEPS: f64 = (1u64 << 51) as f64;

/// All points within `reach`, on both axes, of a point on the line between `ends`.
#[derive(Debug, Clone, Copy)]
pub struct Blocked {
    pub ends: [DVec2; 2],
    pub reach: f64,
}

impl Blocked {
    /// One that goes in the finest tier.
    pub const POINT: Self = Self { ends: [DVec2::ZERO; 2], reach: 0.0 };

    /// This area, widened past any rounding in the exact tests.
    #[inline(always)]
    pub fn padded(self) -> Self {
        let magnitude = self.ends[0].abs().max(self.ends[1].abs()).max_element() + self.reach;
        Self { reach: self.reach + magnitude * 1e-13, ..self }
    }
}

/// Visits the place of each bucket that an area touches, with the area's box within that bucket.
#[inline(always)]
pub fn cover<E>(
    Blocked { ends: [from, to], reach }: Blocked,
    steps_per_unit: f64,
    mut visit: impl FnMut(I64Vec2, Margins) -> Result<(), E>,
) -> Result<(), E> {
    let [least, greatest] = steps_round(from, to, reach, steps_per_unit);
    // A tower's area is its box.
    if from == to {
        return cover_box([least, greatest], visit);
    }
    let (first, last) = (least >> STEP_BITS, greatest >> STEP_BITS);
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
                let [least, greatest] = steps_round(
                    from + (to - from) * enter,
                    from + (to - from) * leave,
                    reach,
                    steps_per_unit,
                );
                visit(place, margins(clip(least, place), clip(greatest, place)))?;
            }
        }
    }
    Ok(())
}

/// The same, for a box of steps.
#[inline(always)]
pub fn cover_box<E>(
    [least, greatest]: [I64Vec2; 2],
    mut visit: impl FnMut(I64Vec2, Margins) -> Result<(), E>,
) -> Result<(), E> {
    let (first, last) = (least >> STEP_BITS, greatest >> STEP_BITS);
    if first == last {
        return visit(first, margins(least & LAST_STEP, greatest & LAST_STEP));
    }
    for y in first.y..last.y + 1 {
        for place in (first.x..last.x + 1).map(|x| I64Vec2::new(x, y)) {
            visit(place, margins(clip(least, place), clip(greatest, place)))?;
        }
    }
    Ok(())
}

/// For buckets of this width.
pub fn steps_per_unit(width: f64) -> f64 {
    f64::from(1 << STEP_BITS) / width
}

/// The box of steps that holds all within `reach` of two points.
#[inline(always)]
pub fn steps_round(a: DVec2, b: DVec2, reach: f64, steps_per_unit: f64) -> [I64Vec2; 2] {
    [steps(a.min(b) - reach, steps_per_unit), steps(a.max(b) + reach, steps_per_unit)]
}

/// A point in whole steps. It never falls as the point rises, which is all that boxes need. Past
/// [`MOST_STEPS`] it gives any numbers, which costs a check nothing but some exact tests.
#[inline(always)]
pub fn steps(point: DVec2, steps_per_unit: f64) -> I64Vec2 {
    // Adding `ROUND` leaves the nearest whole number in the low bits, in less time than a cast takes.
    const ROUND: f64 = 3.0 * MOST_STEPS;
    let at = point * steps_per_unit + ROUND;
    I64Vec2::new(at.x.to_bits() as i64, at.y.to_bits() as i64)
        .wrapping_sub(I64Vec2::splat(ROUND.to_bits() as i64))
}

/// The nearest step of the bucket at `place`, counted from its least corner.
#[inline]
pub fn clip(step: I64Vec2, place: I64Vec2) -> I64Vec2 {
    (step - (place << STEP_BITS)).clamp(I64Vec2::ZERO, I64Vec2::splat(LAST_STEP))
}

/// The margins of the box from the step `least` to the step `greatest` of a bucket.
#[inline(always)]
pub fn margins(least: I64Vec2, greatest: I64Vec2) -> Margins {
    let rest = LAST_STEP - greatest;
    [least.x as u8, least.y as u8, rest.x as u8, rest.y as u8]
}
