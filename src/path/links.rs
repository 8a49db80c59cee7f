//! The cells of any mesh as a graph.

use glam::{DVec2, Vec3};

use super::graph::Graph;
use super::step::Step;
use crate::mesh::shortest;
use crate::{Mesh, Result, memory};

#[derive(Debug, Clone, Copy)]
struct Link {
    to: u32,
    /// Infinite while either end is a wall, so that a search never reads the walls.
    length: f32,
}

#[derive(Debug)]
pub(super) struct Links {
    offsets: Vec<u32>,
    links: Vec<Link>,
    centers: Vec<Vec3>,
    /// The size of a world that wraps.
    period: Option<DVec2>,
    step: Step,
    /// The least length of a path for each unit of distance between its ends.
    length_per_distance: f64,
    usual_length: f64,
}

#[inline(always)]
fn distance(from: Vec3, to: Vec3, period: Option<DVec2>) -> f64 {
    let way = from.as_dvec3() - to.as_dvec3();
    period.map_or(way, |period| shortest(way.truncate(), period).extend(way.z)).length()
}

impl Links {
    pub fn new(mesh: &Mesh, step: Step) -> Result<Self> {
        let (joined, centers) = (mesh.adjacency_with_junctions()?, mesh.centers()?);
        let adjacency = joined.as_ref().unwrap_or(mesh.adjacency()?);
        let mut links = memory::with_capacity(adjacency.items().len())?;
        let period = Some(mesh.period()).filter(|&period| period != DVec2::ZERO);
        let (mut longest, mut total) = (0f64, 0.0);
        for (neighbors, &center) in adjacency.iter().zip(&centers) {
            for &to in neighbors {
                let apart = distance(center, centers[to as usize], period);
                (longest, total) = (longest.max(apart), total + step.length(apart));
                links.push(Link { to, length: step.length(apart) as f32 });
            }
        }
        ensure!(
            (longest as f32).is_finite(),
            "two neighbors lie {longest:e} apart, which is too far for f32; scale the mesh down"
        );
        let scale = if longest > 0.0 { step.length(longest) / longest } else { 0.0 };
        Ok(Self {
            offsets: memory::copy(adjacency.offsets())?,
            usual_length: total / links.len().max(1) as f64,
            links,
            centers,
            period,
            step,
            // Lengths are rounded to `f32`, some of them down.
            length_per_distance: scale * (1.0 - f64::from(f32::EPSILON)),
        })
    }

    #[inline(always)]
    fn range(&self, cell: u32) -> std::ops::Range<usize> {
        let ends = &self.offsets[cell as usize..cell as usize + 2];
        ends[0] as usize..ends[1] as usize
    }

    /// The length of a step between neighbors.
    #[inline]
    pub fn length(&self, from: u32, to: u32) -> f64 {
        (self.step.length(distance(self.center(from), self.center(to), self.period)) as f32).into()
    }

    /// Brings the links from `cell` in line with `walls`.
    fn measure(&mut self, cell: u32, walls: &[bool]) {
        for link in self.range(cell) {
            let to = self.links[link].to;
            let barred = walls[cell as usize] || walls[to as usize];
            self.links[link].length =
                if barred { f32::INFINITY } else { self.length(cell, to) as f32 };
        }
    }

    pub fn wall_changed(&mut self, cell: u32, walls: &[bool]) {
        self.measure(cell, walls);
        self.range(cell).for_each(|link| self.measure(self.links[link].to, walls));
    }

    pub fn walls_changed(&mut self, walls: &[bool]) {
        (0..walls.len() as u32).for_each(|cell| self.measure(cell, walls));
    }
}

impl Graph for Links {
    #[inline(always)]
    fn steps(&self, cell: u32, _: u32, _: bool, mut visit: impl FnMut(u32, f64)) {
        for link in &self.links[self.range(cell)] {
            visit(link.to, link.length.into());
        }
    }

    #[inline(always)]
    fn prefetch_bound(&self, cell: u32) {
        memory::prefetch(&self.centers, cell as usize);
    }

    #[inline(always)]
    fn prefetch_steps(&self, cell: u32) {
        let range = self.range(cell);
        memory::prefetch(&self.links, range.start);
        memory::prefetch(&self.links, range.end.wrapping_sub(1));
    }

    #[inline(always)]
    fn beside(&self, cell: u32, mut visit: impl FnMut(u32)) {
        for link in &self.links[self.range(cell)] {
            if link.length < f32::INFINITY {
                visit(link.to);
            }
        }
    }

    #[inline]
    fn around(&self, cell: u32, mut visit: impl FnMut(u32)) {
        self.links[self.range(cell)].iter().for_each(|link| visit(link.to));
    }

    #[inline]
    fn bound(&self, goal: u32) -> impl Fn(u32) -> f64 {
        let goal = self.center(goal);
        move |cell| distance(self.center(cell), goal, self.period) * self.length_per_distance
    }

    #[inline(always)]
    fn center(&self, cell: u32) -> Vec3 {
        self.centers[cell as usize]
    }

    fn period(&self) -> DVec2 {
        self.period.unwrap_or_default()
    }

    fn gap(&self, goal: u32) -> impl Fn(u32) -> f64 {
        let goal = self.center(goal);
        move |cell| distance(self.center(cell), goal, self.period)
    }

    fn usual_length(&self) -> f64 {
        self.usual_length
    }

    fn has_ties(&self) -> bool {
        self.step == Step::One
    }
}
