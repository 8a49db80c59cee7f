//! Writing binary glTF 2.0.

use std::borrow::Cow;
use std::io::Write;

use bytemuck::Pod;
use glam::{DVec3, Vec3};
use serde_json::{Value, json};

use super::write_materials::{MaterialWriter, plain_material};
use crate::io::MeshStyle;
use crate::io::draw::color::to_linear;
use crate::io::mesh::survey::stated_origin;
use crate::mesh::Value as _;
use crate::{Axes, Color, Csr, Mesh, NONE, Result, memory};

// The codes that glTF takes from OpenGL.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

pub fn write(mesh: &Mesh, style: &MeshStyle, out: &mut dyn Write) -> Result<()> {
    let mut mesh = Cow::Borrowed(mesh);
    if style.cell_colors.is_some()
        || style.walls.is_some_and(|walls| walls.cells().next().is_some())
    {
        mesh = Cow::Owned(with_cell_colors(&mesh, style)?);
    }
    if mesh.has_seams() || mesh.cell_materials().is_some() {
        mesh = Cow::Owned(mesh.split_for_drawing()?);
    }
    let objects = objects(&mesh)?;
    describe(&mesh, &objects)?.write(out)
}

/// The mesh with the style's colors at its corners, since glTF has none for cells.
fn with_cell_colors(mesh: &Mesh, style: &MeshStyle) -> Result<Mesh> {
    let mut colors = match mesh.corner_colors()? {
        Some(own) => memory::copy(&own)?,
        None => memory::filled(mesh.corners().len(), Color::UNUSED)?,
    };
    for (corners, cell) in mesh.cells().ranges().zip(0..) {
        if let Some(color) = style.color_of(cell) {
            colors[corners].fill(color);
        }
    }
    let mut colored = mesh.try_clone()?;
    colored.set_corner_colors(colors).map(|()| colored)
}

/// The name and the cells of each object that has any.
fn objects(mesh: &Mesh) -> Result<Vec<(&str, Cow<'_, Mesh>)>> {
    let name = |object: u32| mesh.objects().get(object as usize).map_or("mesh", String::as_str);
    if mesh.object_runs().nth(1).is_none() {
        return Ok(mesh.object_runs().map(|run| (name(run.index), Cow::Borrowed(mesh))).collect());
    }
    let (last, of_cell) = (mesh.objects().len(), mesh.cell_objects().unwrap_or_default());
    let cells = Csr::grouped(last + 1, of_cell.iter().map(|&it| it.min(last as u32)).zip(0..))?;
    let mut objects = Vec::new();
    for (cells, object) in cells.iter().zip(0..).filter(|(cells, _)| !cells.is_empty()) {
        memory::push(&mut objects, (name(object), Cow::Owned(mesh.submesh(cells)?)))?;
    }
    Ok(objects)
}

fn describe<'a>(mesh: &'a Mesh, objects: &'a [(&str, Cow<Mesh>)]) -> Result<Contents<'a>> {
    let asset = json!({"version": "2.0", "generator": "quadrille"});
    let json = json!({"asset": asset, "scene": 0});
    let mut contents = Contents { json, parts: Vec::new(), length: 0 };
    let is_opaque = mesh.colors().unwrap_or_default().iter().all(|color| color.a == 255);
    let has_uvs = mesh.uvs().is_some();
    let mut materials =
        MaterialWriter { contents: &mut contents, is_opaque, has_uvs, images: Default::default() };
    mesh.materials().iter().for_each(|material| materials.add(material));
    if mesh.material_runs().any(|run| run.index == NONE) {
        contents.add("materials", plain_material(is_opaque));
    }
    let origin = Axes::Gltf.from_core(stated_origin(mesh)) + 0.0;
    for (name, object) in objects {
        let primitives = contents.primitives(object)?;
        let shape = contents.add("meshes", json!({"name": name, "primitives": primitives}));
        let mut node = json!({"name": name, "mesh": shape});
        if origin != DVec3::ZERO {
            node["translation"] = json!(origin.to_array());
        }
        contents.add("nodes", node);
    }
    // glTF allows no empty accessor, so a mesh with no cells is a scene with an empty node.
    if objects.is_empty() {
        contents.add("nodes", json!({}));
    }
    contents.add("scenes", json!({"nodes": Vec::from_iter(0..objects.len().max(1))}));
    Ok(contents)
}

type Part<'a> = Box<dyn Fn(&mut dyn Write) -> Result<()> + 'a>;

/// The JSON chunk, and what writes each part of the binary one.
pub(super) struct Contents<'a> {
    json: Value,
    parts: Vec<Part<'a>>,
    length: u64,
}

impl<'a> Contents<'a> {
    /// Adds an item to a list of the file, and gives its index. A list may not be empty, so it
    /// starts with its first item.
    pub fn add(&mut self, list: &str, item: Value) -> usize {
        let list = &mut self.json[list];
        match list.as_array_mut() {
            Some(items) => items.push(item),
            None => *list = json!([item]),
        }
        list.as_array().map_or(0, |items| items.len() - 1)
    }

