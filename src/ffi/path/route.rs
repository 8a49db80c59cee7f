//! Straight routes from point to point.

use glam::{DVec3, Vec3};

use super::search::to_outcome;
use crate::ffi::*;
use crate::path::{Town, Walkable, Walker};
use crate::{Result, memory};

/// A line over the ground from one point to another.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct qd_route {
    /// The length that is walked, which leaves out links; infinite if there is no route.
    pub length: f64,
    /// The length in each cell times its cost, plus the costs of edges, slopes and links.
    pub cost: f64,
    /// How the search ended.
    pub outcome: qd_outcome,
    /// The number of its points, both ends included; 0 if there is no route.
    pub point_count: u32,
    /// The number of links that it takes.
    pub link_count: u32,
    /// How many crossings of edges the search tried, which is what a budget limits.
    pub expanded: u32,
}

/// Where the answer goes.
struct Answer {
    route: *mut qd_route,
    points: *mut *const f64,
    links: *mut *const u32,
}

impl Answer {
    /// Finds a route between two points of the core, and gives its points as they are `seen`.
    unsafe fn find(
        self,
        searcher: *mut qd_searcher,
        over: Walkable,
        [start, goal]: [DVec3; 2],
        (radius, budget): (f32, u32),
        seen: impl Fn(DVec3) -> DVec3,
    ) -> Result<()> {
        let searcher = &mut unsafe { borrow_mut(searcher, "searcher") }?.0;
        let (route, points) =
            unsafe { (output(self.route, "route")?, output(self.points, "points")?) };
        let links = unsafe { optional_output(self.links, "links") }?;
        let walker = Walker { radius, budget: (budget > 0).then_some(budget as usize) };
        let found = searcher.route(over, start, goal, walker)?;
        route.write(qd_route {
            length: found.length,
            cost: found.cost,
            outcome: to_outcome(found.outcome),
            point_count: found.points.len() as u32,
            link_count: found.links.len() as u32,
            expanded: found.expanded.try_into().unwrap_or(u32::MAX),
        });
        if let Some(links) = links {
            links.write(found.links.as_ptr());
        }
        let line = searcher.route_points();
        line.iter_mut().for_each(|point| *point = seen(*point));
        points.write(line.as_ptr().cast());
        Ok(())
    }
}

/// Finds a straight route between the xyz points `start` and `goal`. It turns only at corners,
/// follows the ground, and keeps `radius` from walls. Each end is put on the floor that it stands
/// on, and moved clear of a wall that is too near. "No route" is an answer, not an error. A `budget`
/// of 0 is no limit. `*points` gets `point_count` xyz points and `*links`, unless `links` is NULL,
/// the numbers of the `link_count` points from which a link leads to the next. Both are borrowed
/// from the searcher until its next use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_searcher_route(
    searcher: *mut qd_searcher,
    map: *const qd_path_map,
    axes: qd_axes,
    start: *const f64,
    goal: *const f64,
    radius: f32,
    budget: u32,
    route: *mut qd_route,
    points: *mut *const f64,
    links: *mut *const u32,
) -> qd_status {
    guard(|| unsafe {
        let (map, axes) = (&borrow(map, "map")?.0, to_axes(axes)?);
        let ends = [*borrow(start.cast::<DVec3>(), "start")?, *borrow(goal.cast(), "goal")?];
        let (ends, answer) = (ends.map(|end| axes.to_core(end)), Answer { route, points, links });
        answer.find(searcher, Walkable::Map(map), ends, (radius, budget), |at| axes.from_core(at))
    })
}

/// As `qd_searcher_route`, on any grid. Points are counted from the center of the chunk
/// (`origin_q`, `origin_r`), and a `budget` of 0 is 250,000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_searcher_route_infinite(
    searcher: *mut qd_searcher,
    map: *const qd_infinite_map,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    start: *const f64,
    goal: *const f64,
    radius: f32,
    budget: u32,
    route: *mut qd_route,
    points: *mut *const f64,
    links: *mut *const u32,
) -> qd_status {
    guard(|| unsafe {
        let map = &borrow(map, "map")?.0;
        let frame = Frame::new(map.grid(), axes, origin_q, origin_r)?;
        let ends = [frame.point_at(start, "start")?, frame.point_at(goal, "goal")?];
        let answer = Answer { route, points, links };
        answer.find(searcher, Walkable::Grid(map), ends, (radius, budget), |at| frame.seen(at))
    })
}

/// As `qd_searcher_route_infinite`, over the ground and the roofs that blocks make as they are now.
/// No step up or down is higher than `step_height`, and there is `headroom` over every floor: half a
/// layer and one layer are usual. `bare_ground` is 1 to walk on that too, or 0 to keep to blocks.
/// `map` is NULL, or a map of the blocks' grid with the walls and the costs of the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_searcher_route_town(
    searcher: *mut qd_searcher,
    blocks: *const qd_blocks,
    map: *const qd_infinite_map,
    step_height: f32,
    headroom: f32,
    bare_ground: u32,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    start: *const f64,
    goal: *const f64,
    radius: f32,
    budget: u32,
    route: *mut qd_route,
    points: *mut *const f64,
    links: *mut *const u32,
) -> qd_status {
    guard(|| unsafe {
        let (blocks, ground) =
            (&borrow(blocks, "blocks")?.blocks, flag(bare_ground, "bare_ground")?);
        let map = optional(map, "map")?.map(|map| &*map.0);
        let frame = Frame::new(blocks.ground(), axes, origin_q, origin_r)?;
        let ends = [frame.point_at(start, "start")?, frame.point_at(goal, "goal")?];
        let town = Walkable::Town(Town { blocks, step_height, headroom, ground, map });
        Answer { route, points, links }
            .find(searcher, town, ends, (radius, budget), |at| frame.seen(at))
    })
}

/// Makes later routes on a map faster, until it is next edited.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_prepare_routes(map: *mut qd_path_map) -> qd_status {
    guard(|| unsafe { borrow_mut(map, "map")?.0.prepare_routes() })
}

/// Writes the cell that each of `count` xyz points stands on to `cells`, or `QD_NONE`: of those
/// under and over it, the nearest in height. One above it counts as four times as far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_floors_at(
    mesh: *const qd_mesh,
    axes: qd_axes,
    points: *const f32,
    count: usize,
    cells: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let (mesh, axes) = (&borrow(mesh, "mesh")?.0, to_axes(axes)?);
        let points = slice(points.cast::<Vec3>(), count, "points")?.iter();
        let points = memory::collect(points.map(|&point| axes.to_core(point).as_dvec3()))?;
        mesh.floors_at(&points, slice_mut(cells, count, "cells")?)
    })
}

/// Writes a byte for each of the mesh's `count` cells to `walls`: 1 if it is steeper than `degrees`,
/// from 0 to 90, or faces down, and otherwise 0. They suit `qd_path_map_set_walls`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_steep_cells(
    mesh: *const qd_mesh,
    degrees: f64,
    walls: *mut u8,
    count: usize,
) -> qd_status {
    guard(|| unsafe {
        let (mesh, walls) = (&borrow(mesh, "mesh")?.0, slice_mut(walls, count, "walls")?);
        crate::check::one_each("walls", count, "cell", mesh.cell_count())?;
        walls
            .iter_mut()
            .zip(mesh.steep_cells(degrees)?)
            .for_each(|(wall, steep)| *wall = steep.into());
        Ok(())
    })
}
