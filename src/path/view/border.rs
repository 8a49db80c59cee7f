//! The sides of a cell, and the stretches of its border that are T-junctions.

use crate::Mesh;
use crate::mesh::JUNCTION;

/// The two vertices of each side of a cell.
#[inline]
pub(super) fn sides_of(mesh: &Mesh, cell: u32) -> impl Iterator<Item = [u32; 2]> {
    let vertices = mesh.cells.of(cell);
    vertices.iter().zip(vertices.iter().skip(1).chain(vertices)).map(|(&from, &to)| [from, to])
}

/// Calls `visit` for each stretch of a side that no cell shares, with the cell that meets it there, if
/// any. The mesh must have found its junctions, so that nothing here can fail.
pub(super) fn along_border(
    mesh: &Mesh,
    cell: u32,
    side @ [start, end]: [u32; 2],
    mut visit: impl FnMut(Option<u32>, [u32; 2]),
) {
    let way = mesh.exact(end) - mesh.exact(start);
    let along = |vertex: u32| way.dot(mesh.exact(vertex) - mesh.exact(start));
    let mut reached = start;
    loop {
        let others = mesh.junctions_of(cell).into_iter().flatten();
        let stretches =
            others.filter_map(|other| Some((other, mesh.junction_on(side, other).ok()??)));
        let ahead = stretches.filter(|&(_, [_, to])| along(to) > along(reached));
        let next = ahead.min_by(|a, b| along(a.1[0]).total_cmp(&along(b.1[0])));
        let stop = next.map_or(end, |(_, [from, _])| from);
        if along(stop) - along(reached) > JUNCTION * way.length_squared() {
            visit(None, [reached, stop]);
        }
        let Some((other, ends)) = next else { return };
        visit(Some(other), ends);
        reached = ends[1];
    }
}
