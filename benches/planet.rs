//! The planet beside the plane. Throughput is in cells, unless a group says otherwise.

mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use quadrille::glam::{DVec3, dvec3};
use quadrille::grid::{OrganicGrid, Planet, Region, Streamer};
use quadrille::query::Ray;
use quadrille::terrain::Terrain;
use quadrille::{Chunk, Grid, Random};

/// The frequency of the Earth at a cell to the meter.
const EARTH: u32 = 510_000;

/// Makes a grid with an empty cache.
type Make = fn() -> Grid;

/// Each grid, and a chunk of it to start from.
const GRIDS: [(&str, Make, Chunk); 4] = [
    ("plane", || OrganicGrid::new(1).into(), Chunk::ORIGIN),
    ("frequency 60", || Planet::new(1, 60).unwrap().into(), Chunk::new(30, 60)),
    ("Earth", || Planet::new(1, EARTH).unwrap().into(), Chunk::new(1000, 300_000)),
    ("Earth, at a pole", || Planet::new(1, EARTH).unwrap().into(), Chunk::new(-1, 0)),
];

/// About a million cells, with ids and adjacency.
fn regions(c: &mut Criterion) {
    for (name, make, center) in GRIDS {
        let region = || make().mesh(Region::Around { center, radius: 41 }, center).unwrap();
        support::group(c, "region", region().cell_count()).bench_function(name, |b| b.iter(region));
    }
    let whole = || Planet::new(1, 22).unwrap().whole_mesh().unwrap();
    support::group(c, "region", whole().cell_count()).bench_function("whole", |b| b.iter(whole));
}

/// The absolute point that lies `way` east and north of a chunk.
fn beside(grid: &Grid, chunk: Chunk, way: DVec3) -> DVec3 {
    let (center, up) = (grid.chunk_point(chunk), grid.up_at(grid.chunk_point(chunk)));
    let east = DVec3::Z.cross(up).normalize_or(DVec3::X);
    center + east * way.x + up.cross(east) * way.y + up * way.z
}

/// A camera with a range of five chunks walks a tenth of a chunk each frame, for 100 chunks.
fn streaming(c: &mut Criterion) {
    let width = OrganicGrid::new(0).chunk_width();
    for (name, make, start) in GRIDS {
        let walk = || {
            let (grid, mut streamer, mut cells) = (make(), Streamer::default(), 0);
            let (mut camera, mut step) = (grid.chunk_point(start), DVec3::ZERO);
            step += beside(&grid, start, dvec3(0.096, 0.028, 0.0) * width) - camera;
            for _ in 0..1000 {
                // It keeps to the ground.
                let (up, height) = (grid.up_at(camera + step), grid.altitude_at(camera + step));
                (camera, step) = (camera + step - up * height, step.reject_from_normalized(up));
                streamer.update_over(&grid, camera, 5.0 * width).unwrap();
                let patches = grid.patches(streamer.entered()).unwrap();
                cells += patches.iter().map(|patch| patch.mesh().cell_count()).sum::<usize>();
            }
            cells
        };
        support::group(c, "streaming", walk()).bench_function(name, |b| b.iter(walk));
    }
}

/// Throughput is in queries, among about 40 warm chunks.
fn picking(c: &mut Criterion) {
    for (name, make, center) in &GRIDS[..3] {
        let (grid, mut random) = (make(), Random::new(0));
        let mut near = || f64::from(random.unit()) * 20.0 - 10.0;
        let points = [(); 1000].map(|()| beside(&grid, *center, dvec3(near(), near(), 2.0)));
        let ray = |&point: &DVec3| Ray::new(point, DVec3::splat(0.3) - grid.up_at(point));
        let cells = || points.iter().fold(0, |all, &at| all ^ grid.cell_under(at).unwrap().index);
        let hits = || points.iter().filter_map(|at| grid.raycast(ray(at)).unwrap()).count();
        support::group(c, "cell under", 1000).bench_function(*name, |b| b.iter(cells));
        support::group(c, "raycast", 1000).bench_function(*name, |b| b.iter(hits));
    }
}

fn distant(c: &mut Criterion) {
    let noise = quadrille::world::NoiseOptions { feature_size: 5e5, ..Default::default() };
    let earth = GRIDS[2].1().with_terrain(Terrain::noise(1, noise, 5e3).unwrap()).unwrap();
    let mesh = || earth.distant_mesh(6).unwrap();
    support::group(c, "distant", mesh().cell_count()).bench_function("Earth", |b| b.iter(mesh));
}

criterion_group! {
    name = benches;
    config = support::quick();
    targets = regions, streaming, picking, distant
}
criterion_main!(benches);
