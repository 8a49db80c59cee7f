//! Sorting chunks into parcels. A parcel is relaxed as one job, and its chunks share one halo.

use glam::DVec3;

use crate::{Result, memory, threads};

/// How many parcels to make of `chunks`: as few as keep each within `most` chunks, and the same
/// number for each thread while they still have `least`.
pub fn parcel_count(chunks: usize, least: usize, most: usize) -> usize {
    let (needed, worthwhile) = (chunks.div_ceil(most.max(1)), chunks / least.max(1));
    // A first chunk is not worth asking the system for its number of cores.
    match worthwhile > needed {
        true => needed.next_multiple_of(threads::at_hand()).min(worthwhile),
        false => needed,
    }
}

/// Cuts `chunks` across their longest extent, again and again, into `count` parcels of even size.
/// A parcel is then halved for as long as `unfit`, which is given its extent and its size, names an
/// axis. The largest come first, so that threads finish together.
pub fn parcels<T>(
    chunks: &mut [T],
    count: usize,
    center: impl Fn(&T) -> DVec3,
    unfit: impl Fn(DVec3, usize) -> Option<usize>,
) -> Result<Vec<&mut [T]>> {
    let (mut parcels, mut uncut) = (Vec::new(), vec![(chunks, count)]);
    while let Some((chunks, count)) = uncut.pop() {
        let Some(first) = chunks.first().map(&center) else { continue };
        let (low, high) = (chunks.iter().map(&center))
            .fold((first, first), |(low, high), at| (low.min(at), high.max(at)));
        let (axis, left) = if count > 1 {
            ((high - low).max_position(), chunks.len() * (count / 2) / count)
        } else if let Some(axis) = unfit(high - low, chunks.len()) {
            let middle = low[axis].midpoint(high[axis]);
            (axis, chunks.iter().filter(|chunk| center(chunk)[axis] <= middle).count())
        } else {
            memory::push(&mut parcels, chunks)?;
            continue;
        };
        // Chunks that lie on the cut part along it, so that each side stays in one piece.
        chunks.select_nth_unstable_by(left, |a, b| {
            let (a, b) = (center(a), center(b));
            a[axis].total_cmp(&b[axis]).then(a.element_sum().total_cmp(&b.element_sum()))
        });
        let (left, right) = chunks.split_at_mut(left);
        uncut.extend([(left, count / 2), (right, count - count / 2)]);
    }
    parcels.sort_unstable_by_key(|parcel| std::cmp::Reverse(parcel.len()));
    Ok(parcels)
}
