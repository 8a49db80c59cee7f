//! A lattice of unit squares as a graph, at one byte for each cell.

use glam::Vec3;

use super::directions::{ANY, DIAGONAL, DIRECTIONS, MOVES, ONWARD, directions, heading};
use super::graph::{Graph, Travel};
use super::step::{Neighbors, Step};
use super::stops::Stops;
use crate::{Result, memory};

#[derive(Debug)]
pub(super) struct SquareGraph {
    pub columns: u32,
    pub rows: u32,
    /// For each cell, a bit for each direction in which its neighbor is open.
    pub open: Vec<u8>,
    pub offsets: [i32; 8],
    /// Only where steps are octile: to 8 neighbors, and as long as they are far.
    pub stops: Option<Stops>,
    lengths: [f64; 8],
    allowed: u8,
}

impl SquareGraph {
    pub fn new(columns: u32, rows: u32, neighbors: Neighbors, step: Step) -> Result<Self> {
        let cells = columns as usize * rows as usize;
        let octile = (neighbors, step) == (Neighbors::Eight, Step::Distance);
        let (allowed, diagonal) = match neighbors {
            Neighbors::Four => (15, 2.0),
            Neighbors::Eight => (255, step.length(DIAGONAL)),
        };
        Ok(Self {
            columns,
            rows,
            open: memory::zeroed(cells)?,
            offsets: DIRECTIONS.map(|[x, y]| y * columns as i32 + x),
            stops: octile.then(|| Stops::new(columns, rows)).transpose()?,
            lengths: std::array::from_fn(|direction| if direction < 4 { 1.0 } else { diagonal }),
            allowed,
        })
    }

    /// The column and row of a cell.
    #[inline(always)]
    pub fn place(&self, cell: u32) -> [i32; 2] {
        [(cell % self.columns) as i32, (cell / self.columns) as i32]
    }

    #[inline(always)]
    fn cell(&self, x: i32, y: i32) -> Option<u32> {
        ((x as u32) < self.columns && (y as u32) < self.rows)
            .then(|| y as u32 * self.columns + x as u32)
    }

    /// The exact length of a step between neighbors.
    #[inline]
    pub fn length(&self, from: u32, to: u32) -> f64 {
        let apart = from.abs_diff(to);
        let diagonal = match self.columns {
            1 | 2 => from % self.columns != to % self.columns && from / 2 != to / 2,
            columns => apart != 1 && apart != columns,
        };
        if diagonal && self.stops.is_some() { std::f64::consts::SQRT_2 } else { 1.0 }
    }

    #[inline]
    pub fn center(&self, cell: u32) -> Vec3 {
        let [x, y] = self.place(cell);
        Vec3::new(x as f32 + 0.5, -0.5 - y as f32, 0.0)
    }

    pub fn wall_changed(&mut self, cell: u32, _: &[bool]) {
        let [x, y] = self.place(cell);
        for (direction, [right, down]) in DIRECTIONS.into_iter().enumerate() {
            if let Some(neighbor) = self.cell(x + right, y + down) {
                let open = &mut self.open[neighbor as usize];
                *open ^= 1 << (direction ^ 2);
                if let Some(stops) = &mut self.stops {
                    stops.set(x + right, y + down, *open);
                }
            }
        }
    }

    pub fn walls_changed(&mut self, walls: &[bool]) {
        let (columns, rows) = (self.columns as usize, self.rows as usize);
        for (y, row) in self.open.chunks_exact_mut(columns).enumerate() {
            row.fill(0);
            for (direction, [right, down]) in DIRECTIONS.into_iter().enumerate() {
                let other = y.wrapping_add_signed(down as isize);
                if other < rows {
                    let other = &walls[other * columns..][usize::from(right > 0)..columns];
                    for (open, &wall) in row[usize::from(right < 0)..].iter_mut().zip(other) {
                        *open |= u8::from(!wall) << direction;
                    }
                }
            }
        }
        if let Some(stops) = &mut self.stops {
            stops.set_all(&self.open);
        }
    }
}

impl Graph for SquareGraph {
    #[inline(always)]
    fn steps(
        &self,
        _: Travel,
        cell: u32,
        parent: u32,
        uniform: bool,
        mut visit: impl FnMut(u32, f64),
    ) {
        // On a narrower map, the indices do not tell the heading.
        let moved = if self.columns > 2 { cell as i32 - parent as i32 } else { 0 };
        let down = i32::from(moved > 1) - i32::from(moved < -1);
        let heading = heading(moved - down * self.columns as i32, down);
        let open = usize::from(self.open[cell as usize]);
        let moves = match uniform && self.stops.is_some() {
            true => MOVES[heading][open],
            false => MOVES[ANY][open] & ONWARD[heading] & self.allowed,
        };
        for direction in directions(moves) {
            visit(cell.wrapping_add_signed(self.offsets[direction]), self.lengths[direction]);
        }
    }

    #[inline(always)]
    fn beside(&self, cell: u32, mut visit: impl FnMut(u32)) {
        for direction in directions(self.open[cell as usize] & 15) {
            visit(cell.wrapping_add_signed(self.offsets[direction]));
        }
    }

    #[inline]
    fn around(&self, cell: u32, visit: impl FnMut(u32)) {
        let [x, y] = self.place(cell);
        let near = &DIRECTIONS[..self.allowed.count_ones() as usize];
        near.iter().filter_map(|[right, down]| self.cell(x + right, y + down)).for_each(visit);
    }

    #[inline]
    fn bound(&self, goal: u32) -> impl Fn(u32) -> f64 {
        let ([goal_x, goal_y], extra) = (self.place(goal), self.lengths[4] - 1.0);
        move |cell| {
            let [x, y] = self.place(cell);
            let (across, down) = ((x - goal_x).abs(), (y - goal_y).abs());
            f64::from(across.max(down)) + extra * f64::from(across.min(down))
        }
    }

    fn gap(&self, goal: u32) -> impl Fn(u32) -> f64 {
        let goal = self.center(goal).as_dvec3();
        move |cell| self.center(cell).as_dvec3().distance_squared(goal)
    }

    #[inline]
    fn flanks(&self, from: u32, to: u32) -> Option<[u32; 2]> {
        // On a narrower map, the indices do not tell the heading.
        let moved = to as i32 - from as i32;
        let right = match self.columns {
            1 | 2 => (to % self.columns).wrapping_sub(from % self.columns),
            columns => {
                (moved - (i32::from(moved > 1) - i32::from(moved < -1)) * columns as i32) as u32
            }
        };
        let beside = from.wrapping_add(right);
        (right != 0 && beside != to).then(|| [beside, to.wrapping_sub(right)])
    }
}
