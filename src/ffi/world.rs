//! World maps.
