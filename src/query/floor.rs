//! The floor that a point in space stands on, where a mesh has several stories.

use glam::DVec3;

use crate::chunks::check_point;
use crate::mesh::Globe;
use crate::{Mesh, NONE, Result, check, limits, memory, threads};

/// Points in one job of a batch.
const JOB: usize = 1024;

/// How badly a floor fits a point that is this far over it. A point may be well above its floor,
/// as an eye or in a jump, but only a little below, as under a navigation mesh that floats.
pub(crate) fn misfit(over: f64) -> f64 {
    over.max(-4.0 * over)
}

/// Refuses a point in space that is not finite, or too far to pick at.
pub(crate) fn check_place(name: &str, point: DVec3) -> Result<DVec3> {
    check_point(name, point.truncate())?;
    let most = limits::MAX_QUERY_COORDINATE;
    ensure!(
        point.z.abs() <= most,
        "the height of {name} is {:?}; it must be within {most:e}",
        point.z
    );
    Ok(point)
}

impl Mesh {
    /// The cell that a point in space stands on: of those under and over it, the nearest in height.
    /// One above it counts as four times as far. On a closed, round mesh, down is toward the center.
    ///
    /// ```
    /// use quadrille::{Mesh, glam::vec3};
    ///
    /// let story = |z| [vec3(0., 0., z), vec3(4., 0., z), vec3(0., 4., z)];
    /// let house = Mesh::from_triangles([story(0.0), story(3.0)].concat(), (0..6).collect())?;
    /// assert_eq!(house.floor_at([1.0, 1.0, 1.8])?, Some(0));
    /// assert_eq!(house.floor_at([1.0, 1.0, 2.9])?, Some(1));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn floor_at(&self, point: impl Into<DVec3>) -> Result<Option<u32>> {
        let (point, mut best) = (check_place("the point", point.into())?, (f64::INFINITY, NONE));
        let center = self.lay()?.globe.map(|globe| globe.center);
        let up = center.map_or(DVec3::Z, |center| (point - center).normalize_or(DVec3::Z));
        self.cells_near(point, center, |cell| {
            let under = self.surface_under(cell, point, up)?;
            let rank = under.map(|under| (misfit(up.dot(point - under)), cell));
            best = rank.filter(|&rank| rank < best).unwrap_or(best);
            Ok(())
        })?;
        Ok(Some(best.1).filter(|&cell| cell != NONE))
    }

    /// Fills `cells` with the [floor at](Self::floor_at) each point, or [`NONE`].
    pub fn floors_at(&self, points: &[DVec3], cells: &mut [u32]) -> Result<()> {
        check::one_each("cells", cells.len(), "point", points.len())?;
        points.iter().try_for_each(|&point| check_place("a point", point).map(drop))?;
        let jobs = cells.chunks_mut(JOB).zip(points.chunks(JOB));
        threads::for_each(jobs, |(cells, points)| {
            for (cell, &point) in cells.iter_mut().zip(points) {
                *cell = self.floor_at(point)?.unwrap_or(NONE);
            }
            Ok(())
        })
    }

    /// For each cell, whether it is steeper than an angle from 0 to 90 degrees, or faces down: the
    /// walls of a level's geometry, for [`PathMap::set_walls`](crate::path::PathMap::set_walls).
    pub fn steep_cells(&self, degrees: f64) -> Result<Vec<bool>> {
        ensure!(
            (0.0..=90.0).contains(&degrees),
            "the slope is {degrees:?} degrees; it must be from 0 to 90"
        );
        let (globe, least) = (self.lay()?.globe, libm::cos(degrees.to_radians()) - 1e-6);
        memory::collect(self.cells.iter().map(|vertices| {
            let outward =
                |globe: Globe| (self.mean_of(vertices).as_dvec3() - globe.center).normalize();
            let normal = self.normal_of(vertices);
            normal != DVec3::ZERO && normal.dot(globe.map_or(DVec3::Z, outward)) < least
        }))
    }

    /// Calls `visit` for the cells that may lie under or over a point: straight down, or toward the
    /// center of a globe.
    pub(crate) fn cells_near(
        &self,
        point: DVec3,
        center: Option<DVec3>,
        mut visit: impl FnMut(u32) -> Result<()>,
    ) -> Result<()> {
        let (slack, mut visited) = (self.lay()?.slack, Ok(()));
        let mut visit = |cell| {
            if visited.is_ok() {
                visited = visit(cell);
            }
        };
        match center {
            None => self.cell_index()?.in_circle(self, point.truncate(), slack, visit),
            Some(center) => {
                let up = (point - center).normalize_or(DVec3::Z).to_array();
                self.cell_tree()?.along(center.to_array(), up, slack, f64::INFINITY, |cell| {
                    visit(cell);
                    f64::INFINITY
                });
            }
        }
        visited
    }

    /// Where the line through a point along `up` meets a cell's triangles, if it does.
    pub(crate) fn surface_under(
        &self,
        cell: u32,
        point: DVec3,
        up: DVec3,
    ) -> Result<Option<DVec3>> {
        let slack = self.lay()?.slack;
        let meet = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|vertex| self.exact(vertex) - point);
            let weights = DVec3::new(b.cross(c).dot(up), c.cross(a).dot(up), a.cross(b).dot(up));
            let (sum, edges) = (weights.element_sum(), [c - b, a - c, b - a].map(DVec3::length));
            let margins = DVec3::from(edges) * slack;
            let inside = (weights * sum.signum()).cmpge(-margins).all();
            (inside && sum.abs() > margins.max_element())
                .then(|| point + (a * weights.x + b * weights.y + c * weights.z) / sum)
        };
        Ok(self.triangles()?[self.triangles_of_cell(cell)?].iter().find_map(meet))
    }
}
