//! One Jacobi sweep over quads in space.
//!
//! Positions are fixed point, and wrap. So the difference of two is exact wherever they lie, and the
//! sum of the pulls on a vertex is the same in any order: its bits do not depend on the parcel.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{i32x4, prelude::*};

use crate::mesh::relax::rules::{Lanes, Quad, SQUARE_MOMENTUM, SQUARE_SIZE};
use crate::source::organic::CELL_SIDE;

/// Units of fixed point in an edge of the lattice. An `i32` then spans the largest chunk.
pub const UNITS_IN_EDGE: f32 = (1 << 22) as f32;
/// Quads that go through each stage together. The vertices are padded to a multiple of it too.
pub const BLOCK: usize = 64;

/// A weight of 1, in fixed point.
const WHOLE: f32 = 256.0;
/// The last sweeps toward squares are strict. The map shears cells a little, which would leave a
/// corner in ten million under 45 degrees.
pub const STRICT_SWEEPS: u32 = 4;
/// The square of the cosine from which a corner is urgent, the weight that it gains past that, and
/// the most. Heavier quads overshoot.
const URGENT: f32 = 0.3;
const URGENCY: f32 = 6.0;
const HEAVIEST: f32 = 2.0;

/// X, Y and Z. In a sum of pulls, the fourth number is the sum of their weights.
pub type Point = [i32; 4];
type Vector<S> = Lanes<S, <S as Simd>::f32s, 3>;

/// What a block of quads hands from one stage to the next, on whole cache lines.
#[repr(C, align(64))]
struct Staged {
    shapes: [[Point; BLOCK]; 3],
    pulls: [[Point; BLOCK]; 4],
}

/// Adds the pull of each of `quads`, in its own plane, to the `sums` of its corners. In a `strict`
/// sweep, those with the worst angles count for more.
#[inline(always)]
pub fn pull<S: Simd, const SQUARE: bool>(
    simd: S,
    quads: &[[u32; 4]],
    points: &[Point],
    sums: &mut [Point],
    strict: bool,
) {
    let mut staged = Staged { shapes: [[[0; 4]; BLOCK]; 3], pulls: [[[0; 4]; BLOCK]; 4] };
    let Staged { shapes, pulls } = &mut staged;
    let nothing = Vector::<S>::new([S::f32s::splat(simd, 0.0); 3]);
    let mut planes =
        [(Quad { first: nothing, second: nothing, taper: nothing }, nothing); BLOCK / 4];
    let (lanes, one) = (S::f32s::LEN, S::f32s::splat(simd, 1.0));
    for quads in quads.chunks(BLOCK) {
        for (quad, at) in quads.iter().zip(0..BLOCK) {
            let a = i32x4::load_array_ref(simd, &points[quad[0] as usize]);
            let b = i32x4::load_array_ref(simd, &points[quad[1] as usize]);
            let c = i32x4::load_array_ref(simd, &points[quad[2] as usize]);
            let d = i32x4::load_array_ref(simd, &points[quad[3] as usize]);
            (c - a).store_array(&mut shapes[0][at]);
            (d - b).store_array(&mut shapes[1][at]);
            ((a - b) + (c - d)).store_array(&mut shapes[2][at]);
        }
        // Two short loops overlap their square roots better than one long one.
        for (plane, at) in planes.iter_mut().zip(0..BLOCK / lanes) {
            let at = at * lanes;
            let shape = Quad {
                first: load(simd, &shapes[0][at..]),
                second: load(simd, &shapes[1][at..]),
                taper: load(simd, &shapes[2][at..]),
            };
            *plane = (shape, shape.plane(simd));
        }
        for (&(shape, plane), at) in planes.iter().zip(0..BLOCK / lanes) {
            let (at, side) = (at * lanes, SQUARE_SIZE * CELL_SIDE * UNITS_IN_EDGE);
            let weight = if strict { urgency(simd, shape) } else { one };
            let [a, b, c, d] = match SQUARE {
                true => shape.fit(simd, plane).strain(simd, side, weight).pulls(plane),
                false => shape.toward_neighbors(one),
            };
            let weight = (weight * WHOLE).to_int::<S::i32s>();
            store::<S>(a, weight, &mut pulls[0][at..]);
            store::<S>(b, weight, &mut pulls[1][at..]);
            store::<S>(c, weight, &mut pulls[2][at..]);
            store::<S>(d, weight, &mut pulls[3][at..]);
        }
        for (quad, at) in quads.iter().zip(0..BLOCK) {
            for (&vertex, pulls) in quad.iter().zip(&*pulls) {
                let sum = &mut sums[vertex as usize];
                let pull = i32x4::load_array_ref(simd, &pulls[at]);
                (i32x4::load_array_ref(simd, sum) + pull).store_array(sum);
            }
        }
    }
}

