//! One of a crowd.

use glam::Vec3;

use crate::NONE;

/// What a unit did in its last step.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum UnitState {
    /// It is on its way.
    #[default]
    Walking,
    /// It stands at the center of a goal.
    Arrived,
    /// No way leads from where it is to a goal, or it is off the map. It did not move.
    Stuck,
    /// It is on its way, and took a link: draw it at its new place, and not between the two.
    Jumped,
}

/// A point that a [`Crowd`](super::Crowd) moves.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Unit {
    /// Where it stands, in the map's coordinates. A game may change it at any time.
    pub position: Vec3,
    /// How far it walks in a second, along the ground.
    pub speed: f32,
    /// The cell that it is in, which each move writes. It is looked up again if it does not hold the
    /// position, so [`NONE`] will do.
    pub cell: u32,
    /// What it did in its last step.
    pub state: UnitState,
}

impl Unit {
    /// A unit that has not moved yet.
    pub fn new(position: impl Into<Vec3>, speed: f32) -> Self {
        Self { position: position.into(), speed, cell: NONE, state: UnitState::Walking }
    }
}

/// How a caller lays its units out, so that they are moved where they are.
pub(crate) trait Form<U>: Sync {
    /// The state that it gives is not used.
    fn read(&self, unit: &U) -> Unit;

    fn write(&self, unit: &mut U, position: Vec3, cell: u32, state: Option<UnitState>);
}

/// The form of a [`Unit`].
pub(super) struct Own;

impl Form<Unit> for Own {
    #[inline(always)]
    fn read(&self, unit: &Unit) -> Unit {
        *unit
    }

    #[inline(always)]
    fn write(&self, unit: &mut Unit, position: Vec3, cell: u32, state: Option<UnitState>) {
        (unit.position, unit.cell, unit.state) = (position, cell, state.unwrap_or(unit.state));
    }
}
