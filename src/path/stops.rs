//! Where straight runs over squares stop.
//!
//! Each direction has a bitmap of the cells where a straight run stops, laid out so that the run
//! goes through rising bits. So a jump reads 64 cells at a time, and a wall changes 32 bits.

use super::directions::MOVES;
use crate::{Result, memory};

#[derive(Debug, Clone, Copy, bytemuck::Zeroable)]
pub(super) struct Word {
    /// The cells where a path may turn or cannot go on.
    pub stops: u64,
    /// Those where it may turn.
    pub turns: u64,
}

#[derive(Debug)]
pub(super) struct Stops {
    columns: i32,
    rows: i32,
    pub lines: [Vec<Word>; 4],
}

impl Stops {
    pub fn new(columns: u32, rows: u32) -> Result<Self> {
        let line = || memory::zeroed((columns as usize * rows as usize).div_ceil(64));
        let lines = [line()?, line()?, line()?, line()?];
        Ok(Self { columns: columns as i32, rows: rows as i32, lines })
    }

    /// Where a cell lies in the bitmap of each direction.
    #[inline(always)]
    pub fn bits(&self, x: i32, y: i32) -> [i32; 4] {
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
