//! Exact questions about one cell as seen from above. A cell includes its edges.

use glam::{DVec2, Vec3Swizzles};

use crate::{Csr, Mesh, Result};

/// Twice the area of a triangle, positive if it is counter-clockwise. The sign is exact.
#[inline]
pub fn orient(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    let coord = |at: DVec2| robust::Coord { x: at.x, y: at.y };
    robust::orient2d(coord(a), coord(b), coord(c))
}

/// Whether the closed line of `edges` winds round `point` or runs through it.
#[inline]
pub fn encloses(edges: impl Iterator<Item = [DVec2; 2]>, point: DVec2) -> bool {
    winding(edges, point) != Some(0)
}

/// How often the closed line of `edges` winds counter-clockwise round `point`, unless it runs
/// through it.
#[inline]
pub fn winding(edges: impl Iterator<Item = [DVec2; 2]>, point: DVec2) -> Option<i32> {
    let mut winding = 0;
    for [a, b] in edges {
        if (a.y < point.y) & (b.y < point.y) | (a.y > point.y) & (b.y > point.y) {
            continue;
        }
        let side = orient(a, b, point);
        if side == 0.0 && a.x.min(b.x) <= point.x && point.x <= a.x.max(b.x) {
            return None;
        }
        winding += i32::from((b.y > point.y) & (side > 0.0));
        winding -= i32::from((a.y > point.y) & (side < 0.0));
    }
    Some(winding)
}

/// The corner of a convex quad whose quarter holds `point`.
#[inline]
pub fn quad_quarter([a, b, c, d]: [DVec2; 4], point: DVec2) -> usize {
    // A quad is cut by two straight lines, each through the middles of opposite edges.
    let (along, across) = ((b - a) + (c - d), (d - a) + (c - b));
    let (offset, turn) = (point - (a + b + c + d) / 4.0, along.perp_dot(across).signum());
    let (right, far) = (offset.perp_dot(across) * turn > 0.0, along.perp_dot(offset) * turn > 0.0);
    usize::from(right != far) + 2 * usize::from(far)
}

/// A cell of a mesh, without its heights.
#[derive(Clone, Copy)]
pub struct Polygon<'a> {
    mesh: &'a Mesh,
    cell: u32,
    pub vertices: &'a [u32],
}

impl<'a> Polygon<'a> {
    #[inline]
    pub fn new(mesh: &'a Mesh, cell: u32) -> Self {
        Self { mesh, cell, vertices: mesh.cells.of(cell) }
    }

    #[inline]
    pub fn corner(self, corner: usize) -> DVec2 {
        self.mesh.positions[self.vertices[corner] as usize].xy().as_dvec2()
    }

    /// The two ends of each edge.
    #[inline]
    pub fn edges(self) -> impl Iterator<Item = [DVec2; 2]> {
        let mut last = self.corner(self.vertices.len() - 1);
        (0..self.vertices.len()).map(move |k| [std::mem::replace(&mut last, self.corner(k)), last])
    }

    #[inline]
    pub fn contains(self, point: DVec2) -> bool {
        encloses(self.edges(), point)
    }

    /// The square of the distance from `point` to the nearest edge.
    pub fn edge_distance_squared(self, point: DVec2) -> f64 {
        let distance = |[a, b]: [DVec2; 2]| match ((point - a).dot(b - a), (point - b).dot(a - b)) {
            (..=0.0, _) => point.distance_squared(a),
            (_, ..=0.0) => point.distance_squared(b),
            _ => (b - a).perp_dot(point - a).powi(2) / a.distance_squared(b),
        };
        self.edges().map(distance).fold(f64::INFINITY, f64::min)
    }

    pub fn meets_circle(self, center: DVec2, radius: f64) -> bool {
        self.edge_distance_squared(center) <= radius * radius || self.contains(center)
    }

    pub fn meets_box(self, min: DVec2, max: DVec2) -> bool {
        let meets = |[a, b]: [DVec2; 2]| {
            a.min(b).cmple(max).all() && a.max(b).cmpge(min).all() && {
                // The box's corners that lie farthest to the left and to the right of the edge.
                let leftward = (b - a).perp().cmpgt(DVec2::ZERO);
                orient(a, b, DVec2::select(leftward, max, min)) >= 0.0
                    && orient(a, b, DVec2::select(leftward, min, max)) <= 0.0
            }
        };
        self.edges().any(meets) || self.contains(min)
    }

