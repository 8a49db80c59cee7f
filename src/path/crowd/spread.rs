//! Giving each room its way, from the goals outward.
//!
//! It is Dijkstra's search, where a room takes over the point that its neighbor heads for. So costs are
//! those of straight lines, and not of steps between centers.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::floor::{MOST_SIDES, Side};
use super::offer::{Course, Front, Land, Offer};
use super::way::Way;
use crate::path::queue::Queue;
use crate::{Result, memory};

/// How long a room waits for the neighbors that its way points at, in its own radii.
const PATIENCE: f64 = 3.0;
/// A side that a way meets at less than this angle does not lie ahead.
const GLANCE: f32 = 1e-3;
/// Two ways whose angle has a greater cosine are one, seen from two sides. Others part round a wall.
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
    pub ways: Vec<Way>,
    fronts: Vec<Front>,
    progress: Vec<Progress>,
    queue: Queue,
}

/// What each side of a room offers.
type Offers = ArrayVec<Option<Offer>, MOST_SIDES>;

impl Spread {
    pub fn run(&mut self, land: Land, goals: &[u32]) -> Result<()> {
        let rooms = land.floor.rooms.len();
        self.ways.clear();
        self.progress.clear();
        memory::resize(&mut self.ways, rooms, Way::None)?;
        memory::resize(&mut self.progress, rooms, Progress::Open(f64::INFINITY))?;
        memory::resize(&mut self.fronts, rooms, Front::default())?;
        self.queue.reset(0.0, land.map.costs.usual() * f64::from(land.floor.size) / 16.0);
        for &goal in goals.iter().filter(|&&goal| !land.map.walls[goal as usize]) {
            let (room, aim) = land.floor.center_of(goal);
            self.fronts[room as usize] = Front { base: 0.0, aim, cost: land.cost(room) };
            self.ways[room as usize] = Way::Goal(aim);
            self.wake(room, 0.0);
        }
        let (mut next, mut now) = ([0], 0.0);
        while let Some(count) = self.queue.take(f64::INFINITY, &mut next, |key, room| {
            now = key;
            self.progress[room as usize] != Progress::Done
        }) {
            if count == 1 && self.choose(land, next[0], now) {
                self.progress[next[0] as usize] = Progress::Done;
                self.tell_neighbors(land, next[0]);
            }
        }
        self.queue.check()
    }

    #[inline(always)]
    fn wake(&mut self, room: u32, total: f64) {
        match &mut self.progress[room as usize] {
            Progress::Open(least) if total < *least => *least = total,
            Progress::Waiting(_) => return self.queue.push(0.0, room),
            _ => return,
        }
        self.queue.push(total, room);
    }

    fn tell_neighbors(&mut self, land: Land, room: u32) {
        let front = self.fronts[room as usize];
        for side in land.floor.sides_of(room) {
            if self.progress.get(side.room as usize).is_some_and(|&known| known != Progress::Done)
                && !land.bars.is_barred(side.twin as usize)
            {
                self.wake(side.room, land.offer(side.room, side.twin, &front).total);
            }
        }
        let cell = land.floor.rooms[room as usize].cell;
        for link in land.bars.links_to(cell) {
            let ((end_room, end), (from, aim)) =
                (land.floor.center_of(cell), land.floor.center_of(link.from));
            let base = front.at(end) + f64::from(link.cost);
            let (way, known) = (&mut self.ways[from as usize], &mut self.fronts[from as usize]);
            if end_room == room
                && self.progress[from as usize] != Progress::Done
                && (*way == Way::None || base < known.base)
            {
                *way = Way::Link { start: aim, to: cell };
                *known = Front { base, aim, cost: land.cost(from) };
                self.wake(from, base);
            }
        }
    }

