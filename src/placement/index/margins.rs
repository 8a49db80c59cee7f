//! Where in a bucket an obstacle lies.

/// A box within a bucket: how many steps, below 128, it stays from each of the four sides.
pub(super) type Margins = [u8; 4];
