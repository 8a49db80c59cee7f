//! Moving by any offset, and sliding along the walls on the way.

use glam::Vec3;

use super::bars::Bars;
use super::floor::Floor;
use super::locate::Place;

/// A unit that meets this many walls of one room is in a corner.
const MOST_WALLS: u32 = 4;
/// How many times across the map one offset may go, which matters only where that wraps.
const MOST_LAPS: f64 = 4.0;

pub(super) fn slide(floor: &Floor, bars: &Bars, (mut room, mut at): Place, offset: Vec3) -> Place {
    let offset = offset.as_dvec3().clamp_length_max(MOST_LAPS * f64::from(floor.extent));
    let (mut rest, mut walls) = (floor.flatten(room, offset.as_vec3()), 0);
    let keep_off = |room, at| floor.keep_off(room, at, |side| bars.is_barred(side));
    for _ in 0..16 * floor.rooms.len() {
        // Of the sides that it would end beyond, the one that its line misses least.
        let (mut exit, mut miss) = (None, f32::INFINITY);
        for number in floor.rooms[room as usize].sides() {
            let side = &floor.sides[number];
            if side.depth(at + rest) < 0.0 && rest.perp_dot(side.along) > 0.0 {
                let share = side.crossing(at, rest);
                if (-share).max(share - 1.0) < miss {
                    (exit, miss) = (Some((number, share)), (-share).max(share - 1.0));
                }
            }
        }
        let Some((number, share)) = exit else { return (room, keep_off(room, at + rest)) };
        let side = &floor.sides[number];
        let share = share.clamp(side.trim, 1.0 - side.trim);
        rest *= 1.0 - (side.depth(at) / rest.perp_dot(side.along)).clamp(0.0, 1.0);
        if bars.is_barred(number) {
            at = keep_off(room, side.at(share));
            rest = side.along * (side.along.dot(rest) / side.along.length_squared());
            walls += 1;
            if walls == MOST_WALLS {
                break;
            }
        } else {
            rest = floor.turn(side, &floor.sides[side.twin as usize], rest);
            ((room, at), walls) = (floor.cross(side, share), 0);
        }
    }
    (room, keep_off(room, at))
}
