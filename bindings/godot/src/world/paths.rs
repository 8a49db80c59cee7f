//! Walls, costs and paths over a whole world.

use godot::prelude::*;
use quadrille::path::{Search, Slopes};

use super::class::QuadrilleWorld;
use super::searches::pairs;
use crate::base::ids::{id_in, ids_in, ids_out};
use crate::base::{Answer, each, packed, whole};

#[godot_api(secondary)]
impl QuadrilleWorld {
    /// Whether paths keep out of a cell. The sea is a wall until you open it, as a bridge.
    #[func]
    fn is_wall(&self, cell: i64) -> Answer<bool> {
        let cell = id_in(cell)?;
        self.grid().patch_of_cell(cell)?;
        Ok(self.game.map().is_wall(cell))
    }

    /// Makes some cells walls, or opens them.
    #[func]
    fn set_walls(&mut self, cells: PackedInt64Array, #[opt(default = true)] wall: bool) -> Answer {
        Ok(self.game.map_mut().set_walls(&ids_in(&cells)?, wall)?)
    }

    /// The cells that were made walls.
    #[func]
    fn get_walls(&self) -> Answer<PackedInt64Array> {
        ids_out(self.game.map().walls()?)
    }

    /// Gives each of some cells a cost above 0. A step costs its length times that of the cell that it enters.
    #[func]
    fn set_costs(&mut self, cells: PackedInt64Array, costs: PackedFloat32Array) -> Answer {
        Ok(self.game.map_mut().set_costs(&ids_in(&cells)?, costs.as_slice())?)
    }

    /// The cost of each of some cells: 1 at first.
    #[func]
    fn get_costs(&self, cells: PackedInt64Array) -> Answer<PackedFloat32Array> {
        Ok(packed(each(ids_in(&cells)?, |cell| {
            self.grid().patch_of_cell(cell)?;
            Ok(self.game.map().cost(cell))
        })?))
    }

    /// The cells of a cheapest path, with both ends, or none if `budget` cells were searched in vain. With
    /// `partial`, it then leads as near as it can.
    #[func]
    fn find_path(
        &mut self,
        from: i64,
        to: i64,
        #[opt(default = false)] partial: bool,
        #[opt(default = 250_000)] budget: i64,
    ) -> Answer<PackedInt64Array> {
        let budget = Some(whole("budget", budget)? as usize);
        let search = Search { budget, partial, ..Search::default() };
        let path =
            self.searcher.find_infinite(self.game.map(), id_in(from)?, id_in(to)?, search)?;
        ids_out(path.cells.iter().copied())
    }

    /// A path from each of some cells to the matching one of others, found on all threads.
    #[func]
    fn find_paths(
        &mut self,
        from: PackedInt64Array,
        to: PackedInt64Array,
    ) -> Answer<Array<PackedInt64Array>> {
        self.batch.find_infinite(
            self.game.map(),
            &pairs(&ids_in(&from)?, &ids_in(&to)?)?,
            Search::default(),
        )?;
        Ok(each(self.batch.infinite_paths(), |path| ids_out(path.cells.iter().copied()))?
            .into_iter()
            .collect())
    }

    /// The cells that can be reached from one for at most a cost, cheapest first.
    #[func]
    fn get_reachable(&mut self, from: i64, max_cost: f64) -> Answer<PackedInt64Array> {
        let cells = self.searcher.within_infinite(self.game.map(), id_in(from)?, max_cost)?;
        ids_out(cells.iter().map(|found| found.0))
    }

    /// Puts a fence between two neighbors, or takes it away. It stops walking and sight, both ways.
    #[func]
    fn set_edge_wall(
        &mut self,
        cell: i64,
        neighbor: i64,
        #[opt(default = true)] wall: bool,
    ) -> Answer {
        Ok(self.game.map_mut().set_edge_wall(id_in(cell)?, id_in(neighbor)?, wall)?)
    }

    /// Adds a cost to the step from a cell to its neighbor, that way only. `INF` bars it.
    #[func]
    fn set_edge_cost(&mut self, from: i64, to: i64, cost: f32) -> Answer {
        Ok(self.game.map_mut().set_edge_cost(id_in(from)?, id_in(to)?, cost)?)
    }

    /// Lets paths jump from a cell to any other, that way only, as by a ladder or a portal. `INF` removes the link.
    #[func]
    fn set_link(&mut self, from: i64, to: i64, cost: f32) -> Answer {
        Ok(self.game.map_mut().set_link(id_in(from)?, id_in(to)?, cost)?)
    }

    /// Sets the steepest steps up and down, as rise over run, and what each unit of height adds to a step's cost.
    #[func]
    fn set_slopes(
        &mut self,
        max_up: f32,
        max_down: f32,
        #[opt(default = 0.0)] up_cost: f32,
        #[opt(default = 0.0)] down_cost: f32,
    ) -> Answer {
        Ok(self.game.map_mut().set_slopes(Slopes { max_up, max_down, up_cost, down_cost })?)
    }
}
