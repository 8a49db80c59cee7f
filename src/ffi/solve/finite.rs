//! Solving a finite set of cells.

use std::ffi::c_char;

use super::rules::{to_beyond, to_wish};
use crate::ffi::*;
use crate::grid::{Region, Wrap};
use crate::solve::{Conflict, Solver, Trouble};
use crate::{check, memory};

/// Cells to fill with tiles, and what is asked of them. A place is a cell in a layer:
/// `layer * cells + cell`. Free it with `qd_solver_free`.
pub struct qd_solver(Solver);

/// Why no solution was found. Free it with `qd_conflict_free`.
pub struct qd_conflict(Conflict);

/// No seed can give an answer.
pub const QD_TROUBLE_IMPOSSIBLE: u32 = 0;
/// Repairs used up the budget.
pub const QD_TROUBLE_OUT_OF_BUDGET: u32 = 1;
/// The budget was used up before all ways were joined.
pub const QD_TROUBLE_DISCONNECTED: u32 = 2;

/// The steps of repair for each place that a solver starts with.
pub const QD_USUAL_REPAIR_BUDGET: u32 = 200;

/// Makes a solver for squares, row after row from the top, whose sides are bottom, right, top and left.
/// `wrap_x` and `wrap_y` are 1 where opposite borders must fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_solver_rectangle(
    rules: *const qd_tile_rules,
    columns: u32,
    rows: u32,
    wrap_x: u32,
    wrap_y: u32,
    layers: u32,
    out: *mut *mut qd_solver,
) -> qd_status {
    unsafe {
        produce(out, || {
            let axes = [flag(wrap_x, "wrap_x")?, flag(wrap_y, "wrap_y")?];
            let wrap = [Wrap::X, Wrap::Y, Wrap::Both].into_iter().find(|it| it.axes() == axes);
            Solver::rectangle(&borrow(rules, "rules")?.0, [columns, rows], wrap, layers)
                .map(qd_solver)
        })
    }
}

/// Makes a solver for `chunk_count` chunks of any grid, with the cells in the order of `qd_grid_chunks`.
/// For a mesh, pass its `qd_mesh_grid` and the chunk (0, 0).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_solver_new(
    rules: *const qd_tile_rules,
    grid: *const qd_grid,
    chunks: *const qd_chunk,
    chunk_count: usize,
    layers: u32,
    out: *mut *mut qd_solver,
) -> qd_status {
    unsafe {
        produce(out, || {
            let region = Region::Chunks(slice(chunks.cast(), chunk_count, "chunks")?);
            Solver::region(&borrow(rules, "rules")?.0, &borrow(grid, "grid")?.0, region, layers)
                .map(qd_solver)
        })
    }
}

/// Frees a solver.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_solver_free(solver: *mut qd_solver) {
    unsafe { release(solver) }
}

/// The number of cells times the number of layers; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_solver_place_count(solver: *const qd_solver) -> usize {
    unsafe { solver.as_ref() }.map_or(0, |solver| solver.0.place_count())
}

/// Makes a `QD_WISH_` about `variant_count` variants in each of the `count` places in `targets`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_solver_wish(
    solver: *mut qd_solver,
    wish: u32,
    targets: *const u32,
    count: usize,
    variants: *const u32,
    variant_count: usize,
) -> qd_status {
    guard(|| unsafe {
        let (solver, wish) = (&mut borrow_mut(solver, "solver")?.0, to_wish(wish)?);
        let (places, variants) =
            (slice(targets, count, "targets")?, slice(variants, variant_count, "variants")?);
        places.iter().try_for_each(|&place| check::index("place", place, solver.place_count()))?;
        solver.reserve_wishes(count)?;
        places.iter().try_for_each(|&place| match wish {
            QD_WISH_ALLOW => solver.allow(place, variants.iter().copied()),
            QD_WISH_FORBID => solver.forbid(place, variants.iter().copied()),
            QD_WISH_RELEASE => solver.release(place),
            _ => Ok(()),
        })
    })
}

/// Multiplies the weight of `variant_count` variants by a factor for each of all `count` places, in place
/// of earlier factors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_solver_weigh(
    solver: *mut qd_solver,
    variants: *const u32,
    variant_count: usize,
    factors: *const f32,
    count: usize,
) -> qd_status {
    guard(|| unsafe {
        let variants = slice(variants, variant_count, "variants")?.iter().copied();
        borrow_mut(solver, "solver")?.0.weigh(variants, slice(factors, count, "factors")?)
    })
}

