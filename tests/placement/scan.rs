//! The index against a plain scan in whole numbers, where every boundary is exact.

use proptest::collection::vec;
use proptest::prelude::*;
use quadrille::Random;
use quadrille::glam::{DVec2, I64Vec2, dvec2};
use quadrille::placement::{Candidate, Placement, Rules, Spacing, Tower, Verdict};

use crate::support::seeded;

type Point = I64Vec2;

fn point_is_near(point: Point, [from, to]: [Point; 2], radius: i64) -> bool {
    let dot =
        |a: Point, b: Point| i128::from(a.x) * i128::from(b.x) + i128::from(a.y) * i128::from(b.y);
    let (along, offset, limit) = (to - from, point - from, i128::from(radius * radius));
    let (ahead, length) = (dot(along, offset), dot(along, along));
    match ahead {
        ..=0 => dot(offset, offset) <= limit,
        _ if ahead >= length => dot(point - to, point - to) <= limit,
        _ => dot(offset, offset) * length - ahead * ahead <= limit * length,
    }
}

/// A segment is near a square if an end is inside it, or it is near or across one of its sides.
fn square_is_near(center: Point, half: i64, ends: [Point; 2], radius: i64) -> bool {
    let corner =
        |at: usize| center + Point::from([(1, 1), (-1, 1), (-1, -1), (1, -1)][at % 4]) * half;
    let parts = |[a, b]: [Point; 2], others: [Point; 2]| {
        others.map(|other| (b - a).perp_dot(other - a).signum()).iter().product::<i64>() < 0
    };
    (ends[0] - center).abs().max_element() <= half
        || (0..4).map(|at| [corner(at), corner(at + 1)]).any(|side| {
            (parts(side, ends) && parts(ends, side))
                || point_is_near(side[0], ends, radius)
                || ends.iter().any(|&end| point_is_near(end, side, radius))
        })
}

/// The same scene twice: as plain lists, and as a `Placement` that is scaled and moved.
struct Scene {
    towers: Vec<(Tower, Point, i64)>,
    paths: Vec<(Vec<Point>, i64)>,
    bounds: Option<[Point; 2]>,
    rules: Rules,
}

impl Scene {
    fn scan(&self, spot: Point, size: i64, moving: Option<Tower>) -> Verdict {
        let times = if self.rules.spacing == Spacing::Half { 4 } else { 2 };
        let blocking = self.towers.iter().filter(|&&(tower, center, other)| {
            Some(tower) != moving && (spot - center).abs().max_element() * times <= size + other
        });
        if let Some(&(tower, ..)) = blocking.min_by_key(|(tower, ..)| tower.index()) {
            return Verdict::Tower(tower);
        }
        let half = if self.rules.whole_square { size / 2 } else { 0 };
        for ((points, radius), path) in self.paths.iter().zip(0..) {
            for segment in 0..points.len().max(2) - 1 {
                let ends = [points[segment], points[(segment + 1) % points.len()]];
                if square_is_near(spot, half, ends, *radius) {
                    return Verdict::Path { path, segment: segment as u32 };
                }
            }
        }
        let inside = |[least, greatest]: [Point; 2]| {
            (spot - half).cmpge(least).all() && (spot + half).cmple(greatest).all()
        };
        if self.bounds.is_none_or(inside) { Verdict::Legal } else { Verdict::Bounds }
    }
}

fn points(reach: i64) -> impl Strategy<Value = Point> + Clone {
    [-reach..=reach, -reach..=reach].prop_map(Point::from)
}

fn sizes() -> impl Strategy<Value = i64> {
    prop_oneof![8 => 1..7i64, 1 => 7..30i64].prop_map(|half| 2 * half)
}

