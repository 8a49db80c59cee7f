//! What makes a spot legal.

use std::fmt::Display;

use glam::DVec2;

use crate::limits::MAX_PLACEMENT_COORDINATE;
use crate::{Result, limits};

/// How near two towers may stand. Where their sizes differ, the size is the mean of the two.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Spacing {
    /// A spot is illegal within half the size of a tower on both axes, so squares may overlap.
    #[default]
    Half,
    /// Squares may neither overlap nor touch.
    Full,
}

impl Spacing {
    /// How far apart, on both axes, towers of these sizes still block each other.
    #[inline]
    pub fn reach(self, size: f64, other: f64) -> f64 {
        (size + other) * if self == Self::Half { 0.25 } else { 0.5 }
    }
}

/// The rules of a [`Placement`](super::Placement).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rules {
    /// The side of a tower that is given no size of its own. Checks are fastest for towers of
    /// about this size, so make it the usual one.
    pub tower_size: f64,
    /// How near two towers may stand: half.
    pub spacing: Spacing,
    /// Measures to paths and bounds from a tower's whole square instead of its center: off.
    pub whole_square: bool,
    /// The least and the greatest corner of where towers may stand, border included: none.
    pub bounds: Option<[DVec2; 2]>,
}

impl Rules {
    /// The default rules for towers of this size.
    pub fn new(tower_size: f64) -> Self {
        Self { tower_size, spacing: Spacing::Half, whole_square: false, bounds: None }
    }

    pub(super) fn check(&self) -> Result<()> {
        check_size("tower_size", self.tower_size)?;
        if let Some([least, greatest]) = self.bounds {
            check_point("a corner of bounds", least)?;
            check_point("a corner of bounds", greatest)?;
            ensure!(
                least.cmple(greatest).all(),
                "bounds run from {least} to {greatest}; give the least x and y first"
            );
        }
        Ok(())
    }

    /// Half the side of what is measured to paths and bounds, for a tower of this size.
    #[inline]
    pub(crate) fn footprint(&self, size: f64) -> f64 {
        if self.whole_square { size * 0.5 } else { 0.0 }
    }

    /// Where the center of a tower of this size stays `clearance` inside the bounds.
    #[inline]
    pub(crate) fn room(&self, size: f64, clearance: f64) -> Option<[DVec2; 2]> {
        let inset = self.footprint(size) + clearance;
        self.bounds.map(|[least, greatest]| [least + inset, greatest - inset])
    }
}

#[inline]
pub(crate) fn check_point(name: impl Display, point: DVec2) -> Result<()> {
    #[cold]
    fn refuse(name: &dyn Display, DVec2 { x, y }: DVec2) -> Result<()> {
        ensure!(x.is_finite() && y.is_finite(), "{name} is ({x:?}, {y:?}); it must be finite");
        Err(crate::Error::Limit(format!(
            "{name} is ({x:?}, {y:?}); the limit is {MAX_PLACEMENT_COORDINATE:e} from the origin, \
             so move the origin or use larger units"
        )))
    }
    let near = point.abs().cmple(DVec2::splat(MAX_PLACEMENT_COORDINATE)).all();
    if near { Ok(()) } else { refuse(&name, point) }
}

#[inline]
pub(crate) fn check_size(name: impl Display, size: f64) -> Result<()> {
    let (min, max) = (limits::MIN_LENGTH, limits::MAX_LENGTH);
    ensure!(
        (min..=max).contains(&(size as f32)),
        "{name} is {size:?}; it must be positive, from {min:e} to {max:e}"
    );
    Ok(())
}

pub(crate) fn check_distance(name: impl Display, distance: f64) -> Result<()> {
    ensure!(
        (0.0..=MAX_PLACEMENT_COORDINATE).contains(&distance),
        "{name} is {distance:?}; it must be from 0 to {MAX_PLACEMENT_COORDINATE:e}"
    );
    Ok(())
}
