//! The geometry that sets one kind of cell apart from another. It works in 64 bits, so that no pair
//! of `i32` overflows it.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, Mul, Neg, Sub};

use glam::{I64Vec2, IVec2, i64vec2};

/// Users cannot name this, so they cannot implement [`Coord`](super::Coord).
pub trait Lattice:
    Copy
    + Debug
    + Ord
    + Hash
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + Mul<i32, Output = Self>
    + From<[i32; 2]>
    + From<IVec2>
    + Into<IVec2>
    + Into<I64Vec2>
{
    /// How many cells meet at a corner.
    const AT_CORNER: usize;

    /// What to add to a cell to cross each of its sides.
    fn steps(cell: I64Vec2) -> &'static [[i32; 2]];

    /// The fewest steps between two cells.
    fn steps_between(from: I64Vec2, to: I64Vec2) -> u64;

    /// The center of a cell, on a finer lattice that has the corners too.
    fn to_fine(self) -> I64Vec2;

    /// The cell with this center.
    fn from_fine(center: I64Vec2) -> Self;

    /// A vector of the finer lattice, turned counter-clockwise by twelfths of a full turn. The turn
    /// must keep the lattice.
    #[inline]
    fn turned(vector: I64Vec2, twelfths: i32) -> I64Vec2 {
        (0..twelfths / 2).fold(vector, |I64Vec2 { x, y }, _| i64vec2(x + y, -x))
    }

    /// A vector of the finer lattice, with left and right swapped.
    fn mirrored(vector: I64Vec2) -> I64Vec2;
}

/// The cell across a side, which is counted round and round.
#[inline]
pub(super) fn across<C: Lattice>(cell: C, side: usize) -> C {
    let steps = C::steps(cell.into());
    cell + C::from(steps[side % steps.len()])
}

/// Turns a cell round a point of the finer lattice, by `turns` of which `full` make a circle.
#[inline]
pub(super) fn rotate<C: Lattice>(cell: C, pivot: I64Vec2, turns: i32, full: usize) -> C {
    let twelfths = turns.rem_euclid(full as i32) * (12 / full as i32);
    C::from_fine(pivot + C::turned(cell.to_fine() - pivot, twelfths))
}
