//! The planet.

use std::fmt;
use std::sync::Arc;

use fearless_simd::Level;
use glam::{DVec2, DVec3};

use super::build::Build;
use super::draft::PlanetSource;
use super::globe::Globe;
use super::map;
use super::net::{NORTH, SOUTH};
use crate::chunks::{Cache, Grid, GridRecipe, Patch, Progress, Source};
use crate::source::organic::OrganicOptions;
use crate::{Chunk, Mesh, Result, check, limits};

/// The organic grid on a sphere round the origin, with its north pole toward +Z: a [`Grid`] of
/// `10 * frequency² + 2` chunks, twelve with five sides and the rest with six.
///
/// Chunks are made on demand, so size costs neither time nor precision. A vertex has the same bits
/// whatever the region, the order of requests, the thread count or the processor.
///
/// ```
/// use quadrille::grid::Planet;
///
/// let planet = Planet::new(7, 3)?;
/// assert_eq!(planet.chunk_count(), 92);
/// assert_eq!(planet.whole_mesh()?.border_edge_count()?, 0);
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Clone)]
pub struct Planet {
    source: Arc<PlanetSource>,
    grid: Grid,
}

impl Planet {
    /// The planet of `seed` with the default options. Its `frequency` is the number of steps from a
    /// five-sided chunk to the next.
    pub fn new(seed: u64, frequency: u32) -> Result<Self> {
        Self::with_options(seed, frequency, OrganicOptions::default())
    }

    /// The planet of `seed`, `frequency` and `options`. `relief` is not used.
    pub fn with_options(seed: u64, frequency: u32, options: OrganicOptions) -> Result<Self> {
        Self::with_vectors(seed, frequency, options, Level::new())
    }

    /// The same planet, kept to the vector instructions that every processor of this kind has. Its
    /// answers are the same; this is for showing that, and for timing.
    pub fn with_baseline_vectors(&self) -> Result<Self> {
        Self::with_vectors(self.seed(), self.frequency(), *self.options(), Level::baseline())
    }

    fn with_vectors(
        seed: u64,
        frequency: u32,
        options: OrganicOptions,
        level: Level,
    ) -> Result<Self> {
        check_options(&options)?;
        ensure!(frequency > 0, "frequency is 0; the smallest planet has 1");
        ensure_limit!(
            frequency as usize <= limits::MAX_PLANET_FREQUENCY,
            "frequency is {frequency}; the limit is {}, so give a longer edge or side for a larger planet",
            limits::MAX_PLANET_FREQUENCY
        );
        let source = Arc::new(PlanetSource::new(seed, frequency, options, level)?);
        let grid = Grid::new(Arc::new(source.globe), source.clone(), options.cache_bytes);
        Ok(Self { source, grid })
    }

    /// The frequency at which a planet with these options has most nearly this radius.
    pub fn frequency_for(radius: f64, options: &OrganicOptions) -> Result<u32> {
        check_options(options)?;
        ensure!(
            radius > 0.0 && radius.is_finite(),
            "radius is {radius:?}; it must be finite and above 0"
        );
        let (step, most) = (Globe::new(1, options).radius, limits::MAX_PLANET_FREQUENCY as f64);
        ensure_limit!(
            (radius / step).round() <= most,
            "radius is {radius:?}; the limit with this edge and side is {:.4e}, so give longer ones",
            step * most
        );
        Ok((radius / step).round().max(1.0) as u32)
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.source.seed
    }

    /// The frequency.
    pub fn frequency(&self) -> u32 {
        self.source.globe.net.size as u32
    }

    /// The options.
    pub fn options(&self) -> &OrganicOptions {
        &self.source.options
    }

    /// The radius, at which cells have the size that they have on the plane.
    pub fn radius(&self) -> f64 {
        self.source.globe.radius
    }

    /// The number of chunks.
    pub fn chunk_count(&self) -> u64 {
        self.source.globe.chunk_count()
    }

    /// The chunks with five sides: the north pole, ten at latitudes of ±26.57°, and the south pole.
    pub fn five_sided_chunks(&self) -> [Chunk; 12] {
        let n = self.frequency() as i32;
        std::array::from_fn(|at| match at as i32 {
            0 => NORTH,
            11 => SOUTH,
            at => Chunk::new(at % 5 * n, (at + 4) / 5 * n),
        })
    }

    /// The latitude and the longitude of a point at any height, in degrees.
    pub fn latitude_longitude(point: DVec3) -> DVec2 {
        map::angles_of(point)
    }

    /// The planet whose source gave the numbers of a recipe.
    pub(crate) fn of_recipe(numbers: &[u64]) -> Option<Result<Grid>> {
        let (&frequency, organic) = numbers.split_last()?;
        let (seed, options) = OrganicOptions::of_recipe(organic)?;
        Some(Self::with_options(seed, frequency.try_into().ok()?, options).map(Grid::from))
    }
}

fn check_options(options: &OrganicOptions) -> Result<()> {
    options.check()?;
    check::count("triangles to a side of a chunk", options.side, limits::MAX_CHUNK_SIDE)?;
    check::count("sweeps of a planet", options.sweeps(), limits::MAX_PLANET_SWEEPS).map(drop)
}

impl Source for PlanetSource {
    fn patches(&self, cache: &Cache, chunks: &[Chunk]) -> Result<Vec<Patch>> {
        Build::new(self, chunks, Some(cache))?.patches()
    }

    fn mesh(&self, _: &Cache, chunks: &[Chunk], origin: Chunk, progress: Progress) -> Result<Mesh> {
        Build::new(self, chunks, None)?.mesh(self.globe.center(origin), progress)
    }

    fn least_cells(&self) -> u128 {
        self.options.least_cells()
    }

    fn edge(&self) -> f64 {
        self.options.edge.into()
    }

    fn up(&self, point: DVec3) -> DVec3 {
        point.normalize_or(DVec3::Z)
    }

    fn altitude(&self, point: DVec3) -> f64 {
        point.length() - self.globe.radius
    }

    fn recipe(&self) -> Option<GridRecipe> {
        let numbers = self.options.recipe(self.seed).numbers.into_iter();
        Some(GridRecipe::new("planet", numbers.chain([self.globe.net.size as u64])))
    }

    fn gains_from_company(&self) -> bool {
        self.options.sweeps() > 0
    }
}

stands_for_its_grid!(Planet);

impl fmt::Debug for Planet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Planet")
            .field("seed", &self.seed())
            .field("frequency", &self.frequency())
            .field("options", self.options())
            .finish_non_exhaustive()
    }
}
