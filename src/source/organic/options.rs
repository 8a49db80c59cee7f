//! The options of the organic grid.

use crate::chunks::{Cache, GridRecipe};
use crate::mesh::{Pairing, Relaxation};
use crate::source::stitched::USUAL_RELIEF;
use crate::{Result, check};

/// How an organic grid is made. Ids depend on the seed, `side`, `pairing` and `variety` alone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct OrganicOptions {
    /// Triangles along each side of a hexagon: 4 by default.
    pub side: u32,
    /// The length of a triangle's edge, about two cells: 0.5 by default.
    pub edge: f32,
    /// How triangles are paired.
    pub pairing: Pairing,
    /// How the quads are evened out.
    pub relaxation: Relaxation,
    /// The number of sweeps. Without one, it is 12 for `Square` and 10 for `Laplacian`.
    pub iterations: Option<u32>,
    /// The share of chunks, from 0 to 1, that are paired in a pattern: 0 by default.
    pub variety: f32,
    /// How far above or below 0 a user's own chunks may reach, in edges: 128 by default. Rays look
    /// no farther, so less makes them faster.
    pub relief: f32,
    /// The most bytes of chunks that an infinite grid keeps for queries: 64 million by default.
    pub cache_bytes: usize,
}

impl Default for OrganicOptions {
    fn default() -> Self {
        Self {
            side: 4,
            edge: 0.5,
            pairing: Pairing::default(),
            relaxation: Relaxation::default(),
            iterations: None,
            variety: 0.0,
            relief: USUAL_RELIEF,
            cache_bytes: Cache::USUAL_BYTES,
        }
    }
}

impl OrganicOptions {
    pub(crate) fn check(&self) -> Result<()> {
        ensure!(self.side > 0, "side is 0; a hexagon needs at least 1 triangle to a side");
        check::length("edge", self.edge)?;
        ensure!(
            (0.0..=1e9).contains(&self.relief),
            "relief is {:?}; it must be from 0 to 1e9",
            self.relief
        );
        check::share("variety", self.variety)
    }

    /// What a save holds of the grid of `seed`.
    pub(crate) fn recipe(&self, seed: u64) -> GridRecipe {
        let [edge, variety] = [self.edge, self.variety].map(f32::to_bits);
        let rest =
            [self.side, edge, self.pairing as u32, self.relaxation as u32, self.sweeps(), variety];
        let numbers = [seed].into_iter().chain(rest.map(u64::from)).collect();
        GridRecipe { kind: "organic".into(), numbers }
    }

    /// The seed and the options that gave the numbers of a [`recipe`](Self::recipe).
    pub(crate) fn of_recipe(numbers: &[u64]) -> Option<(u64, Self)> {
        let &[seed, side, edge, pairing, relaxation, sweeps, variety] = numbers else {
            return None;
        };
        let relaxations = [Relaxation::Square, Relaxation::Laplacian, Relaxation::None];
        let options = Self {
            side: side as u32,
            edge: f32::from_bits(edge as u32),
            pairing: *[Pairing::Balanced, Pairing::Random].get(pairing as usize)?,
            relaxation: *relaxations.get(relaxation as usize)?,
            iterations: Some(sweeps as u32),
            variety: f32::from_bits(variety as u32),
            ..Self::default()
        };
        Some((seed, options))
    }

    /// The distance from a hexagon's center to its corners.
    pub(crate) fn radius(&self) -> f64 {
        f64::from(self.side) * f64::from(self.edge)
    }

    pub(crate) fn sweeps(&self) -> u32 {
        self.relaxation.sweeps(self.iterations)
    }

    /// The fewest cells that a hexagon can have: two for each triangle.
    pub(crate) fn least_cells(&self) -> u128 {
        12 * u128::from(self.side).pow(2)
    }
}
