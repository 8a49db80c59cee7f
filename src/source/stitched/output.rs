//! From sewn chunks to patches and regions.

use std::sync::Arc;

use foldhash::HashMap;
use glam::{DVec3, Vec2, Vec3};

use super::seams::Seams;
use super::sewing::Sewing;
use crate::chunks::{Layout, Patch, count_ids};
use crate::mesh::Ids;
use crate::{Chunk, Csr, Mesh, NONE, Result, VertexId, memory};

/// A sewn chunk, and how far relaxation moved each of its vertices, in edges.
pub struct Finished {
    pub chunk: Chunk,
    pub seams: Arc<Seams>,
    /// Empty if none moved.
    pub moves: Vec<Vec2>,
}

impl Finished {
    /// The id and the position of each vertex, counted from the center of `origin`. A shared one is
    /// placed by its owner, so that it has the same bits from either chunk.
    fn vertices(&self, sewing: &Sewing, origin: Chunk) -> impl Fn(u32) -> (VertexId, Vec3) {
        let (slots, edge) = (sewing.slots(self.chunk), f64::from(sewing.edge));
        let mut centers = [DVec3::ZERO; 9];
        centers
            .iter_mut()
            .zip(&slots)
            .for_each(|(at, &chunk)| *at = sewing.lattice.offset(chunk, origin));
        move |vertex| {
            let owner = self.seams.owner(vertex);
            let moved =
                self.moves.get(vertex as usize).map_or(DVec3::ZERO, |by| by.as_dvec2().extend(0.0));
            let position = centers[owner.slot] + owner.position.as_dvec3() + moved * edge;
            (VertexId { chunk: slots[owner.slot], index: owner.vertex }, position.as_vec3())
        }
    }
}

pub fn patch(sewing: &Sewing, finished: &Finished) -> Result<Patch> {
    let (Finished { chunk, seams, .. }, vertex) =
        (finished, finished.vertices(sewing, finished.chunk));
    let mut mesh = seams.draft.mesh.try_clone()?;
    let mut ids = memory::zeroed(mesh.vertex_count())?;
    for ((id, position), index) in ids.iter_mut().zip(&mut mesh.positions).zip(0..) {
        (*id, *position) = vertex(index);
    }
    let place = (*chunk, sewing.lattice.offset(*chunk, Chunk::ORIGIN));
    sewing.torus.bring_home(&mut ids);
    let slots = sewing.slots(*chunk).into_iter().map(|at| sewing.torus.home(at)).collect();
    Patch::new(place, mesh, ids, slots, memory::copy(&seams.links)?)
}

/// One mesh of all `parts`, in their order. Each brings the vertices that no earlier one did.
pub fn region(sewing: &Sewing, parts: &[Finished], origin: Chunk) -> Result<Mesh> {
    let meshes = memory::collect(parts.iter().map(|part| &part.seams.draft.mesh))?;
    let total = |count: fn(&Mesh) -> usize| meshes.iter().map(|&mesh| count(mesh)).sum::<usize>();
    let [vertices, cells, corners] =
        [Mesh::vertex_count, Mesh::cell_count, |mesh: &Mesh| mesh.corners().len()].map(total);
    Mesh::check_size(0, cells, corners)?;
    let (mut positions, mut vertex_ids) =
        (memory::with_capacity(vertices)?, memory::with_capacity(vertices)?);
    let (mut rows, mut cell_ids) = (Csr::with_capacity(cells, corners)?, memory::zeroed(cells)?);
    // The number in the region of each vertex of each part, and where each chunk's numbers start.
    let (mut numbers, mut starts) = (memory::with_capacity(vertices)?, HashMap::default());
    let mut first_cells = memory::with_capacity(parts.len())?;
    memory::reserve_table(&mut starts, parts.len())?;
    for (part, mesh) in parts.iter().zip(&meshes) {
        let earlier: arrayvec::ArrayVec<Option<usize>, 9> =
            sewing.slots(part.chunk).iter().map(|chunk| starts.get(chunk).copied()).collect();
        let (start, vertex) = (numbers.len(), part.vertices(sewing, origin));
        for index in 0..mesh.vertex_count() as u32 {
            let mut twins = part.seams.twins(index);
            numbers.push(
                match twins.find_map(|twin| Some(earlier[twin.slot]? + twin.vertex as usize)) {
                    Some(brought) => numbers[brought],
                    None if part.seams.vertex_cells.range(index).is_empty() => NONE,
                    None => {
                        let (id, position) = vertex(index);
                        vertex_ids.push(id);
                        positions.push(position);
                        positions.len() as u32 - 1
                    }
                },
            );
        }
        starts.insert(part.chunk, start);
        first_cells.push(rows.len());
        count_ids(part.chunk, 0, &mut cell_ids[rows.len()..][..mesh.cell_count()]);
        let (first, own) = (rows.items.len() as u32, &numbers[start..]);
        rows.offsets.extend(mesh.cells.offsets[1..].iter().map(|end| first + end));
        rows.items.extend(mesh.corners().iter().map(|&vertex| own[vertex as usize]));
    }
    Mesh::check_size(positions.len(), cells, corners)?;
    let mut joined = Mesh::trusted(positions, rows);
    joined.inherit_from_pieces(&meshes, |cell| {
        let part = first_cells.partition_point(|&first| first <= cell) - 1;
        (part, (cell - first_cells[part]) as u32)
    })?;
    joined.ids = Ids::new(cell_ids, vertex_ids);
    sewing.torus.join(joined)
}
