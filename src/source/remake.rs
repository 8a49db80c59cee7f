//! From the recipe in a save back to its grid.

use super::{OrganicGrid, OrganicOptions};
use crate::Result;
use crate::chunks::{Grid, GridRecipe};

/// The grid whose source gave this recipe.
pub(crate) fn remake(GridRecipe { kind, numbers }: &GridRecipe) -> Result<Grid> {
    let made = match kind.as_str() {
        "organic" => OrganicOptions::of_recipe(numbers)
            .map(|(seed, options)| OrganicGrid::with_options(seed, options).map(Grid::from)),
        _ => None,
    };
    made.ok_or_else(|| {
        invalid!("the grid is of the kind {kind:?}, which this release cannot make")
    })?
}
