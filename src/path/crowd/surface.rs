//! A map as convex, flat facets, each with coordinates of its own.
//!
//! Those count from the facet's center and lie in its plane. So nothing that walks them knows of hills,
//! planets or joins: it only crosses sides.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::Mesh;

/// A cell with more corners than this is cut into triangles.
pub(super) const MOST_SIDES: usize = 32;

#[derive(Debug, Clone, Copy)]
pub(super) struct Facet {
    pub center: Vec3,
    pub cell: u32,
    /// Its sides, which run counter-clockwise.
    pub first: u32,
    pub end: u32,
}

impl Facet {
    #[inline(always)]
    pub fn sides(&self) -> Range<usize> {
        self.first as usize..self.end as usize
    }

    /// The side `count` after another, for a count of at most all.
    #[inline(always)]
    pub fn after(&self, side: u32, count: u32) -> u32 {
        let lap = select_unpredictable(side + count >= self.end, self.end - self.first, 0);
        side + count - lap
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Side {
    pub start: Vec2,
    /// From its start to its end.
    pub along: Vec2,
    /// The facet across it, and the same side as that has it, or `NONE`.
    pub facet: u32,
    pub twin: u32,
    /// The share of it at each end that is never crossed.
    pub trim: f32,
}

impl Side {
    #[inline(always)]
    pub fn at(&self, share: f32) -> Vec2 {
        self.start + self.along * share
    }

    /// How far a point is on the facet's side of it, times its length.
    #[inline(always)]
    pub fn depth(&self, point: Vec2) -> f32 {
        self.along.perp_dot(point - self.start)
    }

    /// The share of it at which a line crosses it.
    #[inline(always)]
    pub fn crossing(&self, point: Vec2, direction: Vec2) -> f32 {
        direction.perp_dot(point - self.start) / direction.perp_dot(self.along)
    }

    /// The share of it that is nearest a point.
    #[inline(always)]
    pub fn nearest(&self, point: Vec2) -> f32 {
        self.along.dot(point - self.start) / self.along.length_squared()
    }
}

#[derive(Debug, Default)]
pub(super) struct Surface {
    pub mesh: Arc<Mesh>,
    pub facets: Vec<Facet>,
    pub sides: Vec<Side>,
    /// The vertex that each side starts at. Across a join, copies have one number.
    pub vertices: Vec<u32>,
    pub vertex_count: usize,
    /// The first facet of each cell, and then the number of facets.
    pub firsts: Vec<u32>,
    /// The X and Y of each facet. Empty on a level map, where they are the map's.
    pub axes: Vec<[Vec3; 2]>,
    /// Pairs of neighboring cells whose facets do not meet, as where three share an edge.
    pub gaps: Vec<[u32; 2]>,
    /// The usual length of a side.
    pub size: f32,
    /// How far units stay from walls, so that rounding puts none inside.
    pub skin: f32,
    /// The distance across the map.
    pub extent: f32,
}

impl Surface {
    #[inline(always)]
    pub fn facets_of(&self, cell: u32) -> Range<u32> {
        self.firsts[cell as usize]..self.firsts[cell as usize + 1]
    }

    #[inline(always)]
    pub fn sides_of(&self, facet: u32) -> &[Side] {
        &self.sides[self.facets[facet as usize].sides()]
    }

    /// A vector of the map, in a facet's plane.
    #[inline(always)]
    pub fn flatten(&self, facet: u32, vector: Vec3) -> Vec2 {
        let axes = self.axes.get(facet as usize);
        axes.map_or(vector.truncate(), |[x, y]| Vec2::new(x.dot(vector), y.dot(vector)))
    }

    /// A vector of a facet, in the map.
    #[inline(always)]
    pub fn raise(&self, facet: u32, vector: Vec2) -> Vec3 {
        self.axes
            .get(facet as usize)
            .map_or(vector.extend(0.0), |&[x, y]| x * vector.x + y * vector.y)
    }

    /// The facet across a side, and there the point at a share of that side.
    #[inline(always)]
    pub fn cross(&self, side: &Side, share: f32) -> (u32, Vec2) {
        (side.facet, self.sides[side.twin as usize].at(1.0 - share))
    }

    /// A vector of the facet with the side `from`, in that with its twin `to`, when the two lie flat.
    #[inline(always)]
    pub fn turn(&self, from: &Side, to: &Side, vector: Vec2) -> Vec2 {
        if self.axes.is_empty() {
            return vector;
        }
        let turn = Vec2::new(from.along.dot(to.along), from.along.perp_dot(to.along));
        (turn / -from.along.length_squared()).rotate(vector)
    }

    /// The same for a point.
    #[inline(always)]
    pub fn carry(&self, from: &Side, to: &Side, point: Vec2) -> Vec2 {
        to.at(1.0) + self.turn(from, to, point - from.start)
    }

    /// A point of a facet, drawn toward the center until it is a skin inside each side that is `barred`.
    pub fn keep_off(&self, facet: u32, point: Vec2, barred: impl Fn(usize) -> bool) -> Vec2 {
        let mut share = 1f32;
        for at in self.facets[facet as usize].sides().filter(|&at| barred(at)) {
            let side = &self.sides[at];
            let (center, depth) = (side.depth(Vec2::ZERO), side.depth(point));
            let least = (self.skin * side.along.length()).min(center / 2.0);
            if depth < least {
                share = share.min((center - least) / (center - depth));
            }
        }
        point * share.max(0.0)
    }
}
