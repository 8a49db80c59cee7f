//! Scenes for tower placement.

use std::ffi::c_char;
use std::path::Path;

use super::format::{to_bytes, to_format};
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

/// As `qd_placement_read`, from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_load(
    path: *const c_char,
    out: *mut *mut qd_placement,
) -> qd_status {
    unsafe { produce(out, || io::load_scene(string(path, "path")?).map(qd_placement)) }
}

/// Draws the paths, the towers, the illegal area, and each of `count` xyz `spots` in green or red,
/// to a .png or .svg file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_save_picture(
    placement: *const qd_placement,
    axes: qd_axes,
    spots: *const f64,
    count: usize,
    path: *const c_char,
) -> qd_status {
    guard(|| unsafe {
        let (placement, path) =
            (&borrow(placement, "placement")?.0, Path::new(string(path, "path")?));
        let spots = to_ground_points(axes, spots, count, "spots")?;
        io::draw_placement(placement, &spots, Format::of(path)?)?.save(path)
    })
}

/// As `qd_placement_save_picture`, into memory. Free `*out` with `qd_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_encode_picture(
    placement: *const qd_placement,
    axes: qd_axes,
    spots: *const f64,
    count: usize,
    format: qd_format,
    out: *mut *mut qd_bytes,
) -> qd_status {
    unsafe {
        produce(out, || {
            let (placement, format) = (&borrow(placement, "placement")?.0, to_format(format)?);
            let spots = to_ground_points(axes, spots, count, "spots")?;
            to_bytes(|out| io::draw_placement(placement, &spots, format)?.write(out))
        })
    }
}
