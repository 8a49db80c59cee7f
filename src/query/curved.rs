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
        // No cell is as wide as two edges.
        let near = chord((distance + 2.0 * self.source.edge()) / radius).powi(2);
        let mut ups = Vec::new();
        self.under(zone, &mut |chunk| {
            let patch = self.patch(chunk)?;
            let count = patch.mesh().vertex_count();
            ups.clear();
            memory::reserve(&mut ups, count)?;
            ups.extend((0..count as u32).map(|vertex| patch.vertex_point(vertex).normalize()));
            for (vertices, cell) in patch.mesh().cells.iter().zip(0..) {
                if spine.chord_squared_to(ups[vertices[0] as usize]) <= near {
                    let corners: ArrayVec<_, 4> =
                        vertices.iter().map(|&at| ups[at as usize]).collect();
                    if let Some([enter, exit]) = figure.touches(&corners, slack) {
                        visit(Crossing { cell: patch.cell_id(cell), enter, exit });
                    }
                }
            }
            Ok(())
        })
    }
}
