//! Changing, picking and meshing blocks. A hundredth of a 60 Hz frame is 167 microseconds.

mod support;

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quadrille::glam::dvec3;
use quadrille::grid::{OrganicGrid, SquareGrid};
use quadrille::query::Ray;
use quadrille::tiles::{Block, Blocks, TileSet};
use quadrille::{Chunk, Random};

/// A grown and furnished town, and some of its blocks at random.
fn town(radius: u32) -> (Blocks, Vec<Block>) {
    let mut town = Blocks::new(OrganicGrid::new(5), 0.22).unwrap();
    town.grow_town(5, 8, Chunk::ORIGIN, radius).unwrap();
    town.furnish_town(5, Chunk::ORIGIN, radius).unwrap();
    let mut blocks = town.filled().unwrap();
    Random::new(1).shuffle(&mut blocks);
    (town, blocks)
}

fn towns(c: &mut Criterion) {
    let tiles = TileSet::built_in().unwrap();
    for radius in [1, 4, 11] {
        let mut built = None;
        let mut group = c.benchmark_group(format!("town/radius_{radius}"));
        // A block is cleared and built again, and its cells are solved and meshed after each change.
        group.throughput(Throughput::Elements(2)).bench_function("change_and_mesh_twice", |b| {
            let (town, blocks) = built.get_or_insert_with(|| town(radius));
            let mut blocks = blocks.iter().cycle();
            b.iter(|| {
                let block = *blocks.next().unwrap();
                for kind in [None, town.kind_of(block)] {
                    let redraw = town.build(&[block], kind).unwrap();
                    black_box(town.mesh_cells(&tiles, &redraw, Chunk::ORIGIN).unwrap());
                }
            })
        });
        group.throughput(Throughput::Elements(1)).bench_function("raycast", |b| {
            let (town, blocks) = built.get_or_insert_with(|| town(radius));
            let aim = |block: &Block| {
                let (at, toward) =
                    (town.ground().vertex_position(block.vertex), dvec3(-3.0, 6.0, -5.0));
                Ray::new(at.unwrap().extend(0.0) - toward, toward)
            };
            let mut rays =
                blocks.iter().take(1000).map(aim).collect::<Vec<_>>().into_iter().cycle();
            b.iter(|| town.raycast(rays.next().unwrap()).unwrap())
        });
        group.bench_function("placed_chunk", |b| {
            let (town, _) = built.get_or_insert_with(|| town(radius));
            b.iter(|| town.placed_chunk(&tiles, Chunk::ORIGIN, Chunk::ORIGIN).unwrap())
        });
        group.bench_function("mesh_chunk", |b| {
            let (town, _) = built.get_or_insert_with(|| town(radius));
            b.iter(|| town.mesh_chunk(&tiles, Chunk::ORIGIN, Chunk::ORIGIN).unwrap())
        });
    }
}

fn whole(c: &mut Criterion) {
    let (tiles, built) =
        (LazyCell::new(|| TileSet::built_in().unwrap()), LazyCell::new(|| town(3).0));
    let mut group = c.benchmark_group("whole");
    group.throughput(Throughput::Elements(1));
    group.bench_function("built_in_tiles", |b| b.iter(|| TileSet::built_in().unwrap()));
    // The worst click: it closes a yard of 24 slots, or opens it.
    group.bench_function("largest_yard_twice", |b| {
        let mut town = Blocks::new(SquareGrid::endless(1.0).unwrap(), 1.0).unwrap();
        let ground = town.ground().clone();
        let block = |x: i32, y: i32, layer| Block {
            vertex: ground.vertex_at([f64::from(x), f64::from(y)]).unwrap(),
            layer,
        };
        for (x, y) in (0..8).flat_map(|x| (0..6).map(move |y| (x, y))) {
            let layers = if x % 7 == 0 || y % 5 == 0 { 4 } else { 1 };
            town.set(&Vec::from_iter((0..layers).map(|layer| block(x, y, layer))), true).unwrap();
        }
        let (door, tiles) = (block(3, 0, 1), &*tiles);
        b.iter(|| {
            for filled in [false, true] {
                let redraw = town.set(&[door], filled).unwrap();
                black_box(town.mesh_cells(tiles, &redraw, Chunk::ORIGIN).unwrap());
            }
        })
    });
    group.bench_function("grow_radius_3", |b| b.iter(|| town(3)));
    group.bench_function("mesh_radius_3", |b| {
        let (town, tiles) = (&*built, &*tiles);
        b.iter(|| town.mesh(tiles, Chunk::ORIGIN).unwrap())
    });
}

criterion_group!(name = benches; config = support::quick(); targets = towns, whole);
criterion_main!(benches);
