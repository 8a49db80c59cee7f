//! A usual handle of each type, and odd ones.

use std::any::TypeId;
use std::ptr::{null, null_mut};

use super::outputs::UNWRITTEN;
use super::*;

/// A handle, and how to free it.
pub(super) struct Owned(TypeId, *mut (), unsafe fn(*mut ()));

impl Drop for Owned {
    fn drop(&mut self) {
        unsafe { self.2(self.1) }
    }
}

pub(super) trait Handle: Sized + 'static {
    const FREE: unsafe extern "C" fn(*mut Self);
    const ODD: &[&str];

    /// The usual handle for the kind "", and otherwise one of `ODD`.
    unsafe fn fixture(call: &mut Call, kind: &str) -> *mut Self;
}

impl Pool {
    pub(super) fn own<H: Handle>(&mut self, handle: *mut H) -> *mut H {
        if !handle.is_null() {
            let free = |handle: *mut ()| unsafe { H::FREE(handle.cast()) };
            self.handles.push(Owned(TypeId::of::<H>(), handle.cast(), free));
        }
        handle
    }
}

pub(super) fn ok(status: qd_status) {
    assert_eq!(status, QD_OK, "{:?}", unsafe { std::ffi::CStr::from_ptr(qd_last_error()) });
}

pub(super) fn made<H>(make: impl FnOnce(*mut *mut H) -> qd_status) -> *mut H {
    let mut handle = null_mut();
    ok(make(&raw mut handle));
    handle
}

/// A new handle that the pool owns.
pub(super) fn fixture<H: Handle>(call: &mut Call, kind: &str) -> *mut H {
    let handle = unsafe { H::fixture(call, kind) };
    call.pool.own(handle)
}

fn choose<H: Handle>(call: &mut Call, name: Name) -> *mut H {
    let earlier = call.pool.handles.iter().rev().filter(|owned| owned.0 == TypeId::of::<H>());
    let earlier: Vec<*mut H> = earlier.map(|owned| owned.1.cast()).collect();
    let handle = match call.driver.reuse(earlier.len()) {
        Some(choice) => earlier[choice],
        None => {
            let kind = call.pick(name, H::ODD).unwrap_or_default();
            fixture(call, kind)
        }
    };
    measure(call, &handle);
    if call.function.ends_with("_free") {
        let freed = call.pool.handles.extract_if(.., |owned| owned.1 == handle.cast());
        freed.for_each(std::mem::forget);
    }
    handle
}

/// Notes the counts that go with a handle.
fn measure(call: &mut Call, handle: &dyn Any) {
    if let Some(&mesh) = handle.downcast_ref::<*mut qd_mesh>() {
        (call.vertices, call.cells, call.triangles) = unsafe {
            (qd_mesh_vertex_count(mesh), qd_mesh_cell_count(mesh), qd_mesh_triangle_count(mesh))
        };
    } else if let Some(&map) = handle.downcast_ref::<*mut qd_path_map>() {
        call.cells = unsafe { qd_path_map_cell_count(map) };
    }
}

macro_rules! handles {
    ($($type:ident, $free:ident, $odd:expr, |$call:pat_param, $kind:pat_param| $make:expr;)*) => {$(
        impl Handle for $type {
            const FREE: unsafe extern "C" fn(*mut Self) = $free;
            const ODD: &[&str] = &$odd;

            unsafe fn fixture($call: &mut Call, $kind: &str) -> *mut Self {
                #[allow(unused_unsafe)]
                unsafe { $make }
            }
        }

        impl Pointee for $type {
            const LATE: bool = false;

            fn to_read(call: &mut Call, name: Name) -> *mut Self {
                choose(call, name)
            }

            fn to_write(call: &mut Call, name: Name) -> *mut Self {
                choose(call, name)
            }
        }

        impl Pointee for *mut $type {
            fn to_read(call: &mut Call, name: Name) -> *mut Self {
                slots(call, name)
            }

            fn to_write(call: &mut Call, name: Name) -> *mut Self {
                slots(call, name)
            }
        }
    )*};
}

