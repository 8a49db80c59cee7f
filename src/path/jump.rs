//! Jump-point search: on squares of one cost, only the cells where a path may turn are queued.

use std::hint::select_unpredictable;

use super::directions::{DIAGONAL, DIRECTIONS, MOVES, directions, heading};
use super::square_graph::SquareGraph;
use super::stops::Stops;

/// A diagonal run is queued after this many steps, or a short path over a wide plain would scan
/// all of it.
const LONGEST_DIAGONAL: i32 = 24;

/// The jumps of a search for one goal.
///
/// Among `SCATTERED` walls it is a coin toss whether a run leads anywhere. One that does not is then
/// given as a step from the cell to itself, which costs less than a mispredicted branch.
pub(super) struct Jumps<'a, const SCATTERED: bool> {
    squares: &'a SquareGraph,
    stops: &'a Stops,
    goal: [i32; 2],
    goal_places: [i32; 4],
}

impl<'a, const SCATTERED: bool> Jumps<'a, SCATTERED> {
    pub fn new(squares: &'a SquareGraph, stops: &'a Stops, goal: u32) -> Self {
        let [x, y] = squares.place(goal);
        Self { squares, stops, goal: [x, y], goal_places: stops.places(x, y) }
    }

    /// Calls `visit(next, length)` for each jump: some diagonal steps, then some straight ones.
    #[inline(always)]
    pub fn from(&self, cell: u32, parent: u32, mut visit: impl FnMut(u32, f64)) {
        let SquareGraph { open, offsets, .. } = self.squares;
        let ([x, y], [from_x, from_y]) = (self.squares.place(cell), self.squares.place(parent));
        let (right, down) = (x - from_x, y - from_y);
        let heading = heading(
            right.signum() * i32::from(right.abs() >= down.abs()),
            down.signum() * i32::from(down.abs() >= right.abs()),
        );
        let (moves, places) =
            (MOVES[heading][usize::from(open[cell as usize])], self.stops.places(x, y));
        for side in directions(moves & 15).map(|side| side % 4) {
            let (mut steps, mut leads) = self.stops.run(places[side]);
            let to_goal = self.goal_places[side] - places[side];
            if ((to_goal - 1) as u32) < steps as u32 {
                (steps, leads) = (to_goal, true);
            }
            if SCATTERED || leads {
                let next = cell.wrapping_add_signed(steps * offsets[side]);
                visit(select_unpredictable(leads, next, cell), steps.into());
            }
        }
        for first in directions(moves >> 4).map(|first| first % 4) {
            let (diagonal, sides) = (4 + first, [first, (first + 1) % 4]);
            let [right, down] = DIRECTIONS[diagonal];
            // A diagonal is queued where it meets the goal's row or column, so its runs never pass the goal.
            let level = ((self.goal[0] - x) * right).min((self.goal[1] - y) * down);
            let last = if level > 0 { level.min(LONGEST_DIAGONAL) } else { LONGEST_DIAGONAL };
            let moved = self.stops.places(x + right, y + down);
            let mut runs = sides
                .map(|side| (places[side], moved[side] - places[side], offsets[side], 1u8 << side));
            let (mut at, mut length) = (cell, 0.0);
            for taken in 1.. {
                (at, length) = (at.wrapping_add_signed(offsets[diagonal]), length + DIAGONAL);
                if taken == last {
                    visit(at, length);
                    break;
                }
                let moves = MOVES[diagonal][usize::from(open[at as usize])];
                for (place, shift, offset, side) in &mut runs {
                    *place += *shift;
                    let (steps, turns) = self.stops.run(*place);
                    let leads = turns & (moves & *side != 0);
                    if SCATTERED || leads {
                        let next = at.wrapping_add_signed(steps * *offset);
                        visit(select_unpredictable(leads, next, cell), length + f64::from(steps));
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
pub(super) fn walk_back(
    squares: &SquareGraph,
    cell: u32,
    parent: u32,
) -> impl ExactSizeIterator<Item = u32> {
    let ([x, y], [from_x, from_y]) = (squares.place(cell), squares.place(parent));
    let (right, down, columns) = (x - from_x, y - from_y, squares.columns as i32);
    (1..right.abs().max(down.abs()) + 1).rev().map(move |steps| {
        parent.wrapping_add_signed(down.clamp(-steps, steps) * columns + right.clamp(-steps, steps))
    })
}
