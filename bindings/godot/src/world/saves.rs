//! Undo and saves.

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::{Error, error_string};
use godot::prelude::*;
use quadrille::Chunk;
use quadrille::limits::MAX_FILE_BYTES;

use super::class::QuadrilleWorld;
use crate::base::{Answer, Failure, whole};

fn cannot(verb: &str, path: &GString, error: Error) -> Failure {
    failure!("cannot {verb} {path}: {}", error_string(error.ord().into()))
}

#[godot_api(secondary)]
impl QuadrilleWorld {
    /// Ends a group of edits: one step for [method undo].
    #[func]
    fn commit(&mut self) -> Answer {
        Ok(self.game.commit()?)
    }

    /// Takes back the last group of edits, and returns whether there was one.
    #[func]
    fn undo(&mut self) -> Answer<bool> {
        let chunks = self.game.undo()?;
        Ok(self.stepped(chunks))
    }

    /// Makes the group that was last undone again, and returns whether there was one.
    #[func]
    fn redo(&mut self) -> Answer<bool> {
        let chunks = self.game.redo()?;
        Ok(self.stepped(chunks))
    }

    /// Sets how many groups are kept: 1,000 at first.
    #[func]
    fn set_undo_limit(&mut self, groups: i64) -> Answer {
        self.game.set_undo_limit(whole("groups", groups)? as usize);
        Ok(())
    }

    /// All edits, as bytes for a save file of your own.
    #[func]
    fn save_bytes(&self) -> Answer<PackedByteArray> {
        Ok(self.game.save()?.into())
    }

    /// Replaces all edits with those of a save, which must be of the same grid and noise. It forgets the history.
    #[func]
    fn load_bytes(&mut self, bytes: PackedByteArray) -> Answer<Error> {
        self.game.restore(bytes.as_slice())?;
        self.kept.sample.clear();
        self.all_changed();
        Ok(Error::OK)
    }

    /// Saves all edits to a file, such as `user://town.world`. If that fails, an older file stays whole.
    #[func]
    fn save_file(&self, path: GString) -> Answer<Error> {
        const SUFFIX: &str = ".part";
        let bytes = self.save_bytes()?;
        let file = FileAccess::open(&format!("{path}{SUFFIX}"), ModeFlags::WRITE);
        let mut file = file.ok_or_else(|| cannot("write", &path, FileAccess::get_open_error()))?;
        let part = file.get_path_absolute().to_string();
        file.store_buffer(&bytes);
        file.close();
        // Godot 4.3 does not tell of a failed write.
        let saved = std::fs::OpenOptions::new().write(true).open(&part).and_then(|file| {
            if file.metadata()?.len() != bytes.len() as u64 {
                return Err(std::io::ErrorKind::StorageFull.into());
            }
            file.sync_all()?;
            drop(file);
            std::fs::rename(&part, part.strip_suffix(SUFFIX).unwrap_or(&part))
        });
        saved.map(|()| Error::OK).map_err(|error| {
            let _ = std::fs::remove_file(&part);
            failure!("cannot write {path}: {error}")
        })
    }

    /// As [method load_bytes], from a file.
    #[func]
    fn load_file(&mut self, path: GString) -> Answer<Error> {
        let file = FileAccess::open(&path, ModeFlags::READ);
        let mut file = file.ok_or_else(|| cannot("read", &path, FileAccess::get_open_error()))?;
        let length = file.get_length();
        ensure!(
            length <= MAX_FILE_BYTES as u64,
            "{path} has {length} bytes; the limit is {MAX_FILE_BYTES}"
        );
        let loaded = self.load_bytes(file.get_buffer(length as i64));
        loaded.map_err(|Failure(message)| failure!("{path}: {message}"))
    }
}

impl QuadrilleWorld {
    fn stepped(&mut self, chunks: Option<Vec<Chunk>>) -> bool {
        chunks.map(|chunks| self.chunks_changed(chunks, true)).is_some()
    }
}
