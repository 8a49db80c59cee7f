//! The field that a crowd follows, and the calls that move it.

use std::sync::Arc;

use glam::Vec3;

use super::bars::Bars;
use super::exit::{direction, walk};
use super::locate::Place;
use super::offer::Setting;
use super::slide::slide;
use super::spread::Spread;
use super::surface::Surface;
use super::unit::{Form, Own, Unit, UnitState};
use crate::path::PathMap;
use crate::path::journal::Revision;
use crate::{NONE, Result, check, limits, memory, threads};

/// Units in one job.
const JOB: usize = 2048;
/// How many units before its turn a unit's cell is loaded.
const AHEAD: usize = 6;

/// A flow field that has a direction at every point, and moves any number of units along it.
///
/// It leads from the same cells as a [`FlowField`](crate::path::FlowField) does, but in straight lines
/// that turn at corners, and round what stands on a floor. Each call first catches up with the map, and makes the field anew if that
/// has changed.
///
/// ```
/// use quadrille::path::{Crowd, Neighbors, PathMap, Step, Unit, UnitState};
///
/// let map = PathMap::squares(9, 9, Neighbors::Four, Step::Distance)?;
/// let mut crowd = Crowd::new(&map, &[0], 0.0)?;
/// // The goal's center is 5 away.
/// let mut units = [Unit::new([4.5, -3.5, 0.0], 1.0)];
/// crowd.advance(&map, &mut units, 4.9)?;
/// assert_eq!(units[0].state, UnitState::Walking);
/// crowd.advance(&map, &mut units, 0.2)?;
/// assert_eq!((units[0].state, units[0].cell), (UnitState::Arrived, 0));
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Crowd {
    goals: Vec<u32>,
    margin: f32,
    surface: Surface,
    bars: Bars,
    spread: Spread,
    /// The state of the map that the field is right for.
    revision: Option<Revision>,
}

impl Crowd {
    /// The field that leads to the center of the nearest of `goals`. A goal on a wall counts once it
    /// is opened.
    ///
    /// Units pass the corners of walls about `margin` away, or in the middle of a narrower gap. It
    /// closes no gap.
    pub fn new(map: &PathMap, goals: &[u32], margin: f32) -> Result<Self> {
        ensure!(
            (0.0..=limits::MAX_LENGTH).contains(&margin),
            "the margin is {margin:?}; it must be from 0 to {:e}",
            limits::MAX_LENGTH
        );
        let mut crowd = Self { margin, ..Self::default() };
        crowd.set_goals(map, goals).map(|()| crowd)
    }

    /// Makes the field anew for other goals, in the same buffers.
    pub fn set_goals(&mut self, map: &PathMap, goals: &[u32]) -> Result<()> {
        map.check_all("the goal cell", goals)?;
        (self.goals, self.revision) = (memory::copy(goals)?, None);
        self.goals.sort_unstable();
        self.update(map)
    }

    fn update(&mut self, map: &PathMap) -> Result<()> {
        if self.revision == Some(map.revision()) {
            return Ok(());
        }
        map.check_all("the goal cell", &self.goals)?;
        self.revision = None;
        if !Arc::ptr_eq(&self.surface.mesh, map.shared_mesh()?) {
            self.surface = Surface::new(map)?;
        }
        self.bars.read(map, &self.surface)?;
        let setting =
            Setting { map, surface: &self.surface, bars: &self.bars, margin: self.margin };
        self.spread.run(setting, &self.goals)?;
        self.revision = Some(map.revision());
        Ok(())
    }

    /// Fills `directions` with the unit vector along the ground in which to walk from each point. It is
    /// zero where there is no way, at the center of a goal, and where a link starts.
    pub fn directions(
        &mut self,
        map: &PathMap,
        points: &[Vec3],
        directions: &mut [Vec3],
    ) -> Result<()> {
        check::one_each("directions", directions.len(), "point", points.len())?;
        self.directions_as(map, |index| points[index], directions, |direction| direction)
    }

