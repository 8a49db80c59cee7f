//! Where a surface folds rather than curves. Every step that keeps creases asks here.

use glam::DVec3;

/// The cosine of 35 degrees. A cylinder of 12 sides is round, and one of 10 has edges.
const COSINE: f64 = 0.819_152_044_288_991_8;

/// Whether two directions differ by more than a smooth surface or line turns in one step.
///
/// Give it the normals of two cells that are wound alike, to ask whether their edge is a crease, or
/// two edges along a line, to ask whether they meet in a corner. They may have any length, and zero
/// differs from nothing.
#[inline]
pub(crate) fn is_sharp(a: DVec3, b: DVec3) -> bool {
    a.dot(b) < COSINE * a.length() * b.length()
}
