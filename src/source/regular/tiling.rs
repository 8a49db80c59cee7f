//! The endless tilings, on a lattice where every vertex has whole coordinates and Y grows down the
//! rows.
//!
//! A vertex is named by its column and its line. The vertices of a line have consecutive columns.

use arrayvec::ArrayVec;
use glam::{DVec2, I64Vec2, dvec2, i64vec2};

use crate::coords::{self, Lattice, Offset};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Tiling {
    /// The lattice's units are half a width and a height.
    Triangle,
    Square,
    /// Pointy hexes in axial coordinates. The units are half a width and a quarter of a height.
    Axial,
    /// Pointy hexes with odd rows moved right, in the same units.
    OddRows,
    /// Flat hexes with odd columns moved down. The units are a quarter of a width and half a height.
    OddColumns,
}

use Tiling::*;

#[inline]
pub(super) fn is_flipped(cell: I64Vec2) -> bool {
    coords::Triangle::from(cell.as_ivec2()).is_flipped()
}

impl Tiling {
    pub fn corner_count(self) -> usize {
        match self {
            Triangle => 3,
            Square => 4,
            _ => 6,
        }
    }

    /// Whether neighboring columns differ, and whether rows do. They then repeat only in pairs.
    pub fn alternates(self) -> [bool; 2] {
        [matches!(self, Triangle | OddColumns), matches!(self, Triangle | OddRows)]
    }

    /// The column and line of each corner, counter-clockwise.
    #[inline]
    pub fn corners(self, cell: I64Vec2) -> ArrayVec<I64Vec2, 6> {
        let I64Vec2 { x, y } = cell;
        let corners: &[(i64, i64)] = match self {
            Triangle if is_flipped(cell) => {
                &[((x + 1) >> 1, y + 1), ((x >> 1) + 1, y), (x >> 1, y)]
            }
            Triangle => &[(x >> 1, y + 1), ((x >> 1) + 1, y + 1), ((x + 1) >> 1, y)],
            Square => &[(x, y + 1), (x + 1, y + 1), (x + 1, y), (x, y)],
            Axial | OddRows => {
                let x = 2 * self.axial(cell).x + y;
                &[(x - 1, y + 1), (x, y + 1), (x + 1, y + 1), (x + 1, y), (x, y), (x - 1, y)]
            }
            OddColumns => {
                let y = 2 * y + (x & 1);
                &[(x, y + 1), (x + 1, y + 1), (x + 1, y), (x + 1, y - 1), (x, y - 1), (x, y)]
            }
        };
        corners.iter().map(|&corner| corner.into()).collect()
    }

    /// How many columns to the right the corners of cell (x + 2, y) are from those of (x, y).
    pub fn columns_per_pair(self) -> u32 {
        match self {
            Triangle => 1,
            Square | OddColumns => 2,
            Axial | OddRows => 4,
        }
    }

    /// The lattice point of the vertex at a column and a line.
    #[inline]
    pub fn vertex(self, I64Vec2 { x, y }: I64Vec2) -> DVec2 {
        let zigzag = ((x + y) & 1) - 2;
        let point = match self {
            Triangle => i64vec2(2 * x + (!y & 1), y),
            Square => i64vec2(x, y),
            Axial | OddRows => i64vec2(x, 3 * y + zigzag),
            OddColumns => i64vec2(3 * x + zigzag, y),
        };
        point.as_dvec2()
    }

    /// The lattice point at the mean of a cell's corners.
    #[inline]
    pub fn center(self, cell: I64Vec2) -> DVec2 {
        let DVec2 { x: q, y: r } = self.axial(cell).as_dvec2();
        match self {
            Triangle => dvec2(q + 1.0, r + if is_flipped(cell) { 1.0 / 3.0 } else { 2.0 / 3.0 }),
            Square => dvec2(q + 0.5, r + 0.5),
            Axial | OddRows => dvec2(2.0 * q + r, 3.0 * r),
            OddColumns => dvec2(3.0 * q, 2.0 * r + q),
        }
    }

    /// The cell that holds a lattice point, which must be well within the range of `i64`.
    #[inline]
    pub fn cell_at(self, DVec2 { x, y }: DVec2) -> I64Vec2 {
        // Without SSE4.1, `f64::floor` is a call.
        let floor = |value: f64| value as i64 - i64::from((value as i64 as f64) > value);
        // The center of a hex is a vertex of the lattice of triangles that these three floors count.
        let hex = |along: f64, across: f64| {
            let a = floor(along);
            let [b, c] = [across - along, -across - along].map(|value| floor(value * 0.5));
            ((a - b + 1).div_euclid(3), (b - c + 1).div_euclid(3))
        };
        match self {
            Triangle => {
                i64vec2(floor((x + y - 1.0) * 0.5) + floor((x - y - 1.0) * 0.5) + 1, floor(y))
            }
            Square => i64vec2(floor(x), floor(y)),
            Axial | OddRows => self.offset(hex(x, y).into()),
            OddColumns => {
                let (r, q) = hex(y, x);
                self.offset(i64vec2(q, r))
            }
        }
    }

    /// The cell across each edge, in the order of the corners.
    #[inline]
    pub fn neighbors(self, cell: I64Vec2) -> impl Iterator<Item = I64Vec2> + Clone {
        let steps = match self {
            Triangle => coords::Triangle::steps(cell),
            Square => coords::Square::steps(cell),
            _ => coords::Hex::steps(cell),
        };
        // A rectangle of flat hexes starts one side later than a hexagon of them.
        let (last, first) = steps.split_at((self == OddColumns).into());
        let from = self.axial(cell);
        first
            .iter()
            .chain(last)
            .map(move |&step| self.offset(from + I64Vec2::from(step.map(i64::from))))
    }

    /// The fewest edges crossed on the way between two cells.
    #[inline]
    pub fn distance(self, from: I64Vec2, to: I64Vec2) -> u64 {
        match self {
            Triangle => coords::Triangle::steps_between(from, to),
            Square => coords::Square::steps_between(from, to),
            _ => coords::Hex::steps_between(self.axial(from), self.axial(to)),
        }
    }

    /// Coordinates in which a step to a neighbor is the same in every row and column.
    #[inline]
    fn axial(self, cell: I64Vec2) -> I64Vec2 {
        cell - self.shear(cell)
    }

    #[inline]
    fn offset(self, axial: I64Vec2) -> I64Vec2 {
        axial + self.shear(axial)
    }

    #[inline]
    fn shear(self, cell: I64Vec2) -> I64Vec2 {
        match self {
            OddRows => Offset::OddRows.shear(cell),
            OddColumns => Offset::OddColumns.shear(cell),
            _ => I64Vec2::ZERO,
        }
    }
}
