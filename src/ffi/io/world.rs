//! World maps as files.
