//! Latitude and longitude.

use glam::DVec3;

use super::map;
use crate::chunks::Grid;
use crate::{Chunk, Result, check};

/// On a [`Planet`](super::Planet), with or without a terrain. Any other grid refuses these.
impl Grid {
    /// The radius of the sphere, which heights count from.
    pub fn planet_radius(&self) -> Result<f64> {
        let radius = self.layout.sphere().map(|sphere| sphere.radius());
        radius.ok_or_else(|| invalid!("this grid is not a planet; pass one that is"))
    }

    /// The point of the sphere at a latitude and a longitude, in degrees. Longitude 0 is toward +X,
    /// and 90 toward +Y.
    pub fn point_at_degrees(&self, latitude: f64, longitude: f64) -> Result<DVec3> {
        ensure!(
            (-90.0..=90.0).contains(&latitude),
            "latitude is {latitude:?}; it must be from -90 to 90"
        );
        check::finite("longitude", longitude)?;
        Ok(map::direction_at(latitude, longitude) * self.planet_radius()?)
    }

    /// The chunk whose outline holds a latitude and a longitude.
    pub fn chunk_at_degrees(&self, latitude: f64, longitude: f64) -> Result<Chunk> {
        self.chunk_under(self.point_at_degrees(latitude, longitude)?)
    }
}