/// Room for the handles that a call makes.
fn slots<H: Handle>(call: &mut Call, name: Name) -> *mut *mut H {
    let mut slots = vec![UNWRITTEN as *mut H; call.longest];
    let pointer = slots.as_mut_ptr();
    call.outputs.push(match name {
        "out" => Output::Handle(pointer.cast()),
        _ => Output::Pointers(std::ptr::slice_from_raw_parts(pointer.cast(), slots.len())),
    });
    let made = slots.into_iter().filter(|slot| slot.addr() != UNWRITTEN);
    call.results.push(Box::new(|pool| made.for_each(|made| _ = pool.own(made))));
    pointer
}

handles! {
    qd_mesh, qd_mesh_free,
        ["triangles", "hexes", "region", "dual", "sphere", "empty", "collapsed", "vast", "tiny"],
        |call, kind| mesh(call, kind);
    qd_grid, qd_grid_free, ["hexes", "dual", "sphere", "empty", "collapsed", "vast", "tiny"],
        |call, kind| grids::grid(call, kind);
    qd_streamer, qd_streamer_free, [], |call, _| made(|out| qd_streamer_new(fixture(call, ""), out));
    qd_loader, qd_loader_free, [], |call, _| made(|out| qd_loader_new(fixture(call, ""), out));
    qd_regular, qd_regular_free, ["triangles", "hexes"], |call, kind| made(|out| match kind {
        "triangles" => qd_regular_hexagon(QD_TILING_TRIANGLE, call.side, 1.0, 0.0, out),
        "hexes" => qd_regular_rectangle(QD_TILING_FLAT_HEX, call.side, call.side, 1.0, 0.0, out),
        _ => qd_regular_rectangle(QD_TILING_SQUARE, call.side, call.side, 1.0, 0.0, out),
    });
    qd_tiles, qd_tiles_free, ["empty"], |_, kind| match kind {
        "empty" => made(|out| qd_tiles_new(out)),
        _ => made(|out| qd_tiles_built_in(out)),
    };
    qd_blocks, qd_blocks_free, ["collapsed"], |call, kind| blocks(call, kind);
    qd_path_map, qd_path_map_free, ["hexes", "empty", "collapsed", "vast", "walled", "prepared"],
        |call, kind| path_map(call, kind);
    qd_infinite_map, qd_infinite_map_free, ["collapsed", "vast"],
        |call, kind| made(|out| qd_infinite_map_new(fixture(call, kind), QD_STEP_DISTANCE, out));
    qd_game_world, qd_game_world_free, ["collapsed", "tiny"], |call, kind| game::world(call, kind);
    qd_layer, qd_layer_free, ["vertices", "edges"], |call, kind| game::layer(call, kind);
    qd_searcher, qd_searcher_free, [], |_, _| made(|out| qd_searcher_new(out));
    qd_batch, qd_batch_free, [], |_, _| made(|out| qd_batch_new(out));
    qd_flow_field, qd_flow_field_free, ["hexes", "walled"],
        |call, kind| made(|out| qd_flow_field_new(fixture(call, kind), &0, 1, out));
    qd_crowd, qd_crowd_free, ["hexes", "walled"],
        |call, kind| made(|out| qd_crowd_new(fixture(call, kind), &0, 1, 0.0, out));
    qd_sight, qd_sight_free, [], |_, _| made(|out| qd_sight_new(out));
    qd_noise, qd_noise_free, [], |_, _| made(|out| qd_noise_new(1, null(), out));
    qd_world, qd_world_free, ["flat"], |call, kind| made(|out| match kind {
        "flat" => qd_world_random(1, call.side, call.side, out),
        _ => qd_noise_window(fixture(call, ""), 0, 0, call.side, call.side, out),
    });
    qd_placement, qd_placement_free, ["empty"], |call, kind| match kind {
        "empty" => placement(0).0,
        _ => placement(call.side as usize).0,
    };
    qd_rule_book, qd_rule_book_free, ["empty"], |_, kind| solve::book(kind);
    qd_tile_rules, qd_tile_rules_free, ["dominoes"],
        |call, kind| made(|out| qd_tile_rules_new(fixture(call, kind), out));
    qd_solver, qd_solver_free, ["dominoes"], |call, kind| solve::solver(call, kind);
    qd_conflict, qd_conflict_free, [], |call, _| solve::conflict(call);
    qd_endless_solver, qd_endless_solver_free, ["collapsed"], |call, kind| solve::endless(call, kind);
    qd_bytes, qd_bytes_free, [],
        |call, _| made(|out| qd_mesh_encode(fixture(call, ""), null(), QD_FORMAT_OBJ, out));
}

