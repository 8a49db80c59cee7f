//! Making drafts and sewing them, a batch at a time and on all threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use arrayvec::ArrayVec;
use foldhash::HashMap;
use glam::{Vec3, Vec3Swizzles};

use super::draft::Draft;
use super::seams::Seams;
use crate::base::gather::gather;
use crate::chunks::{Cache, ChunkLattice, Layout, Progress, Torus, surround};
use crate::{Chunk, Error, Mesh, Result, memory};

/// Vertices count as one if they are this many edges apart on each axis.
const TOLERANCE: f32 = 1e-3;

/// A function from a chunk to its mesh.
pub type Maker = dyn Fn(Chunk) -> Result<Mesh> + Send + Sync;

#[derive(Clone)]
pub struct Sewing {
    pub lattice: ChunkLattice,
    pub torus: Torus,
    pub edge: f32,
    /// How far above or below 0 a vertex may be, in edges.
    pub relief: f32,
    pub make: Arc<Maker>,
}

impl Sewing {
    pub fn new(lattice: ChunkLattice, edge: f32, relief: f32, make: Arc<Maker>) -> Self {
        Self { lattice, torus: Torus::default(), edge, relief, make }
    }

    /// The chunk in each slot of a link: those round `chunk`, and then itself.
    pub fn slots(&self, chunk: Chunk) -> ArrayVec<Chunk, 9> {
        self.lattice.around(chunk).into_iter().chain([chunk]).collect()
    }

    /// The seams of each of `chunks`, from the cache or found now.
    pub fn sew(
        &self,
        cache: &Cache,
        chunks: &[Chunk],
        progress: Progress,
    ) -> Result<Vec<Arc<Seams>>> {
        let known =
            memory::collect(chunks.iter().map(|&chunk| (chunk, cache.get::<Seams>(chunk))))?;
        let mut unsewn = memory::with_capacity(chunks.len())?;
        unsewn.extend(known.iter().filter(|(_, seams)| seams.is_none()).map(|&(chunk, _)| chunk));
        let (needed, places): (_, HashMap<_, _>) = surround(&self.lattice, &unsewn, 1)?;
        let (done, cells) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let drafts = gather(&needed, 2, |&chunk| {
            let draft = match cache.get::<Draft>(chunk) {
                Some(draft) => draft,
                None => {
                    let draft = self.draft(chunk)?;
                    cache.expect(draft.mesh.cell_count());
                    cache.keep(chunk, draft)
                }
            };
            let count = draft.mesh.cell_count();
            Mesh::check_size(0, cells.fetch_add(count, Relaxed) + count, 0)?;
            progress(done.fetch_add(1, Relaxed) + 1, needed.len());
            Ok(draft)
        })?;
        gather(&known, 4, |(chunk, seams)| match seams {
            Some(seams) => Ok(Arc::clone(seams)),
            None => Ok(cache.keep(*chunk, self.seams(*chunk, |at| &drafts[places[&at] as usize])?)),
        })
    }

    /// The seams of every chunk, where each is like chunk (0, 0).
    pub fn sew_to_itself(&self) -> Result<Seams> {
        let draft = Arc::new(self.draft(Chunk::ORIGIN)?);
        self.seams(Chunk::ORIGIN, |_| &draft)
    }

    fn draft(&self, chunk: Chunk) -> Result<Draft> {
        let (tolerance, relief) = (TOLERANCE * self.edge, self.relief * self.edge);
        let checked = |mesh: Mesh| {
            let draft = Draft::new(&mesh, tolerance)?;
            let reach = self.lattice.reach();
            let is_near = |at: Vec3| f64::from(at.xy().length() - tolerance) <= reach;
            let is_low = |at: Vec3| at.z.abs() <= relief + tolerance;
            if draft.mesh.positions.iter().all(|&at| is_near(at) && is_low(at)) {
                return Ok(draft);
            }
            // A vertex that no cell uses may lie anywhere.
            for &vertex in draft.mesh.corners() {
                let at = draft.mesh.positions[vertex as usize];
                ensure!(
                    is_near(at),
                    "a vertex is at {at}, far outside the chunk; the mesh must fill its chunk, round the origin"
                );
                ensure!(
                    is_low(at),
                    "a vertex is at {at}, and rays look only {relief} above and below 0; raise the grid's relief"
                );
            }
            Ok(draft)
        };
        (self.make)(self.torus.home(chunk))
            .and_then(checked)
            .map_err(|error| error.about(format_args!("chunk {chunk}")))
    }

    fn seams<'a>(&self, chunk: Chunk, draft: impl Fn(Chunk) -> &'a Arc<Draft>) -> Result<Seams> {
        let neighbor = |other| (&**draft(other), self.lattice.offset(other, chunk).as_vec3());
        let neighbors: ArrayVec<_, 8> =
            self.lattice.around(chunk).into_iter().map(neighbor).collect();
        let unshared = |ends| self.unshared(chunk, ends);
        Seams::new(Arc::clone(draft(chunk)), &neighbors, 2.0 * TOLERANCE * self.edge, unshared)
    }

    /// Names the chunk that lies just beyond an edge that no neighbor shares.
    fn unshared(&self, chunk: Chunk, [from, to]: [Vec3; 2]) -> Error {
        let beyond = from.midpoint(to).xy() - (to - from).xy().perp() * 0.05;
        match self.lattice.locate(beyond.as_dvec2()) {
            Ok((step, _)) if step != Chunk::ORIGIN => invalid!(
                "chunks {chunk} and {} do not meet at the first's edge from {from} to {to}; give both \
                 the same vertices along their border",
                Chunk::new(chunk.q + step.q, chunk.r + step.r)
            ),
            _ => invalid!(
                "chunk {chunk}: the edge from {from} to {to} is open, and no neighbor shares it; the \
                 mesh must fill its chunk, round the origin"
            ),
        }
    }
}
