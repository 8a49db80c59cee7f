//! Meshes to and from Godot's.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{self, ArrayMesh};
use godot::obj::IndexEnum;
use godot::prelude::*;
use quadrille::glam::{Vec2, Vec3};
use quadrille::mesh::{EngineBuffers, Material};
use quadrille::{Axes, Mesh, memory};

use super::error::Answer;
use super::values::{color_in, color_out, each, packed, whole};

/// The arrays of one surface. Making them calls nothing in the engine, so a worker may.
pub struct Surface {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    colors: Vec<Color>,
    triangles: Vec<[u32; 3]>,
}

fn vector3(at: &Vec3) -> Vector3 {
    Vector3::new(at.x, at.y, at.z)
}

fn vector2(at: &Vec2) -> Vector2 {
    Vector2::new(at.x, at.y)
}

impl Surface {
    pub fn new(mesh: &Mesh, axes: Axes) -> quadrille::Result<Self> {
        let count = mesh.vertex_count();
        let (mut positions, mut normals) = (memory::zeroed(count)?, memory::zeroed(count)?);
        let (mut uvs, mut colors) = (memory::zeroed(count)?, memory::zeroed(count)?);
        let mut triangles = memory::zeroed(mesh.triangle_count())?;
        let buffers = EngineBuffers {
            positions: Some(&mut positions),
            positions_2d: None,
            normals: Some(&mut normals),
            uvs: Some(&mut uvs),
            colors: Some(&mut colors),
            triangles: Some(&mut triangles),
        };
        mesh.fill(axes, buffers)?;
        let colors = memory::collect(colors.into_iter().map(color_out))?;
        Ok(Self { positions, normals, uvs, colors, triangles })
    }

    pub fn is_empty(&self) -> bool {
        self.triangles.is_empty()
    }

    /// What `ArrayMesh.add_surface_from_arrays` takes. In 2D it has no heights and no normals.
    pub fn arrays(&self, in_2d: bool) -> VarArray {
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
        let mut set = |kind: ArrayType, array: Variant| arrays.set(kind.to_index(), &array);
        if in_2d {
            let positions = self.positions.iter().map(|at| vector2(&at.truncate()));
            set(ArrayType::VERTEX, packed(positions).to_variant());
        } else {
            set(ArrayType::VERTEX, packed(self.positions.iter().map(vector3)).to_variant());
            set(ArrayType::NORMAL, packed(self.normals.iter().map(vector3)).to_variant());
        }
        set(ArrayType::TEX_UV, packed(self.uvs.iter().map(vector2)).to_variant());
        set(ArrayType::COLOR, PackedColorArray::from(&self.colors[..]).to_variant());
        let indices = self.triangles.as_flattened().iter().map(|&index| index as i32);
        set(ArrayType::INDEX, packed(indices).to_variant());
        arrays
    }

    /// The corners of each triangle, for a collision shape.
    pub fn faces(&self) -> PackedVector3Array {
        packed(
            self.triangles.as_flattened().iter().map(|&at| vector3(&self.positions[at as usize])),
        )
    }
}

pub fn upload(surfaces: &[VarArray]) -> Gd<ArrayMesh> {
    let mut mesh = ArrayMesh::new_gd();
    for arrays in surfaces {
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, arrays);
    }
    mesh
}

/// A mesh of one surface, or of none if it has no cells.
pub fn mesh_out(mesh: &Mesh, in_2d: bool) -> Answer<Gd<ArrayMesh>> {
    let surface = Surface::new(mesh, if in_2d { Axes::Godot2d } else { Axes::Godot })?;
    Ok(upload((!surface.is_empty()).then(|| surface.arrays(in_2d)).as_slice()))
}

/// The triangles of some meshes, each in its place. `material` gives that of a part's surface.
pub fn mesh_in(
    parts: &[(Gd<classes::Mesh>, Transform3D)],
    mut material: impl FnMut(usize, i32) -> Material,
) -> Answer<Mesh> {
    let (mut positions, mut normals, mut uvs, mut colors) = (vec![], vec![], vec![], vec![]);
    let (mut corners, mut materials, mut of_cell) = (vec![], vec![], vec![]);
    let surfaces = |part: usize| (0..parts[part].0.get_surface_count()).map(move |it| (part, it));
    for (part, surface) in (0..parts.len()).flat_map(surfaces) {
        let (source, place @ Transform3D { basis, .. }) = &parts[part];
        ensure!(basis.determinant().is_normal(), "its scale is 0 or not finite; reset its scale");
        let for_normals = basis.inverse().transposed();
        let arrays = source.surface_get_arrays(surface);
        let array = |kind: ArrayType| arrays.get(kind.to_index()).unwrap_or_default();
        let points: PackedVector3Array = array(ArrayType::VERTEX).try_to().unwrap_or_default();
        let indices = match array(ArrayType::INDEX).try_to::<PackedInt32Array>() {
            Ok(indices) => each(indices.as_slice(), |&index| whole("an index", index))?,
            Err(_) => memory::collect(0..points.len() as u32)?,
        };
        let is_triangles = source.clone().try_cast::<ArrayMesh>().map_or(true, |mesh| {
            mesh.surface_get_primitive_type(surface) == PrimitiveType::TRIANGLES
        });
        if !is_triangles || points.is_empty() {
            continue;
        }
        let first = positions.len() as u32;
        for &[a, b, c] in indices.as_chunks().0 {
            // A mirror turns faces inside out.
            let triangle = if basis.determinant() < 0.0 { [a, c, b] } else { [a, b, c] };
            corners.extend(triangle.map(|index| first.saturating_add(index)));
        }
        of_cell.resize(corners.len() / 3, materials.len() as u32);
        materials.push(material(part, surface));

        positions.extend(points.as_slice().iter().map(|&at| Vec3::from((*place * at).to_array())));
        let own: PackedVector3Array = array(ArrayType::NORMAL).try_to().unwrap_or_default();
        normals.extend(own.as_slice().iter().map(|&at| Vec3::from((for_normals * at).to_array())));
        let own: PackedVector2Array = array(ArrayType::TEX_UV).try_to().unwrap_or_default();
        uvs.extend(own.as_slice().iter().map(|at| Vec2::new(at.x, at.y)));
        uvs.resize(positions.len(), Vec2::ZERO);
        let own: PackedColorArray = array(ArrayType::COLOR).try_to().unwrap_or_default();
        colors.extend(own.as_slice().iter().map(|color| color_in(color.linear_to_srgb())));
        colors.resize(positions.len(), color_in(Color::WHITE));
    }
    let mut mesh = Mesh::from_triangles(positions, corners)?;
    if normals.len() == mesh.vertex_count() {
        mesh.set_normals(normals)?;
    }
    mesh.set_uvs(uvs)?;
    mesh.set_colors(colors)?;
    mesh.set_materials(materials, of_cell)?;
    Ok(mesh.into_core(Axes::Godot))
}
