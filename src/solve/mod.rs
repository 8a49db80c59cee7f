//! Wave function collapse on any grid: a tile for each cell, such that all neighbors fit.
//!
//! ```
//! use quadrille::solve::{RuleBook, Solver, Tile};
//!
//! let book = RuleBook::from_iter([
//!     Tile::labeled("grass", ["grass"; 4]).weight(8.0),
//!     Tile::labeled("road", ["road", "grass", "road", "grass"]),
//!     Tile::labeled("bend", ["grass", "road", "road", "grass"]),
//! ]);
//! let rules = book.rules()?;
//! let mut solver = Solver::rectangle(&rules, [40, 30], None, 1)?;
//! solver.pin(0, rules.variant("bend 3")?)?;
//! let variants = solver.solve(7)??;
//! assert!(rules.fit((variants[0], 1), (variants[1], 3))?);
//! # Ok::<(), quadrille::Error>(())
//! ```

// Rules.
mod bits;
mod book;
mod lot;
mod meetings;
mod rules;
mod sockets;
mod support;
mod symmetry;
mod tile;

// What is solved, and how.
mod cells;
mod graph;
mod options;
mod order;
mod pick;
mod search;
mod wave;

// What a user asks of it.
mod check;
mod conflict;
mod connect;
mod endless;
mod few;
mod solver;

pub use book::RuleBook;
pub use check::{Reason, Unplaceable};
pub use conflict::{Conflict, Neighbor, Trouble};
pub use endless::{EndlessOptions, EndlessSolver, PlainFn, WeightsFn};
pub(crate) use few::{Cube, CubeShape, CubeShapes};
pub(crate) use lot::Lot;
pub use options::Beyond;
#[cfg(feature = "io")]
pub(crate) use rules::split_name;
pub use rules::{Rules, Variant};
pub(crate) use sockets::{Sockets, TOLERANCE};
pub use solver::Solver;
pub use symmetry::{Moves, Symmetry};
pub use tile::{ABOVE, BELOW, Tile};
