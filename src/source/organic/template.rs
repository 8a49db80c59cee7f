//! The tables of integers that all chunks of one side share.
//!
//! Every quad starts at a vertex of the lattice and runs along an edge that was not dissolved. So a
//! chunk's cells are numbered by the corners of its triangles, skipping those whose edge is gone.

use std::ops::Range;

use glam::IVec2;

use super::hexagon::Hexagon;
use super::lattice::{GROUPS, MIDPOINT, VERTEX, center_site, neighbor, steps};
use super::spokes::Spokes;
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
    /// The corner across its edge, as 4 times its triangle plus its place there. The triangles of `border`
    /// are numbered after the chunk's own.
    pub twin: u32,
}

pub struct Template {
    pub hexagon: Hexagon,
    pub spokes: Spokes,
    /// The lattice vertices and midpoints: the inner ones, then each group of the border. A vertex's
    /// place here is the index in its id; the centers of single triangles come after them.
    pub points: Vec<Point>,
    /// Where each group starts in `points`, and where the last ends.
    group_starts: [usize; GROUPS + 1],
    /// Those of each triangle. The fourth is the gap of a single triangle, which is its own partner. Its
    /// midpoint is the triangle's center, numbered after `points`.
    pub corners: Vec<[Corner; 4]>,
    /// For each edge on the border: the direction of the next chunk, and the triangle across in it.
    pub border: Vec<(usize, usize)>,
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
        // Edge `k` of a triangle is edge `k` of the one across it.
        let twin = |corner: usize, triangle: usize| (4 * triangle + corner % 3) as u32;
        let corner = |corner: usize| Corner {
            vertex: index_at[slot(2 * site(corner))],
            midpoint: index_at[slot(midpoint(corner))],
            twin: if across[corner] == NONE {
                NONE
            } else {
                twin(corner, across[corner] as usize / 3)
            },
        };
        let mut corners = memory::collect((0..hexagon.triangles.len()).map(|triangle| {
            let [a, b, c] = [0, 1, 2].map(|k| corner(3 * triangle + k));
            [
                a,
                b,
                c,
                Corner {
                    vertex: NONE,
                    midpoint: (points.len() + triangle) as u32,
                    twin: twin(0, triangle),
                },
            ]
        }))?;
        let mut border = Vec::new();
        for &corner in &open {
            let direction = group_of(midpoint(corner)).expect("an open edge lies on a side");
            let other = open
                .iter()
                .find(|&&other| midpoint(other) == midpoint(corner) - centers[direction]);
            corners[corner / 3][corner % 3].twin = twin(corner, corners.len() + border.len());
            border.push((direction, other.expect("opposite sides match") / 3));
        }
        Ok(Self { spokes: hexagon.spokes()?, hexagon, points, group_starts, corners, border })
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
fn next(corner: usize) -> usize {
    if corner % 3 == 2 { corner - 2 } else { corner + 1 }
}
