//! A coin flip for each tile.

use super::{JOB_TILES, WorldGenerator, WorldMap};
use crate::base::random::hash;
use crate::{CellId, Mesh, Result, memory, threads};

/// Makes each tile 0 or 1, evenly.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RandomTiles {
    seed: u64,
}

impl RandomTiles {
    /// The generator of `seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed }
    }

    fn flips(self, count: usize) -> Result<Vec<u8>> {
        let mut tiles = memory::zeroed(count)?;
        threads::for_each(tiles.chunks_mut(JOB_TILES).enumerate(), |(job, tiles)| {
            let first = (job * JOB_TILES / 64) as u64;
            spread_bits((first..).map(|word| hash(self.seed, word)), tiles);
            Ok(())
        })?;
        Ok(tiles)
    }
}

impl WorldGenerator for RandomTiles {
    fn generate(&self, width: u32, height: u32) -> Result<WorldMap> {
        WorldMap::new(width, height, self.flips(WorldMap::tile_count(width, height)?)?)
    }

    /// Where the cells have ids, those decide.
    fn generate_on(&self, mesh: &Mesh) -> Result<Vec<u8>> {
        match mesh.cell_ids() {
            Some(ids) => {
                memory::collect(ids.iter().map(|&id| (cell_bits(self.seed, id) & 1) as u8))
            }
            None => self.flips(mesh.cell_count()),
        }
    }
}

/// 64 random bits that depend on a seed and a cell alone. Saved worlds depend on them.
#[inline]
pub(super) fn cell_bits(seed: u64, CellId { chunk, index }: CellId) -> u64 {
    hash(hash(seed, chunk.bits()), index.into())
}

/// Writes each bit of `words`, lowest first, as a byte of `tiles`.
pub(super) fn spread_bits(mut words: impl Iterator<Item = u64>, tiles: &mut [u8]) {
    fn spread(word: u64) -> [u8; 64] {
        // Each byte keeps its own bit of a copy of `eight`, and a carry lifts that to the top.
        bytemuck::cast(word.to_le_bytes().map(|eight| {
            let own = (u64::from(eight) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            (((own + 0x7f7f_7f7f_7f7f_7f7f) >> 7) & 0x0101_0101_0101_0101).to_le_bytes()
        }))
    }
    let (whole, rest) = tiles.as_chunks_mut();
    whole.iter_mut().zip(&mut words).for_each(|(tiles, word)| *tiles = spread(word));
    if let Some(word) = words.next() {
        rest.copy_from_slice(&spread(word)[..rest.len()]);
    }
}
