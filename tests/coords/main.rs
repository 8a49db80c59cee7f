//! Coordinates, against `hexx`, breadth-first searches and the grids' meshes; and grids that wrap.

#[path = "../support/mod.rs"]
mod support;

mod c_abi;
#[cfg(feature = "cli")]
mod command;
mod ends;
mod geometry;
mod lists;
mod peer;
mod steps;
mod wrapping;
