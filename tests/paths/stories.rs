//! Sight on meshes with several stories.

use quadrille::glam::{DVec2, DVec3, I64Vec2, dvec2, dvec3, i64vec2, vec3};
use quadrille::path::{InfiniteMap, PathMap, Step, View};
use quadrille::{Grid, Mesh, Random};

use crate::clearance::cross;
use crate::sight::{FLAT, eye, seen, seen_by_id, touches};

/// Unit squares, each with its corner of least X and Y and its story, on ground of these heights.
fn squares(squares: &[(I64Vec2, u32)], height: impl Fn(DVec2, u32) -> f64) -> Mesh {
    let corners = squares.iter().flat_map(|&(at, story)| {
        let places = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| (at + i64vec2(x, y)).as_dvec2());
        places.map(|place| place.extend(height(place, story)).as_vec3())
    });
    let cells = (0..squares.len() as u32).map(|cell| [0, 1, 2, 3].map(|at| 4 * cell + at));
    Mesh::from_cells(corners.collect(), cells).unwrap().weld(0.0).unwrap()
}

/// Three stories of 9 by 8 squares. Some are missing from the upper two, and a few from the lowest.
fn building(random: &mut Random) -> Vec<(I64Vec2, u32)> {
    let all = (0..216).map(|at| (i64vec2(at % 9, at / 9 % 8), at as u32 / 72));
    all.filter(|&(at, story)| story == 0 && at.y != 4 || random.below(5) > 0).collect()
}

#[test]
fn each_story_sees_as_if_it_were_alone() {
    for seed in 0..24 {
        let mut random = Random::new(seed);
        let (places, bumpy) = (building(&mut random), f64::from(seed as u32 % 2));
        let bump = |at: DVec2| 0.2 * bumpy * (at.x + 2.0 * at.y).sin();
        let mesh = squares(&places, |at, story| 3.0 * f64::from(story) + bump(at));
        let walls: Vec<_> = places.iter().map(|_| random.below(7) == 0).collect();
        let mut map = PathMap::new(&mesh, Step::One).unwrap();
        map.set_walls(&walls).unwrap();
        let mut world = InfiniteMap::new(Grid::from(mesh.try_clone().unwrap()), Step::One);
        let cells = 0..places.len() as u32;
        let id = |cell| map.id_of_cell(cell).unwrap();
        cells.clone().for_each(|cell| world.set_wall(id(cell), walls[cell as usize]).unwrap());

        for view in [FLAT, FLAT, eye(1.5)] {
            let from = random.below(places.len() as u32);
            let (start, story) = places[from as usize];
            let way = |cell: u32| 2 * (places[cell as usize].0 - start);
            let on_story = |&cell: &u32| places[cell as usize].1 == story && cell != from;
            let all = seen(&map, from, 7.0, view);
            for to in cells.clone().filter(on_story).filter(|&to| way(to).length_squared() <= 196) {
                let others =
                    cells.clone().filter(on_story).filter(|&it| walls[it as usize] && it != to);
                let sides = [I64Vec2::ZERO, I64Vec2::X, I64Vec2::Y, I64Vec2::NEG_X, I64Vec2::NEG_Y];
                let mut ends = sides.iter().take(if walls[to as usize] { 5 } else { 1 });
                let clear =
                    ends.any(|side| !others.clone().any(|wall| touches(way(to) + side, way(wall))));
                assert_eq!(all.contains(&to), clear, "seed {seed}: {from} to {to}");
            }
            for to in cells.clone().filter(|&to| !walls[to as usize] && bumpy == 0.0) {
                let [here, there] = [from, to].map(|cell| map.center(cell).unwrap().as_dvec3());
                let sees = way(to).length_squared() <= 196 && map.sees(there, here, view).unwrap();
                assert_eq!(all.contains(&to), sees, "seed {seed}: {to} to {from}");
            }
            assert!(
                seen_by_id(&world, id(from), 7.0, view).into_iter().eq(all.into_iter().map(id))
            );
        }
    }
}

