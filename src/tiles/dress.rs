//! Choosing the tiles of cells, and where they go.

use glam::{DVec3, Vec3};

use super::blocks::{Blocks, LayeredCell};
use super::catalog::{Catalog, Room};
use super::class::Turn;
use super::fan::Held;
use super::floors::Stack;
use super::join::{Label, Placed};
use super::kind::{FLAT, Kinds, YARD};
use super::paint::{Paint, id_bits};
use super::pieces::Pieces;
use super::quad::{quad_corners, quad_ups, quad_vertices};
use super::set::TileSet;
use super::yards::Yards;
use crate::{CellId, Result, memory};

/// What lies on the ground of a terrain takes the tiles of what lies on a quay.
const ON_A_QUAY: u32 = 1;

/// Lays tiles, on one thread.
pub(super) struct Dress<'a> {
    blocks: &'a Blocks,
    tiles: &'a TileSet,
    pieces: Option<Pieces<'a>>,
    yards: Yards<'a>,
    pub placed: Vec<Placed<'a>>,
}

/// What all levels of a quad share.
pub(super) struct Quad<'a> {
    cell: Held<'a>,
    vertices: [u32; 4],
    pub stack: Stack<'a>,
    /// Where its corners are on the ground.
    ground: [Vec3; 4],
    /// The points that its layers count from. On a terrain they are level.
    feet: [Vec3; 4],
    ups: Option<[Vec3; 4]>,
    paints: [Paint; 4],
}

/// What the cubes of some tiles are stretched to.
#[derive(Clone, Copy)]
struct Prism {
    level: u32,
    feet: [Vec3; 4],
    /// The heights of its bottom and top, in layers over the feet.
    layers: [f32; 2],
}

impl Blocks {
    /// A level of a cell as the tiles of a set see it, before any yard is marked in it.
    #[inline]
    pub(super) fn room(&self, catalog: &Catalog, stack: &Stack, id: CellId, level: u32) -> Room {
        let drawn = if stack.on_terrain { self.floors().tile_level(stack, level) } else { level };
        let kinds = catalog.known(stack.kinds(level));
        Room { kinds, level: drawn, random: id_bits(id, level.wrapping_add(1)) }
    }
}

impl<'a> Dress<'a> {
    pub fn new(blocks: &'a Blocks, tiles: &'a TileSet) -> Result<Self> {
        let pieces = tiles.parts()?.map(|parts| Pieces { blocks, catalog: &tiles.catalog, parts });
        Ok(Self { blocks, tiles, pieces, yards: Yards::new(blocks), placed: Vec::new() })
    }

    /// Whether a cell may have something to draw.
    pub fn draws(&mut self, cell: &Held) -> Result<bool> {
        let (patch, mesh, vertices) = (&cell.patch, cell.patch.mesh(), cell.corners());
        if vertices.iter().any(|&at| self.blocks.column(mesh.vertex_id(at)).height() > 0) {
            return Ok(true);
        }
        // With no block at a corner, they are all in one yard or all in none.
        let level = if patch.heights().is_some() { ON_A_QUAY } else { 0 };
        Ok(vertices.len() == 4
            && self.tiles.catalog.has_yards(level)
            && self.yards.holds(cell.at(vertices[0]), 0, |_| Ok(()))?)
    }

