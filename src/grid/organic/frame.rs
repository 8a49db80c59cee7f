//! Where chunks lie in the plane.

use glam::DVec2;

use super::OrganicGrid;
use super::lattice::{center_site, place};
use super::region::checked;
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
    #[inline]
    pub fn chunk_at(&self, point: DVec2) -> Result<(Chunk, DVec2)> {
        ensure!(point.is_finite(), "the point {point} is not finite; give finite coordinates");
        let (x, y) = (point.x / self.chunk_width(), point.y / (2.0 * self.chunk_radius()));
        // Three families of lines cut the plane into triangles, six to a hexagon.
        let [a, b, c] = [x - 2.0 * y, -2.0 * x, x + 2.0 * y].map(|across| {
            let across = across.clamp(-1e15, 1e15);
            let whole = across as i64;
            whole - i64::from(whole as f64 > across)
        });
        let chunk = checked((a - b + 1).div_euclid(3), (c - a + 1).div_euclid(3))?;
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
