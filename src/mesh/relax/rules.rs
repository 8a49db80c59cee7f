//! How a quad pulls on its corners, for many quads at once. Finite and infinite grids share this.
//!
//! Saved worlds depend on every operation here. There is no fused multiply-add and no approximate
//! reciprocal, so each lane has the same bits on every processor.
//!
//! The square rule is one long chain, cut into stages: [`Fit`], [`Strain`] and the pulls. Take several
//! vectors of quads through a stage before the next, and the processor overlaps their waits.

use std::marker::PhantomData;
use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;

/// The side of the square that a quad is pulled toward, over that of a typical cell. Smaller gives
/// truer angles, and larger gives more even areas.
pub const SQUARE_SIZE: f32 = 0.95;
/// The share of a vertex's last move that it keeps, in square relaxation.
pub const SQUARE_MOMENTUM: f32 = 0.65;
/// How much of a quad's error in size one sweep pulls against.
const SIZE_GAIN: f32 = 0.6;
/// The same for its error in shape, once that is large.
const SHAPE_GAIN: f32 = 1.3;
/// The share of that gain for a quad with right angles.
const SOFTEST: f32 = 0.125;
/// How fast the share grows with the square of the error in the angles.
const STIFFENING: f32 = 10.0;
/// The share of the way to its neighbors' mean that a vertex goes. At 1, a quad grid oscillates.
pub const LAPLACIAN_STEP: f32 = 0.8;
/// Keeps a quad of equal points from dividing by zero.
const TINY: f32 = 1e-20;

/// A `D`-dimensional vector in each lane of `F`.
#[derive(Clone, Copy)]
pub struct Lanes<S, F, const D: usize>(pub [F; D], PhantomData<S>);

impl<S: Simd, F: SimdFloat<S, Element = f32>, const D: usize> Lanes<S, F, D> {
    #[inline(always)]
    pub fn new(axes: [F; D]) -> Self {
        Self(axes, PhantomData)
    }

    #[inline(always)]
    fn dot(self, other: Self) -> F {
        let mut sum = self.0[0] * other.0[0];
        for axis in 1..D {
            sum += self.0[axis] * other.0[axis];
        }
        sum
    }

    #[inline(always)]
    pub fn select(mask: F::Mask, yes: Self, mut no: Self) -> Self {
        for axis in 0..D {
            no.0[axis] = mask.select(yes.0[axis], no.0[axis]);
        }
        no
    }
}

// Plain loops and forced inlining keep all of this inside the function compiled for the processor.
macro_rules! lanewise {
    ($trait:ident, $method:ident, $other:ident: $type:ty, |$axis:ident| $operand:expr) => {
        impl<S: Simd, F: SimdFloat<S, Element = f32>, const D: usize> $trait<$type>
            for Lanes<S, F, D>
        {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, $other: $type) -> Self {
                for $axis in 0..D {
                    self.0[$axis] = self.0[$axis].$method($operand);
                }
                self
            }
        }
    };
}
lanewise!(Add, add, other: Self, |axis| other.0[axis]);
lanewise!(Sub, sub, other: Self, |axis| other.0[axis]);
lanewise!(Mul, mul, factor: F, |axis| factor);

/// A quad `abcd` without its position: all that a rule needs to know.
#[derive(Clone, Copy)]
pub struct Quad<V> {
    /// `c - a`.
    pub first: V,
    /// `d - b`.
    pub second: V,
    /// `a - b + c - d`, which is zero for a parallelogram.
    pub taper: V,
}

/// A quad as a square, plus a skew that shears or stretches it, plus a taper.
#[derive(Clone, Copy)]
pub struct Fit<V, F> {
    /// Twice the square's first diagonal.
    square: V,
    skew: V,
    taper: V,
    /// The length of `square`, and 1 over that.
    size: F,
    per_size: F,
}

/// What a quad pulls against.
#[derive(Clone, Copy)]
pub struct Strain<V, F> {
    /// The pull against its size.
    shrink: V,
    skew: V,
    taper: V,
    /// How hard it pulls against those two.
    stiffness: F,
}

/// A plane, as the quarter turn counter-clockwise within it.
pub trait QuarterTurn<V>: Copy {
    fn turn(self, vector: V) -> V;
}

/// The XY plane.
#[derive(Clone, Copy)]
pub struct Ground;

impl<S: Simd, F: SimdFloat<S, Element = f32>> QuarterTurn<Lanes<S, F, 2>> for Ground {
    #[inline(always)]
    fn turn(self, Lanes([x, y], _): Lanes<S, F, 2>) -> Lanes<S, F, 2> {
        Lanes::new([-y, x])
    }
}

/// The XY plane, seen from the side that each quad faces: about 1 for above, and -1 for below.
#[derive(Clone, Copy)]
pub struct Facing<F>(F);

