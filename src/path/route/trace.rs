//! A route's points on the ground.

use glam::DVec3;

use super::corridor::Corridor;
use super::plan::is_on_segment;
use super::survey::Pieces;
use crate::{Result, memory};

#[derive(Debug, Default)]
pub(super) struct Trace {
    pub points: Vec<DVec3>,
    /// The points from which a link leaves.
    pub links: Vec<u32>,
    pub length: f64,
    pub cost: f64,
}

impl Trace {
    pub fn clear(&mut self) {
        self.points.clear();
        self.links.clear();
        (self.length, self.cost) = (0.0, 0.0);
    }

    /// Adds a corridor's line, with a point wherever it turns or the ground under it bends.
    pub fn follow(&mut self, pieces: &impl Pieces, corridor: &Corridor) -> Result<()> {
        let (plan, first) = (pieces.plan(), self.points.len());
        match plan.level.filter(|_| corridor.stakes.is_empty()) {
            Some(level) => {
                self.cost += corridor.cost;
                let mut turns = corridor.turns.iter();
                turns.try_for_each(|turn| self.add(turn.point.with_z(level), first, plan.slack))?;
            }
            None => self.drape(pieces, corridor)?,
        }
        self.length +=
            self.points[first..].windows(2).map(|two| two[0].distance(two[1])).sum::<f64>();
        Ok(())
    }

    fn drape(&mut self, pieces: &impl Pieces, corridor: &Corridor) -> Result<()> {
        let (plan, gates, first) = (pieces.plan(), &corridor.gates, self.points.len());
        for (gate, points) in corridor.stretches() {
            let behind = gates[gate];
            self.cost += behind.toll;
            // A piece that the line only touches may be a story higher.
            let at_end = gate == 0 || gate + 2 == gates.len();
            if !at_end && points.clone().all(|point| plan.same(point, behind.at)) {
                continue;
            }
            let (floor, mut last) = (pieces.floor(behind.piece), None);
            for point in points.map(|point| floor.lift(plan, point - behind.laps) + behind.laps) {
                let walked = last.replace(point).map_or(0.0, |last| point.distance(last));
                self.cost += walked * pieces.cost(behind.piece);
                self.add(point, first, plan.slack)?;
            }
        }
        Ok(())
    }

    /// Says that the next point is reached by a link.
    pub fn hop(&mut self, cost: f64) -> Result<()> {
        self.cost += cost;
        memory::push(&mut self.links, self.points.len() as u32 - 1)
    }

    /// Adds a point, in place of the last if that lies on the way to it.
    #[inline(always)]
    fn add(&mut self, point: DVec3, first: usize, slack: f64) -> Result<()> {
        match &mut self.points[first..] {
            [only] if only.distance_squared(point) <= slack * slack => {}
            [.., last] if last.distance_squared(point) <= slack * slack => *last = point,
            [.., before, last] if is_on_segment([*before, point], *last, slack) => {
                *last = point;
            }
            _ => memory::push(&mut self.points, point)?,
        }
        Ok(())
    }
}
