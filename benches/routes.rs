//! Straight routes on each kind of ground. The comparison with `polyanya` is in `peers/`.

mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use quadrille::glam::{DVec3, dvec3};
use quadrille::grid::OrganicGrid;
use quadrille::path::{InfiniteMap, Neighbors, PathMap, Searcher, Step, Town, Walkable, Walker};
use quadrille::tiles::{Block, Blocks};
use quadrille::{Chunk, Random};
use support::{Group, group};

const QUERIES: usize = 16;

/// Times routes between random points round `middle` that a unit of `radius` can join.
fn time(group: &mut Group, name: &str, over: Walkable, (middle, reach): (DVec3, f64), radius: f32) {
    let (mut random, mut searcher) = (Random::new(1), Searcher::new());
    let mut spread = || f64::from(2.0 * random.unit() - 1.0) * reach;
    let all = std::iter::repeat_with(|| [(); 2].map(|()| middle + dvec3(spread(), spread(), 0.0)));
    let mut joins = |&[from, to]: &[DVec3; 2], radius| {
        searcher.route(over, from, to, Walker::new(radius)).unwrap().is_found()
    };
    let queries: Vec<_> = all.filter(|ends| joins(ends, radius)).take(QUERIES).collect();
    for (kind, radius) in [("line", 0.0), ("radius", radius)] {
        group.bench_function(format!("{name}/{kind}"), |b| {
            b.iter(|| assert!(queries.iter().all(|ends| joins(ends, radius))));
        });
    }
}

fn routes(criterion: &mut Criterion) {
    let (group, mut random) = (&mut group(criterion, "route", QUERIES), Random::new(2));

    let mut squares = PathMap::squares(128, 128, Neighbors::Four, Step::Distance).unwrap();
    squares.set_walls(&Vec::from_iter((0..128 * 128).map(|_| random.below(10) == 0))).unwrap();
    let all = (dvec3(64.0, -64.0, 0.0), 64.0);
    time(group, "squares", (&squares).into(), all, 0.3);
    group.bench_function("squares/prepare", |b| {
        b.iter(|| (0..QUERIES).for_each(|_| squares.prepare_routes().unwrap()));
    });
    squares.prepare_routes().unwrap();
    time(group, "squares/prepared", (&squares).into(), all, 0.3);

    let grid = OrganicGrid::new(7);
    let (region, near) = (grid.region(Chunk::ORIGIN, 3).unwrap(), (DVec3::ZERO, 8.0));
    let mut map = InfiniteMap::new(&grid, Step::Distance);
    let walls = region.cell_ids().unwrap().iter().copied().filter(|_| random.below(10) == 0);
    map.set_walls(&Vec::from_iter(walls), true).unwrap();
    time(group, "organic", (&map).into(), near, 0.1);

    let mut blocks = Blocks::new(&grid, 0.25).unwrap();
    let houses = region.vertex_ids().unwrap().iter().filter(|_| random.below(5) == 0);
    blocks.set(&Vec::from_iter(houses.map(|&vertex| Block { vertex, layer: 0 })), true).unwrap();
    time(group, "town", Town::new(&blocks).into(), near, 0.05);
}

criterion_group! { name = benches; config = support::quick(); targets = routes }
criterion_main!(benches);
