//! One mesh of many chunks.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::cast_slice_mut;

use super::cells::{Cutter, Placed};
use super::field::{Wanted, halo_rings, relax};
use super::join::{Groups, Numbering, brought_groups, brought_points};
use super::lattice::{center_site, neighbor};
use super::pairs::{PairTable, Recipe};
use super::tiles::tiles;
use crate::base::gather::gather_with;
use crate::chunks::{Progress, count_ids};
use crate::memory::take;
use crate::mesh::Ids;
use crate::{CellId, Chunk, Csr, Mesh, NONE, Result, VertexId, memory, threads};

/// The fewest cells in a job of cutting, and the most jobs for each thread.
const JOB: usize = 1 << 11;
const JOBS_EACH: usize = 8;

/// Where a chunk stands in the mesh.
struct Place {
    /// Its first vertex, cell and link.
    first: [u32; 3],
    /// How many it has of each.
    counts: [u32; 3],
    brought: Groups,
    /// The place of each neighbor, or `NONE` if it is not in the mesh.
    around: [u32; 6],
}

enum Job<'a, 'b> {
    Relax(&'a mut [Wanted<'b>]),
    Cut(Range<usize>, Buffers<'a>),
}

/// One mesh of all `chunks`, in their order, with ids and adjacency.
pub fn region(
    recipe: &Recipe,
    chunks: &[Chunk],
    origin: Chunk,
    progress: Progress,
) -> Result<Mesh> {
    let options = &recipe.options;
    let table = PairTable::new(recipe, chunks, halo_rings(options.side, options.sweeps()), None)?;
    let (places, [vertices, cells, links]) = places(recipe, &table, chunks)?;

    let mut positions = memory::zeroed(vertices)?;
    let (mut vertex_ids, mut cell_ids) = (memory::zeroed(vertices)?, memory::zeroed(cells)?);
    let mut quads = Csr { offsets: memory::zeroed(cells + 1)?, items: memory::zeroed(4 * cells)? };
    let mut adjacency = Csr { offsets: memory::zeroed(cells + 1)?, items: memory::zeroed(links)? };
    memory::touch_pages([
        cast_slice_mut(&mut positions),
        cast_slice_mut(&mut vertex_ids),
        cast_slice_mut(&mut cell_ids),
        cast_slice_mut(&mut quads.offsets),
        cast_slice_mut(&mut quads.items),
        cast_slice_mut(&mut adjacency.offsets),
        cast_slice_mut(&mut adjacency.items),
    ])?;

    let mut rest = &mut positions[..];
    let wanted = places.iter().zip(chunks).enumerate().map(|(place, (it, &chunk))| {
        let (center, positions) =
            (center_site(chunk, origin, options.side), take(&mut rest, it.counts[0] as usize));
        Wanted { chunk, place, center, brought: it.brought, positions }
    });
    let mut wanted = memory::collect(wanted)?;

    let mut rest = Buffers {
        vertex_ids: &mut vertex_ids,
        cell_ids: &mut cell_ids,
        quads: quads.items.as_chunks_mut().0,
        quad_ends: &mut quads.offsets[1..],
        links: &mut adjacency.items,
        link_ends: &mut adjacency.offsets[1..],
    };
    let tiles = tiles(options, &mut wanted)?;
    let per_job = JOB
        .div_ceil(2 * recipe.template.triangle_count())
        .max(places.len() / (JOBS_EACH * tiles.len().max(1)));
    let cuts = (0..places.len()).step_by(per_job).map(|first| {
        let run = first..places.len().min(first + per_job);
        let (first, last) = (&places[run.start], &places[run.end - 1]);
        Job::Cut(run, rest.take([0, 1, 2].map(|k| last.first[k] + last.counts[k] - first.first[k])))
    });
    // The short jobs come last, so that threads finish together.
    let (jobs, done) = (tiles.into_iter().map(Job::Relax).chain(cuts), AtomicUsize::new(0));
    let work = |job| match job {
        Job::Cut(run, buffers) => cut(recipe, &table, (chunks, &places), run, buffers),
        Job::Relax(tile) => relax(recipe, &table, tile)
            .map(|()| progress(done.fetch_add(tile.len(), Relaxed) + tile.len(), chunks.len())),
    };
    match cells < 2 * JOB {
        true => { jobs }.try_for_each(work)?,
        false => threads::for_each(jobs, work)?,
    }
    let (ids, adjacency) = (Ids::new(cell_ids, vertex_ids), adjacency.into());
    recipe.torus.join(Mesh { ids, adjacency, ..Mesh::trusted(positions, quads) })
}

