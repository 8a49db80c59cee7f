//! What the benchmarks in C and C# are held against: the same calls from Rust, on one thread.
//! `bindings/c/bench/run` sets the two side by side.
//!
//! Each line has a case, its least time in nanoseconds for each item, and a sum of its answers.

use std::hint::black_box;
use std::time::Instant;

use quadrille::glam::DVec2;
use quadrille::grid::OrganicGrid;
use quadrille::path::{Batch, Neighbors, PathMap, Search, Searcher, Step};
use quadrille::placement::{Candidate, Placement, Rules, Verdict};
use quadrille::world::Noise;
use quadrille::{CellId, Chunk, Result};

const COUNT: usize = 4096;
const ROUNDS: usize = 100;

/// Times `work`, which writes `answers`, and then sums those with `value`.
fn measure<T>(
    name: &str,
    answers: &mut [T],
    value: impl Fn(&T) -> u32,
    mut work: impl FnMut(&mut [T]) -> Result<()>,
) -> Result<()> {
    let mut least = f64::INFINITY;
    for _ in 0..ROUNDS {
        let started = Instant::now();
        work(black_box(answers))?;
        least = least.min(started.elapsed().as_secs_f64());
    }
    let sum = answers.iter().map(value).fold(0, u32::wrapping_add);
    println!("{name} {:.1} {sum}", least * 1e9 / answers.len() as f64);
    Ok(())
}

/// Makes one call for each answer.
fn singly<T>(mut call: impl FnMut(usize) -> Result<T>) -> impl FnMut(&mut [T]) -> Result<()> {
    move |answers| {
        (0..answers.len()).try_for_each(|item| call(item).map(|answer| answers[item] = answer))
    }
}

fn main() -> Result<()> {
    quadrille::threads::set(1)?;
    let scatter = |item: usize, step: usize| (item * step % 4093) as f64 / 128.0 - 16.0;
    let points: Vec<_> =
        (0..COUNT).map(|item| DVec2::new(scatter(item, 7919), scatter(item, 104_729))).collect();
    let same = |number: &u32| *number;

    let grid = OrganicGrid::new(7);
    let region = |_| Ok(grid.region(Chunk::ORIGIN, 2)?.cell_count() as u32);
    measure("region/batch", &mut [0], same, singly(region))?;

    let (ids, index) = (&mut [CellId::NONE; COUNT], |id: &CellId| id.index);
    measure("organic_cells/batch", ids, index, |ids| grid.cells_at(&points, ids))?;
    measure("organic_cells/single", ids, index, singly(|item| grid.cell_at(points[item])))?;

    let (mesh, numbers) = (grid.region(Chunk::ORIGIN, 8)?, &mut [0; COUNT]);
    let short: Vec<_> = points.iter().map(|point| point.as_vec2()).collect();
    measure("mesh_cells/batch", numbers, same, |cells| mesh.cells_at(&short, cells))?;
    let cell = |item: usize| Ok(mesh.cell_at(short[item])?.unwrap_or(quadrille::NONE));
    measure("mesh_cells/single", numbers, same, singly(cell))?;

    let (noise, heights) = (Noise::new(7), &mut [0.0; COUNT]);
    let bits = |height: &f32| height.to_bits();
    measure("noise/batch", heights, bits, |heights| noise.heights_at(&points, heights))?;
    measure("noise/single", heights, bits, singly(|item| noise.height_at(points[item])))?;

    let (mut field, verdicts) = (Placement::new(Rules::new(1.0))?, &mut [Verdict::Legal; COUNT]);
    points[..300].iter().try_for_each(|&point| field.add_tower(point).map(drop))?;
    let legal = |verdict: &Verdict| u32::from(verdict.is_legal());
    measure("placement/batch", verdicts, legal, |verdicts| {
        field.check_many(Candidate::default(), &points, verdicts)
    })?;
    measure("placement/single", verdicts, legal, singly(|item| field.check(points[item])))?;

    let map = PathMap::squares(64, 64, Neighbors::Eight, Step::Distance)?;
    let queries: Vec<_> = (0..COUNT as u32).map(|cell| [cell, cell ^ 0x83]).collect();
    let (mut batch, mut searcher) = (Batch::new(), Searcher::new());
    measure("paths/batch", numbers, same, |lengths| {
        batch.find(&map, &queries, Search::default())?;
        lengths.iter_mut().zip(batch.paths()).for_each(|(n, path)| *n = path.cells.len() as u32);
        Ok(())
    })?;
    let find = |item: usize| {
        let [from, to] = queries[item];
        Ok(searcher.find(&map, from, to, Search::default())?.cells.len() as u32)
    };
    measure("paths/single", numbers, same, singly(find))
}
