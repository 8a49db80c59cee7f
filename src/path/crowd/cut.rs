//! Cutting a map into facets.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{DVec3, Vec2, Vec3Swizzles};

use super::parts::Parts;
use super::surface::{Facet, MOST_SIDES, Side, Surface};
use crate::mesh::spatial::polygon::orient;
use crate::mesh::{Carving, JUNCTION, match_edges};
use crate::path::PathMap;
use crate::path::embedding::Geometry;
use crate::{Csr, Mesh, NONE, Result, memory};

/// The skin, as a share of the usual side.
const SKIN: f32 = 1e-3;
/// Lengths from the inverse of this up to it have squares that `f32` holds.
const LARGEST: f32 = 1e15;

type Outline = ArrayVec<u32, MOST_SIDES>;

impl Surface {
    pub fn new(map: &PathMap) -> Result<Self> {
        let (geometry, mesh) = (map.geometry()?, Arc::clone(map.shared_mesh()?));
        let carving = if map.globe()?.is_none() { mesh.carving()? } else { None };
        let parts = carving.map(|carving| Parts::new(&mesh, carving)).transpose()?;
        let shapes = parts.as_ref().map_or(&*mesh, |parts| &parts.shapes);
        let mut surface = Self { mesh: Arc::clone(&mesh), ..Self::default() };
        let outlines = surface.cut(shapes, parts.as_ref())?;
        surface.place(shapes, &outlines)?;
        surface.measure()?;
        surface.join(geometry, &outlines, shapes.vertex_count())?;
        parts.iter().try_for_each(|parts| parts.join(&mut surface, geometry, &outlines))?;
        surface.find_gaps(carving)?;
        let number = |&vertex: &u32| match &parts {
            Some(parts) => parts.places[vertex as usize],
            None => mesh.copies(vertex).fold(vertex, u32::min),
        };
        surface.vertices = memory::collect(outlines.items.iter().map(number))?;
        surface.vertex_count = shapes.vertex_count();
        Ok(surface)
    }

    /// The vertices of each facet, among those of `shapes`: the parts of a cell if it has any, a whole
    /// cell if that is convex and the map level, or else a triangle.
    fn cut(&mut self, shapes: &Mesh, parts: Option<&Parts>) -> Result<Csr> {
        let (mesh, level) = (&*self.mesh, self.mesh.level().is_some());
        let slack = mesh.lay()?.slack;
        let parts_of = |cell| parts.map_or(0..0, |parts| parts.carving.parts_of(cell));
        let mut outlines = Csr::with_capacity(mesh.cell_count(), mesh.corners().len())?;
        self.firsts = memory::with_capacity(mesh.cell_count() + 1)?;
        for (vertices, cell) in mesh.cells.iter().zip(0..) {
            self.firsts.push(outlines.len() as u32);
            let clockwise = level && mesh.area_vector(vertices).z < 0.0;
            let mut add = |vertices: &[u32], part: Option<u32>| {
                let mut outline = Outline::from_iter(vertices.iter().copied());
                if clockwise {
                    outline.reverse();
                }
                for &vertex in mesh.junctions_of(cell)?.flat_map(|other| mesh.cells.of(other)) {
                    split_at(shapes, &mut outline, vertex, [slack, JUNCTION]);
                }
                if let Some(parts) = parts {
                    let mut meet = |other: u32| {
                        for &vertex in shapes.cells.of(other) {
                            split_at(shapes, &mut outline, vertex, [parts.slack, 0.0]);
                        }
                    };
                    match part {
                        Some(part) => parts.beside(part).for_each(&mut meet),
                        None => mesh.cells_beside(cell)?.flat_map(parts_of).for_each(&mut meet),
                    }
                }
                memory::reserve(&mut outlines.items, outline.len())?;
                outlines.items.extend_from_slice(&outline);
                outlines.end_row()
            };
            if !parts_of(cell).is_empty() {
                parts_of(cell).try_for_each(|part| add(shapes.cells.of(part), Some(part)))?;
            } else if level && vertices.len() <= MOST_SIDES && is_convex(mesh, vertices, clockwise)
            {
                add(vertices, None)?;
            } else {
                let triangles = &mesh.triangles()?[mesh.triangles_of_cell(cell)?];
                triangles.iter().try_for_each(|triangle| add(triangle, None))?;
            }
        }
        self.firsts.push(outlines.len() as u32);
        Ok(outlines)
    }

    /// Gives each facet its plane and its sides.
    fn place(&mut self, mesh: &Mesh, outlines: &Csr) -> Result<()> {
        let level = self.mesh.level().is_some();
        self.facets = memory::with_capacity(outlines.len())?;
        self.sides = memory::with_capacity(outlines.items.len())?;
        self.axes = memory::with_capacity(if level { 0 } else { outlines.len() })?;
        for cell in 0..self.mesh.cell_count() as u32 {
            for vertices in self.facets_of(cell).map(|facet| outlines.of(facet)) {
                let (center, first) = (mesh.mean_of(vertices), self.sides.len() as u32);
                let [x, y] = if level { [DVec3::X, DVec3::Y] } else { plane(mesh, vertices) };
                let flat = |way: DVec3| Vec2::new(way.dot(x) as f32, way.dot(y) as f32);
                for (&from, &to) in vertices.iter().zip(vertices.iter().cycle().skip(1)) {
                    let (from, to) = (mesh.exact(from), mesh.exact(to));
                    let (start, along) = (flat(from - center.as_dvec3()), flat(to - from));
                    self.sides.push(Side { start, along, facet: NONE, twin: NONE, trim: 0.0 });
                }
                self.facets.push(Facet { center, cell, first, end: self.sides.len() as u32 });
                self.axes.extend((!level).then(|| [x.as_vec3(), y.as_vec3()]));
            }
        }
        Ok(())
    }

