//! Weld, connect, pair, ortho and relax.

use crate::ffi::*;
use crate::mesh::{Pairing, Relax, Relaxation};
use crate::{Csr, Mesh, Result};

/// As `QD_PAIRING_RANDOM`, then evened out so that most vertices end up with four quads round them.
pub const QD_PAIRING_BALANCED: u32 = 0;
/// The classic: edges are shuffled, and each is dissolved if both its triangles are still free.
pub const QD_PAIRING_RANDOM: u32 = 1;

/// Each quad pulls its corners toward a square of the mean size. For meshes of quads only.
pub const QD_RELAXATION_SQUARE: u32 = 0;
/// The classic: each vertex moves toward the mean of its neighbors. For any mesh.
pub const QD_RELAXATION_LAPLACIAN: u32 = 1;
/// Nothing moves.
pub const QD_RELAXATION_NONE: u32 = 2;

/// As a number of sweeps: 12 for square relaxation, and 10 for the Laplacian.
pub const QD_USUAL_ITERATIONS: u32 = 0xFFFF_FFFF;

pub(crate) fn to_pairing(code: u32) -> Result<Pairing> {
    choice(code, &[Pairing::Balanced, Pairing::Random], "pairing")
}

pub(crate) fn to_relaxation(code: u32) -> Result<Relaxation> {
    choice(code, &[Relaxation::Square, Relaxation::Laplacian, Relaxation::None], "relaxation")
}

pub(crate) fn to_iterations(count: u32) -> Option<u32> {
    (count != QD_USUAL_ITERATIONS).then_some(count)
}

/// Runs a step that gives a mesh and two tables, each of which the caller may ask for.
pub(crate) unsafe fn traced(
    out: *mut *mut qd_mesh,
    tables: [*mut *mut qd_indices; 2],
    step: impl FnOnce() -> Result<(Mesh, [Vec<u32>; 2])>,
) -> qd_status {
    unsafe {
        tables.into_iter().for_each(|table| clear(table));
        produce(out, || {
            let (mesh, made) = step()?;
            tables.into_iter().zip(made).for_each(|(out, table)| offer(out, qd_indices(table)));
            Ok(mesh.into())
        })
    }
}

/// Joins each vertex to the earliest kept vertex that is within `tolerance` on every axis; 0 joins
/// equal vertices. A cell loses the edges that shrink to nothing, and is dropped if it has under
/// three vertices left. Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_weld(
    mesh: *const qd_mesh,
    tolerance: f32,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe { produce(out, || Ok(borrow(mesh, "mesh")?.0.weld(tolerance)?.into())) }
}

/// As `qd_mesh_weld`, and gives the new index of each old vertex and of each old cell (`QD_NONE` if it
/// was dropped). Either table may be NULL; free each with `qd_indices_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_weld_traced(
    mesh: *const qd_mesh,
    tolerance: f32,
    out: *mut *mut qd_mesh,
    vertex_remap: *mut *mut qd_indices,
    cell_remap: *mut *mut qd_indices,
) -> qd_status {
    unsafe {
        traced(out, [vertex_remap, cell_remap], || {
            let (mesh, remap) = borrow(mesh, "mesh")?.0.weld_traced(tolerance)?;
            Ok((mesh, [remap.vertices, remap.cells]))
        })
    }
}

/// As `qd_mesh_adjacency` for a soup of separate cells: vertices within `tolerance` count as one.
/// Free `*offsets` and `*neighbors` with `qd_indices_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_connect(
    mesh: *const qd_mesh,
    tolerance: f32,
    offsets: *mut *mut qd_indices,
    neighbors: *mut *mut qd_indices,
) -> qd_status {
    unsafe { produce_rows(offsets, neighbors, || borrow(mesh, "mesh")?.0.connect(tolerance)) }
}

/// The cells that use vertex `i` are `cells[offsets[i]]` up to `cells[offsets[i + 1]]`, in rising
/// order. Free `*offsets` and `*cells` with `qd_indices_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_vertex_cells(
    mesh: *const qd_mesh,
    offsets: *mut *mut qd_indices,
    cells: *mut *mut qd_indices,
) -> qd_status {
    unsafe { produce_rows(offsets, cells, || borrow(mesh, "mesh")?.0.vertex_cells()) }
}

