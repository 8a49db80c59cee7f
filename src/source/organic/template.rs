//! The tables of integers that all chunks of one side share.
//!
//! Every quad starts at a vertex of the lattice and runs along an edge that was not dissolved. So a
//! chunk's cells are numbered by the corners of its triangles, skipping those whose edge is gone.

use std::ops::Range;

use glam::IVec2;

use super::hexagon::Hexagon;
use super::lattice::{GROUPS, MIDPOINT, VERTEX, center_site, neighbor, steps};
use crate::mesh::Candidates;
use crate::{Chunk, NONE, Result, memory};

/// A vertex that every chunk has: one of the points of a site.
#[derive(Debug, Clone, Copy)]
pub struct Point {
    pub site: IVec2,
    pub number: usize,
}

/// A corner of a triangle, and the edge that starts there.
#[derive(Debug, Clone, Copy)]
pub struct Corner {
    /// Its vertex and its edge's midpoint, as indices of `points`.
    pub vertex: u32,
    pub midpoint: u32,
    /// The corner across its edge. On the border, the number of corners plus its place in `border`.
    pub twin: u32,
}

#[derive(Debug)]
pub struct Template {
    pub hexagon: Hexagon,
    pub candidates: Candidates,
    /// The lattice vertices and midpoints: the inner ones, then each group of the border. A vertex's
    /// place here is the index in its id; the centers of single triangles come after them.
    pub points: Vec<Point>,
    /// Where each group starts in `points`, and where the last ends.
    group_starts: [usize; GROUPS + 1],
    pub corners: Vec<Corner>,
    /// For each edge on the border: the direction of the next chunk, and the corner across in it.
    pub border: Vec<(usize, u32)>,
}

impl Template {
    pub fn new(side: u32) -> Result<Self> {
        let hexagon = Hexagon::new(side, 1.0)?;
        let (vertices, across) = (hexagon.mesh.corners(), hexagon.mesh.across()?);
        // Doubled coordinates make midpoints whole.
        let reach = 2 * side as i32;
        let centers = [0, 1, 2, 3, 4, 5]
            .map(|d| 2 * center_site(neighbor(Chunk::ORIGIN, d), Chunk::ORIGIN, side).as_ivec2());
        let group_of = |at: IVec2| {
            let on = |d: usize| steps(at - centers[d % 6]) <= reach;
            let side =
                (steps(at) == reach).then(|| (0..6).find(|&d| on(d) && !on(d + 5))).flatten();
            side.map(|d| if on(d + 1) { 6 + d } else { d })
        };
        // Within a group the order is that of the lattice, and so the same in each chunk that shares it.
        let mut members: [Vec<IVec2>; GROUPS + 1] = Default::default();
        for at in (-reach..=reach).flat_map(|j| (-reach..=reach).map(move |i| IVec2::new(i, j))) {
            if steps(at) <= reach {
                memory::push(&mut members[group_of(at).map_or(0, |group| group + 1)], at)?;
            }
        }
        let width = 2 * reach as usize + 1;
        let slot = |at: IVec2| (at.y + reach) as usize * width + (at.x + reach) as usize;
        let mut index_at = memory::filled(width * width, NONE)?;
        let mut points = memory::with_capacity(members.iter().map(Vec::len).sum())?;
        let group_starts = members.map(|members| {
            for at in members {
                index_at[slot(at)] = points.len() as u32;
                let number = [[VERTEX, MIDPOINT], [MIDPOINT + 2, MIDPOINT + 1]][at.y as usize & 1]
                    [at.x as usize & 1];
                points.push(Point { site: at >> 1, number });
            }
            points.len()
        });

        let site = |corner: usize| hexagon.sites[vertices[corner] as usize];
        let midpoint = |corner: usize| site(corner) + site(next(corner));
        let open: Vec<usize> =
            (0..vertices.len()).filter(|&corner| across[corner] == NONE).collect();
        let mut corners = memory::collect((0..vertices.len()).map(|corner| Corner {
            vertex: index_at[slot(2 * site(corner))],
            midpoint: index_at[slot(midpoint(corner))],
            twin: across[corner],
        }))?;
        let mut border = Vec::new();
        for &corner in &open {
            let direction = group_of(midpoint(corner)).expect("an open edge lies on a side");
            let twin = open
                .iter()
                .find(|&&other| midpoint(other) == midpoint(corner) - centers[direction]);
            corners[corner].twin = (vertices.len() + border.len()) as u32;
            border.push((direction, *twin.expect("opposite sides match") as u32));
        }
        Ok(Self {
            candidates: Candidates::of_lattice(&hexagon.mesh)?,
            hexagon,
            points,
            group_starts,
            corners,
            border,
        })
    }

    /// The points that no other chunk shares.
    pub fn inner(&self) -> Range<usize> {
        0..self.group_starts[0]
    }

    /// The points of a group of the border.
    pub fn group(&self, group: usize) -> Range<usize> {
        self.group_starts[group]..self.group_starts[group + 1]
    }

    pub fn triangle_count(&self) -> usize {
        self.hexagon.triangles.len()
    }
}

/// The next corner of the same triangle.
#[inline]
pub fn next(corner: usize) -> usize {
    if corner % 3 == 2 { corner - 2 } else { corner + 1 }
}
