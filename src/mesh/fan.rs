//! Walking round a vertex from cell to cell, whichever way each cell is wound.

use super::{Csr, Mesh, NONE};
use crate::Result;

/// A corner, and which of its two edges the walk leaves by.
#[derive(Clone, Copy)]
pub(super) struct Spoke {
    pub corner: u32,
    /// The edge that starts at the corner, rather than the one that ends there.
    pub outgoing: bool,
}

/// What lies past a spoke's edge.
pub(super) enum Past {
    /// The next cell round the vertex.
    Across(Spoke),
    /// The same cell, which repeats the vertex.
    Within(Spoke),
    Border,
}

pub(super) struct Fans<'a> {
    cells: &'a Csr,
    pub across: &'a [u32],
    pub corner_cells: Vec<u32>,
}

/// The ends of an edge that more than two cells share, so that no one cell is next.
pub(super) struct Branch(pub [u32; 2]);

impl Branch {
    pub fn error(self, step: &str) -> crate::Error {
        let [from, to] = self.0;
        invalid!(
            "more than two cells share the edge from vertex {from} to vertex {to}, so there is no \
             {step}; remove the extra cells first"
        )
    }
}

impl<'a> Fans<'a> {
    pub fn new(mesh: &'a Mesh) -> Result<Self> {
        Ok(Self { cells: &mesh.cells, across: mesh.across()?, corner_cells: mesh.corner_cells()? })
    }

    #[inline]
    pub fn vertex(&self, spoke: Spoke) -> u32 {
        self.cells.items[spoke.corner as usize]
    }

    /// The same cell's corner at the other end of the edge, facing onward.
    #[inline]
    pub fn far_end(&self, Spoke { corner, outgoing }: Spoke) -> Spoke {
        let cell = self.cells.range(self.corner_cells[corner as usize]);
        let (first, last) = (cell.start as u32, cell.end as u32 - 1);
        let corner = match outgoing {
            true if corner == last => first,
            true => corner + 1,
            false if corner == first => last,
            false => corner - 1,
        };
        Spoke { corner, outgoing }
    }

    /// The corner that the spoke's edge starts at.
    #[inline]
    pub fn edge(&self, spoke: Spoke) -> u32 {
        if spoke.outgoing { spoke.corner } else { self.far_end(spoke).corner }
    }

    #[inline(always)]
    pub fn turn(&self, spoke: Spoke) -> Result<Past, Branch> {
        let (far, edge) = (self.far_end(spoke), self.edge(spoke));
        let other = self.across[edge as usize];
        if other == NONE {
            let repeated = self.vertex(far) == self.vertex(spoke);
            return Ok(if repeated { Past::Within(far) } else { Past::Border });
        }
        if self.across[other as usize] != edge {
            return Err(Branch([self.vertex(spoke), self.vertex(far)]));
        }
        let start = Spoke { corner: other, outgoing: false };
        Ok(Past::Across(if self.vertex(start) == self.vertex(spoke) {
            start
        } else {
            self.far_end(Spoke { corner: other, outgoing: true })
        }))
    }
}
