//! A finite map with edges, slopes or links as a graph, in which a step may differ from the way back.

use super::PathMap;
use super::any_graph::AnyGraph;
use super::graph::{Graph, Travel};
use super::shortcuts::Shortcuts;
use crate::Result;

/// It gives a step's toll or a link's cost as extra length, divided by the cost of the cell entered. A
/// search multiplies by that cost again, and so needs to know of no rule.
///
/// It prunes no step, so a search with a slack uses it too.
pub(super) struct Ruled<'a> {
    map: &'a PathMap,
    /// The links that may shorten the path to the goal, if there is a goal.
    shortcuts: Shortcuts<u32>,
    weight: f64,
}

impl<'a> Ruled<'a> {
    /// For a search with no goal, which asks for no bound.
    pub fn new(map: &'a PathMap) -> Self {
        Self { map, shortcuts: Shortcuts::default(), weight: 1.0 }
    }

    pub fn toward(map: &'a PathMap, goal: u32, slack: f32) -> Result<Self> {
        let least = map.costs.least();
        let links = map.links.iter().filter_map(|(&ends, &(cost, span))| {
            Some((ends, f64::from(cost) / least)).filter(|&(_, length)| length < span)
        });
        let shortcuts =
            Shortcuts::new(links, |cell| span(map, cell, goal), |a, b| span(map, a, b))?;
        Ok(Self { map, shortcuts, weight: 1.0 + f64::from(slack) })
    }

    /// The cost of the cheapest single step from one cell to another.
    pub fn cost(&self, from: u32, to: u32) -> f64 {
        let mut cost = self.map.link(from, to).map_or(f64::INFINITY, f64::from);
        with_graph!(&self.map.graph, |graph| graph.steps(
            Travel::Forward,
            from,
            from,
            false,
            |other, _| {
                if other == to {
                    let step = graph.length(from, to) * f64::from(self.map.costs.of(to));
                    cost = cost.min(step + self.toll(graph, from, to));
                }
            }
        ));
        cost
    }

    /// A diagonal, which the graph gives only past open cells, needs both ways round its corner, and
    /// pays for the edges of the cheaper.
    #[inline]
    fn toll(&self, graph: &impl Graph, from: u32, to: u32) -> f64 {
        let map = self.map;
        let Some(flanks) = graph.flanks(from, to) else { return map.toll(from, to) };
        let mut edges = f64::INFINITY;
        for flank in flanks {
            let round = map.edge_toll(from, flank) + map.edge_toll(flank, to);
            if round + map.slope_toll(from, flank) + map.slope_toll(flank, to) == f64::INFINITY {
                return f64::INFINITY;
            }
            edges = edges.min(round);
        }
        edges + map.slope_toll(from, to)
    }

    #[inline]
    fn links(&self, cell: u32, travel: Travel, mut visit: impl FnMut(u32, f32)) {
        for rule in self.map.rules.of(cell) {
            if rule.links[travel as usize].is_finite() && !self.map.walls[rule.other as usize] {
                visit(rule.other, rule.links[travel as usize]);
            }
        }
    }
}

/// A length that no way between two cells falls below, unless it takes a link.
fn span(map: &PathMap, from: u32, to: u32) -> f64 {
    with_graph!(&map.graph, |graph| graph.bound(to)(from))
}

impl Graph for Ruled<'_> {
    #[inline]
    fn steps(&self, travel: Travel, cell: u32, _: u32, _: bool, mut visit: impl FnMut(u32, f64)) {
        let map = self.map;
        let ends = |other| if travel == Travel::Forward { [cell, other] } else { [other, cell] };
        let ruled = map.sloped || map.has_edges(cell);
        with_graph!(&map.graph, |graph| graph.steps(
            Travel::Forward,
            cell,
            cell,
            false,
            |other, mut length| {
                if ruled || map.has_edges(other) {
                    let [from, to] = ends(other);
                    length += self.toll(graph, from, to) / f64::from(map.costs.of(to));
                }
                visit(other, length);
            }
        ));
        self.links(cell, travel, |other, cost| {
            visit(other, f64::from(cost) / f64::from(map.costs.of(ends(other)[1])));
        });
    }

    fn beside(&self, cell: u32, mut visit: impl FnMut(u32)) {
        self.joined(Travel::Forward, cell, &mut visit);
        self.joined(Travel::Backward, cell, &mut visit);
    }

    fn joined(&self, travel: Travel, cell: u32, mut visit: impl FnMut(u32)) {
        with_graph!(&self.map.graph, |graph| graph.beside(cell, |other| {
            let (from, to) = if travel == Travel::Forward { (cell, other) } else { (other, cell) };
            if self.map.can_cross(from, to) {
                visit(other);
            }
        }));
        self.links(cell, travel, |other, _| visit(other));
    }

    fn around(&self, cell: u32, mut visit: impl FnMut(u32)) {
        with_graph!(&self.map.graph, |graph| graph.around(cell, &mut visit));
        self.map.rules.of(cell).iter().for_each(|rule| visit(rule.other));
    }

    fn bound(&self, goal: u32) -> impl Fn(u32) -> f64 {
        let direct = match &self.map.graph {
            AnyGraph::Mesh(graph) => Bound::Mesh(graph.bound(goal)),
            AnyGraph::Squares(graph) => Bound::Squares(graph.bound(goal)),
            AnyGraph::Regular(graph) => Bound::Regular(graph.bound(goal)),
        };
        move |cell| {
            let direct = match &direct {
                Bound::Mesh(bound) => bound(cell),
                Bound::Squares(bound) => bound(cell),
                Bound::Regular(bound) => bound(cell),
            };
            self.shortcuts.bound(direct, |entrance| span(self.map, cell, entrance))
        }
    }

    fn gap(&self, goal: u32) -> impl Fn(u32) -> f64 {
        move |cell| with_graph!(&self.map.graph, |graph| graph.gap(goal)(cell))
    }

    fn weight(&self) -> f64 {
        self.weight
    }
}

/// The bound of each shape, which works out what it needs of the goal once.
enum Bound<M, S, R> {
    Mesh(M),
    Squares(S),
    Regular(R),
}
