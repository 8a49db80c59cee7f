//! From the states of a cell's corners to a tile and the way to turn it.
//!
//! States are bits. Bit `k` is corner `k` of a quad; a layered cell has its lower corners in bits 0
//! to 3 and its upper ones in bits 4 to 7.

use std::sync::LazyLock;

use glam::Vec2;

use crate::{Result, check};

/// Where the corners of a quad lie in the square that tiles are modeled over.
pub(super) const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

/// How a tile lies in its cell: mirrored first, if at all, and then rotated.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Turn {
    /// Quarter turns counter-clockwise: the tile's corner 0 lands on this corner of the cell.
    pub rotation: u8,
    /// Whether the tile's X and Y are swapped, and with them its corners 1 and 3.
    pub mirrored: bool,
}

impl Turn {
    /// The four rotations, and then, with `mirror`, their mirror images.
    pub fn all(mirror: bool) -> impl Iterator<Item = Self> {
        (0..4 << u8::from(mirror)).map(|index| Self { rotation: index % 4, mirrored: index >= 4 })
    }

    /// The corner of the cell that a corner of the tile lands on.
    #[inline]
    pub fn corner(self, corner: usize) -> usize {
        let corner = if self.mirrored { corner.wrapping_neg() } else { corner };
        corner.wrapping_add(self.rotation.into()) % 4
    }

    /// From a value for each corner of the cell, the value at each corner of the tile.
    #[inline]
    pub(super) fn pick<T: Copy>(self, of_cell: [T; 4]) -> [T; 4] {
        let at = |corner| of_cell[self.corner(corner)];
        [at(0), at(1), at(2), at(3)]
    }

    /// The states that a tile with these `corners` draws when it lies this way.
    pub fn apply(self, corners: u8) -> u8 {
        (0..4).fold(0, |states, corner| states | (corners >> corner & 0x11) << self.corner(corner))
    }
}

/// The six tiles of marching squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum QuadShape {
    /// No corner is filled.
    Empty,
    /// Corner 0.
    Corner,
    /// Corners 0 and 1.
    Edge,
    /// Corners 0 and 2.
    Diagonal,
    /// Corners 0, 1 and 2.
    Notch,
    /// All four.
    Full,
}

/// The tile of a quad.
///
/// ```
/// use quadrille::tiles::{QuadShape, QuadTile};
///
/// let tile = QuadTile::of(0b1100)?;
/// assert_eq!((tile.shape, tile.turn.rotation), (QuadShape::Edge, 2));
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct QuadTile {
    /// Which tile.
    pub shape: QuadShape,
    /// Its rotation. It is never mirrored.
    pub turn: Turn,
}

impl QuadTile {
    /// The tile for four corner states, from 0 to 15.
    pub fn of(corners: u8) -> Result<Self> {
        use QuadShape::*;
        check::index("the corner state", corners.into(), 16)?;
        let LayeredTile { class, turn, .. } = LayeredTile::of(corners, false);
        Ok(Self { shape: [Empty, Corner, Edge, Diagonal, Notch, Full][usize::from(class)], turn })
    }
}

/// The tile of a layered cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LayeredTile {
    /// Which tile: below 70, or below 55 with mirroring. The first is empty and the last is full.
    pub class: u8,
    /// The states to model it with: the least of its class. Classes rise with these.
    pub corners: u8,
    /// How to turn it.
    pub turn: Turn,
}

impl LayeredTile {
    /// The tile for eight corner states. With `mirror`, a tile also stands for its mirror image.
    #[inline]
    pub fn of(corners: u8, mirror: bool) -> Self {
        static TABLES: LazyLock<[[LayeredTile; 256]; 2]> =
            LazyLock::new(|| [false, true].map(table));
        TABLES[usize::from(mirror)][usize::from(corners)]
    }

    /// The states of each class, in order: the tiles to model.
    pub fn classes(mirror: bool) -> impl Iterator<Item = u8> {
        (0..=255).filter(move |&corners| Self::of(corners, mirror).corners == corners)
    }
}

fn table(mirror: bool) -> [LayeredTile; 256] {
    let (mut table, mut class) = ([None; 256], 0);
    for corners in 0..=255 {
        if table[usize::from(corners)].is_none() {
            for turn in Turn::all(mirror) {
                table[usize::from(turn.apply(corners))].get_or_insert(LayeredTile {
                    class,
                    corners,
                    turn,
                });
            }
            class += 1;
        }
    }
    table.map(|tile| tile.expect("every state is in a class"))
}
