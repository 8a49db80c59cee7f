//! Writing binary glTF 2.0.

use std::borrow::Cow;
use std::io::Write;

use glam::{DVec3, Vec3};
use serde_json::{Value, json};

use super::contents::Contents;
use super::write_materials::{MaterialWriter, plain_material};
use crate::io::MeshStyle;
use crate::io::draw::color::to_linear;
use crate::io::mesh::cube;
use crate::io::mesh::survey::stated_origin;
use crate::mesh::Value as _;
use crate::{Axes, Color, Csr, Mesh, NONE, Result, memory};

// The codes that glTF takes from OpenGL.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const LINES: u32 = 1;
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
    let origin = stated_origin(&mesh);
    let objects = memory::collect(objects.iter().map(|(name, object)| (*name, &**object, origin)))?;
    describe(&mesh, &objects, false)?.write(out)
}

/// Writes named meshes that share one list of materials, each at a place and with lines round its cube.
pub fn write_objects(objects: &[(String, Mesh, Vec3)], out: &mut dyn Write) -> Result<()> {
    let mut drawn = memory::with_capacity(objects.len())?;
    for (_, mesh, _) in objects {
        drawn.push(mesh.split_for_drawing()?);
    }
    let objects =
        objects.iter().zip(&drawn).map(|(it, mesh)| (it.0.as_str(), mesh, it.2.as_dvec3()));
    let none = Mesh::default();
    describe(drawn.first().unwrap_or(&none), &memory::collect(objects)?, true)?.write(out)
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

/// The file of some objects, each with a name and an origin, that have the materials of `mesh`.
fn describe<'a>(
    mesh: &'a Mesh,
    objects: &[(&str, &'a Mesh, DVec3)],
    with_cubes: bool,
) -> Result<Contents<'a>> {
    let (mut contents, meshes) = (Contents::new(), || objects.iter().map(|object| object.1));
    let is_opaque = meshes().flat_map(Mesh::colors).flatten().all(|color| color.a == 255);
    let has_uvs = meshes().chain([mesh]).any(|mesh| mesh.uvs().is_some());
    let mut materials =
        MaterialWriter { contents: &mut contents, is_opaque, has_uvs, images: Default::default() };
    mesh.materials().iter().for_each(|material| materials.add(material));
    if meshes().flat_map(Mesh::material_runs).any(|run| run.index == NONE) {
        contents.add("materials", plain_material(is_opaque));
    }
    let cube = (with_cubes && !objects.is_empty()).then(|| cube_lines(&mut contents));
    for &(name, object, origin) in objects {
        let origin = Axes::Gltf.from_core(origin) + 0.0;
        let mut primitives =
            if object.cell_count() > 0 { primitives(&mut contents, object)? } else { Vec::new() };
        primitives.extend(cube.clone());
        let mesh = contents.add("meshes", json!({"name": name, "primitives": primitives}));
        let mut node = json!({"name": name, "mesh": mesh});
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

fn floats(kind: &str) -> Value {
    json!({"componentType": FLOAT, "type": kind})
}

fn y_up(core: Vec3) -> Vec3 {
    Axes::Gltf.from_core(core)
}

/// Adds the accessor of some positions, given the box round them.
fn positions<'a>(contents: &mut Contents<'a>, all: &'a [Vec3], bounds: (Vec3, Vec3)) -> Value {
    let [one, other] = <[Vec3; 2]>::from(bounds).map(y_up);
    let mut position = floats("VEC3");
    position["min"] = json!(one.min(other).as_dvec3().to_array());
    position["max"] = json!(one.max(other).as_dvec3().to_array());
    contents.accessor(position, ARRAY_BUFFER, all, y_up)
}

fn indices<'a>(contents: &mut Contents<'a>, all: &'a [u32]) -> Value {
    let kind = json!({"componentType": UNSIGNED_INT, "type": "SCALAR"});
    contents.accessor(kind, ELEMENT_ARRAY_BUFFER, all, |index| index)
}

/// Adds the buffers of the unit cube's edges, and gives their primitive.
fn cube_lines(contents: &mut Contents) -> Value {
    let corners = positions(contents, &cube::CORNERS, (Vec3::ZERO, Vec3::ONE));
    json!({"attributes": {"POSITION": corners}, "indices": indices(contents, &cube::EDGES), "mode": LINES})
}

/// Adds the buffers of a mesh, and gives a primitive for each of its materials.
fn primitives<'a>(contents: &mut Contents<'a>, mesh: &'a Mesh) -> Result<Vec<Value>> {
    let bounds = mesh.bounds().unwrap_or_default();
    let mut attributes = json!({"POSITION": positions(contents, mesh.positions(), bounds)});
    if let Some(normals) = mesh.normals() {
        attributes["NORMAL"] = contents.accessor(floats("VEC3"), ARRAY_BUFFER, normals, y_up);
    }
    if let Some(uvs) = mesh.uvs() {
        let from_top = |uv| Axes::Gltf.uv(uv);
        attributes["TEXCOORD_0"] = contents.accessor(floats("VEC2"), ARRAY_BUFFER, uvs, from_top);
    }
    if let Some(colors) = mesh.colors() {
        let kind = json!({"componentType": UNSIGNED_SHORT, "type": "VEC4", "normalized": true});
        attributes["COLOR_0"] = contents.accessor(kind, ARRAY_BUFFER, colors, |color| {
            (to_linear(color).extend(f32::from(color.a) / 255.0) * 65535.0 + 0.5).as_u16vec4()
        });
    }
    let triangles = mesh.triangles()?;
    let primitives = mesh.material_runs().map(|run| {
        let indices = indices(contents, triangles[run.triangles].as_flattened());
        // The plain material comes after the mesh's own.
        let material = mesh.materials().len().min(run.index as usize);
        json!({"attributes": attributes, "indices": indices, "material": material})
    });
    Ok(primitives.collect())
}
