//! [`Grid`]: the runtime of chunks, apart from any generator.
//!
//! A [`Layout`] says where chunks lie, and a [`Source`] makes them. The grid caches what the source
//! makes, as [`Patch`]es, and answers by id from those.

mod ahead;
mod area;
mod batch;
mod cache;
mod derived;
mod grid;
mod heading;
mod indices;
mod lattice;
mod layout;
mod loader;
mod looped;
mod patch;
mod region;
mod source;
mod space;
mod sphere;
mod stream;
mod table;
mod torus;
mod upright;
mod walk;
mod whole;
mod workshop;
mod wrap;

pub(crate) use area::{Area, check_point};
pub(crate) use batch::{Fetch, Reader};
pub(crate) use cache::{Cache, Stored};
pub use grid::Grid;
pub use lattice::ChunkLattice;
pub(crate) use layout::{Around, Beside, Layout, surround};
pub use loader::{Loader, Pace};
pub use patch::Patch;
pub(crate) use patch::{Link, count_ids};
pub use region::Region;
pub(crate) use source::{Coordinates, GridRecipe, Progress, Source};
pub(crate) use space::Zone;
pub(crate) use sphere::{Frame, GreatArc, Sphere, chord, direction_of, from_above, needs_space};
pub use stream::Streamer;
pub(crate) use torus::Torus;
pub use wrap::Wrap;
