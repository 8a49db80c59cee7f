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
        Self { name: name.into(), color, texture: None, finish: Finish::default() }
    }
}

/// A picture for a [`Material`]. The library passes it on, and decodes it only to draw a picture.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Texture {
    /// The path that the model's file gives, or the name of an embedded picture. It is only text.
    pub path: String,
    /// The PNG or JPEG file itself, if it was embedded or lay in the model's folder.
    pub bytes: Option<Arc<Vec<u8>>>,
}

/// A material's other settings, in the words of the file that it came from. They mean nothing
/// here, and go back into a file of the same format.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Finish {
    /// Whether the settings are glTF's JSON, and not lines of a `.mtl` file.
    pub is_gltf: bool,
    pub settings: String,
    /// How the material's own texture is sampled.
    pub sampling: String,
    pub maps: Vec<Map>,
    /// For a material that is known only by name: the `.mtl` files that could not be read.
    pub defined_in: Option<Arc<[String]>>,
}

/// A texture for something other than color, such as bumps.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Map {
    /// What it is for.
    pub slot: String,
    pub sampling: String,
    pub texture: Texture,
}
