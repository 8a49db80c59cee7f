//! A value for each cell, vertex or edge.

use std::ffi::{c_char, c_void};
use std::sync::Arc;

use crate::ffi::*;
use crate::grid::Patch;
use crate::layer::{Base, Key, Kind, Values, keys_of};
use crate::limits::MAX_VALUE_BYTES;
use crate::{CellId, Chunk, Edge, Result, VertexId, check, memory};

/// A layer with a value for each cell.
pub const QD_LAYER_CELLS: u32 = 0;
/// A layer with a value for each vertex.
pub const QD_LAYER_VERTICES: u32 = 1;
/// A layer with a value for each edge. A chunk's array has one for each corner, where an edge starts.
pub const QD_LAYER_EDGES: u32 = 2;

/// Values of one size for the cells, the vertices or the edges of a world. Only edits take lasting
/// memory. Free it with `qd_layer_free`, which leaves the values in the world.
// The world, and which of its layers.
pub struct qd_layer(Shared, usize);

/// Writes `count` values for chunk (`q`, `r`), in the order of its `mesh`, and returns `QD_OK`; any other
/// status fails the call that needed them. `heights` has the ground's at each vertex, or is NULL without
/// a terrain. Both are lent for the call. It is asked again once the cache has dropped the chunk or its
/// ground was edited, must give the same for the same ground, and may be called from several threads at
/// once. It may not throw, nor use the world or the map that calls it.
pub type qd_fill_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        q: i32,
        r: i32,
        mesh: *const qd_mesh,
        heights: *const f32,
        values: *mut c_void,
        count: usize,
    ) -> qd_status,
>;

/// Calls a caller's function for `count` values of a patch.
fn fill_with(
    fill: qd_fill_fn,
    user: &User,
    patch: &Patch,
    values: &mut [u8],
    count: usize,
) -> Result<()> {
    let (Chunk { q, r }, mesh) = (patch.chunk(), qd_mesh::from(Arc::clone(patch.mesh())));
    let (heights, values) =
        (patch.heights().map_or(std::ptr::null(), <[f32]>::as_ptr), values.as_mut_ptr());
    fill.map_or(Ok(()), |fill| {
        called("fill", unsafe { fill(user.pointer, q, r, &mesh, heights, values.cast(), count) })
    })
}

/// Adds a layer with a `QD_LAYER_` constant and a UTF-8 `name` to a world. Each value has `value_size`
/// bytes. It starts as what `base` points to, or as zeros if that is NULL, and `fill`, unless it is NULL,
/// may then change it. If a save that was loaded has a layer of this name, the edits come back.
/// `release` is as for `qd_organic_with_chunks`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_game_world_add_layer(
    world: *mut qd_game_world,
    name: *const c_char,
    kind: u32,
    value_size: u32,
    base: *const u8,
    fill: qd_fill_fn,
    release: qd_release_fn,
    user: *mut c_void,
    out: *mut *mut qd_layer,
) -> qd_status {
    let make = |user: Arc<User>| unsafe {
        let (world, name) = (&mut borrow_mut(world, "world")?.world, string(name, "name")?);
        let kind = choice(kind, &[Kind::Cell, Kind::Vertex, Kind::Edge], "kind")?;
        let size = check::count("bytes in a layer's value", value_size, MAX_VALUE_BYTES)?;
        let value = if base.is_null() {
            memory::zeroed(size)
        } else {
            memory::copy(slice(base, size, "base")?)
        }?;
        let base = match fill {
            None => Base::Constant(value),
            Some(_) => Base::function(move |patch, values| {
                values.chunks_exact_mut(size).for_each(|slot| slot.copy_from_slice(&value));
                fill_with(fill, &user, patch, values, kind.count(patch))
            }),
        };
        let values = Values::new(world.grid().clone(), kind, size, base)?;
        world.add_any_layer(name, Box::new(values)).map(|number| qd_layer(world.clone(), number))
    };
    unsafe { produce(out, || User::share(user, release, make)) }
}

