//! Whether one point sees another.

use glam::{DVec2, DVec3};

use super::grid_scene::GridScene;
use super::map_scene::MapScene;
use super::options::View;
use super::outline::{Beam, Lens, up};
use super::scene::{Scene, Sheet, any_near};
use super::section::Section;
use crate::chunks::Zone;
use crate::limits::MAX_QUERY_COORDINATE;
use crate::mesh::shortest;
use crate::mesh::spatial::polygon::winding;
use crate::path::{InfiniteMap, PathMap};
use crate::query::Ray;
use crate::tiles::Blocks;
use crate::{NONE, Result, check, memory, threads};

/// Lines in one job of a batch.
pub(super) const JOB: usize = 128;

/// How much of each end of a segment does not count, in grazes. So a point on a wall's face sees out.
pub(super) const ENDS: f64 = 2.0;

impl PathMap {
    /// Whether the segment between two points meets no wall, and nothing else that `view` names.
    ///
    /// To touch a corner is to meet it. A wall that holds either point hides nothing, so a tower sees out
    /// of its own cell. Where the map wraps, the segment goes the shorter way. On a mesh with several
    /// stories, a wall hides only on its own, and a floor hides what is under it from what is over it.
    ///
    /// ```
    /// use quadrille::path::{Neighbors, PathMap, Step, View};
    ///
    /// let mut map = PathMap::squares(3, 2, Neighbors::Four, Step::One)?;
    /// map.set_wall(1, true)?;
    /// assert!(!map.sees([0.5, -0.5, 0.0], [2.5, -0.5, 0.0], View::default())?);
    /// assert!(map.sees([0.5, -1.5, 0.0], [2.5, -1.1, 0.0], View::default())?);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn sees(&self, from: impl Into<DVec3>, to: impl Into<DVec3>, view: View) -> Result<bool> {
        let mut seen = [false];
        self.sees_all(&[[from.into(), to.into()]], view, &mut seen).map(|()| seen[0])
    }

    /// Fills `seen` with whether the first point of each line [sees](Self::sees) the second.
    pub fn sees_all(&self, lines: &[[DVec3; 2]], view: View, seen: &mut [bool]) -> Result<()> {
        check::one_each("seen", seen.len(), "line", lines.len())?;
        self.sees_each(|index| lines[index], view, seen)
    }

    pub(crate) fn sees_each<T: From<bool>>(
        &self,
        line: impl Fn(usize) -> [DVec3; 2] + Sync,
        view: View,
        seen: &mut [T],
    ) -> Result<()> {
        each(&MapScene::new(self, view.border)?, &line, view, seen)
    }
}

impl InfiniteMap {
    /// As [`PathMap::sees`], between absolute points. The sea hides nothing.
    pub fn sees(&self, from: impl Into<DVec3>, to: impl Into<DVec3>, view: View) -> Result<bool> {
        let mut seen = [false];
        self.sees_all(&[[from.into(), to.into()]], view, &mut seen).map(|()| seen[0])
    }

    /// Fills `seen` with whether the first point of each line [sees](Self::sees) the second.
    pub fn sees_all(&self, lines: &[[DVec3; 2]], view: View, seen: &mut [bool]) -> Result<()> {
        check::one_each("seen", seen.len(), "line", lines.len())?;
        self.sees_each(|index| lines[index], view, seen)
    }

    pub(crate) fn sees_each<T: From<bool>>(
        &self,
        line: impl Fn(usize) -> [DVec3; 2] + Sync,
        view: View,
        seen: &mut [T],
    ) -> Result<()> {
        each(&GridScene::new(self, view.border)?, &line, view, seen)
    }
}

fn each<T: From<bool>>(
    scene: &impl Scene,
    line: &(dyn Fn(usize) -> [DVec3; 2] + Sync),
    view: View,
    seen: &mut [T],
) -> Result<()> {
    let heights = view.heights()?;
    for ends in (0..seen.len()).map(line) {
        for end in ends {
            ensure!(
                end.abs().cmple(DVec3::splat(MAX_QUERY_COORDINATE)).all(),
                "a line ends at {:?}; that must be finite and within {MAX_QUERY_COORDINATE:e}",
                end.to_array()
            );
        }
        let [from, to] = ordered(scene, ends);
        scene.check(Zone::Segment(from, to))?;
    }
    // A chunk that cannot be made fails a line, and the caller's answers must then stay as they were.
    let (mut few, mut many) = ([false; JOB], Vec::new());
    let answers = match few.get_mut(..seen.len()) {
        Some(few) => few,
        None => memory::resize(&mut many, seen.len(), false).map(|()| &mut many[..])?,
    };
    threads::for_each(answers.chunks_mut(JOB).enumerate(), |(job, answers)| {
        for (answer, ends) in answers.iter_mut().zip((job * JOB..).map(line)) {
            let above = |heights| clears_ground(scene, ends, heights, view.blocks);
            *answer =
                clears_walls(scene, ends, heights, NONE)? && heights.map_or(Ok(true), above)?;
        }
        Ok(())
    })?;
    seen.iter_mut().zip(answers).for_each(|(seen, answer)| *seen = T::from(*answer));
    Ok(())
}

