//! Straight routes on finite maps, beside a graph of all corners that see each other.

use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use quadrille::glam::{DVec2, DVec3, dvec2, dvec3, vec3};
use quadrille::grid::{HexGrid, HexTop, OrganicGrid, SquareGrid, Wrap};
use quadrille::path::{Neighbors, PathMap, Route, Search, Searcher, Slopes, Step, Walker};
use quadrille::{Chunk, Mesh, Random};

use crate::clearance::{Obstacles, cross};
use crate::model::{Model, drawn};
use crate::support::{assert_refused, seeded};

pub fn flat(x: f64, y: f64) -> DVec3 {
    dvec3(x, -y, 0.0)
}

pub fn route<'a>(
    searcher: &'a mut Searcher,
    map: &PathMap,
    ends: [DVec3; 2],
    radius: f32,
) -> Route<'a> {
    searcher.route(map, ends[0], ends[1], Walker::new(radius)).unwrap()
}

/// The shortest way among squares, by points just off their corners.
fn shortest(map: &PathMap, obstacles: &Obstacles, [from, to]: [DVec2; 2]) -> Option<f64> {
    let is_open = |at: DVec2| {
        map.square(at.x.floor() as i64, (-at.y).floor() as i64)
            .is_ok_and(|cell| !map.walls()[cell as usize])
    };
    let [columns, rows] = map.size().unwrap();
    let mut points = vec![from, to];
    for corner in
        (0..columns * rows).map(|at| dvec2(f64::from(at % columns), -f64::from(at / columns)))
    {
        for way in [dvec2(1.0, 1.1), dvec2(-1.2, 1.0), dvec2(1.3, -1.0), dvec2(-1.0, -1.4)] {
            let open = [way, way.perp(), -way.perp(), -way].map(|way| is_open(corner + way * 1e-6));
            points.extend((open == [true, true, true, false]).then_some(corner + way * 1e-6));
        }
    }
    shortest_by(&points, obstacles)
}

/// The shortest way from the first point to the second, by any of the others.
pub fn shortest_by(points: &[DVec2], obstacles: &Obstacles) -> Option<f64> {
    let sees = |line| {
        obstacles
            .0
            .iter()
            .all(|&wall| !cross(wall, line, -1e-9) || obstacles.clearance(line) > 1e-9)
    };
    let steps = |&at: &usize| {
        let seen =
            (0..points.len()).filter(move |&next| next != at && sees([points[at], points[next]]));
        seen.map(move |next| (next, (points[at].distance(points[next]) * 1e9) as u64))
    };
    dijkstra(&0, steps, |&at| at == 1).map(|(_, length)| length as f64 / 1e9)
}

#[test]
fn routes_are_within_a_hundredth_of_the_shortest_on_average() {
    let (mut random, mut searcher, mut excesses) = (Random::new(2), Searcher::new(), Vec::new());
    for round in 0..60 {
        let mut map = PathMap::squares(14, 11, Neighbors::Four, Step::Distance).unwrap();
        let walls: Vec<_> = (0..154).map(|_| random.below(100) < 8 + round % 25).collect();
        map.set_walls(&walls).unwrap();
        let obstacles = Obstacles::new(map.mesh().unwrap(), &walls, |_, _| false);
        let ends =
            [(); 2].map(|()| flat((14.0 * random.unit()).into(), (11.0 * random.unit()).into()));
        let in_wall = ends.iter().any(|end| walls[-end.y as usize * 14 + end.x as usize]);
        let right = shortest(&map, &obstacles, ends.map(DVec3::truncate)).filter(|_| !in_wall);
        for _ in 0..2 {
            let found = route(&mut searcher, &map, ends, 0.0);
            assert_eq!(found.is_found(), right.is_some(), "round {round}");
            excesses.extend(right.map(|right| found.length / right - 1.0));
            // It turns only at corners.
            assert!(
                found.points.iter().all(|at| ends.contains(at) || *at == at.round()),
                "{found:?}"
            );
            map.prepare_routes().unwrap();
        }
    }
    assert!(
        excesses.len() > 50 && excesses.iter().all(|excess| (-1e-5..0.12).contains(excess)),
        "{excesses:?}"
    );
    assert!(excesses.iter().sum::<f64>() < 0.01 * excesses.len() as f64);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_route_exists_where_a_path_does_and_stays_in_open_cells(seed: u64) {
        let (mut model, mut searcher) = (Model::new(seed), Searcher::new());
        let cells = [model.any_cell(), model.any_cell()];
        let ends = cells.map(|cell| model.map.center(cell).unwrap().as_dvec3());
        let reached = searcher.find(&model.map, cells[0], cells[1], Search::default()).unwrap().is_found();
        if seed.is_multiple_of(2) {
            model.map.prepare_routes().unwrap();
        }
        let found = route(&mut searcher, &model.map, ends, 0.0);
        assert_eq!(found.is_found(), reached);
        let (period, mut near) = (model.mesh.period(), Vec::new());
        let margin = 1e-5 * f64::from(model.mesh.bounds().map(|(min, max)| min.distance(max)).unwrap());
        for point in found.points.windows(2).flat_map(|two| (0..20).map(|at| two[0].lerp(two[1], f64::from(at) / 20.0))) {
            let is_open = (0..49).any(|copy| {
                let laps = dvec2(f64::from((copy + 3) % 7 - 3), f64::from((copy / 7 + 3) % 7 - 3));
                model.mesh.cells_in_circle(point.truncate() + laps * period, margin, &mut near).unwrap();
                near.iter().any(|&cell| !model.walls[cell as usize])
            });
            assert!(is_open, "{point} is in no open cell");
        }
    }
}

