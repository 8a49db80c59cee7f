//! The exit of each facet, and walking from one to the next.

use std::hint::select_unpredictable;

use glam::{Vec2, Vec3};

use super::locate::Place;
use super::surface::{Side, Surface};
use super::unit::UnitState;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Exit {
    None,
    /// Through one of `count` sides from `first` on, as straight toward `aim` as they allow. The gate
    /// starts at the share `ends[0]` of its first side, and ends at `ends[1]` of its last.
    Gate {
        aim: Vec2,
        first: u32,
        count: u8,
        ends: [f32; 2],
    },
    /// To a point, and from there to the center of a cell.
    Link {
        start: Vec2,
        to: u32,
    },
    Goal(Vec2),
}

/// What comes after a straight walk in one facet.
enum Then<'a> {
    Cross(&'a Side, f32),
    Jump(u32),
    Arrive,
}

/// The point of its facet that a unit walks to. It stays the same all the way there.
#[inline(always)]
fn leg<'a>(surface: &'a Surface, exits: &[Exit], (facet, at): Place) -> Option<(Vec2, Then<'a>)> {
    let (aim, first, count, ends) = match exits[facet as usize] {
        Exit::Gate { aim, first, count, ends } => (aim, first, u32::from(count), ends),
        Exit::Link { start, to } => return Some((start, Then::Jump(to))),
        Exit::Goal(center) => return Some((center, Then::Arrive)),
        Exit::None => return None,
    };
    let (own, ahead) = (&surface.facets[facet as usize], aim - at);
    // It leaves by the first side of the gate whose end is not to the right of the line to the aim.
    let on_right = |later: u32| {
        u32::from(ahead.perp_dot(surface.sides[own.after(first, later) as usize].start - at) < 0.0)
    };
    // Gates of one to three sides follow each other at random, so those have no branch.
    let mut passed = (on_right(1) & u32::from(count > 1)) + (on_right(2) & u32::from(count > 2));
    for later in 3..count {
        passed += on_right(later);
    }
    let side = &surface.sides[own.after(first, passed) as usize];
    let share = if side.depth(at) > 0.0 { side.crossing(at, ahead) } else { side.nearest(at) };
    let least = select_unpredictable(passed == 0, ends[0], side.trim);
    let most = select_unpredictable(passed + 1 == count, ends[1], 1.0 - side.trim);
    // Written so that NaN comes out as a number.
    let share = if share > least { share } else { least };
    let share = if share < most { share } else { most };
    Some((side.at(share), Then::Cross(side, share)))
}

/// Walks a distance. It ends, since each facet leads to one that got its exit earlier.
#[inline(always)]
pub(super) fn walk(
    surface: &Surface,
    exits: &[Exit],
    mut place: Place,
    mut left: f32,
) -> (Place, UnitState) {
    let mut state = UnitState::Walking;
    while let Some((end, then)) = leg(surface, exits, place) {
        let (facet, at) = place;
        let length = at.distance(end);
        if length > left {
            return ((facet, at + (end - at) * (left / length)), state);
        }
        left = (left - length).max(0.0);
        place = match then {
            Then::Cross(side, share) => surface.cross(side, share),
            Then::Jump(cell) => {
                state = UnitState::Jumped;
                surface.center_of(cell)
            }
            Then::Arrive => return ((facet, end), UnitState::Arrived),
        };
    }
    (place, UnitState::Stuck)
}

/// The unit vector that a walk starts along, or zero if there is nowhere to walk.
pub(super) fn direction(surface: &Surface, exits: &[Exit], mut place: Place) -> Vec3 {
    // So near a side, the way to it says more of rounding than of the walk.
    let near = 8.0 * surface.skin;
    while let Some((end, then)) = leg(surface, exits, place) {
        let (facet, at) = place;
        match then {
            Then::Cross(side, share) if at.distance(end) < near => {
                place = surface.cross(side, share)
            }
            Then::Cross(..) => return surface.raise(facet, end - at).normalize_or_zero(),
            _ if at.distance(end) < surface.skin => break,
            _ => return surface.raise(facet, end - at).normalize_or_zero(),
        }
    }
    Vec3::ZERO
}
