//! Writing binary glTF 2.0.

use std::io::Write;

use bytemuck::Pod;
use glam::{Vec3, vec2};
use serde_json::{Value, json};

use crate::io::MeshStyle;
use crate::io::draw::color::to_linear;
use crate::{Axes, Color, Csr, Mesh, Result, memory};

// The codes that glTF takes from OpenGL.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

pub(super) fn write(mesh: &Mesh, style: &MeshStyle, out: &mut dyn Write) -> Result<()> {
    if style.cell_colors.is_some()
        || style.walls.is_some_and(|walls| walls.cells().next().is_some())
    {
        return write(&with_cell_colors(mesh, style)?, &MeshStyle::default(), out);
    }
    let (document, buffer_bytes) = describe(mesh);
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let total = 20 + text.len() as u64 + if buffer_bytes > 0 { 8 + buffer_bytes } else { 0 };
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
    if buffer_bytes == 0 {
        return Ok(());
    }
    out.write_all([word(buffer_bytes), *b"BIN\0"].as_flattened())?;
    // In the order of the accessors.
    stream(out, mesh.positions(), |at| Axes::Gltf.from_core(at))?;
    stream(out, mesh.normals().unwrap_or_default(), |normal| Axes::Gltf.from_core(normal))?;
    // glTF counts V from the top of a texture.
    stream(out, mesh.uvs().unwrap_or_default(), |uv| vec2(uv.x, 1.0 - uv.y))?;
    stream(out, mesh.colors().unwrap_or_default(), |color| {
        (to_linear(color).extend(f32::from(color.a) / 255.0) * 65535.0 + 0.5).as_u16vec4()
    })?;
    Ok(out.write_all(bytemuck::cast_slice(mesh.triangles()?))?)
}

/// The JSON chunk, and the length of the binary one.
fn describe(mesh: &Mesh) -> (Value, u64) {
    let asset = json!({"version": "2.0", "generator": "quadrille"});
    // glTF allows no empty accessor, so a mesh with no cells is a scene with an empty node.
    let Some((min, max)) = mesh.bounds().filter(|_| mesh.cell_count() > 0) else {
        return (
            json!({"asset": asset, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"name": "mesh"}]}),
            0,
        );
    };
    let (mut accessors, mut views, mut end) = (Vec::new(), Vec::new(), 0);
    let mut add = |mut accessor: Value, count: usize, item_bytes: u64, target: u32| {
        let length = count as u64 * item_bytes;
        (accessor["bufferView"], accessor["count"]) = (views.len().into(), count.into());
        views.push(json!({"buffer": 0, "byteOffset": end, "byteLength": length, "target": target}));
        accessors.push(accessor);
        end += length;
        accessors.len() - 1
    };
    let [one, other]: [Vec3; 2] = [min, max].map(|corner| Axes::Gltf.from_core(corner));
    let [min, max] = [one.min(other), one.max(other)].map(|corner| corner.as_dvec3().to_array());
    let color = json!({"componentType": UNSIGNED_SHORT, "type": "VEC4", "normalized": true});
    let mut attributes = json!({});
    for (name, present, item_bytes, accessor) in [
        (
            "POSITION",
            true,
            12,
            json!({"componentType": FLOAT, "type": "VEC3", "min": min, "max": max}),
        ),
        ("NORMAL", mesh.normals().is_some(), 12, json!({"componentType": FLOAT, "type": "VEC3"})),
        ("TEXCOORD_0", mesh.uvs().is_some(), 8, json!({"componentType": FLOAT, "type": "VEC2"})),
        ("COLOR_0", mesh.colors().is_some(), 8, color),
    ] {
        if present {
            attributes[name] = add(accessor, mesh.vertex_count(), item_bytes, ARRAY_BUFFER).into();
        }
    }
    let index = json!({"componentType": UNSIGNED_INT, "type": "SCALAR"});
    let indices = add(index, 3 * mesh.triangle_count(), 4, ELEMENT_ARRAY_BUFFER);
    let opaque = mesh.colors().unwrap_or_default().iter().all(|color| color.a == 255);
    let document = json!({
        "asset": asset,
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "mesh", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": indices, "material": 0}]}],
        // The default material is a metal, which is black without an environment to reflect.
        "materials": [{
            "pbrMetallicRoughness": {"metallicFactor": 0.0, "roughnessFactor": 0.9},
            "alphaMode": if opaque { "OPAQUE" } else { "BLEND" },
            "doubleSided": true,
        }],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": end}],
    });
    (document, end)
}

/// The mesh with a vertex for each corner, since glTF has colors only at vertices.
fn with_cell_colors(mesh: &Mesh, style: &MeshStyle) -> Result<Mesh> {
    let corners = mesh.corners();
    Mesh::check_size(corners.len(), mesh.cell_count(), corners.len())?;
    let positions =
        memory::collect(corners.iter().map(|&vertex| mesh.positions()[vertex as usize]))?;
    let (offsets, items) =
        (memory::copy(mesh.cells().offsets())?, memory::collect(0..corners.len() as u32)?);
    let mut split = Mesh::trusted(positions, Csr { offsets, items });
    split.attributes = mesh.attributes.pick(corners)?;
    let white = || memory::filled(corners.len(), Color::rgb(255, 255, 255));
    let mut colors = split.attributes.colors.take().map_or_else(white, Ok)?;
    for (corners, cell) in mesh.cells().ranges().zip(0..) {
        if let Some(color) = style.color_of(cell) {
            colors[corners].fill(color);
        }
    }
    split.set_colors(colors).map(|()| split)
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
