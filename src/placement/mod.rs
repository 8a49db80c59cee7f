//! Whether a tower may stand at a spot.
