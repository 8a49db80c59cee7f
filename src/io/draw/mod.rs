//! Pictures: shapes in the plane, and meshes.

mod drawing;
mod pixels;
mod svg;

pub use drawing::Drawing;
