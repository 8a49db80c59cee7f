//! Quick tests of a convex triangle or quad, which leave close calls to the exact ones.

use glam::{BVec4A, DVec2, Vec2, Vec3Swizzles, Vec4, Vec4Swizzles, vec4};

use super::polygon::orient;
use crate::Mesh;

/// A copy of a cell's corners, so that a test touches one cache line and takes no branch. A triangle
/// ends with its first corner again. A cell of any other kind holds NaN, and passes no test.
#[derive(Debug, Clone, Copy)]
#[repr(align(32))]
pub struct Convex {
    x: Vec4,
    y: Vec4,
}

/// A point as its nearest `f32` and the rest, so that its difference from any `f32` is good to a
/// few last places, however small that difference is.
#[derive(Clone, Copy)]
pub struct Split([Vec2; 2]);

impl From<DVec2> for Split {
    #[inline]
    fn from(point: DVec2) -> Self {
        Self([point.as_vec2(), (point - point.as_vec2().as_dvec2()).as_vec2()])
    }
}

/// More than the relative error of a sum of two products of such differences.
const ROUNDING: f32 = 1e-6;
/// Added to a length, it makes room for the error of products that underflow.
const TINY: f32 = 1e-15;

/// For each of four vectors, whether the next surely turns left from it, and whether surely right.
#[inline]
fn sure_turns([x, y]: [Vec4; 2]) -> (BVec4A, BVec4A) {
    let (side, length) = (x * y.yzwx() - y * x.yzwx(), x.abs() + y.abs() + TINY);
    let error = length * length.yzwx() * ROUNDING;
    (side.cmpgt(error), side.cmplt(-error))
}

impl Convex {
    pub const OTHER: Self = Self { x: Vec4::NAN, y: Vec4::NAN };

    #[inline]
    pub fn new(mesh: &Mesh, vertices: &[u32]) -> Option<Self> {
        let at = |vertex: u32| mesh.positions[vertex as usize].xy();
        let (a, b, c, d) = match *vertices {
            [a, b, c] => (at(a), at(b), at(c), at(a)),
            [a, b, c, d] => (at(a), at(b), at(c), at(d)),
            _ => return None,
        };
        let (x, y) = (vec4(a.x, b.x, c.x, d.x), vec4(a.y, b.y, c.y, d.y));
        let turns = sure_turns([x.yzwx() - x, y.yzwx() - y]).0.bitmask();
        let left = |a: Vec2, b: Vec2, c: Vec2| orient(a.into(), b.into(), c.into()) > 0.0;
        let is_convex = turns == 0b1111
            || turns & 1 == 1 && a == d
            || left(a, b, c) && (a == d || left(b, c, d) && left(c, d, a) && left(d, a, b));
        is_convex.then_some(Self { x, y })
    }

    /// Two that make up a cell of up to six corners. A triangle or a quad comes twice.
    #[inline]
    pub fn halves(mesh: &Mesh, vertices: &[u32]) -> Option<[Self; 2]> {
        let (first, second) = match *vertices {
            [a, b, c, d, e] => ([a, b, c, d], [a, d, e, a]),
            [a, b, c, d, e, f] => ([a, b, c, d], [a, d, e, f]),
            _ => return Self::new(mesh, vertices).map(|whole| [whole; 2]),
        };
        Some([Self::new(mesh, &first)?, Self::new(mesh, &second)?])
    }

    #[inline]
    fn corners(&self) -> [DVec2; 4] {
        let corner = |at: usize| DVec2::new(self.x[at].into(), self.y[at].into());
        [corner(0), corner(1), corner(2), corner(3)]
    }

    /// The corners, if the cell is a convex quad.
    #[inline]
    pub fn quad(&self) -> Option<[DVec2; 4]> {
        Some(self.corners()).filter(|[a, .., d]| a != d && !a.x.is_nan())
    }

