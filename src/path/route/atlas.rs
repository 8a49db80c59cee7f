//! Cells cut into flat, convex floors, as a search comes to them.

use foldhash::HashMap;
use glam::DVec3;

use super::cells::{Cells, Key, Neighbor};
use super::graph::{DoorGraph, Piece, Span, Spot};
use super::plan::{Plan, edges};
use crate::query::misfit;
use crate::{Result, memory};

/// A flat, convex part of a cell. It is the outline of the atlas's piece with the same number.
#[derive(Debug, Clone, Copy)]
pub(super) struct Floor {
    pub cell: u32,
    /// In the plan, counter-clockwise.
    pub corners: Span,
    /// The stretches of its edges that have no door, once it is open.
    pub walls: Span,
    pub center: DVec3,
    /// A point of it in space, and its normal as it was wound.
    anchor: DVec3,
    normal: DVec3,
}

impl Floor {
    /// Its point over a point of the plan.
    pub fn lift(&self, plan: &Plan, point: DVec3) -> DVec3 {
        let up = plan.up(point);
        point + up * (self.normal.dot(self.anchor - point) / self.normal.dot(up))
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Cell {
    pub key: Key,
    pub floors: Span,
    /// Whether it has no area, as one that fills a crack.
    pub sliver: bool,
}

#[derive(Debug, Default)]
pub(super) struct Atlas {
    pub graph: DoorGraph,
    pub floors: Vec<Floor>,
    pub corners: Vec<DVec3>,
    /// Each has its floor on the left.
    pub walls: Vec<[DVec3; 2]>,
    pub cells: Vec<Cell>,
    pub numbers: HashMap<Key, u32>,
    /// The user's links, in the order of the cells that they leave.
    pub links: Vec<([Key; 2], f64)>,
    /// Where each link ends that costs less than walking would, and its cost.
    pub portals: Vec<(DVec3, f64)>,
    outline: Vec<DVec3>,
    pub neighbors: Vec<Neighbor>,
    /// The pieces next to the cell being opened, and the toll to each.
    pub beside: Vec<(u32, f64)>,
    pub covered: Vec<[f64; 2]>,
}

impl Atlas {
    /// Forgets all cells, and reads the links of those that come next.
    pub fn reset(&mut self, cells: &dyn Cells, plan: &Plan) -> Result<()> {
        self.graph.clear();
        self.floors.clear();
        self.corners.clear();
        self.walls.clear();
        self.cells.clear();
        self.numbers.clear();
        self.portals.clear();
        self.links = cells.links()?;
        self.links.sort_unstable_by_key(|&(keys, _)| keys);
        for &([from, to], cost) in &self.links {
            let (from, to) = (plan.flatten(cells.center(from)?), plan.flatten(cells.center(to)?));
            if cost < plan.gap(from, to) * cells.least_cost() {
                memory::push(&mut self.portals, (to, cost))?;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn corners_of(&self, floor: u32) -> &[DVec3] {
        &self.corners[self.floors[floor as usize].corners.range()]
    }

    /// The number of a cell, which is cut now if it is new.
    pub fn cut(&mut self, cells: &dyn Cells, plan: &Plan, key: Key) -> Result<u32> {
        if let Some(&cell) = self.numbers.get(&key) {
            return Ok(cell);
        }
        let (mut outline, first) = (std::mem::take(&mut self.outline), self.floors.len());
        outline.clear();
        let cost = cells.outline(key, &mut outline)?;
        let mut sliver = false;
        if !self.add_floor(plan, &outline, cost)? {
            outline.clear();
            cells.triangles(key, &mut outline)?;
            sliver = outline.chunks_exact(3).all(|corners| is_thin(plan, area(corners), corners));
            for triangle in outline.chunks_exact(3) {
                self.add_floor(plan, triangle, cost)?;
            }
        }
        self.outline = outline;
        let (cell, floors) = (self.cells.len() as u32, Span::since(first, &self.floors)?);
        memory::push(&mut self.cells, Cell { key, floors, sliver })?;
        memory::reserve_table(&mut self.numbers, 1)?;
        self.numbers.insert(key, cell);
        Ok(cell)
    }

    /// Adds an outline, unless it is bent, concave, or shows no area from above.
    fn add_floor(&mut self, plan: &Plan, outline: &[DVec3], cost: f32) -> Result<bool> {
        let (anchor, first) =
            (outline.iter().sum::<DVec3>() / outline.len() as f64, self.corners.len());
        let (center, area) = (plan.flatten(anchor), area(outline));
        let (normal, shown) = (area.normalize_or_zero(), area.dot(plan.up(center)));
        if is_thin(plan, plan.up(center) * shown, outline)
            || outline.iter().any(|&corner| normal.dot(corner - anchor).abs() > plan.slack)
        {
            return Ok(false);
        }
        memory::reserve(&mut self.corners, outline.len())?;
        self.corners.extend(outline.iter().map(|&corner| plan.flatten(corner)));
        let corners = &mut self.corners[first..];
        if shown < 0.0 {
            corners.reverse();
        }
        let is_dent = |([a, b], &c): ([DVec3; 2], &DVec3)| {
            a == b || plan.side(a, b, c) < -plan.slack * a.distance(c)
        };
        if edges(corners).zip(corners[2..].iter().chain(&*corners)).any(is_dent) {
            self.corners.truncate(first);
            return Ok(false);
        }
        let (cell, corners) = (self.cells.len() as u32, Span::since(first, &self.corners)?);
        memory::push(&mut self.graph.pieces, Piece::new(self.floors.len() as u32, cost))?;
        let floor = Floor { cell, corners, walls: Span::default(), center, anchor, normal };
        memory::push(&mut self.floors, floor).map(|()| true)
    }

    /// Where among some cells a point in space stands, unless that is in a wall or in none of them.
    pub fn stand(
        &self,
        plan: &Plan,
        cells: impl Iterator<Item = u32>,
        point: DVec3,
    ) -> Option<Spot> {
        let (mut best, height) = ((f64::INFINITY, None), plan.height(point));
        for piece in cells.flat_map(|cell| self.cells[cell as usize].floors.range()) {
            let (floor, open) = (&self.floors[piece], self.graph.pieces[piece].cost.is_finite());
            let point = plan.flatten(point + plan.laps(floor.center, point));
            if plan.holds(self.corners_of(piece as u32), point, plan.slack) {
                // Of floors that meet there, an open one wins, and then one that faces up.
                let flaws = 2 * u8::from(!open) + u8::from(floor.normal.dot(plan.up(point)) < 0.0);
                let over = height - plan.height(floor.lift(plan, point));
                let rank = misfit(over) + f64::from(flaws) * 64.0 * plan.slack;
                if rank < best.0 {
                    best = (rank, open.then_some(Spot { piece: piece as u32, point }));
                }
            }
        }
        best.1
    }
}

/// The normal of an outline, twice as long as its area.
fn area(corners: &[DVec3]) -> DVec3 {
    corners[1..].windows(2).map(|edge| (edge[0] - corners[0]).cross(edge[1] - corners[0])).sum()
}

fn is_thin(plan: &Plan, area: DVec3, corners: &[DVec3]) -> bool {
    let longest = edges(corners).map(|[a, b]| a.distance_squared(b)).fold(0.0, f64::max);
    area.length_squared() <= plan.slack * plan.slack * longest
}
