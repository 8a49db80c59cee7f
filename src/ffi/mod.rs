//! The C ABI. It converts and checks, and decides nothing.
//!
//! The comments here become those of `include/quadrille.h`. Every function has the same safety
//! rule, stated once at the top of that header: a pointer is NULL or valid for its stated length.

#![allow(unsafe_code, non_camel_case_types, clippy::missing_safety_doc, clippy::too_many_arguments)]

mod answers;
mod convert;
mod coords;
mod game;
mod grid;
mod ground;
mod guard;
mod held;
#[cfg(feature = "io")]
mod io;
mod library;
mod mesh;
mod path;
mod placement;
mod plane;
mod planet;
mod query;
mod regular;
mod solve;
mod surface;
mod tiles;
mod tilings;
#[cfg(feature = "town")]
mod town;
mod types;
mod user;
/// cbindgen:ignore
#[cfg(any(target_family = "wasm", clippy))]
mod wasm;
mod world;
mod wrap;

#[cfg(feature = "io")]
pub use io::*;
#[cfg(feature = "town")]
pub use town::*;
pub use user::qd_release_fn;
pub(crate) use {
    answers::*,
    convert::*,
    ground::*,
    guard::*,
    held::*,
    user::{User, called},
};
pub use {
    coords::*, game::*, grid::*, library::*, mesh::*, path::*, placement::*, plane::*, planet::*,
    query::*, regular::*, solve::*, surface::*, tiles::*, tilings::*, types::*, world::*, wrap::*,
};
