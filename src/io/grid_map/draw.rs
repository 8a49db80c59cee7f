//! Pictures of routes and of sight on a map of squares.

use glam::{DVec2, Vec3, Vec3Swizzles, dvec2};

use crate::io::{Drawing, Format};
use crate::path::PathMap;
use crate::{Color, Result, memory};

const PIXELS: u32 = 1024;
/// A map with more cells to a side than this shows only every second cell, or third, and so on.
const MOST_PIXELS: u32 = 4096;
const GROUND: Color = Color::rgb(248, 246, 241);
const WALL: Color = Color::rgb(58, 66, 84);
const SHADOW: Color = Color::rgb(176, 183, 197);
const LIGHT: Color = Color::rgb(255, 244, 200);
const ROUTE: Color = Color::rgb(232, 96, 28);
const START: Color = Color::rgb(20, 160, 60);
const END: Color = Color::rgb(30, 110, 220);

/// Draws the walls of a map of [`squares`](PathMap::squares), and over them each route, from a green
/// dot to a blue one. A route is a line of points, such as its cells' centers. The format is PNG or SVG.
pub fn draw_routes(
    map: &PathMap,
    routes: impl IntoIterator<Item = Result<Vec<Vec3>>>,
    format: Format,
) -> Result<Drawing> {
    let mut drawing = draw_cells(map, format, GROUND, |cell| map.walls()[cell].then_some(WALL))?;
    let width = (3.0 * drawing.pixel()).max(0.15);
    for route in routes {
        let route = without_straight_points(route?);
        let flat = |point: &Vec3| DVec2::from(point.xy());
        drawing.lines(
            route.windows(2).map(|step| [flat(&step[0]), flat(&step[1])]),
            width,
            ROUTE,
        )?;
        for (end, color) in [(route.last(), END), (route.first(), START)] {
            end.map_or(Ok(()), |end| drawing.fill_circle(flat(end), 2.0 * width, color))?;
        }
    }
    Ok(drawing)
}

/// Draws a map of [`squares`](PathMap::squares) as a viewer has it: a green dot, the cells that it has
/// `seen` in light, and the rest in shadow. The format is PNG or SVG.
pub fn draw_sight(map: &PathMap, from: u32, seen: &[u32], format: Format) -> Result<Drawing> {
    map.check_all("the seen cell", seen)?;
    let (center, mut lit) = (map.center(from)?, memory::zeroed::<bool>(map.cell_count())?);
    seen.iter().for_each(|&cell| lit[cell as usize] = true);
    let mut drawing =
        draw_cells(map, format, SHADOW, |cell| match (map.walls()[cell], lit[cell]) {
            (true, true) => Some(ROUTE),
            (true, false) => Some(WALL),
            (false, lit) => lit.then_some(LIGHT),
        })?;
    drawing.fill_circle(center.xy(), (5.0 * drawing.pixel()).max(0.4), START)?;
    Ok(drawing)
}

/// The whole map, with the cells that have a color of their own.
fn draw_cells(
    map: &PathMap,
    format: Format,
    ground: Color,
    color: impl Fn(usize) -> Option<Color>,
) -> Result<Drawing> {
    let [columns, rows] = map
        .size()
        .ok_or_else(|| invalid!("this map is a mesh's; draw that with `Drawing::of_mesh`"))?;
    // A cell is a whole number of pixels, or the reverse, so that walls show no seams.
    let stride = columns.max(rows).div_ceil(MOST_PIXELS);
    let [across, down] = [columns, rows].map(|cells| cells.div_ceil(stride));
    let pixels = across.max(down) * (PIXELS / across.max(down)).max(1);
    let at = |x: usize, y: usize| dvec2(x as f64, -(y as f64)) * f64::from(stride);
    let mut drawing =
        Drawing::new(format, at(0, down as usize), at(across as usize, 0), pixels, ground)?;

    for y in 0..down as usize {
        let of_column = |x: usize| color((y * columns as usize + x) * stride as usize);
        let (mut left, mut run) = (0, None);
        for (x, next) in (0..across as usize).map(of_column).chain([None]).enumerate() {
            if next != run {
                let corners = [at(left, y), at(left, y + 1), at(x, y + 1), at(x, y)];
                run.map_or(Ok(()), |color| drawing.fill_polygon(corners, color))?;
                (left, run) = (x, next);
            }
        }
    }
    Ok(drawing)
}

/// The route without the points where it goes straight on, which would each cost a stroke.
fn without_straight_points(mut route: Vec<Vec3>) -> Vec<Vec3> {
    let mut kept = route.len().min(1);
    for index in 1..route.len() {
        let (point, step) = (route[index], route[index] - route[index - 1]);
        route[kept] = point;
        kept += usize::from(route.get(index + 1).is_none_or(|&next| next - point != step));
    }
    route.truncate(kept);
    route
}
