//! What may hide one point from another.

use crate::tiles::Blocks;
use crate::{Result, limits};

/// What hides things besides the walls on cells and edges, which always do, at any height on
/// their story.
#[derive(Debug, Clone, Copy, Default)]
pub struct View<'a> {
    /// The height of the eye over the point or the cell that looks. With one, hills hide what lies
    /// behind them, and so does the curve of a planet.
    pub eye: Option<f64>,
    /// The height of what is looked for, if it is not that of the eye. Sight is then not mutual.
    pub target: Option<f64>,
    /// Blocks that hide what lies behind them. They need an `eye`.
    pub blocks: Option<&'a Blocks>,
    /// Whether the border of the grid and of its holes is a wall, as on a level's navigation mesh.
    pub border: bool,
}

impl View<'_> {
    /// The heights of the eye and of the target, if they count.
    pub(super) fn heights(&self) -> Result<Option<[f64; 2]>> {
        let Some(eye) = self.eye else {
            ensure!(
                self.target.is_none() && self.blocks.is_none(),
                "the view has a target's height or blocks, but no eye; give the eye a height"
            );
            return Ok(None);
        };
        let heights = [eye, self.target.unwrap_or(eye)];
        for (name, height) in ["eye", "target"].into_iter().zip(heights) {
            ensure!(
                (0.0..=limits::MAX_LENGTH.into()).contains(&height),
                "the height of the {name} is {height:?}; it must be from 0 to {:e}",
                limits::MAX_LENGTH
            );
        }
        Ok(Some(heights))
    }
}
