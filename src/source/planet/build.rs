//! Patches and regions of a planet.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use glam::{DVec3, Vec3};

use super::draft::{ON_RIM, Recipe};
use super::seams::{Drafts, Numbering};
use super::tile::Tile;
use crate::chunks::{Cache, Link, Patch, Progress, count_ids};
use crate::mesh::Ids;
use crate::mesh::relax::check_work;
use crate::source::organic::halo_rings;
use crate::{CellId, Chunk, Csr, Mesh, Result, VertexId, memory, threads};

/// The most cells in a tile, and the fewest that are worth a halo of their own to use a thread.
const TILE_CELLS: [usize; 2] = [20_000, 120_000];

/// A request for some chunks, none of them twice.
pub struct Build<'a> {
    recipe: &'a Recipe,
    chunks: &'a [Chunk],
    drafts: Drafts,
}

/// A chunk's center, its place among the drafts, and what is to be written for it.
type Job<T> = (DVec3, u32, T);

/// The parts of a mesh's buffers that one chunk fills.
struct Part<'a> {
    positions: &'a mut [Vec3],
    vertex_ids: &'a mut [VertexId],
    cell_ids: &'a mut [CellId],
    quads: &'a mut [[u32; 4]],
    links: &'a mut [u32],
    link_ends: &'a mut [u32],
}

impl<'a> Build<'a> {
    /// Ids and links need a ring of neighbors even with no sweeps.
    pub fn new(recipe: &'a Recipe, chunks: &'a [Chunk], cache: Option<&Cache>) -> Result<Self> {
        let options = &recipe.options;
        check_work(chunks.len() * options.least_cells() as usize, options.sweeps())?;
        let rings = halo_rings(options.side, options.sweeps()).max(1);
        Ok(Self { recipe, chunks, drafts: Drafts::new(recipe, chunks, rings, cache)? })
    }

