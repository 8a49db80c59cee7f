//! Tiles for every cell of a grid.

use godot::prelude::*;
use quadrille::memory;
use quadrille::solve::{EndlessOptions, EndlessSolver};

use super::rules::{QuadrilleRules, variants_in};
use super::solver::beyond;
use crate::base::ids::{chunks_out, id_in, ids_in, ids_out};
use crate::base::{Answer, given, packed, whole};
use crate::world::QuadrilleWorld;

/// Wave function collapse without end: a tile for every cell of a world, made as it is asked for.
///
/// Tiles are the same in any order of requests, and neighbors always fit. The rules need a tile that fits itself on
/// every side. `tiles` is as in [QuadrilleSolver].
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct QuadrilleEndlessSolver {
    solver: EndlessSolver,
}

#[godot_api]
impl QuadrilleEndlessSolver {
    /// A solver for a world's grid. In layers, `floor` and `ceiling` are the tile or the label past each end.
    #[func]
    fn create(
        rules: Option<Gd<QuadrilleRules>>,
        world: Option<Gd<QuadrilleWorld>>,
        seed: i64,
        #[opt(default = 1)] layers: i64,
        #[opt(default = "")] floor: GString,
        #[opt(default = "")] ceiling: GString,
    ) -> Answer<Option<Gd<Self>>> {
        let (rules, world) = (given("rules", rules)?.bind_mut().rules()?, given("world", world)?);
        let (floor, ceiling) = (floor.to_string(), ceiling.to_string());
        let options = EndlessOptions {
            layers: whole("layers", layers)?,
            floor: beyond(&rules, &floor),
            ceiling: beyond(&rules, &ceiling),
            ..EndlessOptions::default()
        };
        let solver = EndlessSolver::new(&rules, world.bind().grid(), seed as u64, options)?;
        Ok(Some(Gd::from_object(Self { solver })))
    }

    /// The variant of each of some cells. It is an error if one of them is in [method get_unmet].
    #[func]
    fn get_variants(
        &self,
        cells: PackedInt64Array,
        #[opt(default = 0)] layer: i64,
    ) -> Answer<PackedInt32Array> {
        let mut variants = memory::zeroed(cells.len())?;
        self.solver.variants(&ids_in(&cells)?, whole("layer", layer)?, &mut variants)?;
        Ok(packed(variants.into_iter().map(u32::cast_signed)))
    }

    /// Lets only some tiles stand in a cell, and returns the chunks to draw again.
    #[func]
    fn allow(
        &mut self,
        cell: i64,
        tiles: Variant,
        #[opt(default = 0)] layer: i64,
    ) -> Answer<Array<Vector2i>> {
        let variants = variants_in(self.solver.rules(), &tiles)?;
        Ok(chunks_out(self.solver.allow(id_in(cell)?, whole("layer", layer)?, variants)?))
    }

    /// Keeps some tiles out of a cell, and returns the chunks to draw again.
    #[func]
    fn forbid(
        &mut self,
        cell: i64,
        tiles: Variant,
        #[opt(default = 0)] layer: i64,
    ) -> Answer<Array<Vector2i>> {
        let variants = variants_in(self.solver.rules(), &tiles)?;
        Ok(chunks_out(self.solver.forbid(id_in(cell)?, whole("layer", layer)?, variants)?))
    }

    /// Forgets what was allowed and forbidden in a cell, and returns the chunks to draw again.
    #[func]
    fn release(&mut self, cell: i64, #[opt(default = 0)] layer: i64) -> Answer<Array<Vector2i>> {
        Ok(chunks_out(self.solver.release(id_in(cell)?, whole("layer", layer)?)?))
    }

    /// The cells where nothing that was allowed fits. Reading one is an error until it is released or has room.
    #[func]
    fn get_unmet(&self) -> Answer<PackedInt64Array> {
        ids_out(self.solver.unmet()?.into_iter().map(|(cell, _)| cell))
    }
}
