//! Which cells of a map changed lately, so that a flow field can catch up with it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How many changes are remembered.
pub(super) const KEPT: usize = 1024;

/// One state of one map.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Revision {
    map: u64,
    changes: u64,
}

#[derive(Debug)]
pub(super) struct Journal {
    now: Revision,
    cells: [u32; KEPT],
}

impl Journal {
    pub fn new() -> Self {
        static MAPS: AtomicU64 = AtomicU64::new(0);
        Self { now: Revision { map: MAPS.fetch_add(1, Relaxed), changes: 0 }, cells: [0; KEPT] }
    }

    pub fn revision(&self) -> Revision {
        self.now
    }

    pub fn record(&mut self, cell: u32) {
        self.cells[self.now.changes as usize % KEPT] = cell;
        self.now.changes += 1;
    }

    /// Notes a change to every cell.
    pub fn record_all(&mut self) {
        self.now.changes += KEPT as u64 + 1;
    }

    /// The cells changed since `then`, unless that was another map or is too long ago.
    pub fn since(&self, then: Revision) -> Option<impl Iterator<Item = u32> + Clone> {
        (then.map == self.now.map && self.now.changes - then.changes <= KEPT as u64).then(|| {
            (then.changes..self.now.changes).map(|change| self.cells[change as usize % KEPT])
        })
    }
}
