//! Cutting one cell into triangles, ear by ear.
//!
//! A cell may touch itself: at a corner, along an edge, or by a slit that leads to a hole. So an ear
//! is judged by the area that it covers, and not by which corners lie in it.

use glam::DVec2;

use super::Mesh;
use super::spatial::polygon::{orient, winding};
use crate::limits::MAX_CONCAVE_CORNERS;
use crate::{Result, memory};

/// How often the ears that were refused are tried again. Only a cell that crosses itself needs more.
const RETRIES: usize = 8;

#[derive(Clone, Copy)]
struct Link {
    before: u32,
    after: u32,
    /// Its ear was refused, and neither neighbor has gone since.
    refused: bool,
}

/// Cuts cells, reusing its buffers from one to the next. It counts corners from the cell's first.
#[derive(Default)]
pub(super) struct Ears {
    /// The cell in its own plane, counter-clockwise.
    pub points: Vec<DVec2>,
    /// Each is the corner that was cut off, between its two neighbors at that time.
    pub triangles: Vec<[u32; 3]>,
    links: Vec<Link>,
}

impl Ears {
    /// Makes `n - 2` triangles for a cell of `n` corners. Where it touches itself, some have no area.
    pub fn cut(&mut self, mesh: &Mesh, cell: u32) -> Result<()> {
        let count = mesh.cells.of(cell).len();
        ensure_limit!(
            count <= MAX_CONCAVE_CORNERS,
            "cell {cell} is not strictly convex and has {count} corners, past the limit of \
             {MAX_CONCAVE_CORNERS}; split it"
        );
        self.start(mesh, mesh.cells.of(cell))?;
        let (mut corner, mut passed, mut retries) = (1, 0, 0);
        while self.triangles.len() < count - 2 {
            let (Link { before, after, refused }, left) =
                (self.links[corner as usize], count - self.triangles.len());
            let ear = [before, corner, after];
            if left == 3 || retries > RETRIES || !refused && self.is_ear(ear, retries == 0) {
                self.triangles.push(ear);
                self.links[before as usize].after = after;
                self.links[after as usize].before = before;
                self.links[before as usize].refused = false;
                self.links[after as usize].refused = false;
                // Skipping a corner makes fatter triangles than a fan has.
                (corner, passed) = (self.links[after as usize].after, 0);
            } else {
                self.links[corner as usize].refused = true;
                (corner, passed) = (after, passed + 1);
                if passed == left {
                    self.links.iter_mut().for_each(|link| link.refused = false);
                    (passed, retries) = (0, retries + 1);
                }
            }
        }
        Ok(())
    }

    /// Twice the area of a triangle of corners, negative if it is wound against the cell.
    pub fn area(&self, corners: [u32; 3]) -> f64 {
        let [a, b, c] = corners.map(|corner| self.points[corner as usize]);
        orient(a, b, c)
    }

    /// Whether the triangles cover the cell once, as they do unless it crosses itself.
    pub fn cover(&self) -> bool {
        self.triangles.iter().all(|&triangle| self.area(triangle) >= 0.0)
    }

    fn start(&mut self, mesh: &Mesh, vertices: &[u32]) -> Result<()> {
        let count = vertices.len() as u32;
        let mut normal = mesh.area_vector(vertices);
        // A cell whose area cancels may still lie in a plane.
        for triple in vertices.windows(3) {
            if normal == glam::DVec3::ZERO {
                normal = mesh.area_vector(triple);
            }
        }
        // Dropping an axis is exact, so straight corners stay straight.
        let dropped = normal.abs().max_position();
        let axes = if normal[dropped] < 0.0 { [2, 1] } else { [1, 2] };
        let flat =
            |&vertex: &u32| DVec2::from(axes.map(|next| mesh.exact(vertex)[(dropped + next) % 3]));
        self.points.clear();
        self.triangles.clear();
        self.links.clear();
        memory::reserve(&mut self.points, vertices.len())?;
        memory::reserve(&mut self.triangles, vertices.len())?;
        memory::reserve(&mut self.links, vertices.len())?;
        self.points.extend(vertices.iter().map(flat));
        self.links.extend((0..count).map(|corner| Link {
            before: (corner + count - 1) % count,
            after: (corner + 1) % count,
            refused: false,
        }));
        Ok(())
    }

    /// The edges that are left, starting with that of `first`.
    fn edges(&self, first: u32) -> impl Iterator<Item = [DVec2; 2]> {
        let after = |corner: u32| self.links[corner as usize].after;
        std::iter::successors(Some(first), move |&at| Some(after(at)).filter(|&at| at != first))
            .map(move |at| [self.points[at as usize], self.points[after(at) as usize]])
    }

    /// Whether a triangle lies within what is left. A `choosy` one leaves no triangle without area
    /// that could be avoided, and is wound as the cell is.
    fn is_ear(&self, ear: [u32; 3], choosy: bool) -> bool {
        let [mut a, b, mut c] = ear.map(|corner| self.points[corner as usize]);
        let area = orient(a, b, c);
        if area == 0.0 {
            return !choosy || (b - a).dot(c - b) <= 0.0;
        }
        if area < 0.0 {
            if choosy {
                return false;
            }
            (a, c) = (c, a);
        }
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        let spoils = |[from, to]: [DVec2; 2]| {
            if from.max(to).cmplt(min).any() || from.min(to).cmpgt(max).any() {
                return false;
            }
            let beyond = |p, q| orient(p, q, from) <= 0.0 && orient(p, q, to) <= 0.0;
            let splits = || {
                let sides = [a, b, c].map(|at| orient(from, to, at));
                sides.iter().any(|&side| side > 0.0) && sides.iter().any(|&side| side < 0.0)
            };
            choosy && (from - a).dot(from - c) < 0.0 && orient(a, c, from) == 0.0
                || !(beyond(a, b) || beyond(b, c) || beyond(c, a)) && splits()
        };
        // No edge enters it, so all of it is inside the cell if one point is. That point is taken
        // from a corner, since it could not be told from the edges of a sliver far from the origin.
        let own = || self.edges(ear[2]).map(|ends| ends.map(|end| end - b));
        !self.edges(ear[2]).any(spoils)
            && winding(own(), ((a - b) + (c - b)) / 3.0)
                .is_none_or(|turns| f64::from(turns) * area > 0.0)
    }
}
