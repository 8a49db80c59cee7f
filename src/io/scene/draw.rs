//! A picture of where towers may stand.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};

use crate::io::{Drawing, Format};
use crate::limits::MAX_SCENE_OVERDRAW;
use crate::placement::{Placement, Segment, Square};
use crate::{Color, Result};

const PIXELS: u32 = 1000;
const WHITE: Color = Color::rgb(255, 255, 255);
const ILLEGAL: Color = Color::rgb(246, 214, 208);
const ROAD: Color = Color::rgb(232, 204, 180);
const TOWER: Color = Color::rgb(70, 100, 150);
const INK: Color = Color::rgb(50, 50, 60);
const GREEN: Color = Color::rgb(20, 160, 60);
const RED: Color = Color::rgb(215, 30, 30);

/// Draws the paths, the towers, a shade where a tower of the usual size may not have its center,
/// and each of `spots` in green if it is legal or red if not. The format is PNG or SVG.
///
/// The picture shows the spots and the bounds, or everything if there are no bounds.
pub fn draw_placement(placement: &Placement, spots: &[DVec2], format: Format) -> Result<Drawing> {
    let (rules, usual) = (placement.rules(), placement.rules().tower_size);
    let ([least, greatest], half) = (view(placement, spots), rules.footprint(usual));
    let room = rules.room(usual, 0.0);
    let background = if room.is_some() { ILLEGAL } else { WHITE };
    let mut drawing = Drawing::around(format, least, greatest, PIXELS, background)?;
    let pixel = drawing.pixel();
    // What lies far outside the picture is cut off, or it would be drawn out of true.
    let reach = (greatest - least).max_element() * 2.0;
    let square = |center: DVec2, half: f64| {
        rectangle(
            [center - half, center + half].map(|at| at.clamp(least - reach, greatest + reach)),
        )
    };
    let segments = placement.segments().iter().filter_map(|segment| {
        let reach = reach + segment.radius + half;
        Some((clip(segment, least - reach, greatest + reach)?, segment.radius))
    });
    if format == Format::Png {
        check_overdraw(placement, [least, greatest])?;
    }

    if let Some(room) = room.filter(|[least, greatest]| least.cmple(*greatest).all()) {
        drawing.fill_polygon(rectangle(room), WHITE)?;
    }
    for (_, tower) in placement.towers() {
        let reach = rules.spacing.reach(usual, tower.size);
        drawing.fill_polygon(square(tower.center, reach), ILLEGAL)?;
    }
    for (ends, radius) in segments.clone() {
        drawing.fill_polygon(swept(ends, half, radius, pixel), ILLEGAL)?;
    }
    for (ends, radius) in segments.clone() {
        drawing.fill_polygon(swept(ends, 0.0, radius, pixel), ROAD)?;
    }
    drawing.lines(segments.map(|(ends, _)| ends), 2.0 * pixel, INK)?;
    if let Some(bounds) = rules.bounds {
        drawing.stroke_polygon(rectangle(bounds), pixel, INK)?;
    }
    for (_, tower) in placement.towers() {
        let corners = square(tower.center, tower.size * 0.5);
        drawing.fill_polygon(corners, TOWER.with_alpha(70))?;
        drawing.stroke_polygon(corners, (1.5 * pixel).min(tower.size * 0.1), TOWER)?;
    }
    for &spot in spots {
        let color = if placement.check(spot)?.is_legal() { GREEN } else { RED };
        drawing.stroke_polygon(square(spot, usual * 0.5), pixel, color)?;
        drawing.fill_circle(spot, 7.5 * pixel, WHITE)?;
        drawing.fill_circle(spot, 6.0 * pixel, color)?;
    }
    Ok(drawing)
}

/// Refuses a pile that would take minutes to paint.
fn check_overdraw(placement: &Placement, [least, greatest]: [DVec2; 2]) -> Result<()> {
    let (rules, side) = (placement.rules(), (greatest - least).max_element());
    if side == 0.0 {
        return Ok(());
    }
    let share = |from: DVec2, to: DVec2, reach: f64| {
        let shown = (from.max(to) + reach).min(greatest) - (from.min(to) - reach).max(least);
        let band = 2.0 * reach * (from.distance(to).min(side) + 2.0 * reach);
        shown.max(DVec2::ZERO).element_product().min(band) / (side * side)
    };
    let towers = placement.towers().map(|(_, Square { center, size })| {
        share(center, center, rules.spacing.reach(rules.tower_size, size).max(size * 0.5))
    });
    let segments =
        placement.segments().iter().map(|&Segment { ends: [from, to], radius, .. }| {
            share(from, to, radius + rules.footprint(rules.tower_size))
        });
    let layers: f64 = towers.chain(segments).sum();
    ensure_limit!(
        layers <= MAX_SCENE_OVERDRAW as f64,
        "the towers and paths cover their picture {layers:.0} times over; the limit for PNG is \
         {MAX_SCENE_OVERDRAW}, so write .svg or use fewer points"
    );
    Ok(())
}

/// The box that the picture shows.
fn view(placement: &Placement, spots: &[DVec2]) -> [DVec2; 2] {
    let (rules, usual) = (placement.rules(), placement.rules().tower_size);
    let mut view = rules.bounds;
    let mut show = |center: DVec2, reach: f64| {
        let [least, greatest] = view.unwrap_or([center; 2]);
        view = Some([least.min(center - reach), greatest.max(center + reach)]);
    };
    spots.iter().for_each(|&spot| show(spot, usual * 0.5));
    if rules.bounds.is_none() {
        placement.towers().for_each(|(_, tower)| show(tower.center, tower.size.max(usual)));
        for segment in placement.segments() {
            segment.ends.iter().for_each(|&end| show(end, segment.radius + usual * 0.5));
        }
    }
    view.unwrap_or([DVec2::splat(-usual), DVec2::splat(usual)])
}

/// The part of a segment within a box.
fn clip(segment: &Segment, least: DVec2, greatest: DVec2) -> Option<[DVec2; 2]> {
    let [from, to] = segment.ends;
    // An axis that the segment does not run along gives infinities, which bar all of it or none.
    let [a, b] = [least, greatest].map(|corner| (corner - from) / (to - from));
    let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0));
    (enter <= leave).then(|| [enter, leave].map(|share| from.lerp(to, share)))
}

fn rectangle([least, greatest]: [DVec2; 2]) -> [DVec2; 4] {
    [least, dvec2(greatest.x, least.y), greatest, dvec2(least.x, greatest.y)]
}

/// The outline of where a square of half side `half` comes within `radius` of a line.
fn swept(
    [from, to]: [DVec2; 2],
    half: f64,
    radius: f64,
    pixel: f64,
) -> impl Iterator<Item = DVec2> {
    let along = (to - from).normalize_or(DVec2::X);
    let steps = (3.0 * (radius / pixel).sqrt()).clamp(4.0, 128.0) as u32;
    [(to, -along.perp()), (from, along.perp())].into_iter().flat_map(move |(end, side)| {
        (0..=steps).map(move |step| {
            let outward = side.rotate(DVec2::from_angle(PI * f64::from(step) / f64::from(steps)));
            end + outward.signum() * half + outward * radius
        })
    })
}
