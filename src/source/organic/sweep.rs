//! One Jacobi sweep over the lattice.
//!
//! Every vertex is a point of some site, so a sweep is a stencil with masks: a lane holds a site, and
//! nothing is gathered. Six quads can start at a site, one along each spoke. A rhombus's center is
//! held by both its triangles, and both copies get the same pull.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Range;

use fearless_simd::prelude::*;
use glam::{IVec2, ivec2};

use super::lattice::{CELL_SIDE, CENTER, FAR, MIDPOINT, NEAR, POINTS, VERTEX, place};
use crate::mesh::relax::rules::{Ground, Lanes, SQUARE_MOMENTUM, SQUARE_SIZE, Shape};

/// A row of the field is these planes of numbers: x and y of each point, counted from its site; the
/// same for its speed; and the gap of the near triangle.
pub const SPEEDS: usize = 2 * POINTS;
pub const GAP: usize = 4 * POINTS;
pub const PLANES: usize = GAP + 1;

/// A row of pulls is x and y of the pull that a site's quads put on: its own vertex, the midpoint of
/// each spoke, and the center of each sector. Four rows are kept.
const ON_SPOKE: usize = 1;
const ON_SECTOR: usize = 7;
const PULL_PLANES: usize = 2 * 13;
pub const PULL_ROWS: usize = 4 * PULL_PLANES;

/// The unused sites that a field needs on every side of those swept.
pub const MARGIN: usize = 2;
/// Sites in the widest vector, which is a cache line. A field has one to spare at each end of a row.
pub const WIDEST_VECTOR: usize = 16;

/// The edges out of a site, counter-clockwise: the site that holds each, and its number there.
const SPOKES: [(IVec2, usize); 6] = [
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
const HERE: IVec2 = IVec2::ZERO;

type Vector<S> = Lanes<S, <S as Simd>::f32s, 2>;

/// Repeats code for each value, so that the tables above become constants in it.
macro_rules! unrolled {
    ($name:ident in [$($value:expr),+] => $body:expr) => {
        [$({ let $name: usize = $value; $body }),+]
    };
}

/// Sweeps the sites that `spans` gives for each row. A point is right afterwards if all the quads at
/// it start at a swept site and were right before.
#[inline(always)]
pub fn sweep<S: Simd, const SQUARE: bool>(
    simd: S,
    field: &mut [f32],
    pulls: &mut [f32],
    width: usize,
    spans: &[Range<i32>],
) {
    assert!(field.len() >= spans.len() * PLANES * width && pulls.len() >= PULL_ROWS * width);
    assert!(S::f32s::LEN <= WIDEST_VECTOR);
    for (row, span) in spans.iter().enumerate().filter(|(_, span)| !span.is_empty()) {
        assert!(span.start >= WIDEST_VECTOR as i32);
        assert!(span.end as usize + MARGIN + WIDEST_VECTOR <= width);
        assert!(row >= MARGIN && row + MARGIN < spans.len());
    }
    let (field, pulls) = (field.as_mut_ptr(), pulls.as_mut_ptr());
    let mut site = Site { simd, field, pulls, width, row: 0, column: 0, buffers: PhantomData };
    // A long row is worth starting early, so that no store straddles two cache lines.
    let columns = |row: usize| {
        let (Range { start, end }, lanes) = (spans[row].clone(), S::f32s::LEN as i32);
        let early = if end - start > 3 * lanes { start % lanes } else { 0 };
        (start - early..end).step_by(S::f32s::LEN)
    };
    // A row moves once the pulls of the next two are known; by then nothing reads its old state.
    for row in MARGIN..spans.len() {
        site.row = row;
        for column in columns(row) {
            site.column = column as usize;
            site.pull::<SQUARE>();
        }
        site.row = row - 2;
        for column in columns(row - 2) {
            site.column = column as usize;
            site.advance::<SQUARE>();
        }
    }
}

/// A vector's worth of sites in a span that `sweep` has checked, so that everything within `MARGIN`
/// of them lies inside the buffers.
#[derive(Clone, Copy)]
struct Site<'a, S> {
    simd: S,
    field: *mut f32,
    pulls: *mut f32,
    width: usize,
    row: usize,
    column: usize,
    buffers: PhantomData<&'a mut f32>,
}

