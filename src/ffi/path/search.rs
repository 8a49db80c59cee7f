//! Searches, one at a time or many at once.

use bytemuck::{Pod, cast_slice};

use crate::ffi::*;
use crate::path::{Batch, Outcome, Path, Search, Searcher};
use crate::{CellId, Result, memory};

/// How to search. `qd_search_defaults` fills it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct qd_search {
    /// The most cells to expand. 0, the default, is no limit on a `qd_path_map` and 250,000 on a
    /// `qd_infinite_map`.
    pub budget: u32,
    /// 1: if no path is found, give the one to the searched cell nearest the goal. The default is 0.
    pub partial: u32,
    /// 1, the default: use jump-point search with no budget on squares of one cost with 8 neighbors,
    /// `QD_STEP_DISTANCE` and no edges, slopes or links.
    pub jump: u32,
    /// The share by which the path may cost more than the cheapest: 0.1 is 10%. The default is 0.
    pub slack: f32,
    /// 1: go on with the searcher's last search, if that was the same and ran out of its budget. An
    /// edit that bears on it makes it start over. The default is 0, and a batch takes no other.
    pub resume: u32,
}

/// A `QD_OUTCOME_` constant: how a search ended.
pub type qd_outcome = u32;
/// It found a cheapest path, or one within the slack.
pub const QD_OUTCOME_FOUND: qd_outcome = 0;
/// There is no path.
pub const QD_OUTCOME_UNREACHABLE: qd_outcome = 1;
/// It reached its budget before it knew.
pub const QD_OUTCOME_OUT_OF_BUDGET: qd_outcome = 2;

/// The answer to a search.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct qd_path {
    /// The cost of going through its cells; infinite if it has none.
    pub cost: f64,
    /// How the search ended.
    pub outcome: qd_outcome,
    /// 1 if this is the partial path of a search that found no whole one.
    pub partial: u32,
    /// The number of its cells, both ends included. 0 if there is no path, whole or partial.
    pub cell_count: u32,
    /// How many cells the search expanded, which is what a budget limits.
    pub expanded: u32,
}

pub(super) fn to_outcome(outcome: Outcome) -> qd_outcome {
    match outcome {
        Outcome::Found => QD_OUTCOME_FOUND,
        Outcome::Unreachable => QD_OUTCOME_UNREACHABLE,
        Outcome::OutOfBudget => QD_OUTCOME_OUT_OF_BUDGET,
    }
}

impl<Cell> From<Path<'_, Cell>> for qd_path {
    fn from(path: Path<Cell>) -> Self {
        Self {
            cost: path.cost,
            outcome: to_outcome(path.outcome),
            partial: path.is_partial().into(),
            cell_count: path.cells.len() as u32,
            expanded: path.expanded.try_into().unwrap_or(u32::MAX),
        }
    }
}

pub(super) unsafe fn to_search(search: *const qd_search) -> Result<Search> {
    let Some(&qd_search { budget, partial, jump, slack, resume }) =
        unsafe { optional(search, "search") }?
    else {
        return Ok(Search::default());
    };
    Ok(Search {
        budget: (budget > 0).then_some(budget as usize),
        partial: flag(partial, "partial")?,
        jump: flag(jump, "jump")?,
        slack,
        resume: flag(resume, "resume")?,
    })
}

/// Fills `*out` with the default way to search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_search_defaults(out: *mut qd_search) -> qd_status {
    let Search { partial, jump, slack, resume, .. } = Search::default();
    let [partial, jump, resume] = [partial, jump, resume].map(u32::from);
    unsafe { answer(out, || Ok(qd_search { budget: 0, partial, jump, slack, resume })) }
}

/// The buffers of a search. Keep one for each thread: once they have grown, a query allocates
/// nothing. It serves any number of maps. Free it with `qd_searcher_free`.
pub struct qd_searcher(pub(crate) Searcher);

/// A searcher with empty buffers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_searcher_new(out: *mut *mut qd_searcher) -> qd_status {
    unsafe { produce(out, || Ok(qd_searcher(Searcher::new()))) }
}

/// Frees a searcher.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_searcher_free(searcher: *mut qd_searcher) {
    unsafe { release(searcher) }
}

/// Finds a cheapest path from the cell `start` to the cell `goal`. "No path" is an answer, not an
/// error. `search` may be NULL for the defaults. `*cells` gets the path's `cell_count` cells,
/// borrowed from the searcher until its next use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_searcher_find(
    searcher: *mut qd_searcher,
    map: *const qd_path_map,
    start: u32,
    goal: u32,
    search: *const qd_search,
    path: *mut qd_path,
    cells: *mut *const u32,
) -> qd_status {
    guard(|| unsafe {
        let (searcher, map) = (&mut borrow_mut(searcher, "searcher")?.0, &borrow(map, "map")?.0);
        let (path, cells) = (output(path, "path")?, output(cells, "cells")?);
        let found = searcher.find(map, start, goal, to_search(search)?)?;
        cells.write(found.cells.as_ptr());
        path.write(found.into());
        Ok(())
    })
}

