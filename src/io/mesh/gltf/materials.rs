//! Reading glTF's materials and their textures.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};
use serde_json::json;

use super::document::{Document, damaged, embedded, item, path_of};
use super::write_materials::plain_material;
use crate::io::mesh::folder::picture_kind;
use crate::io::mesh::reading::Reading;
use crate::mesh::{Finish, Map, Material, Texture};
use crate::{NONE, Result, memory};

pub(super) struct Materials {
    pub list: Vec<Material>,
    /// Where each of the file's materials is in the list.
    numbers: Vec<u32>,
}

/// The set of UVs that a material is drawn with, which is the one that a mesh keeps.
pub(super) fn uv_set(material: &json::Material) -> u32 {
    material.pbr_metallic_roughness.base_color_texture.as_ref().map_or(0, |info| info.tex_coord)
}

impl Materials {
    pub fn new(document: &Document, reading: &mut Reading) -> Result<Self> {
        let images = memory::filled(document.root.images.len(), None)?;
        let room = document.buffer_bytes().saturating_mul(4);
        let mut textures = Textures { document, reading, images, room };
        let (mut list, mut numbers) = (Vec::new(), Vec::new());
        let plain = [true, false].map(plain_material);
        for (index, material) in document.root.materials.iter().enumerate() {
            // What is written for cells without a material is read as none.
            let is_plain = plain.contains(&document.json["materials"][index]);
            memory::push(&mut numbers, if is_plain { NONE } else { list.len() as u32 })?;
            if !is_plain {
                memory::push(&mut list, convert(material, &mut textures)?)?;
            }
        }
        let is_spare = textures.images.contains(&None);
        reading.left_out.add_if(is_spare, "pictures that no material is drawn with");
        Ok(Self { list, numbers })
    }

    pub fn number(&self, index: Index<json::Material>) -> Result<u32> {
        let number = self.numbers.get(index.value()).copied();
        number.ok_or_else(|| damaged(format_args!("there is no material {index}")))
    }
}

fn convert(material: &json::Material, textures: &mut Textures) -> Result<Material> {
    let (pbr, share) = (&material.pbr_metallic_roughness, |value: f32| value.clamp(0.0, 1.0));
    let mut color = Vec4::from(pbr.base_color_factor.0).map(share);
    let mut settings = json!({
        "pbrMetallicRoughness": {
            "metallicFactor": share(pbr.metallic_factor.0),
            "roughnessFactor": share(pbr.roughness_factor.0),
        },
        "emissiveFactor": Vec3::from(material.emissive_factor.0).map(share).to_array(),
        "doubleSided": material.double_sided,
    });
    match material.alpha_mode {
        Valid(AlphaMode::Blend) => settings["alphaMode"] = "BLEND".into(),
        Valid(AlphaMode::Mask) => {
            let cutoff = material.alpha_cutoff.unwrap_or_default().0;
            settings["alphaMode"] = "MASK".into();
            settings["alphaCutoff"] = cutoff.clamp(0.0, f32::MAX).into();
        }
        _ => color.w = 1.0,
    }
    let (normal, occlusion) = (&material.normal_texture, &material.occlusion_texture);
    let info = |info: &json::texture::Info| (info.index, info.tex_coord, json!({}));
    let finite = |value: f32| value.clamp(f32::MIN, f32::MAX);
    let slots = [
        ("metallicRoughnessTexture", pbr.metallic_roughness_texture.as_ref().map(info)),
        ("emissiveTexture", material.emissive_texture.as_ref().map(info)),
        (
            "normalTexture",
            normal.as_ref().map(|it| (it.index, it.tex_coord, json!({"scale": finite(it.scale)}))),
        ),
        (
            "occlusionTexture",
            occlusion
                .as_ref()
                .map(|it| (it.index, it.tex_coord, json!({"strength": share(it.strength.0)}))),
        ),
    ];
    let mut finish = Finish { is_gltf: true, settings: settings.to_string(), ..Finish::default() };
    for (slot, (index, set, info)) in slots.into_iter().filter_map(|(slot, it)| Some((slot, it?))) {
        if set != uv_set(material) {
            textures.reading.left_out.add("textures on further sets of UVs");
        } else if let Some((texture, sampling)) = textures.get(index, info)? {
            finish.maps.push(Map { slot: slot.to_owned(), sampling, texture });
        }
    }
    let own = pbr.base_color_texture.as_ref().map(|info| textures.get(info.index, json!({})));
    let (texture, sampling) = own.transpose()?.flatten().unzip();
    finish.sampling = sampling.unwrap_or_default();
    Ok(Material { name: material.name.clone().unwrap_or_default(), color, texture, finish })
}

struct Textures<'a, 'b> {
    document: &'a Document<'b>,
    reading: &'a mut Reading,
    /// Each image that has been asked for.
    images: Vec<Option<Texture>>,
    /// How many more bytes may be copied out of buffers. Views can overlap any number of times.
    room: usize,
}

impl Textures<'_, '_> {
    /// A texture's picture, and as JSON its sampler and the `info` that it is used with.
    fn get(
        &mut self,
        index: Index<json::Texture>,
        info: serde_json::Value,
    ) -> Result<Option<(Texture, String)>> {
        let root = &self.document.root;
        let texture = item(&root.textures, index, "texture")?;
        // Without a source, only an extension knows its picture.
        if self.document.json["textures"][index.value()].get("source").is_none() {
            return Ok(None);
        }
        let image = item(&root.images, texture.source, "image")?;
        let picture = match self.images[texture.source.value()].take() {
            Some(known) => known,
            None => self.load(image, texture.source.value())?,
        };
        self.images[texture.source.value()] = Some(picture.clone());
        let sampler = texture.sampler.map(|at| item(&root.samplers, at, "sampler")).transpose()?;
        // The crate refuses to write a sampler whose codes it does not know.
        let sampler = sampler.and_then(|sampler| serde_json::to_value(sampler).ok());
        Ok(Some((picture, json!({"info": info, "sampler": sampler}).to_string())))
    }

    fn load(&mut self, image: &json::Image, number: usize) -> Result<Texture> {
        let bytes = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => match embedded(uri) {
                Some(bytes) => {
                    bytes.map_err(|why| damaged(format_args!("image {number}: {why}")))?
                }
                None => {
                    return self.reading.folder.texture(&path_of(uri), &mut self.reading.left_out);
                }
            },
            (None, Some(view)) => {
                let (bytes, _) = self.document.view(view)?;
                let room = self.room.checked_sub(bytes.len());
                self.room = room.ok_or_else(|| damaged("its images overlap"))?;
                Arc::new(memory::copy(bytes)?)
            }
            (None, None) => return Err(damaged(format_args!("image {number} has no data"))),
        };
        let bytes = Some(bytes).filter(|bytes| picture_kind(bytes).is_some());
        self.reading.left_out.add_if(bytes.is_none(), "pictures that are neither PNG nor JPEG");
        let name = image.name.clone().filter(|name| !name.is_empty());
        Ok(Texture { path: name.unwrap_or_else(|| format!("image{number}")), bytes })
    }
}