impl<S: Simd> Site<'_, S> {
    #[inline(always)]
    fn pull<const SQUARE: bool>(self) {
        let (zero, one) = (self.splat(0.0), self.splat(1.0));
        let own = self.load(self.in_field(HERE, 2 * VERTEX));
        let spokes = unrolled!(k in [0, 1, 2, 3, 4, 5] => self.toward(own, SPOKES[k].0, MIDPOINT + SPOKES[k].1));
        let gone = unrolled!(k in [0, 1, 2, 3, 4, 5] => self.has_gap(SPOKES[k].0, SPOKES[k].1));
        let nothing = Vector::<S>::new([zero; 2]);
        let (mut on_own, mut quads, mut on_spokes) = (nothing, zero, [nothing; 6]);
        unrolled!(k in [0, 1, 2, 3, 4, 5] => {
            // The quad ends at the next spoke that is still there.
            let (next, skip) = ((k + 1) % 6, (k + 2) % 6);
            let (b, d) = (spokes[k], Lanes::select(gone[next], spokes[skip], spokes[next]));
            let c = self.toward(own, SECTORS[k].0, CENTER + SECTORS[k].1);
            let (shape, weight) = (Shape { first: c, second: d - b, taper: c - (b + d) }, gone[k].select(zero, one));
            let [on_a, on_b, on_c, on_d] = match SQUARE {
                true => shape.toward_square(self.simd, Ground, SQUARE_SIZE * CELL_SIDE, weight),
                false => shape.toward_neighbors(weight),
            };
            (on_own, quads) = (on_own + on_a, quads + weight);
            // The pull on a spoke that is gone is not used.
            on_spokes[k] = on_spokes[k] + on_b;
            on_spokes[next] = on_spokes[next] + on_d;
            on_spokes[skip] = on_spokes[skip] + Lanes::select(gone[next], on_d, nothing);
            self.store(self.in_pulls(HERE, ON_SECTOR + k), on_c);
        });
        unrolled!(k in [0, 1, 2, 3, 4, 5] => self.store(self.in_pulls(HERE, ON_SPOKE + k), on_spokes[k]));
        self.store(self.in_pulls(HERE, 0), on_own * (one / quads));
    }

    #[inline(always)]
    fn advance<const SQUARE: bool>(self) {
        let quarter = self.splat(0.25);
        self.push::<SQUARE>(VERTEX, self.load(self.in_pulls(HERE, 0)));
        unrolled!(k in [0, 1, 2] => {
            let ends = unrolled!(k in [k, k + 3] => self.load(self.in_pulls(-SPOKES[k].0, ON_SPOKE + k)));
            // The midpoint of a dissolved edge belongs to no quad, so it stays.
            let share = self.has_gap(HERE, SPOKES[k].1).select(self.splat(0.0), quarter);
            self.push::<SQUARE>(MIDPOINT + SPOKES[k].1, (ends[0] + ends[1]) * share);
        });
        unrolled!(kind in [NEAR, FAR] => {
            let own = self.on_triangle(HERE, kind);
            let mut pull = own * self.splat(1.0 / 3.0);
            unrolled!(edge in [0, 1, 2] => {
                let (near, partner) = if kind == NEAR { (HERE, PARTNERS[edge]) } else { (-PARTNERS[edge], -PARTNERS[edge]) };
                let paired = (own + self.on_triangle(partner, 1 - kind)) * quarter;
                pull = Lanes::select(self.has_gap(near, edge), paired, pull);
            });
            self.push::<SQUARE>(CENTER + kind, pull);
        });
    }

    /// The sum of the pulls on a triangle's center from the quads that start in it.
    #[inline(always)]
    fn on_triangle(self, site: IVec2, kind: usize) -> Vector<S> {
        let [a, b, c] = unrolled!(k in [kind, kind + 2, kind + 4] => self.load(self.in_pulls(site - SECTORS[k].0, ON_SECTOR + k)));
        a + b + c
    }

    #[inline(always)]
    fn push<const SQUARE: bool>(self, point: usize, mut pull: Vector<S>) {
        let (position, speed) =
            (self.in_field(HERE, 2 * point), self.in_field(HERE, SPEEDS + 2 * point));
        if SQUARE {
            pull = self.load(speed) * self.splat(SQUARE_MOMENTUM) + pull;
            self.store(speed, pull);
        }
        self.store(position, self.load(position) + pull);
    }

    /// The vector from this site's vertex, at `own`, to a point of a site nearby.
    #[inline(always)]
    fn toward(self, own: Vector<S>, site: IVec2, point: usize) -> Vector<S> {
        let offset = place(site.as_dvec2()).as_vec2();
        self.load(self.in_field(site, 2 * point))
            - (own - Lanes::new([self.splat(offset.x), self.splat(offset.y)]))
    }

    #[inline(always)]
    fn has_gap(self, site: IVec2, edge: usize) -> S::mask32s {
        self.read(self.in_field(site, GAP)).simd_eq(self.splat(edge as f32))
    }

    #[inline(always)]
    fn splat(self, value: f32) -> S::f32s {
        S::f32s::splat(self.simd, value)
    }

    #[inline(always)]
    fn in_field(self, site: IVec2, plane: usize) -> *mut f32 {
        let row = self.row.wrapping_add_signed(site.y as isize);
        self.field
            .wrapping_add((row * PLANES + plane) * self.width)
            .wrapping_add(self.column)
            .wrapping_offset(site.x as isize)
    }

    #[inline(always)]
    fn in_pulls(self, site: IVec2, target: usize) -> *mut f32 {
        let row = self.row.wrapping_add_signed(site.y as isize) % 4;
        self.pulls
            .wrapping_add((row * PULL_PLANES + 2 * target) * self.width)
            .wrapping_add(self.column)
            .wrapping_offset(site.x as isize)
    }

    #[inline(always)]
    fn read(self, at: *mut f32) -> S::f32s {
        // SAFETY: `at` is within `MARGIN` of a checked span, in a plane of a buffer that we borrow.
        S::f32s::from_slice(self.simd, unsafe { std::slice::from_raw_parts(at, S::f32s::LEN) })
    }

    #[inline(always)]
    fn load(self, x: *mut f32) -> Vector<S> {
        Lanes::new([self.read(x), self.read(x.wrapping_add(self.width))])
    }

    #[inline(always)]
    fn store(self, x: *mut f32, vector: Vector<S>) {
        // SAFETY: as in `read`; no other reference to the buffers is alive.
        unsafe {
            vector.0[0].store_slice(std::slice::from_raw_parts_mut(x, S::f32s::LEN));
            vector.0[1]
                .store_slice(std::slice::from_raw_parts_mut(x.add(self.width), S::f32s::LEN));
        }
    }
}
