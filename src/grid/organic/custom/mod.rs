//! A user's own chunks, joined and relaxed with exact seams.
//!
//! Nothing is known about the size of their cells, so the halo is found by walking: one step from
//! cell to cell for each sweep, making chunks as they are reached.

mod piece;

use std::sync::Arc;

use foldhash::HashMap;
use glam::{Vec3, Vec4};

pub use piece::Piece;

use super::hexagon::chunk_seed;
use super::join::count_ids;
use super::lattice::{CELL_SIDE, neighbor, order, owner, sharers};
use super::{OrganicGrid, Patch};
use crate::mesh::Relaxation;
use crate::mesh::relax::{Network, check_work, rules::SQUARE_SIZE};
use crate::{Chunk, Csr, Id, Mesh, NONE, Random, Result, memory};

/// A user's function from a chunk and its generator to its mesh.
pub type Maker = dyn Fn(Chunk, &mut Random) -> Result<Mesh> + Send + Sync;

/// One mesh of all `chunks`, in their order, with ids.
pub fn mesh(
    grid: &OrganicGrid,
    make: &Maker,
    chunks: &[Chunk],
    origin: Chunk,
    progress: &dyn Fn(usize, usize),
) -> Result<Mesh> {
    let quilt = Quilt::relaxed(grid, make, chunks, progress)?;
    let (mut positions, mut cells, mut vertex_ids, mut cell_ids) =
        (Vec::new(), Csr::default(), Vec::new(), Vec::new());
    let mut numbers = memory::filled(quilt.vertices.len(), NONE)?;
    for part in &quilt.parts[..chunks.len()] {
        for &vertex in part.numbers.iter().filter(|&&vertex| vertex != NONE) {
            if numbers[vertex as usize] == NONE {
                numbers[vertex as usize] = positions.len() as u32;
                memory::push(&mut positions, quilt.position(vertex, origin))?;
                memory::push(&mut vertex_ids, quilt.id(vertex))?;
            }
        }
        for vertices in part.piece.mesh.cells.iter() {
            memory::reserve(&mut cells.items, vertices.len())?;
            cells.items.extend(
                vertices.iter().map(|&vertex| numbers[part.numbers[vertex as usize] as usize]),
            );
            cells.end_row()?;
        }
        let first = cell_ids.len();
        memory::resize(&mut cell_ids, cells.len(), Id::default())?;
        count_ids(part.chunk, 0, &mut cell_ids[first..]);
    }
    Ok(Mesh {
        ids: crate::mesh::Ids::new(cell_ids, vertex_ids),
        ..Mesh::new(positions, cells.items, cells.offsets)?
    })
}

/// A patch for each of `chunks`.
pub fn patches(grid: &OrganicGrid, make: &Maker, chunks: &[Chunk]) -> Result<Vec<Patch>> {
    let quilt = Quilt::relaxed(grid, make, chunks, &|_, _| ())?;
    let mut patches = memory::with_capacity(chunks.len())?;
    for Part { chunk, piece, numbers, .. } in &quilt.parts[..chunks.len()] {
        let (mut positions, mut vertex_ids) =
            (memory::copy(&piece.mesh.positions)?, memory::zeroed(numbers.len())?);
        count_ids(*chunk, 0, &mut vertex_ids);
        for (local, &vertex) in numbers.iter().enumerate().filter(|(_, vertex)| **vertex != NONE) {
            (positions[local], vertex_ids[local]) =
                (quilt.position(vertex, *chunk), quilt.id(vertex));
        }
        let cell = |&corner: &u32| Id {
            chunk: *chunk,
            index: piece.owners.get(corner as usize).copied().unwrap_or(NONE),
        };
        let mut neighbors = memory::collect(piece.mesh.across()?.iter().map(cell))?;
        for (direction, corners) in piece.sides.iter().enumerate() {
            let other = &quilt.parts[quilt.places[&neighbor(*chunk, direction)]];
            for (&corner, &twin) in
                corners.iter().zip(other.piece.sides[(direction + 3) % 6].iter().rev())
            {
                neighbors[corner as usize] =
                    Id { chunk: other.chunk, index: other.piece.owners[twin as usize] };
            }
        }
        let Csr { offsets, items } = piece.mesh.cells.try_clone()?;
        patches.push(Patch::new(
            *chunk,
            Mesh::new(positions, items, offsets)?,
            vertex_ids,
            neighbors,
        )?);
    }
    Ok(patches)
}

