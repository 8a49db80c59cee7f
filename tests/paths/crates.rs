//! Routes and crowds on floors that things stand on, beside brute force on the things' outlines.

use quadrille::glam::{DVec2, DVec3, Vec3, dvec2, dvec3, vec3};
use quadrille::path::{Crowd, InfiniteMap, PathMap, Searcher, Step, UnitState, Walker};
use quadrille::{Grid, Mesh, Random};

use crate::clearance::{Obstacles, Segment, cross};
use crate::crowd::trail;
use crate::routes::shortest_by;
use crate::support::assert_refused;

#[derive(Default)]
struct Level(Vec<Vec<Vec3>>);

impl Level {
    /// A floor of 12 by 12, in so many squares each way.
    fn floor(count: u32, height: impl Fn(DVec2) -> f64) -> Self {
        let square = |at: u32| {
            let corner =
                |(x, y): (u32, u32)| dvec2((at % count + x).into(), (at / count + y).into());
            let corners =
                [(0, 0), (1, 0), (1, 1), (0, 1)].map(|at| corner(at) * 12.0 / f64::from(count));
            corners.map(|at| at.extend(height(at)).as_vec3()).into()
        };
        Self((0..count * count).map(square).collect())
    }

    fn prism(&mut self, outline: &[DVec2], [low, high]: [f64; 2]) {
        let at = |place: DVec2, z: f64| place.extend(z).as_vec3();
        for [a, b] in sides(outline) {
            self.0.push(vec![at(a, low), at(b, low), at(b, high), at(a, high)]);
        }
        self.0.push(outline.iter().map(|&corner| at(corner, high)).collect());
        self.0.push(outline.iter().rev().map(|&corner| at(corner, low)).collect());
    }

    fn mesh(&self) -> Mesh {
        let mut next = 0..;
        let cells = self.0.iter().map(|cell| Vec::from_iter(next.by_ref().take(cell.len())));
        Mesh::from_cells(self.0.concat(), Vec::from_iter(cells)).unwrap().weld(0.0).unwrap()
    }

    fn map(&self) -> PathMap {
        PathMap::new(&self.mesh(), Step::Distance).unwrap()
    }
}

fn sides(outline: &[DVec2]) -> impl Iterator<Item = Segment> {
    (0..outline.len()).map(|at| [outline[at], outline[(at + 1) % outline.len()]])
}

/// Walls that end where they would cross.
fn obstacles(walls: Vec<Segment>) -> Obstacles {
    let mut parts = Vec::new();
    for &[a, b] in &walls {
        let crossing = walls.iter().filter(|&&other| cross(other, [a, b], 0.0));
        let shares = crossing.map(|&[c, d]| (d - c).perp_dot(c - a) / (d - c).perp_dot(b - a));
        let mut shares = Vec::from_iter(shares.chain([0.0, 1.0]));
        shares.sort_by(f64::total_cmp);
        shares.dedup();
        parts.extend(shares.windows(2).map(|two| [a.lerp(b, two[0]), a.lerp(b, two[1])]));
    }
    Obstacles(parts)
}

fn rectangle(min: DVec2, max: DVec2) -> Vec<DVec2> {
    vec![min, min.with_x(max.x), max, min.with_y(max.y)]
}

fn holds(outline: &[DVec2], point: DVec2) -> bool {
    sides(outline).all(|[a, b]| (b - a).perp_dot(point - a) > 0.0)
}

