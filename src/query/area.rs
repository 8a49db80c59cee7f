//! The cells in a box, in a circle or along a segment.

use std::cmp::Ordering;

use arrayvec::ArrayVec;
use glam::DVec2;

use crate::chunks::{Area, Grid, Zone, from_above};
use crate::limits::MAX_QUERY_CHUNKS;
use crate::mesh::spatial::polygon::Polygon;
use crate::{CellId, Mesh, NONE, Result, memory};

/// A cell that a segment touches. Places on the segment run from 0 at its start to 1 at its end.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Crossing<I = u32> {
    /// The cell.
    pub cell: I,
    /// Where the segment first touches it.
    pub enter: f64,
    /// Where it last does. It equals `enter` if the segment only grazes a corner.
    pub exit: f64,
}

impl<I: Ord> Crossing<I> {
    /// The order along the segment.
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        (self.enter.total_cmp(&other.enter))
            .then(self.exit.total_cmp(&other.exit))
            .then(self.cell.cmp(&other.cell))
    }
}

impl Mesh {
    /// Calls `visit` once for each cell that touches an area or misses it by at most `slack`, in no
    /// order. Only for a segment do `enter` and `exit` mean anything.
    #[inline]
    fn touching(&self, area: Area, slack: f64, mut visit: impl FnMut(Crossing)) -> Result<()> {
        let (index, whole) = (self.cell_index()?, |cell| Crossing { cell, enter: 0.0, exit: 0.0 });
        match area {
            Area::Box(min, max) => {
                index.in_box(self, [min - slack, max + slack], |cell| visit(whole(cell)))
            }
            Area::Circle(center, radius) => {
                index.in_circle(self, center, radius + slack, |cell| visit(whole(cell)))
            }
            Area::Segment(from, to) => index.along(self, [from, to], slack, |cell| {
                if let Some([enter, exit]) = Polygon::new(self, cell).span(from, to, slack) {
                    visit(Crossing { cell, enter, exit });
                }
            }),
        }
        Ok(())
    }

    fn cells_in(&self, area: Result<Area>, cells: &mut Vec<u32>) -> Result<()> {
        collect(cells, |keep| self.touching(area?, 0.0, |at| keep(at.cell)))?;
        sort_distinct(cells);
        Ok(())
    }
}

impl Grid {
    /// As that of a mesh, over the chunks near the area. Too many are refused before any is made.
    pub(crate) fn touching(
        &self,
        zone: Zone,
        mut visit: impl FnMut(Crossing<CellId>),
    ) -> Result<()> {
        let count = self.count_under(zone)?;
        ensure_limit!(
            count <= MAX_QUERY_CHUNKS as f64,
            "the query reaches about {count:.3e} chunks; the limit is {MAX_QUERY_CHUNKS}, so split it"
        );
        if let Some(sphere) = self.layout.sphere() {
            return self.touching_curved(zone, sphere.radius(), &mut visit);
        }
        let area = zone.area()?;
        let slack = self.layout.slack(area.spine().0[0]);
        self.layout.near(area, &mut |chunk, center| {
            let patch = self.patch(chunk)?;
            patch.mesh().touching(
                area.seen_from(center),
                slack,
                |Crossing { cell, enter, exit }| {
                    visit(Crossing { cell: patch.cell_id(cell), enter, exit })
                },
            )
        })
    }
}

/// Replaces the content of `items` with what `find` reports. A failure leaves it empty.
#[inline(always)]
fn collect<T>(
    items: &mut Vec<T>,
    find: impl FnOnce(&mut dyn FnMut(T)) -> Result<()>,
) -> Result<()> {
    items.clear();
    let mut kept = Ok(());
    let found = find(&mut |item| {
        if kept.is_ok() {
            kept = memory::push(items, item);
        }
    });
    found.and(kept).inspect_err(|_| items.clear())
}

