//! From the doors that a search found to the cheapest line near them.
//!
//! A taut line still turns at vertices in open ground, where its corridor happens to end. A
//! shortcut across such a turn gives a better corridor, and the line is pulled again.

use std::mem::swap;

use glam::DVec3;

use super::corridor::{Corridor, Gate, cost};
use super::survey::Pieces;
use crate::{Result, limits, memory};

/// Each round takes out about half of the needless turns.
const ROUNDS: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Straightener {
    pub corridor: Corridor,
    trial: Corridor,
    /// The gates of a shortcut, between those of its two ends.
    ray: Vec<Gate>,
    /// Whether a shortcut must keep out of all ground dearer than the cheapest that it replaces.
    pub strict: bool,
}

impl Straightener {
    /// Tries the straight line between two ends. If it is clear it becomes the corridor, and its
    /// cost is returned.
    pub fn go_direct(
        &mut self,
        pieces: &mut impl Pieces,
        ends: [Gate; 2],
        most: usize,
    ) -> Result<Option<f64>> {
        if !self.cast(pieces, ends, most)? {
            return Ok(None);
        }
        self.corridor.clear();
        swap(&mut self.corridor.gates, &mut self.ray);
        self.corridor.pull_straight(pieces).map(Some)
    }

    pub fn straighten(&mut self, pieces: &mut impl Pieces) -> Result<()> {
        self.corridor.pull(pieces)?;
        for _ in 0..ROUNDS {
            if !(self.cut_turns(pieces)? && self.adopt(pieces, 1e-12)?) {
                break;
            }
        }
        for _ in 0..ROUNDS {
            if !(self.refract(pieces)? && self.adopt(pieces, 0.005)?) {
                break;
            }
        }
        Ok(())
    }

    /// Takes the trial as the corridor if it saves a share of the cost.
    fn adopt(&mut self, pieces: &impl Pieces, share: f64) -> Result<bool> {
        let saves = self.trial.pull(pieces)? < self.corridor.cost * (1.0 - share);
        if saves {
            swap(&mut self.corridor, &mut self.trial);
        }
        Ok(saves)
    }

    /// Makes a trial with a shortcut across each turn that allows one, and says if there was any.
    fn cut_turns(&mut self, pieces: &mut impl Pieces) -> Result<bool> {
        self.trial.clear();
        let mut copied = 0;
        for turn in 1..self.corridor.turns.len() - 1 {
            // `is_at_wall` misses the walls of other pieces, and the shortest shortcut finds those soonest.
            if self.is_at_wall(pieces, turn)
                || self.is_straight(pieces, turn)
                || self.shortcut(pieces, turn, 1.0 / 16.0, copied)?.is_none()
            {
                continue;
            }
            for share in [1.0, 0.5, 0.25, 1.0 / 16.0] {
                if let Some([first, last]) = self.shortcut(pieces, turn, share, copied)? {
                    let kept = &self.corridor.gates[copied..=first];
                    for &gate in kept.iter().chain(&self.ray[1..self.ray.len() - 1]) {
                        self.trial.push(pieces, gate)?;
                    }
                    copied = last + 1;
                    break;
                }
            }
        }
        if copied > 0 {
            self.corridor.gates[copied..]
                .iter()
                .try_for_each(|&gate| self.trial.push(pieces, gate))?;
        }
        Ok(copied > 0)
    }

    /// Whether a turn is straight but for rounding. Its shortcut would gain nothing, and take the room
    /// that the next turn's needs.
    fn is_straight(&self, pieces: &impl Pieces, turn: usize) -> bool {
        let (plan, turns) = (pieces.plan(), &self.corridor.turns);
        let line = plan.line(turns[turn - 1].point, turns[turn + 1].point);
        line.place(turns[turn].point).y.abs() <= 8.0 * plan.slack
    }

    /// Whether a turn is at the end of a wall of a piece that the line passes. Most turns are.
    fn is_at_wall(&self, pieces: &impl Pieces, turn: usize) -> bool {
        let (turn, walls) = (self.corridor.turns[turn], &pieces.atlas().walls);
        for gate in self.corridor.gates[..=turn.gate].iter().rev() {
            let corner = turn.point - gate.laps;
            if walls[pieces.floor(gate.piece).walls.range()].as_flattened().contains(&corner) {
                return true;
            } else if gate.ends[turn.side] != turn.point {
                break;
            }
        }
        false
    }

