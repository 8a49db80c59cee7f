//! Stretching many tiles into one mesh.

use std::sync::OnceLock;

use glam::{BVec3A, Vec2, Vec3};

use super::blocks::LayeredCell;
use super::class::Turn;
use super::mapping::Mapping;
use super::paint::Paint;
use super::submeshes::sort_by_material;
use super::tile::Tile;
use crate::mesh::Attributes;
use crate::{Color, Csr, Mesh, Result, memory, threads};

/// Which tile of its set was laid in which cell, and how it lies.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub cell: LayeredCell,
    pub tile: u32,
    pub turn: Turn,
}

/// A tile, and where each of its corners goes.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub label: Label,
    pub tile: &'a Tile,
    pub corners: [Vec3; 4],
    /// Which way is up at each corner, unless it is +Z.
    pub ups: Option<[Vec3; 4]>,
    pub heights: [f32; 2],
    /// The paint at each of the tile's corners.
    pub paints: Option<[Paint; 4]>,
}

/// The tiles that one job joins. All that is summed over tiles is summed here, by the thread that
/// laid them, so that no single thread has to go through them all.
pub(super) struct Batch<'a> {
    pub placed: Vec<Placed<'a>>,
    /// Vertices, cells and corners.
    sizes: [u64; 3],
    has_uvs: bool,
    has_materials: bool,
}

fn sizes(mesh: &Mesh) -> [u64; 3] {
    [mesh.vertex_count() as u64, mesh.cell_count() as u64, mesh.corners().len() as u64]
}

fn total(sizes: impl Iterator<Item = [u64; 3]>) -> [u64; 3] {
    sizes.fold([0; 3], |[a, b, c], [x, y, z]| [a + x, b + y, c + z])
}

impl<'a> Batch<'a> {
    pub fn new(placed: Vec<Placed<'a>>) -> Self {
        let meshes = || placed.iter().map(|placed| &placed.tile.mesh);
        Self {
            sizes: total(meshes().map(sizes)),
            has_uvs: meshes().any(|mesh| mesh.uvs().is_some()),
            has_materials: meshes().any(|mesh| !mesh.materials().is_empty()),
            placed,
        }
    }

    /// Cuts a row of tiles into jobs.
    pub fn cut(placed: impl Iterator<Item = Placed<'a>>) -> Result<Vec<Self>> {
        const JOB: usize = 128;
        let (mut batches, mut placed) = (Vec::new(), placed.peekable());
        while placed.peek().is_some() {
            let mut job = memory::with_capacity(JOB)?;
            job.extend(placed.by_ref().take(JOB));
            memory::push(&mut batches, Self::new(job))?;
        }
        Ok(batches)
    }
}

/// A stretch of each buffer of the joined mesh, and the numbers of its first vertex and corner.
struct Buffers<'a> {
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

impl Buffers<'_> {
    /// Cuts off the room for so many vertices, cells and corners.
    #[inline]
    fn take(&mut self, sizes: [u64; 3]) -> Self {
        let [vertices, cells, corners] = sizes.map(|count| count as usize);
        // A buffer that the mesh lacks is empty.
        let [colors, uvs] = [self.colors.len(), self.uvs.len()].map(|len| len.min(vertices));
        let (first_vertex, first_corner) = (self.first_vertex, self.first_corner);
        self.first_vertex += vertices as u32;
        self.first_corner += corners as u32;
        Self {
            first_vertex,
            first_corner,
            positions: memory::take(&mut self.positions, vertices),
            normals: memory::take(&mut self.normals, vertices),
            colors: memory::take(&mut self.colors, colors),
            uvs: memory::take(&mut self.uvs, uvs),
            ends: memory::take(&mut self.ends, cells),
            corners: memory::take(&mut self.corners, corners),
            triangles: memory::take(&mut self.triangles, corners - 2 * cells),
        }
    }

    /// Writes one tile into the room cut off for it.
    fn write(self, placed: &Placed) -> Result<()> {
        let (mesh, mapping) = (
            &placed.tile.mesh,
            Mapping::new(placed.corners, placed.ups, placed.heights, placed.label.turn.mirrored),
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

/// All tiles as one mesh, with its faces in the order of their materials, and then of their tiles.
pub(super) fn join(batches: &[Batch], colored: bool) -> Result<Mesh> {
    let [vertices, cells, corners] = total(batches.iter().map(|batch| batch.sizes));
    Mesh::check_size(vertices, cells, corners)?;
    let [vertices, cells, corners] = [vertices, cells, corners].map(|count| count as usize);
    let mapped = batches.iter().any(|batch| batch.has_uvs);
    let (mut positions, mut normals) =
        (memory::zeroed_by_all(vertices)?, memory::zeroed_by_all(vertices)?);
    let mut colors = memory::zeroed_by_all(vertices * usize::from(colored))?;
    let mut uvs = memory::zeroed_by_all(vertices * usize::from(mapped))?;
    let mut triangles = memory::zeroed_by_all(corners - 2 * cells)?;
    let mut cells =
        Csr { offsets: memory::zeroed_by_all(cells + 1)?, items: memory::zeroed_by_all(corners)? };
    let mut rest = Buffers {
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
    let jobs = batches.iter().map(|batch| (batch, rest.take(batch.sizes)));
    threads::for_each(jobs, |(batch, mut buffers)| {
        batch.placed.iter().try_for_each(|it| buffers.take(sizes(&it.tile.mesh)).write(it))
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
    if !batches.iter().any(|batch| batch.has_materials) {
        return Ok(joined);
    }
    sort_by_material(joined, batches.iter().flat_map(|batch| &batch.placed).map(|it| &it.tile.mesh))
}
