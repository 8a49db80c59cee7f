//! What the searches of a world and of a finite map have in common.

use godot::prelude::*;
use quadrille::glam::DVec3;
use quadrille::memory;
use quadrille::path::View;
use quadrille::tiles::Blocks;

use crate::base::{Answer, each, packed};

/// A negative `eye_height` stands for no eye, and then only walls hide. NaN is passed on, to be refused.
pub fn view(eye_height: f64, blocks: Option<&Blocks>) -> View<'_> {
    let eye = (eye_height >= 0.0 || eye_height.is_nan()).then_some(eye_height);
    View { eye, blocks: eye.and(blocks), ..View::default() }
}

/// A byte for the line from one point to each of some others: 1 where a map's `sees_all` finds it clear.
pub fn seen_from(
    from: DVec3,
    to: Vec<DVec3>,
    sees_all: impl FnOnce(&[[DVec3; 2]], &mut [bool]) -> quadrille::Result<()>,
) -> Answer<PackedByteArray> {
    let lines = each(to, |to| Ok([from, to]))?;
    let mut seen = memory::filled(lines.len(), false)?;
    sees_all(&lines, &mut seen)?;
    Ok(packed(seen.into_iter().map(u8::from)))
}

/// Each start with its goal.
pub fn pairs<T: Copy>(from: &[T], to: &[T]) -> Answer<Vec<[T; 2]>> {
    let (starts, goals) = (from.len(), to.len());
    ensure!(starts == goals, "there are {starts} starts and {goals} goals; give a goal for each");
    each(from.iter().zip(to), |(&from, &to)| Ok([from, to]))
}
