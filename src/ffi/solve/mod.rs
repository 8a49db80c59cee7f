//! The solver: a tile for each cell, such that all neighbors fit.

mod endless;
mod finite;
mod rules;

pub use {endless::*, finite::*, rules::*};
