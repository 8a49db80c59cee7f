//! [`Mesh`], and the steps that work on any mesh.

mod attributes;
mod axes;
mod border;
mod buffers;
mod center;
mod connect;
mod convex_parts;
mod crease;
mod csr;
mod dual;
mod ears;
mod engine;
mod fan;
pub(crate) mod far;
mod id;
mod ids;
mod join;
mod junctions;
mod lay;
mod measure;
mod ortho;
mod outline;
pub(crate) mod pair;
pub(crate) mod relax;
pub(crate) mod spatial;
mod stories;
mod submesh;
mod surface;
mod trace;
mod triangulate;
mod walls;
mod weld;

pub use attributes::*;
pub use axes::Axes;
pub use buffers::Mesh;
pub(crate) use buffers::{cached, check_positions};
pub(crate) use connect::{for_each_edge, match_edges};
pub use csr::Csr;
pub use engine::EngineBuffers;
pub use id::*;
pub(crate) use ids::{Ids, Origin};
pub(crate) use join::shortest;
pub(crate) use junctions::JUNCTION;
pub(crate) use lay::Globe;
pub use pair::Pairing;
pub(crate) use pair::{Candidates, Matching};
pub use relax::{Relax, Relaxation};
pub(crate) use stories::Carving;
pub use trace::{Remap, Sources};
pub use walls::Walls;
pub(crate) use walls::{draw_walls, open_links};
pub use weld::weld_points;

/// Stands for "no cell", "no vertex" or "no corner" in a table of indices.
pub const NONE: u32 = u32::MAX;
