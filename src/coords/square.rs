//! Squares, with and without diagonal steps.

use glam::{I64Vec2, i64vec2};

use super::coord::Coord;
use super::lattice::Lattice;
use super::walks::{counted, fitted, line, polygon, run};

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
    ($name:ident, $length:ident, $rim:item) => {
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

            $rim

            #[inline]
            fn to_fine(cell: I64Vec2) -> I64Vec2 {
                cell * 2
            }

            #[inline]
            fn from_fine(center: I64Vec2) -> I64Vec2 {
                center / 2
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

square_lattice!(
    Square,
    element_sum,
    #[inline]
    fn rim(center: Self, n: i64) -> impl ExactSizeIterator<Item = Self> + Clone {
        polygon(center, [n, 0], &[[-1, 1], [-1, -1], [1, -1], [1, 1]], [n, n])
    }
);

square_lattice!(
    Square8,
    max_element,
    #[inline]
    fn rim(center: Self, n: i64) -> impl ExactSizeIterator<Item = Self> + Clone {
        polygon(center, [n, -n], &[[0, 1], [-1, 0], [0, -1], [1, 0]], [2 * n, 2 * n])
    }
);

impl Coord for Square {
    const SIDES: usize = 4;

    #[inline]
    fn range(self, radius: u32) -> impl ExactSizeIterator<Item = Self> + Clone {
        let (center, n) = fitted(self, radius);
        let row = move |y: i64| run(center, [y.abs() - n, y], [1, 0], 2 * (n - y.abs()) + 1);
        counted(2 * n as u128 * (n as u128 + 1) + 1, (-n..n + 1).flat_map(row))
    }

    #[inline]
    fn line_to(self, other: Self) -> impl ExactSizeIterator<Item = Self> + Clone {
        line(self, other, |way| {
            let (sign, size) = (way.signum(), way.abs());
            [(sign.with_y(0), size.x), (sign.with_x(0), size.y)]
        })
    }
}

impl Coord for Square8 {
    const SIDES: usize = 4;

    #[inline]
    fn range(self, radius: u32) -> impl ExactSizeIterator<Item = Self> + Clone {
        let (center, n) = fitted(self, radius);
        let row = move |y| run(center, [-n, y], [1, 0], 2 * n + 1);
        counted((2 * n as u128 + 1).pow(2), (-n..n + 1).flat_map(row))
    }

    #[inline]
    fn line_to(self, other: Self) -> impl ExactSizeIterator<Item = Self> + Clone {
        line(self, other, |way| {
            let (sign, size) = (way.signum(), way.abs());
            let straight = if size.x >= size.y { sign.with_y(0) } else { sign.with_x(0) };
            [(straight, (size.x - size.y).abs()), (sign, size.min_element())]
        })
    }
}
