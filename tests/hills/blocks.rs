//! Blocks on slopes.

use std::collections::BTreeSet;

use quadrille::glam::{Vec3Swizzles, dvec3, vec3};
use quadrille::query::Ray;
use quadrille::tiles::{Block, Face, LayeredCell, LayeredTile, TileSet};

use super::*;

/// Tiles that are just the prisms which the blocks fill, as rays see them.
fn prisms() -> TileSet {
    let mut set = TileSet::new();
    for corners in LayeredTile::classes(true).filter(|&corners| corners != 0) {
        let (mut positions, mut faces) = (Vec::new(), Vec::new());
        for corner in (0..8).filter(|corner| corners >> corner & 1 == 1) {
            let [x, y] = [[0., 0.], [0.5, 0.], [0.5, 0.5], [0., 0.5]][corner % 4];
            let (first, low) = (positions.len() as u32, vec3(x, y, (corner / 4) as f32 / 2.0));
            positions.extend((0..8).map(|at| {
                low + vec3((at & 1) as f32, (at >> 1 & 1) as f32, (at >> 2) as f32) / 2.0
            }));
            let cube = [
                [0, 2, 3, 1],
                [4, 5, 7, 6],
                [0, 1, 5, 4],
                [2, 6, 7, 3],
                [0, 4, 6, 2],
                [1, 3, 7, 5],
            ];
            faces.extend(cube.map(|face| face.map(|at| first + at)));
        }
        set.add(corners, None, &Mesh::from_cells(positions, faces).unwrap()).unwrap();
    }
    set
}

/// Worlds with a sea and without, with columns of blocks near the origin.
fn towns() -> impl Iterator<Item = GameWorld> {
    let grids = [Grid::from(OrganicGrid::new(7)), SquareGrid::endless(0.25).unwrap()];
    grids.into_iter().zip([Some(0.1), None]).map(|(grid, sea)| {
        let terrain = hills().with_sea(sea).unwrap();
        let (mut world, mut random) =
            (GameWorld::new(grid, Some(terrain), LAYER).unwrap(), Random::new(5));
        world.sculpt([0.5, 0.0], 1.5, Brush::Raise(1.5)).unwrap();
        world.sculpt([-1.5, 0.5], 1.0, Brush::Raise(-1.5)).unwrap();
        for _ in 0..120 {
            let vertex = world.grid().vertex_at(spot(&mut random, 2.0)).unwrap();
            let blocks = Vec::from_iter((0..=random.below(3)).map(|layer| Block { vertex, layer }));
            world.blocks_mut().set(&blocks, true).unwrap();
        }
        world
    })
}

#[test]
fn floors_are_level_walls_upright_and_feet_reach_the_ground() {
    for world in towns() {
        let mesh = world.blocks().mesh(&prisms(), Chunk::ORIGIN).unwrap();
        let all = Vec::from_iter(triangles_of(&mesh, DVec3::ZERO));
        for [a, b, c] in &all {
            let up = (b - a).cross(c - a).normalize().z.abs();
            assert!(!(1e-4..1.0 - 1e-6).contains(&up), "{up}");
        }
        for Block { vertex, .. } in world.blocks().filled().unwrap() {
            // In each of the block's quarters, near its far corner, the lowest face is buried.
            for cell in world.grid().vertex_cells(vertex).unwrap() {
                let at = world
                    .grid()
                    .vertex_position(vertex)
                    .unwrap()
                    .lerp(world.grid().cell_center(cell).unwrap(), 0.9);
                let (below, up) = (at.extend(-9.0) + dvec3(1e-3, 2e-3, 0.0), DVec3::Z);
                let ground = world.grid().raycast(Ray::new(below, up)).unwrap().unwrap().distance;
                assert!(brute_cast(&all, below, up).unwrap().0 < ground);
            }
        }
    }
}

