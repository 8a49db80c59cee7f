//! A tile set as a folder of OBJ files.

use std::fs;
use std::path::{Path, PathBuf};

use super::file::{TEMPORARY, follow_links};
use super::{MeshStyle, load_obj, save_mesh};
use crate::limits::MAX_TILES;
use crate::tiles::{TileSet, corner_digits};
use crate::{Error, Result, check};

/// The tiles in the `.obj` files of a folder. Other files, and hidden ones, are skipped.
///
/// A file's name gives the states of its lower corners 0 to 3 and of its upper ones: `1100_1000.obj`.
/// `1100_1000_level2.obj` is for that level only, and any further words name a variant.
pub fn load_tiles(folder: impl AsRef<Path>) -> Result<TileSet> {
    let folder = folder.as_ref();
    let failed = |error| Error::Io(format!("cannot read the folder {}: {error}", folder.display()));
    let mut files: Vec<(String, PathBuf)> = Vec::new();
    for entry in fs::read_dir(folder).map_err(failed)? {
        let path = entry.map_err(failed)?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if let Some(stem) = name.strip_suffix(".obj").filter(|_| !name.starts_with('.')) {
            check::count("tiles", files.len() + 1, MAX_TILES)?;
            files.push((stem.to_owned(), path));
        }
    }
    ensure!(
        !files.is_empty(),
        "{} has no .obj files; give the folder that holds the tiles",
        folder.display()
    );
    // The order decides which variant a cell gets, so it may not depend on the file system.
    files.sort();
    let mut set = TileSet::new();
    for (stem, path) in files {
        let about = |error: Error| error.about(format_args!("{}", path.display()));
        let (corners, level) = parse_name(&stem).map_err(about)?;
        set.add(corners, level, &load_obj(&path)?).map_err(about)?;
    }
    Ok(set)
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

/// Writes each tile to a new or empty folder, named as [`load_tiles`] reads them. A failure leaves
/// no tile behind.
pub fn save_tiles(tiles: &TileSet, folder: impl AsRef<Path>) -> Result<()> {
    let folder = folder.as_ref();
    write_folder(folder, |draft| {
        for (index, (corners, level, mesh)) in tiles.tiles().enumerate() {
            let level = level.map(|level| format!("_level{level}")).unwrap_or_default();
            let name = format!("{}{level}_{index:04}.obj", corner_digits(corners));
            save_mesh(mesh, &MeshStyle::default(), draft.join(name))?;
        }
        Ok(())
    })
    .map_err(|error| error.about(format_args!("cannot write the folder {}", folder.display())))
}

/// Lets `write` fill a temporary folder, which is then moved into place.
fn write_folder(folder: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let folder = follow_links(folder)?;
    let exists = folder.exists();
    ensure!(
        !exists || fs::read_dir(&folder)?.next().is_none(),
        "it is not empty; choose a new folder, so that no modeled tile is replaced"
    );
    // Renaming works only within one file system, and this is on the right one.
    let nearest = folder.ancestors().find(|above| above.exists()).unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new().prefix(TEMPORARY).tempdir_in(nearest)?;
    write(draft.path())?;
    if exists {
        // The folder itself stays, with its owner and for whoever has it open.
        for entry in fs::read_dir(draft.path())? {
            let entry = entry?;
            fs::rename(entry.path(), folder.join(entry.file_name()))?;
        }
        return Ok(());
    }
    folder.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(fs::rename(draft.path(), folder)?)
}
