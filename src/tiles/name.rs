//! A tile's name, which says all that its set needs to know.

use std::fmt;
use std::str::FromStr;

use super::kind::{FLAT, Kind, Kinds, SOLID, YARD};
use crate::limits::MAX_LAYERS;
use crate::{Error, Result, check};

/// The bytes of a name.
const LONGEST: usize = 1024;

/// What a tile's name asks of one corner of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Corner {
    /// `0`: none of the kinds that the tile draws. For a trim, nothing at all.
    Empty,
    /// `1` to `f`: a block of this kind.
    Block(Kind),
    /// `y`: an empty slot in a closed yard.
    Yard,
    /// `o`: no solid block.
    Open,
    /// `x`: anything.
    Any,
}

/// A tile's name: its four lower corners, its four upper [corners](Corner), and then any words.
///
/// | word | meaning |
/// | --- | --- |
/// | `level2` | It is for that level only. |
/// | `weight3`, `weight0p25` | How often it is picked among tiles with its corners and sides: 1 at first. |
/// | `odds20` | It is part of a piece, which is laid where it fits with these odds to 1. |
/// | `addon` | It is a trim, drawn on top of other tiles. So is any tile with an `x` or an `o`. |
/// | any other | It tells variants apart. |
///
/// Case is ignored, and all but letters and digits parts words. So a name means the same as a file's,
/// as an object's in Blender and as a node's in Godot.
///
/// ```
/// use quadrille::tiles::TileName;
///
/// let name: TileName = "1100-1000 Level2 Balcony.001".parse()?;
/// assert_eq!((name.as_str(), name.level()), ("1100_1000_level2_balcony_001", Some(2)));
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct TileName {
    text: String,
    corners: [Corner; 8],
    level: Option<u32>,
    weight: f32,
    odds: Option<f32>,
    trim: bool,
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn corners_of(name: &str) -> Option<[Corner; 8]> {
    let (mut words, mut corners) = (words(name), [Corner::Empty; 8]);
    for half in corners.chunks_mut(4) {
        let word = words.next().filter(|word| word.len() == 4)?;
        for (corner, letter) in half.iter_mut().zip(word.chars()) {
            *corner = match letter.to_ascii_lowercase() {
                '0' => Corner::Empty,
                'y' => Corner::Yard,
                'o' => Corner::Open,
                'x' => Corner::Any,
                digit => Corner::Block(Kind(digit.to_digit(16)? as u8)),
            };
        }
    }
    Some(corners)
}

/// The number in the first word such as `weight0p25`, if there is one.
fn amount(text: &str, prefix: &str) -> Result<Option<f32>> {
    let numbered = |rest: &&str| rest.starts_with(|letter: char| letter.is_ascii_digit());
    let number = words(text).skip(2).find_map(|word| word.strip_prefix(prefix).filter(numbered));
    let parse = |number: &str| {
        number.replace('p', ".").parse().ok().filter(|&it| it <= 1e9).ok_or_else(|| {
            invalid!(
                "'{prefix}{number}' gives no number up to a billion; write it as in {prefix}3 or \
                 {prefix}0p25"
            )
        })
    };
    number.map(parse).transpose()
}

fn level_of(text: &str) -> Result<Option<u32>> {
    let mut words = words(text).skip(2);
    let numbered = |rest: &&str| !rest.starts_with(char::is_alphabetic);
    let Some(number) = words.find_map(|word| word.strip_prefix("level").filter(numbered)) else {
        return Ok(None);
    };
    let number = if number.is_empty() { words.next().unwrap_or_default() } else { number };
    let level = number
        .parse()
        .map_err(|_| invalid!("'level {number}' names no level; write it as in level2"))?;
    check::index("level", level, MAX_LAYERS + 1).map(|()| Some(level))
}

impl FromStr for TileName {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let corners = corners_of(name).ok_or_else(|| {
            invalid!(
                "a tile's name must start with its four lower and four upper corner states, such as \
                 1100_1000; rename it"
            )
        })?;
        check::count("bytes in a tile's name", name.len(), LONGEST)?;
        let text = words(&name.to_lowercase()).collect::<Vec<_>>().join("_");
        let trim = corners.iter().any(|corner| matches!(corner, Corner::Open | Corner::Any))
            || words(&text).any(|word| word == "addon");
        let (level, odds) = (level_of(&text)?, amount(&text, "odds")?);
        let weight = amount(&text, "weight")?.unwrap_or(1.0);
        let name = Self { text, corners, level, weight, odds, trim };
        let (kinds, present) = (name.kinds(), name.kinds().present());
        ensure!(present != 0, "a cell with no filled corner is never drawn; leave its tile out");
        ensure!(
            trim || present & SOLID != 0 || kinds == kinds.upper(),
            "a flat kind is drawn only where it is an upper corner; name the tile as in 0000_3300"
        );
        ensure!(
            odds.is_none() || present & SOLID != 0 && present >> YARD == 0,
            "part of a piece needs a solid corner and no yard; change its corners, or drop its odds"
        );
        Ok(name)
    }
}

impl TileName {
    /// Whether a name starts with eight corners, so that it is meant for a tile.
    pub fn has_corners(name: &str) -> bool {
        corners_of(name).is_some()
    }

    /// In lower case, with `_` between its words. Picks are hashed from this.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The lower corners 0 to 3, and then the upper ones.
    pub fn corners(&self) -> [Corner; 8] {
        self.corners
    }

    /// The only level that it is for.
    pub fn level(&self) -> Option<u32> {
        self.level
    }

    /// How often it is picked among tiles with its corners and sides.
    pub fn weight(&self) -> f32 {
        self.weight
    }

    /// If it is part of a piece, the odds that the piece is laid where it fits.
    pub fn odds(&self) -> Option<f32> {
        self.odds
    }

    /// Whether it is drawn on top of other tiles.
    pub fn is_trim(&self) -> bool {
        self.trim
    }

    pub(super) fn kinds(&self) -> Kinds {
        Kinds::from_fn(|corner| match self.corners[corner] {
            Corner::Block(kind) => kind.0,
            Corner::Yard => YARD,
            _ => 0,
        })
    }

    /// The set of kinds that it stands for. Beside a solid kind, a flat one is only a condition.
    pub(super) fn subject(&self) -> u32 {
        let present = self.kinds().present();
        present & if present & SOLID != 0 { SOLID } else { FLAT }
    }
}

impl fmt::Display for TileName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// States as a tile is named: the lower corners 0 to 3, then the upper, such as `1100_1000`.
pub(crate) fn corner_digits(corners: u8) -> String {
    let bits = corners.reverse_bits();
    format!("{:04b}_{:04b}", bits >> 4, bits & 15)
}
