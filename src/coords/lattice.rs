//! The geometry that sets one kind of cell apart from another. It works in 64 bits, so that no pair
//! of `i32` overflows it.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, Mul, Neg, Sub};

use glam::{I64Vec2, IVec2, i64vec2};

use super::width::{checked, wide};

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

    /// The ring of radius `n`, whose cells are known to fit in 32 bits.
    fn rim(center: Self, n: i64) -> impl ExactSizeIterator<Item = Self> + Clone;

    /// The center of a cell, on a finer lattice that has the corners too.
    fn to_fine(cell: I64Vec2) -> I64Vec2;

    /// The cell with this center.
    fn from_fine(center: I64Vec2) -> I64Vec2;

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
    let steps = C::steps(wide(cell));
    cell + C::from(steps[side % steps.len()])
}

/// Turns a vector of the finer lattice by `turns`, of which `full` make a circle.
#[inline]
pub(super) fn turn<C: Lattice>(vector: I64Vec2, turns: i32, full: usize) -> I64Vec2 {
    C::turned(vector, turns.rem_euclid(full as i32) * (12 / full as i32))
}

/// Moves a cell round another: `change` gets the vector to its center from that one's, on the finer
/// lattice.
#[inline]
pub(super) fn moved<C: Lattice>(cell: C, center: C, change: impl FnOnce(I64Vec2) -> I64Vec2) -> C {
    C::from(checked([cell, center], |cells| {
        let [cell, center] = cells.map(C::to_fine);
        C::from_fine(center + change(cell - center))
    }))
}