/// The weight of each quad, by its sharpest corner.
#[inline(always)]
fn urgency<S: Simd>(simd: S, Quad { first, second, taper }: Quad<Vector<S>>) -> S::f32s {
    #[inline(always)]
    fn dot<S: Simd>(a: Vector<S>, b: Vector<S>) -> S::f32s {
        a.0[0] * b.0[0] + a.0[1] * b.0[1] + a.0[2] * b.0[2]
    }
    // Twice each side, whichever way round.
    let (along, across) = (first - second, first + second);
    let [a, b, c, d] = [along - taper, across + taper, along + taper, across - taper];
    let [aa, bb, cc, dd] = [dot(a, a) + 1.0, dot(b, b) + 1.0, dot(c, c) + 1.0, dot(d, d) + 1.0];
    let [ab, bc, cd, da] = [dot(a, b), dot(b, c), dot(c, d), dot(d, a)];
    let worst = (-ab * ab.abs() / (aa * bb)).max(bc * bc.abs() / (bb * cc));
    let worst = worst.max((-cd * cd.abs() / (cc * dd)).max(da * da.abs() / (dd * aa)));
    ((worst - URGENT).max(S::f32s::splat(simd, 0.0)) * URGENCY + 1.0).min(HEAVIEST)
}

/// Moves each point by the mean of its pulls, and clears those. It stays in its tangent plane, or
/// crowded quads would buckle.
#[inline(always)]
pub fn advance<S: Simd, const SQUARE: bool>(
    simd: S,
    points: &mut [Point],
    ups: &[[f32; 4]],
    speeds: &mut [[f32; 4]],
    sums: &mut [Point],
) {
    let lanes = S::f32s::LEN;
    let fourths = S::u8s::from_fn(simd, |byte| 12 + byte as u8 % 4);
    let next = S::u8s::from_fn(simd, |byte| (byte as u8 % 16) ^ 4);
    let opposite = S::u8s::from_fn(simd, |byte| (byte as u8 % 16) ^ 8);
    let points = cast_slice_mut(points).chunks_exact_mut(lanes);
    let points = points.zip(ups.as_flattened().chunks_exact(lanes));
    let speeds = cast_slice_mut(speeds).chunks_exact_mut(lanes);
    for (((point, up), speed), sum) in
        points.zip(speeds).zip(cast_slice_mut(sums).chunks_exact_mut(lanes))
    {
        let pull: S::f32s = S::i32s::from_slice(simd, sum).to_float();
        let mut step = pull * WHOLE / pull.swizzle_dyn_within_blocks(fourths).max(1.0);
        let up = S::f32s::from_slice(simd, up);
        let pairs = step * up + (step * up).swizzle_dyn_within_blocks(next);
        step -= up * (pairs + pairs.swizzle_dyn_within_blocks(opposite));
        if SQUARE {
            step += S::f32s::from_slice(simd, speed) * SQUARE_MOMENTUM;
            step.store_slice(speed);
        }
        (S::i32s::from_slice(simd, point) + step.to_int::<S::i32s>()).store_slice(point);
        S::i32s::splat(simd, 0).store_slice(sum);
    }
}

/// The first of `points`, one in each lane.
#[inline(always)]
fn load<S: Simd>(simd: S, points: &[Point]) -> Vector<S> {
    let (numbers, lanes): (&[i32], _) = (cast_slice(points), S::f32s::LEN);
    let (xz, yw) = S::i32s::from_slice(simd, &numbers[..lanes])
        .deinterleave(S::i32s::from_slice(simd, &numbers[lanes..2 * lanes]));
    let (more_xz, more_yw) = S::i32s::from_slice(simd, &numbers[2 * lanes..3 * lanes])
        .deinterleave(S::i32s::from_slice(simd, &numbers[3 * lanes..4 * lanes]));
    let (x, z) = xz.deinterleave(more_xz);
    Lanes::new([x.to_float(), yw.unzip_low(more_yw).to_float(), z.to_float()])
}

/// Writes each lane's pull and its weight.
#[inline(always)]
fn store<S: Simd>(pull: Vector<S>, weight: S::i32s, points: &mut [Point]) {
    let (numbers, lanes): (&mut [i32], _) = (cast_slice_mut(points), S::f32s::LEN);
    let (xz, more_xz) = pull.0[0].to_int::<S::i32s>().interleave(pull.0[2].to_int::<S::i32s>());
    let (yw, more_yw) = pull.0[1].to_int::<S::i32s>().interleave(weight);
    let ((a, b), (c, d)) = (xz.interleave(yw), more_xz.interleave(more_yw));
    a.store_slice(&mut numbers[..lanes]);
    b.store_slice(&mut numbers[lanes..2 * lanes]);
    c.store_slice(&mut numbers[2 * lanes..3 * lanes]);
    d.store_slice(&mut numbers[3 * lanes..4 * lanes]);
}
