//! Regular grids whose opposite borders are joined.

use glam::{DVec2, I64Vec2, IVec2, ivec2};

use super::queries::RegularGrid;
use crate::chunks::Wrap;
use crate::coords::checked;
use crate::{Mesh, Result, memory};

/// With fewer columns or rows, a cell would meet itself, or one neighbor across two edges.
const LEAST: u32 = 3;

impl RegularGrid {
    /// The same rectangle, where leaving one side enters the other. Neighbors, distances, ranges,
    /// picking and paths then cross the join.
    ///
    /// A joined axis needs at least 3 cells. Staggered ones must come in pairs: the rows of pointy
    /// hexes, the columns of flat ones, and both for triangles.
    ///
    /// ```
    /// use quadrille::{glam::ivec2, grid::{HexGrid, HexTop, Wrap}};
    ///
    /// let world = HexGrid::rectangle(80, 50, 1.0, HexTop::Pointy)?.wrapped(Wrap::X)?;
    /// assert_eq!(world.distance(ivec2(1, 10), ivec2(78, 10)), 3);
    /// assert_eq!(world.nearest_copy(ivec2(78, 10), ivec2(1, 10)), ivec2(-2, 10));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn wrapped(mut self, wrap: Wrap) -> Result<Self> {
        let size = self.size().ok_or_else(|| invalid!("a hexagon cannot wrap; use a rectangle"))?;
        self.repeat = I64Vec2::ZERO;
        for axis in (0..2).filter(|&axis| wrap.axes()[axis]) {
            let (count, name) = (size[axis], ["columns", "rows"][axis]);
            let paired = self.tiling.alternates()[axis];
            ensure!(
                count >= LEAST && !(paired && count % 2 == 1),
                "{count} {name} cannot join; give {}",
                match paired {
                    true => "an even number of at least 4, since every second one is staggered",
                    false => "at least 3",
                }
            );
            self.repeat[axis] = count.into();
        }
        Ok(self)
    }

    /// The same grid with no joins.
    pub(crate) fn unwrapped(mut self) -> Self {
        self.repeat = I64Vec2::ZERO;
        self
    }

    /// Makes the cells along each join of the grid's mesh neighbors.
    pub(super) fn join(&self, mesh: &mut Mesh) -> Result<()> {
        let (Some(_), Some([columns, rows])) = (self.wrap(), self.size()) else { return Ok(()) };
        let (flat, sides, mut pairs) = (self.unwrapped(), self.corners_per_cell(), Vec::new());
        let (right, bottom) = (columns as i32 - 1, rows as i32 - 1);
        for (y, row) in self.rows() {
            let stride = if y == 0 || y == bottom { 1 } else { right.max(1) };
            for cell in row.step_by(stride as usize).map(|x| ivec2(x, y)) {
                for (side, other) in flat.across(cell).enumerate() {
                    let back = flat.across(other).position(|back| back == cell);
                    let indices = (self.index(cell), flat.index(other), self.index(other));
                    if let ((Some(own), None, Some(other)), Some(back)) = (indices, back)
                        && own < other
                    {
                        let corner = |cell: u32, side: usize| cell * sides as u32 + side as u32;
                        memory::push(&mut pairs, [corner(own, side), corner(other, back)])?;
                    }
                }
            }
        }
        mesh.join_rim(self.period(), pairs)
    }

    /// The ways that the grid wraps, if it does.
    pub fn wrap(&self) -> Option<Wrap> {
        let axes = self.repeat.to_array().map(|period| period > 0);
        [Wrap::X, Wrap::Y, Wrap::Both].into_iter().find(|wrap| wrap.axes() == axes)
    }

    /// How far apart the copies of the world lie along X and Y; 0 along an axis that does not wrap.
    pub fn period(&self) -> DVec2 {
        (self.lattice_period() * self.unit).abs()
    }

    /// The coordinates within the grid of a cell that may lie beyond a join.
    #[inline]
    pub fn home(&self, cell: IVec2) -> IVec2 {
        checked([cell], |[cell]| self.wrap_round(cell))
    }

    /// The coordinates of the copy of `cell` that is nearest `other`. They may lie beyond a join, and
    /// their [`center`](Self::center) is where to draw the cell for a camera at `other`.
    #[inline]
    pub fn nearest_copy(&self, cell: IVec2, other: IVec2) -> IVec2 {
        checked([cell, other], |[cell, other]| self.copy_near(cell, other))
    }
}
