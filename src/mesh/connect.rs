//! Which cells share an edge.

use super::{Csr, Mesh, NONE, cached};
use crate::{Result, limits, memory};

impl Mesh {
    /// For each corner, the matching corner across the edge that starts there, or [`NONE`] on the
    /// border.
    ///
    /// Where more than two cells share an edge, its corners form a ring in falling order.
    pub fn across(&self) -> Result<&[u32]> {
        cached(&self.across, || match_edges(&self.cells, self.vertex_count())).map(Vec::as_slice)
    }

    /// The cells that share an edge with each cell, once each, in the order of its edges.
    ///
    /// It is refused if an edge has more than [`MAX_CELLS_ON_EDGE`](limits::MAX_CELLS_ON_EDGE) cells.
    pub fn adjacency(&self) -> Result<&Csr> {
        cached(&self.adjacency, || link_cells(&self.cells, &self.across_join()?))
    }

    /// The cell of each corner.
    pub fn corner_cells(&self) -> Result<Vec<u32>> {
        corner_cells(&self.cells)
    }

    /// The cells that use each vertex, in rising order.
    pub fn vertex_cells(&self) -> Result<Csr> {
        let uses = self
            .cells
            .iter()
            .zip(0..)
            .flat_map(|(vertices, cell)| vertices.iter().map(move |&at| (at, cell)));
        Csr::grouped(self.vertex_count(), uses)
    }
}

/// Calls `visit(corner, from, to)` for the edge that starts at each corner, in order.
#[inline]
pub(crate) fn for_each_edge(cells: &Csr, mut visit: impl FnMut(usize, u32, u32)) {
    for range in cells.ranges() {
        let vertices = &cells.items[range.clone()];
        for (corner, edge) in range.clone().zip(vertices.windows(2)) {
            visit(corner, edge[0], edge[1]);
        }
        visit(range.end - 1, vertices[vertices.len() - 1], vertices[0]);
    }
}

fn corner_cells(cells: &Csr) -> Result<Vec<u32>> {
    let mut owners = memory::zeroed(cells.items.len())?;
    cells.ranges().zip(0..).for_each(|(range, cell)| owners[range].fill(cell));
    Ok(owners)
}

/// Chains the edges by their lesser vertex, then matches each chain by the greater one. Nothing is
/// searched, so the time is linear however many edges meet at a vertex.
pub(crate) fn match_edges(cells: &Csr, vertex_count: usize) -> Result<Vec<u32>> {
    // Each corner's slot holds the next corner of its chain, until its match replaces that.
    let mut across: Vec<u32> = memory::zeroed(cells.items.len())?;
    let mut greater: Vec<u32> = memory::zeroed(cells.items.len())?;
    let mut chains = memory::filled(vertex_count, NONE)?;
    for_each_edge(cells, |corner, from, to| {
        greater[corner] = from.max(to);
        let chain = &mut chains[from.min(to) as usize];
        across[corner] = if from == to { NONE } else { std::mem::replace(chain, corner as u32) };
    });
    // For each greater vertex: the lesser vertex that last met it, and the corner that did.
    let mut met = memory::filled(vertex_count, (NONE, NONE))?;
    for (mut corner, lesser) in chains.into_iter().zip(0..) {
        while corner != NONE {
            let (by, other) =
                std::mem::replace(&mut met[greater[corner as usize] as usize], (lesser, corner));
            let mut partner = NONE;
            if by == lesser {
                let after = std::mem::replace(&mut across[other as usize], corner);
                partner = if after == NONE { other } else { after };
            }
            corner = std::mem::replace(&mut across[corner as usize], partner);
        }
    }
    Ok(across)
}

pub(super) fn link_cells(cells: &Csr, across: &[u32]) -> Result<Csr> {
    let owners = corner_cells(cells)?;
    let mut links = Csr::with_capacity(cells.len(), across.len())?;
    let mut last_linked_to = memory::filled(cells.len(), NONE)?;
    for (range, cell) in cells.ranges().zip(0..) {
        last_linked_to[cell as usize] = cell;
        for corner in range {
            let (mut other, mut on_edge) = (across[corner], 1);
            while other != NONE && other as usize != corner {
                on_edge += 1;
                ensure_limit!(
                    on_edge <= limits::MAX_CELLS_ON_EDGE,
                    "more than {} cells share the edge of cell {cell} that starts at vertex {}; \
                     remove the duplicate cells before asking for adjacency",
                    limits::MAX_CELLS_ON_EDGE,
                    cells.items[corner]
                );
                let neighbor = owners[other as usize];
                if std::mem::replace(&mut last_linked_to[neighbor as usize], cell) != cell {
                    memory::push(&mut links.items, neighbor)?;
                }
                other = across[other as usize];
            }
        }
        ensure_limit!(
            links.items.len() <= limits::MAX_CORNERS,
            "the mesh has more than {} links; remove its duplicate cells",
            limits::MAX_CORNERS
        );
        links.end_row()?;
    }
    Ok(links)
}
