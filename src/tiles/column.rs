//! The blocks over one vertex.

use super::paint::Paint;
use crate::limits::MAX_LAYERS;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Column {
    pub layers: [u32; MAX_LAYERS / 32],
    pub paint: Option<Paint>,
}

impl Column {
    pub const EMPTY: Self = Self { layers: [0; MAX_LAYERS / 32], paint: None };

    /// Layers that do not exist, such as the one that 0 - 1 wraps to, are empty.
    #[inline]
    pub fn has(&self, layer: u32) -> bool {
        self.layers.get(layer as usize / 32).is_some_and(|bits| bits >> (layer % 32) & 1 == 1)
    }

    #[inline]
    pub fn set(&mut self, layer: u32, filled: bool) {
        self.layers[layer as usize / 32] ^= u32::from(self.has(layer) != filled) << (layer % 32);
    }

    /// One more than the highest filled layer.
    pub fn height(&self) -> u32 {
        let word = self.layers.iter().rposition(|&bits| bits != 0);
        word.map_or(0, |word| word as u32 * 32 + self.layers[word].ilog2() + 1)
    }

    /// The levels whose tiles change when this column becomes `new`.
    pub fn changed_levels(&self, new: &Self) -> impl Iterator<Item = u32> + Clone {
        let (height, painted) = (self.height().max(new.height()), self.paint != new.paint);
        let differs = |layer: u32| self.has(layer) != new.has(layer);
        (0..height + u32::from(height > 0))
            .filter(move |&level| painted || differs(level) || differs(level.wrapping_sub(1)))
    }
}
