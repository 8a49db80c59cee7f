//! From a path's cells to a short polyline that stays inside open cells.

use std::fmt::Display;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::lattice::Lattice;
use super::shape::Shape;
use super::{InfiniteMap, PathMap};
use crate::chunks::{Grid, Patch};
use crate::mesh::shortest;
use crate::{CellId, Chunk, Mesh, NONE, Result, check, limits, memory};

impl PathMap {
    /// Replaces `points` with a polyline from the center of the first of `cells` to that of the last.
    ///
    /// Seen from above, it stays inside open cells, and a shortcut crosses no cell dearer than the
    /// cheapest of the stretch that it replaces. `mesh` is the one that the map was made from, or
    /// `None` for [`squares`](Self::squares).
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
        let polygons = Polygons(Chunks { grid: self.grid(), origin });
        cells.iter().try_for_each(|&cell| self.grid().patch_of_cell(cell).map(drop))?;
        pull(&polygons, |cell| self.toll(cell), cells, points, |point| point.xy())?;
        for at in 1..points.len() {
            points[at] = nearest_copy(points[at], points[at - 1], self.grid().period());
        }
        Ok(())
    }
}

/// The copy of a point that is nearest `to`.
fn nearest_copy(point: DVec2, to: DVec2, period: DVec2) -> DVec2 {
    point + (shortest(point - to, period) - (point - to))
}

/// What smoothing needs to know about the shapes of cells.
trait Sight<Cell> {
    fn point(&self, cell: Cell) -> Result<DVec3>;

    /// The middle of the edge or corner that two cells share, if they are neighbors.
    fn gate(&self, from: Cell, to: Cell) -> Result<Option<DVec3>>;

    /// Whether every cell on the line between two centers, or touching it, is `clear`.
    fn sees(&self, from: Cell, to: Cell, clear: impl Fn(Cell) -> bool) -> Result<bool>;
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
    while let Some(&from) = cells.first() {
        memory::push(points, convert(sight.point(from)?))?;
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
            memory::push(points, convert(gate))?;
        }
        cells = &cells[seen.max(1)..];
    }
    Ok(())
}

impl Sight<u32> for Lattice {
    fn point(&self, cell: u32) -> Result<DVec3> {
        let [x, y] = self.place(cell).map(f64::from);
        Ok(DVec3::new(x + 0.5, -0.5 - y, 0.0))
    }

    fn gate(&self, from: u32, to: u32) -> Result<Option<DVec3>> {
        let (from, to) = (self.point(from)?, self.point(to)?);
        Ok(((from - to).abs().max_element() == 1.0).then(|| from.midpoint(to)))
    }

    fn sees(&self, from: u32, to: u32, clear: impl Fn(u32) -> bool) -> Result<bool> {
        let ([x, y], [to_x, to_y]) = (self.place(from), self.place(to));
        let (right, down) = ((to_x - x).signum(), (to_y - y).signum() * self.columns as i32);
        let (wide, high) = ((to_x - x).abs(), (to_y - y).abs());
        // Its sign tells which side of the next corner the line passes.
        let (mut cell, mut side) = (from, wide - high);
        while cell != to {
            let (beside, below) = (cell.wrapping_add_signed(right), cell.wrapping_add_signed(down));
            (cell, side) = match side {
                1.. => (beside, side - 2 * high),
                ..0 => (below, side + 2 * wide),
                0 if clear(beside) && clear(below) => {
                    (beside.wrapping_add_signed(down), 2 * (wide - high))
                }
                0 => return Ok(false),
            };
            if !clear(cell) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Cells with their shapes. A line is followed across their shared edges, so it cannot slip from a
/// bridge to the road below.
struct Polygons<S>(S);

/// Cells that can be stepped between: a mesh's by index, or a grid's by id.
trait Stepping {
    type Cell: Copy + PartialEq;
    /// A cell, with what must be kept at hand to read it.
    type Stand;

    fn stand(&self, cell: Self::Cell) -> Result<Self::Stand>;

    /// The mesh that holds a cell, its index there, and where that mesh lies.
    fn shape<'a>(&'a self, stand: &'a Self::Stand) -> (&'a Mesh, u32, DVec3);

    /// Steps across a side, and gives the cell there if there is one.
    fn cross(&self, stand: &mut Self::Stand, side: usize) -> Result<Option<Self::Cell>>;

    /// The size of a world that wraps.
    fn period(&self) -> DVec2 {
        DVec2::ZERO
    }

    /// The side of a cell that it shares with another.
    fn side_to(&self, stand: &Self::Stand, to: Self::Cell) -> Result<Option<usize>>;
}

impl Stepping for &Mesh {
    type Cell = u32;
    type Stand = u32;

    fn stand(&self, cell: u32) -> Result<u32> {
        Ok(cell)
    }

    fn shape(&self, &cell: &u32) -> (&Mesh, u32, DVec3) {
        (self, cell, DVec3::ZERO)
    }

    fn cross(&self, cell: &mut u32, side: usize) -> Result<Option<u32>> {
        let corner = self.across()?[self.cells().range(*cell).start + side];
        let holds = |other: &u32| self.cells().range(*other).contains(&(corner as usize));
        let neighbors = if corner == NONE { &[] } else { self.adjacency()?.of(*cell) };
        Ok(neighbors.iter().copied().find(holds).inspect(|&next| *cell = next))
    }

    /// More than two cells may share an edge, so `cross` would not do.
    fn side_to(&self, &cell: &u32, to: u32) -> Result<Option<usize>> {
        let (own, other) = (self.cells().of(cell), self.cells().of(to));
        let shared = |side: usize| other.contains(&own[side % own.len()]);
        let linked = self.adjacency()?.of(cell).contains(&to);
        Ok((0..own.len()).find(|&side| linked && shared(side) && shared(side + 1)))
    }
}

/// A grid, counted from the center of a chunk.
struct Chunks<'a> {
    grid: &'a Grid,
    origin: Chunk,
}

impl Stepping for Chunks<'_> {
    type Cell = CellId;
    type Stand = (Arc<Patch>, u32);

