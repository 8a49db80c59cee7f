//! Choosing the tiles of cells, and where they go.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::blocks::{Blocks, LayeredCell};
use super::catalog::{Catalog, Room};
use super::class::Turn;
use super::fit::{quad, quad_ups, quad_vertices};
use super::floors::Stack;
use super::join::Placed;
use super::kind::{FLAT, Kinds, YARD};
use super::paint::{Paint, id_bits};
use super::pieces::Pieces;
use super::set::TileSet;
use super::yards::Yards;
use crate::chunks::{Patch, Reader};
use crate::{CellId, Result, memory};

/// What lies on the ground of a terrain takes the tiles of what lies on a quay.
const ON_A_QUAY: u32 = 1;

/// Where a tile was laid, which it is, and how it lies.
pub(super) type Label = (LayeredCell, u32, Turn);

/// The tiles of one request.
pub(super) struct Dress<'a> {
    blocks: &'a Blocks,
    tiles: &'a TileSet,
    pieces: Option<Pieces<'a>>,
    yards: Yards<'a>,
    pub placed: Vec<Placed<'a>>,
    /// One for each of `placed`, if they are wanted.
    pub labels: Option<Vec<Label>>,
}

/// A quad that tiles are laid in.
struct Site<'a> {
    reader: Reader<'a>,
    patch: &'a Arc<Patch>,
    vertices: [u32; 4],
    stack: Stack<'a>,
    ups: Option<[Vec3; 4]>,
    paints: [Paint; 4],
}

/// Where in a site some tiles go.
#[derive(Clone, Copy)]
struct Frame {
    /// The item of the request that asked for them.
    item: u32,
    cell: LayeredCell,
    feet: [Vec3; 4],
    /// The heights of their bottom and top, in layers over the feet.
    layers: [f32; 2],
}

impl Blocks {
    /// A level of a cell, as a set's tiles see it but for yards.
    #[inline]
    pub(super) fn room(&self, catalog: &Catalog, stack: &Stack, id: CellId, level: u32) -> Room {
        let look = if stack.on_terrain { self.floors().look(stack, level) } else { level };
        let kinds = catalog.known(stack.kinds(level));
        Room { kinds, look, random: id_bits(id, level.wrapping_add(1)) }
    }
}

impl<'a> Dress<'a> {
    pub fn new(blocks: &'a Blocks, tiles: &'a TileSet, labeled: bool) -> Result<Self> {
        let pieces = tiles.parts()?.map(|parts| Pieces { blocks, catalog: &tiles.catalog, parts });
        let (yards, labels) = (Yards::new(blocks, &|_, _| false), labeled.then(Vec::new));
        Ok(Self { blocks, tiles, pieces, yards, placed: Vec::new(), labels })
    }

    /// Whether a cell may have something to draw.
    pub fn draws(&mut self, reader: Reader, patch: &Arc<Patch>, cell: u32) -> Result<bool> {
        let (mesh, vertices) = (patch.mesh(), patch.mesh().cells.of(cell));
        if vertices.iter().any(|&at| self.blocks.column(mesh.vertex_id(at)).height() > 0) {
            return Ok(true);
        }
        // With no block at a corner, they are all in one yard or all in none.
        let look = if patch.heights().is_some() { ON_A_QUAY } else { 0 };
        Ok(vertices.len() == 4
            && self.tiles.catalog.has_yards(look)
            && self.yards.holds(reader, (patch, vertices[0]), 0, |_| Ok(()))?)
    }

