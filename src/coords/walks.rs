//! Lists of cells, as iterators that know their length.

use glam::I64Vec2;

use super::lattice::Lattice;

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

/// `count` cells in a straight row, the first of them `from` away from `center`.
#[inline]
pub(super) fn run<C: Lattice>(
    center: C,
    from: [i64; 2],
    step: [i32; 2],
    count: i64,
) -> impl Iterator<Item = C> + Clone {
    let first = center + C::from(from.map(|value| value as i32));
    (0..count).map(move |taken| first + C::from(step) * taken as i32)
}

/// The cells on the rim of a polygon that starts `from` away from `center`. Its sides take the two
/// `lengths` in turn. If both are 0 it is one cell.
#[inline]
pub(super) fn polygon<C: Lattice>(
    center: C,
    from: [i64; 2],
    steps: &'static [[i32; 2]],
    lengths: [i64; 2],
) -> impl ExactSizeIterator<Item = C> + Clone {
    let count = (lengths[0] + lengths[1]) * (steps.len() / 2) as i64;
    let cell = center + C::from(from.map(|value| value as i32));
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
    step: C,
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
            self.step = C::from(*self.steps.get(self.side + 1)?);
            self.side += 1;
            self.lengths = [self.lengths[1], self.lengths[0]];
            self.left = self.lengths[0];
        }
        self.left -= 1;
        let next = self.cell + self.step;
        Some(std::mem::replace(&mut self.cell, next))
    }
}

/// Bresenham's line: from `cell`, each of two steps so many times, as evenly mixed as can be.
///
/// A tie goes to the greater cell, so that a line has the same cells from either end.
#[inline]
pub(super) fn line<C: Lattice>(
    mut cell: C,
    mut steps: [(I64Vec2, i64); 2],
) -> impl ExactSizeIterator<Item = C> + Clone {
    if steps[0].0.to_array() > steps[1].0.to_array() {
        steps.swap(0, 1);
    }
    let [lesser, greater] = steps.map(|(step, _)| C::from(step.as_ivec2()));
    let (rise, length) = (steps[1].1, steps[0].1 + steps[1].1);
    let mut error = length;
    let cells = (0..length + 1).map(move |_| {
        error += 2 * rise;
        let over = error >= 2 * length;
        error -= if over { 2 * length } else { 0 };
        let next = cell + if over { greater } else { lesser };
        std::mem::replace(&mut cell, next)
    });
    counted(length as u128 + 1, cells)
}

/// The coordinates of `to`, counted from `from`.
#[inline]
pub(super) fn apart<C: Lattice>(from: C, to: C) -> I64Vec2 {
    Into::<I64Vec2>::into(to) - Into::<I64Vec2>::into(from)
}
