//! The primitives of one glTF mesh, as triangles in its own space.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use gltf::json::accessor::Type;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};

use super::accessor::Accessor;
use super::document::{Document, damaged, item};
use super::materials::{Materials, uv_set};
use crate::io::draw::color::{from_linear, rounded};
use crate::io::mesh::notes::Notes;
use crate::mesh::Value;
use crate::{Axes, Color, Mesh, NONE, Result, memory};

/// Each attribute has a value for each corner, as far as the last primitive that has it. NaN or
/// white stands for none.
#[derive(Default)]
pub(super) struct Geometry {
    pub positions: Vec<Vec3>,
    pub corners: Vec<u32>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub colors: Vec<Color>,
    /// One for each triangle.
    pub materials: Vec<u32>,
    /// How many triangles the file lists, with those that only join strips. Each takes time, so limits
    /// count them all.
    pub listed: usize,
}

impl Geometry {
    pub fn new(
        document: &Document,
        mesh: &json::Mesh,
        materials: &Materials,
        left_out: &mut Notes,
    ) -> Result<Self> {
        let mut geometry = Self::default();
        // The corners that use each accessor of positions. Primitives that share one are connected.
        let mut users: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for primitive in &mesh.primitives {
            let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else {
                left_out.add("primitives without positions");
                continue;
            };
            let count = Accessor::new(document, positions, "positions", &[Type::Vec3])?.count;
            let first = geometry.corners.len();
            geometry.add_triangles(document, primitive, count, left_out)?;
            geometry.add_attributes(document, primitive, first, count, left_out)?;
            let material = primitive.material.map_or(Ok(NONE), |index| materials.number(index))?;
            memory::resize(&mut geometry.materials, geometry.corners.len() / 3, material)?;
            if geometry.corners.len() > first {
                memory::push(users.entry(positions).or_default(), first..geometry.corners.len())?;
            }
        }
        for (positions, ranges) in users {
            geometry.add_vertices(document, positions, &ranges)?;
        }
        Ok(geometry)
    }

    /// Adds the corners of a primitive, as indices among its `count` vertices.
    fn add_triangles(
        &mut self,
        document: &Document,
        primitive: &Primitive,
        count: usize,
        left_out: &mut Notes,
    ) -> Result<()> {
        let indices =
            primitive.indices.map(|it| Accessor::new(document, it, "indices", &[Type::Scalar]));
        let indices = indices.transpose()?;
        let length = indices.as_ref().map_or(count, |indices| indices.count);
        let (triangles, corners): (_, fn(usize) -> [usize; 3]) = match primitive.mode {
            Valid(Mode::Triangles) => (length / 3, |at| [3 * at, 3 * at + 1, 3 * at + 2]),
            Valid(Mode::TriangleStrip) => {
                (length.saturating_sub(2), |at| [at, at + 1 + at % 2, at + 2 - at % 2])
            }
            Valid(Mode::TriangleFan) => (length.saturating_sub(2), |at| [at + 1, at + 2, 0]),
            Valid(mode) => {
                left_out.add(if mode == Mode::Points { "points" } else { "lines" });
                return Ok(());
            }
            _ => return Err(damaged("a primitive has an unknown mode")),
        };
        let is_list = primitive.mode == Valid(Mode::Triangles);
        left_out.add_if(is_list && length % 3 > 0, "indices after the last whole triangle");
        self.listed = self.listed.saturating_add(triangles);
        Mesh::check_size(count, self.listed, self.listed.saturating_mul(3))?;
        memory::reserve(&mut self.corners, 3 * triangles)?;
        for triangle in (0..triangles).map(corners) {
            let [a, b, c] =
                triangle.map(|at| indices.as_ref().map_or(at as u32, |it| it.index(at)));
            let most = a.max(b).max(c);
            if most as usize >= count {
                return Err(damaged(format_args!("a triangle uses vertex {most} of only {count}")));
            }
            // A strip repeats vertices to jump, and those triangles are no part of the surface.
            if is_list || (a != b && b != c && c != a) {
                self.corners.extend([a, b, c]);
            }
        }
        Ok(())
    }

