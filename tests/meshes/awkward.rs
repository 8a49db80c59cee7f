//! Open borders, unused vertices, degenerate and flipped cells, crowded edges and scarce memory.

use std::collections::BTreeSet;

use proptest::prelude::*;
use quadrille::glam::{Vec2, Vec3, vec3};
use quadrille::grid::{Plane, SquareGrid};
use quadrille::io::{self, Format, MeshStyle};
use quadrille::{Error, Mesh};

use crate::support::{allocations, assert_refused, seeded, with_threads};
use crate::{FORMATS, encoded, round, small, sorted, squares};

/// Cells thrown on a few vertices, at any scale, flat or not.
fn tangle(cells: usize) -> impl Strategy<Value = Mesh> {
    let scales = prop::sample::select(vec![1.0, 1.0, 1e-44, 1e-20, 1e20, 1.7e38]);
    let points = prop::collection::vec([-2..3i8, -2..3, -1..2], 12);
    let cells = prop::collection::vec(prop::collection::vec(0..11u32, 3..8), 0..cells);
    (points, cells, scales, 0..2i8).prop_map(|(points, cells, scale, tall)| {
        let place = |[x, y, z]: [i8; 3]| vec3(x.into(), y.into(), (z * tall).into()) * scale;
        Mesh::from_cells(points.into_iter().map(place).collect(), cells).unwrap()
    })
}

/// Each use of an edge that has a length, by its lesser vertex and its greater, in order.
fn edges_of<'a>(cells: impl Iterator<Item = &'a [u32]>) -> Vec<(u32, u32)> {
    sorted(cells.flat_map(round).filter(|(a, b)| a != b).map(|(a, b)| (a.min(b), a.max(b))))
}

