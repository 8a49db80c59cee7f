//! The cells within some steps of others, numbered as one graph.

use std::sync::Arc;

use foldhash::HashMap;

use crate::chunks::{Grid, Patch};
use crate::{CellId, Chunk, Csr, NONE, Result, check, limits, memory};

pub struct Halo {
    pub ids: Vec<CellId>,
    /// The neighbors of each cell. The outermost have none.
    pub links: Csr,
    /// The number of each cell that was asked for.
    pub asked: Vec<u32>,
}

/// The chunks that were reached, each with the number of each of its cells, or `NONE`.
#[derive(Default)]
struct Numbers {
    slots: HashMap<Chunk, usize>,
    chunks: Vec<(Arc<Patch>, Vec<u32>)>,
    /// The slot and the index of each number.
    cells: Vec<(usize, u32)>,
}

impl Numbers {
    fn slot(&mut self, chunk: Chunk, patch: impl FnOnce() -> Result<Arc<Patch>>) -> Result<usize> {
        if let Some(&slot) = self.slots.get(&chunk) {
            return Ok(slot);
        }
        check::count("cells round those of the caves", self.cells.len(), limits::MAX_CELLS)?;
        let patch = patch()?;
        let numbers = memory::filled(patch.mesh().cell_count(), NONE)?;
        memory::push(&mut self.chunks, (patch, numbers))?;
        memory::reserve_table(&mut self.slots, 1)?;
        Ok(*self.slots.entry(chunk).or_insert(self.chunks.len() - 1))
    }

    fn number(&mut self, slot: usize, index: u32) -> Result<u32> {
        let numbers = &mut self.chunks[slot].1;
        check::index("cell", index, numbers.len())?;
        if numbers[index as usize] == NONE {
            numbers[index as usize] = self.cells.len() as u32;
            memory::push(&mut self.cells, (slot, index))?;
        }
        Ok(numbers[index as usize])
    }
}

impl Halo {
    pub fn round(grid: &Grid, cells: &[CellId], steps: u32) -> Result<Self> {
        let (mut numbers, mut asked) = (Numbers::default(), memory::zeroed(cells.len())?);
        let (chunk_of, fetch) = (|at: usize| Ok(cells[at].chunk), crate::chunks::Fetch::Chunks);
        grid.by_chunk(cells.len(), chunk_of, fetch, &mut |_, patch, items| {
            let slot = numbers.slot(patch.chunk(), || Ok(Arc::clone(patch)))?;
            for &at in items {
                asked[at as usize] = numbers.number(slot, patch.cell(cells[at as usize])?)?;
            }
            Ok(())
        })?;
        let mut links = Csr::default();
        for _ in 0..steps {
            for cell in links.len()..numbers.cells.len() {
                let (slot, index) = numbers.cells[cell];
                let patch = Arc::clone(&numbers.chunks[slot].0);
                for (chunk, other) in
                    patch.links_of(index)?.iter().filter_map(|&at| patch.target(at))
                {
                    let near = chunk == patch.chunk();
                    let slot =
                        if near { slot } else { numbers.slot(chunk, || grid.patch(chunk))? };
                    memory::push(&mut links.items, numbers.number(slot, other)?)?;
                }
                links.end_row()?;
            }
        }
        (links.len()..numbers.cells.len()).try_for_each(|_| links.end_row())?;
        let id = |&(slot, index): &(usize, u32)| numbers.chunks[slot].0.cell_id(index);
        Ok(Self { ids: memory::collect(numbers.cells.iter().map(id))?, links, asked })
    }
}
