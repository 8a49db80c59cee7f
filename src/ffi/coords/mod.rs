//! The coordinates of hexes, squares and triangles.

#[macro_use]
mod kind;

mod arithmetic;
mod grids;
mod lists;

pub use {arithmetic::*, grids::*, kind::*, lists::*};
