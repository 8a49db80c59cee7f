//! One layer of noise: fastnoise-lite's cubic value noise, scaled and moved.

use std::sync::LazyLock;

use fastnoise_lite::{FastNoiseLite, NoiseType};
use glam::DVec2;

use super::{NoiseOptions, height_of};
use crate::Random;

/// fastnoise-lite numbers its lattice with `i32`, so the plane is folded like a map into a square
/// this wide. A fold is a mirror, and leaves no step in the land.
const FOLD: f64 = (1 << 30) as f64;

/// Brings a sum of octaves to within ±0.5, but for a few points in ten thousand.
const SPREAD: f32 = 0.45;

#[derive(Debug, Clone, Copy)]
pub(super) struct Octave {
    seed: i32,
    frequency: f64,
    /// Where the origin lies on the lattice: far from a fold, and not where another octave has it.
    shift: DVec2,
    pub amplitude: f32,
}

impl Octave {
    /// The octaves of a landscape, coarsest first.
    pub fn series(seed: u64, options: &NoiseOptions) -> Vec<Self> {
        let count = options.octaves as usize;
        let weights = std::iter::successors(Some(1.0), |weight| Some(weight * options.roughness));
        let power: f32 = weights.clone().take(count).map(|weight| weight * weight).sum();
        let mut random = Random::new(seed);
        let octave = |(index, weight): (usize, f32)| {
            let mut shift = || FOLD / 2.0 + f64::from(random.below(u32::MAX)) / 256.0;
            Self {
                shift: DVec2::new(shift(), shift()),
                seed: random.bits() as i32,
                frequency: f64::from(1 << index) / f64::from(options.feature_size),
                amplitude: weight * SPREAD / power.sqrt(),
            }
        };
        weights.take(count).enumerate().map(octave).collect()
    }

    /// The distance between the points of its lattice.
    pub fn feature_size(&self) -> f64 {
        1.0 / self.frequency
    }

    /// What this octave adds to the height at a point.
    #[inline]
    pub fn at(&self, point: DVec2) -> f32 {
        let (x, y) = (self.on_lattice(0, point.x), self.on_lattice(1, point.y));
        source(self.seed, NoiseType::ValueCubic).get_noise_2d(x, y) * self.amplitude
    }

    /// A coordinate along `axis`, as one on the lattice: from 1 to `FOLD + 1`.
    #[inline(always)]
    pub fn on_lattice(&self, axis: usize, coordinate: f64) -> f64 {
        // Adding and taking away this number rounds to a multiple of two folds.
        const ROUND: f64 = 2.0 * FOLD * (3u64 << 51) as f64;
        let unfolded = coordinate * self.frequency + self.shift[axis];
        (unfolded - ((unfolded + ROUND) - ROUND)).abs() + 1.0
    }

    /// The values at the points of lattice row `y`, from `x` on, that [`at`](Self::at) interpolates.
    #[inline]
    pub fn lattice_row(&self, x: i32, y: i32, values: &mut [f32]) {
        let source = source(self.seed, NoiseType::Value);
        for (value, x) in values.iter_mut().zip(x..) {
            *value = source.get_noise_2d(x.into(), y.into());
        }
    }
}

#[inline(always)]
fn source(seed: i32, kind: NoiseType) -> FastNoiseLite {
    let mut source = FastNoiseLite::default();
    (source.seed, source.frequency, source.noise_type) = (seed, 1.0, kind);
    source
}

/// The heights below which these shares of the endless map lie.
///
/// They cannot be measured on a window, or neighboring windows would disagree. But octaves are
/// independent and alike, so unrelated samples of one octave, weighted and added, are a sample of
/// the heights of every seed.
pub(super) fn heights_at_shares(octaves: &[Octave], shares: [f32; 4]) -> [f32; 4] {
    const COUNT: usize = 4096;
    static SAMPLES: LazyLock<[f32; COUNT]> = LazyLock::new(|| {
        let (source, mut random) = (source(0, NoiseType::ValueCubic), Random::new(0));
        let mut coordinate = || f64::from(random.below(u32::MAX)) / 256.0;
        std::array::from_fn(|_| source.get_noise_2d(coordinate(), coordinate()))
    });
    let mut sums = [0.0f32; COUNT];
    for (index, octave) in octaves.iter().enumerate() {
        let (before, after) = SAMPLES.split_at(index * index);
        let (early, late) = sums.split_at_mut(after.len());
        for (sums, samples) in [(early, after), (late, before)] {
            sums.iter_mut().zip(samples).for_each(|(sum, at)| *sum += at * octave.amplitude);
        }
    }
    // The noise is as often low as high, so each sample counts on both sides of the middle.
    let mut distances = sums.map(|sum| sum.abs().to_bits());
    let mut least = 0.0;
    shares.map(|share| {
        let side = 2.0 * share - 1.0;
        let rank = ((side.abs() * COUNT as f32) as usize).min(COUNT - 1);
        let distance = f32::from_bits(*distances.select_nth_unstable(rank).1);
        let height = match share {
            ..=0.0 => 0.0,
            1.0.. => 1.0f32.next_up(),
            _ => height_of(distance.copysign(side)).max(f32::MIN_POSITIVE),
        };
        least = height.max(least);
        least
    })
}
