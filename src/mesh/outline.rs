//! The outline of a set of cells.

use super::border::is_collapsed;
use super::fan::{Branch, Fans, Past, Spoke};
use super::{Csr, Mesh, NONE};
use crate::{Result, memory};

impl Mesh {
    /// The outline of the chosen cells: a row of vertices for each loop, without repeating the first.
    ///
    /// The cells lie to the left, so outer loops run counter-clockwise and holes clockwise. Where
    /// two cells touch only at a vertex, a loop stays with the cell that it came along. A cell that
    /// doubles another, or has only two vertices, is left out. More than two of the rest on one edge
    /// are refused.
    ///
    /// ```
    /// let mesh = quadrille::grid::SquareGrid::rectangle(3, 3, 1.0)?.mesh()?;
    /// let ring = mesh.outline(&[0, 1, 2, 3, 5, 6, 7, 8])?;
    /// assert!(ring.iter().map(<[u32]>::len).eq([12, 4]));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn outline(&self, cells: &[u32]) -> Result<Csr> {
        let (part, sources) = self.bare_submesh(cells)?;
        part.border_loops(&|vertex| sources.vertices[vertex as usize])
    }

    /// The [`outline`](Self::outline) of all cells.
    pub fn border(&self) -> Result<Csr> {
        self.border_loops(&|vertex| vertex)
    }

    fn border_loops(&self, name: &dyn Fn(u32) -> u32) -> Result<Csr> {
        if self.is_one_layer()? {
            return self.trace_loops(name);
        }
        let (originals, mut kept) =
            (self.doubled_corners()?, memory::with_capacity(self.cell_count())?);
        kept.extend((0..self.cell_count() as u32).filter(|&cell| {
            let first = self.cells.offsets[cell as usize];
            originals[first as usize] == first && !is_collapsed(self.cells.of(cell))
        }));
        let (part, sources) = self.bare_submesh(&kept)?;
        part.trace_loops(&|vertex| name(sources.vertices[vertex as usize]))
    }

    fn trace_loops(&self, name: &dyn Fn(u32) -> u32) -> Result<Csr> {
        let fans = Fans::new(self)?;
        let turn =
            |spoke| fans.turn(spoke).map_err(|ends| Branch(ends.0.map(name)).error("outline"));
        let mut seen: Vec<bool> = memory::zeroed(self.corners().len())?;
        let mut loops = Csr::default();
        for (&other, corner) in fans.across.iter().zip(0..) {
            let mut spoke = Spoke { corner, outgoing: true };
            let inner = other != NONE && fans.across[other as usize] == corner;
            if inner || seen[corner as usize] || !matches!(turn(spoke)?, Past::Border) {
                continue;
            }
            while !std::mem::replace(&mut seen[fans.edge(spoke) as usize], true) {
                memory::push(&mut loops.items, name(fans.vertex(spoke)))?;
                spoke = fans.far_end(spoke);
                while let Past::Across(next) | Past::Within(next) = turn(spoke)? {
                    spoke = next;
                }
            }
            loops.end_row()?;
        }
        Ok(loops)
    }
}
