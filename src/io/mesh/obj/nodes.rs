//! The objects of an OBJ file, with those that have no faces, and the cubes that their lines draw.

use foldhash::HashMap;
use glam::{DVec3, Vec3};

use super::statements::{Statements, resolve};
use super::words::each_statement;
use crate::io::mesh::reading::Node;
use crate::{Mesh, NONE, Result, memory};

/// Goes over the text of `mesh` once more. Only files of tiles need this.
pub(super) fn nodes(text: &[u8], mesh: &Mesh) -> Result<Vec<Node>> {
    let mut numbers = HashMap::default();
    memory::reserve_table(&mut numbers, mesh.objects().len())?;
    numbers.extend(mesh.objects().iter().cloned().zip(0u32..));
    // The name of each, and the box round its lines.
    let mut found = memory::collect(mesh.objects().iter().map(|name| (name.clone(), None)))?;
    let (mut vertices, mut current) = (0, NONE);
    each_statement(text, |keyword, words| {
        match keyword {
            [b'v' | b'V'] => vertices += 1,
            [b'l' | b'L'] => {
                while words.more() {
                    let number = words.integer();
                    if number.is_none() || !words.at_word_end() {
                        words.word();
                    }
                    let vertex = number.map_or(NONE, |number| resolve(number, vertices));
                    let at = mesh.positions().get(vertex as usize);
                    if let (Some(&at), Some((_, lines))) = (at, found.get_mut(current as usize)) {
                        let (min, max) = lines.unwrap_or((at, at));
                        *lines = Some((at.min(min), at.max(max)));
                    }
                }
            }
            [b'o' | b'O'] => {
                let name = words.name().into_owned();
                memory::reserve_table(&mut numbers, 1)?;
                current = *numbers.entry(name.clone()).or_insert(found.len() as u32);
                if current as usize == found.len() {
                    memory::push(&mut found, (name, None))?;
                }
            }
            [b'g' | b'G'] => current = numbers.get(&*words.name()).copied().unwrap_or(current),
            keyword if Statements::takes_name(keyword) => drop(words.name()),
            _ => {}
        }
        Ok(())
    })?;
    memory::collect(found.into_iter().enumerate().map(|(index, (name, lines))| {
        let cube =
            lines.filter(|&(min, max): &(Vec3, Vec3)| (max - min).abs_diff_eq(Vec3::ONE, 1e-3));
        let object = if index < mesh.objects().len() { index as u32 } else { NONE };
        Node { name, object, parent: NONE, place: DVec3::ZERO, corner: cube.map(|cube| cube.0) }
    }))
}
