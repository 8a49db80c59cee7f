//! One row's part in a Jacobi sweep over the lattice.
//!
//! Every vertex is a point of some site, so a sweep is a stencil with masks: a lane holds a site, and
//! nothing is gathered. Six quads can start at a site, one along each spoke. A rhombus's center is
//! held by both its triangles, and both copies get the same pull.
//!
//! The quads of a site pull on points that the sites below it and to its left hold. So rows are swept
//! upward and from right to left, and each block of sites hands those pulls on to the next.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::{IVec2, ivec2};

use super::lattice::{CELL_SIDE, CENTER, FAR, MIDPOINT, NEAR, POINTS, SINGLE, VERTEX, place, rest};
use crate::mesh::relax::rules::{Ground, Lanes, Quad, SQUARE_MOMENTUM, SQUARE_SIZE};

/// For each spoke of a site: the site that holds that edge, and its number there.
const HOLDERS: [(IVec2, usize); 6] = [
    (ivec2(0, 0), 0),
    (ivec2(0, 0), 2),
    (ivec2(-1, 0), 1),
    (ivec2(-1, 0), 0),
    (ivec2(0, -1), 2),
    (ivec2(0, -1), 1),
];
/// The triangle that follows each spoke.
const SECTORS: [(IVec2, usize); 6] = [
    (ivec2(0, 0), NEAR),
    (ivec2(-1, 0), FAR),
    (ivec2(-1, 0), NEAR),
    (ivec2(-1, -1), FAR),
    (ivec2(0, -1), NEAR),
    (ivec2(0, -1), FAR),
];
/// The site of the far triangle across each edge of a near one.
const PARTNERS: [IVec2; 3] = [ivec2(0, -1), ivec2(0, 0), ivec2(-1, 0)];

pub type Vector<S> = Lanes<S, <S as Simd>::f32s, 2>;

/// Repeats code for each value, so that the tables above become constants in it.
macro_rules! unrolled {
    ($name:ident in [$($value:expr),+] => $body:expr) => {
        [$({ let $name: usize = $value; $body }),+]
    };
}

/// As many sites along a row as a vector has lanes.
#[derive(Clone, Copy)]
pub struct Block<S: Simd> {
    /// Counted from each site.
    pub points: [Vector<S>; POINTS],
    speeds: [Vector<S>; POINTS],
}

/// The pulls on a block's points from its own row, which wait for those from the row above. That on a
/// far center is still in the lane of the site that made it, one to the right.
#[derive(Clone, Copy)]
pub struct Waiting<S: Simd>([Vector<S>; POINTS]);

/// The whole pull on each of a block's two triangles, from the quads that start in it.
pub type Triangles<S> = [Vector<S>; 2];

/// A row of a field: the gap of each site's near triangle, and which of its blocks are swept.
pub struct Row<'a, S> {
    pub simd: S,
    /// Of the row below, this one and the one above.
    pub gaps: [&'a [f32]; 3],
    /// Never the first or the last of the row.
    pub blocks: Range<usize>,
}

impl<S: Simd> Block<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> (Self, Waiting<S>, Triangles<S>) {
        let zero = Lanes::new([S::f32s::splat(simd, 0.0); 2]);
        (
            Self { points: [zero; POINTS], speeds: [zero; POINTS] },
            Waiting([zero; POINTS]),
            [zero; 2],
        )
    }

    #[inline(always)]
    fn push<const SQUARE: bool>(&mut self, simd: S, point: usize, mut pull: Vector<S>) {
        if SQUARE {
            pull = self.speeds[point] * S::f32s::splat(simd, SQUARE_MOMENTUM) + pull;
            self.speeds[point] = pull;
        }
        self.points[point] = self.points[point] + pull;
    }
}

