//! A source that lifts the chunks of another.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard};

use foldhash::HashMap;
use glam::{DVec2, DVec3, Vec3};

use super::draft::Draft;
use super::relief::{Heights, Terrain};
use crate::base::gather::gather;
use crate::chunks::{Cache, Coordinates, Fetch, Grid, GridRecipe, Patch, Progress, Source};
use crate::layer::{Edits, Sealed};
use crate::mesh::Origin;
use crate::threads::lock;
use crate::{Chunk, Mesh, Result, VertexId, check, memory};

/// Chunks in one job for a thread.
const JOB: usize = 8;

pub(crate) struct Lifted {
    /// The grid without heights. Its source is given the cache of the lifted grid, not its own.
    pub flat: Grid,
    pub terrain: Terrain,
    /// The heights before any edit.
    pub(super) natural: Heights,
    pub(super) edited: RwLock<Edited>,
}

/// The heights that were set.
pub(crate) struct Edited {
    pub heights: Edits,
    /// The least and the greatest that were ever set.
    pub(super) bounds: [f32; 2],
}

impl Edited {
    pub(super) fn new(heights: Edits) -> Self {
        Self { heights, bounds: [f32::INFINITY, f32::NEG_INFINITY] }
    }
}

impl Grid {
    /// This grid with the heights of a terrain, in place of any terrain that it has.
    ///
    /// Ids stay the same, and heights that its chunks have of their own are added. The meshes have
    /// normals, UVs and the terrain's colors. Heights and normals agree to the bit across seams.
    pub fn with_terrain(&self, terrain: Terrain) -> Result<Self> {
        let flat = self.without_heights().clone();
        let (natural, edited) = (terrain.relief.on(&flat)?, Edited::new(Edits::new(4)).into());
        let lowest = natural.bounds[0].max(terrain.sea.unwrap_or(f32::MIN));
        flat.check_depth(lowest)?;
        ensure!(
            flat.chunk_width().is_finite() || flat.patch(Chunk::ORIGIN)?.ups()?.is_none(),
            "a closed mesh cannot have a terrain; move its vertices, or use a planet"
        );
        Ok(self.with_source(Arc::new(Lifted { flat, terrain, natural, edited })))
    }

    /// Its terrain, if it has one.
    pub fn terrain(&self) -> Option<&Terrain> {
        self.lifted().map(|lifted| &lifted.terrain)
    }

    /// Fills `heights` with that of the ground at each vertex. Under the sea it is that of the bed.
    pub fn vertex_heights(&self, vertices: &[VertexId], heights: &mut [f32]) -> Result<()> {
        check::one_each("heights", heights.len(), "vertex", vertices.len())?;
        self.each_vertex(vertices, Fetch::Chunks, |at, _, patch, vertex| {
            heights[at] = match patch.heights() {
                Some(heights) => heights[vertex as usize],
                None => self.source.altitude(patch.vertex_point(vertex)) as f32,
            };
            Ok(())
        })
    }

    /// Refuses ground that would come near the center of a planet.
    pub(super) fn check_depth(&self, height: f32) -> Result<()> {
        let radius = self.layout.sphere().map_or(f64::INFINITY, |sphere| sphere.radius());
        ensure!(
            f64::from(height) >= -radius / 2.0,
            "the ground would reach down to {height}; on this planet it must stay above {:.4}",
            -radius / 2.0
        );
        Ok(())
    }

    pub(crate) fn lifted(&self) -> Option<&Lifted> {
        (&*self.source as &dyn Any).downcast_ref()
    }
}

impl Lifted {
    pub fn edited(&self) -> RwLockReadGuard<'_, Edited> {
        self.edited.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn draft(&self, flat: Patch, epoch: u64) -> Result<Draft> {
        let (mesh, ground) = (flat.mesh(), &*self.flat.source);
        let points =
            memory::collect(mesh.positions.iter().map(|at| mesh.origin() + at.as_dvec3()))?;
        let mut heights = memory::zeroed(points.len())?;
        (self.natural.sample)(&points, &mut heights)?;
        if ground.heights() != [0.0; 2] {
            for (height, vertex) in heights.iter_mut().zip(0..) {
                *height += ground.altitude(flat.vertex_point(vertex)) as f32;
            }
        }
        if let Some(edits) = Some(&self.edited().heights).filter(|edits| !edits.is_empty()) {
            for (height, vertex) in heights.iter_mut().zip(0..) {
                let edit = edits.get(mesh.vertex_id(vertex).key());
                *height = edit.map_or(*height, bytemuck::pod_read_unaligned);
            }
        }
        let lifted = self.terrain.lift(ground, (mesh, flat.center()), &heights)?;
        let layout = &self.flat.layout;
        let meets_itself = layout.around(flat.chunk()).contains(&flat.chunk())
            || !flat.has_neighbors() && layout.period() != DVec2::ZERO;
        Draft::new((flat, meets_itself), heights, &lifted, epoch)
    }

    /// A chunk and those round it that the grid has, in rising order.
    fn company(&self, chunk: Chunk) -> arrayvec::ArrayVec<Chunk, 9> {
        let all = self.flat.layout.around(chunk).into_iter().chain([chunk]);
        let mut all: arrayvec::ArrayVec<_, 9> =
            all.filter_map(|chunk| self.flat.layout.home(chunk).ok()).collect();
        all.sort_unstable();
        let mut last = None;
        all.retain(|chunk| last.replace(*chunk) != Some(*chunk));
        all
    }

