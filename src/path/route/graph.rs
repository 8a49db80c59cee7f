//! Convex pieces of ground, and the doors and hops between them: what a route is searched in.

use std::ops::Range;

use glam::DVec3;

use super::plan::Plan;
use crate::{Result, check, limits, memory};

/// A run of a buffer.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Span([u32; 2]);

impl Span {
    /// The items that a buffer has gained since it was `start` long.
    pub fn since<T>(start: usize, items: &[T]) -> Result<Self> {
        check::count("edges of the ground in one route", items.len(), limits::MAX_CORNERS)?;
        Ok(Self([start as u32, items.len() as u32]))
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.0[0] as usize..self.0[1] as usize
    }
}

/// Ground of one cost in which a straight line joins any two points.
#[derive(Debug, Clone, Copy)]
pub(super) struct Piece {
    /// The floor of the atlas that gives its shape.
    pub floor: u32,
    pub cost: f32,
    /// Whether its doors and hops are known yet.
    pub open: bool,
    pub doors: Span,
    pub hops: Span,
}

impl Piece {
    pub fn new(floor: u32, cost: f32) -> Self {
        Self { floor, cost, open: false, doors: Span::default(), hops: Span::default() }
    }
}

/// A stretch of an edge by which a piece can be left.
#[derive(Debug, Clone, Copy)]
pub(super) struct Door {
    /// The right end and the left, to one who leaves.
    pub ends: [DVec3; 2],
    pub to: u32,
    /// A number that it shares with the door back.
    pub node: u32,
    pub toll: f64,
}

/// A point of the plan, and the piece that it is in.
#[derive(Debug, Clone, Copy)]
pub(super) struct Spot {
    pub piece: u32,
    pub point: DVec3,
}

/// A user's link.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hop {
    pub from: DVec3,
    pub to: Spot,
    pub node: u32,
    pub cost: f64,
}

#[derive(Debug, Default)]
pub(super) struct DoorGraph {
    pub pieces: Vec<Piece>,
    pub doors: Vec<Door>,
    pub hops: Vec<Hop>,
    pub nodes: u32,
}

impl DoorGraph {
    pub fn clear(&mut self) {
        self.pieces.clear();
        self.doors.clear();
        self.hops.clear();
        self.nodes = 0;
    }

    #[inline]
    pub fn doors_of(&self, piece: u32) -> &[Door] {
        &self.doors[self.pieces[piece as usize].doors.range()]
    }

    /// Where the doors and the hops of the next piece to be opened start.
    pub fn begin(&self) -> [usize; 2] {
        [self.doors.len(), self.hops.len()]
    }

    pub fn add_door(
        &mut self,
        plan: &Plan,
        [from, to]: [u32; 2],
        ends: [DVec3; 2],
        toll: f64,
    ) -> Result<()> {
        let near = 4.0 * plan.slack + 1e-3 * ends[0].distance(ends[1]);
        let is_twin = |back: &&Door| {
            back.to == from && (0..2).all(|end| plan.gap(ends[end], back.ends[1 - end]) <= near)
        };
        let twin = self.doors_of(to).iter().find(is_twin).map(|back| back.node);
        let node = twin.unwrap_or_else(|| self.new_node());
        memory::push(&mut self.doors, Door { ends, to, node, toll })
    }

    pub fn add_hop(&mut self, from: DVec3, to: Spot, cost: f64) -> Result<()> {
        let node = self.new_node();
        memory::push(&mut self.hops, Hop { from, to, node, cost })
    }

    /// Gives a piece all that was added since [`begin`](Self::begin).
    pub fn finish(&mut self, piece: u32, [doors, hops]: [usize; 2]) -> Result<()> {
        let (doors, hops) = (Span::since(doors, &self.doors)?, Span::since(hops, &self.hops)?);
        let piece = &mut self.pieces[piece as usize];
        *piece = Piece { open: true, doors, hops, ..*piece };
        Ok(())
    }

    fn new_node(&mut self) -> u32 {
        self.nodes += 1;
        self.nodes - 1
    }
}
