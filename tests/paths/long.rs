//! Long paths on endless grids.

use quadrille::grid::{
    HexGrid, HexTop, OrganicGrid, Patch, Pattern, Planet, SquareGrid, TriangleGrid, VoronoiGrid,
};
use quadrille::path::{InfiniteMap, Link, Outcome, Search, Searcher, Slopes, Step};
use quadrille::{CellId, GameWorld, Grid, Random};

use crate::support::{allocations, assert_refused};

pub fn organic() -> InfiniteMap {
    InfiniteMap::new(OrganicGrid::new(3), Step::Distance)
}

fn at(map: &InfiniteMap, x: f64, y: f64) -> CellId {
    map.grid().cell_at([x, y]).unwrap()
}

#[test]
fn a_cheap_cell_or_a_portal_far_from_the_route_costs_a_search_nothing() {
    let (mut map, mut searcher) = (organic(), Searcher::new());
    let (from, to, far) = (at(&map, 0.0, 0.0), at(&map, 20.0, 3.0), at(&map, 1e6, 0.0));
    let mut search = |map: &InfiniteMap| {
        searcher
            .find_infinite(map, from, to, Search::DEFAULT)
            .map(|path| (path.cost, path.expanded))
    };
    let before = search(&map).unwrap();
    map.set_cost(far, 0.5).and(map.set_link(far, at(&map, 0.0, 1e6), 0.0)).unwrap();
    assert_eq!(search(&map), Ok(before));
}

#[test]
fn a_cheap_road_far_aside_is_found() {
    let mut map = InfiniteMap::new(SquareGrid::endless(1.0).unwrap(), Step::One);
    let cell = |map: &InfiniteMap, x, y| map.grid().cell_with([x, y]).unwrap();
    (1..=300).for_each(|x| map.set_cost(cell(&map, x, 70), 0.125).unwrap());
    let (from, to, mut searcher) = (cell(&map, 0, 0), cell(&map, 300, 0), Searcher::new());
    assert_eq!(searcher.find_infinite(&map, from, to, Search::DEFAULT).unwrap().cost, 140.0 + 37.5);
}

#[test]
fn a_portal_leads_a_million_units_in_a_few_steps_and_into_a_walled_yard() {
    let (mut map, mut searcher) = (organic(), Searcher::new());
    let (from, gate, to) = (at(&map, 0.0, 0.0), at(&map, -3.0, 0.0), at(&map, 1e6, 0.0));
    for other in map.grid().cell_neighbors(to).unwrap() {
        map.set_edge_wall(to, other, true).unwrap();
    }
    assert_eq!(
        searcher.find_infinite(&map, from, to, Search::DEFAULT).unwrap().outcome,
        Outcome::Unreachable
    );
    map.set_link(gate, to, 2.0).unwrap();
    let path = searcher.find_infinite(&map, from, to, Search::DEFAULT).unwrap();
    assert!(path.cells.ends_with(&[gate, to]) && path.expanded < 100, "{path:?}");
}

#[test]
fn a_walled_town_is_known_to_be_shut_long_before_the_budget() {
    let (mut map, mut searcher, mut near) = (organic(), Searcher::new(), Vec::new());
    let (from, to) = (at(&map, 0.0, 0.0), at(&map, 20.0, 0.0));
    map.grid().cells_within(to, 8, &mut near).unwrap();
    near.iter()
        .filter(|(_, steps)| *steps == 8)
        .for_each(|&(cell, _)| map.set_wall(cell, true).unwrap());
    let path = searcher.find_infinite(&map, from, to, Search::DEFAULT).unwrap();
    assert!(path.outcome == Outcome::Unreachable && path.expanded < 10_000, "{path:?}");
}

/// A slack of a tenth is kept, and makes a search expand `times` fewer cells.
#[track_caller]
fn assert_slack_saves(map: &InfiniteMap, [from, to]: [CellId; 2], times: usize) {
    let mut searcher = Searcher::new();
    let [exact, quick] = [0.0, 0.1].map(|slack| {
        let path =
            searcher.find_infinite(map, from, to, Search { slack, ..Search::DEFAULT }).unwrap();
        (path.cost, path.expanded)
    });
    let is_kept = exact.0.is_finite() && quick.0 <= 1.1 * exact.0;
    assert!(is_kept && times * quick.1 < exact.1, "to {to}: {quick:?} {exact:?}");
}

#[test]
fn a_long_path_keeps_within_its_slack_for_a_fraction_of_the_work() {
    let grids: [(Grid, _); _] = [
        (OrganicGrid::new(3).into(), [110.0, 20.0]),
        (SquareGrid::endless(1.0).unwrap(), [-150.0, 170.0]),
        (HexGrid::endless(1.0, HexTop::Flat).unwrap(), [400.0, 100.0]),
        (TriangleGrid::endless(1.0).unwrap(), [30.0, -210.0]),
        (Pattern::ALL[0].endless(0.5).unwrap(), [-200.0, -90.0]),
        (VoronoiGrid::new(1).into(), [0.0, 420.0]),
    ];
    for ((grid, [x, y]), step) in grids.into_iter().zip([Step::Distance, Step::One].repeat(3)) {
        let map = InfiniteMap::new(grid, step);
        assert_slack_saves(&map, [at(&map, 0.1, 0.2), at(&map, x, y)], 5);
    }
}