#[test]
fn a_floor_over_the_lower_end_hides_unless_the_line_leaves_by_a_gap() {
    let (mut random, mut answers) = (Random::new(1), [0; 2]);
    let places = building(&mut random);
    let map =
        PathMap::new(&squares(&places, |_, story| 3.0 * f64::from(story)), Step::One).unwrap();
    for _ in 0..1500 {
        let mut ends = [(); 2].map(|()| places[random.below(places.len() as u32) as usize]);
        ends.sort_by_key(|&(_, story)| story);
        let [low, high] = ends.map(|(at, story)| {
            let within = dvec2(random.unit().into(), random.unit().into());
            (at.as_dvec2() + within).extend(3.0 * f64::from(story))
        });
        let hides = |story: u32| {
            let through = low.lerp(high, (3.0 * f64::from(story) - low.z) / (high.z - low.z));
            let line = [low, through].map(DVec3::truncate);
            let mut gaps = (0..72)
                .map(|at| i64vec2(at % 9, at / 9))
                .filter(|&at| !places.contains(&(at, story)));
            !gaps.any(|gap| {
                let at = gap.as_dvec2();
                line.iter().any(|end| end.floor() == at)
                    || cross([at, at + 1.0], line, 0.0)
                    || cross([at + DVec2::X, at + DVec2::Y], line, 0.0)
            })
        };
        let clear = !(ends[0].1 + 1..=ends[1].1).any(hides);
        assert_eq!([map.sees(low, high, FLAT), map.sees(high, low, FLAT)], [Ok(clear), Ok(clear)]);
        answers[usize::from(clear)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 300), "{answers:?}");
}

#[test]
fn a_bridge_and_the_street_under_it_keep_their_walls_fences_and_borders_to_themselves() {
    // The street is cells 0 to 4, along X. The bridge is cells 5 to 9, along Y.
    let street = (0..5).map(|x| (i64vec2(x, 2), 0));
    let places = Vec::from_iter(street.chain((0..5).map(|y| (i64vec2(2, y), 1))));
    let mesh = squares(&places, |_, story| 3.0 * f64::from(story));
    let sees = |edit: &dyn Fn(&mut PathMap), view| {
        let mut map = PathMap::new(&mesh, Step::One).unwrap();
        edit(&mut map);
        [[0, 4], [5, 9]].map(|[from, to]| seen(&map, from, 9.0, view).contains(&to))
    };
    for view in [FLAT, eye(1.0), View { border: true, ..FLAT }] {
        assert_eq!(sees(&|_| (), view), [true, true]);
        assert_eq!(sees(&|map| map.set_wall(2, true).unwrap(), view), [false, true]);
        assert_eq!(sees(&|map| map.set_wall(7, true).unwrap(), view), [true, false]);
        assert_eq!(sees(&|map| map.set_edge_wall(1, 2, true).unwrap(), view), [false, true]);
        assert_eq!(sees(&|map| map.set_edge_wall(7, 8, true).unwrap(), view), [true, false]);
    }
    let map = PathMap::new(&mesh, Step::One).unwrap();
    assert_eq!(seen(&map, 2, 9.0, FLAT), [0, 1, 2, 3, 4]);
    assert_eq!(seen(&map, 0, 9.0, FLAT), Vec::from_iter(0..10));
}

#[test]
fn an_upright_wall_hides_on_its_own_story_but_not_under_a_door_or_upstairs() {
    let floor = |z| [vec3(0., 0., z), vec3(8., 0., z), vec3(8., 8., z), vec3(0., 8., z)];
    let wall = |[from, to]: [f32; 2], low| {
        [vec3(4., from, low), vec3(4., to, low), vec3(4., to, 3.), vec3(4., from, 3.)]
    };
    let corners = [floor(0.0), floor(3.0), wall([0.0, 6.0], 0.0), wall([6.0, 8.0], 2.0)];
    let cells = (0..4).map(|cell| [0, 1, 2, 3].map(|at| 4 * cell + at));
    let mesh = Mesh::from_cells(corners.concat(), cells).unwrap();
    let mut map = PathMap::new(&mesh, Step::One).unwrap();
    map.set_walls(&mesh.steep_cells(45.0).unwrap()).unwrap();
    for view in [FLAT, eye(1.5)] {
        let sees = |(y, z)| map.sees(dvec3(1.0, y, z), dvec3(7.0, y, z), view).unwrap();
        assert_eq!([(2.0, 0.0), (7.0, 0.0), (2.0, 3.0)].map(sees), [false, true, true]);
    }
}