    fn stand(&self, cell: CellId) -> Result<Self::Stand> {
        self.grid.find_cell(cell)
    }

    fn shape<'a>(&'a self, (patch, cell): &'a Self::Stand) -> (&'a Mesh, u32, DVec3) {
        (patch.mesh(), *cell, self.grid.layout.offset(patch.chunk(), self.origin))
    }

    fn cross(&self, (patch, cell): &mut Self::Stand, side: usize) -> Result<Option<CellId>> {
        let Some(next) = patch.edge(patch.links_of(*cell)?[side]).cell.some() else {
            return Ok(None);
        };
        if next.chunk != patch.chunk() {
            *patch = self.grid.patch(next.chunk)?;
        }
        *cell = patch.cell(next)?;
        Ok(Some(next))
    }

    fn period(&self) -> DVec2 {
        self.grid.period()
    }

    fn side_to(&self, (patch, cell): &Self::Stand, to: CellId) -> Result<Option<usize>> {
        Ok(patch.across(*cell)?.position(|edge| edge.cell == to))
    }
}

/// A vertex this near a line, as a share of its length, counts as on both sides of it.
const GRAZE: f64 = 1e-6;

/// The ends of each edge of a cell.
fn edges(mesh: &Mesh, cell: u32) -> impl Iterator<Item = [DVec3; 2]> {
    let vertices = mesh.cells().of(cell);
    let ends = vertices.iter().zip(vertices[1..].iter().chain(vertices));
    ends.map(|(&a, &b)| [a, b].map(|vertex| mesh.positions()[vertex as usize].as_dvec3()))
}

impl<S: Stepping> Polygons<S> {
    /// Follows a line that is moved aside by `shift`. It returns whether the line arrives, and
    /// whether it grazed a vertex.
    fn walk(
        &self,
        [from, to]: [S::Cell; 2],
        shift: f64,
        clear: impl Fn(S::Cell) -> bool,
    ) -> Result<[bool; 2]> {
        let (mut start, period) = (self.point(from)?.xy(), self.0.period());
        let line = shortest(self.point(to)?.xy() - start, period);
        let scaled = line / line.length_squared();
        let (mut cell, mut stand) = (from, self.0.stand(from)?);
        let (mut winding, mut entered, mut grazed) = (None, 0.0, false);
        for _ in 0..limits::MAX_CELLS {
            let (mesh, index, offset) = self.0.shape(&stand);
            if period != DVec2::ZERO {
                // Past the join, the line comes from another copy of its start.
                let (center, come) = (mesh.center(index)?.as_dvec3() + offset, line * entered);
                start = nearest_copy(start, center.xy() - come, period);
            }
            let sides =
                || edges(mesh, index).map(|ends| ends.map(|end| end.xy() + (offset.xy() - start)));
            let winding = *winding
                .get_or_insert_with(|| sides().map(|[a, b]| a.perp_dot(b)).sum::<f64>().signum());
            let (mut exit, mut leaves) = (None, f64::INFINITY);
            for (side, [a, b]) in sides().enumerate() {
                let [side_a, side_b] = [a, b].map(|end| scaled.perp_dot(end) * winding - shift);
                grazed |= (side_a + shift).abs() <= GRAZE;
                if side_a < 0.0 && side_b >= 0.0 {
                    let along = scaled.dot(a.lerp(b, side_a / (side_a - side_b)));
                    if along > entered && along < leaves {
                        (exit, leaves) = (Some(side), along);
                    }
                }
            }
            let Some(side) = exit else { break };
            if leaves >= 1.0 {
                return Ok([cell == to, grazed]);
            }
            let Some(next) = self.0.cross(&mut stand, side)?.filter(|&next| clear(next)) else {
                break;
            };
            (cell, entered) = (next, leaves);
        }
        Ok([false, grazed])
    }
}

impl<S: Stepping> Sight<S::Cell> for Polygons<S> {
    fn point(&self, cell: S::Cell) -> Result<DVec3> {
        let stand = self.0.stand(cell)?;
        let (mesh, index, offset) = self.0.shape(&stand);
        Ok(mesh.center(index)?.as_dvec3() + offset)
    }

    fn gate(&self, from: S::Cell, to: S::Cell) -> Result<Option<DVec3>> {
        let stand = self.0.stand(from)?;
        let (mesh, index, offset) = self.0.shape(&stand);
        let ends = self.0.side_to(&stand, to)?.and_then(|side| edges(mesh, index).nth(side));
        Ok(ends.map(|[a, b]| a.midpoint(b) + offset))
    }

    fn sees(&self, from: S::Cell, to: S::Cell, clear: impl Fn(S::Cell) -> bool) -> Result<bool> {
        let [arrives, grazed] = self.walk([from, to], GRAZE, &clear)?;
        Ok(arrives && (!grazed || self.walk([from, to], -GRAZE, &clear)?[0]))
    }
}
