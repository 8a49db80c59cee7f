//! Hexes.

use glam::{I64Vec2, IVec2, IVec3, i64vec2};

use super::coord::Coord;
use super::lattice::Lattice;
use super::walks::{counted, fitted, line, polygon, run};
use super::width::{checked, wide};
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
    /// The cube coordinates `(q, r, s)`, whose sum is 0. All are `i32::MIN` if one does not fit.
    #[inline]
    pub fn to_cube(self) -> IVec3 {
        i32::try_from(-wide(self).element_sum())
            .map_or(IVec3::MIN, |s| IVec3::new(self.q, self.r, s))
    }

    /// The hex with these cube coordinates. Their sum must be 0.
    #[inline]
    pub fn from_cube(cube: impl Into<IVec3>) -> Result<Self> {
        let cube = cube.into();
        let sum = cube.as_i64vec3().element_sum();
        ensure!(sum == 0, "the cube coordinates are {cube}; a hex's add up to 0");
        Ok(Self::new(cube.x, cube.y))
    }

    /// The column and the row, or the numbers of [`NONE`](Self::NONE) if they do not fit.
    #[inline]
    pub fn to_offset(self, offset: Offset) -> IVec2 {
        checked([self], |[hex]| hex + offset.shear(hex))
    }

    /// The hex at a column and a row.
    #[inline]
    pub fn from_offset(cell: impl Into<IVec2>, offset: Offset) -> Self {
        checked([cell.into()], |[cell]| cell - offset.shear(cell)).into()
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
    fn rim(center: Self, n: i64) -> impl ExactSizeIterator<Item = Self> + Clone {
        let steps = &[[-1, 1], [-1, 0], [0, -1], [1, -1], [1, 0], [0, 1]];
        polygon(center, [n, 0], steps, [n, n])
    }

    #[inline]
    fn to_fine(cell: I64Vec2) -> I64Vec2 {
        cell * 3
    }

    #[inline]
    fn from_fine(center: I64Vec2) -> I64Vec2 {
        center / 3
    }

    #[inline]
    fn mirrored(I64Vec2 { x, y }: I64Vec2) -> I64Vec2 {
        i64vec2(-x - y, y)
    }
}

impl Coord for Hex {
    const SIDES: usize = 6;

    #[inline]
    fn range(self, radius: u32) -> impl ExactSizeIterator<Item = Self> + Clone {
        let (center, n) = fitted(self, radius);
        let column = move |q: i64| run(center, [q, -n - q.min(0)], [0, 1], 2 * n + 1 - q.abs());
        counted(3 * n as u128 * (n as u128 + 1) + 1, (-n..n + 1).flat_map(column))
    }

    #[inline]
    fn line_to(self, other: Self) -> impl ExactSizeIterator<Item = Self> + Clone {
        // Every step changes the longest cube coordinate, and one of the other two.
        line(self, other, |I64Vec2 { x: q, y: r }| {
            let steps = match (q.abs(), r.abs(), (q + r).abs()) {
                (a, b, c) if c >= a && c >= b => [([1, 0], q), ([0, 1], r)],
                (a, b, _) if a >= b => [([1, 0], q + r), ([-1, 1], r)],
                _ => [([0, 1], q + r), ([1, -1], q)],
            };
            steps.map(|(step, times)| (I64Vec2::from(step) * times.signum(), times.abs()))
        })
    }
}
