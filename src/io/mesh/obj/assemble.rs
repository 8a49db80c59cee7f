//! Making a mesh of an OBJ file's statements.

use foldhash::HashSet;
use glam::{DVec3, Vec2, Vec3, Vec4};

use super::labels::Marks;
use super::mtl;
use super::statements::{CornerValues, Statements};
use super::words::{Words, each_statement};
use crate::io::mesh::notes::{Notes, STILL_NAMED, quoted};
use crate::io::mesh::reading::{Reading, Setter, set_where_given};
use crate::io::mesh::survey;
use crate::mesh::{Finish, Labels, Material, Value};
use crate::{Axes, Color, Error, Mesh, NONE, Result, memory};

pub(super) fn assemble(file: Statements, text: &[u8], reading: &mut Reading) -> Result<Mesh> {
    let (vertices, (farthest, at)) = (file.positions.len(), file.farthest_ahead);
    if farthest > vertices as i64 {
        let problem = format!("names no vertex; the file has only {vertices}");
        return Err(Words::new(text, 0).bad_word(at, &problem));
    }
    ensure!(vertices > 0, "there is no `v` line, so no mesh; give a Wavefront OBJ or a glTF file");
    let (axes, left_out) = (reading.axes, &mut reading.left_out);
    left_out.append(file.skipped);
    let mut mesh = Mesh::trusted(file.positions, file.cells);
    if survey::is_coarse(&mesh) {
        survey::keep_detail(&mut mesh, &exact_positions(text, axes, vertices)?, left_out)?;
    }
    set_colors(&mut mesh, file.colors, left_out)?;
    set_values(&mut mesh, file.uvs, Vec2::NAN, [Mesh::set_uvs, Mesh::set_corner_uvs], left_out)?;
    let setters = [Mesh::set_normals, Mesh::set_corner_normals];
    set_values(&mut mesh, file.normals, Vec3::NAN, setters, left_out)?;
    left_out.add_if(file.smooths && mesh.normals().is_none(), "smoothing groups");
    set_objects(&mut mesh, &file.objects, &file.groups, left_out)?;

    let (mut materials, unread) = read_libraries(&file.libraries, reading)?;
    let mut names = memory::collect(materials.iter().map(|material| material.name.clone()))?;
    let of_cell = file.materials.number(mesh.cell_count(), &mut names)?;
    let is_complete = unread.is_empty() && !file.libraries.is_empty();
    let finish = Finish { defined_in: Some(unread.into()), ..Finish::default() };
    for name in names.drain(materials.len()..) {
        if is_complete {
            reading.left_out.add(format!(
                "the material {}, which no .mtl file defines {STILL_NAMED}",
                quoted(&name)
            ));
        }
        let named = Material { finish: finish.clone(), ..Material::new(name, Vec4::ONE) };
        memory::push(&mut materials, named)?;
    }
    mesh.parts.materials = Labels::new(materials, of_cell);
    let mut names = mesh.materials().iter().map(|material| &material.name).chain(mesh.objects());
    let is_garbled = names.any(|name| name.contains(char::REPLACEMENT_CHARACTER));
    reading.left_out.add_if(is_garbled, "letters of names that are not UTF-8");
    Ok(mesh)
}

/// The vertices again, with all their digits. Few files need this second pass.
fn exact_positions(text: &[u8], axes: Axes, count: usize) -> Result<Vec<DVec3>> {
    let mut positions = memory::with_capacity(count)?;
    each_statement(text, |keyword, words| {
        match keyword {
            [b'v' | b'V'] => {
                let mut number = || if words.more() { words.float() } else { Ok(0.0) };
                positions.push(axes.to_core(DVec3::new(number()?, number()?, number()?)) + 0.0);
            }
            keyword if Statements::takes_name(keyword) => drop(words.name()),
            _ => {}
        }
        Ok(())
    })?;
    Ok(positions)
}