/// Says what lies past a `border`: 0 for all round, `QD_SIDE_BELOW` or `QD_SIDE_ABOVE`. `beyond` is a
/// `QD_BEYOND_` constant, and `name` its label or tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_solver_set_border(
    solver: *mut qd_solver,
    border: u32,
    beyond: u32,
    name: *const c_char,
) -> qd_status {
    guard(|| unsafe {
        let (solver, beyond) = (&mut borrow_mut(solver, "solver")?.0, to_beyond(beyond, name)?);
        match border {
            0 => solver.border(beyond),
            QD_SIDE_BELOW => solver.floor(beyond),
            QD_SIDE_ABOVE => solver.ceiling(beyond),
            _ => Err(invalid!("border is {border}; it must be 0, QD_SIDE_BELOW or QD_SIDE_ABOVE")),
        }
    })
}

/// With 1, asks that all the tiles' ways form one network.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_solver_set_connected(
    solver: *mut qd_solver,
    connected: u32,
) -> qd_status {
    guard(|| unsafe { borrow_mut(solver, "solver")?.0.connected(flag(connected, "connected")?) })
}

/// Sets the steps of repair for each place, after which it gives up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_solver_set_budget(solver: *mut qd_solver, steps: u32) -> qd_status {
    guard(|| unsafe { borrow_mut(solver, "solver")?.0.budget(steps) })
}

/// Writes the variant in each of all `count` places, and sets `*conflict` to NULL. If none are found, the
/// call succeeds too, and `*conflict` says why. With a NULL `conflict`, that is an error instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_solver_solve(
    solver: *const qd_solver,
    seed: u64,
    variants: *mut u32,
    count: usize,
    conflict: *mut *mut qd_conflict,
) -> qd_status {
    guard(|| unsafe {
        clear(conflict);
        let (solver, variants) =
            (&borrow(solver, "solver")?.0, slice_mut(variants, count, "variants")?);
        check::one_each("variants", count, "place", solver.place_count())?;
        match solver.solve(seed)? {
            Ok(found) => variants.copy_from_slice(&found),
            Err(why) if conflict.is_null() => return Err(why.into()),
            Err(why) => offer(conflict, qd_conflict(why)),
        }
        Ok(())
    })
}

/// A line of UTF-8 for each tile that can never be placed here, with its name and why. Free `*out` with
/// `qd_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_solver_check(
    solver: *const qd_solver,
    out: *mut *mut qd_bytes,
) -> qd_status {
    unsafe { produce(out, || Ok(qd_bytes::lines(&borrow(solver, "solver")?.0.check()?))) }
}

/// Frees a conflict.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_conflict_free(conflict: *mut qd_conflict) {
    unsafe { release(conflict) }
}

/// Its `QD_TROUBLE_` constant; `QD_NONE` for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_conflict_trouble(conflict: *const qd_conflict) -> u32 {
    unsafe { conflict.as_ref() }.map_or(QD_NONE, |conflict| match conflict.0.trouble {
        Trouble::Impossible => QD_TROUBLE_IMPOSSIBLE,
        Trouble::OutOfBudget => QD_TROUBLE_OUT_OF_BUDGET,
        Trouble::Disconnected => QD_TROUBLE_DISCONNECTED,
    })
}

/// Writes at most `capacity` places, and their number to `*count`. If `pins` is 0, they are the one that
/// nothing fits and then the neighbors that rule its tiles out. If it is 1, they are those whose wishes
/// led to that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_conflict_places(
    conflict: *const qd_conflict,
    pins: u32,
    places: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let conflict = &borrow(conflict, "conflict")?.0;
        if flag(pins, "pins")? {
            return give(conflict.pins.iter().copied(), places, capacity, count);
        }
        let neighbors = conflict.neighbors.iter().map(|neighbor| neighbor.place);
        give([conflict.place].into_iter().chain(neighbors), places, capacity, count)
    })
}

/// The conflict as a sentence of UTF-8. Free `*out` with `qd_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_conflict_message(
    conflict: *const qd_conflict,
    out: *mut *mut qd_bytes,
) -> qd_status {
    unsafe {
        produce(out, || {
            memory::copy(borrow(conflict, "conflict")?.0.to_string().as_bytes()).map(qd_bytes)
        })
    }
}
