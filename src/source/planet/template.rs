//! The tables of integers that all chunks with the same number of sides share.
//!
//! A chunk is the plane's hexagon. A five-sided one lacks the last of its six sectors, and is glued
//! shut. Its points are numbered from the rim, counter-clockwise, and side `d` starts at corner `d`.

use foldhash::HashMap;
use glam::IVec2;

use super::net::STEPS;
use crate::mesh::Candidates;
use crate::source::organic::Hexagon;
use crate::{Csr, Mesh, NONE, Result, memory};

/// A corner of a triangle, and the edge that starts there.
#[derive(Clone, Copy)]
pub struct Corner {
    /// The numbers of its vertex and of its edge's midpoint.
    pub vertex: u32,
    pub midpoint: u32,
    /// The corner across its edge, or `NONE` on the rim.
    pub twin: u32,
}

/// A vertex of the lattice: so far along the two steps of a wedge, in thirds of an edge.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub number: u32,
    pub wedge: usize,
    pub along: [i64; 2],
}

pub struct Template {
    pub candidates: Candidates,
    pub corners: Vec<Corner>,
    pub vertices: Vec<Vertex>,
    /// The vertices and midpoints. The centers of single triangles are numbered after them.
    pub point_count: usize,
}

/// A point's sector, and its steps toward the sector's first corner and toward its second.
fn polar(at: IVec2) -> (usize, [i64; 2]) {
    let steps = |sector: usize| {
        [at.as_i64vec2().perp_dot(STEPS[(sector + 1) % 6]), STEPS[sector].perp_dot(at.as_i64vec2())]
    };
    let mut sectors = (0..6).map(|sector| (sector, steps(sector)));
    sectors.find(|(_, [i, j])| *i > 0 && *j >= 0).unwrap_or_default()
}

impl Template {
    pub fn new(hexagon: &Hexagon, side: u32, sides: usize) -> Result<Self> {
        // Doubled coordinates make midpoints whole.
        let length = 2 * i64::from(side);
        let (mut numbers, mut point_count) = (HashMap::default(), sides * length as usize);
        memory::reserve_table(&mut numbers, 4 * hexagon.sites.len())?;
        let mut number = |doubled: IVec2| {
            let (sector, [i, j]) = polar(doubled);
            if i + j == length {
                return ((sector % sides) as i64 * length + j) as u32;
            }
            *numbers.entry((sector % sides, i, j)).or_insert_with(|| {
                point_count += 1;
                point_count as u32 - 1
            })
        };

        let mut corners = memory::with_capacity(hexagon.mesh.corners().len())?;
        let mut vertices = memory::with_capacity(corners.capacity())?;
        // The hexagon's own index for each numbered vertex, which its patterns go by.
        let mut indices = memory::filled(4 * hexagon.sites.len(), NONE)?;
        for triangle in hexagon.mesh.corners().as_chunks::<3>().0 {
            let sites = triangle.map(|vertex| hexagon.sites[vertex as usize]);
            if polar(sites.iter().sum()).0 >= sides {
                continue;
            }
            for (k, site) in sites.into_iter().enumerate() {
                let (vertex, midpoint) = (number(2 * site), number(site + sites[(k + 1) % 3]));
                corners.push(Corner { vertex, midpoint, twin: NONE });
                indices[vertex as usize] = triangle[k];
                // A sector's first half lies in the wedge before its side, and its second in the next.
                let (sector, [i, j]) = polar(site);
                let (wedge, along) = match j >= i {
                    true => (sector, [2 * i + j, j - i]),
                    false => (sector + sides - 1, [i - j, i + 2 * j]),
                };
                vertices.push(Vertex { number: vertex, wedge: wedge % sides, along });
            }
        }
        vertices.sort_unstable_by_key(|vertex| vertex.number);
        vertices.dedup_by_key(|vertex| vertex.number);

        let triangles = memory::collect(corners.iter().map(|at| indices[at.vertex as usize]))?;
        let mesh = Mesh::trusted(memory::zeroed(hexagon.sites.len())?, Csr::uniform(3, triangles)?);
        corners.iter_mut().zip(mesh.across()?).for_each(|(corner, &twin)| corner.twin = twin);
        Ok(Self { candidates: Candidates::of_lattice(&mesh)?, corners, vertices, point_count })
    }
}
