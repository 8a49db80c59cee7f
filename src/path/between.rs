//! Edges, slopes and links on a finite map.

use super::PathMap;
use super::any_graph::AnyGraph;
use super::graph::Graph;
use super::rules::{Between, Link, no_edge};
use super::slopes::{Slopes, rise_and_run};
use super::step::displacement;
use crate::{NONE, Result, check, memory};

/// An edge is named by its two cells. If they share several, it stands for them all.
impl PathMap {
    /// Puts a wall on the edge between two neighbors, or takes it away. Nothing walks or sees through
    /// it, and no diagonal step passes its ends.
    ///
    /// ```
    /// use quadrille::path::{Neighbors, PathMap, Search, Searcher, Step};
    ///
    /// let mut map = PathMap::squares(2, 2, Neighbors::Eight, Step::One)?;
    /// map.set_edge_wall(0, 1, true)?;
    /// assert_eq!(Searcher::new().find(&map, 0, 1, Search::default())?.cells, [0, 2, 3, 1]);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn set_edge_wall(&mut self, a: u32, b: u32, wall: bool) -> Result<()> {
        self.set_between(Between::Wall, &[[a, b]], &[u8::from(wall).into()])
    }

    /// Whether the edge between two neighbors has a wall.
    pub fn is_edge_wall(&self, a: u32, b: u32) -> Result<bool> {
        self.between(Between::Wall, [a, b]).map(|wall| wall != 0.0)
    }

    /// The two cells of each edge that has a wall, in rising order.
    pub fn edge_walls(&self) -> Result<Vec<[u32; 2]>> {
        self.pairs(Between::Wall)
    }

    /// Sets what crossing from a cell to its neighbor adds to the step: 0 at first. Infinity bars it,
    /// which makes a one-way step of the way back, and hides nothing from sight.
    pub fn set_edge_cost(&mut self, from: u32, to: u32, cost: f32) -> Result<()> {
        self.set_between(Between::Cost, &[[from, to]], &[cost])
    }

    /// What crossing from a cell to its neighbor adds. An edge keeps that while it has a wall.
    pub fn edge_cost(&self, from: u32, to: u32) -> Result<f32> {
        self.between(Between::Cost, [from, to])
    }

    /// Adds a step from one cell to any other, whose whole cost is `cost`: 0 or more. Infinity removes
    /// it. It leads one way, and only while both cells are open.
    pub fn set_link(&mut self, from: u32, to: u32, cost: f32) -> Result<()> {
        self.set_between(Between::Link, &[[from, to]], &[cost])
    }

    /// The links, in rising order of their cells.
    pub fn links(&self) -> Result<Vec<Link>> {
        memory::collect(self.links.iter().map(|(&[from, to], &(cost, _))| Link { from, to, cost }))
    }

    /// The limit and the cost of slopes.
    pub fn slopes(&self) -> Slopes {
        self.slopes
    }

    /// Sets the limit and the cost of slopes. They do not apply to links.
    pub fn set_slopes(&mut self, slopes: Slopes) -> Result<()> {
        let old = std::mem::replace(&mut self.slopes, slopes.checked()?);
        if slopes != old {
            self.tilted(slopes.eases(&old));
        }
        Ok(())
    }

    /// Gives each cell a height in place of its center's, which is how squares and regular grids get
    /// slopes. The lengths of steps stay. An empty slice takes the heights away.
    pub fn set_heights(&mut self, heights: &[f32]) -> Result<()> {
        if !heights.is_empty() {
            check::one_each("heights", heights.len(), "cell", self.cell_count())?;
        }
        heights.iter().try_for_each(|&height| check::finite("a height", height))?;
        self.heights = memory::copy(heights)?;
        self.tilted(true);
        Ok(())
    }

    pub(crate) fn between(&self, what: Between, [from, to]: [u32; 2]) -> Result<f32> {
        self.check_pair(what, [from, to]).map(|()| self.rules.get(from, to).get(what))
    }

    /// The pairs whose value was set, in rising order. A wall comes once.
    pub(crate) fn pairs(&self, what: Between) -> Result<Vec<[u32; 2]>> {
        let mut pairs = Vec::new();
        for cell in 0..self.cell_count() as u32 {
            for rule in self.rules.of(cell).iter().filter(|rule| rule.get(what) != what.unset()) {
                if what != Between::Wall || cell < rule.other {
                    memory::push(&mut pairs, [cell, rule.other])?;
                }
            }
        }
        Ok(pairs)
    }

    /// Gives each pair its value. If one is refused, none is set.
    pub(crate) fn set_between(
        &mut self,
        what: Between,
        pairs: &[[u32; 2]],
        values: &[f32],
    ) -> Result<()> {
        for (&pair, &value) in pairs.iter().zip(values) {
            what.check(pair, value)?;
            self.check_pair(what, pair)?;
        }
        for (&[from, to], value) in pairs.iter().zip(values.iter().map(|value| value.abs())) {
            let old = self.rules.get(from, to).get(what);
            if value == old {
                continue;
            }
            self.rules.set(self.walls.len(), what, [from, to], value)?;
            if what == Between::Link && value.is_finite() {
                let span = with_graph!(&self.graph, |graph| graph.bound(to)(from));
                self.links.insert([from, to], (value, span));
            } else if what == Between::Link {
                self.links.remove(&[from, to]);
            }
            self.changed(from, value < old);
            self.changed(to, value < old);
        }
        Ok(())
    }

    fn check_pair(&self, what: Between, [from, to]: [u32; 2]) -> Result<()> {
        self.check_all("cell", &[from, to])?;
        let mut joined = what == Between::Link;
        with_graph!(&self.graph, |graph| graph.around(from, |other| {
            joined |= other == to && graph.flanks(from, to).is_none();
        }));
        if joined { Ok(()) } else { Err(no_edge([from, to])) }
    }

    /// Whether anything but the walls and costs of cells bears on a step.
    #[inline]
    pub(crate) fn has_rules(&self) -> bool {
        !self.rules.is_empty() || self.sloped
    }

    /// Whether an edge of a cell has a wall or a cost, or a link ends there.
    #[inline]
    pub(crate) fn has_edges(&self, cell: u32) -> bool {
        !self.rules.of(cell).is_empty()
    }

    /// Whether the edge between two cells has a wall.
    #[inline]
    pub(crate) fn fenced(&self, a: u32, b: u32) -> bool {
        self.rules.get(a, b).wall
    }

    /// What crossing the edge from a cell to its neighbor adds to the step, with its slope: infinity
    /// if it is barred. It does not ask whether the cells are walls.
    #[inline]
    pub(crate) fn toll(&self, from: u32, to: u32) -> f64 {
        self.edge_toll(from, to) + self.slope_toll(from, to)
    }

    /// Whether one may go from a cell to what lies across one of its sides.
    #[inline]
    pub(crate) fn can_cross(&self, from: u32, to: u32) -> bool {
        to != NONE && !self.walls[to as usize] && self.toll(from, to) < f64::INFINITY
    }

    /// The cost of the link from one cell to another, if there is one.
    #[inline]
    pub(crate) fn link(&self, from: u32, to: u32) -> Option<f32> {
        Some(self.rules.get(from, to).links[0]).filter(|cost| cost.is_finite())
    }

    /// The heights that the user gave the cells.
    #[inline]
    pub(crate) fn given_heights(&self) -> Option<&[f32]> {
        Some(self.heights.as_slice()).filter(|heights| !heights.is_empty())
    }

    #[inline]
    pub(super) fn edge_toll(&self, from: u32, to: u32) -> f64 {
        let rule = self.rules.get(from, to);
        if rule.wall { f64::INFINITY } else { rule.costs[0].into() }
    }

    #[inline]
    pub(super) fn slope_toll(&self, from: u32, to: u32) -> f64 {
        if !self.sloped {
            return 0.0;
        }
        let Some(heights) = self.given_heights() else {
            return self.slopes.toll(self.rise_and_run(from, to));
        };
        let rise = f64::from(heights[to as usize]) - f64::from(heights[from as usize]);
        // Few steps are so steep that their run matters.
        match self.slopes.toll([rise, self.graph.least_run()]) {
            f64::INFINITY => self.slopes.toll([rise, self.rise_and_run(from, to)[1]]),
            toll => toll,
        }
    }

    #[inline]
    fn rise_and_run(&self, from: u32, to: u32) -> [f64; 2] {
        let [start, end] = with_graph!(&self.graph, |graph| [graph.center(from), graph.center(to)])
            .map(|center| center.as_dvec3());
        rise_and_run(start, displacement(start, end, self.graph.period()), self.embedding.planet)
    }

    /// Notes that the slopes or the heights changed.
    fn tilted(&mut self, cheaper: bool) {
        let hilly = !self.heights.is_empty()
            || matches!(self.graph, AnyGraph::Mesh(_))
                && (self.embedding.planet.is_some()
                    || self.own_mesh().is_some_and(|mesh| mesh.level().is_none()));
        let sloped = self.slopes != Slopes::FREE && hilly;
        let mattered = std::mem::replace(&mut self.sloped, sloped) || sloped;
        self.journal.record_all();
        if cheaper && mattered {
            self.landmarks = None;
        }
    }
}
