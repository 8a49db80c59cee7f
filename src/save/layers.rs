//! The named layers of a world.

use std::any::Any;
use std::fmt;
use std::hash::BuildHasher;
use std::marker::PhantomData;

use bytemuck::Pod;
use foldhash::quality::FixedState;

use crate::layer::{Edits, Kind, Layer, Place, Values};

/// Names a layer of a [`GameWorld`](crate::GameWorld): `world[key]` is that layer. In another world,
/// such as one that was loaded since, it is the layer of the same name.
pub struct LayerKey<P, T> {
    /// Where the layer is in the world that gave the key.
    number: usize,
    /// A hash of its name.
    name: u64,
    types: PhantomData<fn(P) -> T>,
}

fn hash_of(name: &str) -> u64 {
    FixedState::default().hash_one(name)
}

impl<P, T> LayerKey<P, T> {
    pub(super) fn new(number: usize, name: &str) -> Self {
        Self { number, name: hash_of(name), types: PhantomData }
    }

    /// Where its layer is among a world's.
    pub(super) fn find(self, layers: &[(String, Box<dyn AnyLayer>)]) -> Option<usize> {
        let is_named = |&at: &usize| layers.get(at).is_some_and(|it| hash_of(&it.0) == self.name);
        std::iter::once(self.number).chain(0..layers.len()).find(is_named)
    }
}

impl<P, T> Clone for LayerKey<P, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P, T> Copy for LayerKey<P, T> {}

impl<P, T> fmt::Debug for LayerKey<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("LayerKey").field(&self.number).finish()
    }
}

/// A layer of any type.
pub(crate) trait AnyLayer: Any + Send + Sync {
    fn values(&self) -> &Values;

    fn values_mut(&mut self) -> &mut Values;
}

impl AnyLayer for Values {
    fn values(&self) -> &Values {
        self
    }

    fn values_mut(&mut self) -> &mut Values {
        self
    }
}

impl<P: Place, T: Pod> AnyLayer for Layer<P, T> {
    fn values(&self) -> &Values {
        &self.values
    }

    fn values_mut(&mut self) -> &mut Values {
        &mut self.values
    }
}

/// The edits of a layer in a save.
pub(super) struct SavedLayer {
    pub name: String,
    pub kind: Kind,
    pub edits: Edits,
}

impl SavedLayer {
    /// Refuses a layer of this name that is of another sort.
    pub fn check(&self, layer: &Values) -> crate::Result<()> {
        let (saved, own) = ((self.kind, self.edits.size()), (layer.kind, layer.edits.size()));
        ensure!(
            saved == own,
            "the saved layer {:?} has {} bytes for each {}, and this one {} for each {}; give the new \
             one another name",
            self.name,
            saved.1,
            saved.0.name(),
            own.1,
            own.0.name()
        );
        Ok(())
    }
}
