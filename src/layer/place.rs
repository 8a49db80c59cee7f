//! What a layer has values for.

use super::edits::Key;
use crate::chunks::{Fetch, Grid, Patch};
use crate::{CellId, Chunk, Edge, Result, VertexId, check, memory};

/// A cell, a vertex or an edge: [`CellId`], [`VertexId`] or [`Edge`].
pub trait Place: Sealed + Copy + Send + Sync + 'static {}

/// What the crate needs of a place. Users cannot name it, and so can add no place of their own.
pub trait Sealed {
    const KIND: Kind;

    fn key(self) -> Key;

    fn of_key(key: Key) -> Self;
}

pub(crate) fn keys_of<P: Place>(places: &[P]) -> Result<Vec<Key>> {
    memory::collect(places.iter().map(|place| place.key()))
}

/// Which sort of place a layer is for. Saves hold each one's number, so their order is fixed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Kind {
    Cell,
    Vertex,
    Edge,
}

macro_rules! ids {
    ($($id:ident: $kind:ident),+) => {$(
        impl Place for $id {}

        impl Sealed for $id {
            const KIND: Kind = Kind::$kind;

            #[inline]
            fn key(self) -> Key {
                Key { chunk: self.chunk, index: self.index, side: 0 }
            }

            #[inline]
            fn of_key(Key { chunk, index, .. }: Key) -> Self {
                Self { chunk, index }
            }
        }
    )+};
}

ids!(CellId: Cell, VertexId: Vertex);

impl Place for Edge {}

impl Sealed for Edge {
    const KIND: Kind = Kind::Edge;

    fn key(self) -> Key {
        Key { side: self.side, ..self.cell.key() }
    }

    fn of_key(key: Key) -> Self {
        Self { cell: CellId::of_key(key), side: key.side }
    }
}

impl Kind {
    pub(crate) fn name(self) -> &'static str {
        ["cell", "vertex", "edge"][self as usize]
    }

    /// The length of a chunk's array. An edge is in it once for each of its cells there.
    pub(crate) fn count(self, patch: &Patch) -> usize {
        let mesh = patch.mesh();
        [mesh.cell_count(), mesh.vertex_count(), mesh.corners().len()][self as usize]
    }

    /// The key of each item of a chunk's array.
    pub(super) fn keys(self, patch: &Patch) -> Result<Vec<Key>> {
        let (mesh, mut keys) = (patch.mesh(), memory::with_capacity(self.count(patch))?);
        let items = 0..self.count(patch) as u32;
        match self {
            Self::Cell => keys.extend(items.map(|cell| patch.cell_id(cell).key())),
            Self::Vertex => keys.extend(items.map(|vertex| mesh.vertex_id(vertex).key())),
            Self::Edge => {
                for (corners, cell) in mesh.cells.ranges().zip(0..) {
                    let cell = patch.cell_id(cell);
                    keys.extend((0..corners.len() as u32).map(|side| Edge { cell, side }.key()));
                }
            }
        }
        Ok(keys)
    }

    /// Where a key is in its chunk's array, or an error if it names nothing.
    #[inline]
    pub(super) fn item(self, patch: &Patch, key: Key) -> Result<usize> {
        match self {
            Self::Cell => patch.cell(CellId::of_key(key)).map(|cell| cell as usize),
            Self::Vertex => patch.vertex(VertexId::of_key(key)).map(|vertex| vertex as usize),
            Self::Edge => {
                let corners = patch.mesh().cells.range(patch.cell(CellId::of_key(key))?);
                check::index("side", key.side, corners.len())?;
                Ok(corners.start + key.side as usize)
            }
        }
    }

    /// An edge has a key from each of its two cells. This keeps the lesser, so that it has one value.
    pub(super) fn unify(self, grid: &Grid, keys: &mut [Key]) -> Result<()> {
        if self != Self::Edge {
            return Ok(());
        }
        let given = memory::copy(keys)?;
        grid.by_chunk(
            keys.len(),
            |at| Ok(given[at].chunk),
            Fetch::Chunks,
            &mut |_, patch, items| {
                for &at in items {
                    let key = &mut keys[at as usize];
                    let across = patch.edge(patch.links()?[self.item(patch, *key)?]);
                    if across != Edge::NONE {
                        *key = across.key().min(*key);
                    }
                }
                Ok(())
            },
        )
    }

    /// Adds the chunks whose arrays hold a key.
    pub(crate) fn chunks(self, grid: &Grid, key: Key, chunks: &mut Vec<Chunk>) -> Result<()> {
        let mut add = |cell: CellId| match cell.some() {
            Some(cell) if chunks.last() != Some(&cell.chunk) => memory::push(chunks, cell.chunk),
            _ => Ok(()),
        };
        let cell = CellId::of_key(key);
        match self {
            Self::Cell => add(cell),
            Self::Vertex => grid.vertex_cells(VertexId::of_key(key))?.into_iter().try_for_each(add),
            Self::Edge => grid
                .cell_neighbors(cell)?
                .nth(key.side as usize)
                .into_iter()
                .chain([cell])
                .try_for_each(add),
        }
    }
}
