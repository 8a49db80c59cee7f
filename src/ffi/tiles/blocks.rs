//! Filling, painting and picking blocks.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable, cast};

use crate::ffi::*;
use crate::query::{Ground, Land, Pieces};
use crate::tiles::{Block, BlockHit, Blocks, LayeredCell, Paint};
use crate::{Chunk, Id, Result, memory, threads};

/// The top of a block, or the ground.
pub const QD_FACE_TOP: u32 = 0;
/// The underside of a block.
pub const QD_FACE_BOTTOM: u32 = 1;
/// A wall of a block.
pub const QD_FACE_SIDE: u32 = 2;

/// A slot for a block. It covers the quarters of the cells round its vertex, from `layer` to
/// `layer + 1` layer heights above the ground.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct qd_block {
    /// The vertex. On a mesh, `q` and `r` are 0.
    pub vertex: qd_id,
    /// From 0, on the ground, to 255.
    pub layer: u32,
}

/// The room for one tile: a cell, from the middle of layer `level - 1` to the middle of `level`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct qd_layered_cell {
    /// The cell. On a mesh, `q` and `r` are 0.
    pub cell: qd_id,
    /// From 0 to 256.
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

/// Where a ray meets a block or the ground.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct qd_block_hit {
    /// 1 if the ray met a block or the ground.
    pub found: u32,
    /// A `QD_FACE_` constant.
    pub face: u32,
    /// The block that was hit, which a click would clear. If there is none, its layer is `QD_NONE`.
    pub block: qd_block,
    /// The empty slot against the face, which a click would fill. If there is none, its layer is
    /// `QD_NONE`.
    pub empty: qd_block,
    /// How far from the ray's origin.
    pub distance: f64,
    /// The point.
    pub point: [f64; 3],
    /// The unit normal of the face.
    pub normal: [f64; 3],
}

/// Blocks on a mesh or on the infinite grid. Free it with `qd_blocks_free`.
pub struct qd_blocks {
    pub(super) blocks: Blocks<AnyGround>,
    /// What the latest change lent to its caller.
    redraw: Vec<qd_layered_cell>,
}

/// Either ground, with ids for names.
pub(super) struct AnyGround(Arc<dyn Pieces + Send + Sync>);

impl Ground for AnyGround {
    type Id = Id;
}

impl Pieces for AnyGround {
    fn land(&self) -> Land<'_> {
        self.0.land()
    }
}

impl qd_blocks {
    fn new(ground: Arc<dyn Pieces + Send + Sync>, layer_height: f32) -> Result<Self> {
        Ok(Self { blocks: Blocks::new(AnyGround(ground), layer_height)?, redraw: Vec::new() })
    }

    /// Keeps the cells of a change, and lends them to a caller that asked.
    unsafe fn lend(
        &mut self,
        cells: Vec<LayeredCell<Id>>,
        redraw: *mut *const qd_layered_cell,
        count: *mut usize,
    ) {
        // The items have one size, so they are converted in place.
        self.redraw = cells
            .into_iter()
            .map(|at| qd_layered_cell { cell: cast(at.cell), level: at.level })
            .collect();
        if let Ok(redraw) = unsafe { output(redraw, "redraw") } {
            redraw.write(self.redraw.as_ptr());
        }
        if let Ok(count) = unsafe { output(count, "redraw_count") } {
            count.write(self.redraw.len());
        }
    }
}

fn to_block(block: &qd_block) -> Block<Id> {
    Block { vertex: cast(block.vertex), layer: block.layer }
}

fn from_block(block: Block<Id>) -> qd_block {
    qd_block { vertex: cast(block.vertex), layer: block.layer }
}

/// Makes room for blocks on a mesh, with each layer `layer_height` high. Free `*out` with
/// `qd_blocks_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_on_mesh(
    mesh: *const qd_mesh,
    layer_height: f32,
    out: *mut *mut qd_blocks,
) -> qd_status {
    unsafe { produce(out, || qd_blocks::new(borrow(mesh, "mesh")?.0.clone(), layer_height)) }
}

