//! The parts of a world.

use std::any::Any;
use std::fmt;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use bytemuck::Pod;
use glam::{DVec2, DVec3};

use super::layers::{AnyLayer, LayerKey, SavedLayer};
use crate::layer::{Edits, Layer, Place, Undo};
use crate::limits::MAX_WORLD_LAYERS;
use crate::path::{InfiniteMap, Step};
use crate::terrain::{Brush, Terrain};
use crate::tiles::{Blocks, Column};
use crate::{Chunk, Grid, Result, VertexId, check, memory};

/// A grid and all that a player can change on it: heights, blocks, its map and layers. It saves
/// and loads them in one call, and undoes them in groups.
///
/// ```
/// use quadrille::{CellId, GameWorld, grid::OrganicGrid, layer::Layer, tiles::Block};
///
/// let mut world = GameWorld::new(OrganicGrid::new(7), None, 0.25)?;
/// let gold = world.add_layer("gold", Layer::<CellId, u32>::constant(world.grid(), 0)?)?;
/// let (cell, vertex) = (world.grid().cell_at([3.0, 1.0])?, world.grid().vertex_at([0.0, 0.0])?);
/// world[gold].set(cell, 50)?;
/// world.commit()?;
/// world.blocks_mut().fill(Block { vertex, layer: 0 })?;
/// world.undo()?;
///
/// let mut again = GameWorld::load(&world.save()?)?;
/// let gold = again.add_layer("gold", Layer::<CellId, u32>::constant(again.grid(), 0)?)?;
/// assert_eq!((again[gold].get(cell)?, again.blocks().filled()?.len()), (50, 0));
/// # Ok::<(), quadrille::Error>(())
/// ```
pub struct GameWorld {
    pub(super) grid: Grid,
    pub(super) blocks: Blocks,
    pub(super) map: InfiniteMap,
    pub(crate) layers: Vec<(String, Box<dyn AnyLayer>)>,
    /// Layers of a save that nobody has added yet. They are saved again as they are.
    pub(super) waiting: Vec<SavedLayer>,
    /// Two stacks: the groups that can be undone, and those that can be redone.
    pub(super) history: [Vec<Group>; 2],
    pub(super) undo_limit: usize,
}

/// What some edits replaced.
pub(super) struct Group {
    pub heights: Option<Undo>,
    pub columns: foldhash::HashMap<VertexId, Column>,
    pub walls: Undo,
    pub costs: Undo,
    /// Of edges, links and slopes.
    pub passages: [Undo; 3],
    /// One for each layer that there was.
    pub layers: Vec<Undo>,
}

impl GameWorld {
    /// A world with no edits on a grid, with `terrain` or else any that the grid has. Each layer of
    /// blocks is `layer_height` high.
    ///
    /// From now on use [`grid`](Self::grid): only that one shows the edits to heights.
    pub fn new(grid: impl Into<Grid>, terrain: Option<Terrain>, layer_height: f32) -> Result<Self> {
        let mut grid = grid.into();
        if let Some(terrain) = terrain.or_else(|| grid.terrain().cloned()) {
            grid = grid.with_terrain(terrain)?;
        }
        let mut world = Self {
            blocks: Blocks::new(&grid, layer_height)?,
            map: InfiniteMap::new(&grid, Step::Distance),
            grid,
            layers: Vec::new(),
            waiting: Vec::new(),
            history: Default::default(),
            undo_limit: 1000,
        };
        // The first call makes each part start to note its edits.
        world.take_group(Vec::new());
        Ok(world)
    }

    /// The grid, with its terrain as it is edited. Its clones see later edits too.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The blocks.
    pub fn blocks(&self) -> &Blocks {
        &self.blocks
    }

    /// The blocks, to change.
    pub fn blocks_mut(&mut self) -> &mut Blocks {
        &mut self.blocks
    }

    /// The walls and costs, to search. A step costs its distance.
    pub fn map(&self) -> &InfiniteMap {
        &self.map
    }

    /// The walls and costs, to change.
    pub fn map_mut(&mut self) -> &mut InfiniteMap {
        &mut self.map
    }

