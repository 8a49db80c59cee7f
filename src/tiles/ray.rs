//! The block that a ray meets.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::blocks::{Block, Blocks};
use super::faces::{BlockHit, Cast, Face};
use super::kind::Kind;
use crate::chunks::{Patch, Zone};
use crate::limits::MAX_RAY_CHUNKS;
use crate::mesh::spatial::polygon::{Polygon, quad_quarter};
use crate::query::{Followed, Hit, Ray, Shot, too_long};
use crate::{CellId, Chunk, Result, check};

impl Blocks {
    /// The first block that a ray enters, or else where it comes down on the ground. Blocks count as
    /// the plain prisms that they fill, or as thin plates if they are flat, whatever tiles draw them.
    /// Only a gate, which is a wall between two roads, has an opening. A ray that is still
    /// going after [`MAX_RAY_CHUNKS`] chunks of hills, or of a world that wraps, is an error.
    pub fn raycast(&self, ray: Ray) -> Result<Option<BlockHit>> {
        self.cast(&ray.checked()?)
    }

    /// Fills `hits` with what each ray [first meets](Self::raycast).
    pub fn raycast_all(&self, rays: &[Ray], hits: &mut [Option<BlockHit>]) -> Result<()> {
        check::one_each("hits", hits.len(), "ray", rays.len())?;
        self.ground.cast_all(|index| rays[index], hits, |ray| self.cast(ray))
    }

    /// As [`raycast`](Self::raycast), for a checked ray.
    pub(crate) fn cast(&self, &ray: &Ray) -> Result<Option<BlockHit>> {
        let (ground, layout) = (&self.ground, &*self.ground.layout);
        // `known` is how far the search reached. Past that, something unseen may be in the way.
        let (mut best, mut known) = match ground.follow(&ray)? {
            Followed::Hit(hit) => (self.hit_ground(&ray, hit)?, f64::INFINITY),
            Followed::Miss => (None, f64::INFINITY),
            Followed::Unfinished(distance) => (None, distance),
        };
        // Rounding must not let the ground hide the foot of a wall.
        let ray = Ray {
            max_distance: best.map_or(ray.max_distance, |hit| hit.distance * (1.0 + 1e-9)),
            ..ray
        };
        let ceiling = f64::from(self.ceiling + 2) * f64::from(self.layer_height);
        let [low, high] = ground.source.heights();
        let (low, high) = (low - f64::from(self.layer_height), high + ceiling);
        // The box round a chunk's blocks. On a sphere they may lie any way from its center, and fan
        // out as they rise.
        let (reach, top) = (layout.reach(), high.max(-low));
        let bounds = match layout.sphere() {
            None => [DVec3::new(-reach, -reach, low), DVec3::new(reach, reach, high)],
            Some(sphere) => [DVec3::NEG_ONE, DVec3::ONE]
                .map(|way| way * (reach * (1.0 + top / sphere.radius()) + top)),
        };
        let mut try_patch = |chunk: Chunk| {
            let offset = layout.place(chunk, Chunk::ORIGIN);
            let max_distance =
                best.filter(|hit| hit.block.is_some()).map_or(ray.max_distance, |hit| hit.distance);
            let local = Ray { origin: ray.origin - offset, max_distance, ..ray };
            if local.clip(bounds).is_some() {
                let overlap = ground.crack(offset);
                best = self.hit_patch(&*ground.patch(chunk)?, &local, overlap)?.or(best);
            }
            Ok(())
        };
        let wraps = layout.period() != DVec2::ZERO;
        let most = if wraps { MAX_RAY_CHUNKS as f64 * layout.width() } else { f64::INFINITY };
        for [from, to] in ground.passes(&ray, [low, high]) {
            // Go by the chunks under the ray or by those that have blocks, whichever are fewer. Only
            // the first meets their copies where the world wraps, and it cannot pass the last chunk.
            let line = Zone::Segment(ray.at(from), ray.at(to.min(from + most)));
            if to > from + most && self.ceiling > 0 {
                known = known.min(from + most);
            }
            let are_few = |count| wraps || count < self.chunks().len() as f64;
            if ground.count_under(line).is_ok_and(are_few)
                && ground.under(line, &mut |_| Ok(())).is_ok()
            {
                ground.under(line, &mut |chunk| {
                    if self.draws_patch(layout.home(chunk)?) { try_patch(chunk) } else { Ok(()) }
                })?;
            } else {
                self.patches().try_for_each(&mut try_patch)?;
            }
        }
        if best.map_or(ray.max_distance, |hit| hit.distance) > known {
            return Err(too_long(known));
        }
        Ok(best.map(|hit| BlockHit {
            point: if hit.block.is_some() { ray.at(hit.distance) } else { hit.point },
            ..hit
        }))
    }

    fn hit_ground(&self, ray: &Ray, hit: Hit<CellId>) -> Result<Option<BlockHit>> {
        let (patch, cell) = self.ground.find_cell(hit.cell)?;
        let polygon = Polygon::new(patch.mesh(), cell);
        let (up, corner) = match patch.ups()? {
            None => (Vec3::Z, polygon.quarter(self.ground.within(&patch, cell, hit.point.xy()))),
            Some(ups) => {
                let up: Vec3 = polygon.vertices.iter().map(|&vertex| ups[vertex as usize]).sum();
                (up, quarter_along(&patch, polygon.vertices, up, hit.point))
            }
        };
        let normal = if hit.normal.dot(up) < 0.0 { -hit.normal } else { hit.normal };
        let slot = Block { vertex: patch.mesh().vertex_id(polygon.vertices[corner]), layer: 0 };
        let column = self.column(slot.vertex);
        let flat = column.kind(0).is_some_and(Kind::is_flat);
        let empty = Block { layer: flat.into(), ..slot };
        Ok((normal.as_dvec3().dot(ray.direction) < 0.0).then_some(BlockHit {
            block: flat.then_some(slot),
            empty: (!column.has(empty.layer)).then_some(empty),
            face: Face::Top,
            distance: hit.distance,
            point: hit.point,
            normal,
        }))
    }

