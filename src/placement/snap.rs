//! The nearest legal spot.
//!
//! That spot is the nearest point of one obstacle's outline, or a crossing of two outlines. Spots
//! are tried nearest first, and an obstacle adds its own only once it is in the way of a spot that
//! the others leave free. So the work depends on the crowd round the cursor, and not on the
//! largest distance.

use std::cmp::Reverse;

use glam::DVec2;

use super::field::FIRST_SEGMENT;
use super::outline::Outline;
use super::query::Probe;
use super::scratch::Scratch;
use super::{Candidate, Placement, Square, check_distance, check_point};
use crate::limits::{MAX_PLACEMENT_COORDINATE, MAX_SNAP_OBSTACLES, MAX_SNAP_SPOTS};
use crate::{Error, Result, memory};

impl Placement {
    /// The nearest spot to `cursor` where `candidate` may stand with `clearance` to spare from
    /// every tower, path and bound, if there is one within `max_distance`, which may be infinite.
    ///
    /// The spot passes [`check_for`](Self::check_for). With no clearance it is only just legal, so
    /// give a little if it will be rounded to `f32`. The memory that it works in is kept for the
    /// next snap.
    ///
    /// ```
    /// use quadrille::glam::dvec2;
    /// use quadrille::placement::{Candidate, Placement, Rules};
    ///
    /// let mut field = Placement::new(Rules::new(40.0))?;
    /// field.add_tower(dvec2(0.0, 0.0))?;
    /// let spot = field.snap(Candidate::default(), dvec2(15.0, 3.0), 1.0, 50.0)?.unwrap();
    /// assert!(spot.abs_diff_eq(dvec2(21.0, 3.0), 1e-6));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn snap(
        &self,
        candidate: Candidate,
        cursor: DVec2,
        clearance: f64,
        max_distance: f64,
    ) -> Result<Option<DVec2>> {
        check_point("the cursor", cursor)?;
        check_distance("the clearance", clearance)?;
        ensure!(
            max_distance >= 0.0,
            "the largest distance is {max_distance:?}; it must be 0 or more"
        );
        let mut probe = self.probe(candidate)?;
        probe.clearance = clearance;
        match self.snap_scratch.try_lock() {
            Ok(mut scratch) => self.search(probe, cursor, max_distance, &mut scratch),
            Err(_) => self.search(probe, cursor, max_distance, &mut Scratch::default()),
        }
    }

    fn search(
        &self,
        probe: Probe,
        cursor: DVec2,
        max_distance: f64,
        scratch: &mut Scratch,
    ) -> Result<Option<DVec2>> {
        let room = self.rules.room(probe.size, probe.clearance);
        let everywhere = [-MAX_PLACEMENT_COORDINATE, MAX_PLACEMENT_COORDINATE].map(DVec2::splat);
        let [least, greatest] = room.unwrap_or(everywhere);
        if least.cmpgt(greatest).any() {
            return Ok(None);
        }
        let walls = Outline::rectangle([least - cursor, greatest - cursor]);
        let (within, mut next) = (walls.bounds, Some(DVec2::ZERO));
        scratch.met.clear();
        scratch.spots.clear();
        scratch.outlines.clear();
        memory::push(&mut scratch.outlines, walls)?;
        while let Some(offset) = next {
            let spot = (cursor + offset).clamp(least, greatest);
            // Spots come in order of distance, so the obstacles met last cover most of them.
            let covers = |&item: &u32| self.blocks(item, probe, spot);
            if spot.distance(cursor) <= max_distance && !scratch.met.iter().rev().any(covers) {
                let Some(item) = self.deepest(probe, spot) else { return Ok(Some(spot)) };
                scratch.meet(item)?;
                scratch.add(self.outline(probe, item, cursor), within, max_distance)?;
            }
            let nearest = scratch.spots.pop();
            next = nearest.map(|Reverse([_, x, y])| DVec2::from([x, y].map(f64::from_bits)));
        }
        Ok(None)
    }

    /// Of the items that block a spot, the one that it is deepest in. Getting past that one gets
    /// past most of the others, such as the many short segments of a curve.
    fn deepest(&self, probe: Probe, spot: DVec2) -> Option<u32> {
        let depth = |item: u32| {
            if item < FIRST_SEGMENT {
                let (_, Square { center, size }) = self.towers.at(item);
                self.rules.spacing.reach(probe.size, size) - (spot - center).abs().max_element()
            } else {
                let segment = &self.segments[(item - FIRST_SEGMENT) as usize];
                segment.depth(spot, self.rules.footprint(probe.size))
            }
        };
        let mut deepest = None;
        self.near(probe, spot, |item| {
            if self.blocks(item, probe, spot) && Some((depth(item), item)) > deepest {
                deepest = Some((depth(item), item));
            }
        });
        deepest.map(|(_, item)| item)
    }

    /// The outline of what an item blocks, relative to the cursor. The boundary itself is illegal,
    /// so this lies outside it by more than any rounding.
    fn outline(&self, probe: Probe, item: u32, cursor: DVec2) -> Outline {
        let outside = |reach: f64, [from, to]: [DVec2; 2]| {
            let (reach, far) = (reach + probe.clearance, from.abs().max(to.abs()).max_element());
            reach + (reach + probe.size) * 1e-9 + far * 1e-14
        };
        if item < FIRST_SEGMENT {
            let (_, square) = self.towers.at(item);
            let reach =
                outside(self.rules.spacing.reach(probe.size, square.size), [square.center; 2]);
            Outline::rectangle([-reach, reach].map(|by| square.center - cursor + by))
        } else {
            let segment = &self.segments[(item - FIRST_SEGMENT) as usize];
            let (half, radius) =
                (self.rules.footprint(probe.size), outside(segment.radius, segment.ends));
            Outline::swept(segment.ends.map(|end| end - cursor), half, radius)
        }
    }
}

