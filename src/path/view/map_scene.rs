//! A finite map, as sight reads it.

use glam::{DVec2, DVec3, Vec3, dvec2};

use super::border::{along_border, sides_of};
use super::outline::up;
use super::scene::{GRAZE, Scene, Sheet, any_near, on_triangles};
use crate::chunks::{Area, Zone};
use crate::mesh::Globe;
use crate::mesh::spatial::polygon::Polygon;
use crate::path::PathMap;
use crate::path::embedding::Geometry;
use crate::query::Ray;
use crate::tiles::Blocks;
use crate::{Mesh, NONE, Result};

/// A map, or one of its copies in a world that wraps.
#[derive(Clone, Copy)]
pub(super) struct MapScene<'a> {
    map: &'a PathMap,
    mesh: &'a Mesh,
    geometry: &'a Geometry,
    /// The box round the mesh.
    bounds: [DVec3; 2],
    offset: DVec3,
    globe: Option<Globe>,
    graze: f64,
    border: bool,
    has_fences: bool,
    has_stories: bool,
}

impl<'a> MapScene<'a> {
    pub fn new(map: &'a PathMap, border: bool) -> Result<Self> {
        let (mesh, geometry) = (map.mesh()?, map.geometry()?);
        let bounds = mesh.clusters()?.bounds;
        let (min, max) = (bounds[0].truncate(), bounds[1].truncate());
        let size = ((max - min).element_product() / map.cell_count().max(1) as f64).sqrt();
        let rounding = min.abs().max(max.abs()).max_element() * f64::from(f32::EPSILON);
        // The corners and centers of unit squares are exact.
        let graze = if map.size().is_some() { 1e-7 } else { GRAZE * size + 2.0 * rounding };
        let (offset, globe, has_fences) = (DVec3::ZERO, map.globe()?, border || map.has_rules());
        if has_fences {
            mesh.junctions()?;
        }
        let has_stories = globe.is_none() && mesh.has_stories()?;
        Ok(Self {
            map,
            mesh,
            geometry,
            bounds,
            offset,
            globe,
            graze,
            border,
            has_fences,
            has_stories,
        })
    }

    /// The copies of the map that may reach a box, which is about a period wide at most.
    fn copies(&self, [min, max]: [DVec2; 2]) -> impl Iterator<Item = Self> {
        const MOST: f64 = 4.0;
        let ([low, high], period) =
            ([self.bounds[0].truncate(), self.bounds[1].truncate()], self.mesh.period());
        let laps = |way: DVec2| DVec2::select(period.cmpgt(DVec2::ZERO), way / period, DVec2::ZERO);
        let first = laps(min - high).ceil();
        let count = (laps(max - low).floor() - first + 1.0).min(DVec2::splat(MOST)).as_uvec2();
        (0..count.element_product()).map(move |at| {
            let lap = first + dvec2((at % count.x).into(), (at / count.x).into());
            Self { offset: (lap * period).extend(0.0), ..*self }
        })
    }

    /// A box that holds, in X and Y, the part of a planet that lies under a zone.
    fn box_under(&self, globe: Globe, zone: Zone) -> [DVec2; 2] {
        let ground = |point| globe.center + up(Some(globe), point) * globe.radius;
        let (from, to, reach) = match zone {
            Zone::Circle(center, radius) => (ground(center), ground(center), radius),
            Zone::Box(a, b) | Zone::Segment(a, b) => {
                let (from, to) = (ground(a), ground(b));
                (from, to, from.distance_squared(to) / (4.0 * globe.radius))
            }
        };
        // No ground is farther from the sphere than this, whether hills or the curve lift it.
        let [low, high] = self.bounds;
        let lift =
            (globe.center.length() - globe.radius).abs() + 2.0 * (high.z.max(0.0) - low.z.min(0.0));
        [from.min(to).truncate() - (reach + lift), from.max(to).truncate() + (reach + lift)]
    }

