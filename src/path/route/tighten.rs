//! The taut line through a given row of cells.

use glam::DVec3;

use super::atlas::Atlas;
use super::cells::{Cells, Key};
use super::corridor::Gate;
use super::free_space::FreeSpace;
use super::graph::{Door, Spot};
use super::plan::is_on_segment;
use super::rooms::Rooms;
use super::straighten::Straightener;
use super::survey::{Pieces, Store, Survey};
use crate::{Result, memory};

/// How far the line keeps from a wall's corner, as a share of the edges there.
const MARGIN: f64 = 1.0 / 1024.0;

/// The buffers of a smoothing.
#[derive(Debug, Default)]
pub(in crate::path) struct Smoother {
    atlas: Atlas,
    rooms: Rooms,
    line: Straightener,
    found: Vec<(Door, Option<usize>)>,
    points: Vec<DVec3>,
}

/// The turns of a line from the center of the first of `keys` to that of the last. Between two cells
/// with no door, such as those of a link, it goes from center to center.
pub(super) fn tighten<'a>(
    smoother: &'a mut Smoother,
    cells: &dyn Cells,
    keys: impl Iterator<Item = Key>,
) -> Result<&'a [DVec3]> {
    let (Smoother { atlas, rooms, line, found, points }, plan) = (&mut *smoother, cells.plan());
    atlas.reset(cells, &plan)?;
    points.clear();
    line.corridor.clear();
    line.strict = true;
    let free = FreeSpace::new(Survey { plan, cells, store: Store::Growing(atlas) }, 0.0, rooms);
    let mut tightener = Tightener { free, line, found, points };
    let mut last = None;
    for key in keys {
        let center = cells.center(key)?;
        let Some(cell) = tightener.free.survey.cut(key)? else { continue };
        let spot = tightener.free.atlas().stand(&plan, [cell].into_iter(), center);
        if !(spot.is_some() && tightener.lead(|free, piece| free.floor(piece).cell == cell)?) {
            tightener.finish(last)?;
            tightener.start(center, spot)?;
        }
        last = spot.map(|spot| (center, spot));
    }
    tightener.finish(last)?;
    Ok(&smoother.points)
}

struct Tightener<'a> {
    free: FreeSpace<'a>,
    line: &'a mut Straightener,
    /// Each door that a search of a few pieces has come to, and the number of the one before it.
    found: &'a mut Vec<(Door, Option<usize>)>,
    points: &'a mut Vec<DVec3>,
}

