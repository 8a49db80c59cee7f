//! What a node has yet to redraw.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use quadrille::Chunk;

#[derive(Default)]
pub struct Changes {
    /// The world was replaced, or a save was put into it.
    pub all: bool,
    pub ground: BTreeSet<Chunk>,
    /// These include the chunks of `ground`, since blocks rise and sink with it.
    pub blocks: BTreeSet<Chunk>,
}

/// A node's end: it gathers changes until they are taken.
#[derive(Default)]
pub struct Watch(Arc<Mutex<Changes>>);

impl Watch {
    pub fn take(&self) -> Changes {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The world's end.
#[derive(Default)]
pub struct Watchers(Vec<Weak<Mutex<Changes>>>);

impl Watchers {
    pub fn add(&mut self) -> Watch {
        let watch = Watch::default();
        self.0.push(Arc::downgrade(&watch.0));
        watch
    }

    pub fn tell(&mut self, change: impl Fn(&mut Changes)) {
        self.0.retain(|watch| watch.strong_count() > 0);
        for watch in self.0.iter().filter_map(Weak::upgrade) {
            change(&mut watch.lock().unwrap_or_else(PoisonError::into_inner));
        }
    }
}
