//! What a block is.

use crate::Result;

/// What a block is, as a number from 1 to 15. The first four have names, and the rest are a game's own.
///
/// A **solid** block fills its slot. A **flat** one lies on the bottom of it: roads, fields, and the
/// kinds from 12 up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub(super) u8);

impl Kind {
    /// What [`fill`](super::Blocks::fill) builds.
    pub const HOUSE: Self = Self(1);
    /// A town wall.
    pub const WALL: Self = Self(2);
    /// A road, which is flat.
    pub const ROAD: Self = Self(3);
    /// A field, which is flat.
    pub const FIELD: Self = Self(4);

    /// The kind with a number.
    pub fn new(number: u32) -> Result<Self> {
        ensure!((1..=15).contains(&number), "the kind is {number}; it must be from 1 to 15");
        Ok(Self(number as u8))
    }

    /// Its number, which is also its hex digit in [tiles' names](super::TileName).
    pub fn number(self) -> u32 {
        self.0.into()
    }

    /// Whether it lies on the bottom of its slot, and does not fill it.
    #[inline]
    pub fn is_flat(self) -> bool {
        FLAT >> self.0 & 1 == 1
    }
}

/// Stands for an empty slot in a yard, which is drawn as a flat kind is.
pub(super) const YARD: u8 = 16;
/// Sets of kinds have a bit for each number.
pub(super) const FLAT: u32 = 1 << Kind::ROAD.0 | 1 << Kind::FIELD.0 | 0b1111 << 12 | 1 << YARD;
pub(super) const SOLID: u32 = 0xfffe & !FLAT;

/// What is at each of a layered cell's eight corners, a byte each: 0, a kind's number or [`YARD`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Kinds(pub u64);

/// A 1 in each byte. Corners with no other bit set are empty or houses, which is the quick case.
const EACH: u64 = u64::MAX / 255;

impl Kinds {
    #[inline]
    pub fn from_fn(at: impl FnMut(usize) -> u8) -> Self {
        Self(u64::from_le_bytes(std::array::from_fn(at)))
    }

    /// All ones in the bytes of some corners.
    #[inline]
    pub fn mask(has: impl Fn(usize) -> bool) -> u64 {
        Self::from_fn(|corner| 255 * u8::from(has(corner))).0
    }

    /// Houses at the corners that `states` has bits for.
    #[inline]
    pub fn houses(states: u8) -> Self {
        Self::from_fn(|corner| states >> corner & 1)
    }

    #[inline]
    pub fn at(self, corner: usize) -> u8 {
        (self.0 >> (8 * corner)) as u8
    }

    /// The set of kinds that it has.
    #[inline]
    pub fn present(self) -> u32 {
        match self.0 & !EACH {
            0 => u32::from(self.0 != 0) << 1,
            _ => (0..8).fold(0, |set, corner| set | 1 << self.at(corner)) & !1,
        }
    }

    /// The same with all but a set of kinds taken away.
    #[inline]
    pub fn only(self, set: u32) -> Self {
        match self.0 & !EACH {
            0 => Self(self.0 * u64::from(set >> 1 & 1)),
            _ => Self::from_fn(|corner| self.at(corner) * (set >> self.at(corner) & 1) as u8),
        }
    }

    #[inline]
    pub fn upper(self) -> Self {
        Self(self.0 >> 32 << 32)
    }

    /// A bit for each corner that has something.
    pub fn states(self) -> u8 {
        (0..8).fold(0, |states, corner| states | u8::from(self.at(corner) != 0) << corner)
    }

    /// Whether part of a piece may stand here: by something solid, but not deep inside one kind.
    #[inline]
    pub fn takes_parts(self) -> bool {
        self.present() & SOLID != 0 && self.0 != EACH * u64::from(self.at(0))
    }
}
