//! The order in which edges get their turns to be dissolved. Saved worlds depend on every draw here.

use crate::{Random, Result, memory};

/// Moves of the balanced pairing for each candidate edge: about 400 in a hexagon of side 4.
const MOVES_PER_EDGE: usize = 3;
/// The moves go through a large mesh in blocks of this many edges, to stay in the cache.
const BLOCK: usize = 4096;
/// How many turns before its own an edge is fetched.
const AHEAD: usize = 32;

/// Gives each of `edges` a turn, with its index, in a random order. `order` is scratch space.
#[inline(always)]
pub(crate) fn each_once<E>(
    edges: &[E],
    random: &mut Random,
    order: &mut Vec<u32>,
    mut turn: impl FnMut(usize, &E),
) -> Result<()> {
    order.clear();
    memory::reserve(order, edges.len())?;
    order.extend(0..edges.len() as u32);
    random.shuffle(order);
    for (nth, &edge) in order.iter().enumerate() {
        if let Some(&later) = order.get(nth + AHEAD) {
            memory::prefetch(edges, later as usize);
        }
        turn(edge as usize, &edges[edge as usize]);
    }
    Ok(())
}

/// Gives random edges the turns of the balanced pairing.
#[inline(always)]
pub(crate) fn each_move<E>(edges: &[E], mut random: Random, mut turn: impl FnMut(usize, &E)) {
    for (block, start) in edges.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
        for nth in 0..block.len() * MOVES_PER_EDGE {
            // Else each edge of the next block would be waited for, since they come in no order.
            if edges.len() > BLOCK {
                memory::prefetch(edges, start + BLOCK + nth / MOVES_PER_EDGE);
            }
            let pick = random.below(block.len() as u32) as usize;
            turn(start + pick, &block[pick]);
        }
    }
}

/// A third of the rise in the cost at a vertex with this `excess`, when its dissolved edges `change`.
///
/// The cost of a pairing is the sum of the squared excesses, plus 9 for each single triangle. A vertex's
/// excess is 3 times its dissolved edges, minus its triangles; and (e + 3c)² - e² is 3c(2e + 3c).
pub(crate) const fn rise_at_vertex(excess: i32, change: i32) -> i32 {
    change * (2 * excess + 3 * change)
}

/// The same for each triangle that is left single.
pub(crate) const RISE_PER_SINGLE: i32 = 3;
