//! Coordinates have 32 bits and are worked on in 64. A result that does not fit names no cell.

use glam::{I64Vec2, IVec2};

/// The pair that names no cell, such as [`Hex::NONE`](super::Hex::NONE).
pub(crate) const NO_CELL: IVec2 = IVec2::MIN;

#[inline]
pub(super) fn is_none(cell: impl Into<IVec2>) -> bool {
    cell.into() == NO_CELL
}

#[inline]
pub(super) fn wide(cell: impl Into<IVec2>) -> I64Vec2 {
    cell.into().as_i64vec2()
}

/// The same coordinates in 32 bits, or [`NO_CELL`].
#[inline]
pub(super) fn narrow(cell: I64Vec2) -> IVec2 {
    let short = cell.as_ivec2();
    if short.as_i64vec2() == cell { short } else { NO_CELL }
}

/// What `work` makes of some cells, or [`NO_CELL`] if one of them is that or the result does not fit.
#[inline]
pub(crate) fn checked<const N: usize>(
    cells: [impl Into<IVec2> + Copy; N],
    work: impl FnOnce([I64Vec2; N]) -> I64Vec2,
) -> IVec2 {
    if cells.into_iter().any(is_none) { NO_CELL } else { narrow(work(cells.map(wide))) }
}