    /// Whether a ray runs into a cell, where each is a flat step of its given height.
    fn meets_steps(&self, ray: &Ray, heights: &[f32]) -> Result<bool> {
        let (from, to, mut meets) = (ray.origin, ray.at(ray.max_distance), false);
        let slack = 2.0 * self.graze;
        self.sheets(Zone::Segment(from, to), slack, |copy, area| {
            let (start, end) = ((from - copy.offset).truncate(), (to - copy.offset).truncate());
            let rises = |cell: u32| {
                let top = f64::from(heights[cell as usize]);
                let span = || Polygon::new(copy.mesh(), cell).span(start, end, self.graze);
                top > from.z.min(to.z)
                    && span().is_some_and(|span| span.iter().any(|&at| from.lerp(to, at).z < top))
            };
            meets = meets || any_near(copy.mesh(), area, slack, rises)?;
            Ok(())
        })?;
        Ok(meets)
    }
}

impl Sheet<u32> for MapScene<'_> {
    #[inline(always)]
    fn mesh(&self) -> &Mesh {
        self.mesh
    }

    #[inline(always)]
    fn offset(&self) -> DVec3 {
        self.offset
    }

    #[inline(always)]
    fn id(&self, cell: u32) -> u32 {
        cell
    }

    #[inline(always)]
    fn center(&self, cell: u32) -> Vec3 {
        self.geometry.centers[cell as usize]
    }

    #[inline(always)]
    fn is_wall(&self, cell: u32) -> bool {
        self.map.walls[cell as usize] & !self.map.is_sea(cell)
    }

    #[inline(always)]
    fn has_fences(&self) -> bool {
        self.has_fences
    }

    #[inline(always)]
    fn fences(&self, cell: u32, mut visit: impl FnMut([u32; 2])) {
        if self.has_fences && (self.border || self.map.has_edges(cell)) {
            let across = &self.geometry.across[self.mesh.cells.range(cell)];
            let is_fenced = |other| cell < other && self.map.fenced(cell, other);
            for (ends, &other) in sides_of(self.mesh, cell).zip(across) {
                if other == NONE {
                    along_border(self.mesh, cell, ends, |other, ends| {
                        if other.map_or(self.border, is_fenced) {
                            visit(ends);
                        }
                    });
                } else if is_fenced(other) {
                    visit(ends);
                }
            }
        }
    }
}

impl Scene for MapScene<'_> {
    type Cell = u32;
    type Sheet = Self;

    fn period(&self) -> DVec2 {
        self.mesh.period()
    }

    fn globe(&self) -> Option<Globe> {
        self.globe
    }

    fn stories(&self) -> Option<&Self> {
        self.has_stories.then_some(self)
    }

    fn graze(&self, _: DVec3) -> f64 {
        self.graze
    }

    fn center(&self, cell: u32) -> Result<DVec3> {
        self.map.check("cell", cell).map(|()| self.geometry.centers[cell as usize].as_dvec3())
    }

    fn foot(&self, cell: u32) -> Result<DVec3> {
        let center = Scene::center(self, cell)?;
        match self.map.given_heights() {
            Some(heights) => Ok(center.with_z(heights[cell as usize].into())),
            None => on_triangles(self.mesh, cell, center, up(self.globe, center)),
        }
    }

    fn check(&self, _: Zone) -> Result<()> {
        Ok(())
    }

    #[inline]
    fn sheets(
        &self,
        zone: Zone,
        slack: f64,
        mut visit: impl FnMut(Self, Option<Area>) -> Result<()>,
    ) -> Result<()> {
        let area = match self.globe {
            Some(globe) => {
                let [min, max] = self.box_under(globe, zone);
                Area::Box(min, max)
            }
            None => zone.area()?,
        };
        let [min, max] = area.bounds();
        let mut copies = self.copies([min - slack, max + slack]);
        copies.try_for_each(|copy| visit(copy, Some(area.seen_from(copy.offset.truncate()))))
    }

    fn meets_ground(&self, ray: &Ray) -> Result<bool> {
        if let Some(heights) = self.map.given_heights() {
            return self.meets_steps(ray, heights);
        }
        let (from, to) = (ray.origin.truncate(), ray.at(ray.max_distance).truncate());
        for copy in self.copies([from.min(to), from.max(to)]) {
            let ray = Ray { origin: ray.origin - copy.offset, ..*ray };
            if self.mesh.raycast(ray)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A region of a grid counts from one of its chunks, but a mesh as a grid keeps its own points.
    fn among(&self, blocks: &Blocks, point: DVec3) -> DVec3 {
        match self.map.origin() == DVec3::ZERO && blocks.ground().chunk_width().is_finite() {
            true => point + self.mesh.origin(),
            false => self.map.to_grid(point),
        }
    }
}
