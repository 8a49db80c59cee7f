//! Pairing triangles into quads.

mod matching;
pub(crate) mod turns;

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
    /// Two triangles pair only if they are wound alike and make a convex quad, and never across a
    /// crease, a hard edge, or a change of UV island, color, material or object. Some stay single,
    /// and other cells and all vertices stay as they are.
    pub fn pair(&self, seed: u64) -> Result<Mesh> {
        self.pair_traced(seed, Pairing::default()).map(|(mesh, _)| mesh)
    }

    /// As [`pair`](Self::pair) with a choice of pairing, and says where each cell went.
    pub fn pair_traced(&self, seed: u64, pairing: Pairing) -> Result<(Mesh, Remap)> {
        let (candidates, mut matching) = (Candidates::new(self)?, Matching::default());
        candidates.choose(pairing, None::<fn(_) -> _>, Random::new(seed), &mut matching)?;
        self.dissolve(|corner| candidates.is_gone(&matching, corner))
    }

    /// Removes the edges that start at the corners that are gone. A quad takes its first triangle's place.
    pub(crate) fn dissolve(&self, is_gone: impl Fn(usize) -> bool) -> Result<(Mesh, Remap)> {
        let (corners, across, owners) = (self.corners(), self.across()?, self.corner_cells()?);
        let mut cells = Csr::with_capacity(self.cell_count(), corners.len())?;
        let mut remap = memory::filled(self.cell_count(), NONE)?;
        // The old cell of each new one and the old corner of each new one, where they are needed.
        let (labeled, seamed) = (!self.parts.is_empty(), self.has_seams());
        let mut firsts = memory::with_capacity(usize::from(labeled) * self.cell_count())?;
        let mut sources = memory::with_capacity(usize::from(seamed) * corners.len())?;
        for (cell, range) in self.cells.ranges().enumerate() {
            if remap[cell] != NONE {
                continue;
            }
            remap[cell] = cells.len() as u32;
            firsts.extend(labeled.then_some(cell as u32));
            let mut keep = |corner: usize| {
                cells.items.push(corners[corner]);
                sources.extend(seamed.then_some(corner as u32));
            };
            for corner in range {
                keep(corner);
                if is_gone(corner) {
                    let partner = owners[across[corner] as usize];
                    let first = self.cells.range(partner).start;
                    keep(first + (across[corner] as usize - first + 2) % 3);
                    remap[partner as usize] = remap[cell];
                }
            }
            cells.end_row()?;
        }
        let mut mesh = Mesh::trusted(memory::copy(&self.positions)?, cells);
        mesh.attributes = self.attributes.try_clone()?;
        mesh.inherit_cells(self, |cell| firsts[cell])?;
        mesh.inherit_corners(self, |corner| std::iter::once(sources[corner]))?;
        Ok((
            mesh,
            Remap { vertices: memory::collect(0..self.vertex_count() as u32)?, cells: remap },
        ))
    }
}
