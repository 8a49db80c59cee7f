//! Terrain, layers and saves.

mod support;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use quadrille::glam::{DVec2, dvec2};
use quadrille::grid::{OrganicGrid, Region, Streamer};
use quadrille::layer::Layer;
use quadrille::path::InfiniteMap;
use quadrille::query::Ray;
use quadrille::terrain::{Brush, Terrain};
use quadrille::world::NoiseOptions;
use quadrille::{CellId, Chunk, GameWorld, Grid, Random};
use support::group;

/// Five octaves.
fn hills() -> Terrain {
    Terrain::noise(5, NoiseOptions { feature_size: 8.0, ..Default::default() }, 4.0).unwrap()
}

fn grids() -> [(&'static str, Grid); 2] {
    let flat = Grid::from(OrganicGrid::new(5));
    [("hills", flat.with_terrain(hills()).unwrap()), ("flat", flat)]
}

fn spot(random: &mut Random, reach: f64) -> DVec2 {
    (dvec2(random.unit().into(), random.unit().into()) * 2.0 - 1.0) * reach
}

/// Flies a camera `steps` units, and gives `visit` the chunks that enter. It returns their cells.
fn fly(grid: &Grid, steps: u32, visit: impl Fn(&[Chunk])) -> usize {
    let mut streamer = Streamer::default();
    let step = |step| {
        streamer.update(grid, dvec2(0.96, 0.28) * f64::from(step), 30.0).unwrap();
        let patches = grid.patches(streamer.entered()).unwrap();
        visit(streamer.entered());
        patches.iter().map(|patch| patch.mesh().cell_count()).sum::<usize>()
    };
    (0..steps).map(step).sum()
}

fn streaming(c: &mut Criterion) {
    let mut group = group(c, "hills/stream", fly(&grids()[1].1, 300, |_| ()));
    for (name, grid) in grids() {
        group.bench_function(name, |b| {
            b.iter(|| fly(&grid.with_cache_bytes(64_000_000), 300, |_| ()))
        });
    }
}

/// It also checks that heights and costs stay inside the cache's budget.
fn long_walk(c: &mut Criterion) {
    const BUDGET: usize = 64_000_000;
    group(c, "hills/walk", 100_000).bench_function("100000_chunks_with_costs", |b| {
        b.iter_custom(|count| {
            let (started, grid) =
                (std::time::Instant::now(), grids()[0].1.with_cache_bytes(BUDGET));
            let (map, seen) =
                (InfiniteMap::new(&grid, Default::default()), std::cell::Cell::new(0));
            fly(&grid, 16_300, |chunks| {
                chunks
                    .iter()
                    .for_each(|&chunk| _ = black_box(map.cost(CellId { chunk, index: 0 })));
                seen.set(seen.get() + chunks.len());
                assert!(grid.cached_bytes() <= BUDGET);
            });
            assert!(seen.get() >= 100_000, "{}", seen.get());
            started.elapsed() * count as u32
        })
    });
}

fn rays(c: &mut Criterion) {
    let mut random = Random::new(1);
    for (view, rise) in [("steep", 1.0), ("shallow", 0.15)] {
        let ray = |_| {
            Ray::new(
                spot(&mut random, 8.0).extend(3.0),
                spot(&mut random, 1.0).normalize().extend(-rise),
            )
        };
        let rays = Vec::from_iter((0..1000).map(ray));
        let mut group = group(c, &format!("hills/ray/{view}"), rays.len());
        for (name, grid) in grids() {
            group.bench_function(name, |b| {
                b.iter(|| rays.iter().filter_map(|&ray| grid.raycast(ray).unwrap()).count())
            });
        }
    }
}

fn edits(c: &mut Criterion) {
    let (mut world, mut random) =
        (GameWorld::new(OrganicGrid::new(5), Some(hills()), 0.22).unwrap(), Random::new(2));
    group(c, "hills/sculpt", 1).bench_function("radius_1_and_redraw", |b| {
        b.iter(|| {
            let redraw = world.sculpt(spot(&mut random, 8.0), 1.0, Brush::Raise(0.001)).unwrap();
            world.grid().patches(&redraw).unwrap()
        })
    });
    let region =
        world.grid().mesh(Region::Around { center: Chunk::ORIGIN, radius: 6 }, Chunk::ORIGIN);
    let mut cells = region.unwrap().cell_ids().unwrap().to_vec();
    random.shuffle(&mut cells);
    let (mut layer, mut values) =
        (Layer::<CellId, u32>::constant(world.grid(), 0).unwrap(), vec![1; cells.len()]);
    let mut group = group(c, "layer", cells.len());
    group.bench_function("set_shuffled", |b| {
        b.iter(|| {
            values.fill(random.bits() as u32);
            layer.set_all(&cells, &values).unwrap()
        })
    });
    group
        .bench_function("get_shuffled", |b| b.iter(|| layer.get_all(&cells, &mut values).unwrap()));
}

/// Grown towns side by side, until they have a million blocks.
fn saves(c: &mut Criterion) {
    let made = std::cell::LazyCell::new(|| {
        let mut world = GameWorld::new(OrganicGrid::new(5), None, 0.22).unwrap();
        for town in (0..10_000).step_by(24) {
            world.blocks_mut().grow_town(town as u64, 8, Chunk::new(town, 0), 11).unwrap();
            if world.blocks().filled().unwrap().len() >= 1_000_000 {
                break;
            }
        }
        let (bytes, blocks) = (world.save().unwrap(), world.blocks().filled().unwrap().len());
        println!("{blocks} blocks in {} bytes", bytes.len());
        (world, bytes)
    });
    let mut group = group(c, "million_blocks", 1_000_000);
    group.bench_function("save", |b| b.iter(|| made.0.save().unwrap()));
    group.bench_function("load", |b| b.iter(|| GameWorld::load(&made.1).unwrap()));
}

criterion_group! {
    name = benches;
    config = support::quick();
    targets = streaming, rays, edits, saves, long_walk
}
criterion_main!(benches);
