//! The organic grid on a planet.

mod c_abi;
#[cfg(feature = "cli")]
mod command;
mod golden;
mod quality;
mod queries;
mod refusals;
mod seams;
#[path = "../support/mod.rs"]
mod support;
mod terrain;
#[cfg(feature = "town")]
mod towns;

use quadrille::glam::DVec3;
use quadrille::grid::{OrganicOptions, Planet, Region};
use quadrille::query::Ray;
use quadrille::terrain::Terrain;
use quadrille::world::NoiseOptions;
use quadrille::{CellId, Chunk, Grid, Mesh, Random};
use support::meshes::around;

/// The Earth in meters, with cells about a meter wide.
fn earth(seed: u64) -> Planet {
    let options = OrganicOptions { edge: 2.2, ..Default::default() };
    Planet::with_options(seed, Planet::frequency_for(6_371_000.0, &options).unwrap(), options)
        .unwrap()
}

/// Both poles, a five-sided chunk of each ring, points on three edges of the icosahedron, and the
/// middle of a face.
const LANDMARKS: [[f64; 2]; 8] = [
    [90.0, 0.0],
    [-90.0, 0.0],
    [26.565_051_177, 72.0],
    [-26.565_051_177, -36.0],
    [58.282_525_589, 0.0],
    [0.0, 18.0],
    [-75.0, 36.0],
    [52.622_631_859, 36.0],
];

fn landmarks(planet: &Planet) -> [Chunk; 8] {
    LANDMARKS.map(|[latitude, longitude]| planet.chunk_at_degrees(latitude, longitude).unwrap())
}

/// Continents with half a unit between their lowest and their highest ground.
fn continents() -> Terrain {
    Terrain::noise(3, NoiseOptions { feature_size: 2.5, octaves: 3, ..Default::default() }, 0.5)
        .unwrap()
}

/// Any direction, each as likely.
fn direction(random: &mut Random) -> DVec3 {
    loop {
        let point = DVec3::from([(); 3].map(|()| random.bits() as i64 as f64 / i64::MAX as f64));
        if point.length() < 1.0 {
            return point.normalize();
        }
    }
}
