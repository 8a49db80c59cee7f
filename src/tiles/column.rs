//! The blocks over one vertex.

use super::kind::Kind;
use super::paint::Paint;
use crate::limits::MAX_LAYERS;

/// A word of kinds has four bits for each of 16 layers: the kind's number less 1, or 0 if it is empty.
pub(crate) const KIND_WORDS: usize = MAX_LAYERS / 16;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Column {
    pub layers: [u32; MAX_LAYERS / 32],
    low_kinds: u64,
    /// The other words, unless all are 0.
    high_kinds: Option<Box<[u64; KIND_WORDS - 1]>>,
    pub paint: Option<Paint>,
}

pub(super) static EMPTY: Column = Column::EMPTY;

impl Column {
    pub const EMPTY: Self =
        Self { layers: [0; MAX_LAYERS / 32], low_kinds: 0, high_kinds: None, paint: None };

    /// Layers that do not exist, such as the one that 0 - 1 wraps to, are empty.
    #[inline]
    pub fn has(&self, layer: u32) -> bool {
        self.layers.get(layer as usize / 32).is_some_and(|bits| bits >> (layer % 32) & 1 == 1)
    }

    #[inline]
    pub fn kind_word(&self, word: usize) -> u64 {
        match (word, &self.high_kinds) {
            (0, _) => self.low_kinds,
            (_, None) => 0,
            (_, Some(high)) => high[word - 1],
        }
    }

    /// The number of the kind in a layer, or 0.
    #[inline]
    pub fn number(&self, layer: u32) -> u8 {
        match self.has(layer) {
            true => 1 + (self.kind_word(layer as usize / 16) >> (layer % 16 * 4) & 15) as u8,
            false => 0,
        }
    }

    #[inline]
    pub fn kind(&self, layer: u32) -> Option<Kind> {
        self.has(layer).then(|| Kind(self.number(layer)))
    }

    #[inline]
    pub fn is_solid(&self, layer: u32) -> bool {
        self.kind(layer).is_some_and(|kind| !kind.is_flat())
    }

    #[inline]
    pub fn set(&mut self, layer: u32, kind: Option<Kind>) {
        let number = kind.map_or(0, |kind| kind.0);
        let flips = u64::from(self.number(layer).saturating_sub(1) ^ number.saturating_sub(1));
        self.layers[layer as usize / 32] ^=
            u32::from(self.has(layer) != kind.is_some()) << (layer % 32);
        if layer < 16 {
            self.low_kinds ^= flips << (layer * 4);
        } else if flips != 0 {
            let high = self.high_kinds.get_or_insert_default();
            high[layer as usize / 16 - 1] ^= flips << (layer % 16 * 4);
            self.high_kinds.take_if(|high| high.iter().all(|&word| word == 0));
        }
    }

    /// One more than the highest filled layer.
    #[inline]
    pub fn height(&self) -> u32 {
        let word = self.layers.iter().rposition(|&bits| bits != 0);
        word.map_or(0, |word| word as u32 * 32 + self.layers[word].ilog2() + 1)
    }

    /// A column that is filled where this one and `new` have different blocks.
    pub fn difference(&self, new: &Self) -> Self {
        let layers = std::array::from_fn(|word| self.layers[word] ^ new.layers[word]);
        let mut difference = Self { layers, ..Self::EMPTY };
        if (self.low_kinds, &self.high_kinds) != (new.low_kinds, &new.high_kinds) {
            let changed = (0..self.height()).filter(|&at| self.number(at) != new.number(at));
            changed.for_each(|layer| difference.set(layer, Some(Kind::HOUSE)));
        }
        difference
    }

    /// Whether a level has one of its blocks at a corner.
    #[inline]
    pub fn touches(&self, level: u32) -> bool {
        self.has(level) || self.has(level.wrapping_sub(1))
    }

    /// Those levels, in rising order.
    pub fn levels(&self) -> impl Iterator<Item = u32> + Clone + use<> {
        let word = self.layers.iter().position(|&bits| bits != 0);
        let lowest = word.map_or(0, |word| word as u32 * 32 + self.layers[word].trailing_zeros());
        let blocks = Self { layers: self.layers, ..Self::EMPTY };
        (lowest..self.height() + 1).filter(move |&level| blocks.touches(level))
    }
}
