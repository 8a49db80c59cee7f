//! From the recipe in a save back to its grid.

use super::{OrganicGrid, OrganicOptions, Pattern, Planet, VoronoiGrid, VoronoiOptions, regular};
use crate::Result;
use crate::chunks::{Grid, GridRecipe};

/// Whether the grids of two recipes differ at most in where their vertices lie.
pub(crate) fn have_same_ids(first: &GridRecipe, second: &GridRecipe) -> bool {
    let [first, second] = [first, second].map(|recipe| {
        let (kind, numbers, wrap) = recipe.unwrapped();
        (kind, numbers_behind_ids(kind, numbers), wrap)
    });
    first == second
}

fn numbers_behind_ids(kind: &str, numbers: &[u64]) -> Vec<u64> {
    match (kind, numbers) {
        (
            "organic" | "planet",
            &[seed, side, _edge, pairing, _relaxation, _sweeps, variety, ref frequency @ ..],
        ) => [&[seed, side, pairing, variety], frequency].concat(),
        ("regular" | "pattern", &[shape, ..]) => vec![shape],
        ("voronoi", &[seed, _spacing, wildness, _evenness]) => vec![seed, wildness],
        _ => numbers.to_vec(),
    }
}

/// The grid whose source gave this recipe.
pub(crate) fn remake(recipe: &GridRecipe) -> Result<Grid> {
    let (kind, numbers, wrap) = recipe.unwrapped();
    let made = match kind {
        "organic" => OrganicOptions::of_recipe(numbers)
            .map(|(seed, options)| OrganicGrid::with_options(seed, options).map(Grid::from)),
        "planet" => Planet::of_recipe(numbers),
        "regular" => regular::endless_of_recipe(numbers),
        "pattern" => Pattern::of_recipe(numbers).map(|(pattern, edge)| pattern.endless(edge)),
        "voronoi" => VoronoiOptions::of_recipe(numbers)
            .map(|(seed, options)| VoronoiGrid::with_options(seed, options).map(Grid::from)),
        _ => None,
    };
    let grid = made.ok_or_else(|| {
        invalid!("the grid is of the kind {kind:?}, which this release cannot make")
    })??;
    match wrap {
        Some([columns, rows]) => grid.wrapped(columns, rows),
        None => Ok(grid),
    }
}
