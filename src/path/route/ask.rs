//! Asking for a route.

use glam::DVec3;

use super::carved::Carved;
use super::cells::{Cells, Key};
use super::grid_cells::GridCells;
use super::map_cells::MapCells;
use super::prepared::Prepared;
use super::router::Request;
use super::town::{Town, TownCells};
use crate::path::{DEFAULT_BUDGET, InfiniteMap, Outcome, PathMap, Searcher};
use crate::query::check_place;
use crate::{Result, check, limits};

/// What a route runs over. Each of its kinds converts to it.
#[derive(Debug, Clone, Copy)]
pub enum Walkable<'a> {
    /// A finite map, whose points are its own.
    Map(&'a PathMap),
    /// Any grid, whose points are absolute.
    Grid(&'a InfiniteMap),
    /// The ground and the roofs of a town, whose points are absolute.
    Town(Town<'a>),
}

impl<'a> From<&'a PathMap> for Walkable<'a> {
    fn from(map: &'a PathMap) -> Self {
        Self::Map(map)
    }
}

impl<'a> From<&'a InfiniteMap> for Walkable<'a> {
    fn from(map: &'a InfiniteMap) -> Self {
        Self::Grid(map)
    }
}

impl<'a> From<Town<'a>> for Walkable<'a> {
    fn from(town: Town<'a>) -> Self {
        Self::Town(town)
    }
}

/// Who a route is for, and how long to look for it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Walker {
    /// How far the route keeps from walls and from the edge of the ground. The default is 0.
    pub radius: f32,
    /// The most crossings of edges to try. `None`, the default, is no limit on a finite map, and
    /// [`DEFAULT_BUDGET`] on a grid or in a town.
    pub budget: Option<usize>,
}

impl Walker {
    /// One of this radius.
    pub fn new(radius: f32) -> Self {
        Self { radius, budget: None }
    }
}

/// A line over the ground from one point to another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Route<'a> {
    /// How the search ended.
    pub outcome: Outcome,
    /// Both ends, and each point where it turns or the ground bends. Empty if none was found.
    pub points: &'a [DVec3],
    /// The numbers of the points from which a link leads to the next.
    pub links: &'a [u32],
    /// The length that is walked, which leaves out links. Infinite if none was found.
    pub length: f64,
    /// The length in each cell times its cost, plus the costs of edges, slopes and links.
    pub cost: f64,
    /// How many crossings of edges the search tried.
    pub expanded: usize,
}

impl Route<'_> {
    /// Whether there is a route.
    pub fn is_found(&self) -> bool {
        self.outcome == Outcome::Found
    }
}

