//! The falloff that leaves one island in an endless sea.

use glam::DVec2;

use crate::mesh::shortest;
use crate::{Result, check};

/// An ellipse. Low ground is raised at its center, and all sinks toward its rim; past that,
/// the height is 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Island {
    /// Its center in the XY plane.
    pub center: DVec2,
    /// Half its width and half its height.
    pub radii: DVec2,
}

impl Island {
    /// The island that fills a map of this size whose top left tile is (0, 0), leaving water all
    /// along its border.
    pub fn filling(width: u32, height: u32) -> Self {
        let half = DVec2::new(width.into(), height.into()) * 0.5;
        Self { center: DVec2::new(half.x, -half.y), radii: (half - 0.5).max(DVec2::splat(0.5)) }
    }

    pub(super) fn check(&self) -> Result<()> {
        ensure!(self.center.is_finite(), "the island's center {} must be finite", self.center);
        check::length("the island's radius along X", self.radii.x as f32)?;
        check::length("the island's radius along Y", self.radii.y as f32)
    }

    /// What becomes of the `height` at `point`, in a world that repeats after `period`.
    #[inline(always)]
    pub(super) fn shape(&self, height: f32, point: DVec2, period: DVec2) -> f32 {
        let outward =
            ((shortest(point - self.center, period) / self.radii).length_squared() as f32).min(1.0);
        // The peaks are not lifted, or the middle would be all snow.
        let lift = 0.35 * (0.75 - height).max(0.0) * (1.0 - outward);
        // Sinking keeps the coast ragged, so only the last stretch is scaled down.
        let domed = (height + lift - 0.35 * outward * outward).max(0.0);
        domed * (4.0 * (1.0 - outward)).min(1.0)
    }
}
