//! Paths on finite maps, beside a plain Dijkstra.

use proptest::prelude::*;
use quadrille::glam::{Vec2, Vec3};
use quadrille::path::{Batch, FlowField, Neighbors, Outcome, PathMap, Search, Searcher, Step};
use quadrille::{Error, Mesh, Random};

use crate::model::{Model, PARTIAL, assert_close, drawn};
use crate::support::{allocations, assert_refused, seeded};

const STEPS: Search = Search { jump: false, ..Search::DEFAULT };

fn check_paths(model: &mut Model, searcher: &mut Searcher) {
    let from = model.any_cell();
    let right = model.costs_from(from);
    for search in [STEPS, Search::default(), PARTIAL].repeat(4) {
        let to = model.any_cell();
        let path = searcher.find(&model.map, from, to, search).unwrap();
        let reachable = right[to as usize].is_finite();
        assert_eq!(path.outcome, if reachable { Outcome::Found } else { Outcome::Unreachable });
        assert_eq!(path.is_partial(), !reachable && search.partial && !model.walls[from as usize]);
        let Some(&end) = path.cells.last() else {
            assert!(!reachable && path.cost == f64::INFINITY);
            continue;
        };
        assert_eq!(path.cells[0], from);
        assert_close(path.cost, right[end as usize]);
        assert_close(model.walk(path.cells), path.cost);
        let reached = (0..right.len() as u32).filter(|&cell| right[cell as usize].is_finite());
        let nearest = reached.map(|cell| model.distance(cell, to)).fold(f64::INFINITY, f64::min);
        assert_close(model.distance(end, to), nearest);
    }
}

/// Only a large map takes the jumps that are made for scattered walls.
#[test]
fn jumps_among_scattered_walls_cost_what_dijkstra_finds() {
    const SIZE: [u32; 2] = [151, 123];
    let (mut random, mut searcher, mut found) = (Random::new(3), Searcher::new(), 0);
    let mut map = PathMap::squares(SIZE[0], SIZE[1], Neighbors::Eight, Step::Distance).unwrap();
    let cells = map.cell_count() as u32;
    for _ in 0..5 {
        (0..cells / 10).for_each(|_| map.set_wall(random.below(cells), true).unwrap());
        let open =
            |x: i64, y: i64| map.square(x, y).ok().filter(|&cell| !map.walls()[cell as usize]);
        let steps = |&cell: &u32| {
            let (x, y) = (i64::from(cell % SIZE[0]), i64::from(cell / SIZE[0]));
            (0..9).filter_map(move |at| {
                let (to_x, to_y) = (x + at % 3 - 1, y + at / 3 - 1);
                let next = open(to_x, y).and(open(x, to_y)).and(open(to_x, to_y))?;
                Some((next, if at % 2 == 0 { 1_414_213_562u64 } else { 1_000_000_000 }))
            })
        };
        let from = (cells / 2..cells).find(|&cell| steps(&cell).count() > 6).unwrap();
        let right = pathfinding::prelude::dijkstra_all(&from, steps);
        for to in (0..40).map(|_| random.below(cells)).filter(|&to| to != from) {
            let path = searcher.find(&map, from, to, Search::default()).unwrap();
            assert_eq!(path.is_found(), right.contains_key(&to));
            if let Some(&(_, cost)) = right.get(&to) {
                assert_close(path.cost, cost as f64 / 1e9);
                assert!(path.cells.windows(2).all(|at| steps(&at[0]).any(|step| step.0 == at[1])));
                found += 1;
            }
        }
    }
    assert!(found > 80, "{found}");
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn paths_cost_what_dijkstra_finds_plain_prepared_and_after_changes(seed: u64) {
        let (mut model, mut searcher) = (Model::new(seed), Searcher::new());
        check_paths(&mut model, &mut searcher);
        for _ in 0..3 {
            model.map.prepare().unwrap();
            check_paths(&mut model, &mut searcher);
            model.change();
            check_paths(&mut model, &mut searcher);
        }
    }

    #[test]
    fn a_budget_is_kept_and_never_gives_a_wrong_answer(seed: u64, budget in 0..200usize) {
        let (mut model, mut searcher) = (Model::new(seed), Searcher::new());
        let (from, to) = (model.any_cell(), model.any_cell());
        let right = model.costs_from(from)[to as usize];
        let path = searcher.find(&model.map, from, to, Search { budget: Some(budget), ..PARTIAL }).unwrap();
        assert!(path.expanded <= budget);
        match path.outcome {
            Outcome::Found => assert_close(path.cost, right),
            Outcome::Unreachable => assert!(right.is_infinite()),
            Outcome::OutOfBudget => {
                assert_eq!(path.expanded, budget);
                assert_close(model.walk(path.cells), path.cost);
            }
        }
    }

    #[test]
    fn the_cells_within_a_cost_are_those_of_dijkstra(seed: u64) {
        let (mut model, mut searcher) = (Model::new(seed), Searcher::new());
        let (from, rim) = (model.any_cell(), model.any_cell());
        let right = model.costs_from(from);
        let limit = right[rim as usize];
        let reached = searcher.within(&model.map, from, limit).unwrap();
        reached.iter().for_each(|&(cell, cost)| assert_close(cost, right[cell as usize]));
        assert!(reached.windows(2).all(|two| two[0].1 <= two[1].1 && two[0].0 != two[1].0));
        let count = |limit| right.iter().filter(|&&cost| cost.is_finite() && cost <= limit).count();
        assert!((count(limit)..=count(limit * 1.000001)).contains(&reached.len()));
    }
}

