//! A solution without end.

use std::ffi::c_char;

use bytemuck::cast;

use super::rules::{QD_WISH_ALLOW, QD_WISH_FORBID, qd_tile_rules, to_beyond, to_wish};
use crate::ffi::*;
use crate::solve::{EndlessOptions, EndlessSolver};

/// Tiles for every cell of any grid. They depend on the seed and on what is wished for now: not on the
/// order of requests, the threads or earlier edits. Free it with `qd_endless_solver_free`.
pub struct qd_endless_solver(EndlessSolver);

/// Makes an endless solver. It is refused unless the rules have a plain solution: for each layer, a tile
/// that fits itself on every side. `floor` and `ceiling` are `QD_BEYOND_` constants, each followed by its
/// label or tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_endless_solver_new(
    rules: *const qd_tile_rules,
    grid: *const qd_grid,
    seed: u64,
    layers: u32,
    floor: u32,
    floor_name: *const c_char,
    ceiling: u32,
    ceiling_name: *const c_char,
    out: *mut *mut qd_endless_solver,
) -> qd_status {
    unsafe {
        produce(out, || {
            let (floor, ceiling) =
                (to_beyond(floor, floor_name)?, to_beyond(ceiling, ceiling_name)?);
            let options = EndlessOptions { layers, floor, ceiling, ..Default::default() };
            EndlessSolver::new(&borrow(rules, "rules")?.0, &borrow(grid, "grid")?.0, seed, options)
                .map(qd_endless_solver)
        })
    }
}

/// Frees an endless solver.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_endless_solver_free(solver: *mut qd_endless_solver) {
    unsafe { release(solver) }
}

/// Writes the variant of each of `count` cells in one layer. Chunks that are asked for together share
/// their work, and the threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_endless_solver_variants(
    solver: *const qd_endless_solver,
    cells: *const qd_cell,
    count: usize,
    layer: u32,
    variants: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let (cells, variants) =
            (slice(cells.cast(), count, "cells")?, slice_mut(variants, count, "variants")?);
        borrow(solver, "solver")?.0.variants(cells, layer, variants)
    })
}

/// Makes a `QD_WISH_` about `variant_count` variants in one cell. One that fits nothing nearby is not met.
/// It writes at most `capacity` of the chunks that may have changed, and their number, at most 25, to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_endless_solver_wish(
    solver: *mut qd_endless_solver,
    wish: u32,
    cell: *const qd_cell,
    layer: u32,
    variants: *const u32,
    variant_count: usize,
    changed: *mut qd_chunk,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let (solver, cell) = (&mut borrow_mut(solver, "solver")?.0, cast(*borrow(cell, "cell")?));
        let variants = slice(variants, variant_count, "variants")?.iter().copied();
        slice_mut(changed, capacity, "changed")?;
        output(count, "count")?;
        let chunks = match to_wish(wish)? {
            QD_WISH_ALLOW => solver.allow(cell, layer, variants)?,
            QD_WISH_FORBID => solver.forbid(cell, layer, variants)?,
            _ => solver.release(cell, layer)?,
        };
        give(chunks.into_iter().map(cast), changed, capacity, count)
    })
}
