//! A mesh as a grid of one chunk.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3};

use super::area::{Area, check_point};
use super::cache::Cache;
use super::grid::Grid;
use super::layout::{Around, Layout};
use super::looped::Looped;
use super::patch::Patch;
use super::region::Region;
use super::source::{Coordinates, Progress, Source};
use crate::{Chunk, Mesh, Result};

struct Whole {
    mesh: Arc<Mesh>,
    coordinates: Option<Box<dyn Coordinates>>,
    edge: OnceLock<f64>,
}

impl Grid {
    pub(crate) fn of_mesh(mesh: Arc<Mesh>, coordinates: Option<Box<dyn Coordinates>>) -> Self {
        let cache = Cache::of_one(Patch::whole(Arc::clone(&mesh)));
        let whole = Arc::new(Whole { mesh, coordinates, edge: OnceLock::new() });
        match whole.mesh.period() {
            DVec2::ZERO => Self::with_cache(whole.clone(), whole, cache),
            _ => Self::with_cache(Arc::new(Looped::new(&whole.mesh)), whole, cache),
        }
    }
}

/// A grid of one chunk, which every chunk's coordinates stand for. Its points are the mesh's own,
/// and its ids are [the mesh's](Mesh::id_of_cell). It wraps if [the mesh does](Mesh::period).
impl From<Arc<Mesh>> for Grid {
    fn from(mesh: Arc<Mesh>) -> Self {
        Self::of_mesh(mesh, None)
    }
}

impl From<Mesh> for Grid {
    fn from(mesh: Mesh) -> Self {
        Arc::new(mesh).into()
    }
}

impl Layout for Whole {
    fn home(&self, _: Chunk) -> Result<Chunk> {
        Ok(Chunk::ORIGIN)
    }

    fn offset(&self, _: Chunk, _: Chunk) -> DVec3 {
        DVec3::ZERO
    }

    fn locate(&self, point: DVec2) -> Result<(Chunk, DVec2)> {
        Ok((Chunk::ORIGIN, check_point("the point", point)?))
    }

    fn around(&self, _: Chunk) -> Around {
        Around::new()
    }

    fn width(&self) -> f64 {
        f64::INFINITY
    }

    fn reach(&self) -> f64 {
        f64::INFINITY
    }

    fn slack(&self, _: DVec2) -> f64 {
        0.0
    }

    fn count_near(&self, _: Area) -> f64 {
        1.0
    }

    fn near(&self, _: Area, visit: &mut dyn FnMut(Chunk, DVec2) -> Result<()>) -> Result<()> {
        visit(Chunk::ORIGIN, DVec2::ZERO)
    }

    fn count(&self, _: Region) -> u128 {
        1
    }

    fn list(&self, _: Region, visit: &mut dyn FnMut(Chunk)) -> Result<()> {
        visit(Chunk::ORIGIN);
        Ok(())
    }
}

impl Source for Whole {
    fn patches(&self, _: &Cache, _: &[Chunk]) -> Result<Vec<Patch>> {
        Ok(vec![Patch::whole(Arc::clone(&self.mesh))])
    }

    fn mesh(&self, _: &Cache, chunks: &[Chunk], origin: Chunk, _: Progress) -> Result<Mesh> {
        let mut mesh = self.mesh.try_clone()?;
        if let (&[copy], true) = (chunks, mesh.period() != DVec2::ZERO) {
            let shift = Looped::new(&mesh).place(copy, origin);
            mesh.positions.iter_mut().for_each(|at| *at = (at.as_dvec3() + shift).as_vec3());
        }
        Ok(mesh)
    }

    fn least_cells(&self) -> u128 {
        self.mesh.cell_count() as u128
    }

    /// Neighbors share a corner, so their centers are at most twice this apart.
    fn edge(&self) -> f64 {
        let radius = |vertices: &[u32]| {
            let center = self.mesh.mean_of(vertices).as_dvec3();
            let corners = vertices.iter().map(|&at| self.mesh.positions[at as usize].as_dvec3());
            corners.map(|corner| corner.distance(center)).fold(1e-30, f64::max)
        };
        *self.edge.get_or_init(|| 2.0 * self.mesh.cells.iter().map(radius).fold(0.0, f64::max))
    }

    fn heights(&self) -> [f64; 2] {
        self.mesh.level().map_or([f64::NEG_INFINITY, f64::INFINITY], |z| [z.into(); 2])
    }

    fn coordinates(&self) -> Option<&dyn Coordinates> {
        self.coordinates.as_deref()
    }
}
