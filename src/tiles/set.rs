//! The tiles that draw blocks.

use super::tile::Tile;
use super::{LayeredTile, Turn};
use crate::limits::{MAX_LAYERS, MAX_TILES};
use crate::{Mesh, Result, check, memory};

/// Meshes for layered cells, found by the states of a cell's corners and by its level.
///
/// A tile is modeled in the unit cube, whose corners are the centers of eight blocks. It is rotated
/// and mirrored to stand for its whole [class](LayeredTile), so 53 tiles draw any town.
#[derive(Debug, Clone, Default)]
pub struct TileSet {
    tiles: Vec<Member>,
    /// The tiles that can draw each key, sorted by key.
    choices: Vec<(Key, u32, Turn)>,
}

/// Corner states, and the level if it is not any.
type Key = (u8, Option<u32>);

#[derive(Debug, Clone)]
struct Member {
    key: Key,
    tile: Tile,
}

impl TileSet {
    /// A set with no tiles.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a tile that is modeled with the states `corners`, which may be any of its class.
    ///
    /// With a `level` it is used there only, in place of those without. Several tiles for the same
    /// states are variants, and each cell picks one by its id. A tile is mirrored only where no
    /// other fits without that.
    pub fn add(&mut self, corners: u8, level: Option<u32>, mesh: &Mesh) -> Result<()> {
        check::count("tiles", self.tiles.len() + 1, MAX_TILES)?;
        check::index("level", level.unwrap_or(0), MAX_LAYERS + 1)?;
        ensure!(corners != 0, "a cell with no filled corner is never drawn; leave its tile out");
        let index = self.tiles.len() as u32;
        memory::reserve(&mut self.choices, 8)?;
        memory::push(
            &mut self.tiles,
            Member { key: (corners, level), tile: Tile::new(mesh, corners)? },
        )?;
        for turn in Turn::all(true) {
            let key = (turn.apply(corners), level);
            let rivals = self.range(key);
            match self.choices[rivals.clone()].last() {
                Some(&(_, tile, other)) if tile == index || turn.mirrored && !other.mirrored => {}
                Some((.., other)) if other.mirrored && !turn.mirrored => {
                    self.choices.splice(rivals, [(key, index, turn)]);
                }
                _ => self.choices.insert(rivals.end, (key, index, turn)),
            }
        }
        Ok(())
    }

    /// Each tile's corner states, level and mesh, in the order that they were added.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = (u8, Option<u32>, &Mesh)> {
        self.tiles
            .iter()
            .map(|Member { key: (corners, level), tile }| (*corners, *level, &tile.mesh))
    }

    fn range(&self, key: Key) -> std::ops::Range<usize> {
        let start = self.choices.partition_point(|choice| choice.0 < key);
        start..start + self.choices[start..].iter().take_while(|choice| choice.0 == key).count()
    }

    /// The tile for a cell with some filled corner. Random `bits` pick among variants.
    pub(super) fn pick(&self, corners: u8, level: u32, bits: u64) -> Result<Option<(&Tile, Turn)>> {
        let found = [Some(level), None]
            .into_iter()
            .map(|level| self.range((corners, level)))
            .find(|found| !found.is_empty());
        let Some(found) = found else {
            ensure!(
                corners == u8::MAX,
                "the tile set has no tile {} for level {level}; add it, or any rotation of it",
                corner_digits(LayeredTile::of(corners, true).corners)
            );
            return Ok(None);
        };
        let (_, tile, turn) = self.choices[found.start + bits as u32 as usize % found.len()];
        Ok(Some((&self.tiles[tile as usize].tile, turn)))
    }
}

/// States as a tile's file is named: the lower corners 0 to 3, then the upper, such as `1100_1000`.
pub(crate) fn corner_digits(corners: u8) -> String {
    let bits = corners.reverse_bits();
    format!("{:04b}_{:04b}", bits >> 4, bits & 15)
}
