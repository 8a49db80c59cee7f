//! What a grid lends to those that are built on it.

use std::any::Any;
use std::sync::Arc;

use super::cache::Cache;
use super::grid::Grid;
use super::source::Source;

impl Grid {
    /// A grid with the same chunks from another source, and an empty cache of the same budget.
    pub(crate) fn with_source(&self, source: Arc<dyn Source>) -> Self {
        Self::new(Arc::clone(&self.layout), source, self.cache().budget())
    }

    /// The grid that a terrain lifts, or else this one.
    pub(crate) fn without_heights(&self) -> &Self {
        self.source.beneath().and_then(<dyn Any>::downcast_ref).unwrap_or(self)
    }

    pub(crate) fn cache(&self) -> &Cache {
        &self.shared.cache
    }
}
