//! Tile sets in files, as an artist opens and exports them.

mod dressed;
mod file;
mod folder;
mod names;

use std::path::Path;

use super::mesh::{Objects, quoted};
use crate::tiles::TileSet;
use crate::{Result, memory};
use names::{is_tile, named};

/// The tiles of a `.glb`, `.gltf` or `.obj` file with an object for each, or of a folder with an
/// `.obj` file for each.
///
/// A name gives the tile's lower corners 0 to 3 and its upper ones: `1100_1000`.
/// `1100_1000_level2` is for that level only, and any further words name a variant.
/// [`load_tiles_checked`] also says what is not used or does not fit.
pub fn load_tiles(path: impl AsRef<Path>) -> Result<TileSet> {
    load(path.as_ref()).map(|(tiles, _)| tiles)
}

/// As [`load_tiles`], with a warning that names each file or object that is not used, each tile
/// whose [sides do not meet](TileSet::misfits), and each texture that cannot show.
pub fn load_tiles_checked(path: impl AsRef<Path>) -> Result<(TileSet, Vec<String>)> {
    checked(load(path.as_ref())?)
}

/// As [`load_tiles_checked`], from the bytes of one file. No other file is opened, so a `.glb`
/// suits it best.
pub fn read_tiles(bytes: &[u8]) -> Result<(TileSet, Vec<String>)> {
    checked(file::read(Objects::read(bytes, is_tile)?)?)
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

fn load(path: &Path) -> Result<(TileSet, Vec<String>)> {
    if model_extension(path).is_none() && !path.is_file() {
        return folder::load(path);
    }
    let objects = Objects::load(path, is_tile)?;
    file::read(objects).map_err(|error| error.about(format_args!("{}", path.display())))
}

fn checked((tiles, mut warnings): (TileSet, Vec<String>)) -> Result<(TileSet, Vec<String>)> {
    for (name, mesh) in named(&tiles) {
        let is_mapped = mesh.uvs().is_some_and(|uvs| uvs.iter().any(|uv| *uv != uvs[0]));
        let textured = mesh.materials().iter().find(|material| material.texture.is_some());
        if let Some(material) = textured.filter(|_| !is_mapped) {
            let material = quoted(&material.name);
            let warning = format!("{name} has no UVs for the texture of {material}; unwrap it");
            memory::push(&mut warnings, warning)?;
        }
    }
    tiles.misfits()?.into_iter().try_for_each(|misfit| memory::push(&mut warnings, misfit))?;
    Ok((tiles, warnings))
}