impl<S: Simd> Row<'_, S> {
    /// Puts every point where it lies before relaxation.
    #[inline(always)]
    pub fn start(&self, row: &mut [Block<S>]) {
        for block in self.blocks.clone() {
            let mut points =
                unrolled!(point in [0, 1, 2, 3, 4, 5] => self.fixed(rest(point, SINGLE)));
            unrolled!(kind in [NEAR, FAR] => unrolled!(edge in [0, 1, 2] => {
                let (center, gone) = (CENTER + kind, self.is_gap(block, kind, edge));
                points[center] = Lanes::select(gone, self.fixed(rest(center, edge)), points[center]);
            }));
            row[block] = Block { points, ..Block::zero(self.simd).0 };
        }
    }

    /// Finds the pulls of the quads that start in `row`. That completes those on the row `below`,
    /// whose vertices and midpoints then move. Those on its centers are left in `triangles`.
    #[inline(always)]
    pub fn pull<const SQUARE: bool>(
        &self,
        [below, row]: [&mut [Block<S>]; 2],
        waiting: &mut [Waiting<S>],
        triangles: &mut [Triangles<S>],
    ) {
        let (zero, one, quarter) = (self.splat(0.0), self.splat(1.0), self.splat(0.25));
        let nothing = Vector::<S>::new([zero; 2]);
        let mut handed = [nothing; 4];
        for block in self.blocks.clone().rev() {
            // All indexing comes first, since the compiler would put work off until after a check.
            let (level, under) = (&row[block - 1..block + 1], &mut below[block - 1..block + 1]);
            let (waiting, triangles) = (&mut waiting[block], &mut triangles[block]);
            let gone = unrolled!(k in [0, 1, 2, 3, 4, 5] => self.has_gap(block, HOLDERS[k].0, HOLDERS[k].1));
            let gone_below = unrolled!(edge in [0, 1, 2] => self.has_gap(block, -IVec2::Y, edge));
            let own = level[1].points[VERTEX];
            // The vector from each site's vertex to a point of a site nearby.
            macro_rules! toward {
                ($site:expr, $point:expr) => {{
                    let pair = if $site.y == 0 { level } else { &*under };
                    let (left, here) = (pair[0].points[$point], pair[1].points[$point]);
                    let there = if $site.x == 0 { here } else { from_left(left, here) };
                    there - (own - self.fixed(place($site.as_dvec2()).as_vec2()))
                }};
            }
            let spokes = unrolled!(k in [0, 1, 2, 3, 4, 5] => toward!(HOLDERS[k].0, MIDPOINT + HOLDERS[k].1));
            macro_rules! quad {
                ($k:expr) => {{
                    // It ends at the next spoke that is still there.
                    let (next, skip) = (($k + 1) % 6, ($k + 2) % 6);
                    let (b, d) =
                        (spokes[$k], Lanes::select(gone[next], spokes[skip], spokes[next]));
                    let c = toward!(SECTORS[$k].0, CENTER + SECTORS[$k].1);
                    Quad { first: c, second: d - b, taper: c - (b + d) }
                }};
            }
            let weights = unrolled!(k in [0, 1, 2, 3, 4, 5] => gone[k].select(zero, one));
            let pulls = if SQUARE {
                let (simd, side) = (self.simd, SQUARE_SIZE * CELL_SIDE);
                let fits = unrolled!(k in [0, 1, 2, 3, 4, 5] => quad!(k).fit(simd, Ground));
                let strains =
                    unrolled!(k in [0, 1, 2, 3, 4, 5] => fits[k].strain(simd, side, weights[k]));
                unrolled!(k in [0, 1, 2, 3, 4, 5] => strains[k].pulls(Ground))
            } else {
                unrolled!(k in [0, 1, 2, 3, 4, 5] => quad!(k).toward_neighbors(weights[k]))
            };
            let (mut on_own, mut quads) = (pulls[0][0], weights[0]);
            unrolled!(k in [1, 2, 3, 4, 5] => (on_own, quads) = (on_own + pulls[k][0], quads + weights[k]));
            let on_sectors = unrolled!(k in [0, 1, 2, 3, 4, 5] => pulls[k][2]);
            // One quad starts along a spoke, and one ends there. The pull on a spoke that is gone is not used.
            let on_spokes = unrolled!(k in [0, 1, 2, 3, 4, 5] => {
                let (last, skip) = ((k + 5) % 6, (k + 4) % 6);
                pulls[k][1] + (pulls[last][3] + Lanes::select(gone[last], pulls[skip][3], nothing))
            });

            // Spokes 2 and 3, and sectors 1 to 3, belong to the site on the left. A slide by one lane
            // takes their pulls there, and the first lane's go to the next block.
            let (Waiting(before), moved) = (*waiting, &mut under[1]);
            let leftward =
                [on_spokes[3], on_spokes[2], on_sectors[2], before[CENTER + FAR] + on_sectors[3]];
            let [on_edge_0, on_edge_1, on_near, on_far] =
                unrolled!(k in [0, 1, 2, 3] => from_right(leftward[k], handed[k]));
            handed = leftward;
            *waiting = Waiting([
                on_own * (one / quads),
                on_spokes[0] + on_edge_0,
                on_edge_1,
                on_spokes[1],
                on_sectors[0] + on_near,
                on_sectors[1],
            ]);
            *triangles = [before[CENTER + NEAR] + on_sectors[4], on_far + on_sectors[5]];
            moved.push::<SQUARE>(self.simd, VERTEX, before[VERTEX]);
            let on_edges = [
                before[MIDPOINT],
                before[MIDPOINT + 1] + on_spokes[5],
                before[MIDPOINT + 2] + on_spokes[4],
            ];
            unrolled!(edge in [0, 1, 2] => {
                // The midpoint of a dissolved edge belongs to no quad, so it stays.
                let share = gone_below[edge].select(zero, quarter);
                moved.push::<SQUARE>(self.simd, MIDPOINT + edge, on_edges[edge] * share);
            });
        }
    }

    /// Moves the centers, given the pulls on the triangles of the row below, this one and the next.
    #[inline(always)]
    pub fn move_centers<const SQUARE: bool>(
        &self,
        row: &mut [Block<S>],
        [below, level, above]: [&[Triangles<S>]; 3],
    ) {
        for block in self.blocks.clone() {
            let own = level[block];
            let partners = [
                [below[block][FAR], own[FAR], from_left(level[block - 1][FAR], own[FAR])],
                [above[block][NEAR], own[NEAR], from_right(own[NEAR], level[block + 1][NEAR])],
            ];
            unrolled!(kind in [NEAR, FAR] => {
                let [a, b, c] = unrolled!(edge in [0, 1, 2] => self.is_gap(block, kind, edge));
                let [across_a, across_b, across_c] = partners[kind];
                let partner = Lanes::select(a, across_a, Lanes::select(b, across_b, across_c));
                let paired = (own[kind] + partner) * self.splat(0.25);
                let pull = Lanes::select(a | b | c, paired, own[kind] * self.splat(1.0 / 3.0));
                row[block].push::<SQUARE>(self.simd, CENTER + kind, pull);
            });
        }
    }

    /// Writes X and Y of each point, in a run of the row's width for each of a site's points. A
    /// dissolved edge's midpoint is the center of its rhombus.
    #[inline(always)]
    pub fn finish(&self, row: &[Block<S>], ends: &mut [f32]) {
        let (lanes, width) = (S::f32s::LEN, self.gaps[1].len());
        for block in self.blocks.clone() {
            let mut points = row[block].points;
            unrolled!(edge in [0, 1, 2] => {
                let (midpoint, gone) = (MIDPOINT + edge, self.is_gap(block, NEAR, edge));
                points[midpoint] = Lanes::select(gone, points[CENTER + NEAR], points[midpoint]);
            });
            unrolled!(point in [0, 1, 2, 3, 4, 5] => {
                let (low, high) = points[point].0[0].interleave(points[point].0[1]);
                let ends = &mut ends[2 * (point * width + block * lanes)..][..2 * lanes];
                low.store_slice(&mut ends[..lanes]);
                high.store_slice(&mut ends[lanes..]);
            });
        }
    }

    /// Whether an edge of each site's triangle of this kind is dissolved.
    #[inline(always)]
    fn is_gap(&self, block: usize, kind: usize, edge: usize) -> S::mask32s {
        self.has_gap(block, if kind == NEAR { IVec2::ZERO } else { -PARTNERS[edge] }, edge)
    }

    /// The same for the near triangle of a site nearby.
    #[inline(always)]
    fn has_gap(&self, block: usize, site: IVec2, edge: usize) -> S::mask32s {
        let first = (block * S::f32s::LEN).wrapping_add_signed(site.x as isize);
        let gaps = &self.gaps[(site.y + 1) as usize][first..first + S::f32s::LEN];
        S::f32s::from_slice(self.simd, gaps).simd_eq(self.splat(edge as f32))
    }

    #[inline(always)]
    fn splat(&self, value: f32) -> S::f32s {
        S::f32s::splat(self.simd, value)
    }

    #[inline(always)]
    fn fixed(&self, vector: glam::Vec2) -> Vector<S> {
        Lanes::new([self.splat(vector.x), self.splat(vector.y)])
    }
}

/// For each site of a block, the value of the site to its right.
#[inline(always)]
fn from_right<S: Simd>(own: Vector<S>, right: Vector<S>) -> Vector<S> {
    Lanes::new([own.0[0].slide::<1>(right.0[0]), own.0[1].slide::<1>(right.0[1])])
}

/// The same from its left.
#[inline(always)]
fn from_left<S: Simd>(left: Vector<S>, own: Vector<S>) -> Vector<S> {
    Lanes::new(unrolled!(axis in [0, 1] => match S::f32s::LEN {
        4 => left.0[axis].slide::<3>(own.0[axis]),
        8 => left.0[axis].slide::<7>(own.0[axis]),
        _ => left.0[axis].slide::<15>(own.0[axis]),
    }))
}
