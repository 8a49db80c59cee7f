//! World maps as files.

use std::ffi::c_char;
use std::path::Path;

use super::format::{to_bytes, to_format};
use crate::ffi::*;
use crate::io::{self, Format};

/// Writes a map to a .png, .svg or .json file. In a picture each tile is `scale` pixels square.
/// `palette` holds `palette_count` colors of 4 bytes, RGBA, from that of value 0 up; JSON needs none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_save(
    world: *const qd_world,
    path: *const c_char,
    palette: *const u8,
    palette_count: usize,
    scale: u32,
) -> qd_status {
    guard(|| unsafe {
        let (map, path) = (&borrow(world, "world")?.0, Path::new(string(path, "path")?));
        let (format, palette) = (Format::of(path)?, to_palette(palette, palette_count)?);
        io::write_file(path, |out| io::write_world(map, format, &palette, scale, out))
    })
}

/// As `qd_world_save`, into memory. Free `*out` with `qd_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_encode(
    world: *const qd_world,
    format: qd_format,
    palette: *const u8,
    palette_count: usize,
    scale: u32,
    out: *mut *mut qd_bytes,
) -> qd_status {
    unsafe {
        produce(out, || {
            let (map, format) = (&borrow(world, "world")?.0, to_format(format)?);
            let palette = to_palette(palette, palette_count)?;
            to_bytes(|out| io::write_world(map, format, &palette, scale, out))
        })
    }
}

/// Writes a map's heights as a 16-bit grayscale PNG, with a pixel for each tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_save_heightmap(
    world: *const qd_world,
    path: *const c_char,
) -> qd_status {
    guard(|| unsafe {
        let map = &borrow(world, "world")?.0;
        io::write_file(string(path, "path")?, |out| io::write_heightmap(map, out))
    })
}

/// As `qd_world_save_heightmap`, into memory. Free `*out` with `qd_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_encode_heightmap(
    world: *const qd_world,
    out: *mut *mut qd_bytes,
) -> qd_status {
    unsafe { produce(out, || to_bytes(|out| io::write_heightmap(&borrow(world, "world")?.0, out))) }
}
