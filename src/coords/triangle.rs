//! Triangles.

use glam::{I64Vec2, I64Vec3, IVec3, i64vec2, i64vec3};

use super::coord::Coord;
use super::lattice::Lattice;
use super::walks::{counted, ends, fitted, polygon, run};
use super::width::{narrow, wide};
use crate::Result;

pair! {
    /// A triangle, as a [`rectangle`](crate::grid::TriangleGrid::rectangle) and the endless triangles
    /// have them.
    ///
    /// It points up, with side 0 at the bottom, unless it [`is_flipped`](Self::is_flipped); then side
    /// 0 is on the right. Adding a flipped one flips, so a shape keeps its form only when moved by one
    /// that is not.
    Triangle {
        /// The column. It grows by 1 for each half of a triangle's width.
        x,
        /// The row.
        y
    }
}

#[inline]
fn is_flipped(cell: I64Vec2) -> bool {
    (cell.x + cell.y) & 1 == 1
}

/// Three families of lines make the triangles. This is which strip of each a cell lies in.
#[inline]
fn lanes(I64Vec2 { x, y }: I64Vec2) -> I64Vec3 {
    i64vec3((x + y) >> 1, (y - x) >> 1, -y)
}

/// What to add to a cell to go one lane up in each family.
const LANE_STEPS: [[i64; 2]; 3] = [[1, 0], [-1, 0], [0, -1]];

impl Triangle {
    /// Whether it points down, as it does when `x + y` is odd.
    #[inline]
    pub fn is_flipped(self) -> bool {
        is_flipped(wide(self))
    }

    /// The cube coordinates: which strip the cell lies in, counted toward the lower right, the lower
    /// left and the top. A step changes one of them by 1. Their sum is 0, or -1 if it is flipped.
    /// All are `i32::MIN` if one does not fit.
    #[inline]
    pub fn to_cube(self) -> IVec3 {
        lanes(wide(self)).try_into().unwrap_or(IVec3::MIN)
    }

    /// The triangle with these cube coordinates. Their sum must be 0 or -1.
    #[inline]
    pub fn from_cube(cube: impl Into<IVec3>) -> Result<Self> {
        let cube = cube.into();
        let I64Vec3 { x, y, z } = cube.into();
        ensure!(
            matches!(x + y + z, -1 | 0),
            "the cube coordinates are {cube}; a triangle's add up to 0 or -1"
        );
        i64vec2(x - y, -z).try_into()
    }

    /// How many rows a ring reaches below this cell, and above it.
    #[inline]
    fn reach(self, radius: i64) -> [i64; 2] {
        let below = (radius + i64::from(!self.is_flipped())) / 2;
        [below, radius - below]
    }
}

impl Lattice for Triangle {
    const AT_CORNER: usize = 6;

    #[inline]
    fn steps(cell: I64Vec2) -> &'static [[i32; 2]] {
        if is_flipped(cell) { &[[1, 0], [0, -1], [-1, 0]] } else { &[[0, 1], [1, 0], [-1, 0]] }
    }

    #[inline]
    fn steps_between(from: I64Vec2, to: I64Vec2) -> u64 {
        (lanes(to) - lanes(from)).abs().element_sum() as u64
    }

    #[inline]
    fn rim(center: Self, n: i64) -> impl ExactSizeIterator<Item = Self> + Clone {
        let steps = &[[-1, 1], [-2, 0], [-1, -1], [1, -1], [2, 0], [1, 1]];
        polygon(center, [n, 0], steps, center.reach(n))
    }

    /// The first two lanes, in thirds.
    #[inline]
    fn to_fine(cell: I64Vec2) -> I64Vec2 {
        lanes(cell).truncate() * 3 + 1 + i64::from(is_flipped(cell))
    }

    #[inline]
    fn from_fine(center: I64Vec2) -> I64Vec2 {
        let I64Vec2 { x: a, y: b } = center.div_euclid(I64Vec2::splat(3));
        i64vec2(a - b, a + b + center.x.rem_euclid(3) - 1)
    }

    #[inline]
    fn mirrored(I64Vec2 { x, y }: I64Vec2) -> I64Vec2 {
        i64vec2(y, x)
    }
}

impl Coord for Triangle {
    const SIDES: usize = 3;

    #[inline]
    fn range(self, radius: u32) -> impl ExactSizeIterator<Item = Self> + Clone {
        let (center, n) = fitted(self, radius);
        let ([below, above], inner) = (self.reach(n), self.reach((n - 1).max(0)));
        let row = move |y: i64| {
            // A row that only the last ring reaches has every second cell.
            let (half, gaps) = (n - y.abs(), y > inner[0] || -y > inner[1]);
            let (stride, count) = if gaps { (2, half + 1) } else { (1, 2 * half + 1) };
            run(center, [-half, y], [stride, 0], count)
        };
        counted(3 * n as u128 * (n as u128 + 1) / 2 + 1, (-above..below + 1).flat_map(row))
    }

    fn line_to(self, other: Self) -> impl ExactSizeIterator<Item = Self> + Clone {
        let [mut cell, last] = ends(self, other);
        let thirds = |cell: I64Vec2| lanes(cell) * 3 + i64::from(is_flipped(cell));
        let way = (thirds(last) - thirds(cell)).to_array();
        // For each family, the thirds of a lane from the start to the next line that is crossed.
        let mut ahead = way.map(|way| if (way > 0) == is_flipped(cell) { 1i64 } else { 2 });
        let length = Self::steps_between(cell, last);
        let cells = (0..length + 1).map(move |_| {
            // A flipped cell is left by going up a lane, and the others by going down. Through a
            // vertex the two break ties in opposite orders, so that both ends give the same cells.
            let (sign, order) = if is_flipped(cell) { (1, [2, 1, 0]) } else { (-1, [0, 1, 2]) };
            let time = |a: usize, b: usize| i128::from(ahead[a]) * i128::from(way[b].abs());
            let open = order.into_iter().filter(|&lane| way[lane].signum() == sign);
            let lane = open.min_by(|&a, &b| time(a, b).cmp(&time(b, a))).unwrap_or(0);
            ahead[lane] += 3;
            let next = cell + I64Vec2::from(LANE_STEPS[lane]) * sign;
            narrow(std::mem::replace(&mut cell, next)).into()
        });
        counted(u128::from(length) + 1, cells)
    }
}
