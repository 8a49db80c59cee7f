//! Chunks that lie near each other, relaxed together with their halo.
//!
//! A quad is at most one step of the lattice wide, so after `k` sweeps a vertex depends only on what
//! lies within `k` steps of it. The swept area therefore shrinks by a step with each sweep, and what
//! is left has the bits that relaxing the whole plane would give.

use std::ops::Range;

use bytemuck::cast_slice;
use fearless_simd::dispatch;
use glam::{DVec2, DVec3, I64Vec2, IVec2, Vec2, Vec3};

use super::OrganicOptions;
use super::front::{MARGIN, Sites, WIDEST_VECTOR};
use super::join::{Groups, brought_runs};
use super::lattice::{CENTER, NEAR, POINTS, SINGLE, SQUEEZE, center_site, shear};
use super::pairs::{OrganicSource, PairTable};
use super::template::{Point, Template};
use crate::memory::take;
use crate::mesh::Relaxation;
use crate::source::parcels::{parcel_count, parcels};
use crate::{Chunk, Result, memory};

/// The most sites between the centers of a parcel's chunks. The rows that its sweeps work on must fit
/// the second cache, and only their width counts for that.
const LARGEST: DVec2 = DVec2::new(224.0, 1024.0);
/// A cut between columns leaves lanes idle in every row, so a parcel counts as narrower than it is.
const WEIGHTS: DVec3 = DVec3::new(0.5, 1.0, 1.0);
/// A thread is not worth fewer sites than this, since their halo is several times as many.
const LEAST_SITES: usize = 400;

/// The rings of chunks that `sweeps` sweeps can reach. Ring 1 touches, and the rest lie 1, 3, 4, 6,
/// 7 and so on sides away.
pub fn halo_rings(side: u32, sweeps: u32) -> u32 {
    (1..).take_while(|ring: &u32| side * ((3 * ring).div_ceil(2) - 2) < sweeps).count() as u32
}

/// A chunk whose positions are wanted.
pub struct Wanted<'a> {
    pub chunk: Chunk,
    /// Where it stands in the table of pairs.
    pub place: usize,
    /// Its center, counted from the site that its positions count from.
    pub center: I64Vec2,
    pub brought: Groups,
    /// For the vertices that it brings.
    pub positions: &'a mut [Vec3],
}

/// Where a vertex of a chunk is found.
struct Spot {
    /// Its site, counted from the chunk's center and [sheared](shear).
    site: DVec2,
    /// Its place among the relaxed rows, counted from the chunk's least row and column.
    offset: usize,
}

struct Field<'a> {
    source: &'a OrganicSource,
    table: &'a PairTable,
    sites: Sites,
    /// One of the chunks, and the column and row of its center.
    anchor: (Chunk, IVec2),
    /// The template's points, and then the center of each triangle.
    spots: Vec<Spot>,
}

/// Sorts chunks into parcels that are wide beside their halo, and as even as the threads need.
pub fn into_parcels<'a, 'b>(
    options: &OrganicOptions,
    chunks: &'a mut [Wanted<'b>],
) -> Result<Vec<&'a mut [Wanted<'b>]>> {
    let (side, sweeps) = (options.side, f64::from(options.sweeps()));
    let count = parcel_count(chunks.len(), LEAST_SITES / (3 * side * side) as usize, usize::MAX);
    let site = |it: &Wanted| center_site(it.chunk, Chunk::ORIGIN, side).as_dvec2().extend(0.0);
    let (largest, alone) =
        (LARGEST.max(DVec2::splat(3.0 * sweeps)), 2.0 * (f64::from(side) + sweeps));
    parcels(
        chunks,
        count,
        |it| site(it) * WEIGHTS,
        |extent, size| {
            let extent = extent / WEIGHTS;
            // Chunks that lie far apart cost less one by one than with all that lies between them.
            let is_sparse = (extent.x + alone) * (extent.y + alone) > alone * alone * size as f64;
            match extent.x > largest.x {
                true => Some(0),
                false => (extent.y > largest.y || is_sparse).then(|| extent.max_position()),
            }
        },
    )
}

/// Writes the positions of `chunks`, which lie near each other.
pub fn relax(source: &OrganicSource, table: &PairTable, chunks: &mut [Wanted]) -> Result<()> {
    let field = Field::new(source, table, chunks)?;
    chunks.sort_unstable_by_key(|wanted| field.center_of(wanted.chunk).y);
    let (sites, side) = (&field.sites, source.options.side as usize);
    let mut ends = memory::zeroed((2 * side + 1) * 2 * POINTS * sites.width)?;
    let mut chunks = chunks.iter_mut().peekable();
    let done = &mut |row: usize, ends: &[f32]| {
        let is_whole = |it: &&mut Wanted| field.center_of(it.chunk).y as usize + side <= row;
        while let Some(wanted) = chunks.next_if(is_whole) {
            field.write(wanted, cast_slice(ends));
        }
    };
    match source.options.relaxation {
        Relaxation::Square => {
            dispatch!(source.level, simd => sites.relax::<_, true>(simd, &mut ends, done))
        }
        _ => dispatch!(source.level, simd => sites.relax::<_, false>(simd, &mut ends, done)),
    }
}

