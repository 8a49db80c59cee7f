//! Paths, flow fields and cuts, against a plain Dijkstra and published costs.

#[path = "../support/mod.rs"]
mod support;

mod c_abi;
#[cfg(feature = "cli")]
mod command;
mod cuts;
#[cfg(feature = "io")]
mod files;
mod flow;
mod infinite;
mod model;
mod regular;
mod search;
mod smooth;
