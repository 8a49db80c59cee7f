//! A game's world: its edits, its history and its saves.

use crate::ffi::*;
use crate::terrain::Brush;
use crate::{Chunk, GameWorld, Result};

/// A grid and all that a player can change on it: heights, blocks, walls, costs and layers. For threads,
/// it and the handles to its parts count as one handle. Free it with `qd_game_world_free`; its parts
/// stay valid.
pub struct qd_game_world {
    pub(crate) world: Shared,
    /// What the latest change lent to its caller.
    redraw: Vec<Chunk>,
}

impl From<GameWorld> for qd_game_world {
    fn from(world: GameWorld) -> Self {
        Self { world: Shared::new(world), redraw: Vec::new() }
    }
}

/// Raises the middle of a circle by an amount, and the rest less. Below 0 it digs.
pub const QD_BRUSH_RAISE: u32 = 0;
/// Brings a circle to a height.
pub const QD_BRUSH_LEVEL: u32 = 1;
/// Takes away the edits to heights in a circle.
pub const QD_BRUSH_RESET: u32 = 2;

/// Makes a world with no edits on a grid, with its terrain if it has one. Each layer of blocks is
/// `layer_height` high. From now on use the grid that `qd_game_world_parts` gives: only that
/// one shows the edits to heights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_game_world_new(
    grid: *const qd_grid,
    layer_height: f32,
    out: *mut *mut qd_game_world,
) -> qd_status {
    unsafe {
        produce(out, || Ok(GameWorld::new(&borrow(grid, "grid")?.0, None, layer_height)?.into()))
    }
}

/// Frees a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_game_world_free(world: *mut qd_game_world) {
    unsafe { release(world) }
}

/// Gives handles to the world's grid, its blocks, and its walls and costs. Any may be NULL. They work
/// as others of their types do, and are freed as those are; their edits are saved and undone with the
/// world. The grid may be read on any thread at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_game_world_parts(
    world: *mut qd_game_world,
    grid: *mut *mut qd_grid,
    blocks: *mut *mut qd_blocks,
    map: *mut *mut qd_infinite_map,
) -> qd_status {
    guard(|| unsafe {
        clear(grid);
        clear(blocks);
        clear(map);
        let world = &borrow(world, "world")?.world;
        offer(grid, qd_grid(world.grid().clone()));
        offer(blocks, Held::Part(world.clone(), GameWorld::blocks, GameWorld::blocks_mut).into());
        offer(map, qd_infinite_map(Held::Part(world.clone(), GameWorld::map, GameWorld::map_mut)));
        Ok(())
    })
}

/// Makes a change, and lends the chunks that it returns to a caller that asked.
unsafe fn change(
    world: *mut qd_game_world,
    redraw: *mut *const qd_chunk,
    redraw_count: *mut usize,
    change: impl FnOnce(&mut GameWorld) -> Result<Vec<Chunk>>,
) -> qd_status {
    guard(|| unsafe {
        let handle = borrow_mut(world, "world")?;
        handle.redraw = change(&mut handle.world)?;
        lend_redraw(&handle.redraw, redraw, redraw_count);
        Ok(())
    })
}

/// Changes the ground within `radius` of the xyz point `center`, with a `QD_BRUSH_` constant and its
/// `amount` or height. The grid needs a terrain.
///
/// `*redraw` borrows the `*redraw_count` chunks whose ground and blocks changed, sorted. They last until
/// the next call that gives such chunks. Either may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_game_world_sculpt(
    world: *mut qd_game_world,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    center: *const f64,
    radius: f64,
    brush: u32,
    amount: f32,
    redraw: *mut *const qd_chunk,
    redraw_count: *mut usize,
) -> qd_status {
    unsafe {
        change(world, redraw, redraw_count, |world| {
            let center =
                Frame::new(world.grid(), axes, origin_q, origin_r)?.point_at(center, "center")?;
            let brushes = [Brush::Raise(amount), Brush::Level(amount), Brush::Reset];
            world.sculpt_under(center, radius, choice(brush, &brushes, "brush")?)
        })
    }
}

