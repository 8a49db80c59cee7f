//! Worlds, their layers, and the functions that fill them.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use quadrille::grid::OrganicGrid;
use quadrille::{Chunk, GameWorld};

use super::handles::{fixture, made, ok};
use super::*;

/// A world on hills, with edits to undo.
pub(super) unsafe fn world(call: &mut Call, kind: &str) -> *mut qd_game_world {
    unsafe {
        let flat = fixture(call, kind);
        let hills =
            call.pool.own(made(|out| qd_grid_with_noise(flat, 1, null(), 2.0, null(), out)));
        let (world, mut blocks) = (made(|out| qd_game_world_new(hills, 1.0, out)), null_mut());
        ok(qd_game_world_parts(world, null_mut(), &raw mut blocks, null_mut()));
        let vertex = |(q, index)| qd_vertex { q: q as i32, r: 0, index: index as u32 };
        let count = (call.side * call.side).min(5000) as usize / 3;
        let vertices: Vec<_> = (0..count).map(|at| vertex(call.id(at))).collect();
        let slots: Vec<_> = vertices.iter().map(|&vertex| qd_block { vertex, layer: 0 }).collect();
        ok(qd_blocks_set(call.pool.own(blocks), slots.as_ptr(), count, 1, null_mut(), null_mut()));
        ok(qd_game_world_set_heights(world, vertices.as_ptr(), &3.0, 1, null_mut(), null_mut()));
        let bytes = call.pool.own(made(|out| qd_game_world_encode(world, out)));
        call.pool.saved =
            std::slice::from_raw_parts(qd_bytes_data(bytes), qd_bytes_count(bytes)).to_vec();
        world
    }
}

pub(super) unsafe fn layer(call: &mut Call, kind: &str) -> *mut qd_layer {
    let kind = ["", "vertices", "edges"].iter().position(|&name| name == kind).unwrap() as u32;
    let (world, name) = (fixture(call, ""), c"layer".as_ptr());
    let fill = Some(fill::<QD_OK> as _);
    made(|out| unsafe {
        qd_game_world_add_layer(world, name, kind, 1, null(), fill, None, null_mut(), out)
    })
}

pub(super) fn saved_town(side: u32) -> Vec<u8> {
    let mut world = GameWorld::new(OrganicGrid::new(1), None, 1.0).unwrap();
    world.blocks_mut().grow_town(1, 3, Chunk::ORIGIN, side / 30).unwrap();
    world.save().unwrap()
}

unsafe extern "C" fn fill<const STATUS: qd_status>(
    _: *mut c_void,
    _: i32,
    _: i32,
    _: *const qd_mesh,
    _: *const f32,
    _: *mut c_void,
    _: usize,
) -> qd_status {
    STATUS
}

impl Argument for qd_fill_fn {
    fn make(call: &mut Call, name: Name) -> Self {
        call.pick::<Self>(name, &[None, Some(fill::<-1>)]).unwrap_or(Some(fill::<QD_OK>))
    }
}

impl Argument for qd_heights_fn {
    fn make(call: &mut Call, name: Name) -> Self {
        unsafe extern "C" fn level(
            _: *mut c_void,
            _: *const f64,
            _: usize,
            _: *mut f32,
        ) -> qd_status {
            QD_OK
        }
        call.pick(name, &[None]).unwrap_or(Some(level))
    }
}
