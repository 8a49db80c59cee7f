//! Blocks and tiles on ground that curves.

use quadrille::glam::{Vec3, vec3};
use quadrille::tiles::{self, Block, Blocks, Face, Fitting, TileSet, Turn};

use super::*;

/// A grid, and the outward normal at a point.
type Ground = (Grid, fn(Vec3) -> Vec3);

/// A ring of radius 4 round Z whose tube has radius 1.5.
fn torus(inside_out: bool) -> Ground {
    let angle = |step: u32, of: u32| step as f32 / of as f32 * std::f32::consts::TAU;
    let at = |k: u32| {
        (Vec3::X * 4.0 + Vec3::X.rotate_y(-angle(k % 24, 24)) * 1.5).rotate_z(angle(k / 24, 60))
    };
    let cells = (0..1440).map(|k: u32| {
        let quad =
            [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, j)| (k / 24 + i) % 60 * 24 + (k + j) % 24);
        if inside_out { [3, 2, 1, 0].map(|corner| quad[corner]) } else { quad }
    });
    let mesh = Mesh::from_cells((0..1440).map(at).collect(), cells).unwrap();
    (mesh.into(), |at| (at - at.with_z(0.0).normalize() * 4.0).normalize())
}

fn grounds() -> [Ground; 3] {
    [(Planet::new(0, 1).unwrap().into(), Vec3::normalize), torus(false), torus(true)]
}

#[test]
fn a_tile_rises_along_each_corners_own_up_and_its_normals_follow() {
    let ramp = vec![vec3(0., 0., 0.), vec3(1., 0., 1.), vec3(0., 1., 1.)];
    let speck =
        [Vec3::ZERO, vec3(0.02, 0., 0.01), vec3(0., 0.02, -0.02)].map(|at| at + 0.6).to_vec();
    let [ramp, speck] =
        [ramp, speck].map(|points| Mesh::from_triangles(points, vec![0, 1, 2]).unwrap());
    for (grid, up) in grounds() {
        let ground = grid.whole_mesh().unwrap();
        for index in (0..1400).step_by(37) {
            let (cell, turn) = (ground.id_of_cell(index).unwrap(), Turn::default());
            let fitting = [Fitting { cell, tile: 0, turn, bottom: 0.0, top: 1.0 }];
            let fitted = tiles::fit(&grid, &[&ramp], &fitting, Chunk::ORIGIN).unwrap();
            for (corner, height) in [(0, 0.0), (1, 1.0), (3, 1.0)] {
                let foot = ground.positions()[ground.cells().of(index)[corner] as usize];
                assert!(
                    fitted
                        .positions()
                        .iter()
                        .any(|at| at.distance(foot + up(foot) * height) < 0.03)
                );
            }
            let fitted = tiles::fit(&grid, &[&speck], &fitting, Chunk::ORIGIN).unwrap();
            let [a, b, c] =
                fitted.triangles().unwrap()[0].map(|at| fitted.positions()[at as usize]);
            let normal = fitted.normals().unwrap()[0];
            assert!(
                (b - a).cross(c - a).normalize().distance(normal) < 0.03 && normal.dot(up(a)) > 0.0
            );
        }
    }
}

#[test]
fn a_click_from_above_builds_a_tower_anywhere() {
    for (grid, up) in grounds() {
        let (ground, mut blocks) = (grid.whole_mesh().unwrap(), Blocks::new(&grid, 0.2).unwrap());
        for index in (0..1400).step_by(101) {
            let (foot, vertex) =
                (ground.positions()[index as usize], ground.id_of_vertex(index).unwrap());
            let ray = Ray::new(foot + up(foot) * 1.2 + vec3(1e-3, 2e-3, 3e-3), -up(foot));
            for layer in 0..3 {
                let hit = blocks.raycast(ray).unwrap().unwrap();
                assert_eq!((hit.empty, hit.face), (Some(Block { vertex, layer }), Face::Top));
                assert!(
                    (hit.distance - (1.2 - 0.2 * f64::from(layer))).abs() < 0.01
                        && hit.normal.dot(up(foot)) > 0.9
                );
                blocks.fill(Block { vertex, layer }).unwrap();
            }
            let aside = up(foot).any_orthonormal_vector();
            let hit = blocks
                .raycast(Ray::new(foot + up(foot) * 0.3 + aside * 0.4, -aside))
                .unwrap()
                .unwrap();
            assert_eq!((hit.block, hit.face), (Some(Block { vertex, layer: 1 }), Face::Side));
            blocks.set(&[0, 1, 2].map(|layer| Block { vertex, layer }), false).unwrap();
        }
    }
}

#[test]
fn a_grown_town_stands_all_round_and_is_closed() {
    for (grid, up) in grounds() {
        let mut town = Blocks::new(&grid, 0.2).unwrap();
        town.grow_town(1, 5, Chunk::ORIGIN, 3).unwrap();
        let mesh = town.mesh(&TileSet::built_in().unwrap(), Chunk::ORIGIN).unwrap();
        assert_eq!(mesh.weld(1e-4).unwrap().border_edge_count(), Ok(0));
        for way in [Vec3::X, Vec3::Y, Vec3::Z, -Vec3::X, -Vec3::Y, -Vec3::Z] {
            assert!(mesh.positions().iter().any(|&at| up(at).dot(way) > 0.7));
        }
    }
}

#[test]
fn on_a_planets_hills_roofs_lie_on_spheres() {
    let hilly = Planet::new(0, 2).unwrap().with_terrain(continents()).unwrap();
    let (mut blocks, mut random) = (Blocks::new(&hilly, 0.2).unwrap(), Random::new(0));
    for _ in 0..30 {
        let mut foot = [DVec3::ZERO];
        let vertex = hilly.vertex_under(direction(&mut random)).unwrap();
        hilly.vertex_points(&[vertex], &mut foot).unwrap();
        blocks.fill(Block { vertex, layer: 0 }).unwrap();
        let hit = blocks.raycast(Ray::new(foot[0] * 2.0 + 1e-3, -foot[0])).unwrap().unwrap();
        let layers = hilly.altitude_at(hit.point) / 0.2 + 0.3;
        assert!(
            hit.block == Some(Block { vertex, layer: 0 }) && (layers - layers.round()).abs() < 0.01
        );
    }
}
