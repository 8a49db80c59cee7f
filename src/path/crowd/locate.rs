//! The room that a point stands in.

use glam::{DVec2, DVec3, Vec2, Vec3, dvec2};

use super::floor::{Floor, Side};
use crate::Result;
use crate::mesh::shortest;
use crate::path::PathMap;
use crate::query::Ray;

/// A room, and a point in its coordinates.
pub(super) type Place = (u32, Vec2);

impl Floor {
    /// Where a point stands, if it is on the map. It is likely in `cell`, which may be any number.
    #[inline(always)]
    pub fn locate(&self, map: &PathMap, point: Vec3, cell: u32) -> Result<Option<Place>> {
        if (cell as usize) < map.cell_count() {
            for room in self.rooms_of(cell) {
                let (at, height) = self.seen_from(room, point);
                let inside = |all, side: &Side| all & (side.depth(at) >= 0.0);
                if self.sides_of(room).iter().fold(height <= self.skin, inside) {
                    return Ok(Some((room, at)));
                }
            }
        }
        self.search(map, point, cell)
    }

    /// A point in a room's coordinates, and how far it is off the room's plane, if that matters.
    #[inline(always)]
    fn seen_from(&self, room: u32, point: Vec3) -> (Vec2, f32) {
        let way = point - self.rooms[room as usize].center;
        let height = self.axes.get(room as usize).map_or(0.0, |[x, y]| x.cross(*y).dot(way).abs());
        (self.flatten(room, way), height)
    }

    #[inline(never)]
    fn search(&self, map: &PathMap, point: Vec3, cell: u32) -> Result<Option<Place>> {
        // A unit that rounding has put just over an edge is still on its side of a fence.
        if (cell as usize) < map.cell_count()
            && let Some((place, outside)) = self.nearest_room(cell, point)
            && outside <= self.skin
        {
            return Ok(Some(place));
        }
        let found = self.copies(point.as_dvec3())?.find_map(|at| self.ground(map, at).transpose());
        let nearest = |(cell, point): (u32, DVec3)| self.nearest_room(cell, point.as_vec3());
        Ok(found.transpose()?.and_then(nearest).map(|(place, _)| place))
    }

    /// The room of a cell that a point is least outside of, and by how much.
    fn nearest_room(&self, cell: u32, point: Vec3) -> Option<(Place, f32)> {
        let places = self.rooms_of(cell).map(|room| {
            let (at, height) = self.seen_from(room, point);
            let sides =
                self.sides_of(room).iter().map(|side| -side.depth(at) / side.along.length());
            ((room, at), sides.fold(height, f32::max))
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

    /// The nearest cell straight under or over a point, and the point there.
    fn ground(&self, map: &PathMap, point: DVec3) -> Result<Option<(u32, DVec3)>> {
        if self.axes.is_empty() {
            return Ok(self.mesh.cell_at(point.truncate())?.map(|cell| (cell, point)));
        }
        let (up, skin) = (map.up(point), f64::from(self.skin));
        let under = self.mesh.raycast(Ray::new(point + up * skin, -up))?;
        let max_distance = under.map_or(f64::INFINITY, |hit| (hit.distance - skin).max(0.0));
        let over = self.mesh.raycast(Ray { max_distance, ..Ray::new(point, up) })?;
        Ok(over.or(under).map(|hit| (hit.cell, hit.point)))
    }

    /// The center of a cell: where units stop at a goal, and where links start and end.
    pub fn center_of(&self, cell: u32) -> Place {
        let nearest = self.nearest_room(cell, self.mesh.center_of(cell));
        let (room, at) =
            nearest.map_or((self.firsts[cell as usize], Vec2::ZERO), |(place, _)| place);
        (room, self.keep_off(room, at, |_| true))
    }

    /// A place as a point of the map, and its cell.
    #[inline(always)]
    pub fn point(&self, map: &PathMap, (room, at): Place) -> (Vec3, u32) {
        let own = &self.rooms[room as usize];
        let point = own.center + self.raise(room, at);
        let given = map.given_heights().filter(|_| self.axes.is_empty());
        (given.map_or(point, |heights| point.with_z(heights[own.cell as usize])), own.cell)
    }
}