impl Scratch {
    /// Notes a new obstacle.
    fn meet(&mut self, item: u32) -> Result<()> {
        ensure_limit!(
            self.met.len() < MAX_SNAP_OBSTACLES && self.spots.len() <= MAX_SNAP_SPOTS,
            "the snap met {} towers and segments without finding room, which is past its limit; \
             lower the largest distance",
            self.met.len()
        );
        memory::push(&mut self.met, item)
    }

    /// Adds the spots of a new outline that are `within` the bounds and near enough.
    fn add(&mut self, outline: Outline, within: [DVec2; 2], max_distance: f64) -> Result<()> {
        let shared = |a: [DVec2; 2], b: [DVec2; 2]| [a[0].max(b[0]), a[1].min(b[1])];
        let own = shared(outline.bounds, within);
        // A point of a box's own side may be rounded to just outside it.
        let slack = outline.bounds[0].abs().max(outline.bounds[1].abs()).max_element() * 1e-9;
        let spots = &mut self.spots;
        let mut offer = |spot: DVec2, [least, greatest]: [DVec2; 2]| {
            let inside = spot.cmpge(least - slack).all() && spot.cmple(greatest + slack).all();
            if inside && spot.length() <= max_distance + slack {
                spots.try_reserve(1).map_err(|_| Error::OutOfMemory(spots.len() * 48))?;
                spots.push(Reverse([spot.length_squared(), spot.x, spot.y].map(f64::to_bits)));
            }
            Ok::<_, Error>(())
        };
        outline.curves.iter().try_for_each(|curve| offer(curve.nearest(), own))?;
        for other in &self.outlines {
            let both = shared(own, other.bounds);
            if both[0].cmple(both[1] + slack).all() {
                for curve in &outline.curves {
                    let mut crossings =
                        other.curves.iter().flat_map(|&other| curve.crossings(other));
                    crossings.try_for_each(|spot| offer(spot, both))?;
                }
            }
        }
        memory::push(&mut self.outlines, outline)
    }
}
