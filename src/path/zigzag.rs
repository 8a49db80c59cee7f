//! How much longer than the straight way a long path over a kind of grid is.
//!
//! A path from center to center zigzags: by a tenth on the organic grid, and by up to 41% on squares.
//! Next to the straight distance, a slack of 10% would thus save a search little. The built-in grids
//! are alike everywhere, so one sample of open ground tells what any long path must come to.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{FlowField, PathMap, Step};
use crate::chunks::{self, Grid, Region};
use crate::{Chunk, NONE, Result};

/// Directions from +X to +Y, which are 7.5 degrees apart.
const DIRECTIONS: usize = 13;
/// About a third of the cells of a sample.
const SAMPLE: u128 = 10_000;
/// The share of a measured zigzag that is relied on. A sample comes out up to 1.6% above one that is
/// five times as wide.
const TRUST: f64 = 0.97;

#[derive(Debug, Clone, Copy)]
pub(super) enum Zigzag {
    /// For each direction, the length of a path for each unit that it gains that way.
    Plane([DVec2; DIRECTIONS]),
    /// The length for each unit of distance along the sphere that no ground lies under.
    Planet { rate: f64, center: DVec3, radius: f64 },
}

impl Zigzag {
    /// Nothing is known of a mesh, a user's chunks, the number of steps on a planet, or a grid of
    /// which a sample would be only a few chunks or go all round.
    pub fn measure(grid: &Grid, step: Step) -> Result<Option<Self>> {
        let flat = grid.without_heights();
        let (radius, curved) = (
            (SAMPLE / flat.source.least_cells().max(1)).isqrt() as u32,
            flat.layout.sphere().is_some(),
        );
        let room =
            |period: f64| period == 0.0 || period > 3.0 * f64::from(radius) * flat.chunk_width();
        if flat.source.recipe().is_none()
            || (curved && step == Step::One)
            || !flat.chunk_width().is_finite()
            || !flat.period().to_array().into_iter().all(room)
            || radius < 3
        {
            return Ok(None);
        }
        let center = if curved { flat.chunk_under([1.0, 2.0, 3.0])? } else { Chunk::ORIGIN };
        let mesh = Arc::new(flat.mesh(Region::Around { center, radius }, center)?);
        let (centers, across) = (mesh.centers()?, mesh.across()?);
        let middle =
            (0..centers.len()).min_by_key(|&cell| centers[cell].length_squared().to_bits());
        let Some(middle) = middle else { return Ok(None) };
        let field = FlowField::new(&PathMap::sharing(Arc::clone(&mesh), step)?, &[middle as u32])?;
        let cells = mesh.cells.ranges().zip(field.distances());
        let rim = cells.filter(|(corners, _)| across[corners.clone()].contains(&NONE));
        let reach = rim.fold(f64::INFINITY, |least, (_, &length)| least.min(length));
        if !(reach > 0.0 && reach.is_finite()) {
            return Ok(None);
        }
        let reached = centers.iter().zip(field.distances()).filter(|(_, length)| **length <= reach);
        let ways = reached.map(|(&center, _)| (center - centers[middle]).as_dvec3());
        let rate = |gain: &dyn Fn(DVec3) -> f64| reach / ways.clone().map(gain).fold(0.0, f64::max);
        Ok(Some(match curved {
            // Its cells are skewed differently from place to place, so only half of the zigzag is sure.
            true => Self::Planet {
                rate: rate(&DVec3::length).midpoint(1.0),
                center: DVec3::ZERO,
                radius: 0.0,
            },
            false => Self::Plane(std::array::from_fn(|at| {
                let angle = FRAC_PI_2 * at as f64 / (DIRECTIONS - 1) as f64;
                let unit = DVec2::new(libm::cos(angle), libm::sin(angle));
                unit * TRUST * rate(&|way| unit.dot(way.truncate().abs()))
            })),
        }))
    }

    /// The same, for the ground as it is now and points that count from the center of `origin`.
    pub fn seen_from(self, grid: &Grid, origin: Chunk) -> Self {
        match (self, grid.layout.sphere()) {
            (Self::Planet { rate, .. }, Some(sphere)) => {
                let radius = sphere.radius() + grid.source.heights()[0];
                Self::Planet { rate, center: -grid.chunk_point(origin), radius }
            }
            _ => self,
        }
    }

    /// What a long path that goes this `way` from a point comes to at least. Hills only add to it.
    #[inline]
    pub fn length(&self, from: DVec3, way: DVec3) -> f64 {
        match *self {
            Self::Plane(ref rates) => {
                let lengths = rates.iter().map(|rate| rate.dot(way.truncate().abs()));
                lengths.fold(0.0, |most, one| if one > most { one } else { most })
            }
            Self::Planet { rate, center, radius } => {
                let (start, end) = (from - center, from + way - center);
                rate * radius * chunks::GreatArc::new(start.normalize(), end.normalize()).angle()
            }
        }
    }

    /// The most that [`length`](Self::length) gives for each unit of straight distance.
    pub fn most(&self) -> f64 {
        match *self {
            Self::Plane(ref rates) => rates.iter().map(|rate| rate.length()).fold(0.0, f64::max),
            Self::Planet { rate, .. } => rate * FRAC_PI_2,
        }
    }
}
