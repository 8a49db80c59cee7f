//! Where the rim of a wrapped world meets itself.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::Mesh;
use super::buffers::Join;
use crate::{Result, memory};

/// The shortest of the offsets that differ from this by whole periods. A period of 0 does not wrap.
#[inline]
pub(crate) fn shortest(offset: DVec2, period: DVec2) -> DVec2 {
    let along = |offset: f64, period: f64| match period == 0.0 || offset.abs() <= 0.5 * period {
        true => offset,
        false => offset - period * (offset / period).round(),
    };
    DVec2::new(along(offset.x, period.x), along(offset.y, period.y))
}

fn ring(next: &[u32], first: u32) -> impl Iterator<Item = u32> + Clone {
    std::iter::successors(Some(first), move |&at| {
        next.get(at as usize).copied().filter(|&after| after != first)
    })
}

impl Mesh {
    /// For a mesh of a world that wraps, the size of that world along X and Y. It is 0 along an axis
    /// that does not wrap. The mesh lies flat, and its [`adjacency`](Self::adjacency) crosses the rim.
    #[inline]
    pub fn period(&self) -> DVec2 {
        self.join.as_ref().map_or(DVec2::ZERO, |join| join.period)
    }

    /// Makes one edge of each pair of border edges, which are named by their corners.
    pub(crate) fn join_rim(&mut self, period: DVec2, corners: Vec<[u32; 2]>) -> Result<()> {
        let mut next = memory::collect(0..self.vertex_count() as u32)?;
        for &[one, other] in &corners {
            let ([from, to], [back, forth]) = (self.edge_at(one), self.edge_at(other));
            for (a, b) in [(from, forth), (to, back)] {
                if ring(&next, a).all(|copy| copy != b) {
                    next.swap(a as usize, b as usize);
                }
            }
        }
        if !corners.is_empty() {
            self.adjacency = OnceLock::new();
        }
        self.join = Some(Arc::new(Join { period, corners, next }));
        Ok(())
    }

    /// The ends of the edge that starts at a corner.
    pub(crate) fn edge_at(&self, corner: u32) -> [u32; 2] {
        let offsets = self.cells.offsets();
        let cell = offsets.partition_point(|&offset| offset <= corner) - 1;
        let after = if corner + 1 == offsets[cell + 1] { offsets[cell] } else { corner + 1 };
        [corner, after].map(|at| self.corners()[at as usize])
    }

    /// As [`across`](Self::across), and across the rim of a wrapped world too.
    pub(crate) fn across_join(&self) -> Result<Cow<'_, [u32]>> {
        let Some(join) = &self.join else { return self.across().map(Cow::Borrowed) };
        let mut across = memory::copy(self.across()?)?;
        for &[one, other] in &join.corners {
            (across[one as usize], across[other as usize]) = (other, one);
        }
        Ok(across.into())
    }

    /// A vertex, and then those that are the same across the rim.
    #[inline]
    pub(crate) fn copies(&self, vertex: u32) -> impl Iterator<Item = u32> + Clone {
        ring(self.join.as_ref().map_or(&[], |join| &join.next), vertex)
    }
}
