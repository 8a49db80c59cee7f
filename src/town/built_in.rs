//! The built-in tiles.

use super::model::{Kit, Model};
use super::{grounds, houses, walls};
use crate::Result;
use crate::tiles::TileSet;

impl TileSet {
    /// Tiles made in code. Houses are paved stone quays on layer 0, and have roofs, windows, doors and
    /// arches above it. Walls have battlements and gates, and there are roads, fields and gardens. They
    /// suit layers about as high as a cell is wide.
    pub fn built_in() -> Result<Self> {
        let mut set = Self::new();
        let kit: Kit = &mut |name, model: Model| set.add_named(name, &model.mesh()?);
        houses::add(kit)?;
        walls::add(kit)?;
        grounds::add(kit)?;
        Ok(set)
    }
}