impl<S: Simd, F: SimdFloat<S, Element = f32>> QuarterTurn<Lanes<S, F, 2>> for Facing<F> {
    #[inline(always)]
    fn turn(self, vector: Lanes<S, F, 2>) -> Lanes<S, F, 2> {
        Ground.turn(vector) * self.0
    }
}

impl<S: Simd, F: SimdFloat<S, Element = f32>> Quad<Lanes<S, F, 2>> {
    /// The Z of the unit normal. A sign would be cheaper, but rounds otherwise than released meshes.
    #[inline(always)]
    pub fn facing(&self, simd: S) -> Facing<F> {
        let normal = Ground.turn(self.first).dot(self.second);
        Facing(normal * (F::splat(simd, 1.0) / (normal * normal + TINY).sqrt()))
    }
}

/// A unit normal stands for its plane.
impl<S: Simd, F: SimdFloat<S, Element = f32>> QuarterTurn<Self> for Lanes<S, F, 3> {
    #[inline(always)]
    fn turn(self, Lanes([x, y, z], _): Self) -> Self {
        let [a, b, c] = self.0;
        Self::new([b * z - c * y, c * x - a * z, a * y - b * x])
    }
}

impl<S: Simd, F: SimdFloat<S, Element = f32>> Quad<Lanes<S, F, 3>> {
    /// The unit normal of the plane that the diagonals span.
    #[inline(always)]
    pub fn plane(&self, simd: S) -> Lanes<S, F, 3> {
        let normal = self.first.turn(self.second);
        normal * (F::splat(simd, 1.0) / (normal.dot(normal) + TINY).sqrt())
    }
}

impl<S: Simd, F: SimdFloat<S, Element = f32>, const D: usize> Quad<Lanes<S, F, D>> {
    /// The square that fits best.
    #[inline(always)]
    pub fn fit(self, simd: S, plane: impl QuarterTurn<Lanes<S, F, D>>) -> Fit<Lanes<S, F, D>, F> {
        let turned = plane.turn(self.second);
        let (square, skew) = (self.first - turned, self.first + turned);
        let size = (square.dot(square) + TINY).sqrt();
        Fit { square, skew, taper: self.taper, size, per_size: now(F::splat(simd, 1.0) / size) }
    }

    /// The pull on each corner toward the middle of its two neighbors, times `weight`. Its mean over
    /// the quads round a vertex is the Laplacian's.
    #[inline(always)]
    pub fn toward_neighbors(self, weight: F) -> [Lanes<S, F, D>; 4] {
        let half = weight * (LAPLACIAN_STEP / 2.0);
        Self::pulls(self.first * half, self.second * half, self.taper * half)
    }

    /// Shortens each diagonal from both ends, and takes out some taper.
    #[inline(always)]
    fn pulls(
        first: Lanes<S, F, D>,
        second: Lanes<S, F, D>,
        taper: Lanes<S, F, D>,
    ) -> [Lanes<S, F, D>; 4] {
        let mut third = first + taper;
        for axis in 0..D {
            third.0[axis] = -third.0[axis];
        }
        [first - taper, taper + second, third, taper - second]
    }
}

impl<S: Simd, F: SimdFloat<S, Element = f32>, const D: usize> Fit<Lanes<S, F, D>, F> {
    /// How it differs from a square of side `side`, times `weight`. The worse a quad's angles are, the
    /// harder it pulls against its skew and taper, so that none is left far behind.
    #[inline(always)]
    pub fn strain(self, simd: S, side: f32, weight: F) -> Strain<Lanes<S, F, D>, F> {
        let Self { square, skew, taper, size, per_size } = self;
        let along = square * per_size;
        let shear = skew.dot(along);
        let error = (shear * shear + taper.dot(taper)) * (per_size * per_size);
        let stiffness =
            (error * STIFFENING + SOFTEST).min(F::splat(simd, 1.0)) * (weight * (SHAPE_GAIN / 4.0));
        let shrink =
            along * ((size - side * 2.0 * std::f32::consts::SQRT_2) * (weight * (SIZE_GAIN / 4.0)));
        // Shear counts twice, since it bends the angles and stretch does not.
        Strain { shrink, skew: skew + along * shear, taper, stiffness: now(stiffness) }
    }
}

impl<S: Simd, F: SimdFloat<S, Element = f32>, const D: usize> Strain<Lanes<S, F, D>, F> {
    /// The pull on each corner.
    #[inline(always)]
    pub fn pulls(self, plane: impl QuarterTurn<Lanes<S, F, D>>) -> [Lanes<S, F, D>; 4] {
        let Self { shrink, skew, taper, stiffness } = self;
        let unskew = skew * stiffness;
        Quad::pulls(shrink + unskew, plane.turn(shrink - unskew), taper * stiffness)
    }
}

/// Ends a stage. Without it the compiler, to save registers, finishes each quad before it starts the next.
#[inline(always)]
fn now<F: Copy>(value: F) -> F {
    std::hint::black_box(value);
    value
}
