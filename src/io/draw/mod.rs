//! Pictures: shapes in the plane, and meshes from above or from an angle.

pub(super) mod color;
mod drawing;
mod figure;
mod flat;
mod light;
mod pixels;
mod raster;
mod shaded;
mod style;
mod svg;
mod texture;

pub use drawing::Drawing;
pub use style::MeshStyle;
