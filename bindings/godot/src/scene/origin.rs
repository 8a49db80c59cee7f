//! Moving a scene back to the origin, where floats are precise.

use godot::prelude::*;

/// The nodes that keep their places on the ground when a terrain's origin moves: the outermost
/// `Node3D`s under its parent and under itself, but for those that are `anchored`.
pub fn passengers(terrain: &Gd<Node3D>, anchored: impl Fn(&Gd<Node3D>) -> bool) -> Vec<Gd<Node3D>> {
    let root = terrain.get_parent().unwrap_or_else(|| terrain.clone().upcast());
    // Each node comes with whether one above it moves.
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
            let moves = !carried && !anchored(&node);
            found.extend(moves.then_some(node));
            carried || moves
        });
        waiting.extend(node.get_children().iter_shared().map(|child| (child, carries)));
    }
    found
}

pub fn shift(nodes: Vec<Gd<Node3D>>, offset: Vector3) {
    for mut node in nodes {
        let position = node.get_global_position();
        node.set_global_position(position + offset);
        node.reset_physics_interpolation();
    }
}
