//! A row of doors, and the taut line through them.

use glam::DVec3;

use super::cone::{Cone, LEFT, RIGHT};
use super::graph::{Door, Spot};
use super::plan::Plan;
use super::survey::Pieces;
use crate::{Result, memory};

/// A door of a corridor. The first and the last are the points at its ends.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gate {
    /// The door's ends, and those of the part of it that the line must pass.
    pub span: [DVec3; 2],
    pub ends: [DVec3; 2],
    /// Where the line crosses it.
    pub at: DVec3,
    /// The piece behind it.
    pub piece: u32,
    /// What to add to that piece's points, where a corridor runs on across a world's join.
    pub laps: DVec3,
    pub toll: f64,
}

impl Gate {
    /// A door whose ends are already where the corridor is.
    pub fn new(pieces: &impl Pieces, Door { ends, to, toll, .. }: Door) -> Self {
        let laps = pieces.plan().laps(ends[RIGHT], pieces.floor(to).center);
        Self { span: ends, ends, at: ends[RIGHT], piece: to, laps, toll }
    }

    /// One end of a corridor.
    pub fn point(pieces: &impl Pieces, spot: Spot, laps: DVec3) -> Self {
        let inside = pieces.plan().nudge(spot.point, pieces.floor(spot.piece).center) + laps;
        let (ends, at) = ([inside; 2], spot.point + laps);
        Self { span: ends, ends, at, piece: spot.piece, laps, toll: 0.0 }
    }
}

/// A point that the line must leave on one side.
#[derive(Debug, Clone, Copy)]
pub(super) struct Post {
    pub point: DVec3,
    pub side: usize,
    /// The gate that it is an end of or, if it stands `within` a piece, the gate before it.
    pub gate: usize,
    pub within: bool,
}

#[derive(Debug, Default)]
pub(super) struct Corridor {
    pub gates: Vec<Gate>,
    /// The posts within pieces, in the order in which the line passes them.
    pub stakes: Vec<Post>,
    /// The two ends of the line, and the posts that it turns round.
    pub turns: Vec<Post>,
    /// That of going straight from each gate's crossing to the next.
    pub cost: f64,
    posts: Vec<Post>,
}

impl Corridor {
    pub fn clear(&mut self) {
        self.gates.clear();
        self.stakes.clear();
    }

    /// Adds a gate. If it only leads back out of ground that is no cheaper, both go.
    pub fn push(&mut self, pieces: &impl Pieces, gate: Gate) -> Result<()> {
        if let [.., before, last] = self.gates[..]
            && (before.piece, before.laps) == (gate.piece, gate.laps)
            && last.piece != gate.piece
            && pieces.cost(last.piece) >= pieces.cost(gate.piece)
        {
            self.gates.pop();
            return Ok(());
        }
        memory::push(&mut self.gates, gate)
    }

    /// Pulls the line taut, and returns its cost.
    pub fn pull(&mut self, pieces: &impl Pieces) -> Result<f64> {
        self.list_posts()?;
        self.turns.clear();
        memory::push(&mut self.turns, end(&self.gates, 0))?;
        let plan = pieces.plan();
        let (mut cone, mut bounds, mut at) = (Cone::new(self.posts[0].point), [0; 2], 2);
        while let Some(&Post { point, side, .. }) = self.posts.get(at) {
            if cone.narrow(plan, side, point) {
                bounds[side] = at;
                if cone.hides(plan, 1 - side, point) {
                    at = bounds[1 - side];
                    memory::push(&mut self.turns, self.posts[at])?;
                    (cone, bounds) = (Cone::new(self.posts[at].point), [at; 2]);
                }
            }
            at += 1;
        }
        self.end_line(pieces)
    }

    /// As [`pull`](Self::pull), where the straight line is known to pass every gate.
    pub fn pull_straight(&mut self, pieces: &impl Pieces) -> Result<f64> {
        self.turns.clear();
        memory::push(&mut self.turns, end(&self.gates, 0))?;
        self.end_line(pieces)
    }

    fn end_line(&mut self, pieces: &impl Pieces) -> Result<f64> {
        memory::push(&mut self.turns, end(&self.gates, self.gates.len() - 1))?;
        self.cross(pieces.plan());
        self.cost = cost(pieces, &self.gates);
        Ok(self.cost)
    }

    fn list_posts(&mut self) -> Result<()> {
        self.posts.clear();
        memory::reserve(&mut self.posts, 2 * self.gates.len() + self.stakes.len())?;
        let mut stakes = self.stakes.iter().peekable();
        for (gate, Gate { ends, .. }) in self.gates.iter().enumerate() {
            let post = |side| Post { point: ends[side], side, gate, within: false };
            self.posts.extend([post(RIGHT), post(LEFT)]);
            self.posts.extend(std::iter::from_fn(|| stakes.next_if(|stake| stake.gate == gate)));
        }
        Ok(())
    }

    /// Notes where the line crosses each gate. Rounding may not put those off it, or out of order.
    fn cross(&mut self, plan: &Plan) {
        for two in self.turns.windows(2) {
            let (from, to) = (two[0].point, two[1].point);
            let (line, mut last, mut reached) = (plan.line(from, to), from, 0.0);
            for gate in &mut self.gates[two[0].gate + 1..=two[1].gate] {
                let [right, left] = gate.ends.map(|end| line.place(end));
                let share = match (right.y - left.y).abs() > plan.slack {
                    true => (right.y / (right.y - left.y)).clamp(0.0, 1.0),
                    // The line runs along the gate, and meets its nearer end.
                    false => f64::from(left.x < right.x),
                };
                let at = plan.between(gate.ends[RIGHT], gate.ends[LEFT], share);
                let place = line.place(at);
                if place.x >= line.length || gate.ends.contains(&to) {
                    (last, reached) = (to, f64::INFINITY);
                } else if place.x > reached {
                    (last, reached) = (at - line.left * place.y, place.x);
                }
                gate.at = last;
            }
            if !two[1].within {
                self.gates[two[1].gate].at = to;
            }
        }
    }

    /// The line's points in the piece behind each gate but the last, from that gate to the next.
    pub fn stretches(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = DVec3> + Clone)> {
        let mut rest = &self.turns[..];
        self.gates.windows(2).enumerate().map(move |(gate, two)| {
            let (turns, later) =
                rest.split_at(rest.iter().take_while(|turn| turn.gate <= gate).count());
            let within = turns.iter().filter(|turn| turn.within).map(|turn| turn.point);
            rest = later;
            (gate, [two[0].at].into_iter().chain(within).chain([two[1].at]))
        })
    }
}

/// One end of the line, as a turn.
fn end(gates: &[Gate], gate: usize) -> Post {
    Post { point: gates[gate].at, side: LEFT, gate, within: false }
}

/// What it costs to go straight from each gate's crossing to the next.
pub(super) fn cost(pieces: &impl Pieces, gates: &[Gate]) -> f64 {
    let step = |two: &[Gate]| {
        pieces.plan().distance(two[0].at, two[1].at) * pieces.cost(two[0].piece) + two[1].toll
    };
    gates.windows(2).map(step).sum()
}
