//! Walking in a town, beside a flood over the floors of its vertices.

use std::collections::HashSet;

use quadrille::glam::{DVec3, dvec3};
use quadrille::grid::{OrganicGrid, Planet, SquareGrid};
use quadrille::path::{InfiniteMap, Outcome, Searcher, Step, Town, Walker};
use quadrille::query::Ray;
use quadrille::terrain::Terrain;
use quadrille::tiles::{Block, Blocks, Kind};
use quadrille::{Chunk, Grid, Random, VertexId};

use crate::support::assert_refused;

/// Unit squares with layers of height 1, and blocks at `[x, y, layer]`.
fn squares(filled: &[[i32; 3]]) -> Blocks {
    let mut blocks = Blocks::new(SquareGrid::endless(1.0).unwrap(), 1.0).unwrap();
    filled.iter().for_each(|&at| drop(blocks.fill(block(&blocks, at)).unwrap()));
    blocks
}

fn block(blocks: &Blocks, [x, y, layer]: [i32; 3]) -> Block {
    Block {
        vertex: blocks.ground().vertex_at([f64::from(x), f64::from(y)]).unwrap(),
        layer: layer as u32,
    }
}

fn terrain(height: fn(DVec3) -> f64) -> Terrain {
    let fill = move |points: &[DVec3], heights: &mut [f32]| {
        points.iter().zip(heights).for_each(|(&at, out)| *out = height(at).clamp(-9.0, 9.0) as f32);
        Ok(())
    };
    Terrain::from_fn([-9.0, 9.0], fill).unwrap()
}

fn walk(town: Town, from: [f64; 3], to: [f64; 3], radius: f32) -> Option<Vec<[f64; 3]>> {
    let mut searcher = Searcher::new();
    let route = searcher.route(town, from, to, Walker::new(radius)).unwrap();
    assert_ne!(route.outcome, Outcome::OutOfBudget);
    let rounded = |at: &DVec3| ((*at * 1e3).round() / 1e3).to_array();
    route.is_found().then(|| route.points.iter().map(rounded).collect())
}

#[test]
fn one_house_blocks_only_its_own_ground_and_only_while_it_stands() {
    let (mut blocks, [from, to]) = (squares(&[[0, 0, 0]]), [[-2.0, 0.25, 0.0], [2.0, 0.25, 0.0]]);
    assert_eq!(
        walk(Town::new(&blocks), from, to, 0.0).unwrap(),
        [from, [-0.5, 0.5, 0.0], [0.5, 0.5, 0.0], to]
    );
    assert_eq!(walk(Town::new(&blocks), [-2.0, 0.6, 0.0], [2.0, 0.6, 0.0], 0.0).unwrap().len(), 2);
    assert_eq!(walk(Town::new(&blocks), from, [0.0, 0.0, 1.0], 0.0), None);
    blocks.clear(block(&blocks, [0, 0, 0])).unwrap();
    assert_eq!(walk(Town::new(&blocks), from, to, 0.0).unwrap(), [from, to]);
}

#[test]
fn a_high_step_climbs_stairs_to_a_bridge_and_a_short_walker_passes_under_it() {
    let blocks = squares(&[[0, 0, 0], [1, 0, 0], [1, 0, 1], [2, 0, 1], [3, 0, 1]]);
    let town = Town { step_height: 1.0, ..Town::new(&blocks) };
    let climb = [[-1.0, 0.0], [-0.5, 0.0], [-0.5, 1.0], [0.5, 1.0], [0.5, 2.0], [3.0, 2.0]]
        .map(|[x, z]| [x, 0.0, z]);
    assert_eq!(walk(town, climb[0], climb[5], 0.3).unwrap(), climb);
    assert_eq!(walk(Town { step_height: 0.99, ..town }, climb[0], climb[5], 0.0), None);
    assert_eq!(
        walk(Town { ground: false, ..town }, [0.0, 0.0, 1.0], climb[5], 0.0).unwrap().len(),
        4
    );

    let [south, north] = [[2.25, -2.0, 0.0], [2.25, 2.0, 0.0]];
    assert_eq!(walk(town, south, north, 0.0).unwrap(), [south, north]);
    let tall = Town { headroom: 1.1, ..Town::new(&blocks) };
    assert_eq!(
        walk(tall, south, north, 0.0).unwrap(),
        [south, [3.5, -0.5, 0.0], [3.5, 0.5, 0.0], north]
    );
    assert_refused(
        Searcher::new().route(Town { headroom: -1.0, ..town }, south, north, Walker::default()),
        "headroom",
    );
}

