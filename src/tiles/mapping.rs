//! The trilinear mapping from the unit cube to a quad between two heights.

use glam::{DVec3, Vec3, Vec3A, Vec3Swizzles};

pub(super) struct Mapping {
    corners: [Vec3A; 4],
    heights: [Vec3A; 2],
    /// Which way is up at each corner. It is no `Option`, since the compiler would multiply the
    /// missing numbers before it looks, and such garbage is often denormal and slow.
    ups: [Vec3A; 4],
    /// Whether `ups` may differ from +Z.
    leans: bool,
    /// Normals go through the cofactors of the mapping's derivative, which are linear in X and Y.
    /// These are their terms, scaled together to suit `f32`.
    terms: [Vec3A; 6],
    /// Whether it turns a tile inside out, by mirroring it or by standing it on its head.
    pub reversed: bool,
}

impl Mapping {
    /// `mirrored` decides the winding for a quad that has no area as seen from above.
    #[inline]
    pub fn new(
        corners: [Vec3; 4],
        ups: Option<[Vec3; 4]>,
        [bottom, top]: [f32; 2],
        mirrored: bool,
    ) -> Self {
        let [a, b, c, d] = corners.map(DVec3::from);
        let upright = match ups {
            None => (c - a).xy().perp_dot((d - b).xy()),
            Some(ups) => (c - a).cross(d - b).dot(ups.iter().sum::<Vec3>().as_dvec3()),
        };
        let reversed = if upright == 0.0 { mirrored } else { upright < 0.0 } != (top < bottom);
        let (x, y, twist) = (b - a, d - a, (c - d) - (b - a));
        let up = DVec3::Z * (f64::from(top) - f64::from(bottom));
        let terms =
            [y.cross(up), up.cross(x), up.cross(twist), x.cross(y), x.cross(twist), twist.cross(y)];
        let most = terms.iter().fold(DVec3::ZERO, |most, term| most.max(term.abs())).max_element();
        let scale = if reversed { -1.0 } else { 1.0 } / most;
        Self {
            corners: corners.map(Vec3A::from),
            heights: [Vec3A::Z * bottom, Vec3A::Z * top],
            ups: ups.unwrap_or([Vec3::Z; 4]).map(Vec3A::from),
            leans: ups.is_some(),
            terms: terms.map(|term| (term * scale).as_vec3a()),
            reversed,
        }
    }

    /// Neighbors agree to the bit: on an edge two weights are 0, and a sum by diagonals is the same
    /// however the tiles above and below are turned.
    #[inline]
    pub fn position(&self, Vec3 { x, y, z }: Vec3) -> Vec3A {
        let [bottom, top] = self.heights;
        let (x, y, z) = (Vec3A::splat(x), Vec3A::splat(y), Vec3A::splat(z));
        let (ground, rise) = (blend(self.corners, x, y), bottom * (1.0 - z) + top * z);
        ground + if self.leans { blend(self.ups, x, y) * rise.z } else { rise }
    }

    /// The unit normal that `facing` becomes at a point, or +Z where the mapping leaves it none.
    #[inline]
    pub fn normal(&self, at @ Vec3 { x, y, .. }: Vec3, facing: Vec3) -> Vec3A {
        if self.leans {
            return self.leaning_normal(self.ups, at, facing);
        }
        let [of_x, of_y, twist, of_z, by_x, by_y] = self.terms;
        let normal = (of_x - twist * x) * facing.x
            + (of_y + twist * y) * facing.y
            + (of_z + by_x * x + by_y * y) * facing.z;
        // Not `normalize`, which divides on some processors and multiplies on others.
        if normal.length_squared() > 0.0 { normal / normal.length() } else { Vec3A::Z }
    }

    /// The same where the corners lean, so that the derivative changes with the height too.
    fn leaning_normal(&self, ups: [Vec3A; 4], Vec3 { x, y, z }: Vec3, facing: Vec3) -> Vec3A {
        let [bottom, top] = self.heights.map(|height| height.z);
        let rise = bottom * (1.0 - z) + top * z;
        let side = |from: usize, to: usize| {
            (self.corners[to] - self.corners[from]) + (ups[to] - ups[from]) * rise
        };
        let up = blend(ups, Vec3A::splat(x), Vec3A::splat(y));
        let axes =
            [side(0, 1).lerp(side(3, 2), y), side(0, 3).lerp(side(1, 2), x), up * (top - bottom)];
        let most = axes.iter().fold(Vec3A::ZERO, |most, axis| most.max(axis.abs())).max_element();
        let [x, y, z] = axes.map(|axis| axis / most);
        let normal = y.cross(z) * facing.x + z.cross(x) * facing.y + x.cross(y) * facing.z;
        (if self.reversed { -normal } else { normal }).normalize_or(up.normalize_or(Vec3A::Z))
    }
}

/// What four corners make at a point of the unit square.
#[inline]
fn blend([a, b, c, d]: [Vec3A; 4], x: Vec3A, y: Vec3A) -> Vec3A {
    (a * ((1.0 - x) * (1.0 - y)) + c * (x * y)) + (b * (x * (1.0 - y)) + d * ((1.0 - x) * y))
}
