//! Tilings that repeat.

use std::collections::BTreeSet;

use quadrille::glam::{Vec3, vec2, vec3};
use quadrille::grid::{
    HexGrid, HexTop, Pattern, SquareGrid, TriangleGrid, VoronoiGrid, VoronoiOptions,
};
use quadrille::{Color, GameWorld};

use super::support::assert_refused;
use super::*;

/// The length of each side of each cell.
pub fn sides(mesh: &Mesh) -> impl Iterator<Item = Vec<f32>> {
    let at = |vertex: &u32| mesh.positions()[*vertex as usize];
    mesh.cells().iter().map(move |cell| {
        cell.iter().zip(cell.iter().cycle().skip(1)).map(|(a, b)| at(a).distance(at(b))).collect()
    })
}

#[test]
fn each_pattern_has_its_published_vertices_and_edges() {
    let published: [(_, &[&[usize]]); 4] = [
        (Pattern::Cairo, &[&[5, 5, 5], &[5, 5, 5, 5]]),
        (Pattern::Trihex, &[&[3, 6, 3, 6]]),
        (Pattern::Rhombille, &[&[4, 4, 4], &[4, 4, 4, 4, 4, 4]]),
        (Pattern::SnubSquare, &[&[3, 3, 4, 3, 4]]),
    ];
    for (pattern, expected) in published {
        let grid = pattern.endless(2.0).unwrap();
        let region = around(&grid, Chunk::ORIGIN, 0);
        let figure = |vertex| {
            let cells = grid.vertex_cells(vertex).unwrap().into_iter();
            let round = Vec::from_iter(cells.map(|cell| grid.cell_corners(cell).unwrap().len()));
            (0..round.len()).map(|at| [&round[at..], &round[..at]].concat()).min().unwrap()
        };
        let figures = BTreeSet::from_iter(vertex_ids(&region).into_iter().map(figure));
        assert_eq!(Vec::from_iter(figures), expected, "{pattern:?}");
        for mut sides in sides(&region) {
            sides.sort_by(f32::total_cmp);
            if pattern == Pattern::Cairo {
                assert!((sides.remove(0) - 2.0 * (3f32.sqrt() - 1.0)).abs() < 1e-4);
            }
            assert!(sides.iter().all(|side| (side - 2.0).abs() < 1e-4), "{pattern:?}");
        }
    }
}

#[test]
fn ids_do_not_depend_on_the_length_of_an_edge() {
    for pattern in Pattern::ALL {
        let region = |edge| around(&pattern.endless(edge).unwrap(), Chunk::ORIGIN, 1);
        let usual = region(1.0);
        for other in [1e-6, 0.3, 77.7, 1e6].map(region) {
            assert!(other.cells() == usual.cells() && other.vertex_ids() == usual.vertex_ids());
        }
    }
}

fn polygon(corners: &[(f32, f32)]) -> Mesh {
    let positions: Vec<Vec3> = corners.iter().map(|&(x, y)| vec3(x, y, 0.0)).collect();
    Mesh::from_cells(positions, [Vec::from_iter(0..corners.len() as u32)]).unwrap()
}

#[test]
fn a_point_lies_in_the_copy_that_arithmetic_gives_for_any_vectors() {
    let (mut random, mut tried) = (Random::new(1), 0);
    for _ in 0..20 {
        // A parallelogram anywhere, repeated along vectors that may be far from its sides.
        let [corner, a, b] = [9.0, 2.0, 2.0].map(|reach| spot(&mut random, reach));
        if a.perp_dot(b) < 0.4 {
            continue;
        }
        tried += 1;
        let corners = [corner, corner + a, corner + a + b, corner + b];
        let unit = polygon(&corners.map(|at| at.as_vec2().into()));
        let (lean, sign) = (f64::from(random.below(3)), [1.0, -1.0][random.below(2) as usize]);
        let grid = Grid::repeating(&unit, a, (b + a * lean) * sign).unwrap();
        for _ in 0..50 {
            let steps = spot(&mut random, 300.0).round();
            let center = corner + a * (steps.x + 0.5) + b * (steps.y + 0.5);
            let cell = grid.cell_at(center + a * 0.4 - b * 0.4).unwrap();
            assert!(grid.cell_center(cell).unwrap().distance(center) < 1e-4);
            let ways = grid.cell_neighbors(cell).unwrap().map(|it| grid.cell_offset(cell, it));
            assert!(ways.zip([-b, a, b, -a]).all(|(way, to)| way.unwrap().distance(to) < 1e-4));
        }
    }
    assert!(tried > 4, "{tried}");
}