#[test]
fn a_road_is_walked_on_and_a_wall_is_not_walked_through() {
    let (mut blocks, [from, to]) = (squares(&[]), [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0]]);
    let road = [0, 1, 2].map(|x| block(&blocks, [x, 0, 0]));
    blocks.build(&road, Some(Kind::ROAD)).unwrap();
    assert_eq!(
        walk(Town { ground: false, ..Town::new(&blocks) }, from, to, 0.4).unwrap(),
        [from, to]
    );
    blocks.build(&road[1..2], Some(Kind::WALL)).unwrap();
    assert_eq!(walk(Town { ground: false, ..Town::new(&blocks) }, from, to, 0.0), None);
}

#[test]
fn a_map_walls_the_ground_and_its_links_are_ladders() {
    let blocks = squares(&[[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]);
    let mut map = InfiniteMap::new(blocks.ground(), Step::Distance);
    let cell = |x, y| blocks.ground().cell_at([x, y]).unwrap();
    let [from, roof] = [[5.5, 0.5, 0.0], [0.0, 0.0, 1.0]];
    assert_eq!(walk(Town { map: Some(&map), ..Town::new(&blocks) }, from, roof, 0.0), None);
    map.set_link(cell(2.5, 0.5), cell(0.5, 0.5), 3.0).unwrap();
    map.set_wall(cell(4.5, 0.5), true).unwrap();
    let mut searcher = Searcher::new();
    let route = searcher
        .route(Town { map: Some(&map), ..Town::new(&blocks) }, from, roof, Walker::new(0.1))
        .unwrap();
    let ladder = route.links[0] as usize;
    assert_eq!((route.points[ladder].z, route.points[ladder + 1].z), (0.0, 1.0));
    assert!(
        route.points.iter().all(|at| at.z > 0.0 || !map.is_wall(cell(at.x, at.y))) && ladder > 2
    );
}

#[test]
fn a_roof_is_reached_just_if_a_flood_over_vertices_reaches_it() {
    let planet = Planet::new(2, 3).unwrap();
    let hills = terrain(|at| 0.4 * (at.x * 0.8).sin() + 0.3 * (at.y * 0.6).cos());
    let grids: [(Grid, bool); 4] = [
        (OrganicGrid::new(4).into(), true),
        (OrganicGrid::new(4).wrapped(8, 8).unwrap(), true),
        (planet.into(), true),
        (OrganicGrid::new(4).with_terrain(hills).unwrap(), false),
    ];
    let (mut random, mut searcher, mut answers) = (Random::new(3), Searcher::new(), [0; 2]);
    for (grid, follows_ground) in grids {
        let (mesh, mut blocks) =
            (super::around(&grid, Chunk::ORIGIN, 0), Blocks::new(&grid, 0.25).unwrap());
        let vertices: Vec<_> =
            (0..mesh.vertex_count() as u32).map(|at| mesh.id_of_vertex(at).unwrap()).collect();
        let all =
            vertices.iter().flat_map(|&vertex| (0..3).map(move |layer| Block { vertex, layer }));
        let filled: Vec<_> =
            all.filter(|block| random.below(100) < [50, 25, 15][block.layer as usize]).collect();
        blocks.set(&filled, true).unwrap();

        let has = |vertex, layer| blocks.is_filled(Block { vertex, layer });
        let place = |vertex: VertexId| {
            let mut point = [DVec3::ZERO];
            grid.vertex_points(&[vertex], &mut point).unwrap();
            point[0]
        };
        // On hills the layers are level, and a ray tells where.
        let slab = |vertex| match (0..3).rfind(|&layer| has(vertex, layer)) {
            Some(top) if !follows_ground => {
                let hit = blocks
                    .raycast(Ray::new(place(vertex) + dvec3(1e-4, 2e-4, 5.0), DVec3::NEG_Z))
                    .unwrap()
                    .unwrap();
                (hit.point.z / 0.25).round() as i32 - top as i32 - 1
            }
            _ => 0,
        };
        let stands = |vertex, layer: u32| has(vertex, layer - 1) && !has(vertex, layer);
        let point = |Block { vertex, layer }| match follows_ground {
            true => place(vertex) + grid.up_at(place(vertex)) * 0.25 * f64::from(layer),
            false => place(vertex).with_z(0.25 * f64::from(slab(vertex) + layer as i32)),
        };
        let floors: Vec<_> = filled
            .iter()
            .map(|block| Block { layer: block.layer + 1, ..*block })
            .filter(|at| stands(at.vertex, at.layer))
            .collect();
        let town = Town { step_height: 0.25, ground: false, ..Town::new(&blocks) };
        for _ in 0..8 {
            let start = floors[random.below(floors.len() as u32) as usize];
            let (mut reached, mut waiting) = (HashSet::from([start]), vec![start]);
            while let Some(here) = waiting.pop() {
                for vertex in grid.vertex_neighbors(here.vertex).unwrap() {
                    for layer in (1..4).filter(|&layer| stands(vertex, layer)) {
                        let rise =
                            slab(vertex) + layer as i32 - slab(here.vertex) - here.layer as i32;
                        let roomy = !(rise == 1 && has(here.vertex, here.layer + 1)
                            || rise == -1 && has(vertex, layer + 1));
                        if rise.abs() <= 1 && roomy && reached.insert(Block { vertex, layer }) {
                            waiting.push(Block { vertex, layer });
                        }
                    }
                }
            }
            for goal in [(); 4].map(|()| floors[random.below(floors.len() as u32) as usize]) {
                let route =
                    searcher.route(town, point(start), point(goal), Walker::new(0.02)).unwrap();
                assert_eq!(route.is_found(), reached.contains(&goal), "{start:?} to {goal:?}");
                answers[usize::from(route.is_found())] += 1;
                // Each level stretch lies on top of a block.
                for two in route
                    .points
                    .windows(2)
                    .filter(|two| grid.ground_distance(two[0], two[1]) > 1e-2)
                {
                    let (middle, up) = (two[0].midpoint(two[1]), grid.up_at(two[0]));
                    let hit = blocks.raycast(Ray::new(middle + up * 0.1, -up)).unwrap();
                    assert!(
                        hit.is_some_and(
                            |hit| hit.block.is_some() && (hit.distance - 0.1).abs() < 0.01
                        ) || route.points.len() > 2 && grazes(&blocks, middle, up)
                    );
                }
            }
        }
    }
    assert!(answers.iter().all(|&count| count > 10), "{answers:?}");
}

/// Whether a point lies at the rim of a roof, as a route along a step does.
fn grazes(blocks: &Blocks, point: DVec3, up: DVec3) -> bool {
    let (east, north) = up.any_orthonormal_pair();
    [east, north, -east, -north].iter().any(|&aside| {
        let hit = blocks.raycast(Ray::new(point + aside * 2e-3 + up * 0.1, -up)).unwrap();
        hit.is_some_and(|hit| hit.block.is_some() && (hit.distance - 0.1).abs() < 0.01)
    })
}

#[test]
fn on_hills_a_walker_keeps_to_dry_ground_between_the_houses() {
    let slope = terrain(|at| 0.3 * at.y + 0.1 * (2.0 * at.x).sin());
    let grid = OrganicGrid::new(4).with_terrain(slope.with_sea(Some(-0.6)).unwrap()).unwrap();
    let mut blocks = Blocks::new(&grid, 0.25).unwrap();
    let house = grid.vertex_at([0.0, 0.0]).unwrap();
    blocks.set(&[0, 1, 2].map(|layer| Block { vertex: house, layer }), true).unwrap();
    let mut searcher = Searcher::new();
    let route = searcher
        .route(Town::new(&blocks), [-2.0, 0.0, 0.0], [2.0, 0.0, 0.0], Walker::new(0.05))
        .unwrap();
    assert!(route.points.len() > 4 && route.length < 4.5);
    for point in route.points.windows(2).map(|two| two[0].midpoint(two[1])) {
        let hit = blocks.raycast(Ray::new(point + DVec3::Z * 2.0, DVec3::NEG_Z)).unwrap().unwrap();
        assert!(hit.block.is_none() && (hit.distance - 2.0).abs() < 0.01, "{point}");
    }
    assert_eq!(walk(Town::new(&blocks), [-2.0, 0.0, 0.0], [0.0, -5.0, 0.0], 0.0), None);
}
