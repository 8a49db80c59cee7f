//! Handles to the parts of a game's world.

use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use crate::GameWorld;

/// A world that lasts until it and all its parts are freed.
#[derive(Clone)]
pub(crate) struct Shared(Arc<Inner>);

struct Inner(UnsafeCell<GameWorld>);

// SAFETY: the header counts a world and its parts as one handle, which is changed by one thread at
// a time and not read meanwhile. No export takes two of them and changes either.
unsafe impl Sync for Inner {}

impl Shared {
    pub fn new(world: GameWorld) -> Self {
        Self(Arc::new(Inner(UnsafeCell::new(world))))
    }
}

impl Deref for Shared {
    type Target = GameWorld;

    #[inline]
    fn deref(&self) -> &GameWorld {
        unsafe { &*self.0.0.get() }
    }
}

impl DerefMut for Shared {
    #[inline]
    fn deref_mut(&mut self) -> &mut GameWorld {
        unsafe { &mut *self.0.0.get() }
    }
}

/// A `T` that its handle owns, or one that is part of a world and is reached by these two functions.
pub(crate) enum Held<T> {
    Alone(T),
    Part(Shared, fn(&GameWorld) -> &T, fn(&mut GameWorld) -> &mut T),
}

impl<T> Deref for Held<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match self {
            Self::Alone(alone) => alone,
            Self::Part(world, part, _) => part(world),
        }
    }
}

impl<T> DerefMut for Held<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        match self {
            Self::Alone(alone) => alone,
            Self::Part(world, _, part) => part(world),
        }
    }
}
