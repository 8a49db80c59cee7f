//! Weld, connect, pair, ortho and relax, on small and large meshes.

mod support;

use std::cell::LazyCell;

use criterion::{BatchSize, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use quadrille::glam::Vec3;
use quadrille::grid::TriangleGrid;
use quadrille::mesh::{Pairing, Relaxation, weld_points};
use quadrille::{Mesh, Random};

/// Sides of a hexagon, which has `6 * side²` triangles.
const SIDES: [(&str, u32); 4] = [("96", 4), ("100k", 129), ("1M", 408), ("10M", 1291)];

fn triangles(side: u32) -> Mesh {
    TriangleGrid::hexagon(side, 0.5).unwrap().mesh().unwrap()
}

/// The corners of a hilly hexagon's triangles, in order or shuffled.
fn loose_corners(side: u32, shuffled: bool) -> Vec<Vec3> {
    let mesh = triangles(side);
    let mut cells = mesh.triangles().unwrap().to_vec();
    if shuffled {
        Random::new(1).shuffle(&mut cells);
    }
    let points = cells.as_flattened().iter().map(|&vertex| mesh.positions()[vertex as usize]);
    points.map(|at| at.with_z((0.1 * at.x).sin() * (0.07 * at.y).cos())).collect()
}

fn soup(points: Vec<Vec3>) -> Mesh {
    let indices = (0..points.len() as u32).collect();
    Mesh::from_triangles(points, indices).unwrap()
}

/// Throughput is in vertices.
fn weld(c: &mut Criterion) {
    let cases =
        [("2k", 11, false), ("2M", 333, false), ("2M shuffled", 333, true), ("20M", 1054, false)];
    for (name, side, shuffled) in cases {
        let points = LazyCell::new(|| loose_corners(side, shuffled));
        let mut group = c.benchmark_group(format!("weld {name}"));
        group.sampling_mode(SamplingMode::Flat);
        group.throughput(Throughput::Elements(18 * u64::from(side * side)));
        group.bench_function("meshopt", |b| {
            let points = &points[..];
            b.iter(|| meshopt::generate_vertex_remap(points, None));
        });
        for (name, tolerance) in [("exact", 0.0), ("tolerance", 1e-3)] {
            group.bench_function(name, |b| {
                let points = &points[..];
                b.iter(|| weld_points(points, tolerance).unwrap());
            });
        }
        group.bench_function("whole mesh", |b| {
            let mesh = soup(points.to_vec());
            b.iter(|| mesh.weld(0.0).unwrap());
        });
    }
}

/// Times `step` on a fresh copy of each size of mesh. Throughput is in the hexagon's triangles times
/// `cells_each`.
fn on_each_size<T>(
    c: &mut Criterion,
    name: &str,
    cells_each: f64,
    make: impl Fn(u32) -> Mesh,
    step: impl Fn(&mut Mesh) -> quadrille::Result<T>,
) {
    let mut group = c.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for (size, side) in SIDES {
        let mesh = LazyCell::new(|| make((f64::from(side) / cells_each.sqrt()).round() as u32));
        let side = (f64::from(side) / cells_each.sqrt()).round();
        group.throughput(Throughput::Elements((6.0 * side * side * cells_each) as u64));
        group.bench_function(size, |b| {
            let copy = || mesh.try_clone().unwrap();
            b.iter_batched_ref(copy, |mesh| step(mesh).unwrap(), BatchSize::PerIteration);
        });
    }
}

fn steps(c: &mut Criterion) {
    let paired = |side| triangles(side).pair(1).unwrap();
    let quads = |side| paired(side).ortho().unwrap();
    on_each_size(
        c,
        "connect soup",
        1.0,
        |side| soup(loose_corners(side, false)),
        |mesh| mesh.connect(0.0),
    );
    on_each_size(c, "connect welded", 1.0, triangles, |mesh| Ok(mesh.adjacency()?.len()));
    on_each_size(c, "pair balanced", 1.0, triangles, |mesh| mesh.pair(1));
    on_each_size(c, "pair random", 1.0, triangles, |mesh| mesh.pair_traced(1, Pairing::Random));
    // These count quads.
    on_each_size(c, "ortho", 2.07, paired, |mesh| mesh.ortho());
    on_each_size(c, "relax square", 2.07, quads, |mesh| mesh.relax(Relaxation::Square.into()));
    on_each_size(c, "relax laplacian", 2.07, quads, |mesh| {
        mesh.relax(Relaxation::Laplacian.into())
    });
    let hills = LazyCell::new(|| {
        let flat = quads(90);
        let raised =
            flat.positions().iter().map(|at| at.with_z((0.5 * at.x).sin() * (0.4 * at.y).cos()));
        Mesh::from_cells(raised.collect(), flat.cells().iter()).unwrap()
    });
    let mut group = c.benchmark_group("relax curved");
    group.sampling_mode(SamplingMode::Flat);
    for (name, relaxation) in
        [("square 100k", Relaxation::Square), ("laplacian 100k", Relaxation::Laplacian)]
    {
        group.bench_function(name, |b| {
            let copy = || hills.try_clone().unwrap();
            b.iter_batched_ref(
                copy,
                |mesh| mesh.relax(relaxation.into()).unwrap(),
                BatchSize::PerIteration,
            );
        });
    }
}

criterion_group! {
    name = benches;
    config = support::quick();
    targets = weld, steps
}
criterion_main!(benches);