    #[inline]
    fn relative_to(&self, Split([near, rest]): Split) -> [Vec4; 2] {
        [self.x - near.x - rest.x, self.y - near.y - rest.y]
    }

    /// Whether the cell holds `point`, unless it takes the exact test to tell.
    #[inline]
    pub fn contains(&self, point: Split) -> Option<bool> {
        let (left, right) = sure_turns(self.relative_to(point));
        let no_edge = self.x.cmpeq(self.x.yzwx()) & self.y.cmpeq(self.y.yzwx());
        let inside = (left | no_edge).all();
        (inside | right.any()).then_some(inside)
    }

    /// Whether a corner surely lies within `radius` of `center`.
    #[inline]
    pub fn has_corner_near(&self, center: Split, radius: f32) -> bool {
        let ([x, y], radius) = (self.relative_to(center), radius - TINY);
        let limit = (radius * radius.abs()).min(f32::MAX) * (1.0 - 2.0 * ROUNDING);
        (x * x + y * y).cmplt(Vec4::splat(limit)).any()
    }

    /// Whether the cell surely lies past the tangent that faces it, of the circle round `center`.
    #[inline]
    pub fn is_beyond(&self, center: Split, radius: f32) -> bool {
        let [x, y] = self.relative_to(center);
        let toward = DVec2::new(x.element_sum().into(), y.element_sum().into());
        let toward = (toward / toward.length()).as_vec2();
        let error = (x.abs() + y.abs() + TINY) * (2.0 * ROUNDING);
        (x * toward.x + y * toward.y).cmpgt(error + radius).all()
    }

    /// Whether a corner surely lies in the box that was rounded to `[min, max]`.
    #[inline]
    pub fn has_corner_in(&self, [min, max]: [Vec2; 2]) -> bool {
        let between = |at: Vec4, min, max| at.cmpgt(Vec4::splat(min)) & at.cmplt(Vec4::splat(max));
        (between(self.x, min.x, max.x) & between(self.y, min.y, max.y)).any()
    }

    /// Whether the cell touches the box from `min` to `max`, unless it takes the exact test to tell.
    /// They are apart only if a side of one has all of the other outside it.
    #[inline]
    pub fn meets_box(&self, min: Split, max: Split) -> Option<bool> {
        let ([left, below], [right, above]) = (self.relative_to(min), self.relative_to(max));
        let (run, rise) = (self.x.yzwx() - self.x, self.y.yzwx() - self.y);
        // Each corner, counted from the corner of the box that lies farthest inside its edge.
        let x = Vec4::select(rise.cmplt(Vec4::ZERO), right, left);
        let y = Vec4::select(run.cmpgt(Vec4::ZERO), above, below);
        let side = rise * x - run * y;
        let error = (run.abs() + rise.abs() + TINY) * (x.abs() + y.abs() + TINY) * ROUNDING;
        let no_edge = run.cmpeq(Vec4::ZERO) & rise.cmpeq(Vec4::ZERO);
        let (mut meets, mut apart) =
            ((side.cmpgt(error) | no_edge).all(), side.cmplt(-error).any());
        for inside in [left, below, -right, -above] {
            meets &= inside.cmpgt(Vec4::splat(TINY)).any();
            apart |= inside.cmplt(Vec4::splat(-TINY)).all();
        }
        (meets | apart).then_some(meets)
    }

    /// Whether the cell lies wholly to one side of a line, by more than `margin` in units of `step`.
    #[inline]
    pub fn is_beside(&self, from: DVec2, step: DVec2, margin: f64) -> bool {
        let (mut left, mut right) = (true, true);
        for corner in self.corners() {
            let side = step.perp_dot(corner - from);
            (left, right) = (left & (side > margin), right & (side < -margin));
        }
        left | right
    }

    /// A value that cannot be had without loading the cell.
    #[inline]
    pub fn any_bits(&self) -> u32 {
        self.x.x.to_bits()
    }
}
