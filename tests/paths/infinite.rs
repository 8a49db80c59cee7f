//! Paths on any grid, beside those on its mesh.

use proptest::prelude::*;
use quadrille::glam::{dvec2, vec3};
use quadrille::grid::{OrganicGrid, OrganicOptions, Patch, Region, TriangleGrid};
use quadrille::path::{InfiniteMap, Outcome, PathMap, Search, Searcher, Slopes, Step, Walker};
use quadrille::{CellId, Chunk, Mesh, Random, limits};

use crate::long::organic;
use crate::model::{PARTIAL, assert_close};
use crate::support::{allocations, assert_refused, seeded};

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

/// Rows of bricks of random widths on a ramp, which share an edge only with those in their row.
#[test]
fn paths_and_routes_cross_the_t_junctions_of_a_mesh_and_keep_to_its_slopes() {
    let (mut random, mut searcher, mut answers) = (Random::new(5), Searcher::new(), [0; 2]);
    for round in 0..20 {
        let (mut positions, mut cells, mut bricks) = (Vec::new(), Vec::new(), Vec::new());
        for row in 0..5 {
            // No two neighboring rows have a joint in the same place.
            let joints = Vec::from_iter((0..7).map(|at| 8 * at + 2 * random.below(3) + row % 2));
            for (at, &x) in joints.iter().enumerate() {
                let first = positions.len() as u32;
                positions
                    .extend([row, row + 1].map(|y| vec3(x as f32, 4.0 * y as f32, 2.0 * y as f32)));
                if at > 0 {
                    cells.push([first - 2, first, first + 1, first - 1]);
                    bricks.push((row, joints[at - 1], x));
                }
            }
        }
        let mesh = Mesh::from_cells(positions, cells).unwrap();
        let (centers, id) = (mesh.centers().unwrap(), |cell| CellId::new(0, 0, cell as u32));
        let mut map = InfiniteMap::new(mesh, Step::Distance);
        let walls = Vec::from_iter(bricks.iter().map(|_| random.below(4) == 0));
        (0..walls.len()).for_each(|cell| map.set_wall(id(cell), walls[cell]).unwrap());
        let may_climb = round % 2 == 0;
        map.set_slopes(Slopes { max_up: if may_climb { 1.0 } else { 0.01 }, ..Slopes::default() })
            .unwrap();

        // Floyd and Warshall's costs, over the bricks that touch.
        let all = 0..bricks.len();
        let step = |from: usize, to: usize| {
            let ((row, left, right), (other, start, end)) = (bricks[from], bricks[to]);
            let touches = left <= end && start <= right && row.abs_diff(other) <= 1;
            let leads = touches && !walls[from] && !walls[to] && (may_climb || other <= row);
            if leads { centers[from].distance(centers[to]).into() } else { f64::INFINITY }
        };
        let mut costs = Vec::from_iter(
            all.clone().map(|from| Vec::from_iter(all.clone().map(|to| step(from, to)))),
        );
        for via in all.clone() {
            for (from, to) in all.clone().flat_map(|from| all.clone().map(move |to| (from, to))) {
                costs[from][to] = costs[from][to].min(costs[from][via] + costs[via][to]);
            }
        }
        for _ in 0..20 {
            let [from, to] = [(); 2].map(|()| random.below(bricks.len() as u32) as usize);
            let path = searcher.find_infinite(&map, id(from), id(to), Search::default()).unwrap();
            assert_close(path.cost, costs[from][to]);
            map.smooth_points(path.cells, Chunk::ORIGIN, &mut Vec::new()).unwrap();
            let route = searcher
                .route(&map, centers[from].as_dvec3(), centers[to].as_dvec3(), Walker::default())
                .unwrap();
            assert_eq!(route.is_found(), costs[from][to].is_finite());
            answers[usize::from(route.is_found())] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count > 80), "{answers:?}");
}

#[test]
fn three_cells_on_one_edge_are_each_one_step_from_the_others() {
    let corners = [(0., 0., 0.), (0., 1., 0.), (1., 0., 0.), (-1., 0., 0.), (0., 0., 1.)]
        .map(|(x, y, z)| vec3(x, y, z));
    let mesh = Mesh::from_triangles(corners.into(), vec![1, 0, 2, 0, 1, 3, 0, 1, 4]).unwrap();
    let (mut map, mut searcher) = (InfiniteMap::new(mesh, Step::One), Searcher::new());
    let cells = [0, 1, 2].map(|cell| CellId::new(0, 0, cell));
    let mut steps = |map: &InfiniteMap, from: usize| {
        cells
            .map(|to| searcher.find_infinite(map, cells[from], to, Search::default()).unwrap().cost)
    };
    assert_eq!([0, 1, 2].map(|from| steps(&map, from)), [[0., 1., 1.], [1., 0., 1.], [1., 1., 0.]]);
    map.set_edge_wall(cells[1], cells[0], true).unwrap();
    assert_eq!([0, 1].map(|from| steps(&map, from)), [[0., 2., 1.], [2., 0., 1.]]);
}

#[test]
fn a_walled_in_goal_is_unreachable_at_once_unless_a_partial_path_is_wanted() {
    let (mut map, mut searcher) = (organic(), Searcher::new());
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
    let (map, mut searcher) = (organic(), Searcher::new());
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
fn edits_that_agree_with_a_function_outlast_it_and_its_errors_reach_routes() {
    let (mut map, cell) = (InfiniteMap::new(OrganicGrid::new(7), Step::One), CellId::new(0, 0, 5));
    let all = |cost: f32| {
        move |_: &Patch, costs: &mut [f32]| {
            costs.fill(cost);
            Ok(())
        }
    };
    map.set_base(1.0, all(f32::INFINITY)).unwrap();
    map.set_wall(cell, true).and(map.set_cost(cell, 1.0)).unwrap();
    map.set_base(1.0, all(3.0)).unwrap();
    assert_eq!((map.is_wall(cell), map.cost(cell)), (true, 1.0));

    map.set_base(1.0, all(0.5)).unwrap();
    let mut searcher = Searcher::new();
    assert_refused(searcher.route(&map, [0.0; 3], [1.0; 3], Walker::default()), "lower that");
}

#[test]
fn a_search_of_cached_chunks_allocates_nothing() {
    let (map, mut searcher) = (organic(), Searcher::new());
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
