//! Writing Wavefront OBJ.

use std::io::Write;

use glam::Vec3;

use crate::io::rows::{Text, write_rows};
use crate::{Axes, Color, Mesh, Result};

pub fn write(mesh: &Mesh, out: &mut dyn Write) -> Result<()> {
    let (vertices, y_up) =
        (mesh.vertex_count(), |core: Vec3| Axes::Gltf.from_core(core).to_array());
    writeln!(out, "# {vertices} vertices, {} cells, Y up", mesh.cell_count())?;
    write_rows(out, vertices, |text, vertex| {
        let at = y_up(mesh.positions()[vertex]);
        let Some(Color { r, g, b, .. }) = mesh.colors().map(|colors| colors[vertex]) else {
            return line(text, "v", at);
        };
        let shares = [r, g, b].map(|channel| (f32::from(channel) * (1e4 / 255.0)).round() / 1e4);
        line(text, "v", at.into_iter().chain(shares))
    })?;
    if let Some(uvs) = mesh.uvs() {
        write_rows(out, vertices, |text, vertex| line(text, "vt", uvs[vertex].to_array()))?;
    }
    if let Some(normals) = mesh.normals() {
        write_rows(out, vertices, |text, vertex| line(text, "vn", y_up(normals[vertex])))?;
    }
    let (uvs, normals) = (mesh.uvs().is_some(), mesh.normals().is_some());
    write_rows(out, mesh.cell_count(), |text, cell| {
        text.put("f")?;
        for &vertex in mesh.cells().of(cell as u32) {
            let mut buffer = itoa::Buffer::new();
            let number = buffer.format(vertex + 1);
            text.put(" ")?;
            text.put(number)?;
            if uvs || normals {
                text.put("/")?;
                text.put(if uvs { number } else { "" })?;
            }
            if normals {
                text.put("/")?;
                text.put(number)?;
            }
        }
        text.put("\n")
    })
}

#[inline]
fn line(text: &mut Text, keyword: &str, values: impl IntoIterator<Item = f32>) -> Result<()> {
    text.put(keyword)?;
    for value in values {
        text.put(" ")?;
        // Adding 0 turns the -0 that a change of axes makes into 0.
        text.float(value + 0.0)?;
    }
    text.put("\n")
}