#[test]
fn costs_below_one_draw_the_path_aside() {
    let mut map = PathMap::squares(3, 2, Neighbors::Four, Step::One).unwrap();
    map.set_costs(&[1.0, 1.0, 1.0, 0.1, 0.1, 0.1]).unwrap();
    let mut searcher = Searcher::new();
    let path = searcher.find(&map, 0, 2, Search::default()).unwrap();
    assert_eq!(path.cells, [0, 3, 4, 5, 2]);
    assert_close(path.cost, 1.3);
}

#[test]
fn a_cell_is_its_own_path_unless_it_is_a_wall() {
    let (map, mut searcher) = (drawn(&["#."], Neighbors::Eight), Searcher::new());
    for search in [STEPS, PARTIAL] {
        let path = searcher.find(&map, 0, 0, search).unwrap();
        assert_eq!((path.outcome, path.cells), (Outcome::Unreachable, &[][..]));
        let path = searcher.find(&map, 1, 1, search).unwrap();
        assert_eq!((path.outcome, path.cells, path.cost), (Outcome::Found, &[1][..], 0.0));
    }
}

#[test]
fn a_partial_path_stops_beside_a_walled_goal() {
    let (map, mut searcher) = (drawn(&["...#"], Neighbors::Four), Searcher::new());
    let path = searcher.find(&map, 0, 3, PARTIAL).unwrap();
    assert_eq!((path.cells, path.is_partial(), path.is_found()), (&[0, 1, 2][..], true, false));
}

#[test]
fn a_diagonal_does_not_cut_a_corner() {
    let mut searcher = Searcher::new();
    for search in [STEPS, Search::default()] {
        let mut cost =
            |rows| searcher.find(&drawn(rows, Neighbors::Eight), 0, 3, search).unwrap().cost;
        assert_eq!(cost(&["..", ".."]), std::f64::consts::SQRT_2);
        assert_eq!(cost(&[".#", ".."]), 2.0);
        assert_eq!(cost(&[".#", "#."]), f64::INFINITY);
    }
}

