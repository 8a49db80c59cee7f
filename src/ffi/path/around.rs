//! The part of any grid within a range, as a finite map.

use std::sync::Arc;

use glam::DVec3;

use crate::ffi::*;

/// The cells that touch the circle round the xyz point `center`, as a finite map with their walls,
/// costs, edges, links, slopes, heights and sea. Whatever takes a `qd_path_map` thus works on any
/// grid. It is a copy, which later edits miss.
///
/// `center` counts from the chunk (`origin_q`, `origin_r`). The map's own points count from under
/// `center`, and on a planet are turned so that up is as on a plane: see `qd_path_map_convert`. The
/// ids of its cells are those of `qd_path_map_mesh`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_infinite_map_around(
    map: *const qd_infinite_map,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    center: *const f64,
    range: f64,
    out: *mut *mut qd_path_map,
) -> qd_status {
    unsafe {
        produce(out, || {
            let map = &borrow(map, "map")?.0;
            let frame = Frame::new(map.grid(), axes, origin_q, origin_r)?;
            map.around(frame.point_at(center, "center")?, range).map(qd_path_map)
        })
    }
}

/// The shapes of a map's cells, which have the same indices there, and their ids. The first call for
/// squares or a regular grid makes it, and no other copies anything. Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_mesh(
    map: *const qd_path_map,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe { produce(out, || Ok(Arc::clone(borrow(map, "map")?.0.shared_mesh()?).into())) }
}

/// Converts `count` xyz points in place: from a map's coordinates to the absolute ones of the grid
/// that it is a part of if `to_grid` is 1, and back if it is 0. Only those of a map made by
/// `qd_infinite_map_around` differ.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_convert(
    map: *const qd_path_map,
    axes: qd_axes,
    to_grid: u32,
    points: *mut f64,
    count: usize,
) -> qd_status {
    guard(|| unsafe {
        let (map, axes, to_grid) =
            (&borrow(map, "map")?.0, to_axes(axes)?, flag(to_grid, "to_grid")?);
        for point in slice_mut(points.cast::<DVec3>(), count, "points")? {
            let at = axes.to_core(*point);
            *point = axes.from_core(if to_grid { map.to_grid(at) } else { map.to_map(at) });
        }
        Ok(())
    })
}
