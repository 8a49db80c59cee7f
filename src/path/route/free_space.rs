//! The pieces that one unit walks in, and finding its rooms as a search comes to them.

use glam::DVec3;

use super::atlas::Atlas;
use super::graph::{DoorGraph, Piece, Span, Spot};
use super::plan::{Plan, edges};
use super::rooms::{Margins, Rooms};
use super::survey::{Pieces, Survey};
use crate::{NONE, Result, limits, memory};

/// About how many floors touch one.
const INNER: usize = 24;

/// The pieces that a unit walks in: the survey's own, or their rooms if it has a radius.
pub(super) struct FreeSpace<'a> {
    pub survey: Survey<'a>,
    pub radius: f64,
    rooms: &'a mut Rooms,
}

impl<'a> FreeSpace<'a> {
    pub fn new(survey: Survey<'a>, radius: f64, rooms: &'a mut Rooms) -> Self {
        // A unit passes a gap that is exactly as wide as it is.
        let radius = (radius * (1.0 - 1e-5) - 4.0 * survey.plan.slack).max(0.0);
        Self { survey, radius, rooms }
    }

    /// The walls within the radius of a piece that has been entered.
    pub fn walls_near(&self, piece: u32) -> &[[DVec3; 2]] {
        let floor = self.rooms.graph.pieces[piece as usize].floor;
        &self.rooms.walls[self.rooms.margins[&floor].walls.range()]
    }

    /// Whether a wall touches a corner of a floor.
    pub fn is_at_wall(&mut self, floor: u32, corner: DVec3) -> Result<bool> {
        let (plan, near) = (self.survey.plan, 8.0 * self.survey.plan.slack);
        self.rooms.walls.clear();
        self.gather_walls(floor, near)?;
        Ok(self.rooms.walls.iter().any(|&wall| plan.nearest(wall, corner).distance(corner) < near))
    }

    /// Where a unit stands that is put at a spot of a floor: there, or nearby and clear of the walls.
    /// The answer names a room, unless the unit has no radius.
    pub fn settle(&mut self, mut spot: Spot) -> Result<Option<Spot>> {
        let (plan, radius, mut moved) = (self.survey.plan, self.radius, 0.0);
        if radius == 0.0 {
            return Ok(Some(spot));
        }
        for _ in 0..32 {
            let walls = self.margins(spot.piece)?.walls.range();
            let touch = |&wall: &[DVec3; 2]| (wall, plan.nearest(wall, spot.point));
            let apart = |(_, at): &(_, DVec3)| at.distance(spot.point);
            let walls = self.rooms.walls[walls].iter().map(touch);
            let nearest = walls.min_by(|a, b| apart(a).total_cmp(&apart(b)));
            let Some((wall, at)) = nearest.filter(|touch| apart(touch) < radius) else {
                return Ok(Some(Spot { piece: self.room_at(spot)?, ..spot }));
            };
            let from = plan.nudge(spot.point, self.survey.floor(spot.piece).center);
            let away = match plan.same(at, spot.point) {
                true => plan.line(wall[0], wall[1]).left,
                false => (spot.point - at).normalize(),
            };
            let to = plan.flatten(at + away * (radius * (1.0 + 1e-5) + plan.slack));
            moved += to.distance(spot.point);
            match self
                .survey
                .walk(spot.piece, [from, to], limits::MAX_RADIUS_CELLS, |_, _| Ok(()))?
            {
                Some(end) if moved <= 2.1 * radius => spot = end,
                _ => break,
            }
        }
        Ok(None)
    }

    /// The room that holds a clear spot of a floor.
    fn room_at(&mut self, Spot { piece: floor, point }: Spot) -> Result<u32> {
        let (margins, plan) = (self.margins(floor)?, &self.survey.plan);
        let (rooms, mut room) = (&mut *self.rooms, margins.room);
        while let Some(&(inside, before)) = rooms.inside.get(room as usize) {
            if !rooms.are_parted(plan, margins, [inside, point]) {
                return Ok(room);
            }
            room = before;
        }
        let room = rooms.inside.len() as u32;
        memory::push(&mut rooms.inside, (point, margins.room))?;
        memory::push(&mut rooms.graph.pieces, Piece::new(floor, self.survey.cost(floor) as f32))?;
        rooms.margins.insert(floor, Margins { room, ..margins });
        Ok(room)
    }

    fn open_room(&mut self, room: u32) -> Result<()> {
        let (plan, floor) = (self.survey.plan, self.rooms.graph.pieces[room as usize].floor);
        let (margins, inside) = (self.margins(floor)?, self.rooms.inside[room as usize].0);
        let (begun, piece) = (self.rooms.graph.begin(), self.survey.graph().pieces[floor as usize]);
        for door in piece.doors.range() {
            let door = self.survey.graph().doors[door];
            let ([right, left], mut reached) = (door.ends, 0.0);
            let line = plan.line(right, left);
            self.rooms.block(&line, margins.walls.range(), self.radius)?;
            for at in 0..self.rooms.blocked.len() {
                let [from, to] = self.rooms.blocked[at];
                let gap =
                    [reached, from].map(|along| plan.between(right, left, along / line.length));
                let middle = plan.between(gap[0], gap[1], 0.5);
                if from > reached && !self.rooms.are_parted(&plan, margins, [inside, middle]) {
                    let point = middle + plan.laps(self.survey.floor(door.to).center, middle);
                    let next = self.room_at(Spot { piece: door.to, point })?;
                    self.rooms.graph.add_door(&plan, [room, next], gap, door.toll)?;
                }
                reached = to.max(reached);
            }
        }
        for hop in piece.hops.range() {
            let hop = self.survey.graph().hops[hop];
            let start = self.settle(Spot { piece: floor, point: hop.from })?;
            if let (Some(start), Some(end)) = (start, self.settle(hop.to)?)
                && !self.rooms.are_parted(&plan, margins, [inside, start.point])
            {
                // The unit may have had to step out of this floor, and sets out from its rim.
                let corners = self.survey.atlas().corners_of(floor);
                let from = start.point + plan.laps(hop.from, start.point);
                let stays = plan.holds(corners, from, plan.slack);
                self.rooms.graph.add_hop(if stays { from } else { inside }, end, hop.cost)?;
            }
        }
        self.rooms.graph.finish(room, begun)
    }