    /// A cell of a patch that lies at `offset`.
    pub fn quad<'q>(&self, cell: Held<'q>, offset: DVec3) -> Result<Quad<'q>>
    where
        'a: 'q,
    {
        let (blocks, patch, index) = (self.blocks, &*cell.patch, cell.index);
        let (stack, vertices) = (blocks.stack(patch, index)?, quad_vertices(patch, index)?);
        let paints = std::array::from_fn(|at| {
            let unpainted = || Paint::of(patch.mesh().vertex_id(vertices[at]));
            stack.columns[at].paint.unwrap_or_else(unpainted)
        });
        let (ground, ups) = (quad_corners(patch, index, offset)?, quad_ups(patch, index)?);
        let feet = match stack.on_terrain {
            true => vertices.map(|at| (blocks.floors().foot(patch, at) + offset).as_vec3()),
            false => ground,
        };
        Ok(Quad { cell, vertices, stack, ground, feet, ups, paints })
    }

    /// Lays the tiles of one level of a quad.
    pub fn level(&mut self, quad: &Quad, level: u32) -> Result<()> {
        quad.stack.check(level)?;
        let room = self.blocks.room(&self.tiles.catalog, &quad.stack, quad.cell.cell_id(), level);
        let middle = quad.stack.slab(level) as f32;
        let prism = Prism { level, feet: quad.feet, layers: [middle - 0.5, middle + 0.5] };
        self.room(quad, prism, room)?;
        if quad.stack.on_terrain && level == 0 {
            self.foundations(quad, prism, room)?;
            self.drape(quad, Prism { level, feet: quad.ground, layers: [-0.5, 0.5] }, room)?;
        }
        Ok(())
    }

    /// The tiles of the blocks and the yards at a room's corners, but for those that are draped.
    #[inline]
    fn room(&mut self, quad: &Quad, prism: Prism, mut room: Room) -> Result<()> {
        let (catalog, stack, level) = (&self.tiles.catalog, &quad.stack, prism.level);
        let part =
            self.pieces.map_or(Ok(None), |it| it.part(&quad.cell, stack.slab(level), room))?;
        let is_draped = |corner: usize| stack.on_terrain && stack.layer(corner, level) == 0;
        for corner in (4..8).filter(|_| catalog.has_yards(room.level)) {
            if room.kinds.at(corner) == 0 && !is_draped(corner) {
                room.kinds.0 |= self.yard(quad, corner, stack.layer(corner, level))?;
            }
        }
        if room.kinds == Kinds(0) {
            return Ok(());
        }
        let mut lay = |tile, turn| self.lay(quad, prism, tile, turn);
        part.map_or(Ok(()), |part| lay(part.choice.tile, part.choice.turn))?;
        catalog.solids(room, part.map_or(0, |part| part.replaces), &mut lay)?;
        if stack.on_terrain {
            let draped = Kinds::mask(is_draped);
            room.kinds.0 &= !(room.kinds.only(FLAT).0 & draped);
        }
        catalog.flats(room, &mut lay)
    }

    /// The bits of [`Kinds`] for a yard at a corner, if its slot in a layer is in one.
    fn yard(&mut self, quad: &Quad, corner: usize, layer: u32) -> Result<u64> {
        let vertex = quad.cell.at(quad.vertices[corner % 4]);
        // Most slots have no floor, which needs no look-up to see.
        let holds = (layer == 0 || quad.stack.columns[corner % 4].has(layer - 1))
            && self.yards.holds(vertex, layer, |_| Ok(()))?;
        Ok(u64::from(u8::from(holds) * YARD) << (8 * corner))
    }

    /// The upper halves of the tiles for level 0, stretched to reach below the ground.
    fn foundations(&mut self, quad: &Quad, prism: Prism, room: Room) -> Result<()> {
        let (floors, catalog) = (self.blocks.floors(), &self.tiles.catalog);
        let lowest = floors.bottom(&quad.cell.patch, quad.cell.index);
        for (corners, [bottom, top]) in floors.foundations(&quad.stack, lowest) {
            let prism = Prism { layers: [2.0 * bottom - top, top], ..prism };
            let founded = Kinds::mask(|corner| corners << 4 >> corner & 1 == 1);
            let kinds = catalog.known(Kinds(quad.stack.on_ground().0 & founded));
            let room = Room { kinds, level: 0, ..room };
            catalog.plain(room.kinds, room, &mut |tile, turn| self.lay(quad, prism, tile, turn))?;
        }
        Ok(())
    }

    /// The flat blocks and the dry yards of layer 0, which follow the ground of a terrain.
    fn drape(&mut self, quad: &Quad, prism: Prism, room: Room) -> Result<()> {
        let (floors, catalog) = (self.blocks.floors(), &self.tiles.catalog);
        let mut kinds = quad.stack.on_ground();
        for corner in (4..8).filter(|_| catalog.has_yards(ON_A_QUAY)) {
            if kinds.at(corner) == 0 && !floors.is_wet(&quad.stack, corner % 4) {
                kinds.0 |= self.yard(quad, corner, 0)?;
            }
        }
        let room = Room { kinds, level: ON_A_QUAY, ..room };
        catalog.flats(room, &mut |tile, turn| self.lay(quad, prism, tile, turn))
    }

    #[inline]
    fn lay(&mut self, quad: &Quad, prism: Prism, tile: u32, turn: Turn) -> Result<()> {
        let cell = LayeredCell { cell: quad.cell.cell_id(), level: prism.level };
        let placed = Placed {
            label: Label { cell, tile, turn },
            tile: self.tiles.tile(tile)?,
            corners: turn.pick(prism.feet),
            ups: quad.ups.map(|ups| turn.pick(ups)),
            heights: prism.layers.map(|layers| layers * self.blocks.layer_height),
            paints: Some(turn.pick(quad.paints)),
        };
        memory::push(&mut self.placed, placed)
    }
}
