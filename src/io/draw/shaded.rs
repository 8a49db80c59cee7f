//! A mesh that is not flat, lit and seen from an angle without perspective.

use std::sync::Arc;

use glam::{Mat3, Vec2, Vec3, Vec4, vec3};

use super::color::{channels, from_linear, rounded, to_linear};
use super::drawing::Canvas;
use super::figure::Figure;
use super::flat::{material_color, mean_color};
use super::light::{Meter, SUN, Shadows, light};
use super::raster::Projected;
use super::texture::{Mipmap, textures};
use super::{Drawing, MeshStyle};
use crate::io::Format;
use crate::{Color, Mesh, NONE, Result, memory};

/// Toward the camera: from the south, a little to the east, and 35 degrees up.
const EYE: Vec3 = vec3(0.384_57, -0.723_27, 0.573_58);
const CLAY: Color = Color::rgb(176, 200, 208);
/// A cell with more corners is drawn without its outline, which costs that many steps a pixel.
const MAX_OUTLINED_CORNERS: usize = 64;

/// `mesh` is `whole` with its seams split.
pub(super) fn draw(
    whole: &Mesh,
    mesh: &Mesh,
    style: &MeshStyle,
    format: Format,
) -> Result<Drawing> {
    // Scaled to about 1 across and stood on Z = 0, a mesh of any size and place lights alike.
    let (min, max) =
        mesh.bounds().map(|(min, max)| (min.as_dvec3(), max.as_dvec3())).unwrap_or_default();
    let (foot, scale) = (min.midpoint(max).with_z(min.z), (max - min).max_element().recip());
    let stand = |at: Vec3| ((at.as_dvec3() - foot) * scale).as_vec3();
    let positions = memory::collect(mesh.positions().iter().copied().map(stand))?;

    let right = Vec3::Z.cross(EYE).normalize();
    let view = Mat3::from_cols(right, EYE.cross(right), EYE).transpose();
    // Only a PNG needs room for the shadow.
    let cast = if format == Format::Png { SUN / SUN.z } else { Vec3::ZERO };
    let shown =
        positions.iter().flat_map(|&at| [at, at - cast * at.z]).map(|at| (view * at).truncate());
    let (low, high) =
        shown.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let margin = (high - low).max_element() * 0.02;
    let mut drawing =
        Drawing::around(format, low - margin, high + margin, style.pixels, style.background)?;

    let project = |at: Vec3| drawing.to_pixels((view * at).truncate()).extend(at.dot(EYE));
    let points = memory::collect(positions.iter().copied().map(project))?;
    let projected = Projected { points: &points, triangles: mesh.triangles()? };
    let (size, pixel) = (drawing.size(), drawing.pixel());
    let cell_pixels = (projected.checked_area(size)? / mesh.cell_count().max(1) as f64).sqrt();
    // Over colors, only the cells of a grid are outlined, and faintly.
    let outline = style.outline(cell_pixels).and_then(|(width, edge)| match mesh.colors() {
        None => Some((width, edge)),
        Some(_) => mesh.cell_ids().map(|_| (width, edge.with_alpha(edge.a / 2))),
    });
    let center = |cell: u32| view * stand(mesh.center_of(cell));

    let origin = drawing.to_pixels(Vec2::ZERO);
    match &mut drawing.canvas {
        Canvas::Pixels(pixels) => {
            let shadows = Shadows::new(&positions, projected.triangles, style.pixels)?;
            let (cells, textures) = (mesh.triangle_cells()?, textures(mesh)?);
            let shader =
                &Shader { mesh, style, projected, positions: &positions, cells, textures, outline };
            let to_ground = |step: Vec2| {
                let on_screen = view.transpose() * (step * pixel as f32).extend(0.0);
                on_screen - EYE * (on_screen.z / EYE.z)
            };
            let [along, down] = [Vec2::X, Vec2::NEG_Y].map(to_ground);
            let fade_per_pixel = (style.pixels as f32 * 0.04).recip();
            projected.render::<true, _>(pixels.premultiplied(), size.x as usize, || {
                let mut meter = Meter::new(&shadows, size.x as usize, pixel as f32)?;
                Ok(move |triangle, at: Vec2| {
                    if triangle != NONE {
                        return rounded(shader.surface(triangle, at, &mut meter));
                    }
                    let point = along * (at.x - origin.x) + down * (at.y - origin.y);
                    let to_rim = at.min(size.as_vec2() - at).min_element() * fade_per_pixel;
                    veil(meter.light(at, point, Vec3::Z, Vec3::Z), to_rim.min(1.0))
                })
            })?;
        }
        Canvas::Svg(svg) => {
            // SVG has no depth buffer, so the far cells are drawn first.
            let mut order =
                memory::collect((0..mesh.cell_count() as u32).map(|cell| (center(cell).z, cell)))?;
            order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            let mut corners = Vec::new();
            for (_, cell) in order {
                let vertices = mesh.cells().of(cell);
                let color = style.color_of(cell).or_else(|| mean_color(mesh, cell)).unwrap_or(CLAY);
                let face = toward_eye(mesh.area_vector(vertices).normalize_or_zero().as_vec3());
                let lit = rounded(
                    from_linear(to_linear(color) * light(face, 1.0, 1.0)).extend(color.a.into()),
                );
                // With no outline, a thin one of its own color hides the gaps that smoothing leaves.
                let (width, edge) = outline.unwrap_or((0.7, lit));
                corners.clear();
                memory::reserve(&mut corners, vertices.len())?;
                corners.extend(vertices.iter().map(|&vertex| points[vertex as usize].truncate()));
                svg.draw(Figure::Polygon(&corners), Some(lit), Some((width as f32, edge)))?;
            }
        }
    }
    drawing.overlay(whole, style, cell_pixels * pixel, false, |point| {
        (view * stand(point.as_vec3())).truncate().as_dvec2()
    })?;
    Ok(drawing)
}

