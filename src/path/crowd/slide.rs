//! Moving by any offset, and sliding along the walls on the way.

use glam::Vec3;

use super::bars::Bars;
use super::locate::Place;
use super::surface::Surface;

/// A unit that meets this many walls of one facet is in a corner.
const MOST_WALLS: u32 = 4;
/// How many times across the map one offset may go, which matters only where that wraps.
const MOST_LAPS: f64 = 4.0;

pub(super) fn slide(
    surface: &Surface,
    bars: &Bars,
    (mut facet, mut at): Place,
    offset: Vec3,
) -> Place {
    let offset = offset.as_dvec3().clamp_length_max(MOST_LAPS * f64::from(surface.extent));
    let (mut rest, mut walls) = (surface.flatten(facet, offset.as_vec3()), 0);
    let keep_off = |facet, at| surface.keep_off(facet, at, |side| bars.is_barred(side));
    for _ in 0..16 * surface.facets.len() {
        // Of the sides that it would end beyond, the one that its line misses least.
        let (mut exit, mut miss) = (None, f32::INFINITY);
        for number in surface.facets[facet as usize].sides() {
            let side = &surface.sides[number];
            if side.depth(at + rest) < 0.0 && rest.perp_dot(side.along) > 0.0 {
                let share = side.crossing(at, rest);
                if (-share).max(share - 1.0) < miss {
                    (exit, miss) = (Some((number, share)), (-share).max(share - 1.0));
                }
            }
        }
        let Some((number, share)) = exit else { return (facet, keep_off(facet, at + rest)) };
        let side = &surface.sides[number];
        let share = share.clamp(side.trim, 1.0 - side.trim);
        rest *= 1.0 - (side.depth(at) / rest.perp_dot(side.along)).clamp(0.0, 1.0);
        if bars.is_barred(number) {
            at = keep_off(facet, side.at(share));
            rest = side.along * (side.along.dot(rest) / side.along.length_squared());
            walls += 1;
            if walls == MOST_WALLS {
                break;
            }
        } else {
            rest = surface.turn(side, &surface.sides[side.twin as usize], rest);
            ((facet, at), walls) = (surface.cross(side, share), 0);
        }
    }
    (facet, keep_off(facet, at))
}
