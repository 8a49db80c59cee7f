//! Which triangles of a chunk are paired: all that sets one chunk apart from another.

use foldhash::HashMap;

use super::OrganicGrid;
use super::lattice::{SINGLE, neighbor};
use super::template::Template;
use crate::mesh::Matching;
use crate::{Chunk, Result, memory, threads};

/// A word for each triangle, and one more: the number of its first cell, over its gap in two bits.
#[derive(Clone, Copy)]
pub struct Layout<'a>(pub &'a [u32]);

impl Layout<'_> {
    /// A triangle's dissolved edge, or `SINGLE`.
    #[inline]
    pub fn gap(self, triangle: usize) -> usize {
        self.0[triangle] as usize & 3
    }

    /// The cell that starts at a corner. For a dissolved edge it is the next cell to start.
    #[inline]
    pub fn cell(self, triangle: usize, corner: usize) -> u32 {
        (self.0[triangle] >> 2) + corner as u32 - u32::from(self.gap(triangle) < corner)
    }

    /// The number of single triangles before this one. Each has a third cell.
    #[inline]
    pub fn singles_before(self, triangle: usize) -> u32 {
        (self.0[triangle] >> 2) - 2 * triangle as u32
    }

    pub fn cell_count(self) -> usize {
        self.0[self.0.len() - 1] as usize >> 2
    }

    pub fn single_count(self) -> usize {
        self.singles_before(self.0.len() - 1) as usize
    }
}

/// The layouts of the wanted chunks, in their order, and then those of the chunks round them.
pub struct Layouts {
    places: HashMap<Chunk, u32>,
    words: Vec<u32>,
    stride: usize,
}

impl Layouts {
    /// Pairs `wanted`, which has no repeats, and `rings` rings round them. With `cached`, layouts are
    /// taken from the grid's cache and left there.
    pub fn new(
        grid: &OrganicGrid,
        template: &Template,
        wanted: &[Chunk],
        rings: u32,
        cached: bool,
    ) -> Result<Self> {
        let (chunks, places) = surround(wanted, rings)?;
        let stride = template.triangle_count() + 1;
        let mut words: Vec<u32> = memory::zeroed(chunks.len().saturating_mul(stride))?;
        let per_job = (1usize << 13).div_ceil(stride);
        let jobs = chunks.chunks(per_job).zip(words.chunks_mut(per_job * stride));
        threads::for_each_with(
            jobs,
            || Ok(Matching::default()),
            |matching, (chunks, words)| {
                for (&chunk, words) in chunks.iter().zip(words.chunks_mut(stride)) {
                    if cached && let Some(known) = grid.cache.layout(chunk) {
                        words.copy_from_slice(&known);
                        continue;
                    }
                    template.hexagon.pair(
                        &template.candidates,
                        grid.seed(),
                        grid.options(),
                        chunk,
                        matching,
                    )?;
                    pack(template, matching, words);
                    if cached {
                        grid.cache.keep_layout(chunk, memory::copy(words)?);
                    }
                }
                Ok(())
            },
        )?;
        Ok(Self { places, words, stride })
    }

    /// Where a chunk stands in the list, if it was paired.
    #[inline]
    pub fn place(&self, chunk: Chunk) -> Option<usize> {
        self.places.get(&chunk).map(|&place| place as usize)
    }

    #[inline]
    pub fn at(&self, place: usize) -> Layout<'_> {
        Layout(&self.words[place * self.stride..][..self.stride])
    }
}

fn pack(template: &Template, matching: &Matching, words: &mut [u32]) {
    let mut cells = 0;
    for (word, edges) in words.iter_mut().zip(template.candidates.edge_of.as_chunks::<3>().0) {
        let [a, b, c] = edges.map(|edge| u32::from(matching.dissolved[edge as usize]));
        *word = cells << 2 | (SINGLE as u32 - 3 * a - 2 * b - c);
        cells += 3 - a - b - c;
    }
    words[template.triangle_count()] = cells << 2;
}

/// `wanted` and then the rings round them, and the place of each in that list.
fn surround(wanted: &[Chunk], rings: u32) -> Result<(Vec<Chunk>, HashMap<Chunk, u32>)> {
    let (mut chunks, mut places) = (memory::copy(wanted)?, HashMap::default());
    memory::reserve_table(&mut places, wanted.len() + 32)?;
    places.extend(wanted.iter().copied().zip(0..));
    let mut start = 0;
    for _ in 0..rings {
        for place in std::mem::replace(&mut start, chunks.len())..chunks.len() {
            memory::reserve_table(&mut places, 6)?;
            for direction in 0..6 {
                let chunk = neighbor(chunks[place], direction);
                if *places.entry(chunk).or_insert(chunks.len() as u32) as usize == chunks.len() {
                    memory::push(&mut chunks, chunk)?;
                }
            }
        }
    }
    Ok((chunks, places))
}
