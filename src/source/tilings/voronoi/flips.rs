//! The Delaunay triangles of a window, by flipping those of the lattice.

use glam::{I64Vec2, IVec2, ivec2};

use super::window::{OUTSIDE, SPACING, Window, next, previous};
use crate::base::random::hash;
use crate::{Result, memory};

/// How far a site may stray, in spacings. Under 0.433 no triangle of the lattice turns over.
pub const STRAY: f64 = 0.4;

/// How far the site with this number has moved, in a chunk with this seed: to anywhere in a disc.
#[inline]
pub fn stray(chunk_seed: u64, index: u8, wildness: f32) -> IVec2 {
    let radius = (f64::from(wildness) * STRAY * f64::from(SPACING)) as i32;
    let bits = hash(chunk_seed, index.into());
    let [first, second] = [bits, bits >> 32]
        .map(|bits| ivec2(i32::from(bits as i16), i32::from((bits >> 16) as i16)));
    let inside = |at: IVec2| at.as_i64vec2().length_squared() < 1 << 30;
    let second = if inside(second) { second } else { second * 2 / 3 };
    (if inside(first) { first } else { second } * radius) >> 15
}

/// Scratch buffers for one thread.
#[derive(Default)]
pub struct Triangles {
    /// Where each site of the window has moved to.
    pub points: Vec<IVec2>,
    /// As the window's.
    pub starts: Vec<u16>,
    pub twins: Vec<u16>,
    doubtful: Vec<u16>,
}

impl Triangles {
    /// Moves the sites, given the seed of the chunk in each slot, and triangulates them.
    pub fn make(&mut self, window: &Window, seeds: &[u64], wildness: f32) -> Result<()> {
        let Self { points, starts, twins, doubtful } = self;
        points.clear();
        memory::reserve(points, window.sites.len())?;
        points.extend(
            window
                .sites
                .iter()
                .map(|site| site.at + stray(seeds[usize::from(site.slot)], site.index, wildness)),
        );
        for (own, model) in
            [(&mut *starts, &window.starts), (twins, &window.twins), (doubtful, &window.inner)]
        {
            memory::resize(own, model.len(), 0)?;
            own.copy_from_slice(model);
        }
        while let Some(edge) = self.doubtful.pop() {
            self.mend(edge.into())?;
        }
        Ok(())
    }

    /// Flips an edge if the site beyond it is in its triangle's circle.
    #[inline(always)]
    fn mend(&mut self, edge: usize) -> Result<()> {
        if self.twins[edge] == OUTSIDE {
            return Ok(());
        }
        let twin = usize::from(self.twins[edge]);
        let (before, beyond) = (previous(edge), previous(twin));
        let sites = [edge, twin, before, beyond].map(|edge| self.starts[edge]);
        if !in_circle(sites.map(|site| self.points[usize::from(site)])) {
            return Ok(());
        }
        (self.starts[edge], self.starts[twin]) = (sites[3], sites[2]);
        let outer = [self.twins[beyond], self.twins[before]];
        for (one, other) in [(edge, outer[0]), (twin, outer[1]), (before, beyond as u16)] {
            self.twins[one] = other;
            if other != OUTSIDE {
                self.twins[usize::from(other)] = one as u16;
            }
        }
        memory::reserve(&mut self.doubtful, 4)?;
        self.doubtful.extend([edge, next(edge), twin, next(twin)].map(|edge| edge as u16));
        Ok(())
    }
}

/// The order of sites from the bottom up, which is the same from every chunk.
#[inline(always)]
pub fn rank(point: IVec2) -> i64 {
    (i64::from(point.y) << 32) + i64::from(point.x)
}

/// Whether `d` is inside the circle of the counter-clockwise triangle `a`, `b`, `c`. Of four on one
/// circle, the highest counts as a little outside it.
#[inline(always)]
fn in_circle([a, b, c, d]: [IVec2; 4]) -> bool {
    let [u, v, w] = [a, b, c].map(|point| I64Vec2::from(point - d));
    let depth = u.length_squared() * v.perp_dot(w)
        + v.length_squared() * w.perp_dot(u)
        + w.length_squared() * u.perp_dot(v);
    depth > 0 || (depth == 0 && rank(a).max(rank(b)) > rank(c).max(rank(d)))
}
