//! A grid of each kind.

use std::ptr::{null, null_mut};
use std::slice::from_raw_parts;

use super::handles::{fixture, made};
use super::*;

/// The kinds of grid. A function that takes one, or a handle made from one, is tried on each.
pub const GRIDS: [&str; 9] = [
    "organic",
    "a user's chunks",
    "endless squares",
    "endless hexes",
    "endless triangles",
    "wrapped Voronoi cells",
    "finite squares",
    "a mesh",
    "a mesh with ids",
];

/// The driver's kind of grid for "", and otherwise the grid of an odd mesh.
pub(super) unsafe fn grid(call: &mut Call, odd: &str) -> *mut qd_grid {
    if odd.is_empty() && call.function.starts_with("qd_planet") {
        return made(|out| unsafe { qd_planet_new(1, 3, null(), out) });
    }
    let kind = if odd.is_empty() { GRIDS[call.driver.grid()] } else { odd };
    let grid = made(|out| unsafe {
        match kind {
            "organic" => qd_organic_new(1, null(), out),
            "a user's chunks" => {
                qd_organic_with_chunks(1, null(), Some(pointers::make_chunk), None, null_mut(), out)
            }
            "endless squares" => qd_tiling_new(QD_TILING_SQUARE, 1.0, 0.0, out),
            "endless hexes" => qd_tiling_new(QD_TILING_FLAT_HEX, 1.0, 0.0, out),
            "endless triangles" => qd_tiling_new(QD_TILING_TRIANGLE, 1.0, 0.0, out),
            "wrapped Voronoi cells" => {
                let endless = call.pool.own(made(|out| qd_voronoi_new(1, null(), out)));
                qd_grid_wrapped(endless, 100_000, 2, out)
            }
            "finite squares" => qd_regular_grid(fixture(call, ""), out),
            "a mesh" => qd_mesh_grid(fixture(call, ""), out),
            "a mesh with ids" => qd_mesh_grid(fixture(call, "region"), out),
            _ => qd_mesh_grid(fixture(call, kind), out),
        }
    });
    if unsafe { qd_grid_chunk_width(grid) }.is_finite() {
        (call.chunks, call.numbers) = (usize::MAX, unsafe { numbers(call, grid) });
    } else if kind == "a mesh with ids" {
        (call.chunks, call.numbers) = (radius(call) as usize + 1, unsafe { numbers(call, grid) });
    }
    grid
}

/// The numbers that name both a cell and a vertex of a chunk. Some vertices on its border belong to
/// the next chunk, so they have gaps.
unsafe fn numbers(call: &mut Call, grid: *const qd_grid) -> Vec<u32> {
    let mesh = call.pool.own(made(|out| unsafe { qd_grid_region(grid, 0, 0, 0, 0, 0, out) }));
    let ids = unsafe { from_raw_parts(qd_mesh_vertex_ids(mesh), qd_mesh_vertex_count(mesh)) };
    let own = ids.iter().filter(|id| (id.q, id.r) == (0, 0) && id.index < 100);
    own.map(|id| id.index).collect()
}

fn radius(call: &Call) -> u32 {
    call.side / 25
}

/// Part of the organic grid, or with `dual` the dual of that. Both have ids.
pub(super) unsafe fn region(call: &mut Call, dual: bool, out: *mut *mut qd_mesh) -> qd_status {
    unsafe {
        if dual {
            return qd_mesh_dual(fixture(call, "region"), out);
        }
        let grid = call.pool.own(made(|out| qd_organic_new(1, null(), out)));
        qd_grid_region(grid, 0, 0, radius(call), 0, 0, out)
    }
}
