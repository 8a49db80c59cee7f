//! Undo and redo.
//!
//! Each part notes what a key held before its first change in a group. Putting those values back is an
//! edit like any other, so it notes in turn what redoes the group.

use super::world::{GameWorld, Group};
use crate::layer::{Change, Kind, Undo};
use crate::{Chunk, Result, memory};

const DONE: usize = 0;
const UNDONE: usize = 1;

impl Group {
    fn is_empty(&self) -> bool {
        let map = [&self.walls, &self.costs].into_iter().chain(&self.passages);
        let mut all = self.heights.iter().chain(map).chain(&self.layers);
        self.columns.is_empty() && all.all(Undo::is_empty)
    }
}

/// Edits gather in a group until [`commit`](Self::commit), which is one step to undo.
impl GameWorld {
    /// Ends the group of edits. If it has any, what was undone can no longer be redone.
    pub fn commit(&mut self) -> Result<()> {
        memory::reserve(&mut self.history[DONE], 1)?;
        let group = self.take_group(memory::with_capacity(self.layers.len())?);
        if !group.is_empty() {
            self.history[UNDONE].clear();
            self.history[DONE].push(group);
            self.set_undo_limit(self.undo_limit);
        }
        Ok(())
    }

    /// Keeps only so many groups to undo: 1,000 at first. 0 forgets them all.
    pub fn set_undo_limit(&mut self, groups: usize) {
        self.undo_limit = groups;
        self.history.iter_mut().for_each(|all| drop(all.drain(..all.len().saturating_sub(groups))));
    }

    /// Ends the group of edits, and takes back the last. It returns the chunks in which the ground,
    /// a block or a value changed, in rising order, or `None` if there is nothing to undo.
    pub fn undo(&mut self) -> Result<Option<Vec<Chunk>>> {
        self.take_step(DONE, UNDONE)
    }

    /// Makes the edits that were last undone again, and returns what [`undo`](Self::undo) does.
    pub fn redo(&mut self) -> Result<Option<Vec<Chunk>>> {
        self.take_step(UNDONE, DONE)
    }

    /// Puts back the last group of the stack `from`, and pushes what takes that back onto `to`.
    fn take_step(&mut self, from: usize, to: usize) -> Result<Option<Vec<Chunk>>> {
        self.commit()?;
        memory::reserve(&mut self.history[to], 1)?;
        let room = memory::with_capacity(self.layers.len())?;
        let spare = memory::with_capacity(self.layers.len())?;
        let Some(group) = self.history[from].pop() else { return Ok(None) };
        let (redraw, back) = (self.put_back(&group), self.take_group(room));
        if redraw.is_ok() {
            self.history[to].push(back);
        } else {
            // Memory ran out part way, so take back the part that was done. If that fails too, no harm
            // lasts: the group has every old value, so the next try ends in the right state.
            _ = self.put_back(&back);
            self.take_group(spare);
            self.history[from].push(group);
        }
        redraw.map(Some)
    }

    /// Gives everything in a group its old value, and returns the chunks to redraw. It asks the grid
    /// for all that it needs before it changes anything, since a user's function may fail there.
    fn put_back(&mut self, group: &Group) -> Result<Vec<Chunk>> {
        let mut heights = Vec::new();
        if let Some((undo, lifted)) = group.heights.as_ref().zip(self.grid.lifted()) {
            heights = undo.changes(&lifted.edited().heights)?;
        }
        let moved = self.grid.moved_by(&heights)?;
        let mut redraw = memory::copy(&moved)?;
        let mut note = |kind: Kind, changes: &[Change]| {
            changes.iter().try_for_each(|&(key, _)| kind.chunks(&self.grid, key, &mut redraw))
        };
        let (walls, costs) =
            (group.walls.changes(&self.map.walls)?, group.costs.changes(&self.map.costs.edits)?);
        note(Kind::Cell, &walls)?;
        note(Kind::Cell, &costs)?;
        let changes =
            |table: usize| group.passages[table].changes(self.map.passages.tables()[table]);
        let passages = [changes(0)?, changes(1)?, changes(2)?];
        // An edge is redrawn on both sides and a link where it starts. Slopes belong to no chunk.
        note(Kind::Edge, &passages[0])?;
        note(Kind::Cell, &passages[1])?;
        let mut layers = memory::with_capacity(group.layers.len())?;
        for (undo, (_, layer)) in group.layers.iter().zip(&self.layers) {
            layers.push(undo.changes(&layer.values().edits)?);
            note(layer.values().kind, &layers[layers.len() - 1])?;
        }
        let columns = memory::collect(group.columns.iter())?;
        let cells =
            self.blocks.edit(&columns, |at| *at.0, |at, column| column.clone_from(at.1), true)?;
        for cells in cells.chunk_by(|a, b| a.cell.chunk == b.cell.chunk) {
            memory::push(&mut redraw, cells[0].cell.chunk)?;
        }
        if !heights.is_empty() {
            self.grid.change_heights(&heights, &moved)?;
        }
        self.map.walls.apply(walls.iter().copied())?;
        self.map.costs.apply(&costs)?;
        for (changes, table) in passages.iter().zip(self.map.passages.tables_mut()) {
            table.apply(changes.iter().copied())?;
        }
        for (changes, (_, layer)) in layers.iter().zip(&mut self.layers) {
            layer.values_mut().edits.apply(changes.iter().copied())?;
        }
        redraw.sort_unstable();
        redraw.dedup();
        Ok(redraw)
    }
}
