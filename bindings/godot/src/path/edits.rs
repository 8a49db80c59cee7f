//! A finite map's walls and costs.

use godot::prelude::*;
use quadrille::path::Slopes;
use quadrille::placement::Site;

use super::class::QuadrillePathMap;
use crate::base::{Answer, each, packed};

#[godot_api(secondary)]
impl QuadrillePathMap {
    /// Whether paths keep out of a cell.
    #[func]
    fn is_wall(&self, cell: i64) -> Answer<bool> {
        Ok(self.map.walls()[self.cell_in(cell)? as usize])
    }

    /// Makes some cells walls, or opens them.
    #[func]
    fn set_walls(&mut self, cells: PackedInt64Array, #[opt(default = true)] wall: bool) -> Answer {
        Ok(self.cells_in(&cells)?.into_iter().try_for_each(|cell| self.map.set_wall(cell, wall))?)
    }

    /// Makes every cell a wall whose byte is not 0, and opens the others. It takes the caves of a
    /// [QuadrilleGenerator].
    #[func]
    fn set_all_walls(&mut self, walls: PackedByteArray) -> Answer {
        Ok(self.map.set_walls(&each(walls.as_slice(), |&wall| Ok(wall != 0))?)?)
    }

    /// The cost of a cell: 1 at first.
    #[func]
    fn get_cost(&self, cell: i64) -> Answer<f32> {
        Ok(self.map.cost(self.cell_in(cell)?)?)
    }

    /// Gives a cell a cost above 0. A step costs its length times that of the cell that it enters.
    #[func]
    fn set_cost(&mut self, cell: i64, cost: f32) -> Answer {
        Ok(self.map.set_cost(self.cell_in(cell)?, cost)?)
    }

    /// Gives every cell a cost.
    #[func]
    fn set_all_costs(&mut self, costs: PackedFloat32Array) -> Answer {
        Ok(self.map.set_costs(costs.as_slice())?)
    }

    /// Gives every cell a height, for slopes and sight.
    #[func]
    fn set_all_heights(&mut self, heights: PackedFloat32Array) -> Answer {
        Ok(self.map.set_heights(heights.as_slice())?)
    }

    /// As [method QuadrilleWorld.set_edge_wall].
    #[func]
    fn set_edge_wall(
        &mut self,
        cell: i64,
        neighbor: i64,
        #[opt(default = true)] wall: bool,
    ) -> Answer {
        Ok(self.map.set_edge_wall(self.cell_in(cell)?, self.cell_in(neighbor)?, wall)?)
    }

    /// As [method QuadrilleWorld.set_edge_cost].
    #[func]
    fn set_edge_cost(&mut self, from: i64, to: i64, cost: f32) -> Answer {
        Ok(self.map.set_edge_cost(self.cell_in(from)?, self.cell_in(to)?, cost)?)
    }

    /// As [method QuadrilleWorld.set_link].
    #[func]
    fn set_link(&mut self, from: i64, to: i64, cost: f32) -> Answer {
        Ok(self.map.set_link(self.cell_in(from)?, self.cell_in(to)?, cost)?)
    }

    /// As [method QuadrilleWorld.set_slopes].
    #[func]
    fn set_slopes(
        &mut self,
        max_up: f32,
        max_down: f32,
        #[opt(default = 0.0)] up_cost: f32,
        #[opt(default = 0.0)] down_cost: f32,
    ) -> Answer {
        Ok(self.map.set_slopes(Slopes { max_up, max_down, up_cost, down_cost })?)
    }

    /// Makes [method find_path] several times as fast, until a wall is opened or a cost is lowered. It takes as long
    /// as 17 flow fields.
    #[func]
    fn prepare(&mut self) -> Answer {
        Ok(self.map.prepare()?)
    }

    /// Makes [method find_route] faster, until the map is next edited.
    #[func]
    fn prepare_routes(&mut self) -> Answer {
        Ok(self.map.prepare_routes()?)
    }

    /// Whether a tower that covers some cells may be built: [constant FREE], [constant OCCUPIED] or
    /// [constant CUTS_ROUTE].
    #[func]
    fn check_site(
        &mut self,
        cells: PackedInt64Array,
        spawns: PackedInt64Array,
        goals: PackedInt64Array,
    ) -> Answer<i64> {
        let (cells, spawns, goals) =
            (self.cells_in(&cells)?, self.cells_in(&spawns)?, self.cells_in(&goals)?);
        Ok(self.searcher.footprint(&self.map, &spawns, &goals, &cells)? as i64)
    }

    /// As [method check_site] for every single cell at once, to shade where a player may not build.
    #[func]
    fn check_all_sites(
        &self,
        spawns: PackedInt64Array,
        goals: PackedInt64Array,
    ) -> Answer<PackedByteArray> {
        let sites =
            Site::of_every_cell(&self.map, &self.cells_in(&spawns)?, &self.cells_in(&goals)?)?;
        Ok(packed(sites.into_iter().map(|site| site as u8)))
    }
}