/// The ends in one order whichever looks, so that both get the same rounding, and the second at its
/// copy nearest the first.
fn ordered(scene: &impl Scene, [a, b]: [DVec3; 2]) -> [DVec3; 2] {
    let [from, to] = if a.to_array() <= b.to_array() { [a, b] } else { [b, a] };
    match scene.period() {
        DVec2::ZERO => [from, to],
        period => {
            // Far out, rounding can leave more than a period.
            let way = shortest((to - from).truncate(), period);
            let way = DVec2::select(period.cmpgt(DVec2::ZERO), way.clamp(-period, period), way);
            [from, (from.truncate() + way).extend(to.z)]
        }
    }
}

/// Whether a segment meets no wall but those that hold its ends, and no floor between two stories.
///
/// If it is aimed at a side of a wall, that is the index `aim`, and any other wall there hides it.
pub(super) fn clears_walls<S: Scene>(
    scene: &S,
    ends: [DVec3; 2],
    heights: Option<[f64; 2]>,
    aim: u32,
) -> Result<bool> {
    let rise = heights.filter(|_| scene.stories().is_some()).unwrap_or_default();
    let [from, to] = ordered(scene, [0, 1].map(|end| ends[end] + DVec3::Z * rise[end]));
    let (lens, graze) = (Lens::new(scene.globe(), from, to), scene.graze(from));
    let section = |mesh| Section::new(mesh, [from, to], heights.is_some(), graze);
    let section = scene.stories().map(Sheet::mesh).map(section).transpose()?;
    if section.as_ref().is_some_and(Section::passes_a_floor) {
        return Ok(false);
    }
    let (end, slack, mut hidden) = (lens.show(to), 2.0 * graze, false);
    let (beam, past) = (Beam::new(end), if aim == NONE { -ENDS * graze } else { slack });
    let touches = |side| beam.touches(side, graze, past);
    let hides = |sheet: &S::Sheet, cell| {
        let mut fenced = false;
        sheet.fences(cell, |ends| {
            fenced |= touches(ends.map(|end| lens.show(sheet.vertex(end))))
                && section.as_ref().is_none_or(|section| section.meets(cell, &ends));
        });
        let vertices = || sheet.mesh().cells.of(cell);
        let sides = || {
            let mut last = lens.show(sheet.vertex(vertices()[vertices().len() - 1]));
            let corners = vertices().iter().map(|&vertex| lens.show(sheet.vertex(vertex)));
            corners.map(move |corner| [std::mem::replace(&mut last, corner), corner])
        };
        let holds = |point| winding(sides(), point).is_some_and(|turns| turns != 0);
        fenced
            || sheet.is_wall(cell)
                && cell != aim
                && sides().any(touches)
                && !(holds(DVec2::ZERO) || holds(end))
                && section.as_ref().is_none_or(|section| section.meets(cell, vertices()))
    };
    scene.sheets(Zone::Segment(from, to), slack, |sheet, area| {
        hidden = hidden || any_near(sheet.mesh(), area, slack, |cell| hides(&sheet, cell))?;
        Ok(())
    })?;
    Ok(!hidden)
}

/// Whether the segment between two points, each raised by its height, meets no hill and no block.
pub(super) fn clears_ground(
    scene: &impl Scene,
    ends: [DVec3; 2],
    heights: [f64; 2],
    blocks: Option<&Blocks>,
) -> Result<bool> {
    let raised =
        |end: DVec3, height: f64| end + up(scene.globe(), end) * height.max(scene.graze(end));
    let [from, to] = ordered(scene, [raised(ends[0], heights[0]), raised(ends[1], heights[1])]);
    let ray = |from: DVec3, to: DVec3| {
        Ray { origin: from, direction: to - from, max_distance: from.distance(to) }.checked()
    };
    if from.distance(to) <= scene.graze(from) {
        return Ok(true);
    }
    if scene.meets_ground(&ray(from, to)?)? {
        return Ok(false);
    }
    let Some(blocks) = blocks else { return Ok(true) };
    // A ray meets only the blocks that it enters, so one from each end finds those that hold an end.
    let [from, to] = [from, to].map(|end| scene.among(blocks, end));
    Ok(from == to
        || blocks.cast(&ray(from, to)?)?.is_none() && blocks.cast(&ray(to, from)?)?.is_none())
}
