//! Whether a straight line between two cells is clear.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::lattice::Lattice;
use super::stepping::Stepping;
use crate::mesh::shortest;
use crate::{Result, limits};

/// What smoothing needs to know about the shapes of cells.
pub(super) trait Sight<Cell> {
    fn point(&self, cell: Cell) -> Result<DVec3>;

    /// The size of a world that wraps.
    fn period(&self) -> DVec2 {
        DVec2::ZERO
    }

    /// The middle of the edge or corner that two cells share, if they are neighbors.
    fn gate(&self, from: Cell, to: Cell) -> Result<Option<DVec3>>;

    /// Whether every cell on the line between two centers, or touching it, is `clear`.
    fn sees(&self, from: Cell, to: Cell, clear: impl Fn(Cell) -> bool) -> Result<bool>;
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
pub(super) struct Polygons<S>(pub S);

/// What to add to `to` for its copy nearest `from`.
pub(super) fn laps(from: DVec2, to: DVec2, period: DVec2) -> DVec2 {
    shortest(to - from, period) - (to - from)
}

/// A vertex this near a line, as a share of its length, counts as on both sides of it.
const GRAZE: f64 = 1e-6;

impl<S: Stepping> Polygons<S> {
    /// Follows a line that is moved aside by `shift`. It returns whether the line arrives, and
    /// whether it grazed a vertex.
    fn walk(
        &self,
        [from, to]: [S::Cell; 2],
        shift: f64,
        clear: impl Fn(S::Cell) -> bool,
    ) -> Result<[bool; 2]> {
        let ends = [self.point(from)?, self.point(to)?];
        let Some(view) = self.0.view(ends) else { return Ok([false; 2]) };
        let (mut start, period) = (view(ends[0]), self.0.period());
        let line = shortest(view(ends[1]) - start, period);
        let scaled = line / line.length_squared();
        let (mut cell, mut stand) = (from, self.0.stand(from)?);
        let (mut winding, mut entered, mut grazed) = (None, 0.0, false);
        for _ in 0..limits::MAX_CELLS {
            if period != DVec2::ZERO {
                // Past the join, the line comes from another copy of its start.
                let expected = self.0.center(&stand)?.xy() - line * entered;
                start += laps(expected, start, period);
            }
            let sides = || self.0.edges(&stand).map(|ends| ends.map(|end| view(end) - start));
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
        self.0.center(&self.0.stand(cell)?)
    }

    fn period(&self) -> DVec2 {
        self.0.period()
    }

    fn gate(&self, from: S::Cell, to: S::Cell) -> Result<Option<DVec3>> {
        self.0.gate(&self.0.stand(from)?, to)
    }

    fn sees(&self, from: S::Cell, to: S::Cell, clear: impl Fn(S::Cell) -> bool) -> Result<bool> {
        let [arrives, grazed] = self.walk([from, to], GRAZE, &clear)?;
        Ok(arrives && (!grazed || self.walk([from, to], -GRAZE, &clear)?[0]))
    }
}
