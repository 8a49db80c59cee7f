//! Paths over ground that nobody has looked at.

use pathfinding::prelude::dijkstra;
use quadrille::path::{InfiniteMap, Search, Searcher, Step};

use super::*;

fn point(grid: &Grid, cell: CellId) -> DVec3 {
    let mut point = [DVec3::ZERO];
    grid.cell_points(&[cell], &mut point).map(|()| point[0]).unwrap()
}

fn depth(grid: &Grid, cell: CellId) -> f32 {
    let corners = Vec::from_iter(grid.cell_vertices(cell).unwrap());
    let mut heights = vec![0.0; corners.len()];
    grid.vertex_heights(&corners, &mut heights).unwrap();
    -heights.iter().sum::<f32>()
}

/// From 0.5 up, and a wall in one cell of 11.
fn toll(cell: CellId) -> f32 {
    if cell.index % 11 == 5 { f32::INFINITY } else { 0.5 + (cell.index % 3) as f32 }
}

#[test]
fn routes_keep_out_of_the_sea_and_are_the_cheapest() {
    let (mut random, mut searcher, mut found) = (Random::new(4), Searcher::new(), 0);
    for (name, flat, center) in grids().into_iter().filter(|kind| kind.1.period() == DVec2::ZERO) {
        let grid = flat.with_terrain(hills().with_sea(Some(-0.3)).unwrap()).unwrap();
        let mut map = InfiniteMap::new(grid.with_cache_bytes(9_000_000), Step::Distance);
        let base = |patch: &quadrille::grid::Patch, costs: &mut [f32]| {
            cell_ids(patch.mesh()).into_iter().zip(costs).for_each(|(id, cost)| *cost = toll(id));
            Ok(())
        };
        map.set_base(0.5, base).unwrap();
        let open = |cell: CellId| {
            let corners = grid.cell_vertices(cell).unwrap().len() as f32;
            toll(cell).is_finite() && depth(&grid, cell) <= 0.3 * corners
        };
        let mut cells = cell_ids(&around(&grid, center, 0));
        assert!(cells.iter().all(|&cell| map.is_wall(cell) != open(cell)), "{name}");
        cells.retain(|&cell| open(cell));
        for _ in 0..3 * usize::from(!cells.is_empty()) {
            let (from, to) = (pick(&mut random, &cells), pick(&mut random, &cells));
            let search = Search { budget: Some(3000), ..Default::default() };
            let path = searcher.find_infinite(&map, from, to, search).unwrap();
            if !path.is_found() {
                continue;
            }
            let steps = |&cell: &CellId| {
                let next =
                    grid.cell_neighbors(cell).unwrap().filter(|at| at.some().is_some_and(open));
                let cost = |to| point(&grid, cell).distance(point(&grid, to)) * f64::from(toll(to));
                Vec::from_iter(next.map(|to| (to, (cost(to) * 1e9) as u64)))
            };
            let cheapest = dijkstra(&from, steps, |&cell| cell == to).unwrap().1 as f64 / 1e9;
            assert!((path.cost - cheapest).abs() < 1e-4, "{name}");
            found += 1;
        }
    }
    assert!(found > 15, "{found}");
}

#[test]
fn a_flood_makes_walls_and_a_bridge_crosses_it() {
    let terrain = Terrain::level().with_sea(Some(-0.5)).unwrap();
    let mut world = GameWorld::new(
        SquareGrid::rectangle(9, 1, 1.0).unwrap().grid().unwrap(),
        Some(terrain),
        LAYER,
    )
    .unwrap();
    let [from, middle, to] = [0, 4, 8].map(|index| CellId::new(0, 0, index));
    let joined = |world: &GameWorld| {
        Searcher::new().find_infinite(world.map(), from, to, Search::default()).unwrap().is_found()
    };
    world.map_mut().set_cost(middle, 0.5).unwrap();
    assert!(joined(&world));
    world.sculpt(world.grid().cell_center(middle).unwrap(), 0.8, Brush::Level(-0.9)).unwrap();
    assert!(!joined(&world) && world.map().walls().unwrap().is_empty());
    world.map_mut().set_wall(middle, false).unwrap();
    assert!(joined(&world) && world.map().cost(middle) == 0.5);
}

#[test]
fn a_cost_below_the_stated_least_is_refused() {
    let mut map = InfiniteMap::new(OrganicGrid::new(7), Step::Distance);
    assert_refused(map.set_base(0.0, |_, _| Ok(())), "least cost");
    map.set_base(2.0, |_, _| Ok(())).unwrap();
    let [from, to] = [0, 9].map(|index| CellId::new(0, 0, index));
    assert_refused(
        Searcher::new().find_infinite(&map, from, to, Search::default()),
        "its function's least is 2",
    );
    assert!(map.cost(from).is_nan() && map.is_wall(from));
    let nowhere = CellId::new(0, 0, 9999);
    assert!(map.cost(nowhere) == 1.0 && !map.is_wall(nowhere));
}
