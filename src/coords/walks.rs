//! Lists of cells, as iterators that know their length.

use glam::{I64Vec2, IVec2};

use super::lattice::Lattice;
use super::width::{NO_CELL, is_none, wide};

#[derive(Clone)]
struct Counted<I> {
    cells: I,
    left: usize,
}

/// Gives an iterator its length, which stops at `usize::MAX`.
#[inline]
pub(super) fn counted<I: Iterator + Clone>(
    count: u128,
    cells: I,
) -> impl ExactSizeIterator<Item = I::Item> + Clone {
    Counted { cells, left: count.try_into().unwrap_or(usize::MAX) }
}

impl<I: Iterator> Iterator for Counted<I> {
    type Item = I::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<I::Item> {
        self.left = self.left.saturating_sub(1);
        self.cells.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }

    /// A nested loop, which the compiler can turn into vector instructions.
    #[inline]
    fn fold<B, F: FnMut(B, I::Item) -> B>(self, start: B, visit: F) -> B {
        self.cells.fold(start, visit)
    }
}

impl<I: Iterator> ExactSizeIterator for Counted<I> {}

/// The center and the radius of a ring or a range. Whether all its cells fit is found here, once, so
/// that no step needs a check. If they may not, the list is the one cell [`NO_CELL`].
#[inline]
pub(super) fn fitted<C: Lattice>(center: C, radius: u32) -> (C, i64) {
    // No step changes a coordinate by more than 1.
    let fits = wide(center).abs().max_element() + i64::from(radius) <= i32::MAX.into();
    if fits { (center, radius.into()) } else { (NO_CELL.into(), 0) }
}

/// A cell moved by a way that is known to fit. The sum does, though the way may pass `i32::MAX`.
#[inline(always)]
fn plus<C: Lattice>(cell: C, way: IVec2) -> C {
    Into::<IVec2>::into(cell).wrapping_add(way).into()
}

/// `count` cells in a straight row, the first of them `from` away from a [`fitted`] center.
#[inline]
pub(super) fn run<C: Lattice>(
    center: C,
    from: [i64; 2],
    step: [i32; 2],
    count: i64,
) -> impl Iterator<Item = C> + Clone {
    let first = plus(center, I64Vec2::from(from).as_ivec2());
    (0..count).map(move |taken| plus(first, IVec2::splat(taken as i32).wrapping_mul(step.into())))
}

/// The cells on the rim of a polygon that starts `from` away from a [`fitted`] center. Its sides take
/// the two `lengths` in turn. If both are 0 it is one cell.
#[inline]
pub(super) fn polygon<C: Lattice>(
    center: C,
    from: [i64; 2],
    steps: &'static [[i32; 2]],
    lengths: [i64; 2],
) -> impl ExactSizeIterator<Item = C> + Clone {
    let count = (lengths[0] + lengths[1]) * (steps.len() / 2) as i64;
    let cell = plus(center, I64Vec2::from(from).as_ivec2());
    let left = if count == 0 { 1 } else { lengths[0] };
    counted(
        count.max(1) as u128,
        Rim { cell, step: steps[0].into(), left, steps, side: 0, lengths },
    )
}

/// Not a `flat_map`, whose `next` is too large to be inlined where a ring is collected.
#[derive(Clone)]
struct Rim<C> {
    cell: C,
    step: IVec2,
    /// The cells still to come on this side.
    left: i64,
    side: usize,
    steps: &'static [[i32; 2]],
    lengths: [i64; 2],
}

impl<C: Lattice> Iterator for Rim<C> {
    type Item = C;

    #[inline(always)]
    fn next(&mut self) -> Option<C> {
        while self.left == 0 {
            self.step = IVec2::from(*self.steps.get(self.side + 1)?);
            self.side += 1;
            self.lengths = [self.lengths[1], self.lengths[0]];
            self.left = self.lengths[0];
        }
        self.left -= 1;
        let next = plus(self.cell, self.step);
        Some(std::mem::replace(&mut self.cell, next))
    }
}

/// Bresenham's line. From the way between its ends, `plan` gives two steps and how often each is
/// taken, and they are mixed as evenly as can be. Its cells lie between its ends, so they all fit.
///
/// A tie goes to the greater cell, so that a line has the same cells from either end.
#[inline]
pub(super) fn line<C: Lattice>(
    from: C,
    to: C,
    plan: impl FnOnce(I64Vec2) -> [(I64Vec2, i64); 2],
) -> impl ExactSizeIterator<Item = C> + Clone {
    let [from, to] = ends(from, to);
    let (mut cell, mut steps) = (from.as_ivec2(), plan(to - from));
    if steps[0].0.to_array() > steps[1].0.to_array() {
        steps.swap(0, 1);
    }
    let [lesser, greater] = steps.map(|(step, _)| step.as_ivec2());
    let (rise, length) = (steps[1].1, steps[0].1 + steps[1].1);
    let mut error = length;
    let cells = (0..length + 1).map(move |_| {
        error += 2 * rise;
        let over = error >= 2 * length;
        error -= if over { 2 * length } else { 0 };
        let next = cell.wrapping_add(if over { greater } else { lesser });
        std::mem::replace(&mut cell, next).into()
    });
    counted(length as u128 + 1, cells)
}

/// The ends of a line. If either is no cell, both are.
#[inline]
pub(super) fn ends<C: Lattice>(from: C, to: C) -> [I64Vec2; 2] {
    if is_none(from) || is_none(to) { [wide(NO_CELL); 2] } else { [wide(from), wide(to)] }
}
