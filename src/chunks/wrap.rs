//! Worlds that wrap.

use std::any::Any;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::area::Area;
use super::grid::Grid;
use super::lattice::{ChunkLattice, checked};
use super::layout::{Around, Beside, Layout};
use super::patch::Patch;
use super::region::Region;
use super::torus::Torus;
use crate::mesh::shortest;
use crate::{CellId, Chunk, Result};

/// The axes along which leaving a world on one side enters it on the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// East to west, like a cylinder.
    X,
    /// North to south.
    Y,
    /// Both ways, like a torus.
    Both,
}

impl Wrap {
    /// Whether it wraps along X, and along Y.
    #[inline]
    pub const fn axes(self) -> [bool; 2] {
        [!matches!(self, Self::Y), !matches!(self, Self::X)]
    }
}

/// A world that wraps repeats over the whole plane. Any point picks a cell, and the coordinates of a
/// chunk name one copy of it. Ids and their positions are those of the copy nearest the origin.
impl Grid {
    /// This endless grid as a world that repeats after so many chunks. Along an axis given as
    /// `None` it stays endless. Hexagonal chunks join only after an even number of rows.
    ///
    /// ```
    /// use quadrille::{glam::dvec2, grid::OrganicGrid};
    ///
    /// let world = OrganicGrid::new(7).wrapped(8, 6)?;
    /// let point = dvec2(1.0, 2.0);
    /// assert_eq!(world.cell_at(point)?, world.cell_at(point + world.period())?);
    /// assert!(OrganicGrid::new(7).wrapped(8, 5).is_err());
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn wrapped(
        &self,
        columns: impl Into<Option<u32>>,
        rows: impl Into<Option<u32>>,
    ) -> Result<Self> {
        let layout: &dyn Any = &*self.layout;
        let Some(&lattice) = layout.downcast_ref::<ChunkLattice>() else {
            return Err(invalid!("this grid is finite or wraps already; wrap an endless one"));
        };
        let torus = Torus::new(&lattice, columns.into(), rows.into())?;
        // The way to a neighbor must be the shortest way there.
        let least = 2.0 * self.source.edge();
        ensure!(
            torus.period.to_array().into_iter().all(|size| size == 0.0 || size > least),
            "a world under {least} across is too few cells to join; give it more chunks"
        );
        let (layout, source) = (Arc::new(Wrapped { lattice, torus }), self.source.wrapped(torus)?);
        Ok(Self::new(layout, source, self.cache().budget()))
    }

    /// The size of the world along X and Y, or 0 along an axis that does not wrap.
    #[inline]
    pub fn period(&self) -> DVec2 {
        self.layout.period()
    }

    /// The way from one point to the nearest copy of another. Where nothing wraps it is `to - from`.
    #[inline]
    pub fn offset(&self, from: impl Into<DVec2>, to: impl Into<DVec2>) -> DVec2 {
        shortest(to.into() - from.into(), self.period())
    }

    /// The way from the center of one cell to that of the nearest copy of another.
    pub fn cell_offset(&self, from: CellId, to: CellId) -> Result<DVec2> {
        let ((here, from), (there, to)) = (self.find_cell(from)?, self.find_cell(to)?);
        let within =
            there.flat()?.mesh().center(to)?.as_dvec3() - here.mesh().center(from)?.as_dvec3();
        let way = self.layout.offset(there.chunk(), here.chunk()) + within;
        Ok(shortest(way.truncate(), self.period()))
    }

    /// The copy of an absolute point that is nearest a cell, counted from the center of its patch.
    pub(crate) fn within(&self, patch: &Patch, cell: u32, point: DVec2) -> DVec2 {
        let (mesh, point) = (patch.mesh(), point - patch.center().truncate());
        match self.period() {
            DVec2::ZERO => point,
            _ => {
                let center = mesh.mean_of(mesh.cells.of(cell)).truncate().as_dvec2();
                center + self.offset(center, point)
            }
        }
    }
}

/// A lattice of chunks on a torus or a cylinder.
struct Wrapped {
    lattice: ChunkLattice,
    torus: Torus,
}

impl Layout for Wrapped {
    fn home(&self, chunk: Chunk) -> Result<Chunk> {
        self.torus.checked_home(chunk)
    }

    fn offset(&self, chunk: Chunk, origin: Chunk) -> DVec3 {
        let ([q, r], [a, b]) = (self.torus.steps(chunk, origin), self.lattice.vectors());
        (a * q as f64 + b * r as f64).extend(0.0)
    }

    fn place(&self, chunk: Chunk, origin: Chunk) -> DVec3 {
        self.lattice.offset(chunk, origin)
    }

    fn period(&self) -> DVec2 {
        self.torus.period
    }

    fn locate(&self, point: DVec2) -> Result<(Chunk, DVec2)> {
        self.lattice.locate(point)
    }

    fn around(&self, chunk: Chunk) -> Around {
        self.lattice.around(chunk).into_iter().map(|other| self.torus.home(other)).collect()
    }

    fn beside(&self, chunk: Chunk, local: DVec2) -> Beside {
        let copies = self.lattice.beside(chunk, local).into_iter();
        copies.map(|(other, point)| (self.torus.home(other), point)).collect()
    }

    fn width(&self) -> f64 {
        self.lattice.width()
    }

    fn reach(&self) -> f64 {
        self.lattice.reach()
    }

    fn count_near(&self, area: Area) -> f64 {
        self.lattice.count_near(area)
    }

    fn near(&self, area: Area, visit: &mut dyn FnMut(Chunk, DVec2) -> Result<()>) -> Result<()> {
        self.lattice.near(area, visit)
    }

    fn count(&self, region: Region) -> u128 {
        let [columns, rows] = [self.torus.columns, self.torus.rows].map(u128::from);
        let most = |count, across| if count == 0 { across } else { u128::min(count, across) };
        let within = match region {
            Region::Around { radius, .. } => [2 * u128::from(radius) + 1; 2],
            Region::Rectangle { columns, rows, .. } => [columns.into(), rows.into()],
            Region::Chunks(chunks) => return chunks.len() as u128,
        };
        self.lattice.count(region).min(most(columns, within[0]) * most(rows, within[1]))
    }

    /// A region that would overlap itself is cut to one period.
    fn list(&self, region: Region, visit: &mut dyn FnMut(Chunk)) -> Result<()> {
        let torus = &self.torus;
        let cut = |count: u32, most: u32| if most == 0 { count } else { count.min(most) };
        let (center, rings) = match region {
            Region::Around { center, radius } => (center, i64::from(radius)),
            Region::Rectangle { first, columns, rows } => {
                let (columns, rows) = (cut(columns, torus.columns), cut(rows, torus.rows));
                return self.lattice.list(Region::Rectangle { first, columns, rows }, visit);
            }
            Region::Chunks(_) => return self.lattice.list(region, visit),
        };
        let within = |all: std::ops::RangeInclusive<i64>, first: i64, count: u32| match count {
            0 => all,
            _ => first.max(*all.start())..=(first + i64::from(count) - 1).min(*all.end()),
        };
        for r in within(-rings..=rings, -i64::from(torus.rows / 2), torus.rows) {
            for q in within(self.lattice.row(rings, r), torus.first_column(r), torus.columns) {
                visit(checked(i64::from(center.q) + q, i64::from(center.r) + r)?);
            }
        }
        Ok(())
    }
}
