//! Where a camera is going, so that chunks can be made before it asks for them.

use glam::DVec3;

use super::layout::Layout;

/// A camera on the move. Distances are straight ones, between points of the ground.
#[derive(Debug, Clone, Copy)]
pub(super) struct Heading {
    pub from: DVec3,
    /// A unit vector, or zero for a camera that has not moved yet or has jumped.
    pub toward: DVec3,
    /// It asks for the chunks whose centers lie this near.
    pub within: f64,
}

impl Heading {
    /// How far ahead to look, in widths of a chunk: several halos deep.
    pub const LEAD: f64 = 5.0;

    /// The heading after `last` of a camera over `from`, unless it has hardly moved since.
    pub fn next(last: Option<Self>, layout: &dyn Layout, from: DVec3, range: f64) -> Option<Self> {
        let step = last.map_or(DVec3::INFINITY, |last| from - last.from);
        let widths = step.length() / layout.width();
        let toward = if widths < Self::LEAD { step.normalize_or_zero() } else { DVec3::ZERO };
        (widths > 0.5).then_some(Self { from, toward, within: range + layout.reach() })
    }

    /// Whether the camera will come to ask for the chunk round `center`, if it goes on for `lead`.
    pub fn meets(&self, center: DVec3, lead: f64) -> bool {
        let along = (center - self.from).dot(self.toward).clamp(0.0, lead);
        center.distance_squared(self.from + self.toward * along) <= self.within * self.within
    }
}
