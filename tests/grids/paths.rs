//! Searches by id, and the finite map of a range, against a plain Dijkstra.

use quadrille::grid::{HexGrid, HexTop, Planet, SquareGrid, Wrap};
use quadrille::path::{Batch, FlowField, InfiniteMap, Outcome, Search, Searcher, Slopes, Step};
use quadrille::terrain::Terrain;

use super::kinds::{Kind, kinds};
use super::steps::{Edit, Rules, Steps, assert_near};
use super::*;

const NEAR: f64 = 1e-4;

/// Some cells of a grid with random edits, walled in, and a model of them.
struct Yard {
    map: InfiniteMap,
    ids: Vec<CellId>,
    walls: Vec<bool>,
    steps: Steps,
    center: DVec3,
    range: f64,
    random: Random,
}

impl Yard {
    fn new(grid: Grid, center: DVec3, step: Step, seed: u64) -> Self {
        let (mut random, mut ids, mut range) = (Random::new(seed), Vec::new(), 0.5);
        while ids.len() < 250 && range < 30.0 {
            range *= 1.25;
            grid.cells_under_circle(center, range, &mut ids).unwrap();
        }
        let mut points = vec![DVec3::ZERO; ids.len()];
        grid.cell_points(&ids, &mut points).unwrap();
        let (mut map, mut rules) = (InfiniteMap::new(&grid, step), Rules::default());
        let (mut walls, mut costs, mut beside) = (Vec::new(), Vec::new(), Vec::new());
        for &id in &ids {
            let (mut inside, cost) = (Vec::new(), [1.0, 1.0, 3.0, 0.4][random.below(4) as usize]);
            for other in grid.cell_neighbors(id).unwrap().filter_map(CellId::some) {
                match ids.binary_search(&other) {
                    Ok(index) => inside.push(index as u32),
                    Err(_) => map.set_wall(other, true).unwrap(),
                }
            }
            walls.push(map.is_wall(id) || random.below(12) == 0);
            map.set_wall(id, walls[walls.len() - 1]).and(map.set_cost(id, cost)).unwrap();
            costs.push(f64::from(cost));
            beside.push(inside);
        }
        for _ in 0..ids.len() / 2 {
            let [cell, far] = [(); 2].map(|()| random.below(ids.len() as u32));
            let Some(&other) = beside[cell as usize].get(random.below(3) as usize) else {
                continue;
            };
            let id = |cell: u32| ids[cell as usize];
            match rules.change(&mut random, [cell, other, far], 0.5) {
                Edit::Fence([a, b], wall) => map.set_edge_wall(id(a), id(b), wall),
                Edit::Cost([from, to], cost) => map.set_edge_cost(id(from), id(to), cost),
                Edit::Link([from, to], cost) => map.set_link(id(from), id(to), cost),
            }
            .unwrap();
        }
        rules.slopes = Slopes { max_up: 0.6, max_down: 0.9, up_cost: 2.0, down_cost: 0.5 };
        map.set_slopes(rules.slopes).unwrap();
        let mut steps = Steps::new(ids.len());
        for (beside, from) in beside.iter().zip(0..) {
            for &to in beside {
                let [start, end] = [from, to].map(|cell| points[cell as usize]);
                let rise = grid.altitude_at(end) - grid.altitude_at(start);
                let apart = match grid.period() == DVec2::ZERO {
                    true => start.distance(end),
                    false => grid.ground_distance(start, end).hypot(rise),
                };
                let toll =
                    rules.edge(from, to) + rules.slope(rise, (apart * apart - rise * rise).sqrt());
                steps.add(
                    from,
                    to,
                    if step == Step::One { 1.0 } else { apart } * costs[to as usize] + toll,
                );
            }
        }
        rules.links.iter().for_each(|(&[from, to], &cost)| steps.add(from, to, cost.into()));
        Self { map, ids, walls, steps, center, range, random }
    }

    fn any_open(&mut self) -> u32 {
        let mut cells =
            std::iter::repeat_with(|| self.random.below(self.ids.len() as u32)).take(999);
        cells.find(|&cell| !self.walls[cell as usize]).unwrap()
    }

