//! A chunk's mesh, welded and checked, with its rim ready to be searched.

use glam::{Vec3, vec3};

use crate::chunks::Stored;
use crate::{Mesh, NONE, Result, memory};

/// No straight rim runs square to this, so few of a rim's vertices lie at one distance along it.
const SKEW: Vec3 = vec3(0.809, 0.587, 0.0);

/// An edge of the rim.
#[derive(Clone, Copy)]
pub struct Open {
    pub ends: [u32; 2],
    pub cell: u32,
    pub side: u32,
}

/// Both ends as one number, which is compared in one step.
fn key([from, to]: [u32; 2]) -> u64 {
    u64::from(from) << 32 | u64::from(to)
}

/// A chunk before it is sewn to its neighbors.
pub struct Draft {
    pub mesh: Mesh,
    /// The vertices on the rim, by their distance along [`SKEW`].
    pub rim: Vec<(f32, u32)>,
    /// The edges that only one cell has, sorted.
    pub open: Vec<Open>,
    bounds: (Vec3, Vec3),
}

impl Draft {
    /// Vertices count as one if they are `tolerance` apart on each axis.
    pub fn new(given: &Mesh, tolerance: f32) -> Result<Self> {
        ensure!(given.cell_count() > 0, "the mesh has no cells; it must fill its chunk");
        let mesh = given.weld(tolerance)?;
        ensure!(
            mesh.cell_count() == given.cell_count(),
            "a cell is under {tolerance} across; make it larger"
        );
        for (cell, vertices) in mesh.cells.iter().enumerate() {
            ensure!(
                mesh.area_vector(vertices).z > 0.0,
                "cell {cell} is clockwise or has no area; list its corners counter-clockwise"
            );
        }
        let (across, corners) = (mesh.across()?, mesh.corners());
        let mut open = memory::with_capacity(across.iter().filter(|&&it| it == NONE).count())?;
        for (range, cell) in mesh.cells.ranges().zip(0..) {
            for (corner, side) in range.clone().zip(0..) {
                let next = if corner + 1 < range.end { corner + 1 } else { range.start };
                let (ends, other) = ([corners[corner], corners[next]], across[corner]);
                if other == NONE {
                    open.push(Open { ends, cell, side });
                } else if across[other as usize] as usize != corner
                    || corners[other as usize] != ends[1]
                {
                    let [from, to] = ends.map(|vertex| mesh.positions[vertex as usize]);
                    return Err(invalid!(
                        "cells overlap at the edge from {from} to {to}; the mesh must fill its chunk once"
                    ));
                }
            }
        }
        open.sort_unstable_by_key(|edge| key(edge.ends));
        let along =
            |&Open { ends: [from, _], .. }: &Open| (mesh.positions[from as usize].dot(SKEW), from);
        let mut rim = memory::collect(open.iter().map(along))?;
        rim.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        rim.dedup();
        Ok(Self { bounds: mesh.bounds().unwrap_or_default(), mesh, rim, open })
    }

    /// The vertex of the rim that is nearest a point, if it is within `tolerance` on each axis.
    #[inline]
    pub fn vertex_at(&self, point: Vec3, tolerance: f32) -> Option<u32> {
        if point.cmplt(self.bounds.0 - tolerance).any()
            || point.cmpgt(self.bounds.1 + tolerance).any()
        {
            return None;
        }
        let (along, margin) = (point.dot(SKEW), 2.0 * tolerance);
        let first = self.rim.partition_point(|&(at, _)| at < along - margin);
        let near = self.rim[first..].iter().take_while(|&&(at, _)| at <= along + margin);
        let apart =
            |vertex: u32| (self.mesh.positions[vertex as usize] - point).abs().max_element();
        near.map(|&(_, vertex)| (apart(vertex), vertex))
            .filter(|&(apart, _)| apart <= tolerance)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, vertex)| vertex)
    }

    /// The open edge between two vertices.
    pub fn open_edge(&self, ends: [u32; 2]) -> Option<Open> {
        let found = self.open.binary_search_by_key(&key(ends), |edge| key(edge.ends));
        found.ok().map(|place| self.open[place])
    }
}

impl Stored for Draft {
    const KIND: u8 = 1;

    fn bytes(&self) -> usize {
        let corners = self.mesh.corners().len();
        size_of::<Self>()
            + self.mesh.bytes()
            + 4 * corners
            + 8 * self.rim.len()
            + size_of::<Open>() * self.open.capacity()
    }
}
