//! What the readers of all formats share.

use std::path::Path;

use glam::{DVec3, Vec3};

use super::folder::Folder;
use super::notes::Notes;
use crate::io::file::parse_file;
use crate::mesh::Value;
use crate::{Axes, Mesh, Result};

/// The axis that points up in a file. Either way the file is right-handed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Up {
    /// As glTF demands, and as most programs write OBJ.
    #[default]
    Y,
    /// As in surveys, scans and CAD.
    Z,
}

impl Up {
    /// The axes of such a file.
    pub fn axes(self) -> Axes {
        match self {
            Self::Y => Axes::Gltf,
            Self::Z => Axes::Core,
        }
    }
}

/// What a reader is given, and what it has to tell.
pub(super) struct Reading {
    pub axes: Axes,
    pub folder: Folder,
    pub left_out: Notes,
    pub reworded: Notes,
    /// `Some` asks the reader to list the file's objects here, and not to move them to their places.
    pub nodes: Option<Vec<Node>>,
}

/// An object of a file, with or without faces.
pub(super) struct Node {
    pub name: String,
    /// Which of the mesh's objects it is, or `NONE` if it has no faces.
    pub object: u32,
    /// An earlier node, or `NONE`.
    pub parent: u32,
    /// Where its origin is in the scene.
    pub place: DVec3,
    /// The least corner of the unit cube that its lines draw, if they do.
    pub corner: Option<Vec3>,
}

impl Reading {
    pub fn new(up: Up, folder: Folder) -> Self {
        let mut reworded = Notes::default();
        reworded.add_if(up == Up::Z, "Z was up, and Y is now");
        Self { axes: up.axes(), folder, left_out: Notes::default(), reworded, nodes: None }
    }
}

/// Content decides a file's format, but a damaged one should be judged as what its name says it is.
pub(super) fn is_named_gltf(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("gltf") || it.eq_ignore_ascii_case("glb"))
}

pub(super) fn load<T>(
    path: &Path,
    up: Up,
    read: impl FnOnce(Reading, &[u8]) -> Result<T>,
) -> Result<T> {
    parse_file(path, |bytes| read(Reading::new(up, Folder::of(path)), bytes))
}

/// A function such as [`Mesh::set_corner_uvs`].
pub(super) type Setter<T> = fn(&mut Mesh, Vec<T>) -> Result<()>;

/// Sets an attribute from a file's value for each corner, where NaN stands for none. If some
/// corners have one, the others get that of a plain surface.
pub(super) fn set_where_given<T: Value + bytemuck::Pod>(
    mesh: &mut Mesh,
    mut values: Vec<T>,
    set: Setter<T>,
) -> Result<()> {
    let is_given = |value: &T| {
        bytemuck::cast_slice::<T, f32>(std::slice::from_ref(value)).iter().all(|it| it.is_finite())
    };
    if !values.iter().any(is_given) {
        return Ok(());
    }
    let numbers: &[f32] = bytemuck::cast_slice(&values);
    // This vectorizes, where going cell by cell does not.
    if numbers.iter().fold(true, |all, number| all & number.is_finite()) {
        return set(mesh, values);
    }
    for (corners, vertices) in mesh.cells.ranges().zip(mesh.cells.iter()) {
        let mut plain = None;
        for value in values[corners].iter_mut().filter(|value| !is_given(value)) {
            *value = *plain.get_or_insert_with(|| T::missing(mesh, vertices));
        }
    }
    set(mesh, values)
}
