//! Which steps from a cell of a regular grid are worth taking, given the way back to its parent.

use super::directions::{ANY, MOVES, ONWARD};

/// The side of a hex that each of its six directions crosses. Those in the second half are taken
/// first in a path, and queued last, so that a search of open ground follows them.
pub(super) const HEX_SIDES: [usize; 6] = [1, 3, 5, 0, 2, 4];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Neighborhood {
    /// Across the edges of triangles or squares.
    Edges,
    /// Between hexes, in the order of [`HEX_SIDES`].
    Hexes,
    /// To the eight squares around, in the order of [`DIRECTIONS`](super::directions::DIRECTIONS).
    Diagonals,
}

/// For each direction back, or [`ANY`] at the start, and each set of open neighbors: a set of
/// directions.
pub(super) type Turns = [[u8; 256]; 9];

/// The turns on a map where costs differ, and on one where they do not.
///
/// A sharp turn leads to a cell that the parent reaches itself. That is the cheaper way whatever the
/// costs, unless the cells are `stretched`. Diagonals that are as short as straight steps make more
/// paths tie than [`MOVES`] allows for, so that is for `octile` steps only.
pub(super) fn tables(kind: Neighborhood, stretched: bool, octile: bool) -> [Turns; 2] {
    let worth = |uniform: bool, back: usize, open: u8| match kind {
        Neighborhood::Diagonals if back == ANY => MOVES[ANY][usize::from(open)],
        _ if back == ANY => open,
        Neighborhood::Hexes if back < 6 && (uniform || !stretched) => hex(back, open, uniform),
        Neighborhood::Diagonals if uniform && octile => MOVES[back ^ 2][usize::from(open)],
        Neighborhood::Diagonals if !stretched => MOVES[ANY][usize::from(open)] & ONWARD[back ^ 2],
        Neighborhood::Diagonals => MOVES[ANY][usize::from(open)] & !(1 << back),
        Neighborhood::Edges | Neighborhood::Hexes => open & !(1 << back),
    };
    [false, true].map(|uniform| {
        std::array::from_fn(|back| std::array::from_fn(|open| worth(uniform, back, open as u8)))
    })
}

/// A shortest way between hexes mixes two directions, which cross an even side and an odd one. Where
/// costs are `uniform`, one such way takes the even steps first. It turns from an odd direction only
/// just past a wall.
#[inline]
fn hex(back: usize, open: u8, uniform: bool) -> u8 {
    /// The direction that crosses each side.
    const BITS: [u8; 6] = [8, 1, 16, 2, 32, 4];
    let ahead = HEX_SIDES[back] + 3;
    let bit = |turn: usize| BITS[(ahead + turn) % 6];
    let free = !uniform || ahead.is_multiple_of(2);
    let aside = |turn, passed| if free || open & bit(passed) == 0 { bit(turn) } else { 0 };
    open & (bit(0) | aside(1, 2) | aside(5, 4))
}
