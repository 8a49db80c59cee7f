//! Asking an endless solution for chunks, and editing it.

use std::fmt;
use std::sync::Arc;

use super::options::{EndlessOptions, Place, Setting};
use super::phases::{Phases, Variants, distinct};
use crate::chunks::Grid;
use crate::solve::options::set_of;
use crate::solve::rules::Rules;
use crate::{CellId, Chunk, Result, check, limits, memory};

/// Tiles for every cell of any grid. They depend on the seed and on what is pinned now: not on the
/// order of requests, the threads, the cache or earlier edits. Neighbors always fit.
///
/// Each edit gives the chunks that it may have changed, which lie within two steps of its own or
/// touch a chunk nearby that has pins.
/// No answer goes against what was asked of a cell: reading one that is [unmet](Self::unmet) is an error.
pub struct EndlessSolver {
    phases: Phases,
}

impl EndlessSolver {
    /// It is refused if the rules have no plain solution, and the options give none.
    pub fn new(rules: &Rules, grid: &Grid, seed: u64, options: EndlessOptions) -> Result<Self> {
        let bytes = options.cache_bytes;
        let setting = Setting::new(rules, seed, options, &*grid.patch(Chunk::ORIGIN)?)?;
        Ok(Self { phases: Phases::new(grid, setting, bytes) })
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.phases.setting.rules
    }

    /// For each chunk, the variants of its [patch](Grid::patch)'s cells, layer after layer. Chunks that are
    /// asked for together share their work, and the threads.
    pub fn chunks(&self, chunks: &[Chunk]) -> Result<Vec<Arc<Vec<u32>>>> {
        let solved = self.solved(chunks)?;
        if !self.phases.setting.wishes.0.is_empty() {
            for (patch, variants) in self.phases.grid.patches(chunks)?.iter().zip(&solved) {
                let cells = patch.mesh().cell_count();
                for (at, &variant) in variants.iter().enumerate() {
                    let place = (patch.cell_id((at % cells) as u32), (at / cells) as u32);
                    self.phases.setting.check_met(place, variant)?;
                }
            }
        }
        Ok(solved)
    }

    /// As [`chunks`](Self::chunks), whether or not their wishes are met.
    fn solved(&self, chunks: &[Chunk]) -> Result<Vec<Variants>> {
        let places = chunks.len() as u128
            * self.phases.grid.source.least_cells()
            * u128::from(self.phases.setting.layers);
        check::count("cells to solve", places, limits::MAX_SOLVED_CELLS)?;
        let mut homes = memory::with_capacity(chunks.len())?;
        chunks
            .iter()
            .try_for_each(|&chunk| self.phases.grid.layout.home(chunk).map(|it| homes.push(it)))?;
        self.phases.mended(&homes)
    }

    /// The variant in one cell and layer.
    pub fn variant(&self, cell: CellId, layer: u32) -> Result<u32> {
        let mut variant = [0];
        self.variants(&[cell], layer, &mut variant).map(|()| variant[0])
    }

    /// Writes the variant of each of `cells` in one layer.
    pub fn variants(&self, cells: &[CellId], layer: u32, variants: &mut [u32]) -> Result<()> {
        check::one_each("variants", variants.len(), "cell", cells.len())?;
        check::index("layer", layer, self.phases.setting.layers as usize)?;
        let mut found = memory::with_capacity(cells.len())?;
        self.each(cells.iter().map(|&cell| (cell, layer)), |place, variant| {
            self.phases.setting.check_met(place, variant).map(|()| found.push(variant))
        })?;
        variants.copy_from_slice(&found);
        Ok(())
    }

    /// Calls `visit` with each place, under the id that its wish has, and its variant.
    fn each(
        &self,
        places: impl ExactSizeIterator<Item = Place> + Clone,
        mut visit: impl FnMut(Place, u32) -> Result<()>,
    ) -> Result<()> {
        let chunks = distinct(memory::collect(places.clone().map(|(cell, _)| cell.chunk))?);
        let (solved, patches) = (self.solved(&chunks)?, self.phases.grid.patches(&chunks)?);
        for (cell, layer) in places {
            let at = chunks.partition_point(|&chunk| chunk < cell.chunk);
            let (patch, index) = (&patches[at], patches[at].cell(cell)?);
            let first = layer as usize * patch.mesh().cell_count();
            visit((patch.cell_id(index), layer), solved[at][first + index as usize])?;
        }
        Ok(())
    }

