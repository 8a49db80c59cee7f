//! From the recipe in a save back to its grid.

use super::{OrganicGrid, OrganicOptions, Pattern, Planet, VoronoiGrid, VoronoiOptions, regular};
use crate::Result;
use crate::chunks::{Grid, GridRecipe};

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
