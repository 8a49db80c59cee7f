//! Cutting a cell into convex parts, where no point sees all of it.

use super::center::OffCenter;
use super::ears::Ears;
use super::{Csr, Mesh, NONE};
use crate::{Result, memory};

/// A mesh with the same vertices as another, in which each cell's center sees all of that cell.
pub(super) struct ConvexParts {
    /// It has no attributes.
    pub mesh: Mesh,
    /// The old corner of each corner.
    pub corners: Vec<u32>,
    /// The old cell of each cell.
    pub cells: Vec<u32>,
}

/// A side of a part, in a ring with its others.
#[derive(Clone, Copy)]
struct Side {
    /// The corner that it starts at, or [`NONE`] once it is used up.
    corner: u32,
    before: usize,
    after: usize,
}

impl Mesh {
    /// Puts convex parts in the place of each cell whose center does not see all of it, if any.
    pub(super) fn convex_parts(
        &self,
        off_centers: &[(u32, OffCenter)],
    ) -> Result<Option<ConvexParts>> {
        let mut hidden = off_centers.iter().filter(|(_, center)| !center.sees_all).peekable();
        if hidden.peek().is_none() {
            return Ok(None);
        }
        let mut rows = Csr::with_capacity(self.cell_count(), self.corners().len())?;
        let mut cells = Vec::new();
        for (range, cell) in self.cells.ranges().zip(0..) {
            if hidden.next_if(|(next, _)| *next == cell).is_some() {
                self.add_convex_parts(cell, &mut rows)?;
            } else {
                memory::reserve(&mut rows.items, range.len())?;
                rows.items.extend(range.map(|corner| corner as u32));
                rows.end_row()?;
            }
            Self::check_size(0, rows.len(), rows.items.len())?;
            memory::resize(&mut cells, rows.len(), cell)?;
        }
        let Csr { offsets, items: corners } = rows;
        let items = memory::collect(corners.iter().map(|&old| self.corners()[old as usize]))?;
        let mesh = Mesh::trusted(memory::copy(&self.positions)?, Csr { offsets, items });
        Ok(Some(ConvexParts { mesh, corners, cells }))
    }

    /// Adds a row of corners for each convex part of a cell. As Hertel and Mehlhorn do, it cuts
    /// triangles and then takes back each cut that no concave corner needs.
    pub(super) fn add_convex_parts(&self, cell: u32, rows: &mut Csr) -> Result<()> {
        let (mut ears, first) = (Ears::default(), self.cells.offsets[cell as usize]);
        ears.cut(self, cell)?;
        let mut sides: Vec<Side> = memory::with_capacity(3 * ears.triangles.len())?;
        // For each corner, the side across the cut that starts there.
        let mut cuts = memory::filled(ears.points.len(), None)?;
        for (index, &triangle) in ears.triangles.iter().enumerate() {
            let base = sides.len();
            sides.extend((0..3).map(|k| Side {
                corner: triangle[k],
                before: base + (k + 2) % 3,
                after: base + (k + 1) % 3,
            }));
            let made_before = if index + 1 == ears.triangles.len() { 3 } else { 2 };
            for k in 0..made_before {
                if let Some(twin) = cuts[triangle[k] as usize] {
                    join_if_convex(&ears, &mut sides, [base + k, twin]);
                }
            }
            cuts[triangle[0] as usize] = Some(base + 2);
        }
        for first_side in 0..sides.len() {
            let (start, mut side) = (rows.items.len(), first_side);
            while sides[side].corner != NONE {
                let corner = std::mem::replace(&mut sides[side].corner, NONE);
                memory::push(&mut rows.items, first + corner)?;
                side = sides[side].after;
            }
            // Where the cell meets a vertex twice, a triangle that has it twice joins nothing.
            let vertex = |corner: u32| self.corners()[corner as usize];
            let repeats = |a, b, c| [b, c].contains(&a) || b == c;
            match rows.items[start..] {
                [] => {}
                [a, b, c] if repeats(vertex(a), vertex(b), vertex(c)) => rows.items.truncate(start),
                _ => rows.end_row()?,
            }
        }
        Ok(())
    }
}

/// Removes the cut between two sides, if the corners at both its ends stay convex.
fn join_if_convex(ears: &Ears, sides: &mut [Side], [one, other]: [usize; 2]) {
    let joints = [(one, other), (other, one)].map(|(a, b)| (sides[a].before, sides[b].after));
    let convex = |(into, out): (usize, usize)| {
        ears.area([into, out, sides[out].after].map(|side| sides[side].corner)) > 0.0
    };
    if joints.into_iter().all(convex) {
        for (into, out) in joints {
            (sides[into].after, sides[out].before) = (out, into);
        }
        (sides[one].corner, sides[other].corner) = (NONE, NONE);
    }
}
