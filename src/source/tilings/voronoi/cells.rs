//! From a window's triangles to the cells of its chunk.
//!
//! A vertex is a triangle, and belongs to the site that is neither its highest nor its lowest. So a
//! site owns exactly two, one on each side, and any chunk can number them.

use arrayvec::ArrayVec;
use glam::{DVec2, IVec2, Vec3};

use super::flips::{Triangles, rank};
use super::window::{OWN, SIDE, SITES, Window, next, place, previous};
use crate::chunks::Link;
use crate::{Chunk, Csr, NONE, Result, VertexId, memory};

/// The vertices that a chunk owns.
pub const OWNED: usize = 2 * SITES;

#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Vertex {
    /// Its owner, and its number there.
    pub slot: u32,
    pub index: u32,
    /// Counted from the owner's center, in units.
    at: DVec2,
}

/// A chunk's cells.
pub struct Cells {
    /// The chunks round it, and then itself.
    pub slots: ArrayVec<Chunk, 9>,
    /// Its own, by their numbers, and then those of other chunks.
    pub vertices: Vec<Vertex>,
    pub corners: Csr,
}

/// Scratch buffers for one thread.
#[derive(Default)]
pub struct Cutter {
    pub triangles: Triangles,
    /// For each site, the edge from it whose triangle is the first corner of its cell.
    first: Vec<u16>,
    /// For each triangle, its place among the chunk's vertices.
    numbers: Vec<u32>,
}

impl Cutter {
    /// The edges from a site, counter-clockwise. Corner `k` of its cell is the triangle of the `k`th.
    #[inline(always)]
    fn spokes(&self, site: usize) -> impl Iterator<Item = usize> {
        let first = usize::from(self.first[site]);
        std::iter::successors(Some(first), move |&edge| {
            Some(self.triangles.twins[previous(edge)].into()).filter(|&edge| edge != first)
        })
    }

    pub fn cut(
        &mut self,
        window: &Window,
        slots: ArrayVec<Chunk, 9>,
        evenness: f64,
    ) -> Result<Cells> {
        let Triangles { points, starts, .. } = &self.triangles;
        memory::resize(&mut self.first, points.len() + 1, 0)?;
        self.numbers.clear();
        memory::resize(&mut self.numbers, starts.len() / 3, NONE)?;
        let (mut vertices, own) = (memory::zeroed(OWNED)?, slots[OWN]);
        memory::reserve(&mut vertices, SITES / 2)?;
        for (triangle, sites) in starts.as_chunks::<3>().0.iter().enumerate() {
            let [a, b, c] = sites.map(|site| rank(points[usize::from(site)]));
            let middle = usize::from((a < b) == (b < c)) + 2 * usize::from((b < c) == (c < a));
            // Going counter-clockwise, a triangle to the right of its owner comes down through it.
            let on_right = [b < a, c < b, a < c][middle];
            let turned = [0, 1, 2].map(|k| usize::from(sites[(middle + k) % 3]));
            // The last entry is for nobody, which saves a branch.
            let first = std::hint::select_unpredictable(on_right, turned[0], points.len());
            self.first[first] = (3 * triangle + middle) as u16;
            if turned.iter().all(|&site| site >= SITES) {
                continue;
            }
            let site = window.sites[turned[0]];
            let owner = slots[usize::from(site.slot)];
            let (q, r) = (owner.q - own.q, owner.r - own.r);
            let center = place(SIDE * IVec2::new(q, r));
            let vertex = Vertex {
                slot: site.slot.into(),
                index: 2 * u32::from(site.index) + u32::from(!on_right),
                at: vertex_at(turned.map(|site| points[site] - center), evenness),
            };
            if turned[0] < SITES {
                (self.numbers[triangle], vertices[vertex.index as usize]) = (vertex.index, vertex);
            } else {
                self.numbers[triangle] = vertices.len() as u32;
                memory::push(&mut vertices, vertex)?;
            }
        }
        let mut corners = Csr::with_capacity(SITES, 7 * SITES)?;
        for site in 0..SITES {
            memory::reserve(&mut corners.items, 18)?;
            corners.items.extend(self.spokes(site).map(|edge| self.numbers[edge / 3]));
            corners.end_row()?;
        }
        Ok(Cells { slots, vertices, corners })
    }

    /// What lies across each side of the cells that were cut last, from a window that is wide enough.
    pub fn links(&self, window: &Window, corners: usize) -> Result<Vec<Link>> {
        let Triangles { starts, twins, .. } = &self.triangles;
        // Side `k` of a cell lies between its spokes `k` and `k + 1`, so it crosses the second.
        let mut sides: Vec<u8> = memory::zeroed(starts.len())?;
        let mut number = |site| {
            self.spokes(site).zip(0..).for_each(|(edge, side)| sides[previous(edge)] = side);
        };
        (0..SITES).for_each(&mut number);
        let mut done: Vec<bool> = memory::zeroed(window.sites.len())?;
        done[..SITES].fill(true);
        for edge in 0..starts.len() {
            let other = usize::from(starts[next(edge)]);
            if usize::from(starts[edge]) < SITES && !std::mem::replace(&mut done[other], true) {
                number(other);
            }
        }
        let mut links = memory::with_capacity(corners)?;
        links.extend((0..SITES).flat_map(|site| self.spokes(site)).map(|edge| {
            let inward = previous(edge);
            let (other, side) = (window.sites[usize::from(starts[inward])], twins[inward]);
            Link::new(other.slot.into(), other.index.into(), sides[usize::from(side)].into())
        }));
        Ok(links)
    }
}

/// The center of a triangle's circle, moved toward the triangle's middle.
#[inline(always)]
fn vertex_at([a, b, c]: [IVec2; 3], evenness: f64) -> DVec2 {
    let (u, v) = ((b - a).as_dvec2(), (c - a).as_dvec2());
    let center = (u * v.length_squared() - v * u.length_squared()).perp() / (2.0 * u.perp_dot(v));
    a.as_dvec2() + center * (1.0 - evenness) + (u + v) * (evenness / 3.0)
}

impl Cells {
    /// The id and the position of a vertex, given the length of a unit and the center of each
    /// chunk. Its owner places it, so that it has the same bits from either side.
    pub fn placer(
        &self,
        unit: f64,
        center: impl Fn(Chunk) -> DVec2,
    ) -> impl Fn(&Vertex) -> (VertexId, Vec3) {
        let centers: ArrayVec<_, 9> = self.slots.iter().map(|&chunk| center(chunk)).collect();
        move |&Vertex { slot, index, at }| {
            let position = centers[slot as usize] + at * unit;
            (VertexId { chunk: self.slots[slot as usize], index }, position.as_vec2().extend(0.0))
        }
    }

    /// The ids and the positions of all its vertices.
    pub fn place(
        &self,
        unit: f64,
        center: impl Fn(Chunk) -> DVec2,
    ) -> Result<(Vec<VertexId>, Vec<Vec3>)> {
        let count = self.vertices.len();
        let mut both = (memory::with_capacity(count)?, memory::with_capacity(count)?);
        both.extend(self.vertices.iter().map(self.placer(unit, center)));
        Ok(both)
    }
}
