//! Sun and sky, and the shadows that a mesh casts in them.
//!
//! The sky is many faint lights, each with a shadow map of its own. Together they darken corners
//! and the undersides of arches, whatever the camera sees.

use glam::{Mat3, Vec2, Vec3, Vec4, vec3, vec4};

use super::raster::scan;
use crate::{Result, memory, threads};

/// Toward the sun: high, from the left of the camera.
pub(super) const SUN: Vec3 = vec3(-0.58, -0.34, 0.740_27);
const SUN_LIGHT: Vec3 = vec3(0.70, 0.64, 0.53);
const SKY_LIGHT: Vec3 = vec3(0.40, 0.45, 0.54);
/// Light off the ground and nearby walls, which nothing shades.
const BOUNCE: Vec3 = vec3(0.15, 0.135, 0.125);

/// The light on a surface, given how much of the sun and of the sky reaches it.
#[inline]
pub(super) fn light(normal: Vec3, sun: f32, sky: f32) -> Vec3 {
    SUN_LIGHT * (normal.dot(SUN).max(0.0) * sun)
        + SKY_LIGHT * ((0.65 + 0.35 * normal.z) * sky)
        + BOUNCE
}

/// How near to a distant light the mesh comes, at each texel.
struct ShadowMap {
    toward: Vec3,
    /// A point is at `to_texels * point + offset`, with its depth in texels too.
    to_texels: Mat3,
    offset: Vec3,
    texel: f32,
    side: usize,
    depths: Vec<f32>,
}

/// Empty texels round a map, so that a look-up needs no check of each.
const RIM: f32 = 4.0;

impl ShadowMap {
    fn new(toward: Vec3, side: usize, positions: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self> {
        let (across, up) = toward.any_orthonormal_pair();
        let turn = Mat3::from_cols(across, up, toward).transpose();
        let mut points = memory::collect(positions.iter().map(|&at| turn * at))?;
        let (min, max) = points
            .iter()
            .fold((Vec3::MAX, Vec3::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        let scale = (side as f32 - 2.0 * RIM) / (max - min).truncate().max_element().max(1e-3);
        let offset = RIM - min * scale;
        points.iter_mut().for_each(|at| *at = *at * scale + offset);
        let mut depths = memory::filled(side * side, f32::MIN)?;
        for triangle in triangles {
            scan(
                triangle.map(|vertex| points[vertex as usize]),
                side,
                &(0..side),
                |row, columns, depth, step| {
                    for (best, along) in depths[row * side..][columns].iter_mut().zip(0..) {
                        let depth = depth + step * along as f32;
                        *best = if depth > *best { depth } else { *best };
                    }
                },
            );
        }
        Ok(Self { toward, to_texels: turn * scale, offset, texel: scale.recip(), side, depths })
    }

    /// The share of the light that reaches a point, blurred over `N` by `N` texels: 2 or 4.
    #[inline]
    fn reaching<const N: usize>(&self, point: Vec3, face: Vec3) -> f32 {
        // Stepping off the surface by the blur's radius keeps it from shading itself.
        let at = self.to_texels * (point + face * (self.texel * N as f32 * 0.75)) + self.offset;
        let corner = at.truncate() - (N - 1) as f32 / 2.0;
        if !(corner.cmpge(Vec2::ZERO) & corner.cmplt(Vec2::splat(self.side as f32 - RIM))).all() {
            return 1.0;
        }
        let texel = corner.as_ivec2();
        let [across, down] = (corner - texel.as_vec2()).to_array().map(|part| match N {
            2 => vec4(1.0 - part, part, 0.0, 0.0),
            _ => vec4(1.0 - part, 1.0, 1.0, part),
        });
        let first = texel.y as usize * self.side + texel.x as usize;
        let lit = (0..N).fold(Vec4::ZERO, |lit, y| {
            let open =
                Vec4::from_slice(&self.depths[first + y * self.side..]).cmple(Vec4::splat(at.z));
            lit + Vec4::select(open, Vec4::splat(down[y]), Vec4::ZERO)
        });
        lit.dot(across) * (1.0 / ((N - 1) * (N - 1)) as f32)
    }
}

pub(super) struct Shadows {
    sun: ShadowMap,
    sky: Vec<ShadowMap>,
}

impl Shadows {
    /// The shadows of a mesh that is about 1 across, for a picture `pixels` across.
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]], pixels: u32) -> Result<Self> {
        const GOLDEN_ANGLE: f32 = 2.399_963;
        // Each light costs a pass over the triangles.
        let sky_lights = (32_000_000 / triangles.len().max(1)).clamp(6, 32);
        let side = (pixels as usize).clamp(128, 3072);
        let sky = (0..sky_lights).map(|light| {
            let z = 1.0 - 0.9 * (light as f32 + 0.5) / sky_lights as f32;
            (
                (Vec2::from_angle(light as f32 * GOLDEN_ANGLE) * (1.0 - z * z).sqrt()).extend(z),
                side * 2 / 5,
            )
        });
        let mut maps: Vec<_> =
            sky.chain([(SUN, side * 4 / 3)]).map(|light| (light, None)).collect();
        threads::for_each(maps.iter_mut(), |((toward, side), map)| {
            ShadowMap::new(*toward, *side, positions, triangles).map(|made| *map = Some(made))
        })?;
        let mut sky: Vec<_> = maps.into_iter().filter_map(|(_, map)| map).collect();
        Ok(Self { sun: sky.pop().expect("the sun's map is the last"), sky })
    }