    pub(crate) fn directions_as(
        &mut self,
        map: &PathMap,
        point: impl Fn(usize) -> Vec3 + Sync,
        directions: &mut [Vec3],
        convert: impl Fn(Vec3) -> Vec3 + Sync,
    ) -> Result<()> {
        (0..directions.len()).try_for_each(|index| check_vector("point", index, point(index)))?;
        self.update(map)?;
        let (surface, exits) = (&self.surface, &self.spread.exits);
        threads::for_each(directions.chunks_mut(JOB).enumerate(), |(job, directions)| {
            for (found, index) in directions.iter_mut().zip(job * JOB..) {
                let place = surface.locate(map, point(index), NONE)?;
                *found =
                    convert(place.map_or(Vec3::ZERO, |place| direction(surface, exits, place)));
            }
            Ok(())
        })
    }

    /// Walks each unit for some time, however long, and leaves it on the ground.
    ///
    /// None enters a wall or takes a barred step. One that a wall is built on walks out of it, if an open
    /// neighbor has a way. A link takes no time. Units do not see each other: [`push`](Self::push) them apart.
    pub fn advance(&mut self, map: &PathMap, units: &mut [Unit], seconds: f32) -> Result<()> {
        self.advance_as(map, units, seconds, &Own)
    }

    pub(crate) fn advance_as<U: Send>(
        &mut self,
        map: &PathMap,
        units: &mut [U],
        seconds: f32,
        form: &impl Form<U>,
    ) -> Result<()> {
        ensure!(
            (0.0..f32::INFINITY).contains(&seconds),
            "the time is {seconds:?} seconds; it must be finite and 0 or more"
        );
        self.move_all(map, units, form, |crowd, place, _, speed| {
            let (place, state) = walk(&crowd.surface, &crowd.spread.exits, place, speed * seconds);
            (place, Some(state))
        })
    }

    /// Moves each unit by its offset along the ground, as a blow or a neighbor pushes it. It slides along
    /// walls and barred steps, and takes no link. Its state stays, unless it is off the map.
    pub fn push(&mut self, map: &PathMap, units: &mut [Unit], offsets: &[Vec3]) -> Result<()> {
        check::one_each("offsets", offsets.len(), "unit", units.len())?;
        self.push_as(map, units, |index| offsets[index], &Own)
    }

    pub(crate) fn push_as<U: Send>(
        &mut self,
        map: &PathMap,
        units: &mut [U],
        offset: impl Fn(usize) -> Vec3 + Sync,
        form: &impl Form<U>,
    ) -> Result<()> {
        (0..units.len()).try_for_each(|index| check_vector("offset", index, offset(index)))?;
        self.move_all(map, units, form, |crowd, place, index, _| {
            (slide(&crowd.surface, &crowd.bars, place, offset(index)), None)
        })
    }

    /// `step` gets a unit's place, index and speed.
    #[inline]
    fn move_all<U: Send>(
        &mut self,
        map: &PathMap,
        units: &mut [U],
        form: &impl Form<U>,
        step: impl Fn(&Self, Place, usize, f32) -> (Place, Option<UnitState>) + Sync,
    ) -> Result<()> {
        for (index, unit) in units.iter().enumerate() {
            let Unit { position, speed, .. } = form.read(unit);
            check_vector("the position of unit", index, position)?;
            ensure!(
                (0.0..f32::INFINITY).contains(&speed),
                "the speed of unit {index} is {speed:?}; it must be finite and 0 or more"
            );
        }
        self.update(map)?;
        let crowd = &*self;
        threads::for_each(units.chunks_mut(JOB).enumerate(), |(job, units)| {
            for (at, index) in (0..units.len()).zip(job * JOB..) {
                if let Some(later) = units.get(at + AHEAD) {
                    crowd.surface.prefetch(form.read(later).cell);
                }
                let unit = &mut units[at];
                let Unit { position, speed, cell, .. } = form.read(unit);
                let Some(place) = crowd.surface.locate(map, position, cell)? else {
                    form.write(unit, position, NONE, Some(UnitState::Stuck));
                    continue;
                };
                let (place, state) = step(crowd, place, index, speed);
                let (moved, cell) = crowd.surface.point(map, place);
                let moved = if state == Some(UnitState::Stuck) { position } else { moved };
                form.write(unit, moved, cell, state);
            }
            Ok(())
        })
    }
}

#[inline(always)]
fn check_vector(name: &str, index: usize, vector: Vec3) -> Result<()> {
    ensure!(vector.is_finite(), "{name} {index} is {:?}; it must be finite", vector.to_array());
    Ok(())
}
