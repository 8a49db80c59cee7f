//! Paths and flow fields.
