//! The id of a cell or a vertex as one `int`, so that many fit in a packed array.
//!
//! From the top bit down: a 0, a bit that tells the layout, `q`, `r` and the index. So cell 5 of
//! chunk (1, 2) is `1 << 46 | 2 << 30 | 5`, and in chunk (0, 0) an id is its index. Games save these
//! numbers, so the layouts never change.

use godot::prelude::*;
use quadrille::{CellId, Chunk, VertexId};

use super::error::Answer;
use super::values::{each, packed};

pub const NONE: i64 = -1;

/// The bits of each coordinate, and of the index. An id takes the first layout that it fits.
const LAYOUTS: [(u32, u32); 2] = [(16, 30), (25, 12)];

pub trait Id: Copy {
    const NAME: &str;

    fn of(chunk: Chunk, index: u32) -> Self;

    fn parts(self) -> (Chunk, u32);
}

macro_rules! ids {
    ($($id:ty: $name:literal),+) => {$(
        impl Id for $id {
            const NAME: &str = $name;

            fn of(chunk: Chunk, index: u32) -> Self {
                Self { chunk, index }
            }

            fn parts(self) -> (Chunk, u32) {
                (self.chunk, self.index)
            }
        }
    )+};
}

ids!(CellId: "cell", VertexId: "vertex");

#[inline]
pub fn id_out(id: impl Id) -> Answer<i64> {
    let (chunk, index) = id.parts();
    if index == quadrille::NONE {
        return Ok(NONE);
    }
    for (layout, (side, low)) in (0..).zip(LAYOUTS) {
        let fits = |value: i32| (-1 << (side - 1)..1 << (side - 1)).contains(&value);
        if fits(chunk.q) && fits(chunk.r) && index >> low == 0 {
            let [q, r] = [chunk.q, chunk.r].map(|value| i64::from(value) & ((1 << side) - 1));
            return Ok(layout << 62 | (q << side | r) << low | i64::from(index));
        }
    }
    Err(failure!(
        "chunk {chunk} is too far out for ids in Godot; they reach 16,777,215 chunks from (0, 0), \
         or 32,767 where a chunk has over 4,096 cells or vertices"
    ))
}

#[inline]
pub fn id_in<I: Id>(id: i64) -> Answer<I> {
    ensure!(id >= 0, "the {0} is {id}, which stands for none; give the id of a {0}", I::NAME);
    let (side, low) = LAYOUTS[(id >> 62) as usize];
    let signed = |shift: u32| (id << (64 - side - shift) >> (64 - side)) as i32;
    Ok(I::of(Chunk::new(signed(low + side), signed(low)), (id & ((1 << low) - 1)) as u32))
}

pub fn ids_in<I: Id>(ids: &PackedInt64Array) -> Answer<Vec<I>> {
    each(ids.as_slice(), |&id| id_in(id))
}

pub fn ids_out(
    ids: impl IntoIterator<Item: Id, IntoIter: ExactSizeIterator>,
) -> Answer<PackedInt64Array> {
    each(ids, id_out).map(packed)
}

pub fn chunk_in(chunk: Vector2i) -> Chunk {
    Chunk::new(chunk.x, chunk.y)
}

pub fn chunk_out(chunk: Chunk) -> Vector2i {
    Vector2i::new(chunk.q, chunk.r)
}

pub fn chunks_out(chunks: impl IntoIterator<Item = Chunk>) -> Array<Vector2i> {
    chunks.into_iter().map(chunk_out).collect()
}
