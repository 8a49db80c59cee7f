//! The C ABI. It converts and checks, and decides nothing.
//!
//! The comments here become those of `include/quadrille.h`. Every function has the same safety
//! rule, stated once at the top of that header: a pointer is NULL or valid for its stated length.

#![allow(unsafe_code, non_camel_case_types, clippy::missing_safety_doc, clippy::too_many_arguments)]

mod convert;
mod ground;
mod guard;
#[cfg(feature = "io")]
mod io;
mod library;
mod mesh;
mod organic;
mod path;
mod placement;
mod query;
mod regular;
mod surface;
mod tiles;
mod types;
/// cbindgen:ignore
#[cfg(any(target_family = "wasm", clippy))]
mod wasm;
mod world;

#[cfg(feature = "io")]
pub use io::*;
pub(crate) use {convert::*, guard::*};
pub use {
    library::*, mesh::*, organic::*, path::*, placement::*, query::*, regular::*, surface::*,
    tiles::*, types::*, world::*,
};
