//! The organic grid. Throughput is in cells, unless a group says otherwise.
#![allow(unsafe_code)]

mod support;

use std::cell::LazyCell;
use std::hint::black_box;
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use quadrille::ffi::*;
use quadrille::glam::{DVec3, dvec2};
use quadrille::grid::{
    Loader, OrganicGrid, OrganicOptions, Pace, Stage, Streamer, TriangleGrid, organic_hexagon,
};
use quadrille::mesh::{EngineBuffers, Pairing, Relaxation};
use quadrille::{Axes, Chunk, Random, threads};

/// Cells in a chunk of side 4, on average.
const CHUNK_CELLS: u64 = 199;

fn cells_within(radius: u32) -> u64 {
    u64::from(3 * radius * (radius + 1) + 1) * CHUNK_CELLS
}

/// A new grid and one region of it, relaxed, with ids and adjacency.
fn region_through_c(seed: u64, radius: u32) {
    let (mut grid, mut mesh, mut offsets, mut neighbors) = (null_mut(), null_mut(), null(), null());
    unsafe {
        assert_eq!(qd_organic_new(seed, null(), &mut grid), QD_OK);
        assert_eq!(qd_grid_region(grid, 0, 0, radius, 0, 0, &mut mesh), QD_OK);
        assert_eq!(qd_mesh_adjacency(mesh, &mut offsets, &mut neighbors), QD_OK);
        qd_mesh_free(mesh);
        qd_grid_free(grid);
    }
}

fn regions(c: &mut Criterion) {
    let mut group = c.benchmark_group("region");
    group.sampling_mode(SamplingMode::Flat);
    let mut seeds = Random::new(0);
    for (name, radius) in [("first chunk", 0), ("7k", 3), ("100k", 12), ("1M", 41), ("10M", 129)] {
        group.throughput(Throughput::Elements(cells_within(radius)));
        group.bench_function(name, |b| b.iter(|| region_through_c(seeds.bits(), radius)));
    }
    group.throughput(Throughput::Elements(cells_within(41)));
    group.bench_function("1M, baseline vectors", |b| {
        b.iter(|| OrganicGrid::new(seeds.bits()).with_baseline_vectors().region(Chunk::ORIGIN, 41));
    });
    // The floor: allocating and writing the 76 bytes that a cell of such a mesh takes.
    group.bench_function("1M, only writing its bytes", |b| {
        b.iter(|| quadrille::memory::filled(cells_within(41) as usize * 19, black_box(1u32)));
    });
}

/// About 400,000 cells each.
fn options(c: &mut Criterion) {
    let default = OrganicOptions::default();
    let cases = [
        ("default", default),
        ("side 2", OrganicOptions { side: 2, ..default }),
        ("side 3", OrganicOptions { side: 3, ..default }),
        ("side 8", OrganicOptions { side: 8, ..default }),
        ("side 17", OrganicOptions { side: 17, ..default }),
        ("side 32", OrganicOptions { side: 32, ..default }),
        ("random", OrganicOptions { pairing: Pairing::Random, ..default }),
        ("laplacian", OrganicOptions { relaxation: Relaxation::Laplacian, ..default }),
        ("unrelaxed", OrganicOptions { relaxation: Relaxation::None, ..default }),
        ("variety", OrganicOptions { variety: 0.3, ..default }),
    ];
    let own = |_, random: &mut Random| {
        TriangleGrid::hexagon(4, 0.5)?.mesh()?.pair(random.bits())?.ortho()
    };
    let grids = cases.map(|(name, options)| (name, OrganicGrid::with_options(3, options)));
    let mut group = c.benchmark_group("options");
    group.sampling_mode(SamplingMode::Flat);
    for (name, grid) in
        grids.into_iter().chain([("own chunks", OrganicGrid::with_chunks(3, default, own))])
    {
        let grid = grid.unwrap();
        let (side, radius) = (grid.options().side, 102 / grid.options().side);
        group.throughput(Throughput::Elements(cells_within(radius) * u64::from(side * side) / 16));
        group.bench_function(name, |b| b.iter(|| grid.region(Chunk::ORIGIN, radius).unwrap()));
    }
}

fn hexagons(c: &mut Criterion) {
    let classic = OrganicOptions {
        pairing: Pairing::Random,
        relaxation: Relaxation::Laplacian,
        ..Default::default()
    };
    let mut group = c.benchmark_group("hexagon");
    for (name, options) in [
        ("classic, side 4", classic),
        ("default, side 4", OrganicOptions::default()),
        ("classic, side 11", OrganicOptions { side: 11, ..classic }),
        ("default, side 100", OrganicOptions { side: 100, ..Default::default() }),
    ] {
        let hexagon =
            |seed| organic_hexagon(seed, &options, Chunk::ORIGIN, Stage::Relaxed).unwrap();
        let mut seeds = Random::new(0);
        group.throughput(Throughput::Elements(hexagon(0).cell_count() as u64));
        group.bench_function(name, |b| b.iter(|| hexagon(seeds.bits())));
    }
}

