//! Tower placement, against the same check on `rstar` and the plain scan.

mod support;

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use quadrille::Random;
use quadrille::glam::{DVec2, dvec2};
use quadrille::placement::{Candidate, Placement, Rules, Square, Verdict};
use rstar::primitives::Line;
use rstar::{AABB, PointDistance, RTree};
use support::group;

const SIZE: f64 = 40.0;
const RADIUS: f64 = 20.0;
/// So many that neither the caches nor the branch predictor can learn them.
const SPOTS: usize = 1 << 18;

/// Towers at random and a tenth as many segments, at the same density whatever their number.
struct Scene {
    side: f64,
    towers: Vec<DVec2>,
    path: Vec<DVec2>,
}

fn anywhere(random: &mut Random, side: f64) -> DVec2 {
    dvec2(random.unit().into(), random.unit().into()) * side
}

impl Scene {
    fn new(towers: usize) -> Self {
        let (mut random, side) = (Random::new(1), (towers as f64).sqrt() * 80.0);
        // The path winds to and fro across the field.
        let across = (towers as f64 / 10.0).sqrt().ceil() as usize;
        let point = |at: usize| {
            let (row, column) = (at / across, at % across);
            let column = if row % 2 == 0 { column } else { across - 1 - column };
            (dvec2(column as f64, row as f64) + anywhere(&mut random, 1.0)) * side / across as f64
        };
        let path = (0..=towers / 10).map(point).collect();
        Self { side, path, towers: (0..towers).map(|_| anywhere(&mut random, side)).collect() }
    }

    fn field(&self, rules: Rules) -> Placement {
        let mut field = Placement::new(rules).unwrap();
        field.add_towers(self.towers.iter().map(|&center| Square { center, size: SIZE })).unwrap();
        field.add_path(&self.path, RADIUS).unwrap();
        field
    }

    fn lines(&self) -> Vec<Line<[f64; 2]>> {
        self.path.windows(2).map(|ends| Line::new(ends[0].into(), ends[1].into())).collect()
    }

    /// Spots with no order, which is the worst for the caches.
    fn scattered(&self) -> Vec<DVec2> {
        let mut random = Random::new(2);
        (0..SPOTS).map(|_| anywhere(&mut random, self.side)).collect()
    }

    /// Drags of a second each, at 60 frames a second, from one spot toward another on the screen.
    fn dragged(&self) -> Vec<DVec2> {
        let mut random = Random::new(2);
        let drag = |_| {
            let screen = anywhere(&mut random, self.side - 800.0);
            let [from, to] = [(); 2].map(|()| screen + anywhere(&mut random, 800.0));
            (0..60).map(move |frame| from.lerp(to, f64::from(frame) / 60.0))
        };
        (0..).flat_map(drag).take(SPOTS).collect()
    }
}

struct Trees(RTree<[f64; 2]>, RTree<Line<[f64; 2]>>);

impl Trees {
    fn new(scene: &Scene) -> Self {
        Self(
            RTree::bulk_load(scene.towers.iter().map(DVec2::to_array).collect()),
            RTree::bulk_load(scene.lines()),
        )
    }

    /// It stops at the first obstacle, by the internal iteration that is rstar's fastest.
    fn is_legal(&self, spot: DVec2) -> bool {
        use std::ops::ControlFlow::{Break, Continue};
        let around = |reach: f64| AABB::from_corners((spot - reach).into(), (spot + reach).into());
        let meet = |line: &Line<_>| if is_on(line, spot) { Break(()) } else { Continue(()) };
        self.0.locate_in_envelope_int(around(SIZE / 2.0), |_| Break(())).is_continue()
            && self.1.locate_in_envelope_intersecting_int(around(RADIUS), meet).is_continue()
    }
}

fn is_on(line: &Line<[f64; 2]>, spot: DVec2) -> bool {
    line.distance_2(&spot.into()) <= RADIUS * RADIUS
}

fn legal_count(spots: &[DVec2], is_legal: impl Fn(DVec2) -> bool) -> usize {
    spots.iter().filter(|&&spot| is_legal(spot)).count()
}

