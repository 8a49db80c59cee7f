//! Which chunks will likely be asked for next. Made together, they share most of their halos.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::cache::Cache;
use super::grid::Grid;
use super::heading::Heading;
use super::space::Zone;
use crate::{Chunk, Error, Result, memory};

/// More chunks than this are company enough for each other.
const FEW: usize = 16;
/// How far to either side of a miss a streamer's way is made, in widths of a chunk. WebAssembly is
/// slower, and its batch too must fit in a frame.
const SPREAD: f64 = if cfg!(target_family = "wasm") { 0.5 } else { 5.0 };

impl Grid {
    /// Adds to a few `missing` chunks others that `cache` has not `kept`: those in a streamer's way,
    /// or else their neighbors. Some may come twice.
    pub(crate) fn read_ahead(
        &self,
        cache: &Cache,
        missing: &mut Vec<Chunk>,
        kept: impl Fn(Chunk) -> bool,
    ) -> Result<()> {
        if missing.len() > FEW || !self.source.gains_from_company() || cache.room() < 16 * FEW {
            return Ok(());
        }
        let (heading, width, asked) =
            (cache.heading(), self.layout.width(), memory::copy(missing)?);
        let mut add = |chunks: &[Chunk]| -> Result<()> {
            memory::reserve(missing, chunks.len())?;
            missing.extend(chunks.iter().filter_map(|&chunk| self.layout.home(chunk).ok()));
            Ok(())
        };
        // The misses whose surroundings are listed.
        let mut listed = ArrayVec::<DVec3, FEW>::new();
        for chunk in asked {
            let center = self.chunk_point(chunk);
            // Terrain asks for one more ring than the camera does.
            match heading.filter(|it| center.distance(it.from) < it.within + 2.0 * width) {
                Some(_) if listed.iter().any(|it| it.distance(center) < SPREAD * width / 2.0) => {}
                Some(heading) => {
                    let within = heading.within.max(center.distance(heading.from) - width / 2.0);
                    let heading = Heading { within, ..heading };
                    // The batch ends in a straight line. It has less halo than a crescent, and so has the next.
                    let (lead, spread) = (Heading::LEAD * width, SPREAD * width);
                    let is_past = |it| (self.chunk_point(it) - center).dot(heading.toward) > lead;
                    let around = (center, spread);
                    add(&self.in_the_way(heading, lead + spread, around, |it| {
                        is_past(it) || kept(it)
                    })?)?;
                    listed.push(center);
                }
                // A miss beside a chunk that is kept is taken for a search or a camera on the move.
                None => {
                    let mut around = self.layout.around(chunk);
                    let count = around.len();
                    around.retain(|other| !kept(*other));
                    add(if around.len() < count { &around } else { &[] })?;
                }
            }
        }
        Ok(())
    }

    /// The chunks that a camera will come to if it goes on for `way`, but for those that are `left_out`. They
    /// lie ahead of `from`, and up to about `spread` to either side.
    pub(super) fn in_the_way(
        &self,
        heading: Heading,
        way: f64,
        (from, spread): (DVec3, f64),
        left_out: impl Fn(Chunk) -> bool,
    ) -> Result<Vec<Chunk>> {
        let (mut found, lead) = (Vec::new(), Heading::LEAD * self.layout.width());
        let zone = Zone::Circle(from + heading.toward * (lead / 2.0), lead / 2.0 + spread);
        let listed = self.under(zone, &mut |chunk| {
            let is_next = heading.meets(self.chunk_point(chunk), way) && !left_out(chunk);
            if is_next { memory::push(&mut found, chunk) } else { Ok(()) }
        });
        match listed {
            Err(error @ Error::OutOfMemory(_)) => Err(error),
            // At the end of the grid there is nothing ahead.
            Err(_) => Ok(Vec::new()),
            Ok(()) => Ok(found),
        }
    }
}
