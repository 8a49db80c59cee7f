//! A layer of the user's own type.

use std::marker::PhantomData;

use bytemuck::{Pod, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};

use super::place::{Place, keys_of};
use super::values::{Aligned, Base, Values};
use crate::chunks::{Grid, Patch};
use crate::{Chunk, Result, memory};

/// A `T` for each place `P` of a grid: each [`CellId`](crate::CellId), [`VertexId`](crate::VertexId)
/// or [`Edge`](crate::Edge).
///
/// A chunk's array follows its mesh: a value for each cell, for each vertex, or for each corner,
/// which is where an edge starts. What two chunks or two cells share has one value. After an error
/// nothing has changed.
#[derive(Debug)]
pub struct Layer<P, T> {
    pub(crate) values: Values,
    types: PhantomData<fn(P) -> T>,
}

impl<P: Place, T: Pod> Layer<P, T> {
    /// A layer that has `value` everywhere.
    pub fn constant(grid: impl Into<Grid>, value: T) -> Result<Self> {
        Self::new(grid.into(), Base::Constant(memory::copy(bytes_of(&value))?))
    }

    /// A layer whose base `fill` gives, a chunk's array at a time.
    ///
    /// It is called again once the grid's cache has dropped the chunk or its ground was edited, and
    /// must give the same for the same patch. A vertex that two chunks share gets its value from the
    /// chunk in its id, and an edge from the cell with the lesser id.
    pub fn from_fn(
        grid: impl Into<Grid>,
        fill: impl Fn(&Patch, &mut [T]) -> Result<()> + Send + Sync + 'static,
    ) -> Result<Self> {
        const { assert!(align_of::<T>() <= align_of::<Aligned>()) };
        Self::new(grid.into(), Base::function(move |patch, out| fill(patch, cast_slice_mut(out))))
    }

    fn new(grid: Grid, base: Base) -> Result<Self> {
        Ok(Self { values: Values::new(grid, P::KIND, size_of::<T>(), base)?, types: PhantomData })
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.values.grid
    }

    /// The value at a place.
    pub fn get(&self, place: P) -> Result<T> {
        let mut value = T::zeroed();
        self.values.read(&mut [place.key()], bytes_of_mut(&mut value)).map(|()| value)
    }

    /// Fills `values` with the value at each place.
    pub fn get_all(&self, places: &[P], values: &mut [T]) -> Result<()> {
        self.values.read(&mut keys_of(places)?, cast_slice_mut(values))
    }

    /// Sets the value at a place. One that equals a constant base takes no memory.
    pub fn set(&mut self, place: P, value: T) -> Result<()> {
        self.set_all(&[place], &[value])
    }

    /// Gives each place the matching value, in order.
    pub fn set_all(&mut self, places: &[P], values: &[T]) -> Result<()> {
        self.values.write(&mut keys_of(places)?, Some(cast_slice(values)))
    }

    /// Brings back the base at some places.
    pub fn reset(&mut self, places: &[P]) -> Result<()> {
        self.values.write(&mut keys_of(places)?, None)
    }

    /// The array of a chunk.
    pub fn chunk(&self, chunk: Chunk) -> Result<Vec<T>> {
        let mut keys = self.values.keys(chunk)?;
        let mut values = memory::zeroed(keys.len())?;
        self.values.read(&mut keys, cast_slice_mut(&mut values)).map(|()| values)
    }

    /// Writes the array of a chunk. Only items that differ from their present values are edits, so it is
    /// enough to change one of an edge's two. If both are changed, the later counts.
    pub fn set_chunk(&mut self, chunk: Chunk, values: &[T]) -> Result<()> {
        self.values.write_array(&mut self.values.keys(chunk)?, Some(cast_slice(values)))
    }

    /// The places that have edits, in rising order.
    pub fn edited(&self) -> Result<Vec<P>> {
        memory::collect(self.values.edits.keys()?.into_iter().map(P::of_key))
    }
}
