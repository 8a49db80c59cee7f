//! What a user's chunks keep.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use quadrille::Color;
use quadrille::glam::{DVec3, Vec3Swizzles};
use quadrille::grid::TriangleGrid;
use quadrille::query::Ray;
use quadrille::tiles::{Block, Blocks};

use super::kinds::hills;
use super::support::with_threads;
use super::*;

fn hilly() -> OrganicGrid {
    OrganicGrid::with_chunks(7, OrganicOptions::default(), hills).unwrap()
}

#[test]
fn chunks_keep_their_colors_uvs_and_heights() {
    let color = |chunk: Chunk| Color::rgb(chunk.q as u8, chunk.r as u8, 9);
    let make = move |chunk, _: &mut Random| {
        let mut mesh = hills(chunk, &mut Random::new(1))?.ortho()?;
        mesh.set_colors(vec![color(chunk); mesh.vertex_count()])?;
        mesh.set_uvs(mesh.positions().iter().map(|at| at.xy()).collect())?;
        Ok(mesh)
    };
    let grid = OrganicGrid::with_chunks(7, OrganicOptions::default(), make).unwrap();
    let patch = grid.patch(Chunk::new(1, 0)).unwrap().mesh().split_for_drawing().unwrap();
    // Neighbors differ in color along their border, so the region has seams there.
    for mesh in [grid.region(Chunk::ORIGIN, 1).unwrap().split_for_drawing().unwrap(), patch] {
        let ids = mesh.cell_ids().unwrap();
        let given = Vec::from_iter(ids.chunk_by(|a, b| a.chunk == b.chunk).flat_map(|run| {
            std::iter::repeat_n(
                Arc::new(make(run[0].chunk, &mut Random::new(0)).unwrap()),
                run.len(),
            )
        }));
        for ((vertices, id), given) in mesh.cells().iter().zip(ids).zip(given) {
            for (&ours, &theirs) in vertices.iter().zip(given.cells().of(id.index)) {
                let (ours, theirs) = (ours as usize, theirs as usize);
                assert_eq!(mesh.colors().unwrap()[ours], color(id.chunk));
                assert_eq!(mesh.uvs().unwrap()[ours], given.uvs().unwrap()[theirs]);
                assert!((mesh.positions()[ours].z - given.positions()[theirs].z).abs() < 1e-5);
            }
        }
        assert!(!mesh.is_flat());
    }
}

#[test]
fn the_square_rule_leaves_other_cells_as_they_are() {
    let triangles = |_, _: &mut Random| TriangleGrid::hexagon(4, 0.5)?.mesh();
    let grid = OrganicGrid::with_chunks(7, OrganicOptions::default(), triangles).unwrap();
    let (ours, given) = (
        grid.patch(Chunk::ORIGIN).unwrap(),
        triangles(Chunk::ORIGIN, &mut Random::new(0)).unwrap(),
    );
    assert!(
        ours.mesh()
            .centers()
            .unwrap()
            .iter()
            .zip(given.centers().unwrap())
            .all(|(a, b)| a.distance(b) < 1e-6)
    );
}

#[test]
fn no_ray_slips_between_two_hilly_chunks() {
    let (grid, center) = (hilly(), Chunk::new(40, -7));
    let region = around(&grid, center, 1);
    for at in region.positions() {
        let target = at.as_dvec3() + grid.chunk_center(center).extend(0.0);
        let hit = grid.raycast(Ray::new(target + DVec3::Z * 500.0, DVec3::NEG_Z)).unwrap();
        assert!(hit.unwrap().point.distance(target) < 1e-4);
    }
}

#[test]
fn a_click_finds_a_block_in_a_valley_and_on_a_hill() {
    let mut blocks = Blocks::new(hilly(), 0.05).unwrap();
    for x in [1.57, -1.57] {
        let block = Block { vertex: blocks.ground().vertex_at([x, 1.57]).unwrap(), layer: 0 };
        blocks.fill(block).unwrap();
        let eye = blocks.ground().vertex_position(block.vertex).unwrap().extend(3.0);
        let hit = blocks.raycast(Ray::new(eye, DVec3::NEG_Z)).unwrap().unwrap();
        assert!(hit.block == Some(block) && hit.point.z * x > 0.3);
    }
}

#[test]
fn chunks_are_made_on_all_threads() {
    let (seen, turn) = (Arc::new(Mutex::new(HashSet::new())), Arc::new(std::sync::Condvar::new()));
    let threads = Arc::clone(&seen);
    let make = move |chunk, random: &mut Random| {
        let mut threads = threads.lock().unwrap();
        // The first to come waits for a second, which one thread could never send.
        if threads.insert(std::thread::current().id()) {
            turn.notify_all();
            let patience = std::time::Duration::from_secs(30);
            threads = turn.wait_timeout_while(threads, patience, |all| all.len() < 2).unwrap().0;
        }
        drop(threads);
        hills(chunk, random)
    };
    let grid = OrganicGrid::with_chunks(7, OrganicOptions::default(), make).unwrap();
    with_threads(2, || grid.region(Chunk::ORIGIN, 2).unwrap());
    assert_eq!(seen.lock().unwrap().len(), 2);
}
