//! Weld, connect, pair, ortho and relax.

use crate::ffi::*;
use crate::mesh::{Pairing, Relax, Relaxation, Remap, Sources};
use crate::{Mesh, Result};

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

/// How the vertices and cells of a step's result correspond to those that it was given, so that the
/// caller's own arrays can follow. Each step says what its tables hold.
#[derive(Debug, Clone, Copy)]
#[repr(C)]
pub struct qd_trace {
    /// The table for vertices.
    pub vertices: *const u32,
    /// Its length.
    pub vertex_count: usize,
    /// The table for cells.
    pub cells: *const u32,
    /// Its length.
    pub cell_count: usize,
}

impl From<(Mesh, Remap)> for qd_mesh {
    fn from((mesh, Remap { vertices, cells }): (Mesh, Remap)) -> Self {
        Self(mesh.into(), [vertices, cells])
    }
}

impl From<(Mesh, Sources)> for qd_mesh {
    fn from((mesh, Sources { vertices, cells }): (Mesh, Sources)) -> Self {
        Self(mesh.into(), [vertices, cells])
    }
}

/// The trace of the step that made a mesh, borrowed. It is empty for a mesh that no step made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_trace(mesh: *const qd_mesh, out: *mut qd_trace) -> qd_status {
    unsafe {
        answer(out, || {
            let [vertices, cells] = &borrow(mesh, "mesh")?.1;
            Ok(qd_trace {
                vertices: vertices.as_ptr(),
                vertex_count: vertices.len(),
                cells: cells.as_ptr(),
                cell_count: cells.len(),
            })
        })
    }
}

/// Joins each vertex to the earliest kept vertex that is within `tolerance` on every axis; 0 joins
/// equal vertices. A cell loses the edges that shrink to nothing, and is dropped if it has under
/// three vertices left. The trace has the new index of each old vertex and of each old cell, or
/// `QD_NONE` if it was dropped. Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_weld(
    mesh: *const qd_mesh,
    tolerance: f32,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe { produce(out, || Ok(borrow(mesh, "mesh")?.0.weld_traced(tolerance)?.into())) }
}

/// As `qd_mesh_adjacency` for a soup of separate cells: vertices within `tolerance` count as one.
/// `offsets` has room for `cell_count + 1`. At most `capacity` neighbors are written, and
/// `offsets[cell_count]` is how many there are: no more than the corners, unless over two cells share
/// an edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_connect(
    mesh: *const qd_mesh,
    tolerance: f32,
    cell_count: usize,
    neighbors: *mut u32,
    capacity: usize,
    offsets: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let mesh = &borrow(mesh, "mesh")?.0;
        crate::check::one_each("the output", cell_count, "cell", mesh.cell_count())?;
        let (offsets, rows) =
            (slice_mut(offsets, cell_count + 1, "offsets")?, mesh.connect(tolerance)?);
        give(rows.items, neighbors, capacity, &mut 0)
            .map(|()| offsets.copy_from_slice(&rows.offsets))
    })
}

/// Joins neighboring triangles into convex quads at random, by a `QD_PAIRING_` constant. Vertices
/// stay as they are. The trace has the new cell of each old one. Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_pair(
    mesh: *const qd_mesh,
    seed: u64,
    pairing: u32,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe {
        produce(out, || Ok(borrow(mesh, "mesh")?.0.pair_traced(seed, to_pairing(pairing)?)?.into()))
    }
}

/// Splits each cell at its center and the midpoints of its edges, into a quad for each corner. A cell
/// with no point that sees all its corners is first cut into convex parts. The vertices are the old
/// ones, then the centers, then the midpoints. The trace has for each of those the old vertex, the
/// cell, or the corner where the edge starts; and the old cell of each quad. Free `*out` with
/// `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_ortho(mesh: *const qd_mesh, out: *mut *mut qd_mesh) -> qd_status {
    unsafe { produce(out, || Ok(borrow(mesh, "mesh")?.0.ortho_traced()?.into())) }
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
    let (relaxation, pin_border) = (relaxation as u32, pin_border.into());
    unsafe { answer(out, || Ok(qd_relax_options { relaxation, iterations, pin_border })) }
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
        if let Some(options) = optional(options, "options")? {
            relax.relaxation = to_relaxation(options.relaxation)?;
            relax.iterations = to_iterations(options.iterations);
            relax.pin_border = flag(options.pin_border, "pin_border")?;
        }
        borrow_mut(mesh, "mesh")?.edit()?.relax(relax)
    })
}

/// Counts the positions from an origin near them, which `qd_mesh_origin` gives, if they lie so far out that
/// `float` would round the vertices that steps make. Any other mesh stays as it is. Without this, ortho,
/// relax and dual are refused where they would be off by over 1% of an edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_recenter(mesh: *mut qd_mesh) -> qd_status {
    guard(|| unsafe { borrow_mut(mesh, "mesh")?.edit()?.recenter() })
}
