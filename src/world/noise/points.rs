//! The landscape at many points. Those of a mesh lie close together, and share lattice values.
//! Scattered ones share nothing, and go through the vector lanes side by side.

use fearless_simd::{Level, dispatch};
use glam::{DVec2, IVec2};

use super::octave::cubic;
use super::{Noise, Octave, height_of};
use crate::{Result, threads};

/// Points in one job for a thread.
const JOB_POINTS: usize = 4096;
/// Points that are sampled together.
const BLOCK: usize = 256;
/// With more lattice values than this to a point, it is quicker to hash the 16 round each point.
const VALUES_PER_POINT: usize = 3;

impl Noise {
    /// Sets each of `heights` to the height at `point(index)`.
    pub(crate) fn sample_each(
        &self,
        point: impl Fn(usize) -> DVec2 + Sync,
        heights: &mut [f32],
    ) -> Result<()> {
        // Setting up a block costs more than one point does.
        if let [height] = heights {
            return self.height_at(point(0)).map(|found| *height = found);
        }
        (0..heights.len()).try_for_each(|index| self.check_reach(point(index)))?;
        threads::for_each(heights.chunks_mut(JOB_POINTS).enumerate(), |(job, heights)| {
            let mut points = [DVec2::ZERO; BLOCK];
            for (block, heights) in heights.chunks_mut(BLOCK).enumerate() {
                let (points, first) =
                    (&mut points[..heights.len()], job * JOB_POINTS + block * BLOCK);
                points.iter_mut().zip(first..).for_each(|(slot, index)| *slot = point(index));
                self.sample_block(points, heights);
            }
            Ok(())
        })
    }

    fn sample_block(&self, points: &[DVec2], heights: &mut [f32]) {
        heights.fill(0.0);
        let level = Level::new();
        for octave in &self.octaves {
            dispatch!(level, _ => add_octave(octave, points, heights));
        }
        for (height, &point) in heights.iter_mut().zip(points) {
            *height = self.shaped(height_of(*height), point);
        }
    }
}

/// Adds an octave to the sums of a block.
#[inline(always)]
fn add_octave(octave: &Octave, points: &[DVec2], sums: &mut [f32]) {
    let count = points.len().min(BLOCK);
    let (mut lines, mut fractions) = ([[0; BLOCK]; 2], [[0.0; BLOCK]; 2]);
    for index in 0..count {
        (lines[0][index], fractions[0][index]) = octave.split(0, points[index].x);
        (lines[1][index], fractions[1][index]) = octave.split(1, points[index].y);
    }
    let [xs, ys] = [&lines[0][..count], &lines[1][..count]];
    let least = IVec2::from([xs, ys].map(|lines| lines.iter().fold(i32::MAX, |a, &b| a.min(b))));
    let size =
        IVec2::from([xs, ys].map(|lines| lines.iter().fold(0, |a, &b| b.max(a)))) - least + 4;
    if size.as_i64vec2().element_product() > (VALUES_PER_POINT * count) as i64 {
        // Each point takes a vector lane. The keys come first, so that this loop has no branch.
        let mut keys = [[[0; BLOCK]; 4]; 2];
        for axis in 0..2 {
            for (keys, step) in keys[axis].iter_mut().zip(-1..) {
                for (key, line) in keys.iter_mut().zip(&lines[axis][..count]) {
                    *key = octave.key(axis, line + step);
                }
            }
        }
        for (index, sum) in sums[..count].iter_mut().enumerate() {
            let round = |[a, b, c, d]: &[[i32; BLOCK]; 4]| [a[index], b[index], c[index], d[index]];
            let fractions = [fractions[0][index], fractions[1][index]];
            *sum += octave.between_lines([round(&keys[0]), round(&keys[1])], fractions);
        }
        return;
    }

    // Column after column, so that four rows are interpolated along X at once.
    let (mut values, height) = ([0.0; VALUES_PER_POINT * BLOCK], size.y as usize);
    for (column, x) in values.chunks_exact_mut(height).take(size.x as usize).zip(least.x - 1..) {
        for (value, y) in column.iter_mut().zip(least.y - 1..) {
            *value = octave.lattice_value(x, y);
        }
    }
    let mut rows = [[0.0; 4]; BLOCK];
    for index in 0..count {
        let first = (xs[index] - least.x) as usize * height + (ys[index] - least.y) as usize;
        let column = |step: usize| &values[first + step * height..][..4];
        let (a, b, c, d) = (column(0), column(1), column(2), column(3));
        for row in 0..4 {
            rows[index][row] = cubic([a[row], b[row], c[row], d[row]], fractions[0][index]);
        }
    }
    for ((sum, &rows), &fraction) in sums.iter_mut().zip(&rows).zip(&fractions[1]) {
        *sum += octave.between_rows(rows, fraction);
    }
}
