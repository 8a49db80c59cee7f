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
    /// The vertices that this step of the walk goes on from, and those that it has reached.
    front: Vec<u32>,
    reached: Vec<u32>,
}

/// The wanted chunks, then as much of those round them as the sweeps can reach.
struct Quilt<'a> {
    sewing: &'a Sewing,
    smoothing: Smoothing,
    seams_of: &'a dyn Fn(Chunk) -> Result<Arc<Seams>>,
    parts: Vec<Part>,
    places: HashMap<Chunk, u32>,
    wanted: usize,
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
        let (parts, places) = Default::default();
        let mut quilt = Self {
            sewing,
            smoothing,
            seams_of,
            parts,
            places,
            wanted: chunks.len(),
            vertex_count: 0,
            cell_count: 0,
        };
        chunks.iter().try_for_each(|&chunk| quilt.part(chunk).map(drop))?;
        for place in 0..chunks.len() {
            let part = &mut quilt.parts[place];
            part.taken.fill(true);
            for number in part.numbers.iter_mut().filter(|number| **number == NONE) {
                *number = quilt.vertex_count;
                quilt.vertex_count += 1;
            }
            let seams = Arc::clone(&part.seams);
            quilt.share(place, &seams, seams.draft.rim.iter().map(|&(_, vertex)| vertex))?;
        }
        let mut scratch = Default::default();
        for _ in 0..smoothing.sweeps {
            let halo = chunks.len()..quilt.parts.len();
            for part in &mut quilt.parts[halo.clone()] {
                std::mem::swap(&mut part.front, &mut part.reached);
                part.reached.clear();
            }
            halo.into_iter().try_for_each(|place| quilt.step(place, &mut scratch))?;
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
        // The walk never goes on from a wanted chunk, which is taken whole.
        let room = if (place as usize) < self.wanted { 0 } else { mesh.vertex_count() };
        let (front, reached) = (memory::with_capacity(room)?, memory::with_capacity(room)?);
        memory::reserve_table(&mut self.places, 1)?;
        self.places.insert(chunk, place);
        memory::push(
            &mut self.parts,
            Part { chunk, seams, around: [NONE; 8], numbers, taken, front, reached },
        )?;
        Ok(place)
    }

    /// Gives the numbers of some of a part's vertices to their copies in other parts, which have then
    /// reached them too.
    fn share(
        &mut self,
        place: usize,
        seams: &Seams,
        vertices: impl Iterator<Item = u32>,
    ) -> Result<()> {
        for vertex in vertices {
            let number = self.parts[place].numbers[vertex as usize];
            for twin in seams.twins(vertex) {
                if self.parts[place].around[twin.slot] == NONE {
                    let chunk = self.sewing.slots(self.parts[place].chunk)[twin.slot];
                    self.parts[place].around[twin.slot] = self.part(chunk)?;
                }
                let other = self.parts[place].around[twin.slot] as usize;
                let Part { chunk, numbers, reached, .. } = &mut self.parts[other];
                let there = numbers.get_mut(twin.vertex as usize).ok_or_else(|| {
                    invalid!("chunk {chunk} has changed; a chunk's function must give the same mesh each time")
                })?;
                if std::mem::replace(there, number) == NONE && other >= self.wanted {
                    memory::push(reached, twin.vertex)?;
                }
            }
        }
        Ok(())
    }

    /// Takes the cells round a part's front, and numbers their new vertices.
    ///
    /// About half of what it meets is new, which no processor can guess. So each thing is written at the
    /// end of its list, and the list grows by one or by none.
    fn step(&mut self, place: usize, [cells, vertices]: &mut [Vec<u32>; 2]) -> Result<()> {
        let Part { seams, numbers, taken, front, reached, .. } = &mut self.parts[place];
        if front.is_empty() {
            return Ok(());
        }
        memory::resize(cells, cells.len().max(taken.len() + 1), 0)?;
        memory::resize(vertices, vertices.len().max(numbers.len() + 1), 0)?;
        let (seams, mut new_cells, mut new) = (Arc::clone(seams), 0, 0);
        for &vertex in &*front {
            for &cell in seams.vertex_cells.of(vertex) {
                cells[new_cells] = cell;
                new_cells += usize::from(!std::mem::replace(&mut taken[cell as usize], true));
            }
        }
        for &cell in &cells[..new_cells] {
            for &vertex in seams.draft.mesh.cells.of(cell) {
                let number = &mut numbers[vertex as usize];
                let is_new = *number == NONE;
                (vertices[new], *number) = (vertex, (*number).min(self.vertex_count + new as u32));
                new += usize::from(is_new);
            }
        }
        self.vertex_count += new as u32;
        memory::reserve(reached, new)?;
        reached.extend(&vertices[..new]);
        self.share(place, &seams, vertices[..new].iter().copied())
    }

    /// Relaxes the taken cells. They are listed in the order of their ids, so that a vertex sums its
    /// pulls in the same order in every region. The square rule moves quads only, and other cells
    /// keep their shape.
    fn sweep(&self) -> Result<Vec<Vec2>> {
        let Smoothing { relaxation, sweeps, side } = self.smoothing;
        let (mut parts, edge) = (memory::collect(self.parts.iter())?, self.sewing.edge);
        parts.sort_unstable_by_key(|part| (part.chunk.r, part.chunk.q));
        let corners = parts.iter().map(|part| part.seams.links.len()).sum();
        Mesh::check_size(self.vertex_count as usize, self.cell_count, corners)?;
        let (mut cells, mut rest) =
            (Csr::with_capacity(self.cell_count, corners)?, memory::with_capacity(corners)?);
        let mut pinned = memory::zeroed(self.vertex_count as usize)?;
        for part in parts {
            let Mesh { cells: Csr { offsets, items }, positions, .. } = &part.seams.draft.mesh;
            let number = |&vertex: &u32| part.numbers[vertex as usize];
            // The cells from `first` on are copied together, once one is met that is left out.
            let mut first = 0;
            for cell in 0..offsets.len() {
                if part.taken.get(cell) == Some(&true) {
                    let vertices = &items[offsets[cell] as usize..offsets[cell + 1] as usize];
                    if relaxation != Relaxation::Square || vertices.len() == 4 {
                        continue;
                    }
                    vertices.iter().for_each(|vertex| pinned[number(vertex) as usize] = true);
                }
                if first < cell {
                    let (start, before) = (offsets[first], cells.items.len() as u32);
                    let vertices = &items[start as usize..offsets[cell] as usize];
                    cells
                        .offsets
                        .extend(offsets[first + 1..=cell].iter().map(|end| end - start + before));
                    cells.items.extend(vertices.iter().map(number));
                    rest.extend(
                        vertices.iter().map(|&at| positions[at as usize].truncate() / edge),
                    );
                }
                first = cell + 1;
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