/// The place of each chunk, and the numbers of vertices, cells and links in all.
fn places(
    recipe: &Recipe,
    table: &PairTable,
    chunks: &[Chunk],
) -> Result<(Vec<Place>, [usize; 3])> {
    let place = |_: &mut (), (place, &chunk): (usize, &Chunk)| {
        let around: [u32; 6] = std::array::from_fn(|direction| {
            let other = table.place(neighbor(chunk, direction));
            other.filter(|&other| other < chunks.len()).map_or(NONE, |other| other as u32)
        });
        let (pairs, brought) =
            (table.at(place), brought_groups(around.map(|other| other < place as u32)));
        let open_sides = around.iter().filter(|&&other| other == NONE).count();
        let counts = [
            brought_points(&recipe.template, brought) + pairs.single_count(),
            pairs.cell_count(),
            4 * pairs.cell_count() - open_sides * 2 * recipe.options.side as usize,
        ];
        Ok(Place { first: [0; 3], counts: counts.map(|count| count as u32), brought, around })
    };
    let (mut places, mut total) =
        (gather_with(chunks.iter().enumerate(), 1024, || Ok(()), place)?, [0; 3]);
    for place in &mut places {
        place.first = total.map(|total| total as u32);
        total = [0, 1, 2].map(|k| total[k] + place.counts[k] as usize);
        Mesh::check_size(total[0], total[1], 0)?;
    }
    Ok((places, total))
}

/// Writes all but the positions of a run of chunks.
fn cut(
    Recipe { template, .. }: &Recipe,
    table: &PairTable,
    (chunks, places): (&[Chunk], &[Place]),
    run: Range<usize>,
    mut rest: Buffers,
) -> Result<()> {
    let (mut cutter, mut across) =
        (Cutter::new(template)?, memory::zeroed(template.corners.len())?);
    let placed = |place: usize| -> Placed { (table.at(place), places[place].first[1]) };
    let vertices = |place: &Place| (place.first[0], place.brought);
    for index in run {
        let (chunk, place) = (chunks[index], &places[index]);
        let (own, [_, first_cell, first_link]) = (rest.take(place.counts), place.first);
        let neighbors = place.around.map(|other| places.get(other as usize).map(vertices));
        let numbering = Numbering::new(template, vertices(place), neighbors);
        numbering.write_ids(template, chunk, own.vertex_ids);
        count_ids(chunk, 0, own.cell_ids);
        count_ends(4 * first_cell, own.quad_ends);
        let around = place.around.map(|other| (other != NONE).then(|| placed(other as usize)));
        let on_rim = place.around.contains(&NONE);
        let neighbors = if on_rim { &mut across } else { own.links.as_chunks_mut().0 };
        cutter.cut(template, placed(index), around, &numbering, own.quads, neighbors);
        match on_rim {
            true => drop_missing(&across, first_link, own.links, own.link_ends),
            false => count_ends(first_link, own.link_ends),
        }
    }
    Ok(())
}

/// The parts of a mesh's buffers that some chunks fill.
struct Buffers<'a> {
    vertex_ids: &'a mut [VertexId],
    cell_ids: &'a mut [CellId],
    quads: &'a mut [[u32; 4]],
    quad_ends: &'a mut [u32],
    links: &'a mut [u32],
    link_ends: &'a mut [u32],
}

impl Buffers<'_> {
    fn take(&mut self, counts: [u32; 3]) -> Self {
        let [vertices, cells, links] = counts.map(|count| count as usize);
        Self {
            vertex_ids: take(&mut self.vertex_ids, vertices),
            cell_ids: take(&mut self.cell_ids, cells),
            quads: take(&mut self.quads, cells),
            quad_ends: take(&mut self.quad_ends, cells),
            links: take(&mut self.links, links),
            link_ends: take(&mut self.link_ends, cells),
        }
    }
}

/// The ends of rows of four that follow `start`.
fn count_ends(start: u32, ends: &mut [u32]) {
    ends.iter_mut().zip(1..).for_each(|(end, row)| *end = start + 4 * row);
}

/// Copies the neighbors that are in the mesh to `links`, which follow `start`.
fn drop_missing(across: &[[u32; 4]], start: u32, links: &mut [u32], ends: &mut [u32]) {
    let mut count = 0;
    for (end, neighbors) in ends.iter_mut().zip(across) {
        for &neighbor in neighbors.iter().filter(|&&neighbor| neighbor != NONE) {
            links[count] = neighbor;
            count += 1;
        }
        *end = start + count as u32;
    }
}
