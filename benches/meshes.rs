//! Regular grids and the plane, the tools for any mesh, and mesh files and pictures.
//!
//! A maker runs beside `fill`, which writes one value over new buffers of the same sizes, from the
//! same allocator. OBJ reading runs beside the `tobj` crate, and text writing beside `write!`.

mod support;

use std::cell::LazyCell;
use std::hint::black_box;
use std::io::Write;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use quadrille::glam::{IVec2, Vec2, vec2};
use quadrille::grid::{
    HexGrid, HexTop, OrganicGrid, Plane, PlaneShape, RegularGrid, SquareGrid, TriangleGrid,
};
use quadrille::io::{self, Format, MeshStyle};
use quadrille::mesh::Walls;
use quadrille::{Chunk, Mesh, Random, memory, threads};
use support::{Group, group};

/// Times `work` on an input that is made only if the benchmark runs.
fn time<I, T>(
    group: &mut Group,
    name: &str,
    input: &LazyCell<I, impl FnOnce() -> I>,
    mut work: impl FnMut(&I) -> T,
) {
    group.bench_function(name, |bencher| {
        let input = &**input;
        bencher.iter(|| work(black_box(input)))
    });
}

fn grids(side: u32) -> [(&'static str, RegularGrid); 3] {
    [
        ("triangle", TriangleGrid::rectangle(side, side, 1.0).unwrap().into()),
        ("square", SquareGrid::rectangle(side, side, 1.0).unwrap().into()),
        ("hex", HexGrid::rectangle(side, side, 1.0, HexTop::Flat).unwrap().into()),
    ]
}

fn terrain(side: u32) -> Mesh {
    let mut mesh = Plane::new(9.0, 9.0, side, side).unwrap().mesh().unwrap();
    mesh.set_heights_with(|at| at.x.sin() * at.y.cos()).unwrap();
    mesh
}

fn organic(radius: u32) -> Mesh {
    OrganicGrid::new(1).region(Chunk::ORIGIN, radius).unwrap()
}

fn makers(criterion: &mut Criterion) {
    let mut compare = |name: &str, cells: usize, make: &dyn Fn() -> Mesh| {
        let words = LazyCell::new(|| {
            let mesh = make();
            let (vertices, more) = (mesh.vertex_count(), usize::from(mesh.uvs().is_some()));
            [
                3 * vertices,
                mesh.corners().len(),
                cells + 1,
                3 * vertices * more,
                2 * vertices * more,
            ]
        });
        let mut group = group(criterion, &format!("make/{name}/{cells}"), cells);
        group.bench_function("quadrille", |bencher| bencher.iter(make));
        time(&mut group, "fill", &words, |words| {
            words.map(|len| memory::filled(len, 7_u32).unwrap())
        });
    };
    for side in [100, 3163] {
        for (name, grid) in grids(side) {
            compare(name, grid.cell_count(), &|| grid.mesh().unwrap());
        }
    }
    let tall = SquareGrid::rectangle(10, 1_000_000, 1.0).unwrap();
    compare("tall", tall.cell_count(), &|| tall.mesh().unwrap());
    for (name, shape, side) in [
        ("plane", PlaneShape::Flat, 72),
        ("plane", PlaneShape::Flat, 2238),
        ("torus", PlaneShape::Torus, 2238),
    ] {
        let plane = Plane::new(9.0, 4.0, side, side).unwrap();
        compare(name, 2 * (side as usize - 1).pow(2), &|| plane.shaped(shape).unwrap());
    }
}

fn queries(criterion: &mut Criterion) {
    const COUNT: usize = 1000;
    for (name, grid) in grids(1000) {
        let (mut random, (min, max)) = (Random::new(1), grid.bounds());
        let points = LazyCell::new(|| {
            [(); COUNT]
                .map(|()| min + (max - min) * (vec2(random.unit(), random.unit()) * 0.9 + 0.05))
        });
        let cells = LazyCell::new(|| points.map(|point| grid.cell_at(point).unwrap()));
        let mut group = group(criterion, &format!("query/{name}"), COUNT);
        time(&mut group, "cell_at", &points, |points| {
            points.iter().flat_map(|&at| grid.cell_at(at)).sum::<IVec2>()
        });
        time(&mut group, "center", &cells, |cells| {
            cells.iter().map(|&at| grid.center(at)).sum::<Vec2>()
        });
        time(&mut group, "neighbors", &cells, |cells| {
            cells.iter().flat_map(|&at| grid.neighbors(at)).sum::<IVec2>()
        });
        time(&mut group, "distance", &cells, |cells| {
            cells.iter().map(|&at| grid.distance(at, cells[0])).sum::<u64>()
        });
    }
}

fn tools(criterion: &mut Criterion) {
    for radius in [3, 36] {
        let quads = LazyCell::new(|| {
            let mesh = organic(radius);
            mesh.across().and(mesh.adjacency()).unwrap();
            mesh
        });
        let count = || quads.cell_count() as u32;
        let blobs = LazyCell::new(|| {
            let inside = |&cell: &u32| quads.center(cell).is_ok_and(|at| at.x.sin() > at.y.cos());
            Vec::from_iter((0..count()).filter(inside))
        });
        let walls =
            LazyCell::new(|| Walls::random(count() as usize, count() as usize / 4, 1).unwrap());
        let polygons = LazyCell::new(|| quads.dual().unwrap());
        // A chunk has about 200 cells.
        let cells = 200 * (3 * radius * (radius + 1) + 1) as usize;
        let mut group = group(criterion, &format!("tools/radius {radius}"), cells);
        time(&mut group, "dual", &quads, |mesh| mesh.dual().unwrap());
        time(&mut group, "border", &quads, |mesh| mesh.border().unwrap());
        time(&mut group, "outline of half", &blobs, |cells| quads.outline(cells).unwrap());
        time(&mut group, "submesh of half", &blobs, |cells| quads.submesh(cells).unwrap());
        time(&mut group, "links", &walls, |walls| walls.links(&quads).unwrap().count());
        // These change the mesh or cache their answer, so each run gets a copy.
        let mut on_a_copy = |name, mesh: &dyn Fn() -> Mesh, work: fn(&mut Mesh)| {
            group.bench_function(name, |bencher| {
                bencher.iter_batched_ref(mesh, work, BatchSize::PerIteration)
            });
        };
        let triangles: fn(&mut Mesh) = |mesh| assert!(mesh.triangles().is_ok());
        on_a_copy("triangles of quads", &|| quads.try_clone().unwrap(), triangles);
        on_a_copy("triangles of polygons", &|| polygons.try_clone().unwrap(), triangles);
        on_a_copy("normals", &|| quads.try_clone().unwrap(), |mesh| mesh.smooth_normals().unwrap());
    }
}

/// The OBJ that a program would write with the standard library: positions to six decimals.
fn plain_obj(mesh: &Mesh, out: &mut Vec<u8>) {
    for at in mesh.positions() {
        writeln!(out, "v {:.6} {:.6} {:.6}", at.x, at.z, -at.y).unwrap();
    }
    for cell in mesh.cells().iter() {
        out.push(b'f');
        cell.iter().for_each(|vertex| write!(out, " {}", vertex + 1).unwrap());
        out.push(b'\n');
    }
}

fn files(criterion: &mut Criterion) {
    for side in [30, 300] {
        let cells = 2 * (side as usize - 1).pow(2);
        let full = LazyCell::new(|| terrain(side));
        let bare = LazyCell::new(|| {
            Mesh::from_cells(full.positions().to_vec(), full.cells().iter()).unwrap()
        });
        let write = |mesh: &Mesh, format: Option<Format>, out: &mut Vec<u8>| {
            out.clear();
            match format {
                Some(format) => io::write_mesh(mesh, &MeshStyle::default(), format, out).unwrap(),
                None => plain_obj(mesh, out),
            }
        };
        // Flat shading gives every corner a normal that differs from its vertex's.
        let faceted = LazyCell::new(|| {
            let mut mesh = full.clone();
            let normals = full.cells().iter().flat_map(|cell| {
                let [a, b, c] = [0, 1, 2].map(|corner| full.positions()[cell[corner] as usize]);
                [(b - a).cross(c - a); 3]
            });
            mesh.set_corner_normals(normals.collect()).unwrap();
            mesh
        });
        for (name, format) in [
            ("positions", None),
            ("uvs and normals", Some(Format::Obj)),
            ("seams", Some(Format::Obj)),
        ] {
            let text = LazyCell::new(|| {
                let mut text = Vec::new();
                write(if name == "seams" { &faceted } else { &full }, format, &mut text);
                text
            });
            let mut group = group(criterion, &format!("read obj/{name}/{cells}"), cells);
            time(&mut group, "quadrille", &text, |text| io::read_obj(text).unwrap());
            threads::set(0).unwrap();
            time(&mut group, "all threads", &text, |text| io::read_obj(text).unwrap());
            threads::set(1).unwrap();
            time(&mut group, "tobj", &text, |text| {
                tobj::load_obj_buf(&mut &text[..], &Default::default(), |_| unreachable!()).unwrap()
            });
        }
        let (mut group, mut out) = (group(criterion, &format!("write/{cells}"), cells), Vec::new());
        for (name, format) in [
            ("obj", Some(Format::Obj)),
            ("obj by std", None),
            ("glb", Some(Format::Glb)),
            ("json", Some(Format::Json)),
        ] {
            time(&mut group, name, &bare, |mesh| write(mesh, format, &mut out));
        }
    }
}

fn pictures(criterion: &mut Criterion) {
    let mut group = group(criterion, "picture", 1);
    type Make = fn() -> Mesh;
    let scenes: [(_, Make, _, &[_]); 5] = [
        ("organic", || organic(2), false, &[Format::Png, Format::Svg]),
        ("fine organic", || organic(11), false, &[Format::Png, Format::Svg]),
        ("links", || grids(150)[0].1.mesh().unwrap(), true, &[Format::Png]),
        ("a million cells", || grids(1000)[1].1.mesh().unwrap(), false, &[Format::Png]),
        ("terrain", || terrain(200), false, &[Format::Png]),
    ];
    for (name, make, links, formats) in scenes {
        let (mesh, style) = (LazyCell::new(make), MeshStyle { links, ..MeshStyle::default() });
        for &format in formats {
            time(&mut group, &format!("{name}/{format:?}"), &mesh, |mesh| {
                io::write_mesh(mesh, &style, format, &mut std::io::sink()).unwrap()
            });
        }
    }
}

criterion_group! {
    name = benches;
    config = support::quick();
    targets = makers, queries, tools, files, pictures
}
criterion_main!(benches);
