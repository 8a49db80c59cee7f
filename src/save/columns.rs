//! The blocks in a save. docs/saves.md defines a column's style, and the mark of its kinds.

use foldhash::HashMap;

use super::bytes::{Reader, Writer, damaged};
use crate::tiles::{Blocks, Column, KIND_WORDS, Kind, Paint};
use crate::{Chunk, Result, VertexId, memory};

fn bytes_of(paint: Paint) -> [u8; 8] {
    bytemuck::cast([paint.wall, paint.roof])
}

/// The number that stands for a column's kinds. Most columns have one small word of kinds at most, and
/// their mark is twice that word. Otherwise it is `2 * count + 1`, and `count` words follow the column.
fn kinds_mark(column: &Column) -> u64 {
    match (0..KIND_WORDS).rfind(|&word| column.kind_word(word) != 0) {
        None => 0,
        Some(0) if column.kind_word(0) < 1 << 24 => 2 * column.kind_word(0),
        Some(last) => 2 * (last as u64 + 1) + 1,
    }
}

fn read_kinds(from: &mut Reader, mark: u64, column: &mut Column) -> Result<()> {
    let count = if mark % 2 == 1 { mark / 2 } else { 1 };
    if count > KIND_WORDS as u64 {
        return Err(damaged("a column has too many kinds"));
    }
    for word in 0..count as u32 {
        let bits: u64 = if mark % 2 == 1 { from.take()? } else { mark / 2 };
        for (layer, more) in (0..16).map(|at| (16 * word + at, (bits >> (4 * at) & 15) as u32)) {
            if more > 0 {
                let kind = Kind::new(1 + more).ok().filter(|_| column.has(layer));
                column.set(layer, Some(kind.ok_or_else(|| damaged("a block has no such kind"))?));
            }
        }
    }
    Ok(())
}

pub(super) fn write(out: &mut Writer, blocks: &Blocks) -> Result<()> {
    // Chunk by chunk, since many short sorts take less than a long one.
    let (mut numbers, mut chunks) = (HashMap::default(), HashMap::<Chunk, Vec<_>>::default());
    for (vertex, column) in &blocks.columns {
        memory::reserve_table(&mut chunks, 1)?;
        memory::push(chunks.entry(vertex.chunk).or_default(), (vertex.index, column))?;
        if let Some(paint) = column.paint {
            memory::reserve_table(&mut numbers, 1)?;
            numbers.insert(bytes_of(paint), 0);
        }
    }
    let mut paints = memory::collect(numbers.keys().copied())?;
    paints.sort_unstable();
    numbers.extend(paints.iter().copied().zip(1u64..));
    out.put(paints.as_flattened())?;
    let mut chunks = memory::collect(chunks.into_iter())?;
    chunks.sort_unstable_by_key(|chunk| chunk.0);
    out.put(chunks.len() as u32)?;
    for (chunk, mut columns) in chunks {
        columns.sort_unstable_by_key(|column| column.0);
        out.put((chunk.q, chunk.r, columns.len() as u32))?;
        let mut next = 0;
        for (index, column) in columns {
            let is_tall = column.height() > 32;
            let paint = column.paint.map_or(0, |paint| numbers[&bytes_of(paint)]);
            let kinds = kinds_mark(column);
            let style = kinds * (paints.len() as u64 + 1) + paint;
            out.put((index - next, 2 * style + u64::from(is_tall), column.layers[0]))?;
            if is_tall {
                out.put(<[u32; 7]>::try_from(&column.layers[1..]).unwrap_or_default())?;
            }
            if kinds % 2 == 1 {
                (0..kinds as usize / 2).try_for_each(|word| out.put(column.kind_word(word)))?;
            }
            next = index + 1;
        }
    }
    // These counts could be worked out again, but only by making every chunk that has blocks.
    out.put(blocks.corner_counts().len() as u32)?;
    blocks.corner_counts().try_for_each(|(chunk, count)| out.put((chunk.q, chunk.r, count as u32)))
}

/// The saved blocks, on the ground of `old`.
pub(super) fn read(from: &mut Reader, old: &Blocks) -> Result<Blocks> {
    let (paints, mut columns) = (from.take::<&[u8]>()?.as_chunks::<8>().0, Vec::new());
    for _ in 0..from.take::<u32>()? {
        let ((q, r, count), mut next) = (from.take::<(i32, i32, u32)>()?, 0u32);
        for _ in 0..count {
            let (gap, marks, first): (u32, u64, u32) = from.take()?;
            let mut column = Column::EMPTY;
            column.layers[0] = first;
            if marks % 2 == 1 {
                column.layers[1..].copy_from_slice(&from.take::<[u32; 7]>()?);
            }
            let (style, paint_choices) = (marks / 2, paints.len() as u64 + 1);
            let mut paint = style;
            // Most columns have only houses, and are spared the division.
            if style >= paint_choices {
                read_kinds(from, style / paint_choices, &mut column)?;
                paint %= paint_choices;
            }
            if let Some(number) = paint.checked_sub(1) {
                let [wall, roof] = bytemuck::cast(paints[number as usize]);
                column.paint = Some(Paint { wall, roof });
            }
            let index = next.saturating_add(gap);
            memory::push(&mut columns, (VertexId::new(q, r, index), column))?;
            next = index.saturating_add(1);
        }
    }
    let mut counts = Vec::new();
    for _ in 0..from.take::<u32>()? {
        let (q, r, count): (i32, i32, u32) = from.take()?;
        memory::push(&mut counts, (Chunk::new(q, r), count as usize))?;
    }
    old.replaced(columns, &counts)
}
