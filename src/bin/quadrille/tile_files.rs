//! The options that read and write a set of tiles.

use std::path::PathBuf;

use quadrille::tiles::TileSet;
use quadrille::{Result, io};

use crate::output::warn;

#[derive(clap::Args)]
pub struct TileFiles {
    /// Tiles in place of the built-in ones: a .glb, .gltf or .obj file of named objects, or a folder of OBJ files
    #[arg(long, value_name = "FOLDER|FILE")]
    tiles: Option<PathBuf>,
    /// Write the tiles to a new .glb or .obj file, or a new folder, as a start for modeling others
    #[arg(long, value_name = "FOLDER|FILE")]
    save_tiles: Option<PathBuf>,
}

impl TileFiles {
    /// The tiles to build with, and the warnings that were printed of them.
    pub fn load(&self) -> Result<(TileSet, Vec<String>)> {
        let Some(path) = &self.tiles else { return Ok((TileSet::built_in()?, Vec::new())) };
        let (tiles, warnings) = io::load_tiles_checked(path)?;
        warnings.iter().for_each(|warning| warn(format_args!("{}: {warning}", path.display())));
        Ok((tiles, warnings))
    }

    /// Writes tiles, if that was asked for.
    pub fn save(&self, tiles: &TileSet) -> Result<()> {
        self.save_tiles.as_ref().map_or(Ok(()), |path| io::save_tiles(tiles, path))
    }
}
