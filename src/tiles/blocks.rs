//! Which blocks are filled.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;

use super::Paint;
use super::fit::quad_vertices;
use crate::limits::MAX_LAYERS;
use crate::query::{Ground, Land, Name, Piece};
use crate::{Chunk, Csr, Id, Mesh, Result, check, memory};

/// A slot for a block. It covers the quarters of the cells round its vertex, from `layer` to
/// `layer + 1` layer heights above the ground.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block<I = u32> {
    /// The vertex that it stands over.
    pub vertex: I,
    /// Its layer, from 0 on the ground.
    pub layer: u32,
}

/// The room for one tile: a cell, from the middle of layer `level - 1` to the middle of layer
/// `level`. Its eight corners are the centers of blocks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayeredCell<I = u32> {
    /// The cell.
    pub cell: I,
    /// From 0, which is half below the ground, to [`MAX_LAYERS`].
    pub level: u32,
}

/// The blocks over one vertex.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Column {
    layers: [u32; MAX_LAYERS / 32],
    pub paint: Option<Paint>,
}

impl Column {
    /// Layers that do not exist, such as the one that 0 - 1 wraps to, are empty.
    #[inline]
    pub fn has(&self, layer: u32) -> bool {
        self.layers.get(layer as usize / 32).is_some_and(|bits| bits >> (layer % 32) & 1 == 1)
    }

    /// One more than the highest filled layer.
    pub fn height(&self) -> u32 {
        let word = self.layers.iter().rposition(|&bits| bits != 0);
        word.map_or(0, |word| word as u32 * 32 + self.layers[word].ilog2() + 1)
    }
}

/// The corner states of the layered cell between four columns.
#[inline]
pub(super) fn states(columns: &[&Column; 4], level: u32) -> u8 {
    let both = |column: &Column| {
        u8::from(column.has(level.wrapping_sub(1))) | u8::from(column.has(level)) << 4
    };
    (0..4).fold(0, |states, corner| states | both(columns[corner]) << corner)
}

/// Blocks on a [`Mesh`] or on an [`OrganicGrid`](crate::grid::OrganicGrid). They take memory only
/// where they are filled, and a change costs the same however many there are.
#[derive(Debug)]
pub struct Blocks<G: Ground = Mesh> {
    pub(super) ground: Arc<G>,
    pub(super) layer_height: f32,
    /// The cells round each vertex, if the ground is a mesh.
    vertex_cells: Csr,
    columns: HashMap<Id, Column>,
    /// For each chunk, how many corners of its cells have blocks, if any.
    pub(super) corners_in_use: BTreeMap<Chunk, usize>,
    /// No column has ever been higher.
    pub(super) ceiling: u32,
}

impl<G: Ground> Blocks<G> {
    /// No blocks yet, on a ground or an `Arc` of one. Each layer is `layer_height` high.
    pub fn new(ground: impl Shared<Ground = G>, layer_height: f32) -> Result<Self> {
        check::length("layer_height", layer_height)?;
        let ground = ground.shared();
        let vertex_cells = match ground.land() {
            Land::Finite(mesh) => mesh.vertex_cells()?,
            Land::Infinite(_) => Csr::default(),
        };
        let (columns, corners_in_use) = Default::default();
        Ok(Self { ground, layer_height, vertex_cells, columns, corners_in_use, ceiling: 0 })
    }

    /// What the blocks stand on.
    pub fn ground(&self) -> &G {
        &self.ground
    }

    /// The height of each layer.
    pub fn layer_height(&self) -> f32 {
        self.layer_height
    }

    /// Whether a block is filled. One that does not exist is not.
    pub fn is_filled(&self, block: Block<G::Id>) -> bool {
        self.column(block.vertex.id()).has(block.layer)
    }

    /// Fills a block, and returns the cells to redraw: none if it was filled before.
    pub fn fill(&mut self, block: Block<G::Id>) -> Result<Vec<LayeredCell<G::Id>>> {
        self.set(&[block], true)
    }

    /// Clears a block, and returns the cells to redraw: none if it was empty before.
    pub fn clear(&mut self, block: Block<G::Id>) -> Result<Vec<LayeredCell<G::Id>>> {
        self.set(&[block], false)
    }

    /// Fills or clears blocks, and returns the cells to redraw, once each and in rising order. After
    /// an error no block has changed.
    pub fn set(
        &mut self,
        blocks: &[Block<G::Id>],
        filled: bool,
    ) -> Result<Vec<LayeredCell<G::Id>>> {
        let (mut redraw, mut changes) = (Vec::new(), memory::with_capacity(blocks.len())?);
        for &block in blocks {
            check::index("layer", block.layer, MAX_LAYERS)?;
            let first = redraw.len();
            self.cells_round(block.vertex.id(), block.layer..block.layer + 2, &mut redraw)?;
            match self.is_filled(block) == filled {
                true => redraw.truncate(first),
                false => changes.push((block, first..redraw.len())),
            }
        }
        memory::reserve_table(&mut self.columns, if filled { changes.len() } else { 0 })?;
        for (Block { vertex, layer }, cells) in changes {
            self.change(
                vertex.id(),
                layer,
                filled,
                redraw[cells].iter().step_by(2).map(|at| at.cell.id().chunk),
            );
        }
        redraw.sort_unstable();
        redraw.dedup();
        Ok(redraw)
    }

