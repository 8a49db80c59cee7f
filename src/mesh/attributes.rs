//! The optional buffers of a mesh: colors, normals and UVs, one for each vertex.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::Mesh;
use crate::{Result, check, memory};

/// An sRGB color with straight alpha, laid out as Unity's `Color32`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 255 is opaque.
    pub a: u8,
}

impl Color {
    /// An opaque color.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// This color with another opacity.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Attributes {
    pub colors: Option<Vec<Color>>,
    pub normals: Option<Vec<Vec3>>,
    pub uvs: Option<Vec<Vec2>>,
}

impl Attributes {
    /// Attributes for `count` new vertices, each the mean over the old vertices that `sources`
    /// lists for it. A single source is copied exactly.
    pub fn blend<I: ExactSizeIterator<Item = u32>>(
        &self,
        count: usize,
        sources: impl Fn(usize) -> I,
    ) -> Result<Self> {
        fn each<T: Copy, I: ExactSizeIterator<Item = u32>>(
            old: &Option<Vec<T>>,
            count: usize,
            sources: impl Fn(usize) -> I,
            mean: impl Fn(&mut dyn Iterator<Item = T>, usize) -> T,
        ) -> Result<Option<Vec<T>>> {
            let Some(old) = old else { return Ok(None) };
            let blended = (0..count).map(|vertex| {
                let mut values = sources(vertex).map(|source| old[source as usize]);
                match values.len() {
                    1 => values.next().expect("one value"),
                    len => mean(&mut values, len),
                }
            });
            memory::collect(blended).map(Some)
        }
        Ok(Self {
            colors: each(&self.colors, count, &sources, |colors, len| {
                let channels = |color| glam::U8Vec4::from(bytemuck::cast::<_, [u8; 4]>(color));
                let sum: glam::U64Vec4 = colors.map(|color| channels(color).as_u64vec4()).sum();
                bytemuck::cast(((sum + len as u64 / 2) / len as u64).as_u8vec4())
            })?,
            normals: each(&self.normals, count, &sources, |normals, _| {
                normals.sum::<Vec3>().normalize_or(Vec3::Z)
            })?,
            uvs: each(&self.uvs, count, &sources, |uvs, len| {
                (uvs.map(|uv| uv.as_dvec2()).sum::<glam::DVec2>() / len as f64).as_vec2()
            })?,
        })
    }

    /// Attributes for new vertices that are copies of the old `vertices`.
    pub fn pick(&self, vertices: &[u32]) -> Result<Self> {
        self.blend(vertices.len(), |vertex| std::iter::once(vertices[vertex]))
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            colors: self.colors.as_deref().map(memory::copy).transpose()?,
            normals: self.normals.as_deref().map(memory::copy).transpose()?,
            uvs: self.uvs.as_deref().map(memory::copy).transpose()?,
        })
    }
}

impl Mesh {
    /// The color of each vertex, if the mesh has colors.
    pub fn colors(&self) -> Option<&[Color]> {
        self.attributes.colors.as_deref()
    }

    /// The unit normal of each vertex, if the mesh has normals.
    pub fn normals(&self) -> Option<&[Vec3]> {
        self.attributes.normals.as_deref()
    }

    /// The texture coordinates of each vertex, if the mesh has them. V grows up the texture.
    pub fn uvs(&self) -> Option<&[Vec2]> {
        self.attributes.uvs.as_deref()
    }

    /// Gives each vertex a color.
    pub fn set_colors(&mut self, colors: Vec<Color>) -> Result<()> {
        check::one_each("colors", colors.len(), "vertex", self.vertex_count())?;
        self.attributes.colors = Some(colors);
        Ok(())
    }

    /// Gives each vertex a normal. They are scaled to length 1, and a zero becomes +Z.
    pub fn set_normals(&mut self, mut normals: Vec<Vec3>) -> Result<()> {
        check::one_each("normals", normals.len(), "vertex", self.vertex_count())?;
        for (vertex, normal) in normals.iter_mut().enumerate() {
            ensure!(
                normal.is_finite(),
                "the normal of vertex {vertex} is {normal}; it must be finite"
            );
            if (normal.length_squared() - 1.0).abs() > 1e-6 {
                *normal = normal.as_dvec3().normalize_or(glam::DVec3::Z).as_vec3();
            }
        }
        self.attributes.normals = Some(normals);
        Ok(())
    }

    /// Gives each vertex texture coordinates.
    pub fn set_uvs(&mut self, uvs: Vec<Vec2>) -> Result<()> {
        check::one_each("uvs", uvs.len(), "vertex", self.vertex_count())?;
        for (vertex, uv) in uvs.iter().enumerate() {
            ensure!(uv.is_finite(), "the UV of vertex {vertex} is {uv}; it must be finite");
        }
        self.attributes.uvs = Some(uvs);
        Ok(())
    }
}
