//! Edges, slopes, links and footprints on finite maps.

use proptest::prelude::*;
use quadrille::path::{
    FlowField, Link, Neighbors, Outcome, PathMap, Search, Searcher, Site, Slopes, Step,
};

use crate::model::Model;
use crate::steps::{Edit, Rules, Steps, assert_near};
use crate::support::{assert_refused, seeded};

/// The rounding of an `f32` center, in the slope of a short step.
const NEAR: f64 = 2e-5;

struct Ruled {
    model: Model,
    rules: Rules,
    heights: Vec<f32>,
}

impl Ruled {
    fn new(seed: u32) -> Self {
        let small = Model::small(seed);
        let heights = small.centers.iter().map(|center| center.z as f32).collect();
        let mut ruled = Self { model: small, rules: Rules::default(), heights };
        let Model { map, random, walls, .. } = &mut ruled.model;
        let changes = [0, 1, 8, walls.len() / 4, walls.len() * 2][random.below(5) as usize];
        if random.below(3) == 0 {
            if ruled.heights.iter().all(|&height| height == 0.0) {
                ruled.heights.fill_with(|| random.unit());
                map.set_heights(&ruled.heights).unwrap();
            }
            ruled.tilt();
        }
        (0..changes).for_each(|_| ruled.change());
        ruled
    }

    fn tilt(&mut self) {
        let [up, down, up_cost, down_cost] = [(); 4].map(|()| self.model.random.unit());
        self.rules.slopes = Slopes { max_up: 0.2 + up, max_down: 0.4 + down, up_cost, down_cost };
        self.model.map.set_slopes(self.rules.slopes).unwrap();
    }

    fn change(&mut self) {
        let model = &mut self.model;
        let [cell, far] = [(); 2].map(|()| model.any_cell());
        let beside = &model.adjacent[cell as usize];
        let Some(&beside) = beside.get(model.random.below(6) as usize % beside.len().max(1)) else {
            return;
        };
        let usual = model.step_cost(cell, beside) as f32;
        match self.rules.change(&mut model.random, [cell, beside, far], usual) {
            Edit::Fence([a, b], wall) => model.map.set_edge_wall(a, b, wall),
            Edit::Cost([from, to], cost) => model.map.set_edge_cost(from, to, cost),
            Edit::Link([from, to], cost) => model.map.set_link(from, to, cost),
        }
        .unwrap();
    }

    fn steps(&self) -> Steps {
        let Self { model, rules, heights } = self;
        let slope = |from: u32, to: u32| {
            let climb = model.centers[to as usize].z - model.centers[from as usize].z;
            let run = (model.distance(from, to).powi(2) - climb * climb).sqrt();
            rules.slope(f64::from(heights[to as usize]) - f64::from(heights[from as usize]), run)
        };
        let mut steps = Steps::new(model.walls.len());
        for from in 0..model.walls.len() as u32 {
            let beside = &model.adjacent[from as usize];
            for to in model.neighbors(from) {
                let mut edges = rules.edge(from, to);
                if !beside.contains(&to) {
                    let flanks =
                        beside.iter().filter(|&&by| model.adjacent[by as usize].contains(&to));
                    let round = |&by: &u32| rules.edge(from, by) + rules.edge(by, to);
                    if flanks
                        .clone()
                        .any(|&by| (round(&by) + slope(from, by) + slope(by, to)).is_infinite())
                    {
                        continue;
                    }
                    edges = flanks.map(round).fold(f64::INFINITY, f64::min);
                }
                steps.add(from, to, model.step_cost(from, to) + edges + slope(from, to));
            }
        }
        rules.links.iter().for_each(|(&[from, to], &cost)| steps.add(from, to, cost.into()));
        steps
    }

