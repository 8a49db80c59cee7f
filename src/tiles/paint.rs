//! The colors of a column of blocks.

use crate::base::random::hash;
use crate::{Chunk, Color, VertexId};

/// The two colors of a column of blocks. Where a tile's vertices have the color [`Paint::WALL`] or
/// [`Paint::ROOF`], they take these from the nearest filled corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Paint {
    /// Replaces white.
    pub wall: Color,
    /// Replaces magenta.
    pub roof: Color,
}

const WALLS: [Color; 10] = [
    Color::rgb(246, 238, 222),
    Color::rgb(250, 244, 234),
    Color::rgb(244, 200, 96),
    Color::rgb(238, 156, 96),
    Color::rgb(222, 104, 88),
    Color::rgb(240, 178, 168),
    Color::rgb(116, 172, 208),
    Color::rgb(134, 198, 176),
    Color::rgb(246, 224, 166),
    Color::rgb(178, 200, 222),
];

const ROOFS: [Color; 6] = [
    Color::rgb(204, 98, 64),
    Color::rgb(216, 116, 72),
    Color::rgb(184, 80, 62),
    Color::rgb(222, 134, 88),
    Color::rgb(196, 92, 70),
    Color::rgb(84, 110, 134),
];

impl Paint {
    /// The color that a tile's walls are modeled in. A tile without colors is all wall.
    pub const WALL: Color = Color::rgb(255, 255, 255);
    /// The color that a tile's roofs are modeled in.
    pub const ROOF: Color = Color::rgb(255, 0, 255);

    /// Colors of the built-in palette, picked by random bits.
    pub(crate) fn from_bits(bits: u64) -> Self {
        let pick = |colors: &[Color], bits: u64| colors[bits as u32 as usize % colors.len()];
        Self { wall: pick(&WALLS, bits), roof: pick(&ROOFS, bits >> 32) }
    }

    /// A column's colors until it is painted.
    pub(super) fn of(vertex: VertexId) -> Self {
        Self::from_bits(id_bits(vertex, 0))
    }
}

/// Random bits that depend on an id and a number alone.
pub(crate) fn id_bits(id: impl Into<(i32, i32, u32)>, number: u32) -> u64 {
    let (q, r, index) = id.into();
    hash(Chunk::new(q, r).bits(), u64::from(index) << 32 | u64::from(number))
}
