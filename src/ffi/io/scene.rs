//! Scenes for tower placement.

use std::ffi::c_char;
use std::path::Path;

use crate::ffi::placement::to_ground_points;
use crate::ffi::*;
use crate::io::{self, Format};

/// Reads a scene from the `byte_count` bytes of its JSON, which is in the core's axes.
/// `qd_placement_towers` then lists its towers in the order of the file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_read(
    bytes: *const u8,
    byte_count: usize,
    out: *mut *mut qd_placement,
) -> qd_status {
    unsafe { produce(out, || io::read_scene(slice(bytes, byte_count, "bytes")?).map(qd_placement)) }
}

/// Draws the paths, the towers, the illegal area, and each of `count` xyz `spots` in green or red,
/// to a .png or .svg file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_draw(
    placement: *const qd_placement,
    axes: qd_axes,
    spots: *const f64,
    count: usize,
    path: *const c_char,
) -> qd_status {
    guard(|| unsafe {
        let (field, path) = (&borrow(placement, "placement")?.0, Path::new(string(path, "path")?));
        let spots = to_ground_points(axes, spots, count, "spots")?;
        io::draw_placement(field, &spots, Format::of(path)?)?.save(path)
    })
}