    fn check_searches(&mut self, searcher: &mut Searcher) {
        let (from, goals) = (self.any_open(), [(); 9].map(|()| self.any_open()));
        let Self { map, ids, steps, walls, .. } = self;
        let (costs, start) = (steps.costs(&[from], walls), ids[from as usize]);
        let index = |id: &CellId| ids.binary_search(id).unwrap() as u32;
        for (&to, turn) in goals.iter().zip(0..) {
            let (slack, right) = ([0.0, 0.0, 0.2][turn % 3], costs[to as usize]);
            let budget = (turn % 2 == 0).then_some(17);
            let search =
                Search { slack, budget, resume: true, partial: turn > 5, ..Search::DEFAULT };
            let outcome = (0..999).map(|_| {
                let path = searcher.find_infinite(map, start, ids[to as usize], search).unwrap();
                if !path.cells.is_empty() {
                    assert_near(
                        path.cost,
                        steps.walk(&path.cells.iter().map(index).collect::<Vec<_>>()),
                        NEAR,
                    );
                }
                if path.is_found() {
                    assert_near(path.cost, right, f64::from(slack) + NEAR);
                }
                path.outcome
            });
            let outcome = outcome.into_iter().find(|&outcome| outcome != Outcome::OutOfBudget);
            assert_eq!(
                outcome,
                Some(if right.is_finite() { Outcome::Found } else { Outcome::Unreachable })
            );
        }
        let mut batch = Batch::new();
        batch
            .find_infinite(map, &goals.map(|to| [start, ids[to as usize]]), Search::DEFAULT)
            .unwrap();
        assert_eq!((batch.infinite_paths().len(), batch.paths().len()), (9, 0));
        batch
            .infinite_paths()
            .zip(goals)
            .for_each(|(path, to)| assert_near(path.cost, costs[to as usize], NEAR));
        let reached = searcher.within_infinite(map, start, 6.123).unwrap();
        assert_eq!(reached.len(), costs.iter().filter(|&&cost| cost <= 6.123).count());
        assert!(reached.is_sorted_by_key(|&(_, cost)| cost));
        reached.iter().for_each(|(id, cost)| assert_near(*cost, costs[index(id) as usize], NEAR));
    }

    fn check_range(&mut self) {
        let (goal, near) = (self.any_open(), self.map.around(self.center, self.range).unwrap());
        let (grid, mut point) = (self.map.grid(), [DVec3::ZERO]);
        assert_eq!(near.walls(), self.walls);
        let (field, right) = (
            FlowField::new(&near, &[goal]).unwrap(),
            self.steps.reversed().costs(&[goal], &self.walls),
        );
        for (&id, cell) in self.ids.iter().zip(0..) {
            assert_eq!((near.id_of_cell(cell), near.index_of_cell(id)), (Ok(id), Ok(Some(cell))));
            assert_near(field.distances()[cell as usize], right[cell as usize], NEAR);
            grid.cell_points(&[id], &mut point).unwrap();
            let center = near.center(cell).unwrap().as_dvec3();
            assert!(grid.ground_distance(near.to_grid(center), point[0]) < 1e-3);
            // A cell on the far seam has two copies that are equally near.
            assert!(grid.ground_distance(near.to_grid(near.to_map(point[0])), point[0]) < 1e-3);
            assert!((near.to_map(point[0]).length() - center.length()).abs() < 1e-3);
        }
        assert!(near.to_map(self.center).truncate().length() < 1e-3);
        assert_eq!(near.index_of_cell(CellId::NONE), Ok(None));
    }
}

fn check(name: &str, grid: Grid, center: DVec3, seed: u64) {
    println!("{name}");
    let step = if seed.is_multiple_of(3) { Step::One } else { Step::Distance };
    let (mut yard, mut searcher) = (Yard::new(grid, center, step, seed), Searcher::new());
    (0..2).for_each(|_| yard.check_searches(&mut searcher));
    yard.check_range();
}

fn hills(grid: &Grid) -> Grid {
    let options =
        quadrille::world::NoiseOptions { feature_size: 6.0, water: 0.1, ..Default::default() };
    grid.with_terrain(Terrain::noise(4, options, 2.0).unwrap()).unwrap()
}

#[test]
fn searches_and_ranges_keep_to_edges_slopes_and_links_on_every_kind() {
    for (kind, seed) in kinds().into_iter().zip(0..) {
        let Kind { name, grid, center } = &kind;
        let finite = grid.chunk_width().is_infinite();
        let first = || grid.cell_center(grid.patch(*center).unwrap().mesh().id_of_cell(9).unwrap());
        let point =
            if finite { first().unwrap().extend(0.0) } else { kind.over(dvec2(1.3, 0.9), 0.0) };
        check(name, grid.clone(), point, seed);
    }
}