    /// The share of the sky that reaches a point.
    fn sky(&self, point: Vec3, face: Vec3, normal: Vec3) -> f32 {
        // A surface that faces down meets none of the lights. These starting values give it half the sky.
        let (mut reaching, mut total) = (0.1, 0.2);
        for map in &self.sky {
            let facing = normal.dot(map.toward);
            if facing > 0.0 {
                reaching += facing * map.reaching::<2>(point, face);
                total += facing;
            }
        }
        (reaching + 0.1 * total.min(2.0) / 2.0) / total
    }
}

/// Measures the light for a band of pixels. The sky is costly and changes slowly, so pixels that
/// show nearly the same spot share one reading of it.
pub(super) struct Meter<'a> {
    shadows: &'a Shadows,
    /// The length of a pixel.
    pixel: f32,
    /// The latest reading in each pair of columns.
    readings: Vec<SkyReading>,
}

#[derive(Clone, Copy, Default)]
struct SkyReading {
    point: Vec3,
    normal: Vec3,
    sky: f32,
    /// The square of the distance within which it holds.
    reach: f32,
}

impl<'a> Meter<'a> {
    pub fn new(shadows: &'a Shadows, width: usize, pixel: f32) -> Result<Self> {
        Ok(Self {
            shadows,
            pixel,
            readings: memory::filled(width.div_ceil(2), SkyReading::default())?,
        })
    }

    /// The light at a point of a triangle that shows in `pixel`, faces `face`, and is shaded as if it
    /// faced `normal`.
    #[inline]
    pub fn light(&mut self, pixel: Vec2, point: Vec3, face: Vec3, normal: Vec3) -> Vec3 {
        let column = pixel.x as i32 as usize / 2;
        let holds = |reading: &&SkyReading| {
            reading.point.distance_squared(point) < reading.reach
                && reading.normal.dot(normal) > 0.95
        };
        let nearby = self.readings[column.saturating_sub(2)..=column].iter().rfind(holds);
        let sky = nearby.map(|reading| reading.sky).unwrap_or_else(|| {
            let sky = self.shadows.sky(point, face, normal);
            // It changes fastest in corners, where it is dark.
            let reach = (self.pixel * if sky > 0.85 { 6.2 } else { 2.2 }).powi(2);
            self.readings[column] = SkyReading { point, normal, sky, reach };
            sky
        });
        let faces_sun = normal.dot(SUN) > 0.0;
        let sun = if faces_sun { self.shadows.sun.reaching::<4>(point, face) } else { 0.0 };
        light(normal, sun, sky)
    }
}
