//! Rays against blocks, held to a march along the ray in small steps.

use quadrille::glam::{Vec3, dvec3};
use quadrille::query::Ray;
use quadrille::tiles::Face;

use super::*;

const HEIGHT: f32 = 0.25;

fn layer_at(height: f64) -> Option<u32> {
    (height >= 0.0).then_some((height / f64::from(HEIGHT)) as u32)
}

/// Casts rays near `center`. `slot` gives the slot that holds a point, and `step` is how far before
/// and behind a face to look.
fn march(blocks: &Blocks, center: DVec2, step: f64, slot: impl Fn(DVec3) -> Option<Block>) {
    let (mut random, mut faces, mut grazes) = (Random::new(5), [0; 4], 0);
    let solid = |at: DVec3| slot(at).is_some_and(|slot| blocks.is_filled(slot));
    let mut rays = Vec::new();
    for index in 0..500 {
        let origin = (center + spot(&mut random, 2.2)).extend(1.2 + signed(&mut random) * 0.8);
        let toward = [DVec3::NEG_Z, DVec3::Z, DVec3::X].get(index % 12).copied();
        let toward = toward.unwrap_or_else(|| direction(&mut random));
        if !solid(origin) {
            rays.push(Ray { max_distance: 4.0, ..Ray::new(origin, toward) });
        }
    }
    let mut hits = vec![None; rays.len()];
    blocks.raycast_all(&rays, &mut hits).unwrap();
    for (ray, hit) in rays.into_iter().zip(hits) {
        assert_eq!(blocks.raycast(ray).unwrap(), hit);
        let at = |distance: f64| ray.origin + ray.direction * distance;
        let free = hit.map_or(ray.max_distance, |hit| hit.distance) - 1e-3;
        assert!((0..200).all(|k| !solid(at(free.max(0.0) * f64::from(k) / 200.0))), "{ray:?}");
        let Some(hit) = hit else { continue };
        assert!(hit.point.distance(at(hit.distance)) < BLUR);
        let normal = hit.normal.as_dvec3();
        assert!(normal.is_normalized() && normal.dot(ray.direction) < 0.0);
        let face = [Face::Bottom, Face::Side, Face::Top][(normal.z.round() + 1.0) as usize];
        assert_eq!(hit.face, face);
        let sides = [-step, step].map(|step| slot(hit.point + normal * step));
        grazes += usize::from(sides != [hit.block, hit.empty]);
        assert!(hit.block.is_none_or(|block| blocks.is_filled(block)));
        assert!(hit.empty.is_none_or(|block| !blocks.is_filled(block)));
        faces[if hit.block.is_some() { face as usize } else { 3 }] += 1;
    }
    // Only a hit within `step` of a face's rim may have other slots round it.
    assert!(grazes <= 1, "{grazes}");
    assert!(faces.iter().all(|&count| count > 5), "{faces:?}");
}

#[test]
fn rays_find_the_block_the_face_and_the_empty_slot_on_any_mesh() {
    let mut clockwise = organic(3, 0);
    clockwise.bend(|at| at * vec3(-1.0, 1.0, 1.0)).unwrap();
    let [_, dual, triangles, hexes, ..] = meshes();
    for (mut mesh, slope) in
        [(organic(1, 0), 0.0), (clockwise, 0.0), (dual, 0.0), (triangles, 0.125), (hexes, 0.0)]
    {
        mesh.set_heights_with(|at| at.x * slope).unwrap();
        let ids: Vec<_> =
            (0..mesh.vertex_count() as u32).map(|at| mesh.id_of_vertex(at).unwrap()).collect();
        let mut blocks = Blocks::new(mesh, HEIGHT).unwrap();
        scatter(&mut blocks, ids, 6, 0.12, &mut Random::new(1));
        march(&blocks, DVec2::ZERO, 1e-6, |at| {
            let vertex = blocks.ground().vertex_at(at.truncate()).unwrap().some()?;
            Some(Block { vertex, layer: layer_at(at.z - at.x * f64::from(slope))? })
        });
    }
}

#[test]
fn rays_find_them_on_the_infinite_grid_near_and_far() {
    let mut blocks = Blocks::new(OrganicGrid::new(4), HEIGHT).unwrap();
    for place in PLACES {
        let mesh = around(blocks.ground(), place, 1);
        scatter(&mut blocks, mesh.vertex_ids().unwrap().to_vec(), 6, 0.12, &mut Random::new(2));
        march(&blocks, blocks.ground().chunk_center(place), 4.0 * BLUR, |at| {
            Some(Block {
                vertex: blocks.ground().vertex_at(at.truncate()).unwrap(),
                layer: layer_at(at.z)?,
            })
        });
    }
}

#[test]
fn no_ray_slips_down_a_seam_between_blocks_or_chunks() {
    for place in PLACES {
        let mut blocks = Blocks::new(OrganicGrid::new(5), HEIGHT).unwrap();
        let (mesh, center) =
            (around(blocks.ground(), place, 1), blocks.ground().chunk_center(place));
        scatter(&mut blocks, mesh.vertex_ids().unwrap().to_vec(), 2, 1.0, &mut Random::new(1));
        for joint in mesh.ortho().unwrap().positions().iter().filter(|at| at.length() < 2.3) {
            let target = (joint.truncate().as_dvec2() + center).extend(0.5);
            for toward in [DVec3::NEG_Z, dvec3(1.0, 0.5, -1.0)] {
                let hit = blocks.raycast(Ray::new(target - toward, toward)).unwrap().unwrap();
                assert_eq!(
                    (hit.block.unwrap().layer, hit.face),
                    (1, Face::Top),
                    "{joint} of {place}"
                );
            }
        }
    }
}

#[test]
fn a_level_ray_without_end_reaches_a_far_block_or_ends_at_once() {
    let mut blocks = Blocks::new(OrganicGrid::new(6), HEIGHT).unwrap();
    let block = Block { vertex: blocks.ground().vertex_at([1e6, 3.0]).unwrap(), layer: 2 };
    blocks.fill(block).unwrap();
    let eye = dvec3(0.0, blocks.ground().vertex_position(block.vertex).unwrap().y, 0.6);
    assert_eq!(blocks.raycast(Ray::new(eye, DVec3::X)).unwrap().unwrap().block, Some(block));
    assert_eq!(blocks.raycast(Ray::new(eye, DVec3::NEG_X)).unwrap(), None);
}

#[test]
fn there_is_no_empty_slot_past_the_border_or_the_first_and_last_layer() {
    let mut blocks = Blocks::new(squares(2), 1.0).unwrap();
    let [low, high] = [0, 255].map(|layer| Block { vertex: vertex(0), layer });
    blocks.set(&[low, high], true).unwrap();
    for (origin, normal, block) in [
        ([-1.0, 0.25, 0.5], Vec3::NEG_X, low),
        ([0.25, 0.25, -1.0], Vec3::NEG_Z, low),
        ([0.25, 0.25, 257.0], Vec3::Z, high),
    ] {
        let hit = blocks.raycast(Ray::new(origin, -normal)).unwrap().unwrap();
        assert_eq!(
            (hit.block, hit.empty, hit.normal, hit.distance),
            (Some(block), None, normal, 1.0)
        );
    }
}
