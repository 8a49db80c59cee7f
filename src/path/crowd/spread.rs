//! Giving each facet its exit, from the goals outward.
//!
//! It is Dijkstra's search, where a facet takes over the point that its neighbor heads for. So costs are
//! those of straight lines, and not of steps between centers.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::exit::Exit;
use super::offer::{Course, Front, Offer, Setting};
use super::surface::{MOST_SIDES, Side};
use crate::path::queue::Queue;
use crate::{Result, memory};

/// How long a facet waits for the neighbors that its way points at, in its own radii.
const PATIENCE: f64 = 3.0;
/// A side that a way meets at less than this angle does not lie ahead.
const GLANCE: f32 = 1e-3;
/// Two aims are blended if the cosine of their angle is above this. Others pass a wall on either side.
const ALIKE: f32 = 0.8;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Progress {
    /// With the least cost that was offered.
    Open(f64),
    /// Until the search comes to this cost.
    Waiting(f64),
    Done,
}

#[derive(Debug, Default)]
pub(super) struct Spread {
    pub exits: Vec<Exit>,
    fronts: Vec<Front>,
    progress: Vec<Progress>,
    queue: Queue,
}

/// What each side of a facet offers.
type Offers = ArrayVec<Option<Offer>, MOST_SIDES>;

impl Spread {
    pub fn run(&mut self, setting: Setting, goals: &[u32]) -> Result<()> {
        let facets = setting.surface.facets.len();
        self.exits.clear();
        self.progress.clear();
        memory::resize(&mut self.exits, facets, Exit::None)?;
        memory::resize(&mut self.progress, facets, Progress::Open(f64::INFINITY))?;
        memory::resize(&mut self.fronts, facets, Front::default())?;
        self.queue.reset(0.0, setting.map.costs.usual() * f64::from(setting.surface.size) / 16.0);
        for &goal in goals.iter().filter(|&&goal| !setting.map.walls[goal as usize]) {
            let (facet, aim) = setting.surface.center_of(goal);
            self.fronts[facet as usize] = Front { base: 0.0, aim, cost: setting.cost(facet) };
            self.exits[facet as usize] = Exit::Goal(aim);
            self.wake(facet, 0.0);
        }
        let (mut next, mut now) = ([0], 0.0);
        while let Some(count) = self.queue.take(f64::INFINITY, &mut next, |key, facet| {
            now = key;
            self.progress[facet as usize] != Progress::Done
        }) {
            if count == 1 && self.choose(setting, next[0], now) {
                self.progress[next[0] as usize] = Progress::Done;
                self.tell_neighbors(setting, next[0]);
            }
        }
        self.queue.check()
    }

    #[inline(always)]
    fn wake(&mut self, facet: u32, total: f64) {
        match &mut self.progress[facet as usize] {
            Progress::Open(least) if total < *least => *least = total,
            Progress::Waiting(_) => return self.queue.push(0.0, facet),
            _ => return,
        }
        self.queue.push(total, facet);
    }

    fn tell_neighbors(&mut self, setting: Setting, facet: u32) {
        let front = self.fronts[facet as usize];
        for side in setting.surface.sides_of(facet) {
            if self.progress.get(side.facet as usize).is_some_and(|&known| known != Progress::Done)
                && !setting.bars.is_barred(side.twin as usize)
            {
                self.wake(side.facet, setting.offer(side.facet, side.twin, &front).total);
            }
        }
        let cell = setting.surface.facets[facet as usize].cell;
        for link in setting.bars.links_to(cell) {
            let ((end_facet, end), (from, aim)) =
                (setting.surface.center_of(cell), setting.surface.center_of(link.from));
            let base = front.at(end) + f64::from(link.cost);
            let (way, known) = (&mut self.exits[from as usize], &mut self.fronts[from as usize]);
            if end_facet == facet
                && self.progress[from as usize] != Progress::Done
                && (*way == Exit::None || base < known.base)
            {
                *way = Exit::Link { start: aim, to: cell };
                *known = Front { base, aim, cost: setting.cost(from) };
                self.wake(from, base);
            }
        }
    }

