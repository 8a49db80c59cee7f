//! The facets of floors that things stand on: one for each part that the mesh's carving makes.

use super::surface::{MOST_SIDES, Surface};
use crate::mesh::{Carving, weld_points};
use crate::path::embedding::Geometry;
use crate::{Csr, Mesh, NONE, Result, memory};

pub(super) struct Parts<'a> {
    pub carving: &'a Carving,
    /// A cell for each part, wound as the whole cell is. Its vertices come after those of the map's mesh.
    pub shapes: Mesh,
    /// For each of those vertices, a number that it shares with all others at its place.
    pub places: Vec<u32>,
    /// Points this near are at one place.
    pub slack: f64,
}

impl<'a> Parts<'a> {
    pub fn new(mesh: &Mesh, carving: &'a Carving) -> Result<Self> {
        let (mut positions, mut cells) = (memory::copy(&mesh.positions)?, Csr::default());
        for (vertices, cell) in mesh.cells.iter().zip(0..) {
            for part in carving.parts_of(cell) {
                let first = cells.items.len();
                // Only the floor inside a round column has more corners.
                for corner in carving.corners(part).take(MOST_SIDES) {
                    memory::push(&mut cells.items, positions.len() as u32)?;
                    memory::push(&mut positions, corner.as_vec3())?;
                }
                if mesh.area_vector(vertices).z < 0.0 {
                    cells.items[first..].reverse();
                }
                cells.end_row()?;
            }
        }
        let slack = 6.0 * mesh.lay()?.slack;
        let places = weld_points(&positions, slack as f32)?;
        Ok(Self { carving, shapes: Mesh::trusted(positions, cells), places, slack })
    }

    /// The parts that can be walked to from one.
    pub fn beside(&self, part: u32) -> impl Iterator<Item = u32> {
        self.carving.steps(part).iter().filter_map(|&(next, is_open)| is_open.then_some(next))
    }

    /// Pairs the sides of each part with those of the facets that it leads to.
    pub fn join(&self, surface: &mut Surface, geometry: &Geometry, outlines: &Csr) -> Result<()> {
        let (mesh, carving) = (std::sync::Arc::clone(&surface.mesh), self.carving);
        for (corners, cell) in mesh.cells.ranges().zip(0..) {
            for (part, facet) in carving.parts_of(cell).zip(surface.facets_of(cell)) {
                for next in self.beside(part) {
                    let cell = carving.cell(next);
                    let other = surface.facets_of(cell).start + next - carving.parts_of(cell).start;
                    self.pair(surface, outlines, [facet, other]);
                }
                // Where more cells share an edge, the one that is whole is a wall that stands there.
                let is_pair = |&at: &usize| {
                    geometry.twins.get(geometry.twins[at] as usize) == Some(&(at as u32))
                };
                let across = corners.clone().filter(is_pair).map(|at| geometry.across[at]);
                for whole in across.chain(mesh.junctions_of(cell)?) {
                    for other in
                        surface.facets_of(whole).filter(|_| carving.parts_of(whole).is_empty())
                    {
                        self.pair(surface, outlines, [facet, other]);
                    }
                }
            }
        }
        Ok(())
    }

    fn pair(&self, surface: &mut Surface, outlines: &Csr, facets: [u32; 2]) {
        let [one, other] = facets.map(|facet| surface.facets[facet as usize]);
        let place = |side: u32| self.places[outlines.items[side as usize] as usize];
        for side in one.first..one.end {
            let [from, to] = [side, one.after(side, 1)].map(place);
            let is_twin = |&twin: &u32| [other.after(twin, 1), twin].map(place) == [from, to];
            if let Some(twin) = (other.first..other.end).find(is_twin)
                && from != to
                && [side, twin].iter().all(|&at| surface.sides[at as usize].twin == NONE)
            {
                for (at, facet, twin) in [(side, facets[1], twin), (twin, facets[0], side)] {
                    let side = &mut surface.sides[at as usize];
                    (side.facet, side.twin) = (facet, twin);
                }
            }
        }
    }
}