    /// The first hit in the cells of one chunk, by a ray counted from that chunk's center.
    fn hit_patch(&self, patch: &Patch, ray: &Ray, overlap: f64) -> Result<Option<BlockHit>> {
        let (mesh, height) = (patch.mesh(), f64::from(self.layer_height));
        let (links, ups, shot) = (patch.links()?, patch.ups()?, Shot::new(ray));
        let mut cast = Cast {
            blocks: self,
            patch,
            links,
            ups,
            overlap,
            ray: *ray,
            shot,
            best: None,
            failure: Ok(()),
        };
        let layers_of = |cell: u32| {
            let height = |&vertex: &u32| self.column(mesh.vertex_id(vertex)).height();
            mesh.cells.of(cell).iter().map(height).max().unwrap_or(0)
        };
        if ups.is_some() {
            let tallest = f64::from(self.ceiling + 2) * height + overlap;
            return cast.leaning(tallest).and(cast.failure).map(|()| cast.best);
        }
        let index = mesh.cell_index()?;
        let [min, max] = index.bounds;
        let margin = (max - min).max_element() * 1e-6 + height * 1e-3 + overlap;
        // On a terrain, a floor is up to a layer above its ground.
        let (floors, extra) = (self.floors(), u32::from(patch.heights().is_some()));
        let bounds =
            [min - margin, max + margin + DVec3::Z * f64::from(self.ceiling + extra) * height];
        let Some(ends) = ray.clip(bounds) else { return Ok(None) };
        let ([from, to], slack) = (ends.map(|end| ray.at(end)), margin * 1e-3 + overlap);

        index.along(mesh, [from.xy(), to.xy()], slack, |cell| {
            let layers = layers_of(cell);
            if layers == 0 {
                return;
            }
            let polygon = Polygon::new(mesh, cell);
            let [low, high] =
                mesh.cell_bounds::<3>(cell).map(|corner| Vec3::from(corner).as_dvec3());
            let bounds =
                [low - margin, high + margin + DVec3::Z * f64::from(layers + extra) * height];
            // This ray ends at the best hit so far.
            if cast.ray.clip(bounds).is_none() {
                return;
            }
            // A plumb ray's ends differ by rounding alone, so they say nothing about its height.
            let plumb = from.xy().distance(to.xy()) < margin;
            let span =
                if plumb { Some([0.0, 1.0]) } else { polygon.span(from.xy(), to.xy(), slack) };
            if let Some([a, b]) = span.map(|span| span.map(|at| from.lerp(to, at).z)) {
                let [low, high] = if extra > 0 { [floors.datum(); 2] } else { [low.z, high.z] };
                cast.cell(
                    cell,
                    [(a.min(b) - high) / height - 0.5, (a.max(b) - low) / height + 0.5],
                );
            }
        });
        cast.failure.map(|()| cast.best)
    }
}

impl Cast<'_> {
    /// Tries the cells of a chunk whose columns lean, and are at most `tallest` high.
    fn leaning(&mut self, tallest: f64) -> Result<()> {
        const ANY_HEIGHT: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
        let (patch, ray) = (self.patch, self.ray);
        let (mesh, center) = (patch.mesh(), patch.center());
        // On a planet, each column stays over its cell in the plan, where the ray is a straight line.
        let sphere = self.blocks.ground.layout.sphere();
        if let Some(low) = sphere.map(|it| it.radius() / 2.0).filter(|&low| tallest < low) {
            let (min, max) = mesh.bounds().unwrap_or_default();
            let bounds = [min.as_dvec3() - tallest, max.as_dvec3() + tallest];
            let Some(ends) = ray.clip(bounds) else { return Ok(()) };
            let ends = ends.map(|end| center + ray.at(end));
            // Toward its horizon the plan stretches without end.
            if ends.iter().all(|end| end.dot(center.normalize()) > low) {
                let slack = 8.0 * self.overlap + f64::from((max - min).max_element()) * 1e-5;
                let (plan, line) = (patch.plan()?, ends.map(|end| patch.flatten(end, center)));
                plan.cell_index()?.along(plan, line, slack, |cell| self.cell(cell, ANY_HEIGHT));
                return Ok(());
            }
        }
        // Elsewhere they lean every way, so a cell may count if it is as near the ray as they are tall.
        let (origin, direction) = (ray.origin.into(), ray.direction.into());
        mesh.cell_tree()?.along(origin, direction, tallest, ray.max_distance, |cell| {
            self.cell(cell, ANY_HEIGHT);
            self.ray.max_distance
        });
        Ok(())
    }
}

/// The corner of a cell whose quarter holds an absolute point, as seen along `up`.
fn quarter_along(patch: &Patch, vertices: &[u32], up: Vec3, point: DVec3) -> usize {
    let (x, y) = up.as_dvec3().normalize_or(DVec3::Z).any_orthonormal_pair();
    let seen = |vertex: u32| {
        let way = patch.vertex_point(vertex) - point;
        DVec2::new(way.dot(x), way.dot(y))
    };
    match <[u32; 4]>::try_from(vertices) {
        Ok(quad) => quad_quarter(quad.map(seen), DVec2::ZERO),
        Err(_) => (0..vertices.len())
            .min_by_key(|&at| seen(vertices[at]).length_squared().to_bits())
            .unwrap_or(0),
    }
}
