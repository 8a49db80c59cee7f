//! The mesh of a regular grid.
//!
//! A row of cells, or a line of vertices, repeats every second item. So only the first two of each
//! are asked of the tiling, and the rest are sums. Away from its top and bottom, a rectangle
//! also repeats every second row and line, which keeps a narrow one fast.

use std::ops::Range;

use glam::{Vec2, Vec3, i64vec2};

use super::RegularGrid;
use super::extent::Extent;
use crate::{Csr, Mesh, Result, memory, threads};

const ITEMS_PER_JOB: usize = 1 << 16;
/// The rows at the top and at the bottom of a rectangle that are not taken to repeat.
const END_ROWS: usize = 6;

/// The vertices of one line.
#[derive(Clone, Copy)]
struct Line {
    first_column: i32,
    last_column: i32,
    first_vertex: u32,
}

impl Line {
    fn len(self) -> usize {
        (i64::from(self.last_column) - i64::from(self.first_column) + 1).max(0) as usize
    }
}

impl RegularGrid {
    /// The grid as a mesh, with its cells in the order of their indices. A wrapped grid lies flat,
    /// and its [`adjacency`](Mesh::adjacency) crosses the rim.
    pub fn mesh(&self) -> Result<Mesh> {
        let (cells, corners) = (self.cell_count(), self.corners_per_cell());
        Mesh::check_size(self.vertex_count(), cells, cells.saturating_mul(corners))?;
        self.check_precision()?;

        let (top, lines) = self.lines()?;
        let mut positions = memory::zeroed(self.vertex_count())?;
        fill_rows(
            &mut positions,
            lines.len(),
            |line| lines[line].len(),
            |line, out| {
                self.fill_line(lines[line].first_column.into(), top + line as i64, out);
            },
        )?;
        let vertex = |column: i64, line: i64| {
            let line = lines[(line - top) as usize];
            line.first_vertex + (column - i64::from(line.first_column)) as u32
        };
        let items = match corners {
            3 => self.corners::<3>(vertex),
            4 => self.corners::<4>(vertex),
            _ => self.corners::<6>(vertex),
        };
        let mut mesh = Mesh::trusted(positions, Csr::uniform(corners as u32, items?)?);
        self.join(&mut mesh).map(|()| mesh)
    }

    fn check_precision(&self) -> Result<()> {
        let (min, max) = self.bounds();
        let farthest = min.abs().max(max.abs());
        ensure!(
            (farthest.map(f32::next_up) - farthest).cmple(self.unit.abs().as_vec2()).all(),
            "the grid reaches {:e} from the origin, where f32 cannot tell its vertices apart; \
             make it shorter or center it nearer the origin",
            farthest.max_element()
        );
        Ok(())
    }

    /// The rows, counted from the first, that are like the one two above them.
    fn repeating_rows(&self) -> Range<usize> {
        match self.extent {
            Extent::Rectangle { rows, .. } if rows as usize > 2 * END_ROWS => {
                END_ROWS..rows as usize - END_ROWS
            }
            _ => 0..0,
        }
    }

    /// The number of the top line, and the lines from there down.
    fn lines(&self) -> Result<(i64, Vec<Line>)> {
        let corners = |y| self.extent.row_ends(y).flat_map(|cell| self.tiling.corners(cell));
        let rows = self.extent.rows();
        let top = corners(rows.start).fold(i64::MAX, |top, corner| top.min(corner.y));
        let bottom = corners(rows.end - 1).fold(top, |bottom, corner| bottom.max(corner.y));
        let empty = Line { first_column: i32::MAX, last_column: i32::MIN, first_vertex: 0 };
        let mut lines = memory::filled((bottom - top + 1) as usize, empty)?;
        let repeating = self.repeating_rows();
        let [from, to] = [repeating.start, repeating.end].map(|row| rows.start + row as i64);
        (rows.start..from).chain(to..rows.end).flat_map(corners).for_each(|corner| {
            let line = &mut lines[(corner.y - top) as usize];
            line.first_column = line.first_column.min(corner.x as i32);
            line.last_column = line.last_column.max(corner.x as i32);
        });
        if !repeating.is_empty() {
            (END_ROWS..lines.len() - END_ROWS).for_each(|line| lines[line] = lines[line - 2]);
        }
        let mut vertices = 0;
        for line in &mut lines {
            line.first_vertex = vertices;
            vertices += line.len() as u32;
        }
        Ok((top, lines))
    }

