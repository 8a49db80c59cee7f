//! Colors, normals and UVs, one for each vertex.

use glam::{DVec3, Vec2, Vec3};

use super::{Color, Value};
use crate::{Mesh, Result, check};

impl Mesh {
    /// The color of each vertex, if the mesh has colors. On a [seam](Self::has_seams) it is that of
    /// one side.
    pub fn colors(&self) -> Option<&[Color]> {
        self.attributes.colors.as_deref()
    }

    /// The unit normal of each vertex, if the mesh has normals. On a [seam](Self::has_seams), one
    /// normal stands for all sides.
    pub fn normals(&self) -> Option<&[Vec3]> {
        self.attributes.normals.as_deref()
    }

    /// The texture coordinates of each vertex, if the mesh has them. V grows up the texture. On a
    /// [seam](Self::has_seams) they are those of one side.
    pub fn uvs(&self) -> Option<&[Vec2]> {
        self.attributes.uvs.as_deref()
    }

    /// Gives each vertex a color, for all its corners.
    pub fn set_colors(&mut self, colors: Vec<Color>) -> Result<()> {
        check::one_each("colors", colors.len(), "vertex", self.vertex_count())?;
        self.set_by_vertex(Some(colors));
        Ok(())
    }

    /// Gives each vertex a normal, for all its corners. They are scaled to length 1, and a zero
    /// becomes +Z.
    pub fn set_normals(&mut self, mut normals: Vec<Vec3>) -> Result<()> {
        check::one_each("normals", normals.len(), "vertex", self.vertex_count())?;
        to_unit(&mut normals, "vertex")?;
        self.set_by_vertex(Some(normals));
        Ok(())
    }

    /// Gives each vertex texture coordinates, for all its corners.
    pub fn set_uvs(&mut self, uvs: Vec<Vec2>) -> Result<()> {
        check::one_each("uvs", uvs.len(), "vertex", self.vertex_count())?;
        check_uvs(&uvs, "vertex")?;
        self.set_by_vertex(Some(uvs));
        Ok(())
    }

    /// Replaces or removes one attribute, and with it its seams.
    pub(crate) fn set_by_vertex<T: Value>(&mut self, values: Option<Vec<T>>) {
        *T::slot(&mut self.attributes) = values;
        *T::slot(&mut self.corner_attributes) = None;
    }
}

pub(super) fn to_unit(normals: &mut [Vec3], owner: &str) -> Result<()> {
    for (at, normal) in normals.iter_mut().enumerate() {
        ensure!(normal.is_finite(), "the normal of {owner} {at} is {normal}; it must be finite");
        if (normal.length_squared() - 1.0).abs() > 1e-6 {
            *normal = normal.as_dvec3().normalize_or(DVec3::Z).as_vec3();
        }
    }
    Ok(())
}

pub(super) fn check_uvs(uvs: &[Vec2], owner: &str) -> Result<()> {
    for (at, uv) in uvs.iter().enumerate() {
        ensure!(uv.is_finite(), "the UV of {owner} {at} is {uv}; it must be finite");
    }
    Ok(())
}
