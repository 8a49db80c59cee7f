//! World maps as files.

use std::ffi::c_char;
use std::path::Path;

use crate::ffi::world::to_palette;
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