/// The cells that can be reached from `start` for at most `limit`, from the cheapest up. It writes at
/// most `capacity` of them to `cells`, their costs to `costs` unless that is NULL, and how many there
/// are to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_searcher_within(
    searcher: *mut qd_searcher,
    map: *const qd_path_map,
    start: u32,
    limit: f64,
    cells: *mut u32,
    costs: *mut f64,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let (searcher, map) = (&mut borrow_mut(searcher, "searcher")?.0, &borrow(map, "map")?.0);
        give_reached(searcher.within(map, start, limit)?, cells, (costs, "costs"), capacity, count)
    })
}

/// As `qd_searcher_within`, on a `qd_infinite_map`. `start` points to one id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_searcher_within_infinite(
    searcher: *mut qd_searcher,
    map: *const qd_infinite_map,
    start: *const qd_cell,
    limit: f64,
    cells: *mut qd_cell,
    costs: *mut f64,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        // Copied first, since it may point into the searcher's last path.
        let start = *borrow(start.cast(), "start")?;
        let (searcher, map) = (&mut borrow_mut(searcher, "searcher")?.0, &borrow(map, "map")?.0);
        let reached = searcher.within_infinite(map, start, limit)?;
        give_reached(reached, cells.cast(), (costs, "costs"), capacity, count)
    })
}

/// Sets `*out` to a `QD_SITE_` constant for a building on all of `count` cells: whether they are free,
/// and whether it would cut the route from one of the `spawns` to the `goals`. The map stays as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_searcher_footprint(
    searcher: *mut qd_searcher,
    map: *const qd_path_map,
    spawns: *const u32,
    spawn_count: usize,
    goals: *const u32,
    goal_count: usize,
    cells: *const u32,
    count: usize,
    out: *mut u32,
) -> qd_status {
    unsafe {
        answer(out, || {
            // Copied first, since they may be the searcher's last path.
            let cells = memory::copy(slice(cells, count, "cells")?)?;
            let (searcher, map) =
                (&mut borrow_mut(searcher, "searcher")?.0, &borrow(map, "map")?.0);
            let (spawns, goals) =
                (slice(spawns, spawn_count, "spawns")?, slice(goals, goal_count, "goals")?);
            searcher.footprint(map, spawns, goals, &cells).map(|site| site as u32)
        })
    }
}

/// Runs many searches on the library's threads. Keep it from frame to frame, and it reuses its
/// buffers. Free it with `qd_batch_free`.
#[derive(Default)]
pub struct qd_batch {
    batch: Batch,
    cells: Vec<u32>,
}

/// A batch with empty buffers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_batch_new(out: *mut *mut qd_batch) -> qd_status {
    unsafe { produce(out, || Ok(qd_batch::default())) }
}

/// Frees a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_batch_free(batch: *mut qd_batch) {
    unsafe { release(batch) }
}

/// Finds `count` paths. `queries` holds a start and a goal for each, and `paths` has room for
/// `count`. `search` may be NULL for the defaults. `*cells` gets the cells of all paths, one path
/// after another, borrowed from the batch until its next use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_batch_find(
    batch: *mut qd_batch,
    map: *const qd_path_map,
    queries: *const u32,
    count: usize,
    search: *const qd_search,
    paths: *mut qd_path,
    cells: *mut *const u32,
) -> qd_status {
    guard(|| unsafe {
        let (paths, out) = (slice_mut(paths, count, "paths")?, output(cells, "cells")?);
        let (batch, map) = (borrow_mut(batch, "batch")?, &borrow(map, "map")?.0);
        batch.batch.find(map, slice(queries.cast(), count, "queries")?, to_search(search)?)?;
        out.write(batch.gather::<u32>(paths)?);
        Ok(())
    })
}

/// As `qd_batch_find`, on a `qd_infinite_map`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_batch_find_infinite(
    batch: *mut qd_batch,
    map: *const qd_infinite_map,
    queries: *const qd_cell,
    count: usize,
    search: *const qd_search,
    paths: *mut qd_path,
    cells: *mut *const qd_cell,
) -> qd_status {
    guard(|| unsafe {
        let (paths, out) = (slice_mut(paths, count, "paths")?, output(cells, "cells")?);
        let (batch, map) = (borrow_mut(batch, "batch")?, &borrow(map, "map")?.0);
        let queries = slice(queries.cast(), count, "queries")?;
        batch.batch.find_infinite(map, queries, to_search(search)?)?;
        out.write(batch.gather::<CellId>(paths)?.cast());
        Ok(())
    })
}

impl qd_batch {
    /// Fills `paths` with the last answers, and gives all their cells.
    fn gather<Cell: Pod>(&mut self, paths: &mut [qd_path]) -> Result<*const u32> {
        let Self { batch, cells } = self;
        cells.clear();
        let words = batch.answers::<Cell>().map(|path| size_of_val(path.cells) / 4);
        memory::reserve(cells, words.sum())?;
        for (out, path) in paths.iter_mut().zip(batch.answers::<Cell>()) {
            cells.extend_from_slice(cast_slice(path.cells));
            *out = path.into();
        }
        Ok(cells.as_ptr())
    }
}
