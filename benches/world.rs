//! World maps, against the noise crate called directly and a plain cave loop.

mod support;

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use quadrille::glam::{DVec2, dvec2};
use quadrille::grid::OrganicGrid;
use quadrille::io::{self, Format};
use quadrille::world::{
    CaveAutomaton, Caves, Island, Noise, NoiseOptions, Palette, RandomTiles, WorldGenerator,
};
use quadrille::{Chunk, Random, threads};
use support::group;

const SIDE: u32 = 4096;

/// The noise crate with the features and octaves of our default.
fn peer(kind: NoiseType) -> FastNoiseLite {
    let mut noise = FastNoiseLite::with_seed(1);
    noise.set_noise_type(Some(kind));
    noise.set_frequency(Some(1.0 / 32.0));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(5));
    noise
}

/// Our own kind of noise, and the crate's cheapest.
const PEERS: [(&str, NoiseType); 2] =
    [("fastnoise-lite cubic", NoiseType::ValueCubic), ("fastnoise-lite value", NoiseType::Value)];

fn noise_windows(c: &mut Criterion) {
    for side in [16, 256, SIDE] {
        let (mut group, noise) =
            (group(c, &format!("noise/{side}"), (side * side) as usize), Noise::new(1));
        group.bench_function("quadrille", |b| b.iter(|| noise.generate(side, side).unwrap()));
        if side == SIDE {
            threads::set(0).unwrap();
            group.bench_function("all threads", |b| b.iter(|| noise.generate(side, side).unwrap()));
            threads::set(1).unwrap();
            let island = Some(Island::filling(side, side));
            let noise =
                Noise::with_options(1, NoiseOptions { island, ..Default::default() }).unwrap();
            group.bench_function("island", |b| b.iter(|| noise.generate(side, side).unwrap()));
        }
        for (name, kind) in PEERS {
            let noise = peer(kind);
            let at = |tile: u32| noise.get_noise_2d((tile % side).into(), (tile / side).into());
            group.bench_function(name, |b| b.iter(|| (0..side * side).map(at).collect::<Vec<_>>()));
        }
    }
}

fn noise_points(c: &mut Criterion) {
    let (mut random, noise) = (Random::new(1), Noise::new(1));
    let scattered = (0..10_000).map(|_| dvec2(random.unit().into(), random.unit().into()) * 1e4);
    // Cells about as wide as tiles.
    let mesh = OrganicGrid::new(1).region(Chunk::ORIGIN, 4).unwrap();
    let vertices = mesh.positions().iter().map(|at| at.truncate().as_dvec2() * 4.0);
    let sets: [(_, Vec<DVec2>); 2] =
        [("vertices", vertices.collect()), ("scattered", scattered.collect())];
    for (name, points) in sets {
        let mut group = group(c, &format!("noise/{name}"), points.len());
        let mut heights = vec![0.0; points.len()];
        group.bench_function("quadrille", |b| {
            b.iter(|| noise.heights_at(&points, black_box(&mut heights)))
        });
        group.bench_function("one by one", |b| {
            b.iter(|| points.iter().map(|&at| noise.height_at(at).unwrap()).sum::<f32>())
        });
        for (name, kind) in PEERS {
            let noise = peer(kind);
            group.bench_function(name, |b| {
                b.iter(|| {
                    for (height, at) in black_box(&mut heights).iter_mut().zip(&points) {
                        *height = noise.get_noise_2d(at.x, at.y);
                    }
                })
            });
        }
    }
}

/// The loop that one writes first: count the nine bytes round each tile.
fn plain_step(tiles: &[u8], next: &mut [u8], side: usize) {
    for y in 0..side {
        for x in 0..side {
            let mut rock = 0;
            for row in [y.wrapping_sub(1), y, y + 1] {
                for column in [x.wrapping_sub(1), x, x + 1] {
                    rock +=
                        if row < side && column < side { tiles[row * side + column] } else { 1 };
                }
            }
            next[y * side + x] = u8::from(rock >= 5);
        }
    }
}

/// The same over slices of rows, which the compiler vectorizes. It leaves out the border.
fn vectorized_step(tiles: &[u8], next: &mut [u8], side: usize) {
    for y in 1..side - 1 {
        let [above, level, below] =
            [y - 1, y, y + 1].map(|row| tiles[row * side..][..side].windows(3));
        let squares = above.zip(level).zip(below);
        for (next, ((a, b), c)) in next[y * side + 1..].iter_mut().zip(squares) {
            *next = u8::from(a[0] + a[1] + a[2] + b[0] + b[1] + b[2] + c[0] + c[1] + c[2] >= 5);
        }
    }
}

fn cave_steps(c: &mut Criterion) {
    for side in [100, SIDE] {
        let start =
            LazyCell::new(|| Caves { steps: 0, ..Caves::new(1) }.generate(side, side).unwrap());
        let mut group = group(c, &format!("cave step/{side}"), (side * side) as usize);
        group.bench_function("quadrille", |b| {
            let mut automaton = CaveAutomaton::new(&start).unwrap();
            b.iter(|| automaton.step().unwrap());
        });
        type Step = fn(&[u8], &mut [u8], usize);
        for (name, step) in
            [("plain bytes", plain_step as Step), ("vectorized bytes", vectorized_step)]
        {
            group.bench_function(name, |b| {
                let mut next = start.tiles().to_vec();
                b.iter(|| step(start.tiles(), black_box(&mut next), black_box(side as usize)));
            });
        }
    }
}

fn whole_maps(c: &mut Criterion) {
    let (caves, connected) = (Caves::new(1), Caves { connected: true, ..Caves::new(1) });
    let generators: [(&str, &dyn WorldGenerator); 3] =
        [("random", &RandomTiles::new(1)), ("caves", &caves), ("connected caves", &connected)];
    for side in [100, SIDE] {
        let mut group = group(c, &format!("map/{side}"), (side * side) as usize);
        for (name, generator) in generators {
            group.bench_function(name, |b| b.iter(|| generator.generate(side, side).unwrap()));
        }
    }
    let mesh = OrganicGrid::new(1).region(Chunk::ORIGIN, 10).unwrap();
    let (mut group, noise) = (group(c, "map/organic", mesh.cell_count()), Noise::new(1));
    for (name, generator) in generators.into_iter().chain([("noise", &noise as _)]) {
        group.bench_function(name, |b| b.iter(|| generator.generate_on(&mesh).unwrap()));
    }
}

fn files(c: &mut Criterion) {
    let (map, palette) =
        (LazyCell::new(|| Noise::new(1).generate(1024, 1024).unwrap()), Palette::landscape());
    let mut group = group(c, "world file/1024", 1024 * 1024);
    for (name, format, scale) in [
        ("png, scale 1", Format::Png, 1),
        ("png, scale 10", Format::Png, 10),
        ("svg", Format::Svg, 1),
        ("json", Format::Json, 1),
    ] {
        let write =
            || io::write_world(&map, format, &palette, scale, &mut std::io::sink()).unwrap();
        group.bench_function(name, |b| b.iter(write));
    }
    group.bench_function("heightmap", |b| {
        b.iter(|| io::write_heightmap(&map, &mut std::io::sink()).unwrap())
    });
}

criterion_group! {
    name = benches;
    config = support::quick();
    targets = noise_windows, noise_points, cave_steps, whole_maps, files
}
criterion_main!(benches);