    fn check_searches(&mut self, searcher: &mut Searcher) {
        let (steps, model) = (self.steps(), &mut self.model);
        let from = model.any_cell();
        let costs = steps.costs(&[from], &model.walls);
        for slack in [0.0, 0.0, 0.0, 0.1, 2.0] {
            let (to, partial) = (model.any_cell(), model.random.below(2) == 0);
            let (right, search) =
                (costs[to as usize], Search { slack, partial, ..Search::DEFAULT });
            let path = searcher.find(&model.map, from, to, search).unwrap();
            assert_eq!(path.is_found(), right.is_finite());
            assert!(path.cells.iter().all(|&cell| !model.walls[cell as usize]));
            if !path.cells.is_empty() {
                assert_near(path.cost, steps.walk(path.cells), NEAR);
            }
            if path.is_found() {
                assert_near(path.cost, right, f64::from(slack) + NEAR);
            }
            let (whole, expanded) = ((path.outcome, path.cost), path.expanded);
            let mut slices = (0..4 * expanded + model.walls.len() + 9).map(|_| {
                let search = Search { budget: Some(5), resume: true, ..search };
                let path = searcher.find(&model.map, from, to, search).unwrap();
                assert!(path.expanded <= 5);
                (path.outcome, path.cost)
            });
            let last = slices.find(|slice| slice.0 != Outcome::OutOfBudget).unwrap();
            assert_eq!(last.0, whole.0);
            if last.0 == Outcome::Found {
                assert_near(last.1, right, f64::from(slack) + NEAR);
            }
        }
        let reached = searcher.within(&model.map, from, f64::INFINITY).unwrap();
        assert_eq!(reached.len(), costs.iter().filter(|cost| cost.is_finite()).count());
        reached.iter().for_each(|&(cell, cost)| assert_near(cost, costs[cell as usize], NEAR));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn searches_are_right_whether_prepared_with_a_slack_or_in_slices(seed: u32) {
        let (mut ruled, mut searcher) = (Ruled::new(seed), Searcher::new());
        let (map, cell) = (&ruled.model.map, seed % ruled.model.walls.len() as u32);
        let centers = [map.mesh().unwrap().center(cell).unwrap(), map.center(cell).unwrap()];
        prop_assert!(centers[0].distance(centers[1]) <= 1e-5 * centers[0].length().max(1.0));
        ruled.check_searches(&mut searcher);
        for _ in 0..3 {
            ruled.model.map.prepare().unwrap();
            ruled.check_searches(&mut searcher);
            ruled.change();
            ruled.check_searches(&mut searcher);
        }
    }

    #[test]
    fn a_flow_field_keeps_up_with_every_edit(seed: u32) {
        let mut ruled = Ruled::new(seed);
        let goals = ruled.model.some_cells();
        let mut field = FlowField::new(&ruled.model.map, &goals).unwrap();
        for round in 0..10 {
            let (steps, walls) = (ruled.steps(), &ruled.model.walls);
            let right = steps.reversed().costs(&goals, walls);
            for ((&ours, &next), cell) in field.distances().iter().zip(field.next()).zip(0..) {
                assert_near(ours, right[cell as usize], NEAR);
                if ours.is_finite() && next != cell {
                    assert_near(steps.walk(&[cell, next]) + right[next as usize], ours, NEAR);
                }
            }
            (0..3).for_each(|_| ruled.change());
            ruled.model.change();
            if round == 7 {
                ruled.tilt();
            }
            field.update(&ruled.model.map).unwrap();
        }
    }

    #[test]
    fn cuts_footprints_and_parts_agree_with_trying_the_walls(seed: u32, plain: bool) {
        let mut ruled = Ruled::new(seed);
        if plain {
            ruled = Ruled { model: Model::small(seed), rules: Rules::default(), ..ruled };
        }
        let (steps, model, mut searcher) = (ruled.steps(), &mut ruled.model, Searcher::new());
        let (spawns, goals, back) = (model.some_cells(), model.some_cells(), steps.reversed());
        let cuts = model.map.cuts(&spawns, &goals).unwrap();
        let served = |walls: &[bool]| {
            let costs = back.costs(&goals, walls);
            spawns.iter().filter(|&&spawn| costs[spawn as usize].is_finite()).count()
        };
        let route = searcher.find(&model.map, spawns[0], goals[0], Search::DEFAULT).unwrap().cells.to_vec();
        let tried: Vec<_> = route.into_iter().take(20).chain((0..10).map(|_| model.any_cell())).collect();
        for cell in tried {
            let (mut cells, mut walls) = (vec![cell], model.walls.clone());
            for _ in 0..4 {
                cells.iter().for_each(|&cell| walls[cell as usize] = true);
                let right = match cells.iter().any(|&cell| model.walls[cell as usize]) {
                    true => Site::Occupied,
                    false if served(&walls) < served(&model.walls) => Site::CutsRoute,
                    false => Site::Free,
                };
                prop_assert_eq!(searcher.footprint(&model.map, &spawns, &goals, &cells).unwrap(), right);
                prop_assert!(cells.len() > 1 || cuts[cell as usize] == (right == Site::CutsRoute));
                let last = cells[cells.len() - 1];
                cells.extend(model.neighbors(last).into_iter().take(2));
            }
        }
        let (parts, mut both, from) = (model.map.parts().unwrap(), back, model.any_cell());
        steps.all().for_each(|(from, to, cost)| both.add(from, to, cost));
        if !model.walls[from as usize] {
            let joined = both.costs(&[from], &model.walls).into_iter().map(f64::is_finite);
            prop_assert!(joined.eq(parts.of_cell.iter().map(|&part| part == parts.of_cell[from as usize])));
        }
    }
}

fn open(columns: u32, rows: u32) -> PathMap {
    PathMap::squares(columns, rows, Neighbors::Eight, Step::Distance).unwrap()
}

#[test]
fn a_building_cuts_where_none_of_its_cells_does_and_leaves_the_map_prepared() {
    let (mut map, mut searcher) = (open(3, 2), Searcher::new());
    map.prepare().unwrap();
    let mut site = |cells: &[u32]| searcher.footprint(&map, &[0], &[2], cells).unwrap();
    assert_eq!(
        [site(&[1]), site(&[4]), site(&[]), site(&[1, 4])],
        [Site::Free, Site::Free, Site::Free, Site::CutsRoute]
    );
    assert!(map.is_prepared() && !map.walls().contains(&true));
}

#[test]
fn a_search_goes_straight_to_the_portals_that_help() {
    let (mut map, mut searcher) = (open(200, 200), Searcher::new());
    let at = |column: u32, row: u32| row * 200 + column;
    map.set_link(at(20, 0), at(0, 190), 1.0)
        .and(map.set_link(at(0, 199), at(190, 199), 0.0))
        .unwrap();
    let path = searcher.find(&map, 0, at(199, 199), Search::DEFAULT).unwrap();
    assert_eq!(path.cost, 20.0 + 1.0 + 9.0 + 9.0);
    assert!(path.expanded < 60, "{}", path.expanded);
}

#[test]
fn more_portals_than_a_bound_follows_still_give_the_cheapest_path() {
    let (mut map, mut searcher) = (open(500, 1), Searcher::new());
    (0..49).for_each(|hop| map.set_link(10 * hop + 1, 10 * hop + 10, 1.0).unwrap());
    assert_eq!(searcher.find(&map, 0, 490, Search::DEFAULT).unwrap().cost, 98.0);
}

#[test]
fn edges_read_back_and_a_map_jumps_again_once_they_are_gone() {
    let (mut map, mut searcher) = (open(50, 50), Searcher::new());
    let mut expanded = |map: &PathMap| searcher.find(map, 0, 49, Search::DEFAULT).unwrap().expanded;
    let jumps = expanded(&map);
    map.prepare().and(map.set_edge_cost(1, 2, 3.0)).and(map.set_edge_wall(2, 1, true)).unwrap();
    assert!(map.is_prepared() && map.is_edge_wall(1, 2).unwrap() && expanded(&map) > jumps);
    assert_eq!(map.edge_walls().unwrap(), [[1, 2]]);
    map.set_edge_wall(1, 2, false).and(map.set_link(7, 900, 2.5)).unwrap();
    assert_eq!(
        (map.edge_cost(1, 2), map.edge_cost(2, 1), map.is_prepared()),
        (Ok(3.0), Ok(0.0), false)
    );
    assert_eq!(map.links().unwrap(), [Link { from: 7, to: 900, cost: 2.5 }]);
    map.set_edge_cost(1, 2, 0.0).and(map.set_link(7, 900, f32::INFINITY)).unwrap();
    assert_eq!((expanded(&map), map.links().unwrap().len()), (jumps, 0));
}

#[test]
fn a_search_in_slices_starts_over_after_an_edit() {
    let (mut map, mut searcher) = (open(30, 1), Searcher::new());
    let slice = Search { budget: Some(20), resume: true, ..Search::DEFAULT };
    assert_eq!(searcher.find(&map, 0, 29, slice).unwrap().outcome, Outcome::OutOfBudget);
    map.set_edge_wall(3, 4, true).unwrap();
    assert_eq!(searcher.find(&map, 0, 29, slice).unwrap().outcome, Outcome::Unreachable);
}

#[test]
fn bad_edges_links_slopes_and_slacks_are_refused() {
    let mut map = open(3, 3);
    assert_refused(map.set_edge_wall(0, 4, true), "cells 0 and 4 share no edge");
    assert_refused(map.set_edge_wall(2, 3, true), "cells 2 and 3 share no edge");
    assert_refused(map.set_edge_cost(0, 1, -1.0), "the cost from cell 0 to 1 is -1.0");
    assert_refused(map.set_link(0, 8, f32::NAN), "is NaN");
    assert_refused(map.set_link(4, 4, 1.0), "both cells are 4");
    assert_refused(map.set_link(0, 9, 1.0), "cell 9 is out of range");
    assert_refused(
        map.set_slopes(Slopes { max_up: f32::NAN, ..Slopes::default() }),
        "max_up is NaN",
    );
    assert_refused(map.set_heights(&[0.0; 8]), "heights has 8 items");
    let search = Search { slack: -0.1, ..Search::DEFAULT };
    assert_refused(Searcher::new().find(&map, 0, 1, search), "the slack is -0.1");
    assert_eq!((map.slopes(), map.links().unwrap().len()), (Slopes::default(), 0));
}
