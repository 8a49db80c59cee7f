//! Saving and loading. docs/saves.md describes the bytes, which may only change with the version.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::bytes::{Reader, Writer, damaged};
use super::columns;
use super::layers::SavedLayer;
use super::world::GameWorld;
use crate::base::random::hash;
use crate::chunks::GridRecipe;
use crate::layer::Edits;
use crate::limits::MAX_WORLD_LAYERS;
use crate::path::{Costs, InfiniteMap, Passages, Step};
use crate::source::{have_same_ids, remake};
use crate::terrain::{Edited, Relief, Terrain};
use crate::world::{Island, NoiseOptions};
use crate::{Chunk, Grid, Result, check, memory};

/// What a terrain's heights come from.
#[derive(PartialEq, Serialize, Deserialize)]
enum SavedRelief {
    Level,
    Noise { seed: u64, height: f32, octaves: u32, options: [f32; 6], island: Option<[f64; 4]> },
    Function,
}

#[derive(Serialize, Deserialize)]
struct SavedTerrain {
    relief: SavedRelief,
    sea: Option<f32>,
    texture_size: f32,
    colors: Vec<(f32, [u8; 4])>,
}

/// The start of a save's body: what its world is made from.
#[derive(Serialize, Deserialize)]
struct Head {
    recipe: Option<GridRecipe>,
    fingerprint: u64,
    terrain: Option<SavedTerrain>,
    layer_height: f32,
}

/// What a map's answers depend on, beside its edits.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct SavedMap {
    has_function: bool,
    counts_steps: bool,
}

impl SavedMap {
    fn of(map: &InfiniteMap) -> Self {
        Self { has_function: map.has_function, counts_steps: map.step == Step::One }
    }
}

impl SavedTerrain {
    fn of(terrain: &Terrain) -> Self {
        let relief = match terrain.relief {
            Relief::Level => SavedRelief::Level,
            Relief::Function(_) => SavedRelief::Function,
            Relief::Noise { seed, options: it, height } => {
                let island = it.island.map(|at| bytemuck::cast([at.center, at.radii]));
                let options =
                    [it.feature_size, it.roughness, it.water, it.shore, it.hills, it.snow];
                SavedRelief::Noise { seed, height, octaves: it.octaves, options, island }
            }
        };
        let colors =
            terrain.colors.iter().map(|&(at, color)| (at, bytemuck::cast(color))).collect();
        Self { relief, sea: terrain.sea, texture_size: terrain.texture_size, colors }
    }

    fn terrain(&self) -> Result<Terrain> {
        let terrain = match self.relief {
            SavedRelief::Level => Terrain::level(),
            SavedRelief::Function => return Err(needs_restore("its heights come from a function")),
            SavedRelief::Noise { seed, height, octaves, options, island } => {
                let [feature_size, roughness, water, shore, hills, snow] = options;
                let island = island.map(bytemuck::cast::<_, [DVec2; 2]>);
                let island = island.map(|[center, radii]| Island { center, radii });
                let options = NoiseOptions {
                    feature_size,
                    octaves,
                    roughness,
                    water,
                    shore,
                    hills,
                    snow,
                    island,
                };
                Terrain::noise(seed, options, height)?
            }
        };
        let colors = self.colors.iter().map(|&(at, color)| (at, bytemuck::cast(color)));
        terrain
            .with_sea(self.sea)?
            .with_texture_size(self.texture_size)?
            .with_colors(&memory::collect(colors)?)
    }
}

fn needs_restore(reason: &str) -> crate::Error {
    invalid!(
        "the world cannot be made from its save alone, since {reason}; make it as before, and restore the save into it"
    )
}

/// A hash of how the vertices of chunk (0, 0) make its cells. It tells apart grids that have no recipe.
fn fingerprint(grid: &Grid) -> Result<u64> {
    let patch = grid.patch(Chunk::ORIGIN)?;
    let mesh = patch.mesh();
    let cell = |bits, corners: &[u32]| {
        let ids = corners.iter().map(|&at| mesh.vertex_id(at));
        ids.fold(hash(bits, corners.len() as u64), |bits, id| {
            hash(hash(bits, id.chunk.bits()), id.index.into())
        })
    };
    Ok(mesh.cells.iter().fold(0, cell))
}

impl GameWorld {
    /// The grid's recipe and all edits, as bytes that depend on no order of edits. The history and
    /// the functions of bases are not among them.
    pub fn save(&self) -> Result<Vec<u8>> {
        let mut out = Writer::new()?;
        out.put(Head {
            recipe: self.grid.source.recipe(),
            fingerprint: fingerprint(&self.grid)?,
            terrain: self.grid.terrain().map(SavedTerrain::of),
            layer_height: self.blocks.layer_height(),
        })?;
        self.grid.lifted().map_or(Ok(()), |lifted| out.edits(&lifted.edited().heights))?;
        out.edits(&self.map.walls)?;
        out.edits(&self.map.costs.edits)?;
        columns::write(&mut out, &self.blocks)?;
        let added = self
            .layers
            .iter()
            .map(|(name, layer)| (name, layer.values().kind, &layer.values().edits));
        let mut layers = memory::with_capacity(self.layers.len() + self.waiting.len())?;
        layers.extend(
            added.chain(self.waiting.iter().map(|saved| (&saved.name, saved.kind, &saved.edits))),
        );
        layers.retain(|layer| !layer.2.is_empty());
        layers.sort_unstable_by_key(|layer| layer.0);
        out.put(layers.len() as u32)?;
        for (name, kind, edits) in layers {
            out.put((name, kind))?;
            out.edits(edits)?;
        }
        // The save ends as soon as the rest is as in a new map.
        let passages = self.map.passages.tables();
        let map = Some(SavedMap::of(&self.map)).filter(|map| *map != SavedMap::default());
        if map.is_some() || !passages.iter().all(|table| table.is_empty()) {
            passages.into_iter().try_for_each(|table| out.edits(table))?;
        }
        map.map_or(Ok(()), |map| out.put(map))?;
        out.finish()
    }

