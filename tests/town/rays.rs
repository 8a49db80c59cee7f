//! Rays against meshes and the infinite grid.

use quadrille::glam::{Vec3, dvec3};
use quadrille::grid::{Plane, PlaneShape};
use quadrille::query::Ray;

use super::brute::{edges, ray_distance, triangles};
use super::support::assert_refused;
use super::*;

fn shaped(shape: PlaneShape) -> Mesh {
    Plane::new(12.0, 5.0, 25, 13).unwrap().shaped(shape).unwrap()
}

#[test]
fn rays_agree_with_brute_force() {
    let (mut hills, mut raised) = (organic(1, 0).dual().unwrap(), stars(1, 300));
    hills.set_heights_with(|at| (at.x * 3.0).sin() * at.y).unwrap();
    raised.set_heights_with(|_| 0.75).unwrap();
    let mut random = Random::new(1);
    for mesh in [shaped(PlaneShape::Torus), shaped(PlaneShape::Cone), hills, organic(2, 0), raised]
    {
        let aim = |index: usize| {
            let origin = direction(&mut random) * 4.0;
            let toward = match index % 8 {
                axis @ 0..3 => DVec3::AXES[axis] * -origin[axis],
                _ => direction(&mut random) * 2.0 - origin,
            };
            Ray { max_distance: [4.0, f64::INFINITY][index % 3 % 2], ..Ray::new(origin, toward) }
        };
        let (rays, mut hits): (Vec<_>, _) = ((0..900).map(aim).collect(), vec![None; 900]);
        mesh.raycast_all(&rays, &mut hits).unwrap();
        assert!(hits.iter().flatten().count() > 50);
        let triangles: Vec<_> = triangles(&mesh).collect();
        for (ray, hit) in rays.into_iter().zip(hits) {
            assert_eq!(mesh.raycast(ray).unwrap(), hit);
            let toward = ray.direction.normalize();
            let to = |&triangle: &_| ray_distance(ray.origin, toward, triangle);
            let nearest = triangles
                .iter()
                .filter_map(to)
                .filter(|&at| at <= ray.max_distance)
                .reduce(f64::min);
            assert_eq!(hit.is_some(), nearest.is_some(), "{ray:?}");
            let Some((hit, nearest)) = hit.zip(nearest) else { continue };
            assert!(hit.point.distance(ray.origin + toward * nearest) < 1e-9);
            let own = &triangles[mesh.triangles_of_cell(hit.cell).unwrap()];
            let is_hit =
                |triangle: &&_| to(triangle).is_some_and(|at| (at - hit.distance).abs() < 1e-9);
            let [a, b, c] = *own.iter().find(is_hit).unwrap();
            assert!(hit.normal.distance((b - a).cross(c - a).normalize().as_vec3()) < 1e-5);
        }
    }
}

#[test]
fn no_ray_leaves_a_closed_surface_through_a_vertex_or_an_edge() {
    let sphere = shaped(PlaneShape::Sphere);
    for origin in [DVec3::ZERO, dvec3(0.3, -0.2, 0.7)] {
        for [a, b] in triangles(&sphere).flat_map(|corners| edges(&corners).collect::<Vec<_>>()) {
            for target in [a, a.midpoint(b)] {
                let hit = sphere.raycast(Ray::new(origin, target - origin)).unwrap();
                assert!(hit.expect("a hit").point.distance(target) < 1e-9);
            }
        }
    }
}

#[test]
fn a_ray_meets_the_infinite_grid_in_the_cell_at_its_foot() {
    let (grid, mut random) = (OrganicGrid::new(2), Random::new(2));
    for place in PLACES {
        let foot = (grid.chunk_center(place) + spot(&mut random, 3.0)).extend(0.0);
        let toward = dvec3(2.0, -3.0, -6.0);
        let hit = grid.raycast(Ray::new(foot - toward, toward)).unwrap().unwrap();
        assert_eq!((hit.cell, hit.normal), (grid.cell_at(foot.truncate()).unwrap(), Vec3::Z));
        assert!((hit.distance - 7.0).abs() < 1e-9 && hit.point.distance(foot) < BLUR);
        let short = Ray { max_distance: 6.9, ..Ray::new(foot - toward, toward) };
        let away =
            [-toward, DVec3::X, dvec3(1.0, 0.0, -1e-20)].map(|to| Ray::new(short.origin, to));
        let mut hits = [Some(hit); 4];
        grid.raycast_all(&[short, away[0], away[1], away[2]], &mut hits).unwrap();
        assert_eq!(hits, [None; 4]);
    }
}

#[test]
fn bad_rays_are_refused() {
    let (grid, mesh) = (OrganicGrid::new(1), shaped(PlaneShape::Sphere));
    let (blocks, good) = (Blocks::new(squares(2), 1.0).unwrap(), Ray::new(DVec3::Z, DVec3::NEG_Z));
    for (ray, words) in [
        (Ray { origin: DVec3::NAN, ..good }, "origin"),
        (Ray { direction: DVec3::INFINITY, ..good }, "direction"),
        (Ray { direction: DVec3::ZERO, ..good }, "must point somewhere"),
        (Ray { max_distance: f64::NAN, ..good }, "max_distance"),
        (Ray { max_distance: -1.0, ..good }, "max_distance"),
    ] {
        assert_refused(mesh.raycast(ray), words);
        assert_refused(grid.raycast(ray), words);
        assert_refused(blocks.raycast(ray), words);
        let mut hits = [None; 2];
        assert_refused(mesh.raycast_all(&[good, ray], &mut hits), words);
        assert_eq!(hits, [None; 2]);
    }
    assert_refused(mesh.raycast_all(&[good], &mut []), "one for each ray");
    let tiny = Ray { direction: DVec3::NEG_Z * 5e-324, ..good };
    assert_eq!(mesh.raycast(tiny).unwrap(), mesh.raycast(good).unwrap());
}
