//! Adding walls, gates, fields, roads and arches to a town.

use glam::DVec3;

use super::grow::town_site;
use super::streets::{Streets, UNREACHED};
use crate::limits::MAX_TOWN_VERTICES;
use crate::tiles::{Blocks, Kind, Paint};
use crate::{Chunk, Color, Mesh, Random, Result, check, memory};

const TOWER: Paint = Paint { wall: Color::rgb(214, 196, 164), roof: Color::rgb(84, 110, 134) };

/// What stands on a vertex, and what is to be added.
#[derive(Clone, Copy, Default)]
struct Spot {
    /// The layer that people walk in: 1 over a quay, or 0 on dry ground.
    street: u32,
    /// The slab of that layer.
    slab: i32,
    /// The solid blocks from the street up, without a gap.
    stories: u32,
    /// Whether nothing stands here, and something may.
    free: bool,
    /// Whether it is dry, or has or is to have a quay.
    land: bool,
    added: Option<Addition>,
}

#[derive(Clone, Copy, PartialEq)]
struct Addition {
    kind: Kind,
    /// The first and the last story.
    stories: [u32; 2],
    paint: Option<Paint>,
}

struct Town<'a> {
    mesh: &'a Mesh,
    streets: Streets<'a>,
    spots: Vec<Spot>,
    /// The vertices, shuffled.
    order: Vec<u32>,
}

impl Blocks {
    /// Adds to a town, such as a [grown](Self::grow_town) one on the same chunks: a wall with towers and
    /// gates on one side, fields beyond it, roads, and arches over its alleys. It changes no block that is
    /// there, and lays quays under what it builds in the sea.
    pub fn furnish_town(&mut self, seed: u64, center: Chunk, radius: u32) -> Result<()> {
        let mesh = &town_site(self.ground(), center, radius)?;
        check::count("vertices under a town", mesh.vertex_count(), MAX_TOWN_VERTICES)?;
        let (streets, mut random) = (Streets::new(mesh)?, Random::keyed(seed, 1));
        let mut order = memory::collect(0..mesh.vertex_count() as u32)?;
        random.shuffle(&mut order);
        let mut town = Town { mesh, spots: self.spots(mesh, &streets)?, streets, order };
        let country = town.wall(&mut random)?;
        town.gates_and_towers()?;
        town.roads()?;
        country.into_iter().for_each(|vertex| town.add(vertex, Kind::FIELD));
        town.arches(&mut random, |vertex| self.paint_of(mesh.vertex_id(vertex)))?;

        let Town { spots, order: mut built, .. } = town;
        built.retain(|&vertex| spots[vertex as usize].free && spots[vertex as usize].land);
        let change = |&vertex: &u32, column: &mut crate::tiles::Column| {
            let Spot { street, added, .. } = spots[vertex as usize];
            if street > 0 && !column.has(0) {
                column.set(0, Some(Kind::HOUSE));
            }
            if let Some(Addition { kind, stories: [first, last], paint }) = added {
                if first > 0 {
                    column.set(street, Some(Kind::ROAD));
                }
                (first..=last).for_each(|story| column.set(street + story, Some(kind)));
                column.paint = paint.or(column.paint);
            }
        };
        self.edit(&built, |&vertex| mesh.vertex_id(vertex), change, false).map(drop)
    }

    fn spots(&self, mesh: &Mesh, streets: &Streets) -> Result<Vec<Spot>> {
        let ids = memory::collect((0..mesh.vertex_count() as u32).map(|at| mesh.vertex_id(at)))?;
        let (mut heights, hilly) = (memory::zeroed(ids.len())?, self.ground().terrain().is_some());
        if hilly {
            self.ground().vertex_heights(&ids, &mut heights)?;
        }
        let sea = self.ground().source.sea().unwrap_or(f32::MIN);
        memory::collect(ids.iter().zip(heights).enumerate().map(|(vertex, (&id, height))| {
            let (column, dry) = (self.column(id), hilly && height >= sea);
            let (street, land) = (u32::from(!dry), dry || column.is_solid(0));
            // The sea of a terrain is not filled in.
            let open = land || !hilly && column.height() == 0;
            Spot {
                street,
                slab: street as i32 + if hilly { self.floors().at(height) } else { 0 },
                stories: (street..).take_while(|&layer| column.is_solid(layer)).count() as u32,
                free: open && column.height() <= street && streets.is_inland(vertex as u32),
                land,
                added: None,
            }
        }))
    }
}

