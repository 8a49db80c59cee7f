//! Jacobi sweeps over any cells.
//!
//! The state is each vertex's displacement, and the rest shape of each cell is given on its own. So
//! nothing depends on where a cell lies, and a vertex sums its pulls in the order of its cells.

use fearless_simd::{Level, dispatch, f32x4, f32x8, prelude::*};
use glam::{Vec3, Vec4};

use super::rules::{LAPLACIAN_STEP, Lanes, SQUARE_MOMENTUM, Shape};
use super::terms::Terms;
use crate::{Csr, Result, memory, threads};

/// Vertices or quads in one job.
const JOB: usize = 1 << 14;
/// Quads fitted at once.
const LANES: usize = 8;

/// What is to be relaxed. Only exact lanewise operations of `Vec4` are used, never its dot product.
pub struct Network<'a, R> {
    pub cells: &'a Csr,
    /// For each vertex, whether it stays.
    pub pinned: &'a [bool],
    /// The vector from one corner to another of the same cell, before relaxation.
    pub rest: R,
}

impl<R: Fn(usize, usize) -> Vec3> Network<'_, R> {
    /// How far each vertex moves toward its neighbors' mean.
    pub fn laplacian(&self, across: &[u32], sweeps: u32) -> Result<Vec<Vec4>> {
        let count = self.pinned.len();
        let mut neighbors = Terms::new(self.pinned, count as u32)?;
        // The sum of the vectors to the neighbors at rest.
        let mut slack: Vec<Vec4> = memory::zeroed(count)?;
        for range in self.cells.ranges() {
            for corner in range.clone() {
                let next = if corner + 1 < range.end { corner + 1 } else { range.start };
                let (from, to) = (self.cells.items[corner], self.cells.items[next]);
                if across[corner] as usize > corner && from != to {
                    neighbors.add(from, to)?;
                    neighbors.add(to, from)?;
                    let edge = (self.rest)(corner, next).extend(0.0);
                    slack[from as usize] += edge;
                    slack[to as usize] -= edge;
                }
            }
        }
        neighbors.finish()?;

        let (mut moved, mut next): (Vec<Vec4>, Vec<Vec4>) =
            (memory::zeroed(count + 1)?, memory::zeroed(count + 1)?);
        for _ in 0..sweeps {
            threads::for_each(next.chunks_mut(JOB).zip((0..).step_by(JOB)), |(next, first)| {
                let state = next.iter_mut().zip(&moved[first..]).zip(&slack[first..]);
                for (((next, &own), &slack), row) in state.zip(&neighbors.rows[first..]) {
                    if row.count > 0 {
                        *next = own + (neighbors.mean(row, slack, &moved) - own) * LAPLACIAN_STEP;
                    }
                }
                Ok(())
            })?;
            std::mem::swap(&mut moved, &mut next);
        }
        moved.pop();
        Ok(moved)
    }

    /// How far each vertex moves as its quads approach squares of side `side`, which is near 1.
    pub fn square(&self, side: f32, sweeps: u32) -> Result<Vec<Vec4>> {
        let (count, corners) = (self.pinned.len(), self.cells.items());
        let mut corners_at = Terms::new(self.pinned, corners.len() as u32)?;
        corners.iter().zip(0..).try_for_each(|(&vertex, corner)| corners_at.add(vertex, corner))?;
        corners_at.finish()?;
        let quads = corners.as_chunks::<4>().0;
        let rest = memory::collect((0..quads.len()).map(|quad| {
            let mut corners = [Vec4::ZERO; 4];
            for (corner, to) in corners.iter_mut().enumerate().skip(1) {
                *to = (self.rest)(4 * quad, 4 * quad + corner).extend(0.0);
            }
            shape_of(corners)
        }))?;

        let mut pulls: Vec<[Vec4; 4]> = memory::zeroed(quads.len() + 1)?;
        let (mut moved, mut speeds): (Vec<Vec4>, Vec<Vec4>) =
            (memory::zeroed(count)?, memory::zeroed(count)?);
        for _ in 0..sweeps {
            threads::for_each(
                pulls[..quads.len()].chunks_mut(JOB).zip(quads.chunks(JOB)).zip(rest.chunks(JOB)),
                |((pulls, quads), rest)| {
                    dispatch!(Level::new(), simd => fit(simd, quads, rest, &moved, side, pulls));
                    Ok(())
                },
            )?;
            let jobs =
                moved.chunks_mut(JOB).zip(speeds.chunks_mut(JOB)).zip(corners_at.rows.chunks(JOB));
            threads::for_each(jobs, |((moved, speeds), rows)| {
                for ((row, moved), speed) in rows.iter().zip(moved).zip(speeds) {
                    if row.count > 0 {
                        let pull = corners_at.mean(row, Vec4::ZERO, pulls.as_flattened());
                        *speed = *speed * SQUARE_MOMENTUM + pull;
                        *moved += *speed;
                    }
                }
                Ok(())
            })?;
        }
        Ok(moved)
    }
}

