//! Paths, routes and sight on a finite map.

use godot::prelude::*;
use quadrille::memory;
use quadrille::path::{Batch, Search};

use super::class::QuadrillePathMap;
use crate::base::{Answer, each, pairs};

#[godot_api(secondary)]
impl QuadrillePathMap {
    /// The cells of a cheapest path, with both ends, or none. With `partial`, it leads as near as it can.
    #[func]
    fn find_path(
        &mut self,
        from: i64,
        to: i64,
        #[opt(default = false)] partial: bool,
    ) -> Answer<PackedInt64Array> {
        let (from, to) = (self.cell_in(from)?, self.cell_in(to)?);
        let path =
            self.searcher.find(&self.map, from, to, Search { partial, ..Search::default() })?;
        let cells = memory::copy(path.cells)?;
        self.cells_out(cells)
    }

    /// A path from each of some cells to the matching one of others, found on all threads.
    #[func]
    fn find_paths(
        &self,
        from: PackedInt64Array,
        to: PackedInt64Array,
    ) -> Answer<Array<PackedInt64Array>> {
        let mut batch = Batch::new();
        batch.find(
            &self.map,
            &pairs(&self.cells_in(&from)?, &self.cells_in(&to)?)?,
            Search::default(),
        )?;
        Ok(each(batch.paths(), |path| self.cells_out(path.cells.iter().copied()))?
            .into_iter()
            .collect())
    }

    /// The cells that can be reached from one for at most a cost, cheapest first.
    #[func]
    fn get_reachable(&mut self, from: i64, max_cost: f64) -> Answer<PackedInt64Array> {
        let from = self.cell_in(from)?;
        let cells = each(self.searcher.within(&self.map, from, max_cost)?, |found| Ok(found.0))?;
        self.cells_out(cells)
    }
}
