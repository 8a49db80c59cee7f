//! Pairing triangles into quads.

mod matching;

pub(crate) use matching::{Candidates, Matching};

use super::{Csr, Mesh, NONE, Remap};
use crate::{Random, Result, memory};

/// How triangles choose their partners.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Pairing {
    /// As `Random`, then evened out so that most vertices end up with four quads round them.
    #[default]
    Balanced,
    /// The classic: edges are shuffled, and each is dissolved if both its triangles are still free.
    Random,
}

impl Mesh {
    /// Joins neighboring triangles into quads, by the balanced pairing.
    ///
    /// Two triangles pair only if they are wound alike and make a convex quad. Some stay single,
    /// and other cells and all vertices stay as they are.
    pub fn pair(&self, seed: u64) -> Result<Mesh> {
        self.pair_traced(seed, Pairing::default()).map(|(mesh, _)| mesh)
    }

    /// As [`pair`](Self::pair) with a choice of pairing, and says where each cell went.
    pub fn pair_traced(&self, seed: u64, pairing: Pairing) -> Result<(Mesh, Remap)> {
        let (candidates, mut matching) = (Candidates::new(self)?, Matching::default());
        candidates.choose(pairing, &mut Random::new(seed), &mut matching)?;
        self.dissolve(&candidates, &matching)
    }

    /// Removes the matched edges. A quad takes its first triangle's place.
    pub(crate) fn dissolve(
        &self,
        candidates: &Candidates,
        matching: &Matching,
    ) -> Result<(Mesh, Remap)> {
        let (corners, across, owners) = (self.corners(), self.across()?, self.corner_cells()?);
        let mut cells = Csr::with_capacity(self.cell_count(), corners.len())?;
        let mut remap = memory::filled(self.cell_count(), NONE)?;
        for (cell, range) in self.cells.ranges().enumerate() {
            if remap[cell] != NONE {
                continue;
            }
            remap[cell] = cells.len() as u32;
            for corner in range {
                cells.items.push(corners[corner]);
                if matching.dissolved[candidates.edge_of[corner] as usize] != 0 {
                    let partner = owners[across[corner] as usize];
                    let first = self.cells.range(partner).start;
                    cells.items.push(corners[first + (across[corner] as usize - first + 2) % 3]);
                    remap[partner as usize] = remap[cell];
                }
            }
            cells.end_row()?;
        }
        let mut mesh = Mesh::trusted(memory::copy(&self.positions)?, cells);
        mesh.attributes = self.attributes.try_clone()?;
        Ok((
            mesh,
            Remap { vertices: memory::collect(0..self.vertex_count() as u32)?, cells: remap },
        ))
    }
}
