//! Which cells touch, and with which sides: of a rectangle, a mesh or a region.

use std::sync::Arc;

use foldhash::HashMap;

use super::rules::Tables;
use super::tile::FIRST_SIDE;
use crate::base::random::hash;
use crate::chunks::Patch;
use crate::{CellId, Mesh, NONE, Result, memory};

/// A cell or a node in the upper 28 bits, and one of its faces in the lower 4.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Link(u32);

impl Link {
    pub const OPEN: Self = Self(NONE);

    #[inline]
    pub fn new(node: u32, face: usize) -> Self {
        Self(node << 4 | face as u32)
    }

    #[inline]
    pub fn node(self) -> u32 {
        self.0 >> 4
    }

    #[inline]
    pub fn face(self) -> usize {
        self.0 as usize & 15
    }
}

/// Flat cells, in the caller's order.
pub(super) struct Cells {
    /// The most sides that a cell has.
    pub width: usize,
    /// `width` for each cell.
    pub links: Vec<Link>,
    pub sides: Vec<u8>,
    /// What each cell's picks are hashed from.
    pub keys: Vec<u64>,
}

impl Cells {
    pub fn with_capacity(count: usize, width: usize) -> Result<Self> {
        let (sides, keys) = (memory::with_capacity(count)?, memory::with_capacity(count)?);
        Ok(Self { width, links: memory::with_capacity(count * width)?, sides, keys })
    }

    /// Adds one of the cells that there is room for.
    #[inline]
    pub fn push(&mut self, id: CellId, links: impl Iterator<Item = Link>) {
        let start = self.links.len();
        self.links.extend(links);
        self.sides.push((self.links.len() - start) as u8);
        self.links.resize(start + self.width, Link::OPEN);
        self.keys.push(hash(id.chunk.bits(), id.index.into()));
    }

    #[inline]
    pub fn links(&self, cell: u32) -> &[Link] {
        &self.links[cell as usize * self.width..][..self.width]
    }

    #[inline]
    pub fn neighbors(&self, cell: u32) -> impl Iterator<Item = u32> {
        self.links(cell).iter().filter(|&&link| link != Link::OPEN).map(|link| link.node())
    }

    /// A square's sides are bottom, right, top and left, and rows run down.
    pub fn rectangle(columns: u32, rows: u32, wrap: [bool; 2]) -> Result<Self> {
        let mut cells = Self::with_capacity(columns as usize * rows as usize, 4)?;
        let step = |at: u32, forward: bool, count: u32, wraps: bool| match forward {
            true if at + 1 == count => wraps.then_some(0),
            true => Some(at + 1),
            false => at.checked_sub(1).or(wraps.then_some(count - 1)),
        };
        let link = |cell: Option<u32>, side| {
            cell.map_or(Link::OPEN, |at| Link::new(at, FIRST_SIDE + side))
        };
        for y in 0..rows {
            let [down, up] = [true, false].map(|forward| step(y, forward, rows, wrap[1]));
            for x in 0..columns {
                let in_row = |forward| step(x, forward, columns, wrap[0]).map(|x| y * columns + x);
                let in_column = |y: Option<u32>| y.map(|y| y * columns + x);
                let links = [
                    link(in_column(down), 2),
                    link(in_row(true), 3),
                    link(in_column(up), 0),
                    link(in_row(false), 1),
                ];
                cells.push(CellId::new(0, 0, y * columns + x), links.into_iter());
            }
        }
        Ok(cells)
    }

    pub fn of_mesh(mesh: &Mesh, rules: &Tables) -> Result<Self> {
        let mut cells = Self::with_capacity(mesh.cell_count(), most_sides(mesh, rules)?)?;
        let links = crate::chunks::Link::within(mesh, 0)?;
        for (corners, cell) in mesh.cells.ranges().zip(0..) {
            let links = links[corners].iter().map(|link| match link.cell {
                NONE => Link::OPEN,
                cell => Link::new(cell, FIRST_SIDE + link.side as usize),
            });
            cells.push(mesh.cell_id(cell), links);
        }
        cells.checked()
    }

    /// The cells of patch after patch.
    pub fn of_patches(patches: &[Arc<Patch>], rules: &Tables) -> Result<Self> {
        let (mut starts, mut count, mut width) = (HashMap::default(), 0, 0);
        memory::reserve_table(&mut starts, patches.len())?;
        for patch in patches {
            starts.insert(patch.chunk(), count as u32);
            count += patch.mesh().cell_count();
            width = width.max(most_sides(patch.mesh(), rules)?);
        }
        let mut cells = Self::with_capacity(count, width)?;
        for patch in patches {
            for cell in 0..patch.mesh().cell_count() as u32 {
                let links = patch.links_of(cell)?.iter().map(|&link| {
                    let target = patch.target(link);
                    let other = target.and_then(|(chunk, cell)| Some(starts.get(&chunk)? + cell));
                    other
                        .map_or(Link::OPEN, |cell| Link::new(cell, FIRST_SIDE + link.side as usize))
                });
                cells.push(patch.cell_id(cell), links);
            }
        }
        cells.checked()
    }

    /// Refuses links that do not lead back.
    pub fn checked(self) -> Result<Self> {
        for cell in 0..self.sides.len() as u32 {
            for (face, &link) in (FIRST_SIDE..).zip(self.links(cell)) {
                ensure!(
                    link == Link::OPEN
                        || self.links(link.node())[link.face() - FIRST_SIDE]
                            == Link::new(cell, face),
                    "more than two cells share side {} of cell {cell}; remove all but two",
                    face - FIRST_SIDE
                );
            }
        }
        Ok(self)
    }
}

/// The most sides that a cell has. Each must have as many as some tile.
pub(super) fn most_sides(mesh: &Mesh, rules: &Tables) -> Result<usize> {
    let mut sides = mesh.cells.ranges().map(|corners| corners.len());
    sides.try_fold(0, |most, sides| rules.with_sides(sides).map(|_| sides.max(most)))
}
