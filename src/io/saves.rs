//! Saved worlds as files.

use std::path::Path;

use super::file::{parse_file, write_file};
use crate::{GameWorld, Result};

impl GameWorld {
    /// [Saves](Self::save) to a file. Any old one stays whole until the new one is.
    pub fn save_file(&self, path: impl AsRef<Path>) -> Result<()> {
        let bytes = self.save()?;
        write_file(path, |out| Ok(out.write_all(&bytes)?))
    }

    /// [Loads](Self::load) from a file.
    pub fn load_file(path: impl AsRef<Path>) -> Result<Self> {
        parse_file(path.as_ref(), Self::load)
    }
}
