//! The lines that show an object's unit cube to whoever models it.

use glam::Vec3;

pub(super) static CORNERS: [Vec3; 8] = {
    let (mut corners, mut at) = ([Vec3::ZERO; 8], 0);
    while at < 8 {
        corners[at] = Vec3::new((at & 1) as f32, (at >> 1 & 1) as f32, (at >> 2) as f32);
        at += 1;
    }
    corners
};

/// The two ends of each edge.
pub(super) static EDGES: [u32; 24] =
    [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];
