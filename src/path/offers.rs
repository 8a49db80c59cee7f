//! The steps from a wave of cells, gathered before any is taken.
//!
//! Whether a step lowers a cost is a coin toss, and the cost is often not in the cache. So a search
//! writes down every step of a wave while memory catches up, and then sifts them with no branch.

use crate::{Error, Result, memory};

/// The most cells that are expanded together.
pub(super) const WAVE: usize = 32;

/// A way to reach `cell` from `parent`, for `cost` in all.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Offer {
    pub cost: f64,
    pub cell: u32,
    pub parent: u32,
}

/// The offers of one wave. Their count lives apart from the slots, so that it stays in a register.
pub(super) struct Offers<'a> {
    slots: &'a mut Vec<Offer>,
    /// It passes the number of slots only if memory ran out.
    len: usize,
}

impl<'a> Offers<'a> {
    /// The `slots` are kept from one search to the next.
    #[inline(always)]
    pub fn new(slots: &'a mut Vec<Offer>) -> Self {
        Self { slots, len: 0 }
    }

    /// An offer that is not `wanted` is written too, and then written over, so this takes no branch.
    #[inline(always)]
    pub fn add_if(&mut self, offer: Offer, wanted: bool) {
        #[cold]
        fn grow(slots: &mut Vec<Offer>) {
            // `end` reports a failure.
            drop(memory::push(slots, Offer::default()));
        }
        if self.len == self.slots.len() {
            grow(self.slots);
        }
        if let Some(slot) = self.slots.get_mut(self.len) {
            *slot = offer;
        }
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub fn end(self) -> Result<&'a mut [Offer]> {
        let len = self.len;
        self.slots.get_mut(..len).ok_or_else(|| Error::OutOfMemory(len * size_of::<Offer>()))
    }
}

/// The offers that `gains` accepts. Some may be for the same cell.
#[inline(always)]
pub(super) fn sift(offers: &mut [Offer], gains: impl Fn(Offer) -> bool) -> &mut [Offer] {
    let mut kept = 0;
    for index in 0..offers.len() {
        let offer = offers[index];
        offers[kept] = offer;
        kept += usize::from(gains(offer));
    }
    &mut offers[..kept]
}

/// Appends to a list from a closure that cannot return an error.
#[inline]
pub(super) fn keep<T>(items: &mut Vec<T>, item: T, pushed: &mut Result<()>) {
    if let Err(error) = memory::push(items, item) {
        *pushed = Err(error);
    }
}
