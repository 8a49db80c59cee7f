//! A loader hands over what a streamer lists, with workers or without.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use quadrille::grid::{Loader, Pace, Patch, Streamer};
use quadrille::terrain::Terrain;
use quadrille::{Error, GameWorld};

use super::support::with_threads;
use super::*;

type Shown = HashMap<Chunk, Arc<Patch>>;

fn frame(loader: &mut Loader, shown: &mut Shown, camera: DVec3, range: f64, pace: Pace) -> usize {
    loader.update(camera, range, pace).unwrap();
    assert!(loader.left().iter().all(|chunk| shown.remove(chunk).is_some()));
    let entered = loader.entered();
    let count = entered.len();
    shown.extend(entered);
    count
}

#[test]
fn once_nothing_is_pending_the_chunks_are_those_of_a_streamer() {
    for (kind, threads) in kinds::kinds().into_iter().zip([1, 3].into_iter().cycle()) {
        with_threads(threads, || {
            let (grid, mut random) = (&kind.grid, Random::new(1));
            let fresh = grid.with_cache_bytes(1 << 26);
            let (mut loader, mut shown) = (Loader::new(grid), Shown::new());
            let (mut streamer, mut listed) = (Streamer::default(), HashSet::new());
            let width = grid.chunk_width().min(10.0);
            for step in 0..12 {
                let jump = if step == 7 { -9.0 } else { f64::from(step) * 0.7 };
                let camera = kind.over((dvec2(jump, 0.0) + spot(&mut random, 0.2)) * width, 1.0);
                streamer.update_over(&fresh, camera, width).unwrap();
                streamer.left().iter().for_each(|chunk| _ = listed.remove(chunk));
                listed.extend(streamer.entered().iter().copied());
                let pace = if step % 3 == 0 { Pace::Wait(2) } else { Pace::AtMost(2) };
                let mut update = |shown: &mut Shown| {
                    assert!(frame(&mut loader, shown, camera, width, pace) <= 2);
                    assert_eq!(shown.len() + loader.pending(), listed.len(), "{}", kind.name);
                    loader.pending()
                };
                while update(&mut shown) > 0 && step % 4 == 3 {
                    std::thread::yield_now();
                }
                assert!(shown.keys().all(|chunk| listed.contains(chunk)), "{}", kind.name);
            }
            for (&chunk, patch) in &shown {
                assert_eq!(
                    patch.mesh().positions(),
                    fresh.patch(chunk).unwrap().mesh().positions()
                );
            }
        });
    }
}

#[test]
fn workers_make_the_chunks_ahead_and_the_caller_none() {
    with_threads(2, || {
        let (grid, caller) = (OrganicGrid::new(2), std::thread::current().id());
        let goal = grid.chunk_at(dvec2(5.0 * grid.chunk_width(), 0.0)).unwrap().0;
        let (send, made) = std::sync::mpsc::channel();
        let mut loader = Loader::with(&grid, move |chunk, _| {
            _ = send.send((chunk, std::thread::current().id()));
            Ok(())
        });
        for step in 0..3 {
            let camera = DVec3::X * f64::from(step) * 0.6 * grid.chunk_width();
            loader.update(camera, grid.chunk_width(), Pace::AtMost(100)).unwrap();
        }
        // If the workers never get there, this fails instead of waiting for ever.
        let made = std::iter::from_fn(|| made.recv_timeout(Duration::from_secs(60)).ok());
        let mut made = made.inspect(|&(_, thread)| assert_ne!(thread, caller));
        assert!(made.any(|(chunk, _)| chunk == goal));
    });
}

#[test]
fn without_workers_a_frame_makes_no_more_than_its_pace() {
    with_threads(1, || {
        let count = Arc::new(AtomicUsize::new(0));
        let counted = Arc::clone(&count);
        let mut loader =
            Loader::with(OrganicGrid::new(2), move |_, _| Ok(counted.fetch_add(1, SeqCst)));
        for step in 0..40 {
            loader.update(DVec3::Y * f64::from(step), 20.0, Pace::AtMost(3)).unwrap();
            assert_eq!((loader.entered().len(), count.swap(0, SeqCst)), (3, 3));
        }
    });
}

#[test]
fn a_failure_reaches_the_caller_and_loses_no_change() {
    for threads in [1, 2] {
        with_threads(threads, || {
            let broken = Arc::new(AtomicBool::new(false));
            let seen = Arc::clone(&broken);
            let mut loader =
                Loader::with(OrganicGrid::new(2), move |_, patch| match seen.load(SeqCst) {
                    true => Err(Error::Callback("no".into())),
                    false => Ok(patch),
                });
            let (mut shown, far) = (Shown::new(), DVec3::X * 500.0);
            let first = frame(&mut loader, &mut shown, DVec3::ZERO, 3.0, Pace::Wait(99));
            broken.store(true, SeqCst);
            while loader.update(far, 3.0, Pace::AtMost(99)).is_ok() {
                assert!(loader.left().iter().all(|chunk| shown.remove(chunk).is_some()));
            }
            assert!(loader.left().is_empty() && loader.entered().len() == 0);
            assert!(loader.update(DVec3::NAN, 3.0, Pace::Wait(1)).is_err());
            broken.store(false, SeqCst);
            let second = frame(&mut loader, &mut shown, far, 3.0, Pace::Wait(99));
            assert!(first > 0 && second > 0 && shown.len() == second);
        });
    }
}

#[test]
fn no_chunk_is_handed_over_as_it_was_before_an_edit() {
    with_threads(1, || {
        let mut world = GameWorld::new(OrganicGrid::new(2), Some(Terrain::level()), 1.0).unwrap();
        let grid = world.grid().clone();
        let (mut loader, mut shown) = (Loader::new(&grid), Shown::new());
        // The pace leaves room for chunks ahead.
        for x in [0.0, 2.0, 4.0] {
            frame(&mut loader, &mut shown, DVec3::X * x, 3.0, Pace::AtMost(60));
        }
        let mut raise =
            |x: f64| world.set_heights(&[grid.vertex_at(dvec2(x, 0.0)).unwrap()], &[1.0]).unwrap();
        loader.refresh(&raise(5.0)).unwrap();
        raise(13.0);
        assert!(frame(&mut loader, &mut shown, DVec3::X * 4.0, 3.0, Pace::AtMost(0)) > 0);
        frame(&mut loader, &mut shown, DVec3::X * 9.0, 5.0, Pace::Wait(99));
        for (&chunk, patch) in &shown {
            assert_eq!(patch.heights(), grid.patch(chunk).unwrap().heights());
        }
    });
}

#[test]
fn nothing_is_called_after_a_loader_is_dropped() {
    with_threads(3, || {
        for round in 0..20 {
            let token = Arc::new(());
            let held = Arc::clone(&token);
            let mut loader = Loader::with(OrganicGrid::new(round), move |_, _| Ok(held.clone()));
            loader.update(DVec3::ZERO, 40.0, Pace::AtMost(1)).unwrap();
            (0..round).for_each(|_| std::thread::yield_now());
            drop(loader);
            assert_eq!(Arc::strong_count(&token), 1);
        }
    });
}