    /// A patch for each chunk.
    pub fn patches(&self) -> Result<Vec<Patch>> {
        let mut made = memory::collect(self.chunks.iter().map(|_| None))?;
        self.relax(made.iter_mut(), &|_, _| (), |tile, index, (center, place, slot)| {
            let (place, points) =
                (*place as usize, tile.positions(self.recipe, &self.drafts, index)?);
            let positions = memory::collect(points.map(|point| (point - *center).as_vec3()))?;
            self.patch(place, *center, positions).map(|patch| {
                **slot = Some(patch.on_sphere(self.recipe.globe.frame(self.chunks[place])))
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
            firsts[place + 1] = [cells + own, links + 4 * own - open * self.recipe.side_length()];
        }
        numbering.number(drafts, 0..count, within)?;
        let (vertices, [cells, links]) = (numbering.brought_by(count), firsts[count]);
        Mesh::check_size(vertices, cells, 0)?;

        let (mut positions, mut vertex_ids) =
            (memory::zeroed(vertices)?, memory::zeroed(vertices)?);
        let (mut cell_ids, mut quads) = (memory::zeroed(cells)?, memory::zeroed(cells)?);
        let mut adjacency =
            Csr { offsets: memory::zeroed(cells + 1)?, items: memory::zeroed(links)? };
        let mut rest = Part {
            positions: &mut positions,
            vertex_ids: &mut vertex_ids,
            cell_ids: &mut cell_ids,
            quads: &mut quads,
            links: &mut adjacency.items,
            link_ends: &mut adjacency.offsets[1..],
        };
        let parts = (0..count).map(|place| {
            let brought = numbering.brought_by(place + 1) - numbering.brought_by(place);
            rest.take(brought, [0, 1].map(|k| firsts[place + 1][k] - firsts[place][k]))
        });
        self.relax(parts, progress, |tile, index, (_, place, part)| {
            let (place, mut numbers) = (*place as usize, Vec::new());
            let (draft, first) = (&drafts.all[place], numbering.brought_by(place));
            let mut ids = memory::zeroed(draft.points.len())?;
            drafts.vertex_ids(place, &mut ids);
            numbering.numbers(place, draft, &mut numbers)?;
            let points = tile.positions(self.recipe, drafts, index)?;
            for ((point, id), &number) in points.zip(ids).zip(&numbers) {
                if let Some(at) = (number as usize).checked_sub(first) {
                    (part.positions[at], part.vertex_ids[at]) = ((point - origin).as_vec3(), id);
                }
            }
            count_ids(draft.chunk, 0, part.cell_ids);
            for (quad, own) in part.quads.iter_mut().zip(&draft.quads) {
                *quad = own.map(|vertex| numbers[vertex as usize]);
            }
            self.write_links(place, &firsts, part);
            Ok(())
        })?;
        let mesh = Mesh::trusted(positions, Csr::uniform(4, quads.into_flattened())?);
        Ok(Mesh { ids: Ids::new(cell_ids, vertex_ids), adjacency: adjacency.into(), ..mesh })
    }

    /// Writes the neighbors of a chunk's cells that are in the mesh.
    fn write_links(&self, place: usize, firsts: &[[usize; 2]], part: &mut Part) {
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

    /// Relaxes the chunks tile by tile, and calls `finish` with each one's tile, its index there, and
    /// its item of `outputs`.
    fn relax<T: Send>(
        &self,
        outputs: impl ExactSizeIterator<Item = T>,
        progress: Progress,
        finish: impl Fn(&mut Tile, usize, &mut Job<T>) -> Result<()> + Sync,
    ) -> Result<()> {
        let job =
            |(place, output)| (self.recipe.globe.center(self.chunks[place]), place as u32, output);
        let (mut jobs, done) =
            (memory::collect(outputs.enumerate().map(job))?, AtomicUsize::new(0));
        // With fewer than seven chunks, a tile would be nearly all halo.
        let [least, most] =
            TILE_CELLS.map(|cells| (cells / self.recipe.options.least_cells() as usize).max(7));
        let shared = if jobs.len() > least { jobs.len().div_ceil(threads::count()) } else { least };
        let (count, mut tiles) = (jobs.len().div_ceil(shared.clamp(least, most)), Vec::new());
        split(&mut jobs, count, &mut tiles)?;
        threads::for_each_with(
            tiles.into_iter(),
            || Ok(Tile::default()),
            |tile, jobs| {
                tile.relax(self.recipe, &self.drafts, jobs.iter().map(|job| job.1))?;
                jobs.iter_mut()
                    .enumerate()
                    .try_for_each(|(index, job)| finish(tile, index, job))?;
                progress(done.fetch_add(jobs.len(), Relaxed) + jobs.len(), self.chunks.len());
                Ok(())
            },
        )
    }
}

/// Cuts `jobs` across their longest extent, again and again, into `count` compact tiles.
fn split<'a, T>(
    jobs: &'a mut [Job<T>],
    count: usize,
    tiles: &mut Vec<&'a mut [Job<T>]>,
) -> Result<()> {
    if count <= 1 {
        return memory::push(tiles, jobs);
    }
    let ends = (DVec3::INFINITY, DVec3::NEG_INFINITY);
    let (low, high) = jobs.iter().fold(ends, |(low, high), job| (low.min(job.0), high.max(job.0)));
    let (axis, middle) = ((high - low).max_position(), jobs.len() / count * (count / 2));
    jobs.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (first, second) = jobs.split_at_mut(middle);
    split(first, count / 2, tiles)?;
    split(second, count - count / 2, tiles)
}

impl Part<'_> {
    fn take(&mut self, vertices: usize, [cells, links]: [usize; 2]) -> Self {
        fn take<'a, T>(rest: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            rest.split_off_mut(..count).expect("the buffer was sized for every chunk")
        }
        Self {
            positions: take(&mut self.positions, vertices),
            vertex_ids: take(&mut self.vertex_ids, vertices),
            cell_ids: take(&mut self.cell_ids, cells),
            quads: take(&mut self.quads, cells),
            links: take(&mut self.links, links),
            link_ends: take(&mut self.link_ends, cells),
        }
    }
}
