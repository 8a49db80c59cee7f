//! Edges, slopes and links on any grid, by id.

use bytemuck::bytes_of;

use super::InfiniteMap;
use super::passages::LinkTo;
use super::rules::{Between, Link, no_edge};
use super::slopes::{Slopes, rise_and_run};
use super::step::displacement;
use crate::layer::{Key, Sealed};
use crate::limits::MAX_LINKS_FROM_CELL;
use crate::{CellId, Edge, NONE, Result, check, memory};

/// As those of a [`PathMap`](super::PathMap). They are edits, which a
/// [`GameWorld`](crate::GameWorld) undoes and saves.
impl InfiniteMap {
    /// Puts a wall on the edge between two neighbors, or takes it away.
    pub fn set_edge_wall(&mut self, a: CellId, b: CellId, wall: bool) -> Result<()> {
        self.set_between(Between::Wall, &[[a, b]], &[u8::from(wall).into()])
    }

    /// Whether the edge between two neighbors has a wall.
    pub fn is_edge_wall(&self, a: CellId, b: CellId) -> Result<bool> {
        self.between(Between::Wall, [a, b]).map(|wall| wall != 0.0)
    }

    /// The two cells of each edge that has a wall, in rising order.
    pub fn edge_walls(&self) -> Result<Vec<[CellId; 2]>> {
        self.pairs(Between::Wall)
    }

    /// Sets what crossing from a cell to its neighbor adds to the step. Infinity bars it.
    pub fn set_edge_cost(&mut self, from: CellId, to: CellId, cost: f32) -> Result<()> {
        self.set_between(Between::Cost, &[[from, to]], &[cost])
    }

    /// What crossing from a cell to its neighbor adds.
    pub fn edge_cost(&self, from: CellId, to: CellId) -> Result<f32> {
        self.between(Between::Cost, [from, to])
    }

    /// Adds a step from one cell to any other, whose whole cost is `cost`. Infinity removes it. At
    /// most [`MAX_LINKS_FROM_CELL`] start from one cell.
    pub fn set_link(&mut self, from: CellId, to: CellId, cost: f32) -> Result<()> {
        self.set_between(Between::Link, &[[from, to]], &[cost])
    }

    /// The links, in rising order of their cells.
    pub fn links(&self) -> Result<Vec<Link<CellId>>> {
        let mut links = self.passages.all_links()?;
        links.sort_unstable_by_key(|link| (link.from, link.to));
        Ok(links)
    }

    /// The limit and the cost of slopes.
    pub fn slopes(&self) -> Slopes {
        self.passages.slopes()
    }

    /// Sets the limit and the cost of slopes. They do not apply to links.
    pub fn set_slopes(&mut self, slopes: Slopes) -> Result<()> {
        self.passages.set_slopes(slopes.checked()?)
    }

    /// Where the links from a cell lead, and their costs.
    pub(crate) fn links_from(&self, cell: CellId) -> impl Iterator<Item = (CellId, f32)> {
        self.passages.exits(cell).map(|LinkTo { to, cost }| (to, cost))
    }

    /// What crossing from a cell to its neighbor adds to the step, with its slope: infinity if it is
    /// barred. It does not ask whether the cells are walls.
    pub(crate) fn crossing(&self, from: CellId, to: CellId) -> Result<f64> {
        let side = |pair: [CellId; 2]| {
            self.sides(pair)
                .map(|mut sides| sides.next().unwrap_or(Edge { cell: pair[0], side: NONE }))
        };
        let out = side([from, to])?;
        let back = if out.side == NONE { side([to, from])? } else { out };
        let (grid, edge) = (self.grid(), self.passages.toll(out, back));
        if self.slopes() == Slopes::FREE {
            return Ok(edge);
        }
        let [(here, start), (there, end)] = [grid.find_cell(from)?, grid.find_cell(to)?];
        let start = here.mesh().center(start)?.as_dvec3();
        let end =
            there.mesh().center(end)?.as_dvec3() + grid.layout.offset(there.chunk(), here.chunk());
        let planet = grid.layout.sphere().map(|_| -here.center());
        Ok(edge
            + self.slopes().toll(rise_and_run(
                start,
                displacement(start, end, grid.period()),
                planet,
            )))
    }

    pub(crate) fn between(&self, what: Between, [from, to]: [CellId; 2]) -> Result<f32> {
        let side = || self.first_side([from, to]).map(|edge| self.passages.side(edge));
        match what {
            Between::Wall => side().map(|value| u8::from(value.is_sign_negative()).into()),
            Between::Cost => side().map(f32::abs),
            Between::Link => {
                [from, to].iter().try_for_each(|&cell| self.grid().find_cell(cell).map(drop))?;
                let link = self.links_from(from).find(|link| link.0 == to);
                Ok(link.map_or(f32::INFINITY, |link| link.1))
            }
        }
    }

