//! Picking blocks.

use crate::ffi::*;
use crate::tiles::BlockHit;

/// The top of a block, or the ground.
pub const QD_FACE_TOP: u32 = 0;
/// The underside of a block.
pub const QD_FACE_BOTTOM: u32 = 1;
/// A wall of a block.
pub const QD_FACE_SIDE: u32 = 2;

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

/// The first block that each of `count` rays enters, or else where it comes down on the ground.
/// `hits` has room for `count`. Points are counted from the center of the chunk (`origin_q`,
/// `origin_r`). The limit of `qd_grid_raycast` holds, and also among the blocks of a world that wraps.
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
    const NO_BLOCK: qd_block =
        qd_block { vertex: qd_vertex { q: 0, r: 0, index: QD_NONE }, layer: QD_NONE };
    guard(|| {
        let blocks = &unsafe { borrow(blocks, "blocks") }?.blocks;
        let (rays, hits) =
            unsafe { (slice(rays, count, "rays")?, slice_mut(hits, count, "hits")?) };
        let frame = Frame::new(blocks.ground(), axes, origin_q, origin_r)?;
        let convert = |BlockHit { block, empty, face, distance, point, normal }| {
            let [point, normal] = frame.contact(point, normal);
            let [block, empty] = [block, empty].map(|slot| slot.map_or(NO_BLOCK, bytemuck::cast));
            qd_block_hit { found: 1, face: face as u32, block, empty, distance, point, normal }
        };
        let miss = qd_block_hit { block: NO_BLOCK, empty: NO_BLOCK, ..Default::default() };
        frame.grid.cast_all(
            |index| frame.ray(&rays[index]),
            hits,
            |ray| Ok(blocks.cast(ray)?.map_or(miss, convert)),
        )
    })
}
