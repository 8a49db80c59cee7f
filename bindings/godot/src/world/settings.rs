//! A change of a world's settings, which loses no edit.

use quadrille::tiles::Block;
use quadrille::{Chunk, GameWorld};

use super::class::QuadrilleWorld;
use crate::base::Answer;
use crate::base::ids::chunk_in;

#[derive(Default)]
pub(super) struct Kept {
    /// Saves of the edits to cells that the settings no longer make.
    saves: Vec<Vec<u8>>,
    /// The save of the present settings without any edit.
    untouched: Vec<u8>,
    /// The blocks of the editor's sample town, which are no edits.
    pub sample: Vec<Block>,
}

impl QuadrilleWorld {
    /// Becomes a world of other settings. With `keep`, the edits stay if the ids do, and else wait for
    /// settings that bring their ids back.
    pub fn replace(&mut self, mut game: GameWorld, keep: bool) -> Answer {
        let layers = self.layers.again(&mut game)?;
        let mut kept = Kept { untouched: game.save()?, ..Kept::default() };
        if keep {
            self.clear_sample()?;
            let present = Some(self.game.save()?).filter(|save| *save != self.kept.untouched);
            for save in self.kept.saves.iter().chain(&present) {
                if !game.carry_over(save)? {
                    kept.saves.push(save.clone());
                }
            }
        }
        (self.game, self.layers, self.kept) = (game, layers, kept);
        if self.move_origin(chunk_in(self.origin_chunk)).is_err() {
            self.move_origin(Chunk::ORIGIN)?;
        }
        self.all_changed();
        Ok(())
    }

    /// Takes the sample town away, and gives the chunks that had blocks.
    pub(super) fn clear_sample(&mut self) -> Answer<Vec<Chunk>> {
        let chunks = self.game.blocks().chunks().collect();
        self.game.blocks_mut().build(&self.kept.sample, None)?;
        self.kept.sample.clear();
        Ok(chunks)
    }
}
