//! Where a mesh lies, and the lasting names of its cells and vertices.

use std::sync::OnceLock;

use glam::DVec3;

use super::id::{CellId, Chunk, VertexId};
use crate::{Result, memory};

/// The point that a mesh's positions count from.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Origin {
    pub at: DVec3,
    /// The chunk centered there, if the caller asked for positions counted from it. Files then
    /// hold those positions as they are.
    pub chunk: Option<Chunk>,
}

/// The ids of a mesh that came from a grid.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Ids {
    pub cells: IdTable,
    pub vertices: IdTable,
    /// In a dual, the mesh's cells are the grid's vertices, and its vertices the grid's cells.
    pub dual: bool,
}

/// An id for each index. Those of vertices have the same layout, and are cast.
#[derive(Debug, Clone, Default)]
pub(crate) struct IdTable {
    ids: Option<Vec<CellId>>,
    /// The way back, built on first use. Ids mostly rise with their indices, so only the first of
    /// each run is listed, with its index, in the order of the ids.
    runs: OnceLock<Vec<(CellId, u32)>>,
}

impl PartialEq for IdTable {
    fn eq(&self, other: &Self) -> bool {
        self.ids == other.ids
    }
}

impl IdTable {
    fn new(ids: Option<Vec<CellId>>) -> Self {
        Self { ids, runs: OnceLock::new() }
    }

    #[inline]
    pub fn get(&self) -> Option<&[CellId]> {
        self.ids.as_deref()
    }

    fn try_clone(&self) -> Result<Self> {
        self.get().map(memory::copy).transpose().map(Self::new)
    }

    fn pick(&self, indices: &[u32]) -> Result<Self> {
        let pick = |ids: &[CellId]| memory::collect(indices.iter().map(|&at| ids[at as usize]));
        self.get().map(pick).transpose().map(Self::new)
    }

    /// The index that has an id, among `ids`, which are this table's.
    #[inline(never)]
    pub fn search(&self, ids: &[CellId], id: CellId) -> Result<Option<u32>> {
        let runs = match self.runs.get() {
            Some(runs) => runs,
            None => find_runs(ids).map(|runs| self.runs.get_or_init(|| runs))?,
        };
        let run = runs[..runs.partition_point(|&(first, _)| first <= id)].last();
        let index = run.map(|&(first, at)| at.wrapping_add(id.index.wrapping_sub(first.index)));
        Ok(index.filter(|&index| ids.get(index as usize) == Some(&id)))
    }
}

fn find_runs(ids: &[CellId]) -> Result<Vec<(CellId, u32)>> {
    let (mut runs, mut index) = (Vec::new(), 0);
    for run in ids.chunk_by(|a, b| a.chunk == b.chunk && a.index + 1 == b.index) {
        memory::push(&mut runs, (run[0], index, run[run.len() - 1].index))?;
        index += run.len() as u32;
    }
    runs.sort_unstable();
    // On the rim of a wrapped world ids come twice, and a run within another would hide its end.
    runs.dedup_by(|(next, _, end), (kept, _, kept_end)| {
        next.chunk == kept.chunk && end <= kept_end
    });
    memory::collect(runs.into_iter().map(|(first, at, _)| (first, at)))
}

impl Ids {
    pub fn new(cells: Vec<CellId>, vertices: Vec<VertexId>) -> Self {
        let [cells, vertices] = [cells, bytemuck::cast_vec(vertices)].map(Some).map(IdTable::new);
        Self { cells, vertices, dual: false }
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { cells: self.cells.try_clone()?, vertices: self.vertices.try_clone()?, ..*self })
    }

    /// Whether there are no ids, so that a step need not trace its cells for them.
    pub fn is_empty(&self) -> bool {
        self.cells.ids.is_none() && self.vertices.ids.is_none()
    }

    /// The ids of a mesh made of these old cells and vertices.
    pub fn pick(&self, cells: &[u32], vertices: &[u32]) -> Result<Self> {
        Ok(Self {
            cells: self.cells.pick(cells)?,
            vertices: self.vertices.pick(vertices)?,
            ..*self
        })
    }

    /// The ids of a mesh with the same vertices and other cells.
    pub fn of_vertices(&self) -> Result<Self> {
        Ok(Self { cells: IdTable::default(), vertices: self.vertices.try_clone()?, ..*self })
    }

    /// The ids of the dual, whose cells lie round the old vertices `hubs`.
    pub fn dual(&self, hubs: &[u32]) -> Result<Self> {
        let (cells, vertices) = (self.vertices.pick(hubs)?, self.cells.try_clone()?);
        Ok(Self { cells, vertices, dual: !self.dual && !self.is_empty() })
    }

    /// What a file says of the cells and of the vertices, and whether the mesh is a dual.
    #[cfg(feature = "io")]
    pub fn numbers(&self) -> ([Option<&[CellId]>; 2], bool) {
        ([self.cells.get(), self.vertices.get()], self.dual)
    }
}
