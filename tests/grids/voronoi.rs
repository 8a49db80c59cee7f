//! The Voronoi grid.

use std::collections::BTreeSet;

use quadrille::grid::{VoronoiGrid, VoronoiOptions};

use super::support::assert_refused;
use super::tilings::sides;
use super::*;

fn voronoi(seed: u64, wildness: f32, evenness: f32) -> VoronoiGrid {
    VoronoiGrid::with_options(seed, VoronoiOptions { spacing: 1.0, wildness, evenness }).unwrap()
}

#[test]
fn without_evenness_a_point_is_in_the_cell_of_the_nearest_site() {
    let mut random = Random::new(1);
    for (seed, wildness) in [(1, 0.0), (2, 0.5), (3, 1.0)] {
        let grid = voronoi(seed, wildness, 0.0);
        let cells = cell_ids(&around(&grid, Chunk::ORIGIN, 1));
        let sites = Vec::from_iter(cells.iter().map(|&cell| grid.site(cell).unwrap()));
        for point in (0..1500).map(|_| spot(&mut random, 12.0)) {
            let least = sites.iter().map(|site| site.distance(point)).fold(f64::MAX, f64::min);
            let site = grid.site(grid.cell_at(point).unwrap()).unwrap();
            assert!(site.distance(point) < least + 1e-5);
        }
    }
}

#[test]
fn neighbors_are_those_of_delaunators_triangles() {
    let grid = voronoi(4, 1.0, 0.3);
    let cells = cell_ids(&around(&grid, Chunk::ORIGIN, 7));
    let site = |&cell| grid.site(cell).map(|DVec2 { x, y }| delaunator::Point { x, y }).unwrap();
    let triangles = delaunator::triangulate(&Vec::from_iter(cells.iter().map(site))).triangles;
    let inner = |cell: CellId| cell.chunk.distance(Chunk::ORIGIN) < 7;
    let edges = triangles.as_chunks().0.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let expected = edges.map(|ends| ends.map(|at| cells[at])).filter(|ends| inner(ends[0]));
    let found = (cells.iter().filter(|cell| inner(**cell)))
        .flat_map(|&cell| grid.cell_neighbors(cell).unwrap().map(move |other| [cell, other]));
    assert!(BTreeSet::from_iter(expected) == BTreeSet::from_iter(found));
}

#[test]
fn seams_close_over_a_quarter_of_a_million_wild_cells() {
    // Among so many, some four sites lie on one circle.
    let grid = voronoi(5, 1.0, 0.0);
    let world = grid.wrapped(32, 32).unwrap();
    let mesh = around(&world, Chunk::ORIGIN, 99);
    assert_eq!(mesh.adjacency().unwrap().items().len(), 6 * 32 * 32 * 256);
    assert!((mesh.area() / world.period().element_product() - 1.0).abs() < 1e-6);
    assert!(sides(&mesh).flatten().any(|side| side < 1e-4));
    assert_eq!(mesh.triangles().unwrap().len(), 4 * mesh.cell_count());
}

#[test]
fn by_default_cells_vary_and_none_is_a_sliver() {
    let mesh = around(&VoronoiGrid::new(6), Chunk::ORIGIN, 8);
    let mut counts = BTreeSet::new();
    for (sides, cell) in sides(&mesh).zip(mesh.cells().iter()) {
        let at = |k: usize| mesh.positions()[cell[k % cell.len()] as usize].truncate();
        let area =
            (0..cell.len()).map(|k| (at(k) - at(0)).perp_dot(at(k + 1) - at(0))).sum::<f32>();
        let roundness = std::f32::consts::TAU * area / sides.iter().sum::<f32>().powi(2);
        assert!(area / 2.0 > 0.4 && roundness > 0.65, "{area} {roundness}");
        assert!(sides.iter().all(|&side| side > 0.1), "{sides:?}");
        let convex = |k: usize| (at(k + 1) - at(k)).perp_dot(at(k + 2) - at(k + 1)) > 0.0;
        assert!((0..cell.len()).all(convex));
        counts.insert(cell.len());
    }
    assert!(counts.is_superset(&[4, 5, 6, 7, 8].into()), "{counts:?}");
}

#[test]
fn without_wildness_the_cells_are_regular_hexes() {
    let mesh = around(&voronoi(7, 0.0, 0.3), Chunk::ORIGIN, 1);
    let regular = |side: &f32| (side - 3f32.sqrt() / 3.0).abs() < 1e-5;
    assert!(sides(&mesh).all(|sides| sides.len() == 6 && sides.iter().all(regular)));
}

#[test]
fn bad_options_and_ids_are_refused() {
    let usual = VoronoiOptions::default();
    let make = |options| VoronoiGrid::with_options(0, options);
    assert_refused(make(VoronoiOptions { spacing: 0.0, ..usual }), "spacing");
    assert_refused(make(VoronoiOptions { wildness: 1.5, ..usual }), "wildness");
    assert_refused(make(VoronoiOptions { evenness: f32::NAN, ..usual }), "evenness");
    assert_refused(VoronoiGrid::new(0).site(CellId::NONE), "out of range");
}
