//! Sight on squares against whole numbers, and over hills, blocks, the sea, joins and a small planet.

use std::collections::BTreeSet;

use quadrille::glam::{DVec3, I64Vec2, Vec3, dvec3, i64vec2};
use quadrille::grid::{OrganicGrid, Planet, SquareGrid, Wrap};
use quadrille::path::{InfiniteMap, Neighbors, PathMap, Sight, Step, View};
use quadrille::terrain::Terrain;
use quadrille::tiles::{Block, Blocks};
use quadrille::{CellId, Grid, Mesh, Random};

use crate::support::{assert_refused, with_threads};

pub const FLAT: View = View { eye: None, target: None, blocks: None, border: false };

pub fn eye(height: f64) -> View<'static> {
    View { eye: Some(height), ..FLAT }
}

pub fn seen(map: &PathMap, from: u32, range: f64, view: View) -> Vec<u32> {
    let mut cells = Sight::new().cells(map, from, range, view).unwrap().to_vec();
    cells.sort_unstable();
    cells
}

pub fn seen_by_id(map: &InfiniteMap, from: CellId, range: f64, view: View) -> BTreeSet<CellId> {
    Sight::new().cells_infinite(map, from, range, view).unwrap().iter().copied().collect()
}

fn point(grid: &Grid, cell: CellId) -> DVec3 {
    let mut point = [DVec3::ZERO];
    grid.cell_points(&[cell], &mut point).map(|()| point[0]).unwrap()
}

/// Whether a segment from the origin touches the square round a point. The unit is half a square.
pub fn touches(end: I64Vec2, square: I64Vec2) -> bool {
    let (min, max) = (end.min(I64Vec2::ZERO) - 1, end.max(I64Vec2::ZERO) + 1);
    square.cmpge(min).all()
        && square.cmple(max).all()
        && end.perp_dot(square).abs() <= end.abs().element_sum()
}

