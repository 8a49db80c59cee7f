//! Which chunks will likely be asked for next. Made together, they share most of their halos.

use super::cache::Cache;
use super::grid::Grid;
use super::heading::Heading;
use super::space::Zone;
use crate::{Chunk, Result, memory};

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
        let (heading, width) = (cache.heading(), self.layout.width());
        for index in 0..missing.len() {
            let (chunk, center) = (missing[index], self.chunk_point(missing[index]));
            // Terrain asks for one more ring than the camera does.
            let followed = heading.filter(|it| center.distance(it.from) < it.within + 2.0 * width);
            let more = match followed {
                Some(heading) => {
                    let within = heading.within.max(center.distance(heading.from) - width / 2.0);
                    let half = Heading::LEAD * width / 2.0;
                    let zone = Zone::Circle(center + heading.toward * half, half + SPREAD * width);
                    self.in_the_way(Heading { within, ..heading }, zone, &kept)?
                }
                // A miss beside a chunk that is kept is taken for a search or a camera on the move.
                None => {
                    let mut around = self.layout.around(chunk);
                    let count = around.len();
                    around.retain(|other| !kept(*other));
                    memory::copy(if around.len() < count { &around } else { &[] })?
                }
            };
            memory::reserve(missing, more.len())?;
            missing.extend(more.into_iter().filter_map(|chunk| self.layout.home(chunk).ok()));
        }
        Ok(())
    }

    /// The chunks of `zone` that a camera will come to, but for those that are `known`.
    pub(super) fn in_the_way(
        &self,
        heading: Heading,
        zone: Zone,
        known: impl Fn(Chunk) -> bool,
    ) -> Result<Vec<Chunk>> {
        let (mut found, lead) = (Vec::new(), Heading::LEAD * self.layout.width());
        let listed = self.under(zone, &mut |chunk| match heading
            .meets(self.chunk_point(chunk), lead)
            && !known(chunk)
        {
            true => memory::push(&mut found, chunk),
            false => Ok(()),
        });
        // At the end of the grid there is nothing ahead.
        Ok(listed.map_or(Vec::new(), |()| found))
    }
}
