//! Changing columns of blocks.

use foldhash::HashMap;

use super::blocks::{Blocks, LayeredCell};
use super::column::{Column, EMPTY};
use super::fan::Held;
use super::reach::{Changes, Reach};
use crate::chunks::Fetch;
use crate::{Chunk, Result, VertexId, memory};

/// What a change will do, found before any of it is done.
#[derive(Default)]
struct Plan {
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
        let Plan { mut redraw, corners, new_columns, changed_columns } =
            self.plan(items, &vertex_of, &change, wanted)?;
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
        redraw.sort_unstable();
        redraw.dedup();
        Ok(redraw)
    }

    /// It goes chunk by chunk and vertex by vertex, so that it keeps nothing for each item.
    fn plan<T>(
        &self,
        items: &[T],
        vertex_of: impl Fn(&T) -> VertexId,
        change: impl Fn(&T, &mut Column),
        wanted: bool,
    ) -> Result<Plan> {
        let (mut plan, mut sorted, mut cells) = (Plan::default(), Vec::new(), Vec::new());
        let mut changes = Changes::default();
        for item in items.iter().filter(|_| wanted) {
            let old = self.column(vertex_of(item));
            let mut new = old.clone();
            change(item, &mut new);
            changes.add(vertex_of(item), &old.difference(&new))?;
        }
        let changing = |vertex, layer| changes.touch(vertex, layer);
        let (mut reach, floors) = (Reach::new(self, &changing), self.floors());
        let vertex_of = |item: u32| vertex_of(&items[item as usize]);
        let chunk_of = |item| Ok(vertex_of(item as u32).chunk);
        self.ground.by_chunk(
            items.len(),
            chunk_of,
            Fetch::SurroundingsOnce,
            &mut |reader, patch, group| {
                sorted.clear();
                memory::reserve(&mut sorted, group.len())?;
                sorted.extend(group.iter().map(|&item| (vertex_of(item).index, item)));
                sorted.sort_unstable();
                for run in sorted.chunk_by(|a, b| a.0 == b.0) {
                    let vertex = vertex_of(run[0].1);
                    let (index, old) = (patch.vertex(vertex)?, self.column(vertex));
                    let mut new = old.clone();
                    run.iter().for_each(|&(_, item)| change(&items[item as usize], &mut new));
                    if new == *old {
                        continue;
                    }
                    plan.new_columns += usize::from(*old == Column::EMPTY);
                    plan.changed_columns += 1;
                    let more = isize::from(new.height() > 0) - isize::from(old.height() > 0);
                    let (change, floor) = (old.difference(&new), floors.of(patch, index));
                    // Paint shows on every level, and what is on the ground shows at level 0.
                    let height = old.height().max(new.height());
                    let painted = old.paint != new.paint && height > 0;
                    let levels = (0..=height).filter(|&level| painted || change.touches(level));
                    let grounded = (painted || change.has(0)).then_some(0);
                    reader.cells_round(patch, index, |cell| {
                        memory::reserve_table(&mut plan.corners, 1)?;
                        *plan.corners.entry(cell.chunk).or_default() += more;
                        if !wanted {
                            return Ok(());
                        }
                        let own = Held::cell(reader, patch, cell)?;
                        reach.note(&own, floor, &change)?;
                        let shift = floor.abs_diff(floors.lowest(&own.patch, own.index));
                        levels.clone().map(|level| level + shift).chain(grounded).try_for_each(
                            |level| memory::push(&mut cells, LayeredCell { cell, level }),
                        )
                    })?;
                    if wanted && change.height() > 0 {
                        reach.yards(reader, (patch, index), &change, &mut cells)?;
                    }
                }
                reach.pieces(reader, &mut cells)?;
                cells.sort_unstable();
                cells.dedup();
                memory::reserve(&mut plan.redraw, cells.len())?;
                plan.redraw.append(&mut cells);
                Ok(())
            },
        )?;
        Ok(plan)
    }
}
