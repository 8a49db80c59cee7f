//! From a path's cells to a short polyline that stays inside open cells.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::graph::Shape;
use super::lattice::Lattice;
use super::{InfiniteMap, PathMap};
use crate::query::{Land, Name, Piece};
use crate::{Chunk, Id, Mesh, NONE, Result, check, limits, memory};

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
                let polygons = Polygons { land: Land::Finite(mesh), origin: Chunk::ORIGIN };
                pull(&polygons, cost, cells, points, DVec3::as_vec3)
            }
            (Shape::Mesh(_), None) => {
                Err(invalid!("this map was made from a mesh; pass that mesh to smooth its paths"))
            }
        }
    }
}

impl InfiniteMap {
    /// As [`PathMap::smooth`]. The points are counted from the center of the chunk `origin`.
    pub fn smooth(&self, cells: &[Id], origin: Chunk, points: &mut Vec<DVec2>) -> Result<()> {
        let polygons = Polygons { land: Land::Infinite(self.grid()), origin };
        cells.iter().try_for_each(|&cell| self.grid().patch_of_cell(cell).map(drop))?;
        pull(&polygons, |cell| self.toll(cell), cells, points, |point| point.xy())
    }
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
fn pull<Cell: Name, Point>(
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

/// The cells of a mesh or of the infinite grid. A line is followed across their shared edges, so
/// it cannot slip from a bridge to the road below.
struct Polygons<'a> {
    land: Land<'a>,
    origin: Chunk,
}

/// A vertex this near a line, as a share of its length, counts as on both sides of it.
const GRAZE: f64 = 1e-6;

/// The ends of each edge of a cell.
fn edges(mesh: &Mesh, cell: u32) -> impl Iterator<Item = [DVec3; 2]> {
    let vertices = mesh.cells().of(cell);
    let ends = vertices.iter().zip(vertices[1..].iter().chain(vertices));
    ends.map(|(&a, &b)| [a, b].map(|vertex| mesh.positions()[vertex as usize].as_dvec3()))
}

/// The cell across an edge.
fn across(piece: &Piece, cell: u32, edge: usize) -> Result<Option<Id>> {
    Ok(match piece {
        Piece::Patch(patch) => Some(patch.neighbors(cell)[edge]),
        Piece::Whole(mesh) => {
            let corner = mesh.across()?[mesh.cells().range(cell).start + edge];
            let holds = |other: &&u32| mesh.cells().range(**other).contains(&(corner as usize));
            let neighbors = if corner == NONE { &[] } else { mesh.adjacency()?.of(cell) };
            neighbors.iter().find(holds).map(|&other| other.id())
        }
    })
}

impl Polygons<'_> {
    fn offset(&self, chunk: Chunk) -> DVec3 {
        self.land.offset(chunk, self.origin).extend(0.0)
    }

    /// Follows a line that is moved aside by `shift`. It returns whether the line arrives, and
    /// whether it grazed a vertex.
    fn walk(&self, from: Id, to: Id, shift: f64, clear: impl Fn(Id) -> bool) -> Result<[bool; 2]> {
        let local = Self { origin: from.chunk, ..*self };
        let start = local.point(from)?.xy();
        let line = local.point(to)?.xy() - start;
        let scaled = line / line.length_squared();
        let (mut cell, mut piece) = (from, self.land.piece(from.chunk)?);
        let (mut offset, mut entered, mut grazed) = (-start, 0.0, false);
        let corners = edges(piece.mesh(), cell.index).map(|ends| ends.map(|end| end.xy() - start));
        let winding = corners.map(|[a, b]| a.perp_dot(b)).sum::<f64>().signum();
        for _ in 0..limits::MAX_CELLS {
            let (mut exit, mut leaves) = (None, f64::INFINITY);
            for (edge, ends) in edges(piece.mesh(), cell.index).enumerate() {
                let [a, b] = ends.map(|end| end.xy() + offset);
                let [side_a, side_b] = [a, b].map(|end| scaled.perp_dot(end) * winding - shift);
                grazed |= (side_a + shift).abs() <= GRAZE;
                if side_a < 0.0 && side_b >= 0.0 {
                    let along = scaled.dot(a.lerp(b, side_a / (side_a - side_b)));
                    if along > entered && along < leaves {
                        (exit, leaves) = (Some(edge), along);
                    }
                }
            }
            let Some(edge) = exit else { break };
            if leaves >= 1.0 {
                return Ok([cell == to, grazed]);
            }
            let Some(next) = across(&piece, cell.index, edge)?.filter(|&next| clear(next)) else {
                break;
            };
            if next.chunk != cell.chunk {
                (piece, offset) =
                    (self.land.piece(next.chunk)?, local.offset(next.chunk).xy() - start);
                if next.index as usize >= piece.mesh().cell_count() {
                    break;
                }
            }
            (cell, entered) = (next, leaves);
        }
        Ok([false, grazed])
    }
}

impl<Cell: Name> Sight<Cell> for Polygons<'_> {
    fn point(&self, cell: Cell) -> Result<DVec3> {
        let Id { chunk, index } = cell.id();
        Ok(self.land.piece(chunk)?.mesh().center(index)?.as_dvec3() + self.offset(chunk))
    }

    fn gate(&self, from: Cell, to: Cell) -> Result<Option<DVec3>> {
        let (Id { chunk, index }, to) = (from.id(), to.id());
        let piece = self.land.piece(chunk)?;
        let edge = match &piece {
            Piece::Patch(patch) => patch.neighbors(index).iter().position(|&other| other == to),
            // More than two cells may share an edge, so `across` would not do.
            Piece::Whole(mesh) => {
                let (own, other) = (mesh.cells().of(index), mesh.cells().of(to.index));
                let shared = |edge: usize| other.contains(&own[edge % own.len()]);
                let linked = mesh.adjacency()?.of(index).contains(&to.index);
                (0..own.len()).find(|&edge| linked && shared(edge) && shared(edge + 1))
            }
        };
        let ends = edge.and_then(|edge| edges(piece.mesh(), index).nth(edge));
        Ok(ends.map(|[a, b]| a.midpoint(b) + self.offset(chunk)))
    }

    fn sees(&self, from: Cell, to: Cell, clear: impl Fn(Cell) -> bool) -> Result<bool> {
        let walk = |shift| self.walk(from.id(), to.id(), shift, |cell| clear(Cell::from_id(cell)));
        let [arrives, grazed] = walk(GRAZE)?;
        Ok(arrives && (!grazed || walk(-GRAZE)?[0]))
    }
}
