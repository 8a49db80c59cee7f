//! Where the faces of joined tiles go, so that each material has one run of them.

use foldhash::HashMap;

use super::tile::Tile;
use crate::mesh::Material;
use crate::{NONE, Result, memory};

/// The faces that one job writes for one material. They lie in a row.
pub(super) struct Share {
    /// [`NONE`] for faces without one, which so come last.
    pub material: u32,
    pub job: usize,
    pub cells: usize,
    pub corners: usize,
}

/// The different materials of some tiles, numbered as they first appear.
#[derive(Default)]
pub(super) struct Submeshes<'a> {
    pub materials: Vec<&'a Material>,
    by_name: HashMap<&'a str, Vec<u32>>,
    /// For the address of a tile, the number of each run's material. A tile comes many times, and
    /// its materials are compared only the first.
    by_tile: HashMap<usize, Vec<u32>>,
}

fn address(tile: &Tile) -> usize {
    std::ptr::from_ref(tile).addr()
}

impl<'a> Submeshes<'a> {
    /// Adds to `shares` those of a job that lays these tiles.
    pub fn count(
        &mut self,
        job: usize,
        tiles: impl Iterator<Item = &'a Tile>,
        shares: &mut Vec<Share>,
    ) -> Result<()> {
        let first = shares.len();
        for tile in tiles {
            self.add(tile)?;
            for (run, &material) in tile.runs.iter().zip(&self.by_tile[&address(tile)]) {
                let found = shares[first..].binary_search_by_key(&material, |it| it.material);
                let at = first + found.unwrap_or_else(|at| at);
                if found.is_err() {
                    memory::reserve(shares, 1)?;
                    shares.insert(at, Share { material, job, cells: 0, corners: 0 });
                }
                shares[at].cells += run.cells.len();
                shares[at].corners += run.triangles.len() + 2 * run.cells.len();
            }
        }
        Ok(())
    }

    /// The material of each run of a tile that was counted, or that has no material.
    #[inline]
    pub fn of(&self, tile: &Tile) -> &[u32] {
        self.by_tile.get(&address(tile)).map_or(&[NONE], Vec::as_slice)
    }

    fn add(&mut self, tile: &'a Tile) -> Result<()> {
        if self.by_tile.contains_key(&address(tile)) {
            return Ok(());
        }
        let mut numbers = memory::with_capacity(tile.runs.len())?;
        for run in &tile.runs {
            let material = tile.mesh.materials().get(run.index as usize);
            numbers.push(material.map_or(Ok(NONE), |material| self.number(material))?);
        }
        memory::reserve_table(&mut self.by_tile, 1)?;
        self.by_tile.insert(address(tile), numbers);
        Ok(())
    }

    fn number(&mut self, material: &'a Material) -> Result<u32> {
        memory::reserve_table(&mut self.by_name, 1)?;
        let namesakes = self.by_name.entry(&material.name).or_default();
        if let Some(&known) = namesakes.iter().find(|&&at| self.materials[at as usize] == material)
        {
            return Ok(known);
        }
        let number = self.materials.len() as u32;
        memory::push(namesakes, number)?;
        memory::push(&mut self.materials, material).map(|()| number)
    }
}
