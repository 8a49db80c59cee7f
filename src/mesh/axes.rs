//! The one place that converts axes and winding.

use std::ops::Neg;

use glam::Vec2;

/// A convention for axes and for the winding of front faces. None of them mirrors the grid.
///
/// ```
/// use quadrille::{Axes, glam::Vec3};
///
/// let north = Vec3::Y;
/// assert_eq!(Axes::Godot.from_core(north), Vec3::NEG_Z);
/// assert_eq!(Axes::Unity.to_core(Vec3::Z), north);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Axes {
    /// The library's own: the ground is XY, +Z is up, and front faces are counter-clockwise.
    #[default]
    Core,
    /// glTF and OBJ: (x, z, -y), counter-clockwise.
    Gltf,
    /// Godot in 3D: (x, z, -y), clockwise.
    Godot,
    /// Unity in 3D: (x, z, y), clockwise.
    Unity,
    /// Godot in 2D, where +Y is down the screen: (x, -y, z), clockwise.
    Godot2d,
    /// Unity in 2D, where the camera looks along +Z: (x, y, -z), clockwise.
    Unity2d,
}

impl Axes {
    /// A point or a direction of the core, in these axes.
    #[inline]
    pub fn from_core<T: Neg<Output = T>, V: Into<[T; 3]> + From<[T; 3]>>(self, point: V) -> V {
        let [x, y, z] = point.into();
        V::from(match self {
            Self::Core => [x, y, z],
            Self::Gltf | Self::Godot => [x, z, -y],
            Self::Unity => [x, z, y],
            Self::Godot2d => [x, -y, z],
            Self::Unity2d => [x, y, -z],
        })
    }

    /// A point or a direction in these axes, in the core's.
    #[inline]
    pub fn to_core<T: Neg<Output = T>, V: Into<[T; 3]> + From<[T; 3]>>(self, point: V) -> V {
        match self {
            Self::Gltf | Self::Godot => {
                let [x, y, z] = point.into();
                V::from([x, -z, y])
            }
            // The others are their own inverses.
            _ => self.from_core(point),
        }
    }

    /// Whether front faces are clockwise, so that corners are listed in reverse.
    #[inline]
    pub fn is_clockwise(self) -> bool {
        !matches!(self, Self::Core | Self::Gltf)
    }

    /// Texture coordinates of the core in these axes, or the reverse. V grows down the texture in
    /// glTF and Godot, and up in the core and Unity.
    #[inline]
    pub fn uv(self, uv: Vec2) -> Vec2 {
        match self {
            Self::Gltf | Self::Godot | Self::Godot2d => Vec2::new(uv.x, 1.0 - uv.y),
            _ => uv,
        }
    }

    /// A triangle of the core wound for these axes, or the reverse.
    #[inline]
    pub fn wind(self, [a, b, c]: [u32; 3]) -> [u32; 3] {
        if self.is_clockwise() { [a, c, b] } else { [a, b, c] }
    }
}
