//! Chunks that repeat along two vectors.

use glam::{DMat2, DVec2, DVec3, dvec2};

use super::area::Area;
use super::layout::{Around, Layout};
use super::region::Region;
use crate::{Chunk, Result, check, limits};

const SQRT_3: f64 = 1.732_050_807_568_877_2;
/// The steps to the chunks round one, row by row. Hexagons lack the first and the last.
const STEPS: [(i32, i32); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Where the chunks of an endless plane lie: chunk `(q, r)` has its center at `q * a + r * b`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ChunkLattice {
    basis: DMat2,
    inverse: DMat2,
    hexagonal: bool,
    reach: f64,
}

impl ChunkLattice {
    /// Parallelograms with the sides `a` and `b`. Each touches eight others.
    pub fn parallelograms(a: DVec2, b: DVec2) -> Result<Self> {
        let (shortest, longest) = (a.length().min(b.length()), a.length().max(b.length()));
        check::length("the shorter of a chunk's vectors", shortest as f32)?;
        check::length("the longer of a chunk's vectors", longest as f32)?;
        ensure!(
            a.perp_dot(b).abs() >= 0.01 * shortest * longest,
            "the vectors {a} and {b} are nearly parallel; give two that span the plane"
        );
        Ok(Self::new(a, b, false))
    }

    /// Pointy-topped hexagons, with `radius` from the center to each corner. Each touches six others.
    pub fn hexagons(radius: f64) -> Result<Self> {
        check::length("a chunk's radius", radius as f32).map(|()| Self::of_hexagons(radius))
    }

    /// The same chunks, whose cells may reach `margin` past their outlines.
    pub fn with_margin(self, margin: f64) -> Result<Self> {
        ensure!(
            (0.0..=2.0 * self.reach).contains(&margin),
            "the margin is {margin}; it must be from 0 to the width of a chunk"
        );
        Ok(Self { reach: self.reach + margin, ..self })
    }

    pub(crate) fn of_hexagons(radius: f64) -> Self {
        Self::new(dvec2(SQRT_3 * radius, 0.0), dvec2(SQRT_3 * radius / 2.0, 1.5 * radius), true)
    }

    /// For hexagons, `b` is `a` turned 60 degrees, before any stretch of the whole plane.
    pub(crate) fn new(a: DVec2, b: DVec2, hexagonal: bool) -> Self {
        let corners = match hexagonal {
            true => [a + b, 2.0 * a - b, a - 2.0 * b].map(|corner| corner / 3.0),
            false => [a + b, a - b, DVec2::ZERO].map(|corner| corner / 2.0),
        };
        let basis = DMat2::from_cols(a, b);
        let reach = corners.into_iter().map(DVec2::length).fold(0.0, f64::max);
        Self { basis, inverse: basis.inverse(), hexagonal, reach }
    }

    /// The steps from a chunk's center to the next in `q`, and in `r`.
    #[inline]
    pub(crate) fn vectors(&self) -> [DVec2; 2] {
        [self.basis.x_axis, self.basis.y_axis]
    }

    /// The chunks within `rings` steps of (0, 0) in row `r`.
    pub(super) fn row(&self, rings: i64, r: i64) -> std::ops::RangeInclusive<i64> {
        let slant = if self.hexagonal { r } else { 0 };
        -rings - slant.min(0)..=rings - slant.max(0)
    }
}

/// The chunk at `(q, r)`, unless that is past the end of the grid.
#[inline]
pub(super) fn checked(q: i64, r: i64) -> Result<Chunk> {
    let limit = limits::MAX_CHUNK_COORDINATE;
    ensure_limit!(
        q.unsigned_abs().max(r.unsigned_abs()) <= limit as u64,
        "chunk ({q}, {r}) is past the end of the grid; q and r must be from -{limit} to {limit}"
    );
    Ok(Chunk::new(q as i32, r as i32))
}

impl Layout for ChunkLattice {
    fn home(&self, chunk: Chunk) -> Result<Chunk> {
        checked(chunk.q.into(), chunk.r.into())
    }

    #[inline]
    fn offset(&self, chunk: Chunk, origin: Chunk) -> DVec3 {
        let [chunk, origin] = [chunk, origin].map(|at| dvec2(at.q.into(), at.r.into()));
        (self.basis * (chunk - origin)).extend(0.0)
    }

    #[inline]
    fn locate(&self, point: DVec2) -> Result<(Chunk, DVec2)> {
        /// Adding this and taking it away rounds to a whole number.
        const ROUND: f64 = 1.5 * (1u64 << 52) as f64;
        ensure!(point.is_finite(), "the point {} is not finite; give finite coordinates", {
            point
        });
        let round = |at: DVec2| (at + ROUND) - ROUND;
        let at = (self.inverse * point).max(DVec2::splat(-1e15)).min(DVec2::splat(1e15));
        let steps = if self.hexagonal {
            // The even rows' centers are at whole numbers here, and the odd rows' midway between four.
            let at = dvec2(at.x + 0.5 * at.y, 0.5 * at.y);
            let away = at - round(at);
            let odd = f64::from(away.x.abs() + 3.0 * away.y.abs() > 1.0);
            let doubled = 2.0 * round(at) + DVec2::splat(odd).copysign(away);
            dvec2(0.5 * (doubled.x - doubled.y), doubled.y)
        } else {
            round(at)
        };
        Ok((checked(steps.x as i64, steps.y as i64)?, point - self.basis * steps))
    }

    fn around(&self, chunk: Chunk) -> Around {
        let steps = if self.hexagonal { &STEPS[1..7] } else { &STEPS };
        steps.iter().map(|&(q, r)| Chunk::new(chunk.q + q, chunk.r + r)).collect()
    }

    fn width(&self) -> f64 {
        self.basis.x_axis.length().min(self.basis.y_axis.length())
    }

    fn reach(&self) -> f64 {
        self.reach
    }

    fn count_near(&self, area: Area) -> f64 {
        area.size_with(self.reach) / self.basis.determinant().abs()
    }

    fn near(&self, area: Area, visit: &mut dyn FnMut(Chunk, DVec2) -> Result<()>) -> Result<()> {
        // In the lattice's own coordinates, a box of `half` each way slides along the area's spine.
        let (spine, thickness) = area.spine();
        let reach = self.reach + self.slack(spine[0]);
        let [from, to] = spine.map(|end| self.inverse * end);
        let half =
            DVec2::from([0, 1].map(|row| self.inverse.row(row).length())) * (thickness + reach);
        let (min, max) = (from.min(to), from.max(to));
        for corner in [min - half, max + half] {
            checked(corner.x as i64, corner.y as i64)?;
        }
        let q_at = |r: f64, level: f64| match from.y == to.y {
            true => level,
            false => from.x + (to.x - from.x) * ((r - from.y) / (to.y - from.y)).clamp(0.0, 1.0),
        };
        for r in (min.y - half.y).ceil() as i32..=(max.y + half.y).floor() as i32 {
            let (a, b) = (q_at(f64::from(r) - half.y, min.x), q_at(f64::from(r) + half.y, max.x));
            for q in (a.min(b) - half.x).ceil() as i32..=(a.max(b) + half.x).floor() as i32 {
                let center = self.basis * dvec2(q.into(), r.into());
                if area.is_near(center, reach) {
                    visit(Chunk::new(q, r), center)?;
                }
            }
        }
        Ok(())
    }

    fn count(&self, region: Region) -> u128 {
        match region {
            Region::Around { radius, .. } => {
                (4 - u128::from(self.hexagonal)) * u128::from(radius) * (u128::from(radius) + 1) + 1
            }
            Region::Rectangle { columns, rows, .. } => u128::from(columns) * u128::from(rows),
            Region::Chunks(chunks) => chunks.len() as u128,
        }
    }

    fn list(&self, region: Region, visit: &mut dyn FnMut(Chunk)) -> Result<()> {
        let mut add = |from: Chunk, q: i64, r: i64| {
            checked(i64::from(from.q) + q, i64::from(from.r) + r).map(&mut *visit)
        };
        match region {
            Region::Around { center, radius } => {
                let rings = i64::from(radius);
                (-rings..=rings)
                    .try_for_each(|r| self.row(rings, r).try_for_each(|q| add(center, q, r)))
            }
            Region::Rectangle { first, columns, .. } => (0..self.count(region) as i64)
                .try_for_each(|k| {
                    let (q, r) = (k % i64::from(columns), k / i64::from(columns));
                    add(first, q - i64::from(self.hexagonal) * r / 2, r)
                }),
            Region::Chunks(chunks) => chunks.iter().try_for_each(|&chunk| add(chunk, 0, 0)),
        }
    }
}
