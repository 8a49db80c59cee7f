//! A finite map, and how its cells and points are named.

use godot::prelude::*;
use quadrille::glam::DVec3;
use quadrille::path::{Batch, Neighbors, PathMap, Searcher, Sight, Step};

use crate::base::ids::{NONE, id_in, id_out};
use crate::base::points::{point_in, vector_out};
use crate::base::{Answer, each, extent, given, packed};
use crate::world::QuadrilleWorld;

/// A finite map of walls and costs, for the fastest paths, for flow fields and crowds, and for mazes of towers.
///
/// It takes the place of `AStarGrid2D` and `AStar3D`.
///
/// ```gdscript
/// var map := QuadrillePathMap.squares(Vector2i(64, 64))
/// map.set_walls([map.get_cell_at(Vector2(5, 5))])
/// var points := map.find_route_2d(Vector2(0.5, 0.5), Vector2(20.5, 9.5))
/// ```
///
/// Where a method takes or gives a value for every cell, they are in the order of [method get_cells].
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct QuadrillePathMap {
    pub(super) map: PathMap,
    /// The world that the map is a part of, whose ids and points it uses.
    world: Option<Gd<QuadrilleWorld>>,
    pub(super) searcher: Searcher,
    pub(super) batch: Batch,
    pub(super) sight: Sight,
}

#[godot_api]
impl QuadrillePathMap {
    /// A tower may stand there.
    #[constant]
    const FREE: i64 = 0;
    /// A wall stands there.
    #[constant]
    const OCCUPIED: i64 = 1;
    /// A wall there would leave a spawn with no way to a goal.
    #[constant]
    const CUTS_ROUTE: i64 = 2;

    /// A map of open squares, each 1 wide. The square in column x and row y has the id `y * size.x + x`, and its
    /// center at (x + 0.5, y + 0.5). A diagonal step needs both squares beside it open.
    #[func]
    fn squares(size: Vector2i, #[opt(default = true)] diagonals: bool) -> Answer<Option<Gd<Self>>> {
        let [columns, rows] = extent("size", size)?;
        let neighbors = if diagonals { Neighbors::Eight } else { Neighbors::Four };
        Ok(Self::of(PathMap::squares(columns, rows, neighbors, Step::Distance)?, None))
    }

    /// The cells of any world that touch a circle, with the walls, costs, links, heights and sea that it has now. The
    /// map has the world's ids and points. Later edits to either do not reach the other.
    #[func]
    fn around(
        world: Option<Gd<QuadrilleWorld>>,
        center: Variant,
        radius: f64,
    ) -> Answer<Option<Gd<Self>>> {
        let world = given("world", world)?;
        let map =
            world.bind().game.map().around(world.bind().point_in("center", &center)?, radius)?;
        Ok(Self::of(map, Some(world)))
    }

    /// The ids of all cells.
    #[func]
    fn get_cells(&self) -> Answer<PackedInt64Array> {
        self.cells_out(0..self.map.cell_count() as u32)
    }

    /// The cell at a point, or [constant Quadrille.NONE] outside the map.
    #[func]
    fn get_cell_at(&self, point: Variant) -> Answer<i64> {
        let point = self.point_in("point", &point)?;
        let cell = match self.map.size() {
            // Squares need no mesh.
            Some(_) if self.world.is_none() && point.is_finite() => {
                self.map.square(point.x.floor() as i64, (-point.y).floor() as i64).ok()
            }
            _ => self.map.mesh()?.cell_at(point.truncate())?,
        };
        cell.map_or(Ok(NONE), |cell| self.cell_out(cell))
    }

    /// The middle of each of some cells. For 2D, pass them to [method Quadrille.to_2d].
    #[func]
    fn get_cell_centers(&self, cells: PackedInt64Array) -> Answer<PackedVector3Array> {
        let centers = each(self.cells_in(&cells)?, |cell| Ok(self.map.center(cell)?.as_dvec3()))?;
        Ok(self.points_out(centers))
    }
}

impl QuadrillePathMap {
    fn of(map: PathMap, world: Option<Gd<QuadrilleWorld>>) -> Option<Gd<Self>> {
        Some(Gd::from_object(Self {
            map,
            world,
            searcher: Searcher::new(),
            batch: Batch::new(),
            sight: Sight::new(),
        }))
    }

    pub(super) fn cell_in(&self, cell: i64) -> Answer<u32> {
        let index = match self.world {
            Some(_) => self.map.index_of_cell(id_in(cell)?)?,
            None => u32::try_from(cell).ok().filter(|&it| (it as usize) < self.map.cell_count()),
        };
        index.ok_or_else(|| failure!("cell {cell} is not on the map; give one of its get_cells()"))
    }

    pub(super) fn cells_in(&self, cells: &PackedInt64Array) -> Answer<Vec<u32>> {
        each(cells.as_slice(), |&cell| self.cell_in(cell))
    }

    #[inline]
    pub(super) fn cell_out(&self, cell: u32) -> Answer<i64> {
        match self.world {
            _ if cell == quadrille::NONE => Ok(NONE),
            Some(_) => id_out(self.map.id_of_cell(cell)?),
            None => Ok(cell.into()),
        }
    }

    pub(super) fn cells_out(
        &self,
        cells: impl IntoIterator<Item = u32, IntoIter: ExactSizeIterator>,
    ) -> Answer<PackedInt64Array> {
        each(cells, |cell| self.cell_out(cell)).map(packed)
    }

    fn origin(&self) -> DVec3 {
        self.world.as_ref().map_or(DVec3::ZERO, |world| world.bind().origin)
    }

    pub(super) fn point_in(&self, name: &str, point: &Variant) -> Answer<DVec3> {
        Ok(self.map.to_map(point_in(name, point)? + self.origin()))
    }

    pub(super) fn points_in(&self, name: &str, points: &Variant) -> Answer<Vec<DVec3>> {
        let (mut points, origin) = (crate::base::points::points_in(name, points)?, self.origin());
        points.iter_mut().for_each(|at| *at = self.map.to_map(*at + origin));
        Ok(points)
    }

    pub(super) fn points_out(
        &self,
        points: impl IntoIterator<Item = DVec3, IntoIter: ExactSizeIterator>,
    ) -> PackedVector3Array {
        let origin = self.origin();
        packed(points.into_iter().map(|at| vector_out(self.map.to_grid(at) - origin)))
    }

    /// A part of a planet is turned, and so are its directions.
    pub(super) fn direction_in(&self, direction: DVec3) -> DVec3 {
        self.map.to_map(self.map.to_grid(DVec3::ZERO) + direction)
    }

    pub(super) fn direction_out(&self, direction: DVec3) -> Vector3 {
        vector_out(self.map.to_grid(direction) - self.map.to_grid(DVec3::ZERO))
    }
}
