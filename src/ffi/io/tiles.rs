//! Tile sets to and from folders.

use std::ffi::c_char;

use crate::ffi::*;
use crate::io;

/// Reads the `.obj` tiles of a folder, whose path is UTF-8. A file is named for the states of its
/// lower and upper corners, such as `1100_1000.obj`. Free `*out` with `qd_tiles_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tiles_load(
    folder: *const c_char,
    out: *mut *mut qd_tiles,
) -> qd_status {
    unsafe { produce(out, || io::load_tiles(string(folder, "folder")?).map(qd_tiles)) }
}

/// Writes each tile to a new or empty folder, named as `qd_tiles_load` reads them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tiles_save(tiles: *const qd_tiles, folder: *const c_char) -> qd_status {
    guard(|| unsafe { io::save_tiles(&borrow(tiles, "tiles")?.0, string(folder, "folder")?) })
}
