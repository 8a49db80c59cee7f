//! Worlds that wrap.

use std::mem::MaybeUninit;

use glam::DVec3;

use super::*;
use crate::chunks::check_point;

/// Makes a world that repeats after `columns` by `rows` chunks of an endless grid. Along an axis given
/// as 0 it stays endless. Hexagonal chunks join only after an even number of rows.
///
/// The world repeats over the whole plane: any point picks a cell, and a chunk's `q` and `r` name one
/// copy of it, so a streamer's chunks lie round the camera. Ids, and the positions that calls give for
/// them, are those of the copy nearest (0, 0). Free `*out` with `qd_grid_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_wrapped(
    grid: *const qd_grid,
    columns: u32,
    rows: u32,
    out: *mut *mut qd_grid,
) -> qd_status {
    let [columns, rows] = [columns, rows].map(|count| (count != 0).then_some(count));
    unsafe { produce(out, || borrow(grid, "grid")?.0.wrapped(columns, rows).map(qd_grid)) }
}

/// Writes 2 doubles: the size of the world along the core's X and Y, or 0 where it does not wrap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_period(grid: *const qd_grid, out: *mut f64) -> qd_status {
    unsafe { answer(out.cast(), || Ok(borrow(grid, "grid")?.0.period().to_array())) }
}

/// Writes the xyz way from each of `count` xyz points in `starts` to the nearest copy of the matching
/// one in `ends`. Where nothing wraps, that is their difference.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_offsets(
    grid: *const qd_grid,
    axes: qd_axes,
    starts: *const f64,
    ends: *const f64,
    count: usize,
    offsets: *mut f64,
) -> qd_status {
    guard(|| unsafe {
        let (grid, axes) = (&borrow(grid, "grid")?.0, to_axes(axes)?);
        let starts = slice(starts.cast::<DVec3>(), count, "starts")?;
        let ends = slice(ends.cast::<DVec3>(), count, "ends")?;
        let offsets = slice_mut(offsets.cast::<MaybeUninit<DVec3>>(), count, "offsets")?;
        for &point in starts.iter().chain(ends) {
            check_point("a point", on_ground(axes, point))?;
        }
        for ((&start, &end), offset) in starts.iter().zip(ends).zip(offsets) {
            let [start, end] = [start, end].map(|point| axes.to_core(point));
            let way = grid.offset(start.truncate(), end.truncate());
            offset.write(axes.from_core(way.extend(end.z - start.z)));
        }
        Ok(())
    })
}

/// Makes a landscape of the same kind that repeats after `period_x` and `period_y`, in the core's axes
/// or in tiles, with no seam. Along an axis given as 0 it does not repeat. Pass what `qd_grid_period`
/// gives, or the size of a map. Free `*out` with `qd_noise_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_noise_wrapped(
    noise: *const qd_noise,
    period_x: f64,
    period_y: f64,
    out: *mut *mut qd_noise,
) -> qd_status {
    unsafe {
        produce(out, || borrow(noise, "noise")?.0.wrapped([period_x, period_y]).map(qd_noise))
    }
}
