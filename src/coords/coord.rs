//! What the coordinates of every kind of cell can do.

use super::lattice::{Lattice, across, moved, turn};
use super::outline::{Corner, Edge};
use super::walks::{counted, fitted};
use super::width::{is_none, wide};

/// The coordinates of a cell in an endless tiling.
///
/// Sides and corners count counter-clockwise, as those of a regular grid's mesh do, and side `k`
/// starts at corner `k`. A number past the last starts again from the first.
///
/// A list whose center is within its radius of the end of `i32` is the one cell `NONE`,
/// and so is a line from `NONE` or to it.
pub trait Coord: Lattice {
    /// The number of a cell's sides, and of its corners.
    const SIDES: usize;

    /// The cells at exactly this [`distance`](Self::distance), in order round the ring. It starts on
    /// the right and runs down the rows first.
    #[inline]
    fn ring(self, radius: u32) -> impl ExactSizeIterator<Item = Self> + Clone {
        let (center, radius) = fitted(self, radius);
        Self::rim(center, radius)
    }

    /// The cells at this [`distance`](Self::distance) or less, one straight run after another.
    fn range(self, radius: u32) -> impl ExactSizeIterator<Item = Self> + Clone;

    /// A line one cell wide, with both ends: a shortest way that keeps to the segment between the
    /// centers. It has the same cells from either end, and the same shape wherever it lies.
    fn line_to(self, other: Self) -> impl ExactSizeIterator<Item = Self> + Clone;

    /// The cells of [`range`](Self::range) from the nearest out: this one, then each ring.
    #[inline]
    fn spiral(self, radius: u32) -> impl ExactSizeIterator<Item = Self> + Clone {
        let (center, last) = fitted(self, radius);
        let (mut ring, mut reached) = (Self::rim(center, 0), 0);
        let cells = std::iter::from_fn(
            #[inline(always)]
            move || {
                if ring.len() == 0 && reached < last {
                    reached += 1;
                    ring = Self::rim(center, reached);
                }
                ring.next()
            },
        );
        counted(self.range(radius).len() as u128, cells)
    }

    /// The fewest steps to another cell, or `u64::MAX` if either is `NONE`.
    #[inline]
    fn distance(self, other: Self) -> u64 {
        let steps = Self::steps_between(wide(self), wide(other));
        if is_none(self) || is_none(other) { u64::MAX } else { steps }
    }

    /// The cell across one side.
    #[inline]
    fn neighbor(self, side: usize) -> Self {
        across(self, side)
    }

    /// The cell across each side.
    #[inline]
    fn neighbors(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        Self::steps(wide(self)).iter().map(move |&step| self + Self::from(step))
    }

    /// The side that this cell shares with another, if they are neighbors.
    #[inline]
    fn side_to(self, other: Self) -> Option<usize> {
        self.neighbors().position(|neighbor| neighbor == other && !is_none(other))
    }

    /// This cell, turned counter-clockwise round the center of another. [`SIDES`](Self::SIDES) turns
    /// make a full circle, and negative ones are clockwise.
    #[inline]
    fn rotate(self, center: Self, turns: i32) -> Self {
        moved(self, center, |way| turn::<Self>(way, turns, Self::SIDES))
    }

    /// This cell in a mirror through the center of another. Mirror 0 stands upright and swaps left
    /// and right. Each of the [`SIDES`](Self::SIDES) mirrors is half a [turn](Self::rotate) further
    /// counter-clockwise than the one before.
    #[inline]
    fn reflect(self, center: Self, mirror: i32) -> Self {
        moved(self, center, |way| turn::<Self>(Self::mirrored(way), mirror, Self::SIDES))
    }

    /// The edge on one side.
    fn edge(self, side: usize) -> Edge<Self> {
        Edge::new(self, side)
    }

    /// The edge on each side.
    fn edges(self) -> impl ExactSizeIterator<Item = Edge<Self>> + Clone {
        (0..Self::SIDES).map(move |side| self.edge(side))
    }

    /// One corner.
    fn corner(self, corner: usize) -> Corner<Self> {
        Corner::new(self, corner)
    }

    /// Each corner.
    fn corners(self) -> impl ExactSizeIterator<Item = Corner<Self>> + Clone {
        (0..Self::SIDES).map(move |corner| self.corner(corner))
    }
}
