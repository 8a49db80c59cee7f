//! A layer as bytes: its base, and its edits on top.

use std::fmt;
use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};

use super::edits::{Edits, Key, new_stamp};
use super::place::Kind;
use crate::chunks::{Fetch, Grid, Patch, Stored};
use crate::limits::MAX_VALUE_BYTES;
use crate::{Chunk, Result, check, memory};

/// Fills a chunk's array, which is aligned for any value.
type Fill = dyn Fn(&Patch, &mut [u8]) -> Result<()> + Send + Sync;

/// The values of a layer before any edit.
pub(crate) enum Base {
    Constant(Vec<u8>),
    /// The grid's cache keeps what the function gives. The stamp tells that from other layers' values.
    Function(Box<Fill>, u64),
}

impl Base {
    pub fn function(
        fill: impl Fn(&Patch, &mut [u8]) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self::Function(Box::new(fill), new_stamp())
    }
}

/// Bytes that are aligned for any type of value.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Aligned([u8; 64]);

/// What a base's function gave for one chunk.
pub(crate) struct Filled {
    /// The patch that the function saw. Editing the ground makes a new one, and these values stale.
    patch: Weak<Patch>,
    blocks: Vec<Aligned>,
}

impl Filled {
    #[inline]
    pub fn get(&self, item: usize, size: usize) -> &[u8] {
        &bytemuck::cast_slice(&self.blocks)[item * size..][..size]
    }
}

impl fmt::Debug for Filled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Filled").finish_non_exhaustive()
    }
}

impl Stored for Filled {
    const KIND: u8 = 201;

    fn bytes(&self) -> usize {
        size_of::<Patch>() + size_of_val(self.blocks.as_slice())
    }
}

pub(crate) struct Values {
    pub grid: Grid,
    pub kind: Kind,
    pub base: Base,
    pub edits: Edits,
}

impl Values {
    pub fn new(grid: Grid, kind: Kind, size: usize, base: Base) -> Result<Self> {
        ensure!(size > 0, "a value has 0 bytes; a layer needs at least 1 for each");
        check::count("bytes in a layer's value", size, MAX_VALUE_BYTES)?;
        Ok(Self { grid, kind, base, edits: Edits::new(size) })
    }

    /// The base of a chunk, unless that is a constant.
    pub fn filled(&self, patch: &Arc<Patch>) -> Result<Option<Arc<Filled>>> {
        let Base::Function(fill, stamp) = &self.base else { return Ok(None) };
        let kept = self.grid.cache().get_for::<Filled>(*stamp, patch.chunk());
        if kept.as_ref().is_some_and(|kept| kept.patch.as_ptr() == Arc::as_ptr(patch)) {
            return Ok(kept);
        }
        let bytes = self.kind.count(patch).saturating_mul(self.edits.size());
        let mut blocks = memory::zeroed(bytes.div_ceil(size_of::<Aligned>()))?;
        fill(patch, &mut bytemuck::cast_slice_mut(&mut blocks)[..bytes])?;
        let filled = Filled { patch: Arc::downgrade(patch), blocks };
        Ok(Some(self.grid.cache().keep_for(*stamp, patch.chunk(), filled)))
    }

    /// Calls `visit` with the index of each key, the key once it is [unified](Kind::unify), and its base.
    fn each_base(&self, keys: &mut [Key], mut visit: impl FnMut(usize, Key, &[u8])) -> Result<()> {
        self.kind.unify(&self.grid, keys)?;
        let (size, chunk_of) = (self.edits.size(), |at: usize| Ok(keys[at].chunk));
        self.grid.by_chunk(keys.len(), chunk_of, Fetch::Chunks, &mut |_, patch, items| {
            let filled = self.filled(patch)?;
            for at in items.iter().map(|&at| at as usize) {
                let item = self.kind.item(patch, keys[at])?;
                match (&filled, &self.base) {
                    (Some(filled), _) => visit(at, keys[at], filled.get(item, size)),
                    (None, Base::Constant(value)) => visit(at, keys[at], value),
                    (None, Base::Function(..)) => {}
                }
            }
            Ok(())
        })
    }

    /// Fills `values` with that of each key.
    pub fn read(&self, keys: &mut [Key], values: &mut [u8]) -> Result<()> {
        let size = self.edits.size();
        check::one_each("values", values.len() / size, self.kind.name(), keys.len())?;
        self.each_base(keys, |at, key, base| {
            values[at * size..][..size].copy_from_slice(self.edits.get(key).unwrap_or(base));
        })
    }

    /// Gives each key its value, or without values its base. Of a key that comes twice the last counts.
    pub fn write(&mut self, keys: &mut [Key], values: Option<&[u8]>) -> Result<()> {
        self.write_some(keys, values, false)
    }

    /// As [`write`](Self::write), for the keys of a chunk's array. An item that has its present value
    /// is passed over, or it would take back a change to the other item of the same edge.
    pub fn write_array(&mut self, keys: &mut [Key], values: Option<&[u8]>) -> Result<()> {
        self.write_some(keys, values, true)
    }

    fn write_some(
        &mut self,
        keys: &mut [Key],
        values: Option<&[u8]>,
        only_new: bool,
    ) -> Result<()> {
        let size = self.edits.size();
        let count = values.map_or(keys.len(), |values| values.len() / size);
        check::one_each("values", count, self.kind.name(), keys.len())?;
        // What a function gives may change with the ground, so a value that equals it is still an edit.
        let is_constant = matches!(self.base, Base::Constant(_));
        let mut changes = memory::with_capacity(keys.len())?;
        self.each_base(keys, |at, key, base| {
            let value = values.map(|values| &values[at * size..][..size]);
            if !(only_new && value == Some(self.edits.get(key).unwrap_or(base))) {
                changes.push((key, value.filter(|&value| !is_constant || value != base)));
            }
        })?;
        let changes = self.edits.distinct(&changes)?;
        self.edits.apply(changes.iter().copied())
    }

    /// The key of each item of a chunk's array.
    pub fn keys(&self, chunk: Chunk) -> Result<Vec<Key>> {
        self.kind.keys(&*self.grid.patch(chunk)?)
    }
}

impl fmt::Debug for Values {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Values").field("kind", &self.kind).finish_non_exhaustive()
    }
}
