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
pub(super) struct Projected<'a> {
    pub points: &'a [Vec3],
    pub triangles: &'a [[u32; 3]],
}

impl Projected<'_> {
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

    /// Draws over `pixels`. Without `DEPTH`, later triangles cover earlier ones.
    ///
    /// `shader` makes a function for each band of rows. That gets each triangle that shows in a
    /// pixel, or `NONE` where there is none, with the pixel's center, and gives its color.
    pub fn render<const DEPTH: bool, S: FnMut(u32, Vec2) -> Color>(
        &self,
        pixels: &mut [Color],
        width: usize,
        shader: impl Fn() -> Result<S> + Sync,
    ) -> Result<()> {
        // Neighbors in a mesh's order are mostly neighbors on the picture, so a band skips most groups.
        let groups = memory::collect(self.triangles.chunks(TRIANGLES_PER_GROUP).map(|group| {
            let ys = group.as_flattened().iter().map(|&vertex| self.points[vertex as usize].y);
            ys.fold((f32::MAX, f32::MIN), |(top, bottom), y| (top.min(y), bottom.max(y)))
        }))?;
        let bands = pixels.chunks_mut(width * ROWS_PER_BAND).zip((0..).step_by(ROWS_PER_BAND));
        threads::for_each_with(
            bands,
            || Band::<DEPTH>::new(width),
            |band, (pixels, top)| {
                band.clear(top);
                for (group, &(from, to)) in groups.iter().enumerate() {
                    if to >= top as f32 && from <= (top + ROWS_PER_BAND) as f32 {
                        let first = group * TRIANGLES_PER_GROUP;
                        for triangle in first..self.triangles.len().min(first + TRIANGLES_PER_GROUP)
                        {
                            band.draw(triangle as u32, self.corners(triangle));
                        }
                    }
                }
                shader().map(|shade| band.resolve(pixels, shade))
            },
        )
    }
}

/// The samples of a few rows of pixels, which fit in the cache.
struct Band<const DEPTH: bool> {
    /// The first row and the width, in pixels.
    top: usize,
    width: usize,
    /// The triangle that shows at each sample, and its depth there.
    nearest: Vec<u32>,
    depths: Vec<f32>,
}

impl<const DEPTH: bool> Band<DEPTH> {
    fn new(width: usize) -> Result<Self> {
        let samples = width * ROWS_PER_BAND * SAMPLES * SAMPLES;
        let depths = memory::zeroed(if DEPTH { samples } else { 0 })?;
        Ok(Self { top: 0, width, nearest: memory::zeroed(samples)?, depths })
    }

    fn clear(&mut self, top: usize) {
        self.top = top;
        self.nearest.fill(NONE);
        self.depths.fill(f32::MIN);
    }

    #[inline]
    fn draw(&mut self, triangle: u32, corners: [Vec3; 3]) {
        let (stride, scale) = (self.width * SAMPLES, Vec3::splat(SAMPLES as f32).with_z(1.0));
        let rows = self.top * SAMPLES..(self.top + ROWS_PER_BAND) * SAMPLES;
        scan(corners.map(|corner| corner * scale), stride, &rows, |row, columns, depth, step| {
            let start = (row - rows.start) * stride;
            let run = start + columns.start..start + columns.end;
            if !DEPTH {
                return self.nearest[run].fill(triangle);
            }
            let samples = self.depths[run.clone()].iter_mut().zip(&mut self.nearest[run]);
            for ((best, owner), along) in samples.zip(0..) {
                let depth = depth + step * along as f32;
                *owner = if depth >= *best { triangle } else { *owner };
                *best = if depth >= *best { depth } else { *best };
            }
        });
    }

    fn resolve(&self, pixels: &mut [Color], mut shade: impl FnMut(u32, Vec2) -> Color) {
        let rows = self.nearest.as_chunks::<SAMPLES>().0.chunks(self.width * SAMPLES);
        for ((pixels, rows), y) in pixels.chunks_mut(self.width).zip(rows).zip(self.top as i32..) {
            let rows: [_; SAMPLES] =
                std::array::from_fn(|row| &rows[row * self.width..][..pixels.len()]);
            for (x, pixel) in pixels.iter_mut().enumerate() {
                let center = vec2(x as i32 as f32, y as f32) + 0.5;
                blend(pixel, rows.map(|row| &row[x]), |triangle| shade(triangle, center));
            }
        }
    }
}

/// Lays the mean of a pixel's samples over it, shading each triangle among them once.
#[inline]
fn blend(
    pixel: &mut Color,
    samples: [&[u32; SAMPLES]; SAMPLES],
    mut shade: impl FnMut(u32) -> Color,
) {
    const COUNT: usize = SAMPLES * SAMPLES;
    const ALL: u32 = (1 << COUNT) - 1;
    let sample = |at: usize| samples[at / SAMPLES][at % SAMPLES];
    let (mut sum, mut left) = (Vec4::ZERO, ALL);
    while left != 0 {
        let triangle = sample(left.trailing_zeros() as usize);
        let color = shade(triangle);
        let same = (0..COUNT).fold(0, |bits, at| bits | u32::from(sample(at) == triangle) << at);
        match (same, color.a) {
            (ALL, 0) => return,
            (ALL, 255) => return *pixel = color,
            (_, alpha) => {
                sum +=
                    channels(color.with_alpha(255)) * (u32::from(alpha) * same.count_ones()) as f32
            }
        }
        left &= !same;
    }
    let over = sum * (1.0 / (255.0 * COUNT as f32));
    *pixel = rounded(over + channels(*pixel) * (1.0 - over.w / 255.0));
}