impl Town<'_> {
    fn spot(&self, vertex: u32) -> &Spot {
        &self.spots[vertex as usize]
    }

    fn has(&self, vertex: u32, kind: Kind) -> bool {
        self.spot(vertex).added.is_some_and(|added| added.kind == kind)
    }

    fn is_vacant(&self, vertex: u32) -> bool {
        self.spot(vertex).free && self.spot(vertex).added.is_none()
    }

    /// Puts one story on a vertex, if it is vacant.
    fn add(&mut self, vertex: u32, kind: Kind) {
        if self.is_vacant(vertex) {
            let spot = &mut self.spots[vertex as usize];
            (spot.land, spot.added) = (true, Some(Addition { kind, stories: [0; 2], paint: None }));
        }
    }

    /// Builds the wall a few cells from the houses, and gives the vertices of the country beyond it.
    fn wall(&mut self, random: &mut Random) -> Result<Vec<u32>> {
        let (mesh, streets) = (self.mesh, &self.streets);
        let from_houses = streets.rings(|vertex| self.spot(vertex).stories > 0)?;
        // Going out and back in smooths the town's outline.
        let wild = streets.large_parts(60, |vertex| from_houses[vertex as usize] >= 4)?;
        let from_wild =
            streets.rings(|vertex| wild[vertex as usize] || !streets.is_inland(vertex))?;
        // The harbor lies on one side and the country on the other, in bands 30 cells wide.
        let way = DVec3::from([(); 3].map(|()| f64::from(random.unit()) - 0.5)).with_z(0.0);
        let (min, max) = mesh.bounds().unwrap_or_default();
        let cell = (mesh.area() / mesh.cell_count() as f64).sqrt();
        let is_landward = |vertex: u32| {
            let at = (mesh.positions[vertex as usize] - min.midpoint(max)).as_dvec3() / cell;
            self.spot(vertex).street == 0 || (at.dot(way.normalize()) + 2.0).rem_euclid(60.0) < 30.0
        };
        let walls = streets.large_parts(8, |vertex| {
            let near = (2..=4).contains(&from_houses[vertex as usize]);
            from_wild[vertex as usize] == 2 && near && self.is_vacant(vertex) && is_landward(vertex)
        })?;
        let (from_walls, mut country) = (streets.rings(|at| walls[at as usize])?, Vec::new());
        let landward = memory::collect((0..walls.len() as u32).map(is_landward))?;
        for vertex in (0..walls.len() as u32).filter(|&vertex| landward[vertex as usize]) {
            let (steps, outside) = (from_walls[vertex as usize], from_wild[vertex as usize] < 2);
            match steps {
                0 => self.add(vertex, Kind::WALL),
                1..=4 if outside => memory::push(&mut country, vertex)?,
                1..=2 => self.spots[vertex as usize].land |= self.spot(vertex).free,
                _ => {}
            }
        }
        for &vertex in &country {
            self.spots[vertex as usize].land |= self.spot(vertex).free;
        }
        Ok(country)
    }

    /// A road on both sides of a level stretch of wall makes a gate there. Towers stand between gates.
    fn gates_and_towers(&mut self) -> Result<()> {
        let mut near_gate = memory::filled(self.spots.len(), false)?;
        let mut near_tower = memory::filled(self.spots.len(), false)?;
        for at in 0..self.order.len() {
            let vertex = self.order[at];
            if near_gate[vertex as usize] || !self.has(vertex, Kind::WALL) {
                continue;
            }
            let mut others = self.streets.beside(vertex).iter();
            if let Some(roads) = others.find_map(|&other| self.gate_between(vertex, other)) {
                roads.into_iter().for_each(|road| self.add(road, Kind::ROAD));
                self.streets.mark(&roads, 7, &mut near_gate)?;
                self.streets.mark(&roads, 1, &mut near_tower)?;
            }
        }
        // The ends of a wall come first.
        for most in [1, usize::MAX] {
            for &vertex in &self.order {
                let walls =
                    self.streets.beside(vertex).iter().filter(|&&at| self.has(at, Kind::WALL));
                if self.has(vertex, Kind::WALL)
                    && !near_tower[vertex as usize]
                    && walls.count() <= most
                {
                    let tower = Addition { kind: Kind::HOUSE, stories: [0, 1], paint: Some(TOWER) };
                    self.spots[vertex as usize].added = Some(tower);
                    self.streets.mark(&[vertex], 4, &mut near_tower)?;
                }
            }
        }
        Ok(())
    }

    /// The other corners of the two cells on an edge of the wall, if a road can cross there.
    fn gate_between(&self, from: u32, to: u32) -> Option<[u32; 4]> {
        let corners = self.streets.cells_at(from).filter(|corners| corners.contains(&to));
        let mut others = corners.flatten().copied().filter(|&at| at != from && at != to);
        let roads = [others.next()?, others.next()?, others.next()?, others.next()?];
        let is_level = |at: u32| self.spot(at).slab == self.spot(from).slab;
        let is_open = |&at: &u32| self.is_vacant(at) && self.spot(at).land && is_level(at);
        (self.has(to, Kind::WALL) && is_level(to) && roads.iter().all(is_open)).then_some(roads)
    }

    /// Roads lead from the gates, or from one spot of a district that has none, to spots far apart.
    fn roads(&mut self) -> Result<()> {
        let is_open =
            |at: u32| self.is_vacant(at) && self.spot(at).land || self.has(at, Kind::ROAD);
        // A smaller space may be a yard, and is left to its garden.
        let open = self.streets.large_parts(crate::limits::MAX_YARD + 1, is_open)?;
        let mut starts = memory::copy(&self.order)?;
        starts.retain(|&at| self.has(at, Kind::ROAD));
        let mut parents = memory::filled(open.len(), UNREACHED)?;
        self.streets.spread(&starts, &open, &mut parents)?;
        let mut served = memory::filled(open.len(), false)?;
        for at in 0..self.order.len() {
            let mut vertex = self.order[at];
            if !open[vertex as usize] || served[vertex as usize] {
                continue;
            }
            self.streets.mark(&[vertex], 4, &mut served)?;
            if parents[vertex as usize] == UNREACHED {
                self.streets.spread(&[vertex], &open, &mut parents)?;
                continue;
            }
            while self.is_vacant(vertex) {
                self.add(vertex, Kind::ROAD);
                // It ends where it meets another.
                let is_other =
                    |&&at: &&u32| self.has(at, Kind::ROAD) && parents[at as usize] != vertex;
                if self.streets.beside(vertex).iter().filter(is_other).count() == 0 {
                    vertex = parents[vertex as usize];
                }
            }
        }
        Ok(())
    }

    /// A room bridges an alley between two houses that are high enough.
    fn arches(&mut self, random: &mut Random, paint_of: impl Fn(u32) -> Paint) -> Result<()> {
        let mut near_arch = memory::filled(self.spots.len(), false)?;
        for &vertex in &self.order {
            let (spot, beside) = (self.spot(vertex), self.streets.beside(vertex));
            let is_way = self.is_vacant(vertex) && spot.land || self.has(vertex, Kind::ROAD);
            let mut houses = beside.iter().copied().filter(|&at| self.spot(at).stories > 0);
            let [Some(left), Some(right), None] = [(); 3].map(|()| houses.next()) else { continue };
            let bears = |at: u32| self.spot(at).stories >= 2 && self.spot(at).slab == spot.slab;
            let faces = !self.streets.cells_at(left).any(|corners| corners.contains(&right));
            if is_way
                && beside.len() == 4
                && bears(left)
                && bears(right)
                && faces
                && !near_arch[vertex as usize]
                && random.unit() < 0.9
            {
                let paint = Some(paint_of(left));
                let room = Addition { kind: Kind::HOUSE, stories: [1, 1], paint };
                self.spots[vertex as usize].added = Some(room);
                self.streets.mark(&[vertex], 1, &mut near_arch)?;
            }
        }
        Ok(())
    }
}
