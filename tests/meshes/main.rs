//! Regular grids, the plane, the tools for any mesh, and mesh files and pictures.

mod awkward;
mod c_abi;
mod command;
mod dual;
mod formats;
mod gltf;
mod materials;
mod obj;
mod outline;
mod pictures;
mod plane;
mod regular;
mod saving;
mod seams;
#[path = "../support/mod.rs"]
mod support;
mod surface;
mod survey;
mod triangulate;
mod walls;

use quadrille::Mesh;
use quadrille::glam::{Vec2, Vec3};
use quadrille::grid::SquareGrid;
use quadrille::io::{self, Format, MeshStyle};
use support::meshes::rows;

const FORMATS: [Format; 5] = [Format::Png, Format::Svg, Format::Obj, Format::Glb, Format::Json];

/// Unit squares, row by row toward -Y.
fn squares(columns: u32, rows: u32) -> Mesh {
    SquareGrid::rectangle(columns, rows, 1.0).unwrap().mesh().unwrap()
}

/// A flat mesh from points and cells.
fn flat(points: &[[f32; 2]], cells: &[&[u32]]) -> Mesh {
    Mesh::from_cells(points.iter().map(|&at| Vec2::from(at).extend(0.0)).collect(), cells).unwrap()
}

/// The mesh in OBJ text where a `;` ends a line and `T` stands for three vertices.
#[track_caller]
fn obj(text: &str) -> Mesh {
    io::read_obj(obj_text(text).as_bytes()).unwrap()
}

fn obj_text(text: &str) -> String {
    text.replace("T;", "v 0 0 0;v 1 0 0;v 0 0 -1;").replace(';', "\n")
}

/// The same mesh with some cells wound the other way.
fn with_flipped(mesh: &Mesh, flip: impl Fn(usize) -> bool) -> Mesh {
    let mut cells = rows(mesh.cells());
    cells.iter_mut().enumerate().filter(|(cell, _)| flip(*cell)).for_each(|(_, row)| row.reverse());
    Mesh::from_cells(mesh.positions().to_vec(), cells).unwrap()
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

/// Each item with the next, and the last with the first.
fn round<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().copied().zip(items.iter().copied().cycle().skip(1))
}

fn points(mesh: &Mesh, vertices: &[u32]) -> Vec<Vec3> {
    vertices.iter().map(|&vertex| mesh.positions()[vertex as usize]).collect()
}

/// The area of a loop as seen from above: negative if it is clockwise.
fn signed_area(mesh: &Mesh, vertices: &[u32]) -> f64 {
    let flat = |at: Vec3| at.truncate().as_dvec2();
    round(&points(mesh, vertices)).map(|(a, b)| flat(a).perp_dot(flat(b))).sum::<f64>() / 2.0
}

#[track_caller]
fn encoded(mesh: &Mesh, style: &MeshStyle, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    io::write_mesh(mesh, style, format, &mut bytes).unwrap();
    bytes
}

/// A style whose pictures are quick to draw.
fn small() -> MeshStyle<'static> {
    MeshStyle { pixels: 64, ..MeshStyle::default() }
}
