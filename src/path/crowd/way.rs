//! The way out of each room, and walking it.

use std::hint::select_unpredictable;

use glam::{Vec2, Vec3};

use super::floor::{Floor, Side};
use super::locate::Place;
use super::unit::UnitState;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Way {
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

/// What comes after a straight walk in one room.
enum Then<'a> {
    Cross(&'a Side, f32),
    Jump(u32),
    Arrive,
}

/// The point of its room that a unit walks to. It stays the same all the way there.
#[inline(always)]
fn leg<'a>(floor: &'a Floor, ways: &[Way], (room, at): Place) -> Option<(Vec2, Then<'a>)> {
    let (aim, first, count, ends) = match ways[room as usize] {
        Way::Gate { aim, first, count, ends } => (aim, first, u32::from(count), ends),
        Way::Link { start, to } => return Some((start, Then::Jump(to))),
        Way::Goal(center) => return Some((center, Then::Arrive)),
        Way::None => return None,
    };
    let (own, ahead) = (&floor.rooms[room as usize], aim - at);
    let on_right = |later: u32| {
        u32::from(ahead.perp_dot(floor.sides[own.after(first, later) as usize].start - at) < 0.0)
    };
    // Gates of one to three sides follow each other at random, so those have no branch.
    let mut passed = (on_right(1) & u32::from(count > 1)) + (on_right(2) & u32::from(count > 2));
    for later in 3..count {
        passed += on_right(later);
    }
    let side = &floor.sides[own.after(first, passed) as usize];
    let share = if side.depth(at) > 0.0 { side.crossing(at, ahead) } else { side.nearest(at) };
    let least = select_unpredictable(passed == 0, ends[0], side.trim);
    let most = select_unpredictable(passed + 1 == count, ends[1], 1.0 - side.trim);
    // Written so that NaN comes out as a number.
    let share = if share > least { share } else { least };
    let share = if share < most { share } else { most };
    Some((side.at(share), Then::Cross(side, share)))
}

/// Walks a distance. It ends, since each room leads to one that got its way earlier.
#[inline(always)]
pub(super) fn walk(
    floor: &Floor,
    ways: &[Way],
    mut place: Place,
    mut left: f32,
) -> (Place, UnitState) {
    let mut state = UnitState::Walking;
    while let Some((end, then)) = leg(floor, ways, place) {
        let (room, at) = place;
        let length = at.distance(end);
        if length > left {
            return ((room, at + (end - at) * (left / length)), state);
        }
        left = (left - length).max(0.0);
        place = match then {
            Then::Cross(side, share) => floor.cross(side, share),
            Then::Jump(cell) => {
                state = UnitState::Jumped;
                floor.center_of(cell)
            }
            Then::Arrive => return ((room, end), UnitState::Arrived),
        };
    }
    (place, UnitState::Stuck)
}

/// The unit vector that a walk starts along, or zero if there is nowhere to walk.
pub(super) fn direction(floor: &Floor, ways: &[Way], mut place: Place) -> Vec3 {
    // So near a side, the way to it says more of rounding than of the walk.
    let near = 8.0 * floor.skin;
    while let Some((end, then)) = leg(floor, ways, place) {
        let (room, at) = place;
        match then {
            Then::Cross(side, share) if at.distance(end) < near => place = floor.cross(side, share),
            Then::Cross(..) => return floor.raise(room, end - at).normalize_or_zero(),
            _ if at.distance(end) < floor.skin => break,
            _ => return floor.raise(room, end - at).normalize_or_zero(),
        }
    }
    Vec3::ZERO
}
