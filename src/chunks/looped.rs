//! The layout of a mesh whose rim is joined: one chunk, and a copy of it each period.

use glam::{DVec2, DVec3, dvec2};

use super::area::{Area, check_point};
use super::lattice::checked;
use super::layout::{Around, Beside, Layout};
use super::region::Region;
use crate::{Chunk, Mesh, Result};

/// Chunk `(q, r)` is the copy that lies `q` periods along X and `r` along Y.
pub(super) struct Looped {
    period: DVec2,
    /// The box round the mesh.
    middle: DVec2,
    half: DVec2,
}

impl Looped {
    pub fn new(mesh: &Mesh) -> Self {
        let (min, max) = mesh.bounds().unwrap_or_default();
        let [min, max] = [min, max].map(|corner| corner.truncate().as_dvec2());
        Self { period: mesh.period(), middle: min.midpoint(max), half: (max - min) / 2.0 }
    }

    /// A length in periods, which is 0 along an axis that does not wrap.
    fn periods(&self, length: DVec2) -> DVec2 {
        DVec2::select(self.period.cmpgt(DVec2::ZERO), length / self.period, DVec2::ZERO)
    }

    /// The first and the last copy whose box may touch the box round an area.
    fn copies(&self, area: Area) -> [DVec2; 2] {
        let [min, max] = area.bounds().map(|corner| corner - self.middle);
        let half = self.half + self.slack(min) + self.slack(max);
        [self.periods(min - half).ceil(), self.periods(max + half).floor()]
    }
}

impl Layout for Looped {
    fn home(&self, _: Chunk) -> Result<Chunk> {
        Ok(Chunk::ORIGIN)
    }

    fn offset(&self, _: Chunk, _: Chunk) -> DVec3 {
        DVec3::ZERO
    }

    fn place(&self, chunk: Chunk, origin: Chunk) -> DVec3 {
        let [chunk, origin] = [chunk, origin].map(|at| dvec2(at.q.into(), at.r.into()));
        ((chunk - origin) * self.period).extend(0.0)
    }

    fn period(&self) -> DVec2 {
        self.period
    }

    fn locate(&self, point: DVec2) -> Result<(Chunk, DVec2)> {
        let copy = self.periods(check_point("the point", point)? - self.middle).round();
        Ok((checked(copy.x as i64, copy.y as i64)?, point - copy * self.period))
    }

    fn around(&self, _: Chunk) -> Around {
        Around::new()
    }

    fn beside(&self, _: Chunk, local: DVec2) -> Beside {
        // The mesh is little more than a period wide, so only the nearer side's copies can reach.
        let step = (local - self.middle).signum() * self.period;
        let steps = [step.with_y(0.0), step.with_x(0.0), step].into_iter();
        steps
            .filter(|&step| step != DVec2::ZERO)
            .map(|step| (Chunk::ORIGIN, local - step))
            .collect()
    }

    fn width(&self) -> f64 {
        DVec2::select(self.period.cmpgt(DVec2::ZERO), self.period, DVec2::INFINITY).min_element()
    }

    fn reach(&self) -> f64 {
        (self.middle.abs() + self.half).length()
    }

    fn count_near(&self, area: Area) -> f64 {
        let [first, last] = self.copies(area);
        (last - first + 1.0).element_product()
    }

    fn near(&self, area: Area, visit: &mut dyn FnMut(Chunk, DVec2) -> Result<()>) -> Result<()> {
        let [first, last] = self.copies(area).map(|copy| checked(copy.x as i64, copy.y as i64));
        let (first, last) = (first?, last?);
        for r in first.r..=last.r {
            for q in first.q..=last.q {
                let center = self.place(Chunk::new(q, r), Chunk::ORIGIN).truncate();
                if area.is_near(center + self.middle, self.half.length() + self.slack(center)) {
                    visit(Chunk::new(q, r), center)?;
                }
            }
        }
        Ok(())
    }

    fn count(&self, _: Region) -> u128 {
        1
    }

    fn list(&self, region: Region, visit: &mut dyn FnMut(Chunk)) -> Result<()> {
        match region {
            Region::Around { center: first, .. } | Region::Rectangle { first, .. } => visit(first),
            Region::Chunks(chunks) => chunks.iter().take(1).for_each(|&chunk| visit(chunk)),
        }
        Ok(())
    }
}
