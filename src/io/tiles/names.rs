//! The names of tiles.

use crate::tiles::{TileSet, corner_digits};
use crate::{Mesh, Result};

pub(super) fn is_tile(name: &str) -> bool {
    parse_name(name.get(..9).unwrap_or_default()).is_ok()
}

pub(super) fn filled(name: &str) -> u8 {
    parse_name(name).map_or(0, |name| name.0)
}

pub(super) fn add(set: &mut TileSet, name: &str, mesh: &Mesh) -> Result<()> {
    let (corners, level) = parse_name(&name.to_lowercase())?;
    set.add(corners, level, mesh)
}

pub(super) fn named(tiles: &TileSet) -> impl Iterator<Item = (String, &Mesh)> {
    tiles.tiles().enumerate().map(|(index, (corners, level, mesh))| {
        let level = level.map(|level| format!("_level{level}")).unwrap_or_default();
        (format!("{}{level}_{index:04}", corner_digits(corners)), mesh)
    })
}

fn parse_name(stem: &str) -> Result<(u8, Option<u32>)> {
    let mut words = stem.split(|letter: char| !letter.is_alphanumeric());
    let mut half = || {
        let digits = words.next().filter(|word| word.len() == 4)?;
        u8::from_str_radix(digits, 2).ok()
    };
    let Some((lower, upper)) = half().zip(half()) else {
        return Err(invalid!(
            "a tile's name must start with its four lower and four upper corner states, such as \
             1100_1000.obj; rename it or move it out of the folder"
        ));
    };
    let numbered = |rest: &&str| !rest.starts_with(char::is_alphabetic);
    let level = words.find_map(|word| word.strip_prefix("level").filter(numbered)).map(|number| {
        let number = if number.is_empty() { words.next().unwrap_or_default() } else { number };
        number
            .parse()
            .map_err(|_| invalid!("'level {number}' names no level; write it as in level2"))
    });
    Ok(((lower << 4 | upper).reverse_bits(), level.transpose()?))
}
