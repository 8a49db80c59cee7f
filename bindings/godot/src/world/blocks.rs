//! The blocks of a town.

use godot::prelude::*;
use quadrille::tiles::{Block, Kind, LayeredCell, Paint};

use super::class::QuadrilleWorld;
use crate::base::ids::{chunk_in, id_in, ids_in, ids_out};
use crate::base::{Answer, color_in, color_out, each, packed, whole};

fn block(vertex: i64, story: impl Into<i64>) -> Answer<Block> {
    Ok(Block { vertex: id_in(vertex)?, layer: whole("story", story)? })
}

#[godot_api(secondary)]
impl QuadrilleWorld {
    /// No block.
    #[constant]
    const EMPTY: i64 = 0;
    /// A story of a house.
    #[constant]
    const HOUSE: i64 = 1;
    /// A story of a town wall.
    #[constant]
    const WALL: i64 = 2;
    /// A road. It lies flat, and people walk on it.
    #[constant]
    const ROAD: i64 = 3;
    /// A field. It lies flat, and people walk on it.
    #[constant]
    const FIELD: i64 = 4;

    /// The kind of block in a story over a vertex, or [constant EMPTY]. Story 0 stands on the ground.
    #[func]
    fn get_block(&self, vertex: i64, story: i64) -> Answer<i64> {
        Ok(self.kind_at(block(vertex, story)?).into())
    }

    /// Builds a block of a kind from 1 to 15, such as [constant HOUSE], or clears it with [constant EMPTY]. A
    /// [QuadrilleTown3D] draws it. The grid must be of quads.
    #[func]
    fn set_block(&mut self, vertex: i64, story: i64, #[opt(default = 1)] kind: i64) -> Answer {
        self.build(&[block(vertex, story)?], kind)
    }

    /// Builds or clears many blocks: a story for each vertex.
    #[func]
    fn set_blocks(
        &mut self,
        vertices: PackedInt64Array,
        stories: PackedInt32Array,
        #[opt(default = 1)] kind: i64,
    ) -> Answer {
        ensure!(
            vertices.len() == stories.len(),
            "there are {} vertices and {} stories; give a story for each vertex",
            vertices.len(),
            stories.len()
        );
        let pairs = vertices.as_slice().iter().zip(stories.as_slice());
        let blocks = each(pairs, |(&vertex, &story)| block(vertex, story))?;
        self.build(&blocks, kind)
    }

    /// All blocks, as the packed arrays `vertices`, `stories` and `kinds`.
    #[func]
    fn get_blocks(&self) -> Answer<VarDictionary> {
        let blocks = self.game.blocks().filled()?;
        Ok(record! {
            vertices: ids_out(blocks.iter().map(|block| block.vertex))?,
            stories: packed(blocks.iter().map(|block| block.layer as i32)),
            kinds: packed(blocks.iter().map(|&block| self.kind_at(block) as u8)),
        })
    }

    /// Colors the walls and the roofs over some vertices.
    #[func]
    fn paint(&mut self, vertices: PackedInt64Array, wall: Color, roof: Color) -> Answer {
        let paint = Paint { wall: color_in(wall), roof: color_in(roof) };
        let paints = each(ids_in(&vertices)?, |vertex| Ok((vertex, paint)))?;
        let cells = self.game.blocks_mut().paint_all(&paints)?;
        self.blocks_changed(&cells)
    }

    /// The colors of the walls and of the roofs over a vertex.
    #[func]
    fn get_paint(&self, vertex: i64) -> Answer<PackedColorArray> {
        let Paint { wall, roof } = self.game.blocks().paint_of(id_in(vertex)?);
        Ok(packed([wall, roof].map(color_out)))
    }

    /// Grows a town of painted houses, at most `stories` high, on the chunks within some rings of one. If it is
    /// `furnished`, it also gets a wall, gates, roads and fields.
    #[func]
    fn grow_town(
        &mut self,
        seed: i64,
        stories: i64,
        center: Vector2i,
        rings: i64,
        #[opt(default = true)] furnished: bool,
    ) -> Answer {
        let (stories, rings) = (whole("stories", stories)?, whole("rings", rings)?);
        let (blocks, seed, center) = (self.game.blocks_mut(), seed as u64, chunk_in(center));
        blocks.grow_town(seed, stories, center, rings)?;
        let outcome = if furnished { blocks.furnish_town(seed, center, rings) } else { Ok(()) };
        self.chunks_changed(self.game.blocks().chunks().collect(), false);
        Ok(outcome?)
    }
}

impl QuadrilleWorld {
    /// Grows the sample town anew, unless a script has built something.
    pub fn preview(&mut self, stories: i64) -> Answer {
        let chunks = self.clear_sample()?;
        self.chunks_changed(chunks, false);
        if stories == 0 || self.game.blocks().chunks().len() > 0 {
            return Ok(());
        }
        let grown = self.grow_town(0, stories, Vector2i::ZERO, 1, true);
        self.kept.sample = self.game.blocks().filled()?;
        grown
    }

    fn kind_at(&self, block: Block) -> u32 {
        self.game.blocks().kind_of(block).map_or(0, Kind::number)
    }

    fn build(&mut self, blocks: &[Block], kind: i64) -> Answer {
        let kind =
            (kind != Self::EMPTY).then_some(whole("kind", kind)?).map(Kind::new).transpose()?;
        let cells = self.game.blocks_mut().build(blocks, kind)?;
        self.blocks_changed(&cells)
    }

    fn blocks_changed(&mut self, cells: &[LayeredCell]) -> Answer {
        self.chunks_changed(each(cells, |at| Ok(at.cell.chunk))?, false);
        Ok(())
    }
}
