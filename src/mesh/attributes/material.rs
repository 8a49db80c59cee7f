//! What a cell is drawn with.

use std::sync::Arc;

use glam::Vec4;

/// A surface's name, color and texture.
#[derive(Debug, Clone, PartialEq)]
pub struct Material {
    /// The name that a modeling program or an engine shows.
    pub name: String,
    /// Linear red, green and blue, and the opacity, from 0 to 1. It tints the texture.
    pub color: Vec4,
    /// The picture that the UVs lay over the surface.
    pub texture: Option<Texture>,
    pub(crate) finish: Finish,
}

impl Material {
    /// A matte material without a texture.
    pub fn new(name: impl Into<String>, color: Vec4) -> Self {
        Self { name: name.into(), color, texture: None, finish: Finish::Matte }
    }
}

/// A picture for a [`Material`]. The library passes it on, and never decodes it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Texture {
    /// The path that the model's file gives, or the name of an embedded picture. It is only text.
    pub path: String,
    /// The PNG or JPEG file itself, if it was embedded or lay in the model's folder.
    pub bytes: Option<Arc<[u8]>>,
}

/// A material's other settings, in the words of the file that it came from. They mean nothing
/// here, and go back into a file of the same format.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(not(feature = "io"), allow(dead_code))]
pub(crate) enum Finish {
    Matte,
    /// Lines of a `.mtl` file.
    Mtl(String),
    /// The JSON of a glTF material, and of its texture's sampler if it has one.
    Gltf {
        material: String,
        sampler: Option<String>,
    },
}
