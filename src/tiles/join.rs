//! Stretching many tiles into one mesh.

use std::sync::OnceLock;

use glam::Vec3;

use super::blocks::LayeredCell;
use super::buffers::{Faces, Vertices};
use super::class::Turn;
use super::mapping::Mapping;
use super::paint::Paint;
use super::submeshes::{Share, Submeshes};
use super::tile::Tile;
use crate::mesh::{Attributes, Labels};
use crate::{Csr, Mesh, NONE, Result, memory, threads};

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

impl Placed<'_> {
    /// `faces` has room for each of its materials, in rising order.
    fn write(
        &self,
        submeshes: &Submeshes,
        vertices: &mut Vertices,
        faces: &mut [Faces],
    ) -> Result<()> {
        let mapping = Mapping::new(self.corners, self.ups, self.heights, self.label.turn.mirrored);
        let first = vertices.add(self.tile, &mapping, self.paints)?;
        for (run, &material) in self.tile.runs.iter().zip(submeshes.of(self.tile)) {
            let room = faces.partition_point(|faces| faces.material < material);
            faces[room].add(&self.tile.mesh, run, first, mapping.reversed)?;
        }
        Ok(())
    }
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

/// The stretches of faces that the batches write, in the order of the joined mesh.
fn shares<'a>(batches: &[Batch<'a>], submeshes: &mut Submeshes<'a>) -> Result<Vec<Share>> {
    let mut shares = memory::with_capacity(batches.len())?;
    for (job, batch) in batches.iter().enumerate() {
        let [_, cells, corners] = batch.sizes.map(|count| count as usize);
        match batch.has_materials {
            true => submeshes.count(job, batch.placed.iter().map(|it| it.tile), &mut shares)?,
            false => memory::push(&mut shares, Share { material: NONE, job, cells, corners })?,
        }
    }
    shares.sort_unstable_by_key(|share| (share.material, share.job));
    Ok(shares)
}

/// All tiles as one mesh, with its faces in the order of their materials, and then of their tiles.
pub(super) fn join(batches: &[Batch], colored: bool) -> Result<Mesh> {
    let [vertices, cells, corners] = total(batches.iter().map(|batch| batch.sizes));
    Mesh::check_size(vertices, cells, corners)?;
    let [vertices, cells, corners] = [vertices, cells, corners].map(|count| count as usize);
    let (mapped, mut submeshes) = (batches.iter().any(|batch| batch.has_uvs), Submeshes::default());
    let shares = shares(batches, &mut submeshes)?;
    let materials = memory::collect(submeshes.materials.iter().map(|&it| it.clone()))?;

    let (mut positions, mut normals) =
        (memory::zeroed_by_all(vertices)?, memory::zeroed_by_all(vertices)?);
    let mut colors = memory::zeroed_by_all(vertices * usize::from(colored))?;
    let mut uvs = memory::zeroed_by_all(vertices * usize::from(mapped))?;
    let mut triangles = memory::zeroed_by_all(corners - 2 * cells)?;
    let mut labels = memory::zeroed_by_all(cells * usize::from(!materials.is_empty()))?;
    let mut cells =
        Csr { offsets: memory::zeroed_by_all(cells + 1)?, items: memory::zeroed_by_all(corners)? };

    let mut vertices = Vertices {
        first: 0,
        positions: &mut positions,
        normals: &mut normals,
        colors: &mut colors,
        uvs: &mut uvs,
    };
    let mut faces = Faces {
        material: NONE,
        first_corner: 0,
        ends: &mut cells.offsets[1..],
        corners: &mut cells.items,
        triangles: &mut triangles,
        labels: &mut labels,
    };
    let jobs = batches.iter().map(|it| (it, vertices.take(it.sizes[0] as usize), Vec::new()));
    let mut jobs = memory::collect(jobs)?;
    for Share { material, job, cells, corners } in shares {
        memory::push(&mut jobs[job].2, Faces { material, ..faces.take(cells, corners) })?;
    }
    threads::for_each(jobs.into_iter(), |(batch, mut vertices, mut faces)| {
        batch.placed.iter().try_for_each(|it| it.write(&submeshes, &mut vertices, &mut faces))
    })?;

    let mut joined = Mesh {
        attributes: Attributes {
            colors: colored.then_some(colors),
            normals: Some(normals),
            uvs: mapped.then_some(uvs),
        },
        triangles: OnceLock::from(triangles),
        ..Mesh::trusted(positions, cells)
    };
    joined.parts.materials = Labels::new(materials, labels);
    Ok(joined)
}
