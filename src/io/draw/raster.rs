//! A depth-buffered rasterizer of triangles.
//!
//! A path filler blends each cell's edge with what is behind it, which leaves seams, and takes
//! microseconds for each cell. Sampling points leaves none and takes nanoseconds.

use std::ops::Range;

use glam::{UVec2, Vec2, Vec3, Vec4, vec2};

use super::color::{channels, rounded};
use crate::limits::MAX_OVERDRAW;
use crate::{Color, NONE, Result, memory, threads};

/// Samples along each side of a pixel.
const SAMPLES: usize = 3;
const ROWS_PER_BAND: usize = 8;
const TRIANGLES_PER_GROUP: usize = 64;

/// The samples whose centers lie from `low` up to `high`, within `limits`.
#[inline]
fn samples_between(low: f32, high: f32, limits: &Range<usize>) -> Range<usize> {
    let next =
        |value: f32| ((value + 0.5) as i32).clamp(limits.start as i32, limits.end as i32) as usize;
    next(low)..next(high)
}

/// Calls `span(row, columns, depth, step)` for each run of samples in a triangle, whose corners are
/// in samples with a depth as Z. The depth is the first sample's, and grows by `step` for each.
#[inline]
pub(super) fn scan(
    corners: [Vec3; 3],
    width: usize,
    rows: &Range<usize>,
    mut span: impl FnMut(usize, Range<usize>, f32, f32),
) {
    let [a, b, c] = corners;
    let (min, max) = (a.min(b).min(c), a.max(b).max(c));
    let rows = samples_between(min.y, max.y, rows);
    if rows.is_empty() || samples_between(min.x, max.x, &(0..width)).is_empty() {
        return;
    }
    let ordered = |a: Vec3, b: Vec3| if a.y <= b.y { (a, b) } else { (b, a) };
    let (a, b) = ordered(a, b);
    let (b, bottom) = ordered(b, c);
    let (top, middle) = ordered(a, b);
    // Both triangles of an edge follow it from its top, so they agree to the bit and leave no gap.
    let edge = |from: Vec3, to: Vec3| (from, (to - from) / (to.y - from.y).max(1e-6));
    let (long, upper, lower) = (edge(top, bottom), edge(top, middle), edge(middle, bottom));
    for row in rows {
        let y = row as f32 + 0.5;
        let [one, other] = [long, if y <= middle.y { upper } else { lower }]
            .map(|(from, slope)| from + slope * (y - from.y));
        let (left, right) = if one.x <= other.x { (one, other) } else { (other, one) };
        let columns = samples_between(left.x, right.x, &(0..width));
        if !columns.is_empty() {
            let step = (right.z - left.z) / (right.x - left.x);
            span(row, columns.clone(), left.z + step * (columns.start as f32 + 0.5 - left.x), step);
        }
    }
}

/// Triangles on a picture. A point is in pixels, and a greater Z is nearer.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub points: &'a [Vec3],
    pub triangles: &'a [[u32; 3]],
}

