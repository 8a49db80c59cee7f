//! Streaming chunks round a camera.

use std::sync::Arc;

use crate::ffi::*;
use crate::grid::{Loader, Pace, Streamer};
use crate::{Chunk, Grid, memory};

/// Keeps track of the chunks near a camera. Free it with `qd_streamer_free`.
pub struct qd_streamer(Grid, Streamer);

/// A streamer that also makes the chunks: on the library's workers, and ahead of the camera. Free it
/// with `qd_loader_free`.
pub struct qd_loader(Grid, Loader<()>, Vec<Chunk>);

/// The chunks that one update of a streamer or a loader brought into range and took out of it. Both
/// arrays are borrowed from it.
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

impl qd_stream_changes {
    fn of(entered: &[Chunk], left: &[Chunk]) -> Self {
        Self {
            entered: entered.as_ptr().cast(),
            entered_count: entered.len(),
            left: left.as_ptr().cast(),
            left_count: left.len(),
        }
    }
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
            let camera = Frame::new(grid, axes, origin_q, origin_r)?.point_at(camera, "camera")?;
            streamer.update_over(grid, camera, range)?;
            Ok(qd_stream_changes::of(streamer.entered(), streamer.left()))
        })
    }
}

/// Frees a streamer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_streamer_free(streamer: *mut qd_streamer) {
    unsafe { release(streamer) }
}

/// Makes a loader with no chunk in range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_loader_new(
    grid: *const qd_grid,
    out: *mut *mut qd_loader,
) -> qd_status {
    unsafe {
        produce(out, || {
            let grid = &borrow(grid, "grid")?.0;
            let loader = Loader::with(grid, |_, patch| patch.mesh().triangles().map(drop));
            Ok(qd_loader(grid.clone(), loader, Vec::new()))
        })
    }
}

/// As `qd_streamer_update`, but a chunk enters only once it is made and triangulated, so that
/// `qd_grid_chunk_meshes` gives it at once. Up to `most` enter. With `wait` 0 they are those that the
/// workers have ready; with 1, or with one thread, the call makes them. `*pending`, unless it is NULL,
/// gets how many chunks are in range and have not entered. After a failure, the next update tells of
/// all changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_loader_update(
    loader: *mut qd_loader,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    camera: *const f64,
    range: f64,
    most: u32,
    wait: u32,
    pending: *mut usize,
    out: *mut qd_stream_changes,
) -> qd_status {
    unsafe {
        answer(out, || {
            let qd_loader(grid, loader, entered) = borrow_mut(loader, "loader")?;
            let camera = Frame::new(grid, axes, origin_q, origin_r)?.point_at(camera, "camera")?;
            let pending = optional_output(pending, "pending")?;
            let pace = if flag(wait, "wait")? { Pace::Wait } else { Pace::AtMost };
            loader.update(camera, range, pace(most as usize))?;
            *entered = memory::collect(loader.entered().map(|(chunk, ())| chunk))?;
            pending.into_iter().for_each(|pending| _ = pending.write(loader.pending()));
            Ok(qd_stream_changes::of(entered, loader.left()))
        })
    }
}

/// Frees a loader, after the workers have finished what they had begun of its chunks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_loader_free(loader: *mut qd_loader) {
    unsafe { release(loader) }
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