    /// Casts a ray across a turn, between the points a share of the way to the turns beside it. If
    /// it is clear and no dearer, it gives the gates behind which it starts and ends.
    fn shortcut(
        &mut self,
        pieces: &mut impl Pieces,
        turn: usize,
        share: f64,
        earliest: usize,
    ) -> Result<Option<[usize; 2]>> {
        let (plan, gates) = (*pieces.plan(), &self.corridor.gates);
        let [before, here, after] =
            [turn - 1, turn, turn + 1].map(|turn| self.corridor.turns[turn]);
        let [from, to] = [before, after].map(|end| plan.between(here.point, end.point, share));
        let is_past = |gate: usize, end: DVec3| {
            gates[gate].at.distance(here.point) >= end.distance(here.point) - plan.slack
        };
        let first = (before.gate..here.gate).rev().find(|&gate| is_past(gate, from));
        let last = (here.gate..after.gate).find(|&gate| is_past(gate + 1, to));
        let (Some(first), Some(last)) = (first.filter(|&first| first >= earliest), last) else {
            return Ok(None);
        };
        let ends = [(first, from), (last, to)].map(|(gate, at)| {
            let gate = gates[gate];
            let inside = plan.nudge(at, pieces.floor(gate.piece).center + gate.laps);
            Gate { ends: [inside; 2], at: inside, toll: 0.0, ..gate }
        });
        if !self.cast(pieces, ends, limits::MAX_CELLS)? {
            return Ok(None);
        }
        let (line, inner) = (ends.map(|end| end.at), 1..self.ray.len() - 1);
        self.ray[inner].iter_mut().for_each(|gate| gate.at = plan.crossing(line, gate.ends));
        let old = &self.corridor.gates[first..=last];
        let old_cost = cost(pieces, &[ends[0], old[1]])
            + cost(pieces, &old[1..])
            + cost(pieces, &[old[old.len() - 1], ends[1]]);
        let cheapest = old.iter().map(|gate| pieces.cost(gate.piece)).fold(f64::INFINITY, f64::min);
        let is_dear = |gate: &Gate| {
            pieces.cost(gate.piece) > cheapest && ends.iter().all(|end| end.piece != gate.piece)
        };
        let barred = self.strict && self.ray.iter().any(is_dear);
        Ok((!barred && cost(pieces, &self.ray) <= old_cost).then_some([first, last]))
    }

    /// Fills the ray with the gates from one end to the other, and says whether it arrives.
    fn cast(
        &mut self,
        pieces: &mut impl Pieces,
        [from, to]: [Gate; 2],
        most: usize,
    ) -> Result<bool> {
        let line = [from.ends[0], to.ends[0]];
        self.ray.clear();
        memory::push(&mut self.ray, from)?;
        let end = pieces.walk(from.piece, line, most, |pieces, door| {
            memory::push(&mut self.ray, Gate::new(pieces, door))
        })?;
        memory::push(&mut self.ray, to)?;
        Ok(end.is_some_and(|end| end.piece == to.piece))
    }

    /// Makes a trial in which the line is pinned to the best point of each gate where the cost
    /// changes, as light is bent. It says whether there is such a gate.
    fn refract(&mut self, pieces: &impl Pieces) -> Result<bool> {
        let (plan, gates) = (pieces.plan(), &self.corridor.gates);
        let changes =
            |at: &usize| pieces.cost(gates[at - 1].piece) != pieces.cost(gates[*at].piece);
        let mut bends = (1..gates.len() - 1).filter(changes).peekable();
        if self.strict || bends.peek().is_none() {
            return Ok(false);
        }
        self.trial.clear();
        memory::reserve(&mut self.trial.gates, gates.len())?;
        self.trial.gates.extend_from_slice(gates);
        for at in bends {
            let [before, gate, after] = [at - 1, at, at + 1].map(|at| self.trial.gates[at]);
            let point = |share| plan.between(gate.span[0], gate.span[1], share);
            let by = |share| cost(pieces, &[before, Gate { at: point(share), ..gate }, after]);
            let (mut low, mut high) = (0.0, 1.0);
            for _ in 0..24 {
                let third = (high - low) / 3.0;
                if by(low + third) < by(high - third) { high -= third } else { low += third }
            }
            let best = point(low + (high - low) / 2.0);
            self.trial.gates[at] = Gate { ends: [best; 2], at: best, ..gate };
        }
        Ok(true)
    }
}