#[test]
fn searches_and_ranges_are_right_over_hills_and_the_sea_and_all_round_a_small_world() {
    let (organic, planet) = (OrganicGrid::new(5), Planet::new(2, 2).unwrap());
    let hexes = HexGrid::rectangle(12, 10, 1.0, HexTop::Pointy).unwrap();
    let squares = SquareGrid::endless(1.0).unwrap();
    let worlds = [
        ("hills", hills(&organic), DVec3::new(40.0, -9.0, 7.0)),
        ("a hilly planet", hills(&planet), DVec3::new(3.0, -2.0, 1.0)),
        ("one chunk of squares", squares.wrapped(1, 1).unwrap(), DVec3::new(100.2, 3.3, 0.0)),
        ("a ring of squares", squares.wrapped(1, None).unwrap(), DVec3::new(7.9, 0.1, 0.0)),
        (
            "a torus of hexes",
            hexes.wrapped(Wrap::Both).unwrap().grid().unwrap(),
            DVec3::new(0.3, -0.2, 0.0),
        ),
    ];
    for (name, grid, center) in worlds {
        (0..3).for_each(|seed| check(name, grid.clone(), center, seed));
    }
}

#[test]
fn a_range_wraps_only_where_it_reaches_all_round() {
    let map = InfiniteMap::new(SquareGrid::endless(1.0).unwrap().wrapped(1, 4).unwrap(), Step::One);
    let period = |range| map.around([7.9, 0.3, 0.0], range).unwrap().mesh().unwrap().period();
    assert_eq!([5.0, 10.0, 1e30].map(period), [DVec2::ZERO, dvec2(16.0, 0.0), dvec2(16.0, 64.0)]);
    support::assert_refused(map.around([0.0; 3], f64::NAN), "the range is NaN");
}

#[test]
fn paths_cost_what_a_peers_dijkstra_finds_and_straighten_within_open_cells() {
    let (mut random, mut searcher) = (Random::new(3), Searcher::new());
    for kind @ Kind { name, grid, .. } in &kinds() {
        let region = kind.level_region(2);
        let (ids, centers, adjacency) =
            (cell_ids(&region), region.centers().unwrap(), region.adjacency().unwrap());
        // A wall round the region keeps the search inside it.
        let rim = |cell: u32| {
            region.across().unwrap()[region.cells().range(cell)].contains(&quadrille::NONE)
        };
        let walls: Vec<bool> =
            (0..ids.len() as u32).map(|cell| rim(cell) || random.below(7) == 0).collect();
        let costs: Vec<f32> =
            ids.iter().map(|_| [0.5, 1.0, 1.0, 3.0][random.below(4) as usize]).collect();
        let open: Vec<u32> = (0..ids.len() as u32).filter(|&cell| !walls[cell as usize]).collect();
        for step in [Step::Distance, Step::One] {
            let mut map = InfiniteMap::new(grid, step);
            map.set_walls(
                &Vec::from_iter(ids.iter().zip(&walls).filter(|at| *at.1).map(|at| *at.0)),
                true,
            )
            .unwrap();
            map.set_costs(&ids, &costs).unwrap();
            let steps = |&from: &u32| {
                let length = |to: u32| {
                    if step == Step::One {
                        1.0
                    } else {
                        centers[from as usize].distance(centers[to as usize])
                    }
                };
                let next = adjacency.of(from).iter().copied().filter(|&to| !walls[to as usize]);
                next.map(|to| (to, (f64::from(length(to) * costs[to as usize]) * 1e9) as u64))
                    .collect::<Vec<_>>()
            };
            let mut found = 0;
            for _ in 0..8 {
                let [from, to] = [(); 2].map(|()| open[random.below(open.len() as u32) as usize]);
                let expected = pathfinding::prelude::dijkstra(&from, steps, |&cell| cell == to);
                let path = searcher
                    .find_infinite(&map, ids[from as usize], ids[to as usize], Search::default())
                    .unwrap();
                let Some((_, cost)) = expected else {
                    assert_eq!(path.outcome, Outcome::Unreachable, "{name}");
                    continue;
                };
                assert!(path.is_found() && (path.cost - cost as f64 / 1e9).abs() < 1e-3, "{name}");
                let mut points = Vec::new();
                map.smooth_points(path.cells, kind.center, &mut points).unwrap();
                for point in points
                    .windows(2)
                    .flat_map(|ends| (1..16).map(|k| ends[0].lerp(ends[1], f64::from(k) / 16.0)))
                {
                    assert!(
                        region
                            .cell_at(kind.level(point).truncate())
                            .unwrap()
                            .is_some_and(|cell| !walls[cell as usize]),
                        "{name}"
                    );
                }
                found += 1;
            }
            assert!(found > 1, "{name}");
        }
    }
}
