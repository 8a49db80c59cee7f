//! The description of a terrain.

use std::fmt;
use std::sync::Arc;

use glam::{DVec3, Vec3Swizzles};

use crate::chunks::Grid;
use crate::limits::{MAX_LENGTH, MAX_TERRAIN_COLORS};
use crate::world::{Noise, NoiseOptions, SphereNoise};
use crate::{Color, Result, check, memory};

/// Gives the height at each of some points.
type Sample = dyn Fn(&[DVec3], &mut [f32]) -> Result<()> + Send + Sync;

/// A function for heights, and the least and the greatest that it gives.
#[derive(Clone)]
pub(crate) struct Heights {
    pub bounds: [f32; 2],
    pub sample: Arc<Sample>,
}

/// Where the heights come from.
#[derive(Clone)]
pub(crate) enum Relief {
    Level,
    Noise { seed: u64, options: NoiseOptions, height: f32 },
    Function(Heights),
}

/// The heights of a grid's ground, its sea and its look.
#[derive(Clone)]
pub struct Terrain {
    pub(crate) relief: Relief,
    pub(crate) sea: Option<f32>,
    pub(crate) colors: Vec<(f32, Color)>,
    pub(crate) texture_size: f32,
}

pub(crate) fn check_height(name: &str, height: f32) -> Result<()> {
    ensure!(
        height.abs() <= MAX_LENGTH,
        "{name} is {height:?}; it must be finite and within {MAX_LENGTH:e}"
    );
    Ok(())
}

impl Terrain {
    /// No heights of its own, for ground that is only sculpted. It has no sea and no colors.
    pub fn level() -> Self {
        Self { relief: Relief::Level, sea: None, colors: Vec::new(), texture_size: 1.0 }
    }

    /// The landscape of a [`Noise`], with `height` between its lowest and its highest ground.
    ///
    /// The shore begins at 0, and the sea stands there. Water, shore, land, hills and snow have
    /// colors of their own. On a planet the noise has three dimensions, and the shares are exact.
    pub fn noise(seed: u64, options: NoiseOptions, height: f32) -> Result<Self> {
        check::length("the terrain's height", height)?;
        let starts = Noise::with_options(seed, options)?.thresholds();
        let [_, land, hills, snow] = starts.map(|start| (start - starts[0]) * height);
        let (blend, rgb) = (0.012 * height, Color::rgb);
        let mut colors = vec![
            (-0.2 * height, rgb(44, 116, 160)),
            (-0.05 * height, rgb(72, 162, 184)),
            (0.0, rgb(140, 208, 200)),
            (0.0, rgb(232, 218, 168)),
            (land - blend, rgb(226, 210, 154)),
            (land + blend, rgb(150, 190, 96)),
            (hills - 2.0 * blend, rgb(84, 146, 78)),
            (hills + 3.0 * blend, rgb(128, 132, 94)),
            (snow - blend, rgb(146, 136, 124)),
            (snow + 2.0 * blend, rgb(244, 246, 250)),
        ];
        // A kind that has no share must not blend back into the one below it.
        (1..colors.len()).for_each(|at| colors[at].0 = colors[at].0.max(colors[at - 1].0));
        let (relief, sea) = (Relief::Noise { seed, options, height }, Some(0.0));
        Ok(Self { relief, sea: sea.filter(|_| options.water > 0.0), colors, ..Self::level() })
    }

    /// Heights from a function, which gets the absolute points of a chunk's vertices and fills in a
    /// height for each, from `least` to `greatest`.
    ///
    /// It is called from many threads, and must give a point the same height each time. Rays look
    /// only between the bounds, so close ones make them faster.
    pub fn from_fn(
        [least, greatest]: [f32; 2],
        heights: impl Fn(&[DVec3], &mut [f32]) -> Result<()> + Send + Sync + 'static,
    ) -> Result<Self> {
        check_height("the least height", least)?;
        check_height("the greatest height", greatest)?;
        ensure!(least <= greatest, "the least height, {least}, is above the greatest, {greatest}");
        let sample = move |points: &[DVec3], out: &mut [f32]| {
            heights(points, out)?;
            match out.iter().position(|height| !(least..=greatest).contains(height)) {
                None => Ok(()),
                Some(at) => Err(invalid!(
                    "the height at {} is {:?}, outside the function's bounds of {least} to \
                     {greatest}; widen them",
                    points[at],
                    out[at]
                )),
            }
        };
        let heights = Heights { bounds: [least, greatest], sample: Arc::new(sample) };
        Ok(Self { relief: Relief::Function(heights), ..Self::level() })
    }

