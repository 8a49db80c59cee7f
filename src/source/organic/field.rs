//! A tile of the lattice, relaxed together with its halo.
//!
//! A quad is at most one step of the lattice wide, so after `k` sweeps a vertex depends only on what
//! lies within `k` steps of it. The swept area therefore shrinks by a step with each sweep, and what
//! is left has the bits that relaxing the whole plane would give.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Level, dispatch};
use glam::{DVec2, I64Vec2, IVec2, Vec2, Vec3};

use super::OrganicOptions;
use super::join::Numbering;
use super::lattice::{CENTER, CORNERS, MIDPOINT, NEAR, POINTS, SINGLE, center_site, place};
use super::pairs::{PairTable, Pairs};
use super::sweep::{GAP, MARGIN, PLANES, PULL_ROWS, WIDEST_VECTOR, sweep};
use super::template::{Point, Template};
use crate::mesh::Relaxation;
use crate::{Chunk, Result, memory};

/// The rings of chunks that `sweeps` sweeps can reach. Ring 1 touches, and the rest lie 1, 3, 4, 6,
/// 7 and so on sides away.
pub fn halo_rings(side: u32, sweeps: u32) -> u32 {
    (1..).take_while(|ring: &u32| side * ((3 * ring).div_ceil(2) - 2) < sweeps).count() as u32
}

/// Numbers that start on a cache line.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([f32; WIDEST_VECTOR]);

/// Scratch buffers for one thread.
#[derive(Default)]
pub struct Field {
    numbers: Vec<Line>,
    pulls: Vec<Line>,
    /// For each row, the columns of the tile's chunks; then the same one step wider, and so on.
    spans: Vec<Range<i32>>,
    width: usize,
    height: usize,
    side: u32,
    /// A chunk of the tile, and the column and row of its center.
    anchor: Chunk,
    anchor_site: IVec2,
}

impl Field {
    /// Relaxes `chunks`, which lie near each other.
    pub fn relax(
        &mut self,
        template: &Template,
        options: &OrganicOptions,
        table: &PairTable,
        chunks: &[Chunk],
        level: Level,
    ) -> Result<()> {
        let sweeps = options.sweeps() as usize;
        self.frame(chunks, options.side, sweeps)?;
        self.reset()?;
        self.load(template, table, sweeps);
        let (numbers, pulls, width) =
            (cast_slice_mut(&mut self.numbers), cast_slice_mut(&mut self.pulls), self.width);
        for spans in self.spans.chunks(self.height).skip(1).rev() {
            match options.relaxation {
                Relaxation::Square => {
                    dispatch!(level, simd => sweep::<_, true>(simd, numbers, pulls, width, spans))
                }
                _ => {
                    dispatch!(level, simd => sweep::<_, false>(simd, numbers, pulls, width, spans))
                }
            }
        }
        Ok(())
    }

    fn center_of(&self, chunk: Chunk) -> IVec2 {
        self.anchor_site + center_site(chunk, self.anchor, self.side).as_ivec2()
    }

    /// Sizes the field and finds the spans.
    fn frame(&mut self, chunks: &[Chunk], side: u32, sweeps: usize) -> Result<()> {
        (self.anchor, self.anchor_site, self.side) = (chunks[0], IVec2::ZERO, side);
        let centers = chunks.iter().map(|&chunk| self.center_of(chunk));
        let (low, high) =
            centers.fold((IVec2::ZERO, IVec2::ZERO), |(low, high), at| (low.min(at), high.max(at)));
        let (n, reach) = (side as i32, side as i32 + (sweeps + MARGIN) as i32);
        self.anchor_site = reach - low + IVec2::X * (WIDEST_VECTOR - MARGIN) as i32;
        let size = (self.anchor_site + high + reach + 1).as_usizevec2();
        // An odd number of cache lines to a plane keeps the planes from evicting each other.
        let lines = (size.x.div_ceil(WIDEST_VECTOR) + 1) | 1;
        (self.width, self.height) = (lines * WIDEST_VECTOR, size.y);

        const EMPTY: Range<i32> = Range { start: i32::MAX / 2, end: i32::MIN / 2 };
        self.spans.clear();
        memory::resize(&mut self.spans, self.height * (sweeps + 1), EMPTY)?;
        for &chunk in chunks {
            let center = self.center_of(chunk);
            for j in -n..=n {
                let span = &mut self.spans[(center.y + j) as usize];
                *span = span.start.min(center.x - n - j.min(0))
                    ..span.end.max(center.x + n - j.max(0) + 1);
            }
        }
        for at in (self.height..self.spans.len())
            .filter(|at| (1..self.height - 1).contains(&(at % self.height)))
        {
            let [below, level, above] =
                [0, 1, 2].map(|k| self.spans[at - self.height + k - 1].clone());
            self.spans[at] = (below.start.min(level.start) - 1).min(above.start)
                ..(above.end.max(level.end) + 1).max(below.end);
        }
        Ok(())
    }

