//! Hexes.

use glam::{I64Vec2, IVec2, IVec3, i64vec2};

use super::coord::Coord;
use super::lattice::Lattice;
use super::walks::{apart, counted, line, polygon, run};
use crate::Result;

pair! {
    /// A hex in axial coordinates, as [`HexGrid::hexagon`](crate::grid::HexGrid::hexagon) and the
    /// endless hexes have them.
    ///
    /// Directions are told for pointy hexes, whose side 0 is at the lower left. For flat ones, turn
    /// the picture 30 degrees clockwise.
    Hex {
        /// It grows to the right.
        q,
        /// It grows down and to the right.
        r
    }
}

/// Which rows or columns of a rectangle of hexes are staggered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Offset {
    /// Odd rows lie half a cell to the right, as in a
    /// [`rectangle`](crate::grid::HexGrid::rectangle) of pointy hexes.
    OddRows,
    /// Even rows lie half a cell to the right.
    EvenRows,
    /// Odd columns lie half a cell lower, as in a [`rectangle`](crate::grid::HexGrid::rectangle) of
    /// flat hexes.
    OddColumns,
    /// Even columns lie half a cell lower.
    EvenColumns,
}

impl Offset {
    /// A cell's column and row less its axial coordinates, given either.
    #[inline]
    pub(crate) fn shear(self, cell: I64Vec2) -> I64Vec2 {
        match self {
            Self::OddRows => i64vec2(cell.y >> 1, 0),
            Self::EvenRows => i64vec2((cell.y + 1) >> 1, 0),
            Self::OddColumns => i64vec2(0, cell.x >> 1),
            Self::EvenColumns => i64vec2(0, (cell.x + 1) >> 1),
        }
    }
}

impl Hex {
    /// The cube coordinates `(q, r, s)`, whose sum is 0.
    #[inline]
    pub fn to_cube(self) -> IVec3 {
        IVec3::new(self.q, self.r, self.q.wrapping_add(self.r).wrapping_neg())
    }

    /// The hex with these cube coordinates. Their sum must be 0.
    #[inline]
    pub fn from_cube(cube: impl Into<IVec3>) -> Result<Self> {
        let cube = cube.into();
        let hex = Self::new(cube.x, cube.y);
        ensure!(hex.to_cube() == cube, "the cube coordinates are {cube}; a hex's add up to 0");
        Ok(hex)
    }

    /// The column and the row.
    #[inline]
    pub fn to_offset(self, offset: Offset) -> IVec2 {
        (I64Vec2::from(self) + offset.shear(self.into())).as_ivec2()
    }

    /// The hex at a column and a row.
    #[inline]
    pub fn from_offset(cell: impl Into<IVec2>, offset: Offset) -> Self {
        let cell = cell.into().as_i64vec2();
        (cell - offset.shear(cell)).as_ivec2().into()
    }
}

impl Lattice for Hex {
    const AT_CORNER: usize = 3;

    #[inline]
    fn steps(_: I64Vec2) -> &'static [[i32; 2]] {
        &[[-1, 1], [0, 1], [1, 0], [1, -1], [0, -1], [-1, 0]]
    }

    #[inline]
    fn steps_between(from: I64Vec2, to: I64Vec2) -> u64 {
        let step = to - from;
        step.abs().max_element().max(step.element_sum().abs()) as u64
    }

    #[inline]
    fn to_fine(self) -> I64Vec2 {
        I64Vec2::from(self) * 3
    }

    #[inline]
    fn from_fine(center: I64Vec2) -> Self {
        (center / 3).as_ivec2().into()
    }

    #[inline]
    fn mirrored(I64Vec2 { x, y }: I64Vec2) -> I64Vec2 {
        i64vec2(-x - y, y)
    }
}

impl Coord for Hex {
    const SIDES: usize = 6;

    #[inline]
    fn ring(self, radius: u32) -> impl ExactSizeIterator<Item = Self> + Clone {
        let (steps, n) = (&[[-1, 1], [-1, 0], [0, -1], [1, -1], [1, 0], [0, 1]], radius.into());
        polygon(self, [n, 0], steps, [n, n])
    }

    #[inline]
    fn range(self, radius: u32) -> impl ExactSizeIterator<Item = Self> + Clone {
        let n = i64::from(radius);
        let column = move |q: i64| run(self, [q, -n - q.min(0)], [0, 1], 2 * n + 1 - q.abs());
        counted(3 * n as u128 * (n as u128 + 1) + 1, (-n..n + 1).flat_map(column))
    }

    #[inline]
    fn line_to(self, other: Self) -> impl ExactSizeIterator<Item = Self> + Clone {
        // Every step changes the longest cube coordinate, and one of the other two.
        let I64Vec2 { x: q, y: r } = apart(self, other);
        let steps = match (q.abs(), r.abs(), (q + r).abs()) {
            (a, b, c) if c >= a && c >= b => [([1, 0], q), ([0, 1], r)],
            (a, b, _) if a >= b => [([1, 0], q + r), ([-1, 1], r)],
            _ => [([0, 1], q + r), ([1, -1], q)],
        };
        line(self, steps.map(|(step, times)| (I64Vec2::from(step) * times.signum(), times.abs())))
    }
}
