//! Tile sets to and from files.

use std::ffi::c_char;

use crate::ffi::*;
use crate::tiles::TileSet;
use crate::{Result, io};

/// Reads the tiles at a UTF-8 path: a .glb, .gltf or .obj file with an object for each, or a folder
/// with an .obj file for each. A name starts with the tile's lower and upper corners, such as
/// `1100_1000`. Free `*out` with `qd_tiles_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tiles_load(path: *const c_char, out: *mut *mut qd_tiles) -> qd_status {
    unsafe { produce(out, || io::load_tiles(string(path, "path")?).map(qd_tiles)) }
}

/// As `qd_tiles_load`. `warnings` may be NULL; it gives a line of UTF-8 that names each file or object
/// that is not used, each tile whose sides do not meet, and each texture that cannot show. Free
/// `*warnings` with `qd_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tiles_load_checked(
    path: *const c_char,
    out: *mut *mut qd_tiles,
    warnings: *mut *mut qd_bytes,
) -> qd_status {
    unsafe { produce_checked(out, warnings, || io::load_tiles_checked(string(path, "path")?)) }
}

/// As `qd_tiles_load_checked`, from the `byte_count` bytes of one file. No other file is opened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tiles_read(
    bytes: *const u8,
    byte_count: usize,
    out: *mut *mut qd_tiles,
    warnings: *mut *mut qd_bytes,
) -> qd_status {
    unsafe { produce_checked(out, warnings, || io::read_tiles(slice(bytes, byte_count, "bytes")?)) }
}

unsafe fn produce_checked(
    out: *mut *mut qd_tiles,
    warnings: *mut *mut qd_bytes,
    read: impl FnOnce() -> Result<(TileSet, Vec<String>)>,
) -> qd_status {
    unsafe {
        clear(warnings);
        produce(out, || {
            let (tiles, sentences) = read()?;
            offer(warnings, qd_bytes::lines(&sentences));
            Ok(qd_tiles(tiles))
        })
    }
}

/// Writes the tiles as `qd_tiles_load` reads them: side by side in a new .glb or .obj file, or one by
/// one in a new or empty folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tiles_save(tiles: *const qd_tiles, path: *const c_char) -> qd_status {
    guard(|| unsafe { io::save_tiles(&borrow(tiles, "tiles")?.0, string(path, "path")?) })
}
