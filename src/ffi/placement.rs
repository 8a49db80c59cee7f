//! Tower placement.
