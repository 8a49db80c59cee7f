//! Where a town's walls, gates, roads and arches go.

use glam::DVec3;

use super::graph::{UNREACHED, VertexGraph};
use super::survey::cell_width;
use crate::limits::MAX_YARD;
use crate::tiles::{Kind, Paint};
use crate::{Color, Mesh, Random, Result, memory};

const TOWER: Paint = Paint { wall: Color::rgb(214, 196, 164), roof: Color::rgb(84, 110, 134) };

/// What stands on a vertex, and what is to be added.
#[derive(Clone, Copy, Default)]
pub struct Plot {
    /// The layer that people walk in: 1 over a quay, or 0 on dry ground.
    pub street: u32,
    /// The slab of that layer.
    pub slab: i32,
    /// The solid blocks from the street up, without a gap.
    pub stories: u32,
    /// Whether nothing stands here, and something may.
    pub free: bool,
    /// Whether it is dry, or has or is to have a quay.
    pub land: bool,
    /// Whether a road may be built to reach it.
    pub goal: bool,
    pub added: Option<Addition>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Addition {
    pub kind: Kind,
    /// The first and the last story.
    pub stories: [u32; 2],
    pub paint: Option<Paint>,
}

pub struct Planner<'a> {
    pub mesh: &'a Mesh,
    pub graph: VertexGraph<'a>,
    pub plots: Vec<Plot>,
    /// The vertices, shuffled.
    pub order: Vec<u32>,
}

