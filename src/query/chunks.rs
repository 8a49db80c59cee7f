//! Finding a point among the chunks of the infinite grid.

use std::sync::Arc;

use glam::DVec2;

use super::point::JOB;
use super::{Land, Target, check_point};
use crate::grid::{OrganicGrid, Patch, neighbor};
use crate::mesh::spatial::CellIndex;
use crate::mesh::spatial::polygon::Polygon;
use crate::{Chunk, Id, NONE, Result, threads};

/// The most chunks that one job of a batch keeps at hand.
const HELD: usize = 128;

/// Recent chunks, which spare a batch the cache's lock. Their number is a power of two.
struct Held<'a> {
    grid: &'a OrganicGrid,
    patches: &'a mut [Option<Arc<Patch>>],
}

impl OrganicGrid {
    #[inline]
    pub(super) fn find(&self, target: Target, point: DVec2) -> Result<Id> {
        let (home, local) = self.chunk_at(check_point("the point", point)?)?;
        Held { grid: self, patches: &mut [None] }.find(target, home, local)
    }

    pub(crate) fn pick(
        &self,
        target: Target,
        point: impl Fn(usize) -> DVec2 + Sync,
        found: &mut [Id],
    ) -> Result<()> {
        if let [found] = found {
            return self.find(target, point(0)).map(|id| *found = id);
        }
        // Most points are plainly within the grid, which spares them a second look.
        let plain = DVec2::splat(self.chunk_radius() * 1e9);
        for point in (0..found.len()).map(&point).filter(|at| !at.abs().cmple(plain).all()) {
            self.chunk_at(check_point("a point", point)?)?;
        }
        // What is held escapes the cache's budget, so of large chunks fewer are.
        let room =
            (HELD * 16 / self.options().side.pow(2) as usize).clamp(8, HELD).next_power_of_two();
        threads::for_each(found.chunks_mut(JOB).enumerate(), |(job, found)| {
            let mut held = Held { grid: self, patches: &mut [const { None }; HELD][..room] };
            let size = CellIndex::GROUP.min(room / 4);
            let mut groups = found.chunks_mut(size).zip((job * JOB..).step_by(size));
            groups
                .try_for_each(|(found, first)| held.find_all(target, |at| point(first + at), found))
        })
    }
}

impl Held<'_> {
    /// Neighboring chunks get different slots.
    #[inline]
    fn slot(&self, chunk: Chunk) -> usize {
        chunk.q.wrapping_add(chunk.r.wrapping_mul(11)) as usize & (self.patches.len() - 1)
    }

    #[inline(always)]
    fn patch(&mut self, chunk: Chunk) -> Result<&Patch> {
        let slot = &mut self.patches[self.slot(chunk)];
        slot.take_if(|patch| patch.chunk() != chunk);
        Ok(match slot {
            Some(patch) => patch,
            None => slot.insert(self.grid.patch(chunk)?),
        })
    }

    /// Finds up to [`CellIndex::GROUP`] points.
    fn find_all(
        &mut self,
        target: Target,
        point: impl Fn(usize) -> DVec2,
        found: &mut [Id],
    ) -> Result<()> {
        let homes = &mut [(Chunk::ORIGIN, DVec2::ZERO); CellIndex::GROUP][..found.len()];
        for (at, home) in homes.iter_mut().enumerate() {
            *home = self.grid.chunk_at(point(at))?;
        }
        homes.iter().try_for_each(|&(home, _)| self.patch(home).map(drop))?;
        CellIndex::prefetch(homes.iter().filter_map(|&(home, local)| {
            Some((self.patches[self.slot(home)].as_ref()?.mesh().cell_index().ok()?, local))
        }));
        for (found, &(home, local)) in found.iter_mut().zip(&*homes) {
            *found = self.find(target, home, local)?;
        }
        Ok(())
    }

    /// Finds a point that is counted from the center of the hexagon that holds it.
    #[inline(always)]
    fn find(&mut self, target: Target, home: Chunk, local: DVec2) -> Result<Id> {
        match self.look_in(target, home, local)? {
            Some(found) => Ok(found),
            None => self.look_around(target, home, local),
        }
    }

    #[inline(always)]
    fn look_in(&mut self, target: Target, chunk: Chunk, point: DVec2) -> Result<Option<Id>> {
        let patch = self.patch(chunk)?;
        let index = patch.mesh().cell_index()?;
        let cell = index.locate(patch.mesh(), point);
        Ok((cell != NONE).then(|| name(target, patch, index, cell, point)))
    }

    /// Relaxation carries cells across the borders of the hexagons.
    #[inline(never)]
    fn look_around(&mut self, target: Target, home: Chunk, local: DVec2) -> Result<Id> {
        let mut around = [(home, local); 7];
        for (direction, place) in around[..6].iter_mut().enumerate() {
            let offset = self.grid.chunk_center(neighbor(Chunk::ORIGIN, direction));
            *place = (neighbor(home, direction), local - offset);
        }
        for tried in 0..6 {
            let distance = |index: &usize| around[*index].1.length_squared().to_bits();
            let nearest = (tried..6).min_by_key(distance).unwrap_or(tried);
            around.swap(tried, nearest);
            if let Some(found) = self.look_in(target, around[tried].0, around[tried].1)? {
                return Ok(found);
            }
        }
        nearest(self.grid, target, &around)?.ok_or_else(|| {
            invalid!(
                "no cell of chunk {home} lies near {local}; a chunk's cells must fill its hexagon"
            )
        })
    }
}

#[inline]
fn name(target: Target, patch: &Patch, index: &CellIndex, cell: u32, point: DVec2) -> Id {
    match target {
        Target::Cell => Id { chunk: patch.chunk(), index: cell },
        Target::Vertex => patch.vertex_ids()[index.vertex_in(patch.mesh(), cell, point) as usize],
    }
}

/// The nearest cell to a point that fell in the crack between two chunks' frames.
#[cold]
fn nearest(grid: &OrganicGrid, target: Target, around: &[(Chunk, DVec2)]) -> Result<Option<Id>> {
    let land = Land::Infinite(grid);
    for margin in [land.slack(DVec2::ZERO), land.reach()] {
        let (mut least, mut best) = (margin * margin, None);
        for &(chunk, point) in around {
            let patch = grid.patch(chunk)?;
            let index = patch.mesh().cell_index()?;
            index.within([point - margin, point + margin], |cell| {
                let distance = Polygon::new(patch.mesh(), cell).edge_distance_squared(point);
                if distance < least {
                    (least, best) = (distance, Some(name(target, &patch, index, cell, point)));
                }
            });
        }
        if best.is_some() {
            return Ok(best);
        }
    }
    Ok(None)
}