fn assert_points(found: &[DVec3], expected: &[DVec3]) {
    let is_near = found.iter().zip(expected).all(|(a, b)| a.distance(*b) < 1e-4);
    assert!(is_near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

fn points(map: &PathMap, [from, to]: [DVec3; 2], radius: f32) -> Vec<DVec3> {
    Searcher::new().route(map, from, to, Walker::new(radius)).unwrap().points.to_vec()
}

/// Where a unit of a crowd is after each step, and whether it arrives.
fn walk(map: &PathMap, from: DVec3, goal: u32) -> (Vec<DVec3>, bool) {
    let trail = trail(&mut Crowd::new(map, &[goal], 0.0).unwrap(), map, from.as_vec3(), 0.1);
    let arrives = trail.last().unwrap().state == UnitState::Arrived;
    (trail.iter().map(|unit| unit.position.as_dvec3()).collect(), arrives)
}

#[test]
fn routes_and_crowds_go_round_crates_and_between_them_just_where_a_unit_fits() {
    let (mut searcher, mut answers, mut excesses) = (Searcher::new(), [0; 2], Vec::new());
    for seed in 0..96u32 {
        let mut random = Random::new(seed.into());
        let mut unit = || f64::from(random.unit());
        // Things stand on the floor, hover over it, or are sunk in it where it is bumpy.
        let (count, low) =
            ([1, 3, 12][seed as usize % 3], [0.0, 0.01, -0.5, 0.0][seed as usize % 4]);
        let height = |at: DVec2| if low < 0.0 { 0.3 * (at.x + 2.0 * at.y).sin() } else { 0.0 };
        let mut level = Level::floor(count, height);
        let outlines = Vec::from_iter((0..5 + seed % 9).map(|number| {
            let (center, size) = (dvec2(unit(), unit()) * 12.0, 0.5 + 2.0 * unit());
            if seed % 4 == 3 {
                return rectangle(center.floor(), (center + dvec2(size, 1.0)).floor() + DVec2::X);
            }
            let (corners, turn) = ([4, 4, 3, 16][number as usize % 4], unit());
            let way = |at| {
                DVec2::from_angle(
                    std::f64::consts::TAU * (turn + f64::from(at) / f64::from(corners)),
                )
            };
            (0..corners).map(|at| (center + way(at) * size).as_vec2().as_dvec2()).collect()
        }));
        outlines.iter().for_each(|outline| level.prism(outline, [low, 1.0 + unit()]));
        let rim = rectangle(DVec2::ZERO, DVec2::splat(12.0));
        let obstacles = obstacles(outlines.iter().chain([&rim]).flat_map(|it| sides(it)).collect());
        let is_open = |at| holds(&rim, at) && !outlines.iter().any(|outline| holds(outline, at));
        let (mut map, world) =
            (level.map(), InfiniteMap::new(Grid::from(level.mesh()), Step::Distance));
        (seed % 5 < 2).then(|| map.prepare_routes().unwrap());

        for radius in [0.0, 0.1 + unit()] {
            let places = std::iter::repeat_with(|| dvec2(unit(), unit()) * 12.0);
            let mut clear =
                places.filter(|&at| is_open(at) && obstacles.clearance([at; 2]) > 1.01 * radius);
            let ends = [(); 2].map(|()| clear.next().unwrap());
            let ([from, to], walker) = (ends.map(|at| at.extend(0.0)), Walker::new(radius as f32));
            let on_grid = searcher.route(&world, from, to, walker).unwrap().is_found();
            let route = searcher.route(&map, from, to, walker).unwrap();
            let passes =
                [0.998, 1.002].map(|share| obstacles.lets_pass(ends, share * radius.max(1e-6)));
            assert!(
                passes.contains(&route.is_found()) && passes.contains(&on_grid),
                "seed {seed}, radius {radius}"
            );
            answers[usize::from(route.is_found())] += 1;
            let steps = route.points.windows(2).map(|two| [two[0].truncate(), two[1].truncate()]);
            for step in steps.clone() {
                assert!(obstacles.clearance(step) >= 0.99 * radius, "seed {seed}");
                let is_inside = |at| !is_open(at) && obstacles.clearance([at; 2]) > 1e-4;
                assert!(
                    !(0..40).any(|at| is_inside(step[0].lerp(step[1], f64::from(at) / 40.0))),
                    "seed {seed}"
                );
            }
            let goal = map.mesh().unwrap().cell_at(ends[1]).unwrap().unwrap();
            let middle = map.center(goal).unwrap().truncate().as_dvec2();
            if radius == 0.0 && is_open(middle) && obstacles.clearance([middle; 2]) > 1e-3 {
                let (trail, arrives) = walk(&map, ends[0].extend(height(ends[0])), goal);
                let passes = obstacles.lets_pass([ends[0], middle], 1e-6);
                assert_eq!(arrives, passes, "seed {seed}");
                assert!(trail.iter().all(|at| is_open(at.truncate())), "seed {seed}");
            }
            if radius == 0.0 && route.is_found() {
                let off = |outline: &Vec<DVec2>| {
                    let center = outline.iter().sum::<DVec2>() / outline.len() as f64;
                    Vec::from_iter(outline.iter().map(|&corner| corner.lerp(center, -1e-6)))
                };
                let by = Vec::from_iter(ends.into_iter().chain(outlines.iter().flat_map(off)));
                let length: f64 = steps.map(|[a, b]| a.distance(b)).sum();
                excesses.push(length / shortest_by(&by, &obstacles).unwrap() - 1.0);
            }
        }
    }
    assert!(answers.iter().all(|&count| count > 5), "{answers:?}");
    assert!(excesses.iter().all(|excess| (-1e-4..0.12).contains(excess)), "{excesses:?}");
    assert!(excesses.iter().sum::<f64>() < 0.01 * excesses.len() as f64);
}

#[test]
fn a_route_passes_under_a_lintel_and_over_the_walls_of_the_story_below() {
    let mut level = Level::floor(1, |_| 0.0);
    level.prism(&rectangle(dvec2(5.0, 0.0), dvec2(6.0, 9.0)), [0.0, 3.0]);
    level.prism(&rectangle(dvec2(5.0, 9.0), dvec2(6.0, 12.0)), [2.0, 3.0]);
    level.0.extend(Level::floor(1, |_| 3.0).0);
    let (map, ends) = (level.map(), |z| [dvec3(1.0, 1.0, z), dvec3(11.0, 1.0, z)]);
    assert_points(
        &points(&map, ends(0.0), 0.0)[1..3],
        &[dvec3(5.0, 9.0, 0.0), dvec3(6.0, 9.0, 0.0)],
    );
    assert_eq!(points(&map, ends(3.0), 0.4), ends(3.0));
    assert_eq!(points(&map, [ends(0.0)[0], dvec3(5.5, 4.0, 0.0)], 0.0), []);
}

#[test]
fn a_ramp_that_stands_on_a_floor_leads_up_from_it() {
    // Its foot lies within a cell, on an edge, or under the floor.
    for (count, foot) in [(1, 0.0), (3, 0.0), (12, 0.0), (1, -0.5), (12, -0.5)] {
        let mut level = Level::floor(count, |_| 0.0);
        let strip = |[a, b]: [(f32, f32); 2]| {
            vec![vec3(a.0, 4., a.1), vec3(b.0, 4., b.1), vec3(b.0, 8., b.1), vec3(a.0, 8., a.1)]
        };
        level
            .0
            .extend([[(4.0 + 2.0 * foot, foot), (8.0, 2.0)], [(8.0, 2.0), (11.0, 2.0)]].map(strip));
        let (mut map, street) = (level.map(), dvec3(1.0, 6.0, 0.0));
        for radius in [0.0, 0.9] {
            let up = [street, dvec3(4.0, 6.0, 0.0), dvec3(8.0, 6.0, 2.0), dvec3(10.0, 6.0, 2.0)];
            for way in [up, [3, 2, 1, 0].map(|at| up[at])] {
                assert_points(&points(&map, [way[0], way[3]], radius), &way);
            }
            // The way under the deck leads round the foot.
            let under = points(&map, [street, dvec3(10.0, 6.0, 0.0)], radius);
            let beside = |at: &DVec3| at.x > 5.9 && (at.y - 6.0).abs() > 1.99;
            assert!(
                under.iter().all(|at| at.z.abs() < 1e-4) && under.iter().any(beside),
                "{under:?}"
            );
            map.prepare_routes().unwrap();
        }
        let (trail, arrives) = walk(&map, street, count * count + 1);
        let is_on_top = |at: &DVec3| (at.z - (at.x / 2.0 - 2.0).clamp(0.0, 2.0)).abs() < 1e-4;
        assert!(arrives && trail.iter().all(is_on_top), "{count}, {foot}");
        map.set_wall(count * count, true).unwrap();
        assert_eq!(points(&map, [street, dvec3(10.0, 6.0, 2.0)], 0.0), []);
    }
}

#[test]
fn a_heap_of_triangles_is_refused() {
    let mut random = Random::new(1);
    let mut corner = |_| vec3(random.unit(), random.unit(), random.unit());
    let map = Level((0..1000).map(|_| (0..3).map(&mut corner).collect()).collect()).map();
    assert_refused(
        Searcher::new().route(&map, [0.5; 3], [0.6; 3], Walker::default()),
        "simpler mesh",
    );
}

#[test]
fn a_crate_that_leans_is_gone_round_and_a_link_leads_onto_it() {
    let mut level = Level::floor(3, |_| 0.0);
    level.prism(&rectangle(dvec2(4.0, 4.0), dvec2(8.0, 8.0)), [0.0, 2.0]);
    for lean in [1e-5, 1e-3, 0.3] {
        let mut level = Level(level.0.clone());
        level.0.iter_mut().flatten().for_each(|at| at.x += lean * at.z);
        let (mut map, from) = (level.map(), dvec3(1.0, 5.0, 0.0));
        let round = points(&map, [from, dvec3(11.0, 5.0, 0.0)], 0.0);
        assert!(
            round.len() > 3 && round[1].distance(dvec3(4.0, 4.0, 0.0)) < 1e-4,
            "{lean}: {round:?}"
        );
        assert_eq!(points(&map, [from, dvec3(6.0, 6.0, 2.0)], 0.0), []);
        map.set_link(3, 13, 1.0).unwrap();
        assert_eq!(points(&map, [from, dvec3(6.0, 5.0, 2.0)], 0.0).len(), 4);
    }
}
