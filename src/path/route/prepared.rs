//! All of a finite map, cut and sewn ahead of its routes.

use super::alleys::{Alley, alleys};
use super::atlas::Atlas;
use super::cells::{Cells, Key};
use super::plots::Plots;
use crate::base::forest::{join, root};
use crate::path::journal::Revision;
use crate::{Result, memory};

#[derive(Debug)]
pub(in crate::path) struct Prepared {
    /// The state of the map that it is of.
    pub(super) revision: Revision,
    pub(super) plots: Option<Plots>,
    pub(super) atlas: Atlas,
    /// For each piece, the first piece of its connected part.
    parts: Vec<u32>,
    /// For each piece, unless the map has links.
    pub(super) alleys: Vec<Alley>,
}

impl Prepared {
    pub(super) fn new(
        revision: Revision,
        cells: &dyn Cells,
        keys: impl Iterator<Item = Key>,
    ) -> Result<Self> {
        let (mut atlas, plan) = (Atlas::default(), cells.plan());
        atlas.reset(cells, &plan)?;
        for key in keys {
            let cell = atlas.cut(cells, &plan, key)?;
            let first = atlas.graph.pieces[atlas.cells[cell as usize].floors.range()].first();
            if first.is_some_and(|piece| !piece.open && piece.cost.is_finite()) {
                atlas.open(cells, &plan, cell)?;
            }
        }
        let graph = &atlas.graph;
        let mut parts = memory::collect(0..graph.pieces.len() as u32)?;
        for (piece, number) in graph.pieces.iter().zip(0..) {
            let hops = graph.hops[piece.hops.range()].iter().map(|hop| hop.to.piece);
            for other in graph.doors_of(number).iter().map(|door| door.to).chain(hops) {
                let [one, other] = [number, other].map(|piece| root(&mut parts, piece));
                join(&mut parts, one, other);
            }
        }
        (0..parts.len()).for_each(|piece| parts[piece] = root(&mut parts, piece as u32));
        let alleys = if graph.hops.is_empty() { alleys(graph)? } else { Vec::new() };
        Ok(Self { revision, plots: None, atlas, parts, alleys })
    }

    /// Whether no way joins two pieces.
    pub(super) fn separates(&self, one: u32, other: u32) -> bool {
        self.parts[one as usize] != self.parts[other as usize]
    }
}
