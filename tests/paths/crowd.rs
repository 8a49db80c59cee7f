//! Crowds among walls, costs, links and hills.

use quadrille::glam::{Vec2, Vec3, vec3};
use quadrille::grid::{HexGrid, HexTop, OrganicGrid, Planet, SquareGrid, TriangleGrid, Wrap};
use quadrille::path::{Crowd, FlowField, Neighbors, PathMap, Step, Unit, UnitState};
use quadrille::{Chunk, Mesh, NONE, Random};

use crate::support::{assert_refused, with_threads};

fn squares(columns: u32, rows: u32) -> PathMap {
    PathMap::squares(columns, rows, Neighbors::Four, Step::Distance).unwrap()
}

/// Where a unit is after each step, until it stops.
pub fn trail(crowd: &mut Crowd, map: &PathMap, from: Vec3, step: f32) -> Vec<Unit> {
    let (mut unit, mut trail) = ([Unit::new(from, step)], Vec::new());
    while matches!(unit[0].state, UnitState::Walking | UnitState::Jumped) {
        crowd.advance(map, &mut unit, 1.0).unwrap();
        trail.push(unit[0]);
        assert!(trail.len() < 100_000, "{unit:?} goes nowhere");
    }
    trail
}

fn length(crowd: &mut Crowd, map: &PathMap, from: Vec3) -> f32 {
    let trail = trail(crowd, map, from, 0.05);
    assert_eq!(trail.last().unwrap().state, UnitState::Arrived);
    trail.len() as f32 * 0.05
}

#[test]
fn on_open_ground_every_point_heads_for_the_goal() {
    let regular = |grid| PathMap::regular(&grid, Step::Distance).unwrap();
    let organic = OrganicGrid::new(7).region(Chunk::ORIGIN, 3).unwrap();
    let maps = [
        squares(70, 70),
        regular(*HexGrid::rectangle(70, 70, 1.0, HexTop::Pointy).unwrap()),
        regular(*TriangleGrid::hexagon(28, 1.0).unwrap()),
        PathMap::new(&organic, Step::Distance).unwrap(),
    ];
    for map in maps {
        let (mesh, mut random) = (map.mesh().unwrap(), Random::new(1));
        let (min, max) = mesh.bounds().unwrap();
        let mut spot = || min + (max - min) * (0.2 + 0.6 * vec3(random.unit(), random.unit(), 0.0));
        let goal = mesh.cell_at(spot().truncate()).unwrap().unwrap();
        let (points, mut directions) =
            (Vec::from_iter((0..3000).map(|_| spot())), [Vec3::ZERO; 3000]);
        Crowd::new(&map, &[goal], 0.0).unwrap().directions(&map, &points, &mut directions).unwrap();
        let end = map.center(goal).unwrap();
        let off =
            points.iter().zip(directions).map(|(&at, way)| way.distance((end - at).normalize()));
        let worst = off.fold(0.0, f32::max);
        assert!(worst < 0.03, "{worst}");
    }
}

#[test]
fn round_a_wall_the_way_is_within_2_percent_of_the_shortest() {
    let mut map = squares(60, 60);
    (0..30).for_each(|row| map.set_wall(row * 60 + 20, true).unwrap());
    let (goal, corners) = (vec3(3.5, -10.5, 0.0), [vec3(20.0, -30.0, 0.0), vec3(21.0, -30.0, 0.0)]);
    let mut crowd = Crowd::new(&map, &[603], 0.0).unwrap();
    for cell in (0..3600).step_by(37).filter(|cell| cell % 60 > 20) {
        let from = map.center(cell).unwrap();
        let by = |turns: &[Vec3]| turns.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>();
        let shortest = match (corners[0] - goal).cross(from - goal).z > 0.0 {
            true if from.y > -30.0 => by(&[from, corners[1], corners[0], goal]),
            true => by(&[from, corners[0], goal]),
            false => from.distance(goal),
        };
        let share = length(&mut crowd, &map, from) / shortest;
        assert!((0.999..1.02).contains(&share), "{from}: {share}");
    }
}