impl Planner<'_> {
    fn plot(&self, vertex: u32) -> &Plot {
        &self.plots[vertex as usize]
    }

    fn has(&self, vertex: u32, kind: Kind) -> bool {
        self.plot(vertex).added.is_some_and(|added| added.kind == kind)
    }

    fn is_vacant(&self, vertex: u32) -> bool {
        self.plot(vertex).free && self.plot(vertex).added.is_none()
    }

    /// Puts one story on a vertex, if it is vacant.
    pub fn add(&mut self, vertex: u32, kind: Kind) {
        if self.is_vacant(vertex) {
            let plot = &mut self.plots[vertex as usize];
            (plot.land, plot.added) = (true, Some(Addition { kind, stories: [0; 2], paint: None }));
        }
    }

    /// Builds the wall a few cells from the houses, and gives the vertices of the country beyond it.
    pub fn wall(&mut self, random: &mut Random) -> Result<Vec<u32>> {
        let (mesh, graph) = (self.mesh, &self.graph);
        let from_houses = graph.rings(|vertex| self.plot(vertex).stories > 0)?;
        // The wall keeps two cells from the wild, which is smoother than two cells from the houses.
        let wild = graph.large_parts(60, |vertex| from_houses[vertex as usize] >= 4)?;
        let from_wild = graph.rings(|vertex| wild[vertex as usize] || !graph.is_inland(vertex))?;
        // The harbor lies on one side and the country on the other, in bands 30 cells wide.
        let way = DVec3::from([(); 3].map(|()| f64::from(random.unit()) - 0.5)).with_z(0.0);
        let (min, max) = mesh.bounds().unwrap_or_default();
        let cell = cell_width(mesh);
        let is_landward = |vertex: u32| {
            let at = (mesh.positions[vertex as usize] - min.midpoint(max)).as_dvec3() / cell;
            self.plot(vertex).street == 0 || (at.dot(way.normalize()) + 2.0).rem_euclid(60.0) < 30.0
        };
        let walls = graph.large_parts(8, |vertex| {
            let near = (2..=4).contains(&from_houses[vertex as usize]);
            from_wild[vertex as usize] == 2 && near && self.is_vacant(vertex) && is_landward(vertex)
        })?;
        let (from_walls, mut country) = (graph.rings(|at| walls[at as usize])?, Vec::new());
        let landward = memory::collect((0..walls.len() as u32).map(is_landward))?;
        for vertex in (0..walls.len() as u32).filter(|&vertex| landward[vertex as usize]) {
            let (steps, outside) = (from_walls[vertex as usize], from_wild[vertex as usize] < 2);
            let houses = from_houses[vertex as usize];
            match steps {
                0 => self.add(vertex, Kind::WALL),
                1..=4 if outside => memory::push(&mut country, vertex)?,
                1..=2 => self.plots[vertex as usize].land |= self.plot(vertex).free,
                _ if self.plot(vertex).street == 0
                    && houses >= 2
                    && from_wild[vertex as usize] <= 2 =>
                {
                    memory::push(&mut country, vertex)?
                }
                _ => {}
            }
        }
        for &vertex in &country {
            self.plots[vertex as usize].land |= self.plot(vertex).free;
        }
        self.plots.iter_mut().zip(from_houses).for_each(|(plot, steps)| plot.goal = steps <= 1);
        Ok(country)
    }

    /// A road on both sides of a level stretch of wall makes a gate there. Towers stand between gates.
    pub fn gates_and_towers(&mut self) -> Result<()> {
        let mut near_gate = memory::filled(self.plots.len(), false)?;
        let mut near_tower = memory::filled(self.plots.len(), false)?;
        for at in 0..self.order.len() {
            let vertex = self.order[at];
            if near_gate[vertex as usize] || !self.has(vertex, Kind::WALL) {
                continue;
            }
            let mut others = self.graph.beside(vertex).iter();
            if let Some(roads) = others.find_map(|&other| self.gate_between(vertex, other)) {
                roads.into_iter().for_each(|road| self.add(road, Kind::ROAD));
                self.graph.mark(&roads, 7, &mut near_gate)?;
                self.graph.mark(&roads, 1, &mut near_tower)?;
            }
        }
        // The ends of a wall come first.
        for most in [1, usize::MAX] {
            for &vertex in &self.order {
                let walls =
                    self.graph.beside(vertex).iter().filter(|&&at| self.has(at, Kind::WALL));
                if self.has(vertex, Kind::WALL)
                    && !near_tower[vertex as usize]
                    && walls.count() <= most
                {
                    let tower = Addition { kind: Kind::HOUSE, stories: [0, 1], paint: Some(TOWER) };
                    self.plots[vertex as usize].added = Some(tower);
                    self.graph.mark(&[vertex], 4, &mut near_tower)?;
                }
            }
        }
        Ok(())
    }

    /// The other corners of the two cells on an edge of the wall, if a road can cross there.
    fn gate_between(&self, from: u32, to: u32) -> Option<[u32; 4]> {
        let corners = self.graph.cells_at(from).filter(|corners| corners.contains(&to));
        let mut others = corners.flatten().copied().filter(|&at| at != from && at != to);
        let roads = [others.next()?, others.next()?, others.next()?, others.next()?];
        let is_level = |at: u32| self.plot(at).slab == self.plot(from).slab;
        let is_open = |&at: &u32| self.is_vacant(at) && self.plot(at).land && is_level(at);
        (self.has(to, Kind::WALL) && is_level(to) && roads.iter().all(is_open)).then_some(roads)
    }

    /// One or two blocks of wall shut off a nook between houses, which makes it a yard.
    pub fn gardens(&mut self) -> Result<()> {
        let mut near_garden = memory::filled(self.plots.len(), false)?;
        for at in 0..self.order.len() {
            let vertex = self.order[at];
            let is_gap = |at: u32| {
                let mut beside = self.graph.beside(at).iter();
                self.is_vacant(at)
                    && self.plot(at).land
                    && beside.any(|&it| self.plot(it).stories > 0)
            };
            if near_garden[vertex as usize] || !is_gap(vertex) {
                continue;
            }
            let others = self.graph.beside(vertex).iter().copied().filter(|&other| is_gap(other));
            let mut walls = [vertex].into_iter().chain(others).map(|other| [vertex, other]);
            if let Some(wall) = walls.find(|&wall| self.shuts_off_a_yard(wall)) {
                wall.into_iter().for_each(|at| self.add(at, Kind::WALL));
                self.graph.mark(&wall, 5, &mut near_garden)?;
            }
        }
        Ok(())
    }

    /// Whether a wall would have a yard that is worth it on one side, and the street on the other.
    fn shuts_off_a_yard(&self, wall: [u32; 2]) -> bool {
        let is_wall =
            |at: u32| wall.contains(&at) || self.plot(at).stories > 0 || self.has(at, Kind::WALL);
        let is_floor = |at: u32| {
            self.is_vacant(at)
                && self.plot(at).land
                && self.plot(at).street == self.plot(wall[0]).street
        };
        let starts = wall.iter().flat_map(|&at| self.graph.beside(at)).filter(|&&at| !is_wall(at));
        let mut sizes = starts.map(|&start| self.graph.enclosed(start, is_wall, is_floor));
        sizes.clone().any(|size| size >= Some(4)) && sizes.any(|size| size.is_none())
    }

    /// Roads lead from the gates, or from one plot of a district that has none, to plots by the houses.
    pub fn roads(&mut self) -> Result<()> {
        let is_open =
            |at: u32| self.is_vacant(at) && self.plot(at).land || self.has(at, Kind::ROAD);
        // A smaller space may be a yard, and is left to its garden.
        let open = self.graph.large_parts(MAX_YARD + 1, is_open)?;
        let mut starts = memory::copy(&self.order)?;
        starts.retain(|&at| self.has(at, Kind::ROAD));
        let mut parents = memory::filled(open.len(), UNREACHED)?;
        self.graph.spread(&starts, &open, &mut parents)?;
        let mut served = memory::filled(open.len(), false)?;
        for at in 0..self.order.len() {
            let mut vertex = self.order[at];
            if !open[vertex as usize] || served[vertex as usize] || !self.plot(vertex).goal {
                continue;
            }
            self.graph.mark(&[vertex], 3, &mut served)?;
            if parents[vertex as usize] == UNREACHED {
                self.graph.spread(&[vertex], &open, &mut parents)?;
                continue;
            }
            while self.is_vacant(vertex) {
                self.add(vertex, Kind::ROAD);
                // It ends where it meets another.
                let is_other =
                    |&&at: &&u32| self.has(at, Kind::ROAD) && parents[at as usize] != vertex;
                if self.graph.beside(vertex).iter().filter(is_other).count() == 0 {
                    vertex = parents[vertex as usize];
                }
            }
        }
        Ok(())
    }

    /// A room bridges an alley between two houses that are high enough.
    pub fn arches(&mut self, random: &mut Random, paint_of: impl Fn(u32) -> Paint) -> Result<()> {
        let mut near_arch = memory::filled(self.plots.len(), false)?;
        for &vertex in &self.order {
            let (plot, beside) = (self.plot(vertex), self.graph.beside(vertex));
            let is_way = self.is_vacant(vertex) && plot.land || self.has(vertex, Kind::ROAD);
            let mut houses = beside.iter().copied().filter(|&at| self.plot(at).stories > 0);
            let [Some(left), Some(right), None] = [(); 3].map(|()| houses.next()) else { continue };
            let bears = |at: u32| self.plot(at).stories >= 2 && self.plot(at).slab == plot.slab;
            let faces = !self.graph.cells_at(left).any(|corners| corners.contains(&right));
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
                self.plots[vertex as usize].added = Some(room);
                self.graph.mark(&[vertex], 1, &mut near_arch)?;
            }
        }
        Ok(())
    }
}
