//! What a facet's way would be, if it went on as a neighbor's does.

use glam::Vec2;

use super::bars::{Bars, Corner};
use super::surface::{Side, Surface};
use crate::path::PathMap;

/// The cost from any point of a facet: `base`, and the facet's cost times the distance to `aim`.
///
/// The aim is the goal on open ground, and else the next corner to round.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Front {
    pub base: f64,
    pub aim: Vec2,
    pub cost: f32,
}

impl Front {
    #[inline(always)]
    pub fn at(&self, point: Vec2) -> f64 {
        (self.base + f64::from(self.cost) * f64::from(self.aim.distance(point))).max(0.0)
    }

    /// The front that has `total` at the facet's center.
    #[inline(always)]
    pub fn new(total: f64, aim: Vec2, cost: f32) -> Self {
        Self { base: total - f64::from(cost) * f64::from(aim.length()), aim, cost }
    }
}

/// The way from a facet's center through one of its sides.
#[derive(Debug, Clone, Copy)]
pub(super) struct Offer {
    /// The cost of the way.
    pub total: f64,
    /// What is known beyond the side, as this facet has it.
    pub beyond: Front,
    /// The share of the side at which the way crosses.
    pub share: f32,
    pub course: Course,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Course {
    /// It heads for the same point as the neighbor.
    Straight,
    /// It bends where the cost changes, as light does.
    Bent,
    /// It turns at a corner.
    Turned,
}

/// All that is fixed while the facets get their exits.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub map: &'a PathMap,
    pub surface: &'a Surface,
    pub bars: &'a Bars,
    pub margin: f32,
}

impl Setting<'_> {
    #[inline(always)]
    pub fn cost(&self, facet: u32) -> f32 {
        self.map.costs.of(self.surface.facets[facet as usize].cell)
    }

    /// What meets at each end of a side of a facet.
    #[inline(always)]
    fn corners(&self, facet: u32, side: u32) -> [Corner; 2] {
        let next = self.surface.facets[facet as usize].after(side, 1);
        [self.bars.corner(self.surface, side), self.bars.corner(self.surface, next)]
    }

    /// The shares of a side between which units cross it.
    #[inline(always)]
    pub fn opening(&self, facet: u32, side: u32) -> [f32; 2] {
        let own = &self.surface.sides[side as usize];
        let trim = |corner| match corner == Corner::Wall && self.margin > 0.0 {
            true => (self.margin / own.along.length()).clamp(own.trim, 0.45),
            false => own.trim,
        };
        let [start, end] = self.corners(facet, side);
        [trim(start), 1.0 - trim(end)]
    }

    /// The way through a side that is not barred, to a facet with this front.
    #[inline(always)]
    pub fn offer(&self, facet: u32, number: u32, front: &Front) -> Offer {
        let (side, cost) = (&self.surface.sides[number as usize], self.cost(facet));
        let aim = self.surface.carry(&self.surface.sides[side.twin as usize], side, front.aim);
        let beyond =
            Front { aim, base: front.base + f64::from(self.bars.tolls[number as usize]), ..*front };
        let ([least, most], faces) = (self.opening(facet, number), side.depth(aim) < 0.0);
        let straight = faces && cost == front.cost;
        let wish =
            if straight { side.crossing(Vec2::ZERO, aim) } else { cheapest(side, cost, &beyond) };
        let share = wish.max(least).min(most);
        let open = || self.corners(facet, number)[usize::from(wish > most)] == Corner::Open;
        let course = match faces && (share == wish || open()) {
            true if straight => Course::Straight,
            true => Course::Bent,
            false => Course::Turned,
        };
        let point = side.at(share);
        Offer {
            total: beyond.at(point) + f64::from(cost) * f64::from(point.length()),
            beyond,
            share,
            course,
        }
    }
}

/// The share of a side at which the way from the facet's center costs least, or one beyond an end.
fn cheapest(side: &Side, cost: f32, beyond: &Front) -> f32 {
    let rises = |share: f32| {
        let point = side.at(share);
        let slope = |way: Vec2, cost: f32| {
            f64::from(way.normalize_or_zero().dot(side.along)) * f64::from(cost)
        };
        slope(point, cost) + slope(point - beyond.aim, beyond.cost) > 0.0
    };
    if rises(0.0) {
        return -1.0;
    } else if !rises(1.0) {
        return 2.0;
    }
    (2..8).fold(0.5, |share, halvings| {
        share + if rises(share) { -1.0 } else { 1.0 } / (1 << halvings) as f32
    })
}
