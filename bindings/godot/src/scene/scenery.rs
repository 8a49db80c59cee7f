//! A node for each chunk that is shown.

use std::collections::BTreeMap;

use godot::classes::ArrayMesh;
use godot::classes::node::InternalMode;
use godot::prelude::*;
use quadrille::Chunk;
use quadrille::glam::DVec3;

use crate::base::engine;
use crate::base::points::vector_out;

struct Shown {
    node: Gd<Node3D>,
    body: Option<Gd<Node3D>>,
    center: DVec3,
}

/// What the nodes' exported settings say of all chunks.
#[derive(Clone, Default, PartialEq)]
pub struct Look {
    pub origin: DVec3,
    pub material: Option<Gd<Resource>>,
    pub collision_layer: u32,
}

#[derive(Default)]
pub struct Scenery {
    shown: BTreeMap<Chunk, Shown>,
    look: Look,
    /// Nodes that are not in the tree yet. Adding one may run a script, so their parent does it last.
    new: Vec<Gd<Node3D>>,
}

fn discard(mut node: Gd<Node3D>) {
    // A script may have freed it.
    if node.is_instance_valid() {
        node.queue_free();
    }
}

impl Shown {
    fn dress(&mut self, look: &Look) {
        self.node.set_position(vector_out(self.center - look.origin));
        engine::override_material(&mut self.node, look.material.as_ref());
    }
}

impl Scenery {
    pub fn set_look(&mut self, look: Look) {
        if look != self.look {
            self.shown.retain(|_, shown| shown.node.is_instance_valid());
            for shown in self.shown.values_mut() {
                shown.dress(&look);
                if let Some(body) = shown.body.as_mut().filter(|body| body.is_instance_valid()) {
                    engine::set_collision_layer(body, look.collision_layer);
                }
            }
            self.look = look;
        }
    }

    /// Gives a chunk a mesh and a collision shape. One that is shown keeps its node, and the
    /// children that scripts gave it.
    pub fn show(
        &mut self,
        chunk: Chunk,
        center: DVec3,
        mesh: &Gd<ArrayMesh>,
        faces: Option<&PackedVector3Array>,
    ) -> Gd<Node3D> {
        let old = self.shown.remove(&chunk).filter(|shown| shown.node.is_instance_valid());
        let mut shown = old.unwrap_or_else(|| {
            let mut shown = Shown { node: engine::mesh_instance(), body: None, center };
            shown.node.set_name(&format!("Chunk {chunk}"));
            shown.dress(&self.look);
            self.new.push(shown.node.clone());
            shown
        });
        engine::show_mesh(&mut shown.node, mesh);
        if let Some(faces) = faces {
            let body = shown.body.take().filter(Gd::is_instance_valid);
            let mut body = body.unwrap_or_else(|| {
                let mut body = engine::static_body();
                engine::set_collision_layer(&mut body, self.look.collision_layer);
                adopt(&mut shown.node, &body);
                body
            });
            engine::set_faces(&mut body, faces);
            shown.body = Some(body);
        }
        self.shown.entry(chunk).or_insert(shown).node.clone()
    }

    pub fn take_new(&mut self) -> Vec<Gd<Node3D>> {
        std::mem::take(&mut self.new)
    }

    pub fn hide(&mut self, chunk: Chunk) {
        self.shown.remove(&chunk).into_iter().for_each(|shown| discard(shown.node));
    }

    pub fn clear(&mut self) {
        std::mem::take(&mut self.shown).into_values().for_each(|shown| discard(shown.node));
    }

    pub fn node(&self, chunk: Chunk) -> Option<Gd<Node3D>> {
        let node = &self.shown.get(&chunk)?.node;
        node.is_instance_valid().then(|| node.clone())
    }
}

/// Adds a child that is neither listed, saved nor duplicated with its parent.
pub fn adopt(parent: &mut Gd<Node3D>, child: &Gd<Node3D>) {
    parent.add_child_ex(child).internal(InternalMode::BACK).done();
}
