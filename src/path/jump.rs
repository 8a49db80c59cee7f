//! Jump-point search: on squares of one cost, only the cells where a path may turn are queued.

use super::directions::{DIAGONAL, DIRECTIONS, MOVES, directions, heading};
use super::lattice::Lattice;
use super::stops::Stops;

/// A diagonal run is queued after this many steps, or a short path over a wide plain would scan
/// all of it.
const LONGEST_DIAGONAL: u32 = 24;

/// The jumps of a search for one goal.
pub(super) struct Jumps<'a> {
    lattice: &'a Lattice,
    stops: &'a Stops,
    goal: u32,
    goal_bits: [i32; 4],
}

impl<'a> Jumps<'a> {
    pub fn new(lattice: &'a Lattice, goal: u32) -> Option<Self> {
        let (stops, [x, y]) = (lattice.stops.as_ref()?, lattice.place(goal));
        Some(Self { lattice, stops, goal, goal_bits: stops.bits(x, y) })
    }

    /// The steps from `bit` to the goal or the next turn, unless the run ends at a wall. The first
    /// step must be open.
    #[inline(always)]
    fn run(&self, direction: usize, bit: i32) -> Option<i32> {
        let (line, first) = (&self.stops.lines[direction], bit as usize + 1);
        let mut index = first / 64;
        let mut stops = line[index].stops & u64::MAX << (first % 64);
        while stops == 0 {
            index += 1;
            stops = line[index].stops;
        }
        let steps = (index * 64) as i32 + stops.trailing_zeros() as i32 - bit;
        let to_goal = self.goal_bits[direction] - bit;
        if ((to_goal - 1) as u32) < steps as u32 {
            return Some(to_goal);
        }
        (line[index].turns >> stops.trailing_zeros() & 1 != 0).then_some(steps)
    }

    /// Calls `visit(next, length)` for each jump: some diagonal steps, then some straight ones.
    #[inline(always)]
    pub fn from(&self, cell: u32, parent: u32, mut visit: impl FnMut(u32, f64)) {
        let Lattice { open, offsets, .. } = self.lattice;
        let ([x, y], [from_x, from_y]) = (self.lattice.place(cell), self.lattice.place(parent));
        let (right, down) = (x - from_x, y - from_y);
        let heading = heading(
            right.signum() * i32::from(right.abs() >= down.abs()),
            down.signum() * i32::from(down.abs() >= right.abs()),
        );
        let (moves, bits) =
            (MOVES[heading][usize::from(open[cell as usize])], self.stops.bits(x, y));
        for side in directions(moves & 15).map(|side| side % 4) {
            if let Some(steps) = self.run(side, bits[side]) {
                visit(cell.wrapping_add_signed(steps * offsets[side]), steps.into());
            }
        }
        for first in directions(moves >> 4).map(|first| first % 4) {
            let (diagonal, second) = (4 + first, (first + 1) % 4);
            let [right, down] = DIRECTIONS[diagonal];
            let moved = self.stops.bits(x + right, y + down);
            let (mut at, mut length) = (cell, 0.0);
            for taken in 1.. {
                (at, length) = (at.wrapping_add_signed(offsets[diagonal]), length + DIAGONAL);
                if at == self.goal || taken == LONGEST_DIAGONAL as i32 {
                    visit(at, length);
                    break;
                }
                let moves = MOVES[diagonal][usize::from(open[at as usize])];
                for side in [first, second] {
                    if moves >> side & 1 != 0
                        && let Some(steps) =
                            self.run(side, bits[side] + taken * (moved[side] - bits[side]))
                    {
                        let next = at.wrapping_add_signed(steps * offsets[side]);
                        visit(next, length + f64::from(steps));
                    }
                }
                if moves >> diagonal & 1 == 0 {
                    break;
                }
            }
        }
    }
}

/// The cells of a jump from `parent` to `cell`, backward, without `parent`.
pub(super) fn walk_back(lattice: &Lattice, cell: u32, parent: u32) -> impl Iterator<Item = u32> {
    let ([x, y], [from_x, from_y]) = (lattice.place(cell), lattice.place(parent));
    let (right, down, columns) = (x - from_x, y - from_y, lattice.columns as i32);
    (1..right.abs().max(down.abs()) + 1).rev().map(move |steps| {
        parent.wrapping_add_signed(down.clamp(-steps, steps) * columns + right.clamp(-steps, steps))
    })
}
