//! Patches and regions of a planet.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use glam::{DVec3, Vec3};

use super::draft::{ON_RIM, PlanetSource};
use super::parcel::Parcel;
use super::seams::{Drafts, Numbering};
use crate::chunks::{Cache, Link, Patch, Progress, count_ids};
use crate::mesh::relax::check_work;
use crate::source::organic::halo_rings;
use crate::source::parcels::{parcel_count, parcels};
use crate::source::quads::{Quads, Share, count_ends};
use crate::{Chunk, Csr, Mesh, Result, memory, threads};

/// The fewest cells that are worth a halo of their own to use a thread, and the most in a parcel.
const PARCEL_CELLS: [usize; 2] = [10_000, 120_000];

/// A request for some chunks, none of them twice.
pub struct Build<'a> {
    source: &'a PlanetSource,
    chunks: &'a [Chunk],
    drafts: Drafts,
}

/// A chunk's center, its place among the drafts, and what is to be written for it.
type Job<T> = (DVec3, u32, T);

impl<'a> Build<'a> {
    /// Ids and links need a ring of neighbors even with no sweeps.
    pub fn new(
        source: &'a PlanetSource,
        chunks: &'a [Chunk],
        cache: Option<&Cache>,
    ) -> Result<Self> {
        let options = &source.options;
        check_work(chunks.len() * options.least_cells() as usize, options.sweeps())?;
        let rings = halo_rings(options.side, options.sweeps()).max(1);
        Ok(Self { source, chunks, drafts: Drafts::new(source, chunks, rings, cache)? })
    }

    /// A patch for each chunk.
    pub fn patches(&self) -> Result<Vec<Patch>> {
        let mut made = memory::collect(self.chunks.iter().map(|_| None))?;
        self.relax(made.iter_mut(), &|_, _| (), |parcel, index, (center, place, slot)| {
            let (place, points) =
                (*place as usize, parcel.positions(self.source, &self.drafts, index)?);
            let positions = memory::collect(points.map(|point| (point - *center).as_vec3()))?;
            self.patch(place, *center, positions).map(|patch| {
                **slot = Some(patch.on_sphere(self.source.globe.frame(self.chunks[place])))
            })
        })?;
        memory::collect(made.into_iter().map(|patch| patch.expect("every job has run")))
    }

    fn patch(&self, place: usize, center: DVec3, positions: Vec<Vec3>) -> Result<Patch> {
        let draft = &self.drafts.all[place];
        let link = |entry: u32, side: u32| {
            let (slot, cell) = match entry & ON_RIM {
                0 => (draft.around.len(), entry),
                _ => self.drafts.over_rim(place, entry),
            };
            Link::new(slot, cell, 3 - side)
        };
        let links = draft.across.iter().map(|all| [0, 1, 2, 3].map(|k| link(all[k], k as u32)));
        let mut ids = memory::zeroed(positions.len())?;
        self.drafts.vertex_ids(place, &mut ids);
        let mesh =
            Mesh::trusted(positions, Csr::uniform(4, memory::copy(draft.quads.as_flattened())?)?);
        let slots = draft.around.iter().copied().chain([draft.chunk]).collect();
        Patch::new(
            (draft.chunk, center),
            mesh,
            ids,
            slots,
            memory::collect(links)?.into_flattened(),
        )
    }

