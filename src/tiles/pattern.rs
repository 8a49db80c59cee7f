//! The corners that a tile fits, in each of its turns.

use arrayvec::ArrayVec;

use super::class::Turn;
use super::kind::{Kinds, SOLID};
use super::name::{Corner, TileName};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pattern {
    /// What must be at the corners whose bytes are set in `exact`.
    pub kinds: Kinds,
    exact: u64,
    /// The bytes of the corners that must be free of the kinds in the set `shunned`.
    free: u64,
    shunned: u32,
}

impl Pattern {
    pub fn new(name: &TileName, turn: Turn) -> Self {
        let (kinds, trim) = (name.kinds(), name.is_trim());
        let shunned = if trim { SOLID } else { name.subject() };
        let mut pattern = Self { kinds: Kinds(0), exact: 0, free: 0, shunned };
        for (at, corner) in name.corners().into_iter().enumerate() {
            let shift = 8 * (turn.corner(at % 4) + at / 4 * 4);
            pattern.kinds.0 |= u64::from(kinds.at(at)) << shift;
            match corner {
                Corner::Any => {}
                // What lies on a floor does not care what is under it.
                Corner::Empty if !trim && shunned & SOLID == 0 && at < 4 => {}
                Corner::Open => pattern.free |= 255 << shift,
                Corner::Empty if !trim => pattern.free |= 255 << shift,
                _ => pattern.exact |= 255 << shift,
            }
        }
        pattern
    }

    /// Each different pattern of a tile, with the first turn that gives it.
    pub fn all(name: &TileName) -> ArrayVec<(Self, Turn), 8> {
        let mut all = ArrayVec::<(Self, Turn), 8>::new();
        for turn in Turn::all(true) {
            let pattern = Self::new(name, turn);
            if all.iter().all(|known| known.0 != pattern) {
                all.push((pattern, turn));
            }
        }
        all
    }

    #[inline]
    pub fn fits(&self, kinds: Kinds) -> bool {
        kinds.0 & self.exact == self.kinds.0 && kinds.only(self.shunned).0 & self.free == 0
    }

    /// More for a pattern that names more corners.
    #[inline]
    pub fn strictness(&self) -> u32 {
        self.exact.count_ones()
    }

    /// Bits that tell it from the other patterns that a cell fits.
    #[inline]
    pub fn bits(&self) -> u64 {
        self.kinds.0 ^ self.exact << 1 ^ self.free.rotate_left(3)
    }
}
