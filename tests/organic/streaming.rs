//! The chunks that a moving camera needs.

use std::collections::HashSet;

use quadrille::Random;
use quadrille::glam::{DVec2, dvec2};
use quadrille::grid::Streamer;

use super::*;

#[test]
fn the_loaded_chunks_cover_the_range_and_little_more() {
    let (grid, mut random) = (OrganicGrid::new(0), Random::new(5));
    for start in [DVec2::ZERO, grid.chunk_center(Chunk::new(-2_000_000_000, 1_500_000_000))] {
        let (mut streamer, mut loaded, mut camera) = (Streamer::default(), HashSet::new(), start);
        for step in 0..200 {
            let (stride, range) = (if step % 50 == 0 { 99.0 } else { 3.0 }, f64::from(step / 20));
            camera += (dvec2(random.unit().into(), random.unit().into()) - 0.5) * stride;
            streamer.update(&grid, camera, range).unwrap();
            assert!(streamer.left().iter().all(|chunk| loaded.remove(chunk)));
            assert!(streamer.entered().iter().all(|&chunk| loaded.insert(chunk)));
            let distance = |chunk: &Chunk| grid.chunk_center(*chunk).distance(camera);
            assert!(
                streamer.entered().is_sorted_by(|a, b| distance(a) <= distance(b) + 1e-5),
                "nearest first"
            );
            assert!(loaded.iter().all(|chunk| distance(chunk) < range + 1.25 * grid.chunk_width()));
            for turn in 0..24 {
                let rim = camera + DVec2::from_angle(f64::from(turn) / 3.8) * range;
                assert!(loaded.contains(&grid.cell_at(rim).unwrap().chunk));
            }
        }
    }
}

#[test]
fn a_camera_that_sways_makes_nothing_flicker() {
    let (grid, mut streamer) = (OrganicGrid::new(0), Streamer::default());
    let mut sway = |steps: std::ops::Range<i32>| -> usize {
        let mut changes = |step| {
            streamer.update(&grid, DVec2::from_angle(f64::from(step % 7)) * 0.8, 12.0).unwrap();
            streamer.entered().len() + streamer.left().len()
        };
        steps.map(&mut changes).sum()
    };
    assert!(sway(0..7) > 50);
    let (changes, usage) = support::allocations::measure(|| sway(7..100));
    assert_eq!(changes, 0);
    assert!(usage.allocations <= 1);
}

#[test]
fn a_refused_update_changes_nothing() {
    let (grid, mut streamer) = (OrganicGrid::new(0), Streamer::default());
    streamer.update(&grid, DVec2::ZERO, 5.0).unwrap();
    let entered = streamer.entered().to_vec();
    support::assert_refused(streamer.update(&grid, DVec2::NAN, 5.0), "not finite");
    support::assert_refused(streamer.update(&grid, DVec2::ZERO, -1.0), "range is -1");
    support::assert_refused(streamer.update(&grid, DVec2::ZERO, 1e300), "past the limit");
    support::assert_refused(streamer.update(&grid, dvec2(1e300, 0.0), 5.0), "past the end");
    assert_eq!(streamer.entered(), entered);
    streamer.update(&grid, DVec2::ZERO, 5.0).unwrap();
    assert!(streamer.entered().is_empty() && streamer.left().is_empty());
}

#[test]
fn a_walk_up_to_the_end_of_the_grid_gives_the_chunks_of_a_grid_without_a_cache() {
    let (cached, bare) = (OrganicGrid::new(3), grid_with(3, |options| options.cache_bytes = 0));
    let end = quadrille::limits::MAX_CHUNK_COORDINATE;
    for chunk in (end - 6..=end).map(|q| Chunk::new(q, -q)) {
        assert_eq!(cached.patch(chunk).unwrap().mesh(), bare.patch(chunk).unwrap().mesh());
    }
}
