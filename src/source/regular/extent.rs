//! Which cells of a tiling a grid has, and their numbers: row after row, each from left to right.

use std::ops::Range;

use glam::{I64Vec2, i64vec2};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Rectangle {
        columns: i64,
        rows: i64,
    },
    /// A hexagon with this many triangles to a side.
    Triangles(i64),
    /// A hexagon with this many rings of hexes round the middle one.
    Hexes(i64),
}

use Extent::*;

impl Extent {
    /// The number of cells, in a type that cannot overflow before the limit is checked.
    #[inline]
    pub fn cell_count(self) -> i128 {
        match self {
            Rectangle { columns, rows } => i128::from(columns) * i128::from(rows),
            Triangles(side) => 6 * i128::from(side).pow(2),
            Hexes(radius) => 3 * i128::from(radius) * i128::from(radius + 1) + 1,
        }
    }

    /// The values of y.
    #[inline]
    pub fn rows(self) -> Range<i64> {
        match self {
            Rectangle { rows, .. } => 0..rows,
            Triangles(side) => -side..side,
            Hexes(radius) => -radius..radius + 1,
        }
    }

    /// The values of x in a row.
    #[inline]
    pub fn row(self, y: i64) -> Range<i64> {
        match self {
            Rectangle { columns, .. } => 0..columns,
            Triangles(side) => {
                let reach = 2 * side - 1 - y.max(-1 - y);
                -reach..reach + 1
            }
            Hexes(radius) => -radius - y.min(0)..radius - y.max(0) + 1,
        }
    }

    /// The cells of a row that reach farthest. Two at each end, since neighbors are staggered.
    pub fn row_ends(self, y: i64) -> impl Iterator<Item = I64Vec2> {
        let row = self.row(y);
        let ends = [row.start, row.start + 1, row.end - 2, row.end - 1];
        ends.into_iter().filter(move |x| row.contains(x)).map(move |x| i64vec2(x, y))
    }

    #[inline]
    pub fn contains(self, cell: I64Vec2) -> bool {
        self.rows().contains(&cell.y) && self.row(cell.y).contains(&cell.x)
    }

    /// The number of a cell that the extent contains.
    #[inline]
    pub fn index(self, cell: I64Vec2) -> i64 {
        match self {
            Rectangle { columns, .. } => cell.y * columns + cell.x,
            _ if cell.y > 0 => self.cell_count() as i64 - 1 - self.upper_index(self.opposite(cell)),
            _ => self.upper_index(cell),
        }
    }

    /// The cell with a number below the count.
    #[inline]
    pub fn cell(self, index: u32) -> I64Vec2 {
        if let Rectangle { columns, .. } = self {
            return i64vec2((index % columns as u32).into(), (index / columns as u32).into());
        }
        let (index, from_end) = (i64::from(index), self.cell_count() as i64 - 1 - i64::from(index));
        if index > from_end {
            self.opposite(self.upper_cell(from_end))
        } else {
            self.upper_cell(index)
        }
    }

    /// Half a turn takes a hexagon's lower half to its upper half, and reverses the numbers.
    fn opposite(self, cell: I64Vec2) -> I64Vec2 {
        -cell - i64vec2(0, matches!(self, Triangles(_)).into())
    }

    /// The length of a hexagon's first row, and how much longer each next one is.
    fn progression(self) -> (i64, i64) {
        let first = self.row(self.rows().start);
        (first.end - first.start, if matches!(self, Triangles(_)) { 2 } else { 1 })
    }

    fn upper_index(self, cell: I64Vec2) -> i64 {
        let ((first, growth), above) = (self.progression(), cell.y - self.rows().start);
        above * first + growth * above * (above - 1) / 2 + cell.x - self.row(cell.y).start
    }

    /// Solves the quadratic of `upper_index` for the row.
    fn upper_cell(self, index: i64) -> I64Vec2 {
        let (first, growth) = self.progression();
        let linear = 2 * first - growth;
        let above = ((linear * linear + 8 * growth * index).isqrt() - linear) / (2 * growth);
        let y = self.rows().start + above;
        i64vec2(index - self.upper_index(i64vec2(0, y)), y)
    }
}