#[test]
fn a_route_between_vertices_turns_only_at_the_wall() {
    let (mut map, mut searcher) =
        (PathMap::squares(9, 6, Neighbors::Eight, Step::Distance).unwrap(), Searcher::new());
    [4, 13, 22, 31, 40].iter().for_each(|&cell| map.set_wall(cell, true).unwrap());
    for at in 0..4 * 5 * 4 {
        let [from, to] =
            [flat(f64::from(at % 4), f64::from(at / 4 % 5)), flat(f64::from(6 + at / 20), 1.0)];
        assert_eq!(
            route(&mut searcher, &map, [from, to], 0.0).points,
            [from, flat(4.0, 5.0), flat(5.0, 5.0), to]
        );
    }
}

#[test]
fn routes_between_vertices_never_turn_in_the_open() {
    let (mut random, mut searcher, mut turns) = (Random::new(1), Searcher::new(), 0);
    for mesh in [
        SquareGrid::rectangle(14, 11, 1.0).unwrap().mesh(),
        HexGrid::rectangle(12, 12, 1.0, HexTop::Pointy).unwrap().mesh(),
        OrganicGrid::new(7).region(Chunk::ORIGIN, 0),
    ] {
        let mesh = mesh.unwrap();
        let mut map = PathMap::new(&mesh, Step::Distance).unwrap();
        for round in 0..24 {
            let walls = Vec::from_iter((0..map.cell_count()).map(|_| random.below(25) < round % 4));
            map.set_walls(&walls).unwrap();
            (round % 8 > 3).then(|| map.prepare_routes().unwrap());
            let obstacles = Obstacles::new(&mesh, &walls, |_, _| false);
            for _ in 0..20 {
                let vertex =
                    |()| mesh.positions()[random.below(mesh.vertex_count() as u32) as usize];
                let ends = [(); 2].map(vertex).map(|at| at.as_dvec3());
                for three in route(&mut searcher, &map, ends, 0.0).points.windows(3) {
                    assert!(obstacles.clearance([three[1].truncate(); 2]) < 1e-4, "{ends:?}");
                    turns += 1;
                }
            }
        }
    }
    assert!(turns > 300, "{turns}");
}

/// A prepared map of dead ends needs no search.
#[test]
fn routes_through_a_maze_are_the_shortest() {
    let (mut random, mut searcher) = (Random::new(6), Searcher::new());
    for _ in 0..10 {
        // Each room opens to the one on its left or the one above.
        let mut map = PathMap::squares(13, 11, Neighbors::Four, Step::Distance).unwrap();
        map.set_walls(&[true; 143]).unwrap();
        let rooms =
            Vec::from_iter((0..143).filter(|cell| cell % 13 % 2 == 0 && cell / 13 % 2 == 0));
        for &room in &rooms {
            let goes_left = room < 13 || room % 13 > 0 && random.below(2) == 0;
            let door = u32::saturating_sub(room, if goes_left { 1 } else { 13 });
            map.set_wall(room, false).and(map.set_wall(door, false)).unwrap();
        }
        let obstacles = Obstacles::new(map.mesh().unwrap(), map.walls(), |_, _| false);
        map.prepare_routes().unwrap();
        for _ in 0..5 {
            let ends =
                [(); 2].map(|()| map.center(rooms[random.below(42) as usize]).unwrap().as_dvec3());
            let right = shortest(&map, &obstacles, ends.map(DVec3::truncate)).unwrap();
            assert!(
                (route(&mut searcher, &map, ends, 0.0).length - right).abs() < 1e-3,
                "{ends:?}"
            );
        }
    }
}