#[test]
fn a_margin_keeps_units_from_corners_and_closes_no_gap() {
    let mut map = squares(9, 9);
    (0..8).for_each(|row| map.set_wall(row * 9 + 4, true).unwrap());
    let apart = |unit: &Unit| {
        unit.position.distance(unit.position.clamp(vec3(4., -8., 0.), vec3(5., 0., 0.)))
    };
    for (margin, nearest) in [(0.0, 0.0..0.02), (0.3, 0.2..0.31), (5.0, 0.3..0.5)] {
        let trail =
            trail(&mut Crowd::new(&map, &[0], margin).unwrap(), &map, vec3(8.5, -0.5, 0.0), 0.01);
        let least = trail.iter().map(apart).fold(9.0, f32::min);
        assert!(
            nearest.contains(&least) && least > 0.0 && trail.last().unwrap().cell == 0,
            "{least}"
        );
    }
}

#[test]
fn units_go_round_a_swamp_unless_that_costs_more() {
    let mut map = squares(21, 21);
    let swamp = |cell: u32| (9..12).contains(&(cell % 21)) && (4..17).contains(&(cell / 21));
    let mut crowd = Crowd::new(&map, &[210], 0.0).unwrap();
    for (cost, wades) in [(9.0, false), (1.3, true)] {
        (0..441).filter(|&cell| swamp(cell)).for_each(|cell| map.set_cost(cell, cost).unwrap());
        let trail = trail(&mut crowd, &map, vec3(20.5, -9.5, 0.0), 0.1);
        assert_eq!(trail.iter().any(|unit| swamp(unit.cell)), wades);
    }
}

#[test]
fn links_one_way_steps_and_fences_are_honored() {
    let (mut map, from) = (squares(9, 1), vec3(8.5, -0.5, 0.0));
    let mut crowd = Crowd::new(&map, &[0], 0.0).unwrap();
    map.set_edge_cost(3, 4, f32::INFINITY).unwrap();
    assert!((length(&mut crowd, &map, from) - 8.0).abs() < 0.06);
    map.set_edge_cost(4, 3, f32::INFINITY).unwrap();
    map.set_link(1, 6, 0.0).unwrap();
    let stuck = Unit { cell: 8, state: UnitState::Stuck, ..Unit::new(from, 1.0) };
    assert_eq!(trail(&mut crowd, &map, from, 1.0), [stuck]);
    map.set_link(6, 1, 0.0).unwrap();
    let steps = trail(&mut crowd, &map, from, 1.1).into_iter().map(|unit| (unit.cell, unit.state));
    assert_eq!(
        Vec::from_iter(steps),
        [(7, UnitState::Walking), (1, UnitState::Jumped), (0, UnitState::Arrived)]
    );

    map.set_edge_cost(4, 3, 0.0).unwrap();
    map.set_edge_wall(1, 2, true).unwrap();
    let mut unit = [Unit::new(from, 0.0)];
    for (push, cell) in [(-50.0, 2), (50.0, 3)] {
        crowd.push(&map, &mut unit, &[vec3(push, 0.1, 0.0)]).unwrap();
        assert_eq!(unit[0].cell, cell);
    }
}

#[test]
fn a_push_slides_along_a_wall_and_a_unit_walks_out_of_a_new_one() {
    let mut map = squares(9, 3);
    (0..9).for_each(|cell| map.set_wall(cell, true).unwrap());
    let (mut crowd, mut unit) =
        (Crowd::new(&map, &[9], 0.0).unwrap(), [Unit::new([0.5, -2.0, 0.0], 1.0)]);
    crowd.push(&map, &mut unit, &[vec3(6.0, 5.0, 0.0)]).unwrap();
    assert!(unit[0].position.distance(vec3(6.5, -1.0, 0.0)) < 0.01 && unit[0].position.y < -1.0);
    map.set_wall(unit[0].cell, true).unwrap();
    crowd.advance(&map, &mut unit, 7.0).unwrap();
    assert_eq!(unit[0].state, UnitState::Arrived);
}

