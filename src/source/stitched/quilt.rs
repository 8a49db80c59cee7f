//! Relaxing sewn chunks with exact seams.
//!
//! Nothing is known about the size of their cells, so the halo is found by walking: one step from
//! cell to cell for each sweep, sewing chunks as they are reached.

use std::sync::Arc;

use foldhash::HashMap;
use glam::Vec2;

use super::output::Finished;
use super::seams::Seams;
use super::sewing::Sewing;
use crate::base::gather::gather;
use crate::chunks::{Cache, Layout, Progress, surround};
use crate::mesh::relax::{Network, check_work};
use crate::mesh::{Relaxation, match_edges};
use crate::source::parcels::{parcel_count, parcels};
use crate::{Chunk, Csr, Mesh, NONE, Result, memory};

/// The fewest cells that are worth a halo of their own to use a thread, and the most in a parcel.
const PARCEL_CELLS: [usize; 2] = [1 << 13, 1 << 16];

/// How chunks are relaxed. Only X and Y move.
#[derive(Clone, Copy)]
pub struct Smoothing {
    pub relaxation: Relaxation,
    pub sweeps: u32,
    /// The side of the square that quads are pulled toward, in edges.
    pub side: f32,
}

impl Smoothing {
    pub fn relax(
        self,
        sewing: &Sewing,
        cache: &Cache,
        chunks: &[Chunk],
        progress: Progress,
    ) -> Result<Vec<Finished>> {
        let (near, places) = surround(&sewing.lattice, chunks, 1)?;
        let sewn = sewing.sew(cache, &near, progress)?;
        let seams_of = |chunk: Chunk| match places.get(&chunk) {
            Some(&place) => Ok(Arc::clone(&sewn[place as usize])),
            None => sewing.sew(cache, &[chunk], &|_, _| ()).map(|mut one| one.remove(0)),
        };
        let cells: usize = sewn.iter().map(|seams| seams.draft.mesh.cell_count()).sum();
        check_work(cells, self.sweeps)?;
        let [least, most] = PARCEL_CELLS.map(|size| size * sewn.len() / cells.max(1));
        let (count, mut sorted) = (parcel_count(chunks.len(), least, most), memory::copy(chunks)?);
        let center = |&chunk: &Chunk| sewing.lattice.offset(chunk, Chunk::ORIGIN);
        let parcels = parcels(&mut sorted, count, center, |_, _| None)?;
        let relaxed =
            gather(&parcels, 1, |parcel| Quilt::relaxed(sewing, self, &seams_of, parcel))?;
        let mut finished = memory::with_capacity(chunks.len())?;
        finished.extend(relaxed.into_iter().flatten());
        finished.sort_unstable_by_key(|part| places[&part.chunk]);
        Ok(finished)
    }
}

struct Part {
    chunk: Chunk,
    seams: Arc<Seams>,
    /// The place of the chunk in each slot, once it is needed.
    around: [u32; 8],
    /// For each of its vertices, its number in the quilt, or `NONE` if it was not reached.
    numbers: Vec<u32>,
    /// For each of its cells, whether it is relaxed.
    taken: Vec<bool>,
}

/// The wanted chunks, then as much of those round them as the sweeps can reach.
struct Quilt<'a> {
    sewing: &'a Sewing,
    smoothing: Smoothing,
    seams_of: &'a dyn Fn(Chunk) -> Result<Arc<Seams>>,
    parts: Vec<Part>,
    places: HashMap<Chunk, u32>,
    /// The vertices that the last step reached: for each a part that has it, and its index there.
    reached: Vec<(usize, u32)>,
    vertex_count: u32,
    cell_count: usize,
}

impl<'a> Quilt<'a> {
    fn relaxed(
        sewing: &'a Sewing,
        smoothing: Smoothing,
        seams_of: &'a dyn Fn(Chunk) -> Result<Arc<Seams>>,
        chunks: &[Chunk],
    ) -> Result<Vec<Finished>> {
        let (parts, places, reached) = Default::default();
        let mut quilt = Self {
            sewing,
            smoothing,
            seams_of,
            parts,
            places,
            reached,
            vertex_count: 0,
            cell_count: 0,
        };
        chunks.iter().try_for_each(|&chunk| quilt.part(chunk).map(drop))?;
        // Only a vertex on a rim can have cells that are not taken yet.
        let mut front = Vec::new();
        for place in 0..chunks.len() {
            let part = &mut quilt.parts[place];
            part.taken.fill(true);
            let seams = Arc::clone(&part.seams);
            for &(_, vertex) in &seams.draft.rim {
                quilt.reach(place, vertex)?;
            }
            for number in quilt.parts[place].numbers.iter_mut().filter(|number| **number == NONE) {
                *number = quilt.vertex_count;
                quilt.vertex_count += 1;
            }
        }
        for _ in 0..smoothing.sweeps {
            front.clear();
            std::mem::swap(&mut front, &mut quilt.reached);
            front.iter().try_for_each(|&(place, vertex)| quilt.take_cells_at(place, vertex))?;
        }
        let (moves, mut finished) = (quilt.sweep()?, memory::with_capacity(chunks.len())?);
        for Part { chunk, seams, numbers, .. } in quilt.parts.drain(..chunks.len()) {
            let moves: Vec<Vec2> = memory::collect(numbers.iter().map(|&at| moves[at as usize]))?;
            finished.push(Finished { chunk, seams, moves });
        }
        Ok(finished)
    }

