//! What shapes a landscape.

use super::Island;
use crate::limits::MAX_OCTAVES;
use crate::{Result, check};

/// The options of [`Noise`](super::Noise).
///
/// The shares hold over the endless map, before any island is cut from it. A window only a few
/// features wide may have much more or less water.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NoiseOptions {
    /// About how wide the largest hills and lakes are, in tiles or in a mesh's units: 32.
    pub feature_size: f32,
    /// Layers of noise, each with features half as wide as the one before: 5, from 1 to 16.
    pub octaves: u32,
    /// The height of each layer against the one before, from 0 (smooth) to 1 (jagged): 0.5.
    pub roughness: f32,
    /// The share of all tiles that are water: 0.4.
    pub water: f32,
    /// The share of the dry tiles that are shore: 0.1.
    pub shore: f32,
    /// The share of the dry tiles that are hills: 0.22.
    pub hills: f32,
    /// The share of the dry tiles that are snow: 0.06. Those left over are land.
    pub snow: f32,
    /// Sinks the land toward the rim of an ellipse: none.
    pub island: Option<Island>,
}

impl Default for NoiseOptions {
    fn default() -> Self {
        Self {
            feature_size: 32.0,
            octaves: 5,
            roughness: 0.5,
            water: 0.4,
            shore: 0.1,
            hills: 0.22,
            snow: 0.06,
            island: None,
        }
    }
}

impl NoiseOptions {
    pub(super) fn check(&self) -> Result<()> {
        let &Self { feature_size, octaves, roughness, water, shore, hills, snow, island } = self;
        check::length("the feature size", feature_size)?;
        ensure!(octaves > 0, "octaves is 0; it must be at least 1");
        check::count("octaves", octaves, MAX_OCTAVES)?;
        check::share("roughness", roughness)?;
        for (name, share) in [("water", water), ("shore", shore), ("hills", hills), ("snow", snow)]
        {
            check::share(name, share)?;
        }
        ensure!(
            shore + hills + snow <= 1.0 + f32::EPSILON,
            "shore, hills and snow add up to {}; they share the dry tiles, so keep it at most 1",
            shore + hills + snow
        );
        island.as_ref().map_or(Ok(()), Island::check)
    }

    /// The share of all tiles that lie below the shore, the land, the hills and the snow.
    pub(super) fn shares_below(&self) -> [f32; 4] {
        let above = [1.0, 1.0 - self.shore, self.hills + self.snow, self.snow];
        above.map(|share| 1.0 - share.min(1.0) * (1.0 - self.water))
    }
}
