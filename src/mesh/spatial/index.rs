//! The cells of a mesh as seen from above.

use std::hint::black_box;
use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};

use super::BoxTree;
use super::buckets::Buckets;
use super::convex::Convex;
use super::polygon::{Polygon, quad_quarter};
use crate::{Mesh, NONE, Result, memory};

/// Finds cells by X and Y. Most lie in buckets; the huge and the crowded lie in a tree.
#[derive(Debug, Clone)]
pub(crate) struct CellIndex {
    /// The box round all vertices.
    pub bounds: [DVec3; 2],
    buckets: Buckets,
    /// One for each cell, or its two halves if the mesh is `halved`.
    parts: Vec<Convex>,
    halved: bool,
    rest: BoxTree<2>,
}

/// Whether so many cells have more than four corners that two parts for each are worth their room.
fn is_halved(mesh: &Mesh) -> bool {
    4 * mesh.corners().len() as u64 > 17 * mesh.cell_count() as u64
}

impl CellIndex {
    /// Points whose memory is fetched together.
    pub const GROUP: usize = 32;

    pub fn most_bytes(mesh: &Mesh) -> usize {
        let parts = mesh.cell_count() << usize::from(is_halved(mesh));
        parts * size_of::<Convex>() + Buckets::most_bytes(mesh.cell_count())
    }

    pub fn new(mesh: &Mesh) -> Result<Self> {
        let cells = 0..mesh.cell_count() as u32;
        let (min, max) = mesh.bounds().unwrap_or_default();
        let bounds = [min.as_dvec3(), max.as_dvec3()];
        let boxes = memory::collect(cells.map(|cell| mesh.cell_bounds(cell)))?;
        let (buckets, rest) = Buckets::new(&boxes)?;
        let (halved, cells) = (is_halved(mesh), mesh.cells.iter());
        let parts = if halved {
            let halves = |cell| Convex::halves(mesh, cell).unwrap_or([Convex::OTHER; 2]);
            memory::collect(cells.map(halves))?.into_flattened()
        } else {
            memory::collect(cells.map(|cell| Convex::new(mesh, cell).unwrap_or(Convex::OTHER)))?
        };
        Ok(Self { bounds, buckets, parts, halved, rest })
    }

    #[inline(always)]
    fn first_part(&self, cell: u32) -> usize {
        (cell as usize) << usize::from(self.halved)
    }

    /// Whether something meets a cell, given whether it `meets` a part. `None` is a close call.
    #[inline(always)]
    fn any_part(&self, cell: u32, meets: impl Fn(&Convex) -> Option<bool>) -> Option<bool> {
        let first = meets(&self.parts[self.first_part(cell)]);
        if !self.halved {
            return first;
        }
        let second = meets(&self.parts[self.first_part(cell) + 1]);
        let any = (first == Some(true)) | (second == Some(true));
        (any | first.is_some() & second.is_some()).then_some(any)
    }

    #[inline]
    fn meets(&self, [min, max]: [DVec2; 2]) -> bool {
        (min.cmple(self.bounds[1].xy()) & max.cmpge(self.bounds[0].xy())).all()
    }

    /// The first cell that holds `point`, or [`NONE`].
    #[inline]
    pub fn locate(&self, mesh: &Mesh, point: DVec2) -> u32 {
        #[cold]
        #[inline(never)]
        fn exactly(mesh: &Mesh, cell: u32, point: DVec2) -> bool {
            Polygon::new(mesh, cell).contains(point)
        }
        if !self.meets([point; 2]) {
            return NONE;
        }
        let (lookup, split) = (self.buckets.lookup(point), point.into());
        let holds = |cell: u32| {
            self.any_part(cell, |part| part.contains(split))
                .unwrap_or_else(|| exactly(mesh, cell, point))
        };
        // If the first cell fails, the wait for the second is over by then.
        black_box(self.load(lookup.likely()[1]));
        let mut found = self.buckets.find(lookup, holds).unwrap_or(NONE);
        // Rounding keeps order, so a box that holds the point holds the rounded point.
        let _ = self.rest.within::<()>([point.as_vec2().into(); 2], |cell| {
            if cell < found && holds(cell) {
                found = cell;
            }
            ControlFlow::Continue(())
        });
        found
    }

    #[inline]
    fn load(&self, cell: u32) -> u32 {
        self.parts.get(self.first_part(cell)).map_or(0, Convex::any_bits)
    }

