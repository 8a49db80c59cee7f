//! Weighted picks that depend only on the seed, the cell's id and the variants' names.
//!
//! Each variant draws a waiting time from its name, at the rate of its weight, and the first to
//! arrive wins. So a new variant changes no pick but those that it wins.

use std::sync::LazyLock;

use super::bits;
use super::options::Factors;
use super::rules::Tables;
use super::tile::LEAST_WEIGHT;

/// The waiting time at each 256th of all chances, and the rise to the next.
static WAITS: LazyLock<[[f32; 2]; 256]> = LazyLock::new(|| {
    let wait = |step: usize| -libm::logf((1.0 - step as f32 / 256.0).max(1.0 / 2048.0));
    std::array::from_fn(|step| [wait(step), (wait(step + 1) - wait(step)) / (1 << 24) as f32])
});

#[derive(Clone, Copy)]
pub(super) struct Picker<'a> {
    rules: &'a Tables,
    factors: &'a Factors,
    waits: &'a [[f32; 2]; 256],
}

impl<'a> Picker<'a> {
    pub fn new(rules: &'a Tables, factors: &'a Factors) -> Self {
        Self { rules, factors, waits: &WAITS }
    }

    /// One of a set that is not empty, given 64 random bits.
    #[inline]
    pub fn pick(&self, set: &[u64], random: u64, place: u32) -> u32 {
        // Times are not negative, so their bits are in the same order as they are.
        let mut first = u64::MAX;
        for (&word, index) in set.iter().zip(0..) {
            for variant in bits::of_word(word).map(|bit| 64 * index + bit) {
                let (name, mut slowness) = self.rules.lots[variant as usize];
                if !self.factors.is_empty() {
                    slowness /= self.factors.of(variant, place).max(LEAST_WEIGHT);
                }
                let product = u128::from(random ^ name) * 0x9e37_79b9_7f4a_7c15;
                let chance = ((product >> 64) as u64 ^ product as u64) >> 32;
                let [wait, rise] = self.waits[chance as usize >> 24];
                let time = (wait + rise * (chance as u32 & 0xff_ffff) as f32) * slowness;
                first = first.min(u64::from(time.to_bits()) << 32 | u64::from(variant));
            }
        }
        first as u32
    }
}