    /// The place of a chunk, which is added if it is new.
    fn part(&mut self, chunk: Chunk) -> Result<u32> {
        if let Some(&place) = self.places.get(&chunk) {
            return Ok(place);
        }
        let (seams, place) = ((self.seams_of)(chunk)?, self.parts.len() as u32);
        let mesh = &seams.draft.mesh;
        self.cell_count += mesh.cell_count();
        Mesh::check_size(0, self.cell_count, 0)?;
        check_work(self.cell_count, self.smoothing.sweeps)?;
        let (numbers, taken) =
            (memory::filled(mesh.vertex_count(), NONE)?, memory::zeroed(mesh.cell_count())?);
        memory::reserve_table(&mut self.places, 1)?;
        self.places.insert(chunk, place);
        memory::push(&mut self.parts, Part { chunk, seams, around: [NONE; 8], numbers, taken })?;
        Ok(place)
    }

    /// Calls `visit` with the part and the index of each other copy of a vertex.
    #[inline]
    fn each_twin(
        &mut self,
        place: usize,
        vertex: u32,
        mut visit: impl FnMut(&mut Self, usize, u32) -> Result<()>,
    ) -> Result<()> {
        for nth in 0.. {
            let Some(twin) = self.parts[place].seams.twins(vertex).nth(nth) else { break };
            if self.parts[place].around[twin.slot] == NONE {
                let chunk = self.sewing.slots(self.parts[place].chunk)[twin.slot];
                self.parts[place].around[twin.slot] = self.part(chunk)?;
            }
            let other = self.parts[place].around[twin.slot] as usize;
            ensure!(
                (twin.vertex as usize) < self.parts[other].numbers.len(),
                "chunk {} has changed; a chunk's function must give the same mesh each time",
                self.parts[other].chunk
            );
            visit(self, other, twin.vertex)?;
        }
        Ok(())
    }

    /// Numbers a vertex, if it is new.
    #[inline]
    fn reach(&mut self, place: usize, vertex: u32) -> Result<()> {
        if self.parts[place].numbers[vertex as usize] != NONE {
            return Ok(());
        }
        let number = self.vertex_count;
        self.vertex_count += 1;
        self.parts[place].numbers[vertex as usize] = number;
        memory::push(&mut self.reached, (place, vertex))?;
        self.each_twin(place, vertex, |quilt, place, vertex| {
            quilt.parts[place].numbers[vertex as usize] = number;
            Ok(())
        })
    }

    fn take_cells_at(&mut self, place: usize, vertex: u32) -> Result<()> {
        let take = |quilt: &mut Self, place: usize, vertex: u32| {
            for at in quilt.parts[place].seams.vertex_cells.range(vertex) {
                let part = &mut quilt.parts[place];
                let cell = part.seams.vertex_cells.items[at];
                if !std::mem::replace(&mut part.taken[cell as usize], true) {
                    for corner in part.seams.draft.mesh.cells.range(cell) {
                        quilt
                            .reach(place, quilt.parts[place].seams.draft.mesh.corners()[corner])?;
                    }
                }
            }
            Ok(())
        };
        take(self, place, vertex)?;
        self.each_twin(place, vertex, take)
    }

    /// Relaxes the taken cells. They are listed in the order of their ids, so that a vertex sums its
    /// pulls in the same order in every region. The square rule moves quads only, and other cells
    /// keep their shape.
    fn sweep(&self) -> Result<Vec<Vec2>> {
        let Smoothing { relaxation, sweeps, side } = self.smoothing;
        let mut parts = memory::collect(self.parts.iter())?;
        parts.sort_unstable_by_key(|part| (part.chunk.r, part.chunk.q));
        let corners = parts.iter().map(|part| part.seams.links.len()).sum();
        Mesh::check_size(self.vertex_count as usize, self.cell_count, corners)?;
        let (mut cells, mut rest) =
            (Csr::with_capacity(self.cell_count, corners)?, memory::with_capacity(corners)?);
        let mut pinned = memory::zeroed(self.vertex_count as usize)?;
        for part in parts {
            let mesh = &part.seams.draft.mesh;
            for (vertices, _) in mesh.cells.iter().zip(&part.taken).filter(|(_, taken)| **taken) {
                let numbers = vertices.iter().map(|&vertex| part.numbers[vertex as usize]);
                if relaxation == Relaxation::Square && vertices.len() != 4 {
                    numbers.for_each(|number| pinned[number as usize] = true);
                    continue;
                }
                cells.items.extend(numbers);
                rest.extend(
                    vertices
                        .iter()
                        .map(|&at| mesh.positions[at as usize].truncate() / self.sewing.edge),
                );
                cells.end_row()?;
            }
        }
        let network = Network {
            cells: &cells,
            pinned: &pinned,
            rest: |from: usize, to: usize| rest[to] - rest[from],
        };
        match relaxation {
            Relaxation::Square => network.square(side, sweeps),
            _ => network.laplacian(&match_edges(&cells, pinned.len())?, sweeps),
        }
    }
}