#[test]
fn squares_agree_with_whole_numbers_also_across_joins() {
    for seed in 0..60 {
        let (mut random, wraps) = (Random::new(seed), seed % 3 == 0);
        // With odd sides, each cell has one nearest copy.
        let size = i64vec2(3 + 2 * random.below(12) as i64, 3 + 2 * random.below(9) as i64);
        let ([columns, rows], share) = (size.as_uvec2().into(), random.unit() * 0.4);
        let torus = SquareGrid::rectangle(columns, rows, 1.0).unwrap().wrapped(Wrap::Both).unwrap();
        let mut map = match wraps {
            true => PathMap::regular(&torus, Step::One).unwrap(),
            false => PathMap::squares(columns, rows, Neighbors::Four, Step::One).unwrap(),
        };
        let cells = 0..columns * rows;
        let walls: Vec<_> = cells.clone().filter(|_| random.unit() < share).collect();
        walls.iter().for_each(|&cell| map.set_wall(cell, true).unwrap());
        for range in [0, 5, 100] {
            let from = random.below(columns * rows);
            let place = |cell: u32| i64vec2((cell % columns).into(), (cell / columns).into());
            let way = |cell| match place(cell) - place(from) {
                way if wraps => 2 * ((way + size / 2).rem_euclid(size) - size / 2),
                way => 2 * way,
            };
            let copies = |wall| {
                (0..9)
                    .filter(|&at| wraps || at == 4)
                    .map(move |at| way(wall) + 2 * size * i64vec2(at % 3 - 1, at / 3 - 1))
            };
            let expected = cells.clone().filter(|&to| {
                let others = walls
                    .iter()
                    .flat_map(|&wall| copies(wall))
                    .filter(|&at| at != way(to) && at != I64Vec2::ZERO);
                let sides = [I64Vec2::ZERO, I64Vec2::X, I64Vec2::Y, I64Vec2::NEG_X, I64Vec2::NEG_Y];
                let mut ends = sides.iter().take(if map.walls()[to as usize] { 5 } else { 1 });
                way(to).length_squared() <= 4 * range * range
                    && ends.any(|side| !others.clone().any(|wall| touches(way(to) + side, wall)))
            });
            assert_eq!(
                seen(&map, from, range as f64, FLAT),
                Vec::from_iter(expected),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_cell_halfway_round_the_world_is_seen_once_and_sees_back() {
    let torus = SquareGrid::rectangle(8, 6, 1.0).unwrap().wrapped(Wrap::Both).unwrap();
    let mut map = PathMap::regular(&torus, Step::One).unwrap();
    assert_eq!(seen(&map, 3, f64::INFINITY, FLAT), Vec::from_iter(0..48));
    [10, 13, 29].into_iter().for_each(|cell| map.set_wall(cell, true).unwrap());
    let all: Vec<_> = (0..48).map(|from| seen(&map, from, f64::INFINITY, FLAT)).collect();
    let open = (0..48u32).filter(|&cell| !map.walls()[cell as usize]);
    for (a, b) in open.clone().flat_map(|a| open.clone().map(move |b| (a, b))) {
        assert_eq!(all[a as usize].contains(&b), all[b as usize].contains(&a), "{a} and {b}");
    }
}

#[test]
fn a_fence_hides_but_a_one_way_step_and_a_hole_do_not() {
    let mut map = PathMap::squares(4, 1, Neighbors::Four, Step::One).unwrap();
    map.set_edge_cost(0, 1, f32::INFINITY).unwrap();
    map.set_edge_wall(2, 3, true).unwrap();
    assert_eq!(seen(&map, 0, 9.0, FLAT), [0, 1, 2]);
    // A point on the fence sees both ways.
    assert_eq!(
        [2.5, 3.5].map(|x| map.sees([3.0, -0.5, 0.0], [x, -0.5, 0.0], FLAT)),
        [Ok(true), Ok(true)]
    );

    let mesh =
        SquareGrid::rectangle(4, 1, 1.0).unwrap().mesh().unwrap().submesh(&[0, 1, 3]).unwrap();
    let map = PathMap::new(&mesh, Step::One).unwrap();
    assert_eq!(seen(&map, 0, 9.0, FLAT), [0, 1, 2]);
    assert_eq!(seen(&map, 0, 9.0, View { border: true, ..FLAT }), [0, 1]);
}

#[test]
fn a_t_junction_is_no_border_and_a_fence_on_it_hides() {
    // Cell 0 is 3 high. Cells 1 and 2 lie along its lower two thirds.
    let corners = [(0, 0), (1, 0), (1, 3), (0, 3), (2, 0), (2, 1), (1, 1), (2, 2), (1, 2)];
    let corners = corners.map(|(x, y)| Vec3::new(x as f32, y as f32, 0.0));
    let mesh =
        Mesh::from_cells(corners.into(), [[0, 1, 2, 3], [1, 4, 5, 6], [6, 5, 7, 8]]).unwrap();
    let (mut map, border) =
        (PathMap::new(&mesh, Step::One).unwrap(), View { border: true, ..FLAT });
    let lines = [0.5, 1.5, 2.5].map(|y| [dvec3(0.5, y, 0.0), dvec3(1.5, y, 0.0)]);
    let world = InfiniteMap::new(mesh, Step::One);
    assert_eq!(lines.map(|[a, b]| world.sees(a, b, border).unwrap()), [true, true, false]);
    map.set_edge_wall(0, 2, true).unwrap();
    assert_eq!(lines.map(|[a, b]| map.sees(a, b, FLAT).unwrap()), [true, false, true]);
    assert_eq!(lines.map(|[a, b]| map.sees(a, b, border).unwrap()), [true, false, false]);
}

#[test]
fn hills_hide_what_their_profile_says_and_the_sea_hides_nothing() {
    // The ground depends on X alone, and is straight between whole numbers. The sea covers its dips.
    let bed = |x: f64| (x * 0.6).sin() * 2.0 + x * 0.1;
    let surface = |x: f64| {
        let [low, high] = [x.floor(), x.floor() + 1.0].map(|x| bed(x).max(-1.0));
        low + (high - low) * (x - x.floor())
    };
    let terrain = Terrain::from_fn([-30.0, 30.0], move |points, heights| {
        points.iter().zip(heights).for_each(|(at, height)| *height = bed(at.x) as f32);
        Ok(())
    });
    let grid = SquareGrid::endless(1.0)
        .unwrap()
        .with_terrain(terrain.unwrap().with_sea(Some(-1.0)).unwrap())
        .unwrap();
    let (map, from) = (InfiniteMap::new(&grid, Step::One), grid.cell_at([1.5, 0.5]).unwrap());
    let (all, finite) =
        (seen_by_id(&map, from, 12.0, FLAT), map.around([1.5, 0.5, 0.0], 14.0).unwrap());
    assert!(all.len() == 441 && all.iter().any(|&cell| map.is_wall(cell)));
    let start = finite.index_of_cell(from).unwrap().unwrap();
    assert_eq!(seen(&finite, start, 12.0, FLAT).len(), 441);

    for (own, other) in [(0.3, 0.3), (2.0, 0.01)] {
        let view = View { target: Some(other), ..eye(own) };
        let expected = all.iter().copied().filter(|&cell| {
            let x = point(&grid, cell).x;
            let line = |at: f64| {
                surface(1.5)
                    + own
                    + (surface(x) + other - surface(1.5) - own) * (at - 1.5) / (x - 1.5)
            };
            (x.min(1.5).ceil() as i32..x.max(1.5).ceil() as i32)
                .all(|at| line(at.into()) > surface(at.into()))
        });
        let expected: BTreeSet<_> = expected.collect();
        assert!((50..400).contains(&expected.len()));
        assert_eq!(seen_by_id(&map, from, 12.0, view), expected);
        let same = seen(&finite, start, 12.0, view)
            .into_iter()
            .map(|cell| finite.id_of_cell(cell).unwrap());
        assert_eq!(BTreeSet::from_iter(same), expected);
    }
}

#[test]
fn given_heights_are_flat_steps() {
    let mut map = PathMap::squares(5, 1, Neighbors::Four, Step::One).unwrap();
    map.set_heights(&[0.0, 0.0, 1.2, 0.0, 3.0]).unwrap();
    assert_eq!(seen(&map, 0, 9.0, eye(1.0)), [0, 1, 2, 4]);
    assert_eq!(seen(&map, 0, 9.0, eye(1.3)), [0, 1, 2, 3, 4]);
}

#[test]
fn a_block_hides_what_passes_through_it_but_not_under_or_over() {
    let grid = SquareGrid::endless(1.0).unwrap();
    let mut blocks = Blocks::new(&grid, 1.0).unwrap();
    blocks.fill(Block { vertex: grid.vertex_at([103.0, 1.0]).unwrap(), layer: 1 }).unwrap();
    let (map, ends) =
        (InfiniteMap::new(&grid, Step::One), [dvec3(100.5, 0.5, 0.0), dvec3(105.5, 1.5, 0.0)]);
    let ([from, to], finite) =
        (ends.map(|end| grid.cell_under(end).unwrap()), map.around(ends[0], 9.0).unwrap());
    for (height, clear) in [(0.5, true), (1.5, false), (2.5, true)] {
        let view = View { blocks: Some(&blocks), ..eye(height) };
        assert_eq!(seen_by_id(&map, from, 6.0, view).contains(&to), clear);
        assert_eq!(finite.sees(finite.to_map(ends[1]), finite.to_map(ends[0]), view), Ok(clear));
        for end in ends {
            assert_eq!(map.sees([103.0, 1.0, 0.0], end, view), Ok(clear));
        }
    }
}

#[test]
fn a_small_planet_has_a_horizon_and_walls_along_great_circles() {
    let planet = Planet::new(3, 1).unwrap();
    let (mut map, radius) = (InfiniteMap::new(&planet, Step::One), planet.radius());
    let (from, range) = (planet.cell_at_degrees(20.0, 30.0).unwrap(), 1.3 * radius);
    let (start, all) = (point(&planet, from), seen_by_id(&map, from, range, FLAT));
    let (near, horizon) =
        (seen_by_id(&map, from, range, eye(0.05 * radius)), 2.0 * (1.0f64 / 1.05).acos());
    for &cell in &all {
        let angle = point(&planet, cell).angle_between(start);
        assert!(
            angle < 1.301
                && (near.contains(&cell) == (angle < horizon) || (angle - horizon).abs() < 0.03)
        );
    }
    assert!(all.len() > 500 && near.len() > 100);

    let mut random = Random::new(2);
    let walls: Vec<_> =
        all.iter().copied().filter(|&cell| cell != from && random.below(40) == 0).collect();
    map.set_walls(&walls, true).unwrap();
    let (seen, mut under) = (seen_by_id(&map, from, range, FLAT), Vec::new());
    let finite = map.around(start, 1.5 * radius).unwrap();
    for &cell in all.iter().filter(|cell| !walls.contains(cell)).step_by(3) {
        let end = point(&planet, cell);
        planet.cells_under_segment(start, end, &mut under).unwrap();
        let clear = !under.iter().any(|crossing| walls.contains(&crossing.cell));
        assert_eq!((seen.contains(&cell), map.sees(end, start, FLAT)), (clear, Ok(clear)));
        assert_eq!(finite.sees(finite.to_map(start), finite.to_map(end), FLAT), Ok(clear));
    }
    assert_refused(Sight::new().cells_infinite(&map, from, 2.0 * radius, FLAT), "radius");
}

#[test]
fn a_batch_answers_as_single_lines_do_on_any_threads() {
    let (mut map, mut random) =
        (PathMap::squares(30, 30, Neighbors::Four, Step::One).unwrap(), Random::new(1));
    map.set_walls(&Vec::from_iter((0..900).map(|_| random.below(20) == 0))).unwrap();
    let mut end = || (Vec3::new(random.unit(), -random.unit(), 0.0) * 30.0).as_dvec3();
    let (lines, mut seen) = (Vec::from_iter((0..500).map(|_| [end(), end()])), [false; 500]);
    with_threads(3, || map.sees_all(&lines, FLAT, &mut seen)).unwrap();
    assert!(lines.iter().map(|&[from, to]| map.sees(to, from, FLAT).unwrap()).eq(seen));
    assert!(seen.contains(&true) && seen.contains(&false));
}

#[test]
fn bad_input_is_refused() {
    let (map, mut sight) =
        (PathMap::squares(2, 2, Neighbors::Four, Step::One).unwrap(), Sight::new());
    assert_refused(sight.cells(&map, 4, 1.0, FLAT), "out of range");
    assert_refused(sight.cells(&map, 0, f64::NAN, FLAT), "range");
    assert_refused(sight.cells(&map, 0, 1.0, eye(-1.0)), "eye");
    assert_refused(sight.cells(&map, 0, 1.0, View { target: Some(1.0), ..FLAT }), "no eye");
    assert_refused(map.sees(DVec3::NAN, DVec3::ZERO, FLAT), "finite");
    assert_refused(map.sees_all(&[], FLAT, &mut [false]), "one for each line");
    let map = InfiniteMap::new(OrganicGrid::new(1), Step::One);
    assert_refused(sight.cells_infinite(&map, CellId::new(0, 0, 0), f64::INFINITY, FLAT), "limit");
    assert_refused(map.sees(DVec3::ZERO, [1e9, 0.0, 0.0], FLAT), "limit");
}

#[cfg(feature = "cli")]
#[test]
fn the_command_lists_and_draws_what_is_seen() {
    let folder = tempfile::tempdir().unwrap();
    let text = "type octile\nheight 2\nwidth 5\nmap\n..@..\nTTTTT\n";
    std::fs::write(folder.path().join("a.map"), text).unwrap();
    let run =
        |options| crate::support::Run::new(folder.path(), &format!("sight a.map --json {options}"));
    let cells = serde_json::json!([[0, 0], [1, 0], [2, 0], [0, 1], [1, 1]]);
    assert_eq!(run("--from 0,0 --range 9 -o a.png").json()["cells"], cells);
    assert!(std::fs::read(folder.path().join("a.png")).unwrap().starts_with(b"\x89PNG"));
    let refused = ["--from 5,0 --range 1", "--from 0,0 --range -1", "--from 0,0"];
    assert_eq!(refused.map(|options| run(options).status), [1, 1, 2]);
}
