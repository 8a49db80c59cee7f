//! Sets of chunks to ask for.

use foldhash::HashMap;

use crate::{Chunk, Result, limits, memory};

/// Some chunks of the infinite grid. A mesh of them lists its cells chunk by chunk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Region<'a> {
    /// The chunks within `radius` steps of `center`, row by row: 1 for radius 0, and 7 for radius 1.
    Around {
        /// The chunk in the middle.
        center: Chunk,
        /// The most steps from it.
        radius: u32,
    },
    /// Rows of chunks toward +Y, each running toward +X. Every second row is half a chunk to the
    /// right, so the whole is a rectangle.
    Rectangle {
        /// The chunk at the bottom left.
        first: Chunk,
        /// Chunks in a row.
        columns: u32,
        /// Rows.
        rows: u32,
    },
    /// These chunks, in this order. Repeats count once.
    Chunks(&'a [Chunk]),
}

impl Region<'_> {
    /// The chunks, unless they have too many cells at `cells_each` or lie past the end of the grid.
    pub(super) fn chunks(self, cells_each: u128) -> Result<Vec<Chunk>> {
        let count = match self {
            Self::Around { radius, .. } => 3 * u128::from(radius) * (u128::from(radius) + 1) + 1,
            Self::Rectangle { columns, rows, .. } => u128::from(columns) * u128::from(rows),
            Self::Chunks(chunks) => chunks.len() as u128,
        };
        let what = || match self {
            Self::Around { radius, .. } => format!("radius {radius}"),
            _ => format!("{count} chunks"),
        };
        ensure_limit!(
            count * cells_each <= limits::MAX_CELLS as u128,
            "{} would make over {} million cells; the limit is {} million, so ask for smaller regions",
            what(),
            count * cells_each / 1_000_000,
            limits::MAX_CELLS / 1_000_000
        );
        let mut chunks = memory::with_capacity(count as usize)?;
        let mut add = |from: Chunk, q: i64, r: i64| {
            checked_chunk(i64::from(from.q) + q, i64::from(from.r) + r)
                .map(|chunk| chunks.push(chunk))
        };
        match self {
            Self::Around { center, radius } => {
                let n = i64::from(radius);
                (-n..=n).try_for_each(|r| {
                    (-n - r.min(0)..=n - r.max(0)).try_for_each(|q| add(center, q, r))
                })?;
            }
            Self::Rectangle { first, columns, .. } => {
                let columns = i64::from(columns);
                (0..count as i64)
                    .try_for_each(|k| add(first, k % columns - k / columns / 2, k / columns))?;
            }
            Self::Chunks(list) => {
                let mut seen = HashMap::default();
                memory::reserve_table(&mut seen, list.len())?;
                list.iter()
                    .filter(|&&chunk| seen.insert(chunk, ()).is_none())
                    .try_for_each(|&chunk| add(chunk, 0, 0))?;
            }
        }
        Ok(chunks)
    }
}

/// The chunk at `(q, r)`, unless that is past the end of the grid.
#[inline]
pub fn checked_chunk(q: i64, r: i64) -> Result<Chunk> {
    let limit = limits::MAX_CHUNK_COORDINATE;
    ensure_limit!(
        q.unsigned_abs().max(r.unsigned_abs()) <= limit as u64,
        "chunk ({q}, {r}) is past the end of the grid; q and r must be from -{limit} to {limit}"
    );
    Ok(Chunk::new(q as i32, r as i32))
}
