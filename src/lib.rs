//! Grids for games, and answers to questions about them.
//!
//! A [`Grid`] is a set of chunks, and each chunk is a flat [`Mesh`]. So each algorithm works on
//! triangles, squares, hexes, the organic grid and a mesh read from a file, finite or endless.
//!
//! The core lies in the XY plane with +Z up. [`Axes`] converts to and from the engines' axes.

// Each module imports only from those above it.
#[macro_use]
mod base;

pub mod mesh;

pub mod coords;

mod chunks;

mod source;

pub mod grid {
    //! [`Grid`], and each kind of grid.

    pub use crate::{chunks::*, source::*};
}

pub mod query;

pub mod layer;

pub mod solve;

pub mod tiles;

pub mod path;

pub mod world;

pub mod terrain;

pub mod placement;

mod save;

#[cfg(feature = "town")]
pub mod town;

#[cfg(feature = "io")]
pub mod io;

#[doc(hidden)]
pub mod ffi;

pub(crate) use base::check;
pub use base::error::{Error, Result};
pub use base::random::Random;
// The program allocates as the library does.
#[doc(hidden)]
pub use base::memory;
pub use base::{limits, threads};
pub use chunks::Grid;
pub use glam;
pub use mesh::{Axes, CellId, Chunk, Color, Csr, Edge, Mesh, NONE, VertexId};
pub use save::{GameWorld, LayerKey};

/// Runs the examples in the README and the manual as tests.
#[cfg(all(doctest, feature = "io", feature = "town"))]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal,)+) => {$(
            #[doc = include_str!(concat!("../", $path))]
            mod $name {}
        )+};
    }
    pages! {
        readme: "README.md",
        architecture: "docs/architecture.md",
        grids: "docs/grids.md",
        organic_grid: "docs/organic-grid.md",
        streaming: "docs/streaming.md",
        meshes: "docs/meshes.md",
        picking: "docs/picking.md",
        town: "docs/town.md",
        tiles: "docs/tiles.md",
        paths: "docs/paths.md",
        flow_fields: "docs/flow-fields.md",
        endless_paths: "docs/endless-paths.md",
        sight: "docs/sight.md",
        crowds: "docs/crowds.md",
        routes: "docs/routes.md",
        mesh_tools: "docs/mesh-tools.md",
        regular_grids: "docs/regular-grids.md",
        terrain: "docs/terrain.md",
        files: "docs/files.md",
        world_maps: "docs/world-maps.md",
        placement: "docs/placement.md",
        coordinates: "docs/coordinates.md",
        wrapping: "docs/wrapping.md",
        tilings: "docs/tilings.md",
        planet: "docs/planet.md",
        solver: "docs/solver.md",
        hills: "docs/hills.md",
        layers: "docs/layers.md",
        saves: "docs/saves.md",
    }
}
