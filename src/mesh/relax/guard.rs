//! Whether a cell is as sound after a move as before it.
//!
//! If no cell turns over and the border stays, the cells cover what they covered, and so none gets
//! past the border. Moves are judged after rounding, on the positions that the mesh will have.

use arrayvec::ArrayVec;
use glam::{DVec3, Mat4, Vec3, Vec4, Vec4Swizzles};

use crate::{Mesh, Result};

/// A cell with more corners keeps its shape: each of them that moved would have to look at all.
pub const MOST_CORNERS: usize = 32;
/// The quality of a corner that rounding could make straight.
pub const STRAIGHT: f64 = 1e-4;
/// The cosine of the furthest that a cell may tilt from how it came in, as it slides.
const LEAST_FACING: f64 = 0.5;

/// 1 where equal edges turn left by a right angle, 0 where they run straight on or one has no
/// length, and negative where they turn right.
#[inline]
fn quality(into: DVec3, out: DVec3, normal: DVec3) -> f64 {
    2.0 * into.cross(out).dot(normal)
        / (into.length_squared() + out.length_squared() + f64::MIN_POSITIVE)
}

/// Whether a cell of `count` corners is convex round a unit normal, with each better than `least`.
#[inline]
pub fn is_convex(count: usize, at: impl Fn(usize) -> DVec3, normal: DVec3, least: f64) -> bool {
    let first = at(0);
    let mut last = at(count - 1);
    let mut into = last - at(count - 2);
    (0..count).all(|corner| {
        let (from, out) = (last, at(corner) - last);
        last = at(corner);
        // A star turns left at every corner too, but goes round its first more than once.
        quality(std::mem::replace(&mut into, out), out, normal) > least
            && (count < 5 || corner < 2 || (from - first).cross(out).dot(normal) > 0.0)
    })
}

/// As [`is_convex`], for all corners of a quad at once. It says no where `f32` cannot tell.
#[inline(always)]
pub fn is_convex_quad([a, b, c, d]: [Vec3; 4], normal: Vec3, least: f32) -> bool {
    let axes =
        Mat4::from_cols(a.extend(0.0), b.extend(0.0), c.extend(0.0), d.extend(0.0)).transpose();
    let edges = |axis: Vec4| axis.yzwx() - axis;
    let (x, y, z) = (edges(axes.x_axis), edges(axes.y_axis), edges(axes.z_axis));
    let turn = |u: Vec4, v: Vec4| u * v.yzwx() - v * u.yzwx();
    let area = turn(y, z) * normal.x + turn(z, x) * normal.y + turn(x, y) * normal.z;
    let squares = x * x + y * y + z * z + f32::MIN_POSITIVE / f32::EPSILON;
    area.cmpgt((squares + squares.yzwx()) * (least / 2.0)).all()
}

/// Whether a cell still faces roughly as it came in, with every corner better than `least`.
#[inline]
pub fn is_fair(vertices: &[u32], at: impl Fn(u32) -> Vec3, came_in: Vec3, least: f64) -> bool {
    if let &[a, b, c, d] = vertices {
        let quad @ [a, b, c, d] = [at(a), at(b), at(c), at(d)];
        let normal = (c - a).as_dvec3().cross((d - b).as_dvec3()).normalize_or_zero();
        return normal.dot(came_in.as_dvec3()) > LEAST_FACING
            && is_convex_quad(quad, normal.as_vec3(), least as f32);
    }
    let at = |corner: usize| at(vertices[corner]).as_dvec3();
    let fan = (2..vertices.len()).map(|k| (at(k - 1) - at(0)).cross(at(k) - at(0)));
    let normal = fan.sum::<DVec3>().normalize_or_zero();
    normal.dot(came_in.as_dvec3()) > LEAST_FACING && is_convex(vertices.len(), at, normal, least)
}

/// A cell at one moment.
pub struct Outline {
    /// Its vertices, without those that only repeat the one before.
    corners: ArrayVec<(u32, DVec3), MOST_CORNERS>,
    normal: DVec3,
}

impl Outline {
    /// The cell has no more than [`MOST_CORNERS`].
    #[inline]
    pub fn new(vertices: &[u32], at: impl Fn(u32) -> Vec3) -> Self {
        let mut corners = ArrayVec::<_, MOST_CORNERS>::new();
        let (mut last, mut normal) = (vertices[vertices.len() - 1], DVec3::ZERO);
        let first = at(vertices[0]).as_dvec3();
        let mut from = DVec3::ZERO;
        for &vertex in vertices {
            if std::mem::replace(&mut last, vertex) != vertex {
                let to = at(vertex).as_dvec3() - first;
                normal += std::mem::replace(&mut from, to).cross(to);
                corners.push((vertex, at(vertex).as_dvec3()));
            }
        }
        Self { corners, normal: normal.normalize_or_zero() }
    }

    /// Whether it still faces roughly along the unit normal that it came in with.
    #[inline]
    pub fn faces(&self, normal: DVec3) -> bool {
        self.normal.dot(normal) > LEAST_FACING
    }

    /// Each corner between its neighbors, by their places in the outline.
    #[inline]
    fn turns(&self) -> impl Iterator<Item = [usize; 3]> + use<> {
        let count = self.corners.len();
        let before = move |k: usize| if k == 0 { count - 1 } else { k - 1 };
        (0..count).map(move |k| [before(before(k)), before(k), k])
    }

    #[inline]
    fn quality(&self, turn: [usize; 3]) -> f64 {
        let at = |k: usize| self.corners[turn[k]].1;
        quality(at(1) - at(0), at(2) - at(1), self.normal)
    }

    /// Whether a corner is straight in space, and not only as seen along the normal.
    fn is_straight(&self, turn: [usize; 3]) -> bool {
        let at = |k: usize| self.corners[turn[k]].1;
        let (into, out) = (at(1) - at(0), at(2) - at(1));
        quality(into, out, into.cross(out).normalize_or_zero()) <= STRAIGHT
    }

    /// The worst of the convex corners that a move changes, before it and `after`. It is `None` if
    /// the move spoils the cell, which has this number in the `mesh` that came in.
    pub fn compare(&self, after: &Self, mesh: &Mesh, cell: u32) -> Result<Option<[f64; 2]>> {
        let qualities = |turn: [usize; 3]| {
            let changed = turn.iter().any(|&k| self.corners[k] != after.corners[k]);
            let pair = [self.quality(turn), after.quality(turn)];
            // The normal tilts with any corner, which would show as noise in a straight one.
            Some(pair)
                .filter(|&[old, _]| old > -STRAIGHT && (changed || !self.is_straight(turn)))
                .map(|pair| (pair, changed))
        };
        let spoiled = |[old, new]: [f64; 2]| new < old.min(STRAIGHT);
        let mut worst = [1.0f64; 2];
        for (pair, changed) in self.turns().filter_map(qualities) {
            if spoiled(pair) {
                return Ok(None);
            }
            if changed && pair[0] > STRAIGHT {
                worst = [worst[0].min(pair[0]), worst[1].min(pair[1])];
            }
        }
        // With more than four corners, a cell can cross itself while each turns as it did.
        if self.corners.len() > 4 {
            let place = |vertex| self.corners.iter().position(|at| at.0 == vertex).unwrap_or(0);
            let triangles = mesh.triangles()?[mesh.triangles_of_cell(cell)?].iter();
            let mut all = triangles.filter_map(|triangle| qualities(triangle.map(place)));
            if all.any(|(pair, _)| spoiled(pair)) {
                return Ok(None);
            }
        }
        Ok(Some(worst))
    }
}
