//! What a tile's materials mean.
//!
//! Modeling programs show and export materials by default, and vertex colors only if asked. So a
//! saved tile states its colors as materials with special names, which become vertex colors again
//! here: a town of any number of colors is one submesh.

use foldhash::HashMap;
use glam::Vec3;

use super::Paint;
use crate::mesh::{Labels, Material, Parts, from_linear};
use crate::{Color, Mesh, NONE, Result, memory};

const WALL: &str = "wall_paint";
const ROOF: &str = "roof_paint";
/// Six hexadecimal digits follow. They only tell such materials apart.
const COLOR: &str = "color_";

/// The material that stands for an opaque vertex color.
#[cfg(feature = "io")]
pub(crate) fn material_for(color: Color) -> Material {
    let name = match color {
        Paint::WALL => WALL.to_owned(),
        Paint::ROOF => ROOF.to_owned(),
        Color { r, g, b, .. } => format!("{COLOR}{r:02x}{g:02x}{b:02x}"),
    };
    let mut material = Material::new(name, crate::mesh::to_linear(color).extend(1.0));
    // Without these in a `.mtl` file, Blender exports an extension of glTF for the difference.
    material.finish.settings = "Ks 0.5 0.5 0.5\nNs 10\n".into();
    material
}

/// What follows a word at the start of a material's name, such as the `.001` of a copy.
fn after<'a>(material: &'a Material, word: &str) -> Option<&'a str> {
    let (start, rest) = material.name.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

fn is_untextured(material: &Material) -> bool {
    material.texture.is_none() && material.finish.maps.is_empty()
}

/// The vertex color that a material stands for, if it is no more than that.
fn color_for(material: &Material) -> Option<Color> {
    let digits = after(material, COLOR).and_then(|rest| rest.get(..6));
    let is_ours = digits.is_some_and(|digits| digits.bytes().all(|it| it.is_ascii_hexdigit()))
        || [WALL, ROOF].iter().any(|word| after(material, word).is_some());
    let [r, g, b] = (from_linear(material.color.truncate()) + 0.5).as_u8vec3().into();
    (is_ours && is_untextured(material) && material.color.w == 1.0).then_some(Color::rgb(r, g, b))
}

/// Whether white vertices take the wall's paint under this material. They do unless it has a look
/// of its own, which the light gray of a new material in Blender is not.
pub(super) fn shows_paint(material: &Material) -> bool {
    let light = material.color.truncate();
    let is_blank = [1.0, 0.8].iter().any(|&gray| light.abs_diff_eq(Vec3::splat(gray), 1e-3));
    (is_blank && material.texture.is_none()) || after(material, WALL).is_some()
}

/// A copy with vertex colors in place of the materials that stand for them. It lists only the
/// materials that it uses, and no objects.
pub(super) fn with_plain_colors(mesh: &Mesh) -> Result<Mesh> {
    let mut plain = Mesh { parts: Parts::default(), ..mesh.try_clone()? };
    if mesh.cell_materials().is_none() {
        return Ok(plain);
    }
    let mut colors = mesh.corner_colors()?.map(|own| memory::copy(&own)).transpose()?;
    let (mut kept, mut numbers) = (Vec::new(), HashMap::default());
    let mut of_cell = memory::filled(mesh.cell_count(), NONE)?;
    for run in mesh.material_runs().filter(|run| run.index != NONE) {
        let material = &mesh.materials()[run.index as usize];
        let (own, is_roof) = (color_for(material), after(material, ROOF).is_some());
        if let Some(color) = own.or(is_roof.then_some(Paint::ROOF)) {
            let colors = colors.get_or_insert_default();
            memory::resize(colors, mesh.corners().len(), Paint::WALL)?;
            let [from, to] =
                [run.cells.start, run.cells.end].map(|at| mesh.cells.offsets[at as usize]);
            let corners = colors[from as usize..to as usize].iter_mut();
            corners.filter(|corner| **corner == Paint::WALL).for_each(|corner| *corner = color);
        }
        if own.is_none() {
            memory::reserve_table(&mut numbers, 1)?;
            let number = *numbers.entry(run.index).or_insert(kept.len() as u32);
            if number as usize == kept.len() {
                let mut material = material.clone();
                if is_roof {
                    // Its magenta is the vertices' now, and would tint the paint.
                    material.color = Vec3::ONE.extend(material.color.w);
                }
                memory::push(&mut kept, material)?;
            }
            of_cell[run.cells.start as usize..run.cells.end as usize].fill(number);
        }
    }
    colors.map(|colors| plain.set_corner_colors(colors)).transpose()?;
    plain.parts.materials = Labels::new(kept, of_cell);
    Ok(plain)
}
