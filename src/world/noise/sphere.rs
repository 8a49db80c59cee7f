//! A landscape on a sphere, cut from noise in three dimensions, so that it has no seam and no pinch.

use fastnoise_lite::{FastNoiseLite, NoiseType};
use glam::DVec3;

use super::Noise;
use crate::{Random, Result, memory};

/// Points at which a sphere is surveyed for its shares of water, shore, hills and snow.
const SAMPLES: usize = 4096;
/// fastnoise-lite numbers its lattice with `i32`.
const MOST_FEATURES: f64 = 1e8;
/// Simplex noise has features this much smaller than the plane's noise of the same frequency.
const FINER: f64 = 2.0;

pub(crate) struct SphereNoise {
    /// The noise, the frequency, the shift and the amplitude of each octave.
    octaves: Vec<(FastNoiseLite, f64, DVec3, f32)>,
    /// Sums of octaves, and the heights that they stand for. Both rise.
    knots: [[f32; 2]; 6],
}

impl SphereNoise {
    /// It has the options and the thresholds of a plane's noise, and its shares on this very sphere.
    pub fn new(&Noise { seed, options, thresholds, .. }: &Noise, radius: f64) -> Result<Self> {
        ensure!(
            options.island.is_none(),
            "a planet has no rim for an island; leave that option out"
        );
        let coarsest = 1.0 / (FINER * f64::from(options.feature_size));
        let features = radius * coarsest * f64::from(1 << (options.octaves - 1));
        ensure_limit!(
            features <= MOST_FEATURES,
            "the planet's radius is {features:.1e} of the finest features; the limit is \
             {MOST_FEATURES:e}, so use larger features or fewer octaves"
        );
        let (mut random, mut amplitude) = (Random::new(seed), 1.0);
        let octaves = memory::collect((0..options.octaves).map(|octave| {
            let mut noise = FastNoiseLite::with_seed(random.bits() as i32);
            noise.set_noise_type(Some(NoiseType::OpenSimplex2S));
            noise.set_frequency(Some(1.0));
            let shift = DVec3::from([(); 3].map(|()| f64::from(random.unit()) * 256.0));
            let layer = (noise, coarsest * f64::from(1 << octave), shift, amplitude);
            amplitude *= options.roughness;
            layer
        }))?;
        let mut sphere = Self { octaves, knots: [[0.0; 2]; 6] };

        // A Fibonacci spiral covers the sphere evenly.
        let mut sums = memory::collect((0..SAMPLES).map(|at| {
            let z = (2 * at + 1) as f64 / SAMPLES as f64 - 1.0;
            let ((y, x), ring) =
                (libm::sincos(at as f64 * 2.399_963_229_728_653), (1.0 - z * z).sqrt());
            sphere.sum(DVec3::new(x * ring, y * ring, z) * radius)
        }))?;
        sums.sort_unstable_by(f32::total_cmp);
        let ([a, b, c, d], [shore, land, hills, snow]) = (options.shares_below(), thresholds);
        let knots = [[0.0, 0.0], [a, shore], [b, land], [c, hills], [d, snow], [1.0, 1.0]];
        sphere.knots = knots.map(|[share, height]| {
            [sums[((share * SAMPLES as f32) as usize).min(SAMPLES - 1)], height.min(1.0)]
        });
        Ok(sphere)
    }

    fn sum(&self, point: DVec3) -> f32 {
        self.octaves.iter().fold(0.0, |sum, (noise, frequency, shift, amplitude)| {
            let at = point * *frequency + *shift;
            sum + noise.get_noise_3d(at.x, at.y, at.z) * amplitude
        })
    }

    /// The height at a point of the sphere, from 0 to 1.
    pub fn height_at(&self, point: DVec3) -> f32 {
        let sum = self.sum(point);
        match self.knots.iter().position(|knot| sum < knot[0]) {
            None => self.knots[5][1],
            Some(0) => self.knots[0][1],
            Some(above) => {
                let ([from, low], [to, high]) = (self.knots[above - 1], self.knots[above]);
                (low + (high - low) * ((sum - from) / (to - from))).min(1.0)
            }
        }
    }
}
