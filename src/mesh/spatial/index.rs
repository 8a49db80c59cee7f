//! The cells of a mesh as seen from above.

use std::hint::black_box;
use std::ops::ControlFlow;

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};

use super::BoxTree;
use super::buckets::{Buckets, Entry};
use super::polygon::{Convex, Polygon};
use crate::{Mesh, NONE, Result, memory};

/// Finds cells by X and Y. Most lie in buckets; the huge and the crowded lie in a tree.
#[derive(Debug, Clone)]
pub(crate) struct CellIndex {
    /// The box round all vertices.
    pub bounds: [DVec3; 2],
    buckets: Buckets,
    shapes: Vec<Convex>,
    rest: BoxTree<2>,
}

impl CellIndex {
    pub fn most_bytes(cells: usize) -> usize {
        cells * size_of::<Convex>() + Buckets::most_bytes(cells)
    }

    pub fn new(mesh: &Mesh) -> Result<Self> {
        let cells = 0..mesh.cell_count() as u32;
        let (min, max) = mesh.bounds().unwrap_or_default();
        let bounds = [min.as_dvec3(), max.as_dvec3()];
        let boxes = memory::collect(cells.clone().map(|cell| mesh.cell_bounds(cell)))?;
        let (buckets, rest) = Buckets::new(&boxes, bounds.map(DVec3::xy))?;
        let shapes = memory::collect(cells.map(|cell| Convex::new(mesh, cell)))?;
        Ok(Self { bounds, buckets, shapes, rest })
    }

    #[inline]
    fn meets(&self, [min, max]: [DVec2; 2]) -> bool {
        (min.cmple(self.bounds[1].xy()) & max.cmpge(self.bounds[0].xy())).all()
    }

    /// The first cell that holds `point`, or [`NONE`].
    #[inline]
    pub fn locate(&self, mesh: &Mesh, point: DVec2) -> u32 {
        self.search(mesh, point, self.buckets.at(point))
    }

    #[inline]
    fn search(&self, mesh: &Mesh, point: DVec2, (entries, probe): (&[Entry], u32)) -> u32 {
        #[cold]
        fn exactly(mesh: &Mesh, cell: u32, point: DVec2) -> bool {
            Polygon::new(mesh, cell).contains(point)
        }
        if !self.meets([point; 2]) {
            return NONE;
        }
        let holds = |cell: u32| {
            self.shapes[cell as usize].contains(point).unwrap_or_else(|| exactly(mesh, cell, point))
        };
        // One mask for all entries takes no branch on each, which no predictor could foresee.
        let mut likely = entries
            .iter()
            .rev()
            .fold(0u64, |likely, entry| likely << 1 | u64::from(entry.covers(probe)));
        let mut found = NONE;
        while likely != 0 {
            let cell = entries[likely.trailing_zeros() as usize].cell();
            if holds(cell) {
                found = cell;
                break;
            }
            likely &= likely - 1;
        }
        // Rounding keeps order, so a box that holds the point holds the rounded point.
        let _ = self.rest.within::<()>([point.as_vec2().into(); 2], |cell| {
            if cell < found && holds(cell) {
                found = cell;
            }
            ControlFlow::Continue(())
        });
        found
    }

    /// Fills `cells` with the first cell that holds each `point(index)`.
    pub fn locate_all(&self, mesh: &Mesh, point: impl Fn(usize) -> DVec2, cells: &mut [u32]) {
        const GROUP: usize = 32;
        /// Fewer cells than this stay in the processor's cache.
        const CACHED: usize = 1 << 13;
        if self.shapes.len() < CACHED || cells.len() < GROUP / 4 {
            cells
                .iter_mut()
                .enumerate()
                .for_each(|(at, cell)| *cell = self.locate(mesh, point(at)));
            return;
        }
        // Each stage starts the loads of a whole group, so that their cache misses overlap.
        for (group, cells) in cells.chunks_mut(GROUP).enumerate() {
            let mut asked = [(DVec2::ZERO, (&[][..], 0)); GROUP];
            let asked = &mut asked[..cells.len()];
            for (index, asked) in asked.iter_mut().enumerate() {
                let point = point(group * GROUP + index);
                *asked = (point, self.buckets.at(point));
            }
            let mut loaded = 0;
            for (_, (entries, _)) in asked.iter() {
                if let (Some(first), Some(last)) = (entries.first(), entries.last()) {
                    loaded ^= first.cell() ^ last.cell();
                }
            }
            for &(_, (entries, probe)) in asked.iter() {
                for entry in entries {
                    let cell = entry.cell() * u32::from(entry.covers(probe));
                    loaded ^= self.shapes[cell as usize].any_bits();
                }
            }
            black_box(loaded);
            for (cell, &(point, bucket)) in cells.iter_mut().zip(asked.iter()) {
                *cell = self.search(mesh, point, bucket);
            }
        }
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
        for area in self.buckets.follow(from, to, slack).filter(|&area| self.meets(area)) {
            // The boxes that meet a cell's follow one another, and the first of them reports it.
            self.buckets.within(area, |cell| {
                let [min, max] = mesh.cell_bounds(cell).map(|at| Vec2::from(at).as_dvec2());
                let meets = |[low, high]: [DVec2; 2]| (low.cmple(max) & high.cmpge(min)).all();
                if meets(area) & !meets(last) {
                    visit(cell);
                }
            });
            last = area;
        }
        self.rest.along(from.into(), (to - from).into(), slack, 1.0, |cell| {
            visit(cell);
            1.0
        });
    }
}
