//! The directions round a viewer as whole numbers, and a number for each narrow sector of them.

use std::ops::Range;

use glam::Vec2;

use crate::{Result, memory};

/// A quarter turn, in directions.
pub(super) const QUARTER: f32 = (1 << 30) as f32;

/// A stand-in for the angle of a point, with no trigonometry: +X is 0, +Y is 2³⁰ and -X is 2³¹. A
/// radian is between a half and a whole quarter turn of it.
#[inline(always)]
pub(super) fn direction(point: Vec2) -> u32 {
    // `y / (|x| + |y|)` runs from -1 to 1. Floats from 4 to 8 are evenly spaced, so the bits of that
    // plus 6 count it in steps of 2⁻²¹: a cast that vectorizes.
    let rise = point.y / (point.x.abs() + point.y.abs()) + 6.0;
    let rise = rise.to_bits().wrapping_sub(6f32.to_bits()) << 9;
    // All ones if X is negative, where the direction is half a turn less the rise.
    let behind = (point.x.to_bits() as i32 >> 31) as u32;
    (rise ^ behind).wrapping_sub(behind) ^ (behind << 31)
}

/// The directions from `start` to `start + width`.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Wedge {
    pub start: u32,
    pub width: u32,
}

impl Wedge {
    pub const ALL: Self = Self { start: 0, width: u32::MAX };

    /// From the direction of one point to that of another on its left, and a margin more each way.
    #[inline(always)]
    pub fn between(right: Vec2, left: Vec2, margin: u32) -> Self {
        let start = direction(right).wrapping_sub(margin);
        Self { start, width: direction(left).wrapping_add(margin).wrapping_sub(start) }
    }

    /// The sectors that it touches, where a direction's is its bits from `shift` up. They may pass the last.
    #[inline(always)]
    pub fn touched(self, shift: u32) -> Range<usize> {
        let end = u64::from(self.start) + u64::from(self.width);
        (self.start >> shift) as usize..(end >> shift) as usize + 1
    }

    /// Those that it fills, without a `fringe` at each side.
    #[inline(always)]
    pub fn filled(self, shift: u32, fringe: u32) -> Range<usize> {
        let (start, fringe) = (u64::from(self.start), u64::from(fringe));
        let end = (start + u64::from(self.width)).saturating_sub(fringe);
        ((start + fringe) >> shift) as usize + 1..(end >> shift) as usize
    }
}

/// Sectors that are read at once.
const RUN: usize = 8;

/// For each sector, the square of a distance. The first sectors come again after the last, so that any
/// of them starts a whole run.
#[derive(Debug, Default)]
pub(super) struct Depths {
    squares: Vec<f32>,
    last: usize,
}

impl Depths {
    /// Makes a power of two of sectors, each without end.
    pub fn reset(&mut self, count: usize) -> Result<()> {
        self.squares.clear();
        self.last = count - 1;
        memory::resize(&mut self.squares, count + RUN, f32::INFINITY)
    }

    #[inline(always)]
    pub fn at(&self, sector: usize) -> f32 {
        self.squares[sector & self.last]
    }

    /// Brings some sectors in to at most `square`.
    #[inline(always)]
    pub fn lower(&mut self, sectors: Range<usize>, square: f32) {
        let (count, mut first) = (self.last + 1, sectors.start);
        while first < sectors.end {
            let (start, length) = (first & self.last, (sectors.end - first) as i32);
            for (depth, at) in self.squares[start..][..RUN].iter_mut().zip(0..) {
                *depth = if (at < length) & (square < *depth) { square } else { *depth };
            }
            if !(RUN..count - RUN).contains(&start) {
                for at in 0..RUN {
                    let least = self.squares[at].min(self.squares[count + at]);
                    (self.squares[at], self.squares[count + at]) = (least, least);
                }
            }
            first += RUN;
        }
    }

    /// Whether some sectors all end before `square`.
    #[inline(always)]
    pub fn all_before(&self, sectors: Range<usize>, square: f32) -> bool {
        let mut first = sectors.start;
        while first < sectors.end {
            let (mut before, length) = (true, (sectors.end - first) as i32);
            for (&depth, at) in self.squares[first & self.last..][..RUN].iter().zip(0..) {
                before &= (at >= length) | (depth < square);
            }
            if !before {
                return false;
            }
            first += RUN;
        }
        true
    }
}