    /// Lays the tiles of some levels of one cell of a patch that lies at `offset`. Each level comes with
    /// the item of the request that asked for it.
    pub fn cell(
        &mut self,
        reader: Reader,
        (patch, offset): (&Arc<Patch>, DVec3),
        cell: u32,
        levels: impl Iterator<Item = (u32, u32)>,
    ) -> Result<()> {
        let (blocks, catalog, id) = (self.blocks, &self.tiles.catalog, patch.cell_id(cell));
        let (stack, vertices) = (blocks.stack(patch, cell)?, quad_vertices(patch, cell)?);
        let paints = std::array::from_fn(|at| {
            let unpainted = || Paint::of(patch.mesh().vertex_id(vertices[at]));
            stack.columns[at].paint.unwrap_or_else(unpainted)
        });
        let site = Site { reader, patch, vertices, stack, ups: quad_ups(patch, cell)?, paints };
        let ground = quad(patch, cell, offset)?;
        let feet = match stack.on_terrain {
            true => vertices.map(|at| (blocks.floors().foot(patch, at) + offset).as_vec3()),
            false => ground,
        };
        for (item, level) in levels {
            stack.check(level)?;
            let (middle, room) =
                (stack.slab(level) as f32, blocks.room(catalog, &stack, id, level));
            let layers = [middle - 0.5, middle + 0.5];
            let frame = Frame { item, cell: LayeredCell { cell: id, level }, feet, layers };
            self.level(&site, cell, frame, room)?;
            if stack.on_terrain && level == 0 {
                self.foundations(&site, cell, frame, room)?;
                self.drape(&site, Frame { feet: ground, layers: [-0.5, 0.5], ..frame }, room)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn level(&mut self, site: &Site, cell: u32, frame: Frame, mut room: Room) -> Result<()> {
        let (catalog, stack, level) = (&self.tiles.catalog, &site.stack, frame.cell.level);
        let part = match self.pieces {
            Some(pieces) => {
                pieces.part(site.reader, (site.patch, cell), stack.slab(level), room)?
            }
            None => None,
        };
        let is_draped = |corner: usize| stack.on_terrain && stack.layer(corner, level) == 0;
        for corner in (4..8).filter(|_| catalog.has_yards(room.look)) {
            if room.kinds.at(corner) == 0 && !is_draped(corner) {
                room.kinds.0 |= self.yard(site, corner, stack.layer(corner, level))?;
            }
        }
        if room.kinds == Kinds(0) {
            return Ok(());
        }
        let mut lay = |tile, turn| self.lay(site, frame, tile, turn);
        part.map_or(Ok(()), |part| lay(part.choice.tile, part.choice.turn))?;
        catalog.solids(room, part.map_or(0, |part| part.replaces), &mut lay)?;
        if stack.on_terrain {
            let draped = Kinds::from_fn(|corner| 255 * u8::from(is_draped(corner)));
            room.kinds.0 ^= room.kinds.only(FLAT).0 & draped.0;
        }
        catalog.flats(room, &mut lay)
    }

    /// The bits of [`Kinds`] for a yard at a corner, if its slot in a layer is in one.
    fn yard(&mut self, site: &Site, corner: usize, layer: u32) -> Result<u64> {
        let vertex = (site.patch, site.vertices[corner % 4]);
        // Most slots have no floor, which needs no look-up to see.
        let holds = (layer == 0 || site.stack.columns[corner % 4].has(layer - 1))
            && self.yards.holds(site.reader, vertex, layer, |_| Ok(()))?;
        Ok(u64::from(u8::from(holds) * YARD) << (8 * corner))
    }

    /// The upper halves of the tiles for level 0, stretched to reach below the ground.
    fn foundations(&mut self, site: &Site, cell: u32, frame: Frame, room: Room) -> Result<()> {
        let (floors, catalog) = (self.blocks.floors(), &self.tiles.catalog);
        let lowest = floors.bottom(site.patch, cell);
        for (corners, [bottom, top]) in floors.foundations(&site.stack, lowest) {
            let frame = Frame { layers: [2.0 * bottom - top, top], ..frame };
            let founded = Kinds::houses(corners << 4).0 * 255;
            let kinds = catalog.known(Kinds(site.stack.on_ground().0 & founded));
            let room = Room { kinds, look: 0, ..room };
            catalog.plain(room.kinds, room, &mut |tile, turn| self.lay(site, frame, tile, turn))?;
        }
        Ok(())
    }

    /// The flat blocks and the dry yards of layer 0, which follow the ground of a terrain.
    fn drape(&mut self, site: &Site, frame: Frame, room: Room) -> Result<()> {
        let (floors, catalog) = (self.blocks.floors(), &self.tiles.catalog);
        let mut kinds = site.stack.on_ground();
        for corner in (4..8).filter(|_| catalog.has_yards(ON_A_QUAY)) {
            if kinds.at(corner) == 0 && !floors.is_wet(&site.stack, corner % 4) {
                kinds.0 |= self.yard(site, corner, 0)?;
            }
        }
        let room = Room { kinds, look: ON_A_QUAY, ..room };
        catalog.flats(room, &mut |tile, turn| self.lay(site, frame, tile, turn))
    }

    #[inline]
    fn lay(&mut self, site: &Site, frame: Frame, tile: u32, turn: Turn) -> Result<()> {
        let order: [usize; 4] = std::array::from_fn(|corner| turn.corner(corner));
        let placed = Placed {
            rank: u64::from(frame.item) << 32 | self.placed.len() as u64,
            tile: self.tiles.tile(tile)?,
            corners: order.map(|at| frame.feet[at]),
            ups: site.ups.map(|ups| order.map(|at| ups[at])),
            heights: frame.layers.map(|layers| layers * self.blocks.layer_height),
            mirrored: turn.mirrored,
            paints: Some(order.map(|at| site.paints[at])),
        };
        self.labels.iter_mut().try_for_each(|all| memory::push(all, (frame.cell, tile, turn)))?;
        memory::push(&mut self.placed, placed)
    }
}
