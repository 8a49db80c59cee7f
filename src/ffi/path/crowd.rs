//! Crowds.

use glam::Vec3;

use crate::Axes;
use crate::ffi::*;
use crate::path::{Crowd, Form, Unit, UnitState};

/// A `QD_UNIT_` constant: what a unit did in its last step.
pub type qd_unit_state = u32;
/// It is on its way.
pub const QD_UNIT_WALKING: qd_unit_state = 0;
/// It stands at the center of a goal.
pub const QD_UNIT_ARRIVED: qd_unit_state = 1;
/// No way leads from where it is to a goal, or it is off the map. It did not move.
pub const QD_UNIT_STUCK: qd_unit_state = 2;
/// It is on its way, and took a link: draw it at its new place, and not between the two.
pub const QD_UNIT_JUMPED: qd_unit_state = 3;

/// A point that a `qd_crowd` moves. Set its position and its speed; the rest may start as 0.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct qd_unit {
    /// Where it stands. A game may change it at any time.
    pub position: [f32; 3],
    /// How far it walks in a second, along the ground.
    pub speed: f32,
    /// The cell that it is in, or `QD_NONE` off the map. Each move writes it, and looks it up again if
    /// it does not hold the position.
    pub cell: u32,
    /// What it did in its last step.
    pub state: qd_unit_state,
}

impl Form<qd_unit> for Axes {
    #[inline(always)]
    fn read(&self, unit: &qd_unit) -> Unit {
        Unit { cell: unit.cell, ..Unit::new(self.to_core(unit.position), unit.speed) }
    }

    #[inline(always)]
    fn write(&self, unit: &mut qd_unit, position: Vec3, cell: u32, state: Option<UnitState>) {
        (unit.position, unit.cell) = (self.from_core(position).into(), cell);
        unit.state = state.map_or(unit.state, |state| match state {
            UnitState::Walking => QD_UNIT_WALKING,
            UnitState::Arrived => QD_UNIT_ARRIVED,
            UnitState::Stuck => QD_UNIT_STUCK,
            UnitState::Jumped => QD_UNIT_JUMPED,
        });
    }
}

/// A flow field that has a direction at every point, and moves any number of units along it, in straight
/// lines that turn at corners. Each call first catches up with its map, and makes the field anew if that
/// has changed. Free it with `qd_crowd_free`.
pub struct qd_crowd(Crowd);

/// The field that leads to the center of the nearest of `count` goals. A goal on a wall counts once it
/// is opened. Units pass the corners of walls about `margin` away, which may be 0 and closes no gap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_crowd_new(
    map: *const qd_path_map,
    goals: *const u32,
    count: usize,
    margin: f32,
    out: *mut *mut qd_crowd,
) -> qd_status {
    unsafe {
        produce(out, || {
            Crowd::new(&borrow(map, "map")?.0, slice(goals, count, "goals")?, margin).map(qd_crowd)
        })
    }
}

/// Frees a crowd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_crowd_free(crowd: *mut qd_crowd) {
    unsafe { release(crowd) }
}

/// Makes the field anew for `count` other goals, in the same buffers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_crowd_set_goals(
    crowd: *mut qd_crowd,
    map: *const qd_path_map,
    goals: *const u32,
    count: usize,
) -> qd_status {
    guard(|| unsafe {
        let (crowd, map) = (&mut borrow_mut(crowd, "crowd")?.0, &borrow(map, "map")?.0);
        crowd.set_goals(map, slice(goals, count, "goals")?)
    })
}

/// For each of `count` xyz points, writes the xyz unit vector along the ground in which to walk. It is
/// zero where there is no way, at the center of a goal, and where a link starts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_crowd_directions(
    crowd: *mut qd_crowd,
    map: *const qd_path_map,
    axes: qd_axes,
    points: *const f32,
    count: usize,
    directions: *mut f32,
) -> qd_status {
    guard(|| unsafe {
        let (axes, points) = (to_axes(axes)?, slice(points.cast::<Vec3>(), count, "points")?);
        borrow_mut(crowd, "crowd")?.0.directions_as(
            &borrow(map, "map")?.0,
            |index| axes.to_core(points[index]),
            slice_mut(directions.cast(), count, "directions")?,
            |direction| axes.from_core(direction),
        )
    })
}

/// Walks each of `count` units for some time, however long, and leaves it on the ground. None enters a
/// wall or takes a barred step. One that a wall is built on walks out of it, if an open neighbor has a
/// way. A link takes no time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_crowd_advance(
    crowd: *mut qd_crowd,
    map: *const qd_path_map,
    axes: qd_axes,
    units: *mut qd_unit,
    count: usize,
    seconds: f32,
) -> qd_status {
    guard(|| unsafe {
        let (crowd, map) = (&mut borrow_mut(crowd, "crowd")?.0, &borrow(map, "map")?.0);
        crowd.advance_as(map, slice_mut(units, count, "units")?, seconds, &to_axes(axes)?)
    })
}

/// Moves each of `count` units by its xyz offset along the ground, as a blow or a neighbor pushes it. It
/// slides along walls and barred steps, and takes no link. Its state stays, unless it is off the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_crowd_push(
    crowd: *mut qd_crowd,
    map: *const qd_path_map,
    axes: qd_axes,
    units: *mut qd_unit,
    count: usize,
    offsets: *const f32,
) -> qd_status {
    guard(|| unsafe {
        let (crowd, map) = (&mut borrow_mut(crowd, "crowd")?.0, &borrow(map, "map")?.0);
        let (axes, offsets) = (to_axes(axes)?, slice(offsets.cast::<Vec3>(), count, "offsets")?);
        let offset = |index: usize| axes.to_core(offsets[index]);
        crowd.push_as(map, slice_mut(units, count, "units")?, offset, &axes)
    })
}
