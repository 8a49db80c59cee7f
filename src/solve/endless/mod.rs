//! A solution without end.
//!
//! It starts from a plain one and is solved again three times, in blocks that do not touch. Each block
//! is a function of the phase before, so a chunk depends only on those within two steps of it.
//! Wishes that are still unmet then get blocks of their own.

mod block;
mod cut;
mod mend;
mod options;
mod phases;
mod plain;
mod solver;

pub use options::{EndlessOptions, PlainFn, WeightsFn};
pub use solver::EndlessSolver;
