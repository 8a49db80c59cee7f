//! Which triangles of a chunk are paired: all that sets one chunk apart from another.

use foldhash::HashMap;

use super::lattice::SINGLE;
use super::options::OrganicOptions;
use super::spokes::Dissolved;
use super::template::Template;
use crate::chunks::{Cache, ChunkLattice, Stored, Torus, surround};
use crate::{Chunk, Result, memory, threads};

/// The fewest triangles in a job.
const JOB: usize = 1 << 11;

/// All that the chunks of one grid are made from.
pub struct OrganicSource {
    pub seed: u64,
    pub options: OrganicOptions,
    pub lattice: ChunkLattice,
    pub torus: Torus,
    pub template: Template,
    /// The vector instructions to use.
    pub level: fearless_simd::Level,
}

/// The words of a chunk's [`Pairs`], as the cache keeps them.
struct Words(Vec<u32>);

impl Stored for Words {
    const KIND: u8 = 1;

    fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

/// A word for each triangle, and one more: the number of its first cell, over its gap in two bits.
///
/// A triangle has a cell at each corner but the one where its dissolved edge starts. If its word is
/// `10 << 2 | 1`, edge 1 is dissolved, corner 0 has cell 10, corner 2 has cell 11, and the next
/// triangle's word starts with 12.
#[derive(Clone, Copy)]
pub struct Pairs<'a>(pub &'a [u32]);

impl Pairs<'_> {
    /// A triangle's dissolved edge, or `SINGLE`.
    #[inline]
    pub fn gap(self, triangle: usize) -> usize {
        self.0[triangle] as usize & 3
    }

    pub fn gaps(self) -> impl Iterator<Item = usize> {
        (0..self.0.len() - 1).map(move |triangle| self.gap(triangle))
    }

    #[inline]
    pub fn first_cell(self, triangle: usize) -> u32 {
        self.0[triangle] >> 2
    }

    pub fn cell_count(self) -> usize {
        self.0[self.0.len() - 1] as usize >> 2
    }

    /// Each single triangle has a third cell.
    pub fn single_count(self) -> usize {
        self.cell_count() - 2 * (self.0.len() - 1)
    }
}

/// The pairs of the wanted chunks, in their order, and then those of the chunks round them.
pub struct PairTable {
    places: HashMap<Chunk, u32>,
    words: Vec<u32>,
    stride: usize,
}

impl PairTable {
    /// Pairs `wanted`, which has no repeats, and `rings` rings round them. With a `cache`, pairs are
    /// taken from it and left there.
    pub fn new(
        source: &OrganicSource,
        wanted: &[Chunk],
        rings: u32,
        cache: Option<&Cache>,
    ) -> Result<Self> {
        let ((chunks, places), template) =
            (surround(&source.lattice, wanted, rings)?, &source.template);
        let stride = template.triangle_count() + 1;
        let mut words: Vec<u32> = memory::zeroed(chunks.len().saturating_mul(stride))?;
        let per_job = JOB.div_ceil(stride).max(chunks.len() / 256);
        let jobs = chunks.chunks(per_job).zip(words.chunks_mut(per_job * stride));
        threads::for_each_with(
            jobs,
            || Ok(Dissolved::default()),
            |dissolved, (chunks, words)| {
                for (&chunk, words) in chunks.iter().zip(words.chunks_mut(stride)) {
                    let chunk = source.torus.home(chunk);
                    if let Some(known) = cache.and_then(|cache| cache.get::<Words>(chunk)) {
                        words.copy_from_slice(&known.0);
                        continue;
                    }
                    let (pairing, preferred, random) =
                        template.hexagon.plan(source.seed, &source.options, chunk);
                    template.spokes.choose(pairing, preferred, random, dissolved)?;
                    pack(template.hexagon.gaps(dissolved), words);
                    if let Some(cache) = cache {
                        cache.keep(chunk, Words(memory::copy(words)?));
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
    pub fn at(&self, place: usize) -> Pairs<'_> {
        Pairs(&self.words[place * self.stride..][..self.stride])
    }
}

fn pack(gaps: impl Iterator<Item = usize>, words: &mut [u32]) {
    let mut cells = 0;
    for (word, gap) in words.iter_mut().zip(gaps) {
        *word = cells << 2 | gap as u32;
        cells += 2 + u32::from(gap == SINGLE);
    }
    words[words.len() - 1] = cells << 2;
}
