//! What a grid lends to those that are built on it.

use std::sync::Arc;

use super::cache::Cache;
use super::grid::Grid;
use super::source::Source;
use crate::{Chunk, Result, memory};

impl Grid {
    /// A grid with the same chunks from another source, and an empty cache of the same budget.
    pub(crate) fn with_source(&self, source: Arc<dyn Source>) -> Self {
        Self::new(Arc::clone(&self.layout), source, self.cache().budget())
    }

    pub(crate) fn cache(&self) -> &Cache {
        &self.shared.cache
    }

    /// Adds the chunks that will likely be asked for next, where they share most of a halo. A miss
    /// beside a chunk that `cache` has `kept` is taken for a camera or a search on the move.
    pub(crate) fn read_ahead(
        &self,
        cache: &Cache,
        missing: &mut Vec<Chunk>,
        kept: impl Fn(Chunk) -> bool,
    ) -> Result<()> {
        const FEW: usize = 16;
        if missing.len() <= FEW && self.source.gains_from_company() && cache.room() >= 16 * FEW {
            for index in 0..missing.len() {
                let mut around = self.layout.around(missing[index]);
                let count = around.len();
                around.retain(|other| !kept(*other));
                if around.len() < count {
                    around.retain(|other| self.layout.home(*other).is_ok());
                    around.into_iter().try_for_each(|other| memory::push(missing, other))?;
                }
            }
        }
        Ok(())
    }
}
