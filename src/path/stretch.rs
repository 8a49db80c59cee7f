//! How much longer than the straight way a long path over a kind of grid is.
//!
//! A path from center to center zigzags: on the organic grid it is 12% longer than straight. Next to
//! the straight distance, a slack of 10% would thus save a search little. The built-in grids are alike
//! everywhere, so one sample of open ground tells what any long path must come to.

use glam::{DVec2, DVec3};

use super::{FlowField, PathMap, Step};
use crate::chunks::Grid;
use crate::{Chunk, NONE, Result};

/// Directions from +X to +Y, which are 7.5 degrees apart.
const DIRECTIONS: usize = 13;
/// About a third of the cells of a sample.
const SAMPLE: u128 = 10_000;
/// What is kept of a measure, in case other ground is a little straighter than the sample.
const TRUST: f64 = 0.99;

/// For each direction, the length of a path for each unit that it gains that way.
#[derive(Debug)]
pub(super) struct Stretch([DVec2; DIRECTIONS]);

impl Stretch {
    /// Nothing is known of a mesh, a user's chunks, a planet, or a grid of which a sample would be
    /// only a few chunks or go all round.
    pub fn measure(grid: &Grid, step: Step) -> Result<Option<Self>> {
        let flat = grid.lifted().map_or(grid, |lifted| &lifted.flat);
        let radius = (SAMPLE / flat.source.least_cells().max(1)).isqrt() as u32;
        let room =
            |period: f64| period == 0.0 || period > 3.0 * f64::from(radius) * flat.chunk_width();
        if flat.source.recipe().is_none()
            || flat.layout.sphere().is_some()
            || !flat.chunk_width().is_finite()
            || !flat.period().to_array().into_iter().all(room)
            || radius < 3
        {
            return Ok(None);
        }
        let mesh = std::sync::Arc::new(flat.region(Chunk::ORIGIN, radius)?);
        let (centers, across) = (mesh.centers()?, mesh.across()?);
        let middle =
            (0..centers.len()).min_by_key(|&cell| centers[cell].length_squared().to_bits());
        let Some(middle) = middle else { return Ok(None) };
        let field = FlowField::new(&PathMap::sharing(mesh.clone(), step)?, &[middle as u32])?;
        let cells = || mesh.cells.ranges().zip(field.distances());
        let rim = cells().filter(|(corners, _)| across[corners.clone()].contains(&NONE));
        let reach = rim.fold(f64::INFINITY, |least, (_, &length)| least.min(length));
        let units = std::array::from_fn::<_, DIRECTIONS, _>(|at| {
            let angle = std::f64::consts::FRAC_PI_2 * at as f64 / (DIRECTIONS - 1) as f64;
            DVec2::new(libm::cos(angle), libm::sin(angle))
        });
        let mut gains = [0f64; DIRECTIONS];
        for (center, _) in
            centers.iter().zip(field.distances()).filter(|(_, length)| **length <= reach)
        {
            let way = (*center - centers[middle]).truncate().abs().as_dvec2();
            gains.iter_mut().zip(units).for_each(|(gain, unit)| *gain = gain.max(unit.dot(way)));
        }
        let whole = reach.is_finite() && gains.iter().all(|&gain| gain > 0.0);
        Ok(whole.then(|| Self(std::array::from_fn(|at| units[at] * (TRUST * reach / gains[at])))))
    }

    /// What a long path that goes this `way` comes to at least. Hills only make it longer.
    #[inline]
    pub fn length(&self, way: DVec3) -> f64 {
        let way = way.truncate().abs();
        self.0
            .iter()
            .map(|rate| rate.dot(way))
            .fold(0.0, |most, one| if one > most { one } else { most })
    }
}
