//! The cave rule on a rectangle, 64 tiles to a word.

use fearless_simd::{Level, dispatch};

use super::Caves;
use crate::world::random::spread_bits;
use crate::world::{JOB_TILES, WorldMap};
use crate::{Random, Result, memory, threads};

/// Words in one job for a thread.
const JOB_WORDS: usize = 1 << 15;
/// Words that are stepped together.
const RUN: usize = 256;

/// The steps of [`Caves`] one at a time, to watch them or to smooth a map of one's own.
///
/// In a step, a tile becomes rock if 5 or more of the 9 tiles in the square round it are rock, and
/// open otherwise. Everything past the border is rock.
///
/// ```
/// use quadrille::world::{CaveAutomaton, WorldMap};
///
/// let pillar = WorldMap::from_fn(5, 5, |x, y| u8::from((x, y) == (2, 2)))?;
/// let mut automaton = CaveAutomaton::new(&pillar)?;
/// automaton.step()?;
/// assert_eq!(automaton.map()?.get(2, 2), Some(0));
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct CaveAutomaton {
    width: u32,
    height: u32,
    /// Words to a row. At least one bit is left over, which is rock and parts it from the next.
    stride: usize,
    /// A set bit is rock. A row and a word of rock come before the tiles, and after them.
    words: Vec<u64>,
    next: Vec<u64>,
}

impl CaveAutomaton {
    /// Starts from a map, in which every value but [`Caves::OPEN`] is rock.
    pub fn new(map: &WorldMap) -> Result<Self> {
        Self::from_rows(map.width, map.height, |row, words| {
            let tiles = &map.tiles[row * map.width as usize..][..map.width as usize];
            for (word, tiles) in words.iter_mut().zip(tiles.chunks(64)) {
                let push = |word, &tile| word << 1 | u64::from(tile != Caves::OPEN);
                *word = tiles.iter().rev().fold(0, push);
            }
        })
    }

    /// Starts from tiles that are each rock with the chance `rock`, to the nearest 1/1024.
    pub(super) fn scattered(width: u32, height: u32, seed: u64, rock: f32) -> Result<Self> {
        const DIGITS: u32 = 10;
        let chance = (rock * (1 << DIGITS) as f32 + 0.5) as u32;
        Self::from_rows(width, height, |row, words| {
            let mut random = Random::keyed(seed, row as u64);
            // An OR with random bits takes the chance of a 1 halfway to 1, and an AND halfway to 0.
            // For 0.101 in binary, from its last digit: OR gives 1/2, AND 1/4 and OR 5/8.
            let digit = |word: u64, digit: u32, bits: u64| match chance >> digit & 1 {
                0 => word & bits,
                _ => word | bits,
            };
            if chance < 1 << DIGITS {
                words.fill_with(|| (0..DIGITS).fold(0, |word, at| digit(word, at, random.bits())));
            }
        })
    }

    fn from_rows(width: u32, height: u32, fill: impl Fn(usize, &mut [u64]) + Sync) -> Result<Self> {
        WorldMap::tile_count(width, height)?;
        let stride = width as usize / 64 + 1;
        let count = stride * (height as usize + 2) + 2;
        let (mut words, next) = (memory::filled(count, !0)?, memory::filled(count, !0)?);
        let band = (JOB_WORDS / 8).div_ceil(stride);
        let bands = words[stride + 1..count - stride - 1].chunks_mut(band * stride);
        threads::for_each(bands.enumerate(), |(index, words)| {
            for (words, row) in words.chunks_exact_mut(stride).zip(index * band..) {
                fill(row, words);
            }
            wall_off(words, stride, width);
            Ok(())
        })?;
        Ok(Self { width, height, stride, words, next })
    }

    /// Takes one step.
    pub fn step(&mut self) -> Result<()> {
        let Self { width, stride, ref words, ref mut next, .. } = *self;
        let (level, job) = (Level::new(), JOB_WORDS.next_multiple_of(stride));
        let jobs = next[stride + 1..words.len() - stride - 1].chunks_mut(job);
        threads::for_each(jobs.enumerate(), |(index, next)| {
            for (next, start) in next.chunks_mut(RUN).zip((index * job..).step_by(RUN)) {
                dispatch!(level, _ => vote(&words[start..], stride, next));
            }
            wall_off(next, stride, width);
            Ok(())
        })?;
        std::mem::swap(&mut self.words, &mut self.next);
        Ok(())
    }

    /// The tiles as they are now.
    pub fn map(&self) -> Result<WorldMap> {
        let width = self.width as usize;
        let mut tiles = memory::zeroed(width * self.height as usize)?;
        let band = JOB_TILES.div_ceil(width);
        threads::for_each(tiles.chunks_mut(band * width).enumerate(), |(index, tiles)| {
            let rows = self.words[1..].chunks_exact(self.stride).skip(1 + index * band);
            for (tiles, words) in tiles.chunks_exact_mut(width).zip(rows) {
                spread_bits(words.iter().copied(), tiles);
            }
            Ok(())
        })?;
        WorldMap::new(self.width, self.height, tiles)
    }
}

/// Makes rock of the bits left over in each row.
fn wall_off(rows: &mut [u64], stride: usize, width: u32) {
    rows.chunks_exact_mut(stride).for_each(|row| row[stride - 1] |= !0 << (width % 64));
}

/// Steps a run of words. `words` starts a row and a word before them.
#[inline(always)]
fn vote(words: &[u64], stride: usize, next: &mut [u64]) {
    /// The ones and the twos of the sum of three bits, for 64 sums at once.
    #[inline(always)]
    fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
        (a ^ b ^ c, (a & b) | (c & (a ^ b)))
    }
    let count = next.len() + 2;
    let [above, level, below] = [0, 1, 2].map(|row| &words[row * stride..][..count]);
    let (mut ones, mut twos) = ([0; RUN + 2], [0; RUN + 2]);
    let (ones, twos) = (&mut ones[..count], &mut twos[..count]);
    for at in 0..count {
        (ones[at], twos[at]) = add(above[at], level[at], below[at]);
    }
    for (at, next) in next.iter_mut().enumerate() {
        let across = |columns: &[u64]| {
            let (left, own, right) = (columns[at], columns[at + 1], columns[at + 2]);
            add(own << 1 | left >> 63, own, own >> 1 | right << 63)
        };
        let ((one, two), (other_two, four)) = (across(ones), across(twos));
        // The count is one + 2 * (two + other_two) + 4 * four.
        *next = (four & (one | two | other_two)) | (one & two & other_two);
    }
}
