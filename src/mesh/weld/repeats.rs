//! Merging equal points on all threads. Each way gives `None` where it would not pay.

use glam::Vec3;

use super::table::{Buckets, Exact, Merged, merge_by};
use crate::base::gather::{gather, gather_runs};
use crate::mesh::submesh::pick;
use crate::{Csr, Result, memory, threads};

/// Points in one job, and about how many in a shard: its table then fits the cache.
const RUN: usize = 1 << 15;
const MOST_SHARDS: usize = 256;

/// Merges the equal points within each run. A soup lists neighbors together, so few repeats are left.
pub fn merge_within_runs(points: &[Vec3]) -> Result<Option<Merged>> {
    const SAMPLE: usize = RUN / 8;
    if points.len() < 4 * RUN || threads::at_hand() == 1 {
        return Ok(None);
    }
    if merge_by(&points[points.len() / 2..][..SAMPLE], Exact)?.kept.len() > SAMPLE / 2 {
        return Ok(None);
    }
    let mut remap = memory::zeroed_by_all(points.len())?;
    let runs = remap.chunks_mut(RUN).zip(points.chunks(RUN));
    let kept_in = gather(runs, 1, |(remap, points)| {
        let merged = merge_by(points, Exact)?;
        remap.copy_from_slice(&merged.remap);
        Ok(merged.kept)
    })?;
    let mut kept = memory::with_capacity(kept_in.iter().map(Vec::len).sum())?;
    let firsts = kept_in.iter().zip((0..).step_by(RUN)).map(|(own, start)| {
        kept.extend(own.iter().map(|point| start + point));
        (kept.len() - own.len()) as u32
    });
    threads::for_each(remap.chunks_mut(RUN).zip(firsts), |(remap, first)| {
        remap.iter_mut().for_each(|new| *new += first);
        Ok(())
    })?;
    Ok(Some(Merged { remap, kept }))
}

/// Merges all equal points. They have one hash, so points are dealt into shards by theirs, and each
/// shard is merged alone. That is three times the work, so it takes many threads.
pub fn merge_by_shards(points: &[Vec3]) -> Result<Option<Merged>> {
    if points.len() < 8 * RUN || threads::at_hand() < 8 {
        return Ok(None);
    }
    let shards = (points.len() / RUN).next_power_of_two().clamp(32, MOST_SHARDS);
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
        (memory::zeroed_by_all(points.len())?, memory::zeroed::<u64>(points.len().div_ceil(64))?);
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
    let parts = gather(runs, 1, |(remap, start): (&mut [u32], u32)| {
        let mut kept = Vec::new();
        for (new, point) in remap.iter_mut().zip(start..) {
            if *new == point {
                memory::push(&mut kept, point)?;
            }
            *new = number(*new as usize);
        }
        Ok(kept)
    })?;
    let mut kept = memory::with_capacity(count as usize)?;
    parts.iter().for_each(|part| kept.extend_from_slice(part));
    Ok(Some(Merged { remap, kept }))
}