    /// Gives a room its way, unless it should wait for a neighbor.
    fn choose(&mut self, land: Land, room: u32, now: f64) -> bool {
        let (own, sides) = (&land.floor.rooms[room as usize], land.floor.sides_of(room));
        let (mut offers, mut best) = (Offers::new(), None::<(usize, Offer)>);
        for (side, number) in sides.iter().zip(own.first..) {
            let known = !land.bars.is_barred(number as usize)
                && self.progress[side.room as usize] == Progress::Done;
            let offer = known.then(|| land.offer(room, number, &self.fronts[side.room as usize]));
            if let Some(offer) =
                offer.filter(|offer| best.is_none_or(|best| offer.total < best.1.total))
            {
                best = Some((offers.len(), offer));
            }
            offers.push(offer);
        }
        let (exit, offer) = match (best, self.ways[room as usize]) {
            (None, _) | (_, Way::Goal(_)) => return true,
            (Some((_, offer)), Way::Link { .. })
                if self.fronts[room as usize].at(Vec2::ZERO) < offer.total =>
            {
                return true;
            }
            (Some(best), _) => best,
        };

        let (cost, point) = (land.cost(room), sides[exit].at(offer.share));
        let aim = match offer.course {
            Course::Straight => offer.beyond.aim,
            Course::Bent => point + point.normalize_or_zero() * point.distance(offer.beyond.aim),
            Course::Turned => point,
        };
        if offer.course != Course::Turned && self.waits(land, room, aim, [offer.total, now]) {
            return false;
        }
        // Where the center must turn, other points of the room may not.
        let sight = if offer.course == Course::Turned { offer.beyond.aim } else { aim };
        let mut front = Front::new(offer.total, aim, cost);
        let mut way = (aim, [exit, 1], [offer.share; 2]);
        if sides[exit].depth(sight) < 0.0
            && (offer.course != Course::Turned || cost == offer.beyond.cost)
        {
            let gate @ [first, count] = gate(land, room, &offers, exit, sight);
            let within = || (first..first + count).map(|at| at % sides.len());
            let mut sight = sight;
            if offer.course == Course::Straight
                && count > 1
                && let Some(blend) = blend(within().map(|at| (&sides[at], offers[at])), &front)
                && within().all(|at| sides[at].depth(blend.aim) < 0.0)
            {
                (front, sight) = (blend, blend.aim);
            }
            let opening = |at: usize| land.opening(room, own.first + (at % sides.len()) as u32);
            way = (sight, gate, [opening(first)[0], opening(first + count - 1)[1]]);
        }
        let (aim, [first, count], ends) = way;
        self.ways[room as usize] =
            Way::Gate { aim, first: own.first + first as u32, count: count as u8, ends };
        self.fronts[room as usize] = front;
        true
    }

    /// Whether a side ahead leads to a room that has no way yet, and may soon. A gate takes only
    /// rooms that came earlier, and the cost at their centers does not always put them in that order.
    #[inline(always)]
    fn waits(&mut self, land: Land, room: u32, aim: Vec2, [total, now]: [f64; 2]) -> bool {
        let (own, sides) = (&land.floor.rooms[room as usize], land.floor.sides_of(room));
        let missing = sides.iter().zip(own.sides()).any(|(side, number)| {
            let depth = side.depth(aim);
            depth < 0.0
                && !land.bars.is_barred(number)
                && self.progress[side.room as usize] != Progress::Done
                && (depth / aim.length()).powi(2) > GLANCE * GLANCE * side.along.length_squared()
        });
        if !missing {
            return false;
        }
        if let Progress::Waiting(until) = self.progress[room as usize] {
            return now < until;
        }
        let radius = sides.iter().map(|side| side.start.length()).fold(0.0, f32::max);
        let until = total + PATIENCE * f64::from(radius) * f64::from(land.cost(room));
        self.progress[room as usize] = Progress::Waiting(until);
        self.queue.push(until, room);
        true
    }
}

/// The first and the number of the sides round `exit` that face `aim` and are as good to leave by.
#[inline(always)]
fn gate(land: Land, room: u32, offers: &Offers, exit: usize, aim: Vec2) -> [usize; 2] {
    let (own, sides) = (&land.floor.rooms[room as usize], land.floor.sides_of(room));
    let (tolls, all) = (&land.bars.tolls[own.sides()], sides.len());
    let dearest = land.cost(room).max(land.cost(sides[exit].room));
    let most_toll = tolls[exit] + 0.25 * dearest * land.floor.size;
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

/// The mean of the fronts that are like the `best`, each by how much of the room leaves toward it.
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
