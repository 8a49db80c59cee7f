//! One chunk before relaxation: its quads, and where their vertices start.

use arrayvec::ArrayVec;
use fearless_simd::Level;
use glam::{DVec3, IVec3};

use super::globe::Globe;
use super::map;
use super::net::{Net, Site};
use super::sweep::UNITS_IN_EDGE;
use super::template::{Corner, Template};
use crate::chunks::Stored;
use crate::mesh::Matching;
use crate::source::organic::{Hexagon, OrganicOptions};
use crate::{Chunk, NONE, Result, memory};

/// All that the chunks of one planet are made from.
pub struct PlanetSource {
    pub seed: u64,
    pub options: OrganicOptions,
    pub globe: Globe,
    /// The vector instructions to use.
    pub level: Level,
    hexagon: Hexagon,
    /// For five sides and for six.
    templates: [Template; 2],
}

/// Marks what lies across the rim. The other bits say which edge of the rim that is.
pub const ON_RIM: u32 = 1 << 31;

pub struct Draft {
    pub chunk: Chunk,
    /// The chunk across each side.
    pub around: ArrayVec<Chunk, 6>,
    /// Its center in units, with few enough bits that `f64` holds it exactly.
    anchor: DVec3,
    /// The low bits of each vertex's absolute position, in [units](UNITS_IN_EDGE).
    pub points: Vec<IVec3>,
    /// Each starts at a vertex of the lattice, so its side `k` always meets a side `3 - k`.
    pub quads: Vec<[u32; 4]>,
    /// The cell across each side of each quad.
    pub across: Vec<[u32; 4]>,
    /// The cell on each edge of the rim. That edge starts at the vertex of the same number.
    pub rim: Vec<u32>,
}

impl Draft {
    /// From the low bits of a point of this chunk to all of it. Every chunk gives the same.
    #[inline]
    pub fn unwrapper(&self) -> impl Fn(IVec3) -> DVec3 + use<> {
        let (anchor, low) = (self.anchor, self.anchor.as_i64vec3().as_ivec3());
        move |point| anchor + point.wrapping_sub(low).as_dvec3()
    }
}

impl Stored for Draft {
    const KIND: u8 = 1;

    fn bytes(&self) -> usize {
        size_of::<Self>() + 12 * self.points.capacity() + 32 * self.quads.len() + 4 * self.rim.len()
    }
}

/// Scratch buffers for one thread.
#[derive(Default)]
pub struct Drafter {
    matching: Matching,
    edges: Vec<Edge>,
}

/// What is known about the edge that starts at a corner.
#[derive(Clone, Copy, Default)]
struct Edge {
    /// The cell that starts along it.
    cell: u32,
    /// The edges before and after it, round its rhombus or single triangle.
    before: u32,
    after: u32,
    center: u32,
}

impl PlanetSource {
    pub fn new(seed: u64, frequency: u32, options: OrganicOptions, level: Level) -> Result<Self> {
        let hexagon = Hexagon::new(options.side, 1.0)?;
        let template = |sides| Template::new(&hexagon, options.side, sides);
        let (templates, globe) = ([template(5)?, template(6)?], Globe::new(frequency, &options));
        Ok(Self { seed, options, globe, level, hexagon, templates })
    }

    /// The units of fixed point in a unit of length.
    pub fn scale(&self) -> f64 {
        f64::from(UNITS_IN_EDGE) / f64::from(self.options.edge)
    }

    /// The vertices along one side of a chunk, with one of its ends.
    pub fn side_length(&self) -> usize {
        2 * self.options.side as usize
    }

