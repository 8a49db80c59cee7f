//! What a tile shows its neighbors: the vertices of its open edges in each face of the cube.

use glam::{Vec3, Vec3Swizzles, vec3};

use super::class::{SQUARE, Turn};
use crate::solve::TOLERANCE;
use crate::{Result, memory};

/// For the bottom, the top and sides 0 to 3, points in that face. A side's have the way along it as X
/// and the height as Y.
pub(super) type Rims = [Vec<Vec3>; 6];

/// Adds the ends of those open edges that lie in a face of the cell, for a tile that lies this way.
pub(super) fn add_rims(edges: &[[Vec3; 2]], turn: Turn, rims: &mut Rims) -> Result<()> {
    let [origin, x, _, y] = turn.pick(SQUARE);
    let turned = |at: Vec3| (origin + (x - origin) * at.x + (y - origin) * at.y).extend(at.z);
    // Z is how far a point is from the face.
    let seen = |face: usize, at: Vec3| match face.checked_sub(2) {
        None => vec3(at.x, at.y, at.z - face as f32),
        Some(side) => {
            let (from, along) = (at.xy() - SQUARE[side], SQUARE[(side + 1) % 4] - SQUARE[side]);
            vec3(along.dot(from), at.z, along.perp_dot(from))
        }
    };
    for ends in edges {
        let mut faces = (0..6).rev().map(|face| (face, ends.map(|at| seen(face, turned(at)))));
        if let Some((face, ends)) = faces.find(|it| it.1.iter().all(|at| at.z.abs() <= TOLERANCE)) {
            ends.iter().try_for_each(|at| memory::push(&mut rims[face], at.with_z(0.0)))?;
        }
    }
    Ok(())
}

/// The points that the face across must have. A side is seen from behind there.
pub(super) fn mate(face: usize, points: &[Vec3]) -> Result<Vec<Vec3>> {
    memory::collect(points.iter().map(|&at| if face < 2 { at } else { at.with_x(1.0 - at.x) }))
}

/// The corners of a face, as bits.
pub(super) const FACE_CORNERS: [u8; 6] = [0x0f, 0xf0, 0x33, 0x66, 0xcc, 0x99];
