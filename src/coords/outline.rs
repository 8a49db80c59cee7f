//! Edges and corners, each with one name whichever of its cells it is asked of.

use glam::I64Vec2;

use super::lattice::{Lattice, across, moved, turn};
use super::width::wide;

fn sides<C: Lattice>(cell: C) -> usize {
    C::steps(wide(cell)).len()
}

/// The cell across a side, and which of its sides that is.
fn facing<C: Lattice>(cell: C, side: usize) -> (C, usize) {
    let other = across(cell, side);
    (other, (0..sides(other)).find(|&back| across(other, back) == cell).unwrap_or(0))
}

/// An edge between two cells: a place for a wall, a river or a road. It is equal from both.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge<C> {
    cell: C,
    side: u8,
}

impl<C: Lattice> Edge<C> {
    pub(super) fn new(cell: C, side: usize) -> Self {
        let (cell, side) = (cell, side % sides(cell)).min(facing(cell, side));
        Self { cell, side: side as u8 }
    }

    /// Its name: the lesser of its cells, and which side of that it is.
    pub fn name(self) -> (C, usize) {
        (self.cell, self.side.into())
    }

    /// The two cells that share it, the lesser first.
    pub fn cells(self) -> [C; 2] {
        [self.cell, across(self.cell, self.side.into())]
    }

    /// Its two ends.
    pub fn corners(self) -> [Corner<C>; 2] {
        [0, 1].map(|end| Corner::new(self.cell, usize::from(self.side) + end))
    }

    /// The other edges that meet it at its ends.
    pub fn neighbors(self) -> impl Iterator<Item = Self> + Clone {
        self.corners().into_iter().flat_map(Corner::edges).filter(move |&other| other != self)
    }
}

/// A corner where cells meet: a place for a settlement or a post. It is equal from all of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Corner<C> {
    cell: C,
    corner: u8,
}

/// Each cell at a corner, counter-clockwise, and which of its corners that is.
fn round<C: Lattice>(cell: C, corner: usize) -> impl ExactSizeIterator<Item = (C, usize)> + Clone {
    let mut at = (cell, corner % sides(cell));
    (0..C::AT_CORNER).map(move |_| {
        let next = facing(at.0, at.1 + sides(cell) - 1);
        std::mem::replace(&mut at, next)
    })
}

impl<C: Lattice> Corner<C> {
    pub(super) fn new(cell: C, corner: usize) -> Self {
        let (cell, corner) = round(cell, corner).min().unwrap_or((cell, 0));
        Self { cell, corner: corner as u8 }
    }

    /// Its name: the least of its cells, and which corner of that it is.
    pub fn name(self) -> (C, usize) {
        (self.cell, self.corner.into())
    }

    /// The 3 hexes, 4 squares or 6 triangles that meet here, counter-clockwise from the least.
    pub fn cells(self) -> impl ExactSizeIterator<Item = C> + Clone {
        round(self.cell, self.corner.into()).map(|(cell, _)| cell)
    }

    /// The edges that meet here, counter-clockwise.
    pub fn edges(self) -> impl ExactSizeIterator<Item = Edge<C>> + Clone {
        round(self.cell, self.corner.into()).map(|(cell, side)| Edge::new(cell, side))
    }

    /// The corner at the other end of each of its [`edges`](Self::edges).
    pub fn neighbors(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        round(self.cell, self.corner.into()).map(|(cell, side)| Self::new(cell, side + 1))
    }

    /// Turns `cell` counter-clockwise round this corner. A full circle has one turn for each of its
    /// [`cells`](Self::cells), and negative turns are clockwise.
    pub fn rotate(self, cell: C, turns: i32) -> C {
        let center = |cell: C| C::to_fine(wide(cell));
        let sum: I64Vec2 = self.cells().map(|other| center(other) - center(self.cell)).sum();
        let pivot = sum / C::AT_CORNER as i64;
        moved(cell, self.cell, |way| pivot + turn::<C>(way - pivot, turns, C::AT_CORNER))
    }
}
