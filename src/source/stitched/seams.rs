//! What a chunk shares with the chunks round it.
//!
//! A neighbor is named by its slot: its place in the layout's list of the chunks round this one.
//! So nothing here depends on where the chunk lies, and chunks that are alike share their seams.

use std::sync::Arc;

use glam::Vec3;

use super::draft::{Draft, Open};
use crate::chunks::{Link, Stored};
use crate::{Csr, NONE, Result, memory};

/// A vertex as a neighbor has it.
#[derive(Clone, Copy)]
pub struct Twin {
    pub slot: usize,
    pub vertex: u32,
    /// Counted from the neighbor's center.
    pub position: Vec3,
}

pub struct Seams {
    pub draft: Arc<Draft>,
    /// One for each corner. The slot after the neighbors' is the chunk's own.
    pub links: Vec<Link>,
    pub vertex_cells: Csr,
    /// For each vertex, its places in `twins`, in the order of their slots.
    twins_of: Csr,
    twins: Vec<Twin>,
    neighbors: usize,
}

impl Seams {
    /// Sews a draft to its neighbors, each given with the way to its center. `unshared` makes the
    /// error for an open edge that none of them has.
    pub fn new(
        draft: Arc<Draft>,
        neighbors: &[(&Draft, Vec3)],
        tolerance: f32,
        unshared: impl Fn([Vec3; 2]) -> crate::Error,
    ) -> Result<Self> {
        // Only at a chunk's corners has a vertex more twins than one.
        let (mesh, usual) = (&draft.mesh, draft.rim.len() + neighbors.len());
        let (mut twins, mut owners) =
            (memory::with_capacity(usual)?, memory::with_capacity(usual)?);
        let mut links = Link::within(mesh, neighbors.len())?;
        let corner = |edge: &Open| (mesh.cells.offsets[edge.cell as usize] + edge.side) as usize;
        let mut there = memory::filled(mesh.vertex_count(), NONE)?;
        for (slot, &(other, offset)) in neighbors.iter().enumerate() {
            for &(_, own) in &draft.rim {
                let found = other.vertex_at(mesh.positions[own as usize] - offset, tolerance);
                there[own as usize] = found.unwrap_or(NONE);
                if let Some(vertex) = found {
                    let position = other.mesh.positions[vertex as usize];
                    memory::push(&mut twins, Twin { slot, vertex, position })?;
                    memory::push(&mut owners, own)?;
                }
            }
            for edge in &draft.open {
                let back = [1, 0].map(|end| there[edge.ends[end] as usize]);
                if !back.contains(&NONE)
                    && let Some(Open { cell, side, .. }) = other.open_edge(back)
                {
                    links[corner(edge)] = Link::new(slot, cell, side);
                }
            }
        }
        // A hole makes the rim beside it look wrong too, so the innermost edge is the one to name.
        let left = draft.open.iter().filter(|edge| links[corner(edge)] == Link::OPEN);
        let ends = left.map(|edge| edge.ends.map(|vertex| mesh.positions[vertex as usize]));
        if let Some(ends) = ends.min_by_key(|&[from, to]| (from + to).length_squared().to_bits()) {
            return Err(unshared(ends));
        }
        let twins_of = Csr::grouped(mesh.vertex_count(), owners.iter().copied().zip(0..))?;
        let (vertex_cells, neighbors) = (mesh.vertex_cells()?, neighbors.len());
        Ok(Self { draft, links, vertex_cells, twins_of, twins, neighbors })
    }

    /// A vertex as each of the neighbors that share it has it.
    #[inline]
    pub fn twins(&self, vertex: u32) -> impl Iterator<Item = Twin> {
        self.twins_of.of(vertex).iter().map(|&twin| self.twins[twin as usize])
    }

    /// A vertex as the chunk that owns it has it: the earliest of those that share it.
    #[inline]
    pub fn owner(&self, vertex: u32) -> Twin {
        self.twins(vertex).next().filter(|twin| twin.slot < self.neighbors / 2).unwrap_or(Twin {
            slot: self.neighbors,
            vertex,
            position: self.draft.mesh.positions[vertex as usize],
        })
    }
}

impl Stored for Seams {
    const KIND: u8 = 2;

    /// The draft is counted again, since this keeps it alive.
    fn bytes(&self) -> usize {
        let twins = (size_of::<Twin>() + 4) * self.twins.capacity();
        self.draft.bytes() + 12 * self.links.len() + 8 * self.twins_of.len() + twins
    }
}
