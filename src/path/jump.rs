//! Jump-point search: on squares of one cost, only the cells where a path may turn are queued.
//!
//! Each direction has a bitmap of the cells where a straight run stops, laid out so that the run
//! goes through rising bits. So a jump reads 64 cells at a time, and a wall changes 32 bits.

use super::lattice::{DIAGONAL, DIRECTIONS, Lattice, MOVES, directions, heading};
use crate::{Result, memory};

/// A diagonal run is queued after this many steps, or a short path over a wide plain would scan
/// all of it.
const LONGEST_DIAGONAL: u32 = 24;

#[derive(Debug, Clone, Copy, bytemuck::Zeroable)]
struct Word {
    /// The cells where a path may turn or cannot go on.
    stops: u64,
    /// Those where it may turn.
    turns: u64,
}

#[derive(Debug)]
pub(super) struct Stops {
    columns: i32,
    rows: i32,
    lines: [Vec<Word>; 4],
}

impl Stops {
    pub fn new(columns: u32, rows: u32) -> Result<Self> {
        let line = || memory::zeroed((columns as usize * rows as usize).div_ceil(64));
        let lines = [line()?, line()?, line()?, line()?];
        Ok(Self { columns: columns as i32, rows: rows as i32, lines })
    }

    /// Where a cell lies in the bitmap of each direction.
    #[inline(always)]
    fn bits(&self, x: i32, y: i32) -> [i32; 4] {
        let (along, down) = (y * self.columns + x, x * self.rows + y);
        let last = self.columns * self.rows - 1;
        [along, down, last - along, last - down]
    }

    /// Records a cell with these `open` neighbors.
    #[inline]
    pub fn set(&mut self, x: i32, y: i32, open: u8) {
        for (direction, bit) in self.bits(x, y).into_iter().enumerate() {
            let (moves, ahead) = (MOVES[direction][usize::from(open)], 1 << direction);
            let (word, shift) = (&mut self.lines[direction][bit as usize / 64], bit % 64);
            word.stops = word.stops & !(1 << shift) | u64::from(moves != ahead) << shift;
            word.turns = word.turns & !(1 << shift) | u64::from(moves & !ahead != 0) << shift;
        }
    }

    pub fn set_all(&mut self, open: &[u8]) {
        self.lines.iter_mut().for_each(|line| bytemuck::fill_zeroes(line));
        for (row, y) in open.chunks_exact(self.columns as usize).zip(0..) {
            for (&open, x) in row.iter().zip(0..).filter(|&(&open, _)| open != u8::MAX) {
                self.set(x, y, open);
            }
        }
    }
}

/// The jumps of a search for one goal.
pub(super) struct Jumps<'a> {
    lattice: &'a Lattice,
    stops: &'a Stops,
    goal: u32,
    goal_bits: [i32; 4],
}

impl<'a> Jumps<'a> {
    pub fn new(lattice: &'a Lattice, goal: u32) -> Option<Self> {
        let (stops, [x, y]) = (lattice.stops.as_ref()?, lattice.place(goal));
        Some(Self { lattice, stops, goal, goal_bits: stops.bits(x, y) })
    }

    /// The steps from `bit` to the goal or the next turn, unless the run ends at a wall. The first
    /// step must be open.
    #[inline(always)]
    fn run(&self, direction: usize, bit: i32) -> Option<i32> {
        let (line, first) = (&self.stops.lines[direction], bit as usize + 1);
        let mut index = first / 64;
        let mut stops = line[index].stops & u64::MAX << (first % 64);
        while stops == 0 {
            index += 1;
            stops = line[index].stops;
        }
        let steps = (index * 64) as i32 + stops.trailing_zeros() as i32 - bit;
        let to_goal = self.goal_bits[direction] - bit;
        if ((to_goal - 1) as u32) < steps as u32 {
            return Some(to_goal);
        }
        (line[index].turns >> stops.trailing_zeros() & 1 != 0).then_some(steps)
    }

    /// Calls `visit(next, length)` for each jump: some diagonal steps, then some straight ones.
    #[inline(always)]
    pub fn from(&self, cell: u32, parent: u32, mut visit: impl FnMut(u32, f64)) {
        let Lattice { open, offsets, .. } = self.lattice;
        let ([x, y], [from_x, from_y]) = (self.lattice.place(cell), self.lattice.place(parent));
        let (right, down) = (x - from_x, y - from_y);
        let heading = heading(
            right.signum() * i32::from(right.abs() >= down.abs()),
            down.signum() * i32::from(down.abs() >= right.abs()),
        );
        let (moves, bits) =
            (MOVES[heading][usize::from(open[cell as usize])], self.stops.bits(x, y));
        for side in directions(moves & 15).map(|side| side % 4) {
            if let Some(steps) = self.run(side, bits[side]) {
                visit(cell.wrapping_add_signed(steps * offsets[side]), steps.into());
            }
        }
        for first in directions(moves >> 4).map(|first| first % 4) {
            let (diagonal, second) = (4 + first, (first + 1) % 4);
            let [right, down] = DIRECTIONS[diagonal];
            let moved = self.stops.bits(x + right, y + down);
            let (mut at, mut length) = (cell, 0.0);
            for taken in 1.. {
                (at, length) = (at.wrapping_add_signed(offsets[diagonal]), length + DIAGONAL);
                if at == self.goal || taken == LONGEST_DIAGONAL as i32 {
                    visit(at, length);
                    break;
                }
                let moves = MOVES[diagonal][usize::from(open[at as usize])];
                for side in [first, second] {
                    if moves >> side & 1 != 0
                        && let Some(steps) =
                            self.run(side, bits[side] + taken * (moved[side] - bits[side]))
                    {
                        let next = at.wrapping_add_signed(steps * offsets[side]);
                        visit(next, length + f64::from(steps));
                    }
                }
                if moves >> diagonal & 1 == 0 {
                    break;
                }
            }
        }
    }
}

/// The cells of a jump from `parent` to `cell`, backward, without `parent`.
pub(super) fn walk_back(lattice: &Lattice, cell: u32, parent: u32) -> impl Iterator<Item = u32> {
    let ([x, y], [from_x, from_y]) = (lattice.place(cell), lattice.place(parent));
    let (right, down, columns) = (x - from_x, y - from_y, lattice.columns as i32);
    (1..right.abs().max(down.abs()) + 1).rev().map(move |steps| {
        parent.wrapping_add_signed(down.clamp(-steps, steps) * columns + right.clamp(-steps, steps))
    })
}
