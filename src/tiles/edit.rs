//! Changing columns of blocks.

use std::sync::Arc;

use foldhash::HashMap;

use super::blocks::{Blocks, LayeredCell};
use super::column::{Column, EMPTY};
use super::fan::Held;
use super::redraw::Redraw;
use super::yards::{Yards, upset_layers};
use crate::chunks::{Fetch, Patch, Reader};
use crate::{Chunk, Result, VertexId, memory};

/// Room for this many is made at once.
const CELLS_OF_A_CLICK: usize = 64;

/// What a change will do, found before any of it is done.
#[derive(Default)]
struct Effects {
    redraw: Vec<LayeredCell>,
    /// How many more corners are in use in each chunk.
    corners: HashMap<Chunk, isize>,
    new_columns: usize,
    changed_columns: usize,
}

impl Blocks {
    /// Applies `change` to the column over each item's vertex, in order, and returns the cells to
    /// redraw if they are `wanted`. After an error nothing has changed.
    pub(crate) fn edit<T>(
        &mut self,
        items: &[T],
        vertex_of: impl Fn(&T) -> VertexId,
        change: impl Fn(&T, &mut Column),
        wanted: bool,
    ) -> Result<Vec<LayeredCell>> {
        let Effects { mut redraw, corners, new_columns, changed_columns } =
            self.effects(items, &vertex_of, &change, wanted)?;
        memory::reserve_table(&mut self.columns, new_columns)?;
        self.log.iter_mut().try_for_each(|log| memory::reserve_table(log, changed_columns))?;
        for (chunk, more) in corners {
            let key = self.key(chunk);
            let count = self.corners_in_use.entry(key).or_default();
            *count = count.saturating_add_signed(more);
            if *count == 0 {
                self.corners_in_use.remove(&key);
            }
        }
        for item in items {
            let (vertex, old) =
                (vertex_of(item), self.columns.get(&vertex_of(item)).unwrap_or(&EMPTY));
            let mut column = old.clone();
            change(item, &mut column);
            if let Some(log) = self.log.as_mut().filter(|_| column != *old) {
                log.entry(vertex).or_insert_with(|| old.clone());
            }
            self.ceiling = self.ceiling.max(column.height());
            match column == Column::EMPTY {
                true => _ = self.columns.remove(&vertex),
                false => *self.columns.entry(vertex).or_default() = column,
            }
        }
        sort_and_dedup(&mut redraw);
        Ok(redraw)
    }

    /// It goes chunk by chunk and vertex by vertex, so that it keeps nothing for each item.
    fn effects<T>(
        &self,
        items: &[T],
        vertex_of: impl Fn(&T) -> VertexId,
        change: impl Fn(&T, &mut Column),
        wanted: bool,
    ) -> Result<Effects> {
        let (mut effects, mut sorted, mut cells) = (Effects::default(), Vec::new(), Vec::new());
        let mut yards = Yards::new(self);
        for item in items.iter().filter(|_| wanted) {
            let (vertex, old) = (vertex_of(item), self.column(vertex_of(item)));
            let mut new = old.clone();
            change(item, &mut new);
            upset_layers(old, &new).try_for_each(|layer| yards.bar(vertex, layer))?;
        }
        let vertex_of = |item: u32| vertex_of(&items[item as usize]);
        let chunk_of = |item| Ok(vertex_of(item as u32).chunk);
        let mut visit = |reader: Reader, patch: &Arc<Patch>, group: &[u32]| {
            sorted.clear();
            memory::reserve(&mut sorted, group.len())?;
            sorted.extend(group.iter().map(|&item| (vertex_of(item).index, item)));
            sorted.sort_unstable();
            memory::reserve(&mut cells, if wanted { CELLS_OF_A_CLICK } else { 0 })?;
            let mut redraw = Redraw::new(self, &mut cells);
            for run in sorted.chunk_by(|a, b| a.0 == b.0) {
                let id = vertex_of(run[0].1);
                let (vertex, old) = (Held::new(reader, patch, patch.vertex(id)?), self.column(id));
                let mut new = old.clone();
                run.iter().for_each(|&(_, item)| change(&items[item as usize], &mut new));
                if new == *old {
                    continue;
                }
                effects.new_columns += usize::from(*old == Column::EMPTY);
                effects.changed_columns += 1;
                let more = isize::from(new.height() > 0) - isize::from(old.height() > 0);
                if more != 0 {
                    reader.cells_round(patch, vertex.index, |cell| {
                        memory::reserve_table(&mut effects.corners, 1)?;
                        *effects.corners.entry(cell.chunk).or_default() += more;
                        Ok(())
                    })?;
                }
                if wanted {
                    redraw.column(&vertex, old, &new)?;
                    redraw.yards(&mut yards, &vertex, old, &new)?;
                }
            }
            redraw.finish()?;
            sort_and_dedup(&mut cells);
            memory::reserve(&mut effects.redraw, cells.len())?;
            effects.redraw.append(&mut cells);
            Ok(())
        };
        self.ground.by_chunk(items.len(), chunk_of, Fetch::SurroundingsOnce, &mut visit)?;
        Ok(effects)
    }
}

/// The order is that of the fields. As one number they compare without a branch.
fn sort_and_dedup(cells: &mut Vec<LayeredCell>) {
    cells.sort_unstable_by_key(|&LayeredCell { cell, level }| {
        let [q, r] = [cell.chunk.q, cell.chunk.r].map(|at| at.abs_diff(i32::MIN));
        [q, r, cell.index, level].into_iter().fold(0, |key, field| key << 32 | u128::from(field))
    });
    cells.dedup();
}
