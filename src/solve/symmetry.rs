//! Turns and mirrors of a tile with any number of sides.

use crate::Result;

/// A turn, and then perhaps a mirror that keeps side 0 in its place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Transform {
    pub sides: u32,
    /// Steps counter-clockwise.
    pub turns: u32,
    pub mirrored: bool,
}

impl Transform {
    /// The turns come first, and then those mirrored.
    pub fn numbered(sides: u32, number: u32) -> Self {
        Self { sides, turns: number % sides, mirrored: number >= sides }
    }

    pub fn all(sides: u32) -> impl Iterator<Item = Self> + Clone {
        (0..2 * sides).map(move |number| Self::numbered(sides, number))
    }

    pub fn number(self) -> usize {
        (self.turns + u32::from(self.mirrored) * self.sides) as usize
    }

    /// The side of the cell on which a side of the tile lands.
    pub fn side(self, side: u32) -> u32 {
        let turned = (side + self.turns) % self.sides;
        if self.mirrored { (self.sides - turned) % self.sides } else { turned }
    }

    /// This, and then `next`.
    pub fn then(self, next: Self) -> Self {
        let more = if self.mirrored { self.sides - next.turns } else { next.turns };
        let turns = (self.turns + more) % self.sides;
        Self { turns, mirrored: self.mirrored != next.mirrored, ..self }
    }

    pub fn mirror(self) -> Self {
        Self { mirrored: !self.mirrored, ..self }
    }

    /// This, turned on until what lay on the cell's `side` lies on side 0.
    pub fn facing(self, side: u32) -> Self {
        self.then(Self::numbered(self.sides, (self.sides - side) % self.sides))
    }
}

/// The turns and mirrors that leave a tile as it was. The letters are shapes that have them on a
/// square whose side 0 is at the bottom.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Symmetry {
    /// The fewest steps of a turn that leave it as it was, or 0 if only a whole turn does.
    pub period: u32,
    /// The side that a mirror which leaves it as it was swaps with side 0, if there is one.
    pub mirror: Option<u32>,
}

impl Symmetry {
    /// Every turn and mirror.
    pub const X: Self = Self { period: 1, mirror: Some(0) };
    /// A half turn of a square, and the mirror from left to right.
    pub const I: Self = Self { period: 2, mirror: Some(0) };
    /// A half turn of a square, and the mirrors in its diagonals: `\`.
    pub const DIAGONAL: Self = Self { period: 2, mirror: Some(3) };
    /// The mirror from left to right.
    pub const T: Self = Self { period: 0, mirror: Some(0) };
    /// The mirror that swaps a square's top and right.
    pub const L: Self = Self { period: 0, mirror: Some(3) };
    /// None.
    pub const F: Self = Self { period: 0, mirror: None };

    pub(super) fn check(self, sides: u32) -> Result<()> {
        ensure!(
            (self.period == 0 || sides.is_multiple_of(self.period))
                && self.mirror.is_none_or(|side| side < sides),
            "a tile of {sides} sides cannot have {self:?}; the period must divide {sides}, and the \
             mirror be below it"
        );
        Ok(())
    }

    pub(super) fn keeps(self, transform: Transform) -> bool {
        let period = if self.period == 0 { transform.sides } else { self.period };
        match transform.mirrored {
            false => transform.turns.is_multiple_of(period),
            true => self.mirror.is_some_and(|side| (transform.turns + side).is_multiple_of(period)),
        }
    }
}

/// The ways in which a tile may be laid.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Moves {
    /// Turned and mirrored.
    #[default]
    All,
    /// Turned, but never mirrored, as a tile with writing on it.
    Turns,
    /// Only as it is, as a tile that is seen from the side.
    None,
}

impl Moves {
    pub(super) fn allow(self, transform: Transform) -> bool {
        match self {
            Self::All => true,
            Self::Turns => !transform.mirrored,
            Self::None => transform.number() == 0,
        }
    }
}
