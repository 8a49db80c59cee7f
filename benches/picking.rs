//! Picking on a mesh, beside `rstar`, and on the infinite grid.

mod support;

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quadrille::ffi::*;
use quadrille::glam::{DVec2, Vec2, Vec3, dvec2, dvec3, vec2};
use quadrille::grid::{OrganicGrid, Plane};
use quadrille::query::Ray;
use quadrille::{CellId, Chunk, Mesh, Random};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

const POINTS: usize = 1 << 17;

/// Random points that lie within `radius` rings of chunks.
fn points(radius: u32, count: usize) -> Vec<DVec2> {
    let mut random = Random::new(3);
    let reach = f64::from(radius.max(1)) * 2.1;
    let mut next = || (f64::from(random.unit()) * 2.0 - 1.0) * reach;
    (0..count).map(|_| dvec2(next(), next())).collect()
}

fn region(radius: u32) -> Mesh {
    OrganicGrid::new(11).region(Chunk::ORIGIN, radius).unwrap()
}

/// The mesh and, beside it, one quad that is a thousand times as wide.
fn with_huge_cell(mesh: &Mesh) -> Mesh {
    let (edge, first) = (mesh.bounds().unwrap().1.x, mesh.vertex_count() as u32);
    let huge = [(1.0, -1e3), (2e3, -1e3), (2e3, 1e3), (1.0, 1e3)];
    let mut positions = mesh.positions().to_vec();
    positions.extend(huge.map(|(x, y)| Vec3::new(x, y, 0.0) * edge));
    let last = [first, first + 1, first + 2, first + 3];
    Mesh::from_cells(positions, mesh.cells().iter().chain([&last[..]])).unwrap()
}

/// Each leaf holds its quad's corners, which is quicker for `rstar` than to look them up.
type Tree = RTree<GeomWithData<Rectangle<[f32; 2]>, (u32, [Vec2; 4])>>;

fn tree(mesh: &Mesh) -> Tree {
    let leaf = |(vertices, cell): (&[u32], u32)| {
        let corners = [0, 1, 2, 3].map(|k| mesh.positions()[vertices[k] as usize].truncate());
        let [min, max] = [Vec2::min, Vec2::max].map(|of| corners.into_iter().reduce(of).unwrap());
        GeomWithData::new(Rectangle::from_corners(min.into(), max.into()), (cell, corners))
    };
    RTree::bulk_load(mesh.cells().iter().zip(0..).map(leaf).collect())
}

fn locate_in_tree(tree: &Tree, point: Vec2) -> Option<u32> {
    let found = tree.locate_all_at_point_int(point.into(), |leaf| {
        let (cell, at) = leaf.data;
        match (0..4).all(|k| (at[(k + 1) % 4] - at[k]).perp_dot(point - at[k]) >= 0.0) {
            true => std::ops::ControlFlow::Break(cell),
            false => std::ops::ControlFlow::Continue(()),
        }
    });
    found.break_value()
}

/// Whether a convex quad whose box meets a square meets it too: no edge has the square outside it.
fn meets_box(quad: &[Vec2; 4], min: Vec2, side: f32) -> bool {
    (0..4).all(|k| {
        let inward = (quad[(k + 1) % 4] - quad[k]).perp();
        inward.dot(min - quad[k]) + inward.max(Vec2::ZERO).element_sum() * side >= 0.0
    })
}

fn locate(c: &mut Criterion) {
    for (name, radius, huge) in [("10k", 4, false), ("1m", 40, false), ("1m_and_huge", 40, true)] {
        let mesh =
            LazyCell::new(|| if huge { with_huge_cell(&region(radius)) } else { region(radius) });
        let (points, mut found) = (points(radius, POINTS), vec![0; POINTS]);
        let mut group = c.benchmark_group(format!("locate/{name}"));
        group.throughput(Throughput::Elements(POINTS as u64));
        let ready = || {
            mesh.cell_at(DVec2::ZERO).unwrap();
            &*mesh
        };
        group.bench_function("single", |b| {
            let mesh = ready();
            b.iter(|| points.iter().for_each(|&at| _ = black_box(mesh.cell_at(at).unwrap())))
        });
        group.bench_function("batch", |b| {
            let mesh = ready();
            b.iter(|| mesh.cells_at(&points, &mut found).unwrap())
        });
        group.bench_function("vertex_batch", |b| {
            let mesh = ready();
            b.iter(|| mesh.vertices_at(&points, &mut found).unwrap())
        });
        let tree = LazyCell::new(|| tree(&mesh));
        group.bench_function("rstar", |b| {
            let tree = &*tree;
            b.iter(|| {
                points.iter().for_each(|at| _ = black_box(locate_in_tree(tree, at.as_vec2())))
            })
        });
    }
}