unsafe fn mesh(call: &mut Call, kind: &str) -> *mut qd_mesh {
    let kind = match (call.function, kind) {
        ("qd_mesh_pair", "") => "triangles",
        ("qd_tiles_add" | "qd_tiles_add_named", "") => "tiny",
        _ => kind,
    };
    let mesh = made(|out| unsafe {
        match kind {
            "region" | "dual" => grids::region(call, kind == "dual", out),
            "sphere" => qd_plane_mesh(1.0, 1.0, 5, 4, QD_SHAPE_SPHERE, out),
            "empty" => qd_mesh_new(null(), 0, null(), 0, null(), 0, out),
            _ => qd_regular_mesh(fixture(call, kind), out),
        }
    });
    let scale = match kind {
        "collapsed" => 0.0,
        "vast" => f32::MAX / (call.side + 1) as f32,
        "tiny" => 1e-42,
        _ => return mesh,
    };
    unsafe {
        let count = qd_mesh_vertex_count(mesh);
        let old = std::slice::from_raw_parts(qd_mesh_positions(mesh), 3 * count);
        let new: Vec<f32> = old.iter().map(|coordinate| coordinate * scale).collect();
        ok(qd_mesh_set_positions(mesh, QD_AXES_CORE, new.as_ptr(), count));
    }
    mesh
}

pub(super) fn tile(call: &mut Call, _: Name) -> *mut qd_mesh {
    let (positions, corners) = ([0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0], [0, 1, 2]);
    call.pool.own(made(|out| unsafe {
        qd_mesh_new(positions.as_ptr(), 3, corners.as_ptr(), 3, null(), 1, out)
    }))
}

unsafe fn blocks(call: &mut Call, kind: &str) -> *mut qd_blocks {
    let blocks = made(|out| unsafe { qd_blocks_new(fixture(call, kind), 1.0, out) });
    let slot = |(q, index)| qd_block {
        vertex: qd_vertex { q: q as i32, r: 0, index: index as u32 },
        layer: 0,
    };
    // An odd mesh does not have the ids of a grid among the earlier arguments.
    let id = |item| if kind.is_empty() { call.id(item) } else { (0, item % call.cells.max(1)) };
    let slots: Vec<_> = (1..call.side as usize).map(|block| slot(id(5 * block))).collect();
    ok(unsafe { qd_blocks_set(blocks, slots.as_ptr(), slots.len(), 1, null_mut(), null_mut()) });
    blocks
}

unsafe fn path_map(call: &mut Call, kind: &str) -> *mut qd_path_map {
    let map = made(|out| unsafe {
        match kind {
            "" | "walled" | "prepared" => {
                qd_path_map_squares(call.side, call.side, 8, QD_STEP_DISTANCE, out)
            }
            _ => qd_path_map_new(fixture(call, kind), QD_STEP_DISTANCE, out),
        }
    });
    let walls = vec![1; (call.side * call.side) as usize];
    match kind {
        "walled" => ok(unsafe { qd_path_map_set_walls(map, walls.as_ptr(), walls.len()) }),
        "prepared" => ok(unsafe { qd_path_map_prepare(map) }),
        _ => {}
    }
    map
}

/// A path with `side` squared towers beside it, and the first of them.
fn placement(side: usize) -> (*mut qd_placement, u64) {
    let center = |tower: usize| [(tower % side) as f64 * 2.0, (tower / side) as f64 * 2.0, 0.0];
    let centers: Vec<f64> = (0..side * side).flat_map(center).collect();
    let (count, mut towers) = (side * side, vec![0; side * side + 1]);
    let (axes, points) = (QD_AXES_CORE, centers.as_ptr());
    let field = made(|out| unsafe { qd_placement_new(1.0, null(), axes, null(), out) });
    ok(unsafe { qd_placement_add_towers(field, axes, points, null(), count, towers.as_mut_ptr()) });
    if side > 0 {
        ok(unsafe { qd_placement_add_path(field, axes, points, side, 0.5, &mut 0) });
    }
    (field, towers[0])
}

/// The handle of the first tower in any placement.
pub(super) fn first_tower() -> u64 {
    let (field, tower) = placement(1);
    unsafe { qd_placement_free(field) };
    tower
}
