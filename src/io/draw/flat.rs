//! A flat mesh, seen from above.

use glam::{DVec2, Vec2, Vec3, Vec4, vec3};

use super::color::{channels, from_linear, rounded, to_linear};
use super::drawing::Canvas;
use super::raster::Projected;
use super::{Drawing, MeshStyle};
use crate::base::random::hash;
use crate::io::Format;
use crate::{Color, Mesh, Result, memory};

/// `split` is `mesh` with its seams split.
pub(super) fn draw(
    mesh: &Mesh,
    split: &Mesh,
    style: &MeshStyle,
    format: Format,
) -> Result<Drawing> {
    let (min, max) = mesh.bounds().unwrap_or_default();
    let mut drawing =
        Drawing::around(format, min.truncate(), max.truncate(), style.pixels, style.background)?;
    let at = |vertex: u32| mesh.positions()[vertex as usize].truncate();
    let center = |cell: u32| mesh.center_of(cell).truncate().as_dvec2();
    let (size, pixel) = (drawing.size(), drawing.pixel());
    let (corner, extent) = (min.truncate().as_dvec2(), pixel * f64::from(style.pixels));
    let fill = |cell: u32| {
        style
            .color_of(cell)
            .or_else(|| mean_color(split, cell))
            .unwrap_or_else(|| wash(cell, (center(cell) - corner) / extent))
    };

    if format == Format::Svg {
        for (vertices, cell) in mesh.cells().iter().zip(0..) {
            drawing.fill_polygon(vertices.iter().map(|&vertex| at(vertex)), fill(cell))?;
        }
    } else {
        let project = |at: &Vec3| drawing.to_pixels(at.truncate()).extend(0.0);
        let points = memory::collect(split.positions().iter().map(project))?;
        let projected = Projected { points: &points, triangles: split.triangles()? };
        projected.checked_area(size)?;
        let fills = memory::collect((0..mesh.cell_count() as u32).map(fill))?;
        let cells = mesh.triangle_cells()?;
        let shade = |triangle: u32, pixel: Vec2| {
            let Some(&cell) = cells.get(triangle as usize) else { return Color::default() };
            match split.colors().filter(|_| style.color_of(cell).is_none()) {
                Some(colors) => {
                    let [a, b, c] = projected.triangles[triangle as usize]
                        .map(|vertex| channels(colors[vertex as usize]));
                    let weights = projected.weights(triangle, pixel);
                    tinted(split, cell, rounded(a * weights.x + b * weights.y + c * weights.z))
                }
                None => fills[cell as usize],
            }
        };
        if let Canvas::Pixels(pixels) = &mut drawing.canvas {
            projected.render::<false, _>(pixels.premultiplied(), size.x as usize, || Ok(shade))?;
        }
    }

    let cell_size = (mesh.area() / mesh.cell_count().max(1) as f64).sqrt();
    if let Some((width, color)) = style.outline(cell_size / pixel) {
        let across = mesh.across()?;
        let edges = mesh.cells().ranges().flat_map(|corners| {
            let ends = corners.clone().zip(corners.clone().skip(1).chain([corners.start]));
            // Each edge once. `NONE` is greater than any corner.
            ends.filter(|&(from, _)| across[from] as usize > from)
        });
        let edges = edges.map(|(from, to)| [from, to].map(|corner| at(mesh.corners()[corner])));
        drawing.lines(edges, width * pixel, color)?;
    }
    drawing.overlay(mesh, style, cell_size, true, |point| point.truncate()).map(|()| drawing)
}

/// The mean of a cell's vertex colors, if the mesh has them, times its material's.
pub(super) fn mean_color(mesh: &Mesh, cell: u32) -> Option<Color> {
    let Some(colors) = mesh.colors() else { return material_color(mesh, cell) };
    let vertices = mesh.cells().of(cell);
    let sum: Vec4 = vertices.iter().map(|&vertex| channels(colors[vertex as usize])).sum();
    Some(tinted(mesh, cell, rounded(sum / vertices.len() as f32)))
}

/// A vertex color under the material of a cell.
fn tinted(mesh: &Mesh, cell: u32, color: Color) -> Color {
    let Some(material) = mesh.material_of(cell) else { return color };
    rounded(from_linear(to_linear(color) * material.color.truncate()).extend(color.a.into()))
}

/// The color of a cell's material. White is left out: it only lets a texture show.
pub(super) fn material_color(mesh: &Mesh, cell: u32) -> Option<Color> {
    let light = mesh.material_of(cell)?.color.truncate();
    (light != Vec3::ONE).then(|| rounded(from_linear(light).extend(255.0)))
}

/// The color of a cell that has none: a soft wash across the picture, where `place` runs from 0 to
/// 1, varied a little so that each cell stands apart from its neighbors.
fn wash(cell: u32, place: DVec2) -> Color {
    const TONES: [Vec3; 5] = [
        vec3(104., 166., 188.),
        vec3(140., 198., 190.),
        vec3(206., 222., 180.),
        vec3(246., 222., 166.),
        vec3(238., 164., 130.),
    ];
    let [hue, light, ..] =
        hash(0, cell.into()).to_le_bytes().map(|byte| f32::from(byte) / 255.0 - 0.5);
    let along =
        (place.dot(DVec2::new(0.85, 0.55)) as f32 - 0.16 + hue * 0.16).clamp(0.0, 0.999) * 4.0;
    let tone =
        TONES[along as usize].lerp(TONES[along as usize + 1], along - f32::from(along as u8));
    rounded((tone + light * 18.0).extend(255.0))
}
