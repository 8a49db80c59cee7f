//! From the recipe in a save back to its grid.

use super::{OrganicGrid, OrganicOptions, Pattern, Planet, VoronoiGrid, VoronoiOptions, regular};
use crate::Result;
use crate::chunks::{Grid, GridRecipe};

/// Whether the grids of two recipes differ at most in where their vertices lie.
pub(crate) fn have_same_ids(first: &GridRecipe, second: &GridRecipe) -> bool {
    let [(kind, numbers, wrap), other] = [first, second].map(GridRecipe::unwrapped);
    // Where the numbers that ids depend on are in each kind's recipe.
    let naming: &[usize] = match kind {
        "organic" | "planet" => &[0, 1, 3, 6, 7],
        "regular" | "pattern" => &[0],
        "voronoi" => &[0, 2],
        _ => return first == second,
    };
    (kind, wrap) == (other.0, other.2)
        && naming.iter().all(|&at| numbers.get(at) == other.1.get(at))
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
