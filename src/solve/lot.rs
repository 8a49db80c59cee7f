//! Lots that choices draw from their names.
//!
//! Each draws a waiting time at the rate of its weight, and the first to arrive wins. So a new choice
//! changes no pick but those that it wins.

use std::sync::LazyLock;

use super::tile::LEAST_WEIGHT;
use crate::base::random::hash;

/// The waiting time at each 256th of all chances, and the rise to the next.
pub(super) static WAITS: LazyLock<[[f32; 2]; 256]> = LazyLock::new(|| {
    let wait = |step: usize| -libm::logf((1.0 - step as f32 / 256.0).max(1.0 / 2048.0));
    std::array::from_fn(|step| [wait(step), (wait(step + 1) - wait(step)) / (1 << 24) as f32])
});

/// What a pick needs of one of its choices.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lot {
    /// The hash of its name.
    pub name: u64,
    /// 1 over its weight.
    pub(super) slowness: f32,
}

impl Lot {
    #[inline]
    pub fn new(name: u64, weight: f32) -> Self {
        Self { name, slowness: weight.max(LEAST_WEIGHT).recip() }
    }

    pub fn named(name: &str, weight: f32) -> Self {
        Self::new(name.bytes().fold(0, |sum, byte| hash(sum, byte.into())), weight)
    }

    /// Its waiting time, given 64 random bits. Times are not negative, so their bits are in the same
    /// order as they are.
    #[inline]
    pub fn wait(self, random: u64) -> u32 {
        self.wait_by(&WAITS, random)
    }

    #[inline]
    pub(super) fn wait_by(self, waits: &[[f32; 2]; 256], random: u64) -> u32 {
        let product = u128::from(random ^ self.name) * 0x9e37_79b9_7f4a_7c15;
        let chance = ((product >> 64) as u64 ^ product as u64) >> 32;
        let [wait, rise] = waits[chance as usize >> 24];
        ((wait + rise * (chance as u32 & 0xff_ffff) as f32) * self.slowness).to_bits()
    }
}
