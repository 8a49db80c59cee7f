//! A set as it is read, and the check of it.

use crate::io::mesh::quoted;
use crate::tiles::TileSet;
use crate::{Mesh, Result, memory};

/// Tiles, and what there is to say of them.
#[derive(Default)]
pub(super) struct Loaded {
    pub tiles: TileSet,
    /// Each tile's object or file, as the artist spelled it.
    sources: Vec<String>,
    warnings: Vec<String>,
}

impl Loaded {
    pub fn add(&mut self, name: &str, source: &str, mesh: &Mesh) -> Result<()> {
        self.tiles.add_named(name, mesh)?;
        memory::push(&mut self.sources, quoted(source))
    }

    pub fn warn(&mut self, warning: String) -> Result<()> {
        memory::push(&mut self.warnings, warning)
    }

    /// The tiles and the warnings, after the slower checks of UVs and of sides that do not meet.
    pub fn checked(self) -> Result<(TileSet, Vec<String>)> {
        let Self { tiles, sources, mut warnings } = self;
        for ((_, mesh), source) in tiles.named().zip(&sources) {
            let is_mapped = mesh.uvs().is_some_and(|uvs| uvs.iter().any(|uv| *uv != uvs[0]));
            let textured = mesh.materials().iter().find(|material| material.texture.is_some());
            if let Some(material) = textured.filter(|_| !is_mapped) {
                let material = quoted(&material.name);
                let warning =
                    format!("{source} has no UVs for the texture of {material}; unwrap it");
                memory::push(&mut warnings, warning)?;
            }
        }
        let misfits = tiles.misfits_called(&sources)?;
        memory::reserve(&mut warnings, misfits.len())?;
        warnings.extend(misfits);
        Ok((tiles, warnings))
    }
}
