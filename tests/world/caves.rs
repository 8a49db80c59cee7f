//! Caves, against a plain loop and a flood fill.

use proptest::prelude::*;
use quadrille::Mesh;
use quadrille::glam::vec3;
use quadrille::grid::SquareGrid;
use quadrille::world::{CaveAutomaton, Caves, RandomTiles, WorldGenerator, WorldMap};

use crate::support::{assert_refused, seeded};
use crate::{grids, share};

fn plain_step(map: &WorldMap) -> WorldMap {
    let tile = |x: u32, y: u32| {
        let at =
            |near: u32| map.get((x + near % 3).wrapping_sub(1), (y + near / 3).wrapping_sub(1));
        u8::from((0..9).filter(|&near| at(near) != Some(Caves::OPEN)).count() >= 5)
    };
    WorldMap::from_fn(map.width(), map.height(), tile).unwrap()
}

fn cave_count(mesh: &Mesh, tiles: &[u8]) -> usize {
    let (links, mut left, mut count) = (mesh.adjacency().unwrap(), tiles.to_vec(), 0);
    for first in 0..tiles.len() {
        count += usize::from(left[first] == Caves::OPEN);
        let mut waiting = vec![first as u32];
        while let Some(cell) = waiting.pop() {
            if std::mem::replace(&mut left[cell as usize], Caves::ROCK) == Caves::OPEN {
                waiting.extend(links.of(cell));
            }
        }
    }
    count
}

fn only_digs(before: &[u8], after: &[u8]) -> bool {
    before.iter().zip(after).all(|(before, after)| after <= before)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn steps_agree_with_a_plain_loop(
        seed: u64,
        width in prop_oneof![1..200u32, 62..66u32, 127..130u32],
        height in 1..30u32,
        steps in 0..4u32,
    ) {
        let start = Caves { steps: 0, ..Caves::new(seed) }.generate(width, height).unwrap();
        let expected = (0..steps).fold(start, |map, _| plain_step(&map));
        prop_assert_eq!(Caves { steps, ..Caves::new(seed) }.generate(width, height).unwrap(), expected);
    }

    #[test]
    fn tunnels_join_all_caves_and_fill_none(
        seed: u64,
        width in 1..140u32,
        height in 1..60u32,
        rock in 0.3..0.7f32,
        steps in 0..6u32,
    ) {
        let [apart, joined] = [false, true]
            .map(|connected| Caves { seed, rock, steps, connected }.generate(width, height).unwrap());
        let mesh = SquareGrid::rectangle(width, height, 1.0).unwrap().mesh().unwrap();
        prop_assert_eq!(cave_count(&mesh, joined.tiles()), cave_count(&mesh, apart.tiles()).min(1));
        prop_assert!(only_digs(apart.tiles(), joined.tiles()));
    }
}

#[test]
fn a_step_agrees_with_a_plain_loop_across_the_jobs_of_a_large_map() {
    for (width, height) in [(2200, 1000), (3, 70_000), (70_000, 3)] {
        let mut map = RandomTiles::new(1).generate(width, height).unwrap();
        map.tiles_mut().iter_mut().step_by(3).for_each(|tile| *tile *= 200);
        let mut automaton = CaveAutomaton::new(&map).unwrap();
        automaton.step().unwrap();
        assert!(automaton.map().unwrap() == plain_step(&map));
    }
}

#[test]
fn the_share_of_rock_is_that_asked_for() {
    for rock in [0.0, 0.1, 0.47, 0.9, 1.0] {
        let caves = Caves { rock, steps: 0, ..Caves::new(2) };
        let on_map = share(caves.generate(500, 400).unwrap().tiles(), Caves::ROCK);
        let on_mesh = share(&caves.generate_on(&grids()[3]).unwrap(), Caves::ROCK);
        assert!((on_map - f64::from(rock)).abs() < 0.004, "{on_map}");
        assert!((on_mesh - f64::from(rock)).abs() < 0.02, "{on_mesh}");
    }
}

#[test]
fn tunnels_are_a_small_part_of_the_caves() {
    let open = |connected| {
        let map = Caves { rock: 0.55, connected, ..Caves::new(3) }.generate(300, 300).unwrap();
        share(map.tiles(), Caves::OPEN)
    };
    assert!((1.001..1.1).contains(&(open(true) / open(false))));
}

#[test]
fn caves_on_any_grid_are_smooth_and_can_be_joined() {
    for mesh in grids() {
        let tiles = |steps, connected| {
            Caves { steps, connected, ..Caves::new(4) }.generate_on(&mesh).unwrap()
        };
        let (scattered, smooth, joined) = (tiles(0, false), tiles(5, false), tiles(5, true));
        let coast = |tiles: &[u8]| -> usize {
            let unlike = |cell: usize| {
                let neighbors = mesh.adjacency().unwrap().of(cell as u32).iter();
                neighbors.filter(|&&other| tiles[other as usize] != tiles[cell]).count()
            };
            (0..tiles.len()).map(unlike).sum()
        };
        assert!(coast(&smooth) < coast(&scattered) / 3);
        assert!((0.35..0.7).contains(&share(&smooth, Caves::OPEN)));
        assert!(cave_count(&mesh, &smooth) > 1 && only_digs(&smooth, &joined));
        assert_eq!(cave_count(&mesh, &joined), 1);
    }
}

#[test]
fn of_pieces_that_no_tunnel_can_join_the_largest_stays_open() {
    let positions = (0..7u8).map(|at| vec3(at.into(), (at % 2).into(), 0.0)).collect();
    let mesh = Mesh::from_triangles(positions, vec![0, 2, 1, 3, 4, 5, 5, 4, 6]).unwrap();
    let caves = Caves { seed: 0, rock: 0.0, steps: 0, connected: true };
    assert_eq!(caves.generate_on(&mesh).unwrap(), [Caves::ROCK, Caves::OPEN, Caves::OPEN]);
}

#[test]
fn bad_options_are_named() {
    assert_refused(Caves { rock: f32::NAN, ..Caves::new(0) }.generate(5, 5), "rock is NaN");
    assert_refused(Caves { steps: 101, ..Caves::new(0) }.generate(5, 5), "101 cave steps");
    assert_refused(Caves { rock: 2.0, ..Caves::new(0) }.generate_on(&grids()[0]), "rock is 2");
}
