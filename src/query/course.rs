//! Where along its way a ray can meet a grid's ground.

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::ray::{Hit, Ray};
use crate::chunks::Grid;
use crate::limits::{MAX_QUERY_COORDINATE, MAX_RAY_CHUNKS};
use crate::{CellId, Chunk, Error};

/// How the search along a ray ended.
pub(crate) enum Followed {
    Hit(Hit<CellId>),
    Miss,
    /// It met nothing up to this distance, where the limit stopped it.
    Unfinished(f64),
}

/// The error for a ray that the limit stopped at this distance. It may yet hit, so it is no miss.
#[cold]
pub(crate) fn too_long(distance: f64) -> Error {
    Error::Limit(format!(
        "the ray has met nothing after {distance:.0} units, where it passes the limit of \
         {MAX_RAY_CHUNKS} chunks; give it a max_distance below that, or go on from there"
    ))
}

impl Grid {
    /// The distances between which a checked ray lies between two altitudes, in order. One that goes
    /// through a sphere does so twice.
    pub(crate) fn passes(&self, ray: &Ray, [low, high]: [f64; 2]) -> ArrayVec<[f64; 2], 2> {
        let Some(radius) = self.layout.sphere().map(|sphere| sphere.radius()) else {
            let half = self.half_extent();
            let band = [(-half).extend(low), half.extend(high)];
            let ends = ray.clip(band).map(|[enter, exit]| [enter, exit.min(MAX_QUERY_COORDINATE)]);
            return ends.into_iter().collect();
        };
        // A flat cell sags below its corners.
        let (sag, slack) =
            ((self.source.edge() / radius).powi(2).min(0.5), self.crack(DVec3::ZERO));
        let inner = ((radius + low) * (1.0 - sag) - slack).max(radius * 1e-3);
        let middle = -ray.origin.dot(ray.direction);
        let nearest = ray.at(middle).length();
        let half = |radius: f64| {
            (nearest <= radius).then(|| ((radius - nearest) * (radius + nearest)).sqrt())
        };
        let ends = match [radius + high + slack, inner].map(half) {
            [Some(outer), Some(inner)] => [Some([-outer, -inner]), Some([inner, outer])],
            [outer, _] => [outer.map(|outer| [-outer, outer]), None],
        };
        let clip = |[enter, exit]: [f64; 2]| {
            [(middle + enter).max(0.0), (middle + exit).min(ray.max_distance)]
        };
        ends.into_iter().flatten().map(clip).filter(|[enter, exit]| enter <= exit).collect()
    }

    /// How far from zero a flat world can reach, as far as a ray must know: one mesh that wraps along
    /// one axis has copies without end, but ends along the other.
    fn half_extent(&self) -> DVec2 {
        let wraps = self.layout.period().cmpne(DVec2::ZERO);
        match wraps.any() && self.layout.around(Chunk::ORIGIN).is_empty() {
            true => DVec2::select(wraps, DVec2::INFINITY, DVec2::splat(self.layout.reach())),
            false => DVec2::INFINITY,
        }
    }

    /// How far a checked ray goes, from the distance `from` on, while it crosses about one chunk.
    pub(crate) fn stride(&self, ray: &Ray, from: f64) -> f64 {
        let Some(sphere) = self.layout.sphere() else {
            return self.layout.width() / ray.direction.xy().length();
        };
        let point = ray.at(from);
        self.layout.width() / sphere.radius() * point.length_squared()
            / point.cross(ray.direction).length()
    }

    /// More than the gap between the surfaces of two chunks near a point.
    pub(crate) fn crack(&self, point: DVec3) -> f64 {
        // On a sphere, heights are rounded along every axis.
        let [low, high] = self.layout.sphere().map_or([0.0; 2], |_| self.source.heights());
        2.0 * (self.layout.slack(point.xy()) + low.abs().max(high.abs()) * f64::from(f32::EPSILON))
    }
}
