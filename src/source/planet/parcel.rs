//! Some chunks, relaxed together with their halo.
//!
//! As on the plane, a sweep carries influence at most one step of the lattice. So the halo shrinks
//! ring by ring, and what is left has the bits that relaxing the whole planet would give.

use fearless_simd::{Simd, dispatch};
use foldhash::HashMap;
use glam::{DVec3, IVec3};

use super::draft::PlanetSource;
use super::seams::{Drafts, Numbering};
use super::sweep::{BLOCK, Point, STRICT_SWEEPS, advance, pull};
use crate::mesh::Relaxation;
use crate::source::organic::halo_rings;
use crate::{NONE, Result, memory};

/// Scratch buffers for one thread.
#[derive(Default)]
pub struct Parcel {
    /// The places of the chunks, ring by ring, and the way back.
    places: Vec<u32>,
    order: HashMap<u32, usize>,
    /// The chunks and the quads up to the end of each ring.
    rings: Vec<[usize; 2]>,
    numbering: Numbering,
    numbers: Vec<u32>,
    quads: Vec<[u32; 4]>,
    points: Vec<Point>,
    ups: Vec<[f32; 4]>,
    speeds: Vec<[f32; 4]>,
    sums: Vec<Point>,
}

impl Parcel {
    /// Relaxes the chunks at `places`.
    pub fn relax(
        &mut self,
        source: &PlanetSource,
        drafts: &Drafts,
        places: impl Iterator<Item = u32>,
    ) -> Result<()> {
        let (side, sweeps) = (source.options.side, source.options.sweeps());
        self.surround(drafts, places, halo_rings(side, sweeps))?;
        self.load(drafts, source.globe.radius * source.scale())?;
        for left in (1..=sweeps).rev() {
            let ring = self.rings[halo_rings(side, left) as usize];
            match source.options.relaxation {
                Relaxation::Square => {
                    dispatch!(source.level, simd => self.sweep::<_, true>(simd, ring, left <= STRICT_SWEEPS))
                }
                _ => dispatch!(source.level, simd => self.sweep::<_, false>(simd, ring, false)),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn sweep<S: Simd, const SQUARE: bool>(
        &mut self,
        simd: S,
        [chunks, quads]: [usize; 2],
        strict: bool,
    ) {
        let count = self.numbering.brought_by(chunks).next_multiple_of(BLOCK);
        let (points, sums) = (&mut self.points[..count], &mut self.sums[..count]);
        pull::<S, SQUARE>(simd, &self.quads[..quads], points, sums, strict);
        advance::<S, SQUARE>(simd, points, &self.ups, &mut self.speeds, sums);
    }

    fn surround(
        &mut self,
        drafts: &Drafts,
        own: impl Iterator<Item = u32>,
        rings: u32,
    ) -> Result<()> {
        let Self { places, order, .. } = self;
        places.clear();
        order.clear();
        let mut add = |places: &mut Vec<u32>, place: u32| {
            memory::reserve_table(order, 1)?;
            match *order.entry(place).or_insert(places.len()) == places.len() {
                true => memory::push(places, place),
                false => Ok(()),
            }
        };
        own.into_iter().try_for_each(|place| add(places, place))?;
        self.rings.clear();
        let [mut start, mut quads] = [0; 2];
        for ring in 0..=rings {
            let end = places.len();
            for index in std::mem::replace(&mut start, end)..end {
                let place = places[index] as usize;
                quads += drafts.all[place].quads.len();
                for side in drafts.sides(place).iter().filter(|_| ring < rings) {
                    debug_assert_ne!(side.place, NONE, "the halo is drafted");
                    add(places, side.place)?;
                }
            }
            memory::push(&mut self.rings, [end, quads])?;
        }
        Ok(())
    }

    /// Joins the drafts, on a sphere whose `radius` is in units.
    fn load(&mut self, drafts: &Drafts, radius: f64) -> Result<()> {
        let Self { places, order, numbering, numbers, quads, points, ups, .. } = self;
        let all = || places.iter().map(|&place| place as usize);
        numbering.number(drafts, all(), |place| order.get(&place).copied())?;
        let count = numbering.brought_by(places.len()).next_multiple_of(BLOCK);
        memory::resize(points, count, [0; 4])?;
        memory::resize(ups, count, [0.0; 4])?;
        quads.clear();
        memory::reserve(quads, self.rings.last().map_or(0, |ring| ring[1]))?;
        for (index, draft) in all().map(|place| &drafts.all[place]).enumerate() {
            numbering.numbers(index, draft, numbers)?;
            let (whole, shrink) = (draft.unwrapper(), radius.recip());
            for (&number, &point) in numbers.iter().zip(&draft.points) {
                points[number as usize] = point.extend(0).to_array();
                ups[number as usize] = (whole(point) * shrink).as_vec3().extend(0.0).to_array();
            }
            quads.extend(draft.quads.iter().map(|quad| quad.map(|at| numbers[at as usize])));
        }
        self.speeds.clear();
        memory::resize(&mut self.speeds, count, [0.0; 4])?;
        self.sums.clear();
        memory::resize(&mut self.sums, count, [0; 4])
    }

    /// The absolute position of each vertex of one of the relaxed chunks, back on the sphere.
    pub fn positions(
        &mut self,
        source: &PlanetSource,
        drafts: &Drafts,
        index: usize,
    ) -> Result<impl ExactSizeIterator<Item = DVec3> + use<'_>> {
        let (draft, radius) = (&drafts.all[self.places[index] as usize], source.globe.radius);
        self.numbering.numbers(index, draft, &mut self.numbers)?;
        let (whole, points) = (draft.unwrapper(), &self.points);
        Ok(self.numbers.iter().map(move |&number| {
            let point = whole(IVec3::from_slice(&points[number as usize]));
            point * (radius / point.length())
        }))
    }
}