fn set_colors(mesh: &mut Mesh, mut colors: Vec<Vec3>, left_out: &mut Notes) -> Result<()> {
    if colors.is_empty() {
        return Ok(());
    }
    // Most programs write shares of 1, which a bright light can exceed. A few write bytes.
    let given = || colors.iter().filter(|color| !color.is_nan());
    let most = given().fold(0.0, |most, color| color.max_element().max(most));
    let in_bytes = most > 1.0 && given().all(|color| color.floor() == *color);
    let scale = if in_bytes { 1.0 } else { 255.0 };
    left_out.add_if(most * scale > 255.5, "the part of vertex colors that is brighter than white");
    memory::resize(&mut colors, mesh.vertex_count(), Vec3::NAN)?;
    let color = |color: &Vec3| {
        let [r, g, b] = (*color * scale + 0.5).as_u8vec3().into();
        if color.is_nan() { Color::UNUSED } else { Color::rgb(r, g, b) }
    };
    mesh.set_colors(memory::collect(colors.iter().map(color))?)
}

/// Sets UVs or normals with one of two functions: by vertex, or by corner.
fn set_values<T: Value + bytemuck::Pod>(
    mesh: &mut Mesh,
    CornerValues { values, mut of_corner, .. }: CornerValues<T>,
    none: T,
    [by_vertex, by_corner]: [Setter<T>; 2],
    left_out: &mut Notes,
) -> Result<()> {
    if of_corner.is_empty() {
        left_out.add_if(!values.is_empty(), "UVs or normals that no face uses");
        return Ok(());
    }
    let numbers: &[f32] = bytemuck::cast_slice(&values);
    if values.len() == mesh.vertex_count()
        && of_corner == mesh.corners()
        && numbers.iter().fold(true, |all, number| all & number.is_finite())
    {
        return by_vertex(mesh, values);
    }
    let is_astray = |&index: &u32| index != NONE && index as usize >= values.len();
    left_out.add_if(
        !values.is_empty() && of_corner.iter().any(is_astray),
        "UVs or normals that faces name and the file lacks",
    );
    memory::resize(&mut of_corner, mesh.corners().len(), NONE)?;
    let value = |&index: &u32| values.get(index as usize).copied().unwrap_or(none);
    set_where_given(mesh, memory::collect(of_corner.iter().map(value))?, by_corner)
}

/// Many programs write `g` where others write `o`, so groups are the objects of a file without any.
fn set_objects(mesh: &mut Mesh, objects: &Marks, groups: &Marks, notes: &mut Notes) -> Result<()> {
    let labels = |marks: &Marks| {
        let mut names = Vec::new();
        marks.number(mesh.cell_count(), &mut names).map(|of_cell| Labels::new(names, of_cell))
    };
    let (objects, groups) = (labels(objects)?, labels(groups)?);
    let (has_objects, has_groups) = (!objects.list().is_empty(), !groups.list().is_empty());
    notes.add_if(has_objects && has_groups && groups != objects, "groups within objects");
    mesh.parts.objects = if has_objects { objects } else { groups };
    Ok(())
}

/// The materials of the files that `mtllib` lines name, and the files that could not be read.
fn read_libraries(lines: &[String], reading: &mut Reading) -> Result<(Vec<Material>, Vec<String>)> {
    let (mut materials, mut unread, mut seen) = (Vec::new(), Vec::new(), HashSet::default());
    for line in lines {
        // The format puts spaces between names, but programs write a name with spaces as it is.
        let is_list = reading.folder.read(line).is_err()
            && line.split_ascii_whitespace().all(|name| name.to_lowercase().ends_with(".mtl"));
        for name in line.split(|letter: char| is_list && letter.is_ascii_whitespace()) {
            match reading.folder.read(name) {
                Ok(bytes) if seen.insert(bytes.as_ptr()) => {
                    mtl::read(&bytes, reading, &mut materials)?;
                    reading.reworded.add_if(bytes.contains(&b'#'), "comments are not kept");
                }
                Err(error @ Error::OutOfMemory(_)) => return Err(error),
                Err(why) if !name.is_empty() => {
                    reading.left_out.add(format!(
                        "the materials in {}, since {why} {STILL_NAMED}",
                        quoted(name)
                    ));
                    memory::push(&mut unread, name.to_owned())?;
                }
                _ => {}
            }
        }
    }
    Ok((materials, unread))
}
