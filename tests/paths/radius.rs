//! Routes of units that have a radius.

use quadrille::glam::{DVec2, DVec3, dvec2, vec3};
use quadrille::path::{Neighbors, Outcome, PathMap, Searcher, Step};
use quadrille::{Mesh, Random};

use crate::clearance::Obstacles;
use crate::model::drawn;
use crate::routes::{flat, route};

#[test]
fn among_slivers_a_unit_passes_just_where_brute_force_says() {
    let (mut random, mut searcher, mut answers) = (Random::new(4), Searcher::new(), [0; 2]);
    for round in 0..300 {
        let mut point = || dvec2(random.unit().into(), random.unit().into());
        let points: Vec<_> =
            (0..50).map(|_| point()).map(|at| delaunator::Point { x: at.x, y: at.y }).collect();
        let corners = delaunator::triangulate(&points).triangles.into_iter().map(|at| at as u32);
        let positions = points.iter().map(|at| vec3(12.0 * at.x as f32, 3.0 * at.y as f32, 0.0));
        let mesh = Mesh::from_triangles(positions.collect(), corners.collect()).unwrap();
        let walls: Vec<_> = (0..mesh.cell_count()).map(|_| random.below(9) == 0).collect();
        let mut map = PathMap::new(&mesh, Step::Distance).unwrap();
        map.set_walls(&walls).unwrap();
        if round % 2 == 0 {
            map.prepare_routes().unwrap();
        }
        let (obstacles, radius) =
            (Obstacles::new(&mesh, &walls, |_, _| false), f64::from(0.02 + 0.3 * random.unit()));
        let centers = mesh.centers().unwrap().into_iter().zip(&walls).filter(|(_, wall)| !**wall);
        let clear: Vec<_> = centers
            .map(|(at, _)| at.truncate().as_dvec2())
            .filter(|&at| obstacles.clearance([at; 2]) > 1.01 * radius)
            .collect();
        let [from, .., to] = clear[..] else { continue };
        let passes = [0.998, 1.002].map(|share| obstacles.lets_pass([from, to], share * radius));
        let found = route(&mut searcher, &map, [from, to].map(|at| at.extend(0.0)), radius as f32);
        assert!(passes.contains(&found.is_found()), "round {round}");
        answers[usize::from(found.is_found())] += 1;
        for two in found.points.windows(2) {
            let kept = obstacles.clearance([two[0].truncate(), two[1].truncate()]) / radius;
            assert!(kept > 0.99, "round {round}: {kept}");
        }
    }
    assert!(answers.iter().all(|&count| count > 30), "{answers:?}");
}

#[test]
fn what_a_searcher_keeps_of_a_radius_changes_no_route() {
    let (mut random, mut searcher) = (Random::new(8), Searcher::new());
    let mut map = PathMap::squares(16, 16, Neighbors::Four, Step::Distance).unwrap();
    for round in 0..120 {
        if round % 20 == 0 {
            (0..8).for_each(|_| map.set_wall(random.below(256), true).unwrap());
            map.prepare_routes().unwrap();
        }
        let ends = [(); 2].map(|()| map.center(random.below(256)).unwrap().as_dvec3());
        let radius = [0.3, 0.0, 0.6][round / 7 % 3];
        assert_eq!(
            route(&mut searcher, &map, ends, radius),
            route(&mut Searcher::new(), &map, ends, radius)
        );
    }
}

#[test]
fn a_unit_passes_a_door_as_wide_as_it_is_and_no_narrower() {
    let mut map = drawn(&[".....", ".....", "##.##", ".....", "....."], Neighbors::Four);
    let (mut searcher, ends) = (Searcher::new(), [flat(1.0, 1.0), flat(4.0, 4.0)]);
    for _ in 0..2 {
        let found = route(&mut searcher, &map, ends, 0.5);
        let obstacles = Obstacles::new(map.mesh().unwrap(), map.walls(), |_, _| false);
        assert!(
            found
                .points
                .windows(2)
                .all(|two| obstacles.clearance([two[0], two[1]].map(DVec3::truncate)) > 0.495)
        );
        // Two tangents, two arcs and the door.
        let expected = 1.0
            + 2.0
                * (1.75f64.sqrt()
                    + 0.5 * (std::f64::consts::FRAC_PI_4 + (0.5 / 2f64.sqrt()).asin()));
        assert!((found.length / expected - 1.0).abs() < 0.005, "{} {expected}", found.length);
        assert_eq!(route(&mut searcher, &map, ends, 0.501).outcome, Outcome::Unreachable);
        map.prepare_routes().unwrap();
    }
}

#[test]
fn an_end_beside_a_wall_is_moved_clear_of_it() {
    let (map, mut searcher) = (drawn(&["...#", "...#"], Neighbors::Four), Searcher::new());
    let found = route(&mut searcher, &map, [flat(0.0, 0.0), flat(2.9, 1.0)], 0.25);
    assert!(
        found
            .points
            .iter()
            .zip([flat(0.25, 0.25), flat(2.75, 1.0)])
            .all(|(a, b)| a.distance(b) < 1e-4)
    );
    assert!(route(&mut searcher, &map, [flat(3.0, 2.0), flat(0.0, 0.0)], 0.0).is_found());
    for goal in [flat(3.5, 1.0), flat(-0.1, 1.0), flat(1.0, 1e9)] {
        let found = route(&mut searcher, &map, [flat(1.0, 1.0), goal], 0.0);
        assert_eq!(
            (found.outcome, found.points.len(), found.length),
            (Outcome::Unreachable, 0, f64::INFINITY)
        );
    }
    assert_eq!(route(&mut searcher, &map, [flat(1.0, 1.0); 2], 0.1).points, [flat(1.0, 1.0)]);
}

/// An edge passes a corner within the radius, so a route leaves by it and comes back by it.
#[test]
fn a_turn_between_two_doors_in_one_line_keeps_the_radius() {
    let (mut random, mut searcher) = (Random::new(1), Searcher::new());
    for _ in 0..200 {
        let turn = DVec2::from_angle(6.0 * f64::from(random.unit()));
        let place = |(x, y)| turn.rotate(dvec2(x, y)).extend(0.0);
        let corners = [(-4., 0.), (4., 0.), (0., 4.), (0., -0.4), (-1., -4.), (1., -4.)];
        let positions = corners.map(|at| place(at).as_vec3()).into();
        let mesh =
            Mesh::from_triangles(positions, vec![0, 1, 2, 1, 0, 3, 3, 0, 4, 1, 3, 5]).unwrap();
        let map = PathMap::new(&mesh, Step::Distance).unwrap();
        let found = route(&mut searcher, &map, [(-1.5, -1.5), (1.5, -1.5)].map(place), 0.5);
        let obstacles = Obstacles::new(&mesh, &[false; 4], |_, _| false);
        let kept = |two: &[DVec3]| obstacles.clearance([two[0].truncate(), two[1].truncate()]);
        assert!(found.is_found() && found.points.windows(2).all(|two| kept(two) > 0.495), "{turn}");
    }
}