struct Part {
    chunk: Chunk,
    piece: Arc<Piece>,
    /// For each of its vertices, its number in the quilt, or `NONE` if it was not reached.
    numbers: Vec<u32>,
    /// For each of its cells, whether it is relaxed.
    taken: Vec<bool>,
}

/// The wanted chunks, then as much of those round them as the sweeps can reach.
struct Quilt<'a> {
    grid: &'a OrganicGrid,
    make: &'a Maker,
    parts: Vec<Part>,
    places: HashMap<Chunk, usize>,
    /// For each vertex, in the order reached: the part that owns it, and its number there.
    vertices: Vec<(u32, u32)>,
    cell_count: usize,
    /// How far each vertex moved, in edges.
    moves: Vec<Vec4>,
}

impl<'a> Quilt<'a> {
    fn relaxed(
        grid: &'a OrganicGrid,
        make: &'a Maker,
        chunks: &[Chunk],
        progress: &dyn Fn(usize, usize),
    ) -> Result<Self> {
        let (parts, vertices, moves) = (Vec::new(), Vec::new(), Vec::new());
        let mut quilt =
            Self { grid, make, parts, places: HashMap::default(), vertices, cell_count: 0, moves };
        for (done, &chunk) in chunks.iter().enumerate() {
            quilt.part(chunk)?;
            progress(done + 1, chunks.len());
        }
        for place in 0..chunks.len() {
            let piece = Arc::clone(&quilt.parts[place].piece);
            for vertex in (0..piece.mesh.vertex_count() as u32)
                .filter(|&vertex| !piece.cells_at.of(vertex).is_empty())
            {
                quilt.reach(place, vertex)?;
            }
        }
        let mut start = 0;
        for _ in 0..grid.options().sweeps() {
            for vertex in std::mem::replace(&mut start, quilt.vertices.len())..quilt.vertices.len()
            {
                quilt.take_cells_at(vertex)?;
            }
        }
        quilt.moves = quilt.sweep()?;
        Ok(quilt)
    }

    /// The place of a chunk, which is made and checked against its neighbors if it is new.
    fn part(&mut self, chunk: Chunk) -> Result<usize> {
        if let Some(&place) = self.places.get(&chunk) {
            return Ok(place);
        }
        let grid = self.grid;
        let piece = match grid.cache.piece(chunk) {
            Some(piece) => piece,
            None => {
                let mesh = (self.make)(chunk, &mut Random::new(chunk_seed(grid.seed(), chunk)));
                let piece = mesh.and_then(|mesh| Piece::new(grid, &mesh));
                grid.cache.keep_piece(
                    chunk,
                    piece.map_err(|error| error.about(format_args!("chunk {chunk}")))?,
                )
            }
        };
        for (direction, other) in (0..6).map(|direction| (direction, neighbor(chunk, direction))) {
            ensure!(
                self.places.get(&other).is_none_or(|&place| piece.meets(
                    grid,
                    direction,
                    &self.parts[place].piece
                )),
                "chunks {other} and {chunk} do not meet; give both the same vertices along their border"
            );
        }
        self.cell_count += piece.mesh.cell_count();
        Mesh::check_size(0, self.cell_count, 0)?;
        check_work(self.cell_count, grid.options().sweeps())?;
        let (numbers, taken) = (
            memory::filled(piece.mesh.vertex_count(), NONE)?,
            memory::zeroed(piece.mesh.cell_count())?,
        );
        memory::reserve_table(&mut self.places, 1)?;
        self.places.insert(chunk, self.parts.len());
        memory::push(&mut self.parts, Part { chunk, piece, numbers, taken })?;
        Ok(self.parts.len() - 1)
    }

