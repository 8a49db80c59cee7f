//! From a path's cells to a short polyline that stays inside open cells.

use std::fmt::Display;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::grid_cells::{GridCells, each_touching};
use super::map_cells::MapCells;
use super::tighten::{Smoother, tighten};
use crate::path::any_graph::AnyGraph;
use crate::path::graph::Graph;
use crate::path::{InfiniteMap, PathMap};
use crate::threads::lock;
use crate::{CellId, Chunk, Mesh, Result, check, memory};

impl PathMap {
    /// Replaces `points` with a polyline from the center of the first of `cells` to that of the last.
    ///
    /// Seen from above, it stays inside open cells and turns at corners, and a shortcut crosses no
    /// cell dearer than the cheapest of the stretch that it replaces. A link leads from center to
    /// center. Where the world wraps, the line runs on across the join, and may end at a copy of the
    /// last cell. `mesh` is the one that the map was made from, or `None`.
    ///
    /// ```
    /// use quadrille::glam::vec3;
    /// use quadrille::path::{Neighbors, PathMap, Step};
    ///
    /// let (map, mut points) = (PathMap::squares(3, 2, Neighbors::Four, Step::One)?, Vec::new());
    /// map.smooth(None, &[0, 1, 2, 5], &mut points)?;
    /// assert_eq!(points, [vec3(0.5, -0.5, 0.0), vec3(2.5, -1.5, 0.0)]);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn smooth(&self, mesh: Option<&Mesh>, cells: &[u32], points: &mut Vec<Vec3>) -> Result<()> {
        self.check_all("cell", cells)?;
        if let (AnyGraph::Mesh(_), Some(mesh)) = (&self.graph, mesh) {
            check::one_each("the mesh", mesh.cell_count(), "cell of the map", self.cell_count())?;
        }
        check_path(
            cells,
            |cell| Ok(self.walls[cell as usize]),
            |from, to| {
                let mut beside = false;
                with_graph!(&self.graph, |graph| graph.around(from, |other| beside |= other == to));
                Ok(beside && self.toll(from, to).is_finite() || self.link(from, to).is_some())
            },
        )?;
        // Each thread that smooths at the same time takes buffers of its own.
        let mut smoother = lock(&self.smoothers).pop().unwrap_or_default();
        let keys = cells.iter().map(|&cell| cell.into());
        replace(
            points,
            tighten(&mut smoother, &MapCells::new(self, None)?, keys)?,
            DVec3::as_vec3,
        )?;
        _ = memory::push(&mut lock(&self.smoothers), smoother);
        Ok(())
    }
}

impl InfiniteMap {
    /// As [`PathMap::smooth`]. The points are counted from the center of the chunk `origin`. Where
    /// the world wraps, the line starts at the copy nearest that and runs on across the join.
    pub fn smooth(&self, cells: &[CellId], origin: Chunk, points: &mut Vec<DVec2>) -> Result<()> {
        if self.grid().layout.sphere().is_some() {
            return Err(crate::chunks::needs_space());
        }
        self.pull(cells, origin, points, |point| point.xy())
    }

    /// As [`smooth`](Self::smooth), with heights, as a planet needs. There the way from each point to
    /// the next lies over a great circle.
    pub fn smooth_points(
        &self,
        cells: &[CellId],
        origin: Chunk,
        points: &mut Vec<DVec3>,
    ) -> Result<()> {
        self.pull(cells, origin, points, |point| point)
    }

    fn pull<T>(
        &self,
        cells: &[CellId],
        origin: Chunk,
        points: &mut Vec<T>,
        convert: impl Fn(DVec3) -> T,
    ) -> Result<()> {
        let grid = self.grid();
        grid.checked_point(origin)?;
        cells.iter().try_for_each(|&cell| grid.patch_of_cell(cell).map(drop))?;
        check_path(
            cells,
            |cell| Ok(self.signed(cell)? < 0.0),
            |from, to| {
                let mut beside = false;
                each_touching(grid, from, |other| {
                    beside |= other == to;
                    Ok(())
                })?;
                Ok(beside && self.crossing(from, to)?.is_finite()
                    || self.links_from(from).any(|link| link.0 == to))
            },
        )?;
        // Counting from the path's first chunk keeps the most digits.
        let Some(&first) = cells.first() else { return replace(points, &[], convert) };
        let first = grid.patch_of_cell(first)?.chunk();
        let (mut smoother, ground) =
            (Smoother::default(), GridCells::new(grid, Some(self), first)?);
        let line = tighten(&mut smoother, &ground, cells.iter().map(|&cell| cell.into()))?;
        let offset = grid.layout.offset(first, origin);
        replace(points, line, |point| convert(point + offset))
    }
}

fn check_path<Cell: Copy + Display>(
    cells: &[Cell],
    is_wall: impl Fn(Cell) -> Result<bool>,
    leads: impl Fn(Cell, Cell) -> Result<bool>,
) -> Result<()> {
    for &cell in cells {
        ensure!(!is_wall(cell)?, "cell {cell} of the path is a wall; search again");
    }
    for step in cells.windows(2) {
        let (from, to) = (step[0], step[1]);
        ensure!(
            leads(from, to)?,
            "cells {from} and {to} are not neighbors, or the step is barred; pass every cell of the path, in order"
        );
    }
    Ok(())
}

fn replace<T>(points: &mut Vec<T>, line: &[DVec3], convert: impl Fn(DVec3) -> T) -> Result<()> {
    memory::reserve(points, line.len().saturating_sub(points.len()))?;
    points.clear();
    points.extend(line.iter().copied().map(convert));
    Ok(())
}
