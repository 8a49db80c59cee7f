//! The facet that a point stands in.

use glam::{DVec2, DVec3, Vec2, Vec3, dvec2};

use super::surface::{Side, Surface};
use crate::mesh::shortest;
use crate::path::PathMap;
use crate::path::any_graph::AnyGraph;
use crate::query::misfit;
use crate::{NONE, Result, memory};

/// A facet, and a point in its coordinates.
pub(super) type Place = (u32, Vec2);

impl Surface {
    /// Where a point stands, if it is on the map. It is likely in `cell`, which may be any number.
    #[inline(always)]
    pub fn locate(&self, map: &PathMap, point: Vec3, cell: u32) -> Result<Option<Place>> {
        match self.within(point, cell) {
            None => self.search(map, point, cell),
            place => Ok(place),
        }
    }

    #[inline(always)]
    fn within(&self, point: Vec3, cell: u32) -> Option<Place> {
        let facets = self.firsts.get(cell as usize..)?.first_chunk::<2>()?;
        for facet in facets[0]..facets[1] {
            let (at, height) = self.seen_from(facet, point);
            let inside = |all, side: &Side| all & (side.depth(at) >= 0.0);
            if self.sides_of(facet).iter().fold(height <= self.skin, inside) {
                return Some((facet, at));
            }
        }
        None
    }

    /// Starts to load the sides of a cell, which may be any number.
    #[inline(always)]
    pub fn prefetch(&self, cell: u32) {
        if let Some(facet) =
            self.firsts.get(cell as usize).and_then(|&at| self.facets.get(at as usize))
        {
            for side in [facet.first, (facet.first + facet.end) / 2, facet.end - 1] {
                memory::prefetch(&self.sides, side as usize);
            }
        }
    }

    /// A point in a facet's coordinates, and how far it is off the facet's plane, if that matters.
    #[inline(always)]
    fn seen_from(&self, facet: u32, point: Vec3) -> (Vec2, f32) {
        let way = point - self.facets[facet as usize].center;
        let height = self.axes.get(facet as usize).map_or(0.0, |[x, y]| x.cross(*y).dot(way).abs());
        (self.flatten(facet, way), height)
    }

    #[inline(never)]
    fn search(&self, map: &PathMap, point: Vec3, cell: u32) -> Result<Option<Place>> {
        // A unit that rounding has put just over an edge is still on its side of a fence.
        if (cell as usize) < map.cell_count()
            && let Some((place, outside)) = self.nearest_facet(cell, point)
            && outside <= self.skin
        {
            return Ok(Some(place));
        }
        if let Some(place) = self.within(point, self.guess(map, point)?) {
            return Ok(Some(place));
        }
        let found = self.copies(point.as_dvec3())?.find_map(|at| self.ground(map, at).transpose());
        let nearest = |(cell, point): (u32, DVec3)| self.nearest_facet(cell, point.as_vec3());
        Ok(found.transpose()?.and_then(nearest).map(|(place, _)| place))
    }

    /// The cell that a point is in as a rule, where that is quick to tell.
    fn guess(&self, map: &PathMap, point: Vec3) -> Result<u32> {
        let cell = match &map.graph {
            AnyGraph::Squares(squares) => (-point.y as u32)
                .checked_mul(squares.columns)
                .and_then(|row| row.checked_add(point.x as u32)),
            AnyGraph::Regular(regular) => {
                regular.grid.cell_at(point.truncate()).and_then(|cell| regular.grid.index(cell))
            }
            AnyGraph::Mesh(_) => self.mesh.cell_at(point.truncate())?,
        };
        Ok(cell.unwrap_or(NONE))
    }

    /// The facet of a cell that a point is least outside of, and by how much.
    fn nearest_facet(&self, cell: u32, point: Vec3) -> Option<(Place, f32)> {
        let places = self.facets_of(cell).map(|facet| {
            let (at, height) = self.seen_from(facet, point);
            let sides =
                self.sides_of(facet).iter().map(|side| -side.depth(at) / side.along.length());
            ((facet, at), height + sides.fold(0.0, f32::max))
        });
        places
            .filter(|((_, at), _)| at.length_squared().is_finite())
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// A point, or in a world that wraps those of its copies that may be on the map.
    fn copies(&self, point: DVec3) -> Result<impl Iterator<Item = DVec3>> {
        const LAPS: [f64; 3] = [0.0, -1.0, 1.0];
        let (period, [min, max]) = (self.mesh.period(), self.mesh.cell_index()?.bounds);
        let middle = min.midpoint(max).truncate();
        let way = point.truncate() - middle;
        let home = point + (shortest(way, period) - way).extend(0.0);
        let count = if period == DVec2::ZERO { 1 } else { 9 };
        Ok((0..count)
            .map(move |at| home + (dvec2(LAPS[at % 3], LAPS[at / 3]) * period).extend(0.0)))
    }

    /// The [floor](crate::Mesh::floor_at) that a point stands on, and the point there.
    fn ground(&self, map: &PathMap, point: DVec3) -> Result<Option<(u32, DVec3)>> {
        if self.axes.is_empty() {
            return Ok(self.mesh.cell_at(point.truncate())?.map(|cell| (cell, point)));
        }
        let center = map.globe()?.map(|globe| globe.center);
        let up = center.map_or(DVec3::Z, |center| (point - center).normalize_or(DVec3::Z));
        let (mut best, mut least) = (None, f64::INFINITY);
        self.mesh.cells_near(point, center, |cell| {
            if let Some(under) = self.mesh.surface_under(cell, point, up)?
                && misfit(up.dot(point - under)) < least
            {
                (best, least) = (Some((cell, under)), misfit(up.dot(point - under)));
            }
            Ok(())
        })?;
        Ok(best)
    }

    /// The center of a cell: where units stop at a goal, and where links start and end.
    pub fn center_of(&self, cell: u32) -> Place {
        let nearest = self.nearest_facet(cell, self.mesh.center_of(cell));
        let (facet, at) =
            nearest.map_or((self.firsts[cell as usize], Vec2::ZERO), |(place, _)| place);
        (facet, self.keep_off(facet, at, |_| true))
    }

    /// A place as a point of the map, and its cell.
    #[inline(always)]
    pub fn point(&self, map: &PathMap, (facet, at): Place) -> (Vec3, u32) {
        let own = &self.facets[facet as usize];
        let point = own.center + self.raise(facet, at);
        let given = map.given_heights().filter(|_| self.axes.is_empty());
        (given.map_or(point, |heights| point.with_z(heights[own.cell as usize])), own.cell)
    }
}
