//! The edges, links and slopes of any grid, as edits that can be undone and saved.

use std::sync::{Arc, Mutex};

use bytemuck::{Pod, Zeroable, bytes_of, pod_read_unaligned};
use glam::{DVec3, Vec3};

use super::rules::{Between, Link};
use super::slopes::Slopes;
use super::step::displacement;
use crate::chunks::Grid;
use crate::layer::{Edits, Key, Sealed};
use crate::threads::lock;
use crate::{CellId, Chunk, Edge, NONE, Result, memory};

/// The one key of the table of slopes.
const ONLY: Key = Key { chunk: Chunk::ORIGIN, index: 0, side: 0 };

/// A link, as the cell that it starts from holds it.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LinkTo {
    pub to: CellId,
    pub cost: f32,
}

/// A link, and where its ends lie.
#[derive(Debug)]
pub(super) struct Placed {
    pub link: Link<CellId>,
    /// The patch of each end, and its center there.
    pub ends: [(Chunk, Vec3); 2],
    /// The straight way between them.
    pub way: DVec3,
}

#[derive(Debug)]
pub(crate) struct Passages {
    /// What leaving a cell by a side adds. Its sign bit is set for a wall, so a free edge with one is -0.
    pub edges: Edits,
    /// The exits of a cell in rising order. A key's `side` is the number of the exit.
    pub links: Edits,
    pub slopes: Edits,
    placed: Mutex<PlacedLinks>,
}

/// The links with their ends, and the stamp of the links and the epoch of the terrain that they are for.
type PlacedLinks = Option<([u64; 2], Arc<Vec<Placed>>)>;

impl Passages {
    /// The bytes of a value in each table.
    pub const SIZES: [usize; 3] = [4, size_of::<LinkTo>(), size_of::<Slopes>()];

    pub fn new() -> Self {
        Self::of(Self::SIZES.map(Edits::new))
    }

    fn of([edges, links, slopes]: [Edits; 3]) -> Self {
        Self { edges, links, slopes, placed: Mutex::default() }
    }

    /// Refuses tables that no edits could have made.
    pub fn checked(tables: [Edits; 3]) -> Result<Self> {
        let passages = Self::of(tables);
        for (key, value) in passages.edges.iter() {
            let cost: f32 = pod_read_unaligned(value);
            ensure!(!cost.is_nan(), "side {} of cell {} costs NaN", key.side, CellId::of_key(key));
        }
        for Link { from, to, cost } in passages.all_links()? {
            Between::Link.check([from, to], cost)?;
        }
        passages.slopes().checked().map(|_| passages)
    }

    pub fn tables(&self) -> [&Edits; 3] {
        [&self.edges, &self.links, &self.slopes]
    }

    pub fn tables_mut(&mut self) -> [&mut Edits; 3] {
        [&mut self.edges, &mut self.links, &mut self.slopes]
    }

    pub(super) fn slopes(&self) -> Slopes {
        self.slopes.get(ONLY).map_or(Slopes::FREE, pod_read_unaligned)
    }

    pub(super) fn set_slopes(&mut self, slopes: Slopes) -> Result<()> {
        let change = (ONLY, Some(bytes_of(&slopes)).filter(|_| slopes != Slopes::FREE));
        let changes = self.slopes.distinct(&[change])?;
        self.slopes.apply(changes.iter().copied())
    }

    /// The value of a side, with its sign.
    #[inline]
    pub(super) fn side(&self, edge: Edge) -> f32 {
        self.edges.get(edge.key()).map_or(0.0, pod_read_unaligned)
    }

    /// What leaving by a side adds to a step: infinity if it is barred.
    ///
    /// The side is `NONE` where none names the neighbor: at a T-junction, or on an edge of three cells.
    /// Only a wall on the neighbor's side `back` can then bar it.
    #[inline]
    pub(super) fn toll(&self, edge: Edge, back: Edge) -> f64 {
        let value =
            if edge.side == NONE { 0f32.copysign(self.side(back)) } else { self.side(edge) };
        if value.is_sign_negative() { f64::INFINITY } else { value.into() }
    }

    #[inline]
    pub(super) fn exits(&self, cell: CellId) -> impl Iterator<Item = LinkTo> {
        let links = self.links.of_chunk(cell.chunk);
        (0..).map_while(move |number| links.get(cell.index, number).map(pod_read_unaligned))
    }

    /// In no order.
    pub(super) fn all_links(&self) -> Result<Vec<Link<CellId>>> {
        let mut links = Vec::new();
        for (key, value) in self.links.iter() {
            let LinkTo { to, cost } = pod_read_unaligned(value);
            memory::push(&mut links, Link { from: CellId::of_key(key), to, cost })?;
        }
        Ok(links)
    }

    /// The links in the order of the cells that they lead to. They are kept until an edit moves them.
    pub(super) fn placed(&self, grid: &Grid) -> Result<Arc<Vec<Placed>>> {
        let now = [self.links.stamp(None), grid.cache().epoch()];
        if let Some((_, placed)) = lock(&self.placed).as_ref().filter(|(then, _)| *then == now) {
            return Ok(Arc::clone(placed));
        }
        let mut links = self.all_links()?;
        links.sort_unstable_by_key(|link| (link.to, link.from));
        let mut placed = memory::with_capacity(links.len())?;
        for link in links {
            let end = |cell| {
                let (patch, index) = grid.find_cell(cell)?;
                patch.mesh().center(index).map(|center| (patch.chunk(), center))
            };
            let ends @ [from, to] = [end(link.from)?, end(link.to)?];
            let end = grid.layout.offset(to.0, from.0) + to.1.as_dvec3();
            placed.push(Placed {
                link,
                ends,
                way: displacement(from.1.as_dvec3(), end, grid.period()),
            });
        }
        let placed = Arc::new(placed);
        *lock(&self.placed) = Some((now, Arc::clone(&placed)));
        Ok(placed)
    }
}
