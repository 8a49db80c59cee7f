//! Tile sets in files, as an artist opens and exports them.

mod file;
mod folder;
mod loaded;
mod materials;

use std::path::Path;

use super::file::in_file;
use super::mesh::Objects;
use crate::Result;
use crate::tiles::{TileName, TileSet};
use loaded::Loaded;

/// The tiles of a `.glb`, `.gltf` or `.obj` file with an object for each, or of a folder with an
/// `.obj` file for each.
///
/// Each has a [tile's name](TileName), such as `1100_1000`. Objects may lie anywhere in their file.
/// [`load_tiles_checked`] also says what is not used or does not fit.
pub fn load_tiles(path: impl AsRef<Path>) -> Result<TileSet> {
    load(path.as_ref()).map(|loaded| loaded.tiles)
}

/// As [`load_tiles`], with a warning that names each file or object that is not used, each tile
/// whose [sides do not meet](TileSet::misfits), and each texture that cannot show.
pub fn load_tiles_checked(path: impl AsRef<Path>) -> Result<(TileSet, Vec<String>)> {
    load(path.as_ref())?.checked()
}

/// As [`load_tiles_checked`], from the bytes of one file. No other file is opened, so a `.glb`
/// suits it best.
pub fn read_tiles(bytes: &[u8]) -> Result<(TileSet, Vec<String>)> {
    file::read(Objects::read(bytes, TileName::has_corners)?)?.checked()
}

/// Writes tiles as [`load_tiles`] reads them: side by side in a new `.glb` or `.obj` file, or one by
/// one in a new or empty folder. It replaces no file, and a failure leaves no tile behind.
pub fn save_tiles(tiles: &TileSet, path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    match model_extension(path) {
        Some("gltf") => Err(invalid!("{} would be glTF as text; name it .glb", path.display())),
        Some(_) => file::save(tiles, path),
        None => folder::save(tiles, path),
    }
}

/// The extension of a path that stands for one file of tiles.
fn model_extension(path: &Path) -> Option<&'static str> {
    let own = path.extension().filter(|_| !path.is_dir())?;
    ["glb", "gltf", "obj"].into_iter().find(|known| own.eq_ignore_ascii_case(known))
}

fn load(path: &Path) -> Result<Loaded> {
    if model_extension(path).is_none() && !path.is_file() {
        return folder::load(path);
    }
    let objects = Objects::load(path, TileName::has_corners)?;
    file::read(objects).map_err(in_file(path))
}
