//! The cells of any mesh as a graph.

use glam::{DVec2, Vec3};

use super::graph::{Graph, Travel};
use super::step::{Step, displacement};

use crate::{Mesh, Result, memory};

#[derive(Debug, Clone, Copy)]
struct Neighbor {
    to: u32,
    /// Infinite while either end is a wall, so that a search never reads the walls.
    length: f32,
}

#[derive(Debug)]
pub(super) struct MeshGraph {
    offsets: Vec<u32>,
    neighbors: Vec<Neighbor>,
    centers: Vec<Vec3>,
    /// The size of a world that wraps.
    pub period: Option<DVec2>,
    pub step: Step,
    /// The least length of a path for each unit of distance between its ends.
    length_per_distance: f64,
    pub usual_length: f64,
}

#[inline(always)]
fn distance(from: &Vec3, to: &Vec3, period: &Option<DVec2>) -> f64 {
    // Inlined, it would take registers from the searches of every mesh that does not wrap.
    #[cold]
    #[inline(never)]
    fn wrapped(from: &Vec3, to: &Vec3, period: &DVec2) -> f64 {
        displacement(to.as_dvec3(), from.as_dvec3(), *period).length()
    }
    match period {
        None => from.as_dvec3().distance(to.as_dvec3()),
        Some(period) => wrapped(from, to, period),
    }
}

impl MeshGraph {
    pub fn new(mesh: &Mesh, step: Step) -> Result<Self> {
        let (joined, centers) = (mesh.adjacency_with_junctions()?, mesh.centers()?);
        let adjacency = joined.as_ref().unwrap_or(mesh.adjacency()?);
        let mut neighbors = memory::with_capacity(adjacency.items().len())?;
        let period = Some(mesh.period()).filter(|&period| period != DVec2::ZERO);
        let (mut longest, mut total) = (0f64, 0.0);
        for (row, center) in adjacency.iter().zip(&centers) {
            neighbors.extend(row.iter().map(|&to| {
                let apart = distance(center, &centers[to as usize], &period);
                longest = if apart > longest { apart } else { longest };
                total += step.length(apart);
                Neighbor { to, length: step.length(apart) as f32 }
            }));
        }
        ensure!(
            (longest as f32).is_finite(),
            "two neighbors lie {longest:e} apart, which is too far for f32; scale the mesh down"
        );
        let scale = if longest > 0.0 { step.length(longest) / longest } else { 0.0 };
        Ok(Self {
            offsets: memory::copy(adjacency.offsets())?,
            usual_length: total / neighbors.len().max(1) as f64,
            neighbors,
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
        let apart =
            distance(&self.centers[from as usize], &self.centers[to as usize], &self.period);
        (self.step.length(apart) as f32).into()
    }

    /// Brings the steps from `cell` in line with `walls`.
    fn measure(&mut self, cell: u32, walls: &[bool]) {
        for neighbor in self.range(cell) {
            let to = self.neighbors[neighbor].to;
            let barred = walls[cell as usize] || walls[to as usize];
            self.neighbors[neighbor].length =
                if barred { f32::INFINITY } else { self.length(cell, to) as f32 };
        }
    }

    #[inline(always)]
    pub fn center(&self, cell: u32) -> Vec3 {
        self.centers[cell as usize]
    }

    pub fn wall_changed(&mut self, cell: u32, walls: &[bool]) {
        self.measure(cell, walls);
        self.range(cell).for_each(|neighbor| self.measure(self.neighbors[neighbor].to, walls));
    }

    pub fn walls_changed(&mut self, walls: &[bool]) {
        (0..walls.len() as u32).for_each(|cell| self.measure(cell, walls));
    }
}

impl Graph for MeshGraph {
    #[inline(always)]
    fn steps(&self, _: Travel, cell: u32, _: u32, _: bool, mut visit: impl FnMut(u32, f64)) {
        for neighbor in &self.neighbors[self.range(cell)] {
            visit(neighbor.to, neighbor.length.into());
        }
    }

    #[inline(always)]
    fn prefetch_bound(&self, cell: u32) {
        memory::prefetch(&self.centers, cell as usize);
    }

    #[inline(always)]
    fn prefetch_steps(&self, cell: u32) {
        let range = self.range(cell);
        memory::prefetch(&self.neighbors, range.start);
        memory::prefetch(&self.neighbors, range.end.wrapping_sub(1));
    }

    #[inline(always)]
    fn beside(&self, cell: u32, mut visit: impl FnMut(u32)) {
        for neighbor in &self.neighbors[self.range(cell)] {
            if neighbor.length < f32::INFINITY {
                visit(neighbor.to);
            }
        }
    }

    #[inline]
    fn around(&self, cell: u32, mut visit: impl FnMut(u32)) {
        self.neighbors[self.range(cell)].iter().for_each(|neighbor| visit(neighbor.to));
    }

    #[inline]
    fn bound(&self, goal: u32) -> impl Fn(u32) -> f64 {
        let gap = self.gap(goal);
        #[inline(always)]
        move |cell| gap(cell) * self.length_per_distance
    }

    #[inline]
    fn gap(&self, goal: u32) -> impl Fn(u32) -> f64 {
        let goal = self.center(goal);
        #[inline(always)]
        move |cell| distance(&self.centers[cell as usize], &goal, &self.period)
    }
}
