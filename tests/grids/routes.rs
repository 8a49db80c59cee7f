//! Routes on every kind of grid, beside brute force.

use quadrille::path::{InfiniteMap, Outcome, PathMap, Searcher, Step, Walker};

use super::clearance::Obstacles;
use super::kinds::kinds;
use super::*;

#[test]
fn a_unit_passes_just_where_brute_force_says_and_keeps_its_radius() {
    let (mut searcher, mut random, mut answers) = (Searcher::new(), Random::new(5), [0; 2]);
    for kind in kinds() {
        let (name, region) = (kind.name, kind.level_region(1));
        let (ids, centers) = (cell_ids(&region), region.centers().unwrap());
        let flat = |cell: usize| centers[cell].truncate().as_dvec2();
        // A yard across the seams of chunks, with a wall all round.
        let (size, width) = ((region.area() / ids.len() as f64).sqrt(), kind.grid.chunk_width());
        let middle = if width.is_finite() { DVec2::X * width / 2.0 } else { flat(ids.len() / 2) };
        let (reach, neighbors, across) =
            (6.0 * size, region.adjacency().unwrap(), region.across().unwrap());
        let at_rim =
            |cell: usize| across[region.cells().range(cell as u32)].contains(&quadrille::NONE);
        let is_wall =
            |cell| flat(cell).distance(middle) > reach || at_rim(cell) || random.below(4) == 0;
        let walls: Vec<bool> = (0..ids.len()).map(is_wall).collect();
        let fenced = |a: u32, b: u32| (a + b).is_multiple_of(23);

        let mut map = InfiniteMap::new(&kind.grid, Step::Distance);
        let mut finite = PathMap::new(&region, Step::Distance).unwrap();
        finite.set_walls(&walls).unwrap();
        let walled: Vec<_> =
            ids.iter().zip(&walls).filter(|(_, wall)| **wall).map(|(&id, _)| id).collect();
        map.set_walls(&walled, true).unwrap();
        let open: Vec<usize> = (0..ids.len()).filter(|&cell| !walls[cell]).collect();
        for &cell in &open {
            for &other in
                neighbors.of(cell as u32).iter().filter(|&&other| fenced(cell as u32, other))
            {
                map.set_edge_wall(ids[cell], ids[other as usize], true).unwrap();
                finite.set_edge_wall(cell as u32, other, true).unwrap();
            }
        }
        finite.prepare_routes().unwrap();
        let obstacles = Obstacles::new(&region, &walls, fenced);

        let mut tried = 0;
        while tried < 4 {
            let radius = size * f64::from(0.03 + 0.9 * random.unit() * random.unit());
            let mut end = || {
                flat(open[random.below(open.len() as u32) as usize])
                    + spot(&mut random, 0.05 * size)
            };
            let ends = [end(), end()];
            let is_clear = |&end: &DVec2| {
                region.cell_at(end).unwrap().is_some_and(|cell| !walls[cell as usize])
                    && obstacles.clearance([end; 2]) > 1.01 * radius
            };
            let passes = |share: f64| obstacles.lets_pass(ends, share * radius);
            if !ends.iter().all(is_clear) || passes(0.995) != passes(1.005) {
                continue;
            }
            let (expected, walker) = (passes(1.0), Walker::new(radius as f32));
            (tried, answers[usize::from(expected)]) =
                (tried + 1, answers[usize::from(expected)] + 1);
            let check = |outcome, points: Vec<DVec2>| {
                assert_eq!(
                    outcome,
                    if expected { Outcome::Found } else { Outcome::Unreachable },
                    "{name}"
                );
                for two in points.windows(2) {
                    let kept = obstacles.clearance([two[0], two[1]]) / radius;
                    assert!(kept > 0.99, "{name}: {two:?} keeps {kept} of {radius}");
                }
                let found = points.first().into_iter().chain(points.last());
                assert!(found.zip(ends).all(|(found, end)| found.distance(end) < 1e-4), "{name}");
            };
            let [from, to] = ends.map(|end| kind.over(end, 0.0));
            let route = searcher.route(&map, from, to, walker).unwrap();
            check(
                route.outcome,
                route.points.iter().map(|&at| kind.level(at - kind.origin()).truncate()).collect(),
            );
            let route =
                searcher.route(&finite, ends[0].extend(0.0), ends[1].extend(0.0), walker).unwrap();
            check(route.outcome, route.points.iter().map(|at| at.truncate()).collect());
        }
    }
    assert!(answers.iter().all(|&count| count > 10), "{answers:?}");
}