    /// What `finish` makes of each chunk's flat patch, heights and sums of normals.
    fn each<T: Send>(
        &self,
        cache: &Cache,
        (chunks, epoch): (&[Chunk], u64),
        finish: impl Fn(&Patch, Vec<f32>, Vec<Vec3>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (mut drafts, mut missing) = (HashMap::default(), Vec::new());
        for chunk in chunks.iter().flat_map(|&chunk| self.company(chunk)) {
            memory::reserve_table(&mut drafts, 1)?;
            if drafts.entry(chunk).or_insert_with(|| cache.get::<Draft>(chunk)).is_none() {
                memory::push(&mut missing, chunk)?;
            }
        }
        missing.sort_unstable();
        missing.dedup();
        if !missing.is_empty() {
            let kept = |chunk| drafts.contains_key(&chunk) || cache.get::<Draft>(chunk).is_some();
            self.flat.read_ahead(cache, &mut missing, kept)?;
            missing.sort_unstable();
            missing.dedup();
            memory::reserve_table(&mut drafts, missing.len())?;
            let flats = self.flat.source.patches(cache, &missing)?;
            // A draft of about half its size stays beside each patch.
            cache.expect(flats[0].mesh().cell_count() / 2 * 3);
            let flats = memory::collect(flats.into_iter().map(|flat| Mutex::new(Some(flat))))?;
            let made = gather(&flats, JOB, |flat| {
                let draft = lock(flat).take().map(|flat| self.draft(flat, epoch)).transpose()?;
                Ok(draft.map(|draft| cache.keep(draft.flat.chunk(), draft)))
            })?;
            drafts.extend(missing.into_iter().zip(made));
        }
        let draft = |chunk: Chunk| drafts[&chunk].as_deref().expect("every draft was made");
        gather(chunks, JOB, |&chunk| {
            let own = draft(self.flat.layout.home(chunk)?);
            let (heights, sums) = own.agreed(self.company(chunk).into_iter().map(draft))?;
            finish(&own.flat, heights, sums)
        })
    }
}

impl Source for Lifted {
    fn beneath(&self) -> Option<&dyn Any> {
        Some(&self.flat)
    }

    fn patches(&self, cache: &Cache, chunks: &[Chunk]) -> Result<Vec<Patch>> {
        let epoch = cache.epoch();
        self.each(cache, (chunks, epoch), |flat, heights, sums| {
            let mut mesh = flat.mesh().try_clone()?;
            self.terrain.apply(&*self.flat.source, (&mut mesh, flat.center()), &heights, sums)?;
            flat.lifted(mesh, heights, epoch)
        })
    }

    fn mesh(
        &self,
        cache: &Cache,
        chunks: &[Chunk],
        origin: Chunk,
        progress: Progress,
    ) -> Result<Mesh> {
        /// The drafts of this many chunks are at hand at once.
        const BATCH: usize = 4096;
        let (layout, ground) = (&self.flat.layout, &*self.flat.source);
        let mut mesh = ground.mesh(cache, chunks, origin, progress)?;
        let (mut heights, mut sums) =
            (memory::zeroed(mesh.vertex_count())?, memory::zeroed(mesh.vertex_count())?);
        // A region has the corners of its chunks, one after another.
        let mut corners = mesh.corners().iter();
        for batch in chunks.chunks(BATCH) {
            let parts = self.each(cache, (batch, cache.epoch()), |flat, heights, sums| {
                Ok((Arc::clone(flat.mesh()), heights, sums))
            })?;
            for (part, part_heights, part_sums) in parts {
                for (&own, &vertex) in part.corners().iter().zip(&mut corners) {
                    heights[vertex as usize] = part_heights[own as usize];
                    sums[vertex as usize] = part_sums[own as usize];
                }
            }
        }
        let center = layout.place(origin, Chunk::ORIGIN);
        if layout.width().is_finite() {
            mesh.origin = Origin { at: center, chunk: Some(origin) };
        }
        self.terrain.apply(ground, (&mut mesh, center), &heights, sums)?;
        Ok(mesh)
    }

    fn least_cells(&self) -> u128 {
        self.flat.source.least_cells()
    }

    fn edge(&self) -> f64 {
        self.flat.source.edge()
    }

    fn heights(&self) -> [f64; 2] {
        let (own, [low, high]) = (self.flat.source.heights(), self.edited().bounds);
        // As a vertex's height is rounded.
        let [least, greatest] = [0, 1].map(|end| self.natural.bounds[end] + own[end] as f32);
        let sea = self.terrain.sea.unwrap_or(f32::NEG_INFINITY);
        [least.min(low), greatest.max(high)].map(|height| height.max(sea).into())
    }

    fn up(&self, point: DVec3) -> DVec3 {
        self.flat.source.up(point)
    }

    fn altitude(&self, point: DVec3) -> f64 {
        self.flat.source.altitude(point)
    }

    fn sea(&self) -> Option<f32> {
        self.terrain.sea
    }

    fn recipe(&self) -> Option<GridRecipe> {
        self.flat.source.recipe()
    }

    fn coordinates(&self) -> Option<&dyn Coordinates> {
        self.flat.source.coordinates()
    }
}