    fn measure(&mut self) -> Result<()> {
        let (min, max) = self.mesh.bounds().unwrap_or_default();
        let farthest = min.abs().max(max.abs()).max_element();
        let total: f64 = self.sides.iter().map(|side| side.along.as_dvec2().length()).sum();
        self.size =
            if self.sides.is_empty() { 1.0 } else { (total / self.sides.len() as f64) as f32 };
        ensure!(
            farthest <= LARGEST && self.size >= 1.0 / LARGEST,
            "the map's edges are about {:e} long and lie up to {farthest:e} out; a crowd needs both \
             between {:e} and {LARGEST:e}, so scale the mesh",
            self.size,
            1.0 / LARGEST
        );
        self.skin = (SKIN * self.size).max(4.0 * f32::EPSILON * farthest);
        self.extent = min.distance(max);
        for side in &mut self.sides {
            side.trim = (self.skin / side.along.length()).min(0.25);
        }
        Ok(())
    }

    /// Pairs the sides that two facets share, one each way round.
    fn join(&mut self, geometry: &Geometry, outlines: &Csr, vertices: usize) -> Result<()> {
        let mesh = &*self.mesh;
        let mut twins = match_edges(outlines, vertices)?;
        let mut owners = memory::with_capacity(self.sides.len())?;
        for (facet, number) in self.facets.iter().zip(0u32..) {
            owners.resize(facet.end as usize, number);
        }
        if mesh.period() != glam::DVec2::ZERO {
            let side_at = |corner: u32, cell: u32| {
                let ([a, b], facets) = (mesh.edge_at(corner), self.facets_of(cell));
                facets.map(|facet| &self.facets[facet as usize]).find_map(|facet| {
                    (facet.first..facet.end).find(|&side| {
                        let ends =
                            [side, facet.after(side, 1)].map(|at| outlines.items[at as usize]);
                        ends == [a, b] || ends == [b, a]
                    })
                })
            };
            for ((&twin, &within), corner) in geometry.twins.iter().zip(mesh.across()?).zip(0..) {
                if twin != within
                    && let Some(side) = side_at(corner, geometry.across[twin as usize])
                    && let Some(other) = side_at(twin, geometry.across[corner as usize])
                {
                    twins[side as usize] = other;
                }
            }
        }
        for (side, &twin) in twins.iter().enumerate() {
            if twins.get(twin as usize) == Some(&(side as u32))
                && outlines.items[side] != outlines.items[twin as usize]
                && self.sides[side].along.length_squared() > 0.0
            {
                (self.sides[side].facet, self.sides[side].twin) = (owners[twin as usize], twin);
            }
        }
        Ok(())
    }

    fn find_gaps(&mut self, carving: Option<&Carving>) -> Result<()> {
        let mut met = memory::filled(self.mesh.cell_count(), NONE)?;
        // Where the facets of a carved cell meet no others, something stands in the way.
        let is_whole = |cell: u32| carving.is_none_or(|carving| carving.parts_of(cell).is_empty());
        let joined = self.mesh.adjacency_with_junctions()?;
        for (neighbors, cell) in joined.as_ref().unwrap_or(self.mesh.adjacency()?).iter().zip(0..) {
            for side in self.facets_of(cell).flat_map(|facet| self.sides_of(facet)) {
                if let Some(facet) = self.facets.get(side.facet as usize) {
                    met[facet.cell as usize] = cell;
                }
            }
            for &other in neighbors.iter().filter(|&&other| met[other as usize] != cell) {
                if is_whole(cell) && is_whole(other) {
                    memory::push(&mut self.gaps, [cell, other])?;
                }
            }
        }
        Ok(())
    }
}

/// Makes a corner of a vertex that lies inside a side, as at a T-junction, so that the sides there pair up.
/// It may be off by a slack and a share of the side.
fn split_at(mesh: &Mesh, outline: &mut Outline, vertex: u32, [slack, share]: [f64; 2]) {
    let holds = |&side: &usize| {
        let (start, end) =
            (mesh.exact(outline[side]), mesh.exact(outline[(side + 1) % outline.len()]));
        let ((along, length), way) =
            ((end - start).normalize_and_length(), mesh.exact(vertex) - start);
        let near = slack + share * length;
        (near..length - near).contains(&along.dot(way)) && along.cross(way).length() <= near
    };
    if let Some(side) = (0..outline.len()).find(holds) {
        // If the outline is full, the two cells are left with a gap.
        _ = outline.try_insert(side + 1, vertex);
    }
}

/// Whether a level cell turns one way only, but for what rounding does to a straight side.
fn is_convex(mesh: &Mesh, vertices: &[u32], clockwise: bool) -> bool {
    let at = |corner: usize| mesh.exact(vertices[corner % vertices.len()]).xy();
    (0..vertices.len()).all(|corner| {
        let [a, b, c] = [corner, corner + 1, corner + 2].map(at);
        let turn = if clockwise { -orient(a, b, c) } else { orient(a, b, c) };
        turn >= -1e-5 * (b - a).dot(c - b).max(0.0)
    })
}

/// Two axes in the plane of a triangle, in which it is counter-clockwise.
fn plane(mesh: &Mesh, vertices: &[u32]) -> [DVec3; 2] {
    let edge = |corner: usize| mesh.exact(vertices[corner]) - mesh.exact(vertices[0]);
    let x = edge(1).try_normalize().unwrap_or(edge(2).normalize_or(DVec3::X));
    let y = mesh.normal_of(vertices).cross(x).try_normalize();
    [x, y.unwrap_or(x.any_orthonormal_vector())]
}
