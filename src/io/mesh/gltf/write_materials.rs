//! Writing materials and their textures as glTF.

use std::sync::Arc;

use foldhash::HashMap;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::contents::Contents;
use crate::io::mesh::folder::picture_kind;
use crate::mesh::{Finish, Material, Texture};

/// All that could make a path a URL is escaped, the colon above all.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// For cells without a material. glTF's own default is a metal, which is black without an
/// environment to reflect.
pub(super) fn plain_material(is_opaque: bool) -> Value {
    json!({
        "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.9},
        "alphaMode": if is_opaque { "OPAQUE" } else { "BLEND" },
        "doubleSided": true,
    })
}

/// Adds materials to a file, with each picture once.
pub(super) struct MaterialWriter<'a, 'b> {
    pub contents: &'b mut Contents<'a>,
    /// Whether all vertex colors are opaque.
    pub is_opaque: bool,
    /// Without UVs, a texture is an error in glTF.
    pub has_uvs: bool,
    /// The image for each path and address of bytes.
    pub images: HashMap<(&'a str, Option<*const Vec<u8>>), usize>,
}

impl<'a> MaterialWriter<'a, '_> {
    pub fn add(&mut self, material: &'a Material) {
        let Material { name, color, texture, finish } = material;
        let Finish { settings, sampling, maps, .. } = finish;
        let own = |text: &str| serde_json::from_str(text).ok().filter(|_| finish.is_gltf);
        let mut json = own(settings).unwrap_or_else(|| plain_material(self.is_opaque));
        json["name"] = name.as_str().into();
        json["pbrMetallicRoughness"]["baseColorFactor"] = json!(color.to_array());
        if color.w < 1.0 && json["alphaMode"] != "MASK" {
            json["alphaMode"] = "BLEND".into();
        }
        let maps = maps.iter().filter(|_| finish.is_gltf);
        let maps = maps.map(|map| (map.slot.as_str(), &map.sampling, &map.texture));
        let all = texture.iter().map(|texture| ("baseColorTexture", sampling, texture)).chain(maps);
        let has_uvs = self.has_uvs;
        for (slot, sampling, texture) in all.filter(|_| has_uvs) {
            let mut sampling = own(sampling).unwrap_or_else(|| json!({"info": {}}));
            let mut entry = json!({"source": self.image(texture)});
            if sampling["sampler"].is_object() {
                entry["sampler"] = self.contents.add("samplers", sampling["sampler"].take()).into();
            }
            sampling["info"]["index"] = self.contents.add("textures", entry).into();
            let is_pbr = matches!(slot, "baseColorTexture" | "metallicRoughnessTexture");
            let holder = if is_pbr { &mut json["pbrMetallicRoughness"] } else { &mut json };
            holder[slot] = sampling["info"].take();
        }
        self.contents.add("materials", json);
    }

    /// A picture is embedded. A texture without one links to its path.
    fn image(&mut self, Texture { path, bytes }: &'a Texture) -> usize {
        *self.images.entry((path, bytes.as_ref().map(Arc::as_ptr))).or_insert_with(|| {
            let image = match bytes.as_ref().and_then(|bytes| Some((bytes, picture_kind(bytes)?))) {
                Some((bytes, (kind, _))) => {
                    json!({"name": path, "mimeType": kind, "bufferView": self.contents.picture(bytes)})
                }
                None => {
                    let uri = utf8_percent_encode(&path.replace('\\', "/"), ESCAPED).to_string();
                    // Two slashes at the start would name another machine.
                    json!({"uri": uri.strip_prefix("//").map(|rest| format!("%2F%2F{rest}")).unwrap_or(uri)})
                }
            };
            self.contents.add("images", image)
        })
    }
}
