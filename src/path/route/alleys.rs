//! The dead ends of a prepared map, however they branch. A search enters one only for a goal in it.

use super::graph::DoorGraph;
use crate::{NONE, Result, memory};

/// A piece, and the dead end that starts with it: all that can be reached only through it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Alley {
    /// The piece that is the only way to it, or [`NONE`] if it is no dead end.
    mouth: u32,
    /// It and those behind it have the `size` numbers from this on.
    number: u32,
    size: u32,
}

impl Alley {
    /// Whether another piece is this one or lies behind it.
    #[inline(always)]
    fn holds(&self, other: &Self) -> bool {
        other.number.wrapping_sub(self.number) < self.size
    }

    /// Whether it is no use to come here from a piece.
    #[inline(always)]
    pub fn is_blind(&self, from: u32, goal: &Self) -> bool {
        self.mouth == from && !self.holds(goal)
    }
}

/// The door that every way from a piece to the goal must take, if the dead ends tell: the one out
/// of a dead end that does not hold the goal, or into one that does.
#[inline]
pub(super) fn only_door(graph: &DoorGraph, alleys: &[Alley], from: u32, goal: u32) -> Option<u32> {
    let (here, goal) = (alleys.get(from as usize)?, &alleys[goal as usize]);
    let leads_on = |to: u32| match here.holds(goal) {
        true => alleys[to as usize].mouth == from && alleys[to as usize].holds(goal),
        false => to == here.mouth,
    };
    let mut doors = graph.pieces[from as usize].doors.range();
    let door = doors.find(|&door| leads_on(graph.doors[door].to))?;
    graph.doors[door].toll.is_finite().then_some(door as u32)
}

/// One for each piece of a graph with no hops. It takes away pieces with one door while there are any.
pub(super) fn alleys(graph: &DoorGraph) -> Result<Vec<Alley>> {
    let count = graph.pieces.len();
    let mut alleys = memory::filled(count, Alley { mouth: NONE, number: NONE, size: 1 })?;
    let mut doors = memory::collect(graph.pieces.iter().map(|piece| piece.doors.range().len()))?;
    let mut taken = memory::with_capacity(count)?;
    for mut piece in 0..count as u32 {
        while doors[piece as usize] == 1 {
            let is_left = |&to: &u32| alleys[to as usize].mouth == NONE;
            let Some(mouth) = graph.doors_of(piece).iter().map(|door| door.to).find(is_left) else {
                break;
            };
            let back = graph.doors_of(mouth).iter().filter(|door| door.to == piece).count();
            (doors[piece as usize], alleys[piece as usize].mouth) = (0, mouth);
            doors[mouth as usize] -= back;
            alleys[mouth as usize].size += alleys[piece as usize].size;
            taken.push(piece);
            piece = mouth;
        }
    }
    // Each piece gives out the numbers after its own, and was taken after all behind it.
    let (mut given, mut next) = (memory::filled(count, 1)?, 0);
    for alley in alleys.iter_mut().filter(|alley| alley.mouth == NONE) {
        (alley.number, next) = (next, next + alley.size);
    }
    for &piece in taken.iter().rev() {
        let Alley { mouth, size, .. } = alleys[piece as usize];
        alleys[piece as usize].number = alleys[mouth as usize].number + given[mouth as usize];
        given[mouth as usize] += size;
    }
    Ok(alleys)
}