/// Three islands side by side, each a cup that lures a plain search in.
fn islands() -> PathMap {
    let mut map = PathMap::squares(3 * 41, 40, Neighbors::Four, Step::One).unwrap();
    for cell in 0..3 * 41 * 40 {
        let (x, y) = (cell % 41, cell / (3 * 41));
        let cup =
            (y == 36 && (2..=37).contains(&x)) || ((x == 2 || x == 37) && (2..36).contains(&y));
        map.set_wall(cell, x == 40 || cup).unwrap();
    }
    map
}

#[test]
fn preparing_speeds_up_every_island() {
    let (mut map, mut searcher) = (islands(), Searcher::new());
    let mut expanded = |map: &PathMap| {
        [20, 61, 102].map(|x| {
            let [from, to] = [30, 38].map(|y| map.square(x, y).unwrap());
            searcher.find(map, from, to, STEPS).unwrap().expanded
        })
    };
    let plain = expanded(&map);
    map.prepare().unwrap();
    let prepared = expanded(&map);
    assert!(
        plain.iter().zip(prepared).all(|(&plain, prepared)| prepared * 4 < plain),
        "{plain:?} {prepared:?}"
    );
    let across = searcher.find(&map, 0, 41, STEPS).unwrap();
    assert_eq!((across.outcome, across.expanded), (Outcome::Unreachable, 0));
}

#[test]
fn only_a_change_that_can_shorten_a_path_drops_the_preparation() {
    let mut map = islands();
    map.prepare().unwrap();
    map.set_wall(0, true).unwrap();
    map.set_cost(1, 5.0).unwrap();
    assert!(map.is_prepared());
    map.set_wall(40, false).unwrap();
    assert!(!map.is_prepared());
    map.prepare().unwrap();
    map.set_cost(1, 4.0).unwrap();
    assert!(!map.is_prepared());
}

#[test]
fn the_least_and_greatest_costs_give_the_cheapest_path() {
    let mut searcher = Searcher::new();
    let mut map = PathMap::squares(30, 30, Neighbors::Eight, Step::Distance).unwrap();
    let mut random = Random::new(1);
    for extremes in
        [[1e-45, 1e-45], [f32::MAX, f32::MAX], [1e-45, f32::MAX], [1.0, f32::MAX], [1e-45, 1.0]]
    {
        map.set_costs(&(0..900).map(|_| extremes[random.below(2) as usize]).collect::<Vec<_>>())
            .unwrap();
        let field = FlowField::new(&map, &[899]).unwrap();
        for _ in 0..2 {
            for from in (0..900).step_by(37) {
                let cost = searcher.find(&map, from, 899, Search::default()).unwrap().cost;
                assert_close(cost, field.distances()[from as usize]);
            }
            map.prepare().unwrap();
        }
    }
}

#[test]
fn cells_with_one_center_are_joined_for_nothing() {
    let mesh = Mesh::from_triangles(vec![Vec3::ZERO; 5], vec![0, 1, 2, 2, 1, 3, 2, 3, 4]).unwrap();
    let (mut map, mut searcher) = (PathMap::new(&mesh, Step::Distance).unwrap(), Searcher::new());
    map.prepare().unwrap();
    let path = searcher.find(&map, 0, 2, STEPS).unwrap();
    assert_eq!((path.cells, path.cost), (&[0, 1, 2][..], 0.0));
    assert_eq!(FlowField::new(&map, &[2]).unwrap().next(), [1, 2, 2]);
}

#[test]
fn a_path_crosses_a_cell_with_thousands_of_neighbors() {
    const SIDES: u32 = 3000;
    let ring = |radius| {
        let turn = |side| side as f32 / SIDES as f32 * std::f32::consts::TAU;
        (0..SIDES).map(move |side| Vec2::from_angle(turn(side)).extend(0.0) * radius)
    };
    let spikes = (0..SIDES).map(|side| vec![side, SIDES + side, (side + 1) % SIDES]);
    let cells = spikes.chain([(0..SIDES).collect()]);
    let mesh = Mesh::from_cells(ring(1.0).chain(ring(2.0)).collect(), cells).unwrap();
    let map = PathMap::new(&mesh, Step::Distance).unwrap();
    assert_eq!(Searcher::new().find(&map, 7, 2000, STEPS).unwrap().cells, [7, SIDES, 2000]);
    assert!(FlowField::new(&map, &[SIDES]).unwrap().next().iter().all(|&next| next == SIDES));
}

