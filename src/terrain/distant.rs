//! A planet as seen from afar.

use super::relief::{Relief, Terrain};
use crate::chunks::Grid;
use crate::source::{OrganicOptions, Planet};
use crate::{Mesh, Result};

impl Grid {
    /// A cheap, closed mesh of a whole planet and its terrain, with about 2,000 x `frequency`² quads.
    ///
    /// It is counted from the planet's center. Its cells are not the planet's, so it has no ids, and
    /// it does not show what was sculpted.
    pub fn distant_mesh(&self, frequency: u32) -> Result<Mesh> {
        let radius = self.planet_radius()?;
        let usual = Planet::new(0, frequency)?;
        let edge = (radius / usual.radius() * f64::from(usual.options().edge)) as f32;
        let coarse =
            Planet::with_options(0, frequency, OrganicOptions { edge, ..*usual.options() })?;
        let mut mesh = match self.lifted() {
            None => coarse.whole_mesh(),
            Some(lifted) => {
                let relief = Relief::Function(lifted.natural.clone());
                coarse.with_terrain(Terrain { relief, ..lifted.terrain.clone() })?.whole_mesh()
            }
        }?;
        mesh.ids = Default::default();
        Ok(mesh)
    }
}
