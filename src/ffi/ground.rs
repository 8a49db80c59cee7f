//! From an engine's xyz points to the core's ground.

use glam::{DVec2, DVec3};

use super::*;
use crate::{Axes, Result, memory};

/// The point of the core's ground that lies under `point`.
#[inline]
pub(super) fn on_ground(axes: Axes, point: DVec3) -> DVec2 {
    axes.to_core(point).truncate()
}

/// An optional xyz point, on the ground.
pub(super) unsafe fn mesh_origin(axes: qd_axes, origin: *const f64) -> Result<DVec2> {
    let axes = to_axes(axes)?;
    match origin.is_null() {
        true => Ok(DVec2::ZERO),
        false => Ok(on_ground(axes, *unsafe { borrow(origin.cast(), "origin") }?)),
    }
}

/// A copy of `count` xyz points, on the ground.
pub(super) unsafe fn to_ground_points(
    axes: qd_axes,
    points: *const f64,
    count: usize,
    name: &str,
) -> Result<Vec<DVec2>> {
    let (axes, points) = (to_axes(axes)?, unsafe { slice(points.cast::<DVec3>(), count, name) }?);
    memory::collect(points.iter().map(|&point| on_ground(axes, point)))
}
