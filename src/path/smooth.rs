//! From a path's cells to a short polyline that stays inside open cells.

use std::fmt::Display;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::shape::Shape;
use super::sight::{Polygons, Sight, laps};
use super::stepping::Chunks;
use super::{InfiniteMap, PathMap};
use crate::{CellId, Chunk, Mesh, Result, check, memory};

impl PathMap {
    /// Replaces `points` with a polyline from the center of the first of `cells` to that of the last.
    ///
    /// Seen from above, it stays inside open cells, and a shortcut crosses no cell dearer than the
    /// cheapest of the stretch that it replaces. `mesh` is the one that the map was made from, or
    /// `None` for [`squares`](Self::squares) and a [`regular`](Self::regular) grid. Where the world
    /// wraps, the line runs on across the join, and may end at a copy of the last cell.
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
        let cost = |cell: u32| match self.walls[cell as usize] {
            true => f32::INFINITY,
            false => self.costs.of(cell),
        };
        match (&self.shape, mesh) {
            (Shape::Squares(lattice), _) => pull(lattice, cost, cells, points, DVec3::as_vec3),
            (Shape::Regular(grid), _) => pull(&Polygons(grid), cost, cells, points, DVec3::as_vec3),
            (Shape::Mesh(_), Some(mesh)) => {
                check::one_each(
                    "the mesh",
                    mesh.cell_count(),
                    "cell of the map",
                    self.cell_count(),
                )?;
                pull(&Polygons(mesh), cost, cells, points, DVec3::as_vec3)
            }
            (Shape::Mesh(_), None) => {
                Err(invalid!("this map was made from a mesh; pass that mesh to smooth its paths"))
            }
        }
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
        self.grid().checked_point(origin)?;
        let polygons = Polygons(Chunks { grid: self.grid(), origin });
        cells.iter().try_for_each(|&cell| self.grid().patch_of_cell(cell).map(drop))?;
        pull(&polygons, |cell| self.toll(cell), cells, points, convert)
    }
}

/// Goes from each turn to a far cell that it sees. Doubling and halving the stretch keeps the time
/// at `n log n`, where trying each cell would take `n * n`.
fn pull<Cell: Copy + PartialEq + Display, Point>(
    sight: &impl Sight<Cell>,
    cost: impl Fn(Cell) -> f32,
    mut cells: &[Cell],
    points: &mut Vec<Point>,
    convert: impl Fn(DVec3) -> Point,
) -> Result<()> {
    if let Some(wall) = cells.iter().find(|&&cell| cost(cell).is_infinite()) {
        return Err(invalid!("cell {wall} of the path is a wall; search again"));
    }
    for step in cells.windows(2) {
        let (from, to) = (step[0], step[1]);
        ensure!(
            sight.gate(from, to)?.is_some(),
            "cells {from} and {to} are not neighbors; pass every cell of the path, in order"
        );
    }
    points.clear();
    // How far the line has run beyond the joins of a world that wraps.
    let (mut beyond, mut last) = (DVec3::ZERO, None);
    while let Some(&from) = cells.first() {
        let point = sight.point(from)?;
        if let Some(last) = last.replace(point.xy()) {
            beyond += laps(last, point.xy(), sight.period()).extend(0.0);
        }
        memory::push(points, convert(point + beyond))?;
        let reaches = |steps: usize| {
            let to = cells[steps];
            let most = cells[..=steps].iter().fold(f32::MAX, |least, &cell| least.min(cost(cell)));
            sight.sees(from, to, |cell| cell == from || cell == to || cost(cell) <= most)
        };
        let (mut seen, mut hidden, mut misses) = (0, cells.len(), 0);
        let mut steps = 1;
        // A line that clips a corner hides one cell, and often not those beyond it.
        while seen + 1 < cells.len() && misses < 3 {
            if reaches(steps)? {
                (seen, hidden, misses) = (steps, cells.len(), 0);
            } else {
                (hidden, misses) = (hidden.min(steps), misses + 1);
            }
            if steps + 1 == cells.len() {
                break;
            }
            steps = (2 * steps).min(cells.len() - 1);
        }
        while seen + 1 < hidden {
            let middle = seen.midpoint(hidden);
            *(if reaches(middle)? { &mut seen } else { &mut hidden }) = middle;
        }
        if let (0, Some(&next)) = (seen, cells.get(1))
            && let Some(gate) = sight.gate(from, next)?
        {
            memory::push(points, convert(gate + beyond))?;
        }
        cells = &cells[seen.max(1)..];
    }
    Ok(())
}
