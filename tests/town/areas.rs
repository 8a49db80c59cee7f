//! The cells in a box, in a circle and along a segment.

use std::fmt::Debug;

use quadrille::query::Crossing;

use super::brute::{distance, gap, outlines};
use super::support::assert_refused;
use super::*;

/// Holds that `found` has each cell whose gap is 0 once, and none whose gap is over `blur`.
#[track_caller]
fn assert_touching<I: Ord + Copy + Debug>(
    found: &[I],
    gaps: impl Iterator<Item = (I, f64)>,
    blur: f64,
) {
    assert!(found.is_sorted_by(|a, b| a < b));
    let mut known = 0;
    for (cell, gap) in gaps {
        let listed = found.binary_search(&cell).is_ok();
        assert!(if listed { gap <= blur } else { gap > 0.0 }, "{cell:?} is {gap} away");
        known += usize::from(listed);
    }
    assert_eq!(known, found.len());
}

fn sorted_cells<I: Ord + Copy>(crossings: &[Crossing<I>]) -> Vec<I> {
    assert!(crossings.is_sorted_by(|a, b| a.enter <= b.enter));
    assert!(crossings.iter().all(|at| 0.0 <= at.enter && at.enter <= at.exit && at.exit <= 1.0));
    let mut cells: Vec<_> = crossings.iter().map(|at| at.cell).collect();
    cells.sort();
    cells
}

fn rectangle(a: DVec2, b: DVec2) -> [DVec2; 4] {
    [a, dvec2(b.x, a.y), b, dvec2(a.x, b.y)]
}

/// Two points, from very near to far apart, and at times level or upright.
fn ends(random: &mut Random, reach: f64) -> [DVec2; 2] {
    let (a, b) = (spot(random, reach), spot(random, reach));
    let shape = [DVec2::X, DVec2::Y, DVec2::ONE, DVec2::ONE][random.below(4) as usize];
    [a, a + (b - a) * shape * f64::from(random.unit().sqrt())]
}

#[test]
fn areas_on_every_kind_of_mesh_agree_with_brute_force() {
    let (mut random, mut cells, mut crossings) = (Random::new(1), Vec::new(), Vec::new());
    for mesh in meshes() {
        let outlines = outlines(&mesh);
        let each = || (0..).zip(&outlines);
        for _ in 0..40 {
            let [a, b] = ends(&mut random, 6.0);
            mesh.cells_in_box(a, b, &mut cells).unwrap();
            assert_touching(&cells, each().map(|(id, at)| (id, gap(at, &rectangle(a, b)))), 1e-12);
            let radius = a.distance(b) / 2.0;
            mesh.cells_in_circle(a, radius, &mut cells).unwrap();
            assert_touching(&cells, each().map(|(id, at)| (id, distance(at, a) - radius)), 1e-12);
            mesh.cells_along(a, b, &mut crossings).unwrap();
            let gaps = each().map(|(id, at)| (id, gap(at, &[a, b])));
            assert_touching(&sorted_cells(&crossings), gaps, 1e-12);
            for &Crossing { cell, enter, exit } in &crossings {
                let away = |at: f64| distance(&outlines[cell as usize], a.lerp(b, at));
                assert!(away(enter) < 1e-9 && away(exit) < 1e-9);
                assert!(enter == 0.0 || away(enter - 1e-7) > 0.0);
                assert!(exit == 1.0 || away(exit + 1e-7) > 0.0);
            }
        }
    }
}

#[test]
fn a_box_that_only_touches_a_cell_or_misses_it_by_a_hair_is_judged_exactly() {
    let (mut random, mut cells) = (Random::new(3), Vec::new());
    let diamond = [(2., 0.), (4., 2.), (2., 4.), (0., 2.)].map(|(x, y)| vec3(x, y, 0.0));
    let mesh = Mesh::from_cells(diamond.to_vec(), [[0, 1, 2, 3]]).unwrap();
    for _ in 0..100 {
        // A point of an edge, and a box that lies outside it.
        let along = f64::from(random.below(1 << 30)) / f64::from(1 << 29);
        let way =
            [1.0, -1.0].map(|x| [dvec2(x, 1.0), dvec2(x, -1.0)]).concat()[random.below(4) as usize];
        let corner = dvec2(along, 2.0 - along) * way + 2.0;
        for (gap, count) in [(-1e-12, 1), (0.0, 1), (1e-12, 0)] {
            mesh.cells_in_box(corner + way * gap, corner + way, &mut cells).unwrap();
            assert_eq!(cells.len(), count, "{corner} and {gap}");
        }
    }
}

