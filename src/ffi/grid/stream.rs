//! Streaming chunks round a camera.

use std::sync::Arc;

use crate::Grid;
use crate::ffi::*;
use crate::grid::Streamer;

/// Keeps track of the chunks near a camera. Free it with `qd_streamer_free`.
pub struct qd_streamer(Grid, Streamer);

/// The chunks that one update of a streamer brought into range and took out of it. Both arrays are
/// borrowed from the streamer.
#[derive(Debug, Clone, Copy)]
#[repr(C)]
pub struct qd_stream_changes {
    /// The chunks that entered, nearest first.
    pub entered: *const qd_chunk,
    /// How many entered.
    pub entered_count: usize,
    /// The chunks that left.
    pub left: *const qd_chunk,
    /// How many left.
    pub left_count: usize,
}

/// Makes a streamer with no chunk in range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_streamer_new(
    grid: *const qd_grid,
    out: *mut *mut qd_streamer,
) -> qd_status {
    unsafe {
        produce(out, || Ok(qd_streamer(borrow(grid, "grid")?.0.clone(), Streamer::default())))
    }
}

/// Moves the camera to the xyz point `camera`, counted from the center of the chunk (`origin_q`,
/// `origin_r`). A chunk enters once any of it may be within the distance `range`, seen from above,
/// and leaves when it is half a chunk's width farther, so none flickers. No chunk is made here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_streamer_update(
    streamer: *mut qd_streamer,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    camera: *const f64,
    range: f64,
    out: *mut qd_stream_changes,
) -> qd_status {
    unsafe {
        answer(out, || {
            let qd_streamer(grid, streamer) = borrow_mut(streamer, "streamer")?;
            let camera = View::new(grid, axes, origin_q, origin_r)?.point_at(camera, "camera")?;
            streamer.update_over(grid, camera, range)?;
            let (entered, left) = (streamer.entered(), streamer.left());
            Ok(qd_stream_changes {
                entered: entered.as_ptr().cast(),
                entered_count: entered.len(),
                left: left.as_ptr().cast(),
                left_count: left.len(),
            })
        })
    }
}

/// Frees a streamer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_streamer_free(streamer: *mut qd_streamer) {
    unsafe { release(streamer) }
}

/// Gives a mesh for each of `count` chunks, counted from that chunk's own center. They go through the
/// grid's cache, and those not in it are made together, which costs far less than one by one. Any
/// thread may call this. Free each of `meshes` with `qd_mesh_free`; on failure all are NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_chunk_meshes(
    grid: *const qd_grid,
    chunks: *const qd_chunk,
    count: usize,
    meshes: *mut *mut qd_mesh,
) -> qd_status {
    guard(|| unsafe {
        let meshes = slice_mut(meshes, count, "meshes")?;
        meshes.fill(std::ptr::null_mut());
        let patches = borrow(grid, "grid")?.0.patches(slice(chunks.cast(), count, "chunks")?)?;
        meshes
            .iter_mut()
            .zip(patches)
            .for_each(|(slot, patch)| offer(slot, Arc::clone(patch.mesh()).into()));
        Ok(())
    })
}
