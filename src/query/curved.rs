//! Areas on a sphere, whose cells are convex and have great circles for sides.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::area::Crossing;
use crate::chunks::{Frame, GreatArc, Grid, Zone, chord};
use crate::{CellId, Result, memory};

/// A zone, with its points as unit vectors.
enum Figure {
    /// Its corners, and the inward normal of each side.
    Box([DVec3; 4], [DVec3; 4]),
    /// Its center, and the square of the chord to its rim.
    Circle(DVec3, f64),
    /// Its ends as they were given, since places on it count along the straight line between them.
    Segment(DVec3, DVec3),
}

impl Figure {
    /// `slack` is an angle.
    fn new(zone: Zone, radius: f64, slack: f64) -> Result<Self> {
        let (spine, distance) = zone.spine(radius)?;
        Ok(match zone {
            Zone::Circle(..) => {
                Self::Circle(spine.ends[0], chord(distance / radius + slack).powi(2))
            }
            Zone::Segment(from, to) => Self::Segment(from, to),
            Zone::Box(corner, _) => {
                let frame @ Frame { east, north, up, .. } = Frame::new(spine.ends[0], 1.0);
                let half = frame.flatten(corner).abs() + slack;
                let signs = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];
                let corners =
                    signs.map(|sign| frame.raise(half * glam::DVec2::from(sign)).normalize());
                let (x, y) = (up * half.x, up * half.y);
                Self::Box(corners, [x - east, x + east, y - north, y + north])
            }
        })
    }

    /// Where it enters and leaves the cell with these corners, if it touches it. Only for a segment
    /// do they mean anything.
    fn touches(&self, corners: &[DVec3], slack: f64) -> Option<[f64; 2]> {
        let sides = || corners.iter().zip(corners[1..].iter().chain(corners));
        let inward = || sides().map(|(&from, &to)| from.cross(to - from));
        let touches = match *self {
            Self::Circle(center, most) => {
                corners.iter().any(|corner| corner.distance_squared(center) <= most)
                    || inward().all(|normal| normal.dot(center) >= 0.0)
                    || sides().any(|(&a, &b)| GreatArc::new(a, b).chord_squared_to(center) <= most)
            }
            Self::Box(own, normals) => {
                let separates =
                    |normal: DVec3, all: &[DVec3]| all.iter().all(|at| at.dot(normal) < 0.0);
                !normals.iter().any(|&normal| separates(normal, corners))
                    && !inward().any(|normal| separates(normal, &own))
            }
            Self::Segment(from, to) => {
                let [mut enter, mut exit] = [0f64, 1.0];
                for normal in inward() {
                    let inside =
                        |end: DVec3| normal.dot(end) + slack * normal.length() * end.length();
                    match (inside(from), inside(to)) {
                        (..0.0, ..0.0) => return None,
                        (a @ ..0.0, b) => enter = enter.max(a / (a - b)),
                        (a, b @ ..0.0) => exit = exit.min(a / (a - b)),
                        _ => {}
                    }
                }
                return (enter <= exit).then_some([enter, exit]);
            }
        };
        touches.then_some([0.0; 2])
    }
}

impl Grid {
    /// As [`touching`](Self::touching), on a sphere of this radius.
    pub(super) fn touching_curved(
        &self,
        zone: Zone,
        radius: f64,
        visit: &mut dyn FnMut(Crossing<CellId>),
    ) -> Result<()> {
        let slack = self.layout.slack(glam::DVec2::ZERO) / radius;
        let (figure, (spine, distance)) = (Figure::new(zone, radius, slack)?, zone.spine(radius)?);
        let (mut ups, slack_length) = (Vec::new(), 4.0 * slack * radius);
        self.under(zone, &mut |chunk| {
            let patch = self.patch(chunk)?;
            let (mesh, center) = (patch.mesh(), patch.center());
            let mut test = |cell: u32, up: &dyn Fn(u32) -> DVec3| {
                let corners: ArrayVec<_, 4> =
                    mesh.cells.of(cell).iter().map(|&at| up(at)).collect();
                if let Some([enter, exit]) = figure.touches(&corners, slack) {
                    visit(Crossing { cell: patch.cell_id(cell), enter, exit });
                }
            };
            let up = |vertex: u32| patch.vertex_point(vertex).normalize();
            // The index of the plan finds the cells near a small zone.
            let least_cosine = spine.ends.map(|end| end.dot(center.normalize()));
            let cosine = least_cosine[0].min(least_cosine[1]) - distance / radius;
            if cosine > 0.5 && distance < self.chunk_width() {
                let (plan, ends) =
                    (patch.plan()?, spine.ends.map(|end| patch.flatten(end, center)));
                // Away from its middle, the plan stretches by at most the square of the secant.
                let margin = (distance + slack_length) / (cosine * cosine);
                let (index, test) = (plan.cell_index()?, |cell| test(cell, &up));
                match zone {
                    Zone::Segment(..) => index.along(plan, ends, margin, test),
                    _ => index.in_circle(plan, ends[0], margin, test),
                }
                return Ok(());
            }
            // No cell is as wide as two edges.
            let near = chord((distance + 2.0 * self.source.edge()) / radius).powi(2);
            ups.clear();
            memory::reserve(&mut ups, mesh.vertex_count())?;
            ups.extend((0..mesh.vertex_count() as u32).map(up));
            for (vertices, cell) in mesh.cells.iter().zip(0..) {
                if spine.chord_squared_to(ups[vertices[0] as usize]) <= near {
                    test(cell, &|vertex| ups[vertex as usize]);
                }
            }
            Ok(())
        })
    }
}