    /// Asks for one variant in a cell. See [`unmet`](Self::unmet).
    pub fn pin(&mut self, cell: CellId, layer: u32, variant: u32) -> Result<Vec<Chunk>> {
        self.allow(cell, layer, [variant])
    }

    /// Asks for one of these variants in a cell, whatever was asked of it before.
    pub fn allow(
        &mut self,
        cell: CellId,
        layer: u32,
        variants: impl IntoIterator<Item = u32>,
    ) -> Result<Vec<Chunk>> {
        let (place, variants) = (self.place(cell, layer)?, set_of(self.rules(), variants)?);
        self.list(place)?;
        self.phases.setting.wishes.allow(place, variants)?;
        self.refresh(cell)
    }

    /// Asks for none of these variants in a cell.
    pub fn forbid(
        &mut self,
        cell: CellId,
        layer: u32,
        variants: impl IntoIterator<Item = u32>,
    ) -> Result<Vec<Chunk>> {
        let (place, variants) = (self.place(cell, layer)?, set_of(self.rules(), variants)?);
        self.list(place)?;
        self.phases.setting.wishes.forbid(place, variants)?;
        self.refresh(cell)
    }

    /// Forgets what was asked of a cell.
    pub fn release(&mut self, cell: CellId, layer: u32) -> Result<Vec<Chunk>> {
        let place = self.place(cell, layer)?;
        let (chunk, setting) =
            (self.phases.grid.layout.home(cell.chunk)?, &mut self.phases.setting);
        setting.wishes.0.remove(&place);
        if let Some(places) = setting.wished.get_mut(&chunk) {
            places.retain(|&other| other != place);
            if places.is_empty() {
                setting.wished.remove(&chunk);
            }
        }
        self.refresh(cell)
    }

    /// Tells it that the options' functions now answer differently for a cell.
    pub fn refresh(&mut self, cell: CellId) -> Result<Vec<Chunk>> {
        self.place(cell, 0)?;
        Ok(self.phases.outdate(self.phases.grid.layout.home(cell.chunk)?))
    }

    /// The cells and layers that cannot have what was asked of them, since it conflicts with
    /// another wish or fits nothing within the cells near it. Reading one is an error until it is released or has room.
    pub fn unmet(&self) -> Result<Vec<(CellId, u32)>> {
        let mut unmet = Vec::new();
        let wished = distinct(memory::collect(self.phases.setting.wishes.0.keys().copied())?);
        for places in wished.chunk_by(|a, b| a.0.chunk == b.0.chunk) {
            self.each(places.iter().copied(), |place, variant| {
                if self.phases.setting.is_met(place, variant) {
                    Ok(())
                } else {
                    memory::push(&mut unmet, place)
                }
            })?;
        }
        Ok(unmet)
    }

    /// Lists a place that is about to have a wish. If it then gets none, it counts as met.
    fn list(&mut self, place: Place) -> Result<()> {
        let (chunk, setting) =
            (self.phases.grid.layout.home(place.0.chunk)?, &mut self.phases.setting);
        memory::reserve_table(&mut setting.wished, 1)?;
        let places = setting.wished.entry(chunk).or_default();
        if setting.wishes.0.contains_key(&place) { Ok(()) } else { memory::push(places, place) }
    }

    fn place(&self, cell: CellId, layer: u32) -> Result<Place> {
        check::index("layer", layer, self.phases.setting.layers as usize)?;
        let patch = self.phases.grid.patch_of_cell(cell)?;
        Ok((patch.cell_id(patch.cell(cell)?), layer))
    }
}

impl fmt::Debug for EndlessSolver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("EndlessSolver")
            .field("seed", &self.phases.setting.seed)
            .finish_non_exhaustive()
    }
}