    /// Gives a facet its exit, unless it should wait for a neighbor.
    fn choose(&mut self, setting: Setting, facet: u32, now: f64) -> bool {
        let (own, sides) =
            (&setting.surface.facets[facet as usize], setting.surface.sides_of(facet));
        let (mut offers, mut best) = (Offers::new(), None::<(usize, Offer)>);
        for (side, number) in sides.iter().zip(own.first..) {
            let known = !setting.bars.is_barred(number as usize)
                && self.progress[side.facet as usize] == Progress::Done;
            let offer =
                known.then(|| setting.offer(facet, number, &self.fronts[side.facet as usize]));
            if let Some(offer) =
                offer.filter(|offer| best.is_none_or(|best| offer.total < best.1.total))
            {
                best = Some((offers.len(), offer));
            }
            offers.push(offer);
        }
        let (exit, offer) = match (best, self.exits[facet as usize]) {
            (None, _) | (_, Exit::Goal(_)) => return true,
            (Some((_, offer)), Exit::Link { .. })
                if self.fronts[facet as usize].at(Vec2::ZERO) < offer.total =>
            {
                return true;
            }
            (Some(best), _) => best,
        };

        let (cost, point) = (setting.cost(facet), sides[exit].at(offer.share));
        let aim = match offer.course {
            Course::Straight => offer.beyond.aim,
            Course::Bent => point + point.normalize_or_zero() * point.distance(offer.beyond.aim),
            Course::Turned => point,
        };
        if offer.course != Course::Turned && self.waits(setting, facet, aim, [offer.total, now]) {
            return false;
        }
        // Where the center must turn, other points of the facet may not.
        let sight = if offer.course == Course::Turned { offer.beyond.aim } else { aim };
        let mut front = Front::new(offer.total, aim, cost);
        let mut way = (aim, [exit, 1], [offer.share; 2]);
        if sides[exit].depth(sight) < 0.0
            && (offer.course != Course::Turned || cost == offer.beyond.cost)
        {
            let gate @ [first, count] = gate(setting, facet, &offers, exit, sight);
            let within = || (first..first + count).map(|at| at % sides.len());
            let mut sight = sight;
            if offer.course == Course::Straight
                && count > 1
                && let Some(blend) = blend(within().map(|at| (&sides[at], offers[at])), &front)
                && within().all(|at| sides[at].depth(blend.aim) < 0.0)
            {
                (front, sight) = (blend, blend.aim);
            }
            let opening = |at: usize| setting.opening(facet, own.first + (at % sides.len()) as u32);
            way = (sight, gate, [opening(first)[0], opening(first + count - 1)[1]]);
        }
        let (aim, [first, count], ends) = way;
        self.exits[facet as usize] =
            Exit::Gate { aim, first: own.first + first as u32, count: count as u8, ends };
        self.fronts[facet as usize] = front;
        true
    }

    /// Whether a side ahead leads to a facet that has no exit yet, and may soon. A gate takes only
    /// facets that came earlier, and the cost at their centers does not always put them in that order.
    #[inline(always)]
    fn waits(&mut self, setting: Setting, facet: u32, aim: Vec2, [total, now]: [f64; 2]) -> bool {
        let (own, sides) =
            (&setting.surface.facets[facet as usize], setting.surface.sides_of(facet));
        let missing = sides.iter().zip(own.sides()).any(|(side, number)| {
            let depth = side.depth(aim);
            depth < 0.0
                && !setting.bars.is_barred(number)
                && self.progress[side.facet as usize] != Progress::Done
                && (depth / aim.length()).powi(2) > GLANCE * GLANCE * side.along.length_squared()
        });
        if !missing {
            return false;
        }
        if let Progress::Waiting(until) = self.progress[facet as usize] {
            return now < until;
        }
        let radius = sides.iter().map(|side| side.start.length()).fold(0.0, f32::max);
        let until = total + PATIENCE * f64::from(radius) * f64::from(setting.cost(facet));
        self.progress[facet as usize] = Progress::Waiting(until);
        self.queue.push(until, facet);
        true
    }
}

/// The first and the number of the sides round `exit` that face `aim` and are as good to leave by.
#[inline(always)]
fn gate(setting: Setting, facet: u32, offers: &Offers, exit: usize, aim: Vec2) -> [usize; 2] {
    let (own, sides) = (&setting.surface.facets[facet as usize], setting.surface.sides_of(facet));
    let (tolls, all) = (&setting.bars.tolls[own.sides()], sides.len());
    let dearest = setting.cost(facet).max(setting.cost(sides[exit].facet));
    let most_toll = tolls[exit] + 0.25 * dearest * setting.surface.size;
    let joins = |at: usize| {
        let at = if at >= all { at - all } else { at };
        offers[at].is_some_and(|offer| offer.beyond.cost <= dearest)
            && sides[at].depth(aim) < 0.0
            && tolls[at] <= most_toll
    };
    let before = (1..all).take_while(|back| joins(exit + all - back)).count();
    let after = (1..all - before).take_while(|on| joins(exit + on)).count();
    [if before > exit { exit + all - before } else { exit - before }, before + 1 + after]
}

/// The mean of the fronts that are like the `best`, each by how much of the facet leaves toward it.
///
/// With the best alone, the edge of a wall's shadow would run along the rows of a regular grid.
#[inline(always)]
fn blend<'a>(
    offers: impl Iterator<Item = (&'a Side, Option<Offer>)>,
    best: &Front,
) -> Option<Front> {
    let ahead = best.aim.try_normalize()?;
    let (mut direction, mut curve, mut total, mut weights, mut count) =
        (Vec2::ZERO, 0.0, 0.0, 0.0, 0);
    for (side, offer) in offers {
        let Some(Offer { beyond, course: Course::Straight, .. }) = offer else { continue };
        let distance = beyond.aim.length();
        let weight = ahead.perp_dot(side.along);
        if weight > 0.0 && beyond.aim.dot(ahead) > ALIKE * distance {
            direction += beyond.aim * (weight / distance);
            curve += weight / distance;
            total +=
                f64::from(weight) * (beyond.base + f64::from(beyond.cost) * f64::from(distance));
            (weights, count) = (weights + weight, count + 1);
        }
    }
    let aim = direction.try_normalize().filter(|_| count > 1)? * (weights / curve);
    Some(Front::new(total / f64::from(weights), aim, best.cost))
}