    /// The same with the sea at this height, or with none. Meshes and rays show its surface in
    /// place of the ground below, and to paths it is a wall.
    pub fn with_sea(self, sea: Option<f32>) -> Result<Self> {
        check_height("the sea level", sea.unwrap_or(0.0))?;
        Ok(Self { sea, ..self })
    }

    /// The same with a color at each of some rising heights, and blends between them. Two at one
    /// height make a sharp change. With none, a grid keeps the colors that it has.
    pub fn with_colors(self, colors: &[(f32, Color)]) -> Result<Self> {
        check::count("colors of a terrain", colors.len(), MAX_TERRAIN_COLORS)?;
        colors.iter().try_for_each(|&(height, _)| check_height("a color's height", height))?;
        ensure!(colors.is_sorted_by_key(|stop| stop.0), "the colors' heights must not fall");
        Ok(Self { colors: memory::copy(colors)?, ..self })
    }

    /// The same with UVs that repeat over this distance: 1 at first. A grid that has UVs keeps them,
    /// and a planet gets none.
    pub fn with_texture_size(self, texture_size: f32) -> Result<Self> {
        check::length("the texture size", texture_size)?;
        Ok(Self { texture_size, ..self })
    }

    /// The height of the sea.
    pub fn sea(&self) -> Option<f32> {
        self.sea
    }

    /// The color of the ground at a height. There must be some.
    #[inline]
    pub(super) fn color_at(&self, height: f32) -> Color {
        let above = self.colors.iter().filter(|stop| stop.0 <= height).count();
        let [(from, below), (to, above)] =
            [above.saturating_sub(1), above.min(self.colors.len() - 1)].map(|at| self.colors[at]);
        // In 256ths. Past the ends the two colors are one, so any share will do.
        let share = (((height - from) / (to - from) * 256.0) as u32).min(256);
        let [below, above] = [below, above].map(bytemuck::cast::<Color, u32>);
        // Every second channel at once: each has 16 bits to itself, so no product reaches the next.
        let [even, odd] = [0, 8].map(|shift| {
            let part = |color: u32| color >> shift & 0x00ff_00ff;
            (part(below) * (256 - share) + part(above) * share) >> 8 & 0x00ff_00ff
        });
        bytemuck::cast(even | odd << 8)
    }
}

impl Relief {
    /// The heights that this relief has on a grid.
    pub(super) fn on(&self, grid: &Grid) -> Result<Heights> {
        Ok(match *self {
            Self::Level => Heights { bounds: [0.0; 2], sample: Arc::new(|_, _| Ok(())) },
            Self::Function(ref heights) => heights.clone(),
            Self::Noise { seed, options, height } => {
                let noise = Noise::with_options(seed, options)?.wrapped(grid.period())?;
                let shore = noise.thresholds()[0];
                let scaled = move |share: f32| (share - shore) * height;
                let radius = grid.layout.sphere().map(|sphere| sphere.radius());
                let round = radius.map(|radius| SphereNoise::new(&noise, radius)).transpose()?;
                let sample = move |points: &[DVec3], out: &mut [f32]| {
                    let Some(round) = &round else {
                        noise.sample_each(|at| points[at].xy(), out)?;
                        out.iter_mut().for_each(|height| *height = scaled(*height));
                        return Ok(());
                    };
                    for (height, &at) in out.iter_mut().zip(points) {
                        *height = scaled(round.height_at(at));
                    }
                    Ok(())
                };
                Heights { bounds: [0.0, 1.0].map(scaled), sample: Arc::new(sample) }
            }
        })
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Terrain").field("sea", &self.sea).finish_non_exhaustive()
    }
}