    /// Puts every point at rest, with every triangle single.
    fn reset(&mut self) -> Result<()> {
        let mut planes = [0.0; PLANES];
        for point in MIDPOINT..POINTS {
            let at = point
                .checked_sub(CENTER)
                .map_or_else(|| center(NEAR, point - MIDPOINT), |kind| center(kind, SINGLE));
            at.write_to_slice(&mut planes[2 * point..]);
        }
        planes[GAP] = SINGLE as f32;
        let lines = self.width / WIDEST_VECTOR;
        self.numbers.clear();
        memory::reserve(&mut self.numbers, self.height * PLANES * lines)?;
        for value in planes.into_iter().cycle().take(self.height * PLANES) {
            self.numbers.resize(self.numbers.len() + lines, Line([value; WIDEST_VECTOR]));
        }
        self.pulls.clear();
        memory::resize(&mut self.pulls, PULL_ROWS * lines, Line([0.0; WIDEST_VECTOR]))
    }

    /// Enters the pairs of every chunk that reaches the widest spans.
    fn load(&mut self, template: &Template, table: &PairTable, sweeps: usize) {
        let centers = [0, 1].map(|kind| [0, 1, 2, SINGLE].map(|gap| center(kind, gap)));
        let (n, width, height) = (self.side as i32, self.width as i32, self.height as i32);
        // A site (i, j) is (i + 2j) / 3n rows of chunks from the anchor, and j is n(r - q).
        let (low, high) = (-self.anchor_site - n, IVec2::new(width, height) - self.anchor_site + n);
        for r in (low.x + 2 * low.y) / (3 * n)..=(high.x + 2 * high.y) / (3 * n) {
            for q in r - high.y / n..=r - low.y / n {
                let chunk = Chunk::new(self.anchor.q + q, self.anchor.r + r);
                let middle = self.center_of(chunk);
                let rows = (middle.y - n).clamp(0, height) as usize
                    ..(middle.y + n + 1).clamp(0, height) as usize;
                let spans = &self.spans[sweeps * self.height..][rows];
                let reaches =
                    spans.iter().any(|span| span.start <= middle.x + n && middle.x - n < span.end);
                let Some(pairs) =
                    reaches.then(|| table.place(chunk)).flatten().map(|place| table.at(place))
                else {
                    continue;
                };
                let (numbers, stride): (&mut [f32], _) =
                    (cast_slice_mut(&mut self.numbers), self.width);
                for (triangle, &(site, kind)) in template.hexagon.triangles.iter().enumerate() {
                    let (site, gap) = (middle + site, pairs.gap(triangle));
                    if (site.x as u32) < width as u32 && (site.y as u32) < height as u32 {
                        let at = index(site, 2 * (CENTER + kind), stride);
                        [numbers[at], numbers[at + stride]] = centers[kind][gap].to_array();
                        if kind == NEAR {
                            numbers[index(site, GAP, stride)] = gap as f32;
                        }
                    }
                }
            }
        }
    }

    /// Writes the positions of the vertices that `chunk` brings, counted from the site `origin`
    /// steps back from its center.
    pub fn write_positions(
        &self,
        template: &Template,
        (chunk, pairs): (Chunk, Pairs),
        numbering: &Numbering,
        origin: I64Vec2,
        edge: f32,
        positions: &mut [Vec3],
    ) {
        let (middle, origin, edge) = (self.center_of(chunk), origin.as_dvec2(), f64::from(edge));
        let (numbers, width): (&[f32], _) = (cast_slice(&self.numbers), self.width);
        let position = |site: IVec2, point: usize| {
            let at = index(middle + site, 2 * point, width);
            let offset = DVec2::new(numbers[at].into(), numbers[at + width].into());
            ((place(origin + site.as_dvec2()) + offset) * edge).as_vec2().extend(0.0)
        };
        let mut slots = positions.iter_mut();
        for (points, _) in numbering.brought(template) {
            for (&Point { site, number }, slot) in template.points[points].iter().zip(&mut slots) {
                // A dissolved edge's midpoint is the center of its rhombus.
                let gap = numbers[index(middle + site, GAP, width)] as i32 as usize;
                let dissolved = gap != SINGLE && number == MIDPOINT + gap;
                *slot = position(
                    site,
                    std::hint::select_unpredictable(dissolved, CENTER + NEAR, number),
                );
            }
        }
        let singles = template
            .hexagon
            .triangles
            .iter()
            .enumerate()
            .filter(|&(triangle, _)| pairs.gap(triangle) == SINGLE);
        singles
            .zip(slots)
            .for_each(|((_, &(site, kind)), slot)| *slot = position(site, CENTER + kind));
    }
}

#[inline]
fn index(site: IVec2, plane: usize, width: usize) -> usize {
    (site.y as usize * PLANES + plane) * width + site.x as usize
}

/// Where a triangle's center starts, counted from its site: in the middle of its gap, if it has one.
fn center(kind: usize, gap: usize) -> Vec2 {
    let corners = CORNERS[kind].map(|corner| corner.as_dvec2());
    let at = if gap == SINGLE {
        corners.iter().sum::<DVec2>() / 3.0
    } else {
        (corners[gap] + corners[(gap + 1) % 3]) / 2.0
    };
    place(at).as_vec2()
}
