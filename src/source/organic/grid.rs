//! The endless organic grid.

use std::fmt;
use std::sync::Arc;

use fearless_simd::Level;

use super::hexagon::chunk_seed;
use super::lattice::CELL_SIDE;
use super::options::OrganicOptions;
use super::pairs::OrganicSource;
use super::patches::patches;
use super::region::region;
use super::template::Template;
use crate::chunks::{Cache, ChunkLattice, Grid, GridRecipe, Patch, Progress, Source, Torus};
use crate::mesh::relax::{check_work, rules::SQUARE_SIZE};
use crate::source::stitched::{Sewing, Smoothing, Stitched};
use crate::{Chunk, Mesh, Random, Result, check, limits};

/// The endless organic grid: a [`Grid`] of hexagonal chunks of quads, with no seams between them.
///
/// A chunk is a pure function of the seed, the options and its coordinates. A vertex has the same
/// bits whatever the region, the order of requests, the thread count or the processor.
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
#[derive(Clone)]
pub struct OrganicGrid {
    seed: u64,
    options: OrganicOptions,
    grid: Grid,
    /// Whether the chunks are ours, and not a user's.
    built_in: bool,
}

impl OrganicGrid {
    /// The grid of `seed`, with the default options.
    pub fn new(seed: u64) -> Self {
        Self::with_options(seed, OrganicOptions::default()).expect("the default options are valid")
    }

    /// The grid of `seed` and `options`.
    pub fn with_options(seed: u64, options: OrganicOptions) -> Result<Self> {
        Self::with_vectors(seed, options, Level::new())
    }

    /// The same grid, kept to the vector instructions that every processor of this kind has. Its
    /// answers are the same; this is for showing that, and for timing.
    pub fn with_baseline_vectors(self) -> Self {
        let narrow =
            self.built_in.then(|| Self::with_vectors(self.seed, self.options, Level::baseline()));
        narrow.and_then(Result::ok).unwrap_or(self)
    }

    fn with_vectors(seed: u64, options: OrganicOptions, level: Level) -> Result<Self> {
        // The usual sweeps carry a cell less than an edge past its hexagon.
        let lattice = lattice(&options, options.sweeps() > 32)?;
        let (torus, template) = (Torus::default(), Template::new(options.side)?);
        let source = OrganicSource { seed, options, lattice, torus, level, template };
        Ok(Self {
            seed,
            options,
            built_in: true,
            grid: Grid::new(Arc::new(lattice), Arc::new(source), options.cache_bytes),
        })
    }

    /// A grid whose chunks are the meshes that `make` gives, joined and relaxed with exact seams.
    ///
    /// `make` gets a chunk and its own generator, and must give the same mesh each time. That mesh
    /// fills the chunk's hexagon, centered on the origin, and has the same vertices along each side
    /// as the chunk next to it. It keeps its heights and attributes. `pairing` and `variety` are
    /// not used.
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
        let OrganicOptions { edge, relief, relaxation, .. } = options;
        let make = Arc::new(move |chunk| make(chunk, &mut Random::new(chunk_seed(seed, chunk))));
        let sewing = Sewing::new(lattice(&options, true)?, edge, relief, make);
        let smoothing =
            Smoothing { relaxation, sweeps: options.sweeps(), side: SQUARE_SIZE * CELL_SIDE };
        let smoothing = Some(smoothing).filter(|smoothing| smoothing.sweeps > 0);
        let source = Stitched::varied(sewing, smoothing, options.least_cells());
        Ok(Self { seed, options, built_in: false, grid: source.grid(options.cache_bytes) })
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

    /// The distance from a chunk's center to its corners.
    #[inline]
    pub fn chunk_radius(&self) -> f64 {
        self.options.radius()
    }
}

/// Checks the options, and lays out their chunks. Cells that `roam` may go far past their hexagon.
fn lattice(options: &OrganicOptions, roam: bool) -> Result<ChunkLattice> {
    options.check()?;
    check::count("triangles to a side of a chunk", options.side, limits::MAX_CHUNK_SIDE)?;
    check::count("sweeps of the infinite grid", options.sweeps(), limits::MAX_INFINITE_SWEEPS)?;
    let margin = f64::from(options.edge).max(if roam { options.radius() / 2.0 } else { 0.0 });
    ChunkLattice::of_hexagons(options.radius()).with_margin(margin)
}

impl Source for OrganicSource {
    fn patches(&self, cache: &Cache, chunks: &[Chunk]) -> Result<Vec<Patch>> {
        check_work(chunks.len() * self.least_cells() as usize, self.options.sweeps())?;
        patches(self, cache, chunks)
    }

    fn mesh(&self, _: &Cache, chunks: &[Chunk], origin: Chunk, progress: Progress) -> Result<Mesh> {
        check_work(chunks.len() * self.least_cells() as usize, self.options.sweeps())?;
        region(self, chunks, origin, progress)
    }

    fn least_cells(&self) -> u128 {
        self.options.least_cells()
    }

    fn edge(&self) -> f64 {
        self.options.edge.into()
    }

    fn recipe(&self) -> Option<GridRecipe> {
        Some(self.options.recipe(self.seed).on(self.torus))
    }

    fn wrapped(&self, torus: Torus) -> Result<Arc<dyn Source>> {
        Ok(Arc::new(Self { torus, template: Template::new(self.options.side)?, ..*self }))
    }

    fn gains_from_company(&self) -> bool {
        self.options.sweeps() >= 2 * self.options.side
    }
}

stands_for_its_grid!(OrganicGrid);

impl From<Arc<OrganicGrid>> for Grid {
    fn from(organic: Arc<OrganicGrid>) -> Self {
        organic.grid.clone()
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
