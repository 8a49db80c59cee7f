//! One layer of noise: fastnoise-lite's cubic value noise, scaled and moved.

use std::sync::LazyLock;

use fastnoise_lite::{FastNoiseLite, NoiseType};
use glam::DVec2;

use super::{NoiseOptions, height_of};
use crate::{Random, Result};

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
    amplitude: f32,
    /// How the lattice repeats along X and along Y, where it does.
    loops: [Option<Loop>; 2],
}

/// A lattice that comes round after a whole number of lines.
#[derive(Debug, Clone, Copy)]
struct Loop {
    period: f64,
    lines: i32,
    frequency: f64,
    /// Under one line.
    shift: f64,
}

impl Loop {
    /// The first copy of a line from 0 to `lines + 4`. It takes no division, so it vectorizes.
    #[inline(always)]
    fn home(self, line: i32) -> i32 {
        (0..3).fold(line, |line, _| if line >= self.lines { line - self.lines } else { line })
    }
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
                loops: [None; 2],
            }
        };
        weights.take(count).enumerate().map(octave).collect()
    }

    /// The same octave, stretched a little so that it repeats after each period that is not 0.
    pub fn wrapped(&self, period: DVec2) -> Result<Self> {
        let mut loops = [None; 2];
        for axis in (0..2).filter(|&axis| period[axis] != 0.0) {
            let (period, shift) = (period[axis], self.shift[axis].fract());
            let lines = (period * self.frequency).round().max(2.0);
            ensure_limit!(
                lines <= FOLD,
                "a period of {period:e} holds over {FOLD:e} of the finest features; use larger \
                 features or fewer octaves"
            );
            loops[axis] =
                Some(Loop { period, lines: lines as i32, frequency: lines / period, shift });
        }
        Ok(Self { loops, ..*self })
    }

    /// The least distance between the points of its lattice.
    pub fn feature_size(&self) -> f64 {
        let frequencies = self.loops.iter().flatten().map(|it| it.frequency);
        1.0 / frequencies.fold(self.frequency, f64::max)
    }

    /// What this octave adds to the height at a point.
    #[inline]
    pub fn at(&self, point: DVec2) -> f32 {
        if self.loops.iter().any(Option::is_some) {
            return self.interpolated(point);
        }
        let (x, y) = (self.on_lattice(0, point.x), self.on_lattice(1, point.y));
        source(self.seed, NoiseType::ValueCubic).get_noise_2d(x, y) * self.amplitude
    }

    /// What fastnoise-lite does, on a lattice that repeats.
    fn interpolated(&self, point: DVec2) -> f32 {
        const STEPS: [i32; 4] = [-1, 0, 1, 2];
        let ((x, along), (y, across)) = (self.split(0, point.x), self.split(1, point.y));
        let row = |up| cubic(STEPS.map(|right| self.lattice_value(x + right, y + up)), along);
        self.between_rows(STEPS.map(row), across)
    }

    /// A coordinate along `axis`, as one on the lattice: from 1 to `FOLD + 2`.
    #[inline(always)]
    fn on_lattice(&self, axis: usize, coordinate: f64) -> f64 {
        if let Some(Loop { period, frequency, shift, .. }) = self.loops[axis] {
            // Adding and taking away this number rounds to a whole one.
            const WHOLE: f64 = (3u64 << 51) as f64;
            let rest = coordinate - period * ((coordinate / period + WHOLE) - WHOLE);
            return if rest < 0.0 { rest + period } else { rest } * frequency + shift + 1.0;
        }
        // Adding and taking away this number rounds to a multiple of two folds.
        const ROUND: f64 = 2.0 * FOLD * (3u64 << 51) as f64;
        let unfolded = coordinate * self.frequency + self.shift[axis];
        (unfolded - ((unfolded + ROUND) - ROUND)).abs() + 1.0
    }

    /// The lattice line at or before a coordinate along `axis`, and the way from it to the next.
    #[inline(always)]
    pub fn split(&self, axis: usize, coordinate: f64) -> (i32, f32) {
        // Adding this number rounds to a whole one, and leaves that in the low bits.
        const ROUND: f64 = (1u64 << 52) as f64;
        let at = self.on_lattice(axis, coordinate);
        let nearest = (at + ROUND) - ROUND;
        let line = if nearest > at { nearest - 1.0 } else { nearest };
        ((line + ROUND).to_bits() as i32, (at - line) as f32)
    }

    /// The value at a point of the lattice. [`at`](Self::at) interpolates the 16 round a point.
    #[inline(always)]
    pub fn lattice_value(&self, x: i32, y: i32) -> f32 {
        let home = |line: i32, axis: usize| self.loops[axis].map_or(line, |it| it.home(line));
        let (x, y) = (home(x, 0), home(y, 1));
        source(self.seed, NoiseType::Value).get_noise_2d(x.into(), y.into())
    }

    /// The last stage of [`at`](Self::at), given four rows of the lattice interpolated along X.
    #[inline(always)]
    pub fn between_rows(&self, rows: [f32; 4], fraction: f32) -> f32 {
        cubic(rows, fraction) * (1.0 / (1.5 * 1.5)) * self.amplitude
    }
}

/// The curve from `b` to `c`, at `t` from 0 to 1. The arithmetic is fastnoise-lite's, in its order.
#[inline(always)]
pub(super) fn cubic([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    let p = (d - c) - (a - b);
    t * t * t * p + t * t * ((a - b) - p) + t * (c - a) + b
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
