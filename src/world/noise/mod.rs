//! An endless fractal heightmap, cut into water, shore, land, hills and snow.

mod island;
mod octave;
mod options;
mod points;
mod sphere;
mod window;

use fearless_simd::{Level, dispatch};
use glam::{DVec2, Vec3};

pub use island::Island;
use octave::{Lanes, Octave};
pub use options::NoiseOptions;
pub(crate) use sphere::SphereNoise;

use super::{Palette, WorldGenerator, WorldMap};
use crate::chunks::Fetch;
use crate::limits::{MAX_NOISE_REACH, MIN_LENGTH};
use crate::{Mesh, Result, check, memory};

/// A landscape over the whole XY plane. Each point has a height from 0 to 1, and a tile value from
/// [`WATER`](Self::WATER) to [`SNOW`](Self::SNOW).
///
/// Tile `(x, y)` of a map is the point `(x + 0.5, -y - 0.5)`, so windows, points and meshes all
/// show one landscape, to the last bit.
///
/// ```
/// use quadrille::{glam::DVec2, world::Noise};
///
/// let noise = Noise::new(7);
/// let window = noise.window([-100, 40], 32, 16)?;
/// let height = noise.height_at(DVec2::new(-99.5, -40.5))?;
/// assert_eq!(window.heights().unwrap()[0], height);
/// assert_eq!(window.tiles()[0], noise.tile_of(height));
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Noise {
    seed: u64,
    options: NoiseOptions,
    octaves: Vec<Octave>,
    /// The same octaves as they are without a period.
    lanes: Vec<Lanes>,
    thresholds: [f32; 4],
    reach: f64,
    period: DVec2,
}

impl Noise {
    /// The value of the lowest tiles.
    pub const WATER: u8 = 0;
    /// The value of the tiles just above the water.
    pub const SHORE: u8 = 1;
    /// The value of the plains.
    pub const LAND: u8 = 2;
    /// The value of high ground.
    pub const HILLS: u8 = 3;
    /// The value of the peaks.
    pub const SNOW: u8 = 4;

    /// The landscape of `seed`, with the default options.
    pub fn new(seed: u64) -> Self {
        Self::build(seed, &NoiseOptions::default())
    }

    /// The landscape of `seed`.
    pub fn with_options(seed: u64, options: NoiseOptions) -> Result<Self> {
        options.check().map(|()| Self::build(seed, &options))
    }

    fn build(seed: u64, options: &NoiseOptions) -> Self {
        let octaves = Octave::series(seed, options);
        Self {
            thresholds: octave::heights_at_shares(&octaves, options.shares_below()),
            reach: reach(&octaves),
            lanes: Lanes::of(&octaves),
            octaves,
            seed,
            options: *options,
            period: DVec2::ZERO,
        }
    }