    #[inline]
    fn fill_line(&self, first_column: i64, line: i64, out: &mut [Vec3]) {
        let at = |step| self.turn * self.tiling.vertex(i64vec2(first_column + step, line));
        let (mut pair, stride) = ([at(0), at(1)], at(2) - at(0));
        let (unit, origin) = (self.unit, self.origin);
        let place =
            |point: glam::DVec2| -> Vec3 { Vec2::extend((point * unit + origin).as_vec2(), 0.0) };
        let (pairs, odd) = out.as_chunks_mut::<2>();
        for out in pairs {
            *out = pair.map(place);
            pair = pair.map(|point| point + stride);
        }
        odd.fill(place(pair[0]));
    }

    fn corners<const N: usize>(&self, vertex: impl Fn(i64, i64) -> u32 + Sync) -> Result<Vec<u32>> {
        let mut items = memory::zeroed(self.cell_count() * N)?;
        let (rows, stride) = (self.extent.rows(), self.tiling.columns_per_pair());
        let row = |row: usize| self.extent.row(rows.start + row as i64);
        let len = |index| (row(index).end - row(index).start) as usize;
        let ask = |index: usize| -> [[u32; N]; 2] {
            [0, len(index).min(2) - 1].map(|step| {
                let cell = i64vec2(row(index).start + step as i64, rows.start + index as i64);
                let corners = self.tiling.corners(cell);
                std::array::from_fn(|corner| vertex(corners[corner].x, corners[corner].y))
            })
        };
        let repeating = self.repeating_rows();
        let models = (!repeating.is_empty()).then(|| [0, 1, 2].map(|next| ask(END_ROWS + next)));
        let first_pair = |index: usize| match &models {
            Some(models) if repeating.contains(&index) => {
                let (below, period) = (index - END_ROWS, models[2][0][0] - models[0][0][0]);
                advanced(models[below % 2], (below / 2) as u32 * period)
            }
            _ => ask(index),
        };
        let row_count = (rows.end - rows.start) as usize;
        fill_rows(items.as_chunks_mut::<N>().0, row_count, len, |index, out| {
            let ((pairs, odd), mut pair) = (out.as_chunks_mut::<2>(), first_pair(index));
            for out in pairs {
                *out = pair;
                pair = advanced(pair, stride);
            }
            odd.fill(pair[0]);
        })?;
        Ok(items)
    }
}

/// A pair of cells, `by` vertices further on.
#[inline]
fn advanced<const N: usize>(mut pair: [[u32; N]; 2], by: u32) -> [[u32; N]; 2] {
    pair.as_flattened_mut().iter_mut().for_each(|vertex| *vertex += by);
    pair
}

/// Fills `items`, which are `rows` rows of uneven length, sharing the rows among the threads.
fn fill_rows<T: Send>(
    mut items: &mut [T],
    rows: usize,
    len: impl Fn(usize) -> usize + Sync,
    fill: impl Fn(usize, &mut [T]) + Sync,
) -> Result<()> {
    let rows_per_job = rows.div_ceil(items.len().div_ceil(ITEMS_PER_JOB));
    let jobs = (0..rows).step_by(rows_per_job).map(|first| {
        let rows = first..rows.min(first + rows_per_job);
        let count: usize = rows.clone().map(&len).sum();
        (rows, memory::take(&mut items, count))
    });
    threads::for_each(jobs, |(rows, mut items)| {
        rows.for_each(|row| fill(row, memory::take(&mut items, len(row))));
        Ok(())
    })
}
