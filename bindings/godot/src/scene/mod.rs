//! The nodes.

mod origin;
mod scenery;
mod stream;
mod terrain;
mod tiles;
mod town;
