//! The text of a `.mtl` file, read and written. Colors in it are linear, as Blender has them.

use std::io::Write;

use glam::{Vec3, Vec4};

use super::names::on_one_line;
use super::words::each_statement;
use crate::io::mesh::notes::quoted;
use crate::io::mesh::reading::Reading;
use crate::io::text;
use crate::mesh::{Finish, Map, Material, Texture};
use crate::{Result, memory};

/// Adds the materials of a file. A fault in one is only noted, so that the mesh still loads.
pub(super) fn read(bytes: &[u8], reading: &mut Reading, all: &mut Vec<Material>) -> Result<()> {
    let (text, before) = (text(bytes), all.len());

    // `Tr` is 1 minus `d`, but some programs write it as `d`. So `d` decides where there are both.
    let mut has_opacity = false;
    each_statement(text.as_bytes(), |keyword, words| {
        let (keyword, rest) = (String::from_utf8_lossy(keyword), words.name());
        if keyword.eq_ignore_ascii_case("newmtl") {
            memory::push(all, Material::new(rest, Vec4::ONE))?;
            has_opacity = false;
        } else if let Some(material) = all[before..].last_mut() {
            statement(&keyword, &rest, material, &mut has_opacity, reading)?;
        } else {
            reading.left_out.add("lines of a .mtl file before its first material");
        }
        Ok(())
    })
}

fn statement(
    keyword: &str,
    rest: &str,
    material: &mut Material,
    has_opacity: &mut bool,
    reading: &mut Reading,
) -> Result<()> {
    let (color, lower) = (&mut material.color, keyword.to_ascii_lowercase());
    let numbers = rest.split('#').next().unwrap_or(rest).split_ascii_whitespace().take(4);
    let numbers = numbers.map(|word| word.parse().ok().filter(|number: &f32| !number.is_nan()));
    let numbers: Vec<f32> = numbers.collect::<Option<_>>().unwrap_or_default();
    let is_map = lower.starts_with("map_")
        || ["bump", "disp", "decal", "refl", "norm"].contains(&lower.as_str());
    match (lower.as_str(), &numbers[..]) {
        ("kd", &[gray]) => *color = Vec3::splat(gray).extend(color.w),
        ("kd", &[r, g, b]) => *color = Vec4::new(r, g, b, color.w),
        ("d", &[opacity]) => (color.w, *has_opacity) = (opacity, true),
        ("tr", &[_]) if *has_opacity => {}
        ("tr", &[clearness]) => color.w = 1.0 - clearness,
        ("kd" | "d" | "tr", _) => reading.left_out.add(format!(
            "{} of the material {}, since it is not plain numbers such as 0.5",
            quoted(&format!("{keyword} {rest}")),
            quoted(&material.name)
        )),
        _ if is_map && !split_options(rest).1.is_empty() => {
            let (options, path) = split_options(rest);
            let texture = reading.folder.texture(path, &mut reading.left_out)?;
            if lower == "map_kd" {
                (material.texture, material.finish.sampling) = (Some(texture), options.to_owned());
            } else {
                let map = Map { slot: keyword.to_owned(), sampling: options.to_owned(), texture };
                memory::push(&mut material.finish.maps, map)?;
            }
        }
        _ => material.finish.settings += &(on_one_line(&format!("{keyword} {rest}")) + "\n"),
    }
    let shown = material.color.clamp(Vec4::ZERO, Vec4::ONE);
    if std::mem::replace(&mut material.color, shown) != shown {
        reading.left_out.add("the part of a material's color that lies outside 0 to 1");
    }
    Ok(())
}

/// The options before a texture's path, each with a space after it, and the path, which may hold
/// spaces itself.
fn split_options(statement: &str) -> (&str, &str) {
    fn first_word(text: &str) -> (&str, &str) {
        let (word, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
        (word, rest.trim_ascii_start())
    }
    let mut rest = statement;
    loop {
        let (option, after) = first_word(rest);
        // How many values the option must have, and how many more numbers it may have.
        let (needed, optional) = match option {
            "-o" | "-s" | "-t" => (1, 2),
            "-mm" => (1, 1),
            "-blendu" | "-blendv" | "-bm" | "-boost" | "-cc" | "-clamp" | "-colorspace"
            | "-imfchan" | "-texres" | "-type" => (1, 0),
            _ => return statement.split_at(statement.len() - rest.len()),
        };
        rest = after;
        for value in 0..needed + optional {
            let (word, after) = first_word(rest);
            if value < needed || word.parse::<f32>().is_ok() {
                rest = after;
            }
        }
    }
}

/// The files that may define a material, if only its name is known and nobody has changed it.
pub(super) fn defined_elsewhere(material: &Material) -> Option<&[String]> {
    let is_blank = material.color == Vec4::ONE && material.texture.is_none();
    material.finish.defined_in.as_deref().filter(|_| is_blank)
}

/// Writes materials under these names. `path_of` says where each texture's picture is.
pub(super) fn write(
    materials: &[Material],
    names: &[String],
    mut path_of: impl FnMut(&Texture) -> Result<String>,
    out: &mut dyn Write,
) -> Result<()> {
    let plain = Finish::default();
    for (material, name) in
        materials.iter().zip(names).filter(|(it, _)| defined_elsewhere(it).is_none())
    {
        let finish = if material.finish.is_gltf { &plain } else { &material.finish };
        let [r, g, b, opacity] = material.color.to_array();
        writeln!(out, "newmtl {name}\nKd {r} {g} {b}\nd {opacity}")?;
        write!(out, "{}", finish.settings)?;
        let own = material.texture.iter().map(|texture| ("map_Kd", &finish.sampling, texture));
        let others = finish.maps.iter().map(|map| (map.slot.as_str(), &map.sampling, &map.texture));
        for (slot, options, texture) in own.chain(others) {
            let path = on_one_line(&path_of(texture)?);
            // A path must not pass for an option.
            let here = if split_options(&path).0.is_empty() { "" } else { "./" };
            writeln!(out, "{slot} {options}{here}{path}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
