//! The doors of a cell's floors: wherever an edge runs along one of a neighbor's. So one rule
//! serves shared edges, the cuts within a cell, T-junctions and the seams of chunks.

use glam::DVec3;

use super::atlas::Atlas;
use super::cells::{Cells, Key, Neighbor};
use super::graph::Span;
use super::plan::{Line, Plan};
use crate::mesh::JUNCTION;
use crate::{Result, memory};

impl Atlas {
    /// Finds the doors, walls and hops of every floor of a cell.
    pub fn open(&mut self, cells: &dyn Cells, plan: &Plan, cell: u32) -> Result<()> {
        let (key, floors) = (self.cells[cell as usize].key, self.cells[cell as usize].floors);
        self.gather(cells, plan, key)?;
        let leaving = self.links.partition_point(|([from, _], _)| *from < key);
        for piece in floors.range() {
            let (begun, walls) = (self.graph.begin(), self.walls.len());
            let corners = self.floors[piece].corners.range();
            for (from, to) in corners.clone().zip(corners.clone().skip(1).chain(corners)) {
                self.sew(plan, piece as u32, [self.corners[from], self.corners[to]])?;
            }
            for link in leaving..self.links.len() {
                let ([from, to], cost) = self.links[link];
                if from != key {
                    break;
                }
                let start = self.stand(plan, [cell].into_iter(), cells.center(from)?);
                if let Some(start) = start.filter(|start| start.piece as usize == piece) {
                    let other = self.cut(cells, plan, to)?;
                    if let Some(end) = self.stand(plan, [other].into_iter(), cells.center(to)?) {
                        self.graph.add_hop(start.point, end, cost)?;
                    }
                }
            }
            self.floors[piece].walls = Span::since(walls, &self.walls)?;
            self.graph.finish(piece as u32, begun)?;
        }
        Ok(())
    }

    /// Lists the pieces of a cell and of its neighbors.
    fn gather(&mut self, cells: &dyn Cells, plan: &Plan, key: Key) -> Result<()> {
        self.beside.clear();
        self.neighbors.clear();
        memory::push(&mut self.neighbors, Neighbor { key, toll: 0.0 })?;
        cells.neighbors(key, &mut self.neighbors)?;
        let (direct, mut at) = (self.neighbors.len(), 0);
        while let Some(&Neighbor { key, toll }) = self.neighbors.get(at) {
            let cell = self.cut(cells, plan, key)?;
            let (cell, known) = (self.cells[cell as usize], self.neighbors.len());
            if cell.sliver && at < direct {
                cells.neighbors(key, &mut self.neighbors)?;
                self.neighbors[known..].iter_mut().for_each(|beyond| beyond.toll += toll);
            }
            let mut pieces = cell.floors.range();
            pieces.try_for_each(|piece| memory::push(&mut self.beside, (piece as u32, toll)))?;
            at += 1;
        }
        self.beside.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        self.beside.dedup_by_key(|&mut (piece, _)| piece);
        Ok(())
    }

    /// Makes doors of the stretches of an edge that have a neighbor, and walls of the rest.
    fn sew(&mut self, plan: &Plan, piece: u32, ends: [DVec3; 2]) -> Result<()> {
        let line = plan.line(ends[0], ends[1]);
        self.covered.clear();
        for at in 0..self.beside.len() {
            let (other, toll) = self.beside[at];
            if let Some([from, to]) = self.overlap(plan, &line, ends, other) {
                self.graph.add_door(plan, [piece, other], [from.1, to.1], toll)?;
                memory::push(&mut self.covered, [from.0, to.0])?;
            }
        }
        memory::push(&mut self.covered, [line.length; 2])?;
        self.covered.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        let mut reached = 0.0;
        for &[from, to] in &self.covered {
            if from - reached > 4.0 * plan.slack {
                let point = |along: f64| plan.between(ends[0], ends[1], along / line.length);
                memory::push(&mut self.walls, [reached, from].map(point))?;
            }
            reached = to.max(reached);
        }
        Ok(())
    }

    /// The ends of the stretch of an edge that a floor beyond it touches, and how far along they lie.
    fn overlap(
        &self,
        plan: &Plan,
        line: &Line,
        ends: [DVec3; 2],
        floor: u32,
    ) -> Option<[(f64, DVec3); 2]> {
        let center = self.floors[floor as usize].center;
        let laps = plan.laps(line.start, center);
        if line.place(center + laps).y >= 0.0 {
            return None;
        }
        let (mut from, mut to) = ((f64::INFINITY, ends[0]), (f64::NEG_INFINITY, ends[1]));
        let near = plan.slack / line.length + JUNCTION;
        for corner in self.corners_of(floor).iter().map(|&corner| corner + laps) {
            let place = line.place(corner);
            if place.y.abs() <= near * (line.length + place.x.abs()) {
                from = if place.x < from.0 { (place.x, corner) } else { from };
                to = if place.x > to.0 { (place.x, corner) } else { to };
            }
        }
        let from = if from.0 <= plan.slack { (0.0, ends[0]) } else { from };
        let to = if to.0 >= line.length - plan.slack { (line.length, ends[1]) } else { to };
        (to.0 - from.0 > 2.0 * plan.slack).then_some([from, to])
    }
}
