//! Going from a vertex to the cells and the vertices round it, across the seams of chunks.

use std::ops::Deref;
use std::sync::Arc;

use arrayvec::ArrayVec;

use crate::chunks::{Link, Patch, Reader};
use crate::{CellId, Result, VertexId};

/// Where more cells meet, as at the pole of a sphere, there are no pieces and no yards.
pub(super) const MOST_CELLS: usize = 8;

/// The patch that a walk starts in is borrowed: threads that all counted references to it would
/// wait for each other.
#[derive(Clone)]
pub(super) enum PatchRef<'a> {
    Borrowed(&'a Patch),
    Fetched(Arc<Patch>),
}

impl Deref for PatchRef<'_> {
    type Target = Patch;

    #[inline]
    fn deref(&self) -> &Patch {
        match self {
            Self::Borrowed(patch) => patch,
            Self::Fetched(patch) => patch,
        }
    }
}

/// A cell or a vertex, as an index in a patch.
#[derive(Clone)]
pub(super) struct Held<'a> {
    reader: Reader<'a>,
    pub patch: PatchRef<'a>,
    pub index: u32,
}

impl<'a> Held<'a> {
    #[inline]
    pub fn new(reader: Reader<'a>, patch: &'a Patch, index: u32) -> Self {
        Self { reader, patch: PatchRef::Borrowed(patch), index }
    }

    /// Another cell or vertex of the same patch.
    #[inline]
    pub fn at(&self, index: u32) -> Self {
        Self { index, ..self.clone() }
    }

    #[inline]
    pub fn cell_id(&self) -> CellId {
        self.patch.cell_id(self.index)
    }

    #[inline]
    pub fn vertex_id(&self) -> VertexId {
        self.patch.mesh().vertex_id(self.index)
    }

    /// The vertices of a cell.
    #[inline]
    pub fn corners(&self) -> &[u32] {
        self.patch.mesh().cells.of(self.index)
    }

    /// Calls `visit` with each cell round a vertex, and returns how many there are.
    #[inline]
    pub fn cells_round(&self, mut visit: impl FnMut(Self) -> Result<()>) -> Result<usize> {
        let (home, mut count) = (&*self.patch, 0);
        self.reader.cells_round(home, self.index, |cell| {
            let patch = match cell.chunk == home.chunk() || !home.has_neighbors() {
                true => self.patch.clone(),
                false => PatchRef::Fetched(self.reader.patch(cell.chunk)?),
            };
            count += 1;
            visit(Self { reader: self.reader, index: patch.cell(cell)?, patch })
        })?;
        Ok(count)
    }

    /// The cells round a vertex, or none if there are too many.
    pub fn fan(&self) -> Result<ArrayVec<Self, MOST_CELLS>> {
        let mut cells = ArrayVec::new();
        if self.cells_round(|cell| Ok(_ = cells.try_push(cell)))? > MOST_CELLS {
            cells.clear();
        }
        Ok(cells)
    }

    /// Calls `visit` with each vertex one edge from this one, perhaps twice. It gives `false` if the
    /// ground does not go on all round, or too many cells meet there.
    pub fn neighbors(&self, mut visit: impl FnMut(Self) -> Result<()>) -> Result<bool> {
        let (id, mut inland) = (self.vertex_id(), true);
        let count = self.cells_round(|cell| {
            let (mesh, corners) = (cell.patch.mesh(), cell.corners());
            let own = corners.iter().position(|&at| mesh.vertex_id(at) == id).unwrap_or(0);
            // The cells of chunks are wound alike, so there the next cell has the other neighbor.
            if !cell.patch.has_neighbors() {
                let before = own.checked_sub(1).unwrap_or(corners.len() - 1);
                let links = cell.patch.links_of(cell.index)?;
                inland &= links[own] != Link::OPEN && links[before] != Link::OPEN;
                visit(cell.at(corners[before]))?;
            }
            visit(cell.at(*corners.get(own + 1).unwrap_or(&corners[0])))
        })?;
        Ok(inland && (1..=MOST_CELLS).contains(&count))
    }
}
