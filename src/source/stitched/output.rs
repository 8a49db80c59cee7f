//! From sewn chunks to patches and regions.

use std::sync::Arc;

use arrayvec::ArrayVec;
use foldhash::HashMap;
use glam::{DVec3, Vec2, Vec3};

use super::seams::Seams;
use super::sewing::Sewing;
use crate::base::gather::gather;
use crate::chunks::{Layout, Patch, count_ids};
use crate::memory::{take, zeroed_by_all};
use crate::mesh::Ids;
use crate::{Chunk, Csr, Mesh, NONE, Result, VertexId, memory, threads};

/// Cells in one job.
const JOB: usize = 1 << 14;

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

/// Which part brings a vertex to a region.
#[derive(Clone, Copy)]
enum Bringer {
    /// Its own, as this one among those that it brings.
    Own(u32),
    /// An earlier one, where it has this index.
    Earlier(u32, u32),
    /// No cell uses it.
    Nobody,
}

/// One mesh of all `parts`, in their order. Each brings the vertices that no earlier one did.
pub fn region(sewing: &Sewing, parts: &[Finished], origin: Chunk) -> Result<Mesh> {
    let meshes = memory::collect(parts.iter().map(|part| &part.seams.draft.mesh))?;
    let mut places = HashMap::default();
    memory::reserve_table(&mut places, parts.len())?;
    places.extend(parts.iter().map(|part| part.chunk).zip(0u32..));
    let per_job = JOB.div_ceil(meshes.first().map_or(1, |mesh| mesh.cell_count()));
    let bringers = gather(parts, per_job, |part| {
        let is_earlier = |other: &u32| *other < places[&part.chunk];
        let earlier: ArrayVec<_, 9> = sewing
            .slots(part.chunk)
            .iter()
            .map(|it| places.get(it).copied().filter(is_earlier))
            .collect();
        let (seams, mut count) = (&part.seams, 0);
        let bringer = |vertex| {
            let twin = seams
                .twins(vertex)
                .find_map(|it| Some(Bringer::Earlier(earlier[it.slot]?, it.vertex)));
            twin.unwrap_or_else(|| match seams.vertex_cells.range(vertex).is_empty() {
                true => Bringer::Nobody,
                false => {
                    count += 1;
                    Bringer::Own(count - 1)
                }
            })
        };
        let bringers = memory::collect((0..seams.draft.mesh.vertex_count() as u32).map(bringer))?;
        Ok((bringers, count as usize))
    })?;
    // The first vertex, cell and corner of each part, and then their totals.
    let (mut firsts, mut total) = (memory::with_capacity(parts.len() + 1)?, [0; 3]);
    for (mesh, (_, brought)) in meshes.iter().zip(&bringers) {
        firsts.push(total);
        total = [total[0] + brought, total[1] + mesh.cell_count(), total[2] + mesh.corners().len()];
    }
    firsts.push(total);
    let [vertices, cells, corners] = total;
    Mesh::check_size(vertices, cells, corners)?;
    let number = |mut part: usize, mut vertex: u32| loop {
        match bringers[part].0[vertex as usize] {
            Bringer::Own(nth) => return firsts[part][0] as u32 + nth,
            Bringer::Earlier(other, index) => (part, vertex) = (other as usize, index),
            Bringer::Nobody => return NONE,
        }
    };

    let (mut positions, mut vertex_ids) = (zeroed_by_all(vertices)?, zeroed_by_all(vertices)?);
    let mut rows = Csr { offsets: zeroed_by_all(cells + 1)?, items: zeroed_by_all(corners)? };
    let mut cell_ids = zeroed_by_all(cells)?;
    let mut rest = (
        &mut positions[..],
        &mut vertex_ids[..],
        &mut cell_ids[..],
        &mut rows.offsets[1..],
        &mut rows.items[..],
    );
    let jobs = (0..parts.len()).step_by(per_job).map(|first| {
        let run = first..parts.len().min(first + per_job);
        let [vertices, cells, corners] = [0, 1, 2].map(|k| firsts[run.end][k] - firsts[first][k]);
        let per_vertex = (take(&mut rest.0, vertices), take(&mut rest.1, vertices));
        (
            run,
            per_vertex,
            (take(&mut rest.2, cells), take(&mut rest.3, cells)),
            take(&mut rest.4, corners),
        )
    });
    threads::for_each(jobs, |(run, (positions, ids), (mut cell_ids, mut ends), mut corners)| {
        let (mut slots, mut numbers) = (ids.iter_mut().zip(positions), Vec::new());
        for place in run {
            let (mesh, vertex) = (meshes[place], parts[place].vertices(sewing, origin));
            let own = (0..).zip(&bringers[place].0).filter(|(_, it)| matches!(it, Bringer::Own(_)));
            own.zip(&mut slots)
                .for_each(|((index, _), (id, position))| (*id, *position) = vertex(index));
            numbers.clear();
            memory::reserve(&mut numbers, mesh.vertex_count())?;
            numbers.extend((0..mesh.vertex_count() as u32).map(|vertex| number(place, vertex)));
            count_ids(parts[place].chunk, 0, take(&mut cell_ids, mesh.cell_count()));
            let ends = take(&mut ends, mesh.cell_count()).iter_mut().zip(&mesh.cells.offsets[1..]);
            ends.for_each(|(end, own)| *end = firsts[place][2] as u32 + own);
            let corners = take(&mut corners, mesh.corners().len()).iter_mut().zip(mesh.corners());
            corners.for_each(|(corner, &vertex)| *corner = numbers[vertex as usize]);
        }
        Ok(())
    })?;
    let mut joined = Mesh::trusted(positions, rows);
    joined.inherit_from_pieces(&meshes, |cell| {
        let part = firsts.partition_point(|first| first[1] <= cell) - 1;
        (part, (cell - firsts[part][1]) as u32)
    })?;
    joined.ids = Ids::new(cell_ids, vertex_ids);
    sewing.torus.join(joined)
}