#[test]
fn units_cross_joins_and_a_whole_planet_and_follow_hills() {
    let world = SquareGrid::rectangle(20, 20, 1.0).unwrap().wrapped(Wrap::Both).unwrap();
    let map = PathMap::regular(&world, Step::Distance).unwrap();
    let from = map.center(17 * 20 + 16).unwrap() + vec3(40.0, 0.0, 0.0);
    assert!((length(&mut Crowd::new(&map, &[0], 0.0).unwrap(), &map, from) - 5.0).abs() < 0.06);

    let planet = Planet::new(3, 1).unwrap();
    let map = PathMap::new(&planet.whole_mesh().unwrap(), Step::Distance).unwrap();
    let (mut crowd, end) = (Crowd::new(&map, &[0], 0.0).unwrap(), map.center(0).unwrap());
    for from in (50..map.cell_count() as u32).step_by(97).map(|cell| map.center(cell).unwrap()) {
        let arc = from.angle_between(end) * planet.radius() as f32;
        assert!((length(&mut crowd, &map, from) - arc).abs() < 0.02 * arc + 0.05, "{from}");
    }

    let mut mesh = SquareGrid::rectangle(4, 1, 1.0).unwrap().mesh().unwrap();
    let (min, _) = mesh.bounds().unwrap();
    let ridge = |x: f32| (2.0 - 2.0 * (x - min.x - 2.0).abs()).max(0.0);
    mesh.set_heights_with(|at| ridge(at.x)).unwrap();
    let map = PathMap::new(&mesh, Step::Distance).unwrap();
    let trail = trail(
        &mut Crowd::new(&map, &[0], 0.0).unwrap(),
        &map,
        map.center(3).unwrap() + Vec3::Z,
        0.01,
    );
    assert!(trail.iter().all(|unit| (unit.position.z - ridge(unit.position.x)).abs() < 1e-4));
    assert!((trail.len() as f32 * 0.01 - (1.0 + 2.0 * 5f32.sqrt())).abs() < 0.02);
}

#[test]
fn units_walk_all_round_a_tube_that_lies_on_its_side() {
    let turn = |at: u32| Vec2::from_angle((at % 16) as f32 * std::f32::consts::TAU / 16.0 + 0.1);
    let positions = (0..16 * 7).map(|at| vec3((at / 16) as f32, turn(at).x, turn(at).y));
    let next = |at: u32| at - at % 16 + (at + 1) % 16;
    let cells = (0..16 * 6).map(|at| [at, next(at), next(at) + 16, at + 16]);
    let mesh = Mesh::from_cells(positions.collect(), cells).unwrap();
    let map = PathMap::new(&mesh, Step::Distance).unwrap();
    let (mut crowd, side) = (Crowd::new(&map, &[52], 0.0).unwrap(), turn(0).distance(turn(1)));
    for from in 48..64u32 {
        let steps = from.abs_diff(52).min(16 - from.abs_diff(52));
        let walked = length(&mut crowd, &map, map.center(from).unwrap());
        assert!((walked - steps as f32 * side).abs() < 0.06, "{from}: {walked}");
    }
}

