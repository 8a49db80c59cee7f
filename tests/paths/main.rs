//! Paths, flow fields and cuts, against a plain Dijkstra and published costs.

#[path = "../support/mod.rs"]
mod support;

#[path = "../support/steps.rs"]
mod steps;

mod c_abi;
#[cfg(feature = "cli")]
mod command;
mod cuts;
#[cfg(feature = "io")]
mod files;
mod flow;
mod infinite;
mod long;
mod model;
mod regular;
mod rules;
mod search;
mod smooth;
