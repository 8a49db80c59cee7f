//! Stretching many tiles into one mesh.

use std::sync::OnceLock;

use glam::{BVec3A, Vec2, Vec3};

use super::Paint;
use super::mapping::Mapping;
use super::submeshes::sort_by_material;
use super::tile::Tile;
use crate::mesh::Attributes;
use crate::{Color, Csr, Mesh, Result, memory, threads};

/// A tile, and where each of its corners goes.
pub(super) struct Placed<'a> {
    /// Its place in the caller's order.
    pub rank: u64,
    pub tile: &'a Tile,
    pub corners: [Vec3; 4],
    /// Which way is up at each corner, unless it is +Z.
    pub ups: Option<[Vec3; 4]>,
    pub heights: [f32; 2],
    pub mirrored: bool,
    /// The paint at each of the tile's corners.
    pub paints: Option<[Paint; 4]>,
}

/// A part of the buffers of the joined mesh, and the numbers of its first vertex and corner.
struct Part<'a> {
    first_vertex: u32,
    first_corner: u32,
    positions: &'a mut [Vec3],
    normals: &'a mut [Vec3],
    colors: &'a mut [Color],
    uvs: &'a mut [Vec2],
    ends: &'a mut [u32],
    corners: &'a mut [u32],
    triangles: &'a mut [[u32; 3]],
}

/// The vertices, cells and corners of some tiles.
fn sizes(placed: &[Placed]) -> [u64; 3] {
    placed.iter().fold(
        [0; 3],
        |[vertices, cells, corners], Placed { tile: Tile { mesh, .. }, .. }| {
            [
                vertices + mesh.vertex_count() as u64,
                cells + mesh.cell_count() as u64,
                corners + mesh.corners().len() as u64,
            ]
        },
    )
}

impl Part<'_> {
    /// Cuts off the room for some tiles.
    fn take(&mut self, placed: &[Placed]) -> Self {
        /// A buffer that the mesh lacks is empty.
        fn cut<'a, T>(buffer: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            buffer.split_off_mut(..count).unwrap_or_default()
        }
        let [vertices, cells, corners] = sizes(placed).map(|count| count as usize);
        let (first_vertex, first_corner) = (self.first_vertex, self.first_corner);
        self.first_vertex += vertices as u32;
        self.first_corner += corners as u32;
        Self {
            first_vertex,
            first_corner,
            positions: cut(&mut self.positions, vertices),
            normals: cut(&mut self.normals, vertices),
            colors: cut(&mut self.colors, vertices),
            uvs: cut(&mut self.uvs, vertices),
            ends: cut(&mut self.ends, cells),
            corners: cut(&mut self.corners, corners),
            triangles: cut(&mut self.triangles, corners - 2 * cells),
        }
    }

    /// Writes one tile into the room cut off for it.
    fn write(self, placed: &Placed) -> Result<()> {
        let (mesh, mapping) = (
            &placed.tile.mesh,
            Mapping::new(placed.corners, placed.ups, placed.heights, placed.mirrored),
        );
        let (reversed, mut finite) = (mapping.reversed, BVec3A::TRUE);
        let modeled = mesh.positions.iter().zip(mesh.normals().unwrap_or_default());
        for ((position, normal), (&at, &facing)) in
            self.positions.iter_mut().zip(self.normals).zip(modeled)
        {
            let fitted = mapping.position(at);
            finite &= fitted.is_finite_mask();
            (*position, *normal) = (fitted.into(), mapping.normal(at, facing).into());
        }
        ensure!(
            finite.all(),
            "a fitted tile lies beyond the range of 32-bit positions; scale it down"
        );
        if !self.colors.is_empty() {
            placed.tile.paint(placed.paints, self.colors);
        }
        if let Some(uvs) = mesh.uvs() {
            self.uvs.copy_from_slice(uvs);
        }
        let first = self.first_vertex;
        self.ends
            .iter_mut()
            .zip(&mesh.cells.offsets[1..])
            .for_each(|(end, at)| *end = at + self.first_corner);
        self.corners.iter_mut().zip(mesh.corners()).for_each(|(corner, at)| *corner = at + first);
        for (triangle, &[a, b, c]) in self.triangles.iter_mut().zip(mesh.triangles()?) {
            *triangle = if reversed { [a, c, b] } else { [a, b, c] }.map(|at| at + first);
        }
        if reversed {
            mesh.cells.ranges().for_each(|range| self.corners[range][1..].reverse());
        }
        Ok(())
    }
}

/// All tiles as one mesh, with its faces in the order of their materials, and then of their ranks.
pub(super) fn join(placed: &mut [Placed], colored: bool) -> Result<Mesh> {
    const JOB: usize = 128;
    placed.sort_unstable_by_key(|placed| placed.rank);
    let [vertices, cells, corners] = sizes(placed);
    Mesh::check_size(vertices, cells, corners)?;
    let [vertices, cells, corners] = [vertices, cells, corners].map(|count| count as usize);
    let mapped = placed.iter().any(|placed| placed.tile.mesh.uvs().is_some());
    let (mut positions, mut normals) = (memory::zeroed(vertices)?, memory::zeroed(vertices)?);
    let mut colors = memory::zeroed(vertices * usize::from(colored))?;
    let mut uvs = memory::zeroed(vertices * usize::from(mapped))?;
    let mut triangles = memory::zeroed(corners - 2 * cells)?;
    let mut cells = Csr { offsets: memory::zeroed(cells + 1)?, items: memory::zeroed(corners)? };
    let mut rest = Part {
        first_vertex: 0,
        first_corner: 0,
        positions: &mut positions,
        normals: &mut normals,
        colors: &mut colors,
        uvs: &mut uvs,
        ends: &mut cells.offsets[1..],
        corners: &mut cells.items,
        triangles: &mut triangles,
    };
    threads::for_each(placed.chunks(JOB).map(|job| (job, rest.take(job))), |(job, mut part)| {
        job.iter().try_for_each(|placed| part.take(std::slice::from_ref(placed)).write(placed))
    })?;
    let joined = Mesh {
        attributes: Attributes {
            colors: colored.then_some(colors),
            normals: Some(normals),
            uvs: mapped.then_some(uvs),
        },
        triangles: OnceLock::from(triangles),
        ..Mesh::trusted(positions, cells)
    };
    sort_by_material(joined, placed.iter().map(|placed| &placed.tile.mesh))
}