/// Holds that a mesh passes the checks that one from outside must.
#[track_caller]
fn assert_valid(mesh: &Mesh) {
    Mesh::from_cells(mesh.positions().to_vec(), mesh.cells().iter()).unwrap();
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn tools_answer_a_tangle_or_name_a_crowded_edge(mut mesh in tangle(7)) {
        let is_crowded = |edges: &[(u32, u32)]| edges.windows(3).any(|three| three[0] == three[2]);
        if is_crowded(&edges_of(mesh.cells().iter())) {
            assert_refused(mesh.dual(), "more than two cells");
        } else {
            assert_valid(&mesh.dual().unwrap());
        }
        let is_solid = |cell: &&[u32]| BTreeSet::from_iter(cell.iter()).len() > 2;
        let shape = |cell: &[u32]| sorted(cell.iter().map(|&at| (mesh.positions()[at as usize] + 0.0).to_array().map(f32::to_bits)));
        let edges = edges_of(mesh.cells().iter().filter(is_solid));
        let shared_by = || edges.chunk_by(|a, b| a == b);
        if BTreeSet::from_iter(mesh.cells().iter().map(shape)).len() < mesh.cell_count() {
            // Doubled cells have tests of their own.
        } else if is_crowded(&edges) {
            assert_refused(mesh.border(), "more than two cells");
        } else {
            let border = mesh.border().unwrap();
            let walked = border.iter().flat_map(round).map(|(a, b)| (a.min(b), a.max(b)));
            let single = shared_by().filter(|cells| cells.len() == 1).map(|cells| cells[0]);
            assert_eq!(sorted(walked), sorted(single));
        }
        let (cut, sources) = mesh.triangulate_traced().unwrap();
        for (triangle, &cell) in cut.cells().iter().zip(&sources.cells) {
            assert!(triangle.iter().all(|vertex| mesh.cells().of(cell).contains(vertex)));
        }
        mesh.smooth_normals().unwrap();
        assert!(mesh.normals().unwrap().iter().all(|normal| normal.is_normalized()));
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_tangle_is_written_in_every_format(mesh in tangle(12)) {
        let path = Vec::from_iter(0..mesh.cell_count() as u32);
        let style = MeshStyle { links: true, path: &path, pixels: 24, ..small() };
        let [png, svg, obj, _, json] = FORMATS.map(|format| encoded(&mesh, &style, format));
        assert_eq!(crate::support::image::Image::new(&png).size.max_element(), 24);
        let svg = String::from_utf8(svg).unwrap();
        assert!(roxmltree::Document::parse(&svg).is_ok() && !svg.contains("NaN"));
        assert_eq!(io::read_obj(&obj).unwrap(), mesh);
        serde_json::from_slice::<serde_json::Value>(&json).unwrap();
    }
}

#[test]
fn an_empty_mesh_gives_empty_answers() {
    let mut mesh = Mesh::default();
    for made in [mesh.dual(), mesh.triangulate(), mesh.submesh(&[])] {
        assert_eq!(made.unwrap(), Mesh::default());
    }
    assert!(mesh.outline(&[]).unwrap().is_empty());
    mesh.set_heights(&[]).unwrap();
    assert!(FORMATS.iter().all(|&format| !encoded(&mesh, &small(), format).is_empty()));
}

/// Quadratic time would not finish with this many cells.
const CROWD: u32 = 200_000;

fn on_a_circle(at: u32) -> Vec3 {
    Vec2::from_angle(at as f32 / CROWD as f32 * std::f32::consts::TAU).extend(0.0)
}

#[test]
fn a_crowd_of_cells_on_one_edge_is_saved_but_has_no_dual_or_neighbors() {
    let spine = [Vec3::Z, Vec3::NEG_Z].into_iter();
    let pages = (2..CROWD + 2).map(|page| [0, 1, page]);
    let book = Mesh::from_cells(spine.chain((0..CROWD).map(on_a_circle)).collect(), pages).unwrap();
    assert_refused(book.dual(), "more than two cells");
    assert_refused(book.border(), "more than two cells");
    let write = |format| io::write_mesh(&book, &small(), format, &mut std::io::sink());
    assert_refused(write(Format::Json), "cells share the edge");
    assert_refused(write(Format::Png), "remove cells that overlap");
    write(Format::Obj).and(write(Format::Glb)).unwrap();
}

#[test]
fn a_crowd_of_cells_on_one_vertex_has_a_dual_and_a_border() {
    let slices = (0..CROWD).map(|at| [CROWD, at, (at + 1) % CROWD]);
    let pie = Mesh::from_cells((0..CROWD).map(on_a_circle).chain([Vec3::ZERO]).collect(), slices);
    let pie = pie.unwrap();
    assert!(pie.dual().unwrap().corners().iter().copied().eq(0..CROWD));
    assert!(pie.border().unwrap().items().iter().copied().eq(0..CROWD));
    let every_other = Vec::from_iter((0..CROWD).step_by(2));
    assert_eq!(pie.outline(&every_other).unwrap().len(), every_other.len());
}

#[test]
fn running_out_of_memory_is_an_error() {
    let mesh = squares(400, 400);
    let (all, obj) = (Vec::from_iter(0..160_000), encoded(&mesh, &small(), Format::Obj));
    let write = |format| io::write_mesh(&mesh, &MeshStyle::default(), format, &mut std::io::sink());
    let results = with_threads(1, || {
        allocations::refusing_over(300_000, || {
            [
                SquareGrid::rectangle(400, 400, 1.0).unwrap().mesh().map(drop),
                Plane::new(1.0, 1.0, 400, 400).unwrap().mesh().map(drop),
                mesh.dual().map(drop),
                mesh.triangulate().map(drop),
                mesh.submesh(&all).map(drop),
                mesh.outline(&all).map(drop),
                io::read_obj(&obj).map(drop),
                write(Format::Png),
                write(Format::Svg),
                write(Format::Glb),
                write(Format::Json),
            ]
        })
    });
    assert!(
        results.iter().all(|result| matches!(result, Err(Error::OutOfMemory(_)))),
        "{results:?}"
    );
}