/// Frees the handle of a layer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_layer_free(layer: *mut qd_layer) {
    unsafe { release(layer) }
}

/// Some places of a layer: the array of a chunk, or else ids of the layer's kind. The other arrays of
/// ids are not read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct qd_places {
    /// One chunk, or NULL. Its array follows its mesh.
    pub chunk: *const qd_chunk,
    /// Cells.
    pub cells: *const qd_cell,
    /// Vertices.
    pub vertices: *const qd_vertex,
    /// Edges. Each has one value, whichever of its cells names it.
    pub edges: *const qd_edge,
    /// The number of ids.
    pub count: usize,
}

unsafe fn keys(values: &Values, places: *const qd_places) -> Result<Vec<Key>> {
    unsafe {
        let &qd_places { chunk, cells, vertices, edges, count } = borrow(places, "places")?;
        match values.kind {
            _ if !chunk.is_null() => values.keys(*borrow(chunk.cast(), "chunk")?),
            Kind::Cell => keys_of::<CellId>(slice(cells.cast(), count, "cells")?),
            Kind::Vertex => keys_of::<VertexId>(slice(vertices.cast(), count, "vertices")?),
            Kind::Edge => keys_of::<Edge>(slice(edges.cast(), count, "edges")?),
        }
    }
}

/// Reads the value at each of some places. It writes at most `capacity` bytes to `values`, and the
/// number of bytes of them all to `*byte_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_layer_get(
    layer: *const qd_layer,
    places: *const qd_places,
    values: *mut u8,
    capacity: usize,
    byte_count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let qd_layer(world, number) = borrow(layer, "layer")?;
        let layer = world.layers[*number].1.values();
        let mut keys = keys(layer, places)?;
        let mut found = memory::zeroed(keys.len().saturating_mul(layer.edits.size()))?;
        layer.read(&mut keys, &mut found)?;
        give(found, values, capacity, byte_count)
    })
}

/// Gives each of some places its value, in order, from `byte_count` bytes in all. If `values` is NULL,
/// they get their base back. A value that equals a constant base takes no memory. In a chunk's array only
/// the items that differ from their present values are edits, so it is enough to change one of an edge's two.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_layer_set(
    layer: *mut qd_layer,
    places: *const qd_places,
    values: *const u8,
    byte_count: usize,
) -> qd_status {
    guard(|| unsafe {
        let qd_layer(world, number) = borrow_mut(layer, "layer")?;
        let layer = world.layers[*number].1.values_mut();
        let mut keys = keys(layer, places)?;
        let values =
            (!values.is_null()).then(|| slice(values, byte_count, "values")).transpose()?;
        let needed = keys.len().saturating_mul(layer.edits.size());
        ensure!(
            values.is_none() || byte_count == needed,
            "byte_count is {byte_count}, and these places need {needed}; give a value for each"
        );
        match borrow(places, "places")?.chunk.is_null() {
            true => layer.write(&mut keys, values),
            false => layer.write_array(&mut keys, values),
        }
    })
}

/// Gives all cells of a map their costs by a function of the chunk, so that a search knows ground that
/// nobody has looked at. Edits stay on top, and the sea stays a wall. `fill` gets a `float` of 1 for each
/// cell, and leaves a cost of at least `least`, or infinity for a wall. `release` is as for
/// `qd_organic_with_chunks`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_infinite_map_set_base(
    map: *mut qd_infinite_map,
    least: f32,
    fill: qd_fill_fn,
    release: qd_release_fn,
    user: *mut c_void,
) -> qd_status {
    guard(|| {
        User::share(user, release, |user| {
            ensure!(fill.is_some(), "fill is NULL; pass a function");
            unsafe { borrow_mut(map, "map") }?.0.set_base(least, move |patch, costs| {
                let count = costs.len();
                fill_with(fill, &user, patch, bytemuck::cast_slice_mut(costs), count)
            })
        })
    })
}