    /// A landscape of the same kind that repeats after `period`, with no seam. Along an axis where
    /// that is 0 it does not repeat. Pass a wrapped grid's [`period`](crate::Grid::period), or the
    /// size of a map. Features stretch a little, so that a whole number of them fit, and at least two.
    ///
    /// ```
    /// let noise = quadrille::world::Noise::new(7).wrapped([256.0, 0.0])?;
    /// assert_eq!(noise.window([0, 0], 8, 8)?, noise.window([256, 0], 8, 8)?);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn wrapped(&self, period: impl Into<DVec2>) -> Result<Self> {
        let period = period.into();
        let least = f64::from(MIN_LENGTH);
        ensure!(
            period
                .to_array()
                .into_iter()
                .all(|it| it == 0.0 || (least..f64::INFINITY).contains(&it)),
            "the period is {period}; along each axis it must be 0, or finite and at least {MIN_LENGTH:e}"
        );
        let octaves = self.octaves.iter().map(|octave| octave.wrapped(period));
        let octaves = octaves.collect::<Result<Vec<_>>>()?;
        Ok(Self { reach: reach(&octaves), octaves, period, lanes: self.lanes.clone(), ..*self })
    }

    /// After how far it repeats along X and Y, or 0 along an axis where it does not.
    pub fn period(&self) -> DVec2 {
        self.period
    }

    /// The heights at which shore, land, hills and snow begin. The first is the sea level.
    pub fn thresholds(&self) -> [f32; 4] {
        self.thresholds
    }

    /// The tile value of a height.
    #[inline(always)]
    pub fn tile_of(&self, height: f32) -> u8 {
        self.thresholds.iter().fold(0, |tile, &threshold| tile + u8::from(height >= threshold))
    }

    /// The tile value of each height.
    pub fn tiles_of(&self, heights: &[f32]) -> Result<Vec<u8>> {
        memory::collect(heights.iter().map(|&height| self.tile_of(height)))
    }

    /// The height at a point.
    pub fn height_at(&self, point: DVec2) -> Result<f32> {
        self.check_reach(point)?;
        let mut sum = 0.0;
        if self.period == DVec2::ZERO {
            dispatch!(Level::new(), _ => for lanes in &self.lanes {
                lanes.at(point).into_iter().for_each(|part| sum += part);
            });
        } else {
            self.octaves.iter().for_each(|octave| sum += octave.at(point));
        }
        Ok(self.shaped(height_of(sum), point))
    }

    /// The height at each point, into the caller's buffer. On failure it is untouched.
    pub fn heights_at(&self, points: &[DVec2], heights: &mut [f32]) -> Result<()> {
        check::one_each("heights", heights.len(), "point", points.len())?;
        self.sample_each(|point| points[point], heights)
    }

    /// The height at each vertex of a mesh whose own (0, 0) lies at `origin`. Z is ignored,
    /// but on a whole planet: its halves would be mirror images, so it gets noise in three dimensions,
    /// unless this one has an island or a period.
    ///
    /// For part of a grid, pass [`Mesh::origin`], and every part shows the same landscape.
    pub fn vertex_heights(&self, mesh: &Mesh, origin: DVec2) -> Result<Vec<f32>> {
        self.mesh_heights(mesh, mesh.positions(), origin)
    }

    /// The height at the center of each cell, as for [`vertex_heights`](Self::vertex_heights).
    pub fn cell_heights(&self, mesh: &Mesh, origin: DVec2) -> Result<Vec<f32>> {
        self.mesh_heights(mesh, &mesh.centers()?, origin)
    }

    fn mesh_heights(&self, mesh: &Mesh, points: &[Vec3], origin: DVec2) -> Result<Vec<f32>> {
        let mut heights = memory::zeroed(points.len())?;
        self.sample_mesh(mesh, origin, |index| points[index], &mut heights).map(|()| heights)
    }

    /// Sets each of `heights` to the height at `point(index)` of a mesh.
    pub(crate) fn sample_mesh(
        &self,
        mesh: &Mesh,
        origin: DVec2,
        point: impl Fn(usize) -> Vec3 + Sync,
        heights: &mut [f32],
    ) -> Result<()> {
        let is_plain = self.options.island.is_none() && self.period == DVec2::ZERO;
        // Saved seeds depend on Z being ignored on a mesh that is not a grid's.
        let may_be_round = is_plain && mesh.cell_ids().is_some() && mesh.level().is_none();
        let Some(globe) = (if may_be_round { mesh.lay()?.globe } else { None }) else {
            return self.sample_each(|index| origin + point(index).truncate().as_dvec2(), heights);
        };
        let noise = SphereNoise::new(self, globe.radius)?;
        for (index, height) in heights.iter_mut().enumerate() {
            let up = (point(index).as_dvec3() - globe.center).normalize_or_zero();
            *height = noise.height_at(up * globe.radius);
        }
        Ok(())
    }

    /// What the island, if there is one, makes of the `height` at `point`.
    #[inline(always)]
    fn shaped(&self, height: f32, point: DVec2) -> f32 {
        self.options.island.map_or(height, |island| island.shape(height, point, self.period))
    }

    #[inline]
    fn check_reach(&self, point: DVec2) -> Result<()> {
        if point.abs().cmple(DVec2::splat(self.reach)).all() {
            return Ok(());
        }
        ensure!(point.is_finite(), "the point {point} must be finite");
        ensure_limit!(
            false,
            "the point ({:e}, {:e}) is past the limit of {:e} from the origin for this noise; stay \
             nearer, or use larger features or fewer octaves",
            point.x,
            point.y,
            self.reach
        );
        Ok(())
    }
}

/// How far from the origin these octaves may be sampled.
fn reach(octaves: &[Octave]) -> f64 {
    MAX_NOISE_REACH * octaves.iter().map(Octave::feature_size).fold(1.0, f64::min)
}

/// The height that a sum of octaves stands for.
#[inline(always)]
fn height_of(sum: f32) -> f32 {
    (sum + 0.5).clamp(0.0, 1.0)
}

impl WorldGenerator for Noise {
    /// The window whose top left tile is (0, 0).
    fn generate(&self, width: u32, height: u32) -> Result<WorldMap> {
        self.window([0, 0], width, height)
    }

    /// The tile value at the center of each cell, counted from the mesh's [origin](Mesh::origin).
    fn generate_on(&self, mesh: &Mesh) -> Result<Vec<u8>> {
        self.tiles_of(&self.cell_heights(mesh, mesh.origin().truncate())?)
    }

    fn generate_for(&self, grid: &crate::Grid, cells: &[crate::CellId]) -> Result<Vec<u8>> {
        ensure!(
            grid.layout.sphere().is_none(),
            "this noise is flat; give the planet a terrain of noise, and go by its heights"
        );
        // Only the cells that are asked for are sampled, since one chunk may be a whole map.
        let (mut tiles, mut centers) = (memory::zeroed(cells.len())?, Vec::new());
        let chunk_of = |at: usize| Ok(cells[at].chunk);
        grid.by_chunk(cells.len(), chunk_of, Fetch::Chunks, &mut |_, patch, items| {
            let mesh = patch.mesh();
            centers.clear();
            for &at in items {
                memory::push(&mut centers, mesh.center(patch.cell(cells[at as usize])?)?)?;
            }
            let heights = self.mesh_heights(mesh, &centers, mesh.origin().truncate())?;
            for (&at, height) in items.iter().zip(heights) {
                tiles[at as usize] = self.tile_of(height);
            }
            Ok(())
        })?;
        Ok(tiles)
    }

    fn palette(&self) -> Palette {
        Palette::landscape()
    }
}
