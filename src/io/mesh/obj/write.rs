//! Writing Wavefront OBJ.

use std::io::Write;

use foldhash::HashSet;
use glam::{DVec3, Vec2, Vec3};

use super::mtl::defined_elsewhere;
use super::names::{NO_MATERIAL, Names, on_one_line};
use crate::io::mesh::{cube, survey};
use crate::io::rows::{Text, write_rows};
use crate::{Axes, Color, Mesh, NONE, Result};

/// How the comment at the top of each file ends.
pub(super) const HEADER_END: &str = " cells, Y up";

/// Writes a mesh whose materials, if there is a `library`, are in the file of that name.
pub fn write(mesh: &Mesh, library: Option<&str>, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "# {} vertices, {}{HEADER_END}", mesh.vertex_count(), mesh.cell_count())?;
    name_libraries(mesh, library, out)?;
    write_part(mesh, Vec3::ZERO, &mut [1; 3], out)
}

/// Writes named meshes that share one list of materials, each at a place and with lines round its cube.
pub(super) fn write_objects(
    objects: &[(String, Mesh, Vec3)],
    library: Option<&str>,
    out: &mut dyn Write,
) -> Result<()> {
    objects.first().map_or(Ok(()), |(_, mesh, _)| name_libraries(mesh, library, out))?;
    let (guide, mut firsts) = (Mesh::from_triangles(cube::CORNERS.to_vec(), Vec::new())?, [1; 3]);
    for (name, mesh, place) in objects {
        writeln!(out, "o {}", on_one_line(name))?;
        if mesh.cell_materials().is_some_and(|of_cell| of_cell.first() == Some(&NONE)) {
            writeln!(out, "usemtl {NO_MATERIAL}")?;
        }
        write_part(mesh, *place, &mut firsts, out)?;
        let first = firsts[0];
        write_part(&guide, *place, &mut firsts, out)?;
        for [from, to] in cube::EDGES.as_chunks().0 {
            writeln!(out, "l {} {}", first + from, first + to)?;
        }
    }
    Ok(())
}

fn name_libraries(mesh: &Mesh, library: Option<&str>, out: &mut dyn Write) -> Result<()> {
    // Materials of one file share one list, so each list is gone through once.
    let (mut lists, mut named) = (HashSet::default(), HashSet::default());
    let unread = mesh.materials().iter().filter_map(defined_elsewhere);
    let unread = unread.filter(|list| lists.insert(list.as_ptr())).flatten().map(String::as_str);
    for name in library.into_iter().chain(unread).filter(|&name| named.insert(name)) {
        writeln!(out, "mtllib {}", on_one_line(name))?;
    }
    Ok(())
}

/// Writes a mesh at a place. `firsts` are the numbers of the next vertex, UV and normal.
fn write_part(mesh: &Mesh, place: Vec3, firsts: &mut [u32; 3], out: &mut dyn Write) -> Result<()> {
    write_vertices(mesh, place, out)?;
    let (uvs, normals) = (mesh.indexed::<Vec2>()?, mesh.indexed::<Vec3>()?);
    let [first_vertex, first_uv, first_normal] = *firsts;
    Mesh::check_size(
        first_vertex as usize - 1 + mesh.vertex_count(),
        0,
        first_uv.max(first_normal) as usize,
    )?;
    firsts[0] += mesh.vertex_count() as u32;
    firsts[1] += uvs.as_ref().map_or(0, |uvs| uvs.values.len() as u32);
    firsts[2] += normals.as_ref().map_or(0, |normals| normals.values.len() as u32);
    if let Some(uvs) = uvs.as_ref().map(|uvs| &uvs.values) {
        write_rows(out, uvs.len(), |text, at| line(text, "vt", uvs[at].to_array()))?;
    }
    if let Some(normals) = normals.as_ref().map(|normals| &normals.values) {
        let y_up = |at: usize| Axes::Gltf.from_core(normals[at].to_array());
        write_rows(out, normals.len(), |text, at| line(text, "vn", y_up(at)))?;
    }
    let names = (!mesh.parts.is_empty()).then(|| Names::of(mesh));
    write_rows(out, mesh.cell_count(), |text, cell| {
        if let Some(names) = &names {
            name_cell(text, mesh, names, cell as u32)?;
        }
        text.put("f")?;
        for corner in mesh.cells().range(cell as u32) {
            text.put(" ")?;
            text.integer(mesh.corners()[corner] + first_vertex)?;
            if uvs.is_some() || normals.is_some() {
                text.put("/")?;
            }
            if let Some(uvs) = &uvs {
                text.integer(uvs.of_corner[corner] + first_uv)?;
            }
            if let Some(normals) = &normals {
                text.put("/")?;
                text.integer(normals.of_corner[corner] + first_normal)?;
            }
        }
        text.put("\n")
    })
}

fn write_vertices(mesh: &Mesh, place: Vec3, out: &mut dyn Write) -> Result<()> {
    let origin = Axes::Gltf.from_core(survey::stated_origin(mesh));
    // Far out, a reader takes a number at its word, so the shortest digits of an `f32` would move it.
    let needs_all_digits = survey::is_coarse(mesh);
    write_rows(out, mesh.vertex_count(), |text, vertex| {
        // Adding 0 turns the -0 that a change of axes makes into 0.
        let at = Axes::Gltf.from_core(mesh.positions()[vertex] + place) + 0.0;
        text.put("v")?;
        for axis in 0..3 {
            text.put(" ")?;
            if origin != DVec3::ZERO {
                text.float(survey::absolute(origin[axis], at[axis]) + 0.0)?;
            } else if needs_all_digits {
                text.float(f64::from(at[axis]))?;
            } else {
                text.float(at[axis])?;
            }
        }
        let Some(Color { r, g, b, .. }) = mesh.colors().map(|colors| colors[vertex]) else {
            return text.put("\n");
        };
        line(text, "", [r, g, b].map(|channel| (f32::from(channel) * (1e4 / 255.0)).round() / 1e4))
    })
}

/// Writes the object and the material of a cell, where they differ from those of the cell before.
fn name_cell(text: &mut Text, mesh: &Mesh, names: &Names, cell: u32) -> Result<()> {
    let [material, object] = mesh.parts.of(cell);
    let before = cell.checked_sub(1).map_or([NONE; 2], |cell| mesh.parts.of(cell));
    let mut put = |keyword, name| [keyword, name, "\n"].into_iter().try_for_each(|it| text.put(it));
    if object != before[1] {
        put("o ", names.objects.get(object as usize).map_or("", String::as_str))?;
    }
    // Some readers forget the material at a new object.
    if material != before[0] || (object != before[1] && material != NONE) {
        put("usemtl ", names.materials.get(material as usize).map_or(NO_MATERIAL, String::as_str))?;
    }
    Ok(())
}

#[inline]
fn line(text: &mut Text, keyword: &str, values: impl IntoIterator<Item = f32>) -> Result<()> {
    text.put(keyword)?;
    for value in values {
        text.put(" ")?;
        text.float(value + 0.0)?;
    }
    text.put("\n")
}
