//! The exact length of the shortest way between two cells of a grid with no walls.

use glam::{IVec2, ivec2};

use super::queries::RegularGrid;
use super::tiling::Tiling;

/// Three numbers for a cell: how far it lies along its row, which row it is in, and that row again,
/// less one for a flipped triangle.
type Marks = [i32; 3];

/// The length is a weighted sum of three gaps between two cells' marks: the first, the second, and the
/// greater of the first and the third. Where the grid wraps, each gap goes the short way round.
///
/// On pointy hexes the first mark counts half cells, since a step to the next row also goes half a
/// cell along. So going 2 rows down covers 2 half cells for nothing, and 6 half cells need two steps
/// more. With steps of 1 the weights are 0, 1/2 and 1/2, which gives `2 / 2 + max(6, 2) / 2 = 4`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ruler {
    /// Whether x and y trade places, since flat hexes lie in columns as other cells do in rows.
    swap: bool,
    /// Along is `x * stretch + (y & stagger)`.
    stretch: i32,
    stagger: i32,
    /// 1 if flipped cells lag by one.
    flips: i32,
    /// Of each mark; `i32::MAX` where it does not wrap.
    periods: Marks,
    weights: [f64; 3],
}

impl Ruler {
    /// `length` gives that of a step from cell (0, 0) to another. The grid must be small enough for a
    /// path map.
    pub fn new(grid: &RegularGrid, diagonals: bool, length: impl Fn(IVec2) -> f64) -> Self {
        // In axial coordinates, flat hexes are the ones that are turned.
        let swap = match grid.tiling {
            Tiling::Axial => grid.turn != glam::DMat2::IDENTITY,
            tiling => tiling == Tiling::OddColumns,
        };
        let [along, across] =
            if swap { [IVec2::Y, IVec2::X] } else { [IVec2::X, IVec2::Y] }.map(&length);
        let (stretch, stagger, flips, weights) = match grid.tiling {
            Tiling::Triangle => (1, 0, 1, [0.0, across, along]),
            Tiling::Square => {
                let saved = if diagonals { along + across - length(ivec2(1, 1)) } else { 0.0 };
                (1, 0, 0, [along - saved, across - saved, saved])
            }
            hexes => {
                let stagger = if hexes == Tiling::Axial { -1 } else { 1 };
                (2, stagger, 0, [0.0, across - along / 2.0, along / 2.0])
            }
        };
        let IVec2 { x, y } = grid.repeat.as_ivec2();
        let (x, y) = if swap { (y, x) } else { (x, y) };
        let periods = [x * stretch, y, y].map(|period| if period == 0 { i32::MAX } else { period });
        Self { swap, stretch, stagger, flips, periods, weights }
    }

    #[inline(always)]
    fn marks(&self, IVec2 { x, y }: IVec2) -> Marks {
        let (x, y) = if self.swap { (y, x) } else { (x, y) };
        [x * self.stretch + (y & self.stagger), y, y - ((x + y) & self.flips)]
    }

    /// For each cell, the length of the way to `goal`.
    #[inline]
    pub fn to(self, goal: IVec2) -> impl Fn(IVec2) -> f64 {
        let goal = self.marks(goal);
        #[inline(always)]
        move |cell| {
            let marks = self.marks(cell);
            let gap = |mark: usize| {
                let gap = (marks[mark] - goal[mark]).abs();
                gap.min(self.periods[mark] - gap)
            };
            let ([along, across, lag], [a, b, c]) = ([gap(0), gap(1), gap(2)], self.weights);
            a * f64::from(along) + b * f64::from(across) + c * f64::from(along.max(lag))
        }
    }
}
