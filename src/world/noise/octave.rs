//! One layer of noise: fastnoise-lite's cubic value noise, scaled and moved.
//!
//! Its steps are written out here, so that they can share work and run in vector lanes. A test holds
//! the result equal to the crate's, bit for bit.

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
    #[inline(always)]
    pub fn at(&self, point: DVec2) -> f32 {
        let ((x, along), (y, across)) = (self.split(0, point.x), self.split(1, point.y));
        let keys = |axis, line: i32| {
            let key = |step| self.key(axis, line + step);
            [key(-1), key(0), key(1), key(2)]
        };
        self.between_lines([keys(0, x), keys(1, y)], [along, across])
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

    /// What a lattice line along `axis` gives to the hash of each of its points.
    #[inline(always)]
    pub fn key(&self, axis: usize, line: i32) -> i32 {
        const PRIMES: [i32; 2] = [501_125_321, 1_136_930_381];
        self.loops[axis].map_or(line, |it| it.home(line)).wrapping_mul(PRIMES[axis])
    }

    /// The value, from -1 to 1, where the lines with these keys cross.
    #[inline(always)]
    fn value(&self, x: i32, y: i32) -> f32 {
        let hash = (self.seed ^ x ^ y).wrapping_mul(0x27d4_eb2d);
        let hash = hash.wrapping_mul(hash);
        (hash ^ hash << 19) as f32 * (1.0 / 2_147_483_648.0)
    }

    /// The value at a point of the lattice.
    #[inline(always)]
    pub fn lattice_value(&self, x: i32, y: i32) -> f32 {
        self.value(self.key(0, x), self.key(1, y))
    }

    /// As [`at`](Self::at), given the keys of the four lines round the point on each axis.
    #[inline(always)]
    pub fn between_lines(&self, [xs, ys]: [[i32; 4]; 2], [along, across]: [f32; 2]) -> f32 {
        let mut rows = [0.0; 4];
        for (row, y) in rows.iter_mut().zip(ys) {
            let value = |column: usize| self.value(xs[column], y);
            *row = cubic([value(0), value(1), value(2), value(3)], along);
        }
        self.between_rows(rows, across)
    }

    /// The last stage of [`at`](Self::at), given four rows of the lattice interpolated along X.
    #[inline(always)]
    pub fn between_rows(&self, rows: [f32; 4], fraction: f32) -> f32 {
        cubic(rows, fraction) * (1.0 / (1.5 * 1.5)) * self.amplitude
    }
}

/// Octaves that do not repeat, side by side, so that each takes a vector lane at a lone point.
#[derive(Debug, Clone, Copy)]
pub(super) struct Lanes {
    seeds: [i32; LANES],
    frequencies: [f64; LANES],
    shifts: [[f64; LANES]; 2],
    amplitudes: [f32; LANES],
}

const LANES: usize = 8;

impl Lanes {
    /// Spare lanes have no amplitude.
    pub fn of(octaves: &[Octave]) -> Vec<Self> {
        let lanes = |some: &[Octave]| {
            let spare = Octave { amplitude: 0.0, ..some[0] };
            let all: [_; LANES] = std::array::from_fn(|lane| *some.get(lane).unwrap_or(&spare));
            Self {
                seeds: all.map(|it| it.seed),
                frequencies: all.map(|it| it.frequency),
                shifts: [0, 1].map(|axis| all.map(|it| it.shift[axis])),
                amplitudes: all.map(|it| it.amplitude),
            }
        };
        octaves.chunks(LANES).map(lanes).collect()
    }

    /// What each octave adds to the height at a point.
    #[inline(always)]
    pub fn at(&self, point: DVec2) -> [f32; LANES] {
        let mut parts = [0.0; LANES];
        for (lane, part) in parts.iter_mut().enumerate() {
            let octave = Octave {
                seed: self.seeds[lane],
                frequency: self.frequencies[lane],
                shift: DVec2::new(self.shifts[0][lane], self.shifts[1][lane]),
                amplitude: self.amplitudes[lane],
                loops: [None; 2],
            };
            *part = octave.at(point);
        }
        parts
    }
}

/// The curve from `b` to `c`, at `t` from 0 to 1. The arithmetic is fastnoise-lite's, in its order.
#[inline(always)]
pub(super) fn cubic([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    let p = (d - c) - (a - b);
    t * t * t * p + t * t * ((a - b) - p) + t * (c - a) + b
}

/// The heights below which these shares of the endless map lie.
///
/// They cannot be measured on a window, or neighboring windows would disagree. But octaves are
/// independent and alike, so unrelated samples of one octave, weighted and added, are a sample of
/// the heights of every seed.
pub(super) fn heights_at_shares(octaves: &[Octave], shares: [f32; 4]) -> [f32; 4] {
    const COUNT: usize = 4096;
    static SAMPLES: LazyLock<[f32; COUNT]> = LazyLock::new(|| {
        let (mut source, mut random) = (FastNoiseLite::with_seed(0), Random::new(0));
        (source.frequency, source.noise_type) = (1.0, NoiseType::ValueCubic);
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
