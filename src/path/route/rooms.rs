//! Where the center of a unit with a radius can be.
//!
//! What is left of a door, away from the walls, is its gaps. Where the walls' margins cut right
//! across a floor, a chord runs within them, and the gaps that no chord parts belong to one room.
//! Rooms and gaps are searched as floors and doors are, and a way exists exactly if the unit fits.

use std::ops::Range;

use foldhash::HashMap;
use glam::{DVec2, DVec3};

use super::graph::{DoorGraph, Span};
use super::plan::{Line, Plan, edges};
use crate::path::journal::Revision;
use crate::{Result, memory};

/// What is near one floor.
#[derive(Debug, Clone, Copy)]
pub(super) struct Margins {
    pub walls: Span,
    pub chords: Span,
    /// Its newest room.
    pub room: u32,
}

#[derive(Debug, Default)]
pub(super) struct Rooms {
    subject: Option<(Revision, f64)>,
    pub graph: DoorGraph,
    /// For each room, a point in it and the room before it on its floor.
    pub inside: Vec<(DVec3, u32)>,
    pub margins: HashMap<u32, Margins>,
    pub walls: Vec<[DVec3; 2]>,
    pub chords: Vec<[DVec3; 2]>,
    pub flood: Vec<u32>,
    /// For each floor, its place in the flood, if the flood names it there.
    pub flooded: Vec<u32>,
    pub blocked: Vec<[f64; 2]>,
    /// Those of the edges of one floor.
    lines: Vec<Line>,
}

impl Rooms {
    /// Forgets all rooms, unless they are of this state of a prepared map and of this radius.
    pub fn reset(&mut self, prepared: Option<Revision>, radius: f64) {
        let subject = prepared.map(|revision| (revision, radius));
        if radius > 0.0
            && (std::mem::replace(&mut self.subject, subject) != subject || subject.is_none())
        {
            self.graph.clear();
            self.inside.clear();
            self.margins.clear();
            self.walls.clear();
            self.chords.clear();
        }
    }

    pub fn are_parted(&self, plan: &Plan, margins: Margins, points: [DVec3; 2]) -> bool {
        self.chords[margins.chords.range()].iter().any(|&[from, to]| {
            let [one, other] = points.map(|point| plan.side(from, to, point) > 0.0);
            one != other
        })
    }

    /// Adds the chords of a floor: across the margin of one wall, and between two whose margins meet.
    pub fn add_chords(
        &mut self,
        plan: &Plan,
        corners: &[DVec3],
        first: usize,
        radius: f64,
    ) -> Result<()> {
        let mut add = |[from, to]: [DVec3; 2]| match plan.same(from, to) {
            true => Ok(()),
            false => memory::push(&mut self.chords, [from, to]),
        };
        self.lines.clear();
        if first < self.walls.len() {
            memory::reserve(&mut self.lines, corners.len())?;
            self.lines.extend(edges(corners).map(|[a, b]| plan.line(a, b)));
        }
        for (at, &wall) in self.walls.iter().enumerate().skip(first) {
            let mut last = None;
            for ([a, b], line) in edges(corners).zip(&self.lines) {
                if let Some([from, to]) = margin(line, wall, radius) {
                    let point = plan.between(a, b, from.midpoint(to) / line.length);
                    last.replace(point).map_or(Ok(()), |last| add([last, point]))?;
                }
            }
            let is_apart = |other: &&[DVec3; 2]| other[0] != wall[1] && other[1] != wall[0];
            for &other in self.walls[first..at].iter().filter(is_apart) {
                let [from, to] = plan.bridge(wall, other);
                if from.distance(to) < 2.0 * radius
                    && plan.holds(corners, plan.between(from, to, 0.5), plan.slack)
                {
                    add([from, to])?;
                }
            }
        }
        Ok(())
    }

    /// Lists the stretches of a line that lie too near some walls, in order, and then its end.
    pub fn block(&mut self, line: &Line, walls: Range<usize>, radius: f64) -> Result<()> {
        self.blocked.clear();
        let stretches = self.walls[walls].iter().filter_map(|&wall| margin(line, wall, radius));
        for stretch in stretches.chain([[line.length; 2]]) {
            memory::push(&mut self.blocked, stretch)?;
        }
        self.blocked.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        Ok(())
    }
}

/// The stretch of a line that lies within `radius` of a wall.
fn margin(line: &Line, wall: [DVec3; 2], radius: f64) -> Option<[f64; 2]> {
    let ([a, b], mut stretch) =
        (wall.map(|end| line.place(end)), [f64::INFINITY, f64::NEG_INFINITY]);
    if (a.y.min(b.y) >= radius) | (a.y.max(b.y) <= -radius) {
        return None;
    }
    let mut cover = |along: f64| stretch = [stretch[0].min(along), stretch[1].max(along)];
    for end in [a, b].into_iter().filter(|end| end.y.abs() < radius) {
        let half = (radius * radius - end.y * end.y).sqrt();
        cover(end.x - half);
        cover(end.x + half);
    }
    let aside: DVec2 = (b - a).perp().normalize_or_zero() * radius;
    for [a, b] in [[a + aside, b + aside], [a - aside, b - aside]] {
        if (a.y < 0.0) != (b.y < 0.0) {
            cover(a.x + (b.x - a.x) * (a.y / (a.y - b.y)));
        }
    }
    let [from, to] = [stretch[0].max(0.0), stretch[1].min(line.length)];
    (from < to).then_some([from, to])
}
