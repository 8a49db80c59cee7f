//! Files of separate objects, each of which is modeled round a unit cube of its own.

use std::path::Path;

use glam::Vec3;

use super::folder::Folder;
use super::notes::quoted;
use super::reading::{Node, Reading, Up, is_named_gltf, load};
use super::{gltf, obj};
use crate::io::{Format, write_file};
use crate::mesh::{Origin, Parts};
use crate::{Csr, Mesh, NONE, Result, memory};

/// One object of a file.
pub(in crate::io) struct Object {
    pub name: String,
    pub mesh: Mesh,
    /// The least corner of its cube among the mesh's positions, if lines draw that cube. A glTF
    /// node needs none, since the mesh counts from its origin.
    pub corner: Option<Vec3>,
}

/// The objects that were asked for, and a sentence for each other thing in the file.
pub(in crate::io) struct Objects {
    pub wanted: Vec<Object>,
    /// The names of the others that have faces.
    pub others: Vec<String>,
    pub left_out: Vec<String>,
}

impl Objects {
    /// Reads the objects with `wanted` names. Each includes those of its children that are not wanted.
    pub fn load(path: &Path, wanted: fn(&str) -> bool) -> Result<Self> {
        load(path, Up::Y, |reading, bytes| Self::new(reading, bytes, is_named_gltf(path), wanted))
    }

    /// The same, from the bytes of a file.
    pub fn read(bytes: &[u8], wanted: fn(&str) -> bool) -> Result<Self> {
        Self::new(Reading::new(Up::Y, Folder::default()), bytes, false, wanted)
    }

    fn new(
        mut reading: Reading,
        bytes: &[u8],
        is_gltf: bool,
        wanted: fn(&str) -> bool,
    ) -> Result<Self> {
        reading.nodes = Some(Vec::new());
        let is_gltf = is_gltf || gltf::is_gltf(bytes);
        let mut all = if is_gltf { gltf::read } else { obj::read }(bytes, &mut reading)?;
        let nodes = reading.nodes.unwrap_or_default();
        let owners = owners(&nodes, wanted)?;

        // `last` is one past the nodes, and stands for no node.
        let (last, mut others) = (nodes.len() as u32, Vec::new());
        let mut node_of = memory::filled(all.objects().len(), last)?;
        for (node, index) in nodes.iter().zip(0..).filter(|(node, _)| node.object != NONE) {
            node_of.get_mut(node.object as usize).into_iter().for_each(|slot| *slot = index);
            if owners[index as usize] == NONE && !node.name.is_empty() {
                memory::push(&mut others, quoted(&node.name))?;
            }
        }
        let of_cell = memory::collect((0..all.cell_count() as u32).map(|cell| {
            node_of.get(all.parts.objects.of(cell) as usize).copied().unwrap_or(last)
        }))?;
        let owner = |node: u32| owners.get(node as usize).map_or(last, |&owner| owner.min(last));
        let is_nameless =
            |&node: &u32| nodes.get(node as usize).is_none_or(|it| it.name.is_empty());
        let is_stray = of_cell.iter().any(|node| owner(*node) == last && is_nameless(node));
        reading.left_out.add_if(is_stray, "faces that are in no named object");
        if is_gltf {
            move_children(&mut all, &of_cell, |node| match owner(node) {
                owner if owner == last => Vec3::ZERO,
                owner => (nodes[node as usize].place - nodes[owner as usize].place).as_vec3(),
            })?;
        }
        let cells = Csr::grouped(nodes.len() + 1, of_cell.iter().map(|&it| owner(it)).zip(0..))?;

        let mut found = Vec::new();
        for (Node { name, corner, .. }, index) in nodes.into_iter().zip(0..) {
            if owners[index as usize] == index {
                let mut mesh = all.submesh(cells.of(index))?;
                mesh.parts = Parts { objects: Default::default(), ..mesh.parts };
                mesh.origin = Origin::default();
                memory::push(&mut found, Object { name, mesh, corner })?;
            }
        }
        Ok(Self { wanted: found, others, left_out: reading.left_out.into_list() })
    }
}

/// For each node, the wanted one that it is or is a part of, or [`NONE`].
fn owners(nodes: &[Node], wanted: fn(&str) -> bool) -> Result<Vec<u32>> {
    let mut is_wanted = memory::collect(nodes.iter().map(|node| wanted(&node.name)))?;
    for (index, node) in nodes.iter().enumerate() {
        // Some programs put each mesh under an empty node of the same name.
        if nodes.get(node.parent as usize).is_some_and(|it| it.object == NONE) && is_wanted[index] {
            is_wanted[node.parent as usize] = false;
        }
    }
    let mut owners: Vec<u32> = memory::with_capacity(nodes.len())?;
    for ((node, is_wanted), index) in nodes.iter().zip(is_wanted).zip(0..) {
        let above = owners.get(node.parent as usize).copied().unwrap_or(NONE);
        owners.push(if is_wanted { index } else { above });
    }
    Ok(owners)
}

/// Moves the vertices of each node, which shares them with no other.
fn move_children(all: &mut Mesh, of_cell: &[u32], shift: impl Fn(u32) -> Vec3) -> Result<()> {
    let mut shifts = memory::filled(all.vertex_count(), Vec3::ZERO)?;
    for (vertices, &node) in all.cells.iter().zip(of_cell) {
        vertices.iter().for_each(|&vertex| shifts[vertex as usize] = shift(node));
    }
    all.positions.iter_mut().zip(shifts).for_each(|(at, shift)| *at += shift);
    crate::mesh::check_positions(&all.positions)
}

/// Writes named meshes that share one list of materials, each at a place and with lines round its
/// cube. It replaces no file.
pub(in crate::io) fn save_objects(objects: &[(String, Mesh, Vec3)], path: &Path) -> Result<()> {
    let is_obj = Format::of(path)? == Format::Obj;
    for file in std::iter::once(path.to_owned()).chain(is_obj.then(|| obj::library_path(path))) {
        ensure!(
            !file.exists(),
            "{} exists; choose a new name, so that no modeled tile is replaced",
            file.display()
        );
    }
    match is_obj {
        true => obj::save_objects(objects, path),
        false => write_file(path, |out| gltf::write_objects(objects, out)),
    }
}
