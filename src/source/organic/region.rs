//! One mesh of many chunks.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::cells::{Cutter, Placed};
use super::field::{Wanted, halo_rings, into_parcels, relax};
use super::join::{Groups, Numbering, brought_groups, brought_points};
use super::lattice::{center_site, neighbor};
use super::pairs::{OrganicSource, PairTable};
use crate::base::gather::gather;
use crate::chunks::{Progress, count_ids};
use crate::memory::take;
use crate::source::quads::{Quads, Share, count_ends};
use crate::{Chunk, Mesh, NONE, Result, memory, threads};

/// The fewest cells in a job of cutting, and the most jobs for each thread.
const JOB: usize = 1 << 11;
const JOBS_EACH: usize = 8;

/// Where a chunk stands in the mesh.
struct Place {
    /// Its first vertex, cell and link.
    first: [usize; 3],
    /// How many it has of each.
    counts: [usize; 3],
    brought: Groups,
    /// The place of each neighbor, or `NONE` if it is not in the mesh.
    around: [u32; 6],
}

enum Job<'a, 'b> {
    Relax(&'a mut [Wanted<'b>]),
    Cut(Range<usize>, Share<'a>),
}

/// One mesh of all `chunks`, in their order, with ids and adjacency.
pub fn region(
    source: &OrganicSource,
    chunks: &[Chunk],
    origin: Chunk,
    progress: Progress,
) -> Result<Mesh> {
    let options = &source.options;
    let table = PairTable::new(source, chunks, halo_rings(options.side, options.sweeps()), None)?;
    let (places, counts) = places(source, &table, chunks)?;
    let mut quads = Quads::new(counts)?;
    let (mut positions, mut rest) = quads.buffers();
    let wanted = places.iter().zip(chunks).enumerate().map(|(place, (it, &chunk))| {
        let (center, positions) =
            (center_site(chunk, origin, options.side), take(&mut positions, it.counts[0]));
        Wanted { chunk, place, center, brought: it.brought, positions }
    });
    let mut wanted = memory::collect(wanted)?;

    let parcels = into_parcels(options, &mut wanted)?;
    let per_job = JOB
        .div_ceil(2 * source.template.triangle_count())
        .max(places.len() / (JOBS_EACH * parcels.len().max(1)));
    let cuts = (0..places.len()).step_by(per_job).map(|first| {
        let run = first..places.len().min(first + per_job);
        let (first, last) = (&places[run.start], &places[run.end - 1]);
        Job::Cut(run, rest.take([0, 1, 2].map(|k| last.first[k] + last.counts[k] - first.first[k])))
    });
    // The short jobs come last, so that threads finish together.
    let (jobs, done) = (parcels.into_iter().map(Job::Relax).chain(cuts), AtomicUsize::new(0));
    let work = |job| match job {
        Job::Cut(run, buffers) => cut(source, &table, (chunks, &places), run, buffers),
        Job::Relax(parcel) => relax(source, &table, parcel)
            .map(|()| progress(done.fetch_add(parcel.len(), Relaxed) + parcel.len(), chunks.len())),
    };
    match counts[1] < 2 * JOB {
        true => { jobs }.try_for_each(work)?,
        false => threads::for_each(jobs, work)?,
    }
    source.torus.join(quads.finish())
}

/// The place of each chunk, and the numbers of vertices, cells and links in all.
fn places(
    source: &OrganicSource,
    table: &PairTable,
    chunks: &[Chunk],
) -> Result<(Vec<Place>, [usize; 3])> {
    let place = |(place, &chunk): (usize, &Chunk)| {
        let around: [u32; 6] = std::array::from_fn(|direction| {
            let other = table.place(neighbor(chunk, direction));
            other.filter(|&other| other < chunks.len()).map_or(NONE, |other| other as u32)
        });
        let (pairs, brought) =
            (table.at(place), brought_groups(around.map(|other| other < place as u32)));
        let open_sides = around.iter().filter(|&&other| other == NONE).count();
        let counts = [
            brought_points(&source.template, brought) + pairs.single_count(),
            pairs.cell_count(),
            4 * pairs.cell_count() - open_sides * 2 * source.options.side as usize,
        ];
        Ok(Place { first: [0; 3], counts, brought, around })
    };
    let (mut places, mut total) = (gather(chunks.iter().enumerate(), 1024, place)?, [0; 3]);
    for place in &mut places {
        place.first = total;
        total = [0, 1, 2].map(|k| total[k] + place.counts[k]);
        Mesh::check_size(total[0], total[1], 0)?;
    }
    Ok((places, total))
}

/// Writes all but the positions of a run of chunks.
fn cut(
    OrganicSource { template, level, .. }: &OrganicSource,
    table: &PairTable,
    (chunks, places): (&[Chunk], &[Place]),
    run: Range<usize>,
    mut rest: Share,
) -> Result<()> {
    let mut cutter = Cutter::new(template)?;
    let placed = |place: usize| -> Placed { (table.at(place), places[place].first[1] as u32) };
    let vertices = |place: &Place| (place.first[0] as u32, place.brought);
    for index in run {
        let (chunk, place) = (chunks[index], &places[index]);
        let (own, [_, first_cell, first_link]) = (rest.take(place.counts), place.first);
        let neighbors = place.around.map(|other| places.get(other as usize).map(vertices));
        let numbering = Numbering::new(template, vertices(place), neighbors);
        numbering.write_ids(template, chunk, own.vertex_ids);
        count_ids(chunk, 0, own.cell_ids);
        count_ends(4 * first_cell, own.quad_ends);
        let around = place.around.map(|other| (other != NONE).then(|| placed(other as usize)));
        cutter.cut(*level, placed(index), around, &numbering);
        own.quads.iter_mut().zip(cutter.quads()).for_each(|(slot, quad)| *slot = quad);
        if place.around.contains(&NONE) {
            drop_missing(cutter.neighbors(), first_link, own.links, own.link_ends);
        } else {
            let slots = own.links.as_chunks_mut().0.iter_mut();
            slots.zip(cutter.neighbors()).for_each(|(slot, cells)| *slot = cells);
            count_ends(first_link, own.link_ends);
        }
    }
    Ok(())
}

/// Copies the neighbors that are in the mesh to `links`, which follow `start`.
fn drop_missing(
    across: impl Iterator<Item = [u32; 4]>,
    start: usize,
    links: &mut [u32],
    ends: &mut [u32],
) {
    let mut count = 0;
    for (end, neighbors) in ends.iter_mut().zip(across) {
        for &neighbor in neighbors.iter().filter(|&&neighbor| neighbor != NONE) {
            links[count] = neighbor;
            count += 1;
        }
        *end = (start + count) as u32;
    }
}
