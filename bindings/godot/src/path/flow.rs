//! The way to the nearest goal from every cell.

use godot::prelude::*;
use quadrille::path::FlowField;

use super::class::QuadrillePathMap;
use crate::base::{Answer, each, given, packed};

/// For every cell of a map, the next step toward the nearest goal and the cost of getting there.
///
/// It follows the map's changes by itself, and repairs only what they affect. For units that move freely rather than
/// from cell to cell, see [QuadrilleCrowd].
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct QuadrilleFlowField {
    map: Gd<QuadrillePathMap>,
    field: FlowField,
}

#[godot_api]
impl QuadrilleFlowField {
    /// A field that leads to some cells of a map.
    #[func]
    fn create(
        map: Option<Gd<QuadrillePathMap>>,
        goals: PackedInt64Array,
    ) -> Answer<Option<Gd<Self>>> {
        let map = given("map", map)?;
        let field = FlowField::new(&map.bind().map, &map.bind().cells_in(&goals)?)?;
        Ok(Some(Gd::from_object(Self { map, field })))
    }

    /// Leads to other cells.
    #[func]
    fn set_goals(&mut self, goals: PackedInt64Array) -> Answer {
        let map = self.map.bind();
        Ok(self.field.set_goals(&map.map, &map.cells_in(&goals)?)?)
    }

    /// The cell to step to from each of some cells: itself at a goal, and [constant Quadrille.NONE] with no way.
    #[func]
    fn get_next(&mut self, cells: PackedInt64Array) -> Answer<PackedInt64Array> {
        let map = self.map.bind();
        self.field.update(&map.map)?;
        map.cells_out(
            map.cells_in(&cells)?.into_iter().map(|cell| self.field.next()[cell as usize]),
        )
    }

    /// The cost of reaching a goal from each of some cells, or `INF` with no way.
    #[func]
    fn get_distances(&mut self, cells: PackedInt64Array) -> Answer<PackedFloat32Array> {
        let map = self.map.bind();
        self.field.update(&map.map)?;
        let distance = |&cell| Ok(self.field.distances()[map.cell_in(cell)? as usize] as f32);
        each(cells.as_slice(), distance).map(packed)
    }
}
