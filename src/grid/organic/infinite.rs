//! The endless grid, and asking it for meshes.

use std::fmt;
use std::sync::Arc;

use arrayvec::ArrayVec;
use fearless_simd::Level;

use super::build::Build;
use super::cache::Cache;
use super::custom::{self, Maker};
use super::lattice::neighbor;
use super::template::Template;
use super::{OrganicOptions, Patch, Region};
use crate::mesh::relax::check_work;
use crate::{Chunk, Mesh, Random, Result, check, limits, memory};

/// The endless organic grid: hexagonal chunks of quads, with no seams between them.
///
/// A chunk is a pure function of the seed, the options and its coordinates. A vertex has the same
/// bits whatever the region, the order of requests, the thread count or the processor. One grid can
/// be read from many threads at once.
///
/// ```
/// use quadrille::{Chunk, grid::OrganicGrid};
///
/// let grid = OrganicGrid::new(7);
/// let mesh = grid.region(Chunk::ORIGIN, 3)?;
/// let middle = mesh.cell_count() as u32 / 2;
/// assert_eq!(mesh.adjacency()?.of(middle).len(), 4);
///
/// // An id means the same cell in every mesh, and can be asked about on its own.
/// let id = mesh.cell_ids().unwrap()[middle as usize];
/// assert!(grid.cell_center(id)?.as_vec2().distance(mesh.center(middle)?.truncate()) < 1e-5);
/// # Ok::<(), quadrille::Error>(())
/// ```
pub struct OrganicGrid {
    seed: u64,
    options: OrganicOptions,
    source: Source,
    pub(super) cache: Cache,
    pub(super) level: Level,
}

enum Source {
    BuiltIn(Box<Template>),
    Custom(Box<Maker>),
}

impl OrganicGrid {
    /// The grid of `seed`, with the default options.
    pub fn new(seed: u64) -> Self {
        Self::with_options(seed, OrganicOptions::default()).expect("the default options are valid")
    }

    /// The grid of `seed` and `options`.
    pub fn with_options(seed: u64, options: OrganicOptions) -> Result<Self> {
        Self::from_source(seed, options, || {
            Ok(Source::BuiltIn(Box::new(Template::new(options.side)?)))
        })
    }