impl Searcher {
    /// A straight route between two points in space, which turns only at corners.
    ///
    /// Each end is put on the [floor that it stands on](crate::Mesh::floor_at), and moved clear of a
    /// wall that is nearer than the radius. One in a wall, off the ground or with no room is
    /// [unreachable](Outcome::Unreachable).
    ///
    /// ```
    /// use quadrille::glam::dvec3;
    /// use quadrille::path::{Neighbors, PathMap, Searcher, Step, Walker};
    ///
    /// let mut map = PathMap::squares(2, 2, Neighbors::Four, Step::Distance)?;
    /// map.set_wall(1, true)?;
    /// let (from, to, mut searcher) = (dvec3(0.75, -0.5, 0.0), dvec3(1.5, -1.25, 0.0), Searcher::new());
    /// let route = searcher.route(&map, from, to, Walker::default())?;
    /// assert_eq!(route.points, [from, dvec3(1.0, -1.0, 0.0), to]);
    /// assert!(!searcher.route(&map, from, to, Walker::new(0.6))?.is_found());
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn route<'a>(
        &mut self,
        over: impl Into<Walkable<'a>>,
        from: impl Into<DVec3>,
        to: impl Into<DVec3>,
        walker: Walker,
    ) -> Result<Route<'_>> {
        let outcome = self.plan_route(over.into(), [from.into(), to.into()], walker)?;
        let work = &self.router.work;
        let (trace, expanded) = (&work.trace, work.expanded);
        let [length, cost] = [trace.length, trace.cost]
            .map(|sum| if outcome == Outcome::Found { sum } else { f64::INFINITY });
        Ok(Route { outcome, points: &trace.points, links: &trace.links, length, cost, expanded })
    }

    /// The points of the last route, to be converted where they are.
    pub(crate) fn route_points(&mut self) -> &mut [DVec3] {
        &mut self.router.work.trace.points
    }

    fn plan_route(
        &mut self,
        over: Walkable,
        [from, to]: [DVec3; 2],
        walker: Walker,
    ) -> Result<Outcome> {
        let Walker { radius, budget } = walker;
        let ends = [check_place("the start", from)?, check_place("the goal", to)?];
        ensure!(
            radius >= 0.0 && radius.is_finite(),
            "the radius is {radius:?}; it must be finite and 0 or more"
        );
        let mut run = |cells: &dyn Cells, prepared, zero: DVec3, budget| {
            let (ends, radius) = (ends.map(|end| end - zero), radius.into());
            let outcome = self
                .router
                .run(&mut self.astar, Request { cells, prepared, ends, radius, budget })?;
            self.router.work.trace.points.iter_mut().for_each(|point| *point += zero);
            Ok(outcome)
        };
        let most = budget.unwrap_or(DEFAULT_BUDGET);
        let bounded = || check::count("crossings in the budget", most, limits::MAX_SEARCH_BUDGET);
        match over {
            Walkable::Map(map) => {
                let prepared = map.prepared_routes();
                let cells =
                    MapCells::new(map, prepared.and_then(|prepared| prepared.plots.as_ref()))?;
                let carved = cells.carved()?;
                run(or_whole(&carved, &cells), prepared, DVec3::ZERO, budget.unwrap_or(usize::MAX))
            }
            Walkable::Grid(map) => {
                let cells = GridCells::new(map.grid(), Some(map), map.grid().chunk_under(from)?)?;
                run(or_whole(&cells.carved()?, &cells), None, cells.zero, bounded()?)
            }
            Walkable::Town(town) => {
                let cells = TownCells::new(town, town.blocks.ground().chunk_under(from)?)?;
                run(&cells, None, cells.grid.zero, bounded()?)
            }
        }
    }
}

fn or_whole<'a>(carved: &'a Option<Carved>, whole: &'a dyn Cells) -> &'a dyn Cells {
    carved.as_ref().map_or(whole, |carved| carved)
}

impl PathMap {
    /// Makes later [routes](Searcher::route) faster, until the next edit. It cuts the whole map into
    /// convex pieces at once, and joins open squares into rectangles.
    pub fn prepare_routes(&mut self) -> Result<()> {
        let plots = MapCells::plots(self)?;
        let cells = MapCells::new(self, plots.as_ref())?;
        // On squares, no wall can be the floor over an open cell.
        let matters = |&cell: &u32| self.size().is_none() || !self.walls[cell as usize];
        let all = (0..self.cell_count() as u32).filter(matters);
        let keys = all.map(Into::into).filter(|&key: &Key| cells.key(key.cell.index) == key);
        let mut prepared = match cells.carved()? {
            Some(carved) => {
                let parts = keys.flat_map(|key| carved.keys(key.cell.index));
                Prepared::new(self.revision(), &carved, parts)?
            }
            None => Prepared::new(self.revision(), &cells, keys)?,
        };
        prepared.plots = plots;
        self.routes = Some(Box::new(prepared));
        Ok(())
    }

    /// Whether routes use what [`prepare_routes`](Self::prepare_routes) made.
    pub fn has_prepared_routes(&self) -> bool {
        self.prepared_routes().is_some()
    }

    fn prepared_routes(&self) -> Option<&Prepared> {
        self.routes.as_deref().filter(|prepared| prepared.revision == self.revision())
    }
}
