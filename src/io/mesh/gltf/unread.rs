//! What a glTF file may hold besides meshes and their materials.

use serde_json::Value;

use super::document::{Document, KNOWN_EXTENSION};
use crate::io::mesh::notes::quoted;
use crate::io::mesh::reading::Reading;

pub(super) fn note_unread(Document { root, json, .. }: &Document, reading: &mut Reading) {
    let notes = &mut reading.left_out;
    notes.add_if(!root.animations.is_empty(), "animations");
    notes.add_if(!root.skins.is_empty(), "skins");
    notes.add_if(!root.cameras.is_empty(), "cameras");
    notes.add_if(root.scenes.len() > 1, "scenes other than the default one");
    notes.add_if(root.asset.copyright.is_some(), "the copyright notice");
    notes.add_if(has_extras(json), "custom properties");
    for name in root.extensions_used.iter().filter(|&name| name != KNOWN_EXTENSION) {
        notes.add(format!("what the extension {} adds", quoted(name)));
    }
    let is_named = root.meshes.iter().any(|mesh| mesh.name.is_some());
    reading.reworded.add_if(is_named, "meshes take the names of their nodes");
}

/// The parser has limited the depth, so this cannot overflow the stack.
fn has_extras(json: &Value) -> bool {
    match json {
        Value::Object(fields) => fields.contains_key("extras") || fields.values().any(has_extras),
        Value::Array(items) => items.iter().any(has_extras),
        _ => false,
    }
}
