//! Building on the cells of a grid.

use crate::check;
use crate::ffi::*;
use crate::placement::Site;

/// The cell is free, and every spawn that has a route would keep one.
pub const QD_SITE_FREE: u32 = 0;
/// The cell is a wall already.
pub const QD_SITE_OCCUPIED: u32 = 1;
/// The cell is free, but a tower on it would leave a spawn with no route to a goal.
pub const QD_SITE_CUTS_ROUTE: u32 = 2;

/// Sets `*out` to a `QD_SITE_` constant: whether `cell` is free, and whether building there would
/// cut the route from one of the `spawns` to the `goals`. Make each tower's cell a wall of the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_searcher_site(
    searcher: *mut qd_searcher,
    map: *const qd_path_map,
    spawns: *const u32,
    spawn_count: usize,
    goals: *const u32,
    goal_count: usize,
    cell: u32,
    out: *mut u32,
) -> qd_status {
    unsafe {
        answer(out, || {
            let (searcher, map) =
                (&mut borrow_mut(searcher, "searcher")?.0, &borrow(map, "map")?.0);
            let (spawns, goals) =
                (slice(spawns, spawn_count, "spawns")?, slice(goals, goal_count, "goals")?);
            Site::of(map, searcher, spawns, goals, cell).map(|site| site as u32)
        })
    }
}

/// Writes the answer of `qd_searcher_site` for every cell to `sites`, in linear time. `count` is
/// the number of cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_sites(
    map: *const qd_path_map,
    spawns: *const u32,
    spawn_count: usize,
    goals: *const u32,
    goal_count: usize,
    sites: *mut u8,
    count: usize,
) -> qd_status {
    guard(|| unsafe {
        let map = &borrow(map, "map")?.0;
        check::one_each("sites", count, "cell", map.cell_count())?;
        let sites = slice_mut(sites, count, "sites")?;
        let (spawns, goals) =
            (slice(spawns, spawn_count, "spawns")?, slice(goals, goal_count, "goals")?);
        let found = Site::of_every_cell(map, spawns, goals)?;
        sites.iter_mut().zip(found).for_each(|(slot, site)| *slot = site as u8);
        Ok(())
    })
}