#[test]
fn clicks_meet_what_is_drawn_and_build_against_it() {
    let (mut random, mut faces) = (Random::new(6), [0; 3]);
    for world in towns() {
        let mesh = world.blocks().mesh(&prisms(), Chunk::ORIGIN).unwrap();
        let drawn = Vec::from_iter(triangles_of(&mesh, DVec3::ZERO));
        for _ in 0..400 {
            let origin = spot(&mut random, 5.0).extend(3.5);
            let direction = (spot(&mut random, 1.8).extend(0.3) - origin).normalize();
            let hit = world.blocks().raycast(Ray::new(origin, direction)).unwrap().unwrap();
            let ground = world.grid().raycast(Ray::new(origin, direction)).unwrap().unwrap();
            let town = brute_cast(&drawn, origin, direction).map_or(f64::MAX, |hit| hit.0);
            assert!((hit.distance - town.min(ground.distance)).abs() < 1e-4, "{hit:?} {town}");
            assert_eq!(hit.block.is_some(), town < ground.distance);
            assert!(hit.empty.is_none_or(|slot| !world.blocks().is_filled(slot)));
            let inside =
                (hit.point - hit.normal.as_dvec3() * 1e-4 * f64::from(hit.block.is_some())).xy();
            let meant = hit.block.or(hit.empty).map(|block| block.vertex);
            assert_eq!(meant, Some(world.grid().vertex_at(inside).unwrap()));
            faces[hit.block.map_or(0, |_| 1 + usize::from(hit.face == Face::Side))] += 1;
        }
    }
    assert!(faces.iter().all(|&count| count > 50), "{faces:?}");
}

#[test]
fn a_change_returns_every_cell_whose_tiles_changed() {
    let (tiles, mut random) = (TileSet::built_in().unwrap(), Random::new(7));
    for mut world in towns() {
        for _ in 0..25 {
            let vertex = world.grid().vertex_at(spot(&mut random, 2.0)).unwrap();
            let cells = world.grid().vertex_cells(vertex).unwrap().into_iter();
            let cells = Vec::from_iter(
                cells.flat_map(|cell| (0..12).map(move |level| LayeredCell { cell, level })),
            );
            let drawn = |world: &GameWorld| {
                Vec::from_iter(cells.iter().map(|&cell| {
                    world.blocks().mesh_cells(&tiles, &[cell], Chunk::ORIGIN).unwrap()
                }))
            };
            let (before, block) = (drawn(&world), Block { vertex, layer: random.below(3) });
            let filled = world.blocks().is_filled(block);
            let redraw = BTreeSet::from_iter(world.blocks_mut().set(&[block], !filled).unwrap());
            let changed = Vec::from_iter(
                cells.iter().zip(before.iter().zip(drawn(&world))).filter(|(_, (a, b))| *a != b),
            );
            assert!(!changed.is_empty() && changed.iter().all(|(cell, _)| redraw.contains(cell)));
        }
    }
}

#[test]
fn quays_stand_only_in_the_sea() {
    let paving = quadrille::Color::rgb(222, 210, 188);
    let tiles = TileSet::built_in().unwrap();
    for (ground, sea, paved) in [
        (-1.0, Some(0.0), true),
        (0.01, Some(0.0), false),
        (3.0, Some(0.0), false),
        (0.0, None, false),
    ] {
        let terrain = Terrain::level().with_sea(sea).unwrap();
        let mut world = GameWorld::new(OrganicGrid::new(7), Some(terrain), LAYER).unwrap();
        world.sculpt([0.0, 0.0], 1.0, Brush::Level(ground)).unwrap();
        let vertex = world.grid().vertex_at([0.0, 0.0]).unwrap();
        world.blocks_mut().fill(Block { vertex, layer: 0 }).unwrap();
        let mesh = world.blocks().mesh(&tiles, Chunk::ORIGIN).unwrap();
        assert_eq!(mesh.colors().unwrap().contains(&paving), paved, "{ground}");
    }
}

#[test]
fn a_cliff_of_any_height_costs_no_more() {
    let mut world = GameWorld::new(OrganicGrid::new(7), Some(Terrain::level()), 1e-3).unwrap();
    let corners = Vec::from_iter(world.grid().cell_vertices(CellId::new(0, 0, 99)).unwrap());
    world.set_heights(&corners, &[1e9, -1e9, 0.0, 1e9]).unwrap();
    let blocks = Vec::from_iter(corners.iter().map(|&vertex| Block { vertex, layer: 0 }));
    assert!(world.blocks_mut().set(&blocks, true).unwrap().len() < 100);
    assert!(world.blocks().mesh(&prisms(), Chunk::ORIGIN).unwrap().cell_count() < 1000);
}
