//! The drafts of some chunks and of their halo, and how their rims meet.

use std::sync::Arc;

use super::draft::{Draft, Drafter, ON_RIM, PlanetSource};
use crate::base::gather::gather_with;
use crate::chunks::{Cache, surround};
use crate::{Chunk, NONE, Result, VertexId, memory};

/// Cells in one job of drafting.
const JOB: usize = 1 << 13;

/// What lies across one side of a chunk.
#[derive(Clone, Copy)]
pub struct Side {
    /// That chunk's place among the drafts, or `NONE` beyond the halo.
    pub place: u32,
    /// The same side, as that chunk numbers it.
    back: u32,
}

/// The drafts of the wanted chunks, in their order, and then those of the chunks round them.
pub struct Drafts {
    pub all: Vec<Arc<Draft>>,
    sides: Vec<[Side; 6]>,
    /// The edges of the rim along one side.
    length: usize,
}

impl Drafts {
    /// Drafts `wanted`, which has no repeats, and `rings` rings round them. With a `cache`, drafts
    /// are taken from it and left there.
    pub fn new(
        source: &PlanetSource,
        wanted: &[Chunk],
        rings: u32,
        cache: Option<&Cache>,
    ) -> Result<Self> {
        let (chunks, places) = surround(&source.globe, wanted, rings)?;
        let known = memory::collect(chunks.iter().map(|&chunk| cache?.get::<Draft>(chunk)))?;
        // Those that are known take no time, so a job has more of them.
        let (per_job, missing) = (
            JOB.div_ceil(source.options.least_cells() as usize),
            known.iter().filter(|it| it.is_none()).count(),
        );
        let per_job = per_job * chunks.len().max(1) / missing.max(1);
        let scratch = || Ok(Drafter::default());
        let all = gather_with(
            known.into_iter().zip(chunks),
            per_job,
            scratch,
            |drafter, (known, chunk)| match (known, cache) {
                (Some(known), _) => Ok(known),
                (None, Some(cache)) => Ok(cache.keep(chunk, source.draft(chunk, drafter)?)),
                (None, None) => source.draft(chunk, drafter).map(Arc::new),
            },
        )?;
        let side = |draft: &Draft, side: usize| {
            let place = *places.get(draft.around.get(side)?)?;
            let back = all[place as usize].around.iter().position(|&at| at == draft.chunk)?;
            Some(Side { place, back: back as u32 })
        };
        let sides = memory::collect(all.iter().map(|draft| {
            std::array::from_fn(|at| side(draft, at).unwrap_or(Side { place: NONE, back: 0 }))
        }))?;
        Ok(Self { all, sides, length: source.side_length() })
    }

    /// The five or six sides of a chunk.
    #[inline]
    pub fn sides(&self, place: usize) -> &[Side] {
        &self.sides[place][..self.all[place].around.len()]
    }

    /// Calls `visit(vertex, other, there)` for each vertex of a chunk's rim that the chunk at the
    /// place `other` numbers `there`. Chunks that `includes` turns down are left out.
    #[inline]
    fn for_each_twin<T: Copy>(
        &self,
        place: usize,
        includes: impl Fn(u32) -> Option<T>,
        mut visit: impl FnMut(usize, T, usize),
    ) {
        let (length, rim) = (self.length, self.all[place].rim.len());
        for (side, &Side { place: other, back }) in self.sides(place).iter().enumerate() {
            let Some(known) = Some(other).filter(|&other| other != NONE).and_then(&includes) else {
                continue;
            };
            let (start, end) = (side * length, (back as usize + 1) * length);
            visit(start, known, end % self.all[other as usize].rim.len());
            (1..length).for_each(|step| visit(start + step, known, end - step));
            visit((start + length) % rim, known, end - length);
        }
    }

    /// The ids of the vertices of a chunk whose neighbors are all drafted. The least of
    /// the chunks that share one owns it.
    pub fn vertex_ids(&self, place: usize, ids: &mut [VertexId]) {
        let chunk = self.all[place].chunk;
        crate::chunks::count_ids(chunk, 0, ids);
        let earlier =
            |other: u32| Some(self.all[other as usize].chunk).filter(|&other| other < chunk);
        self.for_each_twin(place, earlier, |vertex, chunk, there| {
            ids[vertex] = ids[vertex].min(VertexId { chunk, index: there as u32 });
        });
    }

    /// For an entry of a draft's `across` that leads over the rim: the side, and the cell there.
    #[inline]
    pub fn over_rim(&self, place: usize, entry: u32) -> (usize, u32) {
        let (edge, length) = ((entry & !ON_RIM) as usize, self.length);
        let Side { place: other, back } = self.sides[place][edge / length];
        let there = (back as usize + 1) * length - 1 - edge % length;
        (edge / length, self.all[other as usize].rim[there])
    }
}

/// The vertices of several chunks, numbered as one mesh. Each chunk brings those of its rim that no
/// earlier one did, and then its inner ones.
#[derive(Default)]
pub struct Numbering {
    /// For each chunk, room for the numbers of the longest rim.
    rims: Vec<u32>,
    stride: usize,
    /// The number after the last vertex that each chunk brings.
    ends: Vec<usize>,
}

impl Numbering {
    /// Numbers the chunks at `places`. `order` gives the index in that list of any that is in it.
    pub fn number(
        &mut self,
        drafts: &Drafts,
        places: impl ExactSizeIterator<Item = usize>,
        order: impl Fn(u32) -> Option<usize>,
    ) -> Result<()> {
        let stride = 6 * drafts.length;
        self.stride = stride;
        self.rims.clear();
        memory::resize(&mut self.rims, places.len() * stride, NONE)?;
        memory::resize(&mut self.ends, places.len(), 0)?;
        let mut next = 0;
        for (index, place) in places.enumerate() {
            let (draft, (earlier, own)) =
                (&drafts.all[place], self.rims.split_at_mut(index * stride));
            let includes = |other| order(other).filter(|&other| other < index);
            drafts.for_each_twin(place, includes, |vertex, other, there| {
                own[vertex] = earlier[other * stride + there];
            });
            for number in own[..draft.rim.len()].iter_mut().filter(|number| **number == NONE) {
                *number = next as u32;
                next += 1;
            }
            next += draft.points.len() - draft.rim.len();
            self.ends[index] = next;
        }
        Ok(())
    }

    /// The vertices that the first `count` chunks bring.
    #[inline]
    pub fn brought_by(&self, count: usize) -> usize {
        count.checked_sub(1).map_or(0, |last| self.ends[last])
    }

    /// Fills `numbers` with that of each vertex of `draft`, which is the chunk at `index`.
    pub fn numbers(&self, index: usize, draft: &Draft, numbers: &mut Vec<u32>) -> Result<()> {
        let (end, inner) = (self.ends[index] as u32, (draft.points.len() - draft.rim.len()) as u32);
        numbers.clear();
        memory::reserve(numbers, draft.points.len())?;
        numbers.extend_from_slice(&self.rims[index * self.stride..][..draft.rim.len()]);
        numbers.extend(end - inner..end);
        Ok(())
    }
}
