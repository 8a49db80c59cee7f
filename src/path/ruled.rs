//! A finite map with edges, slopes or links as a graph, in which a step may differ from the way back.

use glam::{DVec2, Vec3};

use super::PathMap;
use super::graph::{Graph, Way};
use super::shape::Shape;
use super::shortcuts::Shortcuts;
use crate::Result;

const OUT: usize = 0;
const IN: usize = 1;

/// A step is as long as one that would cost the same with no rules, so searches need know of none.
/// It leaves out no step, which a search with a slack needs too.
pub(super) struct Ruled<'a> {
    map: &'a PathMap,
    /// Those on the way to the goal, if there is one.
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
        let step = self.map.shape.length(from, to) * f64::from(self.map.costs.of(to));
        let mut cost = self.map.link(from, to).map_or(f64::INFINITY, f64::from);
        with_graph!(&self.map.shape, |graph| graph.steps(from, from, false, |other, _| {
            if other == to {
                cost = cost.min(step + self.toll(graph, from, to));
            }
        }));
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
    fn each(&self, cell: u32, way: usize, mut visit: impl FnMut(u32, f64)) {
        let map = self.map;
        let ends = |other| if way == OUT { [cell, other] } else { [other, cell] };
        let ruled = map.sloped || map.has_edges(cell);
        with_graph!(&map.shape, |graph| graph.steps(cell, cell, false, |other, mut length| {
            if ruled || map.has_edges(other) {
                let [from, to] = ends(other);
                length += self.toll(graph, from, to) / f64::from(map.costs.of(to));
            }
            visit(other, length);
        }));
        self.links(cell, way, |other, cost| {
            visit(other, f64::from(cost) / f64::from(map.costs.of(ends(other)[1])));
        });
    }

    #[inline]
    fn links(&self, cell: u32, way: usize, mut visit: impl FnMut(u32, f32)) {
        for rule in self.map.rules.of(cell) {
            if rule.links[way].is_finite() && !self.map.walls[rule.other as usize] {
                visit(rule.other, rule.links[way]);
            }
        }
    }

    fn joined(&self, cell: u32, way: usize, visit: &mut dyn FnMut(u32)) {
        with_graph!(&self.map.shape, |graph| graph.beside(cell, |other| {
            let (from, to) = if way == OUT { (cell, other) } else { (other, cell) };
            if self.map.can_cross(from, to) {
                visit(other);
            }
        }));
        self.links(cell, way, |other, _| visit(other));
    }
}

/// A length that no way between two cells falls below, unless it takes a link.
fn span(map: &PathMap, from: u32, to: u32) -> f64 {
    with_graph!(&map.shape, |graph| graph.bound(to)(from))
}

impl Graph for Ruled<'_> {
    #[inline]
    fn steps(&self, cell: u32, _: u32, _: bool, visit: impl FnMut(u32, f64)) {
        self.each(cell, OUT, visit);
    }

    #[inline]
    fn steps_one_way(&self, way: Way, cell: u32, _: u32, _: bool, visit: impl FnMut(u32, f64)) {
        self.each(cell, if way == Way::ToGoals { IN } else { OUT }, visit);
    }

    fn beside(&self, cell: u32, mut visit: impl FnMut(u32)) {
        self.joined(cell, OUT, &mut visit);
        self.joined(cell, IN, &mut visit);
    }

    fn after(&self, cell: u32, mut visit: impl FnMut(u32)) {
        self.joined(cell, OUT, &mut visit);
    }

    fn before(&self, cell: u32, mut visit: impl FnMut(u32)) {
        self.joined(cell, IN, &mut visit);
    }

    fn around(&self, cell: u32, mut visit: impl FnMut(u32)) {
        with_graph!(&self.map.shape, |graph| graph.around(cell, &mut visit));
        self.map.rules.of(cell).iter().for_each(|rule| visit(rule.other));
    }

    fn bound(&self, goal: u32) -> impl Fn(u32) -> f64 {
        let direct = match &self.map.shape {
            Shape::Mesh(graph) => Bound::Mesh(graph.bound(goal)),
            Shape::Squares(graph) => Bound::Squares(graph.bound(goal)),
            Shape::Regular(graph) => Bound::Regular(graph.bound(goal)),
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

    fn center(&self, cell: u32) -> Vec3 {
        with_graph!(&self.map.shape, |graph| graph.center(cell))
    }

    fn period(&self) -> DVec2 {
        with_graph!(&self.map.shape, |graph| graph.period())
    }

    fn gap(&self, goal: u32) -> impl Fn(u32) -> f64 {
        move |cell| with_graph!(&self.map.shape, |graph| graph.gap(goal)(cell))
    }

    fn weight(&self) -> f64 {
        self.weight
    }

    fn usual_length(&self) -> f64 {
        with_graph!(&self.map.shape, |graph| graph.usual_length())
    }

    fn has_ties(&self) -> bool {
        with_graph!(&self.map.shape, |graph| graph.has_ties())
    }
}

/// The bound of each shape, which works out what it needs of the goal once.
enum Bound<M, S, R> {
    Mesh(M),
    Squares(S),
    Regular(R),
}