#[test]
fn a_batch_gives_the_paths_of_single_searches() {
    let (mut batch, mut searcher) = (Batch::new(), Searcher::new());
    for (seed, count) in [100, 3, 0, 41].into_iter().enumerate() {
        let mut model = Model::new(seed as u64);
        let queries: Vec<_> = (0..count).map(|_| [model.any_cell(), model.any_cell()]).collect();
        batch.find(&model.map, &queries, PARTIAL).unwrap();
        assert_refused(batch.find(&model.map, &[[0, u32::MAX]], PARTIAL), "out of range");
        assert_eq!((batch.paths().len(), batch.path(count)), (count, None));
        for (path, [from, to]) in batch.paths().zip(queries) {
            assert_eq!(path, searcher.find(&model.map, from, to, PARTIAL).unwrap());
        }
    }
}

#[test]
fn a_reused_searcher_allocates_nothing() {
    let (map, mut searcher, mut points) = (islands(), Searcher::new(), Vec::new());
    let open = PathMap::squares(50, 50, Neighbors::Eight, Step::Distance).unwrap();
    let mut frame = || {
        map.smooth(None, searcher.find(&map, 20, 38 * 123, PARTIAL).unwrap().cells, &mut points)
            .unwrap();
        searcher.find(&open, 0, 2470, Search::default()).unwrap();
        searcher.within(&map, 0, 30.0).unwrap();
        searcher.would_cut(&map, &[0], &[39], 1).unwrap();
    };
    frame();
    assert_eq!(allocations::measure(frame).1.allocations, 0);
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut map = drawn(&["..."], Neighbors::Four);
    for cost in [-1.0, 0.0, f32::NAN, f32::INFINITY] {
        assert_refused(map.set_cost(1, cost), "the cost of cell 1");
        assert_refused(map.set_costs(&[2.0, 2.0, cost]), "the cost of cell 2");
    }
    assert_eq!(map.cost(0), Ok(1.0));
    assert_refused(map.set_costs(&[1.0]), "it needs 3");
    assert_refused(map.set_walls(&[true]), "it needs 3");
    assert_refused(map.set_wall(3, true), "cell 3 is out of range");
    assert_refused(map.square(-1, 0), "outside the map of 3 by 1");
    assert_refused(Searcher::new().find(&map, 0, 3, STEPS), "the goal cell 3");
    assert_refused(Searcher::new().within(&map, 0, f64::NAN), "the cost limit is NaN");
    assert_refused(FlowField::new(&map, &[3]), "the goal cell 3");
    assert_refused(map.cuts(&[3], &[0]), "the spawn cell 3");
    assert_refused(PathMap::squares(0, 5, Neighbors::Four, Step::One), "at least 1 cell");
    assert_refused(PathMap::squares(u32::MAX, u32::MAX, Neighbors::Four, Step::One), "limit");
}

#[test]
fn a_refused_allocation_is_an_error_and_the_searcher_lives_on() {
    let (mut map, mut searcher) = (islands(), Searcher::new());
    let failures = allocations::refusing_over(4000, || {
        [
            searcher.find(&map, 0, 5, STEPS).err(),
            map.prepare().err(),
            FlowField::new(&map, &[0]).err(),
            map.set_cost(0, 2.0).err(),
        ]
    });
    assert!(failures.iter().all(|failure| matches!(failure, Some(Error::OutOfMemory(_)))));
    assert_eq!(searcher.find(&map, 0, 5, STEPS).unwrap().cost, 5.0);
}
