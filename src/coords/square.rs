//! Squares, with and without diagonal steps.

use glam::{I64Vec2, i64vec2};

use super::coord::Coord;
use super::lattice::Lattice;
use super::walks::{apart, counted, line, polygon, run};

pair! {
    /// A square, where a step crosses an edge. Its rings are diamonds, and its side 0 is the bottom.
    Square {
        /// The column.
        x,
        /// The row.
        y
    }
}

pair! {
    /// A [`Square`], where a step may also be diagonal, as a king's in chess.
    ///
    /// Its rings are boxes, and its lines Bresenham's. It still has four sides, so its eight
    /// neighbors are `ring(1)`.
    Square8 {
        /// The column.
        x,
        /// The row.
        y
    }
}

macro_rules! square_lattice {
    ($name:ident, $length:ident) => {
        impl Lattice for $name {
            const AT_CORNER: usize = 4;

            #[inline]
            fn steps(_: I64Vec2) -> &'static [[i32; 2]] {
                &[[0, 1], [1, 0], [0, -1], [-1, 0]]
            }

            #[inline]
            fn steps_between(from: I64Vec2, to: I64Vec2) -> u64 {
                (to - from).abs().$length() as u64
            }

            #[inline]
            fn to_fine(self) -> I64Vec2 {
                I64Vec2::from(self) * 2
            }

            #[inline]
            fn from_fine(center: I64Vec2) -> Self {
                (center / 2).as_ivec2().into()
            }

            #[inline]
            fn turned(vector: I64Vec2, twelfths: i32) -> I64Vec2 {
                (0..twelfths / 3).fold(vector, |I64Vec2 { x, y }, _| i64vec2(y, -x))
            }

            #[inline]
            fn mirrored(I64Vec2 { x, y }: I64Vec2) -> I64Vec2 {
                i64vec2(-x, y)
            }
        }
    };
}

square_lattice!(Square, element_sum);
square_lattice!(Square8, max_element);

impl Coord for Square {
    const SIDES: usize = 4;

    #[inline]
    fn ring(self, radius: u32) -> impl ExactSizeIterator<Item = Self> + Clone {
        let n = radius.into();
        polygon(self, [n, 0], &[[-1, 1], [-1, -1], [1, -1], [1, 1]], [n, n])
    }

    #[inline]
    fn range(self, radius: u32) -> impl ExactSizeIterator<Item = Self> + Clone {
        let n = i64::from(radius);
        let row = move |y: i64| run(self, [y.abs() - n, y], [1, 0], 2 * (n - y.abs()) + 1);
        counted(2 * n as u128 * (n as u128 + 1) + 1, (-n..n + 1).flat_map(row))
    }

    #[inline]
    fn line_to(self, other: Self) -> impl ExactSizeIterator<Item = Self> + Clone {
        let way = apart(self, other);
        let (sign, size) = (way.signum(), way.abs());
        line(self, [(sign.with_y(0), size.x), (sign.with_x(0), size.y)])
    }
}

impl Coord for Square8 {
    const SIDES: usize = 4;

    #[inline]
    fn ring(self, radius: u32) -> impl ExactSizeIterator<Item = Self> + Clone {
        let n = i64::from(radius);
        polygon(self, [n, -n], &[[0, 1], [-1, 0], [0, -1], [1, 0]], [2 * n, 2 * n])
    }

    #[inline]
    fn range(self, radius: u32) -> impl ExactSizeIterator<Item = Self> + Clone {
        let n = i64::from(radius);
        let row = move |y| run(self, [-n, y], [1, 0], 2 * n + 1);
        counted((2 * n as u128 + 1).pow(2), (-n..n + 1).flat_map(row))
    }

    #[inline]
    fn line_to(self, other: Self) -> impl ExactSizeIterator<Item = Self> + Clone {
        let way = apart(self, other);
        let (sign, size) = (way.signum(), way.abs());
        let straight = if size.x >= size.y { sign.with_y(0) } else { sign.with_x(0) };
        line(self, [(straight, (size.x - size.y).abs()), (sign, size.min_element())])
    }
}
