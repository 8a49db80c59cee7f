//! A tile set as a folder, with an OBJ file for each tile.

use std::fs;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::loaded::Loaded;
use super::materials::with_materials;
use crate::io::file::{TEMPORARY, follow_links, in_file};
use crate::io::mesh::{ObjFiles, quoted};
use crate::limits::MAX_TILES;
use crate::tiles::TileSet;
use crate::{Error, Result, check, memory};

/// The set of a folder's files, and a warning for each thing in it that is not used.
pub(super) fn load(folder: &Path) -> Result<Loaded> {
    let failed = |error| Error::Io(format!("cannot read the folder {}: {error}", folder.display()));
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (mut files, mut others): (Vec<(String, PathBuf)>, _) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(folder).map_err(failed)? {
        let path = entry.map_err(failed)?.path();
        let name = name_of(&path).to_lowercase();
        match name.strip_suffix(".obj") {
            // Systems leave these of their own accord.
            _ if name.starts_with('.') || name == "thumbs.db" || name == "desktop.ini" => {}
            Some(stem) => {
                check::count("tiles", files.len() + 1, MAX_TILES)?;
                files.push((stem.to_owned(), path));
            }
            None => memory::push(&mut others, path)?,
        }
    }
    ensure!(
        !files.is_empty(),
        "{} has no .obj files; give the folder that holds the tiles, or one file with all of them",
        folder.display()
    );
    // The order numbers the tiles, so it may not depend on the file system.
    files.sort_unstable();
    others.sort_unstable();
    let (mut loaded, mut reader, mut told) =
        (Loaded::default(), ObjFiles::default(), HashSet::default());
    for (stem, path) in files {
        let ((mesh, left_out), name) = (reader.load(&path)?, name_of(&path));
        loaded.add(&stem, &name, &mesh).map_err(in_file(&path))?;
        // Each phrase is told once, since all the files may lack the same picture.
        for phrase in left_out.into_iter().filter(|phrase| told.insert(phrase.clone())) {
            loaded.warn(format!("left out of {}: {phrase}", quoted(&name)))?;
        }
    }
    let read = reader.into_files();
    let used = HashSet::from_iter(read.iter().flat_map(|file| file.ancestors()));
    for path in
        others.iter().filter(|path| !path.canonicalize().is_ok_and(|it| used.contains(&*it)))
    {
        let name = quoted(&name_of(path));
        loaded
            .warn(format!("{name} is not used: it is no .obj file, and none of those names it"))?;
    }
    Ok(loaded)
}

/// Writes the tiles with their vertex colors, and with materials for programs that drop those.
pub(super) fn save(tiles: &TileSet, folder: &Path) -> Result<()> {
    write_folder(folder, |draft| ObjFiles::save(draft, &with_materials(tiles, true)?, "tiles.mtl"))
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
