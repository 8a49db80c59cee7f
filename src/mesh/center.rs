//! A point inside each cell.

use glam::{DVec2, DVec3, Vec3, Vec3A};

use super::Mesh;
use super::ears::Ears;
use super::spatial::polygon::orient;
use crate::{Result, check, memory};

/// The least share of a cell's area that must see all of it. Less would be lost to rounding.
const LEAST_KERNEL: f64 = 1e-6;
/// A cell whose normal rises by less than this is a wall, and has no shape from above.
const LEAST_RISE: f64 = 0.01;

/// The center of a concave cell that the mean of its corners does not serve.
#[derive(Debug, Clone, Copy)]
pub(crate) struct OffCenter {
    /// Three corners of the mesh, whose triangle holds the point.
    pub corners: [u32; 3],
    /// The share of each in the point, and so in whatever is blended there.
    pub weights: DVec3,
    /// Whether it sees the whole cell. If it does not, no point does.
    pub sees_all: bool,
}

impl Mesh {
    /// The center of a cell, which lies inside it.
    ///
    /// It is the mean of the corners if that sees them all, as in any convex cell. Otherwise it is
    /// the middle of the points that do or, if there are none, of the cell's largest triangle.
    #[inline(always)]
    pub fn center(&self, cell: u32) -> Result<Vec3> {
        check::index("cell", cell, self.cell_count())?;
        Ok(match self.off_center(cell)? {
            Some(center) => self.position_of(&center),
            None => self.mean_of(self.cells.of(cell)),
        })
    }

    /// As [`center`](Self::center), for an index in range. A concave cell that is past the limit of
    /// corners gets their mean.
    #[inline]
    pub(crate) fn center_of(&self, cell: u32) -> Vec3 {
        self.center(cell).unwrap_or_else(|_| self.mean_of(self.cells.of(cell)))
    }

    /// The center of every cell.
    pub fn centers(&self) -> Result<Vec<Vec3>> {
        let mut centers = memory::with_capacity(self.cell_count())?;
        for cell in 0..self.cell_count() as u32 {
            centers.push(self.center(cell)?);
        }
        Ok(centers)
    }

    /// The center of a cell, unless it is the mean of the corners. A cell that has no area, or that
    /// crosses itself, has no inside and keeps the mean.
    #[inline(always)]
    pub(crate) fn off_center(&self, cell: u32) -> Result<Option<OffCenter>> {
        let served = match *self.cells.of(cell) {
            [_, _, _] => true,
            [a, b, c, d] if self.is_near_parallelogram([a, b, c, d]) => true,
            ref vertices => self.mean_plainly_sees_all(vertices) || self.mean_sees_all(vertices),
        };
        if served { Ok(None) } else { self.search_center(cell) }
    }

    /// Every cell that has an [`off_center`](Self::off_center), in order, with it.
    pub(crate) fn off_centers(&self) -> Result<Vec<(u32, OffCenter)>> {
        let mut found = Vec::new();
        for cell in 0..self.cell_count() as u32 {
            if let Some(center) = self.off_center(cell)? {
                memory::push(&mut found, (cell, center))?;
            }
        }
        Ok(found)
    }

    pub(crate) fn position_of(&self, center: &OffCenter) -> Vec3 {
        let [a, b, c] = center.corners.map(|corner| self.exact(self.corners()[corner as usize]));
        (a + (b - a) * center.weights.y + (c - a) * center.weights.z).as_vec3()
    }

    /// A quick yes for nearly every quad: its taper is too small to hide an edge from the mean.
    #[inline]
    fn is_near_parallelogram(&self, quad: [u32; 4]) -> bool {
        let at = |corner: usize| self.positions[quad[corner] as usize].to_vec3a();
        let (first, second) = (at(2) - at(0), at(3) - at(1));
        let taper = (at(0) - at(1)) + (at(2) - at(3));
        let spread = first.length_squared() + second.length_squared();
        taper.length_squared() * spread < first.cross(second).length_squared()
    }

