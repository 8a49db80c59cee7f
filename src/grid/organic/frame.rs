//! Where chunks lie in the plane.

use glam::DVec2;

use super::OrganicGrid;
use super::lattice::{center_site, place};
use super::region::checked_chunk;
use crate::{Chunk, Result, limits};

const SQRT_3: f64 = 1.732_050_807_568_877_2;

impl OrganicGrid {
    /// The distance from a chunk's center to its corners.
    #[inline]
    pub fn chunk_radius(&self) -> f64 {
        f64::from(self.options().side) * f64::from(self.options().edge)
    }

    /// The distance between the centers of neighboring chunks.
    #[inline]
    pub fn chunk_width(&self) -> f64 {
        self.chunk_radius() * SQRT_3
    }

    /// The absolute position of a chunk's center.
    #[inline]
    pub fn chunk_center(&self, chunk: Chunk) -> DVec2 {
        self.chunk_offset(chunk, Chunk::ORIGIN)
    }

    /// The position of a chunk's center, counted from that of `origin`.
    #[inline]
    pub fn chunk_offset(&self, chunk: Chunk, origin: Chunk) -> DVec2 {
        place(center_site(chunk, origin, self.options().side).as_dvec2())
            * f64::from(self.options().edge)
    }

    /// The chunk whose hexagon holds an absolute point, and the point counted from its center.
    ///
    /// Relaxed cells reach a little past their hexagon, so near a border the cell at the point may
    /// be the next chunk's.
    #[inline(always)]
    pub fn chunk_at(&self, point: DVec2) -> Result<(Chunk, DVec2)> {
        /// Adding this and taking it away rounds to a whole number.
        const ROUND: f64 = 1.5 * (1u64 << 52) as f64;
        ensure!(point.is_finite(), "the point {} is not finite; give finite coordinates", {
            point
        });
        // The even rows' centers are at whole numbers here, and the odd rows' midway between four.
        let scale = DVec2::new(self.chunk_width(), 3.0 * self.chunk_radius()).recip();
        let at = (point * scale).map(|at| at.clamp(-1e15, 1e15));
        let even = (at + ROUND) - ROUND;
        let away = at - even;
        let odd = f64::from(away.x.abs() + 3.0 * away.y.abs() > 1.0);
        let steps = 2.0 * even + DVec2::splat(odd).copysign(away);
        let (column, r) = (steps.x as i64, steps.y as i64);
        let chunk = checked_chunk((column - r) >> 1, r)?;
        Ok((chunk, point - self.chunk_center(chunk)))
    }

    /// Refuses a chunk so far from `origin` that `f32` cannot place its vertices.
    pub(crate) fn check_near(&self, chunk: Chunk, origin: Chunk) -> Result<()> {
        let far = (self.chunk_offset(chunk, origin).abs().max_element() + self.chunk_radius())
            / f64::from(self.options().edge);
        ensure_limit!(
            far <= limits::MAX_EDGES_FROM_ORIGIN as f64,
            "chunk {chunk} is {far:.0} edges from the origin chunk {origin}, and past {} f32 cannot place a vertex \
             within 1% of an edge; move the origin to a chunk nearby",
            limits::MAX_EDGES_FROM_ORIGIN
        );
        Ok(())
    }
}
