//! Which ways a world wraps.

/// The axes along which leaving a world on one side enters it on the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// East to west, like a cylinder.
    X,
    /// North to south.
    Y,
    /// Both ways, like a torus.
    Both,
}

impl Wrap {
    /// Whether it wraps along X, and along Y.
    #[inline]
    pub const fn axes(self) -> [bool; 2] {
        [!matches!(self, Self::Y), !matches!(self, Self::X)]
    }
}
