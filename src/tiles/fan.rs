//! The cells round a vertex, each with its patch.

use std::sync::Arc;

use arrayvec::ArrayVec;

use crate::chunks::{Link, Patch, Reader};
use crate::{CellId, Result};

/// Where more cells meet, as at the pole of a sphere, there are no pieces and no yards.
pub(super) const MOST_CELLS: usize = 8;

/// A cell or a vertex, as an index in a patch.
#[derive(Clone)]
pub(super) struct Held {
    pub patch: Arc<Patch>,
    pub index: u32,
}

impl Held {
    /// A cell that lies in `patch` or near it.
    #[inline]
    pub fn cell(reader: Reader, patch: &Arc<Patch>, cell: CellId) -> Result<Self> {
        let inside = cell.chunk == patch.chunk() || !patch.has_neighbors();
        let patch = if inside { Arc::clone(patch) } else { reader.patch(cell.chunk)? };
        Ok(Self { index: patch.cell(cell)?, patch })
    }
}

/// The cells round a vertex of a patch, or none if there are too many.
pub(super) fn fan(
    reader: Reader,
    patch: &Arc<Patch>,
    vertex: u32,
) -> Result<ArrayVec<Held, MOST_CELLS>> {
    let (mut cells, mut count) = (ArrayVec::new(), 0);
    reader.cells_round(patch, vertex, |cell| {
        count += 1;
        if count <= MOST_CELLS {
            cells.push(Held::cell(reader, patch, cell)?);
        }
        Ok(())
    })?;
    Ok(if count <= MOST_CELLS { cells } else { ArrayVec::new() })
}

/// Calls `visit` with the patch and the index of each vertex one edge from this one, perhaps twice. It
/// gives `false` if the ground does not go on all round, or too many cells meet there.
pub(super) fn neighbors(
    reader: Reader,
    (patch, vertex): (&Arc<Patch>, u32),
    mut visit: impl FnMut(&Arc<Patch>, u32) -> Result<()>,
) -> Result<bool> {
    let (id, mut count, mut inland) = (patch.mesh().vertex_id(vertex), 0, true);
    reader.cells_round(patch, vertex, |cell| {
        let Held { patch, index } = &Held::cell(reader, patch, cell)?;
        let (corners, links) = (patch.mesh().cells.of(*index), patch.links_of(*index)?);
        let own = corners.iter().position(|&at| patch.mesh().vertex_id(at) == id).unwrap_or(0);
        count += 1;
        // The cells of chunks are wound alike, so the next cell has the other neighbor.
        if !patch.has_neighbors() {
            let before = (own + corners.len() - 1) % corners.len();
            inland &= links[own] != Link::OPEN && links[before] != Link::OPEN;
            visit(patch, corners[before])?;
        }
        visit(patch, corners[(own + 1) % corners.len()])
    })?;
    Ok(inland && (1..=MOST_CELLS).contains(&count))
}
