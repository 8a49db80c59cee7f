//! Colors, normals and UVs, and how each is blended.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, DVec4, U8Vec4, Vec2, Vec3};

use crate::{Mesh, Result, memory};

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

/// The optional buffers of a mesh: all with an item for each vertex, or all for each corner.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Attributes {
    pub colors: Option<Vec<Color>>,
    pub normals: Option<Vec<Vec3>>,
    pub uvs: Option<Vec<Vec2>>,
}

/// A color, a normal or a UV.
pub(crate) trait Value:
    bytemuck::Zeroable + Send + Sync + Copy + PartialEq + 'static
{
    /// The value of a vertex that no cell uses.
    const UNUSED: Self;

    fn buffer(attributes: &Attributes) -> Option<&[Self]>;

    fn slot(attributes: &mut Attributes) -> &mut Option<Vec<Self>>;

    /// The mean of values with weights.
    fn mean(values: impl Iterator<Item = (Self, f32)>) -> Self;

    /// Bits that are equal if the values are.
    fn key(self) -> [u32; 3];

    /// The value of a corner that was given none, in the cell with these vertices.
    fn missing(_mesh: &Mesh, _cell: &[u32]) -> Self {
        Self::UNUSED
    }
}

impl Value for Color {
    const UNUSED: Self = Self::rgb(255, 255, 255);

    fn buffer(attributes: &Attributes) -> Option<&[Self]> {
        attributes.colors.as_deref()
    }

    fn slot(attributes: &mut Attributes) -> &mut Option<Vec<Self>> {
        &mut attributes.colors
    }

    fn mean(colors: impl Iterator<Item = (Self, f32)>) -> Self {
        let (sum, total) = colors.fold((DVec4::ZERO, 0.0), |(sum, total), (color, weight)| {
            let (channels, weight) = (bytemuck::cast::<_, U8Vec4>(color), f64::from(weight));
            (sum + channels.as_dvec4() * weight, total + weight)
        });
        bytemuck::cast((sum / total + 0.5).as_u8vec4())
    }

    fn key(self) -> [u32; 3] {
        [bytemuck::cast(self), 0, 0]
    }
}

impl Value for Vec3 {
    const UNUSED: Self = Self::Z;

    fn buffer(attributes: &Attributes) -> Option<&[Self]> {
        attributes.normals.as_deref()
    }

    fn slot(attributes: &mut Attributes) -> &mut Option<Vec<Self>> {
        &mut attributes.normals
    }

    fn mean(normals: impl Iterator<Item = (Self, f32)>) -> Self {
        normals.map(|(normal, weight)| normal * weight).sum::<Self>().normalize_or(Self::Z)
    }

    fn key(self) -> [u32; 3] {
        // Adding 0 turns -0 into 0.
        bytemuck::cast(self + 0.0)
    }

    fn missing(mesh: &Mesh, cell: &[u32]) -> Self {
        mesh.area_vector(cell).normalize_or(DVec3::Z).as_vec3()
    }
}

impl Value for Vec2 {
    const UNUSED: Self = Self::ZERO;

    fn buffer(attributes: &Attributes) -> Option<&[Self]> {
        attributes.uvs.as_deref()
    }

    fn slot(attributes: &mut Attributes) -> &mut Option<Vec<Self>> {
        &mut attributes.uvs
    }

    fn mean(uvs: impl Iterator<Item = (Self, f32)>) -> Self {
        let (sum, total) = uvs.fold((DVec2::ZERO, 0.0), |(sum, total), (uv, weight)| {
            (sum + uv.as_dvec2() * f64::from(weight), total + f64::from(weight))
        });
        (sum / total).as_vec2()
    }

    fn key(self) -> [u32; 3] {
        self.extend(0.0).key()
    }
}

/// An index to blend from, alone or with a weight.
pub(crate) trait Term: Copy {
    fn weighted(self) -> (u32, f32);
}

impl Term for u32 {
    fn weighted(self) -> (u32, f32) {
        (self, 1.0)
    }
}

impl Term for (u32, f32) {
    fn weighted(self) -> (u32, f32) {
        self
    }
}

/// The mean of the values at one source or more. Equal values are kept exactly, since rounding
/// would open a seam.
#[inline]
pub(super) fn mix<T: Value>(
    sources: impl Iterator<Item: Term> + Clone,
    value: impl Fn(u32) -> T + Copy,
) -> T {
    let values = sources.map(Term::weighted).map(move |(at, weight)| (value(at), weight));
    let mut others = values.clone().map(|(value, _)| value);
    let first = others.next().unwrap_or(T::UNUSED);
    if others.all(|other| other == first) { first } else { T::mean(values) }
}

impl Attributes {
    /// Attributes for `count` new items, each the mean over the old ones that `sources` lists for it.
    pub fn blend<I: Iterator<Item: Term> + Clone>(
        &self,
        count: usize,
        sources: impl Fn(usize) -> I,
    ) -> Result<Self> {
        fn each<T: Value, I: Iterator<Item: Term> + Clone>(
            old: &Attributes,
            count: usize,
            sources: impl Fn(usize) -> I,
        ) -> Result<Option<Vec<T>>> {
            let Some(old) = T::buffer(old) else { return Ok(None) };
            let blended = (0..count).map(|new| mix(sources(new), |at| old[at as usize]));
            memory::collect(blended).map(Some)
        }
        Ok(Self {
            colors: each(self, count, &sources)?,
            normals: each(self, count, &sources)?,
            uvs: each(self, count, &sources)?,
        })
    }

    /// Attributes for new items that are copies of the `old` ones.
    pub fn pick(&self, old: &[u32]) -> Result<Self> {
        self.blend(old.len(), |new| std::iter::once(old[new]))
    }

    pub fn is_empty(&self) -> bool {
        self.colors.is_none() && self.normals.is_none() && self.uvs.is_none()
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            colors: self.colors.as_deref().map(memory::copy).transpose()?,
            normals: self.normals.as_deref().map(memory::copy).transpose()?,
            uvs: self.uvs.as_deref().map(memory::copy).transpose()?,
        })
    }
}
