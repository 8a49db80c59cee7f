//! Moving a scene back to the origin, where floats are precise.

use godot::prelude::*;

use crate::base::points::{vector_in, vector_out};
use crate::base::{engine, report};
use crate::world::QuadrilleWorld;

/// Moves the origin under a viewer that is past `distance`, and returns how far the ground moved.
pub fn recenter(
    terrain: &Gd<Node3D>,
    mut world: Gd<QuadrilleWorld>,
    viewer: &Gd<Node3D>,
    distance: f32,
) -> Option<Vector3> {
    let local = terrain.to_local(viewer.get_global_position());
    let is_far = distance > 0.0 && local.length() > distance;
    if !is_far || engine::in_editor() {
        return None;
    }
    let (old, grid) = (world.bind().origin, world.bind().grid().clone());
    let chunk = grid.chunk_under(old + vector_in(local)).ok()?;
    let offset = vector_out(old - grid.chunk_point(chunk));
    // A viewer that is far only by its height would gain nothing.
    if offset.length() < distance / 2.0 {
        return None;
    }
    let nodes = passengers(terrain);
    // If the viewer would not move with the ground, it would be too far again on the next frame.
    nodes.iter().find(|node| *node == viewer || node.is_ancestor_of(viewer))?;
    world.bind_mut().move_origin(chunk).map_err(report).ok()?;
    for mut node in nodes {
        let position = node.get_global_position();
        node.set_global_position(position + terrain.get_global_basis() * offset);
        node.reset_physics_interpolation();
    }
    Some(offset)
}

/// The nodes that keep their places on the ground when a terrain's origin moves: the outermost
/// `Node3D`s under its parent and under itself, but for its towns.
fn passengers(terrain: &Gd<Node3D>) -> Vec<Gd<Node3D>> {
    let root = terrain.get_parent().unwrap_or_else(|| terrain.clone().upcast());
    // Each node, and whether it already moves because an ancestor does.
    let mut waiting: Vec<_> = root.get_children().iter_shared().map(|it| (it, false)).collect();
    let mut found = Vec::new();
    while let Some((node, carried)) = waiting.pop() {
        // Another viewport has a scene of its own.
        if node.is_class("Viewport") {
            continue;
        }
        // Only a Node3D hands its transform down.
        let carries = node.clone().try_cast::<Node3D>().is_ok_and(|node| {
            let carried = carried && !node.is_set_as_top_level();
            let moves = !carried && node != *terrain && !node.is_class("QuadrilleTown3D");
            found.extend(moves.then_some(node));
            carried || moves
        });
        waiting.extend(node.get_children().iter_shared().map(|child| (child, carries)));
    }
    found
}