    /// Adds a buffer view, which `part` fills up to a multiple of 4 bytes.
    fn view(&mut self, mut view: Value, length: u64, part: Part<'a>) -> usize {
        (view["buffer"], view["byteOffset"]) = (0.into(), self.length.into());
        view["byteLength"] = length.into();
        self.length += length.next_multiple_of(4);
        self.parts.push(part);
        self.add("bufferViews", view)
    }

    /// Adds the buffer view of a picture.
    pub fn picture(&mut self, bytes: &'a [u8]) -> usize {
        let padding = &[0; 3][..bytes.len().next_multiple_of(4) - bytes.len()];
        let write = move |out: &mut dyn Write| {
            Ok(out.write_all(bytes).and_then(|()| out.write_all(padding))?)
        };
        self.view(json!({}), bytes.len() as u64, Box::new(write))
    }

    /// Adds an accessor of converted items.
    fn accessor<T: Copy, U: Pod>(
        &mut self,
        mut accessor: Value,
        target: u32,
        items: &'a [T],
        convert: impl Fn(T) -> U + 'a,
    ) -> Value {
        let length = items.len() as u64 * size_of::<U>() as u64;
        let write = move |out: &mut dyn Write| stream(out, items, &convert);
        let view = self.view(json!({"target": target}), length, Box::new(write));
        (accessor["bufferView"], accessor["count"]) = (view.into(), items.len().into());
        self.add("accessors", accessor).into()
    }

    /// Adds the buffers of a mesh, and gives a primitive for each of its materials.
    fn primitives(&mut self, mesh: &'a Mesh) -> Result<Vec<Value>> {
        let (floats, y_up) = (
            |kind: &str| json!({"componentType": FLOAT, "type": kind}),
            |core: Vec3| Axes::Gltf.from_core(core),
        );
        let [one, other] = <[Vec3; 2]>::from(mesh.bounds().unwrap_or_default()).map(y_up);
        let mut position = floats("VEC3");
        position["min"] = json!(one.min(other).as_dvec3().to_array());
        position["max"] = json!(one.max(other).as_dvec3().to_array());
        let mut attributes =
            json!({"POSITION": self.accessor(position, ARRAY_BUFFER, mesh.positions(), y_up)});
        if let Some(normals) = mesh.normals() {
            attributes["NORMAL"] = self.accessor(floats("VEC3"), ARRAY_BUFFER, normals, y_up);
        }
        if let Some(uvs) = mesh.uvs() {
            let from_top = |uv| Axes::Gltf.uv(uv);
            attributes["TEXCOORD_0"] = self.accessor(floats("VEC2"), ARRAY_BUFFER, uvs, from_top);
        }
        if let Some(colors) = mesh.colors() {
            let kind = json!({"componentType": UNSIGNED_SHORT, "type": "VEC4", "normalized": true});
            attributes["COLOR_0"] = self.accessor(kind, ARRAY_BUFFER, colors, |color| {
                (to_linear(color).extend(f32::from(color.a) / 255.0) * 65535.0 + 0.5).as_u16vec4()
            });
        }
        let triangles = mesh.triangles()?;
        let primitives = mesh.material_runs().map(|run| {
            let kind = json!({"componentType": UNSIGNED_INT, "type": "SCALAR"});
            let indices = triangles[run.triangles].as_flattened();
            let indices = self.accessor(kind, ELEMENT_ARRAY_BUFFER, indices, |index| index);
            // The plain material comes after the mesh's own.
            let material = mesh.materials().len().min(run.index as usize);
            json!({"attributes": attributes, "indices": indices, "material": material})
        });
        Ok(primitives.collect())
    }

    fn write(mut self, out: &mut dyn Write) -> Result<()> {
        if self.length > 0 {
            self.add("buffers", json!({"byteLength": self.length}));
        }
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let total = 20 + text.len() as u64 + if self.length > 0 { 8 + self.length } else { 0 };
        ensure_limit!(
            total <= u32::MAX.into(),
            "the mesh needs {total} bytes, and a .glb file holds at most {}; write it in parts",
            u32::MAX
        );
        let word = |value: u64| (value as u32).to_le_bytes();
        out.write_all(
            [*b"glTF", word(2), word(total), word(text.len() as u64), *b"JSON"].as_flattened(),
        )?;
        out.write_all(&text)?;
        if self.length > 0 {
            out.write_all([word(self.length), *b"BIN\0"].as_flattened())?;
        }
        self.parts.iter().try_for_each(|part| part(out))
    }
}

/// Writes converted items without a copy of them all.
fn stream<T: Copy, U: Pod>(
    out: &mut dyn Write,
    items: &[T],
    convert: impl Fn(T) -> U,
) -> Result<()> {
    const { assert!(cfg!(target_endian = "little"), "glTF buffers are little-endian") };
    let mut converted = Vec::new();
    for items in items.chunks(1 << 13) {
        converted.clear();
        converted.extend(items.iter().copied().map(&convert));
        out.write_all(bytemuck::cast_slice(&converted))?;
    }
    Ok(())
}