#[test]
fn cells_that_are_wound_either_way_or_share_an_edge_in_threes_are_crossed() {
    let positions =
        [(0., 0., 0.), (1., 0., 0.), (0., 1., 0.), (1., 1., 0.), (0.5, 0.5, -1.)].map(Vec3::from);
    for corners in [vec![0, 1, 2, 1, 2, 3], vec![0, 1, 2, 1, 2, 4], vec![0, 1, 2, 2, 1, 3, 2, 1, 4]]
    {
        let used = *corners.iter().max().unwrap() as usize;
        let mesh = Mesh::from_triangles(positions[..=used].to_vec(), corners).unwrap();
        let map = PathMap::new(&mesh, Step::Distance).unwrap();
        let trail =
            trail(&mut Crowd::new(&map, &[0], 0.0).unwrap(), &map, map.center(1).unwrap(), 0.1);
        assert_eq!(trail.last().unwrap().state, UnitState::Arrived);
    }
}

#[test]
fn units_walk_straight_across_a_t_junction() {
    let corners = [(0., 0.), (1., 0.), (1., 2.), (0., 2.), (2., 0.), (2., 1.), (1., 1.), (2., 2.)];
    let positions = corners.map(|(x, y)| vec3(x, y, 0.0)).to_vec();
    let mesh = Mesh::from_cells(positions, [[0, 1, 2, 3], [1, 4, 5, 6], [6, 5, 7, 2]]).unwrap();
    let map = PathMap::new(&mesh, Step::Distance).unwrap();
    let walked = length(&mut Crowd::new(&map, &[1], 0.0).unwrap(), &map, vec3(0.3, 1.4, 0.0));
    assert!((walked - 1.5).abs() < 0.06, "{walked}");
}

#[test]
fn among_random_walls_no_way_is_much_longer_than_the_steps_and_threads_change_nothing() {
    let mut map = PathMap::squares(80, 80, Neighbors::Eight, Step::Distance).unwrap();
    let mut random = Random::new(5);
    map.set_walls(&Vec::from_iter((0..6400).map(|cell| cell != 3240 && random.below(5) == 0)))
        .unwrap();
    let field = FlowField::new(&map, &[3240]).unwrap();
    let unit = |(&cost, cell): (&f64, u32)| {
        cost.is_finite().then(|| Unit::new(map.center(cell).unwrap(), cost as f32))
    };
    let units: Vec<_> = field.distances().iter().zip(0..).filter_map(unit).collect();
    let after = |seconds| {
        let mut units = units.clone();
        Crowd::new(&map, &[3240], 0.0)
            .unwrap()
            .advance(&map, &mut units, seconds)
            .map(|()| units)
            .unwrap()
    };
    let arrived =
        |seconds| after(seconds).iter().filter(|unit| unit.state == UnitState::Arrived).count();
    assert!(arrived(0.92) > units.len() / 2 && arrived(1.02) == units.len());
    assert_eq!(with_threads(1, || after(0.5)), with_threads(3, || after(0.5)));
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let map = squares(3, 3);
    assert_refused(Crowd::new(&map, &[9], 0.0), "goal");
    assert_refused(Crowd::new(&map, &[0], f32::NAN), "margin");
    let (mut crowd, good) =
        (Crowd::new(&map, &[8], 0.0).unwrap(), Unit::new([0.5, -0.5, 0.0], 1.0));
    for (bad, words) in
        [(Unit { speed: -1.0, ..good }, "speed of unit 1"), (Unit::new(Vec3::NAN, 1.0), "position")]
    {
        let mut units = [good, bad];
        assert_refused(crowd.advance(&map, &mut units, 1.0), words);
        assert_eq!(units[0], good);
    }
    assert_refused(crowd.advance(&map, &mut [good], f32::INFINITY), "seconds");
    assert_refused(crowd.push(&map, &mut [good], &[Vec3::INFINITY]), "offset");
    assert_refused(crowd.advance(&squares(2, 2), &mut [good], 1.0), "goal");
    let mut units = [Unit { cell: 7, ..good }, Unit::new([f32::MAX; 3], 1.0)];
    crowd.advance(&map, &mut units, 0.1).unwrap();
    assert_eq!(
        units.map(|unit| (unit.cell, unit.state)),
        [(0, UnitState::Walking), (NONE, UnitState::Stuck)]
    );
}