impl Scene<'_> {
    #[inline]
    pub fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.triangles[triangle].map(|vertex| self.points[vertex as usize])
    }

    /// How much each corner of a triangle counts at the nearest that it comes to a pixel.
    #[inline]
    pub fn weights(&self, triangle: u32, pixel: Vec2) -> Vec3 {
        let [a, b, c] = self.corners(triangle as usize).map(|corner| corner.truncate() - pixel);
        let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let inside = (areas * areas.element_sum().signum()).max(Vec3::splat(1e-20));
        inside / inside.element_sum()
    }

    /// The area of all triangles, in pixels. It refuses a pile of them that would take too long.
    pub fn checked_area(&self, size: UVec2) -> Result<f64> {
        let area = |[a, b, c]: [Vec3; 3]| {
            f64::from((b - a).truncate().perp_dot((c - a).truncate()).abs()) / 2.0
        };
        let total: f64 =
            (0..self.triangles.len()).map(|triangle| area(self.corners(triangle))).sum();
        let layers = total / f64::from(size.max_element()).powi(2);
        ensure_limit!(
            layers <= MAX_OVERDRAW as f64,
            "the cells cover the picture {layers:.0} times over, past the limit of {MAX_OVERDRAW}; \
             remove cells that overlap"
        );
        Ok(total)
    }

    /// Draws over `pixels`. `shade` gets a pixel's center and each triangle that shows in it, or
    /// `NONE` where there is none, and gives sRGB channels and alpha from 0 to 255.
    pub fn render(
        &self,
        pixels: &mut [Color],
        width: usize,
        shade: impl Fn(u32, Vec2) -> Vec4 + Sync,
    ) -> Result<()> {
        // Neighbors in a mesh's order are mostly neighbors on the picture, so a band skips most groups.
        let groups = memory::collect(self.triangles.chunks(TRIANGLES_PER_GROUP).map(|group| {
            let ys = group.as_flattened().iter().map(|&vertex| self.points[vertex as usize].y);
            ys.fold((f32::MAX, f32::MIN), |(top, bottom), y| (top.min(y), bottom.max(y)))
        }))?;
        let (stride, scale) = (width * SAMPLES, Vec3::new(SAMPLES as f32, SAMPLES as f32, 1.0));
        let band_samples = stride * SAMPLES * ROWS_PER_BAND;
        let buffers =
            || Ok((memory::zeroed::<f32>(band_samples)?, memory::zeroed::<u32>(band_samples)?));
        let bands = pixels.chunks_mut(width * ROWS_PER_BAND).enumerate();
        threads::for_each_with(bands, buffers, |(depths, nearest), (band, pixels)| {
            let top = band * ROWS_PER_BAND;
            let rows = top * SAMPLES..(top + ROWS_PER_BAND) * SAMPLES;
            depths.fill(f32::MIN);
            nearest.fill(NONE);
            let reaches = |&(_, &(from, to)): &(usize, &(f32, f32))| {
                to >= top as f32 && from <= (top + ROWS_PER_BAND) as f32
            };
            for (group, _) in groups.iter().enumerate().filter(reaches) {
                let first = group * TRIANGLES_PER_GROUP;
                for triangle in first..self.triangles.len().min(first + TRIANGLES_PER_GROUP) {
                    let corners = self.corners(triangle).map(|corner| corner * scale);
                    scan(corners, stride, &rows, |row, columns, depth, step| {
                        let start = (row - rows.start) * stride;
                        let run = start + columns.start..start + columns.end;
                        for ((best, owner), along) in
                            depths[run.clone()].iter_mut().zip(&mut nearest[run]).zip(0..)
                        {
                            let depth = depth + step * along as f32;
                            *owner = if depth >= *best { triangle as u32 } else { *owner };
                            *best = if depth >= *best { depth } else { *best };
                        }
                    });
                }
            }
            for (y, (pixels, nearest)) in
                pixels.chunks_mut(width).zip(nearest.chunks(stride * SAMPLES)).enumerate()
            {
                for (x, pixel) in pixels.iter_mut().enumerate() {
                    let sample =
                        |at: usize| nearest[at / SAMPLES * stride + x * SAMPLES + at % SAMPLES];
                    let center = vec2(x as f32, (top + y) as f32) + 0.5;
                    blend(pixel, std::array::from_fn(sample), |triangle| shade(triangle, center));
                }
            }
            Ok(())
        })
    }
}

/// Lays the mean of a pixel's samples over it, shading each triangle among them once.
#[inline]
fn blend(pixel: &mut Color, samples: [u32; SAMPLES * SAMPLES], shade: impl Fn(u32) -> Vec4) {
    let (mut sum, mut left) = (Vec4::ZERO, (1_u32 << samples.len()) - 1);
    while left != 0 {
        let triangle = samples[left.trailing_zeros() as usize];
        let same = samples
            .iter()
            .rev()
            .fold(0_u32, |bits, &other| bits << 1 | u32::from(other == triangle));
        let color = shade(triangle);
        sum += color.with_w(255.0) * (color.w * same.count_ones() as f32);
        left &= !same;
    }
    let over = sum * (1.0 / (255.0 * samples.len() as f32));
    *pixel = rounded(over + channels(*pixel) * (1.0 - over.w / 255.0));
}
