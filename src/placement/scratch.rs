//! The memory that one snap leaves for the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::outline::Outline;

/// What a snap works in. All of it is relative to the cursor.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub met: Vec<u32>,
    pub outlines: Vec<Outline>,
    /// The bits of each spot's squared distance, which sort as the number does, and of x and y.
    pub spots: BinaryHeap<Reverse<[u64; 3]>>,
}