    /// Adds the values of the corners from `first` on.
    fn add_attributes(
        &mut self,
        document: &Document,
        primitive: &Primitive,
        first: usize,
        count: usize,
        left_out: &mut Notes,
    ) -> Result<()> {
        fn add<T: Copy>(
            values: &mut Vec<T>,
            (first, none): (usize, T),
            corners: &[u32],
            value: impl FnMut(&u32) -> T,
        ) -> Result<()> {
            memory::resize(values, first, none)?;
            memory::reserve(values, corners.len())
                .map(|()| values.extend(corners.iter().map(value)))
        }
        let material = primitive.material.map(|at| item(&document.root.materials, at, "material"));
        let (shown_uvs, corners) =
            (material.transpose()?.map_or(0, uv_set), &self.corners[first..]);
        for (semantic, &index) in &primitive.attributes {
            let open = |purpose, types: &[Type]| {
                let accessor = Accessor::new(document, index, purpose, types)?;
                if accessor.count < count {
                    return Err(damaged(format_args!(
                        "a primitive has fewer {purpose} than positions"
                    )));
                }
                Ok(move |vertex: &u32| accessor.vector(*vertex as usize))
            };
            match *semantic {
                Valid(Semantic::Positions) => {}
                Valid(Semantic::Normals) => {
                    let normal = open("normals", &[Type::Vec3])?;
                    add(&mut self.normals, (first, Vec3::NAN), corners, |at| normal(at).xyz())?;
                }
                Valid(Semantic::TexCoords(set)) if set == shown_uvs => {
                    let uv = open("UVs", &[Type::Vec2])?;
                    add(&mut self.uvs, (first, Vec2::NAN), corners, |at| {
                        Axes::Gltf.uv(uv(at).xy())
                    })?;
                }
                Valid(Semantic::Colors(0)) => {
                    let (light, mut most) =
                        (open("colors", &[Type::Vec3, Type::Vec4])?, Vec4::ZERO);
                    add(&mut self.colors, (first, Color::UNUSED), corners, |at| {
                        let light = light(at);
                        most = most.max(light);
                        rounded(from_linear(light.xyz()).extend(light.w * 255.0))
                    })?;
                    let is_bright = most.max_element() > 1.002;
                    left_out
                        .add_if(is_bright, "the part of vertex colors that is brighter than white");
                }
                Valid(Semantic::TexCoords(_)) => left_out.add("further sets of UVs"),
                Valid(Semantic::Colors(_)) => left_out.add("further sets of colors"),
                Valid(Semantic::Tangents) => left_out.add("tangents"),
                Valid(Semantic::Joints(_) | Semantic::Weights(_)) => left_out.add("skins"),
                _ => left_out.add("custom attributes"),
            }
        }
        left_out.add_if(primitive.targets.is_some(), "morph targets");
        Ok(())
    }

    /// Adds the vertices of an accessor in its order, and renumbers the corners that use it.
    fn add_vertices(
        &mut self,
        document: &Document,
        positions: Index<json::Accessor>,
        users: &[std::ops::Range<usize>],
    ) -> Result<()> {
        let positions = Accessor::new(document, positions, "positions", &[Type::Vec3])?;
        let (first, corners) = (self.positions.len() as u32, users.iter().cloned().flatten());
        // Some programs put a whole scene in one accessor. Each mesh then takes only what it uses.
        let uses = users.iter().map(ExactSizeIterator::len).sum();
        let kept = if positions.count <= uses {
            corners.for_each(|corner| self.corners[corner] += first);
            memory::collect(0..positions.count as u32)?
        } else {
            let mut used = memory::with_capacity(uses)?;
            used.extend(corners.clone().map(|corner| self.corners[corner]));
            used.sort_unstable();
            used.dedup();
            for corner in corners {
                let vertex = &mut self.corners[corner];
                *vertex = first + used.partition_point(|other| other < vertex) as u32;
            }
            used
        };
        memory::reserve(&mut self.positions, kept.len())?;
        self.positions.extend(kept.iter().map(|&vertex| positions.vector(vertex as usize).xyz()));
        Ok(())
    }
}
