//! Writing a mesh as JSON.

use std::io::Write;

use glam::DVec3;
use serde_json::json;

use super::survey::stated_origin;
use crate::io::MeshStyle;
use crate::io::rows::{Text, write_rows};
use crate::mesh::Material;
use crate::{Mesh, NONE, Result, memory};

pub(super) fn write(mesh: &Mesh, style: &MeshStyle, out: &mut dyn Write) -> Result<()> {
    let (adjacency, vertices, cells) = (mesh.adjacency()?, mesh.vertex_count(), mesh.cell_count());
    // Most readers parse to f64. The digits of the widened value are exact for them and for f32.
    let floats = |text: &mut Text, values: &[f32]| {
        list(text, values, |text, &value| text.float(f64::from(value)))
    };
    let id = |text: &mut Text, (q, r, index): (i32, i32, u32)| {
        list(text, [q.into(), r.into(), i64::from(index)], Text::integer)
    };
    let mut object = Object { out, before_key: "{" };

    object.array("positions", vertices, |text, at| floats(text, mesh.positions()[at].as_ref()))?;
    object.array("cells", cells, |text, cell| {
        list(text, mesh.cells().of(cell as u32).iter().copied(), Text::integer)
    })?;
    object.array("neighbors", cells, |text, cell| {
        let all = if style.is_wall(cell as u32) { &[] } else { adjacency.of(cell as u32) };
        list(text, all.iter().copied().filter(|&other| !style.is_wall(other)), Text::integer)
    })?;
    let (ids, dual) = mesh.ids.numbers();
    for (key, ids) in ["cell_ids", "vertex_ids"].into_iter().zip(ids) {
        if let Some(ids) = ids {
            object.array(key, ids.len(), |text, at| id(text, ids[at].into()))?;
        }
    }
    if dual {
        object.out.write_all(b",\n\"dual\":true")?;
    }
    let mut walls = Vec::new();
    for cell in style.walls.iter().flat_map(|walls| walls.cells()) {
        memory::push(&mut walls, cell)?;
    }
    if !walls.is_empty() {
        object.array("walls", walls.len(), |text, at| text.integer(walls[at]))?;
    }
    if !style.path.is_empty() {
        object.array("path", style.path.len(), |text, at| text.integer(style.path[at]))?;
    }
    let origin = stated_origin(mesh);
    if origin != DVec3::ZERO {
        object.array("origin", 3, |text, axis| text.float(origin[axis]))?;
    }
    for (prefix, attributes) in [("", &mesh.attributes), ("corner_", &mesh.corner_attributes)] {
        let key = |name| format!("{prefix}{name}");
        if let Some(colors) = &attributes.colors {
            let channels = |at: usize| bytemuck::cast::<_, [u8; 4]>(colors[at]);
            object.array(&key("colors"), colors.len(), |text, at| {
                list(text, channels(at), Text::integer)
            })?;
        }
        if let Some(normals) = &attributes.normals {
            object.array(&key("normals"), normals.len(), |text, at| {
                floats(text, normals[at].as_ref())
            })?;
        }
        if let Some(uvs) = &attributes.uvs {
            object.array(&key("uvs"), uvs.len(), |text, at| floats(text, uvs[at].as_ref()))?;
        }
    }
    let label =
        |text: &mut Text, index| if index == NONE { text.put("null") } else { text.integer(index) };
    if let Some(of_cell) = mesh.cell_materials() {
        object.array("materials", mesh.materials().len(), |text, at| {
            let Material { name, color, texture, .. } = &mesh.materials()[at];
            let texture = texture.as_ref().map(|texture| &texture.path);
            text.put(
                &json!({"name": name, "color": color.to_array(), "texture": texture}).to_string(),
            )
        })?;
        object.array("cell_materials", cells, |text, cell| label(text, of_cell[cell]))?;
    }
    if let Some(of_cell) = mesh.cell_objects() {
        let names = mesh.objects();
        object.array("objects", names.len(), |text, at| text.put(&json!(names[at]).to_string()))?;
        object.array("cell_objects", cells, |text, cell| label(text, of_cell[cell]))?;
    }
    Ok(out.write_all(b"}\n")?)
}

struct Object<'a> {
    out: &'a mut dyn Write,
    before_key: &'static str,
}

impl Object<'_> {
    fn array(
        &mut self,
        key: &str,
        count: usize,
        item: impl Fn(&mut Text, usize) -> Result<()> + Sync,
    ) -> Result<()> {
        write!(self.out, "{}\"{key}\":[", std::mem::replace(&mut self.before_key, ",\n"))?;
        write_rows(self.out, count, |text, index| {
            if index > 0 {
                text.put(",")?;
            }
            item(text, index)
        })?;
        Ok(self.out.write_all(b"]")?)
    }
}

#[inline]
fn list<T>(
    text: &mut Text,
    items: impl IntoIterator<Item = T>,
    put: impl Fn(&mut Text, T) -> Result<()>,
) -> Result<()> {
    text.put("[")?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            text.put(",")?;
        }
        put(text, item)?;
    }
    text.put("]")
}
