//! Saved worlds as files.

use std::ffi::c_char;

use crate::GameWorld;
use crate::ffi::*;

/// As `qd_game_world_encode`, to the file at a UTF-8 path. Any old one stays whole until the new one is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_game_world_save(
    world: *const qd_game_world,
    path: *const c_char,
) -> qd_status {
    guard(|| unsafe { borrow(world, "world")?.world.save_file(string(path, "path")?) })
}

/// As `qd_game_world_read`, from the file at a UTF-8 path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_game_world_load(
    path: *const c_char,
    out: *mut *mut qd_game_world,
) -> qd_status {
    unsafe { produce(out, || Ok(GameWorld::load_file(string(path, "path")?)?.into())) }
}
