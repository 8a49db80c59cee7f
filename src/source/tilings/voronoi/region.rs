//! The cells of several chunks as one mesh.

use arrayvec::ArrayVec;
use foldhash::HashMap;
use glam::{DVec2, Vec3};

use super::cells::{Cells, OWNED};
use super::window::SITES;
use crate::chunks::count_ids;
use crate::mesh::Ids;
use crate::{Chunk, Csr, Mesh, Result, VertexId, memory};

/// One mesh of some chunks: the vertices that each owns, and then those of chunks that are not there.
pub struct Region {
    places: HashMap<Chunk, u32>,
    strangers: HashMap<VertexId, u32>,
    positions: Vec<Vec3>,
    ids: Vec<VertexId>,
    cells: Csr,
}

impl Region {
    pub fn new(chunks: &[Chunk]) -> Result<Self> {
        let (cells, mut places) = (chunks.len() * SITES, HashMap::default());
        Mesh::check_size(2 * cells, cells, 6 * cells)?;
        memory::reserve_table(&mut places, chunks.len())?;
        places.extend(chunks.iter().copied().zip(0..));
        // With room for the rim of a round region, so that they need not grow.
        let (owned, rim) = (2 * cells, 12 * cells.isqrt());
        let (mut positions, mut ids) = (memory::zeroed(owned + rim)?, memory::zeroed(owned + rim)?);
        positions.truncate(owned);
        ids.truncate(owned);
        let cells = Csr::with_capacity(cells, 6 * cells + rim)?;
        Ok(Self { places, strangers: HashMap::default(), positions, ids, cells })
    }

    /// Adds the next chunk.
    pub fn add(&mut self, part: &Cells, unit: f64, center: impl Fn(Chunk) -> DVec2) -> Result<()> {
        let (place, first) = (part.placer(unit, center), 2 * self.cells.len());
        let (own, others) = part.vertices.split_at(OWNED);
        for ((id, position), vertex) in
            self.ids[first..].iter_mut().zip(&mut self.positions[first..]).zip(own)
        {
            (*id, *position) = place(vertex);
        }
        let owners: ArrayVec<_, 9> = part.slots.iter().map(|it| self.places.get(it)).collect();
        let mut numbers = memory::with_capacity(part.vertices.len())?;
        numbers.extend(first as u32..(first + OWNED) as u32);
        memory::reserve_table(&mut self.strangers, others.len())?;
        for vertex in others {
            numbers.push(match owners[vertex.slot as usize] {
                Some(&owner) => owner * OWNED as u32 + vertex.index,
                None => {
                    let ((id, position), new) = (place(vertex), self.ids.len() as u32);
                    let number = *self.strangers.entry(id).or_insert(new);
                    if number == new {
                        memory::push(&mut self.ids, id)?;
                        memory::push(&mut self.positions, position)?;
                    }
                    number
                }
            });
        }
        let Csr { offsets, items } = &mut self.cells;
        memory::reserve(items, part.corners.items.len())?;
        let start = items.len() as u32;
        offsets.extend(part.corners.offsets[1..].iter().map(|end| start + end));
        items.extend(part.corners.items.iter().map(|&vertex| numbers[vertex as usize]));
        Ok(())
    }

    pub fn finish(self, chunks: &[Chunk]) -> Result<Mesh> {
        Mesh::check_size(self.ids.len(), self.cells.len(), self.cells.items.len())?;
        let mut ids = memory::zeroed(self.cells.len())?;
        ids.chunks_mut(SITES).zip(chunks).for_each(|(ids, &chunk)| count_ids(chunk, 0, ids));
        Ok(Mesh { ids: Ids::new(ids, self.ids), ..Mesh::trusted(self.positions, self.cells) })
    }
}