#[test]
fn areas_on_the_infinite_grid_agree_with_brute_force_near_and_far() {
    let (grid, mut random) = (OrganicGrid::new(2), Random::new(2));
    let (mut cells, mut crossings) = (Vec::new(), Vec::new());
    for place in PLACES {
        let (mesh, center) = (around(&grid, place, 2), grid.chunk_center(place));
        let outlines = outlines(&mesh);
        let each = || mesh.cell_ids().unwrap().iter().copied().zip(&outlines);
        for _ in 0..12 {
            let [a, b] = ends(&mut random, 3.5).map(|end| end + center);
            let local = [a - center, b - center];
            grid.cells_in_box(a, b, &mut cells).unwrap();
            let corners = rectangle(local[0], local[1]);
            assert_touching(&cells, each().map(|(id, at)| (id, gap(at, &corners))), 3.0 * BLUR);
            grid.cells_in_circle(a, 1.3, &mut cells).unwrap();
            let gaps = each().map(|(id, at)| (id, distance(at, local[0]) - 1.3));
            assert_touching(&cells, gaps, 3.0 * BLUR);
            grid.cells_along(a, b, &mut crossings).unwrap();
            let gaps = each().map(|(id, at)| (id, gap(at, &local)));
            assert_touching(&sorted_cells(&crossings), gaps, 3.0 * BLUR);
        }
    }
}

#[test]
fn a_long_segment_steps_from_neighbor_to_neighbor_without_a_gap() {
    let (grid, mut crossings) = (OrganicGrid::new(3), Vec::new());
    let (from, to) = (dvec2(-130.3, 40.1), dvec2(90.7, -75.2));
    grid.cells_along(from, to, &mut crossings).unwrap();
    assert_eq!((crossings[0].cell, crossings[0].enter), (grid.cell_at(from).unwrap(), 0.0));
    assert_eq!(crossings.last().unwrap().cell, grid.cell_at(to).unwrap());
    for pair in crossings.windows(2) {
        assert!(grid.cell_neighbors(pair[0].cell).unwrap().any(|cell| cell == pair[1].cell));
        assert!((pair[0].exit - pair[1].enter).abs() < 1e-7);
    }
}

#[test]
fn cells_include_their_edges_and_corners() {
    let (mesh, mut cells, mut crossings) = (squares(3), Vec::new(), Vec::new());
    mesh.cells_in_box([1.0, 1.0], [1.0, 1.0], &mut cells).unwrap();
    assert_eq!(cells, [0, 1, 3, 4]);
    mesh.cells_in_circle([1.5, 1.5], 0.5, &mut cells).unwrap();
    assert_eq!(cells, [1, 3, 4, 5, 7]);
    mesh.cells_in_circle([0.0, 0.0], 1e39, &mut cells).unwrap();
    assert_eq!(cells.len(), 9);
    let mut along = |from: [f64; 2], to: [f64; 2]| {
        mesh.cells_along(from, to, &mut crossings).unwrap();
        crossings.iter().map(|at| (at.cell, at.enter, at.exit)).collect::<Vec<_>>()
    };
    let diagonal = [(0, 0.0, 0.5), (1, 0.5, 0.5), (3, 0.5, 0.5), (4, 0.5, 1.0)];
    assert_eq!(along([0.5, 0.5], [1.5, 1.5]), diagonal);
    let on_an_edge = [(1, 0.0, 0.5), (4, 0.0, 0.5), (0, 0.5, 1.0), (3, 0.5, 1.0)];
    assert_eq!(along([1.5, 1.0], [0.5, 1.0]), on_an_edge);
    assert_eq!(along([2.5, 2.5], [2.5, 2.5]), [(8, 0.0, 1.0)]);
    assert_eq!(along([-1e30, 0.5], [1e30, 0.5]).len(), 3);
}

#[test]
fn bad_areas_are_refused_and_leave_an_empty_list() {
    let (grid, mesh) = (OrganicGrid::new(1), squares(2));
    let (mut cells, mut ids, origin) = (vec![1], Vec::new(), DVec2::ZERO);
    for bad in [f64::NAN, f64::INFINITY, f64::MIN] {
        assert_refused(mesh.cells_in_box(origin, [bad, 0.0], &mut cells), "must be finite");
        assert_refused(mesh.cells_in_circle([0.0, bad], 1.0, &mut cells), "must be finite");
        assert_refused(grid.cells_in_circle(origin, bad, &mut ids), "the radius");
        assert_refused(grid.cells_along([bad, 0.0], origin, &mut Vec::new()), "must be finite");
    }
    assert!(cells.is_empty());
    assert_refused(grid.cells_in_circle(origin, 1e4, &mut ids), "the limit is 10000");
    assert_refused(grid.cells_in_box(origin, [1e39, 1.0], &mut ids), "the limit is 10000");
    assert_refused(grid.cells_along(origin, [1e6, 1.0], &mut Vec::new()), "the limit is 10000");
    assert_refused(grid.cells_in_circle([1e12, 0.0], 1.0, &mut ids), "past the end of the grid");
    assert_eq!(grid.cached_bytes(), 0);
}
