//! Stretches of a joined mesh's buffers, which one job fills with its tiles.

use glam::{BVec3A, Vec2, Vec3};

use super::mapping::Mapping;
use super::paint::Paint;
use super::tile::Tile;
use crate::mesh::Run;
use crate::{Color, Mesh, Result, memory};

/// Room for vertices. A buffer that the mesh lacks is empty.
pub(super) struct Vertices<'a> {
    /// The number of the first.
    pub first: u32,
    pub positions: &'a mut [Vec3],
    pub normals: &'a mut [Vec3],
    pub colors: &'a mut [Color],
    pub uvs: &'a mut [Vec2],
}

impl Vertices<'_> {
    /// Cuts off the room for so many.
    #[inline]
    pub fn take(&mut self, count: usize) -> Self {
        let [colors, uvs] = [self.colors.len(), self.uvs.len()].map(|len| len.min(count));
        self.first += count as u32;
        Self {
            first: self.first - count as u32,
            positions: memory::take(&mut self.positions, count),
            normals: memory::take(&mut self.normals, count),
            colors: memory::take(&mut self.colors, colors),
            uvs: memory::take(&mut self.uvs, uvs),
        }
    }

    /// Writes those of a tile, and gives the number of the first.
    #[inline]
    pub fn add(
        &mut self,
        tile: &Tile,
        mapping: &Mapping,
        paints: Option<[Paint; 4]>,
    ) -> Result<u32> {
        let (mesh, mut finite) = (&tile.mesh, BVec3A::TRUE);
        let Self { first, positions, normals, colors, uvs } = self.take(mesh.vertex_count());
        let modeled = mesh.positions.iter().zip(mesh.normals().unwrap_or_default());
        for ((position, normal), (&at, &facing)) in positions.iter_mut().zip(normals).zip(modeled) {
            let fitted = mapping.position(at);
            finite &= fitted.is_finite_mask();
            (*position, *normal) = (fitted.into(), mapping.normal(at, facing).into());
        }
        ensure!(
            finite.all(),
            "a fitted tile lies beyond the range of 32-bit positions; scale it down"
        );
        if !colors.is_empty() {
            tile.paint(paints, colors);
        }
        if let Some(modeled) = mesh.uvs() {
            uvs.copy_from_slice(modeled);
        }
        Ok(first)
    }
}

/// Room for faces of one material.
pub(super) struct Faces<'a> {
    pub material: u32,
    pub first_corner: u32,
    pub ends: &'a mut [u32],
    pub corners: &'a mut [u32],
    pub triangles: &'a mut [[u32; 3]],
    /// The material of each. It is empty if the mesh has none.
    pub labels: &'a mut [u32],
}

impl Faces<'_> {
    /// Cuts off the room for so many cells and corners.
    #[inline]
    pub fn take(&mut self, cells: usize, corners: usize) -> Self {
        let labels = self.labels.len().min(cells);
        self.first_corner += corners as u32;
        Self {
            material: self.material,
            first_corner: self.first_corner - corners as u32,
            ends: memory::take(&mut self.ends, cells),
            corners: memory::take(&mut self.corners, corners),
            triangles: memory::take(&mut self.triangles, corners - 2 * cells),
            labels: memory::take(&mut self.labels, labels),
        }
    }

    /// Writes a run of the faces of a tile whose vertices start at `first`.
    #[inline]
    pub fn add(&mut self, tile: &Mesh, run: &Run, first: u32, reversed: bool) -> Result<()> {
        let offsets = &tile.cells.offsets[run.cells.start as usize..=run.cells.end as usize];
        let modeled = &tile.corners()[offsets[0] as usize..offsets[run.cells.len()] as usize];
        let Self { material, first_corner, ends, corners, triangles, labels } =
            self.take(run.cells.len(), modeled.len());
        let shift = first_corner.wrapping_sub(offsets[0]);
        ends.iter_mut().zip(&offsets[1..]).for_each(|(end, at)| *end = at.wrapping_add(shift));
        corners.iter_mut().zip(modeled).for_each(|(corner, at)| *corner = at + first);
        let modeled = &tile.triangles()?[run.triangles.clone()];
        for (triangle, &[a, b, c]) in triangles.iter_mut().zip(modeled) {
            *triangle = if reversed { [a, c, b] } else { [a, b, c] }.map(|at| at + first);
        }
        if reversed {
            let place = |offset: u32| (offset - offsets[0]) as usize;
            offsets.windows(2).for_each(|at| corners[place(at[0]) + 1..place(at[1])].reverse());
        }
        labels.fill(material);
        Ok(())
    }
}