    /// The world that was saved. Its layers come back as they are [added](Self::add_layer) again.
    ///
    /// A world on a mesh, on a user's chunks or with a function for heights or for costs needs
    /// [`restore`](Self::restore).
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let mut from = Reader::new(bytes)?;
        let head: Head = from.take()?;
        let recipe = head.recipe.as_ref();
        let grid =
            remake(recipe.ok_or_else(|| needs_restore("its grid is a mesh or a user's chunks"))?)?;
        let terrain = head.terrain.as_ref().map(SavedTerrain::terrain).transpose()?;
        let mut world = Self::new(grid, terrain, head.layer_height)?;
        world.check_head(&head)?;
        if world.read_edits(&head, from, true)?.counts_steps {
            world.map.step = Step::One;
        }
        Ok(world)
    }

    /// Replaces all edits with those of a save of the same grid, and forgets the history. Redraw
    /// everything. After an error nothing has changed. If the saved map had a function for its
    /// costs, this world's must have one by now.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        let mut from = Reader::new(bytes)?;
        let head = from.take()?;
        self.check_head(&head)?;
        self.read_edits(&head, from, true).map(drop)
    }

    /// As [`restore`](Self::restore), for a world whose settings were changed on purpose: its hills,
    /// its functions and the size and shape of its cells may differ from the save's. If its ids differ,
    /// this changes nothing and returns false.
    pub fn carry_over(&mut self, bytes: &[u8]) -> Result<bool> {
        let mut from = Reader::new(bytes)?;
        let head: Head = from.take()?;
        let is_alike = match (&head.recipe, self.grid.source.recipe()) {
            (Some(saved), Some(own)) => have_same_ids(saved, &own),
            (saved, own) => *saved == own,
        };
        let fits = is_alike && head.fingerprint == fingerprint(&self.grid)?;
        if fits {
            self.read_edits(&head, from, false)?;
        }
        Ok(fits)
    }

    /// Refuses a save of another grid or terrain.
    fn check_head(&self, head: &Head) -> Result<()> {
        ensure!(
            head.recipe == self.grid.source.recipe()
                && head.fingerprint == fingerprint(&self.grid)?,
            "the save is of another grid; restore it on the one that it was made on"
        );
        let own = self.grid.terrain().map(|terrain| SavedTerrain::of(terrain).relief);
        ensure!(
            head.terrain.as_ref().map(|terrain| &terrain.relief) == own.as_ref(),
            "the save is of another terrain; restore it on the one that it was made on"
        );
        Ok(())
    }

    /// Reads and checks all that follows the head, and only then changes the world.
    fn read_edits(
        &mut self,
        head: &Head,
        mut from: Reader,
        needs_function: bool,
    ) -> Result<SavedMap> {
        let heights = if head.terrain.is_some() { from.edits(Some(4))? } else { Edits::new(4) };
        let has_heights = !heights.is_empty() || self.grid.lifted().is_some();
        let heights = has_heights.then(|| Edited::checked(heights)).transpose()?;
        let (walls, costs) = (from.edits(Some(1))?, Costs::checked(from.edits(Some(4))?)?);
        let blocks = columns::read(&mut from, &self.blocks)?;
        let count = check::count("layers in a save", from.take::<u32>()?, MAX_WORLD_LAYERS)?;
        let mut saved: Vec<SavedLayer> = memory::with_capacity(count)?;
        for _ in 0..count {
            let (name, kind): (String, _) = from.take()?;
            if saved.last().is_some_and(|last| last.name >= name) {
                return Err(damaged("its layers are out of order"));
            }
            saved.push(SavedLayer { name, kind, edits: from.edits(None)? });
        }
        let mut passages = Passages::new();
        if !from.is_at_end() {
            let [edges, links, slopes] = Passages::SIZES.map(|size| from.edits(Some(size)));
            passages = Passages::checked([edges?, links?, slopes?]).map_err(damaged)?;
        }
        let map: SavedMap = if from.is_at_end() { Default::default() } else { from.take()? };
        from.finish()?;
        ensure!(
            self.map.has_function || !(map.has_function && needs_function),
            "the saved map's costs come from a function, which a save cannot hold; make the world as \
             before, set its map's base, and restore the save into it"
        );
        for (name, layer) in &self.layers {
            saved
                .iter()
                .filter(|saved| saved.name == *name)
                .try_for_each(|saved| saved.check(layer.values()))?;
        }
        let room = memory::with_capacity(self.layers.len())?;

        heights.map_or(Ok(()), |heights| self.grid.replace_heights(heights))?;
        (self.blocks, self.map.walls, self.map.costs) = (blocks, walls, costs);
        self.map.passages = passages;
        for (name, layer) in &mut self.layers {
            let (edits, at) =
                (&mut layer.values_mut().edits, saved.iter().position(|saved| saved.name == *name));
            *edits = at.map_or_else(|| Edits::new(edits.size()), |at| saved.remove(at).edits);
        }
        (self.waiting, self.history) = (saved, Default::default());
        self.take_group(room);
        Ok(map)
    }
}
