//! The block that a ray meets.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::faces::Search;
use super::{Block, Blocks};
use crate::limits::MAX_LAYERS;
use crate::mesh::spatial::polygon::Polygon;
use crate::query::{Ground, Land, Name, Piece, Ray, Shot, cast_each};
use crate::{Chunk, Id, Result, check};

/// A face of a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Face {
    /// Its top, or the ground.
    Top,
    /// Its underside.
    Bottom,
    /// One of its walls.
    Side,
}

/// Where a ray meets a block or the ground.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BlockHit<I = u32> {
    /// The block that was hit, which a click would clear. The ground has none.
    pub block: Option<Block<I>>,
    /// The empty slot against the face, which a click would fill. There is none past a mesh's
    /// border, below the first layer or above the last.
    pub empty: Option<Block<I>>,
    /// The face that was hit.
    pub face: Face,
    /// How far from the ray's origin.
    pub distance: f64,
    /// The point.
    pub point: DVec3,
    /// The unit normal of the face, pointing out of the block.
    pub normal: Vec3,
}

impl<G: Ground> Blocks<G> {
    /// The first block that a ray enters, or else where it comes down on the ground. Blocks count as
    /// the plain prisms that they fill, whatever tiles draw them.
    pub fn raycast(&self, ray: Ray) -> Result<Option<BlockHit<G::Id>>> {
        self.cast(&ray.checked()?)
    }

    /// Fills `hits` with what each ray [first meets](Self::raycast).
    pub fn raycast_all(&self, rays: &[Ray], hits: &mut [Option<BlockHit<G::Id>>]) -> Result<()> {
        check::one_each("hits", hits.len(), "ray", rays.len())?;
        cast_each(|index| rays[index], hits, |ray| self.cast(ray))
    }

    /// As [`raycast`](Self::raycast), for a checked ray.
    pub(crate) fn cast(&self, &ray: &Ray) -> Result<Option<BlockHit<G::Id>>> {
        let land = self.ground.land();
        let mut best = self.hit_ground(&ray)?;
        // Rounding must not let the ground hide the foot of a wall.
        let ray = Ray {
            max_distance: best.map_or(ray.max_distance, |hit| hit.distance * (1.0 + 1e-9)),
            ..ray
        };
        let ceiling = f64::from(self.ceiling + 1) * f64::from(self.layer_height);
        let slab = |reach: f64| {
            [DVec3::new(-reach, -reach, -ceiling * 1e-3), DVec3::new(reach, reach, ceiling)]
        };
        let mut try_chunk = |chunk: Chunk| {
            let offset = land.offset(chunk, Chunk::ORIGIN).extend(0.0);
            let max_distance =
                best.filter(|hit| hit.block.is_some()).map_or(ray.max_distance, |hit| hit.distance);
            let local = Ray { origin: ray.origin - offset, max_distance, ..ray };
            if matches!(land, Land::Finite(_)) || local.clip(slab(land.reach())).is_some() {
                let overlap = 2.0 * land.slack(offset.xy());
                best = self.hit_piece(&land.piece(chunk)?, &local, overlap)?.or(best);
            }
            Ok(())
        };
        // Go by the chunks under the ray or by those that have blocks, whichever are fewer.
        let under = ray.clip(slab(f64::INFINITY)).map(|ends| ends.map(|end| ray.at(end).xy()));
        match (land, under) {
            (Land::Infinite(grid), Some(ends))
                if land.count_near(ends, DVec2::ZERO) < self.corners_in_use.len() as f64
                    && ends.iter().all(|&end| grid.chunk_at(end).is_ok()) =>
            {
                land.chunks_near(ends, DVec2::ZERO, |chunk| {
                    match self.corners_in_use.contains_key(&chunk) {
                        true => try_chunk(chunk),
                        false => Ok(()),
                    }
                })?
            }
            _ => self.chunks().try_for_each(try_chunk)?,
        }
        Ok(best.map(|hit| BlockHit {
            point: if hit.block.is_some() { ray.at(hit.distance) } else { hit.point },
            ..hit
        }))
    }

    fn hit_ground(&self, ray: &Ray) -> Result<Option<BlockHit<G::Id>>> {
        let land = self.ground.land();
        let Some(hit) = land.raycast::<Id>(ray)? else { return Ok(None) };
        let normal = if hit.normal.z < 0.0 { -hit.normal } else { hit.normal };
        let piece = land.piece(hit.cell.chunk)?;
        let polygon = Polygon::new(piece.mesh(), hit.cell.index);
        let corner = polygon.quarter(hit.point.xy() - land.offset(hit.cell.chunk, Chunk::ORIGIN));
        let slot =
            Block { vertex: Name::from_id(piece.vertex(polygon.vertices[corner])), layer: 0 };
        Ok((normal.as_dvec3().dot(ray.direction) < 0.0).then_some(BlockHit {
            block: None,
            empty: Some(slot).filter(|&slot| !self.is_filled(slot)),
            face: Face::Top,
            distance: hit.distance,
            point: hit.point,
            normal,
        }))
    }

    /// The first hit in the cells of one chunk, by a ray in that chunk's frame.
    fn hit_piece(&self, piece: &Piece, ray: &Ray, overlap: f64) -> Result<Option<BlockHit<G::Id>>> {
        let (mesh, height) = (piece.mesh(), f64::from(self.layer_height));
        let index = mesh.cell_index()?;
        let [min, max] = index.bounds;
        let margin = (max - min).max_element() * 1e-6 + height * 1e-3 + overlap;
        let room = [min - margin, max + margin + DVec3::Z * f64::from(self.ceiling) * height];
        let Some(ends) = ray.clip(room) else { return Ok(None) };
        let ([from, to], slack) = (ends.map(|end| ray.at(end)), margin * 1e-3 + overlap);
        let across = if let Piece::Whole(mesh) = piece { Some(mesh.across()?) } else { None };
        let mut search = Search {
            blocks: self,
            piece,
            across,
            overlap,
            ray: *ray,
            shot: Shot::new(ray),
            best: None,
        };
        index.along(mesh, [from.xy(), to.xy()], slack, |cell| {
            let polygon = Polygon::new(mesh, cell);
            let [low, high] =
                mesh.cell_bounds::<3>(cell).map(|corner| Vec3::from(corner).as_dvec3());
            let column = |&vertex: &u32| self.column(piece.vertex(vertex)).height();
            let layers = polygon.vertices.iter().map(column).max().unwrap_or(0);
            let room = [low - margin, high + margin + DVec3::Z * f64::from(layers) * height];
            // The search's ray ends at the best hit so far.
            if layers == 0 || search.ray.clip(room).is_none() {
                return;
            }
            // A plumb ray's ends differ by rounding alone, so they say nothing about its height.
            let plumb = from.xy().distance(to.xy()) < margin;
            let span =
                if plumb { Some([0.0, 1.0]) } else { polygon.span(from.xy(), to.xy(), slack) };
            if let Some([a, b]) = span.map(|span| span.map(|at| from.lerp(to, at).z)) {
                let layer = |above: f64| (above / height).min(MAX_LAYERS as f64);
                let first = layer(a.min(b) - high.z) - 0.5;
                let last = layer(a.max(b) - low.z) + 0.5;
                search.cell(cell, first as u32..last as u32 + 1);
            }
        });
        Ok(search.best)
    }
}