    /// One mesh of all the chunks, in their order, with ids and adjacency, counted from `origin`.
    pub fn mesh(&self, origin: DVec3, progress: Progress) -> Result<Mesh> {
        let (drafts, count, mut numbering) =
            (&self.drafts, self.chunks.len(), Numbering::default());
        let within = |place: u32| Some(place as usize).filter(|&place| place < count);
        // The cells and the links before each chunk, and in all.
        let mut firsts = memory::filled(count + 1, [0; 2])?;
        for place in 0..count {
            let open =
                drafts.sides(place).iter().filter(|side| within(side.place).is_none()).count();
            let ([cells, links], own) = (firsts[place], drafts.all[place].quads.len());
            firsts[place + 1] = [cells + own, links + 4 * own - open * self.source.side_length()];
        }
        numbering.number(drafts, 0..count, within)?;
        let (vertices, [cells, links]) = (numbering.brought_by(count), firsts[count]);
        Mesh::check_size(vertices, cells, 0)?;

        let mut quads = Quads::new([vertices, cells, links])?;
        let (mut positions, mut rest) = quads.buffers();
        let parts = (0..count).map(|place| {
            let brought = numbering.brought_by(place + 1) - numbering.brought_by(place);
            let [cells, links] = [0, 1].map(|k| firsts[place + 1][k] - firsts[place][k]);
            (memory::take(&mut positions, brought), rest.take([brought, cells, links]))
        });
        self.relax(parts, progress, |parcel, index, (_, place, (positions, part))| {
            let (place, mut numbers) = (*place as usize, Vec::new());
            let (draft, first) = (&drafts.all[place], numbering.brought_by(place));
            let mut ids = memory::zeroed(draft.points.len())?;
            drafts.vertex_ids(place, &mut ids);
            numbering.numbers(place, draft, &mut numbers)?;
            let points = parcel.positions(self.source, drafts, index)?;
            for ((point, id), &number) in points.zip(ids).zip(&numbers) {
                if let Some(at) = (number as usize).checked_sub(first) {
                    (positions[at], part.vertex_ids[at]) = ((point - origin).as_vec3(), id);
                }
            }
            count_ids(draft.chunk, 0, part.cell_ids);
            count_ends(4 * firsts[place][0], part.quad_ends);
            for (quad, own) in part.quads.iter_mut().zip(&draft.quads) {
                *quad = own.map(|vertex| numbers[vertex as usize]);
            }
            self.write_links(place, &firsts, part);
            Ok(())
        })?;
        Ok(quads.finish())
    }

    /// Writes the neighbors of a chunk's cells that are in the mesh.
    fn write_links(&self, place: usize, firsts: &[[usize; 2]], part: &mut Share) {
        let (drafts, mut count) = (&self.drafts, 0);
        for (end, across) in part.link_ends.iter_mut().zip(&drafts.all[place].across) {
            for &entry in across {
                let (mut other, mut cell) = (place, entry);
                if entry & ON_RIM != 0 {
                    let (side, there) = drafts.over_rim(place, entry);
                    (other, cell) = (drafts.sides(place)[side].place as usize, there);
                }
                if other < self.chunks.len() {
                    part.links[count] = firsts[other][0] as u32 + cell;
                    count += 1;
                }
            }
            *end = (firsts[place][1] + count) as u32;
        }
    }

    /// Relaxes the chunks parcel by parcel, and calls `finish` with each one's parcel, its index there, and
    /// its item of `outputs`.
    fn relax<T: Send>(
        &self,
        outputs: impl ExactSizeIterator<Item = T>,
        progress: Progress,
        finish: impl Fn(&mut Parcel, usize, &mut Job<T>) -> Result<()> + Sync,
    ) -> Result<()> {
        let job =
            |(place, output)| (self.source.globe.center(self.chunks[place]), place as u32, output);
        let (mut jobs, done) =
            (memory::collect(outputs.enumerate().map(job))?, AtomicUsize::new(0));
        // With fewer than seven chunks, a parcel would be nearly all halo.
        let [least, most] =
            PARCEL_CELLS.map(|cells| (cells / self.source.options.least_cells() as usize).max(7));
        let count = parcel_count(jobs.len(), least, most);
        let parcels = parcels(&mut jobs, count, |job| job.0, |_, _| None)?;
        threads::for_each_with(
            parcels.into_iter(),
            || Ok(Parcel::default()),
            |parcel, jobs| {
                parcel.relax(self.source, &self.drafts, jobs.iter().map(|job| job.1))?;
                jobs.iter_mut()
                    .enumerate()
                    .try_for_each(|(index, job)| finish(parcel, index, job))?;
                progress(done.fetch_add(jobs.len(), Relaxed) + jobs.len(), self.chunks.len());
                Ok(())
            },
        )
    }
}
