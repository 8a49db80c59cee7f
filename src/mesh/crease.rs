//! Where a surface folds rather than curves. Every step that keeps creases asks here.

use glam::DVec3;

/// The cosine of 35 degrees. A cylinder of 12 sides is round, and one of 10 has edges.
const COSINE: f64 = 0.819_152_044_288_991_8;
/// The cosine of 25 degrees. That is more than the vertices of a sphere of 12 sides stand out by.
const TIP_COSINE: f64 = 0.906_307_787_036_649_9;

/// Whether two directions differ by more than a smooth surface turns in one step.
///
/// Give it the normals of two cells that are wound alike, to ask whether their edge is a crease.
/// They may have any length, and zero differs from nothing.
#[inline]
pub(crate) fn is_sharp(a: DVec3, b: DVec3) -> bool {
    a.dot(b) < COSINE * a.length() * b.length()
}

/// Whether a vertex is a point of the surface, such as the tip of a cone, given the normal of one of
/// its cells and the sum of all their unit normals.
#[inline]
pub(crate) fn is_tip(normal: DVec3, sum: DVec3) -> bool {
    normal.dot(sum) <= TIP_COSINE * normal.length() * sum.length()
}
