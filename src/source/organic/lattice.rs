//! The integer lattice that the organic grid lies on before relaxation.
//!
//! Site `(i, j)` is at `i` steps toward 30 degrees and `j` steps toward +Y, each one edge long. It
//! holds six points: its own, the midpoints of three edges, and the centers of two triangles.
//!
//! ```text
//! (0,1) ------- (1,1)
//!   | \   FAR     |      Edge k of a triangle starts at its corner k.
//!   2   1         |      Edge k of a near triangle is edge k of a far one.
//!   | NEAR  \     |
//! (0,0) ---0--- (1,0)
//! ```

use glam::{DVec2, I64Vec2, IVec2, Vec2, ivec2};

use crate::Chunk;

pub const NEAR: usize = 0;
pub const FAR: usize = 1;
/// The corners of a site's two triangles, counter-clockwise.
pub const CORNERS: [[IVec2; 3]; 2] =
    [[ivec2(0, 0), ivec2(1, 0), ivec2(0, 1)], [ivec2(1, 1), ivec2(0, 1), ivec2(1, 0)]];

/// The steps from a site to its six neighbors, counter-clockwise.
pub const SPOKES: [IVec2; 6] =
    [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 1), ivec2(-1, 0), ivec2(0, -1), ivec2(1, -1)];

/// The numbers of a site's points: `VERTEX`, `MIDPOINT + edge` and `CENTER + triangle`.
pub const VERTEX: usize = 0;
pub const MIDPOINT: usize = 1;
pub const CENTER: usize = 4;
pub const POINTS: usize = 6;

/// A triangle's gap is its dissolved edge, or this if it has none.
pub const SINGLE: usize = 3;

/// The steps to a chunk's six neighbors, counter-clockwise from +X. Side `d` faces neighbor `d`, and
/// corner `d` lies between sides `d` and `d + 1`.
const DIRECTIONS: [(i32, i32); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

pub fn neighbor(chunk: Chunk, direction: usize) -> Chunk {
    let (q, r) = DIRECTIONS[direction % 6];
    Chunk::new(chunk.q + q, chunk.r + r)
}

/// Chunks are listed row by row, and the earliest chunk that has a vertex owns it.
pub fn order(chunk: Chunk) -> (i32, i32) {
    (chunk.r, chunk.q)
}

/// The site at the center of `chunk`, counted from that of `origin`.
pub fn center_site(chunk: Chunk, origin: Chunk, side: u32) -> I64Vec2 {
    let (q, r) =
        (i64::from(chunk.q) - i64::from(origin.q), i64::from(chunk.r) - i64::from(origin.r));
    I64Vec2::new(2 * q + r, r - q) * i64::from(side)
}

/// The number of edges between a site and (0, 0).
pub fn steps(site: IVec2) -> i32 {
    site.x.abs().max(site.y.abs()).max((site.x + site.y).abs())
}

/// Where lattice coordinates lie in the plane, in edges.
#[inline(always)]
pub fn place(site: DVec2) -> DVec2 {
    shear(site) * SQUEEZE
}

/// The first step of [`place`]. It is exact, so sites may be added before it or after.
#[inline(always)]
pub fn shear(site: DVec2) -> DVec2 {
    DVec2::new(site.x, site.y + site.x * 0.5)
}

/// Its second step.
pub const SQUEEZE: DVec2 = DVec2::new(0.866_025_403_784_438_6, 1.0);

/// Where a point of a site lies before relaxation. A triangle's center is in the middle of its `gap`,
/// if it has one.
#[inline(always)]
pub fn rest(point: usize, gap: usize) -> Vec2 {
    let (corners, gap) = match point {
        VERTEX => return Vec2::ZERO,
        MIDPOINT..CENTER => (CORNERS[NEAR], point - MIDPOINT),
        _ => (CORNERS[point - CENTER], gap),
    };
    let at = match gap {
        SINGLE => (corners[0] + corners[1] + corners[2]).as_dvec2() / 3.0,
        _ => (corners[gap] + corners[(gap + 1) % 3]).as_dvec2() / 2.0,
    };
    place(at).as_vec2()
}

/// The side of a typical cell, in edges: a triangle makes about 2.07 quads. It is a constant, since
/// a mean over a region would differ from region to region.
pub const CELL_SIDE: f32 = 0.457_367;

/// The vertices on a chunk's border fall in twelve groups, by the chunks that share them: the
/// insides of its six sides, and then its six corners.
pub const GROUPS: usize = 12;

/// The other chunks that share a group, as a direction and the group's number there.
pub fn sharers(group: usize) -> impl Iterator<Item = (usize, usize)> {
    let shared = match group.checked_sub(6) {
        None => [Some((group, (group + 3) % 6)), None],
        Some(corner) => {
            [Some((corner, 6 + (corner + 2) % 6)), Some(((corner + 1) % 6, 6 + (corner + 4) % 6))]
        }
    };
    shared.into_iter().flatten()
}

/// The chunk that owns a group of `chunk`, and the group's number there.
pub fn owner(chunk: Chunk, group: usize) -> (Chunk, usize) {
    let others = sharers(group).map(|(direction, group)| (neighbor(chunk, direction), group));
    others.fold(
        (chunk, group),
        |best, other| if order(other.0) < order(best.0) { other } else { best },
    )
}
