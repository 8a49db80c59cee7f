//! Colors, normals and UVs that differ between the corners of a vertex.
//!
//! An attribute always has a value for each vertex. It has one for each corner too only while some
//! corner differs from its vertex, so a mesh without seams pays nothing for them.

use std::borrow::Cow;

use glam::{Vec2, Vec3};

use super::vertices::{check_uvs, to_unit};
use super::{Attributes, Color, Value};
use crate::mesh::submesh::pick;
use crate::{Mesh, Result, check, memory};

impl Mesh {
    /// Whether a color, a normal or a UV differs between corners of one vertex, as along a hard
    /// edge or the rim of a UV island. Cells are neighbors across a seam as anywhere else.
    pub fn has_seams(&self) -> bool {
        !self.corner_attributes.is_empty()
    }

    /// The color of each of the [`corners`](Self::corners), if the mesh has colors.
    pub fn corner_colors(&self) -> Result<Option<Cow<'_, [Color]>>> {
        self.by_corner()
    }

    /// The unit normal of each of the [`corners`](Self::corners), if the mesh has normals.
    pub fn corner_normals(&self) -> Result<Option<Cow<'_, [Vec3]>>> {
        self.by_corner()
    }

    /// The texture coordinates of each of the [`corners`](Self::corners), if the mesh has them.
    pub fn corner_uvs(&self) -> Result<Option<Cow<'_, [Vec2]>>> {
        self.by_corner()
    }

    /// Gives each corner a color.
    pub fn set_corner_colors(&mut self, colors: Vec<Color>) -> Result<()> {
        check::one_each("colors", colors.len(), "corner", self.corners().len())?;
        self.set_by_corner(colors)
    }

    /// Gives each corner a normal. They are scaled to length 1, and a zero becomes +Z.
    pub fn set_corner_normals(&mut self, mut normals: Vec<Vec3>) -> Result<()> {
        check::one_each("normals", normals.len(), "corner", self.corners().len())?;
        to_unit(&mut normals, "corner")?;
        self.set_by_corner(normals)?;
        self.smooth_seams();
        Ok(())
    }

    /// Gives each corner texture coordinates.
    ///
    /// ```
    /// use quadrille::{glam::Vec2, grid::SquareGrid};
    ///
    /// let mut mesh = SquareGrid::rectangle(2, 1, 1.0)?.mesh()?;
    /// mesh.set_corner_uvs([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].repeat(2))?;
    /// assert!(mesh.has_seams());
    /// assert_eq!(mesh.adjacency()?.of(0), [1]);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn set_corner_uvs(&mut self, uvs: Vec<Vec2>) -> Result<()> {
        check::one_each("uvs", uvs.len(), "corner", self.corners().len())?;
        check_uvs(&uvs, "corner")?;
        self.set_by_corner(uvs)
    }

    fn by_corner<T: Value>(&self) -> Result<Option<Cow<'_, [T]>>> {
        match (T::buffer(&self.corner_attributes), T::buffer(&self.attributes)) {
            (Some(own), _) => Ok(Some(own.into())),
            (None, Some(shared)) => Ok(Some(pick(shared, self.corners())?.into())),
            (None, None) => Ok(None),
        }
    }

    /// A function from a corner to its value, if the mesh has that attribute.
    #[inline]
    pub(crate) fn corner_value<T: Value>(&self) -> Option<impl Fn(u32) -> T + Copy> {
        let (shared, own) = (T::buffer(&self.attributes)?, T::buffer(&self.corner_attributes));
        Some(move |corner: u32| match own {
            Some(own) => own[corner as usize],
            None => shared[self.corners()[corner as usize] as usize],
        })
    }

    /// Sets one attribute from valid values. Each vertex takes that of its first corner.
    pub(crate) fn set_by_corner<T: Value>(&mut self, values: Vec<T>) -> Result<()> {
        let mut shared = memory::filled(self.vertex_count(), T::UNUSED)?;
        let uses = self.corners().iter().zip(&values);
        uses.rev().for_each(|(&vertex, &value)| shared[vertex as usize] = value);
        self.set_by_vertex(Some(shared));
        self.keep_if_seamed(values);
        Ok(())
    }

    /// Keeps values for the corners, unless those of their vertices say the same.
    pub(crate) fn keep_if_seamed<T: Value>(&mut self, values: Vec<T>) {
        let Some(shared) = T::buffer(&self.attributes) else { return };
        let mut uses = self.corners().iter().zip(&values);
        if uses.any(|(&vertex, &value)| shared[vertex as usize] != value) {
            *T::slot(&mut self.corner_attributes) = Some(values);
        }
    }

    /// Sets the attributes that `corners` has, and leaves the others.
    pub(crate) fn set_corner_attributes(&mut self, corners: Attributes) -> Result<()> {
        let Attributes { colors, normals, uvs } = corners;
        colors.map(|colors| self.set_by_corner(colors)).transpose()?;
        uvs.map(|uvs| self.set_by_corner(uvs)).transpose()?;
        normals.map_or(Ok(()), |normals| self.set_corner_normals(normals))
    }

    /// Gives each vertex on a hard edge the mean normal of its corners. With that of one side, the
    /// mesh would look dented to a caller that takes only the vertices' normals.
    fn smooth_seams(&mut self) {
        let (Some(shared), Some(own)) =
            (&mut self.attributes.normals, &self.corner_attributes.normals)
        else {
            return;
        };
        shared.fill(Vec3::ZERO);
        let uses = self.cells.items.iter().zip(own);
        uses.for_each(|(&vertex, &normal)| shared[vertex as usize] += normal);
        shared.iter_mut().for_each(|sum| *sum = sum.normalize_or(Vec3::Z));
    }
}
