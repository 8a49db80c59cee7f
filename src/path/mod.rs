//! Paths, flow fields, and what a new wall would cut off.
//!
//! A [`PathMap`] holds the walls and costs of any mesh or regular grid. A [`Searcher`]
//! asks it questions, and keeps its buffers from one to the next.
//!
//! ```
//! use quadrille::path::{Neighbors, PathMap, Search, Searcher, Step};
//!
//! let mut map = PathMap::squares(3, 3, Neighbors::Four, Step::Distance)?;
//! map.set_wall(1, true)?;
//! let mut searcher = Searcher::new();
//! let path = searcher.find(&map, 0, 2, Search::default())?;
//! assert_eq!((path.cells, path.cost), (&[0, 3, 4, 5, 2][..], 4.0));
//! assert!(searcher.would_cut(&map, &[0], &[2], 3)?);
//! # Ok::<(), quadrille::Error>(())
//! ```

#[macro_use]
mod shape;

mod answer;
mod around;
mod astar;
mod batch;
mod between;
mod between_ids;
mod costs;
mod crowd;
mod cuts;
mod directions;
mod dominators;
mod estimate;
mod explore;
mod explorer;
mod flow;
mod footprint;
mod geometry;
mod graph;
mod ground;
mod infinite;
mod journal;
mod jump;
mod landmarks;
mod lattice;
mod links;
mod map;
mod moves;
mod offers;
mod passages;
mod prepare;
mod queue;
mod regular;
mod route;
mod ruled;
mod rules;
mod search;
mod shortcuts;
mod slopes;
mod step;
mod steps;
mod stops;
mod stretch;
mod tolls;
mod trek;
mod turns;
mod view;
mod window;

pub use answer::{Outcome, Path, Search};
pub use batch::Batch;
pub(crate) use costs::check_cost;
pub(crate) use crowd::Form;
pub use crowd::{Crowd, Unit, UnitState};
pub use cuts::Parts;
pub use explore::DEFAULT_BUDGET;
pub use flow::FlowField;
pub use footprint::Site;
pub use infinite::InfiniteMap;
pub use map::PathMap;
pub(crate) use passages::Passages;
pub use route::{Route, Town, Walkable, Walker};
pub(crate) use rules::Between;
pub use rules::Link;
pub use search::Searcher;
pub use slopes::Slopes;
pub use step::{Neighbors, Step};
pub(crate) use tolls::Costs;
pub use view::{Sight, View};
