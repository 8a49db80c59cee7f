//! Keeping a line a radius away from the walls' corners.
//!
//! The gaps already keep it clear where it crosses them. Where it comes too near a corner between
//! two, a stake is put a radius from that corner, and the line is pulled again.

use glam::DVec3;

use super::cone::{LEFT, RIGHT};
use super::corridor::{Corridor, Post};
use super::free_space::FreeSpace;
use super::plan::nearest;
use super::survey::Pieces;
use crate::{Result, memory};

/// The share of the radius that the chords of a turn keep.
const KEPT: f64 = 0.992;
/// Each round halves the chords that are too long.
const ROUNDS: usize = 64;

impl Corridor {
    pub fn round(&mut self, free: &FreeSpace, stakes: &mut Vec<(f64, Post)>) -> Result<()> {
        for _ in 0..ROUNDS {
            stakes.clear();
            let mut old = self.stakes.iter().copied().peekable();
            for (gate, points) in self.stretches() {
                let (first, chords) = (stakes.len(), points.clone().zip(points.skip(1)));
                let new =
                    chords.clone().filter_map(|(from, to)| self.stake(free, gate, [from, to]));
                let old = std::iter::from_fn(|| old.next_if(|stake| stake.gate == gate));
                for stake in old.chain(new) {
                    memory::push(stakes, (progress(chords.clone(), stake.point), stake))?;
                }
                stakes[first..].sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            }
            if stakes.len() == self.stakes.len() {
                break;
            }
            self.stakes.clear();
            memory::reserve(&mut self.stakes, stakes.len())?;
            self.stakes.extend(stakes.iter().map(|&(_, stake)| stake));
            self.pull(free)?;
        }
        Ok(())
    }

    /// The stake for the corner that is nearest to a chord behind a gate, if that is too near.
    fn stake(&self, free: &FreeSpace, gate: usize, [from, to]: [DVec3; 2]) -> Option<Post> {
        let (plan, behind) = (free.plan(), self.gates[gate]);
        let line = plan.line(from, to);
        let corners = free.walls_near(behind.piece).as_flattened().iter();
        let (corner, place) = corners
            .map(|&corner| (corner + behind.laps, line.place(corner + behind.laps)))
            .filter(|(_, place)| place.x > 0.0 && place.x < line.length)
            .min_by(|a, b| a.1.y.abs().total_cmp(&b.1.y.abs()))
            .filter(|(_, place)| place.y.abs() < KEPT * free.radius && !plan.same(from, to))?;
        // A chord that runs along an edge, right through a corner, gives way into its piece.
        let on_left = match place.y.abs() <= 4.0 * plan.slack {
            true => line.place(free.floor(behind.piece).center + behind.laps).y < 0.0,
            false => place.y > 0.0,
        };
        let (side, away) = if on_left { (LEFT, -line.left) } else { (RIGHT, line.left) };
        Some(Post { point: plan.flatten(corner + away * free.radius), side, gate, within: true })
    }
}

/// How far along some chords the point lies that is nearest to `point`.
fn progress(chords: impl Iterator<Item = (DVec3, DVec3)>, point: DVec3) -> f64 {
    let (mut gone, mut best) = (0.0, (f64::INFINITY, 0.0));
    for (from, to) in chords {
        let foot = nearest([from, to], point);
        if foot.distance(point) < best.0 {
            best = (foot.distance(point), gone + from.distance(foot));
        }
        gone += from.distance(to);
    }
    best.1
}