fn index(c: &mut Criterion) {
    let mesh = LazyCell::new(|| region(12));
    let mut group = c.benchmark_group("index/100k");
    group.throughput(Throughput::Elements(100_000));
    group.bench_function("quadrille", |b| {
        let first_query = |mesh: &mut Mesh| mesh.cell_at(DVec2::ZERO).unwrap();
        b.iter_batched_ref(
            || mesh.try_clone().unwrap(),
            first_query,
            criterion::BatchSize::LargeInput,
        )
    });
    group.bench_function("rstar", |b| b.iter_with_large_drop(|| tree(&mesh)));
}

fn areas(c: &mut Criterion) {
    let (mesh, points) = (LazyCell::new(|| region(12)), points(10, 1024));
    let (tree, grid) = (LazyCell::new(|| tree(&mesh)), OrganicGrid::new(11));
    let (mut cells, mut ids, mut crossings) = (Vec::new(), Vec::new(), Vec::new());
    let mut group = c.benchmark_group("area");
    group.throughput(Throughput::Elements(points.len() as u64));
    let mut each = |name: &str, query: &mut dyn FnMut(DVec2)| {
        group.bench_function(name, |b| {
            points.iter().copied().for_each(&mut *query);
            b.iter(|| points.iter().copied().for_each(&mut *query))
        });
    };
    each("box", &mut |at| mesh.cells_in_box(at, at + 2.0, &mut cells).unwrap());
    each("box_rstar", &mut |at| {
        let area = AABB::from_corners(at.as_vec2().into(), (at.as_vec2() + 2.0).into());
        cells.clear();
        let near = tree.locate_in_envelope_intersecting(area).map(|leaf| leaf.data);
        cells.extend(
            near.filter(|(_, quad)| meets_box(quad, at.as_vec2(), 2.0)).map(|(cell, _)| cell),
        );
        cells.sort_unstable();
    });
    each("circle", &mut |at| mesh.cells_in_circle(at, 1.0, &mut cells).unwrap());
    each("circle_infinite", &mut |at| grid.cells_in_circle(at, 1.0, &mut ids).unwrap());
    each("segment", &mut |at| mesh.cells_along(at, at + dvec2(4.0, 3.0), &mut crossings).unwrap());
}

fn rays(c: &mut Criterion) {
    let terrain = LazyCell::new(|| {
        let mut mesh = Plane::new(100.0, 100.0, 501, 501).unwrap().mesh().unwrap();
        mesh.set_heights_with(|at| (at * vec2(0.3, 0.2)).map(f32::sin).element_product() * 3.0)
            .unwrap();
        mesh.raycast(Ray::new(Vec3::Z, Vec3::NEG_Z)).unwrap();
        mesh
    });
    let eye = dvec3(50.0, -20.0, 40.0);
    let aim = |at: DVec2| Ray::new(eye, (at + 50.0).extend(0.0) - eye);
    let rays: Vec<_> = points(23, 1 << 14).into_iter().map(aim).collect();
    let mut hits = vec![None; rays.len()];
    let mut group = c.benchmark_group("raycast");
    group.throughput(Throughput::Elements(rays.len() as u64));
    group.bench_function("terrain_500k", |b| {
        let terrain = &*terrain;
        b.iter(|| terrain.raycast_all(&rays, &mut hits).unwrap())
    });
}

/// Warm: every chunk under the points is in the cache. At radius 15 they overflow the processor's.
#[allow(unsafe_code)]
fn infinite(c: &mut Criterion) {
    for radius in [2, 5, 15] {
        let (points, mut found) = (points(radius, POINTS), vec![CellId::default(); POINTS]);
        let grid = OrganicGrid::new(11);
        let mut group = c.benchmark_group(format!("infinite/radius_{radius}"));
        group.throughput(Throughput::Elements(POINTS as u64));
        let mut warm = |name: &str, pass: &mut dyn FnMut()| {
            group.bench_function(name, |b| {
                pass();
                b.iter(&mut *pass)
            });
        };
        warm("single", &mut || {
            points.iter().for_each(|&at| _ = black_box(grid.cell_at(at).unwrap()))
        });
        warm("vertex", &mut || {
            points.iter().for_each(|&at| _ = black_box(grid.vertex_at(at).unwrap()))
        });
        warm("batch", &mut || grid.cells_at(&points, &mut found).unwrap());
        let (mut handle, mut cell) = (std::ptr::null_mut(), qd_cell::default());
        assert_eq!(unsafe { qd_organic_new(11, std::ptr::null(), &mut handle) }, QD_OK);
        warm("single_c", &mut || {
            for at in &points {
                let xyz = [at.x, 0.0, at.y];
                let status = unsafe {
                    qd_grid_cells_at(handle, QD_AXES_UNITY, 0, 0, xyz.as_ptr(), 1, &mut cell)
                };
                assert_eq!(status, QD_OK);
            }
        });
        unsafe { qd_grid_free(handle) };
    }
}

criterion_group!(name = benches; config = support::quick(); targets = locate, index, areas, rays, infinite);
criterion_main!(benches);
