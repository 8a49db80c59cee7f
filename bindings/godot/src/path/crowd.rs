//! Many units that walk to the same goals.

use godot::prelude::*;
use quadrille::memory;
use quadrille::path::{Crowd, Unit, UnitState};

use super::class::QuadrillePathMap;
use crate::base::points::{flatten, points_in};
use crate::base::{Answer, each, given, packed};

/// Thousands of units that walk smoothly to the nearest goal, round the walls of a map.
///
/// ```gdscript
/// var crowd := QuadrilleCrowd.create(map, [castle])
/// crowd.add_units([gate], 2.0)
/// crowd.advance(delta)
/// var positions := crowd.get_positions()
/// ```
///
/// It follows the map's changes by itself. Units count from 0, in the order that they were added.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct QuadrilleCrowd {
    map: Gd<QuadrillePathMap>,
    crowd: Crowd,
    units: Vec<Unit>,
}

#[godot_api]
impl QuadrilleCrowd {
    /// The unit is on its way.
    #[constant]
    const WALKING: i64 = UnitState::Walking as i64;
    /// The unit is at a goal.
    #[constant]
    const ARRIVED: i64 = UnitState::Arrived as i64;
    /// The unit has no way to a goal.
    #[constant]
    const STUCK: i64 = UnitState::Stuck as i64;
    /// The unit has just taken a link.
    #[constant]
    const JUMPED: i64 = UnitState::Jumped as i64;

    /// A crowd with no units yet. They will keep `margin` from the corners of walls.
    #[func]
    fn create(
        map: Option<Gd<QuadrillePathMap>>,
        goals: PackedInt64Array,
        #[opt(default = 0.0)] margin: f32,
    ) -> Answer<Option<Gd<Self>>> {
        let map = given("map", map)?;
        let crowd = Crowd::new(&map.bind().map, &map.bind().cells_in(&goals)?, margin)?;
        Ok(Some(Gd::from_object(Self { map, crowd, units: Vec::new() })))
    }

    /// Leads to other cells.
    #[func]
    fn set_goals(&mut self, goals: PackedInt64Array) -> Answer {
        let map = self.map.bind();
        Ok(self.crowd.set_goals(&map.map, &map.cells_in(&goals)?)?)
    }

    /// Adds a unit at each of some points.
    #[func]
    fn add_units(&mut self, points: Variant, speed: f32) -> Answer {
        let map = self.map.bind();
        let points = map.points_in("points", &points)?;
        let mut units = each(points, |at| Ok(Unit::new(at.as_vec3(), speed)))?;
        // A step of no time checks them.
        self.crowd.advance(&map.map, &mut units, 0.0)?;
        memory::reserve(&mut self.units, units.len())?;
        self.units.append(&mut units);
        Ok(())
    }

    /// Removes a unit. Those after it move up by one, as in an array.
    #[func]
    fn remove_unit(&mut self, unit: i64) -> Answer {
        self.units.remove(self.index(unit)?);
        Ok(())
    }

    /// Sets how far a unit walks in a second.
    #[func]
    fn set_speed(&mut self, unit: i64, speed: f32) -> Answer {
        let index = self.index(unit)?;
        let mut changed = [Unit { speed, ..self.units[index] }];
        self.crowd.advance(&self.map.bind().map, &mut changed, 0.0)?;
        self.units[index].speed = speed;
        Ok(())
    }

    /// Walks all units for some time.
    #[func]
    fn advance(&mut self, seconds: f32) -> Answer {
        Ok(self.crowd.advance(&self.map.bind().map, &mut self.units, seconds)?)
    }

    /// Moves every unit by an offset of its own, as for a blast. They slide along walls.
    #[func]
    fn push(&mut self, offsets: Variant) -> Answer {
        let map = self.map.bind();
        let offsets =
            each(points_in("offsets", &offsets)?, |it| Ok(map.direction_in(it).as_vec3()))?;
        Ok(self.crowd.push(&map.map, &mut self.units, &offsets)?)
    }

    /// Where every unit is.
    #[func]
    fn get_positions(&self) -> PackedVector3Array {
        self.map.bind().points_out(self.units.iter().map(|unit| unit.position.as_dvec3()))
    }

    /// Where every unit is, in 2D.
    #[func]
    fn get_positions_2d(&self) -> PackedVector2Array {
        flatten(&self.get_positions())
    }

    /// What every unit is doing, such as [constant WALKING].
    #[func]
    fn get_states(&self) -> PackedByteArray {
        packed(self.units.iter().map(|unit| unit.state as u8))
    }

    /// Which way to walk from each of some points, for bodies that you move yourself.
    #[func]
    fn get_directions(&mut self, points: Variant) -> Answer<PackedVector3Array> {
        let map = self.map.bind();
        let points = each(map.points_in("points", &points)?, |at| Ok(at.as_vec3()))?;
        let mut directions = memory::zeroed(points.len())?;
        self.crowd.directions(&map.map, &points, &mut directions)?;
        Ok(packed(directions.iter().map(|it| map.direction_out(it.as_dvec3()))))
    }
}

impl QuadrilleCrowd {
    fn index(&self, unit: i64) -> Answer<usize> {
        let count = self.units.len();
        ensure!((0..count as i64).contains(&unit), "unit is {unit}; the crowd has {count}, from 0");
        Ok(unit as usize)
    }
}
