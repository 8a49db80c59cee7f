//! A solution without end.

use std::ffi::{c_char, c_void};
use std::sync::Arc;

use bytemuck::cast;

use super::rules::{to_beyond, to_wish};
use crate::ffi::*;
use crate::solve::{EndlessOptions, EndlessSolver, PlainFn, WeightsFn};

/// Tiles for every cell of any grid. They depend on the seed and on what is wished for now: not on the
/// order of requests, the threads or earlier edits. Free it with `qd_endless_solver_free`.
pub struct qd_endless_solver(
    EndlessSolver,
    #[expect(dead_code, reason = "released with it")] Arc<User>,
);

/// Sets what the weight of each of `count` variants is multiplied by in a cell, and returns `QD_OK`; any
/// other status fails the call that needed them. All `factors` start as 1. It must give the same until
/// the cell is refreshed, may be called from several threads at once, and may not throw or use the solver.
/// A variant at 0 is never picked there; 0 for that of the plain solution is refused.
pub type qd_weights_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        cell: *const qd_cell,
        layer: u32,
        factors: *mut f32,
        count: usize,
    ) -> qd_status,
>;

/// Writes the variant that a plain solution has in a cell. The rules of a `qd_weights_fn` hold for it.
pub type qd_plain_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        cell: *const qd_cell,
        layer: u32,
        variant: *mut u32,
    ) -> qd_status,
>;

/// Makes an endless solver. `floor` and `ceiling` are `QD_BEYOND_` constants, each followed by its label
/// or tile. The functions may be NULL; without `plain`, it is refused unless each layer has a tile that fits
/// itself on every side. If it succeeds, `release` is called with `user` when the solver is freed.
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
    weights: qd_weights_fn,
    plain: qd_plain_fn,
    release: qd_release_fn,
    user: *mut c_void,
    out: *mut *mut qd_endless_solver,
) -> qd_status {
    unsafe {
        produce(out, || {
            let (floor, ceiling) =
                (to_beyond(floor, floor_name)?, to_beyond(ceiling, ceiling_name)?);
            let (rules, grid) = (&borrow(rules, "rules")?.0, &borrow(grid, "grid")?.0);
            User::share(user, release, |user| {
                let [for_weights, for_plain] = [(); 2].map(|()| Arc::clone(&user));
                let weights = weights.map(|call| -> WeightsFn {
                    Arc::new(move |cell, layer, factors| {
                        let (first, count) = (factors.as_mut_ptr(), factors.len());
                        called(
                            "weights",
                            call(for_weights.pointer, &cast(cell), layer, first, count),
                        )
                    })
                });
                let plain = plain.map(|call| -> PlainFn {
                    Arc::new(move |cell, layer| {
                        let mut variant = QD_NONE;
                        let status = call(for_plain.pointer, &cast(cell), layer, &raw mut variant);
                        called("plain", status).map(|()| variant)
                    })
                });
                let options =
                    EndlessOptions { layers, floor, ceiling, weights, plain, ..Default::default() };
                Ok(qd_endless_solver(EndlessSolver::new(rules, grid, seed, options)?, user))
            })
        })
    }
}

/// Frees an endless solver.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_endless_solver_free(solver: *mut qd_endless_solver) {
    unsafe { release(solver) }
}

/// Writes the variant of each of `count` cells in one layer. Chunks that are asked for together share
/// their work, and the threads. It is refused if the wish of one of these cells is unmet.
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

/// Makes a `QD_WISH_` about `variant_count` variants in one cell. It writes at most `capacity` of the chunks
/// that may have changed, and their number, at most 121, to `*count`.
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
            QD_WISH_RELEASE => solver.release(cell, layer)?,
            _ => solver.refresh(cell)?,
        };
        give(chunks.into_iter().map(cast), changed, capacity, count)
    })
}

/// The cells whose wishes fit nothing nearby, in rising order. Reading one is an error until it is released
/// or has room. It writes at most `capacity` of them to `cells`, their layers to `layers` unless that is
/// NULL, and how many there are to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_endless_solver_unmet(
    solver: *const qd_endless_solver,
    cells: *mut qd_cell,
    layers: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let unmet = borrow(solver, "solver")?.0.unmet()?;
        give_reached(&unmet, cells.cast(), (layers, "layers"), capacity, count)
    })
}