fn paths() -> impl Strategy<Value = Vec<(Vec<Point>, i64)>> {
    // Steps of 3 and 4 make slopes whose distances are whole, so that many spots lie on a boundary.
    let lattice = points(8).prop_map(|point| point * Point::new(3, 4));
    let point = prop_oneof![3 => points(30), 3 => lattice, 1 => points(3000)];
    vec((vec(point, 1..5), prop_oneof![0..4i64, Just(5)]), 0..4)
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn every_verdict_is_that_of_a_plain_scan(
        (usual, asked) in (sizes(), sizes()),
        (full, whole_square, bounded) in any::<(bool, bool, bool)>(),
        changes in vec((0..6, points(30), sizes(), any::<prop::sample::Index>()), 0..60),
        paths in paths(),
        scale in prop::sample::select(vec![1.0, 0.25, 1024.0]),
        origin in prop::sample::select(vec![DVec2::ZERO, dvec2(-7.0, 123.0), dvec2(9e11, -3e9)]),
    ) {
        let (place, length) = (|at: Point| origin + at.as_dvec2() * scale, |size: i64| size as f64 * scale);
        let bounds = bounded.then_some([Point::new(-25, -20), Point::new(22, 28)]);
        let spacing = if full { Spacing::Full } else { Spacing::Half };
        let rules = Rules { tower_size: length(usual), spacing, whole_square, bounds: bounds.map(|corners| corners.map(place)) };
        let (mut field, mut scene) = (Placement::new(rules)?, Scene { towers: Vec::new(), paths, bounds, rules });
        field.add_path(&[place(Point::splat(-40)), place(Point::splat(40))], length(9))?;
        field.clear_paths();
        for (points, radius) in &scene.paths {
            field.add_path(&points.iter().map(|&at| place(at)).collect::<Vec<_>>(), length(*radius))?;
        }
        for (kind, at, size, which) in changes {
            match (kind, scene.towers.len()) {
                (0, count @ 1..) => field.remove_tower(scene.towers.swap_remove(which.index(count)).0)?,
                (1 | 2, count @ 1..) => {
                    let (tower, center, _) = &mut scene.towers[which.index(count)];
                    *center = at;
                    field.move_tower(*tower, place(at))?;
                }
                (3, _) => scene.towers.push((field.add_sized_tower(place(at), length(size))?, at, size)),
                _ => scene.towers.push((field.add_tower(place(at))?, at, usual)),
            }
        }
        let moved = scene.towers.first().map(|&(tower, _, size)| (Candidate::moving(tower), size));
        let spots: Vec<_> = (0..61 * 61).map(|at| Point::new(at % 61, at / 61) - 30).collect();
        let placed: Vec<_> = spots.iter().map(|&spot| place(spot)).collect();
        let mut verdicts = vec![Verdict::Legal; spots.len()];
        for (candidate, size) in [(Candidate::default(), usual), (Candidate::sized(length(asked)), asked)].into_iter().chain(moved) {
            field.check_many(candidate, &placed, &mut verdicts)?;
            for (&spot, &verdict) in spots.iter().zip(&verdicts) {
                prop_assert_eq!(verdict, scene.scan(spot, size, candidate.moving), "at {}", spot);
                prop_assert_eq!(verdict, field.check_for(candidate, place(spot))?);
                prop_assert!(candidate != Candidate::default() || verdict == field.check(place(spot))?);
            }
        }
    }
}

#[test]
fn the_boundary_of_a_tower_is_exact_for_numbers_that_are_not_whole() {
    let mut random = Random::new(1);
    let mut number = |most: f64| (random.bits() >> 11) as f64 / (1u64 << 53) as f64 * most;
    for round in 0..3000 {
        let (size, far) = (number(50.0) + 0.01, 10f64.powi(round % 12));
        let center = dvec2(number(far), -number(far));
        let mut field = Placement::new(Rules::new(size)).unwrap();
        field.add_tower(center).unwrap();
        for edge in [center + size / 2.0, center - size / 2.0] {
            for spot in [edge, edge.map(f64::next_up), edge.map(f64::next_down)] {
                let blocked = (spot - center).abs().max_element() <= size / 2.0;
                assert_eq!(
                    field.check(spot).unwrap().is_legal(),
                    !blocked,
                    "{center} {size} {spot}"
                );
            }
        }
    }
}

#[test]
fn a_large_field_agrees_with_the_scan_after_most_of_it_is_removed() {
    let (mut random, rules) = (Random::new(2), Rules::new(4.0));
    // Thin at the rim and so crowded in the middle that buckets overflow.
    let mut anywhere = || {
        let reach = [30, 300, 3000][random.below(3) as usize];
        Point::new(random.below(2 * reach).into(), random.below(2 * reach).into())
            - i64::from(reach)
    };
    let mut field = Placement::new(rules).unwrap();
    let mut add = |at: Point| (field.add_tower(at.as_dvec2()).unwrap(), at, 4);
    let mut towers: Vec<_> = (0..15_000).map(|_| add(anywhere())).collect();
    let spots: Vec<_> = towers.iter().step_by(4).map(|&(_, at, _)| at + anywhere() % 4).collect();
    for (tower, ..) in towers.extract_if(.., |(tower, ..)| tower.index() % 3 > 0) {
        field.remove_tower(tower).unwrap();
    }
    let scene = Scene { towers, paths: Vec::new(), bounds: None, rules };
    let placed: Vec<_> = spots.iter().map(|at| at.as_dvec2()).collect();
    let mut verdicts = vec![Verdict::Legal; spots.len()];
    for size in [4, 12] {
        field.check_many(Candidate::sized(size as f64), &placed, &mut verdicts).unwrap();
        assert!(
            spots.iter().zip(&verdicts).all(|(&at, &found)| found == scene.scan(at, size, None))
        );
    }
}