/// Sorts indices that all differ.
///
/// Cells near each other mostly have indices near each other. So each run of 64 becomes a word with
/// a bit for each, and only the few words are sorted.
fn sort_distinct(cells: &mut [u32]) {
    const WORDS: usize = 64;
    let (mut words, mut runs) = ([(NONE, 0u64); WORDS], ArrayVec::<_, { WORDS / 2 }>::new());
    for &cell in &*cells {
        let (run, mut slot) = (cell / 64, (cell / 64).wrapping_mul(0x9e37_79b9) as usize >> 26);
        while words[slot].0 != run {
            if words[slot].0 != NONE {
                slot = (slot + 1) % WORDS;
            } else if runs.try_push(run << 6 | slot as u32).is_ok() {
                words[slot].0 = run;
            } else {
                return cells.sort_unstable();
            }
        }
        words[slot].1 |= 1 << (cell % 64);
    }
    runs.sort_unstable();
    let mut cells = cells.iter_mut();
    for (run, mut bits) in runs.into_iter().map(|key| words[key as usize % WORDS]) {
        while bits != 0
            && let Some(cell) = cells.next()
        {
            *cell = run * 64 + bits.trailing_zeros();
            bits &= bits - 1;
        }
    }
}

/// As [`collect`], sorted.
pub(crate) fn collect_sorted<T>(
    items: &mut Vec<T>,
    order: impl Fn(&T, &T) -> Ordering,
    find: impl FnOnce(&mut dyn FnMut(T)) -> Result<()>,
) -> Result<()> {
    collect(items, find)?;
    items.sort_unstable_by(&order);
    // An area wider than a wrapped world holds a cell more than once.
    items.dedup_by(|a, b| order(a, b).is_eq());
    Ok(())
}

/// Each of these replaces the content of `cells`, so a reused list costs no allocation.
impl Mesh {
    /// The cells that touch the box with opposite corners `a` and `b`, in rising order.
    pub fn cells_in_box(
        &self,
        a: impl Into<DVec2>,
        b: impl Into<DVec2>,
        cells: &mut Vec<u32>,
    ) -> Result<()> {
        self.cells_in(Area::between(a.into(), b.into()), cells)
    }

    /// The cells that touch a circle or lie inside it, in rising order.
    pub fn cells_in_circle(
        &self,
        center: impl Into<DVec2>,
        radius: f64,
        cells: &mut Vec<u32>,
    ) -> Result<()> {
        self.cells_in(Area::circle(center.into(), radius), cells)
    }

    /// The cells that a segment touches, once each, in the order that it enters them. It may leave
    /// the mesh and come back.
    pub fn cells_along(
        &self,
        from: impl Into<DVec2>,
        to: impl Into<DVec2>,
        cells: &mut Vec<Crossing>,
    ) -> Result<()> {
        let segment = Area::segment(from.into(), to.into());
        collect_sorted(cells, Crossing::order, |keep| self.touching(segment?, 0.0, keep))
    }
}

/// As those of [`Mesh`]. So that nothing slips between two chunks, a cell also counts if it misses
/// by the rounding of an `f32`.
impl Grid {
    /// The cells that touch the box with opposite corners `a` and `b`, in rising order.
    pub fn cells_in_box(
        &self,
        a: impl Into<DVec2>,
        b: impl Into<DVec2>,
        cells: &mut Vec<CellId>,
    ) -> Result<()> {
        self.cells_under_box(from_above(a), from_above(b), cells)
    }

    /// The cells that touch a circle or lie inside it, in rising order.
    pub fn cells_in_circle(
        &self,
        center: impl Into<DVec2>,
        radius: f64,
        cells: &mut Vec<CellId>,
    ) -> Result<()> {
        self.cells_under_circle(from_above(center), radius, cells)
    }

    /// The cells that a segment touches, in the order that it enters them. Each comes once, and
    /// again only when the segment has gone round a wrapped world.
    pub fn cells_along(
        &self,
        from: impl Into<DVec2>,
        to: impl Into<DVec2>,
        cells: &mut Vec<Crossing<CellId>>,
    ) -> Result<()> {
        self.cells_under_segment(from_above(from), from_above(to), cells)
    }
}
