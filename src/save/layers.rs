//! The named layers of a world.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;

use bytemuck::Pod;

use crate::layer::{Edits, Kind, Layer, Place, Values};

/// Names a layer of the [`GameWorld`](crate::GameWorld) that gave it: `world[key]` is that layer.
pub struct LayerKey<P, T>(pub(super) usize, pub(super) PhantomData<fn(P) -> T>);

impl<P, T> Clone for LayerKey<P, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P, T> Copy for LayerKey<P, T> {}

impl<P, T> fmt::Debug for LayerKey<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("LayerKey").field(&self.0).finish()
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
