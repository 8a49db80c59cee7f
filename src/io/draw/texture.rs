//! The textures of a mesh's materials, decoded for its picture.

use std::collections::hash_map::Entry;

use std::sync::Arc;

use foldhash::HashMap;
use glam::{UVec2, Vec2, Vec3, uvec2};

use super::color::{from_linear, rounded, to_linear};
use crate::io::png_file::decode_png;
use crate::limits::MAX_PICTURE_PIXELS;
use crate::{Color, Error, Mesh, Result, check, memory};

/// A picture, and copies that are each half as wide as the one before, down to one pixel.
pub(super) struct Mipmap(Vec<(UVec2, Vec<Color>)>);

impl Mipmap {
    fn new(mut level: (UVec2, Vec<Color>)) -> Result<Self> {
        let mut levels = Vec::new();
        while level.0 != UVec2::ONE {
            let half = (level.0 / 2).max(UVec2::ONE);
            let pixels = memory::collect((0..half.element_product()).map(|at| {
                let first = 2 * uvec2(at % half.x, at / half.x);
                let four = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE];
                let sum: Vec3 = four.iter().map(|&step| light_at(&level, first + step)).sum();
                rounded(from_linear(sum / 4.0).extend(255.0))
            }))?;
            levels.push(std::mem::replace(&mut level, (half, pixels)));
        }
        levels.push(level);
        Ok(Self(levels))
    }

    /// The light at a UV, for a pixel that covers `area` of the unit square. The picture repeats.
    pub fn light(&self, uv: Vec2, area: f32) -> Vec3 {
        let covered = (area * self.0[0].0.as_vec2().element_product()) as u32;
        let level = &self.0[(covered.max(1).ilog2().div_ceil(2) as usize).min(self.0.len() - 1)];
        let from_top = Vec2::new(uv.x, -uv.y);
        light_at(level, ((from_top - from_top.floor()) * level.0.as_vec2()).as_uvec2())
    }
}

fn light_at((size, pixels): &(UVec2, Vec<Color>), at: UVec2) -> Vec3 {
    let at = at.min(size - 1);
    to_linear(pixels[(at.y * size.x + at.x) as usize])
}

/// The picture of each material, if it is a sound PNG and the mesh has UVs. Pictures past the limit
/// for all together are not drawn.
pub(super) fn textures(mesh: &Mesh) -> Result<Vec<Option<Arc<Mipmap>>>> {
    let (mut known, mut pixels) = (HashMap::default(), 0);
    let mut all = memory::filled(mesh.materials().len(), None)?;
    memory::reserve_table(&mut known, all.len())?;
    for (slot, material) in all.iter_mut().zip(mesh.materials()).filter(|_| mesh.uvs().is_some()) {
        let Some(png) = material.texture.as_ref().and_then(|it| it.bytes.as_ref()) else {
            continue;
        };
        let picture = match known.entry(Arc::as_ptr(png)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let decoded = decode_png(png, |size| {
                    let total = pixels as u128 + u128::from(size.x) * u128::from(size.y);
                    check::count("pixels of textures", total, MAX_PICTURE_PIXELS)
                        .map(|it| pixels = it)
                });
                entry.insert(match decoded {
                    Err(error @ Error::OutOfMemory(_)) => return Err(error),
                    other => other.ok().map(Mipmap::new).transpose()?.map(Arc::new),
                })
            }
        };
        slot.clone_from(picture);
    }
    Ok(all)
}
