//! Tilings that repeat, and Voronoi cells.

use super::*;
use crate::Grid;
use crate::grid::{Pattern, VoronoiGrid, VoronoiOptions};

/// Pentagons with four long edges and a short one.
pub const QD_PATTERN_CAIRO: u32 = 0;
/// Hexagons, with a triangle on each of their sides.
pub const QD_PATTERN_TRIHEX: u32 = 1;
/// Rhombi, three to a hexagon, like a stack of cubes.
pub const QD_PATTERN_RHOMBILLE: u32 = 2;
/// Squares and triangles, with two of the one and three of the other at each vertex.
pub const QD_PATTERN_SNUB_SQUARE: u32 = 3;

/// Makes the endless tiling of a `QD_PATTERN_` constant, with edges of the length `edge`. Cairo's
/// short ones are 0.73 of it. Free `*out` with `qd_grid_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_pattern_new(
    pattern: u32,
    edge: f32,
    out: *mut *mut qd_grid,
) -> qd_status {
    unsafe {
        produce(out, || choice(pattern, &Pattern::ALL, "pattern")?.endless(edge).map(qd_grid))
    }
}

/// Makes the endless tiling in which the cells of `mesh` repeat along the xyz vectors `first` and
/// `second`, seen from above. The copies must cover the plane once and meet corner to corner. They keep
/// the mesh's heights, colors and materials, and the cell with an id is a copy of its cell
/// `index % qd_mesh_cell_count`. Free `*out` with `qd_grid_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_repeating(
    mesh: *const qd_mesh,
    axes: qd_axes,
    first: *const f64,
    second: *const f64,
    out: *mut *mut qd_grid,
) -> qd_status {
    unsafe {
        produce(out, || {
            let (unit, axes) = (&borrow(mesh, "mesh")?.0, to_axes(axes)?);
            let vectors = [*borrow(first.cast(), "first")?, *borrow(second.cast(), "second")?];
            let [a, b] = vectors.map(|vector| on_ground(axes, vector));
            Grid::repeating(unit, a, b).map(qd_grid)
        })
    }
}

/// How a Voronoi grid is made. Ids depend on the seed and `wildness` alone.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct qd_voronoi_options {
    /// The usual distance between the centers of neighbors: 1.
    pub spacing: f32,
    /// How far sites stray, from 0 for regular hexes to 1: 0.8.
    pub wildness: f32,
    /// How far each vertex moves toward the middle of its three sites, from 0 to 1, which opens the
    /// shortest edges: 0.3. At 0 the cells are Voronoi's exactly.
    pub evenness: f32,
}

/// Fills `*out` with the default options of the Voronoi grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_voronoi_defaults(out: *mut qd_voronoi_options) -> qd_status {
    let VoronoiOptions { spacing, wildness, evenness } = VoronoiOptions::default();
    unsafe { answer(out, || Ok(qd_voronoi_options { spacing, wildness, evenness })) }
}

/// Makes the endless Voronoi grid of `seed`: hexagonal chunks of 256 cells, with no seams between
/// them. NULL `options` are the defaults. Free `*out` with `qd_grid_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_voronoi_new(
    seed: u64,
    options: *const qd_voronoi_options,
    out: *mut *mut qd_grid,
) -> qd_status {
    unsafe {
        produce(out, || {
            let options = optional(options, "options")?.map_or_else(
                VoronoiOptions::default,
                |&qd_voronoi_options { spacing, wildness, evenness }| VoronoiOptions {
                    spacing,
                    wildness,
                    evenness,
                },
            );
            Ok(qd_grid(VoronoiGrid::with_options(seed, options)?.into()))
        })
    }
}
