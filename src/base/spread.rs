//! Dealing the points of a lattice among slots, more evenly than chance would.

/// Which of `count` slots a point gets. Each half of `key` is one of its coordinates.
///
/// A step along either axis moves round the slots by 1/p or 1/p², for the plastic number p. Those are far
/// from any simple fraction, so the points of an area fill the slots evenly.
#[inline(always)]
pub(crate) fn slot_of(key: u64, count: usize) -> usize {
    const STEPS: u64 = 0x91e1_0da5_c13f_a9a9;
    ((u128::from(key.wrapping_mul(STEPS)) * count as u128) >> 64) as usize
}
