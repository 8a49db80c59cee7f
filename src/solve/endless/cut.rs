//! Cutting any grid into blocks, in three ways whose borders differ.
//!
//! A block is named by the chunks that it lies in: one chunk, two that touch, or all that meet at a
//! corner. The cut follows links and not positions, so heights do not move it.

use arrayvec::ArrayVec;

use crate::chunks::{Grid, Patch};
use crate::{Chunk, Result, memory};

pub(super) const PHASES: usize = 3;

/// The chunks of a block, in rising order.
pub(super) type Key = ArrayVec<Chunk, 9>;

/// The blocks that a chunk's cells lie in, in one phase.
pub(super) struct Cut {
    pub keys: Vec<Key>,
    of_cell: Vec<u8>,
}

/// The other chunks that touch one, once each.
pub(super) fn touching(grid: &Grid, chunk: Chunk) -> ArrayVec<Chunk, 8> {
    let mut found = ArrayVec::new();
    for other in grid.layout.around(chunk).into_iter().filter_map(|it| grid.layout.home(it).ok()) {
        if other != chunk && !found.contains(&other) {
            found.push(other);
        }
    }
    found
}

impl Cut {
    pub fn new(grid: &Grid, patch: &Patch, phase: usize) -> Result<Self> {
        let (own, count) = (patch.chunk(), patch.mesh().cell_count());
        let around = if phase == 0 { ArrayVec::new() } else { touching(grid, own) };
        let mut beside = ArrayVec::<_, 8>::new();
        for &other in &around {
            beside.extend(steps_from(patch, other)?.map(|steps| (other, steps)));
        }
        let mut cut = Self { keys: Vec::new(), of_cell: memory::zeroed(count)? };
        let mut least = memory::filled(count, u64::MAX)?;
        // Each cell goes to the edge or the corner that is nearest.
        for (at, (first, steps)) in beside.iter().enumerate() {
            let near_first = touching(grid, *first);
            let partners = if phase == 1 { &beside[at..=at] } else { &beside[at + 1..] };
            for (second, more) in
                partners.iter().filter(|it| phase == 1 || near_first.contains(&it.0))
            {
                let near_second = touching(grid, *second);
                let at_corner =
                    |it: &Chunk| phase == 2 && near_first.contains(it) && near_second.contains(it);
                let others =
                    around.iter().filter(|&it| it == first || it == second || at_corner(it));
                let mut key: Key = others.copied().chain([own]).collect();
                key.sort_unstable();
                for cell in 0..count {
                    let distance = u64::from(steps[cell]) + u64::from(more[cell]);
                    if distance < least[cell] {
                        (least[cell], cut.of_cell[cell]) = (distance, cut.keys.len() as u8);
                    }
                }
                cut.keys.push(key);
            }
        }
        if cut.keys.is_empty() {
            cut.keys.push(Key::from_iter([own]));
        }
        Ok(cut)
    }

    #[inline]
    pub fn key(&self, cell: u32) -> &Key {
        &self.keys[usize::from(self.of_cell[cell as usize])]
    }
}

/// Each cell's steps from those that touch another chunk, if any do.
fn steps_from(patch: &Patch, other: Chunk) -> Result<Option<Vec<u32>>> {
    let (cells, links) = (patch.mesh().cells(), patch.links()?);
    let neighbors =
        |cell: u32| links[cells.range(cell)].iter().filter_map(|&link| patch.target(link));
    let (mut steps, mut queue) =
        (memory::filled(cells.len(), u32::MAX)?, memory::with_capacity(cells.len())?);
    queue.extend((0..cells.len() as u32).filter(|&cell| neighbors(cell).any(|it| it.0 == other)));
    queue.iter().for_each(|&cell| steps[cell as usize] = 0);
    let mut next = 0;
    while let Some(&cell) = queue.get(next) {
        for (chunk, neighbor) in neighbors(cell) {
            if chunk == patch.chunk() && steps[neighbor as usize] == u32::MAX {
                steps[neighbor as usize] = steps[cell as usize] + 1;
                queue.push(neighbor);
            }
        }
        next += 1;
    }
    Ok((next > 0).then_some(steps))
}
