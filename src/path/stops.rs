//! Where straight runs over squares stop.
//!
//! Each direction has a bitmap, laid out so that a run goes through rising bits. A cell has two bits
//! there: the lower is set if a path may turn at it, and the upper if the run cannot go on. So the
//! lowest bit that is set tells both how long a run is and how it ends, and a wall changes only the
//! bits of its neighbors.

use super::directions::MOVES;
use crate::{Result, memory};

#[derive(Debug)]
pub(super) struct Stops {
    columns: i32,
    rows: i32,
    /// The four bitmaps in a row, and spare bytes for the last read.
    bytes: Vec<u8>,
    /// How many of their lower bits are set.
    turns: usize,
}

impl Stops {
    pub fn new(columns: u32, rows: u32) -> Result<Self> {
        let bytes = memory::zeroed(columns as usize * rows as usize + 16)?;
        Ok(Self { columns: columns as i32, rows: rows as i32, bytes, turns: 0 })
    }

    /// Whether a run meets a turn within about 16 cells on average, on a map of at least 128 by 128.
    /// On a smaller one a search is too short to fill its waves.
    pub fn are_scattered(&self) -> bool {
        4 * self.turns > self.bytes.len() && self.bytes.len() > 128 * 128
    }

    /// Where a cell lies in the bitmap of each direction, counted in cells.
    #[inline(always)]
    pub fn places(&self, x: i32, y: i32) -> [i32; 4] {
        let (along, down, all) =
            (y * self.columns + x, x * self.rows + y, self.columns * self.rows);
        [along, all + down, 3 * all - 1 - along, 4 * all - 1 - down]
    }

    #[inline(always)]
    fn read(&self, byte: usize) -> u64 {
        // Past the end, a run cannot go on.
        let bytes = self.bytes.get(byte..byte + 8).and_then(<[u8]>::first_chunk);
        bytes.map_or(1 << 63, |&bytes| u64::from_le_bytes(bytes))
    }

    /// The steps from a place to the next stop, and whether a path may turn there.
    #[inline(always)]
    pub fn run(&self, place: i32) -> (i32, bool) {
        let first = (place + 1) as u32;
        let mut byte = first as usize / 4;
        let mut word = self.read(byte) & u64::MAX << (first % 4 * 2);
        while word == 0 {
            byte += 8;
            word = self.read(byte);
        }
        let bit = word.trailing_zeros();
        ((4 * byte as u32 + bit / 2) as i32 - place, bit.is_multiple_of(2))
    }

    /// Records a cell with these `open` neighbors.
    #[inline]
    pub fn set(&mut self, x: i32, y: i32, open: u8) {
        for (direction, place) in self.places(x, y).into_iter().enumerate() {
            let (moves, ahead) = (MOVES[direction][usize::from(open)], 1 << direction);
            let bits = u8::from(moves & !ahead != 0) | u8::from(moves & ahead == 0) << 1;
            let (byte, shift) = (&mut self.bytes[place as usize / 4], place % 4 * 2);
            self.turns = self.turns + usize::from(bits & 1) - usize::from(*byte >> shift & 1);
            *byte = *byte & !(3 << shift) | bits << shift;
        }
    }

    pub fn set_all(&mut self, open: &[u8]) {
        self.bytes.fill(0);
        self.turns = 0;
        for (row, y) in open.chunks_exact(self.columns as usize).zip(0..) {
            for (&open, x) in row.iter().zip(0..).filter(|&(&open, _)| open != u8::MAX) {
                self.set(x, y, open);
            }
        }
    }
}