#[test]
fn copies_keep_the_units_colors_and_their_number_in_it() {
    let mut unit = SquareGrid::rectangle(3, 1, 1.0).unwrap().mesh().unwrap();
    let shades = Vec::from_iter(unit.positions().iter().map(|at| Color::rgb(at.x as u8, 0, 0)));
    unit.set_colors(shades).unwrap();
    let grid = Grid::repeating(&unit, [3.0, 0.0], [1.0, 1.0]).unwrap();
    let region = around(&grid, Chunk::ORIGIN, 1);
    for (id, cell) in cell_ids(&region).into_iter().zip(0..) {
        let center = region.center(cell).unwrap();
        assert_eq!((center.x - center.y - 1.0).rem_euclid(3.0) as u32, id.index % 3);
        let first = region.cells().range(cell).start;
        assert_eq!(
            region.corner_colors().unwrap().unwrap()[first],
            Color::rgb((id.index % 3) as u8, 0, 0)
        );
    }
}

#[test]
fn a_unit_that_does_not_tile_is_refused() {
    let square = polygon(&[(0., 0.), (1., 0.), (1., 1.), (0., 1.)]);
    assert_refused(Grid::repeating(&square, [2.0, 0.0], [0.0, 1.0]), "cover the plane once");
    assert_refused(Grid::repeating(&square, [1.0, 0.0], [0.5, 1.0]), "corner to corner");
    assert_refused(Grid::repeating(&square, [1.0, 0.0], [2.0, 0.0]), "parallel");
    assert_refused(Grid::repeating(&square, [f64::NAN, 0.0], [0.0, 1.0]), "vectors");
    assert_refused(Grid::repeating(&Mesh::default(), [1.0, 0.0], [0.0, 1.0]), "area of 0");
    let backward = polygon(&[(0., 0.), (0., 1.), (1., 1.), (1., 0.)]);
    assert_refused(Grid::repeating(&backward, [1.0, 0.0], [0.0, 1.0]), "clockwise");
    let thread = polygon(&[(0., 0.), (1e6, 0.), (1e6, 1.), (0., 1.)]);
    assert_refused(Grid::repeating(&thread, [1e6, 0.0], [0.0, 1.0]), "past the limit");
    assert_refused(Pattern::Cairo.endless(0.0), "the edge");
}

#[test]
fn a_save_makes_each_tiling_again_wrapped_or_not() {
    let wild = VoronoiOptions { spacing: 2.0, wildness: 0.9, evenness: 0.1 };
    let others = [
        VoronoiGrid::with_options(5, wild).map(Grid::from),
        Ok(OrganicGrid::new(5).into()),
        SquareGrid::endless(vec2(1.0, 2.0)),
        TriangleGrid::endless(0.5),
        HexGrid::endless(0.5, HexTop::Flat),
        HexGrid::endless(0.5, HexTop::Pointy),
    ];
    let mut count = 0;
    for grid in Pattern::ALL.map(|pattern| pattern.endless(0.7)).into_iter().chain(others) {
        let grid = grid.unwrap();
        for grid in [grid.wrapped(3, 2), grid.wrapped(None, 2), Ok(grid)].into_iter().flatten() {
            let saved = GameWorld::new(&grid, None, 1.0).unwrap().save().unwrap();
            let loaded = GameWorld::load(&saved).unwrap();
            let [before, after] = [&grid, loaded.grid()].map(|it| around(it, Chunk::ORIGIN, 2));
            assert!(before.positions() == after.positions() && before.period() == after.period());
            count += 1;
        }
    }
    assert_eq!(count, 8 * 3 + 2);
}