impl<'a> Field<'a> {
    fn new(source: &'a OrganicSource, table: &'a PairTable, chunks: &[Wanted]) -> Result<Self> {
        let (side, sweeps) = (source.options.side, source.options.sweeps() as usize);
        let centers =
            chunks.iter().map(|it| center_site(it.chunk, chunks[0].chunk, side).as_ivec2());
        let (low, high) = (centers.clone())
            .fold((IVec2::ZERO, IVec2::ZERO), |(low, high), at| (low.min(at), high.max(at)));
        let reach = side as i32 + sweeps as i32 + 1;
        let spare = IVec2::new(WIDEST_VECTOR as i32, MARGIN as i32);
        let anchor = reach + spare - low;
        let size = (anchor + high + reach + 1 + spare).as_usizevec2();
        let (width, height) = (size.x.next_multiple_of(WIDEST_VECTOR), size.y);
        let spans = spans(centers.map(|center| anchor + center), side as i32, height, sweeps + 1)?;
        let sites =
            Sites { gaps: memory::filled(width * height, SINGLE as f32)?, spans, width, height };
        let Template { points, hexagon, .. } = &source.template;
        let centers =
            hexagon.triangles.iter().map(|&(site, kind)| Point { site, number: CENTER + kind });
        let mut spots = memory::with_capacity(points.len() + centers.len())?;
        spots.extend(points.iter().copied().chain(centers).map(|Point { site, number }| {
            let at = (site + side as i32).as_usizevec2();
            Spot { site: shear(site.as_dvec2()), offset: (at.y * POINTS + number) * width + at.x }
        }));
        let mut field = Self { source, table, sites, anchor: (chunks[0].chunk, anchor), spots };
        field.load(sweeps);
        Ok(field)
    }

    fn center_of(&self, chunk: Chunk) -> IVec2 {
        self.anchor.1 + center_site(chunk, self.anchor.0, self.source.options.side).as_ivec2()
    }

    /// Enters the gaps of every chunk that the first sweep reaches.
    fn load(&mut self, sweeps: usize) {
        let (n, (anchor, site)) = (self.source.options.side as i32, self.anchor);
        let (width, height) = (self.sites.width as i32, self.sites.height as i32);
        // A site (i, j) is (i + 2j) / 3n rows of chunks from the anchor, and j is n(r - q).
        let (low, high) = (-site - n, IVec2::new(width, height) - site + n);
        for r in (low.x + 2 * low.y) / (3 * n)..=(high.x + 2 * high.y) / (3 * n) {
            for q in r - high.y / n..=r - low.y / n {
                let chunk = Chunk::new(anchor.q + q, anchor.r + r);
                let middle = self.center_of(chunk);
                let rows = (middle.y - n).clamp(0, height) as usize
                    ..(middle.y + n + 1).clamp(0, height) as usize;
                let spans = &self.sites.spans[sweeps * height as usize..][rows];
                let reaches =
                    spans.iter().any(|span| span.start <= middle.x + n && middle.x - n < span.end);
                let Some(place) = reaches.then(|| self.table.place(chunk)).flatten() else {
                    continue;
                };
                let pairs = self.table.at(place);
                for (triangle, &(site, kind)) in
                    self.source.template.hexagon.triangles.iter().enumerate()
                {
                    let IVec2 { x, y } = middle + site;
                    if kind == NEAR && (x as u32) < width as u32 && (y as u32) < height as u32 {
                        self.sites.gaps[(y * width + x) as usize] = pairs.gap(triangle) as f32;
                    }
                }
            }
        }
    }

    /// Writes a chunk's positions, from a ring of relaxed rows.
    fn write(&self, wanted: &mut Wanted, ends: &[Vec2]) {
        let (template, options) = (&self.source.template, &self.source.options);
        let least = (self.center_of(wanted.chunk) - options.side as i32).as_usizevec2();
        let start = least.y * POINTS * self.sites.width % ends.len() + least.x;
        let (center, edge) = (shear(wanted.center.as_dvec2()), f64::from(options.edge));
        let position = |spot: &Spot| {
            let at = start + spot.offset;
            let offset = ends[at.min(at.wrapping_sub(ends.len()))];
            (((center + spot.site) * SQUEEZE + offset.as_dvec2()) * edge).as_vec2().extend(0.0)
        };
        let mut slots = &mut *wanted.positions;
        for (points, _) in brought_runs(template, wanted.brought) {
            let run = take(&mut slots, points.len());
            run.iter_mut().zip(&self.spots[points]).for_each(|(slot, spot)| *slot = position(spot));
        }
        let centers =
            self.spots[template.points.len()..].iter().zip(self.table.at(wanted.place).gaps());
        let singles = centers.filter(|&(_, gap)| gap == SINGLE);
        slots.iter_mut().zip(singles).for_each(|(slot, (spot, _))| *slot = position(spot));
    }
}

/// For each row, the columns of the hexagons round `centers`; then the same for each of `steps` more.
fn spans(
    centers: impl Iterator<Item = IVec2>,
    side: i32,
    height: usize,
    steps: usize,
) -> Result<Vec<Range<i32>>> {
    const EMPTY: Range<i32> = Range { start: i32::MAX / 2, end: i32::MIN / 2 };
    let mut spans = memory::filled(height * (steps + 1), EMPTY)?;
    for center in centers {
        for j in -side..=side {
            let span = &mut spans[(center.y + j) as usize];
            *span = span.start.min(center.x - side - j.min(0))
                ..span.end.max(center.x + side - j.max(0) + 1);
        }
    }
    for step in 0..steps {
        let (inner, outer) = spans[step * height..].split_at_mut(height);
        for (span, rows) in outer[1..].iter_mut().zip(inner.windows(3)) {
            let (below, level, above) = (&rows[0], &rows[1], &rows[2]);
            *span = (below.start.min(level.start) - 1).min(above.start)
                ..(above.end.max(level.end) + 1).max(below.end);
        }
    }
    Ok(spans)
}
