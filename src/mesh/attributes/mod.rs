//! What a mesh holds besides its shape: colors, normals, UVs, materials and objects.

mod corners;
mod inherit;
mod light;
mod material;
mod parts;
mod seams;
mod values;
mod vertices;

pub(crate) use inherit::Shares;
pub(crate) use light::from_linear;
#[cfg(feature = "io")]
pub(crate) use light::to_linear;
#[cfg(feature = "io")]
pub(crate) use material::{Finish, Map};
pub use material::{Material, Texture};
pub use parts::Run;
pub(crate) use parts::{Labels, Parts};
pub use values::Color;
pub(crate) use values::{Attributes, Value};