/// A camera with a range of five chunks walks a tenth of a chunk each frame, for 100 chunks.
fn streaming(c: &mut Criterion) {
    let walk = |seed| {
        let (grid, mut streamer) = (OrganicGrid::new(seed), Streamer::default());
        let (width, mut cells) = (grid.chunk_width(), 0);
        for frame in 0..1000 {
            let camera = dvec2(0.096, 0.028) * width * f64::from(frame);
            streamer.update(&grid, camera, 5.0 * width).unwrap();
            let patches = grid.patches(streamer.entered()).unwrap();
            cells += patches.iter().map(|patch| patch.mesh().cell_count() as u64).sum::<u64>();
        }
        cells
    };
    let mut group = c.benchmark_group("streaming");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(walk(0)));
    group.bench_function("walk", |b| b.iter(|| walk(1)));
    group.bench_function("walk, with a loader", |b| {
        b.iter(|| {
            let grid = OrganicGrid::new(1);
            let (width, mut loader) = (grid.chunk_width(), Loader::new(grid));
            for frame in 0..1000 {
                let camera = dvec2(0.096, 0.028) * width * f64::from(frame);
                loader.update(camera.extend(0.0), 5.0 * width, Pace::AtMost(48)).unwrap();
            }
        });
    });
    // What the caller's thread pays in the slowest frame but 1%, with 100,000 cells in range.
    threads::set(2).unwrap();
    group.throughput(Throughput::Elements(1));
    group.bench_function("a frame with workers, 99th percentile", |b| {
        b.iter_custom(|runs| {
            let grid = OrganicGrid::new(1);
            let (width, mut loader) = (grid.chunk_width(), Loader::new(grid));
            loader.update(DVec3::ZERO, 11.5 * width, Pace::Wait(usize::MAX)).unwrap();
            let frame = |frame: i32| {
                std::thread::sleep(Duration::from_micros(500));
                let camera = dvec2(0.048, 0.014) * width * f64::from(frame);
                let start = Instant::now();
                loader.update(camera.extend(0.0), 11.5 * width, Pace::AtMost(16)).unwrap();
                loader.entered().for_each(drop);
                start.elapsed()
            };
            let mut times: Vec<_> = (0..500).map(frame).collect();
            times.sort_unstable();
            times[494] * runs as u32
        });
    });
    threads::set(1).unwrap();
}

/// Throughput is in queries, on a warm cache.
fn by_id(c: &mut Criterion) {
    let grid = OrganicGrid::new(5);
    let mesh = grid.region(Chunk::ORIGIN, 3).unwrap();
    let (mut cells, mut vertices) =
        (mesh.cell_ids().unwrap().to_vec(), mesh.vertex_ids().unwrap().to_vec());
    Random::new(0).shuffle(&mut cells);
    Random::new(0).shuffle(&mut vertices);
    let mut group = c.benchmark_group("by id");
    group.throughput(Throughput::Elements(1000));
    group.bench_function("center", |b| {
        b.iter(|| cells[..1000].iter().map(|&id| grid.cell_center(id).unwrap().x).sum::<f64>());
    });
    group.bench_function("neighbors", |b| {
        let neighbors = || cells[..1000].iter().flat_map(|&id| grid.cell_neighbors(id).unwrap());
        b.iter(|| neighbors().fold(0, |all, id| all ^ id.index));
    });
    group.bench_function("cells round a vertex", |b| {
        let visit = |id| grid.for_each_vertex_cell(id, |cell| _ = black_box(cell)).unwrap();
        b.iter(|| vertices[..1000].iter().copied().for_each(visit));
    });
}

fn engine_buffers(c: &mut Criterion) {
    let mesh = LazyCell::new(|| OrganicGrid::new(5).region(Chunk::ORIGIN, 12).unwrap());
    let mut group = c.benchmark_group("fill");
    group.throughput(Throughput::Elements(cells_within(12)));
    group.bench_function("positions and triangles", |b| {
        let (mut positions, mut triangles) =
            (mesh.positions().to_vec(), vec![[0; 3]; mesh.triangle_count()]);
        b.iter(|| {
            let (positions, triangles) = (Some(&mut positions[..]), Some(&mut triangles[..]));
            mesh.fill(Axes::Unity, EngineBuffers { positions, triangles, ..Default::default() })
        });
    });
}

criterion_group! {
    name = benches;
    config = support::quick();
    targets = regions, options, hexagons, streaming, by_id, engine_buffers
}
criterion_main!(benches);
