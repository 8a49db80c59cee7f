//! How a mesh lies as ground to stand on: flat under the sky, or round a globe.

use glam::DVec3;

use super::{Mesh, NONE, cached};
use crate::Result;

/// A sphere that ground lies round.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Globe {
    pub center: DVec3,
    pub radius: f64,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Lay {
    /// More than rounding to `f32` has moved a vertex.
    pub slack: f64,
    /// Only a mesh that is closed and nearly round has one.
    pub globe: Option<Globe>,
}

/// On a globe no cell is nearer the center than this share of the farthest vertex. A cube is none.
const ROUNDNESS: f64 = 0.7;

impl Mesh {
    /// Whether it is a surface with no border, which has an inside.
    pub(crate) fn is_closed(&self) -> Result<bool> {
        Ok(self.level().is_none() && self.cell_count() > 0 && !self.across()?.contains(&NONE))
    }

    /// How it lies, which is found on first use.
    pub(crate) fn lay(&self) -> Result<Lay> {
        let lay = cached(&self.spatial.lay, || {
            let (min, max) = self.bounds().unwrap_or_default();
            let slack = 2.0 * f64::from(f32::EPSILON) * f64::from(max.max(-min).max_element());
            let center = min.as_dvec3().midpoint(max.as_dvec3());
            Ok(Lay { slack, globe: self.is_closed()?.then(|| self.globe(center)).flatten() })
        });
        lay.copied()
    }

    fn globe(&self, center: DVec3) -> Option<Globe> {
        let distances = self.corners().iter().map(|&vertex| self.exact(vertex).distance(center));
        let (sum, farthest) =
            distances.fold((0.0, 0.0), |(sum, most), far| (sum + far, far.max(most)));
        let is_far = |cell| self.mean_of(cell).as_dvec3().distance(center) > ROUNDNESS * farthest;
        (farthest > 0.0 && self.cells.iter().all(is_far))
            .then(|| Globe { center, radius: sum / self.corners().len() as f64 })
    }
}
