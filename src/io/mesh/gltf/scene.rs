//! The nodes of a scene that show a mesh, and where each puts it.

use glam::{DMat4, DQuat, DVec3, DVec4};
use gltf::json::{Index, Node};
use serde::Deserialize;
use serde_json::Value;

use super::document::{Document, damaged, item};
use crate::io::mesh::reading::{self, Reading};
use crate::{NONE, Result, memory};

/// One use of a mesh.
pub(super) struct Instance {
    pub node: usize,
    pub mesh: usize,
    /// From the mesh's own space to the scene's.
    pub transform: DMat4,
    /// Where it is among the nodes of the reading, if those are listed.
    pub listed: u32,
}

/// The instances of the default scene, in the file's order.
pub(super) fn instances(document: &Document, reading: &mut Reading) -> Result<Vec<Instance>> {
    let root = &document.root;
    if root.nodes.is_empty() {
        // A file may be a bare library of meshes.
        let mut found = memory::with_capacity(root.meshes.len())?;
        for (mesh, name) in root.meshes.iter().map(|mesh| mesh.name.as_ref()).enumerate() {
            let listed = list(reading, name, NONE, DMat4::IDENTITY)?;
            found.push(Instance { node: usize::MAX, mesh, transform: DMat4::IDENTITY, listed });
        }
        return Ok(found);
    }
    let tops = roots(document)?.into_iter().rev();
    let mut waiting = memory::collect(tops.map(|top| (top, DMat4::IDENTITY, NONE)))?;
    let (mut seen, mut found): (Vec<bool>, _) = (memory::zeroed(root.nodes.len())?, Vec::new());
    while let Some((index, above, parent)) = waiting.pop() {
        let node = item(&root.nodes, index, "node")?;
        if std::mem::replace(&mut seen[index.value()], true) {
            return Err(damaged(format_args!("node {index} has two parents, or is its own")));
        }
        let transform = above * own_transform(&document.json["nodes"][index.value()]);
        let of_mesh = || root.meshes.get(node.mesh?.value())?.name.as_ref();
        let listed = list(reading, node.name.as_ref().or_else(of_mesh), parent, transform)?;
        let children = node.children.as_deref().unwrap_or_default();
        memory::reserve(&mut waiting, children.len())?;
        waiting.extend(children.iter().rev().map(|&child| (child, transform, listed)));
        reading.reworded.add_if(
            transform != DMat4::IDENTITY || !children.is_empty(),
            "nodes are no longer nested or moved, and their vertices are moved instead",
        );
        if let Some(mesh) = node.mesh {
            item(&root.meshes, mesh, "mesh")?;
            // Its joints place a skinned mesh, and its node does not.
            let transform = if node.skin.is_some() { DMat4::IDENTITY } else { transform };
            let transform =
                if listed == NONE { transform } else { DMat4 { w_axis: DVec4::W, ..transform } };
            memory::push(
                &mut found,
                Instance { node: index.value(), mesh: mesh.value(), transform, listed },
            )?;
        } else if node.camera.is_none() && node.name.is_some() && listed == NONE {
            reading.left_out.add("the names and places of nodes that have no mesh");
        }
    }
    let mut is_shown: Vec<bool> = memory::zeroed(root.meshes.len())?;
    for instance in &found {
        let again = std::mem::replace(&mut is_shown[instance.mesh], true);
        reading.reworded.add_if(again, "nodes that shared a mesh have a copy each");
    }
    let is_missed = |(node, seen): (&Node, bool)| node.mesh.is_some() && !seen;
    reading.left_out.add_if(
        is_shown.contains(&false) || root.nodes.iter().zip(seen).any(is_missed),
        "meshes that are not in the default scene",
    );
    Ok(found)
}

/// Adds a node to those of the reading, if it lists them, and gives its index or `NONE`.
fn list(reading: &mut Reading, name: Option<&String>, parent: u32, at: DMat4) -> Result<u32> {
    let Some(nodes) = &mut reading.nodes else { return Ok(NONE) };
    let (name, place) =
        (name.cloned().unwrap_or_default(), reading.axes.to_core(at.w_axis.truncate()));
    memory::push(nodes, reading::Node { name, object: NONE, parent, place, corner: None })?;
    Ok(nodes.len() as u32 - 1)
}

/// The nodes at the top of the default scene. In a file without scenes, all that have no parent.
fn roots(Document { root, .. }: &Document) -> Result<Vec<Index<Node>>> {
    if !root.scenes.is_empty() {
        return memory::copy(
            &item(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?.nodes,
        );
    }
    let mut tops = memory::collect((0..root.nodes.len() as u32).map(Index::new))?;
    let mut is_child: Vec<bool> = memory::zeroed(root.nodes.len())?;
    for &child in root.nodes.iter().flat_map(|node| &node.children).flatten() {
        item(&root.nodes, child, "node")?;
        is_child[child.value()] = true;
    }
    tops.retain(|node| !is_child[node.value()]);
    Ok(tops)
}

/// It is taken from the JSON, since the crate's `f32` would move a node that stands far out.
fn own_transform(node: &Value) -> DMat4 {
    fn field<'a, T: Deserialize<'a>>(node: &'a Value, name: &str) -> Option<T> {
        T::deserialize(node.get(name)?).ok()
    }
    if let Some(matrix) = field(node, "matrix") {
        return DMat4::from_cols_array(&matrix);
    }
    let rotation = field(node, "rotation").map_or(DVec4::W, DVec4::from_array);
    DMat4::from_scale_rotation_translation(
        field(node, "scale").map_or(DVec3::ONE, DVec3::from_array),
        DQuat::from_vec4(rotation.normalize_or(DVec4::W)),
        field(node, "translation").map_or(DVec3::ZERO, DVec3::from_array),
    )
}
