//! Where the chunks of a planet lie.

use foldhash::HashMap;
use glam::{DVec2, DVec3};

use super::map;
use super::net::{NORTH, Net, SOUTH, Site};
use crate::chunks::{
    Area, Around, Beside, Frame, GreatArc, Layout, Region, Sphere, chord, direction_of, needs_space,
};
use crate::source::organic::OrganicOptions;
use crate::{Chunk, Result, memory};

/// The most and the least that the map stretches a length, with some to spare.
const STRETCH: [f64; 2] = [0.85, 1.15];

/// The cells of a Goldberg polyhedron round the origin.
#[derive(Debug, Clone, Copy)]
pub struct Globe {
    pub net: Net,
    pub radius: f64,
    /// From a chunk's center to its corners, before the map.
    chunk_radius: f64,
    edge: f64,
}

impl Globe {
    pub fn new(frequency: u32, options: &OrganicOptions) -> Self {
        let (net, chunk_radius) = (Net { size: frequency.into() }, options.radius());
        // The sphere has the area of its triangles: 60 for each frequency² x side².
        let radius = (15.0 * 3f64.sqrt() / (4.0 * std::f64::consts::PI)).sqrt()
            * (f64::from(frequency) * chunk_radius);
        Self { net, radius, chunk_radius, edge: options.edge.into() }
    }

    pub fn chunk_count(&self) -> u64 {
        10 * (self.net.size as u64).pow(2) + 2
    }

    pub fn site(&self, chunk: Chunk) -> Result<Site> {
        self.net.site(chunk).ok_or_else(|| {
            let n = self.net.size;
            invalid!(
                "this planet has no chunk {chunk}; q runs from 0 to {} and r from 1 to {}, and \
                 the poles are {NORTH} and {SOUTH}",
                5 * n - 1,
                2 * n
            )
        })
    }

    /// The center of a chunk, that of the planet for (0, 0), and else NaN.
    pub fn center(&self, chunk: Chunk) -> DVec3 {
        if chunk == Chunk::ORIGIN { DVec3::ZERO } else { self.direction(chunk) * self.radius }
    }

    /// How a chunk looks from above.
    pub fn frame(&self, chunk: Chunk) -> Frame {
        Frame::new(self.direction(chunk), self.radius)
    }

    /// The chunk whose outline holds a direction.
    pub fn chunk_toward(&self, direction: DVec3) -> Chunk {
        self.net.chunk(map::nearest(self.net, direction))
    }

    /// Calls `visit` with `first`, and then ring by ring with the chunks that `takes` lets the flood
    /// into. That is given each chunk and its ring.
    fn flood(
        &self,
        first: Chunk,
        takes: impl Fn(Chunk, u32) -> bool,
        mut visit: impl FnMut(Chunk) -> Result<()>,
    ) -> Result<()> {
        let (mut queue, mut seen, mut next) = (Vec::new(), HashMap::default(), 0);
        // Room for a camera's range, so that its flood in each frame seldom grows.
        memory::reserve(&mut queue, 192)?;
        memory::reserve_table(&mut seen, 400)?;
        queue.push((first, 0));
        seen.insert(first, ());
        while let Some(&(chunk, ring)) = queue.get(next) {
            memory::reserve_table(&mut seen, 6)?;
            for other in self.net.around(self.site(chunk)?) {
                if seen.insert(other, ()).is_none() && takes(other, ring + 1) {
                    memory::push(&mut queue, (other, ring + 1))?;
                }
            }
            visit(chunk)?;
            next += 1;
        }
        Ok(())
    }
}

impl Sphere for Globe {
    fn radius(&self) -> f64 {
        self.radius
    }

    fn direction(&self, chunk: Chunk) -> DVec3 {
        self.net.site(chunk).map_or(DVec3::NAN, |site| map::direction(self.net, site))
    }

    fn near(
        &self,
        arc: GreatArc,
        distance: f64,
        visit: &mut dyn FnMut(Chunk) -> Result<()>,
    ) -> Result<()> {
        let most = chord((distance + self.reach()) / self.radius).powi(2);
        let takes = |chunk, _| arc.chord_squared_to(self.direction(chunk)) <= most;
        self.flood(self.chunk_toward(arc.ends[0]), takes, visit)
    }
}

impl Layout for Globe {
    fn home(&self, chunk: Chunk) -> Result<Chunk> {
        if chunk == Chunk::ORIGIN { Ok(NORTH) } else { self.site(chunk).map(|_| chunk) }
    }

    fn offset(&self, chunk: Chunk, origin: Chunk) -> DVec3 {
        self.center(chunk) - self.center(origin)
    }

    fn locate(&self, _: DVec2) -> Result<(Chunk, DVec2)> {
        Err(needs_space())
    }

    fn around(&self, chunk: Chunk) -> Around {
        self.home(chunk)
            .and_then(|home| self.site(home))
            .into_iter()
            .flat_map(|site| self.net.around(site))
            .collect()
    }

    fn locate_under(&self, point: DVec3) -> Result<(Chunk, DVec2)> {
        let direction = direction_of("the point", point)?;
        let chunk = self.chunk_toward(direction);
        Ok((chunk, self.frame(chunk).flatten(point)))
    }

    fn sphere(&self) -> Option<&dyn Sphere> {
        Some(self)
    }

    fn beside(&self, chunk: Chunk, local: DVec2) -> Beside {
        let point = self.frame(chunk).raise(local);
        let (up, most) = (point.normalize(), chord(self.reach() / self.radius));
        let near = self.around(chunk).into_iter().map(|other| (other, self.frame(other)));
        let near = near.filter(|(_, frame)| frame.up.distance(up) <= most);
        near.map(|(other, frame)| (other, frame.flatten(point))).collect()
    }

    fn slack(&self, _: DVec2) -> f64 {
        2.0 * self.reach() * f64::from(f32::EPSILON) + 8.0 * self.radius * f64::EPSILON
    }

    fn width(&self) -> f64 {
        3f64.sqrt() * self.chunk_radius * STRETCH[0]
    }

    fn reach(&self) -> f64 {
        self.chunk_radius * STRETCH[1] + self.edge
    }

    fn count_near(&self, _: Area) -> f64 {
        1.0
    }

    fn near(&self, _: Area, _: &mut dyn FnMut(Chunk, DVec2) -> Result<()>) -> Result<()> {
        Err(needs_space())
    }

    fn count(&self, region: Region) -> u128 {
        match region {
            Region::Around { radius, .. } => (3 * u128::from(radius) * (u128::from(radius) + 1)
                + 1)
            .min(self.chunk_count().into()),
            Region::Rectangle { .. } => 0,
            Region::Chunks(chunks) => chunks.len() as u128,
        }
    }

    fn list(&self, region: Region, visit: &mut dyn FnMut(Chunk)) -> Result<()> {
        let mut visit = |chunk| self.home(chunk).map(&mut *visit);
        match region {
            Region::Around { center, radius } => {
                self.flood(self.home(center)?, |_, ring| ring <= radius, visit)
            }
            Region::Rectangle { .. } => Err(invalid!(
                "a planet's chunks make no rectangles; ask for those round one, or list them"
            )),
            Region::Chunks(chunks) => chunks.iter().try_for_each(|&chunk| visit(chunk)),
        }
    }
}