    /// Where a segment first and last touches the cell, from 0 at `from` to 1 at `to`. A corner or
    /// an end of the segment that misses by at most `slack` touches.
    pub fn span(self, from: DVec2, to: DVec2, slack: f64) -> Option<[f64; 2]> {
        let (step, mut span) = (to - from, [f64::INFINITY, f64::NEG_INFINITY]);
        let mut touch = |at: f64| span = [span[0].min(at), span[1].max(at)];
        let axis = step.abs().max_position();
        let share = |at: f64| (at - from[axis]) / step[axis];
        let (least, most) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
        let (mut min, mut max) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        let on_line = slack * step[axis].abs();
        let mut last_side = orient(from, to, self.corner(self.vertices.len() - 1));
        for [a, b] in self.edges() {
            (min, max) = (min.min(b), max.max(b));
            let side_b = orient(from, to, b);
            let side_a = std::mem::replace(&mut last_side, side_b);
            if side_b.abs() <= on_line && (least..=most).contains(&b[axis]) && least < most {
                touch(share(b[axis]));
            }
            if side_a * side_b < 0.0 && orient(a, b, from) * orient(a, b, to) <= 0.0 {
                // The same bits from either end, so one cell is left where the next is entered.
                let at = (a[axis] * side_b - b[axis] * side_a) / (side_b - side_a);
                touch(share(at).clamp(0.0, 1.0));
            }
        }
        for (end, at) in [(from, 0.0), (to, 1.0)] {
            let near = end.cmpge(min - slack).all() && end.cmple(max + slack).all();
            if near && (self.contains(end) || slack > 0.0 && self.meets_circle(end, slack)) {
                touch(at);
            }
        }
        // Adding 0 turns -0 into 0, which sorts and prints as expected.
        (span[0] <= span[1]).then_some(span.map(|at| at + 0.0))
    }

    /// The corner whose quarter holds `point`, or else the nearest. A quarter runs from the corner
    /// to the middles of its edges and the center, of the cell or of its convex part.
    pub fn quarter(self, point: DVec2) -> usize {
        let distance = |corner: usize| self.corner(corner).distance_squared(point);
        let nearest = (0..self.vertices.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let nearest = nearest.unwrap_or(0);
        // A cell that is too large to cut has no quarters.
        self.find_quarter(point, nearest).ok().flatten().unwrap_or(nearest)
    }

    fn find_quarter(self, point: DVec2, likely: usize) -> Result<Option<usize>> {
        let (mesh, count) = (self.mesh, self.vertices.len());
        let center = match mesh.off_center(self.cell)? {
            None => (0..count).map(|corner| self.corner(corner)).sum::<DVec2>() / count as f64,
            Some(center) if center.sees_all => mesh.position_of(&center).xy().as_dvec2(),
            Some(_) => return self.find_quarter_of_parts(point),
        };
        let holds = |&k: &usize| quarter_holds(|k| self.corner(k), count, center, k, point);
        Ok(std::iter::once(likely).chain(0..count).find(holds))
    }

    #[cold]
    fn find_quarter_of_parts(self, point: DVec2) -> Result<Option<usize>> {
        let (mut parts, first) = (Csr::default(), self.mesh.cells.range(self.cell).start);
        self.mesh.add_convex_parts(self.cell, &mut parts)?;
        Ok(parts.iter().find_map(|part| {
            let (at, count) = (|k: usize| self.corner(part[k] as usize - first), part.len());
            let center = (0..count).map(at).sum::<DVec2>() / count as f64;
            let found = (0..count).find(|&k| quarter_holds(at, count, center, k, point));
            found.map(|k| part[k] as usize - first)
        }))
    }
}

/// Whether `point` is in the quarter of one of `count` corners, which lie `at` their numbers.
fn quarter_holds(
    at: impl Fn(usize) -> DVec2,
    count: usize,
    center: DVec2,
    corner: usize,
    point: DVec2,
) -> bool {
    let own = at(corner);
    let before = own.midpoint(at(if corner == 0 { count } else { corner } - 1));
    let after = own.midpoint(at(if corner + 1 == count { 0 } else { corner + 1 }));
    encloses([[own, after], [after, center], [center, before], [before, own]].into_iter(), point)
}
