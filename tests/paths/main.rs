//! Paths, flow fields and cuts, against a plain Dijkstra and published costs.

#[path = "../support/mod.rs"]
mod support;

#[path = "../support/steps.rs"]
mod steps;

#[path = "../support/clearance.rs"]
mod clearance;

mod c_abi;
#[cfg(feature = "cli")]
mod command;
mod crates;
mod crowd;
mod cuts;
#[cfg(feature = "io")]
mod files;
mod flow;
mod infinite;
#[cfg(feature = "cli")]
mod levels;
mod long;
mod model;
mod radius;
mod regular;
mod routes;
mod rules;
mod search;
mod sight;
mod smooth;
mod stories;
