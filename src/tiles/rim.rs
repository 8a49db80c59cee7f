//! Where a tile's surface ends.

use glam::Vec3;

use crate::mesh::{for_each_edge, weld_points};
use crate::solve::TOLERANCE;
use crate::{Mesh, Result, memory};

/// The edges that no other runs back along. Vertices at one place count as one.
pub(crate) fn rim(mesh: &Mesh) -> Result<Vec<[Vec3; 2]>> {
    let same = weld_points(mesh.positions(), 0.1 * TOLERANCE)?;
    let mut edges = memory::with_capacity(mesh.corners().len())?;
    for_each_edge(&mesh.cells, |_, from, to| {
        let (a, b) = (same[from as usize], same[to as usize]);
        edges.push(([a.min(b), a.max(b)], a.cmp(&b) as i32, [from, to]));
    });
    edges.sort_unstable();
    let mut open = Vec::new();
    for twins in edges.chunk_by(|a, b| a.0 == b.0) {
        if twins.iter().map(|edge| edge.1).sum::<i32>() != 0 {
            memory::push(&mut open, twins[0].2.map(|vertex| mesh.positions[vertex as usize]))?;
        }
    }
    Ok(open)
}