    pub fn draft(&self, chunk: Chunk, Drafter { matching, edges }: &mut Drafter) -> Result<Draft> {
        let site = self.globe.site(chunk)?;
        let around = self.globe.net.around(site);
        let template = &self.templates[around.len() - 5];
        let (pairing, preferred, random) = self.hexagon.plan(self.seed, &self.options, chunk);
        template.candidates.choose(pairing, preferred, random, matching)?;
        let gone = |corner: usize| u8::from(template.candidates.is_gone(matching, corner));

        let mut points = self.lattice_points(template, site)?;
        let (corners, mut cells) = (&template.corners[..], 0);
        memory::resize(edges, corners.len(), Edge::default())?;
        for (triangle, own) in corners.as_chunks::<3>().0.iter().enumerate() {
            let (first, gaps) = (3 * triangle as u32, [0, 1, 2].map(|k| gone(3 * triangle + k)));
            let gap = usize::from(gaps[1] + 2 * gaps[2]);
            let mut center = own[gap].midpoint;
            if gaps == [0; 3] {
                let [a, b, c] = own.map(|corner| points[corner.vertex as usize]);
                center = points.len() as u32;
                memory::push(
                    &mut points,
                    a.wrapping_add((b.wrapping_sub(a) + c.wrapping_sub(a)) / 3),
                )?;
            }
            // Where an edge is gone, the way round leads on through the triangle across it.
            let step = |k: usize, by: u32| {
                let through = (own[k].twin / 3 * 3).wrapping_add((own[k].twin % 3 + by) % 3);
                std::hint::select_unpredictable(gaps[k] == 0, first + k as u32, through)
            };
            for k in 0..3 {
                let (before, after) = (step((k + 2) % 3, 2), step((k + 1) % 3, 1));
                edges[3 * triangle + k] = Edge { cell: cells, before, after, center };
                cells += u32::from(1 - gaps[k]);
            }
        }

        // A dissolved edge's entry is overwritten by that of the next cell, or is a spare last one.
        let (mut quads, mut across) =
            (memory::zeroed(cells as usize + 1)?, memory::zeroed(cells as usize + 1)?);
        let mut rim = memory::zeroed(around.len() * self.side_length())?;
        for (edge, own) in edges.iter().zip(corners) {
            let (edge_at, before) = (|at: u32| edges[at as usize], corners[edge.before as usize]);
            let after = edge_at(edge.after).cell;
            quads[edge.cell as usize] = [own.vertex, own.midpoint, edge.center, before.midpoint];
            across[edge.cell as usize] = [
                match own.twin {
                    NONE => {
                        rim[own.vertex as usize..][..2].copy_from_slice(&[edge.cell, after]);
                        ON_RIM | own.vertex
                    }
                    twin => edge_at(edge_at(twin).after).cell,
                },
                after,
                edge_at(edge.before).cell,
                if before.twin == NONE {
                    ON_RIM | before.midpoint
                } else {
                    edge_at(before.twin).cell
                },
            ];
        }
        quads.pop();
        across.pop();
        let center = map::direction(self.globe.net, site) * (self.globe.radius * self.scale());
        let anchor = (center.as_i64vec3() & !1023).as_dvec3();
        Ok(Draft { chunk, around, anchor, points, quads, across, rim })
    }

    /// The vertices of the lattice on the sphere, and the midpoints between them.
    fn lattice_points(&self, template: &Template, site: Site) -> Result<Vec<IVec3>> {
        let (wedges, thirds) = (self.globe.net.wedges(site), 3 * i64::from(self.options.side));
        let (fine, radius) = (Net { size: thirds * self.globe.net.size }, self.globe.radius);
        let mut points = memory::with_capacity(template.point_count + template.corners.len() / 16)?;
        points.resize(template.point_count, IVec3::ZERO);
        for vertex in &template.vertices {
            let wedge = wedges[vertex.wedge];
            let [first, second] = wedge.steps();
            let at = wedge.site.at * thirds + first * vertex.along[0] + second * vertex.along[1];
            let point: DVec3 =
                map::direction(fine, Site { at, ..wedge.site }) * (radius * self.scale());
            // Even numbers have whole midpoints, which are then the same from either end.
            points[vertex.number as usize] = (point.as_i64vec3() & !1).as_ivec3();
        }
        for own in template.corners.as_chunks::<3>().0 {
            let ends = own.map(|Corner { vertex, .. }| points[vertex as usize]);
            for k in 0..3 {
                let half = ends[(k + 1) % 3].wrapping_sub(ends[k]) >> 1;
                points[own[k].midpoint as usize] = ends[k].wrapping_add(half);
            }
        }
        Ok(points)
    }
}