#[test]
fn over_open_ground_a_route_is_straight_and_lies_on_the_ground() {
    let (mut searcher, mut random) = (Searcher::new(), Random::new(6));
    for kind in kinds().into_iter().filter(|kind| kind.grid.chunk_width().is_finite()) {
        let (name, region) = (kind.name, kind.level_region(2));
        let ends = [(); 2].map(|()| spot(&mut random, 0.8 * kind.grid.chunk_width()));
        let map = InfiniteMap::new(&kind.grid, Step::Distance);
        let route = searcher.route(
            &map,
            kind.over(ends[0], 3.0),
            kind.over(ends[1], -3.0),
            Walker::default(),
        );
        let points: Vec<_> =
            route.unwrap().points.iter().map(|&at| kind.level(at - kind.origin())).collect();
        let length: f64 =
            points.windows(2).map(|two| two[0].truncate().distance(two[1].truncate())).sum();
        assert!((length - ends[0].distance(ends[1])).abs() < 1e-4, "{name}");
        assert!(points.len() == 2 || !region.is_flat(), "{name}");
        for point in points
            .windows(2)
            .flat_map(|two| [0.0, 0.3, 0.7].map(|share| two[0].lerp(two[1], share)))
        {
            let ray = quadrille::query::Ray::new(point + DVec3::Z, DVec3::NEG_Z);
            assert!((region.raycast(ray).unwrap().unwrap().distance - 1.0).abs() < 1e-3, "{name}");
        }
    }
}

#[test]
fn a_route_goes_round_a_small_planet_and_round_a_mesh_of_it() {
    let planet = quadrille::grid::Planet::new(3, 1).unwrap();
    let [from, to] = [(10.0, 0.0), (-5.0, 150.0)]
        .map(|(north, east)| planet.point_at_degrees(north, east).unwrap());
    let (mut map, mut searcher) = (InfiniteMap::new(&planet, Step::Distance), Searcher::new());
    let direct = planet.ground_distance(from, to);
    assert!(
        (searcher.route(&map, from, to, Walker::default()).unwrap().length / direct - 1.0).abs()
            < 0.003
    );

    let (middle, mut lake) = ((from + to).normalize() * from.length(), Vec::new());
    planet.cells_under_circle(middle, 0.2 * direct, &mut lake).unwrap();
    map.set_walls(&lake, true).unwrap();
    let mesh = planet.whole_mesh().unwrap();
    let mut finite = PathMap::new(&mesh, Step::Distance).unwrap();
    lake.iter()
        .for_each(|&id| finite.set_wall(mesh.index_of_cell(id).unwrap().unwrap(), true).unwrap());
    let on_mesh = searcher.route(&finite, from, to, Walker::new(0.3)).unwrap().length;
    let route = searcher.route(&map, from, to, Walker::new(0.3)).unwrap();
    assert!(
        route.length > 1.003 * direct && route.length < 1.2 * direct,
        "{}",
        route.length / direct
    );
    assert!((on_mesh / route.length - 1.0).abs() < 0.01);
    for point in route.points {
        planet.cells_under_circle(*point, 0.29, &mut lake).unwrap();
        assert!(lake.iter().all(|&cell| !map.is_wall(cell)));
        assert!(planet.altitude_at(*point).abs() < 0.02);
    }
}

#[test]
fn a_route_runs_on_across_the_join_of_a_world() {
    let world = OrganicGrid::new(3).wrapped(8, 8).unwrap();
    let (half, mut searcher) = (world.period().x / 2.0, Searcher::new());
    let mut map = InfiniteMap::new(&world, Step::Distance);
    let mut hill = Vec::new();
    world.cells_in_circle([half, 0.0], 1.0, &mut hill).unwrap();
    map.set_walls(&hill, true).unwrap();
    let route = searcher
        .route(&map, [half - 4.0, 0.0, 0.0], [4.0 - half, 0.0, 0.0], Walker::new(0.2))
        .unwrap();
    assert!(route.length > 8.2 && route.length < 9.2, "{}", route.length);
    assert!(route.points[route.points.len() - 1].distance(DVec3::X * (half + 4.0)) < 1e-4);
}

#[test]
fn an_endless_search_ends() {
    let (mut map, mut searcher) =
        (InfiniteMap::new(OrganicGrid::new(7), Step::Distance), Searcher::new());
    let walker = Walker { radius: 0.0, budget: Some(500) };
    assert_eq!(
        searcher.route(&map, DVec3::ZERO, DVec3::X * 1e6, walker).unwrap().outcome,
        Outcome::OutOfBudget
    );
    let goal = map.grid().cell_at([5.0, 0.0]).unwrap();
    let ring: Vec<_> = map.grid().cell_neighbors(goal).unwrap().collect();
    map.set_walls(&ring, true).unwrap();
    let route = searcher.route(&map, DVec3::ZERO, DVec3::X * 5.0, Walker::default()).unwrap();
    assert!(route.outcome == Outcome::Unreachable && route.expanded < 3000);
}
