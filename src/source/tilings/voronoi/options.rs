//! The options of the Voronoi grid.

use crate::chunks::GridRecipe;
use crate::{Result, check};

/// How a Voronoi grid is made. Ids depend on the seed and `wildness` alone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct VoronoiOptions {
    /// The usual distance between the centers of neighbors: 1 by default.
    pub spacing: f32,
    /// How far sites stray, from 0 for regular hexes to 1 for cells of 3 to 9 sides: 0.8 by default.
    pub wildness: f32,
    /// How far each vertex moves toward the middle of its three sites, from 0 to 1: 0.3 by default.
    /// That opens the shortest edges. At 0 the cells are Voronoi's exactly, and an edge may have no
    /// length.
    pub evenness: f32,
}

impl Default for VoronoiOptions {
    fn default() -> Self {
        Self { spacing: 1.0, wildness: 0.8, evenness: 0.3 }
    }
}

impl VoronoiOptions {
    pub(super) fn check(&self) -> Result<()> {
        check::length("spacing", self.spacing)?;
        check::share("wildness", self.wildness)?;
        check::share("evenness", self.evenness)
    }

    /// What a save holds of the grid of `seed`.
    pub(super) fn recipe(&self, seed: u64) -> GridRecipe {
        let rest = [self.spacing, self.wildness, self.evenness].map(|it| it.to_bits().into());
        GridRecipe::new("voronoi", [seed].into_iter().chain(rest))
    }

    /// The seed and the options that gave the numbers of a [`recipe`](Self::recipe).
    pub(crate) fn of_recipe(numbers: &[u64]) -> Option<(u64, Self)> {
        let (&seed, rest) = numbers.split_first()?;
        let [spacing, wildness, evenness] =
            <[u64; 3]>::try_from(rest).ok()?.map(|bits| f32::from_bits(bits as u32));
        Some((seed, Self { spacing, wildness, evenness }))
    }
}
