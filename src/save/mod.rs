//! A [`GameWorld`]: everything that a player can change, with its history and its saves.

mod bytes;
mod columns;
mod format;
mod history;
mod parts;
mod world;

pub use parts::LayerKey;
pub use world::GameWorld;
