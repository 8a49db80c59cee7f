//! Where the chunks of a grid lie.

use std::any::Any;

use arrayvec::ArrayVec;
use foldhash::HashMap;
use glam::{DVec2, DVec3};

use super::area::Area;
use super::region::Region;
use super::sphere::Sphere;
use crate::{Chunk, Result, memory};

/// The chunks that touch one.
pub(crate) type Around = ArrayVec<Chunk, 8>;

/// Some of those, each with a point counted from its own center.
pub(crate) type Beside = ArrayVec<(Chunk, DVec2), 8>;

/// How chunks are laid out. It answers without making any.
pub(crate) trait Layout: Any + Send + Sync {
    /// The chunk whose patch holds the cells of `chunk`, or an error if the grid has no such chunk.
    fn home(&self, chunk: Chunk) -> Result<Chunk>;

    /// The center of `chunk`, counted from that of `origin`. Where the world wraps, that of the
    /// nearest copy.
    fn offset(&self, chunk: Chunk, origin: Chunk) -> DVec3;

    /// As [`offset`](Self::offset), for the very copies that the coordinates name.
    fn place(&self, chunk: Chunk, origin: Chunk) -> DVec3 {
        self.offset(chunk, origin)
    }

    /// The size of the world along X and Y, or 0 along an axis that does not wrap.
    fn period(&self) -> DVec2 {
        DVec2::ZERO
    }

    /// The chunk that a point most likely lies in, and the point counted from its center.
    fn locate(&self, point: DVec2) -> Result<(Chunk, DVec2)>;

    /// As [`locate`](Self::locate) for a point in space, which it gives as in the chunk's
    /// [plan](super::Patch::plan).
    fn locate_under(&self, point: DVec3) -> Result<(Chunk, DVec2)> {
        self.locate(point.truncate())
    }

    /// The sphere that the chunks lie on. Such a layout refuses what takes only X and Y.
    fn sphere(&self) -> Option<&dyn Sphere> {
        None
    }

    /// The chunks that touch `chunk`. On a plane the first half come before it: a vertex that
    /// several chunks share belongs to the earliest.
    fn around(&self, chunk: Chunk) -> Around;

    /// Those of the chunks round `chunk` that may reach a point near it, each with that point
    /// counted from its own center.
    fn beside(&self, chunk: Chunk, local: DVec2) -> Beside {
        let seen = |other| (other, local - self.offset(other, chunk).truncate());
        let reach = self.reach() + self.slack(local);
        let near = self.around(chunk).into_iter().map(seen);
        near.filter(|(_, point)| point.length_squared() <= reach * reach).collect()
    }

    /// The least distance between the centers of two chunks.
    fn width(&self) -> f64;

    /// How far from its center a chunk's cells may lie, seen from above.
    fn reach(&self) -> f64;

    /// More than the crack between two chunks near `point`: their frames round a shared vertex
    /// differently, and far out their centers are rounded too.
    fn slack(&self, point: DVec2) -> f64 {
        self.reach() * f64::from(f32::EPSILON) + point.abs().max_element() * 4.0 * f64::EPSILON
    }

    /// About how many chunks [`near`](Self::near) visits.
    fn count_near(&self, area: Area) -> f64;

    /// Calls `visit` with each chunk whose cells may touch an area, and with its center: each
    /// copy, where the world wraps. An area that reaches the end of the grid is refused before any
    /// is visited.
    fn near(&self, area: Area, visit: &mut dyn FnMut(Chunk, DVec2) -> Result<()>) -> Result<()>;

    /// The most chunks that a region has.
    fn count(&self, region: Region) -> u128;

    /// Calls `visit` with each chunk of a region, in its order. Some may come twice.
    fn list(&self, region: Region, visit: &mut dyn FnMut(Chunk)) -> Result<()>;
}

/// `chunks` and then `rings` rings round them, and the place of each in that list.
pub(crate) fn surround(
    layout: &impl Layout,
    chunks: &[Chunk],
    rings: u32,
) -> Result<(Vec<Chunk>, HashMap<Chunk, u32>)> {
    let (mut all, mut places) = (memory::copy(chunks)?, HashMap::default());
    memory::reserve_table(&mut places, chunks.len() + 32)?;
    places.extend(chunks.iter().copied().zip(0..));
    let mut start = 0;
    for _ in 0..rings {
        for place in std::mem::replace(&mut start, all.len())..all.len() {
            memory::reserve_table(&mut places, 8)?;
            for chunk in layout.around(all[place]) {
                if *places.entry(chunk).or_insert(all.len() as u32) as usize == all.len() {
                    memory::push(&mut all, chunk)?;
                }
            }
        }
    }
    Ok((all, places))
}