    fn margins(&mut self, floor: u32) -> Result<Margins> {
        if let Some(&margins) = self.rooms.margins.get(&floor) {
            return Ok(margins);
        }
        let (first_wall, first_chord) = (self.rooms.walls.len(), self.rooms.chords.len());
        self.gather_walls(floor, self.radius)?;
        let (rooms, corners) = (&mut *self.rooms, self.survey.atlas().corners_of(floor));
        rooms.add_chords(&self.survey.plan, corners, first_wall, self.radius)?;
        let walls = Span::since(first_wall, &rooms.walls)?;
        let margins =
            Margins { walls, chords: Span::since(first_chord, &rooms.chords)?, room: NONE };
        memory::reserve_table(&mut rooms.margins, 1)?;
        rooms.margins.insert(floor, margins);
        Ok(margins)
    }

    /// Adds the walls within the radius of a floor. It goes by doors, and so keeps to its story.
    fn gather_walls(&mut self, floor: u32, radius: f64) -> Result<()> {
        let (plan, rooms) = (self.survey.plan, &mut *self.rooms);
        let (center, mut at) = (self.survey.floor(floor).center, 0);
        let corners = self.survey.atlas().corners_of(floor).iter();
        let squares = corners.map(|corner| corner.distance_squared(center));
        let reach = radius + squares.fold(0.0, f64::max).sqrt();
        rooms.flood.clear();
        memory::push(&mut rooms.flood, floor)?;
        while let Some(&other) = rooms.flood.get(at) {
            ensure_limit!(
                at < limits::MAX_RADIUS_CELLS,
                "the radius takes in over {} cells, which is the limit; use a map of larger cells",
                limits::MAX_RADIUS_CELLS
            );
            self.survey.open(other)?;
            let (atlas, found) = (self.survey.atlas(), self.survey.floor(other));
            let laps = plan.laps(center, found.center);
            let is_near = |ends: [DVec3; 2]| {
                let touches = |edge| {
                    let [a, b] = plan.bridge(edge, ends);
                    a.distance_squared(b) < radius * radius
                };
                // Most that are near end at a corner, which is quick to tell.
                let corners = atlas.corners_of(floor);
                let is_at_end = |corner: &DVec3| {
                    let [a, b] = ends.map(|end| end.distance_squared(*corner));
                    a.min(b) < radius * radius
                };
                other == floor
                    || plan.nearest(ends, center).distance_squared(center) < reach * reach
                        && (corners.iter().any(is_at_end) || edges(corners).any(touches))
            };
            for wall in
                atlas.walls[found.walls.range()].iter().map(|wall| wall.map(|end| end + laps))
            {
                if is_near(wall) {
                    memory::push(&mut rooms.walls, wall)?;
                }
            }
            let floors = atlas.floors.len().max(rooms.flooded.len());
            memory::resize(&mut rooms.flooded, floors, NONE)?;
            for door in atlas.graph.doors_of(other) {
                let flooded = &mut rooms.flooded[door.to as usize];
                let is_new =
                    door.to != floor && rooms.flood.get(*flooded as usize) != Some(&door.to);
                // Steps round a post lead over or under where they began, to another story's walls.
                let covers = |&first: &u32| {
                    let [here, there] =
                        [first, door.to].map(|floor| atlas.floors[floor as usize].center);
                    plan.holds(atlas.corners_of(first), there + plan.laps(here, there), 0.0)
                };
                if is_new
                    && is_near(door.ends.map(|end| end + laps))
                    && !(plan.has_stories && rooms.flood.iter().take(INNER).any(covers))
                {
                    *flooded = rooms.flood.len() as u32;
                    memory::push(&mut rooms.flood, door.to)?;
                }
            }
            at += 1;
        }
        Ok(())
    }
}

impl Pieces for FreeSpace<'_> {
    #[inline(always)]
    fn plan(&self) -> &Plan {
        &self.survey.plan
    }

    #[inline(always)]
    fn atlas(&self) -> &Atlas {
        self.survey.atlas()
    }

    #[inline(always)]
    fn graph(&self) -> &DoorGraph {
        if self.radius == 0.0 { self.survey.graph() } else { &self.rooms.graph }
    }

    #[inline]
    fn open(&mut self, piece: u32) -> Result<()> {
        match self.graph().pieces[piece as usize].open {
            true => Ok(()),
            false if self.radius == 0.0 => self.survey.open(piece),
            false => self.open_room(piece),
        }
    }
}