#[test]
fn a_slack_saves_as_much_on_a_planet_and_among_walls() {
    let (planet, mut rocky) =
        (InfiniteMap::new(Planet::new(1, 60).unwrap(), Step::Distance), organic());
    let rocks = |patch: &Patch, costs: &mut [f32]| {
        let mut random = Random::new((patch.chunk().q * 999 + patch.chunk().r) as u64);
        costs.fill_with(|| if random.below(25) == 0 { f32::INFINITY } else { 1.0 });
        Ok(())
    };
    rocky.set_base(1.0, rocks).unwrap();
    let under = |point: [f64; 3]| planet.grid().cell_under(point).unwrap();
    assert_slack_saves(&planet, [under([1.0, 0.1, 0.2]), under([1.0, 1.2, 0.3])], 10);
    assert_slack_saves(&rocky, [at(&rocky, 0.0, 0.0), at(&rocky, -60.0, 90.0)], 10);
}

#[test]
fn a_search_in_slices_does_the_work_once_and_starts_over_only_for_an_edit_that_it_has_passed() {
    let (mut map, mut searcher) = (organic(), Searcher::new());
    let (from, to) = (at(&map, 0.0, 0.0), at(&map, 30.0, 0.0));
    let whole = searcher.find_infinite(&map, from, to, Search::DEFAULT).unwrap();
    let (cost, expanded, second) = (whole.cost, whole.expanded, whole.cells[1]);
    let slice = Search { budget: Some(200), resume: true, ..Search::DEFAULT };
    let mut slices = 1;
    while !searcher.find_infinite(&map, from, to, slice).unwrap().is_found() {
        map.set_wall(at(&map, 500.0 + f64::from(slices), 0.0), true).unwrap();
        slices += 1;
        assert!(slices as usize <= expanded / 200 + 2);
    }
    searcher.find_infinite(&map, from, to, slice).unwrap();
    map.set_wall(second, true).unwrap();
    let path = searcher.find_infinite(&map, from, to, Search { budget: None, ..slice }).unwrap();
    assert!(path.is_found() && path.cost > cost && !path.cells.contains(&second));
}

#[test]
fn a_search_keeps_only_the_patches_at_its_front() {
    let grid = SquareGrid::endless(1.0).unwrap().with_cache_bytes(0);
    let map = InfiniteMap::new(&grid, Step::Distance);
    let (from, to) = (at(&map, 0.5, 0.5), at(&map, 40_000.5, 0.5));
    let search = || Searcher::new().find_infinite(&map, from, to, Search::DEFAULT).unwrap().cost;
    let (cost, used) = allocations::on_one_thread(search);
    // Its 2,500 chunks would take over 40 MB.
    assert!(cost == 40_000.0 && used.peak < 24_000_000, "{}", used.peak);
}

#[test]
fn a_world_undoes_and_saves_its_edges_links_and_slopes() {
    let mut world = GameWorld::new(OrganicGrid::new(3), None, 0.25).unwrap();
    let [a, far, farther] = [0.0, 50.0, 90.0].map(|x| at(world.map(), x, 0.0));
    let b = world.grid().cell_neighbors(a).unwrap().next().unwrap();
    let slopes = Slopes { max_up: 0.5, ..Slopes::default() };
    let state = |world: &GameWorld| {
        let map = world.map();
        let cost = Searcher::new().find_infinite(map, a, far, Search::DEFAULT).unwrap().cost;
        assert_eq!(
            map.edge_walls().unwrap() == [[a.min(b), a.max(b)]],
            map.is_edge_wall(a, b).unwrap()
        );
        (map.is_edge_wall(b, a), map.edge_cost(a, b), map.links(), map.slopes(), cost)
    };
    let edit = |world: &mut GameWorld, links: [CellId; 2]| {
        let map = world.map_mut();
        map.set_edge_cost(a, b, 2.0)
            .and(map.set_edge_wall(a, b, true))
            .and(map.set_slopes(slopes))
            .unwrap();
        links.into_iter().for_each(|to| map.set_link(a, to, 1.5).unwrap());
    };
    let (before, empty) = (state(&world), world.save().unwrap());
    edit(&mut world, [far, farther]);
    let (after, saved) = (state(&world), world.save().unwrap());
    let links = [far, farther].map(|to| Link { from: a, to, cost: 1.5 }).to_vec();
    assert_eq!(after, (Ok(true), Ok(2.0), Ok(links), slopes, 1.5));
    assert!(world.undo().unwrap().unwrap().contains(&a.chunk));
    assert_eq!((state(&world), world.save().unwrap()), (before.clone(), empty.clone()));
    world.redo().unwrap();
    let mut loaded = GameWorld::load(&saved).unwrap();
    assert_eq!([state(&world), state(&loaded)], [after.clone(), after]);
    loaded.restore(&empty).unwrap();
    assert_eq!(state(&loaded), before);
    edit(&mut loaded, [farther, far]);
    assert_eq!(loaded.save().unwrap(), saved);
}

#[test]
fn bad_edges_links_and_limits_are_refused_by_id() {
    let (mut map, mut searcher) = (organic(), Searcher::new());
    let (a, far) = (at(&map, 0.0, 0.0), at(&map, 9.0, 0.0));
    assert_refused(map.set_edge_wall(a, far, true), "share no edge");
    assert_refused(map.set_link(a, CellId::NONE, 1.0), "the cell is NONE");
    assert_refused(map.set_link(a, far, -1.0), "is -1.0");
    assert_refused(searcher.within_infinite(&map, a, f64::INFINITY), "may reach more cells");
    assert_refused(map.around([0.0; 3], 1e9), "chunks; the limit is");
    assert_eq!(map.links(), Ok(Vec::new()));
}
