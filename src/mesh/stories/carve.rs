//! Cutting a floor into convex parts, so that each side of a part has a foot along all of it or none.

use glam::DVec2;

use super::feet::Foot;
use super::flat::{Line, holds};
use crate::mesh::NONE;
use crate::{Result, memory};

/// Calls `visit` with each part of an outline, and the feet along its sides.
pub(super) fn carve(
    outline: &[DVec2],
    feet: &[Foot],
    margin: f64,
    mut visit: impl FnMut(&[DVec2], &[Foot]) -> Result<()>,
) -> Result<()> {
    let mut waiting = Vec::new();
    memory::push(&mut waiting, (memory::copy(outline)?, memory::copy(feet)?))?;
    while let Some((outline, mut feet)) = waiting.pop() {
        feet.retain(|foot| foot.line.within(&outline, margin).is_some());
        match next_cut(&outline, &feet, margin) {
            None => visit(&outline, &feet)?,
            Some(cut) => {
                let right = left_of(&outline, Line { along: -cut.along, ..cut }, margin)?;
                memory::push(&mut waiting, (right, memory::copy(&feet)?))?;
                memory::push(&mut waiting, (left_of(&outline, cut, margin)?, feet))?;
            }
        }
    }
    Ok(())
}

/// The line of a foot that crosses an outline, or else one across a foot that ends within a side.
fn next_cut(outline: &[DVec2], feet: &[Foot], margin: f64) -> Option<Line> {
    let across_ends = feet.iter().flat_map(|foot| {
        let Line { start, along, length } = foot.line;
        [(start, -along), (foot.line.at(length), along)].into_iter().filter_map(|(end, out)| {
            let beyond = end + out * (3.0 * margin);
            let goes_on = |next: &Foot| next.ramp == foot.ramp && next.line.holds(beyond, margin);
            let is_free =
                holds(outline, beyond, margin) && !(foot.ramp == NONE && feet.iter().any(goes_on));
            is_free.then(|| Line { start: end, along: out.perp(), length: 0.0 })
        })
    });
    feet.iter().map(|foot| foot.line).chain(across_ends).find(|cut| cut.splits(outline, margin))
}

/// The part of an outline on the left of a line. A corner within `margin` of the line is on it.
fn left_of(outline: &[DVec2], cut: Line, margin: f64) -> Result<Vec<DVec2>> {
    let left = |corner| Some(cut.left(corner)).filter(|left| left.abs() > margin).unwrap_or(0.0);
    let mut part = Vec::new();
    for (&from, &to) in outline.iter().zip(outline.iter().skip(1).chain(outline)) {
        let (before, after) = (left(from), left(to));
        if before >= 0.0 {
            memory::push(&mut part, from)?;
        }
        if before * after < 0.0 {
            memory::push(&mut part, from.lerp(to, before / (before - after)))?;
        }
    }
    Ok(part)
}
