//! The names of tiles.

use crate::tiles::{Corner, TileName, TileSet};
use crate::{Mesh, Result};

pub(super) fn is_tile(name: &str) -> bool {
    TileName::has_corners(name)
}

pub(super) fn filled(name: &str) -> u8 {
    let corners = name.parse().map_or([Corner::Empty; 8], |name: TileName| name.corners());
    (0..8).map(|at| u8::from(matches!(corners[at], Corner::Block(_) | Corner::Yard)) << at).sum()
}

pub(super) fn add(set: &mut TileSet, name: &str, mesh: &Mesh) -> Result<()> {
    set.add_named(name, mesh)
}

pub(super) fn named(tiles: &TileSet) -> impl Iterator<Item = (String, &Mesh)> {
    tiles.named().map(|(name, mesh)| (name.to_string(), mesh))
}
