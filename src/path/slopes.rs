//! How steep a step may be, and what climbing costs.

use glam::DVec3;

use crate::Result;

/// A limit and a cost for slopes. A step's slope is its rise over its run, between the centers of its
/// cells: 1 is 45 degrees. By default any slope is free.
#[derive(Debug, Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Slopes {
    /// The steepest step up.
    pub max_up: f32,
    /// The steepest step down.
    pub max_down: f32,
    /// What each unit of height that a step climbs adds to its cost.
    pub up_cost: f32,
    /// What each unit of height that it descends adds.
    pub down_cost: f32,
}

impl Default for Slopes {
    fn default() -> Self {
        Self::FREE
    }
}

impl Slopes {
    pub(super) const FREE: Self =
        Self { max_up: f32::INFINITY, max_down: f32::INFINITY, up_cost: 0.0, down_cost: 0.0 };

    pub(super) fn checked(self) -> Result<Self> {
        for (name, limit) in [("max_up", self.max_up), ("max_down", self.max_down)] {
            ensure!(
                limit >= 0.0,
                "{name} is {limit:?}; it must be 0 or more, or infinity for no limit"
            );
        }
        for (name, cost) in [("up_cost", self.up_cost), ("down_cost", self.down_cost)] {
            ensure!(
                cost >= 0.0 && cost.is_finite(),
                "{name} is {cost:?}; it must be finite and 0 or more"
            );
        }
        Ok(self)
    }

    /// What a step adds to its cost: infinity if it is too steep.
    #[inline]
    pub(super) fn toll(&self, [rise, run]: [f64; 2]) -> f64 {
        let (limit, cost) =
            if rise > 0.0 { (self.max_up, self.up_cost) } else { (self.max_down, self.down_cost) };
        // No limit times no run is NaN, which bars nothing.
        if rise.abs() > f64::from(limit) * run {
            f64::INFINITY
        } else {
            rise.abs() * f64::from(cost)
        }
    }

    /// Whether some step is cheaper with these than with `old`.
    pub(super) fn eases(&self, old: &Self) -> bool {
        self.max_up > old.max_up
            || self.max_down > old.max_down
            || self.up_cost < old.up_cost
            || self.down_cost < old.down_cost
    }
}

/// The rise and the run of the `way` from a point, on a plane or round a planet's center.
#[inline]
pub(super) fn rise_and_run(from: DVec3, way: DVec3, planet: Option<DVec3>) -> [f64; 2] {
    let Some(center) = planet else { return [way.z, way.truncate().length()] };
    let rise = (from + way).distance(center) - from.distance(center);
    [rise, (way.length_squared() - rise * rise).max(0.0).sqrt()]
}