/// Runs a body that gives rows of indices, as two arrays.
pub(crate) unsafe fn produce_rows(
    offsets: *mut *mut qd_indices,
    items: *mut *mut qd_indices,
    body: impl FnOnce() -> Result<Csr>,
) -> qd_status {
    unsafe {
        clear(items);
        produce(offsets, || {
            output(items, "the second array")?;
            let rows = body()?;
            offer(items, qd_indices(rows.items));
            Ok(qd_indices(rows.offsets))
        })
    }
}

/// Joins neighboring triangles into convex quads at random, by a `QD_PAIRING_` constant. Vertices
/// stay as they are. `cell_remap` may be NULL; it gives the new cell of each old one. Free `*out`
/// with `qd_mesh_free`, and `*cell_remap` with `qd_indices_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_pair(
    mesh: *const qd_mesh,
    seed: u64,
    pairing: u32,
    out: *mut *mut qd_mesh,
    cell_remap: *mut *mut qd_indices,
) -> qd_status {
    unsafe {
        traced(out, [std::ptr::null_mut(), cell_remap], || {
            let (mesh, remap) = borrow(mesh, "mesh")?.0.pair_traced(seed, to_pairing(pairing)?)?;
            Ok((mesh, [remap.vertices, remap.cells]))
        })
    }
}

/// Splits each cell at its center and the midpoints of its edges. Quad `i` starts at old corner `i`;
/// the vertices are the old ones, then the centers, then the midpoints. Either table may be NULL:
/// `vertex_sources` gives for each of those the old vertex, the cell, or the corner where the edge
/// starts, and `cell_sources` the old cell of each quad. Free `*out` with `qd_mesh_free`, and each
/// table with `qd_indices_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_ortho(
    mesh: *const qd_mesh,
    out: *mut *mut qd_mesh,
    vertex_sources: *mut *mut qd_indices,
    cell_sources: *mut *mut qd_indices,
) -> qd_status {
    unsafe {
        traced(out, [vertex_sources, cell_sources], || {
            let (mesh, sources) = borrow(mesh, "mesh")?.0.ortho_traced()?;
            Ok((mesh, [sources.vertices, sources.cells]))
        })
    }
}

/// How `qd_mesh_relax` moves vertices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct qd_relax_options {
    /// A `QD_RELAXATION_` constant: square.
    pub relaxation: u32,
    /// The number of sweeps, at most 100,000: `QD_USUAL_ITERATIONS`.
    pub iterations: u32,
    /// 1 keeps the vertices on the border where they are: 1.
    pub pin_border: u32,
}

/// Fills `*out` with the default options of relaxation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_relax_defaults(out: *mut qd_relax_options) -> qd_status {
    let Relax { relaxation, iterations, pin_border, .. } = Relax::default();
    let iterations = iterations.unwrap_or(QD_USUAL_ITERATIONS);
    unsafe {
        answer(out, || {
            Ok(qd_relax_options {
                relaxation: relaxation as u32,
                iterations,
                pin_border: pin_border.into(),
            })
        })
    }
}

/// Moves vertices so that cells become even. NULL `options` are the defaults. The `pinned_count`
/// vertices in `pinned` stay where they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_relax(
    mesh: *mut qd_mesh,
    options: *const qd_relax_options,
    pinned: *const u32,
    pinned_count: usize,
) -> qd_status {
    guard(|| unsafe {
        let mut relax =
            Relax { pinned: slice(pinned, pinned_count, "pinned")?, ..Relax::default() };
        if !options.is_null() {
            let options = borrow(options, "options")?;
            relax.relaxation = to_relaxation(options.relaxation)?;
            relax.iterations = to_iterations(options.iterations);
            relax.pin_border = flag(options.pin_border, "pin_border")?;
        }
        borrow_mut(mesh, "mesh")?.edit()?.relax(relax)
    })
}