    /// Loads what [`locate`](Self::locate) will read for up to [`GROUP`](Self::GROUP) points. Each
    /// stage starts the loads of them all, so that their cache misses overlap.
    #[inline]
    pub fn prefetch<'a>(points: impl Iterator<Item = (&'a Self, DVec2)>) {
        let lookups = points.map(|(index, point)| (index, index.buckets.lookup(point)));
        let lookups: ArrayVec<_, { Self::GROUP }> = lookups.collect();
        let mut likely = [[0; 2]; Self::GROUP];
        likely.iter_mut().zip(&lookups).for_each(|(likely, (_, lookup))| *likely = lookup.likely());
        let loads =
            lookups.iter().zip(&likely).map(|((index, _), &[a, b])| index.load(a) ^ index.load(b));
        black_box(loads.fold(0, |all, bits| all ^ bits));
    }

    /// Fills `cells` with the first cell that holds each `point(index)`.
    pub fn locate_all(&self, mesh: &Mesh, point: impl Fn(usize) -> DVec2, cells: &mut [u32]) {
        /// Fewer cells than this stay in the processor's cache.
        const CACHED: usize = 1 << 13;
        for (cells, first) in cells.chunks_mut(Self::GROUP).zip((0..).step_by(Self::GROUP)) {
            if self.parts.len() >= CACHED && cells.len() > 1 {
                Self::prefetch((first..first + cells.len()).map(|at| (self, point(at))));
            }
            cells
                .iter_mut()
                .zip(first..)
                .for_each(|(cell, at)| *cell = self.locate(mesh, point(at)));
        }
    }

    /// The vertex whose quarter of `cell` holds `point`.
    #[inline]
    pub fn vertex_in(&self, mesh: &Mesh, cell: u32, point: DVec2) -> u32 {
        let polygon = Polygon::new(mesh, cell);
        match self.parts[self.first_part(cell)].quad().filter(|_| polygon.vertices.len() == 4) {
            Some(corners) => polygon.vertices[quad_quarter(corners, point)],
            None => polygon.vertices[polygon.quarter(point)],
        }
    }

    /// Calls `visit` once for each cell that touches a box.
    #[inline]
    pub fn in_box(&self, mesh: &Mesh, [min, max]: [DVec2; 2], mut visit: impl FnMut(u32)) {
        let (rounded, split) = ([min.as_vec2(), max.as_vec2()], [min.into(), max.into()]);
        self.within([min, max], |cell| {
            let meets = self.any_part(cell, |part| match part.has_corner_in(rounded) {
                true => Some(true),
                false => part.meets_box(split[0], split[1]),
            });
            if meets.unwrap_or_else(|| Polygon::new(mesh, cell).meets_box(min, max)) {
                visit(cell);
            }
        });
    }

    /// Calls `visit` once for each cell that touches a circle.
    pub fn in_circle(&self, mesh: &Mesh, center: DVec2, radius: f64, mut visit: impl FnMut(u32)) {
        let area = [(center - radius).map(f64::next_down), (center + radius).map(f64::next_up)];
        let split = center.into();
        self.within(area, |cell| {
            let meets =
                self.any_part(cell, |part| match part.has_corner_near(split, radius as f32) {
                    true => Some(true),
                    false => part.is_beyond(split, radius as f32).then_some(false),
                });
            if meets.unwrap_or_else(|| Polygon::new(mesh, cell).meets_circle(center, radius)) {
                visit(cell);
            }
        });
    }

    /// Calls `visit` once for each cell that may meet a box.
    #[inline]
    pub fn within(&self, area: [DVec2; 2], mut visit: impl FnMut(u32)) {
        if self.meets(area) {
            self.buckets.within(area, &mut visit);
            let _ = self.rest.within::<()>(area.map(|corner| corner.as_vec2().into()), |cell| {
                visit(cell);
                ControlFlow::Continue(())
            });
        }
    }

    /// Calls `visit` once for each cell that a segment may touch, or nearly touch within `slack`.
    pub fn along(
        &self,
        mesh: &Mesh,
        [from, to]: [DVec2; 2],
        slack: f64,
        mut visit: impl FnMut(u32),
    ) {
        let mut last = [DVec2::INFINITY, DVec2::NEG_INFINITY];
        let (step, [min, max]) = (to - from, self.bounds.map(|corner| corner.xy().abs()));
        let rounding = (from.abs() + to.abs() + min + max).element_sum() * 1e-15;
        let margin = step.abs().element_sum() * (slack + rounding);
        for area in self.buckets.raster.follow(from, to, slack).filter(|&area| self.meets(area)) {
            // The boxes that meet a cell's follow one another, and the first of them reports it.
            self.buckets.within(area, |cell| {
                if self.any_part(cell, |part| Some(!part.is_beside(from, step, margin)))
                    == Some(false)
                {
                    return;
                }
                let [min, max] = mesh.cell_bounds(cell).map(|at| Vec2::from(at).as_dvec2());
                let meets = |[low, high]: [DVec2; 2]| (low.cmple(max) & high.cmpge(min)).all();
                if meets(area) & !meets(last) {
                    visit(cell);
                }
            });
            last = area;
        }
        self.rest.along(from.into(), step.into(), slack, 1.0, |cell| {
            visit(cell);
            1.0
        });
    }
}