    /// A quick yes for nearly every other cell: from above, the mean sees each edge run
    /// counter-clockwise, by far more than `f32` could be wrong.
    #[inline(never)]
    fn mean_plainly_sees_all(&self, vertices: &[u32]) -> bool {
        let mean = self.mean_of(vertices).to_vec3a();
        let way = |&vertex: &u32| self.positions[vertex as usize].to_vec3a() - mean;
        let (mut from, mut least, mut size) =
            (way(&vertices[vertices.len() - 1]), f32::MAX, Vec3A::ZERO);
        for to in vertices.iter().map(way) {
            let sector = from.x * to.y - from.y * to.x;
            (from, least, size) = (to, if sector < least { sector } else { least }, size + to * to);
        }
        // The cell's area is at most half of `size`, so a cell that passes is no wall either.
        let size = size.element_sum();
        size > 1e-20 && least * vertices.len() as f32 > 2.0 * LEAST_RISE as f32 * size
    }

    /// Whether the mean sees all in the cell's own plane or from above, which differ on rough terrain.
    #[inline(never)]
    fn mean_sees_all(&self, vertices: &[u32]) -> bool {
        let (normal, mean) = (self.area_vector(vertices), self.mean_of(vertices).as_dvec3());
        let (mut in_plane, mut from_above) = (true, normal.z.abs() > LEAST_RISE * normal.length());
        let mut from = self.exact(vertices[vertices.len() - 1]) - mean;
        for to in vertices.iter().map(|&vertex| self.exact(vertex) - mean) {
            let sector = from.cross(to);
            in_plane &= sector.dot(normal) > 0.0 || from == to;
            from_above &= sector.z * normal.z > 0.0 || from == to;
            from = to;
        }
        in_plane || from_above || normal == DVec3::ZERO
    }

    #[cold]
    fn search_center(&self, cell: u32) -> Result<Option<OffCenter>> {
        let mut ears = Ears::default();
        ears.cut(self, cell)?;
        if !ears.cover() {
            return Ok(None);
        }
        let area: f64 = ears.triangles.iter().map(|&triangle| ears.area(triangle)).sum();
        let middle = middle_of(&kernel(&ears.points)?, area * LEAST_KERNEL);
        let weights = |triangle: [u32; 3]| {
            let [a, b, c] = triangle.map(|corner| ears.points[corner as usize]);
            middle.map_or(DVec3::splat(1.0 / 3.0), |at| {
                DVec3::new(orient(at, b, c), orient(a, at, c), orient(a, b, at)) / orient(a, b, c)
            })
        };
        let merit = |triangle| match middle {
            Some(_) => weights(triangle).min_element(),
            None => ears.area(triangle),
        };
        let solid = ears.triangles.iter().copied().filter(|&triangle| ears.area(triangle) > 0.0);
        Ok(solid.max_by(|&a, &b| merit(a).total_cmp(&merit(b))).map(|triangle| OffCenter {
            corners: triangle.map(|corner| self.cells.offsets[cell as usize] + corner),
            weights: weights(triangle),
            sees_all: middle.is_some(),
        }))
    }
}

/// The points that see all of a polygon: its box, less what lies to the right of any edge.
fn kernel(points: &[DVec2]) -> Result<Vec<DVec2>> {
    let (min, max) =
        points.iter().fold((points[0], points[0]), |(min, max), &at| (min.min(at), max.max(at)));
    let (mut kernel, mut kept) = (vec![min, min.with_x(max.x), max, min.with_y(max.y)], Vec::new());
    for [from, to] in round(points) {
        for [a, b] in round(&kernel) {
            let (side_a, side_b) = (orient(from, to, a), orient(from, to, b));
            if side_a >= 0.0 {
                memory::push(&mut kept, a)?;
            }
            if side_a * side_b < 0.0 {
                memory::push(&mut kept, a + (b - a) * (side_a / (side_a - side_b)))?;
            }
        }
        std::mem::swap(&mut kernel, &mut kept);
        kept.clear();
    }
    Ok(kernel)
}

/// The centroid of a convex polygon, if twice its area is more than `least`.
fn middle_of(points: &[DVec2], least: f64) -> Option<DVec2> {
    let (first, mut area, mut moment) = (*points.first()?, 0.0, DVec2::ZERO);
    for [a, b] in round(points).map(|ends| ends.map(|end| end - first)) {
        area += a.perp_dot(b);
        moment += (a + b) * a.perp_dot(b);
    }
    (area > least).then(|| first + moment / (3.0 * area))
}

fn round(points: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}