    /// Fills each vertex from the ground up to a height, and paints it. After an error nothing has changed.
    pub(super) fn raise(&mut self, columns: &[(Id, u32, Option<Paint>)]) -> Result<()> {
        let (mut cells, mut ranges) = (Vec::new(), memory::with_capacity(columns.len())?);
        for &(vertex, ..) in columns {
            let first = cells.len();
            self.cells_round(vertex, 0..1, &mut cells)?;
            ranges.push(first..cells.len());
        }
        memory::reserve_table(&mut self.columns, columns.len())?;
        for (&(vertex, height, paint), range) in columns.iter().zip(ranges) {
            let chunks = cells[range].iter().map(|at| at.cell.id().chunk);
            (0..height).for_each(|layer| self.change(vertex, layer, true, chunks.clone()));
            if paint.is_some() {
                self.columns.entry(vertex).or_default().paint = paint;
            }
        }
        Ok(())
    }

    /// `chunks` has the chunk of each cell round the vertex.
    fn change(
        &mut self,
        vertex: Id,
        layer: u32,
        filled: bool,
        chunks: impl Iterator<Item = Chunk>,
    ) {
        let mut column = *self.column(vertex);
        let was_used = column.height() > 0;
        if column.has(layer) != filled {
            column.layers[layer as usize / 32] ^= 1 << (layer % 32);
        }
        self.ceiling = self.ceiling.max(column.height());
        if was_used != (column.height() > 0) {
            for chunk in chunks {
                let count = self.corners_in_use.entry(chunk).or_default();
                *count = if filled { *count + 1 } else { *count - 1 };
                if *count == 0 {
                    self.corners_in_use.remove(&chunk);
                }
            }
        }
        match column.height() > 0 || column.paint.is_some() {
            true => self.columns.insert(vertex, column),
            false => self.columns.remove(&vertex),
        };
    }

    /// Sets the colors of the blocks over a vertex, present and future, and returns the cells to
    /// redraw.
    pub fn paint(&mut self, vertex: G::Id, paint: Paint) -> Result<Vec<LayeredCell<G::Id>>> {
        self.paint_all(&[(vertex, paint)])
    }

    /// [Paints](Self::paint) many vertices, in order. After an error none has changed.
    pub fn paint_all(&mut self, paints: &[(G::Id, Paint)]) -> Result<Vec<LayeredCell<G::Id>>> {
        let mut redraw = Vec::new();
        for (vertex, _) in paints {
            let height = self.column(vertex.id()).height();
            self.cells_round(vertex.id(), 0..height + u32::from(height > 0), &mut redraw)?;
        }
        memory::reserve_table(&mut self.columns, paints.len())?;
        for &(vertex, paint) in paints {
            self.columns.entry(vertex.id()).or_default().paint = Some(paint);
        }
        redraw.sort_unstable();
        redraw.dedup();
        Ok(redraw)
    }

    /// The colors of the blocks over a vertex. Until it is painted, its id picks them.
    pub fn paint_of(&self, vertex: G::Id) -> Paint {
        self.column(vertex.id()).paint.unwrap_or_else(|| Paint::of(vertex.id()))
    }

    /// Every filled block, in rising order: what to save.
    pub fn filled(&self) -> Result<Vec<Block<G::Id>>> {
        let mut blocks = Vec::new();
        for (&vertex, column) in &self.columns {
            for layer in (0..column.height()).filter(|&layer| column.has(layer)) {
                memory::push(&mut blocks, Block { vertex: Name::from_id(vertex), layer })?;
            }
        }
        blocks.sort_unstable();
        Ok(blocks)
    }

    /// The chunks that have something to draw, in rising order. A mesh is the one chunk (0, 0).
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = Chunk> {
        self.corners_in_use.keys().copied()
    }

    /// The states of the corners of a layered quad, for [`LayeredTile::of`](super::LayeredTile::of).
    pub fn corners(&self, LayeredCell { cell, level }: LayeredCell<G::Id>) -> Result<u8> {
        check::index("level", level, MAX_LAYERS + 1)?;
        Ok(states(&self.columns_of(&self.ground.land().piece(cell.id().chunk)?, cell.id())?, level))
    }

    #[inline]
    pub(super) fn column(&self, vertex: Id) -> &Column {
        const EMPTY: &Column = &Column { layers: [0; MAX_LAYERS / 32], paint: None };
        self.columns.get(&vertex).unwrap_or(EMPTY)
    }

    pub(super) fn columns_of(&self, piece: &Piece, cell: Id) -> Result<[&Column; 4]> {
        Ok(quad_vertices(piece, cell)?.map(|vertex| self.column(piece.vertex(vertex))))
    }

    /// Appends the `levels` of each cell round a vertex, or refuses a vertex that does not exist.
    fn cells_round(
        &self,
        vertex: Id,
        levels: std::ops::Range<u32>,
        cells: &mut Vec<LayeredCell<G::Id>>,
    ) -> Result<()> {
        let mut add = |cell: Id| {
            memory::reserve(cells, levels.len())?;
            cells.extend(
                levels.clone().map(|level| LayeredCell { cell: Name::from_id(cell), level }),
            );
            Ok(())
        };
        match self.ground.land() {
            Land::Finite(mesh) => {
                self.ground.land().piece(vertex.chunk)?;
                check::index("vertex", vertex.index, mesh.vertex_count())?;
                self.vertex_cells.of(vertex.index).iter().try_for_each(|cell| add(cell.id()))
            }
            Land::Infinite(grid) => {
                let mut added = Ok(());
                grid.for_each_vertex_cell(vertex, |cell| added = added.clone().and(add(cell)))?;
                added
            }
        }
    }
}

/// A ground, or an `Arc` of one.
pub trait Shared {
    type Ground;
    fn shared(self) -> Arc<Self::Ground>;
}

impl<G: Ground> Shared for G {
    type Ground = G;

    fn shared(self) -> Arc<G> {
        Arc::new(self)
    }
}

impl<G: Ground> Shared for Arc<G> {
    type Ground = G;

    fn shared(self) -> Self {
        self
    }
}
