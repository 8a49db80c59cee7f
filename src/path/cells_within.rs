//! The cells within some steps of one, on any grid.

use foldhash::HashMap;

use crate::chunks::{Grid, Region};
use crate::limits::MAX_LISTED_CELLS;
use crate::{CellId, Chunk, Result, memory};

impl Grid {
    /// Replaces the content of `cells` with those that at most `steps` steps across edges lead to from
    /// `center`. Each comes once, with its number of steps, and the nearest come first.
    ///
    /// It is a [`spiral`](crate::coords::Coord::spiral) for grids that have no coordinates. It is
    /// refused if the chunks that so many steps might reach hold more than [`MAX_LISTED_CELLS`]. A
    /// failure leaves `cells` empty.
    ///
    /// ```
    /// let (grid, mut near) = (quadrille::grid::OrganicGrid::new(7), Vec::new());
    /// let center = grid.cell_at([2.5, 1.0])?;
    /// grid.cells_within(center, 1, &mut near)?;
    /// assert_eq!((near.len(), near[0], near[4].1), (5, (center, 0), 1));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn cells_within(
        &self,
        center: CellId,
        steps: u32,
        cells: &mut Vec<(CellId, u32)>,
    ) -> Result<()> {
        cells.clear();
        self.flood(center, steps, cells).inspect_err(|_| cells.clear())
    }

    /// Whether the chunks that so many steps might reach hold few enough cells to list.
    pub(super) fn may_list(&self, center: Chunk, steps: f64) -> bool {
        let radius = (steps * self.source.edge() / self.layout.width()) as u32;
        let chunks = self.layout.count(Region::Around { center, radius });
        chunks == 1 || chunks.saturating_mul(self.source.least_cells()) <= MAX_LISTED_CELLS as u128
    }

    fn flood(&self, center: CellId, steps: u32, cells: &mut Vec<(CellId, u32)>) -> Result<()> {
        let (mut patch, index) = self.find_cell(center)?;
        ensure_limit!(
            self.may_list(patch.chunk(), steps.into()),
            "{steps} steps may reach more cells than the limit of {MAX_LISTED_CELLS}; ask for fewer"
        );
        memory::push(cells, (patch.cell_id(index), 0))?;
        let (mut seen, mut ring) = (HashMap::from_iter([(cells[0].0, ())]), 0..1);
        for taken in 1..=steps {
            for at in ring.clone() {
                let cell = cells[at].0;
                if cell.chunk != patch.chunk() {
                    patch = self.patch(cell.chunk)?;
                }
                let across = patch.across(patch.cell(cell)?)?;
                memory::reserve_table(&mut seen, across.len())?;
                for other in across.filter_map(|edge| edge.cell.some()) {
                    if seen.insert(other, ()).is_none() {
                        memory::push(cells, (other, taken))?;
                    }
                }
            }
            ring = ring.end..cells.len();
            if ring.is_empty() {
                break;
            }
        }
        Ok(())
    }
}
