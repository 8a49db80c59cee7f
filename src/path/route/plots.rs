//! The open ground of a map of squares, joined into rectangles.

use crate::{NONE, Result, memory};

/// A rectangle of squares: its first column and row, and those past its last.
pub(super) type Plot = [[u32; 2]; 2];

#[derive(Debug)]
pub(super) struct Plots {
    pub all: Vec<Plot>,
    /// For each square, its plot, or [`NONE`] if it stands alone.
    pub of_cell: Vec<u32>,
}

impl Plots {
    /// Joins the squares that are `plain`. Each plot grows right and down by turns, so it is stout.
    pub fn new([columns, rows]: [u32; 2], plain: impl Fn(u32) -> bool) -> Result<Self> {
        let (mut all, mut of_cell) = (Vec::new(), memory::filled((columns * rows) as usize, NONE)?);
        for first in 0..columns * rows {
            let is_free =
                |x, y| of_cell[(y * columns + x) as usize] == NONE && plain(y * columns + x);
            let [left, top] = [first % columns, first / columns];
            if !is_free(left, top) {
                continue;
            }
            let ([mut right, mut bottom], mut grows) = ([left + 1, top + 1], [true; 2]);
            while grows != [false; 2] {
                grows[0] = grows[0] && right < columns && (top..bottom).all(|y| is_free(right, y));
                right += u32::from(grows[0]);
                grows[1] = grows[1] && bottom < rows && (left..right).all(|x| is_free(x, bottom));
                bottom += u32::from(grows[1]);
            }
            for row in (top..bottom).map(|y| (y * columns) as usize) {
                of_cell[row + left as usize..row + right as usize].fill(all.len() as u32);
            }
            memory::push(&mut all, [[left, top], [right, bottom]])?;
        }
        Ok(Self { all, of_cell })
    }
}
