//! Filling and painting blocks.

use bytemuck::{Pod, Zeroable, cast};

use crate::ffi::*;
use crate::memory;
use crate::tiles::{Blocks, Kind, LayeredCell, Paint};

/// The kind of block that is a house, or a quay. Kinds 5 to 11 are a game's own, and solid like this.
pub const QD_BLOCK_HOUSE: u32 = 1;
/// The kind that is a town wall.
pub const QD_BLOCK_WALL: u32 = 2;
/// The kind that is a road. It is flat: it lies on the bottom of its slot.
pub const QD_BLOCK_ROAD: u32 = 3;
/// The kind that is a field. Kinds 12 to 15 are a game's own, and flat like this.
pub const QD_BLOCK_FIELD: u32 = 4;

/// A slot for a block. It covers the quarters of the cells round its vertex, from `layer` to
/// `layer + 1` layer heights above the ground.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct qd_block {
    /// The vertex.
    pub vertex: qd_vertex,
    /// From 0, on the ground, to 255.
    pub layer: u32,
}

/// The room for one tile: a cell, from the middle of layer `level - 1` to the middle of `level`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct qd_layered_cell {
    /// The cell.
    pub cell: qd_cell,
    /// From 0 to 256. On a terrain it counts from the lowest floor of the corners, so it may be more.
    pub level: u32,
}

/// The colors of the blocks over a vertex, each as sRGB bytes: red, green, blue, alpha.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct qd_paint {
    /// Replaces white in the tiles.
    pub wall: [u8; 4],
    /// Replaces magenta.
    pub roof: [u8; 4],
}

/// Blocks on any grid. Free it with `qd_blocks_free`.
pub struct qd_blocks {
    pub(crate) blocks: Held<Blocks>,
    /// What the latest change lent to its caller.
    redraw: Vec<LayeredCell>,
}

impl From<Held<Blocks>> for qd_blocks {
    fn from(blocks: Held<Blocks>) -> Self {
        Self { blocks, redraw: Vec::new() }
    }
}

/// Makes room for blocks on a grid, with each layer `layer_height` high. On the default organic grid,
/// 0.22 suits the built-in tiles. The grid may be freed afterward. Free `*out` with `qd_blocks_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_new(
    grid: *const qd_grid,
    layer_height: f32,
    out: *mut *mut qd_blocks,
) -> qd_status {
    unsafe {
        produce(out, || {
            let blocks = Blocks::new(&borrow(grid, "grid")?.0, layer_height)?;
            Ok(Held::Alone(blocks).into())
        })
    }
}

/// Frees blocks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_free(blocks: *mut qd_blocks) {
    unsafe { release(blocks) }
}

/// The height of each layer, as in a world that was loaded; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_layer_height(blocks: *const qd_blocks) -> f32 {
    unsafe { blocks.as_ref() }.map_or(0.0, |handle| handle.blocks.layer_height())
}

/// Fills `count` slots with the kind `filled`, from `QD_BLOCK_HOUSE` to 15, or clears them if it is 0.
///
/// `*redraw` borrows the `*redraw_count` cells whose tiles may change, once each and sorted, so that
/// those of a chunk are together. They last until the next change. Either may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_set(
    blocks: *mut qd_blocks,
    slots: *const qd_block,
    count: usize,
    filled: u32,
    redraw: *mut *const qd_layered_cell,
    redraw_count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let (handle, slots) = (borrow_mut(blocks, "blocks")?, slice(slots, count, "slots")?);
        let kind = (filled != 0).then(|| Kind::new(filled)).transpose()?;
        handle.redraw = handle.blocks.build(bytemuck::cast_slice(slots), kind)?;
        lend_redraw(&handle.redraw, redraw, redraw_count);
        Ok(())
    })
}

/// Gives the blocks over each of `count` vertices, present and future, the colors at the same place
/// in `paints`. `redraw` is as in `qd_blocks_set`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_paint(
    blocks: *mut qd_blocks,
    vertices: *const qd_vertex,
    paints: *const qd_paint,
    count: usize,
    redraw: *mut *const qd_layered_cell,
    redraw_count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let handle = borrow_mut(blocks, "blocks")?;
        let given = slice(vertices, count, "vertices")?.iter().zip(slice(paints, count, "paints")?);
        let paints = given.map(|(&vertex, paint)| {
            (cast(vertex), Paint { wall: cast(paint.wall), roof: cast(paint.roof) })
        });
        handle.redraw = handle.blocks.paint_all(&memory::collect(paints)?)?;
        lend_redraw(&handle.redraw, redraw, redraw_count);
        Ok(())
    })
}

/// For each of `count` slots, its kind in `filled`, or 0 if it is empty, and its colors in `paints`.
/// Each of those has room for `count`, or is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_get(
    blocks: *const qd_blocks,
    slots: *const qd_block,
    count: usize,
    filled: *mut u8,
    paints: *mut qd_paint,
) -> qd_status {
    guard(|| unsafe {
        let (blocks, slots) = (&borrow(blocks, "blocks")?.blocks, slice(slots, count, "slots")?);
        let filled = optional_slice_mut(filled, count, "filled")?;
        let paints = optional_slice_mut(paints, count, "paints")?;
        for (filled, slot) in filled.iter_mut().zip(slots) {
            *filled = blocks.kind_of(cast(*slot)).map_or(0, |kind| kind.number() as u8);
        }
        for (paint, slot) in paints.iter_mut().zip(slots) {
            let Paint { wall, roof } = blocks.paint_of(cast(slot.vertex));
            *paint = qd_paint { wall: cast(wall), roof: cast(roof) };
        }
        Ok(())
    })
}

/// Every filled block, in rising order: what to save. It writes at most `capacity` of them to
/// `slots`, and how many there are to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_filled(
    blocks: *const qd_blocks,
    slots: *mut qd_block,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        give(borrow(blocks, "blocks")?.blocks.filled()?, slots.cast(), capacity, count)
    })
}
