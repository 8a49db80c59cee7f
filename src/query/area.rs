//! The cells in a box, in a circle or along a segment.

use std::cmp::Ordering;

use glam::DVec2;

use super::{Ground, Land, Name, check_point};
use crate::grid::OrganicGrid;
use crate::limits::MAX_QUERY_COORDINATE;
use crate::mesh::spatial::polygon::Polygon;
use crate::{Chunk, Id, Mesh, Result, memory};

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

/// A part of the plane, with its rim.
#[derive(Clone, Copy)]
pub(crate) enum Area {
    /// Any two opposite corners.
    Box(DVec2, DVec2),
    Circle(DVec2, f64),
}

impl Land<'_> {
    /// Calls `visit` once for each cell that touches an area.
    pub(crate) fn cells_in(self, area: Area, mut visit: impl FnMut(Id)) -> Result<()> {
        let (min, max) = match area {
            Area::Box(a, b) => {
                let (a, b) = (check_point("a corner", a)?, check_point("a corner", b)?);
                (a.min(b), a.max(b))
            }
            Area::Circle(center, radius) => {
                ensure!(
                    (0.0..=MAX_QUERY_COORDINATE).contains(&radius),
                    "the radius is {radius:?}; it must be from 0 to {MAX_QUERY_COORDINATE:e}"
                );
                let center = check_point("the center", center)?;
                (center - radius, center + radius)
            }
        };
        let (middle, half, slack) = ([min.midpoint(max); 2], (max - min) / 2.0, self.slack(min));
        self.check_reach(middle, half)?;
        self.chunks_near(middle, half, |chunk| {
            let (piece, offset) = (self.piece(chunk)?, self.offset(chunk, Chunk::ORIGIN));
            let (mesh, visit) = (piece.mesh(), |index| visit(Id { chunk, index }));
            match area {
                Area::Box(..) => mesh.cell_index()?.in_box(
                    mesh,
                    [min - offset - slack, max - offset + slack],
                    visit,
                ),
                Area::Circle(center, radius) => {
                    mesh.cell_index()?.in_circle(mesh, center - offset, radius + slack, visit)
                }
            }
            Ok(())
        })
    }

    /// Calls `visit` once for each cell that a segment touches, in no order.
    pub(crate) fn cells_along<I: Name>(
        self,
        from: DVec2,
        to: DVec2,
        mut visit: impl FnMut(Crossing<I>),
    ) -> Result<()> {
        let segment = [check_point("from", from)?, check_point("to", to)?];
        let slack = self.slack(from);
        self.check_reach(segment, DVec2::ZERO)?;
        self.chunks_near(segment, DVec2::ZERO, |chunk| {
            let (piece, offset) = (self.piece(chunk)?, self.offset(chunk, Chunk::ORIGIN));
            let (mesh, [from, to]) = (piece.mesh(), segment.map(|end| end - offset));
            mesh.cell_index()?.along(mesh, [from, to], slack, |index| {
                if let Some([enter, exit]) = Polygon::new(mesh, index).span(from, to, slack) {
                    visit(Crossing { cell: I::from_id(Id { chunk, index }), enter, exit });
                }
            });
            Ok(())
        })
    }
}

/// Replaces the content of `items` with what `find` reports, sorted. A failure leaves it empty.
pub(crate) fn collect_sorted<T>(
    items: &mut Vec<T>,
    order: impl Fn(&T, &T) -> Ordering,
    find: impl FnOnce(&mut dyn FnMut(T)) -> Result<()>,
) -> Result<()> {
    items.clear();
    let mut kept = Ok(());
    let found = find(&mut |item| {
        if kept.is_ok() {
            kept = memory::push(items, item);
        }
    });
    found.and(kept).inspect_err(|_| items.clear())?;
    items.sort_unstable_by(order);
    Ok(())
}

fn cells_in<G: Ground>(ground: &G, area: Area, cells: &mut Vec<G::Id>) -> Result<()> {
    collect_sorted(cells, Ord::cmp, |keep| {
        ground.land().cells_in(area, |id| keep(Name::from_id(id)))
    })
}

fn cells_along<G: Ground>(
    ground: &G,
    [from, to]: [DVec2; 2],
    cells: &mut Vec<Crossing<G::Id>>,
) -> Result<()> {
    collect_sorted(cells, Crossing::order, |keep| ground.land().cells_along(from, to, keep))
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
        cells_in(self, Area::Box(a.into(), b.into()), cells)
    }

    /// The cells that touch a circle or lie inside it, in rising order.
    pub fn cells_in_circle(
        &self,
        center: impl Into<DVec2>,
        radius: f64,
        cells: &mut Vec<u32>,
    ) -> Result<()> {
        cells_in(self, Area::Circle(center.into(), radius), cells)
    }

    /// The cells that a segment touches, once each, in the order that it enters them. It may leave
    /// the mesh and come back.
    pub fn cells_along(
        &self,
        from: impl Into<DVec2>,
        to: impl Into<DVec2>,
        cells: &mut Vec<Crossing>,
    ) -> Result<()> {
        cells_along(self, [from.into(), to.into()], cells)
    }
}

/// As those of [`Mesh`]. So that nothing slips between two chunks, a cell also counts if it misses
/// by the rounding of an `f32`.
impl OrganicGrid {
    /// The cells that touch the box with opposite corners `a` and `b`, in rising order.
    pub fn cells_in_box(
        &self,
        a: impl Into<DVec2>,
        b: impl Into<DVec2>,
        cells: &mut Vec<Id>,
    ) -> Result<()> {
        cells_in(self, Area::Box(a.into(), b.into()), cells)
    }

    /// The cells that touch a circle or lie inside it, in rising order.
    pub fn cells_in_circle(
        &self,
        center: impl Into<DVec2>,
        radius: f64,
        cells: &mut Vec<Id>,
    ) -> Result<()> {
        cells_in(self, Area::Circle(center.into(), radius), cells)
    }

    /// The cells that a segment touches, once each, in the order that it enters them.
    pub fn cells_along(
        &self,
        from: impl Into<DVec2>,
        to: impl Into<DVec2>,
        cells: &mut Vec<Crossing<Id>>,
    ) -> Result<()> {
        cells_along(self, [from.into(), to.into()], cells)
    }
}
