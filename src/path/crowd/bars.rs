//! A map's walls and rules, as its facets have them.

use super::surface::Surface;
use crate::path::step::displacement;
use crate::path::{Link, PathMap};
use crate::{Result, memory};

/// What meets at a vertex.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Corner {
    /// Open ground of one cost, where no way has a reason to turn.
    Open,
    Costs,
    Wall,
}

#[derive(Debug, Default)]
pub(super) struct Bars {
    /// What leaving a facet by each side adds to the cost; infinite if it is barred. Only entering a
    /// wall is, so a unit that one is built on can walk out.
    pub tolls: Vec<f32>,
    corners: Vec<Corner>,
    /// The steps that cross no side, in the order of the cells that they lead to.
    links: Vec<Link>,
}

impl Bars {
    pub fn read(&mut self, map: &PathMap, surface: &Surface) -> Result<()> {
        memory::resize(&mut self.tolls, surface.sides.len(), 0.0)?;
        self.corners.clear();
        memory::resize(&mut self.corners, surface.vertex_count, Corner::Open)?;
        let has_rules = map.has_rules();
        for facet in &surface.facets {
            for side in facet.sides() {
                let other =
                    surface.facets.get(surface.sides[side].facet as usize).map(|facet| facet.cell);
                let (toll, uneven) = match other {
                    Some(other) if other == facet.cell => (0.0, false),
                    Some(other) if !map.walls[other as usize] => {
                        let toll = if has_rules { map.toll(facet.cell, other) } else { 0.0 };
                        let gated = toll > 0.0 && map.has_edges(facet.cell);
                        let toll = if toll.is_finite() { toll.min(f32::MAX.into()) } else { toll };
                        (toll as f32, gated || map.costs.of(other) != map.costs.of(facet.cell))
                    }
                    _ => (f32::INFINITY, true),
                };
                self.tolls[side] = toll;
                if uneven || toll == f32::INFINITY {
                    let corner = if toll == f32::INFINITY { Corner::Wall } else { Corner::Costs };
                    for end in [side, facet.after(side as u32, 1) as usize] {
                        let known = &mut self.corners[surface.vertices[end] as usize];
                        *known = corner.max(*known);
                    }
                }
            }
        }
        self.read_links(map, surface)
    }

    fn read_links(&mut self, map: &PathMap, surface: &Surface) -> Result<()> {
        self.links = map.links()?;
        for &[from, to] in &surface.gaps {
            let [start, end] = [from, to].map(|cell| surface.mesh.center_of(cell).as_dvec3());
            let length = displacement(start, end, surface.mesh.period()).length();
            let cost = length * f64::from(map.costs.of(to)) + map.toll(from, to);
            if cost.is_finite() {
                let cost = cost.min(f32::MAX.into()) as f32;
                memory::push(&mut self.links, Link { from, to, cost })?;
            }
        }
        self.links.retain(|link| !map.walls[link.from as usize] && !map.walls[link.to as usize]);
        self.links.sort_unstable_by_key(|link| (link.to, link.from, link.cost.to_bits()));
        Ok(())
    }

    #[inline(always)]
    pub fn is_barred(&self, side: usize) -> bool {
        self.tolls[side] == f32::INFINITY
    }

    /// What meets where a side starts.
    #[inline(always)]
    pub fn corner(&self, surface: &Surface, side: u32) -> Corner {
        self.corners[surface.vertices[side as usize] as usize]
    }

    #[inline]
    pub fn links_to(&self, cell: u32) -> impl Iterator<Item = &Link> {
        let first = self.links.partition_point(|link| link.to < cell);
        self.links[first..].iter().take_while(move |link| link.to == cell)
    }
}
