//! Tiles for a finite set of cells.

use godot::prelude::*;
use quadrille::grid::{Region, Wrap};
use quadrille::solve::{Beyond, Solver};

use super::rules::{QuadrilleRules, variants_in};
use crate::base::ids::chunk_in;
use crate::base::{Answer, extent, given, packed, strings, whole};
use crate::world::{QuadrilleWorld, cells_of};

/// What a label or a tile's name stands for past the rim. A tile goes first, and "" is anything.
pub fn beyond<'a>(rules: &quadrille::solve::Rules, name: &'a str) -> Beyond<'a> {
    match name {
        "" => Beyond::Anything,
        _ if rules.tiles().any(|tile| tile == name) => Beyond::Tile(name),
        _ => Beyond::Label(name),
    }
}

/// Wave function collapse: a tile for each cell of a rectangle or a region, such that all neighbors fit.
///
/// A place is a cell in a layer: `layer * cell_count + cell`, where cells count as in [method get_cells]. Where a
/// method takes `tiles`, give the name of a tile or of a variant, a variant's number, or an array of those.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct QuadrilleSolver {
    solver: Solver,
    cells: PackedInt64Array,
    conflict: VarDictionary,
}

#[godot_api]
impl QuadrilleSolver {
    /// A solver for a rectangle of squares, row after row. Opposite borders fit along an axis that wraps.
    #[func]
    fn rectangle(
        rules: Option<Gd<QuadrilleRules>>,
        size: Vector2i,
        #[opt(default = 1)] layers: i64,
        #[opt(default = false)] wrap_x: bool,
        #[opt(default = false)] wrap_y: bool,
    ) -> Answer<Option<Gd<Self>>> {
        let (rules, size) = (given("rules", rules)?.bind_mut().rules()?, extent("size", size)?);
        let wrap =
            [Wrap::X, Wrap::Y, Wrap::Both].into_iter().find(|it| it.axes() == [wrap_x, wrap_y]);
        let solver = Solver::rectangle(&rules, size, wrap, whole("layers", layers)?)?;
        Ok(Some(Self::of(solver, packed((0..size[0] * size[1]).map(i64::from)))))
    }

    /// A solver for the chunks of a world within some rings of one. A board or a mesh is the one chunk (0, 0).
    #[func]
    fn region(
        rules: Option<Gd<QuadrilleRules>>,
        world: Option<Gd<QuadrilleWorld>>,
        center: Vector2i,
        rings: i64,
        #[opt(default = 1)] layers: i64,
    ) -> Answer<Option<Gd<Self>>> {
        let (rules, center) = (given("rules", rules)?.bind_mut().rules()?, chunk_in(center));
        let grid = given("world", world)?.bind().grid().clone();
        let region = Region::Around { center, radius: whole("rings", rings)? };
        let solver = Solver::region(&rules, &grid, region, whole("layers", layers)?)?;
        Ok(Some(Self::of(solver, cells_of(&grid.mesh(region, center)?)?)))
    }

    /// The id of each cell, in the order of the places.
    #[func]
    fn get_cells(&self) -> PackedInt64Array {
        self.cells.clone()
    }

    /// Lets only some tiles stand in a place. With one variant, that pins it.
    #[func]
    fn allow(&mut self, place: i64, tiles: Variant) -> Answer {
        let variants = variants_in(self.solver.rules(), &tiles)?;
        Ok(self.solver.allow(whole("place", place)?, variants)?)
    }

    /// Keeps some tiles out of a place.
    #[func]
    fn forbid(&mut self, place: i64, tiles: Variant) -> Answer {
        let variants = variants_in(self.solver.rules(), &tiles)?;
        Ok(self.solver.forbid(whole("place", place)?, variants)?)
    }

    /// Forgets what was allowed and forbidden in a place.
    #[func]
    fn release(&mut self, place: i64) -> Answer {
        Ok(self.solver.release(whole("place", place)?)?)
    }

    /// Multiplies the weights of some tiles by a factor for each place.
    #[func]
    fn weigh(&mut self, tiles: Variant, factors: PackedFloat32Array) -> Answer {
        let variants = variants_in(self.solver.rules(), &tiles)?;
        Ok(self.solver.weigh(variants, factors.as_slice())?)
    }

    /// Says what lies past the rim, under the lowest layer and over the highest: a tile, a label, or "" for anything.
    #[func]
    fn set_border(
        &mut self,
        rim: GString,
        #[opt(default = "")] floor: GString,
        #[opt(default = "")] ceiling: GString,
    ) -> Answer {
        let (rules, mut solver) = (self.solver.rules(), self.solver.clone());
        solver.border(beyond(rules, &rim.to_string()))?;
        solver.floor(beyond(rules, &floor.to_string()))?;
        solver.ceiling(beyond(rules, &ceiling.to_string()))?;
        self.solver = solver;
        Ok(())
    }

    /// Asks for one network of all the tiles' ways.
    #[func]
    fn set_connected(&mut self, connected: bool) -> Answer {
        Ok(self.solver.connected(connected)?)
    }

    /// Sets the steps of repair for each place: 200 at first.
    #[func]
    fn set_budget(&mut self, steps: i64) -> Answer {
        Ok(self.solver.budget(whole("steps", steps)?)?)
    }

    /// A variant for each place, or none if it found no answer: see [method get_conflict].
    #[func]
    fn solve(&mut self, seed: i64) -> Answer<PackedInt32Array> {
        let solved = self.solver.solve(seed as u64)?;
        self.conflict = solved.as_ref().err().map_or_else(VarDictionary::new, |conflict| {
            record! {
                message: conflict.to_string(),
                place: conflict.place,
                pins: packed(conflict.pins.iter().map(|&place| i64::from(place))),
            }
        });
        Ok(packed(solved.unwrap_or_default().into_iter().map(u32::cast_signed)))
    }

    /// Why the last [method solve] had no answer: a `message`, the `place`, and the `pins` that led there.
    #[func]
    fn get_conflict(&self) -> VarDictionary {
        self.conflict.duplicate_shallow()
    }

    /// A message for each tile that can never be placed on these cells.
    #[func]
    fn check(&self) -> Answer<PackedStringArray> {
        Ok(strings(self.solver.check()?))
    }
}

impl QuadrilleSolver {
    fn of(solver: Solver, cells: PackedInt64Array) -> Gd<Self> {
        Gd::from_object(Self { solver, cells, conflict: VarDictionary::new() })
    }
}