    /// The pairs whose value was set, in rising order. A wall comes once.
    pub(crate) fn pairs(&self, what: Between) -> Result<Vec<[CellId; 2]>> {
        if what == Between::Link {
            return memory::collect(self.links()?.into_iter().map(|link| [link.from, link.to]));
        }
        let mut pairs = Vec::new();
        for edge @ Edge { cell, side } in self.passages.edges.keys()?.into_iter().map(Edge::of_key)
        {
            let value = self.passages.side(edge);
            let Some(other) = self.grid().cell_neighbors(cell)?.nth(side as usize) else {
                continue;
            };
            let is_wall = value.is_sign_negative() && cell < other;
            if if what == Between::Wall { is_wall } else { value != 0.0 } {
                memory::push(&mut pairs, [cell, other])?;
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        Ok(pairs)
    }

    /// Gives each pair its value. If one is refused, none is set.
    pub(crate) fn set_between(
        &mut self,
        what: Between,
        pairs: &[[CellId; 2]],
        values: &[f32],
    ) -> Result<()> {
        let mut wanted = memory::with_capacity(pairs.len())?;
        for (&pair, &value) in pairs.iter().zip(values) {
            wanted.push((pair, what.check(pair, value)?));
        }
        if what == Between::Link { self.set_links(&wanted) } else { self.set_sides(what, &wanted) }
    }

    fn sides(&self, [from, to]: [CellId; 2]) -> Result<impl Iterator<Item = Edge>> {
        let across = self.grid().cell_neighbors(from)?.zip(0..);
        let shared = across.filter(move |&(other, _)| other.some() == Some(to));
        Ok(shared.map(move |(_, side)| Edge { cell: from, side }))
    }

    fn first_side(&self, pair: [CellId; 2]) -> Result<Edge> {
        self.sides(pair)?.next().ok_or_else(|| no_edge(pair))
    }

    fn set_sides(&mut self, what: Between, wanted: &[([CellId; 2], f32)]) -> Result<()> {
        let mut sides = Vec::new();
        for &([from, to], value) in wanted {
            self.first_side([from, to])?;
            let back = self.sides([to, from])?.filter(|_| what == Between::Wall);
            for edge in self.sides([from, to])?.chain(back) {
                let old = self.passages.side(edge);
                let new = match what {
                    // The sign is the wall, and the size is the cost.
                    Between::Wall => old.copysign(if value == 0.0 { 1.0 } else { -1.0 }),
                    _ => value.copysign(old),
                };
                memory::push(&mut sides, (edge.key(), new))?;
            }
        }
        let changes =
            sides.iter().map(|(key, new)| (*key, (new.to_bits() != 0).then(|| bytes_of(new))));
        let changes = self.passages.edges.distinct(&memory::collect(changes)?)?;
        self.passages.edges.apply(changes.iter().copied())
    }

    /// Writes the exits of each cell anew, so that their order depends on no order of edits.
    fn set_links(&mut self, wanted: &[([CellId; 2], f32)]) -> Result<()> {
        let mut ends = wanted.iter().flat_map(|link| link.0);
        ends.try_for_each(|cell| self.grid().find_cell(cell).map(drop))?;
        let mut order = memory::collect(wanted.iter().enumerate().map(|(at, link)| (link.0, at)))?;
        order.sort_unstable();
        let (mut rows, mut exits) = (Vec::<(Key, Option<LinkTo>)>::new(), Vec::new());
        for edits in order.chunk_by(|a, b| a.0[0] == b.0[0]) {
            let from = edits[0].0[0];
            exits.clear();
            // Of several links to one cell, `dedup` keeps the first. So the latest edit goes in first.
            for &([_, to], at) in edits.iter().rev() {
                memory::push(&mut exits, LinkTo { to, cost: wanted[at].1 })?;
            }
            self.passages.exits(from).try_for_each(|exit| memory::push(&mut exits, exit))?;
            let old = exits.len() - edits.len();
            exits.sort_by_key(|exit| exit.to);
            exits.dedup_by_key(|exit| exit.to);
            exits.retain(|exit| exit.cost.is_finite());
            check::count("links from one cell", exits.len(), MAX_LINKS_FROM_CELL)?;
            for number in 0..old.max(exits.len()) {
                let key = Key { side: number as u32, ..from.key() };
                memory::push(&mut rows, (key, exits.get(number).copied()))?;
            }
        }
        let changes = rows.iter().map(|(key, exit)| (*key, exit.as_ref().map(bytes_of)));
        let changes = self.passages.links.distinct(&memory::collect(changes)?)?;
        self.passages.links.apply(changes.iter().copied())
    }
}
