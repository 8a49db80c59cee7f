//! Endless tilings, the Voronoi grid and worlds that wrap. Throughput is in cells, or else in points.

mod support;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quadrille::glam::{DVec2, dvec2};
use quadrille::grid::{
    HexGrid, HexTop, OrganicGrid, Pattern, Region, SquareGrid, Streamer, TriangleGrid, VoronoiGrid,
    VoronoiOptions,
};
use quadrille::path::{InfiniteMap, Search, Searcher, Step};
use quadrille::world::Noise;
use quadrille::{CellId, Chunk, Grid, Random};

fn grids() -> Vec<(&'static str, Grid)> {
    let wild = VoronoiOptions { wildness: 1.0, ..Default::default() };
    let grids = [
        ("square", SquareGrid::endless(1.0)),
        ("hex", HexGrid::endless(1.0, HexTop::Pointy)),
        ("triangle", TriangleGrid::endless(1.0)),
        ("cairo", Pattern::Cairo.endless(1.0)),
        ("trihex", Pattern::Trihex.endless(1.0)),
        ("rhombille", Pattern::Rhombille.endless(1.0)),
        ("snub square", Pattern::SnubSquare.endless(1.0)),
        ("voronoi", Ok(VoronoiGrid::new(1).into())),
        ("voronoi, wild", VoronoiGrid::with_options(1, wild).map(Grid::from)),
        ("voronoi, wrapped", VoronoiGrid::new(1).wrapped(20, 20)),
        ("organic", Ok(OrganicGrid::new(1).into())),
        ("organic, wrapped", OrganicGrid::new(1).wrapped(20, 20)),
    ];
    grids.into_iter().map(|(name, grid)| (name, grid.unwrap())).collect()
}

/// 20 by 20 chunks as one mesh, which is all of a wrapped world.
fn regions(c: &mut Criterion) {
    let mut group = support::group(c, "tiling region", 1);
    let region = Region::Rectangle { first: Chunk::ORIGIN, columns: 20, rows: 20 };
    for (name, grid) in grids() {
        let mesh = || grid.mesh(region, Chunk::ORIGIN).unwrap();
        group.throughput(Throughput::Elements(mesh().cell_count() as u64));
        group.bench_function(name, |b| b.iter(mesh));
    }
}

/// A camera crosses 16 chunks with a cold cache, and takes a patch for each that comes into range.
fn streaming(c: &mut Criterion) {
    let mut group = support::group(c, "tiling streaming", 1);
    for (name, grid) in grids() {
        let fly = || {
            let (grid, mut streamer) = (grid.with_cache_bytes(64_000_000), Streamer::default());
            let (width, mut cells) = (grid.chunk_width(), 0);
            for frame in 0..64 {
                let camera = dvec2(0.25, 0.05) * width * f64::from(frame);
                streamer.update(&grid, camera, 3.0 * width).unwrap();
                let patches = grid.patches(streamer.entered()).unwrap();
                cells += patches.iter().map(|patch| patch.mesh().cell_count()).sum::<usize>();
            }
            cells as u64
        };
        group.throughput(Throughput::Elements(fly()));
        group.bench_function(name, |b| b.iter(fly));
    }
}

/// Shuffled points in 6 by 6 cached chunks, where a wrapped world has its join.
fn picking(c: &mut Criterion) {
    const POINTS: usize = 20_000;
    let (mut group, mut random) = (support::group(c, "tiling picking", POINTS), Random::new(0));
    for (name, grid) in grids() {
        let mut share = || dvec2(random.unit().into(), random.unit().into());
        let points =
            Vec::from_iter((0..POINTS).map(|_| (7.0 + 6.0 * share()) * grid.chunk_width()));
        let mut cells = vec![CellId::NONE; POINTS];
        group.bench_function(name, |b| b.iter(|| grid.cells_at(&points, &mut cells).unwrap()));
    }
}

/// The same search in the middle of an endless world, and across the join of a wrapped one.
fn paths(c: &mut Criterion) {
    let (mut group, mut searcher) = (support::group(c, "tiling paths", 1), Searcher::new());
    for (name, grid) in grids().into_iter().filter(|(name, _)| name.starts_with("organic")) {
        let map = InfiniteMap::new(&grid, Step::Distance);
        let [from, to] = [7.0, 13.0].map(|x| grid.cell_at([x * grid.chunk_width(), 0.0]).unwrap());
        let mut find =
            || searcher.find_infinite(&map, from, to, Search::default()).unwrap().expanded;
        group.throughput(Throughput::Elements(find() as u64));
        group.bench_function(name, |b| b.iter(&mut find));
    }
}

fn noise(c: &mut Criterion) {
    let mut group = support::group(c, "wrapped noise", 1 << 18);
    let point = |at: u32| dvec2((at % 32 + at / 1024 * 32).into(), (at / 32 % 32).into()) / 8.0;
    let (points, mut heights) =
        (Vec::<DVec2>::from_iter((0..1 << 18).map(point)), vec![0.0; 1 << 18]);
    for (name, period) in [("plain", 0.0), ("wrapped", 512.0)] {
        let noise = Noise::new(1).wrapped([period; 2]).unwrap();
        group.bench_function(format!("window, {name}"), |b| {
            b.iter(|| noise.window([0; 2], 512, 512))
        });
        group.bench_function(format!("points, {name}"), |b| {
            b.iter(|| noise.heights_at(&points, &mut heights))
        });
    }
}

criterion_group! {
    name = benches;
    config = support::quick();
    targets = regions, streaming, picking, paths, noise
}
criterion_main!(benches);