    /// Changes the ground within a circle, and returns the chunks whose ground and blocks to redraw,
    /// in rising order. The grid needs a terrain.
    pub fn sculpt(
        &mut self,
        center: impl Into<DVec2>,
        radius: f64,
        brush: Brush,
    ) -> Result<Vec<Chunk>> {
        self.sculpt_under(crate::chunks::from_above(center), radius, brush)
    }

    /// As [`sculpt`](Self::sculpt), under a point in space, as a planet needs.
    pub fn sculpt_under(
        &mut self,
        center: impl Into<DVec3>,
        radius: f64,
        brush: Brush,
    ) -> Result<Vec<Chunk>> {
        self.grid.sculpt(center.into(), radius, brush)
    }

    /// As [`sculpt`](Self::sculpt), with a height for each of some vertices.
    pub fn set_heights(&mut self, vertices: &[VertexId], heights: &[f32]) -> Result<Vec<Chunk>> {
        self.grid.set_heights(vertices, Some(heights))
    }

    /// Makes a layer of [the grid](Self::grid) part of the world. If a save that was loaded has one
    /// of this name, its edits replace this one's.
    pub fn add_layer<P: Place, T: Pod>(
        &mut self,
        name: &str,
        layer: Layer<P, T>,
    ) -> Result<LayerKey<P, T>> {
        self.add_any_layer(name, Box::new(layer)).map(|number| LayerKey::new(number, name))
    }

    pub(crate) fn add_any_layer(
        &mut self,
        name: &str,
        mut layer: Box<dyn AnyLayer>,
    ) -> Result<usize> {
        let values = layer.values_mut();
        ensure!(
            Arc::ptr_eq(&values.grid.source, &self.grid.source),
            "the layer {name:?} is of another grid; make it on the world's"
        );
        ensure!(
            self.layers.iter().all(|(other, _)| other != name),
            "the world has a layer {name:?} already; give each its own name"
        );
        let saved = self.waiting.iter().position(|saved| saved.name == name);
        let count = self.layers.len() + self.waiting.len() + usize::from(saved.is_none());
        check::count("layers in a world", count, MAX_WORLD_LAYERS)?;
        memory::reserve(&mut self.layers, 1)?;
        if let Some(at) = saved {
            self.waiting[at].check(values)?;
            values.edits = self.waiting.remove(at).edits;
        }
        // From here on it notes its edits.
        values.edits.take_undo();
        self.layers.push((name.into(), layer));
        Ok(self.layers.len() - 1)
    }

    /// What takes back the edits since the last call. `layers` is an empty list with room for every
    /// layer: the caller allocates it beforehand, so that this cannot fail.
    pub(super) fn take_group(&mut self, mut layers: Vec<Undo>) -> Group {
        layers
            .extend(self.layers.iter_mut().map(|(_, layer)| layer.values_mut().edits.take_undo()));
        Group {
            heights: self.grid.lifted().map(|lifted| lifted.take_undo()),
            columns: self.blocks.log.replace(Default::default()).unwrap_or_default(),
            walls: self.map.walls.take_undo(),
            costs: self.map.costs.edits.take_undo(),
            passages: self.map.passages.tables_mut().map(Edits::take_undo),
            layers,
        }
    }
}

const FOREIGN: &str = "the world has no layer of this key's name and type; add it first";

/// As a map's index does, it panics if the world has no such layer.
impl<P: Place, T: Pod> Index<LayerKey<P, T>> for GameWorld {
    type Output = Layer<P, T>;

    fn index(&self, key: LayerKey<P, T>) -> &Layer<P, T> {
        let at = key.find(&self.layers).expect(FOREIGN);
        (&*self.layers[at].1 as &dyn Any).downcast_ref().expect(FOREIGN)
    }
}

impl<P: Place, T: Pod> IndexMut<LayerKey<P, T>> for GameWorld {
    fn index_mut(&mut self, key: LayerKey<P, T>) -> &mut Layer<P, T> {
        let at = key.find(&self.layers).expect(FOREIGN);
        (&mut *self.layers[at].1 as &mut dyn Any).downcast_mut().expect(FOREIGN)
    }
}

impl fmt::Debug for GameWorld {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("GameWorld").field("grid", &self.grid).finish_non_exhaustive()
    }
}