/// As `qd_blocks_on_mesh`, on the infinite grid. With the default grid, 0.22 suits the built-in tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_on_organic(
    grid: *const qd_organic,
    layer_height: f32,
    out: *mut *mut qd_blocks,
) -> qd_status {
    unsafe { produce(out, || qd_blocks::new(borrow(grid, "grid")?.0.clone(), layer_height)) }
}

/// Frees blocks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_free(blocks: *mut qd_blocks) {
    unsafe { release(blocks) }
}

/// Fills `count` slots if `filled` is 1, or clears them if it is 0.
///
/// `*redraw` borrows the `*redraw_count` cells whose tiles changed, once each and sorted, so that
/// those of a chunk are together. Either may be NULL.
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
        let cells = handle
            .blocks
            .set(&memory::collect(slots.iter().map(to_block))?, flag(filled, "filled")?)?;
        handle.lend(cells, redraw, redraw_count);
        Ok(())
    })
}

/// Sets the colors of the blocks over one vertex. `redraw` is as in `qd_blocks_set`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_paint(
    blocks: *mut qd_blocks,
    vertex: *const qd_id,
    paint: *const qd_paint,
    redraw: *mut *const qd_layered_cell,
    redraw_count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let (handle, paint) = (borrow_mut(blocks, "blocks")?, borrow(paint, "paint")?);
        let paint = Paint { wall: cast(paint.wall), roof: cast(paint.roof) };
        let cells = handle.blocks.paint(cast(*borrow(vertex, "vertex")?), paint)?;
        handle.lend(cells, redraw, redraw_count);
        Ok(())
    })
}

/// For each of `count` slots, 1 in `filled` if it is filled or else 0, and its colors in `paints`.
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
        let filled = slice_mut(filled, if filled.is_null() { 0 } else { count }, "filled")?;
        let paints = slice_mut(paints, if paints.is_null() { 0 } else { count }, "paints")?;
        for (filled, slot) in filled.iter_mut().zip(slots) {
            *filled = blocks.is_filled(to_block(slot)).into();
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
        give(
            borrow(blocks, "blocks")?.blocks.filled()?.into_iter().map(from_block),
            slots,
            capacity,
            count,
        )
    })
}

/// Grows an island town of at most `layers` layers on the chunks within `radius` of (`q`, `r`). On a
/// mesh it covers the mesh, and those three are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_grow_town(
    blocks: *mut qd_blocks,
    seed: u64,
    layers: u32,
    q: i32,
    r: i32,
    radius: u32,
) -> qd_status {
    guard(|| unsafe {
        borrow_mut(blocks, "blocks")?.blocks.grow(seed, layers, Chunk::new(q, r), radius)
    })
}

/// The first block that each of `count` rays enters, or else where it comes down on the ground.
/// `hits` has room for `count`. On the infinite grid, points are counted from the center of the
/// chunk (`origin_q`, `origin_r`).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_raycast(
    blocks: *const qd_blocks,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    rays: *const qd_ray,
    count: usize,
    hits: *mut qd_block_hit,
) -> qd_status {
    const JOB: usize = 64;
    const NO_BLOCK: qd_block =
        qd_block { vertex: qd_id { q: 0, r: 0, index: QD_NONE }, layer: QD_NONE };
    guard(|| {
        let blocks = &unsafe { borrow(blocks, "blocks") }?.blocks;
        let (rays, hits) =
            unsafe { (slice(rays, count, "rays")?, slice_mut(hits, count, "hits")?) };
        let view = View::new(blocks.ground().land(), axes, Chunk::new(origin_q, origin_r))?;
        rays.iter().try_for_each(|ray| view.ray(ray).checked().map(drop))?;
        let convert = |BlockHit { block, empty, face, distance, point, normal }| {
            let [point, normal] = view.contact(point, normal);
            let [block, empty] = [block, empty].map(|slot| slot.map_or(NO_BLOCK, from_block));
            qd_block_hit { found: 1, face: face as u32, block, empty, distance, point, normal }
        };
        let miss = qd_block_hit { block: NO_BLOCK, empty: NO_BLOCK, ..Default::default() };
        threads::for_each(rays.chunks(JOB).zip(hits.chunks_mut(JOB)), |(rays, hits)| {
            for (ray, hit) in rays.iter().zip(hits) {
                *hit = blocks.raycast(view.ray(ray))?.map_or(miss, convert);
            }
            Ok(())
        })
    })
}