/// Both sides of a cell are lit, so an open or flipped one is not black.
fn toward_eye(normal: Vec3) -> Vec3 {
    if normal.dot(EYE) < 0.0 { -normal } else { normal }
}

struct Shader<'a> {
    mesh: &'a Mesh,
    style: &'a MeshStyle<'a>,
    projected: Projected<'a>,
    positions: &'a [Vec3],
    /// The cell of each triangle.
    cells: Vec<u32>,
    /// The picture of each material.
    textures: Vec<Option<Arc<Mipmap>>>,
    outline: Option<(f64, Color)>,
}

impl Shader<'_> {
    fn surface(&self, triangle: u32, pixel: Vec2, meter: &mut Meter) -> Vec4 {
        let vertices = self.projected.triangles[triangle as usize].map(|vertex| vertex as usize);
        let weights = self.projected.weights(triangle, pixel);
        let mix = |[a, b, c]: [Vec3; 3]| Mat3::from_cols(a, b, c) * weights;
        let [a, b, c] = vertices.map(|vertex| self.positions[vertex]);
        let face = toward_eye((b - a).cross(c - a).normalize_or(EYE));
        let smooth = self.mesh.normals().map(|normals| mix(vertices.map(|vertex| normals[vertex])));
        let normal =
            smooth.map_or(face, |normal| (normal * normal.dot(face).signum()).normalize_or(face));

        let cell = self.cells[triangle as usize];
        let tint = self.mesh.material_of(cell).map_or(Vec3::ONE, |it| it.color.truncate());
        let texel = self.texel(triangle, weights);
        let color = match (self.style.color_of(cell), self.mesh.colors(), texel) {
            (None, Some(colors), _) => {
                mix(vertices.map(|vertex| to_linear(colors[vertex])))
                    * tint
                    * texel.unwrap_or(Vec3::ONE)
            }
            (None, None, Some(texel)) => tint * texel,
            (color, ..) => {
                to_linear(color.or_else(|| material_color(self.mesh, cell)).unwrap_or(CLAY))
            }
        };
        let lit =
            from_linear(color * meter.light(pixel, mix([a, b, c]), face, normal)).extend(255.0);
        let Some((width, edge)) = self.outline else { return lit };
        let cover = (width as f32 * 0.4 + 0.5 - self.distance_to_edge(cell, pixel)).clamp(0.0, 1.0);
        lit.lerp(channels(edge).with_w(255.0), cover * 0.6 * f32::from(edge.a) / 255.0)
    }

    /// The light of a triangle's texture at a point, if it has one.
    #[inline]
    fn texel(&self, triangle: u32, weights: Vec3) -> Option<Vec3> {
        let material = self.mesh.parts.materials.of(self.cells[triangle as usize]);
        let (texture, uvs) = (self.textures.get(material as usize)?.as_ref()?, self.mesh.uvs()?);
        let [a, b, c] =
            self.projected.triangles[triangle as usize].map(|vertex| uvs[vertex as usize]);
        let area = |[a, b, c]: [Vec2; 3]| (b - a).perp_dot(c - a).abs();
        let pixels = area(self.projected.corners(triangle as usize).map(Vec3::truncate));
        Some(texture.light(a * weights.x + b * weights.y + c * weights.z, area([a, b, c]) / pixels))
    }

    fn distance_to_edge(&self, cell: u32, pixel: Vec2) -> f32 {
        let vertices = self.mesh.cells().of(cell);
        let at = |vertex: u32| self.projected.points[vertex as usize].truncate() - pixel;
        let (mut from, mut least) = (at(vertices[vertices.len() - 1]), f32::MAX);
        if vertices.len() <= MAX_OUTLINED_CORNERS {
            for to in vertices.iter().map(|&vertex| at(vertex)) {
                let along = from.dot(from - to) / from.distance_squared(to).max(1e-12);
                least = least.min(from.lerp(to, along.clamp(0.0, 1.0)).length_squared());
                from = to;
            }
        }
        least.sqrt()
    }
}

/// The shadow on ground that gets the light `lit`, as a veil over the background.
fn veil(lit: Vec3, strength: f32) -> Color {
    let share = lit.y * light(Vec3::Z, 1.0, 1.0).y.recip();
    Color::rgb(34, 44, 70).with_alpha(((1.0 - share) * 110.0 * strength + 0.5) as u8)
}
