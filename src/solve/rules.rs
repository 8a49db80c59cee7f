//! Rules that are ready to solve with.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::lot::Lot;
use super::support::Support;
use super::symmetry::Transform;
use super::tile::{ABOVE, BELOW, FIRST_SIDE, face_of};
use crate::{Result, check};

/// A tile in one of its turns. To draw it, turn the tile, then mirror it if it is mirrored, and lay its
/// side 0 on the cell's side 0.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Variant {
    /// The tile's name, and its number of turns unless that is 0: `corner 1`. A mirror adds the
    /// number of sides.
    pub name: String,
    /// The tile's place in its [book](super::RuleBook).
    pub tile: u32,
    /// The number of its sides.
    pub sides: u32,
    /// Steps counter-clockwise.
    pub turns: u32,
    /// Whether it is then mirrored so that side 0 stays: on a square, from left to right.
    pub mirrored: bool,
    /// The tile's weight.
    pub weight: f32,
}

/// Which variants may stand side by side. A [`RuleBook`](super::RuleBook) makes them, and a clone is
/// cheap.
#[derive(Debug, Clone)]
pub struct Rules(pub(super) Arc<Tables>);

#[derive(Debug)]
pub(super) struct Tables {
    pub names: Names,
    pub variants: Vec<Variant>,
    pub support: Support,
    pub lots: Vec<Lot>,
    /// The variants whose weight is not 0.
    pub weighted: Vec<u64>,
    /// By number of sides: the variants that have that many.
    pub by_sides: Vec<Vec<u64>>,
    /// By face: the variants that do not join another part of a piece there.
    pub outer: Vec<Vec<u64>>,
    /// By variant and face.
    pub sockets: Vec<[u32; 16]>,
    pub labels: HashMap<String, u32>,
    /// By variant: for each of its ways, a bit for each face.
    pub ways: Vec<Vec<u16>>,
}

#[derive(Debug, Default)]
pub(super) struct Names {
    pub numbers: HashMap<String, u32>,
    pub tiles: Vec<Named>,
}

#[derive(Debug)]
pub(super) struct Named {
    pub name: String,
    pub sides: u32,
    pub variants: Range<u32>,
    /// For each transform, the number of the first that looks the same.
    pub first_alike: Vec<u8>,
}

impl Names {
    pub fn tile(&self, name: &str) -> Result<u32> {
        let found = self.numbers.get(name.trim()).copied();
        found.ok_or_else(|| invalid!("there is no tile {name:?}; use the name of one in the rules"))
    }

    /// The tile and the transform in a name such as `corner 1`.
    pub fn parse(&self, name: &str) -> Result<(u32, Transform)> {
        let (tile, number) = split_name(name, |name| self.numbers.contains_key(name));
        let tile = self.tile(tile)?;
        let sides = self.tiles[tile as usize].sides;
        ensure!(number < 2 * sides, "the number in {name:?} must be below {}", 2 * sides);
        Ok((tile, Transform::numbered(sides, number)))
    }
}

/// A name such as `corner 1` in its two parts, unless the whole of it is a tile's.
pub(crate) fn split_name(name: &str, is_tile: impl Fn(&str) -> bool) -> (&str, u32) {
    let name = name.trim();
    let parts = name.rsplit_once(char::is_whitespace).filter(|_| !is_tile(name));
    parts.and_then(|(tile, number)| Some((tile.trim(), number.parse().ok()?))).unwrap_or((name, 0))
}

impl Rules {
    /// All variants, tile after tile. A solution holds indices into them.
    pub fn variants(&self) -> &[Variant] {
        &self.0.variants
    }

    /// The names of the tiles.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.names.tiles.iter().map(|tile| tile.name.as_str())
    }

    /// The variant with a name such as `corner 1`, or the one that looks the same.
    pub fn variant(&self, name: &str) -> Result<u32> {
        let (tile, transform) = self.0.names.parse(name)?;
        let tile = &self.0.names.tiles[tile as usize];
        let first = |transform: Transform| tile.first_alike[transform.number()];
        let found = tile.variants.clone().find(|&at| first(self.transform(at)) == first(transform));
        found.ok_or_else(|| invalid!("{:?} may not be laid as {name:?}; see its moves", tile.name))
    }

    /// The variants of a tile.
    pub fn variants_of(&self, tile: &str) -> Result<Range<u32>> {
        Ok(self.0.names.tiles[self.0.names.tile(tile)? as usize].variants.clone())
    }

    /// Whether two variants may meet with these sides of their cells.
    pub fn fit(&self, (first, side): (u32, u32), (second, back): (u32, u32)) -> Result<bool> {
        for (variant, side) in [(first, side), (second, back)] {
            self.check_variant(variant)?;
            if side != BELOW && side != ABOVE {
                check::index("side", side, self.0.variants[variant as usize].sides as usize)?;
            }
        }
        Ok(self.0.support.fit(first, face_of(side), second, face_of(back)))
    }

    pub(super) fn check_variant(&self, variant: u32) -> Result<()> {
        check::index("variant", variant, self.0.variants.len())
    }

    fn transform(&self, variant: u32) -> Transform {
        let Variant { sides, turns, mirrored, .. } = self.0.variants[variant as usize];
        Transform { sides, turns, mirrored }
    }
}

impl Tables {
    /// The faces of a variant that are its sides.
    pub fn sides(&self, variant: u32) -> Range<usize> {
        FIRST_SIDE..FIRST_SIDE + self.variants[variant as usize].sides as usize
    }

    /// The variants for a cell with this many sides.
    pub fn with_sides(&self, sides: usize) -> Result<&[u64]> {
        match self.by_sides.get(sides) {
            Some(set) if !super::bits::is_empty(set) => Ok(set),
            _ => Err(invalid!("a cell has {sides} sides, and no tile has; add a tile that has")),
        }
    }
}