/// As `qd_game_world_sculpt`, with a height for each of `count` vertices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_game_world_set_heights(
    world: *mut qd_game_world,
    vertices: *const qd_vertex,
    heights: *const f32,
    count: usize,
    redraw: *mut *const qd_chunk,
    redraw_count: *mut usize,
) -> qd_status {
    unsafe {
        change(world, redraw, redraw_count, |world| {
            world.set_heights(
                slice(vertices.cast(), count, "vertices")?,
                slice(heights, count, "heights")?,
            )
        })
    }
}

/// Ends the group of edits, which is one step to undo. If it has any, what was undone can no longer be
/// redone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_game_world_commit(world: *mut qd_game_world) -> qd_status {
    guard(|| unsafe { borrow_mut(world, "world")?.world.commit() })
}

/// Keeps only so many groups to undo: 1,000 at first. 0 forgets them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_game_world_set_undo_limit(
    world: *mut qd_game_world,
    groups: u32,
) -> qd_status {
    guard(|| unsafe {
        borrow_mut(world, "world").map(|at| at.world.set_undo_limit(groups as usize))
    })
}

/// Ends the group of edits and takes back the last, or if `redo` is 1 makes again the last that was
/// taken back. `*done` is 0 if there was none, and otherwise 1. `*redraw` is as for
/// `qd_game_world_sculpt`, with the chunks in which the ground, a block or a value changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_game_world_undo(
    world: *mut qd_game_world,
    redo: u32,
    done: *mut u32,
    redraw: *mut *const qd_chunk,
    redraw_count: *mut usize,
) -> qd_status {
    unsafe {
        change(world, redraw, redraw_count, |world| {
            let done = output(done, "done")?;
            let chunks = if flag(redo, "redo")? { world.redo() } else { world.undo() }?;
            done.write(chunks.is_some().into());
            Ok(chunks.unwrap_or_default())
        })
    }
}

/// Saves the grid's recipe and all edits, as bytes that depend on no order of edits. Free `*out` with
/// `qd_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_game_world_encode(
    world: *const qd_game_world,
    out: *mut *mut qd_bytes,
) -> qd_status {
    unsafe { produce(out, || borrow(world, "world")?.world.save().map(qd_bytes)) }
}

/// Makes the world that `byte_count` bytes saved. Its layers come back as they are made again. A world
/// on a mesh, on a user's chunks or with a function for heights or for costs is refused, and needs
/// `qd_game_world_restore`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_game_world_read(
    bytes: *const u8,
    byte_count: usize,
    out: *mut *mut qd_game_world,
) -> qd_status {
    unsafe { produce(out, || Ok(GameWorld::load(slice(bytes, byte_count, "bytes")?)?.into())) }
}

/// Replaces all edits with those of a save of the same grid, and forgets the history. Redraw everything.
/// If the saved map had a function for its costs, call `qd_infinite_map_set_base` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_game_world_restore(
    world: *mut qd_game_world,
    bytes: *const u8,
    byte_count: usize,
) -> qd_status {
    guard(|| unsafe {
        borrow_mut(world, "world")?.world.restore(slice(bytes, byte_count, "bytes")?)
    })
}

/// As `qd_game_world_restore`, for a world whose settings were changed on purpose: its hills, its
/// functions and the size and shape of its cells may differ from the save's. If its ids differ, nothing
/// changes and `*done` is 0; otherwise it is 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_game_world_carry_over(
    world: *mut qd_game_world,
    bytes: *const u8,
    byte_count: usize,
    done: *mut u32,
) -> qd_status {
    unsafe {
        guard(|| {
            let (done, bytes) = (output(done, "done")?, slice(bytes, byte_count, "bytes")?);
            done.write(borrow_mut(world, "world")?.world.carry_over(bytes)?.into());
            Ok(())
        })
    }
}