    /// A grid whose chunks are the meshes that `make` gives, joined and relaxed with exact seams.
    ///
    /// `make` gets a chunk and its own generator, and must give the same mesh each time. That mesh
    /// fills the chunk's hexagon, centered on the origin in the XY plane, and has the same vertices
    /// along each side as the chunk next to it. `pairing` and `variety` are not used.
    ///
    /// ```
    /// use quadrille::Chunk;
    /// use quadrille::grid::{OrganicGrid, OrganicOptions, TriangleGrid};
    ///
    /// // Without pairing, each of the 96 triangles makes three quads.
    /// let kites = |_, _: &mut _| TriangleGrid::hexagon(4, 0.5)?.mesh()?.ortho();
    /// let grid = OrganicGrid::with_chunks(7, OrganicOptions::default(), kites)?;
    /// assert_eq!(grid.region(Chunk::ORIGIN, 1)?.cell_count(), 7 * 96 * 3);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn with_chunks(
        seed: u64,
        options: OrganicOptions,
        make: impl Fn(Chunk, &mut Random) -> Result<Mesh> + Send + Sync + 'static,
    ) -> Result<Self> {
        Self::from_source(seed, options, || Ok(Source::Custom(Box::new(make))))
    }

    fn from_source(
        seed: u64,
        options: OrganicOptions,
        source: impl FnOnce() -> Result<Source>,
    ) -> Result<Self> {
        options.check()?;
        check::count("triangles to a side of a chunk", options.side, limits::MAX_CHUNK_SIDE)?;
        check::count("sweeps of the infinite grid", options.sweeps(), limits::MAX_INFINITE_SWEEPS)?;
        Ok(Self {
            seed,
            options,
            source: source()?,
            cache: Cache::new(&options),
            level: Level::new(),
        })
    }

    /// The same grid, kept to the vector instructions that every processor of this kind has. Its
    /// answers are the same; this is for showing that, and for timing.
    pub fn with_baseline_vectors(self) -> Self {
        Self { level: Level::baseline(), ..self }
    }

    /// The seed.
    #[inline]
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The options.
    #[inline]
    pub fn options(&self) -> &OrganicOptions {
        &self.options
    }

    /// The chunks within `radius` steps of `center` as one mesh, with its origin at chunk (0, 0).
    pub fn region(&self, center: Chunk, radius: u32) -> Result<Mesh> {
        self.mesh(Region::Around { center, radius }, Chunk::ORIGIN)
    }

    /// Any region as one mesh, with ids and adjacency. Positions count from the center of `origin`.
    pub fn mesh(&self, region: Region, origin: Chunk) -> Result<Mesh> {
        self.mesh_with_progress(region, origin, |_, _| ())
    }

    /// As [`mesh`](Self::mesh), and tells `progress`, from any thread, how many of how many chunks
    /// are done.
    pub fn mesh_with_progress(
        &self,
        region: Region,
        origin: Chunk,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<Mesh> {
        let chunks = self.list(region)?;
        chunks.iter().try_for_each(|&chunk| self.check_near(chunk, origin))?;
        match &self.source {
            Source::BuiltIn(template) => Build::mesh(self, template, &chunks, origin, &progress),
            Source::Custom(make) => custom::mesh(self, make, &chunks, origin, &progress),
        }
    }

    fn list(&self, region: Region) -> Result<Vec<Chunk>> {
        let chunks = region.chunks(self.options.least_cells())?;
        check_work(chunks.len() * self.options.least_cells() as usize, self.options.sweeps())?;
        Ok(chunks)
    }

    /// One chunk, from the cache or made now.
    #[inline]
    pub fn patch(&self, chunk: Chunk) -> Result<Arc<Patch>> {
        self.cache
            .patch(chunk)
            .map_or_else(|| self.patches(&[chunk]).map(|mut made| made.remove(0)), Ok)
    }

    /// A patch for each of `chunks`. Those not in the cache are made together, on all threads, which
    /// costs far less than asking for them one by one.
    pub fn patches(&self, chunks: &[Chunk]) -> Result<Vec<Arc<Patch>>> {
        let cached = memory::collect(chunks.iter().map(|&chunk| self.cache.patch(chunk)))?;
        let mut missing = memory::with_capacity(chunks.len())?;
        missing.extend(
            chunks
                .iter()
                .zip(&cached)
                .filter(|(_, patch)| patch.is_none())
                .map(|(&chunk, _)| chunk),
        );
        self.read_ahead(&mut missing)?;
        missing.sort_unstable();
        let missing = self.list(Region::Chunks(&missing))?;
        let made = match &self.source {
            _ if missing.is_empty() => Vec::new(),
            Source::BuiltIn(template) => Build::patches(self, template, &missing)?,
            Source::Custom(make) => custom::patches(self, make, &missing)?,
        };
        let made = memory::collect(made.into_iter().map(|patch| self.cache.keep_patch(patch)))?;
        let new = |chunk: &Chunk| Arc::clone(&made[missing.partition_point(|other| other < chunk)]);
        memory::collect(
            chunks.iter().zip(cached).map(|(chunk, patch)| patch.unwrap_or_else(|| new(chunk))),
        )
    }

    /// Adds the chunks that will likely be asked for next. A lone chunk's halo costs several times
    /// what the chunk does, and its neighbors share most of it. A miss beside a cached chunk is
    /// taken for a camera or a search on the move.
    fn read_ahead(&self, missing: &mut Vec<Chunk>) -> Result<()> {
        const FEW: usize = 16;
        let worth_it = matches!(self.source, Source::BuiltIn(_))
            && self.options.sweeps() >= 2 * self.options.side
            && self.cache.room() >= 16 * FEW;
        if worth_it && missing.len() <= FEW {
            for index in 0..missing.len() {
                let chunk = missing[index];
                let inland = chunk.q.unsigned_abs().max(chunk.r.unsigned_abs())
                    < limits::MAX_CHUNK_COORDINATE as u32;
                let around = (0..6).filter(|_| inland).map(|direction| neighbor(chunk, direction));
                let absent: ArrayVec<Chunk, 6> =
                    around.filter(|&other| self.cache.patch(other).is_none()).collect();
                if !absent.is_full() {
                    absent.into_iter().try_for_each(|other| memory::push(missing, other))?;
                }
            }
        }
        Ok(())
    }

    /// The bytes that the cache counts now. It is never more than `cache_bytes`.
    pub fn cached_bytes(&self) -> usize {
        self.cache.bytes()
    }
}

impl fmt::Debug for OrganicGrid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("OrganicGrid")
            .field("seed", &self.seed)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
