//! Meshes to and from an engine's buffers, in its axes and winding.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::surface::smooth_normals;
use super::{Attributes, Axes, Color, Mesh, Origin};
use crate::{Result, check};

/// The buffers that [`Mesh::fill`] writes. Each is left out, or has exactly the length that it needs.
#[derive(Debug, Default)]
pub struct EngineBuffers<'a> {
    /// One for each vertex.
    pub positions: Option<&'a mut [Vec3]>,
    /// The X and Y of each vertex, for a 2D engine.
    pub positions_2d: Option<&'a mut [Vec2]>,
    /// One for each vertex. A mesh that has none gives smooth ones.
    pub normals: Option<&'a mut [Vec3]>,
    /// One for each vertex. A mesh that has none gives each vertex's place on the ground.
    pub uvs: Option<&'a mut [Vec2]>,
    /// One for each vertex. A mesh that has none gives white.
    pub colors: Option<&'a mut [Color]>,
    /// One for each of [`Mesh::triangle_count`].
    pub triangles: Option<&'a mut [[u32; 3]]>,
}

impl Mesh {
    /// Fills an engine's vertex and index buffers. On an error nothing is written.
    ///
    /// It writes one value for each vertex. To keep seams and to draw each material, fill from
    /// [`split_for_drawing`](Self::split_for_drawing).
    ///
    /// ```
    /// use quadrille::{Axes, Chunk, glam::Vec3, grid::OrganicGrid, mesh::EngineBuffers};
    ///
    /// let mesh = OrganicGrid::new(7).region(Chunk::ORIGIN, 1)?;
    /// let mut positions = vec![Vec3::ZERO; mesh.vertex_count()];
    /// let mut indices = vec![[0; 3]; mesh.triangle_count()];
    /// let (vertices, triangles) = (Some(&mut positions[..]), Some(&mut indices[..]));
    /// mesh.fill(Axes::Unity, EngineBuffers { positions: vertices, triangles, ..Default::default() })?;
    /// assert!(positions.iter().all(|position| position.y == 0.0));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn fill(&self, axes: Axes, buffers: EngineBuffers) -> Result<()> {
        let EngineBuffers { positions, positions_2d, normals, uvs, colors, triangles } = buffers;
        let vertices = self.vertex_count();
        fits("positions", &positions, "vertex", vertices)?;
        fits("positions_2d", &positions_2d, "vertex", vertices)?;
        fits("normals", &normals, "vertex", vertices)?;
        fits("uvs", &uvs, "vertex", vertices)?;
        fits("colors", &colors, "vertex", vertices)?;
        fits("triangles", &triangles, "triangle", self.triangle_count())?;
        let own_triangles = if triangles.is_some() { self.triangles()? } else { &[] };
        let smooth = match normals.is_some() && self.normals().is_none() {
            true => smooth_normals(&self.cells, &self.positions)?,
            false => Vec::new(),
        };

        write(positions, &self.positions, |at| axes.from_core(at));
        write(positions_2d, &self.positions, |at| axes.from_core::<f32, Vec3>(at).xy());
        write(normals, self.normals().unwrap_or(&smooth), |normal| axes.from_core(normal));
        match self.uvs() {
            Some(own) => write(uvs, own, |uv| axes.uv(uv)),
            None => write(uvs, &self.positions, |at| axes.uv(at.xy())),
        }
        match self.colors() {
            Some(own) => write(colors, own, |color| color),
            None => write(colors, &self.positions, |_| Color::rgb(255, 255, 255)),
        }
        write(triangles, own_triangles, |triangle| axes.wind(triangle));
        Ok(())
    }

    /// Takes a mesh that was made from an engine's buffers into the core's axes and winding.
    /// Vertices and cells keep their numbers.
    pub fn into_core(self, axes: Axes) -> Self {
        let Self { mut positions, mut cells, mut attributes, mut corner_attributes, .. } = self;
        positions.iter_mut().for_each(|at| *at = axes.to_core(*at));
        for Attributes { normals, uvs, .. } in [&mut attributes, &mut corner_attributes] {
            normals.iter_mut().flatten().for_each(|normal| *normal = axes.to_core(*normal));
            uvs.iter_mut().flatten().for_each(|uv| *uv = axes.uv(*uv));
        }
        if axes.is_clockwise() {
            let Attributes { colors, normals, uvs } = &mut corner_attributes;
            rewind(&cells.offsets, Some(&mut cells.items));
            rewind(&cells.offsets, colors.as_mut());
            rewind(&cells.offsets, normals.as_mut());
            rewind(&cells.offsets, uvs.as_mut());
        }
        let origin = Origin { at: axes.to_core(self.origin.at), ..self.origin };
        let (parts, ids) = (self.parts, self.ids);
        Self {
            attributes,
            corner_attributes,
            parts,
            ids,
            origin,
            ..Self::trusted(positions, cells)
        }
    }
}

/// Reverses what the corners of each cell hold, but for the first.
fn rewind<T>(offsets: &[u32], by_corner: Option<&mut Vec<T>>) {
    let Some(items) = by_corner else { return };
    offsets.windows(2).for_each(|ends| items[ends[0] as usize + 1..ends[1] as usize].reverse());
}

fn fits<T>(name: &str, buffer: &Option<&mut [T]>, thing: &str, count: usize) -> Result<()> {
    check::one_each(name, buffer.as_ref().map_or(count, |buffer| buffer.len()), thing, count)
}

#[inline]
fn write<S: Copy, T>(buffer: Option<&mut [T]>, sources: &[S], convert: impl Fn(S) -> T) {
    let slots = buffer.unwrap_or_default();
    slots.iter_mut().zip(sources).for_each(|(slot, &source)| *slot = convert(source));
}
