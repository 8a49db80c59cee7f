//! What every other folder stands on: errors, limits, memory, threads and random numbers.

#[macro_use]
pub mod error;
pub(crate) mod check;
pub(crate) mod forest;
pub(crate) mod gather;
pub mod limits;
pub mod memory;
pub mod random;
pub(crate) mod spread;
pub mod threads;