#[test]
fn fences_one_way_steps_tolls_and_links_are_obeyed() {
    let (ends, mut searcher) = ([flat(0.5, 0.5), flat(2.5, 0.5)], Searcher::new());
    for prepared in [false, true] {
        let mut map = drawn(&["...", "..."], Neighbors::Four);
        let mut ask = |map: &mut PathMap, ends| {
            prepared.then(|| map.prepare_routes().unwrap());
            let found = route(&mut searcher, map, ends, 0.0);
            (found.points.to_vec(), found.links.to_vec(), found.cost)
        };
        let round = vec![ends[0], flat(1.0, 1.0), ends[1]];
        map.set_edge_wall(0, 1, true).unwrap();
        assert_eq!(ask(&mut map, ends).0, round);
        map.set_edge_wall(0, 1, false).unwrap();
        assert!(!map.has_prepared_routes());
        map.set_edge_cost(0, 1, f32::INFINITY).unwrap();
        assert_eq!(
            (ask(&mut map, ends).0, ask(&mut map, [ends[1], ends[0]]).2),
            (round.clone(), 2.0)
        );
        map.set_edge_cost(0, 1, 0.125).unwrap();
        assert_eq!(ask(&mut map, ends), (ends.to_vec(), vec![], 2.125));
        map.set_edge_cost(0, 1, 0.5).unwrap();
        assert_eq!(ask(&mut map, ends).0, round);
        // A portal that lies the wrong way.
        map.set_link(3, 2, 0.25).unwrap();
        assert_eq!(ask(&mut map, ends), (vec![ends[0], flat(0.5, 1.5), ends[1]], vec![1], 1.25));
        map.set_walls(&[false, true, false, false, true, false]).unwrap();
        assert_eq!(
            (ask(&mut map, ends).2, ask(&mut map, [ends[1], ends[0]]).2),
            (1.25, f64::INFINITY)
        );
    }
}

#[test]
fn a_route_skirts_a_swamp_and_a_cliff() {
    let (mut map, mut searcher) =
        (drawn(&[".....", ".....", "....."], Neighbors::Four), Searcher::new());
    let ends = [flat(0.5, 0.5), flat(4.5, 0.5)];
    let round = [ends[0], flat(2.0, 1.0), flat(3.0, 1.0), ends[1]];
    map.set_cost(2, 1.1).unwrap();
    assert_eq!(route(&mut searcher, &map, ends, 0.0).points, ends);
    map.set_cost(2, 3.0).unwrap();
    assert_eq!(route(&mut searcher, &map, ends, 0.0).points, round);
    map.set_cost(2, 1.0).unwrap();
    map.set_heights(&std::array::from_fn::<_, 15, _>(|cell| if cell == 2 { 2.0 } else { 0.0 }))
        .unwrap();
    assert_eq!(route(&mut searcher, &map, ends, 0.0).length, 8.0);
    map.set_slopes(Slopes { max_up: 1.0, ..Slopes::default() }).unwrap();
    assert_eq!(route(&mut searcher, &map, ends, 0.0).points, round);
}

#[test]
fn a_route_bends_out_of_dear_ground_as_light_does() {
    let corners = [(0., 0.), (10., 0.), (10., 1.), (0., 1.), (10., 2.), (0., 2.)]
        .map(|(x, y)| vec3(x, y, 0.0));
    let mut map = PathMap::new(
        &Mesh::from_cells(corners.into(), [[0, 1, 2, 3], [3, 2, 4, 5]]).unwrap(),
        Step::Distance,
    )
    .unwrap();
    map.set_cost(0, 5.0).unwrap();
    let cost = |x: f64| 5.0 * x.hypot(1.0) + (10.0 - x).hypot(1.0);
    let least = (0..1000).map(|at| cost(f64::from(at) / 100.0)).fold(f64::MAX, f64::min);
    let found = route(&mut Searcher::new(), &map, [DVec3::ZERO, dvec3(10.0, 2.0, 0.0)], 0.0).cost;
    assert!((found - least).abs() < 0.01, "{found} {least}");
}

#[test]
fn a_route_crosses_the_join_of_a_regular_grid() {
    let world = HexGrid::rectangle(12, 6, 1.0, HexTop::Pointy).unwrap().wrapped(Wrap::X).unwrap();
    let map = PathMap::regular(&world, Step::One).unwrap();
    let ends = [25, 34].map(|cell| map.center(cell).unwrap().as_dvec3());
    let length = route(&mut Searcher::new(), &map, ends, 0.5).length;
    assert!((length - 3.0 * 3f64.sqrt()).abs() < 1e-4, "{length}");
}

#[test]
fn bad_input_is_refused() {
    let (map, mut searcher, at) =
        (drawn(&[".."], Neighbors::Four), Searcher::new(), flat(0.5, 0.5));
    assert_refused(searcher.route(&map, DVec3::NAN, at, Walker::default()), "the start");
    assert_refused(
        searcher.route(&map, at, at.with_z(f64::INFINITY), Walker::default()),
        "the height of the goal",
    );
    for radius in [-1.0, f32::NAN, f32::INFINITY] {
        assert_refused(searcher.route(&map, at, at, Walker::new(radius)), "the radius");
    }
    let wide = PathMap::squares(200, 200, Neighbors::Four, Step::One).unwrap();
    assert_refused(searcher.route(&wide, at, at, Walker::new(1e6)), "the limit");
    assert_refused(map.mesh().unwrap().steep_cells(91.0), "from 0 to 90");
}
