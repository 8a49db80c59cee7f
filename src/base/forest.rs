//! Union-find. Each item's entry is its parent, which is never greater; a root is its own.

/// The root of an item's tree. The way there is halved for the next time.
#[inline]
pub(crate) fn root(parents: &mut [u32], mut item: u32) -> u32 {
    while parents[item as usize] != item {
        let above = parents[parents[item as usize] as usize];
        parents[item as usize] = above;
        item = above;
    }
    item
}

/// Makes one tree of two roots, and gives its root.
#[inline]
pub(crate) fn join(parents: &mut [u32], first: u32, second: u32) -> u32 {
    parents[first.max(second) as usize] = first.min(second);
    first.min(second)
}
