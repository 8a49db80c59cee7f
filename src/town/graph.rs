//! Going from vertex to vertex of a town's ground.

use arrayvec::ArrayVec;

use crate::limits::MAX_YARD;
use crate::mesh::for_each_edge;
use crate::{Csr, Mesh, NONE, Result, memory};

pub const UNREACHED: u32 = NONE;

/// The vertices of a mesh, joined by its edges and its cells.
pub struct VertexGraph<'a> {
    mesh: &'a Mesh,
    cells: Csr,
    /// The other ends of each vertex's edges. A vertex on the border has none.
    beside: Csr,
}

impl<'a> VertexGraph<'a> {
    pub fn new(mesh: &'a Mesh) -> Result<Self> {
        let (across, mut edges) = (mesh.across()?, memory::with_capacity(mesh.corners().len())?);
        let mut on_border = memory::filled(mesh.vertex_count(), false)?;
        for_each_edge(&mesh.cells, |corner, from, to| {
            edges.push((from, to));
            if across[corner] == NONE {
                (on_border[from as usize], on_border[to as usize]) = (true, true);
            }
        });
        edges.retain(|edge| !on_border[edge.0 as usize]);
        let beside = Csr::grouped(mesh.vertex_count(), edges.iter().copied())?;
        Ok(Self { mesh, cells: mesh.vertex_cells()?, beside })
    }

    pub fn beside(&self, vertex: u32) -> &[u32] {
        self.beside.of(vertex)
    }

    pub fn is_inland(&self, vertex: u32) -> bool {
        !self.beside(vertex).is_empty()
    }

    /// The corners of each cell at a vertex.
    pub fn cells_at(&self, vertex: u32) -> impl Iterator<Item = &[u32]> {
        self.cells.of(vertex).iter().map(|&cell| self.mesh.cells.of(cell))
    }

    /// How many cells each vertex is from the nearest that is a start.
    pub fn rings(&self, is_start: impl Fn(u32) -> bool) -> Result<Vec<u32>> {
        let count = self.mesh.vertex_count();
        let (mut steps, mut queue) =
            (memory::filled(count, UNREACHED)?, memory::with_capacity(count)?);
        queue.extend((0..count as u32).filter(|&vertex| is_start(vertex)));
        queue.iter().for_each(|&vertex| steps[vertex as usize] = 0);
        let mut next = 0;
        while let Some(&vertex) = queue.get(next) {
            for &other in self.cells_at(vertex).flatten() {
                if steps[other as usize] == UNREACHED {
                    steps[other as usize] = steps[vertex as usize] + 1;
                    queue.push(other);
                }
            }
            next += 1;
        }
        Ok(steps)
    }

    /// Marks the vertices within some cells of `centers`.
    pub fn mark(&self, centers: &[u32], radius: u32, marks: &mut [bool]) -> Result<()> {
        let mut near = memory::copy(centers)?;
        for _ in 0..radius {
            for at in 0..near.len() {
                let mut others = self.cells_at(near[at]).flatten();
                others.try_for_each(|&other| memory::push(&mut near, other))?;
            }
            near.sort_unstable();
            near.dedup();
        }
        near.into_iter().for_each(|vertex| marks[vertex as usize] = true);
        Ok(())
    }

    /// Goes along edges from `starts` to all `open` vertices that have no parent, and gives each the one
    /// that it came from. It returns them.
    pub fn spread(&self, starts: &[u32], open: &[bool], parents: &mut [u32]) -> Result<Vec<u32>> {
        let (mut queue, mut next) = (memory::copy(starts)?, 0);
        starts.iter().for_each(|&vertex| parents[vertex as usize] = vertex);
        while let Some(&vertex) = queue.get(next) {
            for &other in self.beside(vertex) {
                if open[other as usize] && parents[other as usize] == UNREACHED {
                    parents[other as usize] = vertex;
                    memory::push(&mut queue, other)?;
                }
            }
            next += 1;
        }
        Ok(queue)
    }

    /// How many vertices of floor the walls round one hold, if they are few enough for a yard.
    pub fn enclosed(
        &self,
        start: u32,
        is_wall: impl Fn(u32) -> bool,
        is_floor: impl Fn(u32) -> bool,
    ) -> Option<usize> {
        let (mut yard, mut next) = (ArrayVec::<u32, MAX_YARD>::from_iter([start]), 0);
        while let Some(&vertex) = yard.get(next) {
            for &other in is_floor(vertex).then(|| self.beside(vertex))? {
                if !is_wall(other) && !yard.contains(&other) {
                    yard.try_push(other).ok()?;
                }
            }
            next += 1;
        }
        Some(next)
    }

    /// Those vertices of a set that edges join into parts of at least this many.
    pub fn large_parts(&self, least: usize, is_in: impl Fn(u32) -> bool) -> Result<Vec<bool>> {
        let count = self.mesh.vertex_count() as u32;
        let mut kept = memory::collect((0..count).map(|at| self.is_inland(at) && is_in(at)))?;
        let mut parents = memory::filled(kept.len(), UNREACHED)?;
        for vertex in 0..count {
            if kept[vertex as usize] && parents[vertex as usize] == UNREACHED {
                let part = self.spread(&[vertex], &kept, &mut parents)?;
                part.iter().for_each(|&at| kept[at as usize] = part.len() >= least);
            }
        }
        Ok(kept)
    }
}
