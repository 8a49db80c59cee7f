//! The jobs that threads share, each on one thread and on all.

mod support;

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use quadrille::grid::{OrganicGrid, OrganicOptions, TriangleGrid};
use quadrille::mesh::{Relax, weld_points};
use quadrille::tiles::{Blocks, TileSet};
use quadrille::{Chunk, Mesh, Random, threads};

/// Times `job` on what `prepare` gives, which is not timed. It makes `elements` things.
fn on_one_and_all<I, O>(
    c: &mut Criterion,
    (name, elements): (&str, usize),
    prepare: impl Fn() -> I,
    job: impl Fn(&mut I) -> quadrille::Result<O>,
) {
    let mut group = support::group(c, name, elements);
    for (name, count) in [("one", 1), ("all", 0)] {
        threads::set(count).unwrap();
        group.bench_function(name, |b| {
            let job = |input: &mut I| drop(black_box(job(input).unwrap()));
            b.iter_batched_ref(&prepare, job, BatchSize::PerIteration);
        });
    }
}

fn triangles(side: u32) -> quadrille::Result<Mesh> {
    TriangleGrid::hexagon(side, 0.5)?.mesh()
}

fn grids(c: &mut Criterion) {
    for (job, radius) in [(("region 25k", 25_598), 6), (("region 1M", 1_039_548), 41)] {
        on_one_and_all(c, job, || OrganicGrid::new(5), |grid| grid.region(Chunk::ORIGIN, radius));
    }
    let chunk = |_, random: &mut Random| triangles(4)?.pair(random.bits())?.ortho();
    let own = || OrganicGrid::with_chunks(3, OrganicOptions::default(), chunk).unwrap();
    on_one_and_all(c, ("own chunks", 392_428), own, |grid| grid.region(Chunk::ORIGIN, 25));
}

fn steps(c: &mut Criterion) {
    let paired = LazyCell::new(|| triangles(284).unwrap().pair(1).unwrap());
    let quads = || paired.ortho().unwrap();
    on_one_and_all(c, ("relax", 1_016_234), quads, |mesh| mesh.relax(Relax::default()));
    on_one_and_all(c, ("pair", 998_784), || triangles(408).unwrap(), |mesh| mesh.pair(1));
    let corners = LazyCell::new(|| {
        let mesh = triangles(333).unwrap();
        Vec::from_iter(mesh.corners().iter().map(|&vertex| mesh.positions()[vertex as usize]))
    });
    for (name, tolerance) in [("weld exactly", 0.0), ("weld with a tolerance", 1e-3)] {
        on_one_and_all(c, (name, 1_996_002), || &*corners, |points| weld_points(points, tolerance));
    }
}

fn town(c: &mut Criterion) {
    let (mut town, tiles) =
        (Blocks::new(OrganicGrid::new(5), 0.22).unwrap(), TileSet::built_in().unwrap());
    town.grow_town(5, 8, Chunk::ORIGIN, 3).unwrap();
    town.furnish_town(5, Chunk::ORIGIN, 3).unwrap();
    let mesh = |(): &mut ()| town.mesh(&tiles, Chunk::ORIGIN);
    on_one_and_all(c, ("mesh a town", mesh(&mut ()).unwrap().vertex_count()), || (), mesh);
}

criterion_group! {
    name = benches;
    config = support::quick();
    targets = grids, steps, town
}
criterion_main!(benches);
