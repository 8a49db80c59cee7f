//! The cells that every path from a spawn to a goal passes, where steps may be one-way.

use super::graph::{Graph, Travel};
use super::offers::keep;
use crate::{NONE, Result, memory};

/// A cell in the order of a depth-first search. All fields but `cell` are places in that order.
#[derive(Clone, Copy)]
struct Visit {
    cell: u32,
    parent: u32,
    /// Its semidominator.
    semi: u32,
    dominator: u32,
    /// A shortcut toward the root, and the visit with the least `semi` that it skips.
    ancestor: u32,
    best: u32,
    /// The first of those whose `semi` this is, and the next of those that share this one's.
    bucket: u32,
    next: u32,
}

/// Lengauer and Tarjan's dominators, backward from a root that every goal leads to.
pub(super) fn dominate(
    graph: &impl Graph,
    walls: &[bool],
    spawns: &[u32],
    goals: &[u32],
) -> Result<Vec<bool>> {
    let visit = |cell, parent, own| Visit {
        cell,
        parent,
        semi: own,
        dominator: 0,
        ancestor: NONE,
        best: own,
        bucket: NONE,
        next: NONE,
    };
    let (mut visits, mut stack, mut pushed) = (vec![visit(NONE, 0, 0)], Vec::new(), Ok(()));
    // 0 for a cell that reaches no goal.
    let mut order: Vec<u32> = memory::zeroed(walls.len())?;
    let open_goals = || goals.iter().filter(|&&goal| !walls[goal as usize]);
    open_goals().try_for_each(|&goal| memory::push(&mut stack, (goal, 0)))?;
    while let Some((cell, parent)) = stack.pop() {
        if order[cell as usize] == 0 {
            let own = visits.len() as u32;
            order[cell as usize] = own;
            memory::push(&mut visits, visit(cell, parent, own))?;
            graph.joined(Travel::Backward, cell, |other| {
                if order[other as usize] == 0 {
                    keep(&mut stack, (other, own), &mut pushed);
                }
            });
        }
    }
    pushed?;
    open_goals().for_each(|&goal| visits[order[goal as usize] as usize].semi = 0);
    let mut trail = memory::with_capacity(visits.len())?;
    for own in (1..visits.len()).rev() {
        let Visit { cell, parent, mut semi, .. } = visits[own];
        graph.joined(Travel::Forward, cell, |other| {
            if order[other as usize] != 0 {
                let best = least_above(&mut visits, order[other as usize], &mut trail);
                // A goal that is not yet linked has its final `semi`, but counts as itself.
                let linked = best as usize > own;
                semi = semi.min(if linked { visits[best as usize].semi } else { best });
            }
        });
        let next = std::mem::replace(&mut visits[semi as usize].bucket, own as u32);
        visits[own] = Visit { semi, next, ancestor: parent, ..visits[own] };
        let mut waiting = std::mem::replace(&mut visits[parent as usize].bucket, NONE);
        while let Some(&Visit { semi, next, .. }) = visits.get(waiting as usize) {
            let best = least_above(&mut visits, waiting, &mut trail);
            visits[waiting as usize].dominator =
                if visits[best as usize].semi < semi { best } else { parent };
            waiting = next;
        }
    }
    for own in 1..visits.len() {
        let Visit { semi, dominator, .. } = visits[own];
        if dominator != semi {
            visits[own].dominator = visits[dominator as usize].dominator;
        }
    }
    let mut cuts: Vec<bool> = memory::zeroed(walls.len())?;
    for &spawn in spawns {
        let mut at = order[spawn as usize] as usize;
        while at != 0 && !std::mem::replace(&mut cuts[visits[at].cell as usize], true) {
            at = visits[at].dominator as usize;
        }
    }
    Ok(cuts)
}

/// The visit with the least `semi` on the way up through those that are linked. It shortens that way.
fn least_above(visits: &mut [Visit], start: u32, trail: &mut Vec<u32>) -> u32 {
    let mut at = start;
    while visits.get(visits[at as usize].ancestor as usize).is_some_and(|up| up.ancestor != NONE) {
        trail.push(at);
        at = visits[at as usize].ancestor;
    }
    while let Some(at) = trail.pop() {
        let own = visits[at as usize];
        let above = visits[own.ancestor as usize];
        let lower = visits[above.best as usize].semi < visits[own.best as usize].semi;
        let best = if lower { above.best } else { own.best };
        visits[at as usize] = Visit { best, ancestor: above.ancestor, ..own };
    }
    visits[start as usize].best
}
