//! World maps: the generators, palettes, files, the command and the C ABI.

#[path = "../support/mod.rs"]
mod support;

mod c_abi;
mod caves;
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "io")]
mod files;
mod golden;
mod maps;
mod noise;
mod wrapping;

use quadrille::grid::{HexGrid, HexTop, OrganicGrid, SquareGrid, TriangleGrid};
use quadrille::{Chunk, Mesh};

/// A grid of each kind, each of a few thousand cells.
fn grids() -> [Mesh; 4] {
    [
        TriangleGrid::rectangle(90, 50, 1.0).unwrap().mesh().unwrap(),
        SquareGrid::rectangle(70, 50, 1.0).unwrap().mesh().unwrap(),
        HexGrid::rectangle(70, 50, 1.0, HexTop::Pointy).unwrap().mesh().unwrap(),
        OrganicGrid::new(3).region(Chunk::ORIGIN, 2).unwrap(),
    ]
}

/// The share of `tiles` that have `value`.
fn share(tiles: &[u8], value: u8) -> f64 {
    tiles.iter().filter(|&&tile| tile == value).count() as f64 / tiles.len() as f64
}
