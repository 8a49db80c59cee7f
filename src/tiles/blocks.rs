//! Which blocks are filled.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;

use super::column::{Column, EMPTY};
use super::floors::{Floors, Stack};
use super::kind::Kind;
use super::paint::Paint;
use super::quad::quad_vertices;
use crate::chunks::{Grid, Patch};
use crate::limits::MAX_LAYERS;
use crate::{CellId, Chunk, Result, VertexId, check, memory};

/// A slot for a block. It covers the quarters of the cells round its vertex, from `layer` to
/// `layer + 1` layer heights above the ground. On a terrain that is above the vertex's floor, which
/// is level: the first whole number of layer heights that is about as high as the ground there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Block {
    /// The vertex that it stands over.
    pub vertex: VertexId,
    /// Its layer, from 0 on the ground.
    pub layer: u32,
}

/// The room for one tile: a cell, from the middle of layer `level - 1` to the middle of layer
/// `level`. Its eight corners are the centers of blocks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct LayeredCell {
    /// The cell.
    pub cell: CellId,
    /// From 0, which is half below the ground, to [`MAX_LAYERS`]. On a terrain it counts from the
    /// lowest floor of the cell's corners, so it may be more, and level 0 has the foundations.
    pub level: u32,
}

/// Blocks on any [`Grid`]. They take memory only where they are filled, and a change costs the same
/// however many there are.
#[derive(Debug)]
pub struct Blocks {
    pub(super) ground: Grid,
    pub(super) layer_height: f32,
    pub(crate) columns: HashMap<VertexId, Column>,
    /// What the columns that changed had been, if someone keeps a history.
    pub(crate) log: Option<HashMap<VertexId, Column>>,
    /// For each chunk, how many corners of its cells have blocks, if any. The key starts with the
    /// chunk of the patch that holds them, since one mesh may hold the cells of many.
    pub(super) corners_in_use: BTreeMap<[Chunk; 2], usize>,
    /// No column has ever been higher.
    pub(super) ceiling: u32,
}

impl Blocks {
    /// No blocks yet, on a grid or a mesh. Each layer is `layer_height` high.
    pub fn new(ground: impl Into<Grid>, layer_height: f32) -> Result<Self> {
        check::length("layer_height", layer_height)?;
        let (columns, corners_in_use) = Default::default();
        let ground = ground.into();
        Ok(Self { ground, layer_height, columns, log: None, corners_in_use, ceiling: 0 })
    }

    /// Blocks from their columns and what [`corner_counts`](Self::corner_counts) gave. It makes no
    /// chunk, so a column over a vertex that does not exist is kept, and never drawn.
    pub(crate) fn replaced(
        &self,
        columns: Vec<(VertexId, Column)>,
        counts: &[(Chunk, usize)],
    ) -> Result<Self> {
        let mut blocks = Self::new(&self.ground, self.layer_height)?;
        memory::reserve_table(&mut blocks.columns, columns.len())?;
        blocks.ceiling = columns.iter().map(|(_, column)| column.height()).max().unwrap_or(0);
        blocks.columns.extend(columns.into_iter().filter(|(_, column)| *column != Column::EMPTY));
        for &(chunk, count) in counts.iter().filter(|(_, count)| *count > 0) {
            blocks.corners_in_use.insert([self.ground.layout.home(chunk)?, chunk], count);
        }
        Ok(blocks)
    }

    /// How many corners of each chunk's cells have blocks, where any do.
    pub(crate) fn corner_counts(&self) -> impl ExactSizeIterator<Item = (Chunk, usize)> {
        self.corners_in_use.iter().map(|(&[_, chunk], &count)| (chunk, count))
    }

    /// What the blocks stand on.
    pub fn ground(&self) -> &Grid {
        &self.ground
    }

    /// The height of each layer.
    pub fn layer_height(&self) -> f32 {
        self.layer_height
    }

    /// Whether a block is filled, with any kind. One that does not exist is not.
    pub fn is_filled(&self, block: Block) -> bool {
        self.column(block.vertex).has(block.layer)
    }

    /// The kind of a block, unless it is empty.
    pub fn kind_of(&self, block: Block) -> Option<Kind> {
        self.column(block.vertex).kind(block.layer)
    }

    /// Makes a block a house, and returns the cells to redraw: none if it was one before.
    pub fn fill(&mut self, block: Block) -> Result<Vec<LayeredCell>> {
        self.set(&[block], true)
    }

    /// Clears a block, and returns the cells to redraw: none if it was empty before.
    pub fn clear(&mut self, block: Block) -> Result<Vec<LayeredCell>> {
        self.set(&[block], false)
    }

    /// [Builds](Self::build) houses, or clears blocks.
    pub fn set(&mut self, blocks: &[Block], filled: bool) -> Result<Vec<LayeredCell>> {
        self.build(blocks, filled.then_some(Kind::HOUSE))
    }

