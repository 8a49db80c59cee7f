//! Sorting chunks into tiles, each of which is relaxed as one job.

use glam::I64Vec2;

use super::OrganicOptions;
use super::field::Wanted;
use super::lattice::center_site;
use crate::{Chunk, Result, memory, threads};

/// The most sites between the centers of a tile's chunks. The rows that its sweeps work on must fit
/// the second cache, and only their width counts for that.
const LARGEST: I64Vec2 = I64Vec2::new(224, 1024);
/// A thread is not worth fewer sites than this, since their halo is several times as many.
const LEAST_SITES: usize = 400;

/// Tiles that are wide beside their halo, and as even as the threads need. The largest come first.
pub fn tiles<'a, 'b>(
    options: &OrganicOptions,
    chunks: &'a mut [Wanted<'b>],
) -> Result<Vec<&'a mut [Wanted<'b>]>> {
    let site = |wanted: &Wanted| center_site(wanted.chunk, Chunk::ORIGIN, options.side);
    let (sweeps, alone) =
        (i64::from(options.sweeps()), 2 * i64::from(options.side + options.sweeps()));
    let most = (chunks.len() * 3 * (options.side as usize).pow(2) / LEAST_SITES).min(chunks.len());
    // A first chunk is not worth asking the system for its number of cores.
    let parts = if most > 1 { threads::at_hand().min(most) } else { 1 };
    let (mut tiles, mut uncut) = (Vec::new(), vec![(chunks, parts)]);
    while let Some((chunks, parts)) = uncut.pop() {
        let Some(first) = chunks.first().map(site) else { continue };
        let (low, high) = (chunks.iter().map(site))
            .fold((first, first), |(low, high), at| (low.min(at), high.max(at)));
        let (span, largest) = (high - low, LARGEST.max(I64Vec2::splat(3 * sweeps)));
        let is_large = span.cmpgt(largest);
        let is_sparse = || (span + alone).element_product() > alone * alone * chunks.len() as i64;
        // Halves of equal work for the threads; then halves of equal size for the cache.
        let (axis, left) = if parts > 1 {
            (span.max_position(), chunks.len() * (parts / 2) / parts)
        } else if is_large.any() || is_sparse() {
            let axis = if is_large.x { 0 } else { span.max_position() };
            let middle = low[axis] + span[axis] / 2;
            (axis, chunks.iter().filter(|wanted| site(wanted)[axis] <= middle).count())
        } else {
            memory::push(&mut tiles, chunks)?;
            continue;
        };
        chunks.select_nth_unstable_by_key(left, |wanted| {
            (site(wanted)[axis], site(wanted)[1 - axis])
        });
        let (left, right) = chunks.split_at_mut(left);
        uncut.extend([(left, parts / 2), (right, parts - parts / 2)]);
    }
    tiles.sort_unstable_by_key(|tile| std::cmp::Reverse(tile.len()));
    Ok(tiles)
}
