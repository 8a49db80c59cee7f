//! What one who walks needs to know of blocks.

use super::blocks::Blocks;
use crate::chunks::Patch;

impl Blocks {
    /// The altitude of the bottom of layer 0 over a vertex, if layers are level, as on a terrain.
    pub(crate) fn level_floor(&self, patch: &Patch, vertex: u32) -> Option<f64> {
        let floors = self.floors();
        let floor = f64::from(floors.of(patch, vertex)) * f64::from(self.layer_height);
        patch.heights().map(|_| floors.datum() + floor)
    }
}
