//! Weighted picks that depend only on the seed, the cell's id and the variants' names.

use super::bits;
use super::lot::{Lot, WAITS};
use super::options::Factors;
use super::tile::LEAST_WEIGHT;

#[derive(Clone, Copy)]
pub(super) struct Picker<'a> {
    lots: &'a [Lot],
    factors: &'a Factors,
    waits: &'a [[f32; 2]; 256],
}

impl<'a> Picker<'a> {
    pub fn new(lots: &'a [Lot], factors: &'a Factors) -> Self {
        Self { lots, factors, waits: &WAITS }
    }

    /// One of a set that is not empty, given 64 random bits.
    #[inline]
    pub fn pick(&self, set: &[u64], random: u64, place: u32) -> u32 {
        let mut first = u64::MAX;
        for (&word, index) in set.iter().zip(0..) {
            for variant in bits::of_word(word).map(|bit| 64 * index + bit) {
                let mut lot = self.lots[variant as usize];
                if !self.factors.is_empty() {
                    lot.slowness /= self.factors.of(variant, place).max(LEAST_WEIGHT);
                }
                first = first
                    .min(u64::from(lot.wait_by(self.waits, random)) << 32 | u64::from(variant));
            }
        }
        first as u32
    }
}