    /// The parts that have a vertex of one part, and its number in each. They are made if need be.
    fn copies(&mut self, place: usize, vertex: u32) -> Result<arrayvec::ArrayVec<(usize, u32), 3>> {
        let (chunk, (group, at)) =
            (self.parts[place].chunk, self.parts[place].piece.groups[vertex as usize]);
        let mut copies = arrayvec::ArrayVec::new();
        copies.push((place, vertex));
        if group != NONE {
            for (direction, there) in sharers(group as usize) {
                let other = self.part(neighbor(chunk, direction))?;
                copies.push((other, self.parts[other].piece.shared_vertex(there, at)));
            }
            let owner = owner(chunk, group as usize).0;
            copies.sort_unstable_by_key(|&(place, _)| self.parts[place].chunk != owner);
        }
        Ok(copies)
    }

    /// Numbers a vertex, if it is new.
    fn reach(&mut self, place: usize, vertex: u32) -> Result<()> {
        if self.parts[place].numbers[vertex as usize] == NONE {
            let copies = self.copies(place, vertex)?;
            for &(place, vertex) in &copies {
                self.parts[place].numbers[vertex as usize] = self.vertices.len() as u32;
            }
            memory::push(&mut self.vertices, (copies[0].0 as u32, copies[0].1))?;
        }
        Ok(())
    }

    fn take_cells_at(&mut self, vertex: usize) -> Result<()> {
        let (place, vertex) = self.vertices[vertex];
        for (place, vertex) in self.copies(place as usize, vertex)? {
            let piece = Arc::clone(&self.parts[place].piece);
            for &cell in piece.cells_at.of(vertex) {
                if !std::mem::replace(&mut self.parts[place].taken[cell as usize], true) {
                    piece
                        .mesh
                        .cells
                        .of(cell)
                        .iter()
                        .try_for_each(|&vertex| self.reach(place, vertex))?;
                }
            }
        }
        Ok(())
    }

    /// Relaxes the taken cells. They are listed in the order of their ids, so that a vertex sums its
    /// pulls in the same order in every region.
    fn sweep(&self) -> Result<Vec<Vec4>> {
        let mut parts = memory::collect(self.parts.iter())?;
        parts.sort_unstable_by_key(|part| order(part.chunk));
        let (options, mut cells, mut rest) = (self.grid.options(), Csr::default(), Vec::new());
        for part in parts {
            for (vertices, _) in
                part.piece.mesh.cells.iter().zip(&part.taken).filter(|(_, taken)| **taken)
            {
                for &vertex in vertices {
                    memory::push(&mut cells.items, part.numbers[vertex as usize])?;
                    memory::push(
                        &mut rest,
                        part.piece.mesh.positions[vertex as usize] / options.edge,
                    )?;
                }
                cells.end_row()?;
            }
            Mesh::check_size(self.vertices.len(), cells.len(), cells.items.len())?;
        }
        let pinned = memory::zeroed(self.vertices.len())?;
        let network = Network {
            cells: &cells,
            pinned: &pinned,
            rest: |from: usize, to: usize| rest[to] - rest[from],
        };
        match options.relaxation {
            Relaxation::Square => network.square(SQUARE_SIZE * CELL_SIDE, options.sweeps()),
            _ => network
                .laplacian(&crate::mesh::match_edges(&cells, pinned.len())?, options.sweeps()),
        }
    }

    fn id(&self, vertex: u32) -> Id {
        let (place, index) = self.vertices[vertex as usize];
        Id { chunk: self.parts[place as usize].chunk, index }
    }

    fn position(&self, vertex: u32, origin: Chunk) -> Vec3 {
        let (place, index) = self.vertices[vertex as usize];
        let part = &self.parts[place as usize];
        let at_rest = self.grid.chunk_offset(part.chunk, origin).extend(0.0)
            + part.piece.mesh.positions[index as usize].as_dvec3();
        (at_rest
            + self.moves[vertex as usize].truncate().as_dvec3()
                * f64::from(self.grid.options().edge))
        .as_vec3()
    }
}
