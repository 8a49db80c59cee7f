//! Fitting tiles to cells.

use proptest::prelude::*;
use quadrille::glam::Vec3;
use quadrille::grid::{Plane, PlaneShape};
use quadrille::tiles::{Fitting, Turn, fit};

use super::brute::{triangles, volume};
use super::support::{assert_refused, seeded, with_threads};
use super::*;

/// A fine sphere with smooth normals, UVs and colors, off the middle of the unit cube.
fn ball() -> Mesh {
    let mut ball = Plane::new(1.5, 1.0, 41, 21).unwrap().shaped(PlaneShape::Sphere).unwrap();
    let normals = ball.normals().unwrap().to_vec();
    ball.bend(|at| at + vec3(0.3, 0.6, 0.5)).unwrap();
    ball.set_normals(normals).unwrap();
    ball.color_randomly(1).unwrap();
    ball
}

fn plain(cell: CellId) -> Fitting {
    Fitting { cell, tile: 0, turn: Turn::default(), bottom: 0.0, top: 1.0 }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_fitted_tile_is_the_trilinear_image_and_faces_out(
        cell in 0..190u32,
        rotation in 0..4u8,
        [mirrored, upside_down, clockwise]: [bool; 3],
    ) {
        let (mut ground, ball) = (organic(1, 0), ball());
        let flip = if clockwise { -1.0 } else { 1.0 };
        ground.bend(|at| vec3(at.x * flip + at.y * 0.6, at.y, at.x * at.y * 0.3)).unwrap();
        let [bottom, top] = if upside_down { [0.9, 0.5] } else { [0.5, 0.9] };
        let fitting = Fitting { turn: Turn { rotation, mirrored }, bottom, top, ..plain(ground.id_of_cell(cell).unwrap()) };
        let fitted = fit(&ground.clone().into(), &[&ball], &[fitting], Chunk::ORIGIN).unwrap();
        let [a, b, c, d] = [0, 1, 2, 3].map(|k| ground.positions()[ground.cells().of(cell)[k] as usize]);
        for (&Vec3 { x, y, z }, &at) in ball.positions().iter().zip(fitted.positions()) {
            let start = if mirrored { (y, x) } else { (x, y) };
            let (u, v) = (0..rotation).fold(start, |(x, y), _| (1.0 - y, x));
            let expected = a.lerp(b, u).lerp(d.lerp(c, u), v) + Vec3::Z * (bottom + (top - bottom) * z);
            prop_assert!(at.distance(expected) < 1e-5);
        }
        prop_assert!(volume(&fitted) > 0.0);
        prop_assert!(fitted.colors() == ball.colors() && fitted.uvs() == ball.uvs());
        // The cells wind as the triangles do, and the normals are those of the stretched surface.
        let bare = Mesh::from_cells(fitted.positions().to_vec(), fitted.cells().iter()).unwrap();
        prop_assert!(volume(&bare) > 0.0);
        for ([a, b, c], vertices) in triangles(&fitted).zip(fitted.triangles().unwrap()) {
            let normal: Vec3 = vertices.iter().map(|&at| fitted.normals().unwrap()[at as usize]).sum();
            let face = (b - a).cross(c - a);
            prop_assert!(face.length() < 1e-7 || face.normalize().dot(normal.as_dvec3().normalize()) > 0.985);
        }
    }
}

#[test]
fn a_square_in_every_cell_of_the_infinite_grid_gives_the_grid_back() {
    let (grid, square) = (OrganicGrid::new(2), squares(1));
    for place in PLACES {
        let region = around(&grid, place, 1);
        let turn = |index: u8| Turn { rotation: index % 4, mirrored: index % 8 > 3 };
        let cells = region.cell_ids().unwrap().iter();
        let fittings: Vec<_> =
            cells.map(|&id| Fitting { turn: turn(id.index as u8), ..plain(id) }).collect();
        let fitted = with_threads(3, || fit(&grid, &[&square], &fittings, place).unwrap());
        assert!(fitted == with_threads(1, || fit(&grid, &[&square], &fittings, place).unwrap()));
        assert!(fitted.normals().unwrap().iter().all(|&normal| normal == Vec3::Z));
        let welded = fitted.weld(1e-5).unwrap();
        assert_eq!(welded.vertex_count(), region.vertex_count());
        assert_eq!(welded.border_edge_count(), region.border_edge_count());
        assert!((welded.area() - region.area()).abs() < 1e-4);
    }
}

#[test]
fn tiles_with_and_without_attributes_mix() {
    let (ball, square) = (ball(), squares(1));
    let fittings = [plain(cell(0)), Fitting { tile: 1, ..plain(cell(1)) }, plain(cell(2))];
    let fitted = fit(&squares(2).into(), &[&square, &ball], &fittings, Chunk::ORIGIN).unwrap();
    let middle = 4..4 + ball.vertex_count();
    assert_eq!(fitted.vertex_count(), middle.end + 4);
    assert!(fitted.uvs().unwrap()[middle.clone()] == *ball.uvs().unwrap());
    assert!(fitted.colors().unwrap()[middle] == *ball.colors().unwrap());
}

#[test]
fn bad_fittings_are_refused() {
    let (ground, tile, good) = (Grid::from(squares(2)), squares(2), plain(cell(0)));
    let try_with = |fitting| fit(&ground, &[&tile], &[fitting], Chunk::ORIGIN);
    assert_refused(try_with(plain(cell(4))), "cell (0, 0, 4)");
    assert_refused(try_with(Fitting { tile: 1, ..good }), "tile 1");
    assert_refused(
        try_with(Fitting { turn: Turn { rotation: 4, mirrored: false }, ..good }),
        "rotation 4",
    );
    assert_refused(try_with(Fitting { top: f32::NAN, ..good }), "top is NaN");
    assert_refused(try_with(Fitting { bottom: f32::INFINITY, ..good }), "bottom is inf");
    assert_refused(
        fit(&meshes()[2].clone().into(), &[&tile], &[good], Chunk::ORIGIN),
        "apply ortho",
    );
    let far = plain(CellId { chunk: PLACES[2], index: 0 });
    assert_refused(fit(&OrganicGrid::new(1), &[&tile], &[far], Chunk::ORIGIN), "move the origin");
    let mut tall = squares(1);
    tall.set_heights_with(|_| 1e9).unwrap();
    let past = Fitting { top: f32::MAX, ..good };
    assert_refused(fit(&ground, &[&tall], &[past], Chunk::ORIGIN), "scale it down");
}