impl Tightener<'_> {
    fn start(&mut self, center: DVec3, spot: Option<Spot>) -> Result<()> {
        let laps =
            self.points.last().map_or(DVec3::ZERO, |&last| self.free.plan().laps(last, center));
        memory::push(self.points, center + laps)?;
        let start = spot.map(|spot| Gate::point(&self.free, spot, laps));
        start.map_or(Ok(()), |start| self.line.corridor.push(&self.free, start))
    }

    /// Leads the corridor through its last cell to a piece that is `wanted`, and says if it could.
    /// A diagonal step goes by a third cell.
    fn lead(&mut self, wanted: impl Fn(&FreeSpace, u32) -> bool) -> Result<bool> {
        let Some(&last) = self.line.corridor.gates.last() else { return Ok(false) };
        if wanted(&self.free, last.piece) {
            return Ok(true);
        }
        let own = self.free.floor(last.piece).cell;
        for diagonal in [false, true] {
            self.found.clear();
            let (mut piece, mut at) = (last.piece, None::<usize>);
            loop {
                self.free.open(piece)?;
                let (free, first) = (&self.free, self.found.len());
                let may_enter = |to| match free.floor(piece).cell == own {
                    true => diagonal || free.floor(to).cell == own,
                    false => free.floor(to).cell == free.floor(piece).cell,
                };
                for door in free.graph().doors_of(piece).iter().filter(|door| door.toll.is_finite())
                {
                    if wanted(free, door.to) {
                        memory::push(self.found, (*door, at))?;
                        return self.pass(diagonal).map(|()| true);
                    }
                    let is_new =
                        door.to != last.piece && self.found.iter().all(|old| old.0.to != door.to);
                    if is_new && may_enter(door.to) {
                        memory::push(self.found, (*door, at))?;
                    }
                }
                self.found[first..].sort_by(|a, b| free.cost(a.0.to).total_cmp(&free.cost(b.0.to)));
                let next = at.map_or(0, |at| at + 1);
                let Some((door, _)) = self.found.get(next) else { break };
                (piece, at) = (door.to, Some(next));
            }
        }
        Ok(false)
    }

    /// Adds the doors that lead to the last one found.
    fn pass(&mut self, diagonal: bool) -> Result<()> {
        let (gates, mut at) = (&mut self.line.corridor.gates, Some(self.found.len() - 1));
        let (first, last) = (gates.len(), gates[gates.len() - 1]);
        let anchor = self.free.floor(last.piece).center + last.laps;
        while let Some((door, before)) = at.map(|at| self.found[at]) {
            let laps = self.free.plan().laps(anchor, door.ends[0]);
            let ends = door.ends.map(|end| end + laps);
            memory::push(gates, Gate::new(&self.free, Door { ends, ..door }))?;
            at = before;
        }
        gates[first..].reverse();
        // The path only touches the third cell, so the line may not go into it if it is dear.
        if let (true, 2, [.., from, into, out]) = (diagonal, gates.len() - first, &mut gates[..])
            && self.free.cost(into.piece)
                > self.free.cost(from.piece).min(self.free.cost(out.piece))
            && let Some(side) =
                (0..2).find(|&side| self.free.plan().same(into.ends[side], out.ends[side]))
        {
            (into.ends, out.ends) = ([into.ends[side]; 2], [into.ends[side]; 2]);
        }
        Ok(())
    }

    /// Ends the corridor at the center of its last cell, and adds its turns.
    fn finish(&mut self, end: Option<(DVec3, Spot)>) -> Result<()> {
        if let Some((center, spot)) = end.filter(|_| self.line.corridor.gates.len() > 1) {
            self.lead(|_, piece| piece == spot.piece)?;
            let laps = self.line.corridor.gates.last().map_or(DVec3::ZERO, |gate| gate.laps);
            self.line.corridor.push(&self.free, Gate::point(&self.free, spot, laps))?;
            self.line.straighten(&mut self.free)?;
            self.keep_off_corners()?;
            let (plan, corridor) = (self.free.plan(), &self.line.corridor);
            let mut before = corridor.turns[0].point;
            for two in corridor.turns[1..].windows(2) {
                let (at, gate) = (two[0].point, corridor.gates[two[0].gate]);
                let (after, slack) = (two[1].point, 4.0 * plan.slack);
                let is_straight = match plan.globe {
                    Some(_) => plan.line(before, after).place(at).y.abs() <= slack,
                    None => is_on_segment([before, after], at, slack),
                };
                if !is_straight {
                    let point = self.free.floor(gate.piece).lift(plan, at - gate.laps) + gate.laps;
                    memory::push(self.points, point)?;
                    before = at;
                }
            }
            memory::push(self.points, center + laps)?;
        }
        self.line.corridor.clear();
        Ok(())
    }

    /// Moves each wall's corner that the line touches a little into the open, and pulls it again.
    fn keep_off_corners(&mut self) -> Result<()> {
        let (plan, gates, mut at) = (*self.free.plan(), &mut self.line.corridor.gates, 1);
        while at + 1 < gates.len() {
            let (gate, mut next) = (gates[at], at + 1);
            let width = gate.span[0].distance(gate.span[1]);
            let touches = |&side: &usize| gate.span[side].distance(gate.at) < MARGIN * width;
            if let Some(side) = (0..2).find(touches)
                && self.free.is_at_wall(gate.piece, gate.span[side] - gate.laps)?
            {
                let corner = gate.span[side];
                let fan = gates[at..gates.len() - 1]
                    .iter()
                    .take_while(|gate| plan.same(gate.span[side], corner));
                let open: DVec3 =
                    fan.clone().map(|gate| (gate.span[1 - side] - corner).normalize()).sum();
                let moved = plan.flatten(corner + open.normalize_or_zero() * (MARGIN * width));
                next = at + fan.count();
                for gate in &mut gates[at..next] {
                    let pinned = gate.ends[0] == gate.ends[1];
                    gate.ends[side] = moved;
                    gate.ends[1 - side] = if pinned { moved } else { gate.ends[1 - side] };
                }
            }
            at = next;
        }
        self.line.corridor.pull(&self.free).map(drop)
    }
}
