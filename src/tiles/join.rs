//! Stretching many tiles into one mesh.

use std::sync::OnceLock;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Paint;
use super::tile::Tile;
use crate::mesh::Attributes;
use crate::{Color, Csr, Mesh, Result, memory, threads};

/// A tile, and where each of its corners goes.
pub(super) struct Placed<'a> {
    pub tile: &'a Tile,
    pub corners: [Vec3; 4],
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
        let (mesh, [a, b, c, d], [bottom, top]) =
            (&placed.tile.mesh, placed.corners, placed.heights);
        // The mapping turns the tile inside out if it mirrors it or stands it on its head.
        let upright = (c - a).xy().perp_dot((d - b).xy());
        let reversed =
            if upright == 0.0 { placed.mirrored } else { upright < 0.0 } != (top < bottom);
        let (rise, sign) = (top - bottom, if reversed { -1.0 } else { 1.0 });
        let mut finite = true;
        let modeled = mesh.positions.iter().zip(mesh.normals().unwrap_or_default());
        for ((position, normal), (&Vec3 { x, y, z }, facing)) in
            self.positions.iter_mut().zip(self.normals).zip(modeled)
        {
            // Neighbors agree to the bit: on an edge two weights are 0, and a sum by diagonals is
            // the same however the tiles above and below are turned.
            *position = (a * ((1.0 - x) * (1.0 - y)) + c * (x * y))
                + (b * (x * (1.0 - y)) + d * ((1.0 - x) * y));
            position.z += bottom * (1.0 - z) + top * z;
            finite &= position.is_finite();
            // Normals go through the cofactors of the mapping's derivative, not through the mapping.
            let (along_x, along_y) =
                ((b - a).lerp(c - d, y).as_dvec3(), (d - a).lerp(c - b, x).as_dvec3());
            let facing = facing.as_dvec3();
            let sideways = (along_x * facing.y - along_y * facing.x).xy().perp() * f64::from(rise);
            let fitted = along_x.cross(along_y) * facing.z + sideways.extend(0.0);
            *normal = (fitted * sign).normalize_or(glam::DVec3::Z).as_vec3();
        }
        ensure!(finite, "a fitted tile lies beyond the range of 32-bit positions; scale it down");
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

/// All tiles as one mesh.
pub(super) fn join(placed: &[Placed], colored: bool) -> Result<Mesh> {
    const JOB: usize = 128;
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
    Ok(Mesh {
        attributes: Attributes {
            colors: colored.then_some(colors),
            normals: Some(normals),
            uvs: mapped.then_some(uvs),
        },
        triangles: OnceLock::from(triangles),
        ..Mesh::trusted(positions, cells)
    })
}
