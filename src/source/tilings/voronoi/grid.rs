//! The endless Voronoi grid.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::DVec2;

use super::cells::{Cells, Cutter};
use super::flips::{STRAY, stray};
use super::options::VoronoiOptions;
use super::region::Region;
use super::window::{CELLS, LINKS, SITES, SPACING, Window, lattice};
use crate::base::gather::gather_with;
use crate::chunks::{
    Cache, ChunkLattice, Grid, GridRecipe, Layout, Patch, Progress, Source, Torus,
};
use crate::source::organic::chunk_seed;
use crate::{CellId, Chunk, Mesh, Result, check};

/// An endless [`Grid`] of Voronoi cells round seeded sites. A chunk is a hexagon of 256 cells.
///
/// Three cells meet at every vertex. A vertex has the same bits whatever the region, the order of
/// requests, the thread count or the processor.
///
/// ```
/// use quadrille::{Chunk, grid::VoronoiGrid};
///
/// let grid = VoronoiGrid::new(7);
/// assert_eq!(grid.region(Chunk::ORIGIN, 1)?.cell_count(), 7 * 256);
/// let cell = grid.cell_at([120.0, -45.5])?;
/// assert_eq!(grid.cell_at(grid.site(cell)?)?, cell);
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct VoronoiGrid {
    sites: Sites,
    grid: Grid,
}

impl VoronoiGrid {
    /// The grid of `seed`, with the default options.
    pub fn new(seed: u64) -> Self {
        Self::with_options(seed, VoronoiOptions::default()).expect("the default options are valid")
    }

    /// The grid of `seed` and `options`.
    pub fn with_options(seed: u64, options: VoronoiOptions) -> Result<Self> {
        options.check()?;
        let spacing = f64::from(options.spacing);
        let unit = spacing / f64::from(SPACING);
        // A site strays 0.4 of the spacing, and its cell reaches under 1 from it.
        let lattice = lattice(unit).with_margin(1.5 * spacing)?;
        let sites = Sites { seed, options, unit, lattice, torus: Torus::default() };
        Ok(Self { sites, grid: Grid::new(Arc::new(lattice), Arc::new(sites), Cache::USUAL_BYTES) })
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.sites.seed
    }

    /// The options.
    pub fn options(&self) -> &VoronoiOptions {
        &self.sites.options
    }

    /// The point that a cell lies round, without making its chunk. It holds for the cells of a
    /// [wrapped](Grid::wrapped) copy of this grid too.
    pub fn site(&self, cell: CellId) -> Result<DVec2> {
        let Sites { seed, options, unit, lattice, .. } = &self.sites;
        check::index("cell", cell.index, SITES)?;
        let seed = chunk_seed(*seed, lattice.home(cell.chunk)?);
        let at =
            CELLS.sites[cell.index as usize].at + stray(seed, cell.index as u8, options.wildness);
        Ok(self.chunk_center(cell.chunk) + at.as_dvec2() * unit)
    }
}

/// All that the chunks of one grid are made from.
#[derive(Debug, Clone, Copy)]
struct Sites {
    seed: u64,
    options: VoronoiOptions,
    /// The length of a unit of the integer lattice.
    unit: f64,
    lattice: ChunkLattice,
    torus: Torus,
}

impl Sites {
    /// What `finish` makes of the cells of each of `chunks`, on all threads.
    fn each<T: Send>(
        &self,
        window: &Window,
        chunks: &[Chunk],
        finish: impl Fn(Chunk, &Cutter, Cells) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        const JOB: usize = 8;
        gather_with(
            chunks.iter(),
            JOB,
            || Ok(Cutter::default()),
            |cutter, &chunk| {
                let slots: ArrayVec<_, 9> =
                    self.lattice.around(chunk).into_iter().chain([chunk]).collect();
                let seeds: ArrayVec<_, 9> =
                    slots.iter().map(|&at| chunk_seed(self.seed, self.torus.home(at))).collect();
                cutter.triangles.make(window, &seeds, self.options.wildness)?;
                let cells = cutter.cut(window, slots, self.options.evenness.into())?;
                finish(chunk, cutter, cells)
            },
        )
    }

    fn seen_from(&self, origin: Chunk) -> impl Fn(Chunk) -> DVec2 {
        move |chunk| self.lattice.offset(chunk, origin).truncate()
    }
}

impl Source for Sites {
    fn patches(&self, _: &Cache, chunks: &[Chunk]) -> Result<Vec<Patch>> {
        self.each(&LINKS, chunks, |chunk, cutter, cells| {
            let links = cutter.links(&LINKS, cells.corners.items.len())?;
            let (mut ids, positions) = cells.place(self.unit, self.seen_from(chunk))?;
            self.torus.bring_home(&mut ids);
            let slots = cells.slots.iter().map(|&at| self.torus.home(at)).collect();
            let place = (chunk, self.lattice.offset(chunk, Chunk::ORIGIN));
            Patch::new(place, Mesh::trusted(positions, cells.corners), ids, slots, links)
        })
    }

    fn mesh(&self, _: &Cache, chunks: &[Chunk], origin: Chunk, progress: Progress) -> Result<Mesh> {
        /// So few chunks are still in the processor's cache when they are added.
        const LOT: usize = 128;
        let mut region = Region::new(chunks)?;
        for (lot, done) in chunks.chunks(LOT).zip((0..).step_by(LOT)) {
            for cells in self.each(&CELLS, lot, |_, _, cells| Ok(cells))? {
                region.add(&cells, self.unit, self.seen_from(origin))?;
            }
            progress(done + lot.len(), chunks.len());
        }
        self.torus.join(region.finish(chunks)?)
    }

    fn least_cells(&self) -> u128 {
        SITES as u128
    }

    fn edge(&self) -> f64 {
        let VoronoiOptions { spacing, wildness, .. } = self.options;
        f64::from(spacing) * (1.001 + 2.0 * STRAY * f64::from(wildness))
    }

    fn recipe(&self) -> Option<GridRecipe> {
        Some(self.options.recipe(self.seed).on(self.torus))
    }

    fn wrapped(&self, torus: Torus) -> Result<Arc<dyn Source>> {
        Ok(Arc::new(Self { torus, ..*self }))
    }
}

stands_for_its_grid!(VoronoiGrid);
