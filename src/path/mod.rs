//! Paths, flow fields, and what a new wall would cut off.
//!
//! A [`PathMap`] holds the walls and costs of any mesh or regular grid. A [`Searcher`]
//! asks it questions, and keeps its buffers from one to the next.
//!
//! In this module a *cost* is a cell's, for each unit of length, and a *toll* is what an edge or a slope
//! adds to a step. A *link* is a step that the user added. Edges, slopes and links are a map's *rules*.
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

// The one search, and what all maps share.
mod answer;
mod astar;
mod batch;
mod offers;
mod queue;
mod rules;
mod shortcuts;
mod slopes;
mod step;

// The graphs that a finite map can be.
#[macro_use]
mod any_graph;
mod directions;
mod graph;
mod mesh_graph;
mod regular_graph;
mod ruled;
mod square_graph;
mod stops;
mod turns;

// A finite map.
mod between;
mod costs;
mod embedding;
mod geometry;
mod journal;
mod landmarks;
mod map;

// What is asked of one.
mod cuts;
mod dominators;
mod flow;
mod footprint;
mod jump;
mod map_space;
mod prepare;
mod search;

// A map of any grid, and its searches.
mod around;
mod between_ids;
mod cell_edits;
mod cells_within;
mod estimate;
mod grid_search;
mod grid_space;
mod infinite;
mod passages;
mod search_ids;
mod window;
mod zigzag;

// Lines between points.
mod crowd;
mod route;
mod view;

pub use answer::{Outcome, Path, Search};
pub use batch::Batch;
pub(crate) use cell_edits::Costs;
pub(crate) use costs::check_cost;
pub(crate) use crowd::Form;
pub use crowd::{Crowd, Unit, UnitState};
pub use cuts::Parts;
pub use flow::FlowField;
pub use footprint::Site;
pub use infinite::InfiniteMap;
pub use map::PathMap;
pub(crate) use passages::Passages;
pub use route::{Route, Town, Walkable, Walker};
pub(crate) use rules::Between;
pub use rules::Link;
pub use search::Searcher;
pub use search_ids::DEFAULT_BUDGET;
pub use slopes::Slopes;
pub use step::{Neighbors, Step};
pub use view::{Sight, View};