    /// Gives blocks a kind, or clears them. After an error no block has changed.
    ///
    /// It returns the cells to redraw, once each and in rising order: those whose corners changed,
    /// those touching them that a piece could stand in, and those of yards that may have opened or closed.
    pub fn build(&mut self, blocks: &[Block], kind: Option<Kind>) -> Result<Vec<LayeredCell>> {
        blocks.iter().try_for_each(|block| check::index("layer", block.layer, MAX_LAYERS))?;
        self.edit(blocks, |block| block.vertex, |block, column| column.set(block.layer, kind), true)
    }

    /// Sets the colors of the blocks over a vertex, present and future, and returns the cells to
    /// redraw.
    pub fn paint(&mut self, vertex: VertexId, paint: Paint) -> Result<Vec<LayeredCell>> {
        self.paint_all(&[(vertex, paint)])
    }

    /// [Paints](Self::paint) many vertices, in order. After an error none has changed.
    pub fn paint_all(&mut self, paints: &[(VertexId, Paint)]) -> Result<Vec<LayeredCell>> {
        self.edit(
            paints,
            |&(vertex, _)| vertex,
            |&(_, paint), column| column.paint = Some(paint),
            true,
        )
    }

    /// The colors of the blocks over a vertex. Until it is painted, its id picks them.
    pub fn paint_of(&self, vertex: VertexId) -> Paint {
        self.column(vertex).paint.unwrap_or_else(|| Paint::of(vertex))
    }

    /// Every filled block, in rising order: what to save.
    pub fn filled(&self) -> Result<Vec<Block>> {
        let mut blocks = Vec::new();
        for (&vertex, column) in &self.columns {
            for layer in (0..column.height()).filter(|&layer| column.has(layer)) {
                memory::push(&mut blocks, Block { vertex, layer })?;
            }
        }
        blocks.sort_unstable();
        Ok(blocks)
    }

    /// The chunks that have something to draw, in rising order. A mesh without ids is the one
    /// chunk (0, 0).
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = Chunk> {
        self.corners_in_use.keys().map(|&[_, chunk]| chunk)
    }

    /// Its key in `corners_in_use`.
    pub(super) fn key(&self, chunk: Chunk) -> [Chunk; 2] {
        [self.ground.layout.home(chunk).unwrap_or(chunk), chunk]
    }

    pub(super) fn draws_chunk(&self, chunk: Chunk) -> bool {
        self.corners_in_use.contains_key(&self.key(chunk))
    }

    /// The chunks of the patches that have something to draw.
    pub(super) fn patches(&self) -> impl Iterator<Item = Chunk> {
        let mut last = None;
        self.corners_in_use
            .keys()
            .map(|key| key[0])
            .filter(move |&home| last.replace(home) != Some(home))
    }

    pub(super) fn draws_patch(&self, home: Chunk) -> bool {
        let first = [home, Chunk::new(i32::MIN, i32::MIN)];
        self.corners_in_use.range(first..).next().is_some_and(|(key, _)| key[0] == home)
    }

    /// The states of the corners of a layered quad, for [`LayeredTile::of`](super::LayeredTile::of).
    pub fn corners(&self, LayeredCell { cell, level }: LayeredCell) -> Result<u8> {
        let (patch, index) = self.ground.find_cell(cell)?;
        self.corners_in(&patch, index, level)
    }

    pub(crate) fn corners_in(&self, patch: &Patch, cell: u32, level: u32) -> Result<u8> {
        let stack = self.stack(patch, cell)?;
        stack.check(level).map(|()| stack.kinds(level).states())
    }

    #[inline]
    pub(crate) fn column(&self, vertex: VertexId) -> &Column {
        self.columns.get(&vertex).unwrap_or(&EMPTY)
    }

    #[inline]
    pub(crate) fn floors(&self) -> Floors<'_> {
        Floors::new(&*self.ground.source, self.layer_height)
    }

    /// The altitude of the bottom of layer 0 over a vertex, if layers are level, as on a terrain.
    pub(crate) fn level_floor(&self, patch: &Patch, vertex: u32) -> Option<f64> {
        let floors = self.floors();
        let floor = f64::from(floors.of(patch, vertex)) * f64::from(self.layer_height);
        patch.heights().map(|_| floors.datum() + floor)
    }

    /// The columns at the corners of a quad.
    #[inline]
    pub(super) fn stack(&self, patch: &Patch, cell: u32) -> Result<Stack<'_>> {
        let (vertices, floors) = (quad_vertices(patch, cell)?, self.floors());
        let column = |corner: usize| self.column(patch.mesh().vertex_id(vertices[corner]));
        let columns = [column(0), column(1), column(2), column(3)];
        let floors = patch.heights().map(|all| vertices.map(|at| floors.at(all[at as usize])));
        Ok(Stack::new(columns, floors))
    }
}
