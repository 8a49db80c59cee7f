//! The cells of any grid that a search has come to. Each gets a number when it is first seen.

use std::sync::Arc;

use foldhash::HashMap;
use glam::DVec3;

use super::InfiniteMap;
use super::infinite::base_of;
use crate::chunks::Patch;
use crate::layer::Filled;
use crate::{CellId, Chunk, NONE, Result, check, limits, memory};

#[derive(Debug, Default)]
pub(super) struct Window {
    /// Points count from its center.
    pub origin: Chunk,
    pub cells: Vec<Seen>,
    /// The neighbors of the cell that was last [looked round](Self::look_round).
    pub beside: Vec<Neighbor>,
    slots: HashMap<Chunk, u32>,
    chunks: Vec<Loaded>,
    /// The number of each cell of `chunks`. An entry counts only if that cell points back at it, so
    /// nothing is cleared between searches.
    numbers: Vec<u32>,
    /// How many of those entries have a chunk.
    taken: usize,
    /// The slots whose patches are held.
    held: Vec<u32>,
    /// Once more than this are held, the unused ones are released.
    sweep_at: usize,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Seen {
    pub center: DVec3,
    /// Its cost, negated for a wall.
    pub cost: f32,
    slot: u32,
    /// Its index in its patch.
    index: u32,
    /// Whether it is known to lead to the goal.
    pub arrives: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Neighbor {
    pub cell: u32,
    /// The side that it lies across, and its own side of that edge. Either may be [`NONE`].
    pub sides: [u32; 2],
}

#[derive(Debug)]
struct Loaded {
    chunk: Chunk,
    /// Only while the search is near. The grid's cache alone decides how long it lasts after that.
    held: Option<(Arc<Patch>, Option<Arc<Filled>>)>,
    /// Whether it was needed since the last sweep.
    used: bool,
    /// The place of its first cell in `numbers`.
    first: u32,
    offset: DVec3,
    /// The stamp of its edits when it was loaded.
    stamp: u64,
    /// Whether it is all of its grid. Its ids may then name any chunk.
    whole: bool,
}

impl Loaded {
    fn stamp_now(&self, map: &InfiniteMap) -> u64 {
        map.stamp((!self.whole).then_some(self.chunk))
    }
}

/// The number of a cell of a patch that is held. A new one notes where it lies and what it costs.
#[inline(always)]
fn see(
    map: &InfiniteMap,
    (numbers, cells): (&mut [u32], &mut Vec<Seen>),
    (loaded, slot): (&Loaded, u32),
    index: u32,
) -> Result<u32> {
    let number = &mut numbers[(loaded.first + index) as usize];
    let known =
        cells.get(*number as usize).is_some_and(|seen| (seen.slot, seen.index) == (slot, index));
    if !known && let Some((patch, base)) = &loaded.held {
        let center = patch.mesh().center(index)?.as_dvec3() + loaded.offset;
        let mut cost = base_of(base.as_deref(), index);
        if loaded.stamp != 0 {
            let id = patch.cell_id(index);
            cost = map.cell_edits(id.chunk).signed(id.index, cost);
        }
        *number = cells.len() as u32;
        memory::push(cells, Seen { center, cost, slot, index, arrives: false })?;
    }
    Ok(*number)
}

impl Window {
    /// Forgets every cell.
    pub fn reset(&mut self, origin: Chunk) {
        self.release();
        self.slots.clear();
        self.chunks.clear();
        self.cells.clear();
        (self.origin, self.taken) = (origin, 0);
    }

    /// Lets go of every patch.
    pub fn release(&mut self) {
        self.held.drain(..).for_each(|slot| self.chunks[slot as usize].held = None);
        self.sweep_at = 0;
    }

    /// Whether no wall, cost or edge of its chunks was edited since they were loaded.
    pub fn is_current(&self, map: &InfiniteMap) -> bool {
        self.chunks.iter().all(|loaded| loaded.stamp == loaded.stamp_now(map))
    }

    /// The id of a cell. A patch that is all of its grid must be held.
    #[inline]
    pub fn id(&self, cell: u32) -> CellId {
        let Seen { slot, index, .. } = self.cells[cell as usize];
        match &self.chunks[slot as usize] {
            Loaded { held: Some((patch, _)), .. } => patch.cell_id(index),
            &Loaded { chunk, .. } => CellId { chunk, index },
        }
    }

    /// The number of a cell.
    pub fn meet_id(&mut self, map: &InfiniteMap, cell: CellId) -> Result<u32> {
        let (patch, index) = map.grid().find_cell(cell)?;
        self.meet(map, patch.chunk(), index)
    }

    fn meet(&mut self, map: &InfiniteMap, chunk: Chunk, index: u32) -> Result<u32> {
        let slot = match self.slots.get(&chunk) {
            Some(&slot) => slot,
            None => self.load(map, chunk)?,
        };
        self.hold(map, slot)?;
        see(map, (&mut self.numbers, &mut self.cells), (&self.chunks[slot as usize], slot), index)
    }

    #[inline(never)]
    fn load(&mut self, map: &InfiniteMap, chunk: Chunk) -> Result<u32> {
        let (patch, slot) = (map.grid().patch(chunk)?, self.chunks.len() as u32);
        let (first, taken) = (self.taken as u32, self.taken + patch.mesh().cell_count());
        check::count("cells in the chunks of one search", taken, limits::MAX_CELLS)?;
        if self.numbers.len() < taken {
            memory::resize(&mut self.numbers, taken, 0)?;
        }
        let (offset, whole) =
            (map.grid().layout.offset(chunk, self.origin), !patch.has_neighbors());
        let mut loaded = Loaded { chunk, held: None, used: true, first, offset, stamp: 0, whole };
        loaded.stamp = loaded.stamp_now(map);
        memory::reserve_table(&mut self.slots, 1)?;
        memory::push(&mut self.chunks, loaded)?;
        self.slots.insert(chunk, slot);
        self.taken = taken;
        self.take(map, slot, patch).map(|()| slot)
    }

    #[inline(always)]
    fn hold(&mut self, map: &InfiniteMap, slot: u32) -> Result<()> {
        let loaded = &mut self.chunks[slot as usize];
        loaded.used = true;
        match (&loaded.held, loaded.chunk) {
            (Some(_), _) => Ok(()),
            (None, chunk) => self.take(map, slot, map.grid().patch(chunk)?),
        }
    }

    #[inline(never)]
    fn take(&mut self, map: &InfiniteMap, slot: u32, patch: Arc<Patch>) -> Result<()> {
        let base = map.base.filled(&patch)?;
        memory::push(&mut self.held, slot)?;
        self.chunks[slot as usize].held = Some((patch, base));
        Ok(())
    }

    /// Lets go of the patches that were not used since the last sweep. The search's front is about as
    /// long as the root of its area, so the next sweep waits until all of it has had time to be used.
    #[inline(never)]
    fn sweep(&mut self) {
        self.held.retain(|&slot| {
            let loaded = &mut self.chunks[slot as usize];
            let used = std::mem::take(&mut loaded.used);
            if !used {
                loaded.held = None;
            }
            used
        });
        self.sweep_at = self.held.len() + 32 + 2 * self.chunks.len().isqrt();
    }

    /// Fills `beside` with the cells across the edges of one, walls too.
    #[inline(always)]
    pub fn look_round(&mut self, map: &InfiniteMap, cell: u32) -> Result<()> {
        let Seen { slot, index, .. } = self.cells[cell as usize];
        if self.held.len() > self.sweep_at {
            self.sweep();
        }
        self.hold(map, slot)?;
        self.beside.clear();
        if self.chunks[slot as usize].whole {
            return self.look_round_mesh(map, slot, index);
        }
        let mut side = 0;
        loop {
            // Most neighbors are in the same patch, and only the others need the whole window.
            let (loaded, mut far) = (&self.chunks[slot as usize], None);
            let Some((patch, _)) = &loaded.held else { return Ok(()) };
            for &link in &patch.links_of(index)?[side as usize..] {
                let sides = [side, link.side];
                side += 1;
                let Some((chunk, other)) = patch.target(link) else { continue };
                if chunk != loaded.chunk {
                    far = Some((chunk, other, sides));
                    break;
                }
                let cell = see(map, (&mut self.numbers, &mut self.cells), (loaded, slot), other)?;
                memory::push(&mut self.beside, Neighbor { cell, sides })?;
            }
            let Some((chunk, other, sides)) = far else { return Ok(()) };
            let cell = self.meet(map, chunk, other)?;
            memory::push(&mut self.beside, Neighbor { cell, sides })?;
        }
    }

    /// The same on a grid that is one mesh, where cells may touch that are not across each other's sides.
    #[inline(never)]
    fn look_round_mesh(&mut self, map: &InfiniteMap, slot: u32, index: u32) -> Result<()> {
        let loaded = &self.chunks[slot as usize];
        let Some((patch, _)) = &loaded.held else { return Ok(()) };
        let side = |from, to| {
            let found =
                patch.links_of(from).map(|links| links.iter().position(|link| link.cell == to));
            found.map(|side| side.map_or(NONE, |side| side as u32))
        };
        for other in patch.mesh().cells_beside(index)? {
            let cell = see(map, (&mut self.numbers, &mut self.cells), (loaded, slot), other)?;
            let sides = [side(index, other)?, side(other, index)?];
            memory::push(&mut self.beside, Neighbor { cell, sides })?;
        }
        Ok(())
    }
}
