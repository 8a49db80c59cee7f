//! Jacobi sweeps over any cells in a plane.
//!
//! The state is each vertex's displacement, and the rest shape of each cell is given on its own. So
//! nothing depends on where a cell lies, and a vertex sums its pulls in the order of its cells.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Level, dispatch, prelude::*};
use glam::Vec2;

use super::rules::{LAPLACIAN_STEP, Lanes, Quad, SQUARE_MOMENTUM};
use super::terms::{BLOCK, Terms};
use crate::{Csr, Result, memory, threads};

/// Vertices or quads in one job.
const JOB: usize = 1 << 13;
/// Quads that go through each stage together: several of the widest vectors.
const QUADS: usize = 64;

/// One vector for each of a batch of quads.
type Batch = [Vec2; QUADS];

/// What is to be relaxed.
pub struct Network<'a, R> {
    pub cells: &'a Csr,
    /// For each vertex, whether it stays.
    pub pinned: &'a [bool],
    /// The vector from one corner to another of the same cell, before relaxation.
    pub rest: R,
}

impl<R: Fn(usize, usize) -> Vec2 + Sync> Network<'_, R> {
    /// How far each vertex moves toward its neighbors' mean.
    pub fn laplacian(&self, across: &[u32], sweeps: u32) -> Result<Vec<Vec2>> {
        let count = self.pinned.len();
        let (mut edges, mut slack) =
            (memory::with_capacity(across.len())?, memory::zeroed::<Vec2>(count)?);
        for range in self.cells.ranges() {
            for corner in range.clone() {
                let next = if corner + 1 < range.end { corner + 1 } else { range.start };
                let (from, to) = (self.cells.items[corner], self.cells.items[next]);
                if across[corner] as usize > corner && from != to {
                    edges.push([from, to]);
                    // The sum of the vectors to the neighbors at rest.
                    let edge = (self.rest)(corner, next);
                    slack[from as usize] += edge;
                    slack[to as usize] -= edge;
                }
            }
        }
        let neighbors = Terms::new(self.pinned, count as u32, |terms| {
            edges
                .iter()
                .try_for_each(|&[from, to]| terms.add(from, to).and_then(|()| terms.add(to, from)))
        })?;
        drop(edges);

        let (mut moved, mut next): (Vec<Vec2>, Vec<Vec2>) =
            (memory::zeroed(count + 1)?, memory::zeroed(count + 1)?);
        for _ in 0..sweeps {
            threads::for_each(next[..count].chunks_mut(JOB).enumerate(), |(job, next)| {
                let mut sums = [Vec2::ZERO; BLOCK];
                for (next, first) in next.chunks_mut(BLOCK).zip((job * JOB..).step_by(BLOCK)) {
                    let means = neighbors.means(first, &slack[first..], &moved, &mut sums);
                    for ((next, &own), mean) in next.iter_mut().zip(&moved[first..]).zip(means) {
                        *next = own + (mean - own) * LAPLACIAN_STEP;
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
    pub fn square(&self, side: f32, sweeps: u32) -> Result<Vec<Vec2>> {
        let (count, quads) = (self.pinned.len(), self.cells.items().as_chunks::<4>().0);
        // A job's pulls lie corner by corner, since vertices that follow each other often have the
        // same place in their quads.
        let (batches, jobs) = (quads.len().div_ceil(QUADS), quads.len().div_ceil(JOB));
        let run = (batches * QUADS).clamp(QUADS, JOB);
        let corners_at = Terms::new(self.pinned, (4 * run * jobs) as u32, |terms| {
            quads.iter().enumerate().try_for_each(|(quad, vertices)| {
                let first = quad / JOB * 4 * JOB + quad % JOB;
                (0..4).try_for_each(|k| terms.add(vertices[k], (first + k * run) as u32))
            })
        })?;
        let mut rest: Vec<[Batch; 3]> = memory::zeroed_by_all(batches)?;
        let mut pulls: Vec<Vec2> = memory::zeroed_by_all(4 * run * jobs + 1)?;
        let (mut moved, mut speeds): (Vec<Vec2>, Vec<Vec2>) =
            (memory::zeroed_by_all(count)?, memory::zeroed_by_all(count)?);
        threads::for_each(
            rest.chunks_mut(JOB / QUADS).zip((0..).step_by(JOB)),
            |(rest, first)| {
                for quad in first..quads.len().min(first + JOB) {
                    let to = |corner: usize| (self.rest)(4 * quad, 4 * quad + corner);
                    let (b, c, d) = (to(1), to(2), to(3));
                    let [diagonal, other, taper] = &mut rest[(quad - first) / QUADS];
                    (diagonal[quad % QUADS], other[quad % QUADS], taper[quad % QUADS]) =
                        (c, d - b, c - (b + d));
                }
                Ok(())
            },
        )?;

        for _ in 0..sweeps {
            let jobs =
                pulls.chunks_mut(4 * run).zip(rest.chunks(JOB / QUADS)).zip(quads.chunks(JOB));
            threads::for_each(jobs, |((pulls, rest), quads)| {
                dispatch!(Level::new(), simd => pull(simd, quads, rest, &moved, side, pulls));
                Ok(())
            })?;
            let jobs = moved.chunks_mut(JOB).zip(speeds.chunks_mut(JOB)).enumerate();
            threads::for_each(jobs, |(job, (moved, speeds))| {
                let (blocks, mut sums) =
                    (moved.chunks_mut(BLOCK).zip(speeds.chunks_mut(BLOCK)), [Vec2::ZERO; BLOCK]);
                for ((moved, speeds), first) in blocks.zip((job * JOB..).step_by(BLOCK)) {
                    let means = corners_at.means(first, &[Vec2::ZERO; BLOCK], &pulls, &mut sums);
                    for ((moved, speed), pull) in moved.iter_mut().zip(speeds).zip(means) {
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

/// Finds the pulls of `quads` on their corners.
#[inline(always)]
fn pull<S: Simd>(
    simd: S,
    quads: &[[u32; 4]],
    rest: &[[Batch; 3]],
    moved: &[Vec2],
    side: f32,
    pulls: &mut [Vec2],
) {
    let (lanes, mut corners) = (S::f32s::LEN, [[Vec2::ZERO; QUADS]; 4]);
    let (one, nothing) = (S::f32s::splat(simd, 1.0), Lanes::new([S::f32s::splat(simd, 0.0); 2]));
    let shape = Quad { first: nothing, second: nothing, taper: nothing };
    let mut fits = [(shape.fit(simd, shape.facing(simd)), shape.facing(simd)); QUADS / 4];
    let run = pulls.len() / 4;
    for ((quads, rest), first) in quads.chunks(QUADS).zip(rest).zip((0..).step_by(QUADS)) {
        for (quad, at) in quads.iter().zip(0..QUADS) {
            for corner in 0..4 {
                corners[corner][at] = moved[quad[corner] as usize];
            }
        }
        for (fit, at) in fits.iter_mut().zip(0..quads.len().div_ceil(lanes)) {
            let (a, b) = (load(simd, &corners[0], at), load(simd, &corners[1], at));
            let (c, d) = (load(simd, &corners[2], at), load(simd, &corners[3], at));
            let shape = Quad {
                first: to_axes(load(simd, &rest[0], at) + (c - a)),
                second: to_axes(load(simd, &rest[1], at) + (d - b)),
                taper: to_axes(load(simd, &rest[2], at) + ((a + c) - (b + d))),
            };
            let facing = shape.facing(simd);
            *fit = (shape.fit(simd, facing), facing);
        }
        for (&(fit, facing), at) in fits.iter().zip(0..quads.len().div_ceil(lanes)) {
            for (corner, pull) in fit.strain(simd, side, one).pulls(facing).into_iter().enumerate()
            {
                let numbers: &mut [f32] =
                    cast_slice_mut(&mut pulls[corner * run + first + at * lanes..][..lanes]);
                let (low, high) = pull.0[0].interleave(pull.0[1]);
                low.store_slice(&mut numbers[..lanes]);
                high.store_slice(&mut numbers[lanes..]);
            }
        }
    }
}

/// The `at`th run of as many vectors as there are lanes, still with X and Y in turn.
#[inline(always)]
fn load<S: Simd>(simd: S, batch: &Batch, at: usize) -> Lanes<S, S::f32s, 2> {
    let numbers: &[f32] = cast_slice(&batch[at * S::f32s::LEN..][..S::f32s::LEN]);
    let (low, high) = numbers.split_at(S::f32s::LEN);
    Lanes::new([S::f32s::from_slice(simd, low), S::f32s::from_slice(simd, high)])
}

#[inline(always)]
fn to_axes<S: Simd>(loaded: Lanes<S, S::f32s, 2>) -> Lanes<S, S::f32s, 2> {
    let (x, y) = loaded.0[0].deinterleave(loaded.0[1]);
    Lanes::new([x, y])
}
