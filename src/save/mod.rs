//! A [`GameWorld`]: everything that a player can change, with its history and its saves.

mod bytes;
mod columns;
mod format;
mod history;
mod layers;
mod world;

pub use layers::LayerKey;
pub use world::GameWorld;