fn checks(c: &mut Criterion) {
    type Spots = fn(&Scene) -> Vec<DVec2>;
    for (pattern, spots) in [("drag", Scene::dragged as Spots), ("scattered", Scene::scattered)] {
        for towers in [100, 100_000] {
            let scene = LazyCell::new(|| Scene::new(towers));
            let (spots, field) =
                (LazyCell::new(|| spots(&scene)), LazyCell::new(|| scene.field(Rules::new(SIZE))));
            let ours = |field: &Placement| {
                legal_count(&spots, |spot| black_box(field.check(spot).unwrap()).is_legal())
            };
            let mut group = group(c, &format!("check/{pattern}/{towers}"), SPOTS);
            group.bench_function("quadrille", |b| b.iter(|| ours(&field)));
            group.bench_function("in one call", |b| {
                let mut verdicts = vec![Verdict::Legal; SPOTS];
                b.iter(|| field.check_many(Candidate::default(), &spots, black_box(&mut verdicts)));
            });
            let long = LazyCell::new(|| {
                let mut field = scene.field(Rules::new(SIZE));
                field.add_path(&[dvec2(-3e8, -4e8), dvec2(3e8, 4e8)], RADIUS).unwrap();
                field
            });
            group.bench_function("with a billion-long segment", |b| b.iter(|| ours(&long)));
            let trees = LazyCell::new(|| {
                let trees = Trees::new(&scene);
                assert_eq!(legal_count(&spots, |spot| trees.is_legal(spot)), ours(&field));
                trees
            });
            group.bench_function("rstar", |b| {
                b.iter(|| legal_count(&spots, |spot| trees.is_legal(spot)))
            });
            if towers == 100 {
                let lines = scene.lines();
                let is_legal = |spot: DVec2| {
                    scene
                        .towers
                        .iter()
                        .all(|&tower| (spot - tower).abs().max_element() > SIZE / 2.0)
                        && !lines.iter().any(|line| is_on(line, spot))
                };
                group.bench_function("plain scan", |b| b.iter(|| legal_count(&spots, is_legal)));
            }
        }
    }
}

fn other_questions(c: &mut Criterion) {
    const COUNT: usize = 1 << 14;
    let scene = Scene::new(10_000);
    let (spots, field) = (&scene.dragged()[..COUNT], scene.field(Rules::new(SIZE)));
    let whole = scene.field(Rules { whole_square: true, ..Rules::new(SIZE) });
    let mut group = group(c, "ask/10000", COUNT);
    for (name, field, size) in
        [("usual", &field, SIZE), ("larger", &field, 2.0 * SIZE), ("whole square", &whole, SIZE)]
    {
        let is_legal = |spot| field.check_for(Candidate::sized(size), spot).unwrap().is_legal();
        group.bench_function(name, |b| b.iter(|| legal_count(spots, is_legal)));
    }
    let snaps = |spot| field.snap(Candidate::default(), spot, 1.0, 200.0).unwrap().is_some();
    group.bench_function("snap", |b| b.iter(|| legal_count(spots, snaps)));
    group.finish();

    // A spline cut into segments a twentieth of the path's radius long.
    let curve: Vec<_> =
        (0..1000).map(f64::from).map(|x| dvec2(x, 60.0 * (x / 50.0).sin())).collect();
    let mut field = Placement::new(Rules::new(SIZE)).unwrap();
    field.add_path(&curve, RADIUS).unwrap();
    let snaps =
        |spot: DVec2| field.snap(Candidate::default(), spot + 3.0, 1.0, 200.0).unwrap().is_some();
    self::group(c, "ask/curve", curve.len())
        .bench_function("snap", |b| b.iter(|| legal_count(&curve, snaps)));
}

fn changes(c: &mut Criterion) {
    for towers in [100, 100_000] {
        let (scene, mut group) = (Scene::new(towers), group(c, &format!("build/{towers}"), towers));
        group.bench_function("quadrille", |b| b.iter(|| scene.field(Rules::new(SIZE))));
        group.bench_function("rstar", |b| b.iter(|| Trees::new(&scene)));
        group.finish();

        // Each of a hundred towers steps aside and back.
        let (step, mut group) = (dvec2(7.0, 3.0), self::group(c, &format!("move/{towers}"), 200));
        let moves = || {
            scene.towers[..100]
                .iter()
                .enumerate()
                .flat_map(|(index, &at)| [(index, at, at + step), (index, at + step, at)])
        };
        let mut field = LazyCell::new(|| scene.field(Rules::new(SIZE)));
        group.bench_function("quadrille", |b| {
            let towers: Vec<_> = field.towers().take(100).map(|(tower, _)| tower).collect();
            b.iter(|| {
                moves().for_each(|(index, _, to)| field.move_tower(towers[index], to).unwrap())
            });
        });
        let mut trees = LazyCell::new(|| Trees::new(&scene));
        group.bench_function("rstar", |b| {
            let tree = &mut trees.0;
            b.iter(|| {
                for (_, from, to) in moves() {
                    tree.remove(&from.into()).unwrap();
                    tree.insert(to.into());
                }
            });
        });
    }
}

criterion_group! {
    name = benches;
    config = support::quick();
    targets = checks, other_questions, changes
}
criterion_main!(benches);
