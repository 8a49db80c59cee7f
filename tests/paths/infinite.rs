use proptest::prelude::*;
use quadrille::glam::dvec2;
use quadrille::grid::{OrganicGrid, OrganicOptions, Region, TriangleGrid};
use quadrille::path::{InfiniteMap, Outcome, PathMap, Search, Searcher, Step};
use quadrille::{CellId, Chunk, Random, limits};

use crate::support::{allocations, assert_refused, seeded};

const PARTIAL: Search = Search { partial: true, ..Search::DEFAULT };

/// Walls in a region, and holds its paths equal to those on its mesh.
fn check_against_mesh(grid: OrganicGrid, center: Chunk, step: Step, seed: u64) {
    let mesh = grid.mesh(Region::Around { center, radius: 2 }, center).unwrap();
    let (ids, mut random) = (mesh.cell_ids().unwrap(), Random::new(seed));
    let (mut finite, mut infinite) =
        (PathMap::new(&mesh, step).unwrap(), InfiniteMap::new(grid, step));
    for (&id, cell) in ids.iter().zip(0..) {
        let on_rim = mesh.adjacency().unwrap().of(cell).len() < mesh.cells().of(cell).len();
        let (wall, cost) = (
            on_rim || random.below(5) == 0,
            if seed.is_multiple_of(2) { 1.0 } else { 0.2 + 2.0 * random.unit() },
        );
        finite.set_wall(cell, wall).and(finite.set_cost(cell, cost)).unwrap();
        infinite.set_wall(id, wall).and(infinite.set_cost(id, cost)).unwrap();
    }
    let (mut searcher, mut other, mut points, mut line) =
        (Searcher::new(), Searcher::new(), Vec::new(), Vec::new());
    for _ in 0..20 {
        let [from, to] = [(); 2].map(|()| random.below(ids.len() as u32));
        let right = other.find(&finite, from, to, PARTIAL).unwrap();
        let path = searcher
            .find_infinite(&infinite, ids[from as usize], ids[to as usize], PARTIAL)
            .unwrap();
        assert_eq!((path.outcome, path.is_partial()), (right.outcome, right.is_partial()));
        assert!(!path.is_found() || (path.cost - right.cost).abs() <= 1e-5 * right.cost);
        // Smoothing refuses walls and gaps, so it also shows that the path is legal.
        let cells: Vec<_> = path
            .cells
            .iter()
            .map(|id| ids.iter().position(|other| other == id).unwrap() as u32)
            .collect();
        finite.smooth(Some(&mesh), &cells, &mut line).unwrap();
        infinite.smooth(path.cells, center, &mut points).unwrap();
        if step == Step::Distance {
            // Rounding decides whether a corner that is all but in line counts as a turn.
            let length: f64 = points.windows(2).map(|two| two[0].distance(two[1])).sum();
            let right: f32 = line.windows(2).map(|two| two[0].distance(two[1])).sum();
            assert!((length - f64::from(right)).abs() < 1e-3);
            assert!(
                points
                    .last()
                    .zip(line.last())
                    .is_none_or(|(a, b)| a.as_vec2().distance(b.truncate()) < 1e-4)
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn paths_are_those_of_the_same_region_as_a_mesh(seed: u64, far: bool, count_steps: bool) {
        let center = if far { Chunk::new(2_000_000_000, -1_999_999_999) } else { Chunk::ORIGIN };
        check_against_mesh(OrganicGrid::new(seed), center, if count_steps { Step::One } else { Step::Distance }, seed);
    }
}

#[test]
fn steps_are_counted_right_on_a_users_wide_cells() {
    let six_triangles = |_, _: &mut _| TriangleGrid::hexagon(1, 2.0)?.mesh();
    let options = OrganicOptions {
        relaxation: quadrille::mesh::Relaxation::None,
        ..OrganicOptions::default()
    };
    for seed in 0..8 {
        let grid = OrganicGrid::with_chunks(0, options, six_triangles).unwrap();
        check_against_mesh(grid, Chunk::ORIGIN, Step::One, seed);
    }
}

#[test]
fn a_walled_in_goal_is_unreachable_at_once_unless_a_partial_path_is_wanted() {
    let (mut map, mut searcher) =
        (InfiniteMap::new(OrganicGrid::new(3), Step::Distance), Searcher::new());
    let [start, goal] = [0.0, 5.0].map(|x| map.grid().cell_at(dvec2(x, 0.1)).unwrap());
    map.grid().cell_neighbors(goal).unwrap().for_each(|cell| map.set_wall(cell, true).unwrap());
    let path = searcher.find_infinite(&map, start, goal, Search::default()).unwrap();
    assert_eq!((path.outcome, path.expanded, path.cells), (Outcome::Unreachable, 0, &[][..]));
    let path = searcher
        .find_infinite(&map, start, goal, Search { budget: Some(2000), ..PARTIAL })
        .unwrap();
    assert_eq!(
        (path.outcome, path.expanded, path.is_partial()),
        (Outcome::OutOfBudget, 2000, true)
    );
    assert!(
        map.grid().cell_center(*path.cells.last().unwrap()).unwrap().distance(dvec2(5.0, 0.1))
            < 0.7
    );
    assert_eq!(
        searcher.find_infinite(&map, goal, start, Search::default()).unwrap().outcome,
        Outcome::Unreachable
    );
}

#[test]
fn a_goal_a_billion_chunks_away_gets_a_partial_path_toward_it() {
    let (map, mut searcher) =
        (InfiniteMap::new(OrganicGrid::new(3), Step::Distance), Searcher::new());
    let search = Search { budget: Some(5000), ..PARTIAL };
    let path = searcher
        .find_infinite(&map, CellId::new(0, 0, 0), CellId::new(1_000_000_000, 0, 0), search)
        .unwrap();
    assert!(path.is_partial() && path.cells.last().unwrap().chunk.q > 3);
}

#[test]
fn walls_and_costs_are_kept_apart_and_read_back() {
    let (mut map, cell) =
        (InfiniteMap::new(OrganicGrid::new(3), Step::One), CellId::new(-4, 9, 17));
    map.set_cost(cell, 0.5)
        .and(map.set_wall(cell, true))
        .and(map.set_wall(CellId::new(-5, 0, 1), true))
        .unwrap();
    assert_eq!((map.walls().unwrap(), map.cost(cell)), (vec![CellId::new(-5, 0, 1), cell], 0.5));
    map.set_cost(cell, 1.0).unwrap();
    assert!(map.is_wall(cell));
    map.set_wall(cell, false).unwrap();
    assert!(!map.is_wall(cell) && map.walls().unwrap().len() == 1);
}

#[test]
fn a_search_of_cached_chunks_allocates_nothing() {
    let (map, mut searcher) =
        (InfiniteMap::new(OrganicGrid::new(3), Step::Distance), Searcher::new());
    let mut frame = || {
        assert!(
            searcher
                .find_infinite(&map, CellId::new(0, 0, 0), CellId::new(4, 2, 0), PARTIAL)
                .unwrap()
                .is_found()
        )
    };
    (0..2).for_each(|_| frame());
    assert_eq!(allocations::measure(frame).1.allocations, 0);
}

#[test]
fn bad_ids_costs_and_budgets_are_refused() {
    let (mut map, mut searcher) =
        (InfiniteMap::new(OrganicGrid::new(3), Step::One), Searcher::new());
    let (good, bad) = (CellId::new(0, 0, 0), CellId::new(0, 0, 9999));
    assert_refused(map.set_wall(bad, true), "there is no cell (0, 0, 9999)");
    assert_refused(map.set_cost(good, f32::NAN), "the cost of cell (0, 0, 0) is NaN");
    assert_refused(map.smooth(&[good, bad], Chunk::ORIGIN, &mut Vec::new()), "there is no cell");
    assert_refused(searcher.find_infinite(&map, good, bad, PARTIAL), "there is no cell");
    assert_refused(
        searcher.find_infinite(&map, good, CellId::new(i32::MAX, 0, 0), PARTIAL),
        "chunk",
    );
    let search = Search { budget: Some(limits::MAX_SEARCH_BUDGET + 1), ..PARTIAL };
    assert_refused(searcher.find_infinite(&map, good, good, search), "past the limit");
}
