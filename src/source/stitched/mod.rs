//! Chunks that are made one by one as plain meshes, and sewn to their neighbors by position.
//!
//! 1. `draft` welds and checks a chunk's mesh.
//! 2. `seams` finds which of its vertices and edges the chunks round it share.
//! 3. `quilt` relaxes chunks together with their halo, if the grid is relaxed.
//! 4. `output` writes patches, or one mesh of a region.
//!
//! A chunk's lists are sized before they are filled. To grow one, glibc locks the heap that it came from,
//! which is often another thread's.

mod draft;
mod output;
mod quilt;
mod seams;
mod sewing;

use std::sync::Arc;

use output::{Finished, patch, region};
pub(super) use quilt::Smoothing;
use seams::Seams;
pub(super) use sewing::Sewing;

use crate::base::gather::gather;
use crate::chunks::{
    Cache, ChunkLattice, Coordinates, Grid, GridRecipe, Patch, Progress, Source, Torus,
};
use crate::{Chunk, Mesh, Result, check, memory};

/// How far above or below 0 a user's chunks may reach unless told otherwise, in edges.
pub(super) const USUAL_RELIEF: f32 = 128.0;

#[derive(Clone)]
pub(super) struct Stitched {
    sewing: Sewing,
    smoothing: Option<Smoothing>,
    /// What every chunk is like, if they are all alike.
    model: Option<Arc<Seams>>,
    least_cells: u128,
    coordinates: Option<Arc<dyn Coordinates>>,
    recipe: Option<GridRecipe>,
}

impl Grid {
    /// An endless grid whose chunks are the meshes that `make` gives, laid out as `lattice` says.
    ///
    /// `make` must give the same mesh for a chunk each time, counted from the chunk's center, with
    /// counter-clockwise cells. `edge` is about the length of the longest step between the centers
    /// of neighbors. Vertices within a thousandth of it are one, within a chunk and between
    /// chunks, and each edge on a chunk's rim must be shared with a chunk that touches it. Heights
    /// may reach 128 edges from 0.
    pub fn from_chunks(
        lattice: ChunkLattice,
        edge: f32,
        make: impl Fn(Chunk) -> Result<Mesh> + Send + Sync + 'static,
    ) -> Result<Self> {
        check::length("edge", edge)?;
        let sewing = Sewing::new(lattice, edge, USUAL_RELIEF, Arc::new(make));
        Ok(Stitched::varied(sewing, None, 16).grid(Cache::USUAL_BYTES))
    }
}

impl Stitched {
    /// Chunks that differ, with about `least_cells` each.
    pub fn varied(sewing: Sewing, smoothing: Option<Smoothing>, least_cells: u128) -> Self {
        Self { sewing, smoothing, model: None, least_cells, coordinates: None, recipe: None }
    }

    /// Chunks that are all alike, and so are sewn only once.
    pub fn repeated(
        sewing: Sewing,
        coordinates: Option<Arc<dyn Coordinates>>,
        recipe: Option<GridRecipe>,
    ) -> Result<Self> {
        let model = sewing.sew_to_itself()?;
        let least_cells = model.draft.mesh.cell_count() as u128;
        Ok(Self {
            sewing,
            smoothing: None,
            model: Some(Arc::new(model)),
            least_cells,
            coordinates,
            recipe,
        })
    }

    pub fn grid(self, cache_bytes: usize) -> Grid {
        Grid::new(Arc::new(self.sewing.lattice), Arc::new(self), cache_bytes)
    }

    fn finish(&self, cache: &Cache, chunks: &[Chunk], progress: Progress) -> Result<Vec<Finished>> {
        let unmoved = |(&chunk, seams)| Finished { chunk, seams, moves: Vec::new() };
        match (&self.model, self.smoothing) {
            (Some(model), _) => {
                memory::collect(chunks.iter().map(|chunk| unmoved((chunk, Arc::clone(model)))))
            }
            (None, None) => {
                let sewn = self.sewing.sew(cache, chunks, progress)?;
                memory::collect(chunks.iter().zip(sewn).map(unmoved))
            }
            (None, Some(smoothing)) => smoothing.relax(&self.sewing, cache, chunks, progress),
        }
    }
}

impl Source for Stitched {
    fn patches(&self, cache: &Cache, chunks: &[Chunk]) -> Result<Vec<Patch>> {
        let finished = self.finish(cache, chunks, &|_, _| ())?;
        gather(&finished, 16, |chunk| patch(&self.sewing, chunk))
    }

    fn mesh(
        &self,
        cache: &Cache,
        chunks: &[Chunk],
        origin: Chunk,
        progress: Progress,
    ) -> Result<Mesh> {
        region(&self.sewing, &self.finish(cache, chunks, progress)?, origin)
    }

    fn least_cells(&self) -> u128 {
        self.least_cells
    }

    fn edge(&self) -> f64 {
        self.sewing.edge.into()
    }

    fn heights(&self) -> [f64; 2] {
        let relief = f64::from(self.sewing.relief) * self.edge();
        [-relief, relief]
    }

    fn recipe(&self) -> Option<GridRecipe> {
        self.recipe.clone().map(|recipe| recipe.on(self.sewing.torus))
    }

    fn wrapped(&self, torus: Torus) -> Result<Arc<dyn Source>> {
        let mut wrapped = self.clone();
        wrapped.sewing.torus = torus;
        Ok(Arc::new(wrapped))
    }

    fn coordinates(&self) -> Option<&dyn Coordinates> {
        self.coordinates.as_deref()
    }
}
