//! Paths, routes and sight on a finite map.

use godot::prelude::*;
use quadrille::memory;
use quadrille::path::{Search, Walker};

use super::class::QuadrillePathMap;
use crate::base::points::flatten;
use crate::base::{Answer, each};
use crate::world::searches::{pairs, seen_from, view};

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
        &mut self,
        from: PackedInt64Array,
        to: PackedInt64Array,
    ) -> Answer<Array<PackedInt64Array>> {
        self.batch.find(
            &self.map,
            &pairs(&self.cells_in(&from)?, &self.cells_in(&to)?)?,
            Search::default(),
        )?;
        Ok(each(self.batch.paths(), |path| self.cells_out(path.cells.iter().copied()))?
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

    /// A line to walk between two points, straight but for the corners that it turns, or no points if there is no
    /// way. It keeps `radius` from walls.
    #[func]
    fn find_route(
        &mut self,
        from: Variant,
        to: Variant,
        #[opt(default = 0.0)] radius: f32,
    ) -> Answer<PackedVector3Array> {
        let (from, to) = (self.point_in("from", &from)?, self.point_in("to", &to)?);
        let route =
            self.searcher.route(&self.map, from, to, Walker { radius, ..Walker::default() })?;
        let points = memory::copy(route.points)?;
        Ok(self.points_out(points))
    }

    /// As [method find_route], in 2D.
    #[func]
    fn find_route_2d(
        &mut self,
        from: Variant,
        to: Variant,
        #[opt(default = 0.0)] radius: f32,
    ) -> Answer<PackedVector2Array> {
        Ok(flatten(&self.find_route(from, to, radius)?))
    }

    /// Whether no wall lies between two points. With an `eye_height` of 0 or more, hills hide too.
    #[func]
    fn can_see(
        &self,
        from: Variant,
        to: Variant,
        #[opt(default = -1.0)] eye_height: f64,
    ) -> Answer<bool> {
        let (from, to) = (self.point_in("from", &from)?, self.point_in("to", &to)?);
        Ok(self.map.sees(from, to, view(eye_height, None))?)
    }

    /// As [method can_see], from one point to each of some others: 1 if it is seen, and else 0.
    #[func]
    fn can_see_all(
        &self,
        from: Variant,
        to: Variant,
        #[opt(default = -1.0)] eye_height: f64,
    ) -> Answer<PackedByteArray> {
        let (from, to) = (self.point_in("from", &from)?, self.points_in("to", &to)?);
        seen_from(from, to, |lines, seen| self.map.sees_all(lines, view(eye_height, None), seen))
    }

    /// The cells within a distance whose centers are seen from that of one cell, walls included. The wall that the
    /// viewer stands in hides nothing.
    #[func]
    fn get_visible_cells(
        &mut self,
        from: i64,
        distance: f64,
        #[opt(default = -1.0)] eye_height: f64,
    ) -> Answer<PackedInt64Array> {
        let from = self.cell_in(from)?;
        let cells =
            memory::copy(self.sight.cells(&self.map, from, distance, view(eye_height, None))?)?;
        self.cells_out(cells)
    }
}
