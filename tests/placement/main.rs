//! Tower placement: checks, snapping, scenes, the command and the C ABI.

#[path = "../support/mod.rs"]
mod support;

mod c_abi;
mod checks;
#[cfg(feature = "cli")]
mod command;
mod scan;
#[cfg(feature = "io")]
mod scenes;
mod sites;
mod snap;
mod towers;
