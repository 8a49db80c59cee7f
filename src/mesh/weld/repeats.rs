//! Finding equal points on all threads.
//!
//! Equal points have one hash, so points are dealt into shards by theirs, and each shard is merged
//! alone. What is kept is then numbered in the order of all points.

use glam::Vec3;

use super::table::{Buckets, Exact, Merged, merge_by};
use crate::base::gather::{gather_runs, gather_with};
use crate::mesh::submesh::pick;
use crate::{Csr, Result, memory, threads};

/// Points in one job, and about how many in a shard: its table then fits the cache.
const RUN: usize = 1 << 15;
const MOST_SHARDS: usize = 256;

/// Whether threads would make up for the dealing, which is about as much work as the merging.
pub fn is_worth_dealing(points: &[Vec3]) -> bool {
    points.len() >= 8 * RUN && threads::at_hand() >= 4
}

/// The same as [`merge_by`] with [`Exact`].
pub fn merge_repeats(points: &[Vec3]) -> Result<Merged> {
    let shards = (points.len() / RUN).next_power_of_two().min(MOST_SHARDS);
    // For each run, its points in each shard.
    let dealt = gather_runs(points.len(), RUN, |run| {
        let shard = |&point: &Vec3| ((Exact.hash(point) >> 8) as usize & (shards - 1)) as u8;
        let of_point = memory::collect(points[run.clone()].iter().map(shard))?;
        Csr::grouped(shards, of_point.iter().map(|&shard| shard.into()).zip(run.start as u32..))
    })?;
    // For each shard, and each run's points in it, the first point that equals it.
    let firsts = gather_runs(shards, 1, |shard| {
        let rows = dealt.iter().map(|run| run.of(shard.start as u32));
        let mut members = Csr::with_capacity(dealt.len(), rows.clone().map(<[u32]>::len).sum())?;
        for row in rows {
            members.items.extend(row);
            members.end_row()?;
        }
        let Merged { mut remap, kept } = merge_by(&pick(points, &members.items)?, Exact)?;
        remap.iter_mut().for_each(|new| *new = members.items[kept[*new as usize] as usize]);
        Ok(Csr { items: remap, ..members })
    })?;

    // `remap` first holds each point's first equal, and a bit marks each point that is its own.
    let (mut remap, mut marks) =
        (memory::zeroed(points.len())?, memory::zeroed::<u64>(points.len().div_ceil(64))?);
    let runs = remap.chunks_mut(RUN).zip(marks.chunks_mut(RUN / 64)).zip(&dealt).zip(0..);
    threads::for_each(runs, |(((remap, marks), dealt), run)| {
        for (members, firsts) in dealt.iter().zip(&firsts) {
            for (&point, &first) in members.iter().zip(firsts.of(run)) {
                let own = point as usize % RUN;
                remap[own] = first;
                marks[own / 64] |= u64::from(first == point) << (own % 64);
            }
        }
        Ok(())
    })?;
    let mut count = 0;
    let before = memory::collect(marks.iter().map(|bits| {
        count += bits.count_ones();
        count - bits.count_ones()
    }))?;
    let number = |point: usize| {
        before[point / 64] + (marks[point / 64] & ((1 << (point % 64)) - 1)).count_ones()
    };
    let runs = remap.chunks_mut(RUN).zip((0..points.len() as u32).step_by(RUN));
    let parts = gather_with(
        runs,
        1,
        || Ok(()),
        |(), (remap, start): (&mut [u32], u32)| {
            let mut kept = Vec::new();
            for (new, point) in remap.iter_mut().zip(start..) {
                if *new == point {
                    memory::push(&mut kept, point)?;
                }
                *new = number(*new as usize);
            }
            Ok(kept)
        },
    )?;
    let mut kept = memory::with_capacity(count as usize)?;
    parts.iter().for_each(|part| kept.extend_from_slice(part));
    Ok(Merged { remap, kept })
}