/// The members of a [`Shape`], in order.
#[inline(always)]
fn shape_of([a, b, c, d]: [Vec4; 4]) -> [Vec4; 3] {
    [c - a, d - b, (a + c) - (b + d)]
}

#[inline(always)]
fn fit<S: Simd>(
    simd: S,
    quads: &[[u32; 4]],
    rest: &[[Vec4; 3]],
    moved: &[Vec4],
    side: f32,
    pulls: &mut [[Vec4; 4]],
) {
    for ((quads, rest), pulls) in
        quads.chunks(LANES).zip(rest.chunks(LANES)).zip(pulls.chunks_mut(LANES))
    {
        let mut members = [[Vec4::ZERO; LANES]; 3];
        for (lane, (&[a, b, c, d], rest)) in quads.iter().zip(rest).enumerate() {
            let change = shape_of([
                moved[a as usize],
                moved[b as usize],
                moved[c as usize],
                moved[d as usize],
            ]);
            for member in 0..3 {
                members[member][lane] = rest[member] + change[member];
            }
        }
        let [first, second, taper] = &members;
        let shape = Shape {
            first: to_lanes(simd, first),
            second: to_lanes(simd, second),
            taper: to_lanes(simd, taper),
        };
        let corners = shape.toward_square(simd, shape.plane(simd), side, f32x8::splat(simd, 1.0));
        for (corner, pull) in corners.into_iter().enumerate() {
            let [(x0, x1), (y0, y1), (z0, z1)] =
                [pull.0[0].split(), pull.0[1].split(), pull.0[2].split()];
            let zero = f32x4::splat(simd, 0.0);
            let by_quad = [transpose([x0, y0, z0, zero]), transpose([x1, y1, z1, zero])];
            for (pulls, pull) in pulls.iter_mut().zip(by_quad.as_flattened()) {
                pulls[corner] = Vec4::from_array(pull.to_array());
            }
        }
    }
}

#[inline(always)]
fn to_lanes<S: Simd>(simd: S, vectors: &[Vec4; LANES]) -> Lanes<S, f32x8<S>, 3> {
    let mut rows = [[f32x4::splat(simd, 0.0); 4]; 2];
    for (row, vector) in rows.as_flattened_mut().iter_mut().zip(vectors) {
        *row = f32x4::load_array(simd, vector.to_array());
    }
    let (low, high) = (transpose(rows[0]), transpose(rows[1]));
    Lanes::new([low[0].combine(high[0]), low[1].combine(high[1]), low[2].combine(high[2])])
}

#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let ((ac0, ac1), (bd0, bd1)) = (a.interleave(c), b.interleave(d));
    let ((x, y), (z, w)) = (ac0.interleave(bd0), ac1.interleave(bd1));
    [x, y, z, w]
}
