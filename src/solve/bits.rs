//! Sets of variants, as words of bits.

#[inline]
pub(super) fn insert(set: &mut [u64], item: u32) {
    set[item as usize / 64] |= 1 << (item % 64);
}

#[inline]
pub(super) fn remove(set: &mut [u64], item: u32) {
    set[item as usize / 64] &= !(1 << (item % 64));
}

#[inline]
pub(super) fn has(set: &[u64], item: u32) -> bool {
    set[item as usize / 64] >> (item % 64) & 1 == 1
}

#[inline]
pub(super) fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

#[inline]
pub(super) fn intersect(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word &= other);
}

#[inline]
pub(super) fn overlap(set: &[u64], other: &[u64]) -> bool {
    set.iter().zip(other).any(|(word, other)| word & other != 0)
}

#[inline]
pub(super) fn is_empty(set: &[u64]) -> bool {
    set.iter().all(|&word| word == 0)
}

#[inline]
pub(super) fn count(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// The items, in rising order.
#[inline]
pub(super) fn items(set: &[u64]) -> impl Iterator<Item = u32> {
    set.iter().zip(0..).flat_map(|(&word, index)| of_word(word).map(move |bit| 64 * index + bit))
}

#[inline]
pub(super) fn of_word(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Whether a set that is not empty has just one item.
#[inline]
pub(super) fn is_single(set: &[u64]) -> bool {
    match set {
        [word] => word & word.wrapping_sub(1) == 0,
        _ => count(set) == 1,
    }
}
