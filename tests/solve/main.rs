//! The solver, held to checkers that share no code with it.

mod c_abi;
mod checker;
#[cfg(feature = "cli")]
mod command;
mod conflicts;
mod endless;
#[cfg(feature = "io")]
mod files;
mod finite;
mod golden;
mod rules;
mod sets;
#[path = "../support/mod.rs"]
mod support;
mod wishes;
