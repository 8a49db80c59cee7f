//! Names as OBJ can hold them. It has no quotes, and tells materials and objects apart by name alone.

use foldhash::{HashMap, HashSet};

use crate::Mesh;

/// What `usemtl` says for cells without a material, as Blender does.
pub(super) const NO_MATERIAL: &str = "(null)";

/// The names that are written for a mesh's materials and objects.
pub struct Names {
    pub materials: Vec<String>,
    pub objects: Vec<String>,
}

impl Names {
    pub fn of(mesh: &Mesh) -> Self {
        let materials = mesh.materials().iter().map(|material| material.name.as_str());
        let objects = mesh.objects().iter().map(String::as_str);
        Self { materials: distinct(materials, "material"), objects: distinct(objects, "object") }
    }
}

/// Text that stays within its statement: with `_` for what would end the line, join the next one
/// or start a comment.
pub(super) fn on_one_line(text: &str) -> String {
    let breaks = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    let text = text.replace(breaks, "_");
    let words = text.trim_ascii().split(' ').map(|word| if word == "#" { "_" } else { word });
    let text = Vec::from_iter(words).join(" ");
    text.strip_suffix('\\').map(|start| format!("{start}_")).unwrap_or(text)
}

/// A name that is taken gets a number, as in Blender: `wall.001`.
fn distinct<'a>(names: impl Iterator<Item = &'a str>, nameless: &str) -> Vec<String> {
    let mut taken = HashSet::from_iter([NO_MATERIAL.to_owned()]);
    let mut last_numbers: HashMap<String, usize> = HashMap::default();
    let choose = |name| {
        let stem = Some(on_one_line(name)).filter(|stem| !stem.is_empty());
        let stem = stem.unwrap_or_else(|| nameless.to_owned());
        let (mut name, number) = (stem.clone(), last_numbers.entry(stem.clone()).or_default());
        while !taken.insert(name.clone()) {
            *number += 1;
            name = format!("{stem}.{number:03}");
        }
        name
    };
    names.map(choose).collect()
}
